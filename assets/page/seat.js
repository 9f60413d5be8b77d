// What the page knows, and the few things that it can ask of the host.

/** @import {Draft, Lobby, Message, Picks, Point, Ruler, Sheet, State} from "./types.js" */
import { Link } from "./link.js";

export class Seat {
  /** @type {State | null} */
  state = null;
  /** @type {Lobby | null} */
  lobby = null;
  /** @type {Draft | null} */
  draft = null;
  /** @type {Picks} The latest, which may be ahead of the draft's. */
  picks = {};
  /** @type {number | null} The face or the reaction that is picked, and not yet sent. */
  answer = null;
  showsAllOffers = false;
  /** @type {"" | "ping" | "measure"} */
  tool = "";
  /** @type {Point | null} */
  rulerStart = null;
  /** @type {Ruler | null} */
  ruler = null;
  /** @type {"menu" | "log" | "lend" | Sheet | null} */
  dialog = null;
  /** Whether a request is unanswered. Until it is, nothing can be confirmed. */
  isWaiting = false;
  #hasNewerPicks = false;

  /** @param {(message: Message) => void} onMessage @param {() => void} onChange */
  constructor(onMessage, onChange) {
    this.changed = onChange;
    this.link = new Link(onMessage, onChange);
  }

  get canConfirm() {
    return !this.isWaiting && this.link.status === "live";
  }

  /** @param {Partial<Seat>} changes */
  set(changes) {
    Object.assign(this, changes);
    this.changed();
  }

  /** @param {string | null | undefined} name */
  token(name) {
    return this.state?.scene.tokens.find((each) => each.name === name);
  }

  /** @param {string | null | undefined} side */
  livery(side) {
    return this.state?.scene.sides.find((each) => each.name === side) ?? { colour: "#b8b4a8", shape: "hexagon" };
  }

  /** @param {State} state */
  takeState(state) {
    this.#hasNewerPicks = false;
    const { draft } = state;
    const picks = draft?.picks ?? {};
    this.set({ state, draft, picks, lobby: null, answer: null, isWaiting: false, showsAllOffers: false });
  }

  /** @param {Draft} draft */
  takeDraft(draft) {
    this.set({ draft, isWaiting: false });
    if (this.#hasNewerPicks) this.pick({});
    else this.picks = draft.picks;
  }

  /**
   * One request is out at a time, so a drag never outruns a slow connection.
   * @param {Picks} changes
   */
  pick(changes) {
    this.picks = { ...this.picks, ...changes };
    this.#hasNewerPicks = this.isWaiting;
    if (!this.isWaiting) this.ask({ type: "draft", picks: this.picks });
    this.set({ isWaiting: true, showsAllOffers: false });
  }

  /**
   * An option's picks were made for the draft on show, so any made since then are kept.
   * @param {Picks} picks
   */
  take(picks) {
    const shown = this.draft?.picks ?? {};
    const differing = Object.entries(picks).filter(([key, value]) => String(value) !== String(shown[key]));
    if (picks.offer === this.picks.offer && picks.offer === shown.offer) this.pick(Object.fromEntries(differing));
    else this.start(picks);
  }

  /** @param {Picks} picks */
  start(picks) {
    this.picks = {};
    this.pick(picks);
  }

  /** @param {object} message */
  ask(message) {
    this.link.send({ ...message, revision: this.state?.revision });
  }

  /**
   * For what changes the game.
   * @param {object} message
   */
  confirm(message) {
    if (!this.canConfirm) return;
    this.ask(message);
    this.set({ isWaiting: true });
  }
}
