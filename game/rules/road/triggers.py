"""Triggers: the game master's moves, made as a round starts or as a unit enters a zone."""

from collections.abc import Iterable, Iterator

from game.rules import commands
from game.rules.commands import TriggerOrder
from game.rules.events import Ruled, TriggerEnded, TriggerSet
from game.rules.refusal import Reason, Refusal
from game.rules.resolution import Plan, Resolution, RulingPlan, stating
from game.rules.space.grid import Box, Square, footprint
from game.rules.state import State, Trigger
from game.rules.units.unit import Unit
from game.rules.values import replace

UNTRIGGERABLE = commands.Amendment | commands.GmTurn | commands.GmPlayOn | commands.GmEndless | commands.GmEnd
"""These speak of the moment at which they are said, so no trigger can make them."""


def plan_trigger(state: State, command: commands.GmTrigger) -> Plan:
    trigger = next((each for each in state.triggers if each.name == command.trigger), None)
    if trigger is None:
        raise Refusal(Reason.NO_SUCH_TRIGGER, name=command.trigger)
    if command.order is TriggerOrder.FIRE:
        return RulingPlan(lambda play: fire(play, trigger))
    if command.order is TriggerOrder.CANCEL:
        return stating(TriggerEnded(trigger.name, False))
    return stating(TriggerSet(replace(trigger, round=max(trigger.round, state.round) + command.rounds)))


def fire(play: Resolution, trigger: Trigger) -> None:
    """A move that cannot be made is told of, and the others are still made."""
    if play.check is None or trigger not in play.state.triggers:
        return
    play.emit(TriggerEnded(trigger.name, True))
    for ruling in trigger.rulings:
        try:
            plan = play.check(play.state.copy(), ruling)
        except Refusal:
            play.emit(Ruled(ruling, is_refused=True))
        else:
            play.emit(Ruled(ruling))
            plan.resolve(play)


def due_this_round(state: State) -> list[Trigger]:
    return [each for each in state.triggers if each.zone is None and each.round <= state.round]


def fire_for_those_who_entered(play: Resolution) -> None:
    state, start = play.state, play.start
    for trigger, zone in list(_watching(state)):
        if _inside(state, trigger, zone) - _inside(start, trigger, zone):
            fire(play, trigger)


def first_entry(play: Resolution, mover: str, path: Iterable[Square]) -> int | None:
    """The number of the first step by which the mover sets a trigger off."""
    state = play.state
    moving = state.unit(mover)
    together = [unit for unit in state.units if state.body(unit) is moving]
    zones = [
        zone
        for trigger, zone in _watching(state)
        if {unit.name for unit in together if _is_awaited(trigger, unit)} - _inside(play.start, trigger, zone)
    ]
    if not (zones and play.check):
        return None
    boxes = (footprint(at, moving.size) for at in path)
    return next((step for step, box in enumerate(boxes) if any(map(box.overlaps, zones))), None)


def _watching(state: State) -> Iterator[tuple[Trigger, Box]]:
    for trigger in state.triggers:
        if trigger.round <= state.round and (zone := state.board.zones.get(trigger.zone or "")):
            yield trigger, zone


def _is_awaited(trigger: Trigger, unit: Unit) -> bool:
    return trigger.side in (None, unit.side)


def _inside(state: State, trigger: Trigger, zone: Box) -> set[str]:
    return {
        unit.name for unit in state.units if _is_awaited(trigger, unit) and state.box(unit).overlaps(zone)
    }
