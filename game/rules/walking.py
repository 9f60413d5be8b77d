"""Creatures on foot: walking, opportunity attacks, standing up, Dash, Disengage and Dodge."""

import heapq
from dataclasses import dataclass, replace
from functools import reduce
from itertools import pairwise
from typing import NamedTuple

from game.rules import commands
from game.rules.attacks import Shot, aim
from game.rules.economy import half_speed, movement_left, require_action, require_on_foot, spend_movement
from game.rules.events import Acted, Walked
from game.rules.footing import Going
from game.rules.grid import FACINGS, SQUARE_FEET, STEPS, Square, footprint
from game.rules.helm import Use
from game.rules.hits import stake
from game.rules.odds import Odds, Spread
from game.rules.refusal import Reason, Refusal
from game.rules.resolution import Plan, Resolution
from game.rules.state import State
from game.rules.stats import Condition
from game.rules.tethers import leashes
from game.rules.units import Creature, Machine, are_enemies


class Route(NamedTuple):
    """A way on foot. Ordering routes puts the cheapest first, and then the straightest."""

    cost: int
    diagonals: int
    at: Square
    odd_diagonal: bool
    before: "Route | None" = None

    @property
    def legs(self) -> list["Route"]:
        """The route to each square on the way, from the start."""
        legs, leg = [self], self.before
        while leg:
            legs.append(leg)
            leg = leg.before
        return legs[::-1]


def routes(state: State, walker: Creature, to: Square | None = None) -> dict[Square, Route]:
    """The cheapest way to each square on which the acting creature can stop. `to` ends the search early."""
    assert walker.at is not None
    left, size = movement_left(state, walker), walker.size
    footing = state.board.footing(size, walker.gait)
    crawling = Condition.PRONE in walker.conditions
    held, own = leashes(state, walker), state.box(walker)
    shared: set[Square] = set()
    barred: set[Square] = set()
    for unit, box in state.blockers():
        if unit.name != walker.name and max(own.gap(box)) * SQUARE_FEET <= left:
            bars = isinstance(unit, Machine) or (are_enemies(unit, walker) and abs(unit.size - size) < 2)
            (barred if bars else shared).update(box.approaches(size.span).squares())

    found: dict[Square, Route] = {}
    best: dict[tuple[Square, bool], tuple[int, int]] = {(walker.at, state.turn.odd_diagonal): (0, 0)}
    frontier = [Route(0, 0, walker.at, state.turn.odd_diagonal)]
    while frontier and to not in found:
        route = heapq.heappop(frontier)
        if route.at not in shared:
            found.setdefault(route.at, route)
        for facing in FACINGS:
            going = footing.step(route.at, facing)
            at = route.at[0] + STEPS[facing][0], route.at[1] + STEPS[facing][1]
            if going > Going.DIFFICULT or at in barred:
                continue
            length, odd = state.rules.diagonals.stride(facing, route.odd_diagonal)
            difficult = going is Going.DIFFICULT or at in shared
            price = route.cost + length * (1 + difficult + crawling), route.diagonals + facing % 2
            if price[0] > left or ((at, odd) in best and best[at, odd] <= price):
                continue
            if all(state.feet(footprint(at, size), anchor) <= feet for anchor, feet in held):
                best[at, odd] = price
                heapq.heappush(frontier, Route(*price, at, odd, route))
    found.pop(walker.at, None)
    return found


@dataclass(frozen=True, slots=True)
class WalkPlan(Plan):
    walker: Creature
    legs: list[Route]
    provoked: tuple[tuple[int, Shot], ...]
    """Opportunity attacks, each with the number of the leg at whose end it is made."""

    def resolve(self, play: Resolution) -> None:
        name, done = self.walker.name, 0
        for stop, shot in (*self.provoked, (len(self.legs) - 1, None)):
            if stop > done:
                cost = self.legs[stop].cost - self.legs[done].cost
                spend_movement(play, cost, self.legs[stop].odd_diagonal)
                play.emit(Walked(name, tuple(leg.at for leg in self.legs[done : stop + 1]), cost))
                done = stop
            if shot:
                shot.resolve(play, opportunity=True)
            if play.state.creatures[name].is_down:
                return

    def odds(self, state: State) -> Odds:
        shots = [shot for _, shot in self.provoked]
        if not shots:
            return Odds()
        total = reduce(Spread.__add__, (shot.damage for shot in shots))
        risked = stake(self.walker, total, tuple(shot.weapon.damage for shot in shots))
        return Odds(tuple(shot.check for shot in shots), stakes=(risked,))


def plan_walk(state: State, actor: Creature, command: commands.Walk) -> WalkPlan:
    require_on_foot(actor)
    if command.to == actor.at:
        raise Refusal(Reason.ALREADY_THERE, creature=actor.name)
    route = routes(state, actor, command.to).get(command.to)
    if route is None:
        raise Refusal(Reason.NO_WAY_THERE, creature=actor.name, left=movement_left(state, actor))
    legs = route.legs
    disengaged = state.turn.spent.action is Use.DISENGAGE
    return WalkPlan(actor, legs, () if disengaged else _opportunities(state, actor, legs))


def _opportunities(state: State, walker: Creature, legs: list[Route]) -> tuple[tuple[int, Shot], ...]:
    """Each enemy on foot strikes once, with its best blow, as the walker leaves all its reach."""
    provoked = []
    for enemy in state.creatures.values():
        if enemy.at is None or enemy.reacted or not are_enemies(enemy, walker):
            continue
        reach = max((weapon.reach for weapon in enemy.stats.attacks), default=0)
        if not reach or enemy.is_helpless or state.is_blind(enemy):
            continue
        box = state.box(enemy)
        gaps = [state.feet(box, footprint(leg.at, walker.size)) for leg in legs]
        for number, (near, far) in enumerate(pairwise(gaps)):
            if near <= reach < far and (
                shot := _strike(state, enemy, replace(walker, at=legs[number].at), near)
            ):
                provoked.append((number, shot))
                break
    return tuple(sorted(provoked, key=lambda each: each[0]))


def _strike(state: State, enemy: Creature, walker: Creature, feet: int) -> Shot | None:
    there = state.copy()
    there.creatures[walker.name] = walker
    weapons = (weapon for weapon in enemy.stats.attacks if weapon.reach >= feet)
    try:
        return aim(there, enemy, walker, max(weapons, key=lambda weapon: weapon.damage.mean))
    except Refusal:
        return None


@dataclass(frozen=True, slots=True)
class StandPlan(Plan):
    creature: Creature
    cost: int

    def resolve(self, play: Resolution) -> None:
        spend_movement(play, self.cost)
        play.set_condition(self.creature.name, Condition.PRONE, on=False)


def plan_stand(state: State, actor: Creature, command: commands.Stand) -> StandPlan:
    if Condition.PRONE not in actor.conditions:
        raise Refusal(Reason.NOT_PRONE, creature=actor.name)
    return StandPlan(actor, half_speed(state, actor))


@dataclass(frozen=True, slots=True)
class ActionPlan(Plan):
    creature: Creature
    use: Use

    def resolve(self, play: Resolution) -> None:
        play.spend_action(self.use)
        play.emit(Acted(self.creature.name, self.use))
        if self.use is Use.DODGE:
            play.set_condition(self.creature.name, Condition.DODGING)


def plan_action(
    state: State, actor: Creature, command: commands.Dash | commands.Disengage | commands.Dodge
) -> ActionPlan:
    require_action(state)
    uses = {commands.Dash: Use.DASH, commands.Disengage: Use.DISENGAGE, commands.Dodge: Use.DODGE}
    return ActionPlan(actor, uses[type(command)])
