"""Where the editor's panels stand."""

from pygame import FRect

_MARGIN = 10


class EditorLayout:
    def __init__(self, screen: FRect) -> None:
        room = screen.inflate(-2 * _MARGIN, -2 * _MARGIN)
        self.bar = FRect(room.topleft, (room.width, 56))
        top = self.bar.bottom + 8
        self.left = FRect(room.x, top, 296, room.bottom - top)
        self.right = FRect(room.right - 336, top, 336, room.bottom - top)
        self.board = FRect(self.left.right + 8, top + 44, self.right.x - self.left.right - 16, 0)
        self.board.height = room.bottom - 46 - self.board.y
        """What no panel covers."""
        self.panels = [self.bar, self.left, self.right]
