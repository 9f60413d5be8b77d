"""What speed looks like, under the units: dust and streaks behind a machine, and smoke from its tyres."""

from pygame import Vector2

from game.client.board.particles import DUST, WHITE, Spray, chances
from game.client.board.poses import LANDING, ahead, lurch_in, slowing
from game.client.board.stage import Trace
from game.client.board.viewport import Viewport
from game.client.ui.canvas import Canvas
from game.palette import BANDS
from game.rules.units.stats import Condition
from game.rules.units.unit import Band
from game.view.cues import Motion
from game.view.scene import MachineToken

_LIFE = 0.9
_LEAST_CELL = 10
"""Further off than this, only what is moving shows its speed."""
_STREAKS = {
    Band.FAST: ((-0.3, 0.9), (0, 0.6), (0.3, 1)),
    Band.FULL_TILT: ((-0.42, 1.2), (-0.21, 1.8), (0, 1.3), (0.21, 1.9), (0.42, 1.1)),
}
"""How far to the side each is, and how long, in widths of the machine."""


def draw_dust(canvas: Canvas, viewport: Viewport) -> None:
    stage, camera, spray = viewport.stage, viewport.camera, Spray(canvas, viewport.camera)
    for trace in stage.traces:
        match trace.cue.motion, trace.before.tokens.get(trace.cue.unit or ""):
            case Motion.DRIVE, MachineToken() as machine:
                _trail(spray, trace, machine)
            case Motion.SWERVE | Motion.WOBBLE | Motion.SKID, MachineToken() as machine:
                _tyre_smoke(spray, trace, machine)
            case Motion.ROLL | Motion.RIGHT, MachineToken() as machine:
                _landing(spray, trace, machine)
    seen, cue = camera.in_view.inflate(12, 12), stage.cue
    for token in stage.shown.standing:
        if not (isinstance(token, MachineToken) and token.band) or Condition.WOBBLING in token.conditions:
            continue
        if cue and token.name == stage.mover:
            if cue.motion is Motion.DRIVE:
                _streaks(spray, token, stage.middle(token.name), 2)
        elif camera.cell >= _LEAST_CELL and seen.collidepoint(token.box[:2]):
            _wake(spray, token)


def _wake(spray: Spray, machine: MachineToken) -> None:
    """A rig keeps its band between turns, and so goes on looking fast."""
    middle, span, back = Vector2(machine.box.centre), machine.box.width, -ahead(machine.facing.degrees)
    for step in range(machine.band):
        for side in (-1, 1):
            at = (
                middle
                + back * span * (0.62 + 0.34 * step)
                + back.rotate(90) * side * span * (0.28 + 0.04 * step)
            )
            spray.puff(at, span * (0.27 + 0.07 * step), DUST, 0.5 - 0.12 * step)
    _streaks(spray, machine, middle, 0.8)


def _streaks(spray: Spray, machine: MachineToken, middle: Vector2, stretch: float) -> None:
    span, back = machine.box.width, -ahead(machine.facing.degrees)
    for number, (aside, length) in enumerate(_STREAKS.get(machine.band, ())):
        head = middle + (back * 0.5 + back.rotate(90) * aside) * span
        colour = WHITE if number % 2 else BANDS[machine.band]
        spray.dart(head + back * length * span * stretch, head, 1.2 + 1.4 * stretch, colour)


def _trail(spray: Spray, trace: Trace, machine: MachineToken) -> None:
    span, band = machine.box.width, max(1, machine.band)
    start, end = (Vector2(square) + Vector2(span / 2) for square in trace.cue.path)
    back = -ahead(machine.facing.degrees)
    count = min(20, round(start.distance_to(end) * (0.8 + 0.25 * band)) + 1)
    for number, (drift, size, along) in enumerate(chances(count, start)):
        share = (number + along) / count
        done = (trace.age - share * trace.cue.seconds) / _LIFE
        if 0 <= done < 1:
            side = back.rotate(90 if number % 2 else -90)
            out = 0.28 + 0.16 * band * drift * slowing(done)
            at = start.lerp(end, share) + (back * 0.4 + side * out) * span
            radius = span * (0.22 + 0.1 * band) * (0.7 + 0.6 * size) * (0.7 + 0.9 * slowing(done))
            spray.puff(at, radius, DUST, (0.3 + 0.17 * band) * (1 - done))


def _landing(spray: Spray, trace: Trace, machine: MachineToken) -> None:
    span, age = machine.box.width, trace.age - LANDING * trace.cue.seconds
    for side in (-1, 1):
        spray.cloud(machine.box.centre + Vector2(side, 0.5) * span, span * 0.7, DUST, 7, age / 1.25)


def _tyre_smoke(spray: Spray, trace: Trace, machine: MachineToken) -> None:
    span, count = machine.box.width, 4 + round(trace.cue.seconds * 26)
    for number, (drift, size, _) in enumerate(chances(count, machine.box.centre)):
        done = (trace.age - number / count * trace.cue.seconds) / _LIFE
        if 0 <= done < 1 and (lurch := lurch_in(trace.cue, number / count, machine)):
            wheel = ahead(lurch.degrees + (140 if number % 2 else -140)) * (0.5 + 0.5 * drift * slowing(done))
            at = Vector2(machine.box.centre) + lurch.slip + wheel * span
            spray.puff(at, span * (0.24 + 0.14 * size) * (0.7 + slowing(done)), WHITE, 0.7 * (1 - done))
