"""Cues: what to animate between one scene and the next."""

from enum import StrEnum, auto
from functools import partial
from typing import NamedTuple

from game.rules import events
from game.rules.events import Event
from game.rules.space.grid import Square
from game.rules.units.stats import Condition
from game.view.callouts import Callout
from game.view.scene import Scene


class Motion(StrEnum):
    NONE = auto()
    CUT = auto()
    """Time has gone back, so whatever is playing stops."""
    DRIVE = auto()
    SHIFT = auto()
    WALK = auto()
    TURN = auto()
    ROLL = auto()
    RAM = auto()
    COLLIDE = auto()
    SHOT = auto()
    BLAST = auto()
    HOOK = auto()


class Cue(NamedTuple):
    after: Scene
    motion: Motion = Motion.NONE
    seconds: float = 0
    unit: str | None = None
    target: str | None = None
    path: tuple[Square, ...] = ()
    """The squares that the unit goes through, or the grid corner that it aims at."""
    degrees: int = 0
    area: tuple[Square, ...] = ()
    callouts: tuple[Callout, ...] = ()


def cue_of(event: Event, before: Scene, after: Scene) -> Cue:
    """Without its callouts."""
    cue = partial(Cue, after)
    match event:
        case events.Drove(name, start, to):
            squares = max(abs(start[0] - to[0]), abs(start[1] - to[1]))
            return cue(Motion.DRIVE, 0.024 * squares, name, path=(start, to))
        case events.Placed(name, to):
            return cue(Motion.SHIFT, 0.28, name, path=(before.tokens[name].box[:2], to))
        case events.Walked(name, path):
            return cue(Motion.WALK, 0.06 * len(path), name, path=path)
        case events.Turned(name, start, to, None):
            return cue(Motion.TURN, 0.7, name, degrees=start.degrees_to(to) + 360)
        case events.Turned(name, start, to):
            return cue(Motion.TURN, 0.2, name, degrees=start.degrees_to(to))
        case events.ConditionChanged(name, Condition.OVERTURNED):
            return cue(Motion.ROLL, 0.55, name)
        case events.Rammed(name, target, collision=is_collision):
            return cue(Motion.COLLIDE if is_collision else Motion.RAM, 0.28, name, target)
        case events.Attacked(attacker, target):
            return cue(Motion.SHOT, 0.28, attacker, target)
        case events.Blasted(attacker, _, corner, squares):
            return cue(Motion.BLAST, 0.55, attacker or None, path=(corner,), area=squares)
        case events.Tethered(tether):
            return cue(
                Motion.HOOK, 0.28, tether.rig, tether.target, (tether.anchor,) if tether.anchor else ()
            )
        case events.Hurt() | events.Mishapped() | events.Malfunctioned() | events.BrokeDown():
            return cue(seconds=0.12)
        case events.TakenBack():
            return cue(Motion.CUT)
    return cue()
