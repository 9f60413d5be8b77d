"""The panel of the turn in progress: what is spent, what a hovered move would spend, and End turn."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from pygame import FRect

from game.client.ui.canvas import Canvas, Spot
from game.client.ui.prose import paragraph
from game.client.ui.widgets import DIM, Action, button, heading, meter
from game.match.match import Choice
from game.paint.shapes import css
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

SIZE = (950, 122)
_TILE = (136, 72)
_MIDDLE = 450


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
            heading(canvas, self.sheet.title, 18, 21, 3 * _TILE[0] + 8)
            for number, tile in enumerate(self.sheet.tiles):
                self._paint_tile(canvas, FRect((18 + number * (_TILE[0] + 4), 38), _TILE), tile)
            match self.sheet.gauge:
                case RigGauge(remark, bands):
                    heading(canvas, "Speed", _MIDDLE, 21, 300, remark)
                    for band in bands:
                        self._paint_band(canvas, band)
                case VehicleGauge() as gauge:
                    _paint_speed(canvas, gauge)
                case PlaceNote() as note:
                    _paint_place(canvas, note)
        elif self.outcome:
            canvas.text(self.outcome.headline, (24, 44), 26, bold=True, most=720)
            canvas.text(self.outcome.text, (24, 80), 16, MUTED, most=720)
        x = SIZE[0] - 184
        button(
            canvas,
            "undo",
            (x, 14, 120, 40),
            "Undo",
            self.undo,
            icon="undo",
            tip="Take back the last move (Ctrl+Z)",
        )
        button(canvas, "redo", (x + 124, 14, 42, 40), action=self.redo, icon="redo", tip="Redo (Ctrl+Y)")
        if self.outcome:
            button(canvas, "result", (x, 61, 166, 49), "Result", self.show_result, primary=True, size=18)
            return
        end = partial(self.act, (End(),)) if self.act else None
        button(
            canvas,
            "end",
            (x, 61, 166, 49),
            "End turn",
            end,
            key="Enter",
            about=(End(),),
            primary=True,
            size=18,
        )

    def _paint_tile(self, canvas: Canvas, rect: FRect, tile: ResourceTile) -> None:
        resource, is_spent = tile.resource, tile.status is Spending.SPENT
        colour = DIM if is_spent else BANDS[tile.band] if tile.band else TEXT
        if is_spent:
            canvas.box(rect, mix(PANEL, INK, 0.4), RULE)
            canvas.hatch(rect.inflate(-6, -6), mix(PANEL, RULE, 0.45))
        elif tile.status is Spending.PLANNED:
            shape = f'x="1" y="1" width="{rect.width - 2}" height="{rect.height - 2}" rx="6"'
            paint = f'fill="{css(mix(colour, PANEL, 0.84))}" stroke="{css(colour)}" stroke-width="2"'
            canvas.svg(rect, f'<rect {shape} {paint} stroke-dasharray="6 4"/>')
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
        canvas.box((rect.x + 8, rect.y + 9, 26, 26), colour, radius=13)
        canvas.icon(resource, (rect.x + 21, rect.y + 22), 16, INK)
        canvas.text(resource.title(), (rect.x + 41, rect.y + 15), 15, ink, bold=True)
        canvas.text(tile.status.title(), (rect.x + 41, rect.y + 33), 14, status)
        canvas.text(tile.detail, (rect.x + 10, rect.y + 56), 14, ink, most=rect.width - 14)

    def _paint_band(self, canvas: Canvas, tile: BandTile) -> None:
        band, reached, planned, caption, choice = tile
        rect, colour, hovered = FRect(_MIDDLE + (band - 1) * 99, 38, 106, 50), BANDS[band], False
        if choice and self.act:
            reach = rect.inflate(0, 20).move(0, 10)
            hovered = canvas.spot(Spot("segment", reach, partial(self.act, choice), about=choice))
        notch = "M1 1" if band is Band.CRUISING else "M1 49L12 25L1 1"
        fill = colour if reached else mix(colour, PANEL, 0.7 if hovered else 0.86)
        edge = colour if reached or planned else mix(colour, PANEL, 0.5)
        dashes = 'stroke-dasharray="6 4"' if planned and not reached else ""
        paint = f'fill="{css(fill)}" stroke="{css(edge)}" stroke-width="{2 if planned else 1.3}" {dashes}'
        canvas.svg(rect, f'<path d="{notch}H93L104 25L93 49H1Z" {paint}/>')
        ink: Colour = INK if reached else colour if planned else mix(colour, PANEL, 0.25)
        canvas.icon(f"chevron-{band:d}", (rect.centerx, rect.y + 14), 18, ink)
        canvas.text(terms.BANDS[band], (rect.centerx, rect.y + 34), 15, ink, bold=True, anchor="center")
        ink = TEXT if reached else colour if planned else MUTED
        canvas.text(caption, (rect.centerx - 2, rect.bottom + 14), 14, ink, anchor="center")


def _paint_speed(canvas: Canvas, gauge: VehicleGauge) -> None:
    heading(canvas, "Speed", _MIDDLE, 21, 300)
    canvas.text(gauge.headline, (_MIDDLE, 50), 18, bold=True)
    meter(canvas, (_MIDDLE, 68, 300, 12), gauge.feet, max(1, gauge.speed), BANDS[Band.CRUISING])
    canvas.text(gauge.note, (_MIDDLE, 98), 14, MUTED)


def _paint_place(canvas: Canvas, note: PlaceNote) -> None:
    heading(canvas, note.place, _MIDDLE, 21, 300)
    canvas.text(note.weapon, (_MIDDLE, 48), 15, bold=True, most=300)
    paragraph(canvas, note.summary, _MIDDLE, 61 if note.weapon else 40, 300, 14, Tone.MUTED)
