"""What every input mode has, and is given."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import pygame
from pygame import FRect, Vector2

from game.client.board.placing import Placer
from game.client.board.viewport import Viewport
from game.client.ui.canvas import Canvas
from game.client.ui.widgets import Action
from game.match.match import Choice, Weighing
from game.rules.driving.helm import Resource
from game.rules.space.grid import Square
from game.view.prompt import Prompt
from game.view.scene import Scene
from game.words.refusals import Notice

_IN_ONE_VIEW = 130


class ModeButton(NamedTuple):
    id: str
    label: str
    action: Action | None
    is_on: bool = False
    icon: str | None = None


@dataclass(frozen=True, eq=False)
class ModeContext:
    """It lasts for one prompt."""

    viewport: Viewport
    prompt: Prompt
    act: Callable[[Choice], None]
    switch: Callable[["Mode"], None]
    pay: Resource | None = None
    """The resource that the helmsman has picked to pay for the next segment."""


class Mode:
    """It turns the pointer and keys into a choice. This one has nothing to point at, and only says why."""

    name = "idle"
    """The id of the offer that selects it."""
    spends_by_key = True
    """Whether the keys that buy segments and end the turn work in it."""
    shows_menace = True
    """Whether pointing at an enemy shows the ground that it can strike."""
    hides_recap = False
    holds_camera = False
    """Whether the camera stays where it is, whoever acts."""

    def __init__(self, context: ModeContext, hint: Notice | None = None) -> None:
        self.viewport, self.prompt, self.act = context.viewport, context.prompt, context.act
        self.scene, self.camera = self.viewport.scene, self.viewport.camera
        self.context, self.hint = context, hint
        self.choice: Choice = ()
        """What Space would play."""
        self.proposed: Choice = ()
        """One whose danger is drawn, with no card, while no other is pointed at."""
        self.pointed = False
        """Whether a click would play it too."""
        self.anchor: FRect | None = None
        """Where its card belongs, in squares. None shows a card only if dice are rolled or it is refused."""
        self.ringed: list[FRect] = []
        """Where a lesson's rings lie on the screen. Nothing is written under them."""
        self.places: Sequence[Square] = ()
        """Where its choices would leave the mover."""
        self.rammable: Mapping[Square, bool] = {}
        """Those of them at which an enemy could ram, each with whether it would need no check."""

    @property
    def field(self) -> FRect | None:
        """The part of the board that the camera should show besides the actor, in squares."""
        return None

    def weighing(self, choice: Choice) -> Weighing | None:
        """What others at the table may be shown of a choice that is pointed at."""
        return None

    def point(self, pointer: Vector2) -> None:
        """The pointer has moved over the board."""

    def carried_on(self, context: ModeContext) -> "Mode | None":
        """What takes its place once the match has changed, if not the usual mode."""
        return None

    def press(self, pointer: Vector2) -> bool:
        """The left button has gone down on the board. Says whether the drag is this mode's, and no pan."""
        return False

    def release(self, pointer: Vector2) -> None:
        """A drag of its own has ended."""

    def cancel(self) -> bool:
        """Drop what is half done, and say whether anything was."""
        return False

    def click(self) -> None:
        """On the board, where it has `pointed` at a choice."""
        self.act(self.choice)

    def why_not(self, pointer: Vector2) -> Notice:
        """For a click that has no choice to play."""
        if self.prompt.is_open:
            return self.hint or Notice("There is nothing to do there.")
        actor = self.scene.actor
        if self.scene.outcome or actor is None:
            return Notice("The game is over. Click Result, or Undo.")
        if actor.is_the_computers:
            return Notice(f"The computer is playing {actor.name}. Take over, below, gives you that turn.")
        return Notice("No move can be made just now.")

    def key(self, event: pygame.Event) -> bool:
        """Answer a key, and say whether it was this mode's."""
        return False

    def cycle(self) -> bool:
        """Answer Tab or a right click with the next choice, if there is one."""
        return False

    def draw_under(self, canvas: Canvas, placer: Placer, hovered: Choice) -> None:
        """Draw beneath the units. `hovered` is what the spot under the pointer would play."""

    def draw_over(self, canvas: Canvas, placer: Placer, hovered: Choice) -> None:
        """Draw above the units, before they are labelled."""

    def options(self) -> Sequence[str | ModeButton]:
        """What it lets one choose besides a target. A plain string heads the options after it."""
        return ()

    def draw_bar(self, canvas: Canvas, room: FRect) -> None:
        """Draw its own controls, at the foot of the room over the turn panel."""

    def label(self, canvas: Canvas, placer: Placer, hovered: Choice) -> None:
        """Add labels where the units' own have left room."""


class MasterMode(Mode):
    """One that is no part of the turn. A right click leaves it, and the computer waits while it lasts."""

    then: Choice = ()
    """What a click plays after the choice, and no card is shown for."""

    def click(self) -> None:
        if self.pointed:
            self.act((*self.choice, *self.then))


def round_nearest_enemy(scene: Scene) -> FRect | None:
    """The ground round the acting creature's nearest enemy, in squares, if the two could share the screen."""
    enemy = scene.nearest_enemy
    return FRect(enemy[0].box).inflate(6, 6) if enemy and enemy[1] <= _IN_ONE_VIEW else None
