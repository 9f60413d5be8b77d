"""Everything that a scenario can name: the game's own content, with the user's laid over it."""

import re
from collections import ChainMap
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeVar

from game.files import folders, formats
from game.files.content.bare_hulls import bare_frame, bare_vehicle
from game.files.content.hulls import FrameEntry, SiegeWeaponEntry, VehicleEntry
from game.files.content.layers import Layers
from game.files.content.parts import ComponentEntry, WeaponEntry
from game.files.content.powers import Book, Keys, PowerEntry, check_power
from game.files.content.sections import ContentFile, DesignEntry
from game.files.content.statblocks import StatsEntry
from game.files.errors import FileError, quoted, within
from game.files.schema.spelling import as_id, pick
from game.files.storage.disk import parse_toml, read_text
from game.rules.units.building import LEAST_LEVEL, build_rig
from game.rules.units.designs import Component, Design, Kind
from game.rules.units.stat_block import StatBlock, Weapon
from game.rules.units.unit import Creature

N = TypeVar("N", bound="Design | Build | Component | ReadyCreature")

GARAGE_HEADER = "# Written by the garage, which may replace or delete this file.\n"

_HULLS: dict[str, type[FrameEntry | VehicleEntry | SiegeWeaponEntry]] = {
    "frames": FrameEntry,
    "vehicles": VehicleEntry,
    "siege_weapons": SiegeWeaponEntry,
}
HULL_SECTIONS = {Kind.RIG: "frames", Kind.VEHICLE: "vehicles", Kind.SIEGE_WEAPON: "siege_weapons"}
_ONE_CREATURE = re.compile(
    rf"""{re.escape(GARAGE_HEADER)}format = \d+\n\n\[creatures\.([\w-]+|"[^"\\\n]+")]\n"""
    r"(?:(?:\[\[?creatures\.\1\.[\w.-]+]]?|[^\[\n][^\n]*+)?\n)*+"
)
"""A file in which the garage keeps a creature, and nothing else has been added."""


@dataclass(frozen=True, slots=True)
class Build:
    """A user's rig: a frame's id, a level and components' ids."""

    name: str
    frame: str
    level: int
    components: tuple[str, ...]
    picture: str | None = None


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
                self.read[id] = _creature(Layers([(path, _parsed(path, text))]), id, self.book)
            except FileError as error:
                self.problems.append(error)


@dataclass(frozen=True, slots=True)
class Catalogue:
    """Each kind of content by id."""

    weapons: dict[str, Weapon] = field(default_factory=dict)
    frames: dict[str, Design] = field(default_factory=dict)
    components: dict[str, Component] = field(default_factory=dict)
    vehicles: dict[str, Design] = field(default_factory=dict)
    siege_weapons: dict[str, Design] = field(default_factory=dict)
    designs: dict[str, Build] = field(default_factory=dict)
    powers: dict[str, Keys] = field(default_factory=dict)
    creatures: Creatures = field(default_factory=Creatures)
    skipped: list[FileError] = field(default_factory=list)
    models: dict[str, Design | ReadyCreature] = field(default_factory=dict)
    """What one scenario's triggers bring in. They are used as they are, and come before anything else."""

    @property
    def problems(self) -> list[FileError]:
        """One for each of the user's files that was skipped."""
        return [*self.skipped, *self.creatures.problems]

    @property
    def machines(self) -> dict[str, Design | Build]:
        """Whatever a scenario can give as a `design`."""
        return {**self.frames, **self.vehicles, **self.siege_weapons, **self.designs}

    @property
    def entrants(self) -> Mapping[str, Design | Build | ReadyCreature]:
        """Whatever a unit can be made from."""
        return ChainMap[str, Any](self.models, self.machines, self.creatures)  # type: ignore[arg-type]

    def find(self, what: str, given: str, among: Mapping[str, N]) -> N:
        """One of a kind of content, by its id or else its name."""
        try:
            return pick(what, given, among)
        except FileError as error:
            for each in among.values():
                if as_id(each.name) == as_id(given):
                    return each
            if self.problems:
                raise FileError(
                    f"{error} (It may be in a file that was skipped: {self.problems[0]})"
                ) from error
            raise

    def rig(self, frame: str, level: int, components: Sequence[str], picture: str | None = None) -> Design:
        """A rig's final numbers. Raises `FileError` for an unknown id or a broken limit."""
        with within():
            parts = [self.find("component", part, self.components) for part in components]
            rig = build_rig(self.find("frame", frame, self.frames), level, parts)
        return replace(rig, picture=picture) if picture else rig

    def built(self, build: Build) -> Design:
        return self.rig(build.frame, build.level, build.components, build.picture)

    def numbers_of(self, entrant: Design | Build | ReadyCreature) -> Design | StatBlock:
        """What a unit made from an entrant is. A bare frame is a rig of the lowest level."""
        if isinstance(entrant, ReadyCreature):
            return entrant.stats
        if isinstance(entrant, Build):
            return self.built(entrant)
        is_frame = entrant.kind is Kind.RIG and entrant not in self.models.values()
        return self.rig(entrant.id, LEAST_LEVEL, ()) if is_frame else entrant

    def frame_of(self, rig: Design) -> Design:
        """The frame that a rig was built on, which may have been somebody else's."""
        return bare_frame(rig, self.frames.get(rig.id))

    def including(self, designs: Iterable[Design]) -> "Catalogue":
        """With the hulls and components of a game's machines as they have them. The last has its way."""
        found = self
        for design in designs:
            hull = found.frame_of(design) if design.kind is Kind.RIG else bare_vehicle(design)
            section = HULL_SECTIONS[design.kind]
            if known := getattr(found, section).get(hull.id):
                hull = replace(hull, picture=known.picture)
            top = Catalogue(components={part.id: part for part in design.components})
            getattr(top, section)[hull.id] = hull
            found = found._under(top)
        return found

    def carried(self, content: ContentFile, scenario: Path) -> "Catalogue":
        """For a scenario that carries content. The user's gives only the ids that it and the game lack."""
        try:
            own = _assemble(Layers([*_stock_files(), (scenario, content)]))
        except FileError as error:
            raise FileError(error.cause, "content", *error.place) from error
        return replace(self._under(own), creatures=self.creatures.under(own.creatures.read))

    def _under(self, top: "Catalogue") -> "Catalogue":
        machines = top.machines

        def laid(section: str) -> Any:
            over = getattr(top, section)
            # Two kinds of machine cannot share an id.
            others = machines.keys() - over.keys() if section in (*_HULLS, "designs") else set()
            return {id: each for id, each in getattr(self, section).items() if id not in others} | over

        return replace(self, **{key: laid(key) for key in ContentFile.model_fields if key != "creatures"})


def load_catalogue(extra: Path | None = None) -> Catalogue:
    """Read the game's content, then the user's files in order of name, and then `extra`."""
    own, paths = _stock_files(), _files(folders.content_folder())
    if extra:
        paths = [*(path for path in paths if path.resolve() != extra.resolve()), extra]
    theirs: dict[Path, ContentFile] = {}
    unread: dict[str, tuple[Path, str]] = {}
    problems = []
    for path in paths:
        try:
            text = read_text(path)
            found = path != extra and _ONE_CREATURE.fullmatch(text)
            if found and (id := as_id(found[1].strip('"'))) not in unread:
                unread[id] = path, text
            else:
                theirs[path] = _parsed(path, text)
        except FileError as error:
            problems.append(error)
    # A creature that another file has a hand in must take its place among the layers.
    for id in unread.keys() & {id for _, content in (*own, *theirs.items()) for id in content.creatures}:
        path, text = unread.pop(id)
        try:
            theirs[path] = _parsed(path, text)
        except FileError as error:
            problems.append(error)
    while True:
        try:
            catalogue = _assemble(Layers([*own, *((path, theirs[path]) for path in paths if path in theirs)]))
        except FileError as error:
            if not isinstance(error.file, Path) or theirs.pop(error.file, None) is None:
                raise
            problems.append(error)
        else:
            catalogue.skipped.extend(problems)
            catalogue.creatures.unread = unread
            return catalogue


def stock_layers() -> Layers:
    """The game's own content, without the user's."""
    return Layers(_stock_files())


def stock_catalogue() -> Catalogue:
    return _assemble(stock_layers())


def _stock_files() -> list[tuple[Path, ContentFile]]:
    return [(path, _parsed(path, read_text(path))) for path in _files(folders.catalogue_folder())]


def _files(folder: Path) -> list[Path]:
    return folders.files_in(folder, ".toml")


def _parsed(path: Path, text: str) -> ContentFile:
    with within(file=path):
        return parse_content(text)


@lru_cache(maxsize=1 << 14)
def parse_content(text: str) -> ContentFile:
    """The garage reads the catalogue again at every save, when one file of hundreds has changed."""
    return ContentFile.read(formats.CONTENT.upgraded(parse_toml(text)))


def _assemble(layers: Layers) -> Catalogue:
    catalogue = Catalogue()
    weapons, frames = catalogue.weapons, catalogue.frames
    taken: set[str] = set()

    def claim(id: str) -> str:
        if id in taken:
            raise FileError(f"another kind of machine already has the id {quoted(id)}")
        taken.add(id)
        return id

    for id in layers.ids("weapons"):
        with layers.entry("weapons", id, WeaponEntry) as weapon:
            weapons[id] = weapon.weapon()
    for section, id in (key for key in layers.tables if key[0] in _HULLS):
        with layers.entry(section, id, _HULLS[section]) as hull:
            picture = hull.picture_from(layers.source(section, id, "picture"))
            getattr(catalogue, section)[claim(id)] = replace(hull.design(id, weapons), picture=picture)
    for id in layers.ids("components"):
        with layers.entry("components", id, ComponentEntry) as component:
            catalogue.components[id] = component.component(id, weapons, frames)
    for id in layers.ids("designs"):
        with layers.entry("designs", id, DesignEntry) as build:
            catalogue.rig(build.frame, build.level, build.components)
            picture = build.picture_from(layers.source("designs", id, "picture"))
            catalogue.designs[claim(id)] = Build(
                build.name, build.frame, build.level, tuple(build.components), picture
            )
    for id in layers.ids("powers"):
        catalogue.powers[id] = layers.keys("powers", id, PowerEntry)
        if not layers.is_stock("powers", id):
            with layers.entry("powers", id, PowerEntry):
                check_power(catalogue.powers[id], id)
    catalogue.creatures.book = catalogue.powers
    for id in layers.ids("creatures"):
        catalogue.creatures.read[id] = _creature(layers, id, catalogue.powers)
    return catalogue


def _creature(layers: Layers, id: str, book: Book) -> ReadyCreature:
    with layers.entry("creatures", id, StatsEntry) as creature:
        stats = creature.found_from(layers.source("creatures", id, "portrait")).stat_block(book)
        return ReadyCreature(creature.name or id, stats, layers.is_stock("creatures", id))
