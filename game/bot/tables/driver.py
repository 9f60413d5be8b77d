"""All that planning needs to know of a machine, its helmsman and the board, as one cheap cache key."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from game.bot.caches import Shared, by_count, shared, shared_by_identity
from game.bot.tables.ground import Floats, Ground, ground_of
from game.bot.tables.helm_graph import HelmGraph, helm_graph
from game.bot.tables.slicks import Slick, lasting_slicks
from game.bot.worth.profiles import Profile, Rules, bare_board, put, seated, wobble_rounds
from game.rules.driving.control import Risk, control_check, hazard_check, risk_of
from game.rules.driving.course import handling
from game.rules.driving.helm import Spent, Steering, TurnKind
from game.rules.driving.mishaps import mishap_odds
from game.rules.powers.vocabulary import Hazard, Patch
from game.rules.rolls.checks import Check
from game.rules.rolls.dice import Favour
from game.rules.rolls.odds import NO_MISHAP, Mishaps
from game.rules.space.grid import SQUARE_FEET
from game.rules.state import State
from game.rules.units.designs import HELM
from game.rules.units.unit import Creature, Machine
from game.rules.values import derived, replace

KINDS: tuple[TurnKind | None, ...] = (None, *TurnKind)
"""What a line's `kind` numbers stand for. None makes no turn."""

_ANY_HAZARD = Patch(0, Hazard("", "", control_dc=1), ())


@dataclass(frozen=True, eq=False)
class Driver:
    """Equal ones are one object. `driver_of` makes them."""

    ground: Ground
    graph: HelmGraph
    risks: tuple[Mishaps, ...]
    """The odds of each of `KINDS`."""
    on_a_hazard: Check
    """But for its DC."""
    slicks: tuple[Slick, ...]
    """The lasting ones."""
    wobble: float
    """The rounds that one costs."""

    def slip(self, dc: int) -> Risk:
        return _slip(self.on_a_hazard, dc)

    @property
    def steers_freely(self) -> bool:
        return self.graph.handling.steers_freely

    @property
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


def driver_of(state: State, machine: Machine, helmsman: Creature) -> Driver:
    """Lines are solved without favours and effects, which soon pass."""
    if helmsman.effects or machine.effects:
        helmsman, machine = _unaffected(helmsman), replace(machine, effects=())
    return _with_odds(state, machine, helmsman, ())


def acting_driver(state: State, machine: Machine) -> Driver:
    """The acting helmsman, with the odds of this very turn."""
    helmsman = state.actor
    assert helmsman
    return _with_odds(state, machine, helmsman, helmsman.favours)


def _unaffected(creature: Creature) -> Creature:
    conditions = creature.conditions.difference(*(each.imposed for each in creature.effects))
    return replace(creature, effects=(), conditions=conditions)


def _with_odds(state: State, machine: Machine, helmsman: Creature, favours: tuple[Favour, ...]) -> Driver:
    graph = helm_graph(handling(state, machine), state.rules.diagonals)
    risks, check = _risks(graph, seated(helmsman, machine, HELM), favours, shared_by_identity(state.rules))
    slicks = lasting_slicks(state.board)
    return _driver(ground_of(state, machine), graph, risks, check, slicks, wobble_rounds(state.rules))


@lru_cache(maxsize=256)
def _slip(check: Check, dc: int) -> Risk:
    return risk_of(replace(check, dc=dc))


@lru_cache(maxsize=512)
def _risks(
    graph: HelmGraph, helmsman: Profile, favours: tuple[Favour, ...], rules: Rules
) -> tuple[tuple[Mishaps, ...], Shared[Check]]:
    state = State(bare_board(1), {}, {}, rules=rules.value)
    put(state, helmsman, "helmsman", (0, 0))
    creature = replace(state.creatures["helmsman"], favours=favours)
    # Every kind of turn can be made on the spot, by committing segments outright.
    checks: dict[TurnKind | None, Check | None] = {
        bend.kind: control_check(state, creature, Steering(Spent(), bend.kind, bend.dc))
        for bend in graph.fresh[0].bends
    }
    risks = tuple(mishap_odds(check) if (check := checks.get(kind)) else NO_MISHAP for kind in KINDS)
    return risks, shared(hazard_check(state, creature, _ANY_HAZARD))


@by_count(64)
def _driver(
    ground: Ground,
    graph: HelmGraph,
    risks: tuple[Mishaps, ...],
    check: Shared[Check],
    slicks: tuple[Slick, ...],
    wobble: float,
) -> Driver:
    return Driver(ground, graph, risks, check.value, slicks, wobble)
