// The connection to the host, which is made again whenever it is lost.

/** @import {Message} from "./types.js" */

const SILENCE = 7000;
const BEAT = 3500;
const RETRY = 500;
const REPLACED = 4001;

/** @typedef {"joining" | "live" | "lost" | "closed"} Status */

export class Link {
  /** @type {Status} */
  status = "joining";
  /** Whether the host, when it was last looked for, did not know this link. */
  isUnknown = false;
  /** @type {WebSocket | null} */
  #socket = null;
  #heard = 0;
  #timer = 0;
  #onMessage;
  #onStatus;

  /** @param {(message: Message) => void} onMessage @param {() => void} onStatus */
  constructor(onMessage, onStatus) {
    this.#onMessage = onMessage;
    this.#onStatus = onStatus;
    // A phone that wakes may hold a dead socket which it believes to be open.
    const wake = () => {
      const isStale = this.status === "lost" || Date.now() - this.#heard > BEAT;
      if (!document.hidden && isStale && this.status !== "closed") this.open();
    };
    document.addEventListener("visibilitychange", wake);
    addEventListener("pageshow", wake);
    addEventListener("online", () => this.status !== "closed" && this.open());
  }

  open() {
    this.#drop();
    const address = new URL("socket", location.href);
    address.protocol = address.protocol.replace("http", "ws");
    const socket = (this.#socket = new WebSocket(address));
    socket.onmessage = (event) => {
      this.#listen();
      this.#become("live");
      this.#onMessage(JSON.parse(event.data));
    };
    socket.onclose = (event) => (event.code === REPLACED ? this.close() : this.#lose());
    this.#listen();
    if (this.status === "live" || this.status === "closed") this.#become("joining");
  }

  close() {
    this.#drop();
    this.#become("closed");
  }

  /**
   * Nothing is kept to send later, since by then the game may have moved on.
   * @param {object} message
   */
  send(message) {
    if (this.status === "live") this.#socket?.send(JSON.stringify(message));
  }

  #listen() {
    this.#heard = Date.now();
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#lose(), SILENCE);
  }

  #lose() {
    const wasLive = this.status === "live";
    this.#drop();
    this.#become("lost");
    this.#timer = setTimeout(() => (wasLive ? this.open() : this.#knock()), this.isUnknown ? BEAT : RETRY);
  }

  /** A browser holds back a socket for seconds after others have failed, so a plain request looks for the host. */
  async #knock() {
    const timer = this.#timer;
    const reply = await fetch(".", { method: "HEAD", cache: "no-store", signal: AbortSignal.timeout(BEAT) }).catch(() => null);
    if (timer !== this.#timer || this.status !== "lost") return;
    this.isUnknown = reply?.status === 404;
    this.#onStatus();
    if (reply?.ok) this.open();
    else this.#lose();
  }

  #drop() {
    clearTimeout(this.#timer);
    if (!this.#socket) return;
    this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
  }

  /** @param {Status} status */
  #become(status) {
    if (status === this.status) return;
    this.status = status;
    this.#onStatus();
  }
}
