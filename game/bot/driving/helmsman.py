"""At the helm: following the best line a move at a time, without planning again for each."""

from typing import NamedTuple

from game.bot.caches import last_call
from game.bot.decision import Decision
from game.bot.driving.aims import AWAY
from game.bot.driving.scoring import ChosenLine, choose_line
from game.bot.situation import Situation
from game.bot.style import Temper
from game.bot.tables.helm_graph import HelmNode, helm_graph
from game.rules.commands import Command, Drive, Ram, Segment, Steer
from game.rules.driving.course import handling
from game.rules.driving.helm import SEGMENTS, Spent, TurnKind, Use
from game.rules.driving.reach import steer_to
from game.rules.space.grid import Box, Facing
from game.rules.state import Halt, State
from game.rules.units.unit import Band, Machine
from game.rules.values import replace
from game.words.text import percent

_TURNS = {TurnKind.CAREFUL: "careful turn", TurnKind.FAST: "Fast turn", TurnKind.DRIFT: "Drift turn"}


class LineAhead(NamedTuple):
    """The next move of the best line, and how that line ends."""

    decision: Decision
    end: Box
    keeps_action: bool
    rams: bool


def line_ahead(seen: Situation, machine: Machine) -> LineAhead | None:
    """None if the machine cannot move, or is best left where it is."""
    state, turn = seen.state, seen.state.turn
    if machine.is_inert or turn.machine != machine.name or turn.halt not in (None, Halt.COLLISION):
        return None
    if turn.travelled and turn.spent.action in (Use.ATTACK, Use.DODGE):
        return None
    graph = helm_graph(handling(state, machine), state.rules.diagonals)
    node = graph.at(turn.spent, turn.odd_diagonal, machine.is_rig and machine.facing.is_diagonal)
    if not (node.steps or node.bends):
        return None
    choice, moves = _rig_moves(seen, machine, node) if machine.is_rig else _vehicle_moves(seen, machine)
    if choice is None or not moves:
        return None
    reason = f"{_deed(choice, moves)} {choice.purpose}"
    return LineAhead(Decision(moves[0], reason), choice.end, choice.keeps_action, choice.rams)


Moves = tuple[ChosenLine | None, tuple[Command, ...]]
"""A line, and what is left of it."""


def _rig_moves(seen: Situation, rig: Machine, node: HelmNode) -> Moves:
    """Until it turns, a rig's start can be worked out. If it is on the line from there, that line goes on."""
    state, turn = seen.state, seen.state.turn
    start = _rewound(state, rig)
    if start:
        choice = _remembered(start, seen.temper)
        if turn.spent == start.turn.spent:
            return choice, choice.commands if choice else ()
        if choice and turn.travelled == choice.run_up:
            if choice.turn is None:
                return choice, ()
            for bend in node.bends:
                if bend.kind is choice.turn:
                    steer = next(each for each in choice.commands if isinstance(each, Steer))
                    return choice, (*[Segment()] * bend.extra, steer)
    choice = choose_line(seen, rig)
    return choice, choice.commands if choice else ()


def _rewound(state: State, rig: Machine) -> State | None:
    """The state as it was before the rig drove, if it has only gone straight and met nothing."""
    turn, (x, y), (dx, dy) = state.turn, rig.at, rig.facing.step
    if turn.spent.turned or turn.halt or turn.rammed or state.tethers:
        return None
    feet, odd = turn.travelled, False
    while feet > 0:
        length, odd = state.rules.diagonals.stride(rig.facing, odd)
        x, y, feet = x - dx, y - dy, feet - length
    if feet or odd != turn.odd_diagonal or not state.board.footing(rig.size, rig.gait).stands((x, y)):
        return None
    uses = turn.spent.movement, turn.spent.bonus, turn.spent.action
    movement, bonus, action = (None if use in SEGMENTS else use for use in uses)
    start = state.copy()
    start.machines[rig.name] = replace(rig, at=(x, y), band=Band.STOPPED, moved_round=0)
    spent = Spent(movement, bonus, action, wobbling=turn.spent.wobbling)
    start.turn = replace(turn, spent=spent, travelled=0, odd_diagonal=False)
    return start


def _vehicle_moves(seen: Situation, vehicle: Machine) -> Moves:
    """A vehicle turns freely, so its next leg is planned without regard to its facing."""
    start, turn = seen.state.copy(), seen.state.turn
    if vehicle.can_steer:
        start.machines[vehicle.name] = replace(vehicle, facing=Facing.N)
    if turn.spent.action is Use.DRIVE and not turn.travelled:
        start.turn = replace(turn, spent=replace(turn.spent, action=None, feet=0))
    choice = _remembered(start, seen.temper)
    if choice is None or not isinstance(choice.commands[-1], Drive | Ram):
        return None, ()
    turns = steer_to(vehicle.facing, choice.facing)
    # Cornered, each way out looks better from the other.
    if turn.travelled and len(turns) > 1 and choice.purpose == AWAY:
        return None, ()
    return choice, (*turns, choice.commands[-1])


@last_call
def _remembered(state: State, temper: Temper) -> ChosenLine | None:
    assert state.actor
    seen = Situation(state, state.actor, temper)
    assert seen.ride
    return choose_line(seen, seen.ride)


def _deed(choice: ChosenLine, moves: tuple[Command, ...]) -> str:
    """How the reason for the first of these moves begins."""
    turn = _TURNS.get(choice.turn) if choice.turn else None
    if isinstance(moves[0], Segment):
        return f"Opens the throttle for a {turn}"
    if not isinstance(moves[0], Steer):
        if turn is None and choice.risk > 1e-9:
            return f"Drives on over a hazard, at {percent(round(choice.risk, 4))} risk,"
        return f"Runs up to a {turn}" if turn else "Drives on"
    if turn is None:
        return "Steers"
    risk = percent(round(choice.risk, 4))
    return f"Takes a {turn}, at {risk} risk," if choice.risk > 1e-9 else f"Takes a {turn}"
