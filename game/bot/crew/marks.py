"""What one power would be worth on each unit that it could reach."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from game.bot.situation import Situation
from game.bot.worth.prices import Price, boon, loss
from game.bot.worth.profiles import Blow, Profile, Rules, casts, reach_of
from game.rules.options import is_harmful
from game.rules.powers.aiming import is_touched
from game.rules.powers.effects import takes_hold
from game.rules.powers.strength import amount_of, most_targets
from game.rules.powers.vocabulary import ActiveEffect, Effect, Power
from game.rules.space.grid import SQUARE_FEET
from game.rules.turns.economy import movement_left
from game.rules.units.unit import Creature, Unit
from game.rules.values import replace

SPARING = 2
"""How much more a friend's wound counts when it is our own power that deals it."""

HURT = 0.6
"""The share of its hit points above which a creature is not worth healing."""

FIGHTING, NEARING = 150, 300
"""Feet from the enemy within which an effect counts in full, and by half."""


class Mark(NamedTuple):
    """A unit, and our side's points for reaching it. Each further dart at it is a mark of its own."""

    gain: float
    unit: Unit
    feet: int
    """From how far off that holds."""
    hit: float = 1.0
    """The chance that went into it, for an attack."""


def marks(seen: Situation, user: Profile, power: Power, level: int | None, slack: int = 0) -> list[Mark]:
    """For all that is in reach, or within `slack` feet of it. Terrain gives no cover here."""
    reach = reach_of(power)
    near = [(unit, feet) for unit, feet in seen.everyone if feet <= reach + slack]
    if not (power.range or power.area):
        near = [(seen.actor, SQUARE_FEET)]
    if is_harmful(power):
        return list(_harms(seen, user, power, level, near, slack))
    return [
        Mark(gain if seen.is_friendly(unit) else -gain, unit, reach)
        for unit, _ in near
        if (power.area or power.dispels or seen.is_friendly(unit)) and is_touched(power, unit)
        if (gain := _benefit(seen, power, level, unit))
    ]


def _harms(
    seen: Situation, user: Profile, power: Power, level: int | None, near: list[tuple[Unit, int]], slack: int
) -> Iterator[Mark]:
    actor, effect, rules = seen.actor, power.payload.effect, seen.forces.rules
    takes_friends = power.area and not power.selective
    for unit, feet in near:
        is_hostile = unit.name in seen.hostile
        if not (is_hostile or (takes_friends and (power.range or unit is not actor))):
            continue
        if not unit.hp and isinstance(unit, Creature):
            if unit.clings_to_life and power.payload.damage and not is_hostile:
                yield Mark(-seen.price(unit).whole / 2, unit, reach_of(power))
            continue
        together = not power.area and actor.aboard is not None and unit.aboard == actor.aboard
        is_afflicted = effect is not None and _bears(unit, effect)
        target = seen.profile(unit), unit.hp + unit.temp_hp, seen.price(unit), is_afflicted
        for blow, losses in _losses(user, power, level, rules, together, *target):
            if blow.nearest <= feet <= blow.farthest + slack:
                weight = 1 if is_hostile else -SPARING * seen.temper.harm
                yield from (Mark(weight * each, unit, blow.farthest, blow.hit) for each in losses)
                break


@lru_cache(maxsize=1 << 13)
def _losses(
    user: Profile,
    power: Power,
    level: int | None,
    rules: Rules,
    together: bool,
    target: Profile,
    hp: int,
    price: Price,
    is_afflicted: bool,
) -> list[tuple[Blow, list[float]]]:
    """For each band of range, what each dart adds to the target's loss."""
    found = []
    for blow in casts(user, target, power, level, rules, together):
        stake = replace(blow.stake, afflictions=()) if is_afflicted else blow.stake
        volleys = [
            replace(stake, damage=darts * stake.damage, hurt=1 - (1 - stake.hurt) ** darts)
            for darts in range(2, most_targets(power, level) + 1 if power.repeats else 0)
        ]
        totals = [0.0, *(loss(each, hp, price) for each in (stake, *volleys))]
        found.append((blow, [more - less for less, more in pairwise(totals) if more > less]))
    return found


def _bears(unit: Unit, effect: Effect) -> bool:
    """Whether the effect would add nothing to what it has."""
    is_senseless = isinstance(unit, Creature) and unit.is_incapacitated
    if effect.conditions and (is_senseless or effect.conditions <= unit.conditions):
        return True
    return any(each.id == effect.id for each in unit.influences)


def _benefit(seen: Situation, power: Power, level: int | None, unit: Unit) -> float:
    """The points that a power which does no harm is worth to a unit's own side."""
    price, stats, gain = seen.price(unit), seen.actor.stats, 0.0
    if power.dispels:
        spells = (each.effect for each in unit.effects if each.level is not None)
        gain -= sum(boon(effect, price) for effect in spells)
    if not isinstance(unit, Creature):
        return gain
    if power.heal:
        gain += _healing(unit, price, amount_of(stats, power, level, power.heal).mean, power.revives)
    elif power.stabilises:
        gain += first_aid(unit)
    if not unit.hp:
        return gain
    if cured := power.cures & unit.conditions:
        gain -= boon(Effect("", "", cured, save_ends=True), price)
    if power.temp_hp and not unit.temp_hp:
        amount = amount_of(stats, power, level, power.temp_hp).mean
        gain += _imminence(seen, unit) * 0.3 * price.whole * amount / (unit.hp + amount)
    if (effect := power.payload.effect) and takes_hold(unit, effect) and not _bears(unit, effect):
        gain += _imminence(seen, unit) * _strengthening(seen, unit, effect)
    return gain


def _healing(creature: Creature, price: Price, amount: float, revives: bool) -> float:
    lacks = creature.max_hp - creature.hp
    if not creature.hp:
        is_brought_round = creature.clings_to_life or revives
        return price.whole * (0.5 + 0.2 * min(1, amount / lacks)) if is_brought_round else 0.0
    if creature.hp > HURT * creature.max_hp:
        return 0.0
    amount = min(amount, lacks)
    return 0.4 * price.whole * amount / (creature.hp + amount)


def first_aid(creature: Creature) -> float:
    """What it is worth that a dying creature is made stable. It is no nearer to fighting."""
    return 4.0 + 6.0 * creature.death_failures


def _strengthening(seen: Situation, bearer: Creature, effect: Effect) -> float:
    state = seen.state
    if bearer.is_incapacitated or (effect.no_spells and bearer.concentration):
        return 0.0
    ac = replace(bearer, effects=(*bearer.effects, ActiveEffect(effect))).ac - bearer.ac
    is_acting = bearer is seen.actor
    if is_acting and effect.rounds == 1 and not (seen.has_action or state.turn.attacks_left):
        return 0.0
    walk = 0 if bearer.aboard else movement_left(state, bearer) if is_acting else bearer.speed
    is_in_melee = bool(bearer.stats.reach) and _nearest_foe(seen, bearer) <= bearer.stats.reach + walk
    if bearer.aboard and (effect.speed or effect.fly or effect.speed_percent != 100):
        effect = replace(effect, speed=0, fly=0, speed_percent=100)
    if effect.extra and not (is_in_melee or bearer.stats.shoots):
        return 0.0
    return boon(effect, seen.price(bearer), ac, is_in_melee)


def _imminence(seen: Situation, creature: Creature) -> float:
    feet = _nearest_foe(seen, creature)
    return 1.0 if feet <= FIGHTING else 0.5 if feet <= NEARING else 0.0


def _nearest_foe(seen: Situation, creature: Creature) -> float:
    if creature.aboard == seen.actor.aboard and (creature.aboard or creature is seen.actor):
        return seen.nearest_foe
    return min((seen.state.distance(creature, foe) for foe in seen.foes), default=float("inf"))
