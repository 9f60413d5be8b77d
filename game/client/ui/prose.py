"""Laying out words, names and dice tokens in wrapped lines."""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache, partial
from typing import NamedTuple

from pygame import FRect

from game import palette
from game.client.ui import typesetting
from game.client.ui.canvas import Canvas
from game.paint import art
from game.palette import INK, MUTED, NO_SIDE, RULE, TEXT, Colour
from game.words.text import Die, Name, Span, TextLine, Tone, Words, line

TONES = {
    Tone.PLAIN: TEXT,
    Tone.MUTED: MUTED,
    Tone.STRONG: TEXT,
    Tone.GOOD: palette.CLEAN,
    Tone.WARNING: palette.WOBBLE,
    Tone.BAD: palette.SKID,
    Tone.DIRE: palette.mix(palette.ROLLOVER, TEXT, 0.25),
}
_DIE = 27
_UNWRAPPED = 100_000
_LONGEST_ROW = 500
"""Letters. No more of a word are measured at a time."""


class _Piece(NamedTuple):
    span: Span
    text: str
    x: float
    row: int


class Prose:
    """One `TextLine`, wrapped to a width. Its verdict stands at the right of its last row."""

    def __init__(self, canvas: Canvas, text: TextLine | str, width: float, size: float = 15) -> None:
        self._line = line(text) if isinstance(text, str) else text
        self._size, self._limit = size, width
        has_dice = any(isinstance(span, Die) for span in self._line.spans)
        self._leading = _DIE if has_dice else size * 1.36
        self._pieces, self.width, rows = _laid_out(self._line, width, size, canvas.scale)
        self.height = rows * self._leading

    def draw(
        self, canvas: Canvas, x: float, y: float, sides: Mapping[str | None, Colour] | None = None
    ) -> float:
        """Draw from a top left corner, and return the y below."""
        for span, text, offset, row in self._pieces:
            at = x + offset, y + (row + 0.5) * self._leading
            if isinstance(span, Die):
                _token(canvas, span, (at[0] + _DIE / 2, at[1]))
            else:
                colour = _side_colour(span, sides or {}) if isinstance(span, Name) else TONES[span.tone]
                most = self._limit + self._size / 2
                canvas.text(text, at, self._size, colour, bold=_is_bold(span), most=most)
        if verdict := self._line.verdict:
            at = x + self._limit, y + self.height - self._leading / 2
            canvas.text(verdict.text, at, self._size, TONES[verdict.tone], bold=True, anchor="midright")
        return y + self.height


def paragraph(
    canvas: Canvas, text: str, x: float, y: float, width: float, size: float = 15, tone: Tone = Tone.PLAIN
) -> float:
    """Draw wrapped text from a top left corner, and return the y below it."""
    return Prose(canvas, line(text, tone=tone), width, size).draw(canvas, x, y)


def draw_one_row(
    canvas: Canvas, said: TextLine, room: FRect, size: float, sides: Mapping[str | None, Colour]
) -> FRect:
    """Cut short at the last word that fits. Returns the place that it took."""
    verdict = (Words(": "), said.verdict) if said.verdict else ()
    joined = TextLine((*said.spans, *verdict))
    prose = Prose(canvas, joined, _UNWRAPPED, size)
    row = FRect(room.x, room.centery - prose.height / 2, min(room.width, prose.width), prose.height)
    if prose.width > room.width:
        prose = Prose(canvas, joined, room.width - canvas.width("…", size), size)
        row.width = canvas.text("…", (row.x + prose.width, row.centery), size, MUTED).right - row.x
    with canvas.clipped(row):
        prose.draw(canvas, row.x, row.y, sides)
    return row


@lru_cache(maxsize=1024)
def _laid_out(said: TextLine, limit: float, size: float, scale: float) -> tuple[list[_Piece], float, int]:
    """Its pieces, its width and its number of rows."""

    def width(text: str, bold: bool) -> float:
        return typesetting.width(text, round(size * scale), bold) / scale

    pieces: list[_Piece] = []
    x, row, widest = 0.0, 0, 0.0
    for span in said.spans:
        measure = partial(width, bold=_is_bold(span))
        for text in [""] if isinstance(span, Die) else _words(span.text, limit, measure):
            wide = _DIE if isinstance(span, Die) else measure(text)
            if x and x + wide - (size / 4 if text.endswith(" ") else 0) > limit:
                x, row, text = 0, row + 1, text.lstrip()
                wide = _DIE if isinstance(span, Die) else measure(text)
            if x and pieces[-1].span is span and not (pieces[-1].text + text).isascii():
                # Words that read from right to left keep their order only if they are set together.
                pieces[-1] = pieces[-1]._replace(text=pieces[-1].text + text)
                wide = pieces[-1].x + measure(pieces[-1].text) - x
            else:
                pieces.append(_Piece(span, text, x, row))
            x += wide
            widest = min(limit, max(widest, x))
    if said.verdict and x + width(said.verdict.text, True) + 4 > limit:
        row += 1
    return pieces, widest, row + 1


def _words(text: str, limit: float, measure: Callable[[str], float]) -> Iterator[str]:
    """A number stays with its unit. A path, or a script with no spaces, may have to be broken."""
    for word in re.findall(r"\s*\S+(?: ft\b\S*)? *|\s+", text):
        while word[1:] and measure(word[:_LONGEST_ROW].rstrip()) > limit:
            letters = typesetting.fitting(word[:_LONGEST_ROW], limit, measure) or 1
            letters = word.rfind("-", 1, letters) + 1 or letters
            yield word[:letters]
            word = word[letters:]
        yield word


def _side_colour(name: Name, sides: Mapping[str | None, Colour]) -> Colour:
    # Unlike `get`, indexing lets a game's liveries take in a new side.
    try:
        return sides[name.side]
    except KeyError:
        return NO_SIDE


def _is_bold(span: Span) -> bool:
    return isinstance(span, Name | Die) or span.tone not in (Tone.PLAIN, Tone.MUTED)


def _token(canvas: Canvas, die: Die, at: tuple[float, float]) -> None:
    shape = f"d{die.sides}" if f"d{die.sides}" in art.ICONS and die.sides != 4 else "d6"
    canvas.icon(shape, at, _DIE - (1 if shape != "d6" else 4), RULE if die.dropped else TEXT)
    canvas.text(str(die.face), at, 14, MUTED if die.dropped else INK, bold=True, anchor="center")
