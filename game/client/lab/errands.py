"""What the Lab screen has other processes do. Nothing here imports pygame, since they import this."""

import os
import sys
from collections.abc import Callable
from ctypes import Structure, c_bool, c_int64
from typing import ClassVar

from game.lab.chart_pages import ChartPage
from game.lab.comparison import Findings

Question = Callable[..., Findings]
"""One of the lab's experiments, with all given but `progress` and `cancel`."""

_NICENESS = 2


class Gauge(Structure):
    """Memory shared with the window."""

    _fields_ = (("done", c_int64), ("total", c_int64), ("stop", c_bool))

    def show(self, done: int, total: int) -> None:
        self.done, self.total = done, total


class Runner:
    """The process that puts questions. Those that play are its own."""

    gauge: ClassVar[Gauge]

    @classmethod
    def begin(cls, gauge: Gauge) -> None:
        cls.gauge = gauge
        # With every core busy, the window still comes first.
        if sys.platform != "win32":
            os.nice(_NICENESS)

    @classmethod
    def answer(cls, question: Question) -> Findings:
        return question(progress=cls.gauge.show, cancel=lambda: cls.gauge.stop)


def warm_up() -> None:
    """Get matplotlib and its fonts loaded while the games are played."""
    from game.lab.plots import ChartSheet

    ChartSheet(10, 10).pixels(1)


def picture(
    findings: Findings, which: ChartPage, size: tuple[int, int], scale: float
) -> tuple[bytes, tuple[int, int]]:
    from game.lab.plots import page

    return page(findings, which, *size).pixels(scale)
