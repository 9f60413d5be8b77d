"""What a Grapple Rig's line does to the two things that it joins."""

from collections.abc import Iterable, Sequence

from game.rules.events import Event, Placed, Rule, Untethered
from game.rules.resolution import Resolution
from game.rules.rolls.dice import Cup
from game.rules.space.free_spaces import spaces_within
from game.rules.space.grid import SQUARE_FEET, Box, Diagonals, Square, distance
from game.rules.state import State, Tether
from game.rules.turns import goals
from game.rules.units.unit import Creature, Unit

SLACK = 4
"""Squares of detour that a dragged thing may take, round a corner or another unit."""
Leash = tuple[Box, int]
"""What a unit may not move away from, and by how many feet."""


def far_end(state: State, tether: Tether) -> Box:
    """The footprint of what a line holds, or the squares round its anchor."""
    if tether.anchor is not None:
        return Box.around(tether.anchor)
    assert tether.target is not None
    return state.box(state.unit(tether.target))


def line_of(state: State, crew: Creature) -> Tether | None:
    """The line that is out from a creature's station."""
    return next(
        (each for each in state.tethers if (each.rig, each.station) == (crew.aboard, crew.place)), None
    )


def holds_back(state: State, end: Unit, mover: Unit) -> bool:
    """Whether one end of a line would stop the other from moving away. If not, it is dragged along."""
    return end.size >= mover.size or _is_anchored(state, end)


def leashes(state: State, mover: Unit) -> list[Leash]:
    """Each line that holds a unit back."""
    held = []
    for tether in state.tethers:
        if _holds_rider(state, tether):
            continue
        if mover.name == tether.rig and tether.target is None:
            held.append((far_end(state, tether), tether.length))
        elif tether.target is not None and mover.name in (tether.rig, tether.target):
            other = state.unit(tether.target if mover.name == tether.rig else tether.rig)
            if holds_back(state, other, mover):
                held.append((state.box(other), tether.length))
    return held


def overstretched(box: Box, held: Iterable[Leash], diagonals: Diagonals) -> int | None:
    """The length of a line that does not let a footprint go there, if there is one."""
    return next((feet for anchor, feet in held if distance(box, anchor, diagonals) > feet), None)


def landing(state: State, unit: Unit, towards: Box, feet: int) -> Square | None:
    """Where a unit ends if it is brought within so many feet of a box, off its machine if need be."""
    farthest = max(0, state.feet(state.box(unit), towards) - feet) // SQUARE_FEET + SLACK
    return next(spaces_within(state, unit, towards, feet, farthest), None)


def haul(play: Resolution, unit: Unit, towards: Box, feet: int, rule: Rule) -> None:
    """Move a unit to its `landing`, if it has one."""
    to = landing(play.state, unit, towards, feet)
    if to is not None and to != unit.at:
        play.emit(Placed(unit.name, to, rule))


def tighten(play: Resolution, drags: bool = True) -> None:
    """After any move, drag the smaller end of each taut line. A line that cannot hold snaps."""
    state = play.state
    # Largest first, so that a chain of tows is drawn in from its head.
    for tether in sorted(state.tethers, key=lambda each: -max(end.size for end in _ends(state, each))):
        ends = sorted(_ends(state, tether), key=lambda end: end.size)
        if (
            drags
            and _is_taut(state, tether)
            and ends[0].size < ends[-1].size
            and not _holds_rider(state, tether)
        ):
            haul(play, ends[0], state.box(ends[1]), tether.length, Rule.TETHER)
    for tether in state.tethers:
        if _is_taut(state, tether) or state.machines[tether.rig].is_destroyed:
            play.emit(Untethered(tether, snapped=True))


def tow(state: State, machine: str, path: Sequence[Square]) -> tuple[int, list[Event]]:
    """How many steps of a path a machine takes before any line parts, and what the lines do meanwhile."""
    if not state.tethers:
        return len(path), []
    trial, steps = Resolution(state, Cup(0)), 0
    while steps < len(path) and trial.state.tethers == state.tethers:
        trial.emit(Placed(machine, path[steps], Rule.TETHER))
        tighten(trial)
        steps += 1
    landings = {each.unit: each for each in trial.events if isinstance(each, Placed) and each.unit != machine}
    return steps, [*landings.values(), *(each for each in trial.events if isinstance(each, Untethered))]


def steps_to_tow_home(state: State, machine: str, path: Iterable[Square]) -> int | None:
    """After how many steps of a path a machine has towed another into that one's zone, if it does."""
    ends = {end.name for tether in state.tethers for end in _ends(state, tether)} - {machine}
    if racers := [name for name in ends if name in state.machines and state.zone_of(state.machines[name])]:
        trial = Resolution(state, Cup(0))
        for steps, at in enumerate(path, 1):
            trial.emit(Placed(machine, at, Rule.TETHER))
            tighten(trial)
            if any(goals.has_reached(trial.state, name) for name in racers):
                return steps
    return None


def _holds_rider(state: State, tether: Tether) -> bool:
    """Such a line never tows or halts anything: it comes free."""
    return tether.target is not None and state.unit(tether.target).aboard is not None


def _ends(state: State, tether: Tether) -> list[Unit]:
    return [state.unit(name) for name in (tether.rig, tether.target) if name]


def _is_taut(state: State, tether: Tether) -> bool:
    return state.feet(state.machines[tether.rig].box, far_end(state, tether)) > tether.length


def _is_anchored(state: State, unit: Unit) -> bool:
    return any(tether.rig == unit.name and tether.anchor is not None for tether in state.tethers)
