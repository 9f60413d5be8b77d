// The board: it keeps the camera on what matters, and draws a frame only while something changes.

/** @import {Box, Ground, Land, Point, State} from "./types.js" */
/** @import {Seat} from "./seat.js" */
import { Camera } from "./camera.js";
import { apart, around, bounds, middle } from "./geometry.js";
import { listen } from "./gestures.js";
import { drawGround, drawTerrain, drawTracks, labelGround } from "./ground.js";
import { CROSSHAIR, Pen, TEXT } from "./pen.js";
import { Pictures } from "./pictures.js";
import { drawOverUnits, drawUnderUnits, labelDraft } from "./plans.js";
import { stopBox } from "./pointing.js";
import { Stage } from "./stage.js";
import { drawCallouts, drawCue, drawToken, labelTokens, pointToDistant } from "./tokens.js";

const PING = 3;
const PHONE_TEXT = 14;
/** In squares: a whole lane would leave the rigs too small to read on a phone. */
const LANE_IN_VIEW = 18;
const LANE_AHEAD = 6;
const LONGEST_FRAME = 0.25;
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

export class Board {
  camera = new Camera();
  stage = new Stage();
  #pictures = new Pictures(() => this.redraw());
  /** @type {{at: Point, by: string, age: number}[]} */
  #pings = [];
  #request = 0;
  #drawnAt = 0;
  #isNew = true;
  /** @type {Land[]} The latest, and before it the one whose tiles stand in while the latest's are fetched. */
  #lands = [];
  #canvas;
  #seat;

  /** @param {HTMLCanvasElement} canvas @param {Seat} seat */
  constructor(canvas, seat) {
    this.#canvas = canvas;
    this.#seat = seat;
    listen(canvas, seat, this.camera, () => this.redraw());
    new ResizeObserver(() => this.#resize()).observe(canvas);
    document.fonts.addEventListener("loadingdone", () => this.redraw());
  }

  /** @param {State} state @param {boolean} isAnotherBoard */
  show(state, isAnotherBoard) {
    const cues = isAnotherBoard || document.hidden ? [] : state.cues;
    this.#isNew ||= isAnotherBoard;
    if (isAnotherBoard) this.#lands = [];
    this.stage.play(stillness.matches ? cues.map((cue) => ({ ...cue, seconds: 0 })) : cues, state.scene);
    if (isAnotherBoard || document.hidden) this.stage.catchUp();
    if (state.mode !== "waiting" && state.mode !== "watching") this.camera.isFree = false;
    if (!this.stage.cue) this.frame();
  }

  /** Take in whoever acts, their lane or their aim, and those nearest to them. */
  frame() {
    const { state, draft } = this.#seat;
    if (!state || this.camera.isFree) return;
    const { stage } = this;
    const { land } = this.#keepPlace(stage.ground ?? state.scene.ground);
    const isAsked = state.mode === "roll" || state.mode === "reaction";
    const actor = stage.body(isAsked ? state.me : state.scene.actor);
    const names = isAsked ? [state.scene.actor] : [...stage.tokens.values()].filter((each) => each.is_on_board).map((each) => each.name);
    const bodies = names.flatMap((name) => stage.body(name)?.box ?? []);
    const first = (actor ?? stage.body(state.me))?.box ?? bodies[0] ?? around([land.width / 2, land.height / 2], 1);
    bodies.sort((a, b) => apart(middle(a), middle(first)) - apart(middle(b), middle(first)));
    const planned = [first, ...(draft?.path ?? []).map((each) => around(each, 3))];
    if (draft?.lane) planned.push(stopBox(draft.lane, Math.max(LANE_IN_VIEW, (draft.picks.step ?? 0) + LANE_AHEAD)));
    const wholeLane = draft?.lane ? [stopBox(draft.lane, Infinity)] : [];
    const squares = draft?.regions.flatMap((each) => each.squares).map((each) => around(each, 2)) ?? [];
    const mine = stage.body(state.me)?.box ?? first;
    const ahead = draft?.ghost && stage.tokens.get(draft.ghost.unit)?.has_nose ? [before(draft.ghost)] : [];
    const wanted = [...(state.lesson?.goals ?? []), mine, ...ahead, ...bodies.slice(0, 2), ...wholeLane, ...bodies.slice(2, 3)];
    this.camera.frame([bounds([...planned, ...squares]), ...wanted], land);
    this.redraw();
  }

  /** Back to one's own place, after looking round. */
  goHome() {
    this.camera.isFree = false;
    this.frame();
    const me = this.stage.body(this.#seat.state?.me);
    if (me && !this.#seat.draft) this.camera.look(middle(me.box));
  }

  /** @param {Point} square @param {string} by */
  ping([x, y], by) {
    this.#pings.push({ at: [x + 0.5, y + 0.5], by, age: 0 });
    if (!this.#seat.draft && !this.camera.shows([x, y])) this.camera.look([x, y]);
    this.redraw();
  }

  redraw() {
    this.#request ||= requestAnimationFrame((now) => this.#step(now));
  }

  /**
   * An endless road numbers its squares afresh when its far end is dropped.
   * @param {Ground} ground
   */
  #keepPlace(ground) {
    const [was, { land }] = [this.#lands.at(-1), ground];
    if (was?.name === land.name) return ground;
    if (was) this.camera.carry(was.origin[0] - land.origin[0], was.origin[1] - land.origin[1]);
    this.#lands = was ? [was, land] : [land];
    return ground;
  }

  #resize() {
    const { clientWidth: width, clientHeight: height } = this.#canvas;
    if (!width || !height) return;
    const unit = parseFloat(getComputedStyle(this.#canvas).fontSize) / PHONE_TEXT;
    Object.assign(this.camera, { unit, width: width / unit, height: height / unit });
    const density = Math.min(devicePixelRatio, 2);
    Object.assign(this.#canvas, { width: Math.round(width * density), height: Math.round(height * density) });
    this.frame();
    cancelAnimationFrame(this.#request);
    this.#step(performance.now());
  }

  /** @param {number} now */
  #step(now) {
    const { stage, camera } = this;
    const seconds = this.#drawnAt ? Math.max(0, Math.min((now - this.#drawnAt) / 1000, LONGEST_FRAME)) : 0;
    const { cue: was, throw: thrown } = stage;
    const isPlaying = stage.move(seconds);
    if (stage.ground) this.#keepPlace(stage.ground);
    const mover = stage.body(stage.cue?.target ?? stage.cue?.unit);
    const place = mover ? middle(mover.box) : stage.cue?.area.at(stage.cue.area.length / 2);
    if (place && !camera.isFree && !camera.shows(place)) camera.look(place);
    if (was && !stage.cue) this.frame();
    if (thrown !== stage.throw) this.#seat.changed();
    this.#pings = this.#pings.filter((each) => (each.age += seconds) < PING);
    const isMoving = camera.move(this.#isNew || stillness.matches ? Infinity : seconds);
    const { state } = this.#seat;
    if (state && camera.width > 1) {
      this.#isNew = false;
      this.#draw(state, !isMoving || Boolean(stage.cue));
    }
    const goesOn = isPlaying || isMoving || this.#pings.length > 0;
    [this.#request, this.#drawnAt] = [0, goesOn ? now : 0];
    if (goesOn) this.redraw();
  }

  /** @param {State} state @param {boolean} mayFetch */
  #draw({ scene, roll, reaction }, mayFetch) {
    const [seat, pictures, { stage, camera }] = [this.#seat, this.#pictures, this];
    const context = /** @type {CanvasRenderingContext2D} */ (this.#canvas.getContext("2d"));
    context.setTransform(this.#canvas.width / camera.width, 0, 0, this.#canvas.height / camera.height, 0, 0);
    const pen = new Pen(context, camera);
    const ground = stage.ground ?? scene.ground;
    const draft = stage.cue ? null : seat.draft;
    const tokens = [...stage.tokens.values()].filter((each) => each.is_on_board).map((each) => stage.posed(each));
    // A browser fetches only a few things at once, and the units matter more than the ground.
    tokens.forEach((each) => pictures.get(each.art));
    drawTerrain(pen, pictures, this.#lands, mayFetch);
    if (!stage.cue) drawTracks(pen, scene);
    drawGround(pen, pictures, seat, ground);
    if (draft) drawUnderUnits(pen, draft);
    // While a question is open, the blow that led to it stays in sight.
    if ((roll || reaction) && !stage.cue && stage.blow) drawCue(pen, stage, stage.blow);
    for (const { rig, target, anchor } of ground.tethers) {
      const [from, to] = [rig, target].map((name) => stage.body(name)).map((each) => (each ? middle(each.box) : anchor));
      if (from && to) pen.stroke(pen.through([from, to]), "#c9b48f", 2.5);
    }
    for (const token of tokens.sort((a, b) => Number(a.is_up) - Number(b.is_up))) {
      drawToken(pen, pictures, token, seat.livery(token.side).colour);
    }
    if (draft) drawOverUnits(pen, pictures, seat, draft);
    if (stage.cue) drawCue(pen, stage, stage.cue);
    this.#drawTools(pen);
    drawCallouts(pen, stage);
    if (draft) labelDraft(pen, seat, draft);
    labelTokens(pen, seat, tokens);
    pointToDistant(pen, seat, tokens);
    labelGround(pen, seat, ground);
  }

  /** @param {Pen} pen */
  #drawTools(pen) {
    const { ruler, rulerStart, tool } = this.#seat;
    if (tool === "measure" && rulerStart) {
      /** @type {Box[]} */
      const ends = ruler ? [ruler.start, ruler.end] : [{ x: rulerStart[0], y: rulerStart[1], width: 1, height: 1 }];
      pen.stroke(pen.through(ends.map(middle)), TEXT, 2.5);
      ends.forEach((each) => pen.stroke(pen.outline(each, 2), TEXT, 2.5));
    }
    if (tool && this.#canvas.matches(":focus-visible")) pen.stroke(pen.placed(CROSSHAIR, this.camera.centre), TEXT, 2);
    for (const { at, by, age } of this.#pings) {
      pen.stroke(pen.ring(at, 8 + 30 * (age % 1)), "#f0e442", 3);
      pen.plate(around(at, 2), by, { colour: "#f0e442" });
    }
  }
}

/**
 * A little way down the road from a machine.
 * @param {{box: Box, degrees: number}} machine
 */
function before({ box, degrees }) {
  const [[x, y], radians] = [middle(box), (degrees * Math.PI) / 180];
  return around([x + LANE_AHEAD * Math.sin(radians), y - LANE_AHEAD * Math.cos(radians)], 2);
}
