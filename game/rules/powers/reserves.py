"""Slots, uses and recharge, and the rests that bring them back."""

from collections import Counter

from game.rules.events import ReservesChanged, Rule
from game.rules.powers.vocabulary import Effect, Power, Rest
from game.rules.refusal import Reason, Refusal
from game.rules.resolution import Resolution
from game.rules.rolls.checks import Check
from game.rules.rolls.dice import Roll
from game.rules.units.unit import Creature


def slots_left(creature: Creature) -> list[int]:
    """From the 1st level up."""
    return [most - creature.slots_spent.count(level) for level, most in enumerate(creature.stats.slots, 1)]


def uses_left(creature: Creature, power: Power) -> int | None:
    """None for one that is not counted."""
    most = power.uses or (1 if power.recharge else None)
    if most is None:
        return None
    sharers = [each for each in creature.stats.powers if each.pool == power.pool] if power.pool else [power]
    return max(0, most - sum(creature.uses_spent.count(each.id) for each in sharers))


def open_levels(creature: Creature, power: Power) -> list[int | None]:
    """Each level at which a creature has what a power takes, the lowest first."""
    if uses_left(creature, power) == 0 or (power.is_a_spell and _silencer(creature)):
        return []
    if not power.takes_a_slot:
        return [power.level]
    return [
        level for level, left in enumerate(slots_left(creature), 1) if left and level >= (power.level or 1)
    ]


def levels_to_offer(creature: Creature, power: Power) -> list[int | None]:
    """Of its `open_levels`, only the lowest unless a higher slot makes it better."""
    levels = open_levels(creature, power)
    return levels if power.grows else levels[:1]


def require_reserves(creature: Creature, power: Power, level: int | None) -> int | None:
    """The level at which it would be used: the one asked for, or else the lowest that is open."""
    levels = open_levels(creature, power)
    if levels and (level is None or level in levels):
        return levels[0] if level is None else level
    if power.is_a_spell and (effect := _silencer(creature)):
        raise Refusal(Reason.NO_SPELLS, creature=creature.name, effect=effect.name)
    if uses_left(creature, power) == 0:
        reason = Reason.NOT_RECHARGED if power.recharge else Reason.NO_USES
        raise Refusal(reason, creature=creature.name, power=power.name, rest=power.rest)
    if not power.takes_a_slot or (level is not None and level < (power.level or 0)):
        raise Refusal(Reason.LEVEL_UNFIT, power=power.name, level=level)
    raise Refusal(Reason.NO_SLOT, creature=creature.name, power=power.name, level=level or power.level)


def _silencer(creature: Creature) -> Effect | None:
    return next((effect for effect in creature.influences if effect.no_spells), None)


def expend(play: Resolution, name: str, power: Power, level: int | None) -> None:
    creature = play.state.creatures[name]
    if power.takes_a_slot and level:
        play.emit(ReservesChanged(name, (*creature.slots_spent, level), creature.uses_spent))
    elif uses_left(creature, power) is not None:
        play.emit(ReservesChanged(name, creature.slots_spent, (*creature.uses_spent, power.id)))


def recharge_check(creature: Creature, power: Power) -> Check:
    return Check(Roll.RECHARGE, Rule.RECHARGE, creature.name, 0, power.recharge, sides=6)


def recharge(play: Resolution, name: str) -> None:
    """As a creature's turn starts."""
    for power in play.state.creatures[name].stats.powers:
        creature = play.state.creatures[name]
        is_spent = power.recharge and power.id in creature.uses_spent
        if is_spent and play.passes(recharge_check(creature, power), power.name):
            still_spent = tuple(each for each in creature.uses_spent if each != power.id)
            play.emit(ReservesChanged(name, creature.slots_spent, still_spent))


def rested(creature: Creature, rest: Rest) -> ReservesChanged:
    if rest is Rest.LONG:
        return ReservesChanged(creature.name, (), ())
    slots = Counter(creature.slots_spent) - Counter(dict(enumerate(creature.stats.pact_slots, 1)))
    quick = {power.id for power in creature.stats.powers if power.rest is Rest.SHORT or power.recharge}
    uses = tuple(each for each in creature.uses_spent if each not in quick)
    return ReservesChanged(creature.name, tuple(slots.elements()), uses)
