"""The panel of the turn in progress: what is spent, what a hovered move would spend, and End turn."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from pygame import FRect

from game.client.ui.canvas import Canvas, Spot
from game.client.ui.keyboard import cap
from game.client.ui.prose import paragraph
from game.client.ui.widgets import DIM, Action, button, meter
from game.match.match import Choice
from game.paint.shapes import css, open_rect
from game.palette import ACCENT, BANDS, INK, MUTED, PANEL, RAISED, RULE, TEXT, Colour, mix
from game.rules.commands import End
from game.rules.driving.helm import Resource
from game.rules.units.unit import Band
from game.view.scene import Outcome
from game.view.turn_sheet import (
    BandTile,
    PlaceNote,
    ResourceTile,
    RigGauge,
    Spending,
    TurnSheet,
    VehicleGauge,
)
from game.words import terms
from game.words.text import Tone

SIZE = (900, 104)
ACTIONS = (12, 9, 726, 30)
"""Where the offers go."""
_TOP, _TILE = 44, (136, 51)
_MIDDLE, _RIGHT = 436, 748


@dataclass(frozen=True, slots=True)
class TurnPanel:
    sheet: TurnSheet | None
    outcome: Outcome | None
    act: Callable[[Choice], object] | None
    """None while the turn is not this seat's."""
    pick_payer: Callable[[Resource], object]
    undo: Action | None
    redo: Action | None
    show_result: Action

    def paint(self, canvas: Canvas) -> None:
        canvas.panel(canvas.rect)
        if self.sheet:
            for number, tile in enumerate(self.sheet.tiles):
                self._paint_tile(canvas, FRect((12 + number * (_TILE[0] + 4), _TOP), _TILE), tile)
            match self.sheet.gauge:
                case RigGauge(bands):
                    for band in bands:
                        self._paint_band(canvas, band)
                case VehicleGauge() as gauge:
                    _paint_speed(canvas, gauge)
                case PlaceNote() as note:
                    _paint_place(canvas, note)
        elif self.outcome:
            canvas.text(self.outcome.headline, (20, 56), 20, bold=True, most=_RIGHT - 30)
            canvas.text(self.outcome.text, (20, 82), 15, MUTED, most=_RIGHT - 30)
        tip = f"Take back the last move ({cap('Ctrl+Z')})" if self.undo else "There is nothing to undo"
        button(canvas, "undo", (_RIGHT, 9, 100, 30), "Undo", self.undo, icon="undo", tip=tip, size=14)
        tip = f"Redo ({cap('Ctrl+Y')})" if self.redo else "There is nothing to redo"
        button(canvas, "redo", (_RIGHT + 104, 9, 36, 30), action=self.redo, icon="redo", tip=tip, size=14)
        place = _RIGHT, _TOP, 140, _TILE[1]
        if self.outcome:
            button(canvas, "result", place, "Result", self.show_result, primary=True, size=18)
            return
        end, why = (partial(self.act, (End(),)), None) if self.act else (None, "It is not your turn")
        about = (End(),) if self.act else None
        button(canvas, "end", place, "End turn", end, key="Enter", tip=why, about=about, primary=True)

    def _paint_tile(self, canvas: Canvas, rect: FRect, tile: ResourceTile) -> None:
        resource, is_spent = tile.resource, tile.status is Spending.SPENT
        colour = DIM if is_spent else BANDS[tile.band] if tile.band else TEXT
        if is_spent:
            canvas.box(rect, mix(PANEL, INK, 0.4), RULE)
            canvas.hatch(rect.inflate(-6, -6), mix(PANEL, RULE, 0.45))
        elif tile.status is Spending.PLANNED:
            shape = f'd="{open_rect(1, 1, rect.width - 2, rect.height - 2, 6)}"'
            paint = f'fill="{css(mix(colour, PANEL, 0.84))}" stroke="{css(colour)}" stroke-width="2"'
            canvas.svg(rect, f'<path {shape} {paint} stroke-dasharray="7 4"/>')
        else:
            canvas.box(rect, RAISED, RULE, line=1.4)
        if tile.pays_next:
            canvas.box(rect, None, mix(ACCENT, PANEL, 0.3), line=1.4)
        tip = f"Click to have the {terms.RESOURCES[resource]} pay for the next segment."
        if tile.may_pay and canvas.spot(
            Spot(f"pay:{resource}", rect, partial(self.pick_payer, resource), tip)
        ):
            canvas.box(rect, None, ACCENT, line=2)
        ink, status = MUTED if is_spent else TEXT, colour if tile.status is Spending.PLANNED else MUTED
        canvas.box((rect.x + 7, rect.y + 6, 22, 22), colour, radius=11)
        canvas.icon(resource, (rect.x + 18, rect.y + 17), 14, INK)
        canvas.text(resource.title(), (rect.x + 35, rect.y + 16), 15, ink, bold=True)
        canvas.text(tile.caption, (rect.x + 8, rect.y + 38), 14, status, most=rect.width - 11)

    def _paint_band(self, canvas: Canvas, tile: BandTile) -> None:
        band, reached, planned, caption, choice = tile
        rect, colour, hovered = FRect(_MIDDLE + (band - 1) * 99, _TOP, 106, 50), BANDS[band], False
        if choice and self.act:
            hovered = canvas.spot(Spot("segment", rect, partial(self.act, choice), about=choice))
        notch = "M1 49V1" if band is Band.CRUISING else "M1 49L12 25L1 1"
        fill = colour if reached else mix(colour, PANEL, 0.7 if hovered else 0.86)
        edge = colour if reached or planned else mix(colour, PANEL, 0.5)
        dashes = 'stroke-dasharray="6 4"' if planned and not reached else ""
        paint = f'fill="{css(fill)}" stroke="{css(edge)}" stroke-width="{2 if planned else 1.3}" {dashes}'
        canvas.svg(rect, f'<path d="{notch}H93L104 25L93 49H1.2" {paint}/>')
        ink: Colour = INK if reached else colour if planned else mix(colour, PANEL, 0.25)
        if caption:
            canvas.text(caption, (rect.centerx + 1, rect.y + 14), 14, ink, anchor="center")
        else:
            canvas.icon(f"chevron-{band:d}", (rect.centerx, rect.y + 14), 18, ink)
        canvas.text(terms.BANDS[band], (rect.centerx + 2, rect.y + 34), 15, ink, bold=True, anchor="center")


def _paint_speed(canvas: Canvas, gauge: VehicleGauge) -> None:
    canvas.text(gauge.headline, (_MIDDLE, _TOP + 8), 15, bold=True)
    meter(canvas, (_MIDDLE, _TOP + 22, 300, 9), gauge.feet, gauge.speed, BANDS[Band.CRUISING])
    canvas.text(gauge.note, (_MIDDLE, _TOP + 43), 14, MUTED)


def _paint_place(canvas: Canvas, note: PlaceNote) -> None:
    canvas.text(note.title, (_MIDDLE, _TOP + 7), 15, bold=True, most=300)
    room = FRect(_MIDDLE, _TOP + 16, 304, 38)
    with canvas.clipped(room):
        is_cut = paragraph(canvas, note.summary, room.x, room.y, room.width, 14, Tone.MUTED) > room.bottom + 1
    if is_cut:
        canvas.spot(Spot("place", room, tip=note.summary))
