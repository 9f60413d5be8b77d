// Units on the board, their names, and what is happening to them.

/** @import {Cue, Token} from "./types.js" */
/** @import {Pen} from "./pen.js" */
/** @import {Pictures} from "./pictures.js" */
/** @import {Seat} from "./seat.js" */
/** @import {Stage} from "./stage.js" */
import { apart, around, between, middle, overlap } from "./geometry.js";
import { INK, TEXT, TONES } from "./pen.js";
import { CALLOUT, FLYING } from "./stage.js";

const BURSTING = ["blast", "ram", "collide", "wreck", "cast"];
const FIRE = "#ffb347";
const MOST_DISTANT = 3;
const RIM = 12;

/** @param {Pen} pen @param {Pictures} pictures @param {Token} token @param {string} colour @param {boolean} isGhost */
export function drawToken(pen, pictures, token, colour, isGhost = false) {
  const { context, camera } = pen;
  const rect = camera.rect(token.box);
  const footprint = pen.outline(token.box, Math.min(5, rect.width / 6));
  const degrees = token.degrees ?? 0;
  const radians = (degrees * Math.PI) / 180;
  pen.fill(footprint, isGhost ? TEXT : INK, 0.75);
  pen.fill(footprint, colour, 0.25);
  pen.stroke(footprint, isGhost ? TEXT : colour, 2, isGhost || token.is_hidden ? [4, 3] : []);
  const picture = pictures.get(token.art);
  if (picture) {
    const turns = token.is_machine && !token.is_overturned;
    const size = rect.width * (turns ? 1 - 0.12 * Math.abs(Math.sin(2 * radians)) : 1);
    context.save();
    context.globalAlpha = isGhost || token.is_hidden || !(token.is_up || token.is_machine) ? 0.6 : 1;
    context.translate(...middle(rect));
    context.rotate(turns ? radians : 0);
    context.drawImage(picture, -size / 2, -size / 2, size, size);
    context.restore();
  }
  if (token.has_nose) {
    const out = rect.width / 2 / Math.max(Math.abs(Math.sin(radians)), Math.abs(Math.cos(radians))) + 5;
    pen.stroke(pen.placed(`M-6 ${-out}L0 ${-out - 6}L6 ${-out}`, middle(token.box), degrees), colour, 3);
  }
  pen.taken.push(rect);
}

/** @param {Pen} pen @param {Seat} seat @param {Token[]} tokens */
export function labelTokens(pen, seat, tokens) {
  const me = seat.token(seat.state?.me);
  const mine = me?.aboard ?? me?.name;
  for (const token of [...tokens].sort((a, b) => Number(b.name === mine) - Number(a.name === mine))) {
    // A rider is named while it acts, so that one can tell whose move this is.
    const rider = [me, seat.token(seat.state?.scene.actor)].find((each) => each?.aboard === token.name);
    const named = rider ?? token;
    const aside = [rider && `on ${token.name}`, token.states[0] && `· ${token.states[0]}`].filter(Boolean).join(" ");
    pen.plate(token.box, named.name === me?.name ? "You" : named.name, { ...seat.livery(token.side), aside });
  }
}

/**
 * Arrows at the rim, to one's own place and goal and to the nearest machines that are out of view.
 * @param {Pen} pen @param {Seat} seat @param {Token[]} tokens
 */
export function pointToDistant(pen, seat, tokens) {
  const { centre, view, scale } = pen.camera;
  const me = seat.token(seat.state?.me);
  const mine = me?.aboard ?? me?.name;
  /** @param {Token} token */
  const rank = (token) => (token.name === mine ? 0 : apart(middle(token.box), centre));
  const distant = tokens.filter((each) => (each.name === mine || (each.is_machine && each.is_up)) && !overlap(each.box, view));
  const zones = seat.state?.scene.ground.zones.filter((each) => each.goal_of && each.goal_of === me?.side && !overlap(each.box, view));
  const goals = (zones ?? []).map((each) => ({ ...each, side: each.goal_of }));
  for (const { name, side, box } of [...distant.sort((a, b) => rank(a) - rank(b)).slice(0, MOST_DISTANT), ...goals]) {
    const [x, y] = [middle(box)[0] - centre[0], middle(box)[1] - centre[1]];
    const share = Math.min((view.width / 2 - RIM / scale) / Math.abs(x), (view.height / 2 - RIM / scale) / Math.abs(y));
    const rim = pen.camera.toScreen(between(centre, middle(box), share));
    const at = pen.camera.toBoard(overlap(around(rim, RIM), pen.corner) ? [rim[0], pen.corner.y - RIM] : rim);
    const head = pen.placed("M0-8L7 7 0 3-7 7Z", at, (Math.atan2(x, -y) * 180) / Math.PI);
    const { colour } = seat.livery(side);
    pen.stroke(head, colour, 1);
    pen.fill(head, colour);
    pen.taken.push(around(pen.camera.toScreen(at), RIM));
    pen.plate(around(at, RIM / 2 / scale), name === mine ? "You" : name, { colour });
  }
}

/** @param {Pen} pen @param {Stage} stage @param {Cue} cue One that is over is held still. */
export function drawCue(pen, stage, cue) {
  const progress = stage.cue ? stage.progress : 0.5;
  const [source, target] = [cue.unit, cue.target].map((name) => stage.body(name)).map((each) => each && middle(each.box));
  const end = target ?? cue.path.at(-1) ?? source;
  if (cue.area.length) {
    const { ground, border } = pen.region(cue.area);
    pen.fill(ground, TONES.bad, 0.8 - 0.5 * progress);
    pen.stroke(border, FIRE, 2);
  } else if (source && end && !stage.cue) {
    pen.arrow([source, end], FIRE, 3);
  } else if (source && end && FLYING.includes(cue.motion)) {
    pen.stroke(pen.through([between(source, end, Math.max(0, progress - 0.4)), between(source, end, progress)]), FIRE, 3);
  } else if (end && BURSTING.includes(cue.motion)) {
    pen.fill(pen.ring(end, pen.camera.scale * (1 + 2 * progress)), cue.motion === "cast" ? "#c08cf0" : FIRE, 0.8 * (1 - progress));
  }
}

/** @param {Pen} pen @param {Stage} stage */
export function drawCallouts(pen, stage) {
  /** @type {Map<string, number>} */
  const stacked = new Map();
  for (const { unit, text, tone, age } of [...stage.callouts].reverse()) {
    const body = stage.body(unit);
    if (!body) continue;
    const under = stacked.get(body.name) ?? 0;
    stacked.set(body.name, under + 1);
    pen.plate(around(middle(body.box), body.box.width), text, { colour: TONES[tone], lift: 28 + 26 * under + (14 * age) / CALLOUT });
  }
}
