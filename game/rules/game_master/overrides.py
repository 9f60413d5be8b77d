"""The game master's word on a unit's numbers, and calls for checks. They spend nothing."""

from functools import partial

from game.rules import commands
from game.rules.combat.damage import knock_prone, put_out
from game.rules.combat.healing import set_hit_points, start_afresh
from game.rules.driving import malfunctions
from game.rules.driving.control import HandlingPlan, handling_check
from game.rules.events import (
    ChangedSides,
    DiceChosen,
    FavoursChanged,
    HandedOver,
    Rule,
    StationChanged,
    StrengthSet,
    WreckPointsChanged,
)
from game.rules.powers.effects import lift_condition
from game.rules.refusal import Reason, Refusal
from game.rules.resolution import Plan, Resolution, RulingPlan, stating
from game.rules.rolls.checks import Check, ability_check, saving_throw, skill_check
from game.rules.rolls.dice import D20_TESTS, Roll
from game.rules.rolls.odds import Odds, chance
from game.rules.space.cover import place_cover
from game.rules.state import Halt, State
from game.rules.units import crew
from game.rules.units.designs import Kind
from game.rules.units.stats import AILMENTS, CREATURES_ONLY, Condition
from game.rules.units.unit import Creature, Machine, Unit
from game.rules.values import frozen, replace

_OWN_CONDITIONS = {
    Kind.RIG: {Condition.WOBBLING},
    Kind.VEHICLE: set(malfunctions.FIXES),
    Kind.SIEGE_WEAPON: set(),
}


def plan_hit_points(state: State, command: commands.GmHitPoints) -> RulingPlan:
    unit = state.unit(command.target)
    if not 0 <= command.hp <= unit.max_hp:
        raise Refusal(Reason.OUT_OF_BOUNDS, what="hit points", target=unit.name, most=unit.max_hp)
    if isinstance(unit, Machine) and unit.is_destroyed and command.hp:
        raise Refusal(Reason.STILL_A_WRECK, machine=unit.name)
    return RulingPlan(partial(set_hit_points, name=unit.name, hp=command.hp))


def plan_wreck_points(state: State, command: commands.GmWreckPoints) -> RulingPlan:
    rig, points = state.machine(command.machine), command.points
    if not rig.is_rig:
        raise Refusal(Reason.NOT_A_RIG, machine=rig.name)
    limit = state.rules.wreck_limit
    if not 0 <= points <= limit:
        raise Refusal(Reason.OUT_OF_BOUNDS, what="wreck points", target=rig.name, most=limit)

    def effect(play: Resolution) -> None:
        play.emit(WreckPointsChanged(rig.name, points - rig.wreck_points, points))
        if points == limit and rig.hp:
            set_hit_points(play, rig.name, 0)
        play.set_condition(rig.name, Condition.DESTROYED, points == limit)
        if points == limit:
            put_out(play, rig, Rule.DESTRUCTION)

    return RulingPlan(effect)


def conditions_for(unit: Unit) -> frozenset[Condition]:
    """The conditions that the game master may give a unit, immunities aside."""
    if isinstance(unit, Creature):
        return AILMENTS
    return (AILMENTS - CREATURES_ONLY) | {Condition.OVERTURNED} | _OWN_CONDITIONS[unit.design.kind]


def liftable(state: State, unit: Unit) -> frozenset[Condition]:
    """The conditions that a unit has and the game master may lift."""
    held = unit.conditions if isinstance(unit, Creature) else state.conditions(unit)
    return (conditions_for(unit) | {Condition.OVERHEATED, Condition.DODGING}).intersection(held)


def plan_condition(state: State, command: commands.GmCondition) -> RulingPlan:
    target, condition = state.unit(command.target), command.condition
    if isinstance(target, Machine) and condition is Condition.PRONE:
        condition = Condition.OVERTURNED
    if condition in target.defences.condition_immunities and condition not in target.conditions:
        raise Refusal(Reason.IMMUNE, target=target.name, condition=condition)
    if command.on and isinstance(target, Machine) and target.is_destroyed:
        raise Refusal(Reason.DESTROYED, machine=target.name)
    if not command.on and condition in liftable(state, target):
        return RulingPlan(partial(_lift, unit=target, condition=condition))
    if condition not in conditions_for(target):
        raise Refusal(Reason.BAD_CONDITION, target=target.name, condition=condition)
    return RulingPlan(partial(_give, name=target.name, condition=condition)) if command.on else stating()


def _give(play: Resolution, name: str, condition: Condition) -> None:
    if condition is Condition.OVERTURNED:
        knock_prone(play, name)
    elif condition in malfunctions.FIXES:
        malfunctions.inflict(play, name, condition)
    else:
        play.set_condition(name, condition)


def _lift(play: Resolution, unit: Unit, condition: Condition) -> None:
    """All of a condition goes, and with it whatever it has done to the helm turn in progress."""
    state, name = play.state, unit.name
    if condition in malfunctions.FIXES:
        while condition in state.conditions(state.machines[name]):
            malfunctions.mend(play, name, condition, place="")
    elif condition is Condition.OVERHEATED and isinstance(unit, Machine):
        for station, now in unit.stations.items():
            play.emit(StationChanged(name, station, replace(now, cooling=0)))
    else:
        lift_condition(play, name, condition)
    if condition is Condition.UNCONSCIOUS and isinstance(unit, Creature):
        play.set_condition(name, Condition.PRONE)
    if state.turn.machine != name:
        return
    if condition is Condition.WOBBLING:
        halt = None if state.turn.halt in (Halt.WOBBLE, Halt.SKID) else state.turn.halt
        play.note(halt=halt, spent=replace(state.turn.spent, wobbling=False))
    elif condition is Condition.ENGINE_TROUBLE:
        play.note(halt=None, half_speed=False)
    start_afresh(play, name)


def plan_side(state: State, command: commands.GmSide) -> RulingPlan:
    """Whoever holds a machine takes it along."""
    unit = state.unit(command.target)
    ride = state.ride(unit)
    held = [ride] if ride and isinstance(unit, Creature) and crew.holds(ride, unit.place) else []
    return stating(*(ChangedSides(each.name, command.side) for each in (unit, *held)))


def plan_favour(state: State, command: commands.GmFavour) -> RulingPlan:
    unit, favour = state.unit(command.target), command.favour
    if favour.roll not in rolls_made_by(unit):
        raise Refusal(Reason.NEVER_ROLLS, target=unit.name, roll=favour.roll, rolls=rolls_made_by(unit))
    others = tuple(each for each in unit.favours if each.roll is not favour.roll)
    return stating(FavoursChanged(unit.name, (*others, favour) if favour.edge or favour.bonus else others))


def rolls_made_by(unit: Unit) -> list[Roll]:
    """The d20 tests that a unit can be favoured in beforehand. Its helmsman makes a rig's control checks."""
    if isinstance(unit, Creature):
        return [roll for roll in D20_TESTS if roll is not Roll.MISHAP]
    return [Roll.MISHAP, Roll.SAVE, Roll.CHECK] if unit.is_rig else [Roll.SAVE, Roll.CHECK]


def plan_dice(state: State, command: commands.GmDice) -> RulingPlan:
    return stating(DiceChosen(command.side, command.real))


def plan_strength(state: State, command: commands.GmStrength) -> RulingPlan:
    if not state.side(command.side):
        raise Refusal(Reason.NO_SUCH_SIDE, name=command.side)
    return stating(StrengthSet(command.side, command.strength))


def plan_player(state: State, command: commands.GmPlayer) -> RulingPlan:
    who = command.who
    named = [name for name, creature in state.creatures.items() if creature.side == who]
    if not named and who not in state.creatures:
        raise Refusal(Reason.NO_SUCH_UNIT, name=who)
    return stating(*(HandedOver(name, command.player, command.style) for name in named or [who]))


@frozen
class CheckPlan(Plan):
    check: Check

    def resolve(self, play: Resolution) -> None:
        play.passes(self.check)

    def odds(self, state: State) -> Odds:
        return Odds((self.check,), chance(self.check))


def plan_check(state: State, command: commands.GmCheck) -> CheckPlan:
    unit, ability, dc = state.unit(command.target), command.ability, command.dc
    if command.is_save:
        return CheckPlan(saving_throw(unit, ability, dc, Rule.GAME_MASTER, place_cover(state, unit)))
    if command.skill:
        return CheckPlan(skill_check(unit, command.skill, dc, Rule.GAME_MASTER))
    return CheckPlan(ability_check(unit, ability, dc, Rule.GAME_MASTER))


def plan_handling(state: State, command: commands.GmHandling) -> HandlingPlan:
    vehicle = state.machine(command.vehicle)
    if vehicle.design.kind is not Kind.VEHICLE:
        raise Refusal(Reason.NOT_A_VEHICLE, machine=vehicle.name)
    return HandlingPlan(vehicle, handling_check(state, vehicle, command.dc))
