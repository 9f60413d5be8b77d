// Fingers, the mouse and keys on the board. Nothing here needs hovering, and nothing here plays a move.

/** @import {Point} from "./types.js" */
/** @import {Camera} from "./camera.js" */
/** @import {Seat} from "./seat.js" */
import { apart, between } from "./geometry.js";
import { drag, grip, handle, nudge, slide, tap } from "./pointing.js";

const FINGER = 22;
const SLOP = 8;
const PAN = 60;
/** @type {Record<string, Point>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** @type {Record<string, number>} */
const ZOOMS = { "+": 1.25, "=": 1.25, "-": 0.8 };

/** @param {HTMLElement} canvas @param {Seat} seat @param {Camera} camera @param {() => void} redraw */
export function listen(canvas, seat, camera, redraw) {
  /** @type {(event: MouseEvent) => Point} */
  const placeOf = (event) => [event.offsetX / camera.unit, event.offsetY / camera.unit];
  /** @type {Map<number, Point>} */
  const fingers = new Map();
  let hasMoved = false;
  /** @type {Point | null} From the finger to what it drags, in squares. */
  let hold = null;

  canvas.onpointerdown = (event) => {
    const held = handle(seat);
    fingers.set(event.pointerId, placeOf(event));
    canvas.setPointerCapture(event.pointerId);
    hasMoved = fingers.size > 1;
    const [x, y] = camera.toBoard(placeOf(event));
    const grips = held ? [held, ...(seat.draft?.lane ? [] : [grip(held, camera)])] : [];
    const isHeld = grips.some((each) => apart(each, [x, y]) * camera.scale < 1.5 * FINGER);
    hold = held && isHeld && !hasMoved ? [held[0] - x, held[1] - y] : null;
    camera.isHeld = hold !== null;
  };

  canvas.onpointermove = (event) => {
    const [was, now] = [fingers.get(event.pointerId), placeOf(event)];
    if (!was || (!hasMoved && apart(was, now) < SLOP)) return;
    const other = [...fingers].find(([id]) => id !== event.pointerId)?.[1];
    hasMoved = true;
    fingers.set(event.pointerId, now);
    const [x, y] = camera.toBoard(now);
    if (hold) drag(seat, [x + hold[0], y + hold[1]]);
    else camera.pan((now[0] - was[0]) / fingers.size, (now[1] - was[1]) / fingers.size);
    if (other) camera.zoom((apart(now, other) || 1) / (apart(was, other) || 1), between(now, other, 0.5));
    redraw();
  };

  canvas.onpointerup = (event) => {
    if (fingers.delete(event.pointerId) && !hasMoved) tap(seat, camera.toBoard(placeOf(event)), FINGER / camera.scale);
  };
  canvas.onlostpointercapture = (event) => {
    fingers.delete(event.pointerId);
    camera.isHeld = false;
    redraw();
  };
  // Or Chromium takes a quick drag for a fling, and spends the next tap on stopping it.
  canvas.addEventListener("touchmove", (event) => event.preventDefault(), { passive: false });
  canvas.onfocus = canvas.onblur = redraw;

  canvas.onwheel = (event) => {
    event.preventDefault();
    camera.zoom(event.deltaY > 0 ? 0.87 : 1.15, placeOf(event));
    redraw();
  };

  canvas.onkeydown = (event) => {
    if (event.key === "Enter") {
      event.preventDefault();
      if (seat.tool) tap(seat, camera.centre, 0);
      else document.getElementById("confirm")?.focus();
    }
    const [arrow, zoom] = [ARROWS[event.key], ZOOMS[event.key]];
    if (event.ctrlKey || event.metaKey || event.altKey || !(arrow || zoom)) return;
    event.preventDefault();
    if (zoom) camera.zoom(zoom, [camera.width / 2, camera.height / 2]);
    else if (seat.tool) camera.pan(-camera.scale * arrow[0], -camera.scale * arrow[1]);
    else if (seat.draft?.lane && !event.shiftKey) slide(seat, arrow[0] - arrow[1]);
    else if (seat.draft?.is_aimed && !event.shiftKey) nudge(seat, ...arrow);
    else camera.pan(-PAN * arrow[0], -PAN * arrow[1]);
    redraw();
  };
}
