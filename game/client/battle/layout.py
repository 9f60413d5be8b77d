"""Where the battle's panels go, for any window."""

from pygame import FRect

from game.client.battle.panels import actions, course, initiative, turn, unit

MARGIN = 12
COLUMN = course.WIDTH
TOOLS = 44


class Layout:
    def __init__(self, screen: FRect) -> None:
        right = screen.right - MARGIN - COLUMN
        left = MARGIN + unit.WIDTH
        self.tools = FRect(right, MARGIN, COLUMN, TOOLS)
        self.top = FRect(left + MARGIN, MARGIN, right - left - 2 * MARGIN, initiative.HEIGHT)
        self.turn = FRect((0, 0), turn.SIZE)
        self.turn.midbottom = screen.centerx, screen.bottom - MARGIN
        self.turn.right = min(self.turn.right, right - MARGIN)
        start = max(self.turn.left, left + MARGIN)
        self.actions = FRect(
            start, self.turn.top - actions.HEIGHT - 6, self.turn.right - start, actions.HEIGHT
        )
        # In a narrow window the turn panel slides under the unit panel, and the key moves up out of its way.
        crowded = self.turn.left < left + MARGIN
        self.key = MARGIN, (self.turn.top - 6 if crowded else screen.bottom - MARGIN)
        self.unit = FRect(MARGIN, MARGIN, unit.WIDTH, self.key[1] - 54 - MARGIN)
        self.board = FRect(left + MARGIN, self.top.bottom + 44, right - left - 2 * MARGIN, 0)
        self.board.height = self.actions.top - 8 - self.board.top
        """What no panel covers."""
        self.corner = screen.right - MARGIN, screen.bottom - MARGIN
