"""Saved games on disk: reading, writing and finding them, so that one never costs another its only copy."""

import os
import re
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

import tomli_w

from game import limits
from game.files import folders, formats
from game.files.errors import FileError, within
from game.files.images import pictures
from game.files.saving.save_format import Snapshot, Writer, begins_a_save, leads_to, parse_save, summary_in
from game.files.schema.entry import Entry
from game.files.schema.spelling import digest, file_name
from game.files.storage.destination import Destination, contents, put_pictures
from game.files.storage.disk import exists, handling, read_head, read_text, read_toml
from game.rules.game import Game

_NO_FRACTION = re.compile(rb"\.0(?=[,\]}])")


def read_save(path: Path) -> Game:
    with within(file=path):
        return parse_save(pictures.with_fetched(read_text(path, limits.SAVE_BYTES), path))


def write_save(game: Game, path: Path) -> str:
    """Says where what it replaced is kept, unless that was this same game at an earlier move."""
    destination = Destination(path, formats.SAVE, in_place=begins_a_save(read_head(path)))
    writer = Writer()
    with within(file=path):
        document = writer.document(Snapshot.of(game))
    if not _is_within(contents(path), document):
        return destination.write_keeping_old(document)
    destination.overwrite(document)
    return put_pictures(writer.pictures, path)


def _is_within(old: bytes, new: bytes) -> bool:
    """Whether a new save holds all that an old one does. A game that has been read writes 2.0 for 2."""
    old, new = (_NO_FRACTION.sub(b"", each) for each in (old, new))
    return old == new or leads_to(old, new)


def looks_like_save(path: Path) -> bool:
    """Whether to read a file as a save, damaged or not. No TOML or moves file starts with a brace."""
    return read_head(path).lstrip().startswith("{") or path.suffix.lower() == ".json"


def save_destination(path: Path, *, may_continue: bool = True) -> Destination:
    """Raises a `FileError` unless a save could be written there at no cost to anything but another save."""
    is_save = begins_a_save(read_head(path))
    if read_head(path) and not is_save:
        raise FileError("is not a save, so it will not be overwritten; choose another name", file=path)
    return Destination(path, formats.SAVE, in_place=is_save and may_continue)


_STAMP = re.compile(r"\d{8}-\d{6}-[0-9a-f]{8}\.json$")


def new_autosave_path(scenario_name: str) -> Path:
    """A file in the user's folder that no other game has, even one begun in the same second."""
    stamp = f"{time.strftime('%Y%m%d-%H%M%S')}-{os.urandom(4).hex()}"
    return folders.saves_folder() / file_name(scenario_name or "game", stamp, ".json")


class Autosaver:
    """Keeps a file up to date with a game without making its caller wait. The latest state wins.

    A different game that is in the file at first is set aside. If anything else writes there later, such as a
    second copy of the program, the file is left to it and `path` moves to a new one.
    """

    def __init__(self, path: Path, give_way: Callable[[], object] = lambda: None) -> None:
        """`give_way` is called before each write, and may wait for a moment when that will hinder nobody."""
        self.path, self._give_way = path.absolute(), give_way
        self.error: FileError | None = None
        """Why the last write failed, if it did. The next `save` or `flush` tries again."""
        self.kept = ""
        """Where something that it replaced is now, until the user has been told."""
        self._writer = Writer()
        self._latest: Snapshot | None = None
        self._on_disk: bytes | None = None
        # Python joins an executor's thread on the way out, so the last move is written even without `flush`.
        self._worker = ThreadPoolExecutor(1, "autosave")
        self._writing: Future[None] | None = None

    @property
    def is_writing(self) -> bool:
        return self._writing is not None and not self._writing.done()

    def save(self, game: Game) -> None:
        self._latest = Snapshot.of(game)
        self._worker.submit(self._give_way)
        self._writing = self._worker.submit(self._keep, self._latest)

    def flush(self) -> None:
        """Wait until the last `save` is on disk, or has failed."""
        if self._latest:
            self._worker.submit(self._keep, self._latest).result()

    def _keep(self, game: Snapshot) -> None:
        if game is not self._latest:
            return
        try:
            with within(file=self.path):
                self._write(game)
        except FileError as error:
            self.error = error
        else:
            self.error = None

    def _write(self, game: Snapshot) -> None:
        document, found = self._writer.document(game), contents(self.path)
        if found not in (document, self._on_disk, b""):
            if self._on_disk is None:
                if not _is_within(found, document):
                    self.kept = save_destination(self.path).set_aside()
            elif document == self._on_disk and leads_to(document, found):
                # Another copy has played on from here, and this one has not.
                return
            else:
                self.path = new_autosave_path(game.now.name)
        if found != document:
            with handling(self.path, "written"):
                self.path.parent.mkdir(parents=True, exist_ok=True)
            save_destination(self.path).overwrite(document)
        self._on_disk = document
        if kept := put_pictures(self._writer.pictures, self.path):
            self.kept = kept
        _remember(self.path)


class LinkEntry(Entry):
    """Points to a game that autosaves elsewhere. Each has its own file, so no list is ever rewritten."""

    save: str


@dataclass(frozen=True, slots=True)
class SaveInfo:
    path: Path
    scenario: str
    round: int
    finished: bool
    modified: datetime

    @property
    def is_autosave(self) -> bool:
        """Otherwise it is a copy that the user named, which playing on must leave as it is."""
        return self.path.parent != folders.saves_folder() or bool(_STAMP.search(self.path.name))


def recent_saves() -> list[SaveInfo]:
    """The saves in the user's folder and those linked from it, newest first. Only their heads are read."""
    folder = folders.saves_folder()
    paths, found = folders.files_in(folder, ".json"), []
    for link in folders.files_in(folder, ".link"):
        with suppress(FileError):
            paths.append(Path(LinkEntry.read(read_toml(link, formats.LINK)).save))
    for path in dict.fromkeys(paths):
        with suppress(OSError):
            if summary := summary_in(read_head(path)):
                found.append(SaveInfo(path, *summary, datetime.fromtimestamp(path.stat().st_mtime)))
    return sorted(found, key=lambda info: info.modified, reverse=True)


def _remember(path: Path) -> None:
    path, folder = path.resolve(), folders.saves_folder()
    link = folder / file_name(path.stem, digest(os.fsencode(path)), ".link")
    if path.parent != folder.resolve() and not exists(link):
        with suppress(FileError):
            text = tomli_w.dumps({"format": formats.LINK.version, "save": str(path)})
            Destination(link, formats.LINK).overwrite(text.encode(errors="replace"))
