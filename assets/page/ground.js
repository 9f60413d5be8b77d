// The terrain, and what lies on it under the units.

/** @import {Land, Point, Scene} from "./types.js" */
/** @import {Pen} from "./pen.js" */
/** @import {Pictures} from "./pictures.js" */
/** @import {Seat} from "./seat.js" */
import { bounds, overlap } from "./geometry.js";
import { INK, TEXT } from "./pen.js";

/** Finer tiles than this many pixels to a CSS pixel cost more than they show. */
const DENSEST = 1.5;

/**
 * The tiles in view, over coarser ones and a plain map for as long as they are on their way.
 * @param {Pen} pen @param {Pictures} pictures @param {Land} land @param {boolean} mayFetch
 */
export function drawTerrain(pen, pictures, land, mayFetch) {
  const { context, camera } = pen;
  context.fillStyle = land.backdrop;
  context.fillRect(0, 0, camera.width, camera.height);
  const [overview, whole] = [pictures.get(land.name), camera.rect({ x: 0, y: 0, width: land.width, height: land.height })];
  if (overview) context.drawImage(overview, whole.x, whole.y, whole.width, whole.height);
  const wanted = land.cells.find((cell) => cell >= camera.scale * Math.min(devicePixelRatio, DENSEST)) ?? Math.max(...land.cells);
  const { x, y, width, height } = camera.view;
  for (const cell of [...land.cells.filter((each) => each !== wanted), wanted]) {
    const span = land.tile / cell;
    /** @param {number} from @param {number} length @param {number} edge */
    const across = (from, length, edge) => {
      const first = Math.floor(Math.max(from, -land.apron) / span);
      const count = Math.ceil(Math.min(from + length, edge + land.apron) / span) - first;
      return Array.from({ length: Math.max(0, count) }, (_, place) => first + place);
    };
    for (const row of across(y, height, land.height)) {
      for (const column of across(x, width, land.width)) {
        const name = `${land.name}_${cell}_${column}_${row}`;
        const tile = cell === wanted && mayFetch ? pictures.get(name) : pictures.peek(name);
        const [left, top] = camera.toScreen([column * span, row * span]).map(Math.round);
        const [right, bottom] = camera.toScreen([(column + 1) * span, (row + 1) * span]).map(Math.round);
        if (tile) context.drawImage(tile, left, top, right - left, bottom - top);
      }
    }
  }
}

/** @param {Pen} pen @param {Pictures} pictures @param {Seat} seat @param {Scene} scene */
export function drawGround(pen, pictures, seat, scene) {
  scene.patches.forEach((patch) => drawPatch(pen, pictures, patch));
  for (const { box, goal_of } of scene.zones) {
    if (goal_of) pen.fill(pen.outline(box), TEXT, 0.3);
    pen.stroke(pen.outline(box), goal_of ? seat.livery(goal_of).colour : "#c9b48f", 2.5);
  }
  for (const { box, side } of scene.ambushes) pen.stroke(pen.outline(box), seat.livery(side).colour, 1.5, [6, 6]);
  for (const { start, end, closed } of scene.doors) pen.stroke(pen.through([start, end]), "#c28a4a", closed ? 4 : 1, closed ? [] : [3, 5]);
  for (const box of seat.state?.lesson?.goals ?? []) {
    pen.fill(pen.outline(box), "#35c79b", 0.5);
    pen.stroke(pen.outline(box), "#35c79b", 2.5);
  }
}

/** @param {Pen} pen @param {Scene} scene */
export function drawTracks(pen, { tracks }) {
  const { context, camera } = pen;
  Object.assign(context, { strokeStyle: INK, lineWidth: camera.scale * 0.22, globalAlpha: 0.2 });
  for (const [x, y, toX, toY, span] of tracks) {
    const length = Math.hypot(toX - x, toY - y) || 1;
    for (const side of [-0.3 * span, 0.3 * span]) {
      const [dx, dy] = [span / 2 + (side * (toY - y)) / length, span / 2 - (side * (toX - x)) / length];
      context.stroke(pen.through([[x + dx, y + dy], [toX + dx, toY + dy]]));
    }
  }
  context.globalAlpha = 1;
}

/** @param {Pen} pen @param {Seat} seat @param {Scene} scene */
export function labelGround(pen, seat, { patches, zones }) {
  for (const box of seat.state?.lesson?.goals ?? []) pen.plate(box, "Goal", { colour: "#35c79b" });
  for (const { areas, name, colour } of patches) pen.plate(bounds(areas), name, { colour });
  for (const { box, name } of zones) pen.plate(box, name);
}

/** @param {Pen} pen @param {Pictures} pictures @param {Scene["patches"][0]} patch */
function drawPatch(pen, pictures, { areas, art, colour }) {
  const { context, camera } = pen;
  /** @type {Point[]} */
  const squares = [];
  for (const area of areas.filter((each) => overlap(each, camera.view))) {
    for (let place = 0; place < area.width * area.height; place++) {
      squares.push([area.x + (place % area.width), area.y + Math.floor(place / area.width)]);
    }
  }
  const strip = squares.length ? pictures.get(art) : null;
  if (strip) {
    const cell = strip.height;
    for (const [x, y] of squares) {
      const variant = (x * x + 3 * y + x * y) % (strip.width / cell);
      context.drawImage(strip, variant * cell, 0, cell, cell, ...camera.toScreen([x, y]), camera.scale, camera.scale);
    }
  }
  pen.stroke(pen.region(squares).border, colour, 1.5);
}
