// What a draft would do, and what could be done to whoever makes it.

/** @import {Draft, Section} from "./types.js" */
/** @import {Seat} from "./seat.js" */
import { make } from "./dom.js";
import { lineOf, spanOf, warning } from "./pieces.js";

/** @param {Seat} seat @param {NonNullable<Draft["card"]>} card */
export function cardOf(seat, card) {
  const threats = (seat.draft?.threats ?? []).map((each, place) => {
    if (place > 0) return warning("danger", each.sign, [each.detail, each.warning].filter(Boolean).join(". "));
    return each.warning && make("p", { "data-tone": "dire" }, each.warning);
  });
  return [
    ...card.sections.map((each) => sectionOf(seat, each)),
    make("div.notes", {}, ...card.notes.map((each) => lineOf(seat, each)), ...threats),
  ];
}

/**
 * The one warning that stays in sight.
 * @param {Draft} draft
 */
export function dangerOf({ card, threats }) {
  if (card?.refusal) return warning("refusal", "", card.refusal);
  return threats.length > 0 && warning("danger", threats[0].sign, threats[0].detail);
}

/**
 * The same, for a screen reader.
 * @param {Draft} draft
 */
export function spokenCard({ card, title, hint, sign, threats }) {
  if (!card) return hint;
  const facts = card.sections.flatMap((section) => [
    section.heading?.text,
    ...section.rows.map((row) => row.join(": ")),
    ...section.bar.map((slice) => `${slice.label} ${slice.percent}`),
  ]);
  return [title, sign, card.refusal, ...facts, ...threats.map((each) => each.sign)].filter(Boolean).join(". ");
}

/** @param {Seat} seat @param {Section} section */
function sectionOf(seat, { heading, is_own, rows, bar, caption }) {
  const marks = bar.map((each) => ({ "data-tone": each.tone, "data-hatch": each.hatch, "--chance": each.chance }));
  const slices = marks.map((each, place) => make("span.slice", each, !place && bar[0].chance > 0.3 && caption));
  const legend = bar.map(({ label, percent }, place) => {
    return make("span", {}, make("span.slice", marks[place]), `${label} `, make("b", {}, percent));
  });
  const facts = rows.map(([name, value]) => make("span", {}, make("small", {}, `${name} `), value));
  const name = heading && make("span", {}, spanOf(seat, heading), is_own && make("b", { "data-tone": "bad" }, " (your side)"));
  return make(
    "div.section",
    {},
    bar.length > 0 && !heading && make("div.bar", {}, ...slices),
    bar.length > 0 && !heading && make("div.legend", {}, ...legend),
    make("p.facts", {}, name, ...facts),
    bar.length > 0 && heading && make("div.bar.thin", {}, ...marks.map((each) => make("span.slice", each))),
    bar.length > 0 && heading && make("div.legend", {}, ...legend),
  );
}
