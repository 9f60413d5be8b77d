// The panels of a roll and of a reaction, which may be wanted out of turn.

/** @import {Reaction, Roll} from "./types.js" */
/** @import {Seat} from "./seat.js" */
import { button, make } from "./dom.js";
import { confirming, labelled, lineOf } from "./pieces.js";

/** @param {Seat} seat @param {Roll} roll */
export function rollPanel(seat, roll) {
  const { answer } = seat;
  const title = make("h2.question", {}, roll.name);
  // A reaction's dice are rolled in somebody else's move, whose title alone would mislead.
  const own = roll.story.slice(1).filter((each) => each.spans[0]?.text?.startsWith(`${seat.state?.me}`));
  const cause = [...roll.story.slice(0, 1), ...own.slice(-1)].map((each) => lineOf(seat, each));
  const forMe = { type: "roll", shown: null };
  if (!seat.state?.has_real_dice) {
    return { choices: [make("div.subject", {}, title, ...cause)], footer: [confirming(seat, forMe, "Roll", roll.name)] };
  }
  const send = answer === null ? null : { type: "roll", shown: answer };
  // It has its place before there is an answer, so that the faces do not move under the finger.
  const sum = roll.bonus !== 0 && `${roll.bonus < 0 ? "−" : "+"} ${Math.abs(roll.bonus)} = ${answer === null ? "?" : answer + roll.bonus}`;
  return {
    choices: [
      make("div.subject", {}, title, ...cause),
      make("p.request", {}, roll.request),
      roll.faces.length ? facesOf(seat, roll) : sumOf(seat, roll),
    ],
    footer: [
      sum && make("p.sum", { role: "status" }, make("span.die", {}, `${answer ?? "?"}`), ` ${sum}`),
      button("narrow", () => seat.confirm(forMe), {}, "Roll for me"),
      confirming(seat, send, send ? `Send my roll of ${answer}` : "Give your roll", roll.name),
    ],
  };
}

/** @param {Seat} seat @param {Roll} roll */
function facesOf(seat, roll) {
  const isWorded = roll.faces.some((label) => Number.isNaN(Number(label)));
  const faces = roll.faces.map((label, place) => {
    const marks = { "aria-pressed": seat.answer === place + 1 };
    return button(isWorded ? "option" : "face", () => seat.set({ answer: place + 1 }), marks, make("span", {}, label));
  });
  return make(isWorded ? "div.options.detailed" : "div.faces", { role: "group", "aria-label": "What the die shows" }, ...faces);
}

/** @param {Seat} seat @param {Roll} roll */
function sumOf(seat, roll) {
  /** @param {Event} event */
  const oninput = (event) => {
    const digits = /** @type {HTMLInputElement} */ (event.target).value.replace(/\D/g, "");
    seat.set({ answer: digits ? Number(digits) : null });
  };
  /** @param {KeyboardEvent} event */
  const onkeydown = (event) => {
    if (event.key === "Enter" && seat.answer !== null) seat.confirm({ type: "roll", shown: seat.answer });
  };
  const field = make("input", { inputmode: "numeric", enterkeyhint: "send", maxlength: 4, value: seat.answer ?? "", oninput, onkeydown });
  return make("label.field", {}, `What the dice show, ${roll.span}`, field);
}

/** @param {Seat} seat @param {Reaction} reaction */
export function reactionPanel(seat, { question, options }) {
  // None is picked at first, since the question may arrive under a finger that was meant for something else.
  const option = seat.answer;
  const buttons = options.map(({ label, detail }, place) => {
    return button("option", () => seat.set({ answer: place }), { "aria-pressed": place === option }, labelled(label, detail));
  });
  return {
    choices: [make("h2.question", {}, question), make("div.stack", { role: "group", "aria-label": "Reactions" }, ...buttons)],
    footer: [
      button("narrow", () => seat.confirm({ type: "react", option: null }), {}, "Not now"),
      option === null
        ? confirming(seat, null, "Pick a reaction")
        : confirming(seat, { type: "react", option }, `Use ${options[option].label}`),
    ],
  };
}
