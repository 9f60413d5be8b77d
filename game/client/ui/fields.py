"""Text entry. pygame_gui does the editing; the drawing is ours, so it scales, clips and has every script."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import pygame
from pygame import FRect, Vector2
from pygame.typing import RectLike

from game import limits
from game.client.ui.canvas import Canvas, Spot
from game.client.ui.widgets import DIM
from game.palette import ACCENT, INK, MUTED, PANEL, RULE, TEXT, mix

if TYPE_CHECKING:
    from pygame_gui.elements import UITextEntryLine

    from game.client.ui.shell import Shell

_SIZE = 16
_PADDING = 10


@dataclass(frozen=True, slots=True)
class _Entry:
    text: str
    change: Callable[[str], object]
    digits: bool
    longest: int


class Fields:
    """The lines of text that screens ask for in each frame, of which one may have the keyboard."""

    def __init__(self, shell: "Shell") -> None:
        self._shell = shell
        self._shown: dict[str, _Entry] = {}
        self._asked: dict[str, _Entry] = {}
        self._focus: str | None = None
        self._pressed_at: int | None = None
        """Where in the text the mouse went down, for as long as it selects."""
        self._entering = False
        """The press that gave the focus is still down, and leaves all the text selected."""

    @property
    def is_typing(self) -> bool:
        return self._focus is not None

    def entry(
        self,
        canvas: Canvas,
        id: str,
        rect: RectLike,
        text: str,
        change: Callable[[str], object],
        *,
        digits: bool = False,
        longest: int = limits.NAME_LENGTH,
        focus: bool = False,
        hint: str = "",
    ) -> None:
        """A line of text to edit, for as long as it is asked for in every frame. Not for use in a layer."""
        rect = FRect(rect)
        self._asked[id] = entry = _Entry(text, change, digits, longest)
        if focus and id not in self._shown:
            self._take_focus(id, entry)
        typing, room = self._focus == id, rect.inflate(-2 * _PADDING, -4)
        text = self._editor.get_text() if typing else text

        def reach(letters: int) -> float:
            return canvas.width(text[:letters], _SIZE)

        caret = reach(self._editor.edit_position) if typing else 0
        left = room.x - max(0, caret - room.width)

        def press(share: Vector2) -> None:
            x = rect.x + share.x * rect.width - left
            self._press(id, entry, min(range(len(text) + 1), key=lambda letters: abs(reach(letters) - x)))

        is_cut = not typing and reach(len(text)) > room.width
        hovered = canvas.spot(Spot(id, rect, tip=text if is_cut else None, drag=press))
        canvas.box(rect, INK, ACCENT if typing else MUTED if hovered else RULE, line=1.4)
        with canvas.clipped(room.inflate(4, 0)):
            if typing:
                start, end = map(reach, sorted(self._editor.select_range))
                canvas.box(
                    (left + start, rect.centery - 11, end - start, 22), mix(ACCENT, PANEL, 0.5), radius=2
                )
                canvas.fill((left + caret, rect.centery - 10, 1.5, 20), TEXT)
            most = None if typing else room.width
            at = left + 4 * (typing and not text), rect.centery - 1
            canvas.text(text or hint, at, _SIZE, TEXT if text else DIM, most=most)

    def blur(self) -> None:
        self._focus = None

    def start_again(self) -> None:
        """Have the line that asks for the keyboard take it afresh, as when its text has been replaced."""
        self._shown = {}

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            self._pressed_at, self._entering = None, False
            point = Vector2(event.pos) / self._shell.canvas.scale
            inside = any(s.id == self._focus and s.rect.collidepoint(point) for s in self._shell.canvas.spots)
            # A dialog has no keys of its own to give way to, so typing goes on after a click on a button.
            if not (inside or self._shell.top.is_dialog):
                self.blur()
        elif self._focus not in self._shown or self._focus is None:
            return
        elif event.type == pygame.KEYDOWN and event.key == pygame.K_TAB:
            ids = list(self._shown)
            step = -1 if event.mod & pygame.KMOD_SHIFT else 1
            following = ids[(ids.index(self._focus) + step) % len(ids)]
            self._take_focus(following, self._shown[following])
        elif event.type in (pygame.KEYDOWN, pygame.TEXTINPUT):
            before = self._editor.get_text()
            self._edit(event)
            if self._editor.get_text() != before:
                self._shown[self._focus].change(self._editor.get_text())

    def end_frame(self) -> None:
        """Forget the lines that this frame did not ask for."""
        self._shown, self._asked = self._asked, {}
        if self._focus not in self._shown:
            self.blur()

    @cached_property
    def _editor(self) -> "UITextEntryLine":
        from pygame_gui import UIManager
        from pygame_gui.elements import UITextEntryLine

        editor = UITextEntryLine(pygame.Rect(0, 0, 400, 30), UIManager((400, 30)))
        # Its own `focus` would also change the key repeat of the whole game.
        editor.is_focused = True
        return editor

    def _take_focus(self, id: str, entry: _Entry) -> None:
        editor, self._focus = self._editor, id
        editor.allowed_characters = editor.length_limit = None
        editor.select_range = [0, 0]
        editor.set_text(entry.text)
        editor.select_range = [0, len(entry.text)]
        editor.length_limit = max(entry.longest, len(entry.text))
        if entry.digits:
            editor.set_allowed_characters(list("0123456789"))

    def _edit(self, event: pygame.Event) -> None:
        editor = self._editor
        # Unseen, it is never updated, so its layout has to be told where the caret is.
        editor.cursor_has_moved_recently = True
        editor.update(0)
        editor.process_event(event)

    def _press(self, id: str, entry: _Entry, place: int) -> None:
        if self._focus != id:
            self._take_focus(id, entry)
            self._entering = True
        elif not self._entering:
            self._pressed_at = place if self._pressed_at is None else self._pressed_at
            self._editor.select_range = [self._pressed_at, place]
            self._editor.edit_position = place
