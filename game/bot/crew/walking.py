"""Getting somewhere on foot."""

from dataclasses import replace
from math import dist

from game.bot.decision import Decision, if_allowed, plan_for
from game.bot.driving.approach import Slope, slope, slope_to
from game.bot.situation import Situation
from game.bot.tables.ground import Ground, chart_of, ground, ground_of
from game.bot.worth.prices import loss
from game.rules.combat.tethers import leashes
from game.rules.commands import UseDoor, Walk
from game.rules.road import hazards
from game.rules.space.doors import corner_of
from game.rules.space.footing import Going
from game.rules.space.footpaths import Footpath, footpaths
from game.rules.space.grid import FACINGS, SQUARE_FEET, STEPS, Box, Square, footprint, overlapping
from game.rules.state import State
from game.rules.turns.economy import movement_left
from game.rules.units.stats import Condition
from game.rules.units.unit import Unit

_WAYS = {way.step: [way.turned(degrees) for degrees in (0, 45, -45, 90, -90)] for way in FACINGS}
"""By the straightest step, the facings to try."""
SIDESTEPS = 4
_DIFFICULT = Going.DIFFICULT

DETOUR = 2
"""The moves that it will spend on going round a hazard."""
BEARABLE = 0.25
"""The share of its own worth that it will risk on one that it cannot go round."""
WAYS_OUT = 12
"""How many of the nearest clear squares are weighed."""

Ways = dict[Square, Footpath]


def is_within(seen: Situation, box: Box, target: Box, feet: int) -> bool:
    """Whether one box is in sight of another, and within so many feet."""
    return seen.state.feet(box, target) <= feet and seen.chart.sees(box, target)


def walk_towards(seen: Situation, target: Box, feet: int, reason: str) -> Decision | None:
    """A move towards being in sight of a box and within so many feet. None if there is no getting nearer."""
    state = seen.state
    left = movement_left(state, seen.actor)
    if left < SQUARE_FEET or is_within(seen, seen.box, target, feet):
        return None
    hampered = (state.tethers and leashes(state, seen.actor)) or Condition.PRONE in seen.actor.conditions
    to = None if hampered or seen.shunned else _beeline(seen, target, feet, left)
    to = to or _by_the_field(seen, target, feet)
    if to and to != seen.actor.at:
        return Decision(Walk(to), reason)
    return _open_a_door(seen) if state.board.doors else None


def _beeline(seen: Situation, target: Box, feet: int, left: int) -> Square | None:
    """How far this move gets along a straight way that goes all the way there, if there is one.

    It steps round units and never through, so the core's cheapest route costs no more.
    """
    state, walker, span = seen.state, seen.actor, seen.box.width
    size = walker.size
    footing, stride = state.board.footing(size, walker.gait), state.rules.diagonals.stride
    near = (box for _, box in seen.blockers if box.steps_to(seen.box) * SQUARE_FEET <= left)
    taken: set[Square] = set().union(*[overlapping(box, span) for box in near])
    box, odd, at, stop = seen.box, state.turn.odd_diagonal, (seen.box.x, seen.box.y), walker.at
    fewest = box.steps_to(target) - feet // SQUARE_FEET
    direct = fewest if fewest * SQUARE_FEET <= left else fewest + 1
    for steps in range(1, box.steps_to(target) + SIDESTEPS):
        taken.add(at)
        across, down = box.gap(target)
        dx = (1 if target.x > at[0] else -1) if across > 1 or across > down else 0
        dy = (1 if target.y > at[1] else -1) if down > 1 or down >= across else 0
        for way in _WAYS[dx, dy]:
            going, to = footing.step(at, way), (at[0] + STEPS[way][0], at[1] + STEPS[way][1])
            if going <= _DIFFICULT and to not in taken:
                break
        else:
            return None
        length, odd = stride(way, odd)
        at, box, left = to, footprint(to, size), left - length * going
        if left >= 0:
            stop = at
        if state.feet(box, target) <= feet:
            # A way with sidesteps in it may not be the best, which matters if it falls short.
            roundabout = left < 0 and steps > direct
            return stop if not roundabout and seen.chart.sees(box, target) else None
    return None


def _by_the_field(seen: Situation, target: Box, feet: int) -> Square | None:
    state, walker, span = seen.state, seen.actor, seen.box.width
    assert walker.at
    floor = ground_with_doors_open(state, walker)
    hulls = tuple(
        each.box
        for each in state.machines.values()
        if each.box.steps_to(seen.box) <= 2 and each.box != target
    )
    field = slope_to(floor, seen.box, target, hulls)
    if field is None:
        return None
    found = footpaths(state, walker)
    if seen.shunned:
        field, found = _minding_hazards(seen, floor, target, hulls, field, found)

    def still_to_go(at: Square) -> tuple[float, int]:
        return float(field.feet[floor.spot(at)]), state.feet(Box(*at, span, span), target)

    to_go = field.feet.take([y * floor.width + x for x, y in found]).tolist()
    least = min(to_go, default=0)
    nearest = (at for at, each in zip(found, to_go, strict=True) if each == least)
    best = min(nearest, key=lambda at: (still_to_go(at), found[at].cost), default=None)
    if best is None or still_to_go(best) >= still_to_go(walker.at):
        return None
    on_the_way = (leg.at for leg in found[best].legs if leg.at in found)
    return next((at for at in on_the_way if is_within(seen, Box(*at, span, span), target, feet)), best)


def _minding_hazards(
    seen: Situation, floor: Ground, target: Box, hulls: tuple[Box, ...], field: Slope, found: Ways
) -> tuple[Slope, Ways]:
    """Round them if that is not much longer, or else through any that will do little harm.

    It stops in one only if that is slight too, and it is too broad to cross in a move.
    """
    spot, walker = floor.spot(seen.box[:2]), seen.actor
    areas = tuple(area for patch in seen.shunned if not patch.touches(seen.box) for area in patch.areas)
    longest = float(field.feet[spot]) + DETOUR * walker.speed
    around = slope(floor, field.goal, hulls + areas, longest + SQUARE_FEET)
    goes_round = around.feet[spot] <= longest
    bearable = 0.0 if goes_round else BEARABLE * seen.price(walker).whole
    ways = {at: way for at, way in found.items() if _harm_on(seen, way) <= bearable}
    clear = {at: way for at, way in ways.items() if not _harm_at(seen, at)}
    if goes_round:
        return around, clear
    gains = any(field.feet[floor.spot(at)] < field.feet[spot] for at in clear)
    is_fresh = not (seen.state.turn.walked or _is_in_a_hazard(seen, target))
    return field, ways if is_fresh and not gains else clear


def _is_in_a_hazard(seen: Situation, box: Box) -> bool:
    return any(patch.touches(box) for patch in seen.shunned)


def _harm_on(seen: Situation, way: Footpath) -> float:
    met = hazards.walked_into(seen.state, seen.actor, (leg.at for leg in way.legs[1:]))
    return sum(seen.shunned.get(patch, 0.0) for _, patch in met)


def _harm_at(seen: Situation, at: Square) -> float:
    """From starting its next turn there."""
    box = footprint(at, seen.actor.size)
    return sum(harm for patch, harm in seen.shunned.items() if patch.touches(box))


def out_of_harm(seen: Situation) -> Decision | None:
    """For one who stands in a hazard: the walk that costs least, opportunity attacks counted."""
    state, walker = seen.state, seen.actor
    staying = _harm_at(seen, seen.box[:2])
    ways = footpaths(state, walker) if staying else {}
    clear = sorted((at for at in ways if not _harm_at(seen, at)), key=lambda at: ways[at].cost)
    best, least = None, staying
    for at in clear[:WAYS_OUT]:
        if plan := plan_for(state, Walk(at)):
            cost = sum(loss(each, walker.hp, seen.price(walker)) for each in plan.odds(state).stakes)
            if cost < least:
                name = next(patch.hazard.name for patch in seen.shunned if patch.touches(seen.box))
                best, least = Decision(Walk(at), f"Gets out of the {name}", plan), cost
    return best


def _open_a_door(seen: Situation) -> Decision | None:
    for door in sorted(seen.state.board.doors, key=lambda door: dist(door.centre, seen.box.centre))[:3]:
        if door.closed and (opening := if_allowed(seen.state, UseDoor(corner_of(door)), "Opens the door")):
            return opening
    return None


def ground_with_doors_open(state: State, mover: Unit) -> Ground:
    if not state.board.doors:
        return ground_of(state, mover)
    return ground(chart_of(replace(state.board, doors=())), mover.size, mover.gait, state.rules.diagonals)
