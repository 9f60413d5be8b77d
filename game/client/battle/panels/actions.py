"""The strip of offers above the turn panel, and its More list."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from pygame import FRect

from game.client.battle.modes.mode import Mode
from game.client.ui.canvas import Canvas
from game.client.ui.widgets import Action, button, button_width
from game.paint import unit_art
from game.view.offers import Offer

HEIGHT = 36
_GAP = 5
_MORE = 92


@dataclass(frozen=True, slots=True)
class StripButton:
    offer: Offer
    action: Action
    mode: Callable[[], Mode] | None = None
    """Makes the mode that it selects."""
    key: str | None = None
    is_pinned: bool = False
    """It keeps its place at the strip's far end, whatever else is on offer."""


@dataclass(frozen=True, slots=True)
class ActionStrip:
    buttons: list[StripButton]
    mode: str
    is_more_open: bool
    toggle_more: Action

    def draw(self, canvas: Canvas, room: FRect) -> None:
        """A full strip drops its key caps. What still does not fit goes under More, with the seldom-used."""

        def width_of(each: StripButton) -> float:
            return min(270, button_width(canvas, each.offer.label, key=each.key))

        right = room.right
        for each in reversed([each for each in self.buttons if each.is_pinned]):
            self._draw_button(canvas, each, FRect(right - width_of(each), room.y, width_of(each), HEIGHT))
            right -= width_of(each) + _GAP
        loose, right = [each for each in self.buttons if not each.is_pinned], right - _MORE
        if room.x + sum(width_of(each) + _GAP for each in loose if not each.offer.is_seldom) > right:
            loose = [replace(each, key=None) for each in loose]
        x, hidden = room.x, []
        for each in loose:
            if each.offer.is_seldom or x + width_of(each) + _GAP > right:
                hidden.append(each)
            else:
                self._draw_button(canvas, each, FRect(x, room.y, width_of(each), HEIGHT))
                x += width_of(each) + _GAP
        if hidden:
            more = FRect(x, room.y, _MORE, HEIGHT)
            button(canvas, "more", more, "More", self.toggle_more, icon="chevron-up", on=self.is_more_open)
            if self.is_more_open:
                self._draw_more(canvas, hidden, more)

    def _draw_more(self, canvas: Canvas, hidden: list[StripButton], more: FRect) -> None:
        rows = min(len(hidden), 12)
        width = min(300, max(button_width(canvas, each.offer.label) for each in hidden) + 8)
        panel = FRect(more.x, 0, 16 + (width + 4) * (1 + (len(hidden) - 1) // rows), rows * (HEIGHT + 3) + 19)
        panel.bottom, panel.right = more.y - 4, min(panel.right, canvas.rect.right - 8)
        canvas.panel(panel)
        for number, each in enumerate(hidden):
            column, row = divmod(number, rows)
            rect = FRect(
                panel.x + 10 + column * (width + 4), panel.y + 11 + row * (HEIGHT + 3), width, HEIGHT
            )
            self._draw_button(canvas, each, rect, left=True)

    def _draw_button(self, canvas: Canvas, each: StripButton, rect: FRect, left: bool = False) -> None:
        offer = each.offer
        button(
            canvas,
            f"offer:{offer.id}",
            rect,
            offer.label,
            each.action,
            icon=unit_art.icon_for(offer.icon, "shoot" if offer.id == "station" else "component"),
            key=each.key,
            # A move's reason is on its card.
            tip=offer.refusal.text if offer.refusal and not offer.choice else None,
            about=offer.choice or None,
            on=offer.id == self.mode,
            dim=offer.refusal is not None,
            left=left,
        )
