"""Keeping a chase in step with its order, with the work done in another process."""

from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Executor, Future
from dataclasses import replace

from game.chases.generator import Chase, ChaseDraft
from game.chases.order import ChaseOrder
from game.files.content.catalogue import Catalogue
from game.files.errors import FileError
from game.rules.lands.route import Road


class ChaseMaker:
    """It asks for one short step at a time, so that a new order never waits long behind an old one."""

    def __init__(self, order: ChaseOrder, catalogue: Catalogue, worker: Callable[[], Executor]) -> None:
        self.order, self._catalogue, self._worker = order, catalogue, worker
        self.road: Road | None = None
        """The latest to be built, which is an earlier order's unless `has_road`."""
        self.has_road = False
        self.problem = ""
        self._made: ChaseDraft | Chase | None = None
        self._asked: tuple[ChaseOrder, Future[ChaseDraft] | Future[ChaseDraft | Chase]] | None = None

    @property
    def chase(self) -> Chase | None:
        return self._made if isinstance(self._made, Chase) else None

    @property
    def games(self) -> int:
        """The trial games played so far on an unfinished chase."""
        return self._made.search.games if isinstance(self._made, ChaseDraft) else 0

    def change(self, order: ChaseOrder) -> None:
        same_road = replace(self.order, runner=order.runner, pursuers=order.pursuers, endless=order.endless)
        self.has_road &= replace(same_road, party=order.party, party_side=order.party_side) == order
        self.order, self._made, self.problem = order, None, ""

    def update(self) -> bool:
        """Say whether a step has been finished."""
        has_stepped = False
        if self._asked and self._asked[1].done():
            (order, answer), self._asked = self._asked, None
            if has_stepped := order == self.order:
                self._collect(answer)
        if not (self._asked or self.problem):
            self._ask()
        return has_stepped

    def _ask(self) -> None:
        if self._made is None:
            self._asked = self.order, self._worker().submit(ChaseDraft, self.order, self._catalogue)
        elif isinstance(self._made, ChaseDraft):
            self._asked = self.order, self._worker().submit(self._made.advance)

    def _collect(self, answer: Future[ChaseDraft] | Future[ChaseDraft | Chase]) -> None:
        try:
            self._made = answer.result()
        except FileError as error:
            self.problem = str(error)
        except BrokenExecutor:
            self.problem = "The generator was stopped. Try another road"
        if self._made and not self.has_road:
            self.road, self.has_road = self._made.road, True
