"""Drawing an odds card."""

from pygame import FRect

from game.client.sides import Liveries
from game.client.ui.canvas import Canvas
from game.client.ui.prose import TONES, Prose
from game.palette import CLEAN, INK, MUTED, ROLLOVER, RULE, SKID, TEXT, WOBBLE, Colour, mix
from game.words.odds import Card, Section, Slice
from game.words.text import Tone, line, percent

WIDTH = 320
_PAD = 16
_ROW = 23
_FILLS = {Tone.GOOD: CLEAN, Tone.WARNING: WOBBLE, Tone.BAD: SKID, Tone.DIRE: ROLLOVER, Tone.MUTED: RULE}


class CardPicture:
    """A card laid out to fit a height. Where it would not, each unit's stake shrinks to one row."""

    def __init__(self, canvas: Canvas, card: Card, most: float) -> None:
        self.card = card
        inner = WIDTH - 2 * _PAD
        self._title = Prose(canvas, line(card.title, tone=Tone.STRONG), inner, 20)
        said = [line(card.refusal, tone=Tone.PLAIN)] if card.refusal else card.notes
        self._notes = [Prose(canvas, note, inner, 14 + bool(card.refusal)) for note in said]
        fixed = self._title.height + 2 * _PAD + sum(note.height + 3 for note in self._notes) + 10 * bool(said)
        self._sections = card.sections
        if fixed + sum(map(_height, self._sections)) > most:
            self._sections = _condensed(card.sections, int((most - fixed) // _ROW) - 3)
        self.size = WIDTH, round(fixed + sum(map(_height, self._sections)))

    def paint(self, canvas: Canvas, liveries: Liveries) -> None:
        canvas.box(canvas.rect, INK, radius=13, cut=True)
        canvas.box(
            canvas.rect.inflate(-3, -3),
            mix(INK, RULE, 0.25),
            WOBBLE if self.card.refusal else MUTED,
            line=1.5,
            radius=12,
            cut=True,
        )
        y = self._title.draw(canvas, _PAD, _PAD - 3) + 5
        for section in self._sections:
            _draw_section(canvas, section, y, liveries)
            y += _height(section)
        if self._notes:
            canvas.fill((_PAD, y + 1, WIDTH - 2 * _PAD, 1), RULE)
            y += 9
        for note in self._notes:
            y = note.draw(canvas, _PAD, y) + 3


def _condensed(sections: list[Section], rows: int) -> list[Section]:
    own = [section for section in sections if section.heading is None]
    rows = max(1, rows - sum(len(section.rows) + 3 * bool(section.bar) for section in own))
    means = [
        (str(section.heading), next((value for name, value in section.rows if name.startswith("Damage")), ""))
        for section in sections
        if section.heading
    ]
    more = [(f"and {len(means) - rows} more", "")] if len(means) > rows else []
    return [*own, Section(rows=[("Damage to each", ""), *means[:rows], *more])]


def _height(section: Section) -> float:
    bar = 34 + 22 * ((len(section.bar) + 1) // 2) if section.bar else 0
    return 12 + _ROW * (len(section.rows) + bool(section.heading)) + bar


def _draw_section(canvas: Canvas, section: Section, y: float, liveries: Liveries) -> None:
    left, right = _PAD, WIDTH - _PAD
    canvas.fill((left, y + 1, right - left, 1), RULE)
    y += 7
    if name := section.heading:
        colour = liveries.colour(name.side)
        canvas.icon(liveries.shape(name.side), (left + 6, y + _ROW / 2), 12, colour)
        canvas.text(name.text, (left + 18, y + _ROW / 2), 15, colour, bold=True, most=right - left - 18)
        y += _ROW
    for label, value in section.rows:
        room = right - left - min(110, canvas.width(label)) - 8
        size = 15 if canvas.width(value, 15, True) <= room else 14
        edge = canvas.text(value, (right, y + _ROW / 2), size, bold=True, anchor="midright", most=room).left
        canvas.text(label, (left, y + _ROW / 2), 15, MUTED, most=edge - left - 6)
        y += _ROW
    if section.bar:
        _draw_bar(canvas, FRect(left, y + 4, right - left, 26), section)
        for number, part in enumerate(section.bar):
            x, middle = left + number % 2 * (right - left + 14) / 2, y + 45 + number // 2 * 22
            _swatch(canvas, FRect(x, middle - 7, 14, 14), part)
            canvas.text(part.label, (x + 21, middle), 15, TEXT if part.chance else MUTED)
            ink: Colour = TONES[part.tone] if part.chance else MUTED
            canvas.text(
                percent(part.chance),
                (x + (right - left - 14) / 2, middle),
                15,
                ink,
                bold=True,
                anchor="midright",
            )


def _draw_bar(canvas: Canvas, rect: FRect, section: Section) -> None:
    parts = [part for part in section.bar if part.chance]
    x, room = rect.x, rect.width - 5 * len(parts) + 2
    for part in parts:
        piece = FRect(x, rect.y, 3 + room * part.chance, rect.height)
        _swatch(canvas, piece, part)
        x = piece.right + 2
        if part is section.bar[0] and section.caption:
            short = section.caption.removeprefix("Roll ").replace(" or more", "+")
            fitting = [
                text for text in (section.caption, short) if canvas.width(text, 15, True) + 34 < piece.width
            ]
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
    if part.tone not in (Tone.GOOD, Tone.MUTED):
        canvas.hatch(
            rect.inflate(-2, -2),
            mix(fill, INK, 0.55),
            4 if part.tone is Tone.DIRE else 7,
            part.tone is not Tone.WARNING,
        )
