"""What a cue looks like while it plays: shots, blasts, impacts and callouts."""

from collections import Counter
from collections.abc import Mapping

import pygame
from pygame import FRect, Vector2

from game.client.board import marks, placing
from game.client.board.camera import Camera
from game.client.board.stage import CALLOUT_SECONDS, Stage
from game.client.ui import typesetting
from game.client.ui.canvas import Canvas
from game.client.ui.prose import TONES
from game.paint import shapes
from game.palette import BANDS, INK, SKID, TEXT, mix
from game.rules.units.unit import Band
from game.view.cues import Motion

_FLASH = BANDS[Band.FAST]
_STAR = "M0 -10L2 -4L8 -7L4.500 -1.500L10 1L4 3L6 9L0.500 5L-4 10L-4 3.500L-10 3L-5 -1L-8 -7L-2.500 -4.500Z"


def draw_cue(canvas: Canvas, camera: Camera, stage: Stage) -> None:
    cue, scene, done = stage.cue, stage.shown, stage.progress
    if cue is None:
        return
    start = camera.to_screen(scene.tokens[cue.unit].box.centre) if cue.unit in scene.tokens else None
    aim = scene.tokens[cue.target].box.centre if cue.target in scene.tokens else next(iter(cue.path), (0, 0))
    end = camera.to_screen(aim)
    match cue.motion:
        case Motion.SHOT if start:
            _tracer(canvas, start, end, done)
        case Motion.BLAST if start and done < 0.4:
            _tracer(canvas, start, end, done / 0.4)
        case Motion.BLAST:
            marks.region(canvas, camera, set(cue.area), mix(_FLASH, SKID, done), round(260 * (1 - done)))
            _star(canvas, end, camera.square * (1 + 2.5 * done))
        case Motion.RAM | Motion.COLLIDE if start and cue.unit:
            rig = scene.machine(cue.unit)
            ahead = Vector2(rig.facing.step) * rig.box.width / 2 * camera.square
            _star(canvas, start + ahead, camera.square * (0.8 + 1.2 * done))
        case Motion.HOOK if start:
            canvas.line(start, start.lerp(end, done), TEXT)


def draw_callouts(canvas: Canvas, camera: Camera, stage: Stage, labels: Mapping[str, FRect]) -> None:
    """They stack under a unit, the newest first, where they hide neither it nor its label."""
    scene, stacked = stage.shown, Counter[str]()
    for callout, age in reversed(stage.callouts):
        body = scene.body(scene.tokens[callout.unit])
        middle = camera.to_screen(stage.middle(body.name))
        label = labels.get(body.name)
        below = max(body.box.width * camera.square / 2, label.bottom - middle.y - 8 if label else 0)
        below += 30 * stacked[body.name]
        age = age if stage.is_animated else CALLOUT_SECONDS / 2
        at = middle + Vector2(0, below + 24 + 14 * min(1, age * 4))
        stacked[body.name] += 1
        words = typesetting.render(callout.text, canvas.px(20), True, TONES[callout.tone], canvas.px(300))
        plate = shapes.box(
            (words.width + canvas.px(16), canvas.px(28)), INK, None, 1, canvas.px(6), 0.9, False
        ).copy()
        plate.blit(words, words.get_rect(center=plate.get_rect().center))
        alpha = round(255 * min(1, 3 * (CALLOUT_SECONDS - age)))
        plate.fill((255, 255, 255, alpha), special_flags=pygame.BLEND_RGBA_MULT)
        canvas.texts.append((callout.text, canvas.image(plate, at)))


def _tracer(canvas: Canvas, start: Vector2, end: Vector2, done: float) -> None:
    canvas.line(start.lerp(end, max(0, done - 0.3)), start.lerp(end, done), _FLASH, 3)
    if done < 0.35:
        _star(canvas, start, 16)
    elif done > 0.8:
        _star(canvas, end, 20)


def _star(canvas: Canvas, at: Vector2, radius: float) -> None:
    radius = max(8, min(160, round(radius / 4) * 4))
    body = (
        f'<path d="{_STAR}" fill="{shapes.css(SKID)}" stroke="{shapes.css(INK)}" stroke-width="0.8"/>'
        f'<path d="{_STAR}" fill="{shapes.css(_FLASH)}" transform="scale(0.6) rotate(20)"/>'
    )
    canvas.svg(
        placing.spot_rect(at, 2 * radius),
        f'<g transform="translate({radius} {radius}) scale({radius / 11})">{body}</g>',
    )
