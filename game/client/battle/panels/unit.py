"""The panel that describes one machine or creature."""

from collections.abc import Sequence
from dataclasses import dataclass

import pygame
from pygame import FRect

from game.client.pages.remarks import draw_notes
from game.client.ui import typesetting
from game.client.ui.canvas import Canvas, Spot
from game.client.ui.prose import TONES, paragraph
from game.client.ui.widgets import heading, meter, scrolled
from game.paint import art, shapes, unit_art
from game.paint.liveries import Liveries
from game.palette import HEADING, INK, MUTED, PANEL, RAISED, SKID, TEXT, WOBBLE, Colour, mix
from game.rules.units.stats import Cover
from game.view.unit_sheet import (
    Berth,
    FeatureRow,
    Footnote,
    Heading,
    ImportNotes,
    KeyNumber,
    Readiness,
    UnitSheet,
)
from game.words.text import Tone

WIDTH = 262
_LEFT, _INNER = 16, WIDTH - 32
_HEAD, _NAME = 96, 148
_COVERS = {
    Cover.NONE: ("cover-none", "No cover"),
    Cover.HALF: ("cover-half", "Half cover"),
    Cover.THREE_QUARTERS: ("cover-three-quarters", "¾ cover"),
    Cover.TOTAL: ("cover-total", "Total cover"),
}
_INKS = {**TONES, Tone.STRONG: HEADING}


@dataclass(frozen=True, slots=True)
class UnitPanel:
    sheet: UnitSheet
    liveries: Liveries

    @property
    def colour(self) -> Colour:
        return self.liveries.colour(self.sheet.side)

    def paint(self, canvas: Canvas) -> None:
        """The panel is as tall as its contents, and scrolls if that is taller than the canvas."""
        body = Canvas(pygame.Surface(canvas.surface.size, pygame.SRCALPHA), canvas.scale, canvas.memory)
        room = FRect(0, _HEAD + 4, WIDTH - 3, canvas.rect.height - _HEAD - 16)
        room.height = min(room.height, scrolled(body, "unit", room, lambda y: self._body(body, y)))
        canvas.panel((0, 0, WIDTH, room.bottom + 12))
        self._head(canvas)
        canvas.spot(Spot("unit:head", FRect(0, 0, WIDTH, _HEAD), about=self.sheet.name))
        canvas.surface.blit(body.surface, canvas.pixels(room), canvas.pixels(room))
        canvas.spots += body.spots
        canvas.texts += body.texts

    def _head(self, canvas: Canvas) -> None:
        sheet = self.sheet
        with canvas.clipped((0, 0, WIDTH, _HEAD)):
            canvas.box((3.5, 3.5, WIDTH - 7, _HEAD + 30), mix(self.colour, INK, 0.76), radius=13, cut=True)
        canvas.fill((3.5, _HEAD, WIDTH - 7, 2), self.colour)
        if isinstance(sheet.art, tuple):
            hull, look = sheet.art
            picture = unit_art.hull_picture(hull, self.colour, canvas.px(88), 90, look)
        else:
            picture = art.portrait(sheet.name, self.colour, canvas.px(72), sheet.art)
        canvas.image(picture, (WIDTH - 52, _HEAD / 2 + 2))
        _draw_name(canvas, sheet.name.upper())
        for number, text in enumerate((sheet.kind, sheet.speed)):
            fitted = text if canvas.width(text, 14) <= 140 else text.split(" · ")[0]
            canvas.text(fitted, (_LEFT, 57 + 20 * number), 14, mix(self.colour, TEXT, 0.6), most=140)

    def _body(self, canvas: Canvas, y: float) -> float:
        sheet, (hp, most, _) = self.sheet, self.sheet.health
        canvas.text("HP", (_LEFT, y + 18), 14, HEADING, bold=True)
        edge = canvas.text(
            f" / {most}{sheet.hp_star}", (_LEFT + _INNER, y + 19), 15, MUTED, anchor="midright"
        ).left
        canvas.text(str(hp), (edge, y + 17), 20, bold=True, anchor="midright")
        meter(canvas, (_LEFT, y + 34, _INNER, 11), hp, most, self.colour)
        y = _figures(canvas, sheet.figures, y + 56)
        for row in sheet.rows:
            match row:
                case Heading(title, note):
                    heading(canvas, title, _LEFT, y + 13, _INNER, note)
                    y += 28
                case FeatureRow():
                    y = _feature(canvas, row, y)
                case Readiness():
                    y = _readiness(canvas, row, y)
                case Berth():
                    y = self._berth(canvas, row, y)
                case Footnote(text):
                    y = paragraph(canvas, text, _LEFT, y, _INNER, 14, Tone.MUTED)
                case ImportNotes(notes):
                    y = draw_notes(canvas, notes, _LEFT, y, _INNER)
        return y

    def _berth(self, canvas: Canvas, berth: Berth, y: float) -> float:
        (role, cover, rider), (shield, label) = berth, _COVERS[berth.cover]
        rect, right = FRect(_LEFT - 5, y, _INNER + 10, 44), _LEFT + _INNER
        if rider and rider.is_acting:
            canvas.box(rect, mix(self.liveries.colour(rider.side), INK, 0.72), radius=5)
        if rider and canvas.width(rider.name, 15, True) + canvas.width(label, 14) > _INNER - 66:
            label = ""
        edge = canvas.text(label, (right, y + 12), 14, TEXT if cover else MUTED, anchor="midright").left
        canvas.icon(shield, (edge - 10, y + 12), 15, TEXT if cover else MUTED)
        if rider is None:
            canvas.box((_LEFT, y + 4, 36, 36), PANEL, mix(MUTED, PANEL, 0.5))
            canvas.text("Empty", (_LEFT + 44, y + 12), 15, MUTED, bold=True)
            canvas.text(role, (_LEFT + 44, y + 32), 14, MUTED, most=_INNER - 44)
            return y + 46
        face = unit_art.portrait(rider, self.liveries.colour(rider.side), canvas.px(36))
        canvas.image(shapes.faded(face, 110) if rider.condition else face, (_LEFT + 18, y + 22))
        if rider.condition:
            canvas.icon(unit_art.icon_for(rider.condition, "warning"), (_LEFT + 18, y + 22), 22, WOBBLE)
        canvas.text(rider.name, (_LEFT + 44, y + 12), 15, bold=True, most=edge - _LEFT - 66)
        edge = canvas.text(f"{rider.hp} HP", (right, y + 32), 14, MUTED, anchor="midright").left
        canvas.text(role, (_LEFT + 44, y + 32), 14, MUTED, most=edge - _LEFT - 48)
        canvas.spot(Spot(f"rider:{rider.name}", rect, tip=rider.tip, about=rider.name))
        return y + 46


def _figures(canvas: Canvas, figures: Sequence[KeyNumber], y: float) -> float:
    x = _LEFT
    for (value, name, qualifier), width in zip(figures, (52, 80, 90), strict=True):
        canvas.box((x, y, width, 68), mix(RAISED, TEXT, 0.03), radius=4)
        canvas.text(value, (x + width / 2, y + 17), 20, bold=True, anchor="center")
        canvas.text(name, (x + width / 2, y + 39), 14, MUTED, anchor="center")
        canvas.text(qualifier, (x + width / 2, y + 55), 14, MUTED, anchor="center")
        x += width + 4
    canvas.icon("cover-total", (_LEFT + 26, y + 56), 13, MUTED)
    return y + 76


def _draw_name(canvas: Canvas, name: str) -> None:
    """As large as fits, or else on two lines."""
    if size := next((size for size in (26, 22, 18, 16) if canvas.width(name, size, True) <= _NAME), None):
        canvas.text(name, (_LEFT, 29), size, bold=True)
        return
    cut = typesetting.fitting(name, _NAME, lambda text: canvas.width(text, 14, True))
    first = name[:cut].rpartition(" ")[0] or name[:cut]
    for y, text in ((20, first), (37, name[len(first) :].strip())):
        canvas.text(text, (_LEFT, y), 14, bold=True, most=_NAME + 2)


def _feature(canvas: Canvas, feature: FeatureRow, y: float) -> float:
    ink, size = _INKS[feature.tone], 15 if canvas.width(feature.name, 15, True) < _INNER - 43 else 14
    canvas.box((_LEFT, y + 3, 34, 34), mix(RAISED, TEXT, 0.06), radius=5)
    canvas.icon(unit_art.icon_for(feature.icon, feature.stand_in), (_LEFT + 17, y + 20), 22, ink)
    canvas.text(feature.name, (_LEFT + 43, y + 10), size, ink, bold=True, most=_INNER - 40)
    return paragraph(canvas, feature.summary, _LEFT + 43, y + 19, _INNER - 40, 14, Tone.MUTED) + 7


def _readiness(canvas: Canvas, readiness: Readiness, y: float) -> float:
    x, ink = _LEFT + 43, WOBBLE if readiness.is_out_of_use else TEXT
    if readiness.heat:
        meter(canvas, (x, y + 1, 66, 8), *readiness.heat, SKID, tick=1)
        x += 74
    canvas.text(readiness.text, (x, y + 4), 14, ink, bold=True, most=_LEFT + _INNER - x)
    return y + 20 if readiness.text else y
