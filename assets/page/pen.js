// Marks on the board. Places are in squares and widths in pixels, and every mark has a dark keyline.

/** @import {Box, Point} from "./types.js" */
/** @import {Camera} from "./camera.js" */
import { clamp, middle, overlap } from "./geometry.js";

export const INK = "#0f1117";
export const TEXT = "#f5eedf";
export const DANGER = "#ff5a4f";
export const BANDS = ["#aab0bf", "#dcd5c4", "#f0e442", "#ee9acb"];
/** @type {Record<string, string>} */
export const TONES = {
  plain: TEXT,
  strong: TEXT,
  muted: "#aab0bf",
  good: "#35c79b",
  warning: "#f6c2a2",
  bad: "#ee6a33",
  dire: "#ff7a5c",
};
/** @type {Record<string, string>} */
const SHAPES = { circle: "M5 0A5 5 0 1 1 5-.01", diamond: "M0-6L6 0 0 6-6 0", triangle: "M0-6L6 5H-6", square: "M-5-5H5V5H-5" };
const HEXAGON = "M-3-5H3L6 0 3 5H-3L-6 0";
export const CROSSHAIR = "M-9 0H9M0-9V9";
const CORNER = { width: 96, height: 60 };
const PLATE = 24;
const NOTCH = 6;
const FONT = '14px "Noto Sans", system-ui, sans-serif';

export class Pen {
  /** @param {CanvasRenderingContext2D} context @param {Camera} camera */
  constructor(context, camera) {
    this.context = context;
    this.camera = camera;
    /** Where the button stands that leads home. */
    this.corner = { x: camera.width - CORNER.width, y: camera.height - CORNER.height, ...CORNER };
    /** @type {Box[]} What no label may cover, on the screen. */
    this.taken = [this.corner];
  }

  /** @param {Path2D} path @param {string} colour @param {number} width @param {number[]} dashes */
  stroke(path, colour, width, dashes = []) {
    const { context } = this;
    Object.assign(context, { strokeStyle: INK, lineWidth: width + 2.5, lineJoin: "round" });
    context.stroke(path);
    Object.assign(context, { strokeStyle: colour, lineWidth: width });
    context.setLineDash(dashes);
    context.stroke(path);
    context.setLineDash([]);
  }

  /** @param {Path2D} path @param {string} colour @param {number} opacity */
  fill(path, colour, opacity = 1) {
    Object.assign(this.context, { fillStyle: colour, globalAlpha: opacity });
    this.context.fill(path);
    this.context.globalAlpha = 1;
  }

  /** @param {Point[]} points */
  through(points) {
    const path = new Path2D();
    points.forEach((point) => path.lineTo(...this.camera.toScreen(point)));
    return path;
  }

  /** @param {Box} box @param {number} radius */
  outline(box, radius = 0) {
    const [path, { x, y, width, height }] = [new Path2D(), this.camera.rect(box)];
    path.roundRect(x, y, width, height, radius);
    return path;
  }

  /** @param {Point} point @param {number} radius */
  ring(point, radius) {
    const path = new Path2D();
    path.arc(...this.camera.toScreen(point), radius, 0, 2 * Math.PI);
    return path;
  }

  /**
   * A shape that is given in pixels, pointing north, laid on a point and turned.
   * @param {string} shape @param {Point} point @param {number} degrees
   */
  placed(shape, point, degrees = 0) {
    const path = new Path2D();
    path.addPath(new Path2D(shape), new DOMMatrix().translate(...this.camera.toScreen(point)).rotate(degrees));
    return path;
  }

  /**
   * The ground that some squares cover, and its border.
   * @param {Point[]} squares
   */
  region(squares) {
    const held = new Set(squares.map(String));
    const [ground, border, { scale }] = [new Path2D(), new Path2D(), this.camera];
    for (const [x, y] of squares) {
      const [left, top] = this.camera.toScreen([x, y]);
      ground.rect(left, top, scale, scale);
      for (const [dx, dy] of [[0, -1], [0, 1], [-1, 0], [1, 0]]) {
        if (held.has(`${x + dx},${y + dy}`)) continue;
        border.moveTo(left + Math.max(dx, 0) * scale, top + Math.max(dy, 0) * scale);
        border.lineTo(left + Math.min(dx + 1, 1) * scale, top + Math.min(dy + 1, 1) * scale);
      }
    }
    return { ground, border };
  }

  /** @param {Point[]} points @param {string} colour @param {number} width @param {number[]} dashes */
  arrow(points, colour, width, dashes = []) {
    if (points.length < 2) return;
    const [[x, y], end] = points.slice(-2);
    const head = this.placed("M0-4L7 10H-7Z", end, (Math.atan2(end[0] - x, y - end[1]) * 180) / Math.PI);
    this.stroke(this.through(points), colour, width, dashes);
    this.stroke(head, colour, 1);
    this.fill(head, colour);
  }

  /**
   * A label beside a box, wherever there is room. With none it is left out.
   * @param {Box} box @param {string} text @param {{colour?: string, shape?: string, aside?: string, lift?: number}} look
   */
  plate(box, text, { colour = TEXT, shape, aside = "", lift } = {}) {
    const { context, camera } = this;
    const rect = camera.rect(box);
    if (!overlap(rect, { x: 0, y: 0, width: camera.width, height: camera.height })) return;
    context.font = FONT;
    const asideWidth = aside ? context.measureText(` ${aside}`).width : 0;
    context.font = `bold ${FONT}`;
    const [inset, textWidth] = [shape ? 24 : 8, context.measureText(text).width];
    const width = Math.min(inset + textWidth + asideWidth + 8, camera.width - 8);
    const squeeze = (width - inset - 8) / (textWidth + asideWidth);
    const spot = lift === undefined ? this.#roomBeside(rect, width) : this.#fitted(middle(rect)[0] - width / 2, rect.y - lift, width);
    if (!spot) return;
    this.taken.push(spot);
    const path = new Path2D();
    path.roundRect(spot.x, spot.y, width, PLATE, 6);
    const gap = rect.y - spot.y - PLATE;
    if (lift === undefined && (gap > 0 || spot.y > rect.y + rect.height)) {
      const [x, edge] = [clamp(middle(rect)[0], spot.x + 12, spot.x + width - 12), gap > 0 ? spot.y + PLATE : spot.y];
      path.addPath(new Path2D(`M${x - NOTCH} ${edge}l${NOTCH} ${Math.sign(gap) * NOTCH}l${NOTCH} ${-Math.sign(gap) * NOTCH}Z`));
    }
    this.fill(path, INK, 0.92);
    if (shape) this.fill(this.placed(SHAPES[shape] ?? HEXAGON, camera.toBoard([spot.x + 13, spot.y + PLATE / 2])), colour);
    context.fillStyle = shape ? TEXT : colour;
    context.fillText(text, spot.x + inset, spot.y + 17, textWidth * squeeze);
    context.font = FONT;
    if (aside) context.fillText(` ${aside}`, spot.x + inset + textWidth * squeeze, spot.y + 17, asideWidth * squeeze);
  }

  /** @param {Box} rect @param {number} width */
  #roomBeside(rect, width) {
    const [x, y] = middle(rect);
    const spots = [10, 38].flatMap((gap) => [
      this.#fitted(x - width / 2, rect.y - PLATE - gap, width),
      this.#fitted(x - width / 2, rect.y + rect.height + gap, width),
      this.#fitted(rect.x + rect.width + gap, y - PLATE / 2, width),
      this.#fitted(rect.x - width - gap, y - PLATE / 2, width),
    ]);
    return spots.find((spot) => !this.taken.some((each) => overlap(each, spot)));
  }

  /** @param {number} x @param {number} y @param {number} width @returns {Box} */
  #fitted(x, y, width) {
    const { camera } = this;
    return { x: clamp(x, 4, camera.width - width - 4), y: clamp(y, 4, camera.height - PLATE - 4), width, height: PLATE };
  }
}
