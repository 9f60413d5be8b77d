"""What a save holds: the start, and each move with its events. These are facts, so loading runs no rule."""

import json
import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple, Self

from game import limits
from game.files import formats
from game.files.errors import FileError, within
from game.files.images import pictures
from game.files.saving import audit
from game.files.saving.records import MoveDecoder, decode, encode, encode_move
from game.files.storage.disk import parse_json
from game.garbage import uncollected
from game.rules.game import Game, Move
from game.rules.state import State

_KIND = "fulltilt-save"


class Snapshot(NamedTuple):
    """A game at one instant. Nothing in it changes, so another thread can take its time."""

    start: State
    seed: int
    first_seed: int
    now: State
    moves: tuple[Move, ...]
    undone: tuple[Move, ...]

    @classmethod
    def of(cls, game: Game) -> Self:
        return cls(game.start, game.seed, game.first_seed, game.state, tuple(game.moves), tuple(game.undone))


class Writer:
    """Lays out saves, a move to a line. It encodes each start and each move only once."""

    def __init__(self) -> None:
        self._encoded: dict[int, bytes] = {}
        # An id stays unique only while its value is alive.
        self._alive: list[object] = []
        self.pictures: set[str] = set()
        """Those of the map and of every unit so far, whenever it came into the game."""

    def document(self, game: Snapshot) -> bytes:
        """Raises a `FileError` for a game too long to be opened again."""
        audit.check_length(len(game.moves) + len(game.undone), game.now)
        now = game.now
        summary = {"scenario": now.name, "round": now.round, "finished": now.result is not None}
        # The summary comes first, so that a menu can read it without the rest.
        seeds = {"seed": game.seed, "first_seed": game.first_seed}
        head = encode({"format": formats.SAVE.version, "kind": _KIND, "summary": summary, **seeds})
        start = self._encoded.get(id(game.start)) or self._keep(game.start, encode)
        layout = b'%b,\n"start":%b,\n"moves":[\n%b\n],\n"undone":[\n%b\n]}\n'
        document = layout % (head[:-1], start, self._lines(game.moves), self._lines(game.undone))
        if len(document) > limits.SAVE_BYTES:
            raise FileError(f"the game has outgrown the limit of {limits.SAVE_BYTES // limits.MEGABYTE} MB")
        return document

    def _lines(self, moves: tuple[Move, ...]) -> bytes:
        known = self._encoded.get
        return b",\n".join([known(id(move)) or self._keep(move, encode_move) for move in moves])

    def _keep(self, value: object, encoder: Callable[[Any], bytes]) -> bytes:
        self._alive.append(value)
        encoded = self._encoded[id(value)] = encoder(value)
        self.pictures |= pictures.keys_in(encoded.decode())
        return encoded


def leads_to(earlier: bytes, later: bytes) -> bool:
    """Whether one save is another's game at the same point or before it, with no moves to redo of its own."""
    played, _, undone = earlier.partition(b',\n"start":')[2].partition(b'\n],\n"undone":')
    return undone == b"[\n\n]}\n" and played in later


def begins_a_save(head: str) -> bool:
    return re.search(rf'\A\s*{{.*"kind"\s*:\s*"{_KIND}"', head, re.DOTALL) is not None


def summary_in(head: str) -> tuple[str, int, bool] | None:
    """The title, the round and whether the game is over."""
    _, _, rest = head.partition('"summary"')
    with suppress(ValueError, RecursionError):
        match json.JSONDecoder().raw_decode(rest.lstrip(": \t\n"))[0]:
            case {"scenario": str(name), "round": int(number), "finished": bool(finished)}:
                audit.check_values((name, number))
                return name, number, finished
    return None


def parse_save(text: str) -> Game:
    # A long game is a million objects and no garbage, and searching them for some doubles the time.
    with uncollected():
        return _game(parse_json(text, "the save is damaged"))


def _game(data: object) -> Game:
    if not isinstance(data, dict) or data.get("kind") != _KIND:
        raise FileError("this is JSON, but not a Full Tilt save; creatures are imported in the garage")
    match formats.SAVE.upgraded({"format": "nothing"} | data):
        case {"seed": int(seed), "start": start, "moves": [_, *_] as moves, "undone": [*undone]}:
            with within("start"):
                state = decode(State, start)
                audit.check_start(state)
            game = _replayed(state, seed, [*moves, *reversed(undone)])
            game.first_seed = decode(int, data.get("first_seed", seed), "first_seed")
            for _ in undone:
                game.undo()
            return game
    raise FileError('the save is damaged: it needs a "seed", a "start", its "moves" and those "undone"')


def _replayed(start: State, seed: int, records: list[object]) -> Game:
    decoder, moves, states = MoveDecoder(audit.check_values), list[Move](), [start]
    for number, record in enumerate(records):
        with within(f"move {number}"):
            moves.append(decoder.move(record))
            audit.check_length(len(moves), states[-1])
            states.append(audit.check_move(moves, states))
    return Game.from_history(seed, moves, states)
