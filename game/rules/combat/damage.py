"""A hit and all that follows from it: thresholds, mishaps, malfunctions, crashes and wrecks."""

from game.rules.combat import dying
from game.rules.combat.hits import (
    Harm,
    can_be_hurt,
    defences_against,
    felt,
    halved,
    past_threshold,
    stake,
    taken,
    trouble_threshold,
)
from game.rules.driving import malfunctions
from game.rules.driving.mishaps import BREAKDOWN_SAVE_DC, SKID_SAVE_DC, fell_short, mishap_check, severity
from game.rules.events import (
    BrokeDown,
    Hurt,
    Malfunctioned,
    Mishap,
    Mishapped,
    Placed,
    Rule,
    Stopped,
    Turned,
    WreckPointsChanged,
)
from game.rules.house_rules import HouseRules
from game.rules.powers.effects import keep_concentration, lapse_on
from game.rules.powers.vocabulary import Lapse
from game.rules.resolution import Resolution
from game.rules.rolls.checks import Check, saving_throw
from game.rules.rolls.dice import Dice, Roll
from game.rules.rolls.odds import Spread, Stake
from game.rules.space.free_spaces import free_spaces, room_for
from game.rules.space.grid import SQUARE_FEET, Box, Facing
from game.rules.state import Halt
from game.rules.units.designs import CLINGING
from game.rules.units.stats import Ability, Condition, DamageType
from game.rules.units.unit import Band, Creature, Machine

THROWN_DC, THROWN_DICE, THROWN_FEET = 20, Dice(6, 6), 30
COLLAPSE_DICE = Dice(6, 6)
TUMBLED_DC, TUMBLED_DICE = 15, Dice(3, 6)


def hurt(
    play: Resolution, name: str, amount: int, kind: DamageType, rule: Rule, by: str | None = None
) -> int:
    """`strike`, with one kind of damage that no weapon deals."""
    return strike(play, name, {kind: amount}, rule, by)


def strike(
    play: Resolution,
    name: str,
    harm: Harm,
    rule: Rule,
    by: str | None = None,
    is_nonmagical: bool = False,
    is_critical: bool = False,
) -> int:
    """One hit, with all its consequences. Returns the damage that got through."""
    before = play.state.unit(name)
    lost = _take(play, name, harm, rule, by, is_nonmagical, is_critical)
    if not lost or isinstance(before, Creature):
        return lost
    if before.hp == 0:
        if before.is_rig:
            _gain_wreck_point(play, before)
        return lost
    trouble = trouble_threshold(before)
    crashed = False
    if trouble is not None and lost >= trouble:
        if before.is_rig:
            crashed = risk_mishap(play, name, mishap_check(before, play.state.rules)) is Mishap.ROLLOVER
        else:
            malfunction(play, name)
    if play.state.machines[name].hp == 0 and not crashed:
        _break_down(play, name)
    return lost


def risk_mishap(play: Resolution, rig: str, check: Check) -> Mishap:
    """Make a control or mishap check, and suffer what a miss brings."""
    missed = fell_short(check, play.throw(check))
    mishap = Mishap(severity(missed, check.margins))
    if mishap:
        play.emit(Mishapped(rig, mishap, missed))
    if mishap in (Mishap.WOBBLE, Mishap.SKID):
        play.set_condition(rig, Condition.WOBBLING)
    if mishap is Mishap.SKID:
        _skid(play, rig)
    if mishap is Mishap.ROLLOVER:
        _roll_over(play, rig)
    return mishap


def knock_prone(play: Resolution, name: str) -> None:
    """For a machine, prone means overturned."""
    unit = play.state.unit(name)
    if isinstance(unit, Creature):
        if not unit.is_down:
            play.set_condition(name, Condition.PRONE)
    elif not unit.is_destroyed:
        play.set_condition(name, Condition.OVERTURNED)
        stop(play, name)


def crash_damage(play: Resolution, band: Band, rule: Rule, by: str, victims: list[str]) -> None:
    """Crash damage is rolled once for all, and never calls for a mishap check."""
    dice = play.state.rules.crash(band)
    if dice.count and victims:
        amount = play.roll(Roll.CRASH, rule, by, dice)
        for name in victims:
            _take(play, name, {DamageType.BLUDGEONING: amount}, rule)


def fall_off(play: Resolution, name: str, band: Band) -> None:
    """How a creature lands from a failed jump, or when it is pulled off a machine."""
    knock_prone(play, name)
    crash_damage(play, band, Rule.JUMP, name, [name])


def plunge(play: Resolution, name: str) -> None:
    """What befalls a unit and its riders when all the ground goes from under it."""
    unit = play.state.unit(name)
    riders = _living_riders(play, name)
    if victims := [
        each.name for each in (unit, *riders) if can_be_hurt(each) and (each.hp or isinstance(each, Creature))
    ]:
        amount = play.roll(Roll.CRASH, Rule.COLLAPSE, name, COLLAPSE_DICE)
        for victim in victims:
            _take(play, victim, {DamageType.BLUDGEONING: amount}, Rule.COLLAPSE)
    if isinstance(unit, Machine) and unit.hp and not play.state.machines[name].hp:
        play.emit(BrokeDown(name, unit.band))
    for each in (unit, *riders):
        knock_prone(play, each.name)


def fall_stake(rules: HouseRules, creature: Creature, band: Band, falls: float) -> Stake:
    """What `fall_off` risks, if it comes with that chance."""
    crash = rules.crash(band)
    dealt = Spread.either([(1 - falls, Spread.certain(0)), (falls, Spread.of(crash))])
    dice = (crash,) if crash.count else ()
    floored = 0.0 if creature.is_prone or Condition.PRONE in creature.defences.condition_immunities else falls
    return stake(rules, creature, taken(creature, dealt, DamageType.BLUDGEONING), dice, floored=floored)


def malfunction(play: Resolution, name: str) -> None:
    """Roll on the malfunction table."""
    struck = malfunctions.TABLE[play.roll(Roll.MALFUNCTION, Rule.MALFUNCTION, name, Dice(1, 12)) - 1]
    if struck is not Condition.OVERTURNED:
        malfunctions.inflict(play, name, struck)
        return
    upright = not play.state.machines[name].is_overturned
    play.emit(Malfunctioned(name, struck, upright))
    if upright:
        knock_prone(play, name)
        _throw_about(play, play.state.machines[name])


def stop(play: Resolution, name: str) -> None:
    """Bring a rig to Stopped, with no crash."""
    if play.state.machines[name].band:
        play.emit(Stopped(name))


def put_out(play: Resolution, machine: Machine, rule: Rule) -> None:
    """Stand every rider on the ground beside a machine."""
    for rider in play.state.riders(machine):
        play.emit(Placed(rider.name, room_for(play.state, rider, machine.facing), rule))


def _take(
    play: Resolution,
    name: str,
    harm: Harm,
    rule: Rule,
    by: str | None = None,
    is_nonmagical: bool = False,
    is_critical: bool = False,
) -> int:
    unit = play.state.unit(name)
    if not can_be_hurt(unit):
        return 0
    threshold = unit.damage_threshold
    defences = defences_against(unit, is_nonmagical)
    parts = tuple([(kind, amount, felt(amount, kind, defences)) for kind, amount in harm.items()])
    blow = sum([part[2] for part in parts])
    lost = past_threshold(blow, threshold)
    absorbed = min(lost, unit.temp_hp)
    hp = max(0, unit.hp - lost + absorbed)
    told = parts if len(parts) > 1 else ()
    play.emit(
        Hurt(name, rule, parts[0][0], sum(harm.values()), blow, threshold, lost, hp, by, told, absorbed)
    )
    if lost:
        lapse_on(play, name, Lapse.DAMAGED)
    if lost and isinstance(unit, Creature):
        if not hp and unit.stats.death_saves:
            dying.suffer(play, unit, lost - absorbed, is_critical)
        keep_concentration(play, name, lost)
    return lost


def _living_riders(play: Resolution, name: str) -> list[Creature]:
    return [rider for rider in play.state.riders(play.state.unit(name)) if can_be_hurt(rider)]


def _riders_save_or_fall(play: Resolution, name: str, dc: int, rule: Rule) -> None:
    for rider in _living_riders(play, name):
        if rider.hp and not play.passes(saving_throw(rider, Ability.DEX, dc, rule)):
            knock_prone(play, rider.name)


def _skid(play: Resolution, name: str) -> None:
    facing = Facing(play.roll(Roll.SKID, Rule.SKID, name, Dice(1, 8)) - 1)
    play.emit(Turned(name, play.state.machines[name].facing, facing, None))
    if play.state.turn.machine == name and play.state.turn.halt is not Halt.WOBBLE:
        play.note(halt=Halt.SKID)
    _riders_save_or_fall(play, name, SKID_SAVE_DC, Rule.SKID)


def _roll_over(play: Resolution, name: str) -> None:
    rig = play.state.machines[name]
    riders = [rider.name for rider in _living_riders(play, name)]
    play.set_condition(name, Condition.OVERTURNED)
    crash_damage(play, rig.band, Rule.ROLLOVER, name, [name, *riders] if rig.hp else riders)
    for rider in riders:
        knock_prone(play, rider)
    if play.state.machines[name].hp == 0:
        play.emit(BrokeDown(name, rig.band))
    stop(play, name)


def _break_down(play: Resolution, name: str) -> None:
    machine = play.state.machines[name]
    play.emit(BrokeDown(name, machine.band))
    if machine.is_rig:
        riders = [rider.name for rider in _living_riders(play, name)]
        crash_damage(play, machine.band, Rule.BREAKDOWN, name, riders)
        _riders_save_or_fall(play, name, BREAKDOWN_SAVE_DC, Rule.BREAKDOWN)
        stop(play, name)


def _gain_wreck_point(play: Resolution, rig: Machine) -> None:
    play.emit(WreckPointsChanged(rig.name, 1, rig.wreck_points + 1))
    if rig.wreck_points + 1 >= play.state.rules.wreck_limit:
        play.set_condition(rig.name, Condition.DESTROYED)
        put_out(play, rig, Rule.DESTRUCTION)


def _throw_about(play: Resolution, vehicle: Machine) -> None:
    """What Rolled does to those aboard. Each group's damage is rolled once."""
    riders = _living_riders(play, vehicle.name)
    clingers = [rider for rider in riders if rider.place == CLINGING]
    if clingers:
        amount = play.roll(Roll.DAMAGE, Rule.ROLLED, vehicle.name, THROWN_DICE)
        for rider in clingers:
            held = play.passes(saving_throw(rider, Ability.STR, THROWN_DC, Rule.ROLLED))
            if not held:
                _throw_clear(play, rider, vehicle)
            _take(play, rider.name, {DamageType.BLUDGEONING: halved(amount) if held else amount}, Rule.ROLLED)
    inside = [rider for rider in riders if rider.place != CLINGING]
    fallen = [
        rider
        for rider in inside
        if not play.passes(saving_throw(rider, Ability.STR, TUMBLED_DC, Rule.ROLLED))
    ]
    if fallen:
        amount = play.roll(Roll.DAMAGE, Rule.ROLLED, vehicle.name, TUMBLED_DICE)
        for rider in fallen:
            knock_prone(play, rider.name)
            _take(play, rider.name, {DamageType.BLUDGEONING: amount}, Rule.ROLLED)


def _throw_clear(play: Resolution, rider: Creature, vehicle: Machine) -> None:
    state = play.state
    spaces = [
        at
        for at in free_spaces(state, rider, farthest=THROWN_FEET // SQUARE_FEET)
        if state.feet(vehicle.box, Box(*at, 1, 1)) <= THROWN_FEET
    ] or [room_for(state, rider, vehicle.facing)]
    # A die that a table has: 1 is the nearest of the squares, and 100 among the farthest.
    share = play.roll(Roll.LANDING, Rule.ROLLED, rider.name, Dice(1, 100)) - 1
    play.emit(Placed(rider.name, spaces[share * len(spaces) // 100], Rule.ROLLED))
    knock_prone(play, rider.name)
