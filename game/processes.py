"""The standard process pool, set up so that it neither spills tracebacks nor leaves orphans."""

import multiprocessing
import os
import signal
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import contextmanager
from threading import Thread
from typing import ParamSpec, TypeVar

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
