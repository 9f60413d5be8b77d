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


class Staff:
    """A runner for the games and a clerk for all else, so that neither waits for the other."""

    def __init__(self, complain: Callable[[str], object]) -> None:
        self.gauge = SPAWN.RawValue(errands.Gauge)
        self._complain = complain
        self._runner: Pool | None = None
        self._clerk: Pool | None = None
        self._run: Future[Findings] | None = None
        self._pending: dict[Future[Any], Callable[[Any], object]] = {}

    @property
    def is_running(self) -> bool:
        return self._run in self._pending

    @property
    def is_busy(self) -> bool:
        return bool(self._pending)

    def run(self, question: errands.Question, then: Callable[[Findings], object]) -> None:
        self.gauge.done, self.gauge.total, self.gauge.stop = 0, 0, False
        self._runner = self._runner or Pool(1, partial(errands.Runner.begin, self.gauge))
        self._run = self._send(self._runner, partial(errands.Runner.answer, question), then)
        if self._clerk is None:
            self.ask(errands.warm_up, bool)

    def cancel(self) -> None:
        self.gauge.stop = True

    def ask(self, errand: Callable[[], T], then: Callable[[T], object]) -> Future[T]:
        """`then` is called from `collect`, unless the errand fails."""
        self._clerk = self._clerk or Pool(1)
        return self._send(self._clerk, errand, then)

    def collect(self) -> bool:
        """Act on whatever has been finished, and say whether anything had."""
        finished = [future for future in self._pending if future.done()]
        for future in finished:
            then, error = self._pending.pop(future), future.exception()
            if error is None:
                then(future.result())
            elif isinstance(error, BrokenExecutor):
                self._dismiss(runner=future is self._run)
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
        self._dismiss(runner=True)
        self._dismiss(runner=False)

    def _send(self, pool: Pool, errand: Callable[[], T], then: Callable[[T], object]) -> Future[T]:
        try:
            future = pool.submit(errand)
        except BrokenExecutor as error:
            future = Future()
            future.set_exception(error)
        self._pending[future] = then
        return future

    def _dismiss(self, runner: bool) -> None:
        if pool := self._runner if runner else self._clerk:
            pool.shutdown(wait=False)
        self._runner, self._clerk = (None, self._clerk) if runner else (self._runner, None)
