// A lesson's words and buttons, round the usual panel of a turn.

/** @import {Lesson} from "./types.js" */
/** @import {Seat} from "./seat.js" */
import { button, make } from "./dom.js";
import { confirming, labelled } from "./pieces.js";
import { tilesOf, turnPanel } from "./turn.js";

/** @param {Seat} seat @param {Lesson} lesson */
export function lessonPanel(seat, lesson) {
  const { verdict, answers, has_passed } = lesson;
  /** @param {string} act @param {number} [answer] */
  const asking = (act, answer) => () => seat.ask({ type: "lesson", act, answer });
  const say = make("p.say", {}, lesson.say);
  if (seat.draft) {
    const { choices, footer } = turnPanel(seat, seat.draft);
    const acts = { show: "Show me", again: "Start again", close: "Leave" };
    const helps = Object.entries(acts).map(([act, label]) => button("option", asking(act), {}, label));
    return { choices: [say, ...choices, make("div.options.brief", {}, ...helps)], footer };
  }
  const told = verdict && make("p.say", { "data-key": "verdict", "data-has-passed": has_passed }, labelled(verdict.headline, verdict.text));
  const offered = answers.map((text, place) => button("option", asking("answer", place), {}, text));
  const [act, title] = lesson.is_finished ? ["close", "Finish"] : has_passed ? ["next", "Next"] : ["again", "Try again"];
  return {
    choices: [(!verdict || answers.length > 0) && say, make("div.stack", {}, ...offered), told, tilesOf(seat, lesson.tiles)],
    footer: [
      button("narrow", asking("close"), {}, "Leave"),
      answers.length ? confirming(seat, null, "Pick an answer") : confirming(seat, { type: "lesson", act }, title),
    ],
  };
}
