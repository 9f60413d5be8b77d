"""Looking after a machine under fire: fixes, wreck points and fuel."""

from collections.abc import Callable

from game.rules import commands
from game.rules.driving import malfunctions
from game.rules.driving.helm import Use
from game.rules.events import Refuelled, Rule, WreckPointsChanged
from game.rules.refusal import Reason, Refusal
from game.rules.resolution import ActionPlan, Resolution
from game.rules.rolls.checks import Check, ability_check
from game.rules.rolls.dice import Roll
from game.rules.rolls.odds import Odds, chance
from game.rules.state import State
from game.rules.turns.economy import is_beside, require_action, require_beside, require_on_foot
from game.rules.units.designs import CLINGING
from game.rules.units.stats import TOOLS, Condition, Proficiency
from game.rules.units.unit import Creature, Machine
from game.rules.values import frozen


@frozen
class FixPlan(ActionPlan):
    fixer: Creature
    vehicle: Machine
    malfunction: Condition
    check: Check

    def resolve(self, play: Resolution) -> None:
        play.spend_action(Use.REPAIR)
        if play.passes(self.check):
            malfunctions.mend(play, self.vehicle.name, self.malfunction, self.fixer.place)

    def odds(self, state: State) -> Odds:
        return Odds((self.check,), chance(self.check))


def plan_fix(state: State, actor: Creature, command: commands.Fix) -> FixPlan:
    malfunction = command.malfunction
    vehicle = _at_hand(state, actor, command.machine, lambda each: malfunction in state.conditions(each))
    if malfunction not in malfunctions.FIXES or malfunction not in state.conditions(vehicle):
        raise Refusal(Reason.NO_SUCH_MALFUNCTION, machine=vehicle.name, malfunction=malfunction)
    stats = actor.stats
    if TOOLS.isdisjoint(stats.carries):
        raise Refusal(Reason.NO_TOOLS, creature=actor.name)
    require_action(state)
    bonus = 0
    if stats.proficiencies >= TOOLS:
        bonus = 2 * stats.proficiency_bonus
    elif TOOLS & stats.carries & stats.proficiencies:
        bonus = stats.proficiency_bonus
    dc, ability = malfunctions.FIXES[malfunction]
    moved = vehicle.moved_round == state.round
    check = ability_check(actor, ability, dc, Rule.FIX, roll=Roll.FIX, bonus=bonus, hampered=moved)
    return FixPlan(actor, vehicle, malfunction, check)


@frozen
class ClearWreckPlan(ActionPlan):
    rig: Machine

    def resolve(self, play: Resolution) -> None:
        play.spend_action(Use.REPAIR)
        play.emit(WreckPointsChanged(self.rig.name, -1, self.rig.wreck_points - 1))


def plan_clear_wreck(state: State, actor: Creature, command: commands.ClearWreck) -> ClearWreckPlan:
    if not actor.is_proficient(Proficiency.MACHINIST):
        raise Refusal(Reason.NOT_A_MACHINIST, creature=actor.name)
    rig = _at_hand(
        state, actor, command.machine, lambda each: each.wreck_points > 0 and not each.is_destroyed
    )
    if rig.is_destroyed:
        raise Refusal(Reason.DESTROYED, machine=rig.name)
    if not rig.wreck_points:
        raise Refusal(Reason.NO_WRECK_POINTS, machine=rig.name)
    require_action(state)
    return ClearWreckPlan(rig)


@frozen
class RefuelPlan(ActionPlan):
    vehicle: Machine
    fuel: float

    def resolve(self, play: Resolution) -> None:
        play.spend_action(Use.REFUEL)
        play.emit(Refuelled(self.vehicle.name, self.fuel))


def plan_refuel(state: State, actor: Creature, command: commands.Refuel) -> RefuelPlan:
    if actor.place != CLINGING:
        require_on_foot(actor)
    vehicle = _at_hand(state, actor, command.machine, lambda each: each.fuel != each.design.tank)
    fuel = refuelled(vehicle, 1)
    require_action(state)
    return RefuelPlan(vehicle, fuel)


def refuelled(vehicle: Machine, gallons: float | None) -> float:
    """Its fuel after adding so many gallons, or with None all that fit. Raises `Refusal` if none do."""
    fuel, tank = vehicle.fuel, vehicle.design.tank
    if fuel is None or tank is None:
        raise Refusal(Reason.NOT_A_VEHICLE, machine=vehicle.name)
    if fuel >= tank:
        raise Refusal(Reason.TANK_FULL, machine=vehicle.name)
    return tank if gallons is None else min(tank, fuel + gallons)


def _at_hand(state: State, actor: Creature, name: str | None, needs: Callable[[Machine], bool]) -> Machine:
    """The machine named, or else the one within reach that needs the work, the actor's own first."""
    if name is not None:
        machine = state.machine(name)
        require_beside(state, actor, machine)
        return machine
    near = [machine for machine in state.machines.values() if is_beside(state, actor, machine)]
    if not near:
        raise Refusal(Reason.NO_MACHINE_AT_HAND, creature=actor.name)
    return max(near, key=lambda machine: (needs(machine), machine.name == actor.aboard))
