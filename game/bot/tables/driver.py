"""All that planning needs to know of a machine, its helmsman and the board, as one cheap cache key."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from game.bot.caches import by_count
from game.bot.tables.ground import Floats, Ground, ground_of
from game.bot.tables.helm_graph import HelmGraph, helm_graph
from game.bot.worth.profiles import Kit, bare_board, kit_of
from game.rules.driving.course import handling
from game.rules.driving.helm import Spent, Steering, TurnKind
from game.rules.driving.helm_moves import control_check
from game.rules.driving.mishaps import mishap_odds
from game.rules.rolls.checks import Check
from game.rules.rolls.dice import Favour
from game.rules.rolls.odds import NO_MISHAP, Mishaps
from game.rules.space.grid import SQUARE_FEET, Facing
from game.rules.state import ControlCheck, HouseRules, State
from game.rules.units.designs import HELM, Design
from game.rules.units.stats import Condition, StatBlock
from game.rules.units.unit import Creature, Machine
from game.rules.values import derived

KINDS: tuple[TurnKind | None, ...] = (None, *TurnKind)
"""What a line's `kind` numbers stand for. None makes no turn."""


@dataclass(frozen=True, eq=False)
class Driver:
    """Equal ones are one object. `driver_of` makes them."""

    ground: Ground
    graph: HelmGraph
    risks: tuple[Mishaps, ...]
    """The odds of each of `KINDS`."""

    @derived
    def steers_freely(self) -> bool:
        return self.graph.handling.steers_freely

    @derived
    def speed(self) -> int:
        return self.graph.handling.speed

    @derived
    def top_speed(self) -> int:
        """The feet of a whole helm turn, straight on."""
        return max(1, self.graph.fresh[0].steps) * SQUARE_FEET

    @derived
    def odds(self) -> Floats:
        """`risks` by [mishap, kind]."""
        return np.array(self.risks, np.float32).T.copy()


def driver_of(state: State, machine: Machine, helmsman: Creature, favours: tuple[Favour, ...] = ()) -> Driver:
    """A helmsman's favours last for one check, so they count only if given. Lines are solved without."""
    graph = helm_graph(handling(state, machine), state.rules.diagonals)
    kits = kit_of(machine.design), kit_of(helmsman.stats)
    risks = _risks(graph, *kits, helmsman.conditions, favours, state.rules.control_check)
    return _driver(ground_of(state, machine), graph, risks)


def acting_driver(state: State, machine: Machine) -> Driver:
    """The acting helmsman, with the odds of this very turn."""
    helmsman = state.actor
    assert helmsman
    return driver_of(state, machine, helmsman, helmsman.favours)


@lru_cache(maxsize=512)
def _risks(
    graph: HelmGraph,
    rig: Kit,
    helmsman: Kit,
    conditions: frozenset[Condition],
    favours: tuple[Favour, ...],
    rule: ControlCheck,
) -> tuple[Mishaps, ...]:
    assert isinstance(rig.numbers, Design) and isinstance(helmsman.numbers, StatBlock)
    machine = Machine("rig", rig.numbers, (0, 0), Facing.N, rig.numbers.hp)
    creature = Creature(
        "helmsman", helmsman.numbers, 1, aboard="rig", place=HELM, conditions=conditions, favours=favours
    )
    state = State(bare_board(1), {"rig": machine}, {}, rules=HouseRules(control_check=rule))
    # Every kind of turn can be made on the spot, by committing segments outright.
    checks: dict[TurnKind | None, Check | None] = {
        bend.kind: control_check(state, creature, Steering(Spent(), bend.kind, bend.dc))
        for bend in graph.fresh[0].bends
    }
    return tuple(mishap_odds(check) if (check := checks.get(kind)) else NO_MISHAP for kind in KINDS)


@by_count(64)
def _driver(ground: Ground, graph: HelmGraph, risks: tuple[Mishaps, ...]) -> Driver:
    return Driver(ground, graph, risks)
