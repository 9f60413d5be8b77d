"""What a blow, a shot or a crash looks like, over the units. Lengths are in squares."""

from math import pi, sin

from pygame import FRect, Vector2

from game.client.board import magic, marks
from game.client.board.particles import DUST, ORANGE, SMOKE, WHITE, YELLOW, Spray, chances
from game.client.board.placing import nearest
from game.client.board.poses import LANDING, ahead, pose_in, slowing
from game.client.board.stage import Trace
from game.client.board.viewport import Viewport
from game.client.ui.canvas import Canvas
from game.palette import HEADING, INK, MUTED, Colour, mix
from game.view.cues import Motion
from game.view.scene import MachineToken, Token

_MOST_CLOUDS = 12
_FLIGHTS = (Motion.SHOT, Motion.BURST, Motion.SHELL, Motion.HOOK, Motion.BLOW)


def draw_effects(canvas: Canvas, viewport: Viewport) -> None:
    spray = Spray(canvas, viewport.camera)
    for trace in viewport.stage.traces:
        cue, tokens = trace.cue, trace.before.tokens
        unit, target = tokens.get(cue.unit or ""), tokens.get(cue.target or "")
        if cue.motion is Motion.BLAST:
            if cue.area and trace.age < 0.6:
                marks.region(canvas, viewport.camera, set(cue.area), ORANGE, round(200 * (0.6 - trace.age)))
            _blast(spray, trace, _aim(trace, target), max(1.6 * spray.reach, len(cue.area) ** 0.5 / 2))
        elif cue.motion is Motion.QUAKE:
            _quake(spray, trace)
        elif unit and cue.motion in magic.MOTIONS:
            magic.draw_power(canvas, viewport, spray, trace, unit, target)
        elif unit and cue.motion in _FLIGHTS:
            _flight(spray, trace, unit, target)
        elif unit:
            _knock(spray, trace, unit, [viewport.colour(target or unit), viewport.colour(unit), MUTED])


def _aim(trace: Trace, target: Token | None) -> Vector2:
    return Vector2(target.box.centre if target else trace.cue.path[0])


def _knock(spray: Spray, trace: Trace, unit: Token, paints: list[Colour]) -> None:
    cue, age, middle, span = trace.cue, trace.age, Vector2(unit.box.centre), unit.box.width
    match cue.motion, unit:
        case Motion.RAM | Motion.COLLIDE, MachineToken():
            _ram(spray, trace, unit, paints)
        case Motion.ROLL, _:
            spray.debris(middle, span + 2 * spray.reach, paints, 9, age / 1.5)
            if (landed := age - LANDING * cue.seconds) > 0:
                roof = middle + Vector2(0, 0.55 * span)
                for side in (-1, 1):
                    spray.sparks(roof, Vector2(side, -0.3) * (span + spray.reach), 25, 7, landed / 0.45)
        case Motion.HURT, MachineToken() if not cue.misses:
            spray.debris(middle, span * 0.5 + spray.reach, paints, 4, age / 0.6)
        case Motion.HURT, _:
            spray.ring(middle, span * 0.5 + 0.5 * spray.reach, age / 0.3)
        case Motion.WRECK, _:
            spray.debris(middle, span + 3 * cue.force * spray.reach, paints, 9, age / 1.1)
            _blast(spray, trace, middle, span * (0.3 + 0.7 * cue.force))


def _ram(spray: Spray, trace: Trace, rig: MachineToken, paints: list[Colour]) -> None:
    """Metal on metal: a star where they meet, with sheets of sparks to either side."""
    age, size, way = trace.age, trace.cue.force * spray.reach, ahead(rig.facing.degrees)
    middle = pose_in(trace.cue, 0, rig).at + Vector2(rig.box.width / 2)
    nose = middle + Vector2(rig.facing.step) * rig.box.width / 2
    if struck := trace.before.tokens.get(trace.cue.target or ""):
        nose = nearest(FRect(struck.box), nose.lerp(middle, 0.3))
    spray.ring(nose, 4.6 * size, age / 0.7)
    for side in (-80, 80):
        spray.sparks(nose, way.rotate(side) * 6 * size, 32, round(26 * trace.cue.force), age / 1.2)
    spray.debris(nose + way * size, 4.5 * size, paints, round(12 * trace.cue.force), age / 1.25)
    if trace.flashes:
        spray.star(nose, 1.8 * size, age / 0.85)


def _quake(spray: Spray, trace: Trace) -> None:
    area = trace.cue.area
    squares = area[:: len(area) // _MOST_CLOUDS + 1]
    for square, (x, y, late) in zip(squares, chances(len(squares), Vector2(area[0])), strict=True):
        spray.cloud(Vector2(square) + Vector2(x, y), 1.8 * spray.reach, DUST, 3, trace.age - 0.3 * late)


def _blast(spray: Spray, trace: Trace, at: Vector2, radius: float) -> None:
    """Fire, and then smoke. Without its flash there is only the smoke."""
    age = trace.age
    spray.ring(at, radius * 1.7, age / 0.4)
    spray.cloud(at + Vector2(0, -0.4 * radius * age), radius, SMOKE, 9, age / 1.2)
    spray.sparks(at, Vector2(0, 2 * radius), 180, 16, age / 0.6)
    if trace.flashes:
        spray.cloud(at, radius * 0.9, ORANGE, 7, age / 0.6)
        spray.cloud(at, radius * 0.55, YELLOW, 5, age / 0.45)
        spray.puff(at, radius * 0.6, WHITE, 1 - age / 0.25)


def _flight(spray: Spray, trace: Trace, attacker: Token, target: Token | None) -> None:
    cue, start, end = trace.cue, Vector2(attacker.box.centre), _aim(trace, target)
    # Riders of one machine have the same middle.
    way = (end - start).normalize() if end != start else Vector2(1, 0)
    if cue.misses and target and cue.motion is not Motion.BLOW:
        end += way.rotate(50) * (target.box.width * 0.7 + 1)
    muzzle = start.move_towards(end, attacker.box.width * 0.45)
    match cue.motion:
        case Motion.SHOT | Motion.BURST:
            _bullets(spray, trace, muzzle, end, way)
        case Motion.SHELL:
            _shell(spray, trace, muzzle, end)
        case Motion.HOOK:
            _hook(spray, trace, muzzle, end, way)
        case Motion.BLOW:
            _slash(spray, trace, end - way * (0.9 if cue.misses else 0.3), way)


def _bullets(spray: Spray, trace: Trace, muzzle: Vector2, end: Vector2, way: Vector2) -> None:
    """Straight, thin and quick."""
    cue, size = trace.cue, spray.reach
    for number, (across, along, _) in enumerate(chances(3 if cue.motion is Motion.BURST else 1, end)):
        done, lands = trace.done - 0.4 * number, end + Vector2(across - 0.5, along - 0.5) * 0.6
        if 0 < done < 1.4:
            tail, head = muzzle.lerp(lands, max(0, done - 0.4)), muzzle.lerp(lands, min(1, done))
            spray.dart(tail, head, 7, INK)
            spray.dart(tail.lerp(head, 0.1), tail.lerp(head, 0.97), 3.5, YELLOW)
        if done >= 1 and cue.misses:
            spray.cloud(lands, 0.8 * size, DUST, 4, (done - 1) * cue.seconds / 0.6)
        elif done >= 1:
            spray.sparks(lands, -way * 1.8 * size, 60, 6, (done - 1) * cue.seconds / 0.35)
    if trace.flashes:
        spray.star(muzzle + way * 0.3 * size, 0.8 * size, trace.age / 0.25)


def _shell(spray: Spray, trace: Trace, muzzle: Vector2, end: Vector2) -> None:
    """A ball that is lobbed over its shadow, with a trail of smoke."""
    size, height = spray.reach, min(3, 0.2 * muzzle.distance_to(end))

    def at(share: float) -> Vector2:
        return muzzle.lerp(end, share) + Vector2(0, -height * sin(pi * share))

    spray.cloud(muzzle, 1.2 * size, WHITE, 5, trace.age / 0.7)
    for step in range(1, 20):
        if (age := trace.age - step / 20 * trace.cue.seconds) > 0:
            spray.puff(at(step / 20), size * (0.22 + 0.6 * age), WHITE, 0.8 - age)
    if trace.done < 1:
        spray.puff(muzzle.lerp(end, trace.done), 0.4 * size, INK, 0.5)
        for radius, colour in ((0.34, INK), (0.25, ORANGE), (0.12, YELLOW)):
            spray.ball(at(trace.done), radius * size, colour)
    elif trace.cue.misses:
        spray.cloud(end, 1.8 * size, DUST, 7, (trace.age - trace.cue.seconds) / 0.9)


def _hook(spray: Spray, trace: Trace, muzzle: Vector2, end: Vector2, way: Vector2) -> None:
    """A rope that snakes out behind a claw. One that misses is wound back."""
    out = trace.done if trace.done < 1 else 2 - trace.done
    if out <= 0 or (trace.done >= 1 and not trace.cue.misses):
        return
    head, slack = muzzle.lerp(end, out), way.rotate(90) * 0.6 * (1.1 - out)
    rope = [muzzle.lerp(head, knot / 16) + slack * sin(knot * pi / 4) for knot in range(17)]
    claws = [(head, head - way.rotate(side) * 0.55 * spray.reach) for side in (-50, 0, 50)]
    for width, rope_colour, claw_colour in ((5, INK, INK), (2.5, HEADING, WHITE)):
        for knot in range(16):
            spray.line(rope[knot], rope[knot + 1], rope_colour, width)
        for tip, barb in claws:
            spray.line(tip, barb, claw_colour, width + 1)


def _slash(spray: Spray, trace: Trace, at: Vector2, way: Vector2) -> None:
    """A crescent that sweeps across its target."""
    done, radius = trace.age / 0.45, 1.4 * spray.reach
    if done >= 1:
        return
    first, last, pivot = -75 + 150 * done**3, -75 + 150 * slowing(2.5 * done), at - way * radius * 0.6
    spokes = [(way.rotate(first + (last - first) * step / 10), sin(pi * step / 10)) for step in range(11)]
    outer = [pivot + spoke * radius for spoke, _ in spokes]
    inner = [pivot + spoke * radius * (1 - 0.35 * depth * (1 - done)) for spoke, depth in reversed(spokes)]
    spray.shape(outer + inner, mix(WHITE, MUTED, 0.6) if trace.cue.misses else WHITE)
