"""Who could attack a machine and its riders, or a creature on foot, wherever it ends its move."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from heapq import nsmallest
from itertools import islice
from math import dist
from typing import NamedTuple

from game.rules import options, referee
from game.rules.combat.attacks import AttackPlan
from game.rules.combat.hits import can_be_hurt
from game.rules.combat.stations import BlastPlan, FirePlan
from game.rules.commands import Command, Take, UsePower
from game.rules.danger.next_turns import Enemies, Opening, cool_chance, engine_chance, farthest
from game.rules.danger.vantages import (
    DRIVEN_SIGHT_LINES,
    OWN_SIGHT_LINES,
    Vantage,
    driven_vantages,
    own_feet,
    own_vantages,
    worth_trying,
)
from game.rules.danger.volleys import volley, whole_action
from game.rules.events import with_unit_at
from game.rules.powers.reserves import open_levels, recharge_check
from game.rules.powers.strength import weapon_of
from game.rules.powers.using import PowerPlan
from game.rules.powers.vocabulary import Power
from game.rules.refusal import Refusal
from game.rules.remembering import remembered
from game.rules.rolls.odds import chance
from game.rules.space.cover import place_cover, sighted_corner
from game.rules.space.grid import SQUARE_FEET, Box, Square, footprint
from game.rules.state import State
from game.rules.units.stat_block import Weapon
from game.rules.units.stats import Cover
from game.rules.units.unit import Creature, Machine, Unit, are_enemies

EDGE_CORNERS, EDGE_AIMS = 48, 3
"""Where an area cannot be centred on its target: the corners that are looked at, and tried."""


class ShotThreat(NamedTuple):
    shooter: str
    target: str
    weapon: Weapon
    """Or a power, in a weapon's terms."""
    commands: tuple[Command, ...]
    """Those of its own turn."""
    at: Square
    """Where it attacks from."""
    hits: float
    """With one attack. For an area or a save, it is the chance to be hurt or afflicted."""
    downs: float
    """With all the attacks of its action."""
    damage: float
    """The mean of all those."""
    driver: str | None = None
    """Whoever would first have to bring it there."""


Harmful = AttackPlan | FirePlan | BlastPlan | PowerPlan


class _Prospect(NamedTuple):
    """All that could be turned on one target from one place."""

    target: str
    plans: list[tuple[Command, Harmful]]
    state: State
    vantage: Vantage


class Shots:
    def __init__(self, enemies: Enemies) -> None:
        self._enemies, self._state, self._body = enemies, enemies.state, enemies.body
        together = filter(can_be_hurt, (*self._state.riders(self._body), self._body))
        self._targets = [
            unit.name for unit in together if unit is self._body or not are_enemies(enemies.creature, unit)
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
        within = max(each.longest for each in weapons) + (farthest(ride) if ride else own_feet(foe))
        if not is_aboard and state.feet(state.box(foe), target.box) > within + SQUARE_FEET:
            return
        driver = self._driver_before(foe, ride) if ride and not is_aboard else None
        drives = (
            sorted(self._drives(ride.name), key=lambda each: dist(each.at, at)) if ride and driver else []
        )
        best, driven = dict[str, ShotThreat](), dict[str, ShotThreat]()
        for start in filter(self._is_of_use, self._enemies.openings(foe.name)):
            opening = start._replace(state=with_unit_at(start.state, target.name, at))
            worth = partial(worth_trying, opening.state, opening.actor, target, weapons)
            vantages = (
                [Vantage(at)] if is_aboard else (yield from worth(own_vantages(opening), OWN_SIGHT_LINES))
            )
            yield from self._improve(best, foe, opening, vantages)
            yield from self._improve(driven, foe, opening, (yield from worth(drives, DRIVEN_SIGHT_LINES)))
        better = [each for name, each in driven.items() if _worth(each) > _worth(best.get(name))]
        yield from best.values()
        yield from (each._replace(driver=driver) for each in better)

    def melee_ground(self, foe: Creature) -> set[Square]:
        """The squares that a creature on foot could walk up to and strike."""
        steps = max((each.reach for each in (*foe.stats.attacks, *_powers(foe))), default=0) // SQUARE_FEET
        if not steps or foe not in self._enemies.able:
            return set()
        openings = self._enemies.openings(foe.name)
        places = {each.at for start in openings if not start.actor.aboard for each in own_vantages(start)}
        ground = {square for at in places for square in footprint(at, foe.size).grown(steps).squares()}
        return set(filter(self._state.board.box.holds, ground))

    def has_in_range(self, foe: Creature) -> bool:
        """Whether the body is within the normal range of a weapon of its, as they stand. Cover is ignored."""
        feet = self._state.distance(foe, self._body)
        return any(
            feet <= (each.range[0] if each.range else each.reach) for each in _weapons(self._state, foe)
        )

    def _is_of_use(self, opening: Opening) -> bool:
        """A change of place helps only if it is to a weapon or a helm, or into or out of total cover."""
        if not (opening.commands and isinstance(opening.commands[-1], Take)):
            return True
        station = options.station_of(opening.state, opening.actor)
        was = self._state.creatures[opening.actor.name]
        return (
            opening.actor.is_at_helm
            or bool(station and station.weapon)
            or place_cover(self._state, was) is Cover.TOTAL
            or place_cover(opening.state, opening.actor) is Cover.TOTAL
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
            state = with_unit_at(opening.state, shooter.aboard or shooter.name, vantage.at)
            way = vantage._replace(commands=(*opening.commands, *vantage.commands))
            for name in self._targets:
                yield _Prospect(name, list(_plans(state, state.unit(name))), state, way)

    def _improve(
        self, best: dict[str, ShotThreat], foe: Creature, opening: Opening, vantages: Iterable[Vantage]
    ) -> Iterator[None]:
        """Keep the worst threat to each target. It pauses after each target at each place."""
        for prospect in self._attacks(opening, vantages):
            for command, plan in prospect.plans:
                threat = self._threat(foe, prospect, command, plan)
                if threat and _worth(threat) > _worth(best.get(threat.target)):
                    best[threat.target] = threat
            yield None

    def _threat(
        self, foe: Creature, prospect: _Prospect, command: Command, plan: Harmful
    ) -> ShotThreat | None:
        name, plans, state, vantage = prospect
        luck = vantage.chance
        if isinstance(plan, BlastPlan):
            stake = next((each for each in plan.odds(state).stakes if each.unit == name), None)
            weapon, odds = plan.weapon, (stake.hurt, stake.felled, stake.damage) if stake else (0, 0, 0)
        elif isinstance(plan, FirePlan):
            weapon, odds = plan.shot.weapon, volley(state, name, [plan])
        else:
            own = [each for _, each in plans if isinstance(each, AttackPlan | PowerPlan)]
            odds = volley(state, name, whole_action(state, name, plan, own))
            weapon = (
                plan.shot.weapon if isinstance(plan, AttackPlan) else _as_weapon(foe, plan.power, plan.level)
            )
        if isinstance(plan, BlastPlan | FirePlan):
            luck *= cool_chance(self._state, plan.gun.crew)
        elif isinstance(plan, PowerPlan) and plan.power.recharge and plan.power.id in foe.uses_spent:
            luck *= chance(recharge_check(foe, plan.power))
        hits, downs, damage = (luck * each for each in odds)
        moves = (*vantage.commands, command)
        return ShotThreat(foe.name, name, weapon, moves, vantage.at, hits, downs, damage) if hits else None


def _plans(state: State, target: Unit) -> Iterator[tuple[Command, Harmful]]:
    """The acting creature's, with each power at the highest slot that makes it any worse."""
    actor = state.actor
    assert actor is not None
    for move in options.moves_against(state, actor, target):
        for command in _aims(state, actor, target, move):
            try:
                plan = referee.check(state, command)
            except Refusal:
                continue
            if not isinstance(plan, Harmful):
                continue
            if not isinstance(plan, PowerPlan) or any(unit.name == target.name for unit, _ in plan.reached):
                yield command, plan
                break


def _aims(state: State, user: Creature, target: Unit, move: Command) -> Iterator[Command]:
    """An area that cannot be centred on its target may yet catch it with its edge."""
    if not isinstance(move, UsePower):
        yield move
        return
    power = user.stats.power(move.power)
    assert power is not None
    levels = open_levels(user, power)
    move = replace(move, level=levels[-1]) if power.grows and len(levels) > 1 else move
    yield move
    if levels and power.area and power.range and not power.area.shape.is_aimed:
        steps, own, box = power.area.feet // SQUARE_FEET, state.box(user), state.box(target)
        around = Box(box.x - steps, box.y - steps, box.width + 2 * steps + 1, box.height + 2 * steps + 1)
        near = (at for at in around.squares() if state.feet(own, Box.around(at)) <= power.range)
        board = state.board_between(user, user)
        corners = nsmallest(EDGE_CORNERS, near, key=partial(dist, box.centre))
        for corner in islice((at for at in corners if sighted_corner(board, own, at)), EDGE_AIMS):
            yield replace(move, targets=(), corner=corner)


def _worth(threat: ShotThreat | None) -> tuple[float, float]:
    return (round(threat.damage, 9), round(threat.hits, 9)) if threat else (0, 0)


def _weapons(state: State, creature: Creature) -> list[Weapon]:
    """Its own with its powers, and those of any station that it is at or might take."""
    ride = state.ride(creature)
    stations = ride.design.stations if ride else ()
    return [*creature.stats.attacks, *_powers(creature), *(each.weapon for each in stations if each.weapon)]


def _powers(creature: Creature) -> list[Weapon]:
    """Those that do harm, and that it may have in its next turn."""
    return [
        _as_weapon(creature, power, power.level)
        for power in filter(options.is_harmful, creature.stats.actions)
        if power.recharge or open_levels(replace(creature, effects=()), power)
    ]


def _as_weapon(user: Creature, power: Power, level: int | None) -> Weapon:
    """An area is not measured along the grid, so its long range allows for what diagonals may add."""
    weapon = weapon_of(user.stats, power, level)
    if not power.area:
        return weapon
    feet = weapon.longest
    return replace(weapon, area=power.area, range=(feet, feet + power.area.feet // 8 + 2 * SQUARE_FEET))
