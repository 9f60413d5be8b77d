// What opens over the page: the menu, the log and a unit's sheet.

/** @import {Point, Sheet, State} from "./types.js" */
/** @import {Seat} from "./seat.js" */
import { button, icon, make } from "./dom.js";
import { heading, healthOf, labelled, likeness, lineOf, logOf, recapOf } from "./pieces.js";
import { unitOf } from "./waiting.js";

/** @param {Seat} seat @param {State} state @param {NonNullable<Seat["dialog"]>} dialog */
export function dialogOf(seat, state, dialog) {
  const close = button("bare", () => seat.set({ dialog: null }), { "aria-label": "Close" }, icon("cross"));
  /** @param {string} title @param {import("./dom.js").Child[]} children */
  const titled = (title, children) => [
    make("div.top", {}, make("h2.question", { id: "dialog-title" }, title), close),
    make("div.body", { tabindex: 0, role: "group", "aria-label": title, "data-key": title }, ...children),
  ];
  if (dialog === "menu") return titled(state.title, menuOf(seat, state));
  if (dialog === "log") return titled("Log", [...recapOf(seat, state), heading("Latest first"), logOf(seat, Infinity)]);
  if (dialog === "lend") return titled("Let the computer play?", lendingOf(seat));
  return titled(dialog.name, sheetOf(seat, dialog));
}

/** @param {Seat} seat @param {State} state */
function menuOf(seat, state) {
  const { link } = seat;
  const { patches } = state.scene.ground;
  const plays = state.own.length > 0 && !state.lesson;
  /** @param {string} glyph @param {string} label @param {() => void} act @param {boolean} [isOn] */
  const item = (glyph, label, act, isOn) => {
    const choose = () => {
      seat.set({ dialog: null });
      act();
    };
    return button("option", choose, { "aria-pressed": isOn, "data-key": label }, icon(glyph), labelled(label, ""));
  };
  const toggleDice = () => {
    state.has_real_dice = !state.has_real_dice;
    link.send({ type: "dice", real: state.has_real_dice });
  };
  const items = [
    state.lesson && item("back", "Leave the lesson", () => seat.ask({ type: "lesson", act: "close" })),
    item("log", "Log", () => seat.set({ dialog: "log" })),
    state.recap.length > 0 && item("rewind", "Watch again", () => seat.ask({ type: "again" })),
    item("ruler", "Measure", () => seat.set({ tool: "measure", rulerStart: null, ruler: null })),
    plays && item("pointer", "Ping", () => seat.set({ tool: "ping" })),
    plays && item("dice", "I roll real dice", toggleDice, state.has_real_dice),
    plays && item("undo", "Ask for an undo", () => link.send({ type: "undo" })),
    plays && state.mode === "turn" && item("computer", "Let the computer play", () => seat.set({ dialog: "lend" })),
  ];
  return [
    make("div.options.detailed.menu", {}, ...items),
    state.position && heading("Where you are"),
    state.position && make("p", {}, state.position),
    heading("Goals"),
    ...state.goals.map((each) => lineOf(seat, each)),
    patches.length > 0 && heading("Hazards"),
    ...patches.map((each) => make("p", {}, labelled(each.name, each.detail))),
    heading("Units"),
    ...state.scene.tokens.map((each) => unitOf(seat, each)),
  ];
}

/** @param {Seat} seat */
function lendingOf(seat) {
  const lend = () => {
    seat.confirm({ type: "lend" });
    seat.set({ dialog: null });
  };
  return [make("p", {}, "It plays the rest of this turn, and the next is yours again."), button("wide", lend, {}, labelled("Hand over this turn", ""))];
}

/** @param {Seat} seat @param {Sheet} sheet */
function sheetOf(seat, { name, summary, figures, rows }) {
  const token = seat.token(name);
  if (!token) return [];
  const riders = seat.state?.scene.tokens.filter((each) => each.aboard === name) ?? [];
  const ping = () => {
    seat.link.send({ type: "ping", square: [token.box.x, token.box.y] });
    seat.set({ dialog: null });
  };
  const me = seat.token(seat.state?.me);
  const measure = () => {
    /** @type {Point} */
    const start = [me?.box.x ?? 0, me?.box.y ?? 0];
    seat.link.send({ type: "measure", start, end: [token.box.x, token.box.y] });
    seat.set({ dialog: null, tool: "measure", rulerStart: start, ruler: null });
  };
  const about = [summary, token.place, ...token.states].filter(Boolean).join(" · ");
  return [
    make("div.unit", {}, likeness(token), labelled(token.side ?? name, about), healthOf(token)),
    make("div.tiles", {}, ...figures.map(([value, label]) => make("div.tile", {}, labelled(value, label)))),
    ...rows.map((row) => {
      if (row.heading) return heading(`${row.heading} ${row.text}`);
      return make("p.feature", {}, row.icon && icon(row.icon), labelled(row.name ?? "", row.text));
    }),
    riders.length > 0 && heading("Aboard"),
    ...riders.map((each) => unitOf(seat, each)),
    me && token.is_on_board && make("div.options.brief", {}, button("option", ping, {}, "Ping"), button("option", measure, {}, "Measure from me")),
  ];
}
