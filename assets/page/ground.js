// The terrain, and what lies on it under the units.

/** @import {Ground, Land, Point, Scene} from "./types.js" */
/** @import {Pen} from "./pen.js" */
/** @import {Pictures} from "./pictures.js" */
/** @import {Seat} from "./seat.js" */
import { bounds, overlap } from "./geometry.js";
import { INK, TEXT } from "./pen.js";

/** Finer tiles than this many pixels to a CSS pixel cost more than they show. */
const DENSEST = 1.5;

/**
 * The tiles in view. While they are on their way, coarser or older ones and a plain map stand in.
 * @param {Pen} pen @param {Pictures} pictures @param {Land[]} lands The latest is last.
 * @param {boolean} mayFetch
 */
export function drawTerrain(pen, pictures, lands, mayFetch) {
  const { context, camera } = pen;
  const land = lands[lands.length - 1];
  context.fillStyle = land.backdrop;
  context.fillRect(0, 0, camera.width, camera.height);
  for (const { name, origin, width, height } of lands) {
    const overview = pictures[name === land.name ? "get" : "peek"](name);
    const whole = camera.rect({ x: origin[0] - land.origin[0], y: origin[1] - land.origin[1], width, height });
    if (overview) context.drawImage(overview, whole.x, whole.y, whole.width, whole.height);
  }
  const wanted = land.cells.find((cell) => cell >= camera.scale * camera.unit * Math.min(devicePixelRatio, DENSEST)) ?? Math.max(...land.cells);
  for (const { name } of lands) {
    for (const cell of [...land.cells.filter((each) => each !== wanted), wanted]) {
      const isWanted = mayFetch && name === land.name && cell === wanted;
      drawTiles(pen, land, cell, (place) => pictures[isWanted ? "get" : "peek"](`${name}_${cell}_${place}`));
    }
  }
}

/** @param {Pen} pen @param {Land} land @param {number} cell @param {(place: string) => CanvasImageSource | null} tileAt */
function drawTiles({ context, camera }, land, cell, tileAt) {
  const [span, [west, north], { x, y, width, height }] = [land.tile / cell, land.origin, camera.view];
  /** @param {number} from @param {number} length @param {number} edge @param {number} origin */
  const across = (from, length, edge, origin) => {
    const first = Math.floor((Math.max(from, -land.apron) + origin) / span);
    const count = Math.ceil((Math.min(from + length, edge + land.apron) + origin) / span) - first;
    return Array.from({ length: Math.max(0, count) }, (_, place) => first + place);
  };
  for (const row of across(y, height, land.height, north)) {
    for (const column of across(x, width, land.width, west)) {
      const tile = tileAt(`${column}_${row}`);
      const [left, top] = camera.toScreen([column * span - west, row * span - north]).map(Math.round);
      const [right, bottom] = camera.toScreen([(column + 1) * span - west, (row + 1) * span - north]).map(Math.round);
      if (tile) context.drawImage(tile, left, top, right - left, bottom - top);
    }
  }
}

/** @param {Pen} pen @param {Pictures} pictures @param {Seat} seat @param {Ground} ground */
export function drawGround(pen, pictures, seat, ground) {
  ground.patches.forEach((patch) => drawPatch(pen, pictures, patch));
  for (const { box, goal_of } of ground.zones) {
    if (goal_of) pen.fill(pen.outline(box), TEXT, 0.3);
    pen.stroke(pen.outline(box), goal_of ? seat.livery(goal_of).colour : "#c9b48f", 2.5);
  }
  for (const { box, side } of ground.ambushes) pen.stroke(pen.outline(box), seat.livery(side).colour, 1.5, [6, 6]);
  for (const { start, end, closed } of ground.doors) pen.stroke(pen.through([start, end]), "#c28a4a", closed ? 4 : 1, closed ? [] : [3, 5]);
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

/** @param {Pen} pen @param {Seat} seat @param {Ground} ground */
export function labelGround(pen, seat, { patches, zones }) {
  for (const box of seat.state?.lesson?.goals ?? []) pen.plate(box, "Goal", { colour: "#35c79b" });
  for (const { areas, name, colour } of patches) pen.plate(bounds(areas), name, { colour });
  for (const { box, name } of zones) pen.plate(box, name);
}

/** @param {Pen} pen @param {Pictures} pictures @param {Ground["patches"][0]} patch */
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
