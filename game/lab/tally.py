"""What is kept of each game: one small row, and its share of some running totals."""

from collections import Counter
from dataclasses import dataclass, field
from enum import StrEnum
from itertools import pairwise

import numpy as np

from game.lab.deciders import Decider, decider
from game.rules import events
from game.rules.driving.helm import TurnKind
from game.rules.events import Mishap, Rule
from game.rules.game import Game
from game.rules.space.grid import Point
from game.rules.state import Ending, State
from game.rules.units.stats import Condition
from game.rules.units.unit import Machine, Unit
from game.words import terms

ROW = np.dtype(
    [
        ("winner", "i1"),
        ("ending", "i1"),
        ("decider", "i1"),
        ("rounds", "i4"),
        ("turns", "i4"),
        ("damage", "i4"),
        ("crashes", "i4"),
    ]
)
"""`winner` counts the sides from 0, or is `NOBODY`. `ending` counts `ENDINGS`, and `decider` `DECIDERS`."""

NOBODY = -1
ENDINGS = tuple(Ending)
DECIDERS = tuple(Decider)


class Toll(StrEnum):
    """What a game can cost a creature."""

    DOWN = "down"
    """At any time, even if it is healed."""
    DYING = "dying"
    """Still, when the game ends."""
    DEAD = "dead"


class Trouble(StrEnum):
    """What can befall a machine."""

    WOBBLE = "wobble"
    SKID = "skid"
    ROLLOVER = "rollover"
    COLLISION = "collision"
    OVERTURNED = "overturned"
    """By any cause, so every rollover is one of these too."""
    MALFUNCTION = "malfunction"
    BREAKDOWN = "breakdown"
    DESTROYED = "destroyed"


CRASHES = (Trouble.SKID, Trouble.COLLISION, Trouble.OVERTURNED, Trouble.BREAKDOWN)
"""The troubles whose places are kept."""

MISHAPS = {Mishap.WOBBLE: Trouble.WOBBLE, Mishap.SKID: Trouble.SKID, Mishap.ROLLOVER: Trouble.ROLLOVER}
_CONDITIONS = {Condition.OVERTURNED: Trouble.OVERTURNED, Condition.DESTROYED: Trouble.DESTROYED}
_SOURCES = {Rule.BREAKDOWN: "Crash in a breakdown", Rule.JUMP: "Fall", Rule.ROLLED: "Rolled vehicle"}
_BY_NAME = (Rule.ATTACK, Rule.AREA, Rule.POWER)
"""Damage by these goes under the weapon or power that its dealer last used."""
_TELLING = {
    events.TurnBegan,
    events.Turned,
    events.Arrived,
    events.Attacked,
    events.Blasted,
    events.PowerUsed,
    events.Hurt,
    events.Mishapped,
    events.Rammed,
    events.Malfunctioned,
    events.BrokeDown,
    events.ConditionChanged,
}


@dataclass(slots=True)
class Tally:
    """Totals over many games. Their size follows the scenario's, however many games there are."""

    damage: Counter[tuple[str, str | None, str]] = field(default_factory=Counter)
    """By source, dealer and victim."""
    troubles: Counter[tuple[str, Trouble]] = field(default_factory=Counter)
    malfunctions: Counter[tuple[str, Condition]] = field(default_factory=Counter)
    crashes: Counter[tuple[Trouble, Point]] = field(default_factory=Counter)
    """By the centre of the machine's footprint, from the first map's corner."""
    survivals: Counter[str] = field(default_factory=Counter)
    hp_left: Counter[str] = field(default_factory=Counter)
    arrivals: Counter[tuple[str, str | None]] = field(default_factory=Counter)
    """Reinforcements, by name and side."""
    downs: Counter[str] = field(default_factory=Counter)
    """The games in which each creature went down."""
    costs: Counter[tuple[str | None, Toll]] = field(default_factory=Counter)
    """The games in which that befell anyone of a side."""
    rig_turns: Counter[TurnKind] = field(default_factory=Counter)

    def add(self, other: "Tally") -> None:
        for name in self.__slots__:
            getattr(self, name).update(getattr(other, name))

    def count(self, game: Game) -> tuple[int, ...]:
        """Add a finished game, and return its `ROW`."""
        turns, damage, crashes, means = 0, 0, 0, dict[str | None, str]()
        felled = set[str]()
        for move, (before, after) in zip(game.moves, pairwise(game.states), strict=True):
            for event in move.events:
                if type(event) not in _TELLING:
                    continue
                if isinstance(event, events.TurnBegan):
                    turns += 1 if event.creature else 0
                elif isinstance(event, events.Hurt):
                    source = means.get(event.by) if event.rule in _BY_NAME else None
                    source = source or _source(event, before)
                    self.damage[source, event.by, event.unit] += event.taken
                    damage += event.taken
                    if event.taken and not event.hp:
                        felled.add(event.unit)
                elif isinstance(event, events.Attacked | events.Blasted):
                    means[event.attacker] = event.weapon
                elif isinstance(event, events.Turned):
                    if event.kind and event.kind is not TurnKind.FREE:
                        self.rig_turns[event.kind] += 1
                elif isinstance(event, events.Arrived):
                    self.arrivals[event.newcomer.name, event.newcomer.side] += 1
                elif isinstance(event, events.PowerUsed):
                    means[event.creature] = event.power
                elif self._count_trouble(event, after):
                    crashes += 1
        end = game.state.with_those_left_behind()
        for unit in end.units:
            self.survivals[unit.name] += 1 if _survives(unit) else 0
            self.hp_left[unit.name] += unit.hp
        self._count_costs(game.states[0], end, felled)
        assert end.result is not None
        winner = next((n for n, side in enumerate(end.sides) if side.name == end.result.winner), NOBODY)
        how = ENDINGS.index(end.result.ending), DECIDERS.index(decider(game))
        return winner, *how, end.round, turns, damage, crashes

    def _count_costs(self, start: State, end: State, felled: set[str]) -> None:
        """A creature goes with the side that it began on. What befell it before the start is not counted."""
        costs = set[tuple[str | None, Toll]]()
        for name, now in end.creatures.items():
            was = start.creatures.get(name)
            side = (was or now).side
            if (was is None or was.hp) and (name in felled or now.is_down):
                self.downs[name] += 1
                costs.add((side, Toll.DOWN))
            if now.is_dying:
                costs.add((side, Toll.DYING))
            if now.is_dead and not (was and was.is_dead):
                costs.add((side, Toll.DEAD))
        self.costs.update(costs)

    def _count_trouble(self, event: events.Event, after: State) -> bool:
        """Says whether it was a crash."""
        match event:
            case events.Mishapped(name, mishap):
                trouble = MISHAPS[mishap]
            case events.Rammed(name, collision=True):
                trouble = Trouble.COLLISION
            case events.BrokeDown(name):
                trouble = Trouble.BREAKDOWN
            case events.ConditionChanged(name, condition, True) if condition in _CONDITIONS:
                trouble = _CONDITIONS[condition]
            case events.Malfunctioned(name, malfunction, True):
                trouble = Trouble.MALFUNCTION
                self.malfunctions[name, malfunction] += 1
            case _:
                return False
        self.troubles[name, trouble] += 1
        if trouble in CRASHES and name in after.machines:
            (x, y), (left, top) = after.machines[name].box.centre, after.board.origin
            self.crashes[trouble, (left + x, top + y)] += 1
        return trouble in CRASHES


def _source(hurt: events.Hurt, before: State) -> str:
    if hurt.rule is Rule.EFFECT:
        for effect in before.unit(hurt.unit).influences:
            if effect.ongoing and effect.ongoing.type in (None, hurt.damage_type):
                return effect.name
    return _SOURCES.get(hurt.rule) or terms.label(hurt.rule)


def _survives(unit: Unit) -> bool:
    return unit.hp > 0 and not (isinstance(unit, Machine) and unit.is_overturned)
