// A draft on the board: its lane, its squares, its ghost, and the danger where it ends.

/** @import {Draft, Lane} from "./types.js" */
/** @import {Pen} from "./pen.js" */
/** @import {Pictures} from "./pictures.js" */
/** @import {Seat} from "./seat.js" */
import { around, between, middle } from "./geometry.js";
import { BANDS, CROSSHAIR, DANGER, INK, TEXT, TONES } from "./pen.js";
import { grip, handle, stopBox } from "./pointing.js";
import { drawToken } from "./tokens.js";

const CHEVRON_GAP = 44;
const ONWARD_GAP = 18;
/** @type {Record<string, string>} */
const WASHES = { plain: "#56b4e9", dire: "#ee5a1e", warning: BANDS[2], bad: BANDS[3] };
const GRIP = 22;
/** In feet: a shorter aim has no room for its length. */
const NEAR = 15;
const ARROWS = "M0-13l5 6H1.2v5.8H7V-5l6 5-6 5V1.2H1.2V7H5l-5 6-5-6h3.8V1.2H-7V5l-6-5 6-5v3.8h5.8V-7H-5Z";

/** @param {Pen} pen @param {Draft} draft */
export function drawUnderUnits(pen, draft) {
  for (const { tone, squares } of draft.regions) {
    const { ground, border } = pen.region(squares);
    pen.fill(ground, WASHES[tone] ?? TONES[tone], 0.55);
    pen.stroke(border, tone === "dire" ? TEXT : TONES[tone], tone === "dire" ? 2 : 1);
  }
  if (draft.lane) drawLane(pen, draft.lane);
  if (draft.onward) drawOnward(pen, draft.onward);
  for (const threat of draft.threats.slice(0, 1)) {
    pen.arrow(threat.path, threat.is_ram ? DANGER : TEXT, threat.is_ram ? 4 : 2, threat.is_ram ? [10, 5] : [2, 5]);
  }
  pen.stroke(pen.through(draft.path), TEXT, 2, [7, 5]);
}

/** @param {Pen} pen @param {Pictures} pictures @param {Seat} seat @param {Draft} draft */
export function drawOverUnits(pen, pictures, seat, draft) {
  const { lane, ghost, path } = draft;
  // A big rig can cover the whole of a small area.
  for (const { squares } of draft.catch ? draft.regions : []) {
    const { ground, border } = pen.region(squares);
    pen.fill(ground, WASHES.dire, 0.3);
    pen.stroke(border, TEXT, 2);
  }
  const targets = (draft.picks.targets ?? []).flatMap((name) => seat.token(name) ?? []).filter((each) => each.is_on_board || each.aboard);
  for (const { box } of targets) pen.stroke(pen.outline(around(middle(box), box.width + 12 / pen.camera.scale), 8), TEXT, 2.5);
  const mover = seat.token(ghost?.unit);
  if (ghost && mover) {
    // In a lane it keeps up with the finger, without waiting for the host.
    const box = lane ? stopBox(lane, seat.picks.step ?? 0) : ghost.box;
    drawToken(pen, pictures, { ...mover, box, degrees: ghost.degrees }, seat.livery(mover.side).colour, true);
  } else if (path.length && !targets.length) {
    pen.stroke(pen.placed(CROSSHAIR, path[path.length - 1]), TEXT, 2);
  }
  const held = handle(seat);
  if (!held) return;
  if (lane) return pen.stroke(pen.ring(held, Math.max(GRIP, lane.span * pen.camera.scale * 0.85)), TEXT, 2);
  const at = grip(held, pen.camera);
  pen.stroke(pen.through([held, at]), TEXT, 1);
  pen.stroke(pen.ring(at, GRIP - 2), TEXT, 1);
  pen.fill(pen.ring(at, GRIP - 2), TEXT);
  pen.fill(pen.placed(ARROWS, at), INK);
  pen.taken.push(around(pen.camera.toScreen(at), 2 * GRIP));
}

/** @param {Pen} pen @param {Seat} seat @param {Draft} draft */
export function labelDraft(pen, seat, { lane, ghost, sign, threats, path, feet }) {
  const held = handle(seat);
  const ring = held && around(held, Math.max(40 / pen.camera.scale, (lane?.span ?? 0) * 1.7));
  if (lane && ring) {
    const stop = lane.stops[seat.picks.step ?? 0];
    if (stop?.feet) pen.plate(ring, `${stop.feet} ft`, { aside: "· drag me" });
    if (lane.obstacle) pen.plate(stopBox(lane, Infinity), lane.obstacle, { colour: BANDS[3] });
  } else if (held) {
    pen.plate(ghost?.box ?? around(grip(held, pen.camera), (2 * GRIP) / pen.camera.scale), sign || (ghost ? "Drag to move" : "Drag to aim"));
  }
  if (feet > NEAR) pen.plate(around(between(path[0], path[1], 0.5), 0), `${feet} ft`);
  for (const { path: [from, to], tag } of threats.slice(0, 1)) {
    if (to) pen.plate(around(between(from, to, 0.5), 0.5), tag, { colour: "#ff9a8f" });
  }
}

/** @param {Pen} pen @param {Lane} lane */
function drawOnward(pen, lane) {
  const gap = Math.ceil(ONWARD_GAP / pen.camera.scale);
  for (let step = lane.stops.length - 1; step > 0; step -= gap) {
    const nose = (lane.span * pen.camera.scale) / 2;
    pen.stroke(pen.placed(`M-6 ${6 - nose}l6-6 6 6`, middle(stopBox(lane, step)), lane.degrees), TEXT, 2);
  }
}

/** @param {Pen} pen @param {Lane} lane */
function drawLane(pen, lane) {
  const { context, camera } = pen;
  const middles = lane.stops.map((_, step) => middle(stopBox(lane, step)));
  const radians = (lane.degrees * Math.PI) / 180;
  const [dx, dy] = [(Math.sin(radians) * lane.span) / 2, (-Math.cos(radians) * lane.span) / 2];
  const noses = middles.map(([x, y]) => /** @type {[number, number]} */ ([x + dx, y + dy]));
  let first = 0;
  for (const { band, length } of lane.stretches) {
    const [from, to] = [noses[first], noses[Math.min(first + length, noses.length - 1)]];
    const strip = pen.through([[from[0] - dy, from[1] + dx], [to[0] - dy, to[1] + dx], [to[0] + dy, to[1] - dx], [from[0] + dy, from[1] - dx]]);
    strip.closePath();
    pen.fill(strip, BANDS[band], 0.88);
    pen.stroke(strip, BANDS[band], 1);
    const chevrons = Array.from({ length: band }, (_, place) => `M-5 ${5 * place - 2 * band + 4}l5-5 5 5`).join("");
    const count = Math.floor((length * camera.scale) / CHEVRON_GAP);
    Object.assign(context, { strokeStyle: INK, lineWidth: 2 });
    for (let place = 0; place < count; place++) {
      context.stroke(pen.placed(chevrons, between(from, to, (place + 0.5) / count), lane.degrees));
    }
    first += length;
  }
  lane.stops.forEach(({ note }, step) => {
    if (note) pen.stroke(pen.placed("M0-7L7 6H-7Z", middles[step]), DANGER, 2.5);
    pen.taken.push(camera.rect(stopBox(lane, step)));
  });
}
