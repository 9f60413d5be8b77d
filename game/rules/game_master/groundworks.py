"""The game master's word on the board itself: terrain, thin walls and hazards."""

from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise
from typing import Any

from game import limits
from game.rules import commands
from game.rules.combat.damage import plunge
from game.rules.commands import Masonry
from game.rules.events import Painted, Placed, Rebuilt, Rule
from game.rules.powers.vocabulary import Patch
from game.rules.refusal import Reason, Refusal
from game.rules.resolution import Plan, Resolution, RulingPlan
from game.rules.road import hazards
from game.rules.rolls.dice import Cup
from game.rules.space.board import Board, Door
from game.rules.space.door_placement import HAIR, walls_round
from game.rules.space.free_spaces import nearest_ground
from game.rules.space.grid import Box, Size
from game.rules.space.outlines import as_lines, as_pieces, spread
from game.rules.space.sightlines import lies_on
from game.rules.space.terrain import Terrain
from game.rules.state import State
from game.rules.values import replace

Groundwork = commands.GmPaint | commands.GmBuild | commands.GmHazard | commands.GmClear


def worked(board: Board, moves: Iterable[Groundwork]) -> Board:
    """A board with nobody on it, as some moves before the first turn would leave it. Raises `Refusal`."""
    play = Resolution(State(board, {}, {}, round=1), Cup(0))
    for move in moves:
        PLANNERS[type(move)](play.state, move).resolve(play)
    return play.state.board


def plan_paint(state: State, command: commands.GmPaint) -> Plan:
    _require_on_map(state.board, command.areas)

    def effect(play: Resolution) -> None:
        play.emit(Painted(command.terrain, command.areas))
        if command.terrain in (Terrain.WALL, Terrain.CHASM):
            hazards.clear(play, command.areas)
        _unsettle(play)

    return RulingPlan(effect)


def plan_build(state: State, command: commands.GmBuild) -> Plan:
    board, line = state.board, Door(command.start, command.to, command.masonry is not Masonry.OPEN)
    if not (board.has_point(line.start) and board.has_point(line.end)):
        raise Refusal(Reason.OFF_THE_MAP, width=board.width, height=board.height)
    if line.start == line.end:
        raise Refusal(Reason.NO_LENGTH)
    walls = walls_round(line, board.walls)
    doors = tuple(each for each in board.doors if not lies_on(each.centre, [(*line.start, *line.end)], HAIR))
    if command.masonry is Masonry.WALL:
        walls, doors = (*board.walls, (line.start, line.end)), board.doors
    elif command.masonry is not Masonry.BREAK:
        doors += (line,)
    elif doors == board.doors and walls == as_lines(as_pieces(board.walls)):
        raise Refusal(Reason.NOTHING_TO_BREAK)
    pieces = [piece for wall in walls for piece in pairwise(wall)]
    pieces += [(each.start, each.end) for each in doors]
    if len(pieces) > limits.WALL_PIECES:
        raise Refusal(Reason.PAST_A_LIMIT, most=limits.WALL_PIECES, what="straight pieces of wall")
    if spread(pieces) > limits.WALL_SPREAD:
        raise Refusal(Reason.PAST_A_LIMIT, most=limits.WALL_SPREAD, what="squares spanned by slanting walls")
    before, after = set(board.walls), set(walls)
    razed = tuple(each for each in board.walls if each not in after)

    def effect(play: Resolution) -> None:
        play.emit(Rebuilt(razed, tuple(each for each in walls if each not in before), doors))
        _unsettle(play)

    return RulingPlan(effect)


def plan_hazard(state: State, command: commands.GmHazard) -> Plan:
    _require_on_map(state.board, command.areas)
    hazards.require_room(state, command.areas)
    hazard = replace(hazards.with_dc(command.hazard), rounds=command.rounds)
    return RulingPlan(lambda play: hazards.lay(play, Patch(0, hazard, command.areas, command.hidden)))


def plan_clear(state: State, command: commands.GmClear) -> Plan:
    if not any(patch.touches(area) for patch in state.board.patches for area in command.areas):
        raise Refusal(Reason.NOTHING_TO_CLEAR)
    return RulingPlan(lambda play: hazards.clear(play, command.areas))


PLANNERS: dict[type, Callable[[State, Any], Plan]] = {
    commands.GmPaint: plan_paint,
    commands.GmBuild: plan_build,
    commands.GmHazard: plan_hazard,
    commands.GmClear: plan_clear,
}


def _require_on_map(board: Board, areas: Sequence[Box]) -> None:
    if len(areas) > limits.RECTANGLES:
        raise Refusal(Reason.PAST_A_LIMIT, most=limits.RECTANGLES, what="rectangles to a move")
    if not areas or any(min(each.width, each.height) < 1 or not board.box.encloses(each) for each in areas):
        raise Refusal(Reason.OFF_THE_MAP, width=board.width, height=board.height)


def _unsettle(play: Resolution) -> None:
    """What can no longer stand where it is goes to the nearest free ground, and falls if none was left."""
    state = play.state
    for name in [unit.name for unit in state.units if unit.at]:
        unit = state.unit(name)
        if unit.at is None or state.board.footing(unit.size, unit.gait).stands(unit.at):
            continue
        footholds = state.board.footing(Size.MEDIUM, unit.gait)
        play.emit(Placed(name, nearest_ground(state, unit), Rule.COLLAPSE))
        if not any(map(footholds.stands, unit.box.squares())):
            plunge(play, name)
