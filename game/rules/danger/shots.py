"""Who could attack a machine and its riders, or a creature on foot, wherever it ends its move."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial, reduce
from math import dist
from typing import NamedTuple

from game.rules import options, referee
from game.rules.combat.attacks import AttackPlan
from game.rules.combat.hits import can_be_hurt
from game.rules.combat.shots import Shot
from game.rules.combat.stations import BlastPlan, FirePlan
from game.rules.commands import Command, Take
from game.rules.danger.next_turns import Enemies, Opening, cool_chance, engine_chance, farthest, placed
from game.rules.danger.vantages import (
    DRIVEN_SIGHT_LINES,
    OWN_SIGHT_LINES,
    Vantage,
    driven_vantages,
    own_vantages,
    worth_trying,
)
from game.rules.refusal import Refusal
from game.rules.remembering import remembered
from game.rules.rolls.odds import Spread, chance
from game.rules.space.cover import place_cover
from game.rules.space.grid import SQUARE_FEET, Box, Square
from game.rules.state import State
from game.rules.units.stat_block import Weapon
from game.rules.units.stats import Cover
from game.rules.units.unit import Creature, Machine, are_enemies


class ShotThreat(NamedTuple):
    shooter: str
    target: str
    weapon: Weapon
    commands: tuple[Command, ...]
    """Those of its own turn."""
    at: Square
    """Where it attacks from."""
    hits: float
    """With one attack. For an area, it is the chance to be hurt."""
    downs: float
    """With all the attacks of its action."""
    damage: float
    """The mean of all those."""
    driver: str | None = None
    """Whoever would first have to bring it there."""


class _Prospect(NamedTuple):
    target: str
    plan: AttackPlan | FirePlan | BlastPlan
    state: State
    vantage: Vantage


class Shots:
    def __init__(self, enemies: Enemies) -> None:
        self._enemies, self._state, self._body = enemies, enemies.state, enemies.body
        riders = self._state.riders(self._body) if isinstance(self._body, Machine) else []
        party = (unit for unit in (*riders, self._body) if can_be_hurt(unit))
        self._targets = [
            unit.name for unit in party if unit is self._body or not are_enemies(enemies.creature, unit)
        ]
        self.shooters = [foe for foe in enemies.able if _weapons(self._state, foe)]

    def at(self, at: Square) -> list[ShotThreat]:
        return [shot for foe in self.shooters for shot in self.by(foe, at)]

    def by(self, foe: Creature, at: Square) -> list[ShotThreat]:
        """Its best attack on each target in its own turn, and any better one if its driver goes first."""
        return [shot for shot in self.searching(foe, at) if shot]

    def searching(self, foe: Creature, at: Square) -> Iterator[ShotThreat | None]:
        """The same, with a None after each dear step, so that a caller with a frame to draw can pause."""
        state, weapons, ride = self._state, _weapons(self._state, foe), self._state.ride(foe)
        target, is_aboard = replace(self._body, at=at), foe.aboard == self._body.name
        # Where diagonals alternate, a way and a range may each round in its favour.
        within = max(each.longest for each in weapons) + (farthest(ride) if ride else foe.stats.speed)
        if not is_aboard and state.feet(state.box(foe), target.box) > within + SQUARE_FEET:
            return
        driver = self._driver_before(foe, ride) if ride and not is_aboard else None
        drives = (
            sorted(self._drives(ride.name), key=lambda each: dist(each.at, at)) if ride and driver else []
        )
        own, driven = list[_Prospect](), list[_Prospect]()
        for start in filter(self._is_of_use, self._enemies.openings(foe.name)):
            opening = start._replace(state=placed(start.state, target.name, at))
            worth = partial(worth_trying, opening.state, opening.actor, target, weapons)
            vantages = (
                [Vantage(at)] if is_aboard else (yield from worth(own_vantages(opening), OWN_SIGHT_LINES))
            )
            own += self._attacks(opening, vantages)
            yield None
            driven += self._attacks(opening, (yield from worth(drives, DRIVEN_SIGHT_LINES)))
            yield None
        best = self._best(foe, own)
        better = [
            each for name, each in self._best(foe, driven).items() if _worth(each) > _worth(best.get(name))
        ]
        yield from best.values()
        yield from (each._replace(driver=driver) for each in better)

    def melee_ground(self, foe: Creature) -> set[Square]:
        """The squares that a creature on foot could walk up to and strike."""
        steps = max((each.reach for each in foe.stats.attacks), default=0) // SQUARE_FEET
        if not steps or foe not in self._enemies.able:
            return set()
        side, openings = foe.size.span + 2 * steps, self._enemies.openings(foe.name)
        places = {each.at for start in openings if not start.actor.aboard for each in own_vantages(start)}
        ground = {square for x, y in places for square in Box(x - steps, y - steps, side, side).squares()}
        return set(filter(self._state.board.box.holds, ground))

    def has_in_range(self, foe: Creature) -> bool:
        """Whether the body is within the normal range of a weapon of its, as they stand. Cover is ignored."""
        feet = self._state.distance(foe, self._body)
        return any(
            feet <= (each.range[0] if each.range else each.reach) for each in _weapons(self._state, foe)
        )

    def _is_of_use(self, opening: Opening) -> bool:
        """A change of place helps only if it is to a weapon or a helm, or out from total cover."""
        if not (opening.commands and isinstance(opening.commands[-1], Take)):
            return True
        station, was = (
            options.station_of(opening.state, opening.actor),
            self._state.creatures[opening.actor.name],
        )
        return (
            opening.actor.is_at_helm
            or bool(station and station.weapon)
            or place_cover(self._state, was) is Cover.TOTAL
        )

    def _driver_before(self, gunner: Creature, ride: Machine) -> str | None:
        opening, names = self._enemies.helm(ride.name), [each.name for each in self._enemies.able]
        driver = opening.actor.name if opening else None
        return driver if driver in names[: names.index(gunner.name)] else None

    @remembered
    def _drives(self, name: str) -> list[Vantage]:
        opening = self._enemies.helm(name)
        return driven_vantages(self._enemies.course(opening), engine_chance(opening)) if opening else []

    def _attacks(self, opening: Opening, vantages: Iterable[Vantage]) -> Iterator[_Prospect]:
        shooter = opening.actor
        for vantage in vantages:
            state = placed(opening.state, shooter.aboard or shooter.name, vantage.at)
            for name in self._targets:
                for command in options.moves_against(state, state.creatures[shooter.name], state.unit(name)):
                    try:
                        plan = referee.check(state, command)
                    except Refusal:
                        continue
                    if isinstance(plan, AttackPlan | FirePlan | BlastPlan):
                        moves = (*opening.commands, *vantage.commands, command)
                        yield _Prospect(name, plan, state, vantage._replace(commands=moves))

    def _best(self, foe: Creature, attacks: Iterable[_Prospect]) -> dict[str, ShotThreat]:
        best: dict[str, ShotThreat] = {}
        for attack in attacks:
            threat = self._threat(foe, attack)
            if threat and _worth(threat) > _worth(best.get(threat.target)):
                best[threat.target] = threat
        return best

    def _threat(self, foe: Creature, attack: _Prospect) -> ShotThreat | None:
        name, plan, state, vantage = attack
        if isinstance(plan, BlastPlan):
            stake = next((each for each in plan.odds(state).stakes if each.unit == name), None)
            weapon, odds = plan.weapon, (stake.hurt, stake.felled, stake.damage) if stake else (0, 0, 0)
        else:
            times = foe.stats.attacks_per_action if isinstance(plan, AttackPlan) else 1
            weapon, odds = plan.shot.weapon, _volley(plan.shot, times)
        luck = vantage.chance * (
            1 if isinstance(plan, AttackPlan) else cool_chance(self._state, plan.gun.crew)
        )
        hits, downs, damage = (luck * each for each in odds)
        return (
            ShotThreat(foe.name, name, weapon, vantage.commands, vantage.at, hits, downs, damage)
            if hits
            else None
        )


def _volley(shot: Shot, times: int) -> tuple[float, float, float]:
    """The chance that one attack hits, and the chance to down and the mean damage of so many."""
    if shot.weapon.tethers:
        return chance(shot.check), 0, 0
    total, hp = reduce(Spread.__add__, [shot.damage] * times), shot.target.hp
    return chance(shot.check), total.at_least(hp) if hp else 0, total.mean


def _worth(threat: ShotThreat | None) -> tuple[float, float]:
    return (round(threat.damage, 9), round(threat.hits, 9)) if threat else (0, 0)


def _weapons(state: State, creature: Creature) -> list[Weapon]:
    """Its own, and those of any station that it is at or might take."""
    ride = state.ride(creature)
    stations = ride.design.stations if ride else ()
    return [*creature.stats.attacks, *(each.weapon for each in stations if each.weapon)]
