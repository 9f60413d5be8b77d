"""Which reaction the computer takes."""

from collections.abc import Sequence

from game.bot.situation import Situation
from game.bot.style import TEMPERS, Style
from game.bot.worth.prices import boon, loss
from game.bot.worth.reserves import reserve_price, slot_price
from game.rules.commands import UsePower
from game.rules.events import Event
from game.rules.powers.strength import payload_of
from game.rules.powers.using import aimed
from game.rules.powers.vocabulary import Power, Provocation, ReactionCall
from game.rules.refusal import Refusal
from game.rules.road.knowledge import known_to
from game.rules.rolls.dice import Reaction
from game.rules.rolls.odds import Stake
from game.rules.state import State
from game.rules.units.unit import Unit

HELD_SHOT = 4.0
"""Points for keeping the reaction that a readied shot is waiting for."""


def react(state: State, call: ReactionCall, so_far: Sequence[Event] = ()) -> Reaction | None:
    """The one that gains the most beyond what it spends, if any does."""
    if call.provocation is Provocation.LEAVES_REACH:
        return call.options[0]
    state = known_to(state, {state.creatures[call.creature].side})
    creature = state.creatures[call.creature]
    if call.other not in state.creatures and call.other not in state.machines:
        return None
    seen = Situation(state, creature, TEMPERS[Style.BALANCED])
    best, most = None, HELD_SHOT if creature.readied else 0.0
    for option in call.options:
        if power := creature.stats.power(option.power):
            worth = _gain(seen, call, power, option.level) - reserve_price(state, power, option.level)
            if worth > most:
                best, most = option, worth
    return best


def _gain(seen: Situation, call: ReactionCall, power: Power, level: int | None) -> float:
    other = seen.state.unit(call.other)
    match call.provocation:
        case Provocation.IS_HIT:
            return _spared(seen, call, power)
        case Provocation.HITS:
            mean = sum(each.dice.mean for each in payload_of(seen.actor.stats, power, level).damage)
            times = 2 if call.margin is None else 1
            more = _wound(seen, other, times * (call.amount + mean)) - _wound(
                seen, other, times * call.amount
            )
            return more if seen.is_hostile(other) else 0.0
        case Provocation.SPELL:
            is_sure = (level or 0) >= call.amount
            return (4 + 2 * slot_price(int(call.amount))) * (1 if is_sure else 0.5) if call.amount else 0.0
        case _:
            return _retaliation(seen, power, level, other)


def _wound(seen: Situation, unit: Unit, damage: float) -> float:
    if not unit.hp:
        return 0.0
    return loss(Stake(unit.name, damage, 1.0), unit.hp + unit.temp_hp, seen.price(unit))


def _spared(seen: Situation, call: ReactionCall, power: Power) -> float:
    """Armor that would not turn this hit is kept for one that it would."""
    effect, creature = power.payload.effect, seen.actor
    damage = call.amount * (2 if call.margin is None else 1)
    whole = _wound(seen, creature, damage)
    if effect and call.margin is not None and call.margin < effect.ac:
        return whole + boon(effect, seen.price(creature))
    if power.softens or (effect and effect.resistances):
        # A blow that would fell it either way may yet roll low.
        return max(whole - _wound(seen, creature, damage / 2), whole / 4)
    return boon(effect, seen.price(creature)) if effect and not effect.ac else 0.0


def _retaliation(seen: Situation, power: Power, level: int | None, other: Unit) -> float:
    state, command = seen.state, UsePower(power.id, (other.name,) if power.range else ())
    try:
        stakes = aimed(state, seen.actor, power, level, command).odds(state).stakes
    except Refusal:
        return 0.0
    units = [state.unit(each.unit) for each in stakes]
    return sum(
        seen.gain(stake, unit) + ((stake.healed or 0) if seen.is_friendly(unit) else 0)
        for stake, unit in zip(stakes, units, strict=True)
        if unit.hp
    )
