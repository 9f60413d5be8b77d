"""Leaving a hazard: in a machine's way, under walkers, or between shooters and their marks."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from game.bot.crew.marks import SPARING
from game.bot.decision import Decision, Proposal, plan_for
from game.bot.driving.aims import CLOSING, Aim, Pursuit, Race
from game.bot.driving.crossfire import FARTHEST, volley
from game.bot.driving.forecast import forecast
from game.bot.driving.scoring import progress
from game.bot.racing_line import racing_line
from game.bot.situation import Situation
from game.bot.tables.candidates import Candidates, fresh_candidates
from game.bot.tables.driver import driver_of
from game.bot.worth.prices import ROUND, Price
from game.bot.worth.profiles import fights_from_afar, reach_of, wobble_rounds
from game.rules.commands import UsePower
from game.rules.options import station_of
from game.rules.powers.aiming import middle_of
from game.rules.powers.using import PowerPlan
from game.rules.powers.vocabulary import Hazard, Patch, Power
from game.rules.road import hazards
from game.rules.space.cover import covering_between
from game.rules.space.grid import FACINGS, SQUARE_FEET, Box, Square
from game.rules.state import State
from game.rules.units.stats import Cover
from game.rules.units.unit import Creature, Machine, Unit, are_enemies
from game.rules.values import derived, replace
from game.words.text import listed

TRIES = 3
"""The places that are tried for each purpose, and the enemies that are thought of."""

FORESEEN = 1.0, 0.7
"""How much a machine's next turn counts, and the one after."""

STAYS_HIDDEN = 0.7
"""The share of their fire that a cloud is expected to stop, since shooters can move."""

SLOWED = 0.3
"""The share of a round's blows that difficult ground keeps from one who has yet to close."""


class _Drive(NamedTuple):
    """A machine's helm turn to come, as it would go with nothing more in its way."""

    machine: Machine
    aim: Aim
    price: Price
    weight: float
    lines: Candidates
    best: int
    points: float


def best_snare(seen: Situation, power: Power, slot: int | None, to_beat: float) -> Proposal | None:
    """The best place for a power's hazard, if that is worth more than so many points."""
    assert power.hazard
    field, best = _Field(seen, power, power.hazard), None
    for corner in dict.fromkeys(field.corners()):
        command = UsePower(power.id, corner=corner, level=slot)
        plan = plan_for(seen.state, command)
        if isinstance(plan, PowerPlan) and (patch := plan.patch):
            worth, why = field.worth(plan, patch)
            if worth > to_beat:
                best, to_beat = Proposal(worth, Decision(command, f"Lays {power.name} {why}", plan)), worth
    return best


class _Field:
    """Those whom a hazard could trouble, on either side."""

    def __init__(self, seen: Situation, power: Power, hazard: Hazard) -> None:
        self._seen, self._state, self._power, self._hazard = seen, seen.state, power, hazard

    def corners(self) -> Iterator[Square]:
        seen = self._seen
        for drive in self._theirs:
            yield from self._on_the_way(drive)
        near = [each.box for each in self._walkers if seen.is_hostile(each)][: 2 * TRIES]
        for box in near[:TRIES]:
            group = [each for each in near if box.steps_to(each) * SQUARE_FEET < self._breadth]
            x, y = np.mean([each.centre for each in group], axis=0).round().astype(int).tolist()
            yield from ((x, y), middle_of(box))
        if self._hazard.blocks_sight and (shots := [each for each in self._shots if each[0] > 0]):
            _, _, source, mark = max(shots, key=lambda each: each[0])
            yield from filter(self._is_in_range, (middle_of(mark), middle_of(source)))
            yield from islice(filter(self._is_in_range, _between(source, mark)), 1)

    def worth(self, plan: PowerPlan, patch: Patch) -> tuple[float, str]:
        """The points, and how a reason for them would end."""
        seen, state = self._seen, self._state
        laid = state.copy()
        laid.board = state.board.with_patches((*state.board.patches, patch))
        at_once = [(seen.gain(each, state.unit(each.unit)), each.unit) for each in plan.odds(state).stakes]
        gains = {
            "in the way of": self._delays(self._theirs, laid),
            "under": [*at_once, *((self._on_foot(each, patch), each.name) for each in self._walkers)],
            "against the fire of": list(self._hidden(laid)) if self._hazard.blocks_sight else [],
        }
        totals = {how: sum(gain for gain, _ in each) for how, each in gains.items()}
        how, worth = max(totals, key=totals.__getitem__), sum(totals.values())
        if worth <= 0 or any(self._is_ahead_of(each, patch) for each in self._ours):
            return 0.0, ""
        names = list(dict.fromkeys(name for gain, name in gains[how] if gain > 0))
        worth -= SPARING * sum(delay for delay, _ in self._delays(self._ours, laid))
        return worth, f"{how} {listed(names) if len(names) < 3 else f'{len(names)} enemies'}"

    @property
    def _breadth(self) -> int:
        return self._power.area.feet if self._power.area else SQUARE_FEET

    def _is_in_range(self, corner: Square) -> bool:
        return self._state.feet(self._seen.box, Box.around(corner)) <= self._power.range

    @derived
    def _theirs(self) -> list[_Drive]:
        return self._drives(hostile=True)

    @derived
    def _ours(self) -> list[_Drive]:
        return self._drives(hostile=False)

    def _drives(self, hostile: bool) -> list[_Drive]:
        """Of the machines that could get to it in two turns. Of enemies, only the nearest few."""
        seen = self._seen
        machines = self._state.machines.values() if self._hazard.control_dc or self._hazard.difficult else ()
        driven = [
            (machine, helmsman)
            for machine in sorted(machines, key=lambda each: each.box.steps_to(seen.box))
            if (helmsman := seen.helmsman(machine)) and helmsman.can_drive(machine) and not machine.is_inert
            if seen.is_hostile(helmsman) == hostile
        ]
        return [drive for each in driven[: TRIES if hostile else None] for drive in self._turns(*each)]

    def _turns(self, machine: Machine, helmsman: Creature) -> Iterator[_Drive]:
        seen, state = self._seen, self._state
        driver, price = driver_of(state, machine, helmsman), seen.price(machine)
        for turns, weight in list(enumerate(FORESEEN))[1 if seen.state.loses_helm_turn(machine) else 0 :]:
            reach = (len(FORESEEN) - turns) * driver.top_speed + reach_of(self._power)
            aim = self._aim(machine, helmsman, turns) if state.feet(seen.box, machine.box) <= reach else None
            if aim is None:
                return
            if isinstance(aim, Pursuit):
                stalled = max(price.stalled, aim.rate)
                price = price._replace(stalled=stalled, wobbled=stalled * wobble_rounds(seen.state.rules))
            lines = _lines(state, machine, aim)
            points = progress(lines, aim, price)
            best = int(points.argmax())
            yield _Drive(machine, aim, price, weight, lines, best, points.item(best))
            machine = replace(machine, at=lines.box(best)[:2], facing=FACINGS[lines.facing[best]])

    def _aim(self, machine: Machine, helmsman: Creature, turns: int) -> Aim | None:
        """A runner's is its zone. Any other makes for where its nearest enemy will be after so many more."""
        seen, state = self._seen, self._state
        driver = driver_of(state, machine, helmsman)
        if ahead := forecast(seen, machine):
            return Race(driver, racing_line(state, machine, ahead.zone, helmsman), ground_counts=0.5)
        foes = [state.body(each) for each in state.creatures.values() if _opposes(each, helmsman)]
        quarry = min(foes, key=lambda each: each.box.steps_to(machine.box), default=None)
        if quarry is None:
            return None
        rate = 0.75 * ROUND if seen.is_racing(quarry.side) else CLOSING
        return Pursuit(driver, machine.box, quarry.name, self._place(quarry, helmsman, turns), rate=rate)

    def _place(self, body: Unit, when: Creature, turns: int = 0) -> Box:
        """Where a unit will be as a creature next acts, or so many turns later."""
        seen, order = self._seen, (*self._state.to_come, *self._state.order)
        if (
            isinstance(body, Machine)
            and (ahead := forecast(seen, body))
            and (helmsman := seen.helmsman(body))
        ):
            turns += order.index(helmsman.name) < order.index(when.name)
            return (body.box, *ahead.stops)[min(turns, len(ahead.stops))]
        return body.box

    def _on_the_way(self, drive: _Drive) -> list[Square]:
        """The last places in range on its line, where it will be going fastest."""
        lines, best = drive.lines, drive.best
        steps = lines.steps_of(best)
        corners = [middle_of(lines.box(step)) for step in reversed(steps)]
        return list(filter(self._is_in_range, corners))[::3][: TRIES + 1]

    def _delays(self, drives: list[_Drive], laid: State) -> list[tuple[float, str]]:
        """For each machine, the points that its best line loses, in the turn that it hurts most."""
        delays: dict[str, float] = {}
        for drive in drives:
            if laid.board.patches[-1].touches(drive.lines.bounds):
                name, lines = drive.machine.name, _lines(laid, drive.machine, drive.aim)
                delay = drive.points - float(progress(lines, drive.aim, drive.price).max())
                delays[name] = max(delays.get(name, 0.0), drive.weight * delay)
        return [(delay, name) for name, delay in delays.items()]

    def _is_ahead_of(self, drive: _Drive, patch: Patch) -> bool:
        """Whether it lies on a runner's shortest way."""
        if not isinstance(drive.aim, Race):
            return False
        race, box = drive.aim.race, drive.machine.box
        ground = race.driver.ground
        own, beyond = race.feet[ground.spot(box[:2])], race.feet[ground.touching(*patch.areas)].min()
        return bool(beyond < own and beyond + SQUARE_FEET * box.steps_to(patch.bounds) <= own + SQUARE_FEET)

    @derived
    def _walkers(self) -> list[Creature]:
        """Those in reach that are not in such a hazard already, the nearest first."""
        hazard, reach = self._hazard, reach_of(self._power)
        if not (hazard.harms_walkers or hazard.difficult):
            return []
        alike = [each for each in self._state.board.patches if each.hazard.id == hazard.id]
        return [
            unit
            for unit, feet in sorted(self._seen.everyone, key=lambda each: each[1])
            if isinstance(unit, Creature) and unit.at and not unit.is_aloft and feet <= reach
            if (unit.hp or unit.clings_to_life) and not any(each.touches(unit.box) for each in alike)
        ]

    def _on_foot(self, walker: Creature, patch: Patch) -> float:
        """For one who would start its turn there."""
        seen = self._seen
        if not patch.touches(walker.box):
            return 0.0
        lost = seen.harm_from(patch, walker)
        gaps = [
            self._state.distance(walker, each)
            for each in self._state.creatures.values()
            if _opposes(each, walker)
        ]
        if walker.hp and not fights_from_afar(walker.stats) and min(gaps, default=0) > walker.stats.reach:
            kept_off = max(hazards.stops(walker, patch), SLOWED * patch.hazard.difficult)
            lost += kept_off * seen.price(walker).deals
        return lost if seen.is_hostile(walker) else -SPARING * seen.temper.harm * lost

    @derived
    def _shots(self) -> list[tuple[float, str, Box, Box]]:
        """Each shot at a nearest enemy that is to come: the points for stopping it, whose, and its ends."""
        seen, state, found = self._seen, self._state, []
        for shooter in state.creatures.values():
            foes = [state.body(each) for each in state.creatures.values() if _opposes(each, shooter)]
            own = state.body(shooter)
            is_driving = shooter.is_at_helm and isinstance(own, Machine) and not own.is_inert
            if shooter.is_incapacitated or is_driving or not foes:
                continue
            mark = min(foes, key=lambda each: each.box.steps_to(own.box))
            ends = self._place(own, shooter), self._place(mark, shooter)
            squares = min(FARTHEST, state.feet(*ends) // SQUARE_FEET)
            worth = float(volley(seen.forces, shooter.name, mark.name)[squares])
            if worth and _shoots(state, shooter) and _is_open(state, *ends):
                found.append((worth if seen.is_hostile(shooter) else -worth, shooter.name, *ends))
        return found

    def _hidden(self, laid: State) -> Iterator[tuple[float, str]]:
        """A cloud serves for a second round only while its user's side stays behind it."""
        seen = self._seen
        is_leaving = seen.ride is not None and seen.is_mobile(seen.ride)
        rounds = 1 if is_leaving else min(2, self._hazard.rounds or 2)
        for worth, name, source, mark in self._shots:
            if not _is_open(laid, source, mark):
                yield rounds * STAYS_HIDDEN * worth, name


def _lines(state: State, machine: Machine, aim: Aim) -> Candidates:
    return fresh_candidates(
        aim.driver, aim.driver.ground.spot(machine.at), machine.facing, state.board.patches
    )


def _opposes(creature: Creature, other: Creature) -> bool:
    return bool(creature.hp) and are_enemies(creature, other)


def _shoots(state: State, creature: Creature) -> bool:
    station = station_of(state, creature)
    return fights_from_afar(creature.stats) or bool(station and station.weapon)


def _is_open(state: State, a: Box, b: Box) -> bool:
    """Units are left out, since they will have moved."""
    return covering_between(state, a, b, [each.name for each in state.units]).cover is not Cover.TOTAL


def _between(far: Box, near: Box) -> Iterator[Square]:
    """Corners on the line from one to the other."""
    steps = max(1, far.steps_to(near))
    points = np.linspace(far.centre, near.centre, steps + 1).round().astype(int).tolist()
    return ((x, y) for x, y in points)
