// Small things that several panels show.

/** @import {Line, Span, State, Token} from "./types.js" */
/** @import {Seat} from "./seat.js" */
import { button, icon, make } from "./dom.js";

/** @param {Seat} seat @param {Span} span */
export function spanOf(seat, span) {
  if (span.face !== undefined) return make(span.dropped ? "s.die" : "span.die", {}, `${span.face}`);
  if (span.tone) return make("span", { "data-tone": span.tone }, span.text);
  return make("b.name", { "--side": seat.livery(span.side).colour }, span.text);
}

/** @param {Seat} seat @param {Line} line */
export function lineOf(seat, line) {
  const spans = line.verdict ? [...line.spans, { text: " ", tone: "plain" }, line.verdict] : line.spans;
  return make("p.line", {}, ...spans.map((each) => spanOf(seat, each)));
}

/** @param {Line} line */
export function plainly(line) {
  const text = line.spans.map((each) => each.text ?? ` ${each.face} `).join("");
  return line.verdict ? `${text}: ${line.verdict.text}` : text;
}

/** @param {Token | undefined} token */
export function likeness(token) {
  return token && make("img.likeness", { src: `picture/${token.art}`, alt: "" });
}

/** @param {string} title */
export function heading(title) {
  return make("h2", { "data-key": title }, title);
}

/** @param {string} title @param {string | undefined} detail */
export function labelled(title, detail) {
  return make("span.words", {}, make("b", {}, title), detail && " ", detail && make("small", {}, detail));
}

/** @param {Token} token */
export function healthOf({ health }) {
  if (!health) return null;
  const figures = `${health.hp} / ${health.most} HP${health.temp ? ` +${health.temp}` : ""}`;
  return make("span.health", {}, figures, make("span.gauge", { "--share": health.hp / health.most }));
}

/**
 * The wide button, which alone plays anything.
 * @param {Seat} seat @param {object | null} message @param {string} title @param {string} [detail]
 */
export function confirming(seat, message, title, detail) {
  const confirm = message && seat.canConfirm ? () => seat.confirm(message) : null;
  return button("wide", confirm, { id: "confirm", "data-is-empty": !message }, labelled(title, detail));
}

/** @param {Seat} seat @param {string} promise */
export function learning(seat, promise) {
  const learn = () => seat.ask({ type: "lesson", act: "open" });
  return button("wide.quiet", learn, {}, icon("helm"), labelled("Learn to drive while you wait", promise));
}

/** @param {string} kind @param {string} title @param {string} [detail] */
export function warning(kind, title, detail) {
  return make(`p.warning.${kind}`, {}, icon(kind === "safe" ? "check" : "warning"), labelled(title, detail));
}

/** @param {Seat} seat @param {State} state */
export function recapOf(seat, { recap, own }) {
  const lines = recap.map(({ unit, text }) => make("li", {}, likeness(seat.token(unit)), lineOf(seat, text)));
  return lines.length ? [heading(own.length ? "Since your turn" : "Lately"), make("ul.recap", {}, ...lines)] : [];
}

/** @param {Seat} seat @param {number} most */
export function logOf(seat, most) {
  const entries = (seat.state?.log ?? []).slice(0, most).map(({ key, title, lines }) => {
    return make("li", { "data-key": key }, ...[title, ...lines].map((each) => lineOf(seat, each)));
  });
  return make("ul.entries", {}, ...entries);
}
