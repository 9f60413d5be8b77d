"""Whether what a save holds hangs together. No rule is asked, so a later rule fix breaks no save."""

from collections.abc import Callable
from dataclasses import asdict, is_dataclass
from functools import cache
from typing import Any

from game import limits
from game.files.boards.maps import check_board, off_map
from game.files.errors import FileError, quoted, within
from game.files.saving.tags import TAGS
from game.files.scenarios.rules_entry import RulesEntry
from game.files.schema.fields import has_controls, is_within_limits
from game.rules.commands import Amendment, Steer
from game.rules.events import (
    Arrived,
    Drove,
    LeftBehind,
    LegLaid,
    Painted,
    Rebuilt,
    Removed,
    SegmentCommitted,
    TakenBack,
    Turned,
)
from game.rules.game import Move
from game.rules.powers.vocabulary import Patch
from game.rules.rolls.dice import Dice
from game.rules.space.bearing import EDGE_NAMES, Bearing
from game.rules.space.board import Board
from game.rules.space.grid import Box, Square, footprint
from game.rules.space.templates import Template
from game.rules.state import Endless, Result, State, Tether, Turn
from game.rules.turns.sides import Goal
from game.rules.units.designs import CLINGING, PASSENGER
from game.rules.units.stat_block import StatBlock
from game.rules.units.stats import Area
from game.rules.units.unit import Creature, Machine, Unit

_LARGEST = 1000 * limits.NUMBER
_LONGEST = {"text": limits.TEXT_LENGTH, "left_out": limits.TEXT_LENGTH, "rows": limits.MAP_SIDE}
_DRIVING = (Drove, SegmentCommitted)


def check_start(state: State) -> None:
    with within("board"):
        check_board(state.board)
    if len(state.machines) > limits.MACHINES or len(state.creatures) > limits.CREATURES:
        raise FileError(f"the limits are {limits.MACHINES} machines and {limits.CREATURES:,} creatures")
    check_values((state.name, state.sides, state.round_limit, state.round, state.real_dice))
    with within("rules"):
        RulesEntry.read(asdict(state.rules))
    check_values((state.board.name, state.board.theme, *state.board.zones))
    check_values((state.board.patches, state.triggers))
    _board(state, state.board)
    check_values((state.board.origin, state.endless))
    _restored(state, state.left_behind)
    if state.endless:
        _endless(state, state.endless)
    for side in state.sides:
        with within(f"side {quoted(side.name)}"):
            _goal(state, side.goal)
    for name, unit in zip([*state.machines, *state.creatures], state.units, strict=True):
        if not name or state.unit(name) is not unit or unit.name != name:
            raise FileError("is not listed once under its own name", f"unit {quoted(name)}")
        _check_numbers(unit)
        _check_unit(state, name)
    if state.order or state.tethers or state.result or state.turn != Turn() or state.queue is not None:
        raise FileError("the game has already begun")


def check_length(moves: int, state: State) -> None:
    units = len(state.machines) + len(state.creatures)
    if moves * units > limits.UNIT_MOVES:
        raise FileError(f"with {units:,} units, the limit is {limits.UNIT_MOVES // units:,} moves")


def check_move(moves: list[Move], states: list[State]) -> State:
    """The state after the last of the moves, with each fact checked against the state that it met."""
    move, state, named = moves[-1], states[-1].copy(), set[str]()
    if (move.command is None) != (len(moves) == 1):
        raise FileError("every move but the opening has a command")
    # An amendment speaks of the move that it takes back, whose units may have gone since.
    if move.command and not isinstance(move.command, Amendment):
        _check_fact(move.command, state, named)
    if isinstance(move.command, Steer) and not any(isinstance(event, Turned) for event in move.events):
        raise FileError("it is a turn in which nothing turns")
    for event in move.events:
        _check_fact(event, state, named)
        if isinstance(event, _DRIVING) and state.turn.machine is None:
            raise FileError("a machine is driven in a turn that is not its helm's")
        try:
            event.apply(state)
        except (ArithmeticError, LookupError, TypeError, ValueError) as error:
            raise FileError("its events cannot have happened") from error
    if any(isinstance(event, Rebuilt | TakenBack | LegLaid) for event in move.events):
        check_board(state.board)
        if state.endless:
            _endless(state, state.endless)
    if any(isinstance(event, Arrived | Removed | TakenBack | LegLaid) for event in move.events):
        _check_references(state)
    else:
        for name in named:
            _check_unit(state, name)
    if len(state.order) != len(state.creatures):
        raise FileError("initiative has not been set")
    return state


def _check_fact(fact: object, state: State, named: set[str]) -> None:
    kind: Any = type(fact)
    for key, check in _checks(kind):
        value = getattr(fact, key)
        if value is not None:
            try:
                check(state, value)
            except FileError as error:
                raise FileError(error.cause, TAGS[kind], key) from error
            if key in ("machine", "creature", "unit"):
                named.add(value)


def _check_references(state: State) -> None:
    """After units have come or gone, nothing may refer to one that is not there."""
    if state.machines.keys() & state.creatures.keys() or set(state.order) != state.creatures.keys():
        raise FileError("each creature must have its own name, and one place in the order")
    for unit in state.units:
        _check_unit(state, unit.name)
    for tether in state.tethers:
        _tether(state, tether)
    _turn(state, state.turn)
    _creatures(state, state.queue or ())


def _check_numbers(unit: Unit) -> None:
    with within(f"unit {quoted(unit.name)}"):
        check_values(unit)
        if isinstance(unit, Creature):
            _check_powers(unit.stats)
        if not unit.name or unit.max_hp < 1:
            raise FileError("it needs a name, and a maximum of at least 1 hit point")
        if isinstance(unit, Machine) and not (unit.design.stations and unit.design.righting_crew > 0):
            raise FileError("its design needs a station and a righting crew")


def _check_powers(stats: StatBlock) -> None:
    is_long = len(stats.powers) > limits.POWERS or any(
        len(each) > limits.LIST_LENGTH for each in stats.multiattack
    )
    if (
        is_long
        or len(stats.slots) > limits.SPELL_LEVEL
        or any(len(each.on_hit) > limits.ON_HIT for each in stats.attacks)
    ):
        raise FileError("its powers, slots or attacks are beyond the limits")
    for power in stats.powers:
        if not (0 < power.targets <= limits.TARGETS and 0 <= power.higher_targets <= limits.TARGETS):
            raise FileError(f"the targets of {quoted(power.name)} are beyond the limits")


def _check_unit(state: State, name: str) -> None:
    unit = state.unit(name)
    cause = None
    if not 0 <= unit.hp <= unit.max_hp:
        cause = f"has {quoted(unit.hp)} of {unit.max_hp} hit points"
    elif unit.at is not None and not state.board.box.encloses(footprint(unit.at, unit.size)):
        cause = f"{quoted(list(unit.at))} {off_map(state.board)}"
    elif isinstance(unit, Creature):
        ride = state.machines.get(unit.aboard or "")
        if (unit.at is None) == (unit.aboard is None) or (unit.aboard is not None and ride is None):
            cause = "must be either on a square or aboard a machine that exists"
        elif ride and unit.place not in (PASSENGER, CLINGING) and not ride.design.station(unit.place):
            cause = f"{ride.name} has no station {quoted(unit.place)}"
    else:
        for station, now in unit.stations.items():
            if not unit.design.station(station) or now.used_by not in (None, *state.creatures):
                cause = f"its station {quoted(station)}, or whoever used it, does not exist"
    if cause:
        raise FileError(cause, f"unit {quoted(name)}")


def check_values(value: Any, longest: int = limits.NOTE_LENGTH) -> None:
    """Every number, name and set of dice in a value is one that a file could have given."""
    if isinstance(value, int | float):
        if abs(value) > _LARGEST:
            raise FileError(f"{quoted(value)} is beyond the limits")
    elif isinstance(value, str):
        if len(value) > longest:
            raise FileError(f"{quoted(value)} is too long for a name")
        if has_controls(value):
            raise FileError(f"{quoted(value)} must not contain control characters")
    elif isinstance(value, tuple | list | frozenset):
        for each in value:
            check_values(each, longest)
    elif isinstance(value, dict):
        check_values(list(value.items()))
    elif isinstance(value, Dice):
        # A higher slot adds to a power's dice, and a critical hit doubles them.
        if not is_within_limits(value, 2 * (1 + limits.SPELL_LEVEL)):
            raise FileError("the dice are beyond the limits")
    elif isinstance(value, Area) and not 0 < value.feet <= limits.AREA_FEET:
        raise FileError(f"an area must be up to {limits.AREA_FEET} ft")
    elif is_dataclass(value):
        for key in value.__dataclass_fields__:
            check_values(getattr(value, key), _LONGEST.get(key, limits.NOTE_LENGTH))


def _unit(state: State, name: str) -> None:
    if state.find(name) is None:
        raise FileError(f"there is no unit named {quoted(name)}")


def _machine(state: State, name: str) -> None:
    if name not in state.machines:
        raise FileError(f"there is no machine named {quoted(name)}")


def _creature(state: State, name: str) -> None:
    if name not in state.creatures:
        raise FileError(f"there is no creature named {quoted(name)}")


def _creatures(state: State, names: tuple[str, ...]) -> None:
    for name in names:
        _creature(state, name)


def _units(state: State, names: tuple[str, ...]) -> None:
    for name in names:
        _unit(state, name)


def _target(state: State, target: str | Template) -> None:
    if isinstance(target, str):
        _unit(state, target)


def _newcomer(state: State, unit: Unit) -> None:
    if state.find(unit.name):
        raise FileError(f"there is already a unit named {quoted(unit.name)}")
    _restored(state, (unit,))


def _restored(state: State, units: tuple[Unit, ...]) -> None:
    for unit in units:
        _check_numbers(unit)


def _doors(state: State, doors: tuple[tuple[int, bool], ...]) -> None:
    for number, _ in doors:
        _door(state, number)


def _point(state: State, point: Square | int) -> None:
    """A square, a grid corner or a door's centre. A facing goes by the same keys."""
    board = state.board
    if isinstance(point, tuple) and not board.has_point(point):
        raise FileError(f"{quoted(list(point))} {off_map(board)}")


def _points(state: State, points: tuple[Square, ...]) -> None:
    for point in points:
        _point(state, point)


def _door(state: State, number: int) -> None:
    if not 0 <= number < len(state.board.doors):
        raise FileError(f"the map has no door {quoted(number)}")


def _turn(state: State, turn: Turn) -> None:
    if turn.creature is not None:
        _creature(state, turn.creature)
    if turn.machine is not None:
        _machine(state, turn.machine)
    if not all(0 <= feet <= limits.NUMBER for feet in (turn.walked, turn.travelled, turn.spent.feet)):
        raise FileError("its distances are beyond the limits")


def _tether(state: State, tether: Tether) -> None:
    _machine(state, tether.rig)
    if not state.machines[tether.rig].design.station(tether.station):
        raise FileError(f"{tether.rig} has no station {quoted(tether.station)}")
    if tether.anchor is None:
        _unit(state, tether.target or "")
    elif tether.target is None:
        _point(state, tether.anchor)
    else:
        raise FileError("a line runs to a unit or to an anchor, not both")


def _areas(state: State, areas: tuple[Box, ...]) -> None:
    if not 0 < len(areas) <= limits.PATCH_SQUARES:
        raise FileError("its rectangles are beyond the limits")
    for area in areas:
        if min(area.width, area.height) < 1 or not state.board.box.encloses(area):
            raise FileError(f"{quoted(list(area))} {off_map(state.board)}")


def _patch(state: State, patch: Patch) -> None:
    _areas(state, patch.areas)
    is_vast = sum(area.width * area.height for area in patch.areas) > limits.PATCH_SQUARES
    if is_vast or len(state.board.patches) > limits.PATCHES:
        raise FileError("the hazards are beyond the limits")


def _board(state: State, board: Board) -> None:
    there = state.copy()
    there.board = board
    for patch in board.patches:
        _patch(there, patch)


def _endless(state: State, road: Endless) -> None:
    _, length, breadth = Bearing.of(state.board, road.edge)
    is_on_board = 0 <= (road.line or 0) <= breadth and all(0 <= each <= length for each in road.joints)
    is_sound = road.edge in EDGE_NAMES and road.hazard_gap > 4 and road.legs >= 0
    if not (is_on_board and is_sound and len(road.hazards) <= limits.LIST_LENGTH):
        raise FileError("the endless road does not fit the map")


def _frame(state: State, frame: Box) -> None:
    if not all(0 < side <= limits.MAP_SIDE for side in frame[2:]):
        raise FileError(f"its sides must be from 1 to {limits.MAP_SIDE:,} squares")


def _initiatives(state: State, initiatives: tuple[tuple[str, int], ...]) -> None:
    if sorted(name for name, _ in initiatives) != sorted(state.creatures):
        raise FileError("must list each creature once")


def _goal(state: State, goal: Goal) -> None:
    if goal.reach is not None and goal.reach not in state.board.zones:
        raise FileError(f"the map has no zone {quoted(goal.reach)}")


def _result(state: State, result: Result) -> None:
    if result.winner is not None and state.side(result.winner) is None:
        raise FileError(f"there is no side named {quoted(result.winner)}")


_Check = Callable[[State, Any], None]
_BY_KEY: dict[str, _Check] = {
    **dict.fromkeys(("unit", "by"), _unit),
    **dict.fromkeys(("machine", "vehicle"), _machine),
    **dict.fromkeys(("creature", "attacker"), _creature),
    **dict.fromkeys(("start", "to", "centre", "corner"), _point),
    **dict.fromkeys(("path", "squares"), _points),
    "target": _target,
    "targets": _units,
    "newcomer": _newcomer,
    "queue": _creatures,
    "door": _door,
    "doors": _doors,
    "turn": _turn,
    "tether": _tether,
    "patch": _patch,
    "initiatives": _initiatives,
    "goal": _goal,
    "result": _result,
    "endless": _endless,
    "leg": lambda _, leg: check_board(leg),
    "frame": _frame,
}


@cache
def _checks(kind: Any) -> list[tuple[str, _Check]]:
    """What to check in a kind of command or event. A key means the same in all of them."""
    if kind is TakenBack:
        # The rest of it may name units that it is about to bring back, so `_check_references` sees to that.
        return [("units", _restored), ("doors", _doors), ("board", _board)]
    if kind is LeftBehind:
        return [("units", _restored)]
    if kind is Painted:
        return [("areas", _areas)]
    return [(key, _BY_KEY[key]) for key in kind.__dataclass_fields__ if key in _BY_KEY]
