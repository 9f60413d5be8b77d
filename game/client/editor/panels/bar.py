"""The bar along the top of the editor."""

from pathlib import Path
from typing import NamedTuple

from game.client.ui.canvas import Canvas, Spot
from game.client.ui.widgets import Action, button, button_width
from game.palette import MUTED, WOBBLE

_PAD = 14


class Bar(NamedTuple):
    """It is painted from nothing but itself, and so is its own layer's key."""

    name: str
    path: Path | None
    is_changed: bool
    is_ready: bool
    buttons: tuple[tuple[str, str, str, Action | None, str], ...]
    """Each one's id, icon, label, action and tip."""
    leave: Action
    play: Action
    rename: Action

    def paint(self, canvas: Canvas) -> None:
        canvas.panel(canvas.rect)
        button(canvas, "back", (_PAD, 9, 92, 38), "Back", self.leave, icon="back")
        x = canvas.rect.right - _PAD - 132
        rect, dim = (x, 9, 132, 38), not self.is_ready
        button(canvas, "play", rect, "Play", self.play, icon="play", key="F5", primary=True, dim=dim)
        for id, icon, label, action, tip in reversed(self.buttons):
            width = button_width(canvas, label)
            x -= width + (20 if id in ("save-as", "redo") else 6)
            button(canvas, id, (x, 9, width, 38), label, action, icon=icon, tip=tip)
        note = "Not saved" if self.is_changed else self.path.name if self.path else ""
        most = x - 150 - min(150, canvas.width(note, 14))
        name = canvas.text(self.name, (120, 27), 20, bold=True, most=most)
        canvas.spot(Spot("title", name, self.rename, "Rename it under Game"))
        canvas.text(note, (name.right + 14, 29), 14, WOBBLE if self.is_changed else MUTED, most=151)
