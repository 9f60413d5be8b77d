"""Creatures on foot: walking, opportunity attacks, standing up, Dash, Disengage and Dodge."""

import heapq
from functools import lru_cache, reduce
from itertools import pairwise
from typing import NamedTuple

from game.rules import commands
from game.rules.combat.attacks import aim
from game.rules.combat.hits import stake
from game.rules.combat.shots import Shot
from game.rules.combat.tethers import Leash, leashes, overstretched
from game.rules.driving.helm import Resource, Use
from game.rules.events import Acted, Placed, Rule, Walked
from game.rules.powers.vocabulary import (
    OPPORTUNITY_ATTACK,
    Grant,
    Patch,
    Power,
    Provocation,
    ReactionCall,
    Timing,
)
from game.rules.refusal import Reason, Refusal
from game.rules.resolution import Cost, Plan, Resolution, action_cost
from game.rules.road import hazards
from game.rules.road.interruptions import first_interruption, interrupt
from game.rules.road.knowledge import known_to_actor
from game.rules.rolls.odds import Odds, Spread
from game.rules.space.footing import Footing, Going
from game.rules.space.free_spaces import is_free, room_for
from game.rules.space.grid import (
    FACINGS,
    SQUARE_FEET,
    Box,
    Diagonals,
    Facing,
    Size,
    Square,
    footprint,
    overlapping,
)
from game.rules.state import State
from game.rules.turns.economy import (
    half_speed,
    movement_left,
    require_action,
    require_bonus_action,
    require_on_foot,
    spend_bonus_action,
    spend_movement,
    take_grant,
)
from game.rules.units.stats import Condition
from game.rules.units.unit import Creature, Machine, are_enemies
from game.rules.values import frozen, maker, replace

_FOOT = 1 << 16
"""The price of a foot, where a diagonal is 1."""
_SQUARE = SQUARE_FEET * _FOOT
_SETTLED = -1
_SHORT_WALK = 120

_Step = tuple[int, int, int, int, int]
"""What a step adds to a node, to x and to y; its price; and its extra price into another unit's space."""


class Footpath(NamedTuple):
    """A way on foot. Ordering routes puts the cheapest first, and then the straightest."""

    cost: int
    diagonals: int
    at: Square
    odd_diagonal: bool
    before: "Footpath | None" = None

    @property
    def legs(self) -> list["Footpath"]:
        """The route to each square on the way, from the start."""
        legs, leg = [self], self.before
        while leg:
            legs.append(leg)
            leg = leg.before
        return legs[::-1]


_route = maker(Footpath)


def footpaths(state: State, walker: Creature, to: Square | None = None) -> dict[Square, Footpath]:
    """The cheapest way to each square on which the acting creature can stop, round hazards if it can be.

    With `to`, the search heads for that square and ends there. It finds the same way to it.
    """
    assert walker.at is not None
    left, size = movement_left(state, walker), walker.size
    footing = state.board.footing(size, walker.gait)
    effort = 2 if Condition.PRONE in walker.conditions else 1
    setting = _Setting(footing, size, state.rules.diagonals, effort, tuple(leashes(state, walker)))
    crowd = _crowd(state, walker, left)
    search = _short_search if left <= _SHORT_WALK else _long_search
    found = dict(search(setting, crowd, walker.at, state.turn.odd_diagonal, left, to))
    if state.board.patches and (harmful := hazards.harmful_to(state, walker)):
        near = (
            area
            for patch in harmful
            for area in patch.areas
            if walker.box.steps_to(area) * SQUARE_FEET <= left
        )
        crowd += tuple((area, True) for area in near)
        found |= search(setting, crowd, walker.at, state.turn.odd_diagonal, left, to)
    return found


class _Setting(NamedTuple):
    """How a walker moves, wherever it is."""

    footing: Footing
    size: Size
    diagonals: Diagonals
    effort: int
    held: tuple[Leash, ...]


_Crowd = tuple[tuple[Box, bool], ...]
"""The units near a walker, each with whether it bars the way or can be passed through."""


def _search(
    setting: _Setting, crowd: _Crowd, origin: Square, odd: bool, left: int, to: Square | None
) -> dict[Square, Footpath]:
    footing, size, diagonals, effort, held = setting
    shared: set[Square] = set()
    barred: set[Square] = set()
    for box, bars in crowd:
        (barred if bars else shared).update(overlapping(box, size.span))

    found: dict[Square, Footpath] = {}
    # A node is a square's column and row and whether the next diagonal is long, as one number that sorts
    # as they do. A price is likewise a cost and a count of diagonals. Numbers are far quicker than tuples.
    start = (origin[0] * footing.height + origin[1]) * 2 + int(odd)
    best, dearest = {start: 0}, (left + 1) * _FOOT
    # The least that a whole way through a node could come to, its price, the node, and the way before it.
    frontier: list[tuple[int, int, int, Footpath | None]] = [(0, 0, start, None)]
    while frontier:
        _, paid, node, before = heapq.heappop(frontier)
        if best[node] == _SETTLED:
            continue
        best[node] = _SETTLED
        x, y = here = divmod(node >> 1, footing.height)
        odd = node & 1 == 1
        route = _route((paid // _FOOT, paid % _FOOT, here, odd, before))
        if here not in shared and here not in found:
            found[here] = route
        if here == to:
            break
        if paid + _SQUARE >= dearest:
            continue
        for shift, dx, dy, fare, toll in _steps(footing.goings(here), footing.height, diagonals, odd, effort):
            price, offer = paid + fare, best.get(node + shift, dearest)
            # Heading for a square meets equal ways in another order, so the frontier chooses among them.
            if offer < price or (offer == price and not to) or (at := (x + dx, y + dy)) in barred:
                continue
            least = price = price + toll if at in shared else price
            if to:
                across, down = abs(to[0] - at[0]), abs(to[1] - at[1])
                least += across * _SQUARE + down if across > down else down * _SQUARE + across
            if (
                least < dearest
                and price <= offer
                and not (held and overstretched(footprint(at, size), held, diagonals))
            ):
                best[node + shift] = price
                heapq.heappush(frontier, (least, price, node + shift, route))
    found.pop(origin, None)
    return found


# A search holds a route for each square in reach, so only a few long ones can be kept.
_short_search, _long_search = lru_cache(1 << 9)(_search), lru_cache(2)(_search)


@lru_cache(maxsize=1 << 11)
def _steps(goings: bytes, height: int, diagonals: Diagonals, odd: bool, effort: int) -> list[_Step]:
    """The steps that can be taken from a square with such ground round it."""
    steps = []
    for facing, going in zip(FACINGS, goings, strict=True):
        if going <= Going.DIFFICULT:
            (dx, dy), (length, after) = facing.step, diagonals.stride(facing, odd)
            difficult, price = going == Going.DIFFICULT, length * _FOOT
            fare = price * (effort + 1 if difficult else effort) + (1 if facing.is_diagonal else 0)
            shift = (dx * height + dy) * 2 + int(after) - int(odd)
            steps.append((shift, dx, dy, fare, 0 if difficult else price))
    return steps


def _crowd(state: State, walker: Creature, feet: int) -> _Crowd:
    own, size = walker.box, walker.size
    return tuple(
        (box, isinstance(unit, Machine) or (are_enemies(unit, walker) and abs(unit.size - size) < 2))
        for unit, box in state.blockers()
        if own.steps_to(box) * SQUARE_FEET <= feet and unit.name != walker.name
    )


@frozen
class WalkPlan(Plan):
    walker: Creature
    legs: list[Footpath]
    provoked: tuple[tuple[int, Shot], ...]
    """Opportunity attacks, each with the number of the leg at whose end it is made."""

    def cost(self, state: State) -> Cost:
        return Cost(feet=self.legs[-1].cost)

    def resolve(self, play: Resolution) -> None:
        name, legs, done = self.walker.name, self.legs, 0
        while done < len(legs) - 1:
            if not self._faces_strikes(play, done):
                break
            path = [leg.at for leg in legs[done + 1 :]]
            harm = next(hazards.walked_into(play.state, play.state.creatures[name], path), None)
            due = first_interruption(play, name, path, harm and harm[0])
            stop = min((number for number, _ in self.provoked if number > done), default=len(legs) - 1)
            stop = stop if due is None else min(stop, done + 1 + due)
            cost = legs[stop].cost - legs[done].cost
            spend_movement(play, cost, legs[stop].odd_diagonal)
            play.emit(Walked(name, tuple(leg.at for leg in legs[done : stop + 1]), cost))
            done = stop
            if due is not None and play.state.board.patches:
                hazards.suffer(play, name)
            if due is not None and not interrupt(play, name):
                break
        walker = play.state.creatures.get(name)
        if walker is None:
            return
        was_stopped = done < len(legs) - 1 and walker.is_aloft == self.walker.is_aloft
        if was_stopped and walker.hp and walker.at and not is_free(play.state, walker, walker.at):
            play.emit(Placed(name, room_for(play.state, walker, Facing.N), Rule.PUSH))

    def _faces_strikes(self, play: Resolution, number: int) -> bool:
        """Take the opportunity attacks at the end of a leg. Says whether the walk can go on."""
        for stop, shot in self.provoked:
            enemy = play.state.creatures.get(shot.attacker.name)
            if stop == number and enemy and enemy.can_react and self._can_go_on(play.state, number):
                options, weapon = (OPPORTUNITY_ATTACK,), shot.weapon.name
                call = ReactionCall(enemy.name, Provocation.LEAVES_REACH, self.walker.name, options, weapon)
                if play.ask(call):
                    shot.resolve(play, opportunity=True)
        return self._can_go_on(play.state, number)

    def _can_go_on(self, state: State, number: int) -> bool:
        walker, leg = state.creatures[self.walker.name], self.legs[number]
        if walker.at != leg.at or walker.is_helpless or walker.is_prone != self.walker.is_prone:
            return False
        if walker.is_held or (number and not self._is_open(known_to_actor(state), walker, number)):
            return False
        return (
            walker.speed >= self.walker.speed or movement_left(state, walker) >= self.legs[-1].cost - leg.cost
        )

    def _is_open(self, state: State, walker: Creature, number: int) -> bool:
        """Whether the rest of the way is still there."""
        footing = state.board.footing(walker.size, walker.gait)
        ways = ((a.at, Facing.towards(a.at, b.at)) for a, b in pairwise(self.legs[number:]))
        is_passable = all(footing.step(at, way) <= Going.DIFFICULT for at, way in ways)
        return is_passable and is_free(state, walker, self.legs[-1].at)

    def patches(self, state: State) -> list[Patch]:
        """The hazards on its way."""
        path = (leg.at for leg in self.legs[1:])
        return [patch for _, patch in hazards.walked_into(state, self.walker, path) if not patch.hidden]

    def odds(self, state: State) -> Odds:
        walker, shots = self.walker, [shot for _, shot in self.provoked]
        met = [(hazards.delivery_of(each), hazards.save_for(walker, each)) for each in self.patches(state)]
        if not (shots or met):
            return Odds()
        harms = [shot.damage for shot in shots] + [delivery.damage(walker, save) for delivery, save in met]
        stakes = [delivery.stake(state.rules, walker, save) for delivery, save in met]
        dice = (
            *(dice for shot in shots for dice in shot.dice),
            *(dice for each in stakes for dice in each.dice),
        )
        risked = replace(
            stake(state.rules, walker, reduce(Spread.__add__, harms), dice, save=met[0][1] if met else None),
            afflictions=tuple(each for risk in stakes for each in risk.afflictions),
        )
        return Odds(tuple(shot.check for shot in shots), stakes=(risked,))


def plan_walk(state: State, actor: Creature, command: commands.Walk) -> WalkPlan:
    """By the cheapest route, with the opportunity attacks that it provokes."""
    require_on_foot(actor)
    if command.to == actor.at:
        raise Refusal(Reason.ALREADY_THERE, creature=actor.name)
    route = footpaths(state, actor, command.to).get(command.to)
    if route is None:
        raise Refusal(Reason.NO_WAY_THERE, creature=actor.name, left=movement_left(state, actor))
    legs = route.legs
    disengaged = state.turn.disengaged or state.turn.spent.action is Use.DISENGAGE
    return WalkPlan(actor, legs, () if disengaged else _opportunities(state, actor, legs))


def _opportunities(state: State, walker: Creature, legs: list[Footpath]) -> tuple[tuple[int, Shot], ...]:
    """Each enemy on foot strikes once, with its best blow, as the walker leaves all its reach."""
    provoked = []
    boxes = [footprint(leg.at, walker.size) for leg in legs]
    for enemy in state.creatures.values():
        if enemy.at is None or enemy.reacted or not are_enemies(enemy, walker):
            continue
        reach, box = enemy.stats.reach, enemy.box
        # A blow falls a step or more before the end, so most enemies are too far off to look at.
        if not reach or box.steps_to(boxes[0]) - (len(boxes) - 2) > reach // SQUARE_FEET:
            continue
        if not enemy.can_react or state.is_blind(enemy) or Condition.INVISIBLE in walker.conditions:
            continue
        gaps = [state.feet(box, each) for each in boxes]
        for number, (near, far) in enumerate(pairwise(gaps)):
            is_seen = near <= SQUARE_FEET or not walker.hidden
            if (
                is_seen
                and near <= reach < far
                and (shot := _strike(state, enemy, replace(walker, at=legs[number].at), near))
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


@frozen
class StandPlan(Plan):
    creature: Creature
    feet: int

    def cost(self, state: State) -> Cost:
        return Cost(feet=self.feet)

    def resolve(self, play: Resolution) -> None:
        spend_movement(play, self.feet)
        play.set_condition(self.creature.name, Condition.PRONE, on=False)


def plan_stand(state: State, actor: Creature, command: commands.Stand) -> StandPlan:
    if Condition.PRONE not in actor.conditions:
        raise Refusal(Reason.NOT_PRONE, creature=actor.name)
    return StandPlan(actor, half_speed(state, actor))


@frozen
class BasicActionPlan(Plan):
    creature: Creature
    use: Use
    is_quick: bool
    """A power lets the bonus action pay."""

    def cost(self, state: State) -> Cost:
        return Cost((Resource.BONUS,)) if self.is_quick else action_cost(state)

    def resolve(self, play: Resolution) -> None:
        is_the_action = not (self.is_quick or play.state.turn.spare_actions)
        if self.is_quick:
            spend_bonus_action(play, self.use)
        else:
            play.spend_action(self.use)
        play.emit(Acted(self.creature.name, self.use))
        # What the turn's own action was spent on already tells of a Dash or a Disengage.
        if self.use is Use.DODGE or not is_the_action:
            take_grant(play, self.creature.name, Grant(self.use))


_BASIC_ACTIONS = {commands.Dash: Use.DASH, commands.Disengage: Use.DISENGAGE, commands.Dodge: Use.DODGE}


def plan_action(
    state: State, actor: Creature, command: commands.Dash | commands.Disengage | commands.Dodge
) -> BasicActionPlan:
    use = _BASIC_ACTIONS[type(command)]
    is_quick = state.turn.spent.bonus is None and any(
        grants_basic_actions(power) and Grant(use) in power.grants for power in actor.stats.actions
    )
    if is_quick:
        require_bonus_action(state)
    else:
        require_action(state)
    return BasicActionPlan(actor, use, is_quick)


def grants_basic_actions(power: Power) -> bool:
    """Whether all that it does is to let the bonus action pay for some basic actions, as often as wanted."""
    is_at_will = not (power.uses or power.recharge or power.is_a_spell)
    return power.cost is Timing.BONUS and bool(power.grants) and is_at_will
