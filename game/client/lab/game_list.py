"""The games of a batch, as a list from which any can be replayed."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np
from pygame import FRect

from game.client.pages.parts import in_view, list_room
from game.client.ui.canvas import Canvas, Spot
from game.client.ui.widgets import choice, scrolled
from game.lab import Report
from game.lab.report import GameOutcome
from game.lab.verdicts import ENDINGS
from game.paint.liveries import Liveries
from game.palette import ACCENT, HEADING, MUTED, NO_SIDE, RAISED, TEXT, mix

_ROW = 40
_FIGURES = ("rounds", "turns", "damage", "crashes")
_FIGURE, _REPLAY = 88, 112
_MOST_FILTERS = 5


class GameList:
    def __init__(self, report: Report, replay: Callable[[Report, int], object]) -> None:
        self.report, self._replay = report, replay
        self._winner: int | None = None
        """Whose wins are listed, by place among the sides. One past the last is the draws."""
        self._key, self._descending = "game", False
        self._numbers: Sequence[int] = range(1, report.games + 1)

    def draw(self, canvas: Canvas, room: FRect, spare: float) -> None:
        """It leaves `spare` units free at the top right."""
        report = self.report
        wins = [(place, f"{side} {games:,}") for place, (side, games) in enumerate(report.wins.items())]
        draws = len(wins), f"Draws {report.draws:,}"
        filters = [(None, f"All {report.games:,}"), *wins[:_MOST_FILTERS], draws]
        rect = room.x, room.y, min(room.width - spare, 150 * len(filters)), 32
        choice(canvas, "show", rect, filters, self._winner, partial(self._filter, canvas))
        y = room.y + 56
        self._draw_heading(canvas, "game", FRect(room.x, y - 14, 76, 28))
        canvas.text("WINNER", (room.x + 100, y), 14, HEADING, bold=True)
        for key, right in zip(_FIGURES, self._rights(room), strict=True):
            self._draw_heading(canvas, key, FRect(right - _FIGURE, y - 14, _FIGURE, 28))
        view = list_room(room, y + 18)
        scrolled(canvas, "roll", view, partial(self._draw_rows, canvas, view))
        if not self._numbers:
            canvas.text("There were none.", (view.centerx, view.y + 60), 16, MUTED, anchor="center")

    def _draw_heading(self, canvas: Canvas, key: str, rect: FRect) -> None:
        hovered = canvas.spot(Spot(f"sort:{key}", rect, partial(self._sort, canvas, key)))
        colour = ACCENT if key == self._key else TEXT if hovered else HEADING
        at = canvas.text(key.upper(), rect.midright, 14, colour, bold=True, anchor="midright")
        if key == self._key:
            icon = "chevron-down" if self._descending else "chevron-up"
            canvas.icon(icon, (at.left - 9, at.centery), 12, colour)

    def _draw_rows(self, canvas: Canvas, view: FRect, top: float) -> float:
        liveries = Liveries(self.report.trial.start)
        for number, rect in in_view(view, top, _ROW - 4, self._numbers, gap=4):
            self._draw_row(canvas, rect, self.report.outcome(number), liveries)
        return top + len(self._numbers) * _ROW

    def _draw_row(self, canvas: Canvas, rect: FRect, game: GameOutcome, liveries: Liveries) -> None:
        replay = partial(self._replay, self.report, game.number)
        hovered = canvas.spot(Spot(f"replay:{game.number}", rect, replay))
        canvas.box(rect, mix(RAISED, TEXT, 0.07 if hovered else 0), ACCENT if hovered else None, line=1.4)
        winner, y, rights = game.result.winner, rect.centery - 1, self._rights(rect)
        colour = liveries.colour(winner) if winner else NO_SIDE
        canvas.text(f"{game.number:,}", (rect.x + 76, y), bold=True, anchor="midright")
        canvas.icon(liveries.shape(winner), (rect.x + 106, rect.centery), 13, colour)
        name = canvas.text(winner or "Draw", (rect.x + 120, y), 15, colour, bold=True, most=170)
        x = max(name.right + 14, rect.x + 230)
        how = f"{ENDINGS[game.result.ending]} · {game.decider.label.lower()}"
        canvas.text(how, (x, y), 15, MUTED, most=rights[0] - 50 - x)
        for key, right in zip(_FIGURES, rights, strict=True):
            canvas.text(f"{getattr(game, key):,}", (right, y), anchor="midright")
        canvas.icon("play", (rect.right - 78, rect.centery), 14, ACCENT)
        canvas.text("Replay", (rect.right - 14, y), 15, ACCENT, bold=True, anchor="midright")

    def _rights(self, rect: FRect) -> list[float]:
        return [rect.right - _REPLAY - _FIGURE * place for place in reversed(range(len(_FIGURES)))]

    def _filter(self, canvas: Canvas, winner: int | None) -> None:
        self._winner = winner
        self._arrange(canvas)

    def _sort(self, canvas: Canvas, key: str) -> None:
        self._key, self._descending = key, not self._descending if key == self._key else key != "game"
        self._arrange(canvas)

    def _arrange(self, canvas: Canvas) -> None:
        report, places = self.report, np.arange(self.report.games)
        if self._winner is not None:
            places = places[report.won_by([*report.wins, None][self._winner])]
        values = places if self._key == "game" else report.rows[self._key][places]
        order = np.argsort(-values if self._descending else values, kind="stable")
        self._numbers = (places[order] + 1).tolist()
        canvas.memory.scrolls.pop("roll", None)
