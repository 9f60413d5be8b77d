"""The places from which an enemy could shoot, and the few of them that are worth trying."""

from bisect import bisect_left
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice, pairwise
from math import dist, hypot, prod
from typing import NamedTuple

from game.rules import referee
from game.rules.combat.factors import is_crowded
from game.rules.commands import Command, Dash, Drive, Walk
from game.rules.danger.next_turns import Opening, engine_chance
from game.rules.driving.course import Course
from game.rules.driving.reach import merit, reach, runs
from game.rules.events import with_unit_at
from game.rules.powers.vocabulary import Grant
from game.rules.refusal import Refusal
from game.rules.road import hazards
from game.rules.rolls.dice import Cup
from game.rules.space.cover import covering_between, is_in_sight
from game.rules.space.footpaths import Footpath, footpaths
from game.rules.space.grid import SQUARE_FEET, Box, Square, footprint, overlapping
from game.rules.state import State
from game.rules.turns.basic_actions import grants_basic_actions
from game.rules.units.stat_block import Weapon
from game.rules.units.stats import Cover
from game.rules.units.unit import Creature, Unit

OWN_SIGHT_LINES, DRIVEN_SIGHT_LINES = 200, 16
"""Cover is dear to work out, so it is tried from no more places than this. The first covers a 30-ft walk."""


NEAREST = 4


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
        near = footpaths(state, actor)
        yield from (Vantage(at, (Walk(at),), _arrives(opening, way)) for at, way in near.items())
        if _dashes_quickly(actor) and referee.refusal(state, Dash()) is None:
            dashed, _ = referee.play(state, Dash(), Cup(0), reactor=None)
            for at, way in footpaths(dashed, actor).items():
                arrives = _arrives(opening, way)
                if at not in near or arrives > _arrives(opening, near[at]):
                    yield Vantage(at, (Dash(), Walk(at)), arrives)
    elif actor.is_at_helm:
        with suppress(Refusal):
            run, starts = next(runs(Course(state, actor))), engine_chance(opening)
            # Every turn takes the action, but for a drift, by when the third segment has.
            for each in run.strides:
                if each.spent.action is None and not each.finish:
                    arrives = starts * run.odds_within(each.travelled).goes_on
                    yield Vantage(each.at, (Drive(run.lane.feet(each)),), arrives)


def _arrives(opening: Opening, way: Footpath) -> float:
    """The chance that no hazard stops a walker, from the one that it starts in to the last on its way."""
    state, walker = opening.state, opening.actor
    if not state.board.patches:
        return 1.0
    met = [patch for _, patch in hazards.walked_into(state, walker, (leg.at for leg in way.legs[1:]))]
    met += [patch for patch in state.board.patches if (walker.name, patch.number) in state.turn.hazards_met]
    return prod((1 - hazards.stops(walker, patch) for patch in met if not patch.hidden), start=1.0)


def _dashes_quickly(creature: Creature) -> bool:
    return any(grants_basic_actions(power) and Grant.DASH in power.grants for power in creature.stats.actions)


def own_feet(creature: Creature) -> int:
    """The most that it could move and still attack, whether or not its effects last until then."""
    speed = max(creature.stats.speed, creature.fly, creature.stats.swim)
    speed += sum(max(0, each.speed) for each in creature.influences)
    for effect in creature.influences:
        speed = speed * max(100, effect.speed_percent) // 100
    return speed * (2 if _dashes_quickly(creature) else 1)


def driven_vantages(course: Course, starts: float) -> list[Vantage]:
    """Where a driver can leave a gunner. `starts` is the chance that the engine does."""
    lines = (min(there.values(), key=merit) for there in reach(course).values())
    return [
        Vantage(line.end.at, (), starts * line.odds.goes_on, (course.start.at, *line.corners, line.end.at))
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
    An area that starts at its user is also tried from the nearest places in sight. It pauses after each try.
    """
    ranges = [(each.reach, each.awkward_within, *(each.range or ())) for each in weapons]
    bands = sorted({SQUARE_FEET, *chain.from_iterable(ranges)})
    body, tries = state.body(shooter), 0
    best: dict[tuple[int, float, bool], tuple[Cover, Vantage]] = {}
    settled: set[tuple[int, float]] = set()
    vantages = list(vantages)
    yield
    for vantage in vantages:
        box = footprint(vantage.at, body.size)
        band = bisect_left(bands, state.feet(box, target.box))
        if (
            band == len(bands)
            or (band, vantage.chance) in settled
            or _passes_over(vantage.corners, box.width, target.box)
        ):
            continue
        there = with_unit_at(state, body.name, vantage.at)
        crowded = is_crowded(there, there.creatures[shooter.name])
        kind = band, vantage.chance, crowded
        cover = covering_between(state, box, target.box, (body.name, target.name)).cover
        tries += 1
        if kind not in best or cover < best[kind][0]:
            best[kind] = cover, vantage
        if tries >= most or (cover is Cover.NONE and not crowded):
            settled.add((band, vantage.chance))
        yield
    found = [vantage for _, vantage in best.values()]
    if any(each.is_a_power and each.area and min(each.range or ()) <= each.area.feet for each in weapons):
        found += (each for each in _nearest(state, shooter, target, vantages, bands[-1]) if each not in found)
    return found


def _nearest(
    state: State, shooter: Creature, target: Unit, vantages: Iterable[Vantage], feet: int
) -> Iterator[Vantage]:
    """As the crow flies, since an area is not measured along the grid."""
    size, board = state.body(shooter).size, state.board_between(shooter, target)
    boxes = ((footprint(each.at, size), each) for each in vantages)
    near = [(box, each) for box, each in boxes if state.feet(box, target.box) <= feet]
    near.sort(key=lambda each: (hypot(*each[0].gap(target.box)), dist(each[0].centre, target.box.centre)))
    open_to_it = (
        vantage
        for box, vantage in near[:OWN_SIGHT_LINES]
        if is_in_sight(board, box, target.box) and not _passes_over(vantage.corners, box.width, target.box)
    )
    return islice(open_to_it, NEAREST)
