"""Work in other processes, which neither spill tracebacks nor are left as orphans."""

import multiprocessing
import os
import signal
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from ctypes import Structure, c_bool, c_double
from functools import partial
from threading import Thread
from typing import Any, Generic, ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")

SPAWN = multiprocessing.get_context("spawn")
"""A fork would copy a window and its threads, and not every system has one."""

MOST_JOBS = 61
"""All that a pool can have on Windows."""


def cores() -> int:
    """How many this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Pool(ProcessPoolExecutor):
    """Its processes leave Ctrl+C to their parent, and end when it does, however that happens."""

    def __init__(self, jobs: int, begin: Callable[[], object] = bool) -> None:
        """Each process calls `begin` first."""
        super().__init__(jobs, SPAWN, _settle_in, (begin,))

    def submit(self, work: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        with _interrupts_held():
            return super().submit(work, *args, **kwargs)


class Gauge(Structure):
    """Memory that a `Background` shares with its process: how far a job has got, and whether to stop it."""

    _fields_ = (("done", c_double), ("total", c_double), ("stop", c_bool))
    done: float
    total: float
    stop: bool

    def reset(self) -> None:
        self.done, self.total, self.stop = 0, 0, False


class Background(Executor):
    """One process that does jobs in turn. It starts with the first, and again if it has been killed.

    A job may call `report` and `should_stop`, which are the other end of `gauge`.
    """

    def __init__(self, niceness: int = 0) -> None:
        self.gauge = SPAWN.RawValue(Gauge)
        self._niceness = niceness
        self._pool: Pool | None = None
        self._awaited: dict[Future[Any], Callable[[Any], object]] = {}

    @property
    def has_started(self) -> bool:
        return self._pool is not None

    @property
    def is_busy(self) -> bool:
        """Whether anything that was asked for has yet to be collected."""
        return bool(self._awaited)

    def submit(self, work: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        self._pool = self._pool or Pool(1, partial(_take_gauge, self.gauge, self._niceness))
        try:
            future = self._pool.submit(work, *args, **kwargs)
        except BrokenExecutor:
            self.shutdown(wait=False)
            return self.submit(work, *args, **kwargs)
        # The gauge's memory must not go to another while the job can still read it.
        future.add_done_callback(lambda _: self.gauge)
        return future

    def ask(self, work: Callable[[], T], then: Callable[[T], object]) -> Future[T]:
        """Submit a job whose result `collect` will hand to `then`."""
        future = self.submit(work)
        self._awaited[future] = then
        return future

    def collect(self, failed: Callable[[BaseException], object]) -> bool:
        """Hand on the result or the error of each finished `ask`, and say whether there was any."""
        finished = [future for future in self._awaited if future.done()]
        for future in finished:
            then = self._awaited.pop(future)
            if error := future.exception():
                failed(error)
            else:
                then(future.result())
        return bool(finished)

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        if self._pool:
            self._pool.shutdown(wait, cancel_futures=cancel_futures)
        self._pool = None


class Inquiry(Generic[T]):
    """Work that only finds something out. If its process is stopped from outside, it is begun once more."""

    def __init__(self, worker: Executor, work: Callable[..., T], *arguments: object) -> None:
        self._begin = partial(worker.submit, work, *arguments)
        self._future: Future[T] = self._begin()
        self._is_retried = False

    def done(self) -> bool:
        if not self._future.done():
            return False
        if self._is_retried or not isinstance(self._future.exception(), BrokenExecutor):
            return True
        self._future, self._is_retried = self._begin(), True
        return False

    def result(self) -> T:
        return self._future.result()


_gauge = Gauge()
"""In a `Background`'s process, the one that it shares."""


def report(done: float, total: float = 1) -> None:
    _gauge.done, _gauge.total = done, total


def should_stop() -> bool:
    return _gauge.stop


def _take_gauge(gauge: Gauge, niceness: int) -> None:
    global _gauge
    _gauge = gauge
    if sys.platform != "win32":
        os.nice(niceness)


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """A process started inside inherits the hold, which covers it while it imports."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _settle_in(begin: Callable[[], object]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_follow_parent, daemon=True).start()
    begin()


def _follow_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
