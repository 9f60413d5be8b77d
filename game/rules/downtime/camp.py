"""Machines and creatures at rest, and what every step of downtime has in common."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field, replace
from typing import Any

from game.rules.downtime.ledger import Ledger
from game.rules.driving import malfunctions
from game.rules.events import Rolled
from game.rules.refusal import Reason, Refusal
from game.rules.resolution import Resolution
from game.rules.rolls.dice import Cup
from game.rules.space.board import Board
from game.rules.state import State, Turn
from game.rules.units.designs import Component
from game.rules.units.stats import Condition
from game.rules.units.unit import Creature, Machine, StationState, Unit

FLEET = "Fleet"
"""The party that keeps whatever is kept with no other named."""

_FINAL = frozenset({Condition.DEAD, Condition.DESTROYED})
_LASTING = frozenset({Condition.OVERTURNED, Condition.DESTROYED, *malfunctions.FIXES})


@dataclass(frozen=True, slots=True)
class Camp:
    """Machines and creatures at rest, and the spare parts. A party is a camp that is kept under a name."""

    machines: dict[str, Machine] = field(default_factory=dict)
    crew: dict[str, Creature] = field(default_factory=dict)
    parts: tuple[Component, ...] = ()
    sold_out: frozenset[str] = frozenset()
    """The ids of components that a Resources check has failed to find at this source."""
    hours: int = 0
    ledger: Ledger = Ledger()
    name: str = FLEET
    captured: frozenset[str] = frozenset()
    """The members that an enemy holds."""

    @classmethod
    def after(cls, state: State) -> "Camp":
        """What a game leaves. Those left behind on an endless road have caught up."""
        state = state.with_those_left_behind()
        return cls(
            {name: at_rest(machine) for name, machine in state.machines.items()},
            {name: off_duty(creature) for name, creature in state.creatures.items()},
        )

    @property
    def units(self) -> dict[str, Unit]:
        return {**self.machines, **self.crew}

    @property
    def workers(self) -> dict[str, Creature]:
        return {name: each for name, each in self.crew.items() if self.sets_out(each)}

    def is_present(self, name: str) -> bool:
        """Whether a unit is neither captured nor dead."""
        return name not in self.captured and not (name in self.crew and self.crew[name].is_dead)

    def sets_out(self, unit: Unit) -> bool:
        """Whether a member is fit to go into a game."""
        is_overturned = isinstance(unit, Machine) and unit.is_overturned
        return unit.hp > 0 and self.is_present(unit.name) and not is_overturned

    def creature(self, name: str) -> Creature:
        """Raises `Refusal` if the camp has none of that name."""
        if name not in self.crew:
            raise Refusal(Reason.NOT_A_CREATURE if name in self.machines else Reason.NO_SUCH_UNIT, name=name)
        return self.crew[name]

    def machine(self, name: str) -> Machine:
        """Raises `Refusal` if the camp has none of that name."""
        if name not in self.machines:
            raise Refusal(Reason.NOT_A_MACHINE if name in self.crew else Reason.NO_SUCH_UNIT, name=name)
        return self.machines[name]

    def worker(self, name: str) -> Creature:
        """Raises `Refusal` if the camp has nobody of that name who is fit to work."""
        if name not in self.crew or not self.sets_out(self.crew[name]):
            raise Refusal(Reason.NO_SUCH_WORKER, name=name)
        return self.crew[name]

    def hiring(self, creature: Creature) -> "Camp":
        """With one more worker, unless somebody has that name already."""
        return replace(self, crew={creature.name: creature} | self.crew)

    def with_changes(self, machine: Machine, hours: int = 0, **changes: Any) -> "Camp":
        """The camp after so many hours' work has changed a machine."""
        machines = self.machines | {machine.name: replace(machine, **changes)}
        return replace(self, machines=machines, hours=self.hours + hours)


def at_rest(machine: Machine) -> Machine:
    """A machine with only what outlasts a fight: damage, wreck points, malfunctions and fuel."""
    return Machine(
        machine.name,
        machine.design,
        machine.at,
        machine.facing,
        machine.hp,
        machine.sides[-1:],
        machine.conditions & _LASTING,
        wreck_points=machine.wreck_points,
        fuel=machine.fuel,
        ruptures=machine.ruptures,
        stations={id: StationState(damaged=True) for id, now in machine.stations.items() if now.damaged},
    )


def off_duty(creature: Creature) -> Creature:
    """A creature with only what outlasts a fight: its wounds, its death, and what it has spent."""
    return Creature(
        creature.name,
        creature.stats,
        creature.hp,
        creature.side,
        creature.at,
        creature.aboard,
        creature.place,
        conditions=creature.conditions & _FINAL,
        is_stock=creature.is_stock,
        temp_hp=creature.temp_hp,
        slots_spent=creature.slots_spent,
        uses_spent=creature.uses_spent,
    )


def conditions(machine: Machine) -> list[Condition]:
    """As `State.conditions`, for a machine that is in no game."""
    return as_state(Camp()).conditions(machine)


@dataclass(frozen=True, slots=True)
class Work:
    """A step as it turned out."""

    step: "Step"
    before: Camp
    after: Camp
    rolls: tuple[Rolled, ...]


class Step(ABC):
    """One piece of downtime."""

    __slots__ = ()

    def take(self, camp: Camp, cup: Cup) -> Work:
        """Do it. If it raises `Refusal`, no die has been thrown."""
        play = Resolution(as_state(camp), cup)
        after = self._resolve(camp, play)
        return Work(self, camp, after, tuple(event for event in play.events if isinstance(event, Rolled)))

    def refusal(self, camp: Camp) -> Refusal | None:
        """Why it cannot be done, if it cannot."""
        try:
            self.take(camp, Cup(0))
        except Refusal as refusal:
            return refusal
        return None

    @abstractmethod
    def _resolve(self, camp: Camp, play: Resolution) -> Camp: ...


def as_state(camp: Camp, actor: Creature | None = None) -> State:
    """The camp as the rules of play see it, so that their dice and fixes serve here too."""
    crew = {actor.name: actor} if actor else {}
    return State(Board((".",)), camp.machines, crew, round=1, turn=Turn(actor.name if actor else None))


def require_rig(machine: Machine) -> Machine:
    """The machine, unless it is no rig."""
    if not machine.is_rig:
        raise Refusal(Reason.NOT_A_RIG, machine=machine.name)
    return machine


def require_whole(machine: Machine) -> Machine:
    """The machine, unless it is destroyed."""
    if machine.is_destroyed:
        raise Refusal(Reason.DESTROYED, machine=machine.name)
    return machine
