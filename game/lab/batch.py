"""Playing many games on many cores. A game depends on its number alone, so any split gives one result."""

import gc
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import closing
from ctypes import c_bool
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from time import perf_counter
from typing import ClassVar, NamedTuple, TypedDict

import numpy as np
from numpy.typing import NDArray

from game.files.errors import FileError
from game.lab.report import Report
from game.lab.tally import ROW, Tally
from game.lab.trial import Cancelled, Trial
from game.processes import MOST_JOBS, NEW_OBJECTS, SPAWN, Pool, collecting_seldom, cores
from game.rules.refusal import Refusal
from game.seeds import fresh_seed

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

    trial: int
    numbers: range


class _Played(NamedTuple):
    lot: _Lot
    rows: NDArray[np.void]
    tally: Tally
    seconds: float


@dataclass(slots=True)
class _LotPlayer:
    """Where one process plays its lots."""

    trials: Sequence[Trial]
    seed: int
    cancel: Cancel
    prepared: set[int] = field(default_factory=set)

    def play(self, lot: _Lot) -> _Played:
        trial = self.trials[lot.trial]
        if lot.trial not in self.prepared:
            trial.prepare()
            self.prepared.add(lot.trial)
        began, tally, rows = perf_counter(), Tally(), []
        for number in lot.numbers:
            try:
                rows.append(tally.count(trial.play(self.seed, number, self.cancel)))
            except Refusal as refusal:
                where = f"game {number} of {trial.name}, seed {self.seed}"
                raise RuntimeError(f"the rules refused the computer's move in {where}") from refusal
        return _Played(lot, np.array(rows, ROW), tally, perf_counter() - began)


class _Worker:
    """A pool's process is sent the trials once, so that what it works out from their maps lasts."""

    table: ClassVar[_LotPlayer]

    @classmethod
    def begin(cls, trials: Sequence[Trial], seed: int, stop: c_bool) -> None:
        gc.set_threshold(NEW_OBJECTS)
        cls.table = _LotPlayer(trials, seed, lambda: stop.value)

    @classmethod
    def play(cls, lot: _Lot) -> _Played:
        return cls.table.play(lot)


class _Dealer:
    """Cuts the games into lots, sized by how long the last one took."""

    def __init__(self, trials: int, games: int) -> None:
        self._size = 1
        self.lots = self._cut(trials, games)

    def learn(self, played: _Played) -> None:
        fitting = int(_LOT_SECONDS * len(played.rows) / max(played.seconds, 1e-6))
        self._size = max(1, min(fitting, 4 * len(played.rows)))

    def _cut(self, trials: int, games: int) -> Iterator[_Lot]:
        for trial in range(trials):
            numbers = range(1, games + 1)
            while numbers:
                lot, numbers = numbers[: self._size], numbers[self._size :]
                yield _Lot(trial, lot)


def play_batches(
    trials: Sequence[Trial],
    games: int,
    *,
    seed: int | None = None,
    jobs: int | None = None,
    progress: Progress | None = None,
    cancel: Cancel | None = None,
) -> list[Report]:
    """Play each trial on the same seeds. If cancelled, it raises once every process has ended."""
    if not 1 <= games <= MOST_GAMES:
        raise FileError(f"the number of games must be from 1 to {MOST_GAMES:,}, not {games}")
    if jobs is not None and jobs < 1:
        raise FileError(f"the number of jobs must be at least 1, not {jobs}")
    seed = trials[0].seed if seed is None else seed
    seed = fresh_seed() if seed is None else seed
    began, done, total = perf_counter(), 0, games * len(trials)
    rows, tallies = [np.zeros(games, ROW) for _ in trials], [Tally() for _ in trials]
    table, dealer = _LotPlayer(trials, seed, cancel or bool), _Dealer(len(trials), games)
    jobs = min(jobs or cores(), total, MOST_JOBS)
    results = (table.play(lot) for lot in dealer.lots) if jobs == 1 else _in_pool(table, dealer.lots, jobs)
    if progress:
        progress(0, total)
    with closing(results), collecting_seldom():
        for played in results:
            trial, numbers = played.lot
            rows[trial][numbers.start - 1 : numbers.stop - 1] = played.rows
            tallies[trial].add(played.tally)
            dealer.learn(played)
            done += len(numbers)
            if progress:
                progress(done, total)
    seconds = perf_counter() - began
    return [Report(trial, seed, rows[n], tallies[n], seconds) for n, trial in enumerate(trials)]


def _in_pool(table: _LotPlayer, lots: Iterator[_Lot], jobs: int) -> Generator[_Played, None, None]:
    stop = SPAWN.RawValue(c_bool, False)
    with Pool(jobs, partial(_Worker.begin, table.trials, table.seed, stop)) as pool:
        waiting: set[Future[_Played]] = set()
        try:
            # Each process has one lot in hand and one to follow. More would only take up memory.
            while waiting := waiting | {
                pool.submit(_Worker.play, lot) for lot in islice(lots, 2 * jobs - len(waiting))
            }:
                finished, waiting = wait(waiting, _PATIENCE, FIRST_COMPLETED)
                if table.cancel():
                    raise Cancelled
                yield from (future.result() for future in finished)
        finally:
            stop.value = True
