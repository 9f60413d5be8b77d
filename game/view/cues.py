"""Cues: what to animate and sound between one scene and the next."""

from enum import StrEnum, auto
from typing import NamedTuple

from game.rules.space.grid import Square
from game.rules.units.stats import DamageType
from game.view.callouts import Callout
from game.view.scene import Scene
from game.view.throws import CrashCard, Throw


class Motion(StrEnum):
    NONE = auto()
    CUT = auto()
    """Time has gone back, so whatever is playing stops."""
    DIE = auto()
    DRIVE = auto()
    SHIFT = auto()
    WALK = auto()
    TURN = auto()
    SWERVE = auto()
    """A turn at speed."""
    WOBBLE = auto()
    SKID = auto()
    ROLL = auto()
    RIGHT = auto()
    """Back on to its wheels."""
    RAM = auto()
    COLLIDE = auto()
    HURT = auto()
    WRECK = auto()
    BLOW = auto()
    SHOT = auto()
    BURST = auto()
    """Several bullets, from a mounted gun."""
    SHELL = auto()
    BLAST = auto()
    HOOK = auto()
    CAST = auto()
    BOLT = auto()
    SURGE = auto()
    """A power fills its area."""
    QUAKE = auto()
    """The ground falls away, or rock comes down on it."""


class Sound(StrEnum):
    """From the least telling. Where there is time for only one of several, the later is played."""

    DICE = auto()
    CRUISING = auto()
    FAST = auto()
    FULL_TILT = auto()
    THUD = auto()
    CLANG = auto()
    SWERVE = auto()
    BLOW = auto()
    HOOK = auto()
    POWER = auto()
    SHOT = auto()
    BURST = auto()
    CANNON = auto()
    WOBBLE = auto()
    SKID = auto()
    BLAST = auto()
    RAM = auto()
    TUMBLE = auto()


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
    force: float = 0
    """How hard an impact is, up to 1. It never depends on a number that a seat may not know."""
    rammer: str | None = None
    """The rules have it a square inside what it has hit, but it is drawn that square back, nose to hull."""
    is_crash: bool = False
    misses: bool = False
    sound: Sound | None = None
    """It starts with the cue."""
    throw: Throw | None = None
    """It rolls while the cue plays. Like the card and the callouts, it can be read once the cue has ended."""
    card: CrashCard | None = None
    callouts: tuple[Callout, ...] = ()
    element: DamageType | None = None
    """Of a power that deals damage."""
