"""What every input mode has."""

import pygame
from pygame import FRect, Vector2

from game.client.battle.view import Intent, View
from game.client.board.placing import Placer
from game.client.ui.canvas import Canvas


class Mode:
    """A mode lasts for one state. This one has nothing to point at, and only says why."""

    name = "idle"
    """The id of the offer that selects it."""

    def __init__(self, view: View, hint: str = "") -> None:
        self.view = view
        self.hint = hint
        self.intent: Intent = ()
        """What Space would play."""
        self.pointed = False
        """Whether a click would play it too."""
        self.anchor: FRect | None = None
        """Where its card belongs, in squares. None shows a card only if dice are rolled or it is refused."""
        self.ringed: list[FRect] = []
        """Where a lesson's rings lie on the screen. Nothing is written under them."""

    @property
    def field(self) -> FRect | None:
        """The part of the board that the camera should show besides the actor, in squares."""
        return None

    def point(self, pointer: Vector2) -> None:
        """The pointer has moved over the board."""

    def key(self, event: pygame.Event) -> bool:
        """Answer a key, and say whether it was this mode's."""
        return False

    def cycle(self) -> bool:
        """Answer Tab or a right click with the next choice, if there is one."""
        return False

    def draw_under(self, canvas: Canvas, placer: Placer, hovered: Intent) -> None:
        """Draw beneath the units. `hovered` is what the spot under the pointer would play."""

    def draw_over(self, canvas: Canvas, placer: Placer, hovered: Intent) -> None:
        """Draw above the units, before they are labelled."""

    def label(self, canvas: Canvas, placer: Placer, hovered: Intent) -> None:
        """Add labels where the units' own have left room."""
