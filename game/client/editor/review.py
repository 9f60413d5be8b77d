"""What keeps a scenario from being played, and where a frame cannot go."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.client.groundworks.regions import RegionMap, drivable_regions
from game.files.scenarios.scenario import position_faults
from game.paint.scenery.land import holds
from game.paint.scenery.shading import Shade
from game.rules import referee
from game.rules.refusal import Reason, Refusal
from game.rules.resolution import Resolution
from game.rules.rolls.dice import Cup
from game.rules.space.board import Board
from game.rules.space.footing import Gait, Mask
from game.rules.space.grid import Box, Size
from game.rules.space.terrain import Terrain
from game.rules.state import State
from game.rules.turns import goals
from game.rules.units.unit import Machine
from game.words import rulings, terms
from game.words.refusals import explain
from game.words.text import sentence


@dataclass(frozen=True, slots=True)
class Problem:
    text: str
    blocks: bool = False
    """Whether the game cannot start. Any other is only a warning."""
    unit: str | None = None
    side: str | None = None
    trigger: int | None = None


class Mover(NamedTuple):
    size: Size
    gait: Gait


class Survey:
    """Where things can go on one board. Each answer is worked out once."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self._regions: dict[Mover, RegionMap] = {}

    @cached_property
    def with_doors_open(self) -> "Survey":
        return Survey(replace(self.board, doors=())) if self.board.doors else self

    def regions(self, mover: Mover) -> RegionMap:
        if mover not in self._regions:
            self._regions[mover] = drivable_regions(self.board.footing(*mover))
        return self._regions[mover]

    def can_reach(self, machine: Machine, zone: Box) -> bool:
        mover, (x, y, width, height) = Mover(machine.size, machine.gait), zone.approaches(machine.size.span)
        labels, near = self.regions(mover), np.s_[max(0, y) : y + height, max(0, x) : x + width]
        there = labels[near][self.board.footing(*mover).standable[near]]
        return bool((there == labels[machine.at[::-1]]).any())

    def shades(self, state: State, mover: Mover) -> NDArray[np.uint8]:
        """Crossed where it does not fit, and dimmed where none of its size could get from its start."""
        footing, labels, span = self.board.footing(*mover), self.regions(mover), mover.size.span
        alike = (unit.at for unit in state.units if unit.size.span == span)
        starts = [labels[at[::-1]] for at in alike if at and footing.stands(at)]
        starts = starts or [np.bincount(labels[footing.standable], minlength=1).argmax()]
        shades = np.full(labels.shape, Shade.CROSSED, np.uint8)
        shades[_covered(footing.standable, span)] = Shade.DIMMED
        shades[_covered(footing.standable & np.isin(labels, starts), span)] = Shade.NONE
        shades[holds(self.board.letters, Terrain.WALL, Terrain.CHASM)] = Shade.NONE
        return shades


class Review(NamedTuple):
    problems: list[Problem]
    """Those that block come first."""
    shades: NDArray[np.uint8] | None


def review(state: State, survey: Survey, mover: Mover | None) -> Review:
    return Review(
        [*_problems(state, survey), *_trigger_problems(state)], mover and survey.shades(state, mover)
    )


def _problems(state: State, survey: Survey) -> Iterator[Problem]:
    misplaced = {unit.name: cause for unit, cause in position_faults(state)}
    yield from (Problem(f"{name}'s place {cause}.", True, name) for name, cause in misplaced.items())
    if not state.creatures:
        yield Problem("Nobody is here to take a turn. Crew a machine, or place a creature.", blocks=True)
    elif result := goals.result(state):
        ending = f"{terms.verdict(result)}. {sentence(terms.ending_text(result))}"
        yield Problem(f"It would be over at once: {ending}", True, side=result.winner or state.sides[0].name)
    for machine in state.machines.values():
        helmsman = state.helmsman(machine)
        if helmsman and not helmsman.can_drive(machine):
            yield Problem(explain(Refusal(Reason.NOT_PROFICIENT, creature=helmsman.name)), unit=helmsman.name)
        elif machine.design.speed and machine.side and not helmsman:
            yield Problem(f"{machine.name} has nobody at its helm.", unit=machine.name)
    for side in state.sides:
        if state.creatures and not any(each.side == side.name for each in state.creatures.values()):
            yield Problem(f"{side.name}: no creature is on this side.", side=side.name)
        if side.goal.reach is None:
            continue
        zone, name = state.board.zones[side.goal.reach], terms.label(side.goal.reach)
        racers = [each for each in state.machines.values() if each.side == side.name and each.design.speed]
        if not racers:
            yield Problem(f"{side.name}: only a machine can reach {name}, and it has none.", side=side.name)
        for machine in racers:
            if machine.name not in misplaced and not survey.with_doors_open.can_reach(machine, zone):
                yield Problem(f"{machine.name} has no way to {name} that is wide enough.", unit=machine.name)


def _trigger_problems(start: State) -> Iterator[Problem]:
    """Each is tried where units start, after the triggers of earlier rounds."""
    state = start
    for number, trigger in sorted(
        enumerate(start.triggers), key=lambda each: (each[1].round, bool(each[1].zone))
    ):
        play, faults = Resolution(state, Cup(0)), []
        for ruling in trigger.rulings:
            try:
                referee.check(play.state.copy(), ruling).resolve(play)
            except Refusal as refusal:
                order = rulings.order(ruling)
                faults.append(f"could not {order[0].lower()}{order[1:]}. {explain(refusal)}")
        if start.round_limit and trigger.round > start.round_limit:
            faults.append(
                f"waits for round {trigger.round}, but the game ends with round {start.round_limit}."
            )
        if not trigger.rulings:
            faults.append("does nothing yet.")
        if faults:
            yield Problem(f"“{trigger.name}” {faults[0]}", trigger=number)
        state = state if trigger.zone else play.state


def _covered(places: Mask, span: int) -> Mask:
    """Every square under a footprint at any of those places."""
    for axis in (0, 1):
        places = np.logical_or.reduce([np.roll(places, step, axis) for step in range(span)])
    return places
