"""Reading the catalogue: the game's own content, with the user's laid over it."""

import re
from dataclasses import replace
from pathlib import Path

from game.files import folders
from game.files.content.catalogue import Build, Catalogue
from game.files.content.hulls import FrameEntry, SiegeWeaponEntry, VehicleEntry
from game.files.content.layers import Layers
from game.files.content.parts import ComponentEntry, WeaponEntry
from game.files.content.powers import PowerEntry, check_power
from game.files.content.ready_creatures import ready_creature
from game.files.content.sections import ContentFile, DesignEntry, parse_content_file
from game.files.errors import FileError, quoted
from game.files.schema.spelling import as_id
from game.files.storage.disk import read_text

GARAGE_HEADER = "# Written by the garage, which may replace or delete this file.\n"

_HULLS: dict[str, type[FrameEntry | VehicleEntry | SiegeWeaponEntry]] = {
    "frames": FrameEntry,
    "vehicles": VehicleEntry,
    "siege_weapons": SiegeWeaponEntry,
}
_ONE_CREATURE = re.compile(
    rf"""{re.escape(GARAGE_HEADER)}format = \d+\n\n\[creatures\.([\w-]+|"[^"\\\n]+")]\n"""
    r"(?:(?:\[\[?creatures\.\1\.[\w.-]+]]?|[^\[\n][^\n]*+)?\n)*+"
)
"""A file in which the garage keeps a creature, and nothing else has been added."""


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
                theirs[path] = parse_content_file(path, text)
        except FileError as error:
            problems.append(error)
    # A creature that another file has a hand in must take its place among the layers.
    for id in unread.keys() & {id for _, content in (*own, *theirs.items()) for id in content.creatures}:
        path, text = unread.pop(id)
        try:
            theirs[path] = parse_content_file(path, text)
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


def with_carried(catalogue: Catalogue, content: ContentFile, scenario: Path) -> Catalogue:
    """For a scenario that carries content. The user's gives only the ids that it and the game lack."""
    try:
        own = _assemble(Layers([*_stock_files(), (scenario, content)]))
    except FileError as error:
        raise FileError(error.cause, "content", *error.place) from error
    return replace(catalogue.under(own), creatures=catalogue.creatures.under(own.creatures.read))


def stock_layers() -> Layers:
    """The game's own content, without the user's."""
    return Layers(_stock_files())


def stock_catalogue() -> Catalogue:
    return _assemble(stock_layers())


def _stock_files() -> list[tuple[Path, ContentFile]]:
    return [(path, parse_content_file(path, read_text(path))) for path in _files(folders.catalogue_folder())]


def _files(folder: Path) -> list[Path]:
    return folders.files_in(folder, ".toml")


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
        catalogue.creatures.read[id] = ready_creature(layers, id, catalogue.powers)
    return catalogue
