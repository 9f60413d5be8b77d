"""The log, with its newest entry at the bottom."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import pygame

from game.client.board.viewport import Viewport
from game.client.ui.canvas import Canvas, Spot
from game.client.ui.keyboard import cap, with_caps
from game.client.ui.prose import Prose
from game.client.ui.widgets import Action, button, heading
from game.palette import HEADING, INK, MUTED, RAISED, TEXT, mix
from game.words.log import LogEntry, RolledStep
from game.words.text import Name
from game.words.topics import Topic

_TOP, _FOOT = 44, 26
_LINE = 19
"""The least height of a line."""
_LINES_A_NOTCH = 3
_HOW_TO_RULE = (
    "Right-click a unit or a square, or point at it and press {G}, to cast a spell, add or move a unit, "
    "set its numbers or call for a roll."
)

Numbered = Iterator[tuple[int, LogEntry]]
"""Entries, newest first, each with the number of its move."""


class _Picture(NamedTuple):
    surface: pygame.Surface
    steps: list[tuple[float, int]]
    """How far down each `RolledStep` is, and its move."""


def _scrolled(entries: Numbered, skipped: int, most: int) -> Numbered:
    """Without the newest lines. Of a long entry only the `most` that could be in view are kept."""
    for move, entry in entries:
        stop = len(entry.lines) - skipped
        skipped = max(0, -stop - 1)
        if stop >= 0:
            yield move, replace(entry, lines=entry.lines[max(0, stop - most) : stop])


class LogPanel:
    """It scrolls by lines, so that a long game's early rounds are never laid out unasked."""

    def __init__(
        self,
        entries: Callable[[int], Numbered],
        viewport: Viewport,
        explain: Callable[[Topic], object],
        amend: Callable[[int], object] | None = None,
    ) -> None:
        """`amend` offers to change the rolls of a move, where there is a game master."""
        self._amend = amend
        self.skipped = 0
        self._entries, self._explain = entries, explain
        self._stage, self._liveries = viewport.stage, viewport.liveries
        self._pictures: dict[tuple[LogEntry, float, bool], _Picture] = {}

    @property
    def moves(self) -> int:
        """How many it tells of: no result is printed before the board has shown it."""
        return self._stage.shown.moves

    def paint(self, canvas: Canvas, close: Action) -> None:
        foot = 12 + (_FOOT if self._amend else 0)
        width, room = canvas.rect.width, canvas.rect.height - _TOP - foot
        shown: list[_Picture] = []
        told: list[tuple[int, LogEntry]] = []
        height, more = 0.0, False
        for move, entry in _scrolled(self._entries(self.moves), self.skipped, 1 + int(room // _LINE)):
            if more := height >= room:
                break
            shown.append(self._picture(canvas, entry, newest=not (shown or self.skipped)))
            told.append((move, entry))
            height += shown[-1].surface.height / canvas.scale + 4
        more = more or height > room
        rect = pygame.FRect(0, 0, width, _TOP + foot + (room if self.skipped else min(room, height)))
        canvas.panel(rect)
        canvas.spot(Spot("log", rect, wheel=lambda steps: self._scroll(steps, more)))
        canvas.text("LOG", (16, 24), 16, bold=True)
        if self.skipped or more:
            canvas.text(
                "scroll down for newer" if self.skipped else "scroll up for older", (62, 25), 14, MUTED
            )
        button(
            canvas,
            "log:toggle",
            (width - 42, 11, 28, 26),
            "",
            close,
            icon="chevron-up",
            size=12,
            tip=f"Hide the log ({cap('L')})",
        )
        y = rect.bottom - foot + 2
        if self._amend:
            _draw_foot(canvas, pygame.FRect(10, y + 4, width - 20, _FOOT))
        view = 0, _TOP, width, max(0, y + 2 - _TOP)
        for number, (picture, (move, entry)) in enumerate(zip(shown, told, strict=True)):
            with canvas.clipped(view):
                place = canvas.image(picture.surface, (10, y), "bottomleft")
                if entry.topic:
                    self._link(canvas, f"log:entry-{number}", place, entry.topic)
            y, has_title = place.top - 4, place.y + 4 >= _TOP
            if self._amend and entry.has_rolls and not entry.is_heading and (has_title or number == 0):
                # An entry that fills the panel has no title in view, and its button must cover no roll.
                corner = (place.right - 28, place.y + 4) if has_title else (width - 70, 12)
                self._offer_change(canvas, f"log:amend-{number}", corner, move)
            for down, step in picture.steps:
                if place.y + down >= _TOP:
                    self._offer_change(
                        canvas, f"log:amend-move-{step}", (place.right - 28, place.y + down), step
                    )

    def _offer_change(self, canvas: Canvas, id: str, corner: tuple[float, float], move: int) -> None:
        if self._amend:
            amend, tip = partial(self._amend, move), "Re-roll, or give advantage or a bonus"
            button(canvas, id, (corner, (24, 24)), "", amend, icon="dice", size=12, tip=tip)

    def _link(self, canvas: Canvas, id: str, place: pygame.FRect, topic: Topic) -> None:
        if canvas.spot(Spot(id, place, partial(self._explain, topic), f"Click for the rules: {topic}")):
            canvas.box(place, None, MUTED, line=1.4, radius=5)

    def _scroll(self, steps: int, more: bool) -> None:
        if steps < 0 or more:
            self.skipped = max(0, self.skipped + _LINES_A_NOTCH * (1 if steps > 0 else -1))

    def _picture(self, canvas: Canvas, entry: LogEntry, newest: bool) -> _Picture:
        key = entry, canvas.scale, newest
        if key not in self._pictures:
            if len(self._pictures) > 100:
                self._pictures.clear()
            self._pictures[key] = self._draw(canvas, entry, newest)
        return self._pictures[key]

    def _draw(self, canvas: Canvas, entry: LogEntry, newest: bool) -> _Picture:
        width = canvas.rect.width - 20
        name = entry.title.spans[0] if isinstance(entry.title.spans[0], Name) else None
        indent = 17 if name else 0
        die = 24 if self._amend and entry.has_rolls else 0
        title = Prose(canvas, entry.title, width - 16 - indent - die, 14)
        lines = [
            Prose(canvas, each, width - 14 - (die if isinstance(each, RolledStep) else 0), 14)
            for each in entry.lines
        ]
        height = 22 if entry.is_heading else 12 + title.height + sum(each.height + 1 for each in lines)
        page = Canvas(pygame.Surface((canvas.px(width), canvas.px(height)), pygame.SRCALPHA), canvas.scale)
        if entry.is_heading:
            heading(page, str(entry.title), 6, 11, width - 10)
            return _Picture(page.surface, [])
        colour = self._liveries.colour(name.side) if name else MUTED
        page.box(page.rect, mix(colour, INK, 0.76) if newest else mix(RAISED, TEXT, 0.02), radius=5)
        if name:
            page.icon(self._liveries.shape(name.side), (14, 16), 11, colour)
        y = title.draw(page, 8 + indent, 6, self._liveries.colours) + 1
        steps = []
        for text, each in zip(entry.lines, lines, strict=True):
            if isinstance(text, RolledStep):
                steps.append((y - 2, text.move))
            y = each.draw(page, 8, y, self._liveries.colours) + 1
        return _Picture(page.surface, steps)


def _draw_foot(canvas: Canvas, rect: pygame.FRect) -> None:
    canvas.spot(Spot("log:master", rect, tip=with_caps(_HOW_TO_RULE)))
    canvas.icon("pointer", (rect.x + 12, rect.centery), 15, HEADING)
    canvas.text("Game master: right-click anything", (rect.x + 25, rect.centery - 1), 14, HEADING)
