"""What a power looks like: a glow, a bolt, and the surge that fills its area. Lengths are in squares."""

from pygame import Vector2

from game.client.board import marks
from game.client.board.particles import ORANGE, SMOKE, WHITE, Spray, chances
from game.client.board.stage import Trace
from game.client.board.viewport import Viewport
from game.client.ui.canvas import Canvas
from game.palette import INK, Colour, mix
from game.rules.units.stats import DamageType
from game.view.cues import Motion
from game.view.scene import Token

MOTIONS = (Motion.CAST, Motion.BOLT, Motion.SURGE)
_GOLD: Colour = (255, 226, 130)
_COLOURS: dict[DamageType | None, Colour] = {
    None: _GOLD,
    DamageType.RADIANT: _GOLD,
    DamageType.FIRE: ORANGE,
    DamageType.COLD: (150, 220, 255),
    DamageType.LIGHTNING: (120, 170, 255),
    DamageType.ACID: (170, 235, 70),
    DamageType.POISON: (110, 200, 90),
    DamageType.NECROTIC: (130, 90, 170),
    DamageType.PSYCHIC: (240, 130, 220),
    DamageType.FORCE: (190, 150, 255),
}
_MOST_PUFFS = 28


def draw_power(
    canvas: Canvas, viewport: Viewport, spray: Spray, trace: Trace, user: Token, target: Token | None
) -> None:
    cue, start, size = trace.cue, Vector2(user.box.centre), spray.reach
    colour = _COLOURS.get(cue.element, WHITE)
    if cue.motion is Motion.CAST:
        if trace.age < 0.5:
            spray.puff(start, (user.box.width / 2 + size) * (0.6 + trace.age), colour, 0.8 - 1.6 * trace.age)
            spray.ring(start, user.box.width / 2 + 1.2 * size, trace.age / 0.5)
    elif cue.motion is Motion.BOLT:
        _bolt(spray, trace, start, Vector2(target.box.centre if target else cue.path[0]), colour)
    else:
        if trace.age < 0.9:
            marks.region(canvas, viewport.camera, set(cue.area), colour, round(170 * (0.9 - trace.age)))
        _surge(spray, trace, colour)


def _bolt(spray: Spray, trace: Trace, start: Vector2, end: Vector2, colour: Colour) -> None:
    size = spray.reach
    if trace.cue.misses and end != start:
        end += (end - start).normalize().rotate(50) * 2
    if trace.done < 1:
        tail, head = start.lerp(end, max(0, trace.done - 0.35)), start.lerp(end, trace.done)
        spray.dart(tail, head, 12, INK)
        spray.dart(tail, head, 8, colour)
        for radius, ink in ((0.4, colour), (0.2, WHITE)):
            spray.ball(head, radius * size, ink)
    elif trace.cue.target:
        spray.cloud(end, 1.3 * size, colour, 5, (trace.age - trace.cue.seconds) / 0.5)


def _surge(spray: Spray, trace: Trace, colour: Colour) -> None:
    """Puffs well up all over the area, the nearest to its origin first."""
    area, origin = trace.cue.area, Vector2(trace.cue.path[0])
    squares = area[:: len(area) // _MOST_PUFFS + 1]
    farthest = max((origin.distance_to(square) for square in squares), default=0) + 1
    radius = (len(area) / max(1, len(squares))) ** 0.5
    for square, (x, y, heat) in zip(squares, chances(len(squares), origin), strict=True):
        at = Vector2(square) + Vector2(x, y)
        done = (trace.age - 0.3 * origin.distance_to(at) / farthest) / 0.7
        if 0 < done < 1:
            shade = colour if heat > 0.2 else mix(colour, SMOKE, 0.6)
            if heat > 0.7 and trace.flashes:
                shade = mix(colour, WHITE, 0.5)
            spray.puff(at, radius * (0.6 + 0.7 * done), shade, 1.3 * (1 - done))
