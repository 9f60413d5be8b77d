// The strip at the top, which names the state of the seat and of its connection.

/** @import {Seat} from "./seat.js" */
import { button, icon, make } from "./dom.js";
import { likeness } from "./pieces.js";

const SHORT_TITLE = 16;
const STATUS = { joining: "Joining", live: "Live", lost: "Offline", closed: "Closed" };

/** @param {Seat} seat */
export function header(seat) {
  const { state, link } = seat;
  const me = seat.token(state?.me);
  const title = state?.heading ?? (seat.lobby?.title || "Full Tilt");
  const openSheet = () => link.send({ type: "sheet", name: me?.name });
  return [
    me
      ? button("portrait", openSheet, { "aria-label": `${me.name}’s sheet` }, likeness(me))
      : make("img.logo", { src: "logo.svg", alt: "" }),
    make(
      "div.titles",
      { "--letters": title.length, "data-is-long": title.length > SHORT_TITLE },
      make("h1", {}, title),
      state && make("p", {}, state.detail),
    ),
    make("span.status", { role: "status", "data-status": link.status }, STATUS[link.status]),
    state && button("bare", () => seat.set({ dialog: "menu" }), { "aria-label": "Menu" }, icon("menu")),
  ];
}
