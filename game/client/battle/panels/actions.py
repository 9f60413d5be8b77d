"""The strip of offers in the turn panel, and its More list."""

from collections.abc import Callable
from dataclasses import dataclass

from pygame import FRect

from game.client.battle.modes.mode import Mode
from game.client.ui.canvas import Canvas
from game.client.ui.keyboard import cap
from game.client.ui.widgets import Action, button, button_width
from game.paint import unit_art
from game.palette import ACCENT, DANGER
from game.view.offers import Offer, Pointing

_ROW, _GAP, _MORE = 34, 4, 78
_TYPE = 14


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
    lit: tuple[str, ...]
    """The ids of those that are switched on."""
    is_more_open: bool
    toggle_more: Action

    def draw(self, canvas: Canvas, room: FRect) -> None:
        """A full strip has its keys in tips. Under More go the seldom-used, the refused, then the last."""

        shrunk: list[StripButton] = []

        def width_of(each: StripButton, shows_key: bool) -> float:
            key = each.key if shows_key else None
            if each in shrunk:
                return _ROW
            return min(270, button_width(canvas, each.offer.label, key=key, size=_TYPE) - 4)

        def fit(buttons: list[StripButton], shows_keys: bool) -> bool:
            return sum(width_of(each, shows_keys) + _GAP for each in buttons) + _MORE <= room.width

        usual = [each for each in self.buttons if not each.offer.is_seldom]
        pinned = [each for each in usual if each.is_pinned]
        # A spell is three clicks only while Powers is in the strip, so the pinned shrink to keep it.
        vital = next(
            (usual[: usual.index(each) + 1] for each in usual if each.offer.pointing is Pointing.POWERS), []
        )
        for each in reversed(pinned):
            if vital and not fit([*vital, *pinned], shows_keys=False):
                shrunk.append(each)
        for each in [each for each in reversed(usual[1:]) if each.offer.refusal and each.mode]:
            if not fit(usual, shows_keys=False):
                usual.remove(each)
        x, right, hidden, shows_keys = room.x, room.right, [], fit(usual, shows_keys=True)
        for each in reversed([each for each in usual if each.is_pinned]):
            width = width_of(each, shows_keys)
            rect = FRect(right - width, room.y, width, room.height)
            self._draw_button(canvas, each, rect, shows_keys)
            right -= width + _GAP
        for each in [each for each in self.buttons if not (each.is_pinned and each in usual)]:
            width = width_of(each, shows_keys)
            if each not in usual or x + width + _GAP + _MORE > right:
                hidden.append(each)
            else:
                self._draw_button(canvas, each, FRect(x, room.y, width, room.height), shows_keys)
                x += width + _GAP
        if hidden:
            more, is_open = FRect(x, room.y, _MORE, room.height), self.is_more_open
            button(canvas, "more", more, "More", self.toggle_more, icon="chevron-up", on=is_open, size=_TYPE)
            if is_open:
                self._draw_more(canvas, hidden, more)

    def _draw_more(self, canvas: Canvas, hidden: list[StripButton], more: FRect) -> None:
        rows = min(len(hidden), 12)
        width = min(300, max(button_width(canvas, each.offer.label) for each in hidden) + 8)
        panel = FRect(more.x, 0, 16 + (width + 4) * (1 + (len(hidden) - 1) // rows), rows * (_ROW + 3) + 19)
        panel.bottom, panel.right = more.y - 12, min(panel.right, canvas.rect.right - 8)
        canvas.panel(panel)
        for number, each in enumerate(hidden):
            column, row = divmod(number, rows)
            rect = FRect(panel.x + 10 + column * (width + 4), panel.y + 11 + row * (_ROW + 3), width, _ROW)
            self._draw_button(canvas, each, rect, shows_key=False, left=True)

    def _draw_button(
        self, canvas: Canvas, each: StripButton, rect: FRect, shows_key: bool, left: bool = False
    ) -> None:
        offer, is_bare = each.offer, rect.width <= _ROW
        has_cap = shows_key and each.key and not is_bare
        tip = f"{offer.label} ({cap(each.key)})" if each.key and not has_cap else None
        button(
            canvas,
            f"offer:{offer.id}",
            rect,
            "" if is_bare else offer.label,
            each.action,
            icon=unit_art.icon_for(offer.icon, "shoot" if offer.id == "station" else "component"),
            key=each.key if has_cap else None,
            # A move's reason is on its card.
            tip=offer.refusal.text if offer.refusal and not offer.choice else tip,
            about=offer.choice or None,
            on=offer.id in self.lit,
            size=_TYPE,
            colour=DANGER if offer.id == "danger" else ACCENT,
            dim=offer.refusal is not None,
            left=left,
        )
