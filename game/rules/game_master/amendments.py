"""The game master's word on a roll that has been made: the last move is taken back and played again."""

from collections.abc import Sequence
from dataclasses import replace

from game.rules import referee
from game.rules.commands import Amendment, Command, GmPick, GmReroll
from game.rules.events import Attacked, Event, Reacted, Rolled, Rule, StationChanged, TakenBack
from game.rules.powers.vocabulary import OPPORTUNITY_ATTACK, ReactionCall
from game.rules.refusal import Reason, Refusal
from game.rules.resolution import Reactor
from game.rules.rolls.caller import Answers, AnswerWanted, Caller, calls_of
from game.rules.rolls.dice import AMOUNTS, Cup, Favour, Reaction, Roll
from game.rules.space.board import Board
from game.rules.state import State


def takes_edge(rolled: Rolled) -> bool:
    """Whether advantage or disadvantage can be given to a roll after the fact."""
    return rolled.dc is not None or rolled.roll is Roll.CHECK or rolled.rule is Rule.INITIATIVE


def takes_bonus(rolled: Rolled) -> bool:
    """Whether a bonus can. One that is read off a table takes none."""
    return takes_edge(rolled) or rolled.roll in AMOUNTS


def play(
    before: State,
    command: Command | None,
    amended: Sequence[tuple[Sequence[Event], Amendment]],
    now: State,
    cup: Cup,
    answers: Answers | None,
    reactor: Reactor,
) -> tuple[State, tuple[Event, ...]]:
    """Play a command again from the state `before` it. A command of None is the opening move.

    `amended` is each outcome that it has had, with the amendment made to that. The last left `now`.
    """
    caller, newest = Caller(answers), amended[-1][1]
    for outcome, amendment in amended:
        _amend(caller, outcome, amendment)
    taken_back = _taking_back(now, before)
    try:
        if command is None:
            state, again = referee.begin(before, cup, caller)
        else:
            state, again = referee.play(
                before, command, cup, caller, reactor=_keeping(amended[-1][0], reactor)
            )
    except AnswerWanted as wanted:
        wanted.events = (taken_back, *wanted.events)
        raise
    if isinstance(newest, GmPick) and newest not in struck(before, again):
        raise Refusal(Reason.NOTHING_TO_PICK, machine=newest.vehicle, station=newest.station)
    return state, (taken_back, *again)


def _keeping(outcome: Sequence[Event], reactor: Reactor) -> Reactor:
    """A reaction that was taken is taken again, if its moment still comes."""
    taken = [(each.creature, each.reaction) for each in outcome if isinstance(each, Reacted)]
    taken += [
        (each.attacker, OPPORTUNITY_ATTACK)
        for each in outcome
        if isinstance(each, Attacked) and each.opportunity
    ]

    def react(state: State, call: ReactionCall, so_far: Sequence[Event]) -> Reaction | None:
        for option in call.options:
            if (call.creature, option) in taken:
                taken.remove((call.creature, option))
                return option
        return reactor(state, call, so_far)

    return react


def struck(before: State, events: Sequence[Event]) -> list[GmPick]:
    """The stations that Damaged Weapon struck in a move, each as the command that would pick it."""
    return [
        GmPick(event.machine, event.station)
        for event in events
        if isinstance(event, StationChanged)
        and event.now.damaged
        and not before.machines[event.machine].station_state(event.station).damaged
    ]


def _amend(caller: Caller, outcome: Sequence[Event], amendment: Amendment) -> None:
    """Have a caller keep an outcome's dice, but for what the amendment changes."""
    calls = calls_of(outcome)
    caller.kept.update(calls.values())
    if isinstance(amendment, GmPick):
        caller.picks[amendment.vehicle] = amendment.station
        return
    key = amendment.key
    if key not in calls:
        raise Refusal(Reason.NO_SUCH_ROLL, roll=key.roll, by=key.by)
    occasion, rolled = calls[key]
    if isinstance(amendment, GmReroll):
        del caller.kept[occasion]
    elif amendment.edge and not takes_edge(rolled):
        raise Refusal(Reason.ROLL_TAKES_NONE, roll=key.roll, what=amendment.edge)
    elif not takes_bonus(rolled):
        raise Refusal(Reason.ROLL_TAKES_NONE, roll=key.roll, what="a bonus")
    else:
        caller.favours.setdefault(occasion, []).append(Favour(key.roll, amendment.edge, amendment.bonus))


def _taking_back(now: State, before: State) -> TakenBack:
    present = {unit.name: unit for unit in now.units}
    changed = tuple(unit for unit in before.units if present.pop(unit.name, None) != unit)
    is_remade = _with_doors_open(now.board) != _with_doors_open(before.board)
    pairs = () if is_remade else zip(before.board.doors, now.board.doors, strict=True)
    return TakenBack(
        changed,
        tuple(present),
        tuple((number, door.closed) for number, (door, since) in enumerate(pairs) if door != since),
        before.order,
        before.queue,
        before.round,
        before.turn,
        before.tethers,
        before.board if is_remade else None,
        before.triggers if before.triggers != now.triggers else None,
        before.endless if before.endless != now.endless else None,
    )


def _with_doors_open(board: Board) -> Board:
    return replace(board, doors=tuple(replace(door, closed=False) for door in board.doors))
