"""The lines of text and the numbers that a screen offers for typing in."""

import re
from bisect import bisect
from collections.abc import Callable
from dataclasses import dataclass

import pygame
from pygame import FRect, Vector2
from pygame.typing import Point, RectLike

from game import limits
from game.client.ui.canvas import Canvas, Number, Spot
from game.client.ui.line_editor import DIGITS, LineEditor
from game.client.ui.widgets import DIM
from game.palette import ACCENT, INK, MUTED, PANEL, RULE, TEXT, mix

_SIZE = 16
_PADDING = 10
_LONGEST_NUMBER = 7


@dataclass(frozen=True, slots=True)
class _TextField:
    rect: FRect
    text: str
    change: Callable[[str], object]
    digits: bool
    longest: int


class Fields:
    """The lines of text that screens ask for in each frame, of which one may have the keyboard.

    A spot's number may have it instead. That is typed over the spot, and changes only once it is kept.
    """

    def __init__(self) -> None:
        self._editor = LineEditor("", 0)
        self._shown: dict[str, _TextField] = {}
        self._asked: dict[str, _TextField] = {}
        self._focus: str | None = None
        self._number: Number | None = None
        self._is_selecting = False
        """The mouse went down in the text, and selects from there for as long as it is down."""
        self._entering = False
        """The press that gave the focus is still down, and leaves all the text selected."""

    @property
    def is_typing(self) -> bool:
        return self._focus is not None

    @property
    def is_composing(self) -> bool:
        return self.is_typing and bool(self._editor.composing)

    @property
    def typing_at(self) -> FRect | None:
        """The line that has the keyboard, as it was last drawn."""
        return self._shown[self._focus].rect if self._focus in self._shown else None

    @property
    def is_typing_a_number(self) -> bool:
        return self._number is not None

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
        self._asked[id] = entry = _TextField(rect, text, change, digits, longest)
        if focus and id not in self._shown:
            self._take_focus(id, entry)
        typing, room = self._focus == id, rect.inflate(-2 * min(_PADDING, rect.width / 8), -4)
        text, marked, caret_after = self._editor.shown if typing else (text, (0, 0), 0)

        def reach(letters: int) -> float:
            return canvas.width(text[:letters], _SIZE)

        caret = reach(caret_after) if typing else 0
        left = room.x - max(0, caret - room.width)

        def press(share: Vector2) -> None:
            x = rect.x + share.x * rect.width - left
            self._press(id, entry, bisect(range(len(text)), x, key=lambda n: (reach(n) + reach(n + 1)) / 2))

        is_cut = not typing and len(text) <= limits.BLURB_LENGTH and reach(len(text)) > room.width
        hovered = canvas.spot(Spot(id, rect, tip=text if is_cut else None, drag=press))
        canvas.box(rect, INK, ACCENT if typing else MUTED if hovered else RULE, line=1.4)
        with canvas.clipped(room.inflate(4, 0)):
            if typing:
                start, end = map(reach, marked)
                if self._editor.composing:
                    canvas.fill((left + start, rect.centery + 10, end - start, 2), ACCENT)
                else:
                    selected = left + start, rect.centery - 11, end - start, 22
                    canvas.box(selected, mix(ACCENT, PANEL, 0.5), radius=2)
                canvas.fill((left + caret, rect.centery - 10, 1.5, 20), TEXT)
            most = None if typing else room.width
            at = left + 4 if typing and not text else left, rect.centery - 1
            canvas.text(text or hint, at, _SIZE, TEXT if text else DIM, most=most)

    def blur(self) -> None:
        self._focus = self._number = None

    def take(self, spot: Spot) -> None:
        """Give the keyboard to a spot's number, or to its line of text."""
        if number := spot.number:
            self._focus, self._number = spot.id, number
            self._editor = LineEditor(str(number.value), _LONGEST_NUMBER, DIGITS + "+-−")
        else:
            self._take_focus(spot.id, self._shown[spot.id])

    def keep_number(self) -> None:
        """As the nearest of its values. Anything that is no number leaves it as it was."""
        number, typed = self._number, self._editor.text.replace("−", "-")
        if number is None:
            return
        self.blur()
        if re.fullmatch(r"[+-]?\d+", typed) and int(typed) != number.value:
            values = number.values
            place = (int(typed) - values.start + values.step // 2) // values.step
            number.change(values[max(0, min(place, len(values) - 1))])

    def next_stop(self, canvas: Canvas, step: int) -> str | None:
        """The id of the line or the number that Tab goes to."""
        stops = [spot.id for spot in canvas.spots if spot.number or spot.id in self._shown]
        ids = list(dict.fromkeys(stops))
        place = ids.index(self._focus) + step if self._focus in ids else 0
        return ids[place % len(ids)] if ids else None

    def start_again(self) -> None:
        """Have the line that asks for the keyboard take it afresh, as when its text has been replaced."""
        self._shown = {}

    def begin_click(self, canvas: Canvas, pixel: Point, keep_typing: bool) -> None:
        """A click outside the line that has the keyboard takes it away, unless told to `keep_typing` text."""
        self._is_selecting = self._entering = False
        point = Vector2(pixel) / canvas.scale
        inside = any(spot.id == self._focus and spot.rect.collidepoint(point) for spot in canvas.spots)
        if not inside and self._number:
            self.keep_number()
        elif not (inside or keep_typing):
            self.blur()

    def handle(self, event: pygame.Event) -> None:
        if self._number:
            self._editor.handle(event)
        elif self._focus in self._shown:
            before = self._editor.text
            self._editor.handle(event)
            if self._editor.text != before:
                self._shown[self._focus].change(self._editor.text)

    def end_frame(self, canvas: Canvas) -> None:
        """Draw the number that is being typed, and forget the lines that this frame did not ask for."""
        if self._number and (spot := next((each for each in canvas.spots if each.id == self._focus), None)):
            self._number = spot.number
            canvas.texts[:] = [each for each in canvas.texts if not spot.rect.collidepoint(each[1].center)]
            self.entry(canvas, spot.id, spot.rect, "", lambda _: None)
        self._shown, self._asked = self._asked, {}
        if self._focus not in self._shown:
            self.blur()

    def _take_focus(self, id: str, entry: _TextField) -> None:
        self._focus, self._number = id, None
        self._editor = LineEditor(entry.text, entry.longest, DIGITS if entry.digits else "")

    def _press(self, id: str, entry: _TextField, place: int) -> None:
        if self._focus != id:
            self._take_focus(id, entry)
            self._entering = True
        elif not self._entering:
            self._editor.move(place, select=self._is_selecting)
            self._is_selecting = True
