"""Aiming an area weapon: at the most enemies, and away from friends."""

from collections import defaultdict
from collections.abc import Callable
from functools import lru_cache

from game.bot.caches import by_count
from game.bot.decision import Decision, Proposal, plan_for
from game.bot.situation import Situation
from game.bot.tables.ground import Chart
from game.bot.worth.profiles import Profile, blows, profile_of
from game.rules.combat.stations import BlastPlan
from game.rules.commands import FireAt
from game.rules.space.board import Board
from game.rules.space.cover import sighted_corner
from game.rules.space.grid import SQUARE_FEET, Box, Square
from game.rules.space.templates import area_squares
from game.rules.space.terrain import Terrain
from game.rules.units.stat_block import Weapon
from game.rules.units.stats import Area
from game.rules.units.unit import Machine, Unit
from game.words.text import listed

TRIES = 4
"""How many corners of equal promise are tried, when walls spoil the first."""


def best_blast(seen: Situation, weapon: Weapon) -> Proposal | None:
    """The best shot with a station's area weapon."""
    assert weapon.area
    state, own = seen.state, seen.box
    firer, gains = profile_of(state, seen.actor), dict[str, float]()
    bodies: list[tuple[Box, float]] = []
    for body, box in state.blockers():
        if state.feet(own, box) <= weapon.longest + weapon.area.feet:
            units: list[Unit] = [body, *(seen.crews[body.name] if isinstance(body, Machine) else ())]
            each = {unit.name: _gain(seen, firer, unit) for unit in units}
            gains |= each
            bodies.append((box, sum(each.values())))
    for friend in state.creatures.values():
        if not friend.hp and friend.clings_to_life and seen.is_friendly(friend):
            gains[friend.name] = -seen.price(friend).whole / 2
            bodies.append((state.box(friend), gains[friend.name]))

    def aimed_at(corner: Square) -> Proposal | None:
        plan = plan_for(state, FireAt(corner))
        if not isinstance(plan, BlastPlan):
            return None
        caught = [state.unit(save.by) for save in plan.saves]
        reason = f"Catches {caught_words(seen, caught, 'in the blast')}"
        worth = sum(gains.get(unit.name, 0.0) for unit in caught)
        return Proposal(worth, Decision(FireAt(corner), reason, plan))

    best = best_corner(seen, weapon.area, weapon.longest, bodies, aimed_at)
    if best and weapon.ammunition is not None and best.worth < weapon.damage.mean / 8:
        return None
    return best


def best_corner(
    seen: Situation,
    area: Area,
    feet: int,
    bodies: list[tuple[Box, float]],
    aimed_at: Callable[[Square], Proposal | None],
    to_beat: float = 0.0,
) -> Proposal | None:
    """Rank corners as if there were no walls, and try the best in range until none could do better.

    `bodies` are what there is to catch, each with the points for it.
    """
    best: Proposal | None = None
    # Sampling can miss the one corner in clear line, so the targets' own come last, if nothing else does.
    last = [(0.0, [corner]) for box, gain in bodies if gain > 0 for corner in box.corners()]
    for promised, corners in (*_ranked(area, bodies), *last):
        if to_beat and promised <= to_beat + 1e-6:
            break
        tries = 0
        for corner in _spread_out(_in_range(seen, corners, feet)):
            if tries == TRIES or (to_beat and promised <= to_beat + 1e-6):
                break
            if not _is_sighted(seen.chart, seen.box, corner):
                continue
            tries += 1
            if (found := aimed_at(corner)) and found.worth > to_beat:
                best, to_beat = found, found.worth
    return best


def _gain(seen: Situation, firer: Profile, unit: Unit) -> float:
    for blow in blows(firer, profile_of(seen.state, unit), seen.forces.rules):
        if blow.mounted:
            return seen.gain(blow.stake, unit)
    return 0.0


def _ranked(area: Area, bodies: list[tuple[Box, float]]) -> list[tuple[float, list[Square]]]:
    """The corners that promise a gain, in groups of equal promise, the best first."""
    promise: dict[Square, float] = {}
    for box, gain in sorted(bodies, key=lambda body: -body[1]):
        corners = _corners_catching(area, box)
        shared = {corner: promise[corner] + gain for corner in promise.keys() & corners}
        promise |= dict.fromkeys(corners, gain) if gain > 0 else {}
        promise |= shared
    groups = defaultdict(list)
    for corner, gain in promise.items():
        if gain > 0:
            groups[gain].append(corner)
    return sorted(groups.items(), reverse=True)


def _in_range(seen: Situation, corners: list[Square], feet: int) -> list[Square]:
    def reaches(corner: Square) -> bool:
        return seen.state.feet(seen.box, Box.around(corner)) <= feet

    (x, y), (xs, ys) = seen.box.centre, zip(*corners, strict=True)
    (west, east), (north, south) = (min(xs), max(xs)), (min(ys), max(ys))
    farthest = west if x - west > east - x else east, north if y - north > south - y else south
    return corners if reaches(farthest) else list(filter(reaches, corners))


def _spread_out(corners: list[Square]) -> list[Square]:
    """The most central corner, and a few of the rest from all round it."""
    return corners[:1] + corners[:0:-1][:: 1 + len(corners) // 8]


@lru_cache(maxsize=512)
def _corners_catching(area: Area, box: Box) -> list[Square]:
    return [(box.x + dx, box.y + dy) for dx, dy in _catching(area, box.width)]


@lru_cache(maxsize=64)
def _catching(area: Area, span: int) -> list[Square]:
    """From a footprint's north-west square, the corners whose area takes it in, the most central first."""
    middle = area.feet // SQUARE_FEET + 1
    squares = area_squares(Board((Terrain.GROUND * 2 * middle,) * 2 * middle), area, (middle, middle))
    corners = {
        (bx + middle - x, by + middle - y) for x, y in squares for bx, by in Box(0, 0, span, span).squares()
    }
    return sorted(corners, key=lambda corner: (sum((along - span / 2) ** 2 for along in corner), corner))


@by_count(1 << 11)
def _is_sighted(chart: Chart, firer: Box, corner: Square) -> bool:
    board = chart.board
    on_board = 0 <= corner[0] <= board.width and 0 <= corner[1] <= board.height
    return on_board and (chart.is_open or sighted_corner(board, firer, corner) is not None)


def caught_words(seen: Situation, caught: list[Unit], how: str) -> str:
    """Such as "Jackal in the blast, at some cost"."""
    foes = list(dict.fromkeys(seen.state.body(unit).name for unit in caught if seen.is_hostile(unit)))
    who = listed(foes) if 0 < len(foes) < 3 else f"{len(foes)} enemies"
    return f"{who} {how}" + ("" if all(map(seen.is_hostile, caught)) else ", at some cost")
