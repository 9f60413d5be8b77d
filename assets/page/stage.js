// Playing cues in time. The host has already played the moves, so this can be cut short at any moment.

/** @import {Cue, Ground, Scene, Throw, Token} from "./types.js" */
import { between } from "./geometry.js";

const TRAVELLING = ["drive", "shift", "walk"];
export const FLYING = ["blow", "shot", "burst", "shell", "hook", "bolt"];
const SHAKING = ["wobble", "hurt", "ram", "collide", "roll", "wreck"];
/** More seconds of cues than this are played faster. */
const BACKLOG = 3;
const THROW = 3.5;
export const CALLOUT = 1.8;

export class Stage {
  /** @type {Map<string, Token>} */
  tokens = new Map();
  /** @type {Ground | null} */
  ground = null;
  /** @type {{unit: string, text: string, tone: string, age: number}[]} */
  callouts = [];
  /** @type {Throw | null} */
  throw = null;
  /** @type {Cue | null} The last shot or blast among the latest cues. */
  blow = null;
  /** @type {Cue[]} */
  #cues = [];
  /** @type {Scene | null} */
  #final = null;
  #elapsed = 0;
  #throwAge = 0;

  /** @returns {Cue | undefined} */
  get cue() {
    return this.#cues[0];
  }

  get progress() {
    return this.cue?.seconds ? this.#elapsed / this.cue.seconds : 0;
  }

  /** @param {Cue[]} cues @param {Scene} final */
  play(cues, final) {
    this.#cues.push(...cues);
    this.blow = cues.findLast((cue) => cue.area.length || FLYING.includes(cue.motion)) ?? null;
    this.#final = final;
    if (!this.cue) this.catchUp();
  }

  catchUp() {
    this.#cues = [];
    this.#elapsed = 0;
    this.tokens = new Map(this.#final?.tokens.map((each) => [each.name, each]));
    this.ground = this.#final?.ground ?? null;
  }

  /**
   * Returns whether anything is still to be drawn afresh.
   * @param {number} seconds
   */
  move(seconds) {
    this.callouts.forEach((each) => (each.age += seconds));
    this.callouts = this.callouts.filter((each) => each.age < CALLOUT);
    this.#throwAge += seconds;
    if (this.#throwAge > THROW) this.throw = null;
    if (this.cue) {
      const backlog = this.#cues.reduce((sum, cue) => sum + cue.seconds, 0);
      this.#elapsed += seconds * Math.max(0.7, backlog / BACKLOG);
      while (this.cue && this.#elapsed >= this.cue.seconds) this.#finish(this.cue);
      if (!this.cue) this.catchUp();
    }
    return Boolean(this.cue || this.callouts.length || this.throw);
  }

  /**
   * A token as it is at this instant.
   * @param {Token} token
   * @returns {Token}
   */
  posed(token) {
    const { cue, progress } = this;
    if (cue?.unit !== token.name) return token;
    const degrees = (token.degrees ?? 0) + cue.degrees * progress;
    if (SHAKING.includes(cue.motion)) return { ...token, degrees: degrees + 12 * Math.sin(progress * 4 * Math.PI) };
    if (!TRAVELLING.includes(cue.motion) || cue.path.length < 2) return { ...token, degrees };
    const along = progress * (cue.path.length - 1);
    const [x, y] = between(cue.path[Math.floor(along)], cue.path[Math.ceil(along)], along % 1);
    return { ...token, box: { ...token.box, x, y } };
  }

  /**
   * What stands on the board for a unit: its machine, if it rides.
   * @param {string | null | undefined} name
   */
  body(name) {
    const token = this.tokens.get(name ?? "");
    const body = token?.aboard ? this.tokens.get(token.aboard) : token;
    return body?.is_on_board ? this.posed(body) : undefined;
  }

  /** @param {Cue} cue */
  #finish(cue) {
    this.#cues.shift();
    this.#elapsed -= cue.seconds;
    cue.changed.forEach((each) => this.tokens.set(each.name, each));
    cue.gone.forEach((name) => this.tokens.delete(name));
    this.ground = cue.ground ?? this.ground;
    this.callouts.push(...cue.callouts.map((each) => ({ ...each, age: 0 })));
    if (cue.throw) [this.throw, this.#throwAge] = [cue.throw, 0];
  }
}
