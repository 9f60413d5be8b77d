"""A payload landing on one unit, and its odds: the save, the damage, and the effect, fall or push."""

from collections import Counter
from collections.abc import Iterable
from functools import partial, reduce

import numpy as np

from game.rules.combat.damage import fall_off, knock_prone, strike
from game.rules.combat.hits import Harm, can_be_hurt, halved, stake, taken_together
from game.rules.events import Placed, Rule
from game.rules.house_rules import HouseRules
from game.rules.powers.effects import give, magic_if, takes_hold
from game.rules.powers.vocabulary import ActiveEffect, Damage, Payload
from game.rules.resolution import Resolution
from game.rules.rolls.checks import Check, saving_throw
from game.rules.rolls.dice import Dice, Roll
from game.rules.rolls.odds import Amount, Spread, Stake, chance, failure, only_if
from game.rules.space.cover import place_cover
from game.rules.space.footing import Going
from game.rules.space.free_spaces import is_free, room_for
from game.rules.space.grid import SQUARE_FEET, Facing
from game.rules.state import State
from game.rules.units.stats import Ability, Condition, Cover, DamageType
from game.rules.units.unit import Creature, Unit
from game.rules.values import frozen, replace


def roll_harm(play: Resolution, damage: Iterable[Damage], rule: Rule, by: str, name: str = "") -> Harm:
    """Damage that is rolled once, for whomever it reaches."""
    harm: Counter[DamageType] = Counter()
    for part in damage:
        roll = Roll.EXTRA if harm else Roll.DAMAGE
        harm[part.type or DamageType.FORCE] += play.roll(roll, rule, by, part.dice, name=name)
    return harm


def spreads_of(damage: Iterable[tuple[DamageType, Spread]]) -> dict[DamageType, Spread]:
    """Several rolls, none of them below 0, added up by kind."""
    spreads: dict[DamageType, Spread] = {}
    for kind, spread in damage:
        spread = spread.map(partial(np.maximum, 0))
        spreads[kind] = spreads[kind] + spread if kind in spreads else spread
    return spreads


def save_against(
    unit: Unit, payload: Payload, rule: Rule, cover: Cover = Cover.NONE, level: int | None = None
) -> Check | None:
    """None if there is no save, or nothing to save against. `level` is that of a spell."""
    if payload.save is None or not can_be_hurt(unit) or not (payload.damage or can_afflict(unit, payload)):
        return None
    return saving_throw(unit, payload.save, payload.dc, rule, cover, magic_if(level))


def after_save(amount: Amount, unit: Unit, payload: Payload, has_saved: bool) -> Amount:
    evades = payload.halves and payload.save is Ability.DEX and any(each.evasion for each in unit.influences)
    if not has_saved:
        return halved(amount) if evades else amount
    return halved(amount) if payload.halves and not evades else only_if(False, amount)


def can_afflict(unit: Unit, payload: Payload) -> bool:
    """Whether anything but its damage can touch a unit."""
    if payload.largest is not None and unit.size > payload.largest:
        return False
    can_fall = payload.prone and Condition.PRONE not in unit.defences.condition_immunities
    is_moved = isinstance(unit, Creature) and (can_fall or payload.push > 0)
    return is_moved or (payload.effect is not None and takes_hold(unit, payload.effect))


@frozen
class Delivery:
    """One payload on its way from one source."""

    payload: Payload
    rule: Rule
    by: str | None = None
    name: str = ""
    level: int | None = None
    """Of a spell."""
    needs_concentration: bool = False
    is_nonmagical: bool = False
    reach: int = SQUARE_FEET

    def land(self, play: Resolution, target: str, harm: Harm, save: Check | None) -> None:
        payload, unit = self.payload, play.state.unit(target)
        has_saved = save is not None and play.passes(save, self.name)
        if harm and (payload.halves or not has_saved):
            harm = {kind: after_save(amount, unit, payload, has_saved) for kind, amount in harm.items()}
            strike(play, target, harm, self.rule, self.by, self.is_nonmagical)
        if not has_saved:
            self.afflict(play, target)

    def afflict(self, play: Resolution, target: str) -> None:
        payload, unit = self.payload, play.state.unit(target)
        if not (payload.afflicts and can_be_hurt(unit) and can_afflict(unit, payload)):
            return
        if isinstance(unit, Creature) and payload.push and self.by:
            rule = Rule.SHOVE if self.rule is Rule.SHOVE else Rule.PUSH
            push(play, unit, play.state.unit(self.by), payload.push, rule)
        if isinstance(unit, Creature) and payload.prone:
            knock_prone(play, target)
        if effect := payload.effect:
            if effect.escape_dc and self.level is not None and payload.save:
                effect = replace(effect, escape_dc=payload.dc)
            reach = self.reach if effect.holds else 0
            save, dc = (payload.save, payload.dc) if effect.save_ends else (None, 0)
            active = ActiveEffect(effect, self.by, self.level, self.needs_concentration, save, dc, reach)
            give(play, target, active)

    def damage(self, unit: Unit, save: Check | None, times: int = 1) -> Spread:
        """What gets through."""
        payload, saves = self.payload, chance(save) if save else 0.0
        dealt = spreads_of((each.type or DamageType.FORCE, Spread.of(each.dice)) for each in payload.damage)

        def through(has_saved: bool) -> Spread:
            lessened = {
                kind: Spread(after_save(each.values * times, unit, payload, has_saved), each.chances)
                for kind, each in dealt.items()
            }
            return taken_together(unit, lessened, self.is_nonmagical)

        return (
            Spread.either([(1 - saves, through(False)), (saves, through(True))]) if save else through(False)
        )

    def stake(self, rules: HouseRules, unit: Unit, save: Check | None, times: int = 1) -> Stake:
        dice = tuple(each.dice for each in self.payload.damage if each.dice.count)
        risked = stake(rules, unit, self.damage(unit, save, times), dice, save=save)
        return with_afflictions(risked, unit, [(self.payload, failure(save))])


def with_afflictions(risked: Stake, unit: Unit, chances: Iterable[tuple[Payload, float]]) -> Stake:
    afflictions = tuple((payload, share) for payload, share in chances if can_afflict(unit, payload))
    return replace(risked, afflictions=afflictions) if afflictions else risked


def stake_of_hits(rules: HouseRules, unit: Unit, hits: list[Spread], dice: tuple[Dice, ...]) -> Stake:
    """What several hits put at stake, each of which meets the thresholds alone."""
    return stake(rules, unit, reduce(Spread.or_higher, hits), dice, total=reduce(Spread.__add__, hits))


def is_loose(state: State, creature: Creature) -> bool:
    """Whether a push can shift it. One at a station or in total cover stays where it is."""
    ride = state.ride(creature)
    return ride is None or not (
        ride.design.station(creature.place) or place_cover(state, creature) is Cover.TOTAL
    )


def push(play: Resolution, creature: Creature, pusher: Unit, feet: int, rule: Rule) -> None:
    """Straight away from the pusher as far as there is room, or overboard."""
    state = play.state
    if not is_loose(state, creature):
        return
    if ride := state.ride(creature):
        play.emit(Placed(creature.name, room_for(state, creature, ride.facing), rule))
        fall_off(play, creature.name, ride.pace)
        return
    way = Facing.towards(state.box(pusher).centre, creature.box.centre)
    footing, at = state.board.footing(creature.size, creature.gait), creature.box[:2]
    for _ in range(feet // SQUARE_FEET):
        to = at[0] + way.step[0], at[1] + way.step[1]
        if footing.step(at, way) > Going.DIFFICULT or not is_free(state, creature, to):
            break
        at = to
    if at != creature.at:
        play.emit(Placed(creature.name, at, rule))
