"""The log for a reader who may not know some sides' numbers: what happened, but not by how much."""

from collections.abc import Sequence

from game.rules import commands, events
from game.rules.commands import Command
from game.rules.events import Event, Rolled, Rule
from game.rules.powers.vocabulary import ActiveEffect, Hazard, Patch
from game.rules.road.censor import subjects
from game.rules.rolls.dice import Dice, Roll
from game.rules.state import State
from game.rules.units.unit import Creature
from game.rules.values import replace
from game.words import terms
from game.words.knowing import Knows
from game.words.rolls import arithmetic, has_own_dc, rule_behind
from game.words.text import TextLine, Tone, line

_BOOKKEEPING = (
    events.ReservesChanged,
    events.TempHitPointsChanged,
    events.DeathSavesChanged,
    events.ConcentrationChanged,
    events.ReadiedChanged,
    events.StationChanged,
    events.Refuelled,
    events.Heaved,
    events.FavoursChanged,
)
_FACES_ONLY = Roll.SKID, Roll.MALFUNCTION


def tell_discreetly(
    state: State, event: Event, earlier: Sequence[Event], knows: Knows
) -> list[TextLine] | None:
    """None for an event that can be told in full."""

    def is_known(name: str) -> bool:
        return knows(_side(state, name))

    match event:
        case Rolled() if not is_known(event.by):
            return _tell_roll(
                state, replace(event, dice=Dice(event.dice.count, event.dice.sides)), event.dice.count == 1
            )
        case Rolled(dc=int()) if not _is_dc_known(state, event, earlier, knows):
            return _tell_roll(state, event, True)
        case events.Hurt(name, taken=taken, hp=hp) if not is_known(name):
            unit = state.unit(name)
            if isinstance(unit, Creature) and unit.hp and not hp:
                return [line(f"{name} is down", tone=Tone.DIRE)]
            return [line(f"{name} {'is hurt' if taken else 'takes no damage'}", tone=Tone.STRONG)]
        case events.HitPointsChanged(name, change) if not is_known(name):
            return [line(f"{name} {'recovers' if change > 0 else 'is hurt'}")] if change else []
        case events.Mishapped(name, mishap) if not is_known(name):
            title, tone = terms.MISHAPS[mishap]
            return [line(f"{name}: {title}", tone=tone)]
        case events.EffectBegan(name, active) if not knows(_side(state, active.source or name)):
            return [line(f"{name}: {active.effect.name}", tone=Tone.STRONG)]
        case events.PatchLaid(patch) if is_a_strangers(state, patch, knows):
            return [line(patch.hazard.name, tone=Tone.STRONG)]
        case events.Ruled(ruling) if is_private(state, ruling, knows):
            return []
        case _ if isinstance(event, _BOOKKEEPING) and not all(map(is_known, subjects(event))):
            return []
    return None


def is_private(state: State, command: Command | None, knows: Knows) -> bool:
    """Whether its own words would give a stranger's numbers or plans."""
    match command:
        case commands.Ready():
            return not knows(_side(state, state.turn.creature))
        case (
            commands.GmHitPoints(name)
            | commands.GmTemp(name)
            | commands.GmFavour(name)
            | commands.GmHeal(str(name))
            | commands.GmDamage(str(name))
        ):
            return not knows(_side(state, name))
    return False


def is_a_strangers(state: State, left: Patch | ActiveEffect, knows: Knows) -> bool:
    """Whether a hazard or an effect has its DC from a creature whose numbers the reader may not know."""
    is_the_game_masters = left.source is None and left.level is None
    return not (is_the_game_masters or knows(_side(state, left.source)))


def known_hazard(state: State, patch: Patch, knows: Knows) -> Hazard:
    """Without the DC of its save, if that is a stranger's."""
    hazard = patch.hazard
    if is_a_strangers(state, patch, knows):
        return replace(hazard, payload=replace(hazard.payload, dc=0))
    return hazard


def _side(state: State, name: str | None) -> str | None:
    unit = state.find(name) if name else None
    return unit.side if unit else None


def _is_dc_known(state: State, rolled: Rolled, earlier: Sequence[Event], knows: Knows) -> bool:
    """Whether the reader knows every side whose numbers a roll's AC or DC may come from."""
    attack = next((each for each in reversed(earlier) if isinstance(each, events.Attacked)), None)
    if rolled.roll is Roll.ATTACK and attack:
        return knows(_side(state, attack.target))
    if rolled.rule is Rule.GAME_MASTER or has_own_dc(rolled.roll, rolled.rule):
        return True
    return all(map(knows, (*state.side_names, None)))


def _tell_roll(state: State, rolled: Rolled, is_one_die: bool) -> list[TextLine]:
    """With no AC or DC. An amount is not told at all."""
    if not is_one_die or (rolled.passed is None and rolled.roll not in _FACES_ONLY):
        return []
    rule = rule_behind(rolled, state.rules)
    caption = [line(f"{rolled.by} · {rule}", tone=Tone.MUTED)] if rule else []
    return [*caption, arithmetic(replace(rolled, dc=None))]
