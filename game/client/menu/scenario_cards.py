"""The menu's cards, one for each bundled scenario. They are read and painted a little in each frame."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial

import pygame
from pygame import FRect

from game.client.context import Context
from game.client.menu.best import draw_best
from game.client.pages.page import GAP, grid
from game.client.pages.poster import Poster, draw_line_up
from game.client.ui.canvas import Canvas, Spot
from game.client.ui.prose import paragraph
from game.client.ui.widgets import scrolled
from game.files.errors import FileError
from game.files.library import FIRST_SCENARIO, bundled_scenarios, read_bundled
from game.files.scenarios.scenario import Scenario
from game.palette import ACCENT, INK, MUTED, PANEL, RAISED, RULE, mix
from game.rules.road.knowledge import known_to
from game.words import terms
from game.words.text import Tone, plural

_ACROSS = 3
_CAPTION = 138


@dataclass(slots=True)
class _ScenarioCard:
    id: str
    scenario: Scenario | None = None
    poster: Poster | None = None


class ScenarioCards:
    def __init__(self, app: Context, choose: Callable[[Scenario], object]) -> None:
        self._app, self._choose = app, choose
        self._size: tuple[int, int] | None = None
        """Of a card's picture in pixels, once it has been drawn."""
        self._broken: list[FileError] = []
        self.scene: pygame.Surface | None = None
        """The first card's picture, for a backdrop."""

    @cached_property
    def _cards(self) -> list[_ScenarioCard]:
        return [_ScenarioCard(id) for id in bundled_scenarios()]

    @property
    def problems(self) -> list[FileError]:
        has_read = self._broken or any(card.scenario for card in self._cards)
        return [*self._app.catalogue.problems, *self._broken] if has_read else []

    @property
    def is_finished(self) -> bool:
        return all(card.poster and card.poster.is_finished for card in self._cards)

    def develop(self) -> bool:
        """Do the most urgent piece of work, and say whether it shows. It waits for a first frame."""
        if self._size is None:
            return False
        for card in self._cards:
            if card.poster is None or card.poster.size != self._size:
                if scenario := card.scenario or self._read(card):
                    card.poster = Poster(scenario.start.board, self._size, crop=True)
                    self.scene = self.scene or card.poster.picture
                return True
        posters = (card.poster for card in self._cards if card.poster and not card.poster.is_finished)
        poster = next(posters, None)
        return poster is not None and poster.develop()

    def draw(self, canvas: Canvas, room: FRect) -> None:
        view = FRect(room.x, room.y, room.width + 10, room.height)
        scrolled(canvas, "scenarios", view, partial(self._draw_cards, canvas, room))

    def _draw_cards(self, canvas: Canvas, room: FRect, top: float) -> float:
        rows = math.ceil(len(self._cards) / _ACROSS)
        # With more than two rows, the top of the third shows that there is more.
        width, height = (room.width + GAP) // _ACROSS, (room.height + GAP) // (2 if rows <= 2 else 2.2)
        rects = grid((room.x, top, width * _ACROSS - GAP, height - GAP), len(self._cards), _ACROSS, GAP)
        for card, rect in zip(self._cards, rects, strict=True):
            self._draw_card(canvas, card, rect)
        return top + rows * height - GAP

    def _draw_card(self, canvas: Canvas, card: _ScenarioCard, rect: FRect) -> None:
        id = f"scenario:{card.id}"
        canvas.panel(rect, ACCENT if canvas.hovered == id else RULE)
        if canvas.spot(Spot(id, rect, partial(self._open, card))):
            canvas.box(rect.inflate(-4, -4), mix(PANEL, ACCENT, 0.14), ACCENT, line=2, radius=14, cut=True)
        frame = FRect(rect.x + 12, rect.y + 12, rect.width - 24, rect.height - 12 - _CAPTION)
        self._size = canvas.pixels(frame).size
        if card.poster and card.scenario:
            canvas.image(card.poster.at(self._size), frame.topleft, "topleft")
            draw_line_up(canvas, frame, card.scenario.start)
        else:
            canvas.fill(frame, RAISED)
        canvas.box(frame.inflate(2, 2), None, INK, line=2, radius=2)
        results = [best for best in self._app.progress.best.values() if best.scenario == card.id]
        if results and card.scenario:
            draw_best(canvas, frame, results, card.scenario.start.sides[0].name)
        elif card.id == FIRST_SCENARIO:
            tag = FRect(frame.x + 8, frame.y + 8, canvas.width("Start here", 14, True) + 18, 26)
            canvas.box(tag, ACCENT, INK, line=1.5)
            canvas.text("Start here", (tag.centerx, tag.centery - 1), 14, INK, bold=True, anchor="center")
        x, y, width = frame.x + 4, frame.bottom + 22, frame.width - 8
        name = card.scenario.start.name if card.scenario else terms.label(card.id)
        canvas.text(name, (x, y), 20, bold=True, most=width)
        if card.scenario:
            paragraph(canvas, card.scenario.blurb, x, y + 18, width, 15, Tone.PLAIN)
            canvas.text(_scale(card.scenario), (x, rect.bottom - 22), 14, MUTED, most=width)

    def _read(self, card: _ScenarioCard) -> Scenario | None:
        try:
            card.scenario = read_bundled(card.id, self._app.catalogue)
        except FileError as error:
            # A user's own numbers can make a bundled rig's build illegal.
            self._broken.append(error)
            self._cards.remove(card)
            return None
        return card.scenario

    def _open(self, card: _ScenarioCard) -> None:
        """It is read again, since the user's content may have changed since its picture was made."""
        if card in self._cards and (scenario := self._read(card)):
            self._choose(scenario)


def _scale(scenario: Scenario) -> str:
    start = known_to(scenario.start, ())
    counts = [plural(len(start.machines), "machine"), plural(len(start.creatures), "creature")]
    return " · ".join(counts + ([plural(start.round_limit, "round")] if start.round_limit else []))
