"""Machines at rest, and what every step of downtime has in common."""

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
from game.rules.units.unit import Creature, Machine, StationState

_LASTING = frozenset({Condition.OVERTURNED, Condition.DESTROYED, *malfunctions.FIXES})


@dataclass(frozen=True, slots=True)
class Camp:
    """Machines at rest, those who can work on them, and the spare parts."""

    machines: dict[str, Machine] = field(default_factory=dict)
    crew: dict[str, Creature] = field(default_factory=dict)
    parts: tuple[Component, ...] = ()
    sold_out: frozenset[str] = frozenset()
    """The ids of components that a Resources check has failed to find at this source."""
    hours: int = 0
    ledger: Ledger = Ledger()

    @classmethod
    def after(cls, state: State) -> "Camp":
        """What a game leaves. A creature that is down does no work."""
        return cls(
            {name: at_rest(machine) for name, machine in state.machines.items()},
            {
                name: replace(each, conditions=frozenset(), favours=())
                for name, each in state.creatures.items()
                if each.hp
            },
        )

    def machine(self, name: str) -> Machine:
        """Raises `Refusal` if the camp has none of that name."""
        if name not in self.machines:
            raise Refusal(Reason.NOT_A_MACHINE if name in self.crew else Reason.NO_SUCH_UNIT, name=name)
        return self.machines[name]

    def worker(self, name: str) -> Creature:
        """Raises `Refusal` if the camp has nobody of that name."""
        if name not in self.crew:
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
