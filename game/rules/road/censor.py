"""One event or command, without what it says of secrets."""

from collections.abc import Set

from game.rules import commands, events
from game.rules.commands import Command
from game.rules.events import Event, Rule
from game.rules.state import State
from game.rules.values import replace

Names = Set[str]

_NAMING = "unit", "machine", "creature", "attacker", "target", "vehicle", "who"
"""The fields in which events and commands name the units that they are about."""


def subjects(told: Event | Command) -> set[str]:
    match told:
        case events.Rolled(by=name) | events.FailedOutright(by=name):
            return {name}
        case commands.GmAdd(name=name, machine=machine):
            return {name, machine or name}
        case events.Arrived(newcomer):
            return {newcomer.name, newcomer.aboard or newcomer.name}
        case events.Tethered(tether) | events.Untethered(tether):
            return {tether.rig, tether.target or tether.rig}
        case commands.GmReroll(key) | commands.GmAdjust(key):
            return {key.by}
    values = (getattr(told, field, None) for field in _NAMING)
    return {each for each in values if isinstance(each, str)}


def public_command(command: Command, unknown: Names) -> Command | None:
    """None if it cannot be told at all."""
    match command:
        case commands.GmTrigger() | commands.GmHazard(hidden=True):
            return None
        case commands.GmHide(hidden=False):
            return command
        case _ if subjects(command) & unknown:
            return None
        case commands.GmDamage(spared=spared) | commands.GmHeal(spared=spared):
            return replace(command, spared=_known(spared, unknown))
        case commands.UsePower(targets=targets):
            return replace(command, targets=_known(targets, unknown))
    return command


def public_event(event: Event, seen: State, unknown: Names, unseen: Names) -> Event | None:
    """None if it cannot be told at all. `seen` is what was known before it. The `unseen` are invisible."""
    match event:
        case events.Concealed(hidden=False):
            return None if event.unit in unknown else event
        case _ if subjects(event) & unknown:
            return None
        case events.TriggerSet() | events.TriggerEnded() | events.Ruled(is_refused=True):
            return None
        case events.Rolled(rule=Rule.ROLL_OFF) | events.TurnBegan(None):
            # A tie tells of a rival, and a pause between turns of a trigger.
            return None
        case events.Walked(name) | events.Placed(name) if name in unseen and not seen.unit(name).aboard:
            return None
        case events.TurnChanged(turn):
            if turn.creature in unknown or turn.creature in unseen:
                return None
            return events.TurnChanged(replace(turn, rammed=turn.rammed - unknown))
        case events.Ruled(ruling):
            public = public_command(ruling, unknown)
            return events.Ruled(public) if isinstance(public, commands.GmCommand) else None
        case events.OrderSet(initiatives):
            known = tuple(each for each in initiatives if each[0] not in unknown)
            is_old = known == tuple((name, seen.creatures[name].initiative) for name in seen.order)
            return None if is_old else events.OrderSet(known)
        case events.Queued(queue):
            return None if _known(queue, unknown) == seen.to_come else events.Queued(_known(queue, unknown))
        case events.PatchLaid(patch) if patch.hidden:
            return None
        case events.PatchGone(number) if all(each.number != number for each in seen.board.patches):
            return None
        case events.Hurt(by=by) if by in unknown:
            return replace(event, by=None)
        case events.PowerUsed(targets=targets):
            return replace(event, targets=_known(targets, unknown))
        case events.Attacked(covering=covering) if covering.name in unknown:
            return replace(event, covering=replace(covering, name="something"))
        case events.EffectBegan(active=active) | events.EffectEnded(active=active) if (
            active.source in unknown
        ):
            return replace(event, active=replace(active, source=None, timed_by=None))
    return event


def _known(names: tuple[str, ...], unknown: Names) -> tuple[str, ...]:
    return tuple(name for name in names if name not in unknown)
