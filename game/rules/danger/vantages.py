"""The places from which an enemy could shoot, and the few of them that are worth trying."""

from bisect import bisect_left
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, pairwise
from typing import NamedTuple

from game.rules.combat.factors import is_crowded
from game.rules.commands import Command, Drive, Walk
from game.rules.danger.next_turns import Opening, engine_chance, placed
from game.rules.driving.course import Course
from game.rules.driving.mishaps import drives_on
from game.rules.driving.reach import merit, reach
from game.rules.refusal import Refusal
from game.rules.space.cover import covering_between
from game.rules.space.grid import SQUARE_FEET, Box, Square, footprint, overlapping
from game.rules.space.walking import footpaths
from game.rules.state import State
from game.rules.units.stat_block import Weapon
from game.rules.units.stats import Cover
from game.rules.units.unit import Creature, Unit

OWN_SIGHT_LINES, DRIVEN_SIGHT_LINES = 200, 16
"""Cover is dear to work out, so it is tried from no more places than this. The first covers a 30-ft walk."""


class Vantage(NamedTuple):
    at: Square
    commands: tuple[Command, ...] = ()
    """How it gets there."""
    chance: float = 1.0
    corners: tuple[Square, ...] = ()
    """Of a way that was found with the target off the board, and so may be blocked by it."""


def own_vantages(opening: Opening) -> Iterator[Vantage]:
    """Where a creature can get to in its own turn, with its action still to spend."""
    state, actor = opening.state, opening.actor
    yield Vantage(state.box(actor)[:2])
    if actor.aboard is None:
        yield from (Vantage(at, (Walk(at),)) for at in footpaths(state, actor))
    elif actor.is_at_helm:
        with suppress(Refusal):
            lane, starts = Course(state, actor).lane(), engine_chance(opening)
            # Every turn takes the action, but for a drift, by when the third segment has.
            strides = (each for each in lane.strides if each.spent.action is None and not each.finish)
            yield from (Vantage(each.at, (Drive(lane.feet(each)),), starts) for each in strides)


def driven_vantages(course: Course, starts: float) -> list[Vantage]:
    """Where a driver can leave a gunner. `starts` is the chance that the engine does."""
    lines = (min(there.values(), key=merit) for there in reach(course).values())
    return [
        Vantage(
            line.end.at, (), starts * drives_on(line.mishaps), (course.start.at, *line.corners, line.end.at)
        )
        for line in lines
        if line.commands and not line.end.finish
    ]


def _passes_over(corners: Sequence[Square], span: int, box: Box) -> bool:
    """Whether a footprint that goes straight from each corner to the next ever overlaps a box."""
    touching = overlapping(box, span)
    for (x, y), (to_x, to_y) in pairwise(corners):
        steps = max(abs(to_x - x), abs(to_y - y))
        if any(
            (x + (to_x - x) * n // steps, y + (to_y - y) * n // steps) in touching
            for n in range(1, steps + 1)
        ):
            return True
    return False


def worth_trying(
    state: State,
    shooter: Creature,
    target: Unit,
    weapons: Sequence[Weapon],
    vantages: Iterable[Vantage],
    most: int,
) -> Generator[None, None, list[Vantage]]:
    """For each band of range and chance of getting there, the first place with the least cover.

    One with an enemy beside it is kept apart, since it hinders a shot in another way.
    It pauses after each try.
    """
    ranges = [(each.reach, each.awkward_within, *(each.range or ())) for each in weapons]
    bands = sorted({SQUARE_FEET, *chain.from_iterable(ranges)})
    body, tries = state.body(shooter), 0
    best: dict[tuple[int, float, bool], tuple[Cover, Vantage]] = {}
    settled: set[tuple[int, float]] = set()
    for vantage in vantages:
        box = footprint(vantage.at, body.size)
        band = bisect_left(bands, state.feet(box, target.box))
        if (
            band == len(bands)
            or (band, vantage.chance) in settled
            or _passes_over(vantage.corners, box.width, target.box)
        ):
            continue
        there = placed(state, body.name, vantage.at)
        kind = band, vantage.chance, is_crowded(there, there.creatures[shooter.name])
        cover, tries = covering_between(state, box, target.box, (body.name, target.name)).cover, tries + 1
        if kind not in best or cover < best[kind][0]:
            best[kind] = cover, vantage
        if tries >= most or (cover is Cover.NONE and not kind[-1]):
            settled.add((band, vantage.chance))
        yield
    return [vantage for _, vantage in best.values()]
