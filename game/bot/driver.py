"""All that planning needs to know of a machine, its helmsman and the board, as one cheap cache key."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from game.bot.ground import Floats, Ground, ground_of
from game.bot.stages import Stages, stages
from game.rules.checks import Check
from game.rules.course import handling
from game.rules.driving import control_check
from game.rules.grid import SQUARE_FEET
from game.rules.helm import Spent, Steering, TurnKind
from game.rules.mishaps import mishap_odds
from game.rules.odds import NO_MISHAP, Mishaps
from game.rules.state import State
from game.rules.units import Creature, Machine

KINDS: tuple[TurnKind | None, ...] = (None, *TurnKind)
"""What a line's `kind` numbers stand for. None makes no turn."""


@dataclass(frozen=True, eq=False)
class Driver:
    ground: Ground
    stages: Stages
    risks: tuple[Mishaps, ...]
    """The odds of each of `KINDS`."""

    @property
    def steers_freely(self) -> bool:
        return self.stages.handling.steers_freely

    @property
    def speed(self) -> int:
        return self.stages.handling.speed

    @property
    def top_speed(self) -> int:
        """The feet of a whole helm turn, straight on."""
        return max(1, self.stages.fresh[0].steps) * SQUARE_FEET

    @cached_property
    def odds(self) -> Floats:
        """`risks` by [mishap, kind]."""
        return np.array(self.risks, np.float32).T.copy()


def driver_of(state: State, machine: Machine, helmsman: Creature) -> Driver:
    table = stages(handling(state, machine), state.rules.diagonals)
    checks = tuple(control_check(state, helmsman, steering) for steering in _gambles(table))
    return _driver(ground_of(state, machine), table, _risks(table, checks))


@lru_cache(maxsize=128)
def _gambles(table: Stages) -> tuple[Steering, ...]:
    """The turns that call for a check. Each can be made on the spot, by committing segments outright."""
    return tuple(
        Steering(Spent(), bend.kind, bend.dc) for bend in table.fresh[0].bends if bend.dc is not None
    )


@lru_cache(maxsize=256)
def _risks(table: Stages, checks: tuple[Check | None, ...]) -> tuple[Mishaps, ...]:
    by_kind: dict[TurnKind | None, Check | None] = {
        steering.kind: check for steering, check in zip(_gambles(table), checks, strict=True)
    }
    return tuple(mishap_odds(check) if (check := by_kind.get(kind)) else NO_MISHAP for kind in KINDS)


@lru_cache(maxsize=64)
def _driver(ground: Ground, table: Stages, risks: tuple[Mishaps, ...]) -> Driver:
    return Driver(ground, table, risks)
