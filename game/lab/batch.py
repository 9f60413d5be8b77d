"""Playing many games on many cores. A game depends on its number alone, so any split gives one result."""

import gc
from collections.abc import Callable, Hashable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import ExitStack
from ctypes import c_bool
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import Any, ClassVar, Generic, NamedTuple, Self, TypedDict, TypeVar, Unpack

import numpy as np
from numpy.typing import NDArray

from game.files.errors import FileError
from game.garbage import NEW_OBJECTS, collecting_seldom
from game.lab.report import Report
from game.lab.table_folder import TableFolder
from game.lab.tally import ROW, Tally
from game.lab.trial import Cancelled, Trial
from game.processes import MOST_JOBS, SPAWN, Pool, cores
from game.rules.refusal import Refusal
from game.seeds import fresh_seed

K = TypeVar("K", bound=Hashable)

MOST_GAMES = 10_000_000

Progress = Callable[[int, int], object]
"""Is told the games played so far, and the games in all."""

Cancel = Callable[[], object]
"""Is asked often whether to stop."""

_LOT_SECONDS = 0.15
"""Long enough that handing out a lot costs nothing, and short enough that no core waits at the end."""

_PATIENCE = 0.05
"""Seconds between looks at `cancel`, while other processes play."""


class Options(TypedDict, total=False):
    """How a batch is played."""

    seed: int | None
    """Left out, it is the file's own, or else random."""
    jobs: int | None
    """Processes to play on: one for each core unless told, and the calling process alone if 1."""
    progress: Progress | None
    cancel: Cancel | None
    """Once it returns true, `Cancelled` is raised."""


class _Lot(NamedTuple):
    """Some games of one trial, for one process to play."""

    key: Hashable
    numbers: range
    seed: int


class _Played(NamedTuple):
    lot: _Lot
    rows: NDArray[np.void]
    tally: Tally
    seconds: float


@dataclass(slots=True)
class _LotPlayer:
    """Where one process plays its lots."""

    trial_for: Callable[[Any], Trial]
    cancel: Cancel
    made: dict[Hashable, Trial] = field(default_factory=dict)
    prepared: set[Hashable] = field(default_factory=set)

    def trial(self, key: Hashable) -> Trial:
        if key not in self.made:
            self.made[key] = self.trial_for(key)
        return self.made[key]

    def play(self, lot: _Lot) -> _Played:
        trial = self.trial(lot.key)
        if lot.key not in self.prepared:
            trial.prepare()
            self.prepared.add(lot.key)
        began, tally, rows = perf_counter(), Tally(), []
        for number in lot.numbers:
            try:
                rows.append(tally.count(trial.play(lot.seed, number, self.cancel)))
            except Refusal as refusal:
                where = f"game {number} of {trial.name}, seed {lot.seed}"
                raise RuntimeError(f"the rules refused the computer's move in {where}") from refusal
        return _Played(lot, np.array(rows, ROW), tally, perf_counter() - began)


class _Worker:
    """A pool's process is sent the trials once, so that what it works out from their maps lasts."""

    player: ClassVar[_LotPlayer]

    @classmethod
    def begin(cls, trial_for: Callable[[Any], Trial], stop: c_bool, folder: Path) -> None:
        # The computer is slow to import, and a window that hands out trials never needs it.
        from game.bot.tables.sharing import share_through

        gc.set_threshold(NEW_OBJECTS)
        share_through(TableFolder(folder, lambda: stop.value))
        cls.player = _LotPlayer(trial_for, lambda: stop.value)

    @classmethod
    def play(cls, lot: _Lot) -> _Played:
        return cls.player.play(lot)


class _Dealer:
    """Cuts the games into lots, sized by how long the last one took."""

    def __init__(self, keys: Sequence[Hashable], games: int, seed: int) -> None:
        self._size = 1
        self.lots = self._cut(keys, games, seed)

    def learn(self, played: _Played) -> None:
        fitting = int(_LOT_SECONDS * len(played.rows) / max(played.seconds, 1e-6))
        self._size = max(1, min(fitting, 4 * len(played.rows)))

    def _cut(self, keys: Sequence[Hashable], games: int, seed: int) -> Iterator[_Lot]:
        for key in keys:
            numbers = range(1, games + 1)
            while numbers:
                lot, numbers = numbers[: self._size], numbers[self._size :]
                yield _Lot(key, lot, seed)


class Players(Generic[K]):
    """Processes that play batch after batch, and keep what they have worked out. Use it in a `with`.

    A trial is asked for by a key, from which `trial_for` makes it in whichever process wants it.
    """

    def __init__(self, trial_for: Callable[[K], Trial], total: int, options: Options) -> None:
        jobs = options.get("jobs")
        if jobs is not None and jobs < 1:
            raise FileError(f"the number of jobs must be at least 1, not {jobs}")
        self.done, self.total = 0, total
        """The games played, and the most that will be."""
        self._progress = options.get("progress") or (lambda done, total: None)
        self._player = _LotPlayer(trial_for, options.get("cancel") or bool)
        self._jobs = min(jobs or cores(), total, MOST_JOBS)
        self._stop = SPAWN.RawValue(c_bool, False)
        self._pool: Pool | None = None
        self._closing = ExitStack()
        if self._jobs > 1:
            folder = Path(self._closing.enter_context(TemporaryDirectory(prefix="fulltilt-")))
            begin = partial(_Worker.begin, trial_for, self._stop, folder)
            self._pool = self._closing.enter_context(Pool(self._jobs, begin))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._stop.value = True
        self._closing.close()

    def play(self, keys: Sequence[K], games: int, seed: int) -> list[Report]:
        """Play each of some different trials on the same seeds."""
        began, dealer = perf_counter(), _Dealer(keys, games, seed)
        rows: dict[Hashable, NDArray[np.void]] = {key: np.zeros(games, ROW) for key in keys}
        tallies = {key: Tally() for key in rows}
        self._progress(self.done, self.total)
        results = (
            self._in_pool(self._pool, dealer.lots) if self._pool else map(self._player.play, dealer.lots)
        )
        with collecting_seldom():
            for played in results:
                key, numbers, _ = played.lot
                rows[key][numbers.start - 1 : numbers.stop - 1] = played.rows
                tallies[key].add(played.tally)
                dealer.learn(played)
                self.done += len(numbers)
                self._progress(self.done, self.total)
        seconds = perf_counter() - began
        return [Report(self._player.trial(key), seed, rows[key], tallies[key], seconds) for key in keys]

    def _in_pool(self, pool: Pool, lots: Iterator[_Lot]) -> Iterator[_Played]:
        waiting: set[Future[_Played]] = set()
        # Each process has one lot in hand and one to follow. More would only take up memory.
        while waiting := waiting | {
            pool.submit(_Worker.play, lot) for lot in islice(lots, 2 * self._jobs - len(waiting))
        }:
            finished, waiting = wait(waiting, _PATIENCE, FIRST_COMPLETED)
            if self._player.cancel():
                raise Cancelled
            yield from (future.result() for future in finished)


def play_batches(trials: Sequence[Trial], games: int, **options: Unpack[Options]) -> list[Report]:
    """Play each trial on the same seeds. If cancelled, it raises once every process has ended."""
    require_games(games)
    with Players[int](list(trials).__getitem__, games * len(trials), options) as players:
        return players.play(range(len(trials)), games, seed_for(trials[0], options))


def require_games(games: int) -> None:
    if not 1 <= games <= MOST_GAMES:
        raise FileError(f"the number of games must be from 1 to {MOST_GAMES:,}, not {games}")


def seed_for(trial: Trial, options: Options) -> int:
    """The one that was asked for, or else the file's own, or else a random one."""
    return next(each for each in (options.get("seed"), trial.seed, fresh_seed()) if each is not None)
