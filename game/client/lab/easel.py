"""The lab's plots on the screen. The clerk draws each page at the size that it is shown."""

from concurrent.futures import Future
from functools import partial
from typing import NamedTuple

import pygame
from pygame import FRect

from game.client.lab import errands
from game.client.lab.staff import Staff
from game.client.ui.canvas import Canvas
from game.lab.chart_pages import ChartPage
from game.lab.comparison import Findings
from game.palette import MUTED


class _Order(NamedTuple):
    findings: Findings
    which: ChartPage
    size: tuple[int, int]
    scale: float


class Easel:
    def __init__(self, staff: Staff) -> None:
        self._staff = staff
        self._pictures: dict[tuple[type, ChartPage], tuple[_Order, pygame.Surface]] = {}
        self._last: tuple[_Order, Future[tuple[bytes, tuple[int, int]]]] | None = None

    def draw(self, canvas: Canvas, findings: Findings, which: ChartPage, rect: FRect) -> float:
        """Show a page, or ask for it. Returns its bottom, which may be below the rect's."""
        order = _Order(findings, which, (int(rect.width), int(rect.height)), canvas.scale)
        had, picture = self._pictures.get((type(findings), which), (None, None))
        # One order at a time, so that a window being resized does not heap them up.
        if had != order and (self._last is None or (self._last[1].done() and self._last[0] != order)):
            self._last = order, self._staff.ask(partial(errands.picture, *order), partial(self._hang, order))
        if picture is None or had is None or had.findings is not findings:
            canvas.text("Drawing…", (rect.centerx, rect.y + 90), 16, MUTED, anchor="center")
            return rect.y
        with canvas.clipped(
            (rect.topleft, (rect.width, max(rect.height, picture.height / canvas.scale * (had == order))))
        ):
            return canvas.image(picture, rect.topleft, "topleft").bottom

    def _hang(self, order: _Order, drawn: tuple[bytes, tuple[int, int]]) -> None:
        self._pictures[type(order.findings), order.which] = order, pygame.image.frombuffer(*drawn, "RGBX")
