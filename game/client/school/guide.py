"""What talks to the player over a battle: a lesson's tutor, the tips, or nothing."""

from pygame import FRect

from game.client.battle.view import Intent
from game.client.board.placing import Placer
from game.client.ui.canvas import Canvas


class Guide:
    """This one says nothing."""

    def update(self, seconds: float) -> bool:
        """Let time pass, and say whether there is anything new to draw."""
        return False

    def holds_back(self, intent: Intent) -> bool:
        """Whether a key press should stop at a warning, which a click would have had by pointing."""
        return False

    def draw_under(self, canvas: Canvas) -> None:
        """Draw on the ground, beneath the lane and the units."""

    def label(self, canvas: Canvas, placer: Placer) -> None:
        """Add labels to the board, before the units and the lane take the room."""

    def draw_aside(self, canvas: Canvas, room: FRect) -> float:
        """Draw at the top of the log's room, and return the height taken."""
        return 0

    def draw_over(self, canvas: Canvas, placer: Placer, intent: Intent) -> None:
        """Draw above everything else. `intent` is what a click would play."""
