"""Putting an effect on a unit, and all that ends one, concentration included."""

from collections.abc import Callable
from functools import partial

from game.rules.events import ConcentrationChanged, EffectBegan, PatchGone, ReadiedChanged, Rule
from game.rules.powers.vocabulary import ActiveEffect, Effect, Lapse, Means, Power, When
from game.rules.resolution import Resolution
from game.rules.rolls.checks import Check, saving_throw
from game.rules.rolls.dice import Roll
from game.rules.units.stats import Ability, Condition
from game.rules.units.unit import Creature, Machine, Unit
from game.rules.values import replace

LEAST_CONCENTRATION_DC = 10


def takes_hold(unit: Unit, effect: Effect) -> bool:
    """An effect that brings conditions does nothing to a unit that can have none of them."""
    return not effect.conditions or bool(_open_conditions(unit, effect))


def _open_conditions(unit: Unit, effect: Effect) -> frozenset[Condition]:
    immunities = unit.defences.condition_immunities
    # What is proof against a charm is proof against all that comes with it.
    if isinstance(unit, Machine) or Condition.CHARMED in effect.conditions & immunities:
        return frozenset()
    return effect.conditions - immunities


def give(play: Resolution, name: str, active: ActiveEffect) -> None:
    """It takes the place of the same effect from the same source. Its end is worked out here."""
    state, effect = play.state, active.effect
    if not takes_hold(state.unit(name), effect):
        return
    end_where(
        play, name, Lapse.RENEWED, lambda each: (each.effect.id, each.source) == (effect.id, active.source)
    )
    unit = state.unit(name)
    own = unit.conditions.difference(*(each.imposed for each in unit.effects))
    active = replace(active, imposed=_open_conditions(unit, effect) - own)
    if effect.rounds is not None:
        user = active.source or state.turn.creature
        whose = user if effect.until.is_the_users or isinstance(unit, Machine) else name
        last_round = state.round + effect.rounds - (1 if whose in state.to_come else 0)
        active = replace(active, last_round=last_round, timed_by=whose)
    play.emit(EffectBegan(name, active))
    if Condition.UNCONSCIOUS in active.imposed:
        play.set_condition(name, Condition.PRONE)
    if effect.no_spells and isinstance(unit, Creature):
        end_concentration(play, name)


def end_where(play: Resolution, name: str, lapse: Lapse, ends: Callable[[ActiveEffect], object]) -> None:
    for active in play.state.unit(name).effects:
        if ends(active):
            play.end_effect(name, active, lapse)


def lapse_on(play: Resolution, name: str, lapse: Lapse) -> None:
    """End a unit's effects that do not outlast what has just happened."""
    if play.state.unit(name).effects:
        end_where(play, name, lapse, lambda each: lapse in each.effect.ends_on)


def lift_condition(play: Resolution, name: str, condition: Condition) -> None:
    """With any effect that brought it."""
    end_where(play, name, Lapse.LIFTED, lambda each: condition in each.effect.conditions)
    play.set_condition(name, condition, on=False)


def expire(play: Resolution, whose: str | None, at_start: bool = False) -> None:
    """End what runs out as a creature's turn starts or ends, or with None as the round does."""
    state = play.state
    for units in (state.machines, state.creatures):
        for unit in units.values():
            if unit.effects:
                end_where(play, unit.name, Lapse.TIME, partial(_runs_out, state.round, whose, at_start))
    for patch in state.board.patches:
        if (
            patch.last_round is not None
            and patch.last_round <= state.round
            and whose in (None, patch.timed_by)
        ):
            play.emit(PatchGone(patch.number))


def _runs_out(round: int, whose: str | None, at_start: bool, active: ActiveEffect) -> bool:
    is_the_moment = active.timed_by == whose and (active.effect.until.is_at_start or not at_start)
    return active.last_round is not None and active.last_round <= round and (is_the_moment or not whose)


def ending_saves(creature: Creature) -> list[tuple[ActiveEffect, Check]]:
    """Those that it makes as its turn ends."""
    return [
        (each, saving_throw(creature, each.save, each.dc, Rule.EFFECT, circumstances=magic_if(each.level)))
        for each in creature.effects
        if each.effect.save_ends and each.save
    ]


def magic_if(level: int | None) -> tuple[When, ...]:
    """The circumstances of a save against a spell of some level, or against what is no spell."""
    return () if level is None else (When.MAGIC,)


def concentrate(play: Resolution, name: str, power: Power) -> None:
    end_concentration(play, name)
    play.emit(ConcentrationChanged(name, power.name))


def end_concentration(play: Resolution, name: str) -> None:
    creature = play.state.creatures[name]
    if creature.concentration is None:
        return
    play.emit(ConcentrationChanged(name, None))
    if holds_a_spell(creature):
        play.emit(ReadiedChanged(name, None))
    for patch in play.state.board.patches:
        if patch.needs_concentration and patch.source == name:
            play.emit(PatchGone(patch.number))
    for unit in play.state.units:
        end_where(
            play,
            unit.name,
            Lapse.CONCENTRATION,
            lambda each: each.needs_concentration and each.source == name,
        )


def holds_a_spell(creature: Creature) -> bool:
    readied = creature.readied
    return readied is not None and readied.means is Means.POWER and readied.level is not None


def keep_concentration(play: Resolution, name: str, damage: int) -> None:
    creature = play.state.creatures[name]
    if creature.concentration:
        dc, busy = max(LEAST_CONCENTRATION_DC, damage // 2), (When.CONCENTRATING,)
        save = saving_throw(
            creature, Ability.CON, dc, Rule.CONCENTRATION, circumstances=busy, roll=Roll.CONCENTRATION
        )
        if creature.is_incapacitated or not play.passes(save, creature.concentration):
            end_concentration(play, name)
