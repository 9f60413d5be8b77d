// What stands over the board: a die that has just been thrown, the tool in hand, and the way home.

/** @import {Board} from "./board.js" */
/** @import {Seat} from "./seat.js" */
/** @import {Throw} from "./types.js" */
import { button, icon, make } from "./dom.js";

const LOST = "The connection is lost. Trying again…";
const UNKNOWN = "This link no longer leads to a game. Ask the game master for a new one.";

/** @param {Seat} seat @param {Board} board */
export function overlay(seat, board) {
  const { tool, link } = seat;
  const putAway = () => seat.set({ tool: "", ruler: null, rulerStart: null });
  return [
    link.status === "lost" && make("p.banner.lost", { role: "alert" }, link.isUnknown ? UNKNOWN : LOST),
    link.status === "closed" && make("p.banner.lost", {}, "This seat is open elsewhere.", button("narrow", () => link.open(), {}, "Play here")),
    tool && make("p.banner.tool", { "data-key": "tool" }, make("span", { role: "status" }, toolText(seat)), button("narrow", putAway, {}, "Done")),
    board.stage.throw && throwOf(board.stage.throw),
    button("home", () => board.goHome(), {}, icon("follow"), seat.state?.me ? "Me" : "Follow"),
  ];
}

/** @param {Seat} seat */
function toolText({ tool, ruler, rulerStart }) {
  if (tool === "ping") return "Tap a place to show everyone.";
  if (ruler) return `${ruler.feet} ft · ${ruler.cover_text}`;
  return rulerStart ? "Now tap the other end." : "Tap where to measure from.";
}

/** @param {Throw} thrown */
function throwOf({ title, die, working, total, against, outcome }) {
  const sum = make("span.working", {}, `${working} ${total} ${against}`);
  return make(
    "div.throw",
    {},
    make("span.face", {}, make("span", {}, `${die.face}`)),
    make("span.words", {}, make("small", {}, `${title}: `, sum), make("b", { "data-tone": outcome.tone }, outcome.text)),
  );
}
