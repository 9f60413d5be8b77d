"""Whom a power reaches: its named targets, those in its area, or the place of a teleport."""

from itertools import cycle, islice

from game.rules import commands
from game.rules.combat.healing import can_be_healed
from game.rules.combat.hits import can_be_hurt
from game.rules.powers.strength import most_targets
from game.rules.powers.vocabulary import Power
from game.rules.refusal import Reason, Refusal
from game.rules.space.areas import exposed, within
from game.rules.space.board import Board
from game.rules.space.cover import is_in_sight, sighted_corner
from game.rules.space.free_spaces import is_free
from game.rules.space.grid import SQUARE_FEET, Box, Square, footprint
from game.rules.space.templates import Template
from game.rules.state import State
from game.rules.turns.economy import require_exposed, require_unsealed
from game.rules.units.crew import boarding_place, require_ridable
from game.rules.units.stats import Condition, Cover, Shape
from game.rules.units.unit import Creature, Machine, Unit, are_enemies
from game.rules.values import replace

Reached = list[tuple[Unit, Cover]]


def is_touched(power: Power, unit: Unit) -> bool:
    """Whether a power can do anything to a unit of that kind, in that state."""
    if isinstance(unit, Machine):
        return (power.hulls or not power.is_played) and not unit.is_destroyed
    kind = unit.stats.creature_type
    if kind in power.never or (power.only and kind not in power.only):
        return False
    if power.revives:
        return Condition.DEAD in unit.conditions or (
            unit.is_down and not unit.clings_to_life and not unit.is_dead
        )
    if power.heal:
        return can_be_healed(unit)
    return unit.is_dying if power.stabilises else can_be_hurt(unit)


def named_targets(
    state: State, user: Creature, power: Power, names: tuple[str, ...], level: int | None
) -> Reached:
    """With darts or rays to spare, those named take more in turn."""
    most = most_targets(power, level)
    if not names and (power.helps or not power.range or not power.is_played):
        names = (user.name,)
    if not names:
        raise Refusal(Reason.TARGET_WANTED, power=power.name)
    if len(names) > most and power.is_played:
        raise Refusal(Reason.TOO_MANY_TARGETS, power=power.name, most=most)
    if power.repeats:
        names = tuple(islice(cycle(names), most))
    elif twice := [name for name in names if names.count(name) > 1]:
        raise Refusal(Reason.NAMED_TWICE, power=power.name, target=twice[0])
    return [(state.unit(name), _cover(state, user, power, state.unit(name))) for name in names]


def _cover(state: State, user: Creature, power: Power, target: Unit) -> Cover:
    if not power.is_played:
        return Cover.NONE
    if target.name != user.name and not power.range:
        raise Refusal(Reason.SELF_ONLY, power=power.name)
    if not is_touched(power, target):
        is_a_hull = isinstance(target, Machine) and not power.hulls
        raise Refusal(
            Reason.NOT_FOR_HULLS if is_a_hull else Reason.UNAFFECTED, power=power.name, target=target.name
        )
    if target.name == user.name:
        return Cover.NONE
    _require_in_range(power, target.name, state.distance(user, target))
    require_unsealed(state, user, target)
    cover = require_exposed(state, user, target).cover
    return Cover.NONE if power.ignores_cover else cover


def _require_in_range(power: Power, what: str, feet: int) -> None:
    if feet > power.range:
        raise Refusal(Reason.OUT_OF_RANGE, target=what, feet=feet, weapon=power.name, range=power.range)


def middle_of(box: Box) -> Square:
    """The square, and so the grid corner, nearest to its centre."""
    return box.x + box.width // 2, box.y + box.height // 2


def template_towards(state: State, user: Creature, power: Power, aim: Square) -> Template:
    """An area that is pointed at a square, or centred on its corner, as far as it can leave its user."""
    assert power.area is not None
    area, box = power.area, state.box(user)
    if area.shape.is_aimed:
        return Template(area, _nearest_corner(box, aim), aim)
    if power.range:
        return Template(area, aim)
    if area.shape is Shape.SPHERE:
        return Template(replace(area, feet=area.feet + box.width // 2 * SQUARE_FEET), middle_of(box))
    side = area.feet // SQUARE_FEET
    before, after = (side + 1) // 2, side // 2
    x = min(max(aim[0], box.x - before), box.x + box.width + after)
    y = min(max(aim[1], box.y - before), box.y + box.height + after)
    return Template(area, (min(max(x, 0), state.board.width), min(max(y, 0), state.board.height)))


def _nearest_corner(box: Box, aim: Square) -> Square:
    return min(max(aim[0], box.x), box.x + box.width), min(max(aim[1], box.y), box.y + box.height)


def template_for(state: State, user: Creature, power: Power, command: commands.UsePower) -> Template:
    assert power.area is not None
    if len(command.targets) > 1:
        raise Refusal(Reason.TOO_MANY_TARGETS, power=power.name, most=1)
    if command.corner and command.towards and power.area.shape.is_aimed:
        return Template(power.area, command.corner, command.towards)
    aim = middle_of(state.box(state.unit(command.targets[0]))) if command.targets else command.corner
    if aim is None and (power.range or power.area.shape is not Shape.SPHERE):
        raise Refusal(Reason.POINT_WANTED, power=power.name)
    return template_towards(state, user, power, aim or (0, 0))


def in_area(state: State, user: Creature, power: Power, template: Template) -> tuple[list[Square], Reached]:
    """Its squares, and those that it touches there."""
    board, box, corner = state.board_between(user, user), state.box(user), template.corner
    where = f"{corner[0]},{corner[1]}"
    require_unsealed(state, user, None)
    if not board.has_point(corner):
        raise Refusal(Reason.NO_CLEAR_LINE, where=where)
    if template.towards and corner != _nearest_corner(box, corner):
        raise Refusal(Reason.NOT_FROM_USER, power=power.name, where=where)
    if power.range and not template.towards:
        _require_in_range(power, where, state.feet(box, Box.around(corner)))
    origin = sighted_corner(board, box, corner)
    if origin is None:
        raise Refusal(Reason.NO_CLEAR_LINE, where=where)

    def squares_on(board: Board) -> list[Square]:
        return template.squares(board, origin)

    squares = squares_on(board)
    if power.helps:
        caught = [(unit, Cover.NONE) for unit in within(state, set(squares))]
    else:
        caught = [
            each for each in exposed(state, origin, squares_on, board) if power.range or each[0] is not user
        ]
    return squares, [
        (unit, Cover.NONE if power.ignores_cover else cover)
        for unit, cover in caught
        if is_touched(power, unit) and not (power.selective and are_enemies(user, unit) == power.helps)
    ]


def arrival(state: State, user: Creature, power: Power, command: commands.UsePower) -> Square | Machine:
    """Where a teleport ends: on a free square in sight, or aboard a machine."""
    board, box = state.board_between(user, user), state.box(user)
    require_unsealed(state, user, None)
    if command.targets:
        machine = state.machine(command.targets[0])
        if machine.name == user.aboard:
            raise Refusal(Reason.ALREADY_THERE, creature=user.name)
        require_ridable(machine, user)
        boarding_place(machine, state.riders(machine), user)
        _require_in_range(power, machine.name, state.distance(user, machine))
        require_exposed(state, user, machine)
        return machine
    if command.corner is None:
        raise Refusal(Reason.POINT_WANTED, power=power.name)
    there, where = footprint(command.corner, user.size), f"{command.corner[0]},{command.corner[1]}"
    _require_in_range(power, where, state.feet(box, there))
    if not is_free(state, user, command.corner):
        raise Refusal(Reason.CANNOT_STAND, unit=user.name)
    if not is_in_sight(board, box, there):
        raise Refusal(Reason.NO_CLEAR_LINE, where=where)
    return command.corner
