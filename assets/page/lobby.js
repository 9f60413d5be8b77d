// Asking for a seat, and finding the way back to one.

/** @import {Lobby} from "./types.js" */
/** @import {Seat} from "./seat.js" */
import { button, make } from "./dom.js";
import { heading, labelled, learning } from "./pieces.js";

const LONGEST_NAME = 24;
const MEMORY = `seat for ${location.pathname}`;
/** @type {Record<string, string>} */
const STANDING = {
  waiting: "Waiting for the game master to let you in.",
  seated: "You have your seat. The board will appear here when the game master starts the game.",
  "no-game": "No game is on just now. This page will show the next when it starts.",
  revoked: "The game master has taken this seat back. Ask for a new link.",
};

let guest = "";
/** @type {Set<string>} */
const wanted = new Set();

/** @param {Seat} seat @param {Lobby | null} lobby */
export function lobbyPanel(seat, lobby) {
  const standing = lobby ? STANDING[lobby.state] : "Finding the game…";
  const asked = lobby?.state === "waiting" && wanted.size > 0 && `You have asked for ${[...wanted].join(", ")}. `;
  const mayLearn = Boolean(lobby?.guest) && lobby?.state !== "waiting";
  const footer = [mayLearn && learning(seat, "The game brings you straight back")];
  if (!lobby || standing) return { choices: [make("p.standing", { role: "status" }, asked, standing)], footer };
  guest ||= lobby.guest ?? "";
  const free = lobby.characters.filter((each) => !each.is_taken).map((each) => each.name);
  [...wanted].filter((name) => !free.includes(name)).forEach((name) => wanted.delete(name));
  const characters = free.filter((name) => wanted.has(name));
  const claim = () => seat.link.send({ type: "claim", guest: guest.trim() || characters[0]?.slice(0, LONGEST_NAME) || "Watcher", characters });
  /** @param {Event} event */
  const oninput = (event) => (guest = /** @type {HTMLInputElement} */ (event.target).value);
  const options = lobby.characters.map(({ name, side, detail, is_taken }) => {
    const toggle = () => {
      if (!wanted.delete(name)) wanted.add(name);
      seat.changed();
    };
    const about = [side, detail, is_taken && "taken"].filter(Boolean).join(" · ");
    return button("option", is_taken ? null : toggle, { "aria-pressed": characters.includes(name) }, labelled(name, about));
  });
  return {
    choices: [
      lobby.state === "refused" && make("p.warning.refusal", { role: "alert" }, "The game master did not let you in. You can ask again."),
      lobby.guest && make("p.say", {}, "Your character is not in this game. Wait for the game master to bring it, or ask for another."),
      make("label.field", {}, "Your name", make("input", { maxlength: LONGEST_NAME, autocomplete: "nickname", value: guest, oninput })),
      heading("Who will you play?"),
      make("div.stack", { role: "group", "aria-label": "Characters" }, ...options),
    ],
    footer: [button("wide", claim, { id: "confirm" }, labelled(characters.length ? `Play ${characters.join(", ")}` : "Just watch", ""))],
  };
}

/** @param {string} link */
export function takeSeat(link) {
  try {
    localStorage.setItem(MEMORY, link);
  } catch {
    // A browser that stores nothing still has the link in its address bar.
  }
  location.replace(link);
}

/** For one who scans the invitation again. A link that has been revoked no longer answers. */
export async function returnToSeat() {
  try {
    const link = localStorage.getItem(MEMORY);
    if (link && (await fetch(link, { cache: "no-store" })).ok) location.replace(link);
  } catch {
    // The lobby is shown as usual.
  }
}
