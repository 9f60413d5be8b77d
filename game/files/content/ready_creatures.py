"""The catalogue's creatures, which are ready to be put on a board."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from game.files.content.layers import Layers
from game.files.content.powers import Book
from game.files.content.sections import parse_content_file
from game.files.content.statblocks import StatsEntry
from game.files.errors import FileError
from game.rules.units.stat_block import StatBlock
from game.rules.units.unit import Creature


@dataclass(frozen=True, slots=True)
class ReadyCreature:
    name: str
    stats: StatBlock
    is_stock: bool = False
    """The game supplies it, and none of the user's files has a hand in it."""
    workings: tuple[str, ...] = ()
    """How an import came by its numbers. They are shown, and not kept."""

    def creature(self) -> Creature:
        """Unhurt, with no side and no place yet."""
        return Creature(self.name, self.stats, self.stats.hp, is_stock=self.is_stock)


class Creatures(Mapping[str, ReadyCreature]):
    """The ready creatures. The garage may hold thousands, so each of those is read only when it is wanted."""

    def __init__(self) -> None:
        self.read: dict[str, ReadyCreature] = {}
        self.unread: dict[str, tuple[Path, str]] = {}
        self.problems: list[FileError] = []
        self.book: Book = {}

    def __getitem__(self, id: str) -> ReadyCreature:
        self._open(id)
        return self.read[id]

    def __iter__(self) -> Iterator[str]:
        for id in list(self.unread):
            self._open(id)
        return iter(self.read)

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def under(self, others: dict[str, ReadyCreature]) -> "Creatures":
        both = Creatures()
        both.read, both.problems, both.book = self.read | others, self.problems, self.book
        both.unread = {id: file for id, file in self.unread.items() if id not in others}
        return both

    def _open(self, id: str) -> None:
        if id in self.unread:
            path, text = self.unread.pop(id)
            try:
                self.read[id] = ready_creature(
                    Layers([(path, parse_content_file(path, text))]), id, self.book
                )
            except FileError as error:
                self.problems.append(error)


def ready_creature(layers: Layers, id: str, book: Book) -> ReadyCreature:
    with layers.entry("creatures", id, StatsEntry) as creature:
        stats = creature.found_from(layers.source("creatures", id, "portrait")).stat_block(book)
        return ReadyCreature(creature.name or id, stats, layers.is_stock("creatures", id))
