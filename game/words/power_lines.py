"""The log's lines for powers, effects, reactions and the dying."""

from dataclasses import replace

from game.rules import commands, events
from game.rules.commands import Command
from game.rules.events import Event
from game.rules.powers.reserves import slots_left, uses_left
from game.rules.powers.vocabulary import Lapse
from game.rules.state import State
from game.rules.units.stats import Condition
from game.rules.units.unit import Creature
from game.words.powers import effect_summary, lapse_text, ordinal, power_name, readied_text, tally_text
from game.words.text import TextLine, Tone, line, listed, muted, plural, sentence, unit_name


def tell_power(state: State, event: Event, command: Command | None) -> list[TextLine]:
    """The lines for one event, given the state just before it. None of them for any other kind."""
    match event:
        case events.PowerUsed(name, power):
            return _tell_use(
                state.creatures[name],
                power,
                is_titled=name == state.turn.creature and isinstance(command, commands.UsePower),
            )
        case events.ReservesChanged() if not isinstance(command, commands.GmRest):
            return _tell_reserves(state.creatures[event.creature], event)
        case events.EffectBegan(unit, active):
            effect = replace(
                active.effect,
                conditions=active.effect.conditions - state.unit(unit).defences.condition_immunities,
            )
            summary = effect_summary(effect)
            return [
                line(f"{unit}: {effect.name}", tone=Tone.STRONG),
                *([muted(sentence(summary))] if summary else []),
            ]
        case events.EffectEnded(unit, active, lapse) if lapse is not Lapse.RENEWED:
            return [line(f"{active.effect.name} on {unit} {lapse_text(lapse)}")]
        case events.ConcentrationChanged(name, None) if not state.creatures[name].readied:
            return [muted(f"{name} no longer concentrates on {state.creatures[name].concentration}")]
        case events.TempHitPointsChanged(name, temp_hp) if not isinstance(command, commands.GmTemp):
            return [line(f"{name} has {plural(temp_hp, 'temporary hit point')}", tone=Tone.GOOD)]
        case events.DeathSavesChanged(name, passes, failures) if passes or failures:
            return [line(f"{name}'s death saves: {tally_text(passes, failures)}", tone=Tone.WARNING)]
        case events.ConditionChanged(name, Condition.STABLE, True):
            return [line(f"{name} is stable", tone=Tone.GOOD)]
        case events.ConditionChanged(name, Condition.DEAD, True):
            return [line(f"{name} is dead", tone=Tone.DIRE)]
        case events.ReadiedChanged(name, None) if readied := state.creatures[name].readied:
            return [muted(f"{name} no longer holds {readied_text(state, state.creatures[name], readied)}")]
        case events.Sprang(name, target, feet):
            who = unit_name(state.creatures[name])
            return [line(who, f" was ready for {target}, now {feet} ft away", tone=Tone.STRONG)]
        case events.Reacted(name, _, reaction, is_free):
            creature = state.creatures[name]
            deed = f" {'adds' if is_free else 'reacts with'} {power_name(creature, reaction.power)}"
            return [line(unit_name(creature), deed, tone=Tone.STRONG)]
        case events.Foiled(name, what):
            return [line(f"{name} foils the {what}", tone=Tone.GOOD)]
    return []


def _tell_use(user: Creature, name: str, is_titled: bool) -> list[TextLine]:
    power = next((each for each in user.stats.powers if each.name == name), None)
    if power and not power.is_played:
        return [
            line("The game master rules on it", tone=Tone.WARNING),
            *([muted(power.text)] if power.text else []),
        ]
    return [] if is_titled or (power and power.on) else [line(f"{user.name} uses {name}")]


def _tell_reserves(before: Creature, event: events.ReservesChanged) -> list[TextLine]:
    after = replace(before, slots_spent=event.slots_spent, uses_spent=event.uses_spent)
    if len(after.slots_spent) > len(before.slots_spent):
        level = after.slots_spent[-1]
        left = dict(enumerate(slots_left(after), 1)).get(level, 0)
        return [muted(f"A {ordinal(level)}-level slot: {left} left")]
    is_spent = len(after.uses_spent) > len(before.uses_spent)
    power = before.stats.power(after.uses_spent[-1]) if is_spent else None
    return [muted(f"{plural(uses_left(after, power) or 0, 'use')} left")] if power and power.uses else []


def use_deed(actor: Creature, command: commands.UsePower) -> str:
    """What follows the user's name in an entry's title."""
    power = actor.stats.power(command.power)
    verb = "casts" if power and power.is_a_spell else "uses"
    targets = [
        name for name in dict.fromkeys(command.targets) if name != actor.name or len(command.targets) > 1
    ]
    return f"{verb} {power_name(actor, command.power)}" + (f" on {listed(targets)}" if targets else "")
