"""The game master's word on a roll that has been made: the last move is taken back and played again."""

from collections.abc import Sequence

from game.rules import referee
from game.rules.caller import Answers, Caller, RollWanted, rolls_of
from game.rules.commands import Amendment, Command, GmAdjust, GmPick, GmReroll
from game.rules.dice import AMOUNTS, Cup, Favour, Roll
from game.rules.events import Event, Rolled, Rule, StationChanged, TakenBack
from game.rules.refusal import Reason, Refusal
from game.rules.state import State


def takes_edge(rolled: Rolled) -> bool:
    return rolled.dc is not None or rolled.roll is Roll.CHECK or rolled.rule is Rule.INITIATIVE


def takes_bonus(rolled: Rolled) -> bool:
    return takes_edge(rolled) or rolled.roll in AMOUNTS


def play(
    before: State,
    command: Command | None,
    amendments: Sequence[Amendment],
    now: State,
    events: Sequence[Event],
    cup: Cup,
    answers: Answers | None,
) -> tuple[State, tuple[Event, ...]]:
    """Play a command again from the state `before` it, with all its amendments, of which the last is new.

    `now` and `events` are how it last turned out. A command of None is the opening move.
    """
    caller, newest = Caller(answers, rolls_of(events)), amendments[-1]
    _require_amendable(caller, newest)
    for each in amendments:
        if isinstance(each, GmAdjust):
            caller.favours.setdefault(each.key, []).append(Favour(each.key.roll, each.edge, each.bonus))
        elif isinstance(each, GmPick):
            caller.picks[each.vehicle] = each.station
    if isinstance(newest, GmReroll):
        del caller.kept[newest.key]
    taken_back = _taking_back(now, before)
    try:
        if command is None:
            state, again = referee.begin(before, cup, caller)
        else:
            state, again = referee.play(before, command, cup, caller)
    except RollWanted as wanted:
        raise RollWanted(wanted.question, (taken_back, *wanted.events)) from None
    if isinstance(newest, GmPick) and newest not in struck(before, again):
        raise Refusal(Reason.NOTHING_TO_PICK, machine=newest.vehicle, station=newest.station)
    return state, (taken_back, *again)


def struck(before: State, events: Sequence[Event]) -> list[GmPick]:
    """The stations that Damaged Weapon struck in a move, each as the command that would pick it."""
    return [
        GmPick(event.machine, event.station)
        for event in events
        if isinstance(event, StationChanged)
        and event.now.damaged
        and not before.machines[event.machine].station_state(event.station).damaged
    ]


def _require_amendable(caller: Caller, amendment: Amendment) -> None:
    if isinstance(amendment, GmPick):
        return
    key = amendment.key
    if key not in caller.kept:
        raise Refusal(Reason.NO_SUCH_ROLL, roll=key.roll, by=key.by)
    if isinstance(amendment, GmAdjust):
        if amendment.edge and not takes_edge(caller.kept[key]):
            raise Refusal(Reason.ROLL_TAKES_NONE, roll=key.roll, what=amendment.edge)
        if not takes_bonus(caller.kept[key]):
            raise Refusal(Reason.ROLL_TAKES_NONE, roll=key.roll, what="a bonus")


def _taking_back(now: State, before: State) -> TakenBack:
    present = {unit.name: unit for unit in now.units}
    changed = tuple(unit for unit in before.units if present.pop(unit.name, None) != unit)
    doors = tuple(
        (number, door.closed)
        for number, door in enumerate(before.board.doors)
        if door.closed != now.board.doors[number].closed
    )
    return TakenBack(
        changed, tuple(present), doors, before.order, before.queue, before.round, before.turn, before.tethers
    )
