"""The bar over the turn panel, with the choices that a mode has besides its target."""

from collections.abc import Sequence

from pygame import FRect

from game.client.battle.modes.mode import ModeButton
from game.client.ui.canvas import Canvas
from game.client.ui.widgets import button, button_width
from game.palette import HEADING

_HEIGHT, _GAP, _PAD = 44, 4, 12


def draw_options(canvas: Canvas, room: FRect, parts: Sequence[str | ModeButton]) -> None:
    """At the room's lower right."""

    if not any(isinstance(part, ModeButton) for part in parts):
        return

    def width_of(part: str | ModeButton) -> float:
        if isinstance(part, str):
            return min(240, canvas.width(part, 14, True)) + 14
        return min(200, button_width(canvas, part.label, icon=part.icon is not None, size=14))

    bar = FRect(0, 0, sum(width_of(part) + _GAP for part in parts) + 2 * _PAD - _GAP, _HEIGHT)
    bar.bottomright = room.bottomright
    canvas.panel(bar)
    x = bar.x + _PAD
    for part in parts:
        rect = FRect(x, bar.y + 7, width_of(part), _HEIGHT - 14)
        if isinstance(part, str):
            canvas.text(part, (rect.x + 7, rect.centery - 1), 14, HEADING, bold=True, most=241)
        else:
            button(
                canvas,
                f"option:{part.id}",
                rect,
                part.label,
                part.action,
                icon=part.icon,
                on=part.is_on,
                size=14,
            )
        x = rect.right + _GAP
