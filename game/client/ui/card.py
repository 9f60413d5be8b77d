"""Drawing an odds card."""

from dataclasses import replace

import pygame
from pygame import FRect

from game.client.ui.canvas import Canvas
from game.client.ui.danger_card import DangerPicture
from game.client.ui.prose import TONES, Prose
from game.paint.liveries import Liveries
from game.palette import ACCENT, CLEAN, INK, MUTED, ROLLOVER, RULE, SKID, TEXT, WOBBLE, mix
from game.view.threats import Outlook
from game.words.card import OWN, Card, Section, Slice
from game.words.text import Tone, line, percent

WIDTH = 320
_PAD = 16
_ROW, _HEADING = 23, 16
_FILLS = {Tone.GOOD: CLEAN, Tone.WARNING: WOBBLE, Tone.BAD: SKID, Tone.DIRE: ROLLOVER, Tone.MUTED: RULE}
_COLUMNS = {
    "Saves": ("Saves",),
    "Mean": ("Damage", "Healed"),
    "Down": ("Goes down", "Breaks down"),
    "Overturned": ("Overturned",),
}
"""The table's headings, and how the labels that fill each begin. Where room runs out, the first go."""
_COLUMN, _LEAST_NAME = 56, 90


class CardPicture:
    """A card laid out to fit a height. Where it would not, the units' stakes become a table."""

    def __init__(self, card: Card, scale: float, most: float, outlook: Outlook | None = None) -> None:
        self.card, canvas = card, Canvas(pygame.Surface((0, 0)), scale)
        self._danger = DangerPicture(canvas, outlook, WIDTH) if outlook else None
        inner, extra = WIDTH - 2 * _PAD, self._danger.height - 8 if self._danger else 0
        self._title = Prose(canvas, line(card.title, tone=Tone.STRONG), inner, 20)
        said = [line(card.refusal.text, tone=Tone.PLAIN)] if card.refusal else card.notes
        self._notes = [Prose(canvas, note, inner, 15 if card.refusal else 14) for note in said]
        self._sections = [_wrapped(canvas, section) for section in card.sections]
        has_check = any(section.bar for section in card.sections)
        self._heading = "" if outlook is None else "YOUR CHECK" if has_check else "YOUR MOVE"
        fixed = self._title.height + 2 * _PAD + extra + (_HEADING if self._heading else 0)
        if outlook and fixed + sum(map(_height, self._sections)) + _notes_height(self._notes) > most:
            self._notes = []
        fixed += _notes_height(self._notes)
        self._tabled: list[Section] = []
        if fixed + sum(map(_height, self._sections)) > most:
            self._tabled = [section for section in card.sections if section.heading]
            self._sections = [section for section in self._sections if not section.heading]
        height = fixed + sum(map(_height, self._sections))
        self._rows = min(len(self._tabled), max(2, int((most - height - 12) // _ROW) - 1))
        self.size = WIDTH, round(height + (12 + _ROW * (1 + self._rows) if self._tabled else 0))

    def paint(self, canvas: Canvas, liveries: Liveries) -> None:
        canvas.box(canvas.rect, INK, radius=13, cut=True)
        inner, edge = canvas.rect.inflate(-3, -3), WOBBLE if self.card.refusal else MUTED
        canvas.box(inner, mix(INK, RULE, 0.25), edge, line=1.5, radius=12, cut=True)
        y = self._title.draw(canvas, _PAD, _PAD - 3) + 5
        if self._heading:
            canvas.text(self._heading, (_PAD, y + 6), 14, ACCENT, bold=True)
            y += _HEADING
        for section in self._sections:
            _draw_section(canvas, section, y, liveries)
            y += _height(section)
        if self._tabled:
            y = _draw_table(canvas, self._tabled, self._rows, y, liveries)
        if self._notes:
            canvas.fill((_PAD, y + 1, WIDTH - 2 * _PAD, 1), RULE)
            y += 9
        for note in self._notes:
            y = note.draw(canvas, _PAD, y) + 3
        if self._danger:
            self._danger.paint(canvas, self.size[1] - self._danger.height)


def _notes_height(notes: list[Prose]) -> float:
    return 10 + sum(note.height + 3 for note in notes) if notes else 0


def _wrapped(canvas: Canvas, section: Section) -> Section:
    """A value too long to stand beside its label goes under it."""
    rows = []
    for label, value in section.rows:
        fits = canvas.width(label) + canvas.width(value, 14, True) + 8 <= WIDTH - 2 * _PAD
        rows += [(label, value)] if fits or not value else [(label, ""), ("", value)]
    return replace(section, rows=rows)


def _draw_table(canvas: Canvas, stakes: list[Section], rows: int, y: float, liveries: Liveries) -> float:
    """A row for each unit, as far as they fit. Returns the y below."""
    canvas.fill((_PAD, y + 1, WIDTH - 2 * _PAD, 1), RULE)
    shown, top = stakes if len(stakes) == rows else stakes[: rows - 1], y + 7 + _ROW / 2
    right = WIDTH - _PAD
    for title, labels in reversed(_COLUMNS.items()):
        cells = [_cell(each, labels) for each in shown]
        if any(text not in ("", "0%") for text, _ in cells) and right - _COLUMN >= _PAD + _LEAST_NAME:
            canvas.text(title, (right, top), 14, MUTED, anchor="midright")
            for number, (text, tone) in enumerate(cells, 1):
                at = right, top + number * _ROW
                canvas.text(text.removeprefix("mean "), at, 15, TONES[tone], bold=True, anchor="midright")
            right -= max(_COLUMN, round(canvas.width(title, 14)) + 8)
    canvas.text("Reaches", (_PAD, top), 14, MUTED)
    for number, each in enumerate(shown, 1):
        x, middle = _PAD + (20 if each.is_own else 0), top + number * _ROW
        if each.is_own:
            canvas.icon("warning", (_PAD + 8, middle), 15, WOBBLE)
        if name := each.heading:
            canvas.text(name.text, (x, middle), 15, liveries.colour(name.side), bold=True, most=right - x)
    if len(shown) < rows:
        canvas.text(f"and {len(stakes) - len(shown)} more", (_PAD, top + rows * _ROW), 15, MUTED)
    return y + 12 + _ROW * (1 + rows)


def _cell(section: Section, labels: tuple[str, ...]) -> tuple[str, Tone]:
    for label, text in (*((each.label, percent(each.chance)) for each in section.bar), *section.rows):
        if label.startswith(labels):
            return text, section.tones.get(label, Tone.PLAIN)
    return "", Tone.PLAIN


def _height(section: Section) -> float:
    bar = 34 + 22 * ((len(section.bar) + 1) // 2) if section.bar else 0
    return 12 + (_ROW if section.heading else 0) + _ROW * len(section.rows) + bar


def _draw_section(canvas: Canvas, section: Section, y: float, liveries: Liveries) -> None:
    left, right = _PAD, WIDTH - _PAD
    canvas.fill((left, y + 1, right - left, 1), RULE)
    y += 7
    if name := section.heading:
        colour = liveries.colour(name.side)
        canvas.icon(liveries.shape(name.side), (left + 6, y + _ROW / 2), 12, colour)
        edge: float = right
        if section.is_own:
            edge = canvas.text(OWN, (right, y + _ROW / 2), 14, WOBBLE, anchor="midright").left - 24
            canvas.icon("warning", (edge + 12, y + _ROW / 2), 15, WOBBLE)
        canvas.text(name.text, (left + 18, y + _ROW / 2), 15, colour, bold=True, most=edge - left - 18)
        y += _ROW
    for label, value in section.rows:
        room = right - left - canvas.width(label) - (8 if label else 0)
        size = 15 if canvas.width(value, 15, True) <= room else 14
        ink, at = TONES[section.tones.get(label, Tone.PLAIN)], (right, y + _ROW / 2)
        edge = canvas.text(value, at, size, ink, bold=True, anchor="midright", most=room).left
        canvas.text(label, (left, y + _ROW / 2), 15, MUTED, most=edge - left - 6)
        y += _ROW
    if section.bar:
        _draw_bar(canvas, FRect(left, y + 4, right - left, 26), section)
        _draw_key(canvas, section.bar, y + 45)


def _draw_key(canvas: Canvas, bar: list[Slice], y: float) -> None:
    """In two columns, which share the room that their words leave."""
    first, second = (max(canvas.width(each.label) for each in bar[column::2]) for column in (0, 1))
    divide = (WIDTH + first - second) / 2
    for number, part in enumerate(bar):
        x, end = (divide + 7, WIDTH - _PAD) if number % 2 else (_PAD, divide - 7)
        middle, ink = y + number // 2 * 22, TONES[part.tone] if part.chance else MUTED
        _swatch(canvas, FRect(x, middle - 7, 14, 14), part)
        canvas.text(part.label, (x + 21, middle), 15, TEXT if part.chance else MUTED)
        canvas.text(percent(part.chance), (end, middle), 15, ink, bold=True, anchor="midright")


def _draw_bar(canvas: Canvas, rect: FRect, section: Section) -> None:
    parts = [part for part in section.bar if part.chance]
    x, room = rect.x, rect.width - 5 * len(parts) + 2
    for part in parts:
        piece = FRect(x, rect.y, 3 + room * part.chance, rect.height)
        _swatch(canvas, piece, part)
        x = piece.right + 2
        if part is section.bar[0] and section.caption:
            short = section.caption.removeprefix("Roll ").replace(" or more", "+")
            fitting = [t for t in (section.caption, short) if canvas.width(t, 15, True) + 34 < piece.width]
            if fitting:
                canvas.icon("check", (piece.x + 15, piece.centery), 15, INK)
                canvas.text(fitting[0], (piece.x + 28, piece.centery - 1), 15, INK, bold=True)


def _swatch(canvas: Canvas, rect: FRect, part: Slice) -> None:
    """Clean is solid, a wobble striped and a skid cross-hatched: colour is not all that differs."""
    if not part.chance:
        canvas.box(rect, None, MUTED, radius=3)
        return
    fill = _FILLS[part.tone]
    canvas.box(rect, fill, radius=3)
    if part.hatch:
        gap, is_crossed = 4 if part.hatch == 3 else 7, part.hatch > 1
        canvas.hatch(rect.inflate(-2, -2), mix(fill, INK, 0.55), gap, is_crossed)
