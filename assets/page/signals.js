// Telling a player who is not looking: a buzz and a chime on their turn, and the words that a screen reader speaks.

/** @import {State} from "./types.js" */
/** @import {Seat} from "./seat.js" */
import { spokenCard } from "./card.js";
import { make, part, show } from "./dom.js";
import { plainly } from "./pieces.js";

const TOAST = 5000;
const CALLING = ["turn", "roll", "reaction"];

/** @type {AudioContext | undefined} */
let audio;
let toastTimer = 0;

// A browser lets a page make sound only once it has been touched.
addEventListener("click", () => (audio ??= new AudioContext()), { once: true });

/** @param {State} state */
export function isCalled(state) {
  return CALLING.includes(state.mode) && !state.lesson;
}

export function chime() {
  if (!audio) return;
  navigator.vibrate?.([120, 60, 120]);
  const now = audio.currentTime;
  const tone = new OscillatorNode(audio, { frequency: 660 });
  const volume = new GainNode(audio, { gain: 0.15 });
  tone.frequency.setValueAtTime(880, now + 0.12);
  volume.gain.exponentialRampToValueAtTime(0.001, now + 0.5);
  tone.connect(volume).connect(audio.destination);
  tone.start();
  tone.stop(now + 0.5);
}

/** @param {string} text */
export function toast(text) {
  part("toast").textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (part("toast").textContent = ""), TOAST);
}

/** @param {Seat} seat */
export function speak({ state, draft }) {
  const called = state && isCalled(state) ? state.heading : "";
  document.title = called ? `${called} · Full Tilt` : "Full Tilt";
  const lesson = state?.lesson && (state.lesson.verdict?.text ?? state.lesson.say);
  show(part("call"), [lesson || [called, state?.roll?.request, state?.reaction?.question, state?.outcome?.text].filter(Boolean).join(". ")]);
  // It is spoken only in one's own turn, since between turns the log says who moved.
  part("position").ariaLive = state?.mode === "turn" ? "polite" : "off";
  show(part("position"), [state?.position]);
  show(part("plan"), [draft && spokenCard(draft)]);
  const entries = (state?.log ?? []).map(({ key, title, lines }) => {
    return make("p", { "data-key": key }, [title, ...lines].map(plainly).join(". "));
  });
  show(part("log"), entries.reverse());
}
