"""The checks that keep a machine in hand: in a turn, and on a hazard."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from game.rules.combat.damage import malfunction, risk_mishap
from game.rules.driving.course import Stride
from game.rules.driving.helm import Spent, Steering, TurnKind
from game.rules.driving.malfunctions import ROLLED
from game.rules.driving.mishaps import drives_on, fell_short, in_turn, mishap_odds, missed_by
from game.rules.events import Rule
from game.rules.house_rules import ControlCheck
from game.rules.powers.vocabulary import Patch
from game.rules.resolution import Plan, Resolution
from game.rules.road import hazards
from game.rules.rolls.checks import Check, ability_check
from game.rules.rolls.dice import Roll
from game.rules.rolls.odds import NO_MISHAP, Mishaps, Odds, Stake, chance, thrown
from game.rules.space.grid import footprint
from game.rules.state import State
from game.rules.units.stats import Ability, Proficiency
from game.rules.units.unit import Band, Creature, Machine
from game.rules.values import frozen, replace

MALFUNCTION_MISS = 6
"""A handling check missed by this much or more causes a malfunction."""


def control_modifier(state: State, helmsman: Creature) -> int:
    """What a helmsman adds to a control check, by this game's house rule."""
    steerer = state.body(helmsman) if state.rules.control_check is ControlCheck.RIG else helmsman
    return steerer.abilities.modifier(Ability.DEX) + helmsman.stats.proficiency_bonus


def control_check(state: State, helmsman: Creature, steering: Steering) -> Check | None:
    """The check that a turn calls for, if any."""
    if steering.dc is None:
        return None
    rule = Rule.DRIFT_TURN if steering.kind is TurnKind.DRIFT else Rule.FAST_TURN
    return _control_check(state, helmsman, steering.dc, rule)


def _control_check(state: State, helmsman: Creature, dc: int, rule: Rule) -> Check:
    bonus = control_modifier(state, helmsman) - helmsman.abilities.modifier(Ability.DEX)
    rig = state.machines.get(helmsman.aboard or "")
    check = ability_check(helmsman, Ability.DEX, dc, rule, roll=Roll.CONTROL, bonus=bonus, working=rig)
    return replace(check, margins=state.rules.margins)


def handling_check(state: State, vehicle: Machine, dc: int) -> Check:
    driver, bonus = state.helmsman(vehicle), 0
    if driver and not driver.is_incapacitated and driver.is_proficient(Proficiency.LAND_VEHICLES):
        bonus = driver.stats.proficiency_bonus
    return ability_check(vehicle, Ability.DEX, dc, Rule.HANDLING, bonus=bonus)


@frozen
class HandlingPlan(Plan):
    vehicle: Machine
    check: Check

    def resolve(self, play: Resolution) -> None:
        if fell_short(self.check, play.throw(self.check)) >= MALFUNCTION_MISS and self.vehicle.hp:
            malfunction(play, self.vehicle.name)

    def odds(self, state: State) -> Odds:
        risked = Stake(self.vehicle.name, malfunction=_malfunctions(self.check) if self.vehicle.hp else 0.0)
        return Odds((self.check,), chance(self.check), stakes=(risked,))


def _malfunctions(check: Check) -> float:
    return thrown(check).map(lambda faces: missed_by(check, faces)).at_least(MALFUNCTION_MISS)


class Risk(NamedTuple):
    """What the checks along a line may do: to a rig a mishap, and to a vehicle a malfunction."""

    mishaps: Mishaps = NO_MISHAP
    malfunction: float = 0.0
    goes_on: float = 1.0
    """The chance that none of them stops the machine."""

    @property
    def chance(self) -> float:
        """That anything goes wrong."""
        return self.malfunction or 1 - self.mishaps[0]

    def then(self, later: "Risk") -> "Risk":
        if NO_RISK in (self, later):
            return later if self == NO_RISK else self
        sound = (1 - self.malfunction) * (1 - later.malfunction)
        return Risk(
            in_turn((self.mishaps, later.mishaps)), 1 - sound, round(self.goes_on * later.goes_on, 12)
        )


NO_RISK = Risk()


def risk_of(check: Check | None) -> Risk:
    """Of a control check or a handling check."""
    if check is None:
        return NO_RISK
    if check.rule is Rule.HANDLING:
        return Risk(NO_MISHAP, _malfunctions(check), 1 - ROLLED * _malfunctions(check))
    return Risk(mishap_odds(check), 0.0, drives_on(mishap_odds(check)))


def hazard_check(state: State, helmsman: Creature, patch: Patch) -> Check:
    machine, dc = state.machine(helmsman.aboard or ""), patch.hazard.control_dc
    return (
        _control_check(state, helmsman, dc, Rule.HAZARD)
        if machine.is_rig
        else handling_check(state, machine, dc)
    )


def can_slip(paid: Spent, is_a_vehicle: bool) -> bool:
    """Whether a step onto a hazard calls for a check, by what is spent once it is paid for."""
    return is_a_vehicle or paid.band >= Band.FAST


def slippery(state: State, machine: Machine) -> list[Patch]:
    """The hazards that could yet call for a check from it in this turn."""
    return [
        patch
        for patch in state.board.patches
        if patch.hazard.control_dc and (machine.name, patch.number) not in state.turn.hazards_met
    ]


def slips(
    state: State, machine: Machine, strides: Iterable[Stride], among: Iterable[Patch] | None = None
) -> Iterator[tuple[int, Patch]]:
    """Each hazard that calls for a check, with the number of its step. The first stride is the start.

    One who asks of many lines can give the few of the `slippery` that are near.
    """
    waiting = slippery(state, machine) if among is None else list(among)
    if not waiting:
        return
    for step, (before, after) in enumerate(pairwise(strides)):
        if can_slip(after.spent, not machine.is_rig):
            boxes = footprint(before.at, machine.size), footprint(after.at, machine.size)
            for patch in [each for each in waiting if each.is_entered(*boxes)]:
                waiting.remove(patch)
                yield step, patch


def drive_over(play: Resolution, name: str, before: Stride, after: Stride) -> None:
    """Make the checks for the step that a machine has just taken."""
    state = play.state
    hazards.uncover(play, state.machines[name].box)
    for _, patch in list(slips(state, state.machines[name], (before, after))):
        machine, helmsman = state.machines[name], state.actor
        if helmsman is None or machine.is_inert or state.turn.halt:
            return
        hazards.meet(play, name, patch)
        check = hazard_check(state, helmsman, patch)
        if machine.is_rig:
            risk_mishap(play, name, check)
        else:
            HandlingPlan(machine, check).resolve(play)
