"""What a party remembers of the rigs that it has met, so that no part is counted twice.

A game holds its own copy of each rig, and never changes for what downtime does to it.
"""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace

from game.rules.state import State
from game.rules.units.designs import Component
from game.rules.units.unit import Machine

GameId = tuple[str, ...]
"""A scenario's name, and a game's first seed. The name alone stands for every game of that scenario."""


@dataclass(frozen=True, slots=True)
class RigMark:
    """What a machine is known by, in whichever game it turns up."""

    name: str
    design: str
    level: int
    components: tuple[str, ...]

    @classmethod
    def of(cls, machine: Machine) -> "RigMark":
        design = machine.design
        return cls(machine.name, design.id, design.level, _ids(design.components))


@dataclass(frozen=True, slots=True)
class Salvage:
    """A rig that was left behind in a game, and the components that were then still in it."""

    rig: RigMark
    game: GameId
    left: tuple[str, ...]

    def applies(self, rig: RigMark, game: GameId) -> bool:
        shared = min(len(game), len(self.game))
        return rig == self.rig and game[:shared] == self.game[:shared]


@dataclass(frozen=True, slots=True)
class Ledger:
    kept: tuple[RigMark, ...] = ()
    """The party's machines as they have been, and so as earlier games may have them."""
    gone: tuple[RigMark, ...] = ()
    """The same for those that have left the party, and their parts with it."""
    salvaged: tuple[Salvage, ...] = ()
    played: tuple[GameId, ...] = ()
    """The party's own games that it has been kept from."""
    names: tuple[str, ...] = ()
    """The party's earlier names, by which its earlier games know it."""

    @staticmethod
    def game(state: State, seed: int | None) -> GameId:
        return (state.name,) if seed is None else (state.name, str(seed)[-20:])

    def learning(self, others: Iterable["Ledger"], game: GameId) -> "Ledger":
        """With what other parties have taken from one game."""
        taken = (each for other in others for each in other.salvaged if each.game == game)
        return replace(self, salvaged=tuple(dict.fromkeys([*self.salvaged, *taken])))

    def left_in(self, machine: Machine, game: GameId) -> tuple[Component, ...]:
        """The components that have not yet been taken from a game's machine which is not the party's."""
        rig = RigMark.of(machine)
        left = Counter(() if rig in self.gone else rig.components)
        for salvage in self.salvaged:
            if salvage.applies(rig, game):
                left &= Counter(salvage.left)
        parts = []
        for part in machine.design.components:
            if left[part.id]:
                left[part.id] -= 1
                parts.append(part)
        return tuple(parts)

    def keeping(self, *machines: Machine) -> "Ledger":
        return replace(self, kept=tuple(dict.fromkeys([*self.kept, *map(RigMark.of, machines)])))

    def losing(self, machine: Machine) -> "Ledger":
        marks = [rig for rig in self.keeping(machine).kept if rig.name == machine.name]
        kept = tuple(rig for rig in self.kept if rig not in marks)
        return replace(self, kept=kept, gone=tuple(dict.fromkeys([*self.gone, *marks])))

    def salvaging(self, machine: Machine, game: GameId, left: Iterable[Component]) -> "Ledger":
        return replace(self, salvaged=(*self.salvaged, Salvage(RigMark.of(machine), game, _ids(left))))


def _ids(parts: Iterable[Component]) -> tuple[str, ...]:
    return tuple(sorted(part.id for part in parts))
