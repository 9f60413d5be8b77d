"""Where a unit is drawn while a cue moves it. Lengths are in squares."""

from math import pi, sin
from typing import NamedTuple

from pygame import Vector2

from game.view.cues import Cue, Motion
from game.view.scene import MachineToken, Token

LANDING = 0.72
"""How far through a tumble the roof meets the ground."""


class Lurch(NamedTuple):
    """How a machine has come loose from its footprint."""

    degrees: float
    """Its heading."""
    slip: tuple[float, float] | Vector2 = (0, 0)
    tumble: float = 0
    """From 0 on its wheels to 1 on its roof."""


class Pose(NamedTuple):
    at: Vector2
    """The north-west corner of its footprint."""
    lurch: Lurch | None = None


def ahead(degrees: float) -> Vector2:
    return Vector2(0, -1).rotate(degrees)


def bearing(way: tuple[float, float] | Vector2) -> float:
    """In degrees clockwise from north."""
    return Vector2(0, -1).angle_to(way)


def eased(done: float) -> float:
    """Slow at both ends."""
    return done * done * (3 - 2 * done)


def slowing(done: float) -> float:
    """Quick at first. It stays at 1 once it is done."""
    return 1 - (1 - min(1, done)) ** 3


def pose_in(cue: Cue, done: float, token: Token) -> Pose:
    """`token` is as it stood before the cue."""
    at = Vector2(token.box[:2])
    if token.name == cue.rammer and isinstance(token, MachineToken):
        at -= token.facing.step
    if token.name == cue.unit and cue.motion in (Motion.DRIVE, Motion.WALK, Motion.SHIFT):
        path = cue.path
        leg, part = divmod((slowing(done) if cue.motion is Motion.SHIFT else done) * (len(path) - 1), 1)
        return Pose(Vector2(path[int(leg)]).lerp(path[min(int(leg) + 1, len(path) - 1)], part))
    if token.name == cue.unit and isinstance(token, MachineToken):
        return Pose(at, lurch_in(cue, done, token))
    if token.name == cue.unit and cue.motion is Motion.BLOW and cue.target:
        lunge = Vector2(cue.after.tokens[cue.target].box.centre) - token.box.centre
        return Pose(at.move_towards(at + lunge, 0.4 * sin(pi * done)))
    if token.name == cue.target and cue.unit and cue.motion in (Motion.RAM, Motion.COLLIDE):
        shove = ahead(cue.after.machine(cue.unit).facing.degrees) * 0.6 * cue.force
        return Pose(at + shove * sin(pi * slowing(done)))
    return Pose(at)


def lurch_in(cue: Cue, done: float, machine: MachineToken) -> Lurch | None:
    heading, span = machine.facing.degrees, machine.box.width
    match cue.motion:
        case Motion.TURN:
            return Lurch(heading + cue.degrees * eased(done))
        case Motion.SWERVE:
            # The tail swings out, and is caught.
            return Lurch(heading + cue.degrees * (slowing(done) + 0.3 * sin(pi * done)))
        case Motion.WOBBLE:
            swing = 30 * sin(5 * pi * done) * (1 - done) ** 0.6
            return Lurch(heading + swing, (ahead(heading) - ahead(heading + swing)) * span * 0.45)
        case Motion.SKID:
            return slewing(heading, cue.degrees, span, done)
        case Motion.ROLL:
            leap = sin(pi * min(1, done / LANDING))
            bounce = sin(pi * max(0, done - LANDING) / (1 - LANDING))
            slip = ahead(heading) * 0.45 * leap + Vector2(0, -0.6 * leap - 0.1 * bounce)
            return Lurch(heading, slip * span, min(1, done / LANDING))
        case Motion.RIGHT:
            return Lurch(heading, (0, -0.2 * span * sin(pi * done)), 1 - eased(done))
        case Motion.COLLIDE:
            # It has stopped a square short of what it hit.
            return Lurch(heading, ahead(heading) * (0.5 - slowing(done) * 0.5 - 0.25 * sin(pi * done)))
    return None


def slewing(heading: float, degrees: float, span: int, done: float) -> Lurch:
    """A skid swings wide in a loop, and ends on the squares where it began."""
    loop = 2 * pi * eased(done)
    wide = ahead(heading + 90 if degrees > 0 else heading - 90)
    slip = wide * 1.3 * sin(loop / 2) ** 2 + ahead(heading) * 0.75 * sin(loop)
    return Lurch(heading + degrees * eased(done), slip * span)
