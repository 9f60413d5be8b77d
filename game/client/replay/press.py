"""Making an export in another process, so that the window stays alive."""

from concurrent.futures import ThreadPoolExecutor
from ctypes import Structure, c_bool, c_double
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import ClassVar

from game.client.replay.exports import Order
from game.client.replay.reel import first_moves
from game.files.saving.saves import read_save, write_save
from game.processes import SPAWN, Pool
from game.rules.game import Game


class _Gauge(Structure):
    _fields_ = (("share", c_double), ("stop", c_bool))


class Job:
    """It only makes the bytes, so stopping it at any point leaves no file behind."""

    def __init__(self, game: Game, order: Order) -> None:
        self._gauge = SPAWN.RawValue(_Gauge)
        # Even handing over a long game would stall a frame.
        courier = ThreadPoolExecutor(1)
        self.made = courier.submit(self._make, first_moves(game, len(game.moves)), order)
        courier.shutdown(wait=False)

    @property
    def share(self) -> float:
        return float(self._gauge.share)

    def stop(self) -> None:
        self._gauge.stop = True

    def _make(self, game: Game, order: Order) -> bytes:
        with (
            TemporaryDirectory(prefix="fulltilt-") as folder,
            Pool(1, partial(_Press.begin, self._gauge)) as pool,
        ):
            # A save carries the game's pictures with it, as a pickle would not.
            write_save(game, save := Path(folder) / "game.json")
            return pool.submit(_Press.make, save, order).result()


class _Press:
    """The other process's side."""

    gauge: ClassVar[_Gauge]

    @classmethod
    def begin(cls, gauge: _Gauge) -> None:
        cls.gauge = gauge

    @classmethod
    def make(cls, save: Path, order: Order) -> bytes:
        return order.make(read_save(save), cls._report)

    @classmethod
    def _report(cls, share: float) -> None:
        if cls.gauge.stop:
            raise InterruptedError
        cls.gauge.share = share
