// Pictures from the host, each fetched when it is first wanted.

const MOST = 400;
const RETRY = 3000;
/** A drawing is turned into pixels once, since a browser would otherwise do it in every frame. */
const DRAWN_SIZE = 192;

export class Pictures {
  /** @type {Map<string, HTMLImageElement | HTMLCanvasElement | null>} */
  #kept = new Map();
  #onLoad;

  /** @param {() => void} onLoad */
  constructor(onLoad) {
    this.#onLoad = onLoad;
  }

  /**
   * Null until it has come.
   * @param {string} name
   */
  get(name) {
    if (!this.#kept.has(name)) this.#fetch(name);
    return this.peek(name);
  }

  /** @param {string} name */
  peek(name) {
    return this.#kept.get(name) ?? null;
  }

  /** @param {string} name */
  #fetch(name) {
    if (this.#kept.size >= MOST) this.#kept.delete([...this.#kept.keys()][0]);
    this.#kept.set(name, null);
    const image = new Image();
    image.onload = () => {
      this.#kept.set(name, image.width === image.height && image.width < DRAWN_SIZE ? drawn(image) : image);
      this.#onLoad();
    };
    image.onerror = () => {
      setTimeout(() => {
        this.#kept.delete(name);
        this.#onLoad();
      }, RETRY);
    };
    // Tiles are slow to paint and have a stand-in, so the units must not queue behind them.
    image.fetchPriority = name.startsWith("land") ? "low" : "high";
    image.src = `picture/${name}`;
  }
}

/** @param {HTMLImageElement} image */
function drawn(image) {
  const canvas = Object.assign(document.createElement("canvas"), { width: DRAWN_SIZE, height: DRAWN_SIZE });
  canvas.getContext("2d")?.drawImage(image, 0, 0, DRAWN_SIZE, DRAWN_SIZE);
  return canvas;
}
