"""The processes behind the Lab screen. The window only ever asks whether they have finished."""

import traceback
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future
from functools import partial
from typing import Any, TypeVar

from game.client.lab import errands
from game.files.errors import FileError
from game.lab import Cancelled
from game.lab.comparison import Findings
from game.processes import SPAWN, Pool

T = TypeVar("T")


class _Desk:
    """One process, started when it is first given an errand."""

    def __init__(self, begin: Callable[[], object] = bool) -> None:
        self._begin = begin
        self.pool: Pool | None = None

    def give(self, errand: Callable[[], T]) -> Future[T]:
        self.pool = self.pool or Pool(1, self._begin)
        try:
            return self.pool.submit(errand)
        except BrokenExecutor as error:
            failed: Future[T] = Future()
            failed.set_exception(error)
            return failed

    def dismiss(self) -> None:
        """The process ends once it has done what it was given. Another errand starts another."""
        if self.pool:
            self.pool.shutdown(wait=False)
        self.pool = None


class Staff:
    """A runner for the games and a clerk for all else, so that neither waits for the other."""

    def __init__(self, complain: Callable[[str], object]) -> None:
        self.gauge = SPAWN.RawValue(errands.Gauge)
        self._complain = complain
        self._runner, self._clerk = _Desk(partial(errands.Runner.begin, self.gauge)), _Desk()
        self._run: Future[Findings] | None = None
        self._pending: dict[Future[Any], Callable[[Any], object]] = {}

    @property
    def is_running(self) -> bool:
        return self._run in self._pending

    @property
    def is_busy(self) -> bool:
        return bool(self._pending)

    def run(self, question: errands.Question, then: Callable[[Findings], object]) -> None:
        """`then` is called from `collect`, unless the games fail or are cancelled."""
        self.gauge.done, self.gauge.total, self.gauge.stop = 0, 0, False
        self._run = self._runner.give(partial(errands.Runner.answer, question))
        self._pending[self._run] = then
        if self._clerk.pool is None:
            self.ask(errands.warm_up, bool)

    def cancel(self) -> None:
        self.gauge.stop = True

    def ask(self, errand: Callable[[], T], then: Callable[[T], object]) -> Future[T]:
        """`then` is called from `collect`, unless the errand fails."""
        future = self._clerk.give(errand)
        self._pending[future] = then
        return future

    def collect(self) -> bool:
        """Act on whatever has been finished, and say whether anything had."""
        finished = [future for future in self._pending if future.done()]
        for future in finished:
            then, error = self._pending.pop(future), future.exception()
            if error is None:
                then(future.result())
            elif isinstance(error, BrokenExecutor):
                (self._runner if future is self._run else self._clerk).dismiss()
                self._complain("One of the lab's processes was stopped from outside. Try again.")
            elif isinstance(error, FileError):
                self._complain(str(error))
            elif not isinstance(error, Cancelled):
                traceback.print_exception(error)
                self._complain(f"This is a fault in Full Tilt: {error!r}")
        return bool(finished)

    def close(self) -> None:
        """Stop the games without waiting. A file that has been asked for is still written."""
        self.cancel()
        if self._run:
            # The gauge's memory must not go to another while the runner can still read it.
            self._run.add_done_callback(lambda _: self.gauge)
        self._runner.dismiss()
        self._clerk.dismiss()
