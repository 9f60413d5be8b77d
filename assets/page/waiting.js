// The panel between turns, at the end of the game, and for one who only watches.

/** @import {State, Token} from "./types.js" */
/** @import {Seat} from "./seat.js" */
import { button, icon, make } from "./dom.js";
import { heading, healthOf, labelled, learning, likeness, lineOf, logOf, recapOf, warning } from "./pieces.js";

const RECENT = 8;

/** @param {Seat} seat @param {State} state */
export function waitingPanel(seat, state) {
  const { outcome, own } = state;
  const rides = own.map((name) => seat.token(name)?.aboard);
  const mine = [...new Set([...own, ...rides])].flatMap((name) => seat.token(name) ?? []);
  const ending = outcome && [make("h2.question", {}, outcome.text), ...state.account.map((each) => lineOf(seat, each))];
  return {
    choices: [
      ...(ending ?? [orderOf(seat, state), ...state.countdowns.map((each) => warning("danger", "", each))]),
      ...(outcome ? [] : recapOf(seat, state)),
      mine.length > 0 && heading("You"),
      ...mine.map((each) => unitOf(seat, each)),
      state.log.length > 0 && heading("Log"),
      logOf(seat, RECENT),
    ],
    footer: [own.length > 0 && learning(seat, outcome ? "The next game brings you back" : "Your turn brings you straight back")],
  };
}

/** @param {Seat} seat @param {Token} token */
export function unitOf(seat, token) {
  const open = () => seat.link.send({ type: "sheet", name: token.name });
  const detail = [token.place, ...token.states].filter(Boolean).join(" · ");
  return button("unit", open, { "data-key": token.name }, likeness(token), labelled(token.name, detail), healthOf(token));
}

/** @param {Seat} seat @param {State} state */
function orderOf(seat, { scene, own }) {
  /** @param {string} when @param {string | null | undefined} name */
  const place = (when, name) => {
    const token = seat.token(name);
    const label = token && own.length === 1 && own[0] === name ? "You" : token?.name;
    const words = make("span.words", {}, make("small", {}, when), " ", make("b", {}, label ?? "…"));
    return make("div.place", { "--side": seat.livery(token?.side).colour }, likeness(token), words);
  };
  return make("div.order", {}, place("Now", scene.actor), icon("next"), place("Next", scene.to_come[0]));
}
