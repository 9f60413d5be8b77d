"""Where the battle's panels go, for any window. They keep to its top and foot until one is opened out."""

from pygame import FRect

from game.client.battle.panels import initiative, recap, turn, unit
from game.client.board.viewport import Viewport
from game.files.settings import Preferences

MARGIN, GAP = 8, 6
COLUMN = 280
_BAR = initiative.HEIGHT
_HINT = 36
_WIDEST_FOOT = 1080


class Layout:
    def __init__(self, screen: FRect, has_left: bool = False, has_right: bool = False) -> None:
        """Either side may have a column open: the map or a unit's sheet, and the log or a lesson."""
        left, height = MARGIN + unit.WIDTH + MARGIN, turn.SIZE[1]
        self.course = FRect(MARGIN, MARGIN, unit.WIDTH, _BAR)
        self.tools = FRect(screen.right - MARGIN - COLUMN, MARGIN, COLUMN, _BAR)
        self.top = FRect(left, MARGIN, self.tools.left - MARGIN - left, _BAR)
        self.crew = FRect(MARGIN, screen.bottom - MARGIN - height, unit.WIDTH, height)
        self.foot = FRect(left, self.crew.top, screen.right - MARGIN - left, height)
        self.foot.inflate_ip(min(0, _WIDEST_FOOT - self.foot.width), 0)
        """For what takes the turn panel's place, and needs more room."""
        self.turn = FRect((max(left, screen.centerx - turn.SIZE[0] / 2), self.crew.top), turn.SIZE)
        self.actions = FRect(turn.ACTIONS).move(self.turn.topleft)
        bottom = self.crew.top - GAP
        self.column = FRect(
            self.tools.left, self.tools.bottom + GAP, COLUMN, bottom - self.tools.bottom - GAP
        )
        self.board = FRect(left if has_left else MARGIN, self.top.bottom + _HINT, 0, 0)
        """What no panel covers, but for the recap in its lower left corner."""
        self.board.width = (self.tools.left if has_right else screen.right) - MARGIN - self.board.left
        self.board.height = bottom - self.board.top
        self.key = self.board.left, (self.board.top if has_left else self.course.bottom + GAP)
        self.recap = FRect((0, 0), recap.SIZE).move_to(bottomleft=self.board.bottomleft)
        self.bar = FRect(self.turn.left, self.board.top, self.turn.width, self.board.height)
        """For a mode's own controls, which keep to its foot."""


def lay_out(viewport: Viewport, preferences: Preferences, has_aside: bool = False) -> Layout:
    """For the panels that are open now. It tells the viewport what room they leave."""
    layout = Layout(
        viewport.camera.screen, preferences.sheet or preferences.minimap, preferences.log or has_aside
    )
    viewport.room = layout.board
    return layout
