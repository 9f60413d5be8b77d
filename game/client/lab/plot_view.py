"""The lab's plots on the screen. Another process draws each page at the size that it is shown."""

from concurrent.futures import Future
from functools import partial
from typing import NamedTuple

import pygame
from pygame import FRect

from game.client.lab import plotting
from game.client.ui.canvas import Canvas
from game.lab.chart_pages import ChartPage
from game.lab.comparison import Findings
from game.lab.searches.summary import SearchResult
from game.palette import MUTED
from game.processes import Background


class _Request(NamedTuple):
    findings: Findings | SearchResult
    which: ChartPage
    size: tuple[int, int]
    scale: float


class PlotView:
    def __init__(self, background: Background) -> None:
        self._background = background
        self._pictures: dict[tuple[type, ChartPage], tuple[_Request, pygame.Surface]] = {}
        self._last: tuple[_Request, Future[tuple[bytes, tuple[int, int]]]] | None = None

    def draw(self, canvas: Canvas, findings: Findings | SearchResult, which: ChartPage, rect: FRect) -> float:
        """Show a page, or ask for it. Returns its bottom, which may be below the rect's."""
        wanted = _Request(findings, which, (int(rect.width), int(rect.height)), canvas.scale)
        had, picture = self._pictures.get((type(findings), which), (None, None))
        # One request at a time, so that a window being resized does not heap them up.
        if had != wanted and (self._last is None or (self._last[1].done() and self._last[0] != wanted)):
            work = partial(plotting.picture, *wanted)
            self._last = wanted, self._background.ask(work, partial(self._keep, wanted))
        if picture is None or had is None or had.findings is not findings:
            canvas.text("Drawing…", (rect.centerx, rect.y + 90), 16, MUTED, anchor="center")
            return rect.bottom
        height = max(rect.height, picture.height / canvas.scale) if had == wanted else rect.height
        with canvas.clipped((rect.topleft, (rect.width, height))):
            return canvas.image(picture, rect.topleft, "topleft").bottom

    def _keep(self, asked: _Request, drawn: tuple[bytes, tuple[int, int]]) -> None:
        self._pictures[type(asked.findings), asked.which] = asked, pygame.image.frombuffer(*drawn, "RGBX")
