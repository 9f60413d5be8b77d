"""Saved games. A save holds facts: the start, and each move with its events. Loading one runs no rule."""

import json
import os
import re
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple, Self
from zlib import crc32

from pydantic_core import from_json

from game.files import audit, folders, limits, pictures
from game.files.disk import exists, handling, read_head, read_text, require_folder, write_atomically
from game.files.errors import FileError, within
from game.files.records import decode, decode_move, encode, encode_move
from game.files.spelling import slug
from game.rules.game import Game, Move
from game.rules.state import State

_KIND = "fulltilt-save"


class _Snapshot(NamedTuple):
    """A game at one instant. Nothing in it changes, so another thread can take its time."""

    start: State
    seed: int
    now: State
    moves: tuple[Move, ...]
    undone: tuple[Move, ...]

    @classmethod
    def of(cls, game: Game) -> Self:
        return cls(game.start, game.seed, game.state, tuple(game.moves), tuple(game.undone))


class _Writer:
    """Lays out saves, a move to a line. It encodes each start and each move only once."""

    def __init__(self) -> None:
        self._encoded: dict[int, bytes] = {}
        # An id stays unique only while its value is alive.
        self._alive: list[object] = []
        self.pictures: set[str] = set()
        """Those of the map and of every unit so far, whenever it came into the game."""

    def document(self, game: _Snapshot) -> bytes:
        summary = {
            "scenario": game.now.name,
            "round": game.now.round,
            "finished": game.now.result is not None,
        }
        # The summary comes first, so that a menu can read it without the rest.
        head = encode({"format": limits.FORMAT, "kind": _KIND, "summary": summary, "seed": game.seed})
        start = self._encoded.get(id(game.start)) or self._keep(game.start, encode)
        moves, undone = self._lines(game.moves), self._lines(game.undone)
        return b"".join(
            [
                head[:-1],
                b',\n"start":',
                start,
                b',\n"moves":[\n',
                moves,
                b'\n],\n"undone":[\n',
                undone,
                b"\n]}\n",
            ]
        )

    def _lines(self, moves: tuple[Move, ...]) -> bytes:
        known = self._encoded.get
        return b",\n".join([known(id(move)) or self._keep(move, encode_move) for move in moves])

    def _keep(self, value: object, encoder: Callable[[Any], bytes]) -> bytes:
        self._alive.append(value)
        encoded = self._encoded[id(value)] = encoder(value)
        self.pictures |= pictures.keys_in(encoded.decode())
        return encoded


def write_save(game: Game, path: Path) -> None:
    writer = _Writer()
    write_atomically(path, writer.document(_Snapshot.of(game)))
    pictures.put_beside(writer.pictures, path)


def read_save(path: Path) -> Game:
    with within(file=path):
        text = read_text(path, limits.SAVE_BYTES)
        try:
            data = from_json(text, allow_inf_nan=False)
        except ValueError as error:
            raise FileError(f"the save is damaged: {error}") from error
        if not isinstance(data, dict) or data.get("kind") != _KIND:
            raise FileError("this is JSON, but not a Full Tilt save; creatures are imported in the garage")
        limits.require_format(data.get("format", "nothing"))
        match data:
            case {"seed": int(seed), "start": start, "moves": [_, *_] as moves, "undone": [*undone]}:
                with within("start"):
                    state = decode(State, start)
                    audit.check_start(state)
                pictures.fetch(pictures.keys_in(text), path)
                game = _replayed(state, seed, [*moves, *reversed(undone)])
                for _ in undone:
                    game.undo()
                return game
        raise FileError('the save is damaged: it needs a "seed", a "start", its "moves" and those "undone"')


def _replayed(start: State, seed: int, records: list[object]) -> Game:
    game: Game | None = None
    for number, record in enumerate(records):
        with within(f"move {number}"):
            move = decode_move(record)
            if (move.command is None) != (game is None):
                raise FileError("every move but the opening has a command")
            audit.check_move(move, game.state if game else start)
            if game is None:
                game = Game(start, seed, [move])
            else:
                game.undone.append(move)
                game.redo()
    assert game is not None
    return game


def looks_like_save(path: Path) -> bool:
    """Whether to read a file as a save, damaged or not. No TOML or moves file starts with a brace."""
    return read_head(path).lstrip().startswith("{") or path.suffix.lower() == ".json"


def is_save(path: Path) -> bool:
    return re.search(rf'\A\s*{{.*"kind"\s*:\s*"{_KIND}"', read_head(path), re.DOTALL) is not None


def require_replaceable(path: Path) -> None:
    """Raise a `FileError` unless a save could be written there at no cost to anything but another save."""
    require_folder(path)
    if exists(path) and not (is_save(path) or (path.is_file() and path.stat().st_size == 0)):
        raise FileError("is not a save, so it will not be overwritten; choose another name", file=path)


def new_autosave_path(scenario_name: str) -> Path:
    """A file in the user's folder that no other game has, even one begun in the same second."""
    stamp = f"{time.strftime('%Y%m%d-%H%M%S')}-{os.urandom(4).hex()}"
    return folders.saves_folder() / f"{slug(scenario_name) or 'game'}-{stamp}.json"


class Autosaver:
    """Keeps a file up to date with a game without making its caller wait. The latest state wins."""

    def __init__(self, path: Path) -> None:
        self.path = path.absolute()
        self.error: FileError | None = None
        """Why the last write failed, if it did. The next `save` tries again."""
        self._writer = _Writer()
        self._latest: deque[_Snapshot] = deque(maxlen=1)
        # Python joins an executor's thread on the way out, so the last move is written even without `flush`.
        self._worker = ThreadPoolExecutor(1, "autosave")
        self._last: Future[None] | None = None
        self._remembered = False

    def save(self, game: Game) -> None:
        self._latest.append(_Snapshot.of(game))
        self._last = self._worker.submit(self._write)

    def flush(self) -> None:
        """Wait until the last `save` is on disk, or has failed."""
        if self._last:
            self._last.result()

    def _write(self) -> None:
        if not self._latest:
            return
        game = self._latest.pop()
        try:
            write_atomically(self.path, self._writer.document(game), make_folder=True)
            pictures.put_beside(self._writer.pictures, self.path)
        except FileError as error:
            self.error = error
            return
        self.error = None
        if not self._remembered:
            self._remembered = True
            remember(self.path)


@dataclass(frozen=True, slots=True)
class SaveInfo:
    path: Path
    scenario: str
    round: int
    finished: bool
    modified: datetime


def remember(path: Path) -> None:
    """Have `recent_saves` list a save that is outside the user's folder, if that folder can be written."""
    path, folder = path.resolve(), folders.saves_folder()
    if path.parent != folder.resolve():
        # A pointer file for each, so that two copies of the game never rewrite one list.
        target = os.fsencode(path)
        with suppress(FileError):
            write_atomically(folder / f"{slug(path.stem)}-{crc32(target):08x}.link", target, make_folder=True)


def recent_saves() -> list[SaveInfo]:
    """The saves in the user's folder and those remembered, newest first. Only their first lines are read."""
    folder = folders.saves_folder()
    paths = folders.files_in(folder, ".json")
    for link in folders.files_in(folder, ".link"):
        with suppress(FileError), handling(link, "read"):
            paths.append(Path(os.fsdecode(link.read_bytes())))
    found = [info for path in dict.fromkeys(paths) if (info := _summary(path))]
    return sorted(found, key=lambda info: info.modified, reverse=True)


def _summary(path: Path) -> SaveInfo | None:
    _, _, rest = read_head(path).partition('"summary"')
    with suppress(OSError, ValueError, RecursionError):
        match json.JSONDecoder().raw_decode(rest.lstrip(": \t\n"))[0]:
            case {"scenario": str(name), "round": int(number), "finished": bool(finished)}:
                return SaveInfo(path, name, number, finished, datetime.fromtimestamp(path.stat().st_mtime))
    return None
