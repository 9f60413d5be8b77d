// Which part of the board is in view. Screen lengths are in pixels as a phone has them.

/** @import {Box, Point} from "./types.js" */
import { apart, between, bounds, clamp, middle } from "./geometry.js";

const LEAST = 3;
const MOST = 48;
const MARGIN = 26;
const EASING = 9;

export class Camera {
  /** @type {Point} */
  centre = [0, 0];
  /** Pixels to a square. */
  scale = 14;
  /** CSS pixels to each of those. A television has more, so that its labels can be read from afar. */
  unit = 1;
  width = 1;
  height = 1;
  /** Once it has been moved by hand, it stays where it was put. */
  isFree = false;
  /** While a finger drags a mark, the ground stays still under it. */
  isHeld = false;
  /** @type {{centre: Point, scale: number} | null} */
  #goal = null;

  /** @param {Point} point @returns {Point} */
  toScreen([x, y]) {
    return [(x - this.centre[0]) * this.scale + this.width / 2, (y - this.centre[1]) * this.scale + this.height / 2];
  }

  /** @param {Point} point @returns {Point} */
  toBoard([x, y]) {
    return [(x - this.width / 2) / this.scale + this.centre[0], (y - this.height / 2) / this.scale + this.centre[1]];
  }

  /** @param {Box} box @returns {Box} */
  rect(box) {
    const [x, y] = this.toScreen([box.x, box.y]);
    return { x, y, width: box.width * this.scale, height: box.height * this.scale };
  }

  /** @returns {Box} */
  get view() {
    const [x, y] = this.toBoard([0, 0]);
    return { x, y, width: this.width / this.scale, height: this.height / this.scale };
  }

  /** @param {Point} point */
  shows(point) {
    const [x, y] = this.toScreen(point);
    return x === clamp(x, MARGIN, this.width - MARGIN) && y === clamp(y, MARGIN, this.height - MARGIN);
  }

  /**
   * Take in the first box, and as many of the rest as fit at a size that can be read.
   * @param {Box[]} boxes
   * @param {{width: number, height: number}} map As little as may be is shown beyond its edges.
   */
  frame([first, ...rest], map) {
    const nearest = clamp(Math.min(this.width, this.height) / 22, 16, 30);
    /** @param {Box} box */
    const fit = (box) => Math.min((this.width - MARGIN) / (box.width + 2), (this.height - 3 * MARGIN) / (box.height + 2));
    const farthest = Math.min(nearest * 0.6, fit(first) * 0.72);
    const whole = rest.reduce((held, box) => (fit(bounds([held, box])) < farthest ? held : bounds([held, box])), first);
    const [scale, [x, y]] = [clamp(fit(whole), LEAST, nearest), middle(whole)];
    /** @param {number} at @param {number} pixels @param {number} squares */
    const inside = (at, pixels, squares) => {
      const half = Math.min((pixels / 2 - MARGIN) / scale, squares / 2);
      return clamp(at, half, squares - half);
    };
    this.#goal = { centre: [inside(x, this.width, map.width), inside(y, this.height, map.height)], scale };
  }

  /** @param {Point} point */
  look(point) {
    this.#goal = { centre: point, scale: this.#goal?.scale ?? this.scale };
  }

  /** @param {number} x @param {number} y */
  pan(x, y) {
    this.centre = [this.centre[0] - x / this.scale, this.centre[1] - y / this.scale];
    this.isFree = true;
    this.#goal = null;
  }

  /**
   * Stay over the same ground when its squares are numbered afresh.
   * @param {number} x @param {number} y
   */
  carry(x, y) {
    for (const held of [this, this.#goal]) {
      if (held) held.centre = [held.centre[0] + x, held.centre[1] + y];
    }
  }

  /** @param {number} factor @param {Point} at */
  zoom(factor, at) {
    const held = this.toBoard(at);
    this.scale = clamp(this.scale * factor, LEAST, MOST);
    const [x, y] = this.toScreen(held);
    this.pan(at[0] - x, at[1] - y);
  }

  /**
   * Returns whether it is still on its way.
   * @param {number} seconds
   */
  move(seconds) {
    const goal = this.#goal;
    if (!goal || this.isHeld) return false;
    const isNear = apart(this.centre, goal.centre) * this.scale < 1 && Math.abs(goal.scale - this.scale) < 0.05;
    const share = isNear ? 1 : 1 - Math.exp(-EASING * seconds);
    this.centre = between(this.centre, goal.centre, share);
    this.scale += (goal.scale - this.scale) * share;
    if (share === 1) this.#goal = null;
    return share < 1;
  }
}
