"""One downtime's dealings with the fleet. Each part is in one place, before it and after."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from dataclasses import replace

from game.rules.downtime.camp import Camp
from game.rules.downtime.ledger import GameId, RigMark
from game.rules.refusal import Refusal
from game.rules.state import State
from game.rules.units.designs import Component, Design
from game.rules.units.refits import rebuilt, with_design
from game.rules.units.unit import Machine


class Overdrawn(Exception):
    """Another downtime has meanwhile used parts that this one has used too."""

    def __init__(self, parts: list[Component]) -> None:
        super().__init__(parts)
        self.parts = parts


class Stay:
    def __init__(
        self, fleet: Camp, frames: Mapping[str, Design], state: State | None = None, seed: int | None = None
    ) -> None:
        """With no `state` it is the fleet's own downtime, and with no `seed` that of a scenario unplayed."""
        self._frames = frames
        self._game: GameId = (state.name,) if state else ()
        if seed is not None:
            self._game += (str(seed)[-20:],)
        arrived = Camp.after(state) if state else fleet
        self.arrivals = arrived.machines
        """The machines as the game has them."""
        machines = {name: self._as_known(fleet, each) for name, each in self.arrivals.items()}
        self.opening = replace(arrived, machines=machines, parts=fleet.parts)
        """The camp in which work begins: each rig has the game's damage, and the parts that it has now."""
        self._saved = self.opening
        self.stabled: Mapping[str, Machine] = {} if state else fleet.machines
        """Those that the fleet has taken from this very camp, as they were when it took them."""

    def is_own(self, fleet: Camp, name: str) -> bool:
        """Whether a machine here is the fleet's of that name, and not just a namesake."""
        if name not in fleet.machines:
            return False
        return RigMark.of(self.arrivals[name]) in (RigMark.of(fleet.machines[name]), *fleet.ledger.kept)

    def must_keep(self, fleet: Camp, camp: Camp, kept: Collection[str]) -> list[str]:
        """Those that cannot be passed over: others' rigs that were given parts, and own ones stripped."""
        names = []
        for name in self.arrivals:
            if name in kept or name in self.stabled:
                continue
            if self.is_own(fleet, name):
                if name not in camp.machines and name in self._saved.machines:
                    names.append(name)
            elif self.given(camp, name):
                names.append(name)
        return names

    def given(self, camp: Camp, name: str) -> list[Component]:
        """The spares that have been put in a rig since the last save."""
        return list((_fitted(camp, name) - _fitted(self._saved, name)).elements())

    def freed(self, fleet: Camp, camp: Camp, kept: Collection[str]) -> tuple[Component, ...]:
        """The parts of the fleet's machines that their namesakes here would replace."""
        names = [name for name in camp.machines if name in kept and not self.is_own(fleet, name)]
        return tuple(part for name in names for part in _fitted(fleet, name).elements())

    def settled(self, fleet: Camp, camp: Camp, kept: Collection[str], dropped: Collection[str] = ()) -> Camp:
        """The fleet with a camp's work. `kept` must hold all that `must_keep` names.

        What another downtime has saved meanwhile stands, except on machines that this one has changed too.
        """
        newcomers = {name: machine for name, machine in camp.machines.items() if name not in self.arrivals}
        after = replace(fleet, machines=fleet.machines | newcomers, sold_out=camp.sold_out)
        for name in self.arrivals:
            machine = camp.machines.get(name)
            if name in dropped:
                after = _without(after, name)
            elif machine and name in kept:
                after = after if machine == self.stabled.get(name) else self._keeping(after, machine)
            elif self.is_own(fleet, name):
                after = self._refitting(after, name, machine)
            elif _fitted(camp, name) != _fitted(self._saved, name):
                left = _fitted(camp, name).elements()
                after = replace(after, ledger=after.ledger.salvaging(self.arrivals[name], self._game, left))
        # The spares are whatever is then in no machine, so nothing that is done above can make or lose one.
        whole = Counter(fleet.parts) + self._in_machines(fleet) + _stock(camp)
        placed = self._in_machines(after) + _stock(self._saved)
        if short := placed - whole:
            raise Overdrawn(list(short.elements()))
        return replace(after, parts=tuple((whole - placed).elements()))

    def note_saved(self, camp: Camp, kept: Collection[str]) -> None:
        self._saved = camp
        self.stabled = {name: machine for name, machine in camp.machines.items() if name in kept}

    def with_copies(self, fleet: Camp, camp: Camp, new_names: Mapping[str, str]) -> Camp:
        """The fleet with a camp's parts, and copies of some of its machines. It loses none of its own.

        One of its own keeps its parts, so that copy is bare. Any other's go with the copy.
        """
        machines = dict(camp.machines)
        for name in self.arrivals:
            is_own = self.is_own(fleet, name)
            if name in new_names:
                whole, bare = machines[name], self._with_only(machines[name], ())
                machines[name], copy = (whole, bare) if is_own else (bare, whole)
                machines[new_names[name]] = replace(copy, name=new_names[name])
            elif is_own and name not in machines:
                machines[name] = self._with_only(fleet.machines[name], ())
        return self.settled(fleet, replace(camp, machines=machines), kept=())

    def _as_known(self, fleet: Camp, machine: Machine) -> Machine:
        if machine.is_rig and self.is_own(fleet, machine.name):
            return with_design(machine, fleet.machines[machine.name].design)
        return self._with_only(machine, fleet.ledger.left_in(machine, self._game))

    def _with_only(self, machine: Machine, parts: tuple[Component, ...]) -> Machine:
        design = machine.design
        if parts == design.components:
            return machine
        if frame := self._frames.get(design.id):
            with suppress(Refusal):
                return with_design(machine, rebuilt(design, frame, design.level, parts))
        # The user's files no longer build this rig, so its numbers cannot be worked out again.
        return with_design(machine, replace(design, components=parts))

    def _keeping(self, fleet: Camp, machine: Machine) -> Camp:
        name = machine.name
        fleet = fleet if self.is_own(fleet, name) else _without(fleet, name)
        ledger = fleet.ledger.keeping(self.arrivals[name], fleet.machines.get(name, machine))
        return replace(fleet, machines=fleet.machines | {name: machine}, ledger=ledger)

    def _refitting(self, fleet: Camp, name: str, machine: Machine | None) -> Camp:
        """Only a rig's parts are saved, and not its damage. None stands for one that was stripped."""
        saved = self._saved.machines.get(name)
        if machine is None:
            return _without(fleet, name) if saved else fleet
        if saved and saved.design == machine.design:
            return fleet
        return self._keeping(fleet, with_design(fleet.machines[name], machine.design))

    def _in_machines(self, fleet: Camp) -> Counter[Component]:
        """What is fitted to the fleet's machines, and what it has left in the others of this game."""
        parts = _components(fleet.machines.values())
        for name, machine in self.arrivals.items():
            if not self.is_own(fleet, name):
                parts.update(fleet.ledger.left_in(machine, self._game))
        return parts


def _without(fleet: Camp, name: str) -> Camp:
    if name not in fleet.machines:
        return fleet
    machines = {each: machine for each, machine in fleet.machines.items() if each != name}
    return replace(fleet, machines=machines, ledger=fleet.ledger.losing(fleet.machines[name]))


def _fitted(camp: Camp, name: str) -> Counter[Component]:
    return Counter(camp.machines[name].design.components if name in camp.machines else ())


def _components(machines: Iterable[Machine]) -> Counter[Component]:
    return Counter(part for machine in machines for part in machine.design.components)


def _stock(camp: Camp) -> Counter[Component]:
    return Counter(camp.parts) + _components(camp.machines.values())
