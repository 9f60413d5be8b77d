"""The game master's moves. They can be made on anyone's turn and spend nothing."""

from game.rules import commands
from game.rules.checks import Check, ability_check
from game.rules.damage import hurt, knock_prone, malfunction
from game.rules.designs import Kind
from game.rules.events import HandedOver, Rule
from game.rules.hits import stake, taken
from game.rules.mishaps import missed_by
from game.rules.odds import Odds, Spread, Stake, chance
from game.rules.refusal import Reason, Refusal
from game.rules.resolution import Plan, Resolution
from game.rules.state import State
from game.rules.stats import AILMENTS, Ability, Condition, Proficiency
from game.rules.units import Creature, Machine, Unit
from game.rules.values import frozen

MALFUNCTION_MISS = 6
"""A handling check missed by this much or more causes a malfunction."""


@frozen
class DamagePlan(Plan):
    target: Unit
    command: commands.GmDamage

    def resolve(self, play: Resolution) -> None:
        hurt(play, self.target.name, self.command.amount, self.command.damage_type, Rule.GAME_MASTER)

    def odds(self, state: State) -> Odds:
        hit = taken(self.target, Spread.certain(self.command.amount), self.command.damage_type)
        risked = stake(self.target, hit, ())
        return Odds(mishaps=risked.mishaps, stakes=(risked,))


def plan_damage(state: State, command: commands.GmDamage) -> DamagePlan:
    return DamagePlan(state.unit(command.target), command)


@frozen
class HandlingPlan(Plan):
    vehicle: Machine
    check: Check

    def resolve(self, play: Resolution) -> None:
        if missed_by(self.check, play.throw(self.check).natural) >= MALFUNCTION_MISS and self.vehicle.hp:
            malfunction(play, self.vehicle.name)

    def odds(self, state: State) -> Odds:
        missed = Spread.die(20, self.check.edge).map(lambda faces: missed_by(self.check, faces))
        risked = Stake(
            self.vehicle.name, malfunction=missed.at_least(MALFUNCTION_MISS) if self.vehicle.hp else 0.0
        )
        return Odds((self.check,), chance(self.check), stakes=(risked,))


def plan_handling(state: State, command: commands.GmHandling) -> HandlingPlan:
    vehicle = state.machine(command.vehicle)
    if vehicle.design.kind is not Kind.VEHICLE:
        raise Refusal(Reason.NOT_A_VEHICLE, machine=vehicle.name)
    driver, bonus = state.helmsman(vehicle), 0
    if driver and not driver.is_helpless and driver.is_proficient(Proficiency.LAND_VEHICLES):
        bonus = driver.stats.proficiency_bonus
    return HandlingPlan(vehicle, ability_check(vehicle, Ability.DEX, command.dc, Rule.HANDLING, bonus=bonus))


@frozen
class ConditionPlan(Plan):
    target: Unit
    condition: Condition
    on: bool

    def resolve(self, play: Resolution) -> None:
        if self.condition is Condition.OVERTURNED and self.on:
            knock_prone(play, self.target.name)
        else:
            play.set_condition(self.target.name, self.condition, self.on)


def conditions_for(unit: Unit) -> frozenset[Condition]:
    """The conditions that the game master may give a unit or lift from it, immunities aside."""
    return AILMENTS if isinstance(unit, Creature) else (AILMENTS - {Condition.PRONE}) | {Condition.OVERTURNED}


def plan_condition(state: State, command: commands.GmCondition) -> ConditionPlan:
    target, condition = state.unit(command.target), command.condition
    if isinstance(target, Machine) and condition is Condition.PRONE:
        condition = Condition.OVERTURNED
    if condition in target.defences.condition_immunities:
        raise Refusal(Reason.IMMUNE, target=target.name, condition=condition)
    if condition not in conditions_for(target):
        raise Refusal(Reason.BAD_CONDITION, target=target.name, condition=condition)
    return ConditionPlan(target, condition, command.on)


@frozen
class PlayerPlan(Plan):
    creatures: tuple[str, ...]
    command: commands.GmPlayer

    def resolve(self, play: Resolution) -> None:
        for name in self.creatures:
            play.emit(HandedOver(name, self.command.player, self.command.style))


def plan_player(state: State, command: commands.GmPlayer) -> PlayerPlan:
    who = command.who
    named = tuple(name for name, creature in state.creatures.items() if creature.side == who)
    if not named and who not in state.creatures:
        raise Refusal(Reason.NO_SUCH_UNIT, name=who)
    return PlayerPlan(named or (who,), command)
