// Hearing the host, and showing the page that suits what it said.

/** @import {Message, State} from "./types.js" */
import { Board } from "./board.js";
import { dialogOf } from "./dialogs.js";
import { part, show } from "./dom.js";
import { middle } from "./geometry.js";
import { header } from "./header.js";
import { lessonPanel } from "./lesson.js";
import { lobbyPanel, returnToSeat, takeSeat } from "./lobby.js";
import { overlay } from "./overlay.js";
import { reactionPanel, rollPanel } from "./questions.js";
import { Seat } from "./seat.js";
import { chime, isCalled, speak, toast } from "./signals.js";
import { turnPanel } from "./turn.js";
import { waitingPanel } from "./waiting.js";

const seat = new Seat(hear, changed);
const board = new Board(/** @type {HTMLCanvasElement} */ (part("canvas")), seat);
const dialog = /** @type {HTMLDialogElement} */ (part("dialog"));
let isDue = false;

dialog.onclose = () => dialog.open || seat.set({ dialog: null });
dialog.onpointerdown = (event) => event.target === dialog && seat.set({ dialog: null });
returnToSeat();
seat.link.open();
changed();

/** @param {Message} message */
function hear(message) {
  switch (message.type) {
    case "state":
      return takeState(message);
    case "draft": {
      if (message.revision !== seat.state?.revision) return;
      const [was, { draft }] = [seat.draft, message];
      const end = draft.ghost ? middle(draft.ghost.box) : draft.path.at(-1);
      const planned = [...(end ? [end] : []), ...(draft.catch ? draft.regions.flatMap((each) => each.squares) : [])];
      seat.takeDraft(draft);
      board.stage.catchUp();
      const isAnother = draft.picks.offer !== was?.picks.offer || draft.picks.power !== was?.picks.power;
      if (isAnother) part("choices").scrollTop = 0;
      if (isAnother || !planned.every((each) => board.camera.shows(each))) board.goHome();
      return;
    }
    case "again":
      board.camera.isFree = false;
      board.stage.catchUp();
      if (seat.state) board.stage.play(message.cues, seat.state.scene);
      return board.redraw();
    case "sheet":
      return seat.set({ dialog: message });
    case "ruler":
      return seat.set({ ruler: message.ruler });
    case "ping":
      return board.ping(message.square, message.by);
    case "notice":
      return toast(message.text);
    case "refused":
      toast(message.text);
      return seat.set({ isWaiting: false });
    case "stale":
      return seat.set({ isWaiting: false });
    case "lobby":
      return seat.set({ lobby: message, state: null, draft: null });
    case "admitted":
      return takeSeat(message.link);
    case "revoked":
      seat.link.close();
      return seat.set({ lobby: { type: "lobby", title: "", state: "revoked", characters: [] }, state: null, draft: null });
  }
}

/** @param {State} state */
function takeState(state) {
  const was = seat.state;
  if (isCalled(state) && !(was && isCalled(was) && was.me === state.me)) {
    chime();
    seat.set({ dialog: null, tool: "" });
  }
  if (was?.mode !== state.mode || isCalled(state) || state.lesson) part("choices").scrollTop = 0;
  seat.takeState(state);
  board.show(state, !was || boardName(was) !== boardName(state));
}

/** @param {State} state */
function boardName({ title, detail, lesson }) {
  return lesson ? detail : title;
}

function changed() {
  if (!isDue) queueMicrotask(render);
  isDue = true;
}

function render() {
  isDue = false;
  const { state } = seat;
  const { choices, footer } = panel();
  const hadFocus = part("panel").contains(document.activeElement);
  document.body.dataset.mode = state?.lesson ? "lesson" : (state?.mode ?? "lobby");
  document.body.dataset.link = seat.link.status;
  show(part("header"), header(seat));
  show(part("overlay"), state ? overlay(seat, board) : []);
  show(part("choices"), choices);
  show(part("footer"), footer);
  if (hadFocus && !part("panel").contains(document.activeElement)) part("choices").focus();
  speak(seat);
  show(dialog, state && seat.dialog ? dialogOf(seat, state, seat.dialog) : []);
  if (!dialog.firstChild) dialog.close();
  else if (!dialog.open) dialog.showModal();
  board.redraw();
}

function panel() {
  const { state, draft } = seat;
  if (!state) return lobbyPanel(seat, seat.lobby);
  if (state.lesson) return lessonPanel(seat, state.lesson);
  if (state.roll) return rollPanel(seat, state.roll);
  if (state.reaction) return reactionPanel(seat, state.reaction);
  return draft ? turnPanel(seat, draft) : waitingPanel(seat, state);
}
