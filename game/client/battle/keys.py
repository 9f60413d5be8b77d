"""The sheet of keys."""

from collections.abc import Sequence

import pygame

from game.client.ui.canvas import Canvas
from game.client.ui.prose import paragraph
from game.client.ui.screen import Dialog
from game.client.ui.widgets import heading, keycap

_KEYS: dict[str, Sequence[tuple[str, str]]] = {
    "At the helm": (
        ("W S", "Move the ghost a square"),
        ("Shift W", "Move the ghost to the segment's end"),
        ("Space", "Drive to the ghost, or make the move shown"),
        ("Q E", "Turn 45° left or right: again to confirm"),
        ("A D", "Turn 90° left or right: again to confirm"),
        ("1 2 3", "Buy a segment: movement, bonus, action"),
        ("P", "Change which resource pays next"),
        ("R", "Ram: shows the odds, then Space rams"),
        ("V T", "Reach overlay, and the enemy's reach"),
        ("Tab", "Next final facing, target or ram line"),
        ("U Y", "Powers, and Ready"),
        ("Enter", "End the turn"),
        ("C", "Let the computer play this turn"),
        ("N B", "The coach: a hint, or compare the lines"),
    ),
    "Anywhere": (
        ("Ctrl+Z", "Undo"),
        ("Ctrl+Y", "Redo"),
        ("Ctrl+S", "Save to a file"),
        ("Ctrl+O", "Open a file"),
        ("Arrows", "Pan, or drag the board"),
        ("+ −", "Zoom, or turn the wheel"),
        ("F", "Follow whoever acts"),
        ("L K I", "Log, map, a unit's sheet"),
        ("X F9", "Animation speed, mute"),
        ("Space", "Pause the computer, or a replay"),
        ("Esc", "Call off a move, or open the menu"),
    ),
    "Game master": (
        ("Right-click", "A unit or square: spells and rulings"),
        ("G", "The same, for what you point at"),
        ("M O", "Ruler; change the board"),
        ("J", "Ping, or click the middle button"),
        ("Click", "A log entry's die: re-roll or change it"),
        ("F11", "Full screen, in the player window"),
    ),
    "In a replay": (
        ("Left Right", "Step a move"),
        ("Shift", "With those: a turn"),
        ("Ctrl", "With those: a round"),
        ("Alt", "With those: a marked moment"),
        ("Home End", "To the start, or the end"),
        ("E", "Export a GIF or the log"),
    ),
}
_SEQUENCE = (
    "Movement, bonus action and action each buy one segment: one is Cruising, two are Fast and three are "
    "Full Tilt. A rig turns once, up to 90°. Up to Cruising the turn is careful: no check, but it costs the "
    "action and the bonus action. At Fast it costs the action and a control check. At Full Tilt only a Drift "
    "Rig turns."
)


class KeysDialog(Dialog):
    def draw(self, canvas: Canvas) -> None:
        room = self.frame(canvas, 1300, 650, "Keys and driving")
        widths = iter((450, 356, 390))
        x, y, width = room.x, room.y, next(widths)
        for title, keys in _KEYS.items():
            if y + 30 * (len(keys) + 1) > room.y + 460:
                x, y, width = x + width + 24, room.y, next(widths)
            heading(canvas, title, x, y + 8, width)
            for caps, meaning in keys:
                y, left = y + 30, x
                for cap in caps.split():
                    left = keycap(canvas, cap, (left, y + 8), "midleft").right + 4
                canvas.text(meaning, (x + 108, y + 8), 15, most=width - 100)
            y += 40
        heading(canvas, "The turning sequence", room.x, room.y + 470, room.width)
        paragraph(canvas, _SEQUENCE, room.x, room.y + 488, room.width)

    def handle(self, event: pygame.Event, pointer: pygame.Vector2) -> None:
        if event.type == pygame.KEYDOWN and event.key in (pygame.K_ESCAPE, pygame.K_F1, pygame.K_h):
            self.close()
