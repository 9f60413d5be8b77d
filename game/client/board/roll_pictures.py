"""Pictures of a roll's plate, a crash's card and a callout. Each is painted once, when it first shows."""

from collections.abc import Mapping
from math import ceil

import pygame
from pygame import FRect, Vector2

from game.client.ui import typesetting
from game.client.ui.canvas import Canvas
from game.client.ui.prose import TONES, Prose
from game.palette import CLEAN, DANGER, HEADING, INK, MUTED, PANEL, RULE, SKID, TEXT, WOBBLE, Colour, mix
from game.view.callouts import Callout
from game.view.throws import CrashCard, CrashRow, Throw
from game.words.text import Die, TextLine, Tone, Words

Sides = Mapping[str | None, Colour]

DIE_SIZE = 104
_EDGES = {Tone.GOOD: CLEAN, Tone.WARNING: WOBBLE, Tone.BAD: SKID, Tone.DIRE: DANGER}
_WIDEST = 330
_CARD_WIDTH, _ROW, _DICE_ACROSS = 316, 28, 11


def edge_colour(throw: Throw) -> Colour:
    return _EDGES.get(throw.outcome.tone, MUTED)


def plate(canvas: Canvas, throw: Throw, has_landed: bool) -> Canvas:
    """Without its die, which lies over its left end. Until that lands, it gives nothing away."""
    die, title, outcome = DIE_SIZE, throw.title.upper(), throw.outcome
    edge = edge_colour(throw) if has_landed else MUTED
    size = 29
    versus, _, number = throw.against.partition(" ")
    parts = [
        (throw.working, size, False, TEXT),
        (str(throw.total), size, True, mix(edge, TEXT, 0.3)),
        (versus, 18, False, MUTED),
        (number, size, True, TEXT),
    ]
    parts = [part for part in parts if part[0]]
    summed = sum(canvas.width(text, points, bold) + size * 0.3 for text, points, bold, _ in parts)
    words = max(canvas.width(title, 14, True), canvas.width(outcome.text, 16, True))
    width = max(summed, min(_WIDEST, words))
    picture = _blank(canvas, die + width + 26, die + 4)
    box = FRect(die * 0.45, 5, picture.rect.width - die * 0.45, picture.rect.height - 10)
    picture.box(box, INK, radius=13, cut=True)
    picture.box(box.inflate(-4, -4), mix(INK, edge, 0.17), edge, line=2, radius=12, cut=True)
    x, y = die + 8.0, box.y + 19
    picture.text(title, (x, y), 14, HEADING, bold=True, most=width + 2)
    y += 27
    if not has_landed:
        picture.text(throw.against, (x, y), size, MUTED, bold=True)
        return picture
    picture.text(outcome.text, (x, y + 28), 16, bold=True, most=width + 2)
    for text, points, bold, colour in parts:
        x = picture.text(text, (x, y + (size - points) / 3), points, colour, bold=bold).right + size * 0.3
    return picture


def card_size(canvas: Canvas, crash: CrashCard) -> tuple[float, float]:
    return _CARD_WIDTH, _title(canvas, crash).height + sum(map(_height, crash.rows)) + 22


def card(canvas: Canvas, crash: CrashCard, sides: Sides) -> Canvas:
    title, picture = _title(canvas, crash), _blank(canvas, *card_size(canvas, crash))
    picture.box(picture.rect, INK, radius=15, cut=True)
    picture.box(picture.rect.inflate(-4, -4), PANEL, MUTED, line=1.4, radius=14, cut=True)
    y = title.draw(picture, 15, 9, sides) + 3
    for number, row in enumerate(crash.rows, 1):
        _paint_row(picture, number, row, y)
        y += _height(row)
    return picture


def _title(canvas: Canvas, crash: CrashCard) -> Prose:
    return Prose(canvas, crash.title, _CARD_WIDTH - 30, 20)


def _height(row: CrashRow) -> int:
    """Several dice go on lines of their own."""
    return _ROW + (22 * ceil(len(row.dice) / _DICE_ACROSS) if len(row.dice) > 1 else 0)


def _paint_row(picture: Canvas, number: int, row: CrashRow, top: float) -> None:
    y, (verdict, tone) = top + _ROW / 2, (row.verdict.text, row.verdict.tone)
    if tone is Tone.DIRE:
        picture.fill((4, top, _CARD_WIDTH - 8, _height(row)), mix(INK, DANGER, 0.28))
    picture.box((14, y - 9, 19, 19), RULE, radius=9)
    picture.text(str(number), (23.5, y), 13, bold=True, anchor="center")
    colour = mix(_EDGES.get(tone, MUTED), TEXT, 0.35)
    right = picture.text(verdict, (_CARD_WIDTH - 14, y), 14, colour, bold=True, anchor="midright").left - 6
    room = right - 40 - picture.width(row.detail, 14) - (34 if len(row.dice) == 1 else 6)
    x = picture.text(row.label, (40, y), 14, bold=True, most=room).right + 5
    if len(row.dice) == 1:
        x = max(x, min(114, 45 + room))
        Prose(picture, TextLine(row.dice), 30).draw(picture, x, top + 0.5)
        x += 29
    else:
        for place, die in enumerate(row.dice):
            _paint_small_die(
                picture,
                die,
                Vector2(40, y + 12) + Vector2(23 * (place % _DICE_ACROSS), 22 * (place // _DICE_ACROSS)),
            )
    picture.text(row.detail, (x, y), 14, MUTED)


def _paint_small_die(picture: Canvas, die: Die, corner: Vector2) -> None:
    picture.box((corner, (20, 19)), TEXT, radius=4)
    picture.text(str(die.face), corner + Vector2(10, 9), 14, INK, bold=True, anchor="center")


def callout(canvas: Canvas, called: Callout, is_a_machines: bool, sides: Sides) -> Canvas:
    """A change of hit points is a large figure over its note. Anything else is a word on a plate."""
    if called.note is None:
        return _word(canvas, Words(called.text, called.tone))
    size = (62 if is_a_machines else 42) if called.text[-1].isdigit() else 34
    colour = TONES[Tone.GOOD] if called.tone is Tone.GOOD else (255, 255, 255)
    figure, note = _outlined(canvas, called.text, size, colour), Prose(canvas, called.note, 260, 15)
    width, height = figure.width / canvas.scale, figure.height / canvas.scale
    picture = _blank(canvas, max(width, note.width + 16), height + note.height + 6)
    picture.texts.append((called.text, picture.image(figure, picture.rect.midtop, "midtop")))
    under = FRect(picture.rect.centerx - note.width / 2 - 8, height + 1, note.width + 16, note.height + 5)
    picture.box(under, INK, radius=5)
    note.draw(picture, under.x + 8, under.y + 2, sides)
    return picture


def _word(canvas: Canvas, word: Words) -> Canvas:
    picture = _blank(canvas, min(300, canvas.width(word.text, 19, True)) + 20, 30)
    fill, ink = (DANGER, INK) if word.tone is Tone.DIRE else (INK, TONES[word.tone])
    picture.box(picture.rect, fill, INK, line=2)
    picture.text(word.text, (picture.rect.centerx, 14), 19, ink, bold=True, anchor="center", most=301)
    return picture


def _outlined(canvas: Canvas, text: str, size: int, colour: Colour) -> pygame.Surface:
    """At a slant. The typeface's own minus is too short to read at a glance."""
    text = text.replace("−", "–")
    face, shadow = (typesetting.render(text, canvas.px(size), True, each) for each in (colour, INK))
    inked, rim = face.get_bounding_rect(), canvas.px(size / 13)
    figure = pygame.Surface(inked.inflate(2 * rim + 2, 2 * rim + 2).size, pygame.SRCALPHA)
    for degrees in range(0, 360, 30):
        figure.blit(shadow, Vector2(rim + 1) + round(Vector2(rim, 0).rotate(degrees)), inked)
    figure.blit(face, Vector2(rim + 1), inked)
    return pygame.transform.rotozoom(figure, 5, 1)


def _blank(canvas: Canvas, width: float, height: float) -> Canvas:
    return Canvas(pygame.Surface((canvas.px(width), canvas.px(height)), pygame.SRCALPHA), canvas.scale)
