"""Keeping a chase in step with its order, with the work done in another process."""

from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Executor, Future
from dataclasses import replace

from game.chases.generator import Chase, make_chase
from game.chases.order import Order
from game.chases.roads import Road, build_road
from game.files.catalogue import Catalogue
from game.files.errors import FileError

_PATIENCE = 0.4
"""Seconds that an order must stand before its trial games begin, since they cannot be called off."""


class Surveyor:
    """The road comes first, being quick, and then the chase on it. One thing is asked for at a time."""

    def __init__(self, order: Order, catalogue: Catalogue, worker: Callable[[], Executor]) -> None:
        self.order, self._catalogue, self._worker = order, catalogue, worker
        self.road: Road | None = None
        """The latest to be built, which may be an earlier order's."""
        self.chase: Chase | None = None
        self.problem = ""
        self._road_order: Order | None = None
        self._asked: tuple[Order, Future[Road] | Future[Chase]] | None = None
        self._waited = 0.0

    @property
    def has_road(self) -> bool:
        return self._road_order == _without_rigs(self.order)

    def change(self, order: Order) -> None:
        if order != self.order:
            self.order, self.chase, self.problem, self._waited = order, None, "", 0.0

    def update(self, seconds: float) -> None:
        self._waited += seconds
        if self._asked and self._asked[1].done():
            self._collect(*self._asked)
            self._asked = None
        if self._asked or self.chase or self.problem:
            return
        if not self.has_road:
            self._asked = self.order, self._worker().submit(build_road, self.order)
        elif self._waited >= _PATIENCE:
            self._asked = self.order, self._worker().submit(make_chase, self.order, self._catalogue)

    def _collect(self, order: Order, answer: Future[Road] | Future[Chase]) -> None:
        try:
            made = answer.result()
        except (FileError, BrokenExecutor) as error:
            if order == self.order:
                self.problem = str(error) if isinstance(error, FileError) else "The generator was stopped"
            return
        if isinstance(made, Road):
            self.road, self._road_order = made, _without_rigs(order)
        elif order == self.order:
            self.chase = made


def _without_rigs(order: Order) -> Order:
    return replace(order, runner=None, pursuers=())
