// What a draft would do, and what could be done to whoever makes it.

/** @import {Draft, Section, Slice} from "./types.js" */
/** @import {Seat} from "./seat.js" */
import { make } from "./dom.js";
import { likeness, lineOf, spanOf, warning } from "./pieces.js";

/** @param {Seat} seat @param {NonNullable<Draft["card"]>} card */
export function cardOf(seat, card) {
  const threats = (seat.draft?.threats ?? []).map((each, place) => {
    if (place > 0) return warning("danger", each.sign, [each.detail, each.warning].filter(Boolean).join(". "));
    return each.warning && make("p", { "data-tone": "dire" }, each.warning);
  });
  const terms = card.sections.filter((each) => !each.heading).map(termsOf);
  const caught = card.sections.filter((each) => each.heading);
  // What a power does is told above, so it is repeated only where it differs from one unit to the next.
  const isSaid = seat.draft?.heading && caught.length > 1 && caught.every((each) => `${each.rows}` === `${caught[0].rows}`);
  const stakes = make("div.stakes", {}, ...caught.map((each) => stakeOf(seat, isSaid && !each.bar.length ? { ...each, rows: [] } : each)));
  return [
    ...(seat.draft?.catch ? [stakes, ...terms] : [...terms, stakes]),
    make("div.notes", {}, ...card.notes.map((each) => lineOf(seat, each)), ...threats),
  ];
}

/**
 * The one warning that stays in sight.
 * @param {Draft} draft
 */
export function dangerOf({ card, threats, catch: caught }) {
  if (card?.refusal) return warning("refusal", "", card.refusal);
  if (caught) return warning(caught.is_safe ? "safe" : "danger", caught.text);
  return threats.length > 0 && warning("danger", threats[0].sign, threats[0].detail);
}

/**
 * The same, for a screen reader.
 * @param {Draft} draft
 */
export function spokenCard({ card, title, hint, sign, cost, threats, catch: caught }) {
  if (!card) return hint;
  const facts = card.sections.flatMap((section) => [
    section.heading?.text,
    ...section.rows.map((row) => row.join(": ")),
    ...section.bar.map((slice) => `${slice.label} ${slice.percent}`),
  ]);
  return [title, sign, card.refusal, caught?.text, cost, ...facts, ...threats.map((each) => each.sign)].filter(Boolean).join(". ");
}

/**
 * The last fact is the check that the bar is of.
 * @param {Section} section
 */
function termsOf({ rows, bar, caption }) {
  if (!bar.length) return rows.length > 0 && factsOf(rows);
  return make("div.section", {}, factsOf(rows.slice(-1)), ...barOf(bar, caption), factsOf(rows.slice(0, -1)));
}

/** @param {Seat} seat @param {Section} section */
function stakeOf(seat, { heading, is_own, rows, bar }) {
  const name = make("span", {}, heading && spanOf(seat, heading), is_own && make("b", { "data-tone": "bad" }, " (your side)"));
  const told = make("div.section", {}, name, factsOf(rows), ...(bar.length ? barOf(bar, "") : []));
  return make("div.stake", { "data-is-long": rows.length > 1 || bar.length > 0 }, likeness(seat.token(heading?.text)), told);
}

/** @param {string[][]} rows */
function factsOf(rows) {
  return make("p.facts", {}, ...rows.map(([name, value]) => make("span", {}, make("small", {}, `${name} `), value)));
}

/** @param {Slice[]} bar @param {string} caption */
function barOf(bar, caption) {
  const marks = bar.map((each) => ({ "data-tone": each.tone, "data-hatch": each.hatch, "--chance": each.chance }));
  const slices = marks.map((each, place) => make("span.slice", each, !place && bar[0].chance > 0.3 && caption));
  const legend = bar.map(({ label, percent }, place) => {
    return make("span", {}, make("span.slice", marks[place]), `${label} `, make("b", {}, percent));
  });
  return [make("div.bar", {}, ...slices), make("div.legend", {}, ...legend)];
}
