"""The log, with its newest entry at the bottom."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import islice

import pygame

from game.client.sides import Liveries
from game.client.ui.canvas import Canvas, Spot
from game.client.ui.prose import Prose
from game.client.ui.widgets import Action, button, heading
from game.palette import INK, MUTED, RAISED, TEXT, mix
from game.words.log import Entry
from game.words.text import Name, Tone, line
from game.words.topics import Topic

_TOP = 44
_MOST_LINES = 12


Numbered = Iterator[tuple[int, Entry]]
"""Entries, each with the number of its move."""


def _in_parts(entries: Numbered) -> Numbered:
    """Newest first, with each long entry cut into parts that fit the panel."""
    for move, entry in entries:
        for start in reversed(range(_MOST_LINES, len(entry.lines), _MOST_LINES)):
            yield (
                move,
                replace(
                    entry, title=line("…", tone=Tone.MUTED), lines=entry.lines[start : start + _MOST_LINES]
                ),
            )
        yield move, replace(entry, lines=entry.lines[:_MOST_LINES]) if entry.lines[_MOST_LINES:] else entry


class LogPanel:
    """It scrolls by whole entries, so that a long game's early rounds are never laid out unasked."""

    def __init__(
        self,
        entries: Callable[[], Numbered],
        liveries: Liveries,
        explain: Callable[[Topic], object],
        amend: Callable[[int], object] | None = None,
    ) -> None:
        """`amend` offers to change the rolls of a move, where there is a game master."""
        self._amend = amend
        self.skipped = 0
        self._entries, self._liveries, self._explain = entries, liveries, explain
        self._pictures: dict[tuple[Entry, float, bool], pygame.Surface] = {}

    def paint(self, canvas: Canvas, is_open: bool, toggle: Action) -> None:
        width, room = canvas.rect.width, canvas.rect.height - _TOP - 12
        shown: list[pygame.Surface] = []
        told: list[tuple[int, Entry]] = []
        height, more = 0.0, False
        for number, (move, entry) in enumerate(
            islice(_in_parts(self._entries()), self.skipped, None) if is_open else ()
        ):
            if more := height >= room:
                break
            shown.append(self._picture(canvas, entry, newest=number + self.skipped == 0))
            told.append((move, entry))
            height += shown[-1].height / canvas.scale + 4
        more = more or height > room
        rect = pygame.FRect(0, 0, width, _TOP + (min(room, height) + 12 if is_open else 4))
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
            toggle,
            icon="chevron-up" if is_open else "chevron-down",
            size=12,
            tip="Show or hide the log (L)",
        )
        y = rect.bottom - 10
        with canvas.clipped((0, _TOP, width, rect.height - _TOP - 8)):
            for number, (picture, (move, entry)) in enumerate(zip(shown, told, strict=True)):
                place = canvas.image(picture, (10, y), "bottomleft")
                y = place.top - 4
                if entry.topic:
                    self._link(canvas, f"log:entry-{number}", place, entry.topic)
                if self._amend and entry.has_rolls and not entry.is_heading:
                    corner, amend = (place.right - 28, place.y + 4, 24, 24), partial(self._amend, move)
                    tip = "Re-roll, or give advantage or a bonus"
                    button(canvas, f"log:amend-{number}", corner, "", amend, icon="dice", size=12, tip=tip)

    def _link(self, canvas: Canvas, id: str, place: pygame.FRect, topic: Topic) -> None:
        if canvas.spot(Spot(id, place, partial(self._explain, topic), f"Click for the rules: {topic}")):
            canvas.box(place, None, MUTED, line=1.4, radius=5)

    def _scroll(self, steps: int, more: bool) -> None:
        if steps < 0 or more:
            self.skipped = max(0, self.skipped + (1 if steps > 0 else -1))

    def _picture(self, canvas: Canvas, entry: Entry, newest: bool) -> pygame.Surface:
        key = entry, canvas.scale, newest
        if key not in self._pictures:
            if len(self._pictures) > 100:
                self._pictures.clear()
            self._pictures[key] = self._draw(canvas, entry, newest)
        return self._pictures[key]

    def _draw(self, canvas: Canvas, entry: Entry, newest: bool) -> pygame.Surface:
        width = canvas.rect.width - 20
        name = entry.title.spans[0] if isinstance(entry.title.spans[0], Name) else None
        indent = 17 if name else 0
        title = Prose(
            canvas, entry.title, width - 16 - indent - 24 * bool(self._amend and entry.has_rolls), 14
        )
        lines = [Prose(canvas, each, width - 14, 14) for each in entry.lines]
        height = 22 if entry.is_heading else 12 + title.height + sum(each.height + 1 for each in lines)
        page = Canvas(pygame.Surface((canvas.px(width), canvas.px(height)), pygame.SRCALPHA), canvas.scale)
        if entry.is_heading:
            heading(page, str(entry.title), 6, 11, width - 10)
            return page.surface
        colour = self._liveries.colour(name.side) if name else MUTED
        page.box(page.rect, mix(colour, INK, 0.76) if newest else mix(RAISED, TEXT, 0.02), radius=5)
        if name:
            page.icon(self._liveries.shape(name.side), (14, 16), 11, colour)
        y = title.draw(page, 8 + indent, 6, self._liveries.colours) + 1
        for each in lines:
            y = each.draw(page, 8, y, self._liveries.colours) + 1
        return page.surface
