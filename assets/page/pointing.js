// From a place on the board, or an arrow key, to a pick.

/** @import {Box, Lane, Point} from "./types.js" */
/** @import {Camera} from "./camera.js" */
/** @import {Seat} from "./seat.js" */
import { apart, around, middle, overlap } from "./geometry.js";
import { toast } from "./signals.js";

const OFFSET = 52;

/** @param {Lane} lane @param {number} step @returns {Box} */
export function stopBox({ stops, span }, step) {
  const [x, y] = stops[Math.min(step, stops.length - 1)].at;
  return { x, y, width: span, height: span };
}

/**
 * What a finger can drag: the ghost in the lane, or the mark that is being aimed.
 * @param {Seat} seat
 */
export function handle({ draft, picks, tool }) {
  if (!draft || tool) return null;
  if (draft.lane) return middle(stopBox(draft.lane, picks.step ?? 0));
  return draft.is_aimed ? (picks.point ?? null) : null;
}

/**
 * A mark has a grip beside it, so that the finger does not hide what is aimed at.
 * @param {Point} mark @param {Camera} camera @returns {Point}
 */
export function grip(mark, camera) {
  const [x, y] = camera.toScreen(mark);
  return camera.toBoard([x + (x < 2 * OFFSET ? OFFSET : -OFFSET), y + (y > camera.height - 2 * OFFSET ? -OFFSET : OFFSET)]);
}

/** @param {Seat} seat @param {Point} point */
export function drag(seat, point) {
  const lane = seat.draft?.lane;
  if (!lane) seat.pick({ point });
  else if (nearestStop(lane, point) !== seat.picks.step) seat.pick({ step: nearestStop(lane, point) });
}

/** @param {Seat} seat @param {Point} point @param {number} reach How far off a tap may be, in squares. */
export function tap(seat, point, reach) {
  const { draft, state, link } = seat;
  /** @type {Point} */
  const square = [Math.floor(point[0]), Math.floor(point[1])];
  const lane = draft?.lane;
  const token = state?.scene.tokens.find(({ box, is_on_board }) => {
    return is_on_board && apart(middle(box), point) < Math.max(reach, box.width * 0.7);
  });
  const patch = state?.scene.ground.patches.find(({ areas }) => areas.some((each) => overlap(each, around(point, reach))));
  if (seat.tool === "ping") {
    link.send({ type: "ping", square });
    seat.set({ tool: "" });
  } else if (seat.tool === "measure") {
    const start = seat.ruler ? null : seat.rulerStart;
    if (start) link.send({ type: "measure", start, end: square });
    seat.set({ rulerStart: start ?? square, ruler: null });
  } else if (lane && apart(middle(stopBox(lane, nearestStop(lane, point))), point) < lane.span / 2 + reach) {
    drag(seat, point);
  } else if (draft?.takes_point) {
    seat.pick({ point: token && !draft.is_aimed ? middle(token.box) : point });
  } else if (token) {
    link.send({ type: "sheet", name: token.name });
  } else if (patch) {
    toast(`${patch.name}. ${patch.detail}`);
  }
}

/** @param {Seat} seat @param {number} steps */
export function slide(seat, steps) {
  const last = (seat.draft?.lane?.stops.length ?? 1) - 1;
  seat.pick({ step: Math.max(0, Math.min(last, (seat.picks.step ?? 0) + steps)) });
}

/** @param {Seat} seat @param {number} x @param {number} y */
export function nudge(seat, x, y) {
  const me = seat.token(seat.state?.me);
  const from = seat.picks.point ?? (me && middle(me.box));
  if (from) seat.pick({ point: [from[0] + x, from[1] + y] });
}

/** @param {Lane} lane @param {Point} point */
function nearestStop(lane, point) {
  const gaps = lane.stops.map((_, step) => apart(middle(stopBox(lane, step)), point));
  return gaps.indexOf(Math.min(...gaps));
}
