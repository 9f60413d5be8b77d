"""Editing one line of text: the caret, the selection and the clipboard."""

import pygame

from game.client.ui.keyboard import COMMAND

DIGITS = "0123456789"


class LineEditor:
    """It begins with all of its text selected. A text that is already too long may stay so."""

    def __init__(self, text: str, longest: int, allowed: str = "") -> None:
        """With no letters named as `allowed`, all are."""
        self.text, self.caret = text, len(text)
        self._anchor = 0
        """The selection's other end."""
        self._longest, self._allowed = max(longest, len(text)), allowed
        self.composing = ""
        """What an input method has so far. It is no part of the text until that is done."""

    @property
    def selection(self) -> tuple[int, int]:
        return min(self._anchor, self.caret), max(self._anchor, self.caret)

    @property
    def shown(self) -> tuple[str, tuple[int, int], int]:
        """The text, the part that is marked, and the caret. What is being composed covers the selection."""
        start, end = self.selection
        if not self.composing:
            return self.text, (start, end), self.caret
        caret = start + len(self.composing)
        return self.text[:start] + self.composing + self.text[end:], (start, caret), caret

    def move(self, place: int, select: bool) -> None:
        self.caret = max(0, min(place, len(self.text)))
        if not select:
            self._anchor = self.caret

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.TEXTEDITING:
            self.composing = event.text
        # Some systems send the letter of a paste as text too.
        elif event.type == pygame.TEXTINPUT and not (event.text == "v" and pygame.key.get_mods() & COMMAND):
            self.composing = ""
            for letter in event.text:
                self._put(letter)
        elif event.type == pygame.KEYDOWN:
            self._press(event.key, event.mod)

    def _press(self, key: int, held: int) -> None:
        start, end = self.selection
        shift, command = bool(held & pygame.KMOD_SHIFT), bool(held & COMMAND)
        # AltGr, which types letters, is reported as Ctrl and Alt.
        is_shortcut = command and not held & pygame.KMOD_ALT
        if key == pygame.K_HOME or (key == pygame.K_LEFT and command):
            self.move(0, shift)
        elif key == pygame.K_END or (key == pygame.K_RIGHT and command):
            self.move(len(self.text), shift)
        elif key == pygame.K_LEFT:
            self.move(self.caret - 1 if shift or start == end else start, shift)
        elif key == pygame.K_RIGHT:
            self.move(self.caret + 1 if shift or start == end else end, shift)
        elif key in (pygame.K_BACKSPACE, pygame.K_DELETE):
            if start == end:
                self.move(start - 1 if key == pygame.K_BACKSPACE else end + 1, select=True)
            self._put("")
        elif is_shortcut and key == pygame.K_a:
            self._anchor, self.caret = 0, len(self.text)
        elif is_shortcut and key in (pygame.K_c, pygame.K_x) and start < end:
            pygame.scrap.put_text(self.text[start:end])
            if key == pygame.K_x:
                self._put("")
        elif is_shortcut and key == pygame.K_v:
            self._put(pygame.scrap.get_text())

    def _put(self, new: str) -> None:
        """In place of the selection, if all of it is allowed and fits."""
        start, end = self.selection
        text = self.text[:start] + new + self.text[end:]
        if len(text) <= self._longest and not (self._allowed and new.strip(self._allowed)):
            self.text = text
            self.move(start + len(new), select=False)
