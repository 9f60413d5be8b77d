"""One downtime's dealings with the party. Each part is in one place, before it and after."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from dataclasses import replace

from game.rules.downtime.camp import Camp
from game.rules.downtime.ledger import GameId, Ledger, RigMark
from game.rules.downtime.membership import parked, with_stats, without
from game.rules.refusal import Refusal
from game.rules.state import State
from game.rules.units.designs import Component, Design
from game.rules.units.refits import rebuilt, with_design
from game.rules.units.unit import Creature, Machine, Unit


class Overdrawn(Exception):
    """Another downtime has meanwhile used parts that this one has used too."""

    def __init__(self, parts: list[Component]) -> None:
        super().__init__(parts)
        self.parts = parts


class Stay:
    def __init__(
        self, party: Camp, frames: Mapping[str, Design], state: State | None = None, seed: int | None = None
    ) -> None:
        """With no `state` it is the party's own downtime, and with no `seed` that of a scenario unplayed."""
        self._frames = frames
        self._game: GameId = Ledger.game(state, seed) if state else ()
        side = state.party_side if state else None
        self.side = side.name if side and side.party in (party.name, *party.ledger.names) else None
        """The party's, if it was put into this game."""
        arrived = Camp.after(state) if state else party
        at_home = party.units.keys() - arrived.units.keys() if self.side else set()
        arrived = _joined_by(arrived, party, at_home, self.side) if self.side else arrived
        self.arrivals = arrived.machines
        """The machines as the game has them."""
        self._creatures = arrived.crew
        machines = {name: self._as_known(party, each) for name, each in self.arrivals.items()}
        crew = {name: self._creature_as_known(party, each) for name, each in arrived.crew.items()}
        captured = self._captives(party, state) | (party.captured & at_home) if state else party.captured
        self.opening = replace(
            arrived, machines=machines, crew=crew, parts=party.parts, name=party.name, captured=captured
        )
        """The camp in which work begins: each rig has the game's damage, and the parts that it has now."""
        self._saved = self.opening
        self.stabled: Mapping[str, Unit] = {
            name: unit for name, unit in self.opening.units.items() if state is None or name in at_home
        }
        """Those that the party has taken from this very camp, as they were when it took them."""

    def is_own(self, party: Camp, name: str) -> bool:
        """Whether a unit here is the party's of that name, and not just a namesake."""
        if name in self._creatures:
            return name in party.crew and bool(
                self.side or party.crew[name].stats == self._creatures[name].stats
            )
        if name not in party.machines:
            return False
        return RigMark.of(self.arrivals[name]) in (RigMark.of(party.machines[name]), *party.ledger.kept)

    def members(self, party: Camp) -> list[str]:
        """The party's own that are here, with the machines that it has captured if this is its game."""
        held = {
            name: RigMark.of(each)
            for name, each in self.arrivals.items()
            if self.side and each.side == self.side
        }
        prizes = [name for name, rig in held.items() if rig not in party.ledger.gone]
        is_new = self.side and not party.units
        founders = [name for name, each in self._creatures.items() if is_new and each.side == self.side]
        return [
            name for name in self.opening.units if self.is_own(party, name) or name in (*prizes, *founders)
        ]

    def replaced(self, party: Camp, kept: Collection[str]) -> set[str]:
        """Those whose state in the party would be overwritten by something that does not follow from it."""
        expected = self.stabled.keys() | (
            {name for name in kept if self.is_own(party, name)} if self._is_news(party) else set()
        )
        return set(kept) - expected

    def _is_news(self, party: Camp) -> bool:
        """Whether this is a game of the party's own that it has not yet been kept from."""
        return self.side is not None and self._game not in party.ledger.played

    def must_keep(self, party: Camp, camp: Camp, kept: Collection[str]) -> list[str]:
        """Those that cannot be passed over: others' rigs that were given parts, and own ones stripped."""
        names = []
        for name in self.arrivals:
            if name in kept or name in self.stabled:
                continue
            if self.is_own(party, name):
                if name not in camp.machines and name in self._saved.machines:
                    names.append(name)
            elif self.given(camp, name):
                names.append(name)
        return names

    def given(self, camp: Camp, name: str) -> list[Component]:
        """The spares that have been put in a rig since the last save."""
        return list((_fitted(camp, name) - _fitted(self._saved, name)).elements())

    def freed(self, party: Camp, camp: Camp, kept: Collection[str]) -> tuple[Component, ...]:
        """The parts of the party's machines that their namesakes here would replace."""
        names = [name for name in camp.machines if name in kept and not self.is_own(party, name)]
        return tuple(part for name in names for part in _fitted(party, name).elements())

    def settled(self, party: Camp, camp: Camp, kept: Collection[str], dropped: Collection[str] = ()) -> Camp:
        """The party with a camp's work. `kept` must hold all that `must_keep` names.

        What another downtime has saved meanwhile stands, except on machines that this one has changed too.
        """
        newcomers = {name: machine for name, machine in camp.machines.items() if name not in self.arrivals}
        after = replace(party, machines=party.machines | newcomers, sold_out=camp.sold_out)
        for name in self.arrivals:
            machine = camp.machines.get(name)
            if name in dropped:
                after = without(after, name)
            elif machine and name in kept:
                if machine != self.stabled.get(name):
                    after = self._keeping(after, machine)
            elif self.is_own(party, name):
                after = self._refitting(after, name, machine)
            elif _fitted(camp, name) != _fitted(self._saved, name):
                left = _fitted(camp, name).elements()
                after = replace(after, ledger=after.ledger.salvaging(self.arrivals[name], self._game, left))
        # The spares are whatever is then in no machine, so nothing that is done above can make or lose one.
        whole = Counter(party.parts) + self._in_machines(party) + _stock(camp)
        placed = self._in_machines(after) + _stock(self._saved)
        if short := placed - whole:
            raise Overdrawn(list(short.elements()))
        if kept and self._is_news(party):
            after = replace(after, ledger=replace(after.ledger, played=(*after.ledger.played, self._game)))
        after = self._with_crew(after, camp, kept, dropped)
        return parked(replace(after, parts=tuple((whole - placed).elements())))

    def note_saved(self, camp: Camp, kept: Collection[str]) -> None:
        self._saved = camp
        self.stabled = {name: unit for name, unit in camp.units.items() if name in kept}

    def with_copies(self, party: Camp, camp: Camp, new_names: Mapping[str, str]) -> Camp:
        """The party with a camp's parts, and copies of some of its machines. It loses none of its own.

        One of its own keeps its parts, so that copy is bare. Any other's go with the copy.
        """
        machines = dict(camp.machines)
        for name in self.arrivals:
            is_own = self.is_own(party, name)
            if name in new_names:
                whole, bare = machines[name], self._with_only(machines[name], ())
                machines[name], copy = (whole, bare) if is_own else (bare, whole)
                machines[new_names[name]] = replace(copy, name=new_names[name])
            elif is_own and name not in machines:
                machines[name] = self._with_only(party.machines[name], ())
        return self.settled(party, replace(camp, machines=machines), kept=())

    def _with_crew(self, party: Camp, camp: Camp, kept: Collection[str], dropped: Collection[str]) -> Camp:
        """A member keeps the seat that it has in the party, wherever the game left it."""
        crew = {name: each for name, each in party.crew.items() if name not in dropped}
        for name, arrived in self._creatures.items():
            if name in kept and camp.crew[name] != self.stabled.get(name):
                seat = party.crew[name] if self.is_own(party, name) else arrived
                has_ride = seat is not arrived or seat.aboard in kept
                crew[name] = replace(
                    camp.crew[name], aboard=seat.aboard if has_ride else None, place=seat.place
                )
        captured = party.captured.difference(kept) | camp.captured.intersection(kept)
        return replace(party, crew=crew, captured=captured)

    def _captives(self, party: Camp, state: State) -> frozenset[str]:
        """Unless it has won: those of the party's that an enemy holds, and its fallen aboard an enemy's."""
        if self.side is None or (state.result and state.result.winner == self.side):
            return frozenset()
        state = state.with_those_left_behind()

        def is_held(unit: Unit) -> bool:
            if isinstance(unit, Creature) and unit.is_dead:
                return False
            return (unit if unit.hp else state.body(unit)).side not in (None, self.side)

        return frozenset(unit.name for unit in state.units if self.is_own(party, unit.name) and is_held(unit))

    def _creature_as_known(self, party: Camp, creature: Creature) -> Creature:
        is_own = self.is_own(party, creature.name)
        return with_stats(creature, party.crew[creature.name].stats) if is_own else creature

    def _as_known(self, party: Camp, machine: Machine) -> Machine:
        if machine.is_rig and self.is_own(party, machine.name):
            return with_design(machine, party.machines[machine.name].design)
        return self._with_only(machine, party.ledger.left_in(machine, self._game))

    def _with_only(self, machine: Machine, parts: tuple[Component, ...]) -> Machine:
        design = machine.design
        if parts == design.components:
            return machine
        if frame := self._frames.get(design.id):
            with suppress(Refusal):
                return with_design(machine, rebuilt(design, frame, design.level, parts))
        # The user's files no longer build this rig, so its numbers cannot be worked out again.
        return with_design(machine, replace(design, components=parts))

    def _keeping(self, party: Camp, machine: Machine) -> Camp:
        name = machine.name
        if not self.is_own(party, name):
            party = without(party, name) if name in party.machines else party
            if len(self._game) > 1:
                # So that no other party has these parts from the same game.
                party = replace(party, ledger=party.ledger.salvaging(self.arrivals[name], self._game, ()))
        ledger = party.ledger.keeping(self.arrivals[name], party.machines.get(name, machine))
        return replace(party, machines=party.machines | {name: machine}, ledger=ledger)

    def _refitting(self, party: Camp, name: str, machine: Machine | None) -> Camp:
        """Only a rig's parts are saved, and not its damage. None stands for one that was stripped."""
        saved = self._saved.machines.get(name)
        if machine is None:
            return without(party, name) if saved else party
        if saved and saved.design == machine.design:
            return party
        return self._keeping(party, with_design(party.machines[name], machine.design))

    def _in_machines(self, party: Camp) -> Counter[Component]:
        """What is fitted to the party's machines, and what it has left in the others of this game."""
        parts = _components(party.machines.values())
        for name, machine in self.arrivals.items():
            if not self.is_own(party, name):
                parts.update(party.ledger.left_in(machine, self._game))
        return parts


def _joined_by(camp: Camp, party: Camp, names: Collection[str], side: str) -> Camp:
    """Members that took no part in the party's game share its downtime."""
    machines = {name: replace(each, sides=(side,)) for name, each in party.machines.items() if name in names}
    crew = {name: replace(each, side=side) for name, each in party.crew.items() if name in names}
    return replace(camp, machines=camp.machines | machines, crew=camp.crew | crew)


def _fitted(camp: Camp, name: str) -> Counter[Component]:
    return Counter(camp.machines[name].design.components if name in camp.machines else ())


def _components(machines: Iterable[Machine]) -> Counter[Component]:
    return Counter(part for machine in machines for part in machine.design.components)


def _stock(camp: Camp) -> Counter[Component]:
    return Counter(camp.parts) + _components(camp.machines.values())
