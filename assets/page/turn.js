// The panel of one's own turn. It draws any draft, and knows no move by name but the end of the turn.

/** @import {Draft, Lane, Option, Row, State, Tile} from "./types.js" */
/** @import {Seat} from "./seat.js" */
import { cardOf, dangerOf } from "./card.js";
import { button, icon, make } from "./dom.js";
import { confirming, heading, labelled, likeness, logOf, recapOf } from "./pieces.js";
import { nudge, slide } from "./pointing.js";

const IN_THE_STRIP = 4;
/** @type {[string, number, number][]} */
const WAYS = [["west", -1, 0], ["north", 0, -1], ["south", 0, 1], ["east", 1, 0]];

/** @param {Seat} seat @param {Draft} draft */
export function turnPanel(seat, draft) {
  const isEnding = draft.picks.offer === "end";
  const choose = draft.choice.length ? { type: "choose", choice: draft.choice } : null;
  const major = draft.rows.filter((each) => !each.is_minor);
  const rows = major.flatMap((each) => [step(each.title, major.length > 1), rowOf(seat, each)]);
  const card = draft.card ? cardOf(seat, draft.card) : [make("p.hint", {}, draft.hint)];
  const told = isEnding ? "Press to confirm" : [draft.odds, draft.sign || draft.gauge || (!draft.odds && draft.cost)].filter(Boolean).join(" · ");
  const details = [
    draft.heading && subjectOf(seat, draft.heading, draft.rows),
    ...(draft.lane && draft.lane.stops.length > 1 ? [step("How far?"), sliderOf(seat, draft.lane)] : []),
    ...(draft.catch ? [heading(draft.catch.title), ...card, ...rows] : [...rows, ...card]),
    draft.is_aimed && nudgesOf(seat),
    seat.state && !seat.state.lesson && !draft.card && pastOf(seat, seat.state),
  ];
  return {
    choices: [
      tilesOf(seat, draft.tiles),
      !seat.state?.lesson && offersOf(seat, draft.offers),
      ...(seat.showsAllOffers ? [] : details),
    ],
    footer: [
      dangerOf(draft),
      button("narrow", () => seat.start(isEnding ? {} : { offer: "end" }), {}, isEnding ? "Back" : "End turn"),
      confirming(seat, choose, draft.title || "Pick a move", told),
    ],
  };
}

/**
 * What came of one's own last move, or else what was missed before it.
 * @param {Seat} seat @param {State} state
 */
function pastOf(seat, state) {
  const isOwn = state.log[0]?.title.spans[0]?.text === state.me;
  return make("div.past", {}, ...(isOwn ? [heading("Just now"), logOf(seat, 1)] : []), ...recapOf(seat, state));
}

/** @param {string} title @param {boolean} isNeeded Several rows of buttons cannot be told apart without. */
function step(title, isNeeded = false) {
  return make("h2.step", { "data-key": title, "data-is-needed": isNeeded }, title);
}

/** @param {Seat} seat @param {[string, string]} subject @param {Row[]} rows */
function subjectOf(seat, [name, summary], rows) {
  const minor = rows.filter((each) => each.is_minor).map((each) => rowOf(seat, each));
  return make("div.subject", {}, make("h2.question", {}, name), ...minor, make("p", {}, summary));
}

/** @param {Seat} seat @param {Tile[]} tiles */
export function tilesOf(seat, tiles) {
  return make("div.tiles", { role: "group", "aria-label": "This turn" }, ...tiles.map((each) => tileOf(seat, each)));
}

/** @param {Seat} seat @param {Tile} tile */
function tileOf(seat, { name, icon: glyph, status, band, caption, picks }) {
  const marks = { "data-key": name, "data-status": status, "data-band": band };
  const told = status === "ready" ? null : make("span.spoken", {}, status);
  const inside = [icon(glyph), labelled(name, caption), told];
  return picks ? button("tile", () => seat.take(picks), marks, ...inside) : make("div.tile", marks, ...inside);
}

/** @param {Seat} seat @param {Option[]} offers */
function offersOf(seat, offers) {
  const { showsAllOffers } = seat;
  const strip = offers.slice(0, IN_THE_STRIP);
  const chosen = offers.find((each) => each.is_on);
  if (chosen && !strip.includes(chosen)) strip[IN_THE_STRIP - 1] = chosen;
  const toggle = () => seat.set({ showsAllOffers: !showsAllOffers });
  const more = button("option.more", toggle, { "aria-expanded": showsAllOffers, "data-key": "more" }, icon("menu"), "More");
  const rest = showsAllOffers ? offers.filter((each) => !strip.includes(each)) : [];
  const [first, others] = [strip, rest].map((some) => some.map((each) => optionOf(seat, each, () => seat.start(each.picks))));
  const group = { role: "group", "aria-label": "What to do" };
  return make("div.offers", group, ...first, offers.length > IN_THE_STRIP && more, ...others);
}

/** @param {Seat} seat @param {Row} row */
function rowOf(seat, { title, options }) {
  const kind = options.some((each) => each.detail || each.unit) ? "detailed" : "brief";
  const buttons = options.map((each) => optionOf(seat, each, () => seat.take(each.picks)));
  return make(`div.options.${kind}`, { role: "group", "aria-label": title, "data-key": title }, ...buttons);
}

/** @param {Seat} seat @param {Option} option @param {() => void} take */
function optionOf(seat, { label, detail, unit, icon: glyph, is_on, is_dim, slots }, take) {
  const marks = { "aria-pressed": is_on, "data-is-dim": is_dim, "data-key": unit || label };
  const picture = likeness(seat.token(unit)) ?? (glyph && icon(glyph));
  return button("option", take, marks, picture, labelled(label, detail), slots && pipsOf(...slots));
}

/** @param {number} left @param {number} all */
function pipsOf(left, all) {
  const pips = Array.from({ length: all }, (_, place) => make("i", { "data-is-full": place < left }));
  return make("span.pips", { role: "img", "aria-label": `${left} of ${all} left` }, ...pips);
}

/** @param {Seat} seat @param {Lane} lane */
function sliderOf(seat, lane) {
  const last = lane.stops.length - 1;
  const step = Math.min(seat.picks.step ?? 0, last);
  const { feet, band, note } = lane.stops[step];
  const stretches = lane.stretches.map((each) => {
    return make("span.stretch", { "data-band": each.band, "--length": each.length }, make("small", {}, each.name));
  });
  const range = make("input", {
    type: "range",
    min: 0,
    max: last,
    value: step,
    "aria-label": "Distance",
    "aria-valuetext": [`${feet} ft`, lane.stretches.find((each) => each.band === band)?.name, note].filter(Boolean).join(", "),
    oninput: (/** @type {Event} */ event) => seat.pick({ step: Number(Reflect.get(event.target ?? {}, "value")) }),
  });
  const knob = make("span.knob", { "aria-hidden": true }, labelled(`${feet}`, "ft"));
  return make(
    "div.slider",
    {},
    button("square", () => slide(seat, -1), { "aria-label": "Shorter" }, icon("minus")),
    make("div.track", { "--share": step / (last || 1) }, make("div.stretches", { "aria-hidden": true }, ...stretches), range, knob),
    button("square", () => slide(seat, 1), { "aria-label": "Farther" }, icon("plus")),
  );
}

/** @param {Seat} seat */
function nudgesOf(seat) {
  const buttons = WAYS.map(([way, x, y]) => {
    return button(`square.${way}`, () => nudge(seat, x, y), { "aria-label": `One square ${way}` }, icon("chevron-up"));
  });
  return make("div.nudges", { role: "group", "aria-label": "Move the mark" }, make("small", {}, "Move the mark"), ...buttons);
}
