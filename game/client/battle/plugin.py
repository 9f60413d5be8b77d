"""How a feature joins in a battle. The battle knows none of them by name."""

from pygame import FRect

from game.client.battle.panels.actions import StripButton
from game.client.board.placing import Placer
from game.client.ui.canvas import Canvas
from game.client.ui.widgets import Action
from game.match.match import Choice
from game.words.refusals import Notice


class Plugin:
    """This one adds nothing. Each hook is called on the plugins in their order."""

    def update(self, seconds: float) -> bool:
        """Let time pass, and say whether there is anything new to draw."""
        return False

    def adjust(self, buttons: list[StripButton]) -> list[StripButton]:
        """The match has changed, and these are what the strip is to offer."""
        return buttons

    def keys(self) -> dict[int, Action]:
        """They come before the battle's own."""
        return {}

    def holds_back(self, choice: Choice) -> bool:
        """Whether a key press should stop at a warning, which a click would have had by pointing."""
        return False

    def holds_camera(self) -> bool:
        """Whether the camera is not to follow whoever acts."""
        return False

    def fills_the_column(self) -> bool:
        """Whether what it draws aside is so tall that the camera must keep the action clear of it."""
        return False

    def asks_elsewhere(self) -> bool:
        """Whether the roll or the reaction that is wanted is left to somebody who is not at this window."""
        return False

    def warned(self, notice: Notice) -> None:
        """The player has been told that something cannot be done."""

    def delays_quitting(self) -> bool:
        return False

    def closed(self) -> None:
        """The battle has been left."""

    def draw_under(self, canvas: Canvas, placer: Placer) -> None:
        """Draw on the ground, beneath the lane and the units."""

    def label(self, canvas: Canvas, placer: Placer) -> None:
        """Add labels to the board, before the units and the lane take the room."""

    def draw_aside(self, canvas: Canvas, room: FRect) -> float:
        """Draw at the top of the log's room, and return the height taken."""
        return 0

    def draw_over(self, canvas: Canvas, placer: Placer, choice: Choice) -> None:
        """Draw above everything else. `choice` is what a click would play."""
