"""What the game master's dialogs share: labelled rows, the odds of the result, and one button."""

import re
from abc import abstractmethod
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from pygame import FRect
from pygame.typing import Point

from game.client.ui.canvas import Canvas
from game.client.ui.card import WIDTH, CardPicture
from game.client.ui.fields import Fields
from game.client.ui.prose import Prose, paragraph
from game.client.ui.screen import Dialog
from game.client.ui.shell import Shell
from game.client.ui.widgets import button, button_width
from game.files.errors import FileError
from game.match.match import Choice
from game.paint.liveries import Liveries
from game.palette import MUTED, WOBBLE
from game.words.card import Card
from game.words.text import Tone, sentence

LABEL, CELLS, ROW = 112, 600, 38
"""The widths of a row's label and of its controls, and its height."""
_TALLEST_CARD = 400


class Rows:
    """Lays a form out from the top down. Each control sets the attribute of its own name in `values`."""

    def __init__(self, values: object, fields: Fields, canvas: Canvas, corner: Point) -> None:
        self.values, self._fields, self.canvas = values, fields, canvas
        self.x, self.y = corner[0] + LABEL, corner[1]

    def label(self, text: str) -> None:
        self.canvas.text(text, (self.x - LABEL, self.y + 17), 15, MUTED, most=LABEL - 8)

    def note(self, text: str) -> None:
        """Across the form's whole width."""
        self.y = paragraph(self.canvas, text, self.x - LABEL, self.y, LABEL + CELLS, 14, Tone.MUTED) + 11

    def choices(self, label: str, key: str, options: Sequence[tuple[Any, str]], across: int = 0) -> None:
        """Buttons of which one is on, so many to a line."""
        self.label(label)
        value = getattr(self.values, key)
        for (option, name), rect in zip(options, self.cells(len(options), across), strict=True):
            choose = partial(setattr, self.values, key, option)
            button(self.canvas, f"{key}:{name}", rect, name, choose, on=option == value, size=14)

    def cells(self, count: int, across: int = 0) -> list[FRect]:
        across = across or count
        width, top = (CELLS + 4) / across, self.y
        self.y += ROW * (1 + (count - 1) // across) + 8
        return [
            FRect(self.x + n % across * width, top + n // across * ROW, width - 4, 34) for n in range(count)
        ]

    def entry(self, label: str, key: str, note: str = "", width: float = 122, **options: Any) -> None:
        self.label(label)
        rect, change = (self.x, self.y, width, 34), partial(setattr, self.values, key)
        self._fields.entry(self.canvas, key, rect, getattr(self.values, key), change, **options)
        self.canvas.text(note, (self.x + width + 12, self.y + 17), 14, MUTED, most=CELLS - width - 12)
        self.y += ROW + 8


def whole_number(text: str, what: str, most: int = 100) -> int:
    """A typed number, with or without a sign. Raises `FileError` for anything else."""
    plain = text.replace(" ", "").replace("−", "-")
    if not re.fullmatch(r"[+-]?\d+", plain):
        raise FileError(f"{what} must be a whole number")
    if abs(int(plain)) > most:
        raise FileError(f"{what} must be at most {most:,}")
    return int(plain)


class Form(Dialog):
    """Enter presses its button."""

    title: str
    verb = "Apply"
    has_card = True

    def __init__(self, shell: Shell, liveries: Liveries, act: Callable[[Choice], None]) -> None:
        super().__init__(shell)
        self._liveries, self._act = liveries, act
        self.values: object = self
        self._height = 0.0

    @abstractmethod
    def fill_in(self, rows: Rows) -> None: ...

    @abstractmethod
    def choice(self) -> Choice:
        """The moves that the form stands for. Raises `FileError` if something typed is amiss."""

    def card(self, choice: Choice) -> Card | None:
        return None

    def submit(self, choice: Choice) -> None:
        self._act(choice)

    def on_enter(self) -> None:
        if not self._outcome()[1]:
            self.close_and(self.submit, self.choice())

    def draw(self, canvas: Canvas) -> None:
        width = LABEL + CELLS + 56 + (WIDTH + 24 if self.has_card else 0)
        room = self.frame(canvas, width, self._height + 160, self.title)
        rows = Rows(self.values, self.shell.fields, canvas, room.topleft)
        self.fill_in(rows)
        card, problem = self._outcome()
        picture = None
        if self.has_card and card and not problem:
            picture = CardPicture(card, canvas.scale, _TALLEST_CARD)
        # A form's height is known only once it is drawn. It never shrinks, so that its buttons hold still.
        height = max(rows.y - room.y, picture.size[1] if picture else 0)
        canvas.is_finished &= self._height >= height
        self._height = max(self._height, height)
        wide = max(150, button_width(canvas, self.verb, icon=False, key="Enter"))
        place = FRect(room.right - wide, room.bottom - 40, wide, 40)
        submit = None if problem else self.on_enter
        button(canvas, "submit", place, self.verb, submit, key="Enter", primary=True)
        Prose(canvas, problem, place.left - room.x - 40, 15).draw(canvas, room.x + 26, place.y + 8)
        if problem:
            canvas.icon("warning", (room.x + 9, place.y + 19), 18, WOBBLE)
        if picture:
            paint = partial(picture.paint, liveries=self._liveries)
            canvas.layer("form", ((room.right - WIDTH, room.y), picture.size), str(card), paint)

    def _outcome(self) -> tuple[Card | None, str]:
        try:
            card = self.card(self.choice())
        except FileError as error:
            return None, sentence(error.cause) + "."
        return card, card.refusal.text if card and card.refusal else ""
