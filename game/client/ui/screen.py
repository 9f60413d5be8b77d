"""What the app shows: screens, and dialogs over them."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Protocol

import pygame
from pygame import FRect, Vector2

from game.client.ui.canvas import Canvas, Spot
from game.client.ui.fields import Fields
from game.client.ui.keyboard import COMMAND, ENTER
from game.client.ui.prose import Prose
from game.client.ui.widgets import Action, button, button_width
from game.palette import RULE


class Host(Protocol):
    """What a screen may ask of the `Shell` that shows it."""

    canvas: Canvas
    fields: Fields
    pointer: Vector2
    is_repeating: bool

    @property
    def top(self) -> "Screen": ...

    @property
    def spot(self) -> Spot | None: ...

    def open(self, screen: "Screen") -> None: ...

    def close(self, screen: "Screen") -> None: ...

    def redraw(self) -> None: ...


class Screen(ABC):
    """Only the top screen gets input. Clicks on spots run their actions, and never reach `handle`."""

    is_dialog = False
    """A dialog is drawn over the screen beneath it."""

    def __init__(self, shell: Host) -> None:
        self.shell = shell

    @abstractmethod
    def draw(self, canvas: Canvas) -> None: ...

    def handle(self, event: pygame.Event, pointer: Vector2) -> None:
        """A key, or the mouse where no spot is. The pointer is in design units."""
        if event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE:
            self.leave()
        elif event.type == pygame.KEYDOWN and event.key in ENTER:
            self.on_enter()
        elif event.type == pygame.KEYDOWN and event.mod & COMMAND and event.key in self.shortcuts():
            self.shortcuts()[event.key]()
        elif event.type == pygame.DROPFILE:
            self.on_drop(Path(event.file))

    def shortcuts(self) -> dict[int, Action]:
        """What keys do with Ctrl held."""
        return {}

    def on_enter(self) -> None:  # noqa: B027
        """The Enter key has been pressed."""

    def on_drop(self, path: Path) -> None:  # noqa: B027
        """A file has been dropped on the window."""

    def leave(self) -> None:
        """The user wants to go back."""
        self.close()

    def update(self, seconds: float) -> bool:
        """Let time pass, and say whether there is anything new to draw."""
        return False

    def delays_quitting(self) -> bool:
        """A screen with unsaved work asks about it here, and says so."""
        return False

    def rescue(self) -> str | None:
        """After an unexpected error: save whatever would be lost, and say where in a sentence."""
        return None

    def close(self) -> None:
        self.shell.close(self)

    def closed(self) -> None:  # noqa: B027
        """Called once, when the screen is taken away."""


class Dialog(Screen):
    is_dialog = True

    def frame(self, canvas: Canvas, width: float, height: float, title: str) -> FRect:
        """Dim what is beneath, draw a titled panel, and return the room inside it."""
        canvas.surface.fill((120, 120, 130), special_flags=pygame.BLEND_RGB_MULT)
        canvas.spot(Spot("outside", canvas.rect))
        rect = FRect(0, 0, width, height)
        rect.center = canvas.rect.center
        canvas.panel(rect)
        canvas.text(title, (rect.x + 28, rect.y + 36), 26, bold=True, most=width - 100)
        cross = rect.right - 54, rect.y + 20, 32, 32
        button(canvas, "close", cross, action=self.close, icon="cross", size=12)
        canvas.fill((rect.x + 28, rect.y + 66, width - 56, 1), RULE)
        return FRect(rect.x + 28, rect.y + 82, width - 56, height - 106)

    def close_and(self, action: Callable[..., object] | None, *arguments: object) -> None:
        self.close()
        if action:
            action(*arguments)


def main_button(
    canvas: Canvas, id: str, room: FRect, label: str, action: Action | None, width: float = 110
) -> None:
    """At the bottom right of a dialog's room."""
    button(canvas, id, (room.right - width, room.bottom - 40, width, 40), label, action, primary=True)


class Message(Dialog):
    """Some text, and buttons that each close it. Enter presses the last."""

    def __init__(
        self, shell: Host, title: str, text: str, answers: Sequence[tuple[str, Action | None]] = ()
    ) -> None:
        super().__init__(shell)
        self.title, self.text = title, text
        self.answers = answers or [("OK", None)]

    def draw(self, canvas: Canvas) -> None:
        paragraphs = [Prose(canvas, each, 544, 16) for each in self.text[:2000].splitlines()[:12]]
        room = self.frame(canvas, 600, sum(each.height + 6 for each in paragraphs) + 164, self.title)
        y, right = room.y, room.right
        for each in paragraphs:
            y = each.draw(canvas, room.x, y) + 6
        for number, (label, action) in enumerate(reversed(self.answers)):
            width = max(110, button_width(canvas, label, icon=False))
            rect, answer = (right - width, room.bottom - 40, width, 40), partial(self.close_and, action)
            button(canvas, f"answer:{label}", rect, label, answer, primary=not number)
            right -= width + 10

    def on_enter(self) -> None:
        self.close_and(self.answers[-1][1])
