"""Creatures on foot: walking, opportunity attacks and standing up."""

from functools import reduce
from itertools import pairwise

from game.rules import commands
from game.rules.combat.attacks import aim
from game.rules.combat.hits import stake
from game.rules.combat.shots import Shot
from game.rules.driving.helm import Use
from game.rules.events import Placed, Rule, Walked
from game.rules.powers.vocabulary import (
    OPPORTUNITY_ATTACK,
    Patch,
    Provocation,
    ReactionCall,
)
from game.rules.refusal import Reason, Refusal
from game.rules.resolution import Cost, Plan, Resolution
from game.rules.road import hazards
from game.rules.road.interruptions import first_interruption, interrupt
from game.rules.road.knowledge import known_to_actor
from game.rules.rolls.odds import Odds, Spread
from game.rules.space.footing import Going
from game.rules.space.footpaths import Footpath, footpaths
from game.rules.space.free_spaces import is_free, room_for
from game.rules.space.grid import (
    SQUARE_FEET,
    Facing,
    footprint,
)
from game.rules.state import State
from game.rules.turns.economy import (
    half_speed,
    movement_left,
    require_on_foot,
    spend_movement,
)
from game.rules.units.stats import Condition
from game.rules.units.unit import Creature, are_enemies
from game.rules.values import frozen, replace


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
