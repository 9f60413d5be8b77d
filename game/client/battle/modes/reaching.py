"""The reach overlay: every place where the helm turn can end. It is also how a vehicle steers by mouse."""

from collections.abc import Mapping
from functools import lru_cache, partial
from itertools import pairwise
from operator import attrgetter

import pygame
from pygame import FRect, Vector2

from game.client.battle.modes.mode import Mode, ModeContext
from game.client.board import marks, placing
from game.client.board.camera import Camera
from game.client.board.placing import Placer
from game.client.board.tokens import ghost
from game.client.ui.canvas import Canvas
from game.client.ui.latest import Latest
from game.client.ui.prose import TONES
from game.match.match import Choice
from game.paint import shapes
from game.palette import DANGER, INK, MUTED, TEXT
from game.rules.space.grid import Box, Square
from game.view.reach import LineOffer, ReachMark, risk_text
from game.words.refusals import Notice
from game.words.text import Tone

_SHAPES = {
    Tone.GOOD: "M0 -1A1 1 0 1 0 0.010 -1Z",
    Tone.WARNING: "M0 -1.3L1.3 0L0 1.3L-1.3 0Z",
    Tone.BAD: "M0 -1.3L1.3 1L-1.3 1Z",
}
_ICONS = {Tone.GOOD: "circle", Tone.WARNING: "diamond", Tone.BAD: "triangle"}


class ReachMode(Mode):
    name = "reach"

    def __init__(self, context: ModeContext) -> None:
        offer, hint = (
            context.prompt.reach(),
            "Click a mark to drive there. Right-click or Tab picks the final facing.",
        )
        super().__init__(context, offer.end or Notice(hint))
        self.machine, self.marks = self.scene.machine(offer.machine), offer.marks
        self.span = self.machine.box.width
        self._runs = [run.move(Vector2(self.span - 1) / 2) for run in marks.strips(self.marks)]
        """The ground under the marks, in few enough pieces to test against in every frame."""
        self._laid_out = Latest(partial(_lay_out, self.camera, self.marks, self._runs, self.span))
        self.risked = offer.risked
        self.legend: dict[Tone, set[float]] = {}
        for mark in sorted(set(self.marks.values()), key=attrgetter("risk")):
            self.legend.setdefault(mark.tone, set()).add(mark.risk)
        self.places = [at for at, mark in self.marks.items() if not mark.is_finish]
        self.at: Square | None = None
        self.lines: list[LineOffer] = []
        """Those to the mark pointed at, the chosen one first."""

    @property
    def field(self) -> FRect:
        xs, ys = zip(*self.marks, strict=True)
        return FRect(min(xs), min(ys), max(xs) - min(xs) + self.span, max(ys) - min(ys) + self.span)

    def point(self, pointer: Vector2) -> None:
        x, y = self.camera.to_board(pointer) - Vector2(self.span / 2)
        near = [(round(x) + dx, round(y) + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)]
        marked = [at for at in near if at in self.marks] or self._finishes(pointer)
        at = min(marked, key=Vector2(x, y).distance_squared_to, default=None)
        if at != self.at:
            self.at, self.lines = at, self.prompt.lines_to(at) if at else []
            self._choose()
        self.pointed = at is not None

    def cycle(self) -> bool:
        self.lines = self.lines[1:] + self.lines[:1]
        self._choose()
        return bool(self.lines)

    def why_not(self, pointer: Vector2) -> Notice:
        return Notice(f"{self.machine.name} cannot get there in this turn. Click one of the marks.")

    def draw_under(self, canvas: Canvas, placer: Placer, hovered: Choice) -> None:
        camera = self.camera
        dots, ground = self._laid_out(camera.origin, camera.cell, camera.in_view.inflate(10, 10))
        canvas.surface.fblits(dots)
        marks.rings(canvas, camera, self.rammable, self.span)
        placer.spared += ground
        if self.lines:
            points = [camera.to_screen(Vector2(at) + Vector2(self.span / 2)) for at in self.lines[0].path]
            for start, end in pairwise(points):
                canvas.line(start, end, TEXT, 3.5)
                placer.take_line(start, end)
            for corner in points[1:-1]:
                canvas.box(
                    placing.spot_rect(corner, 15), TONES[self.lines[0].mark.tone], INK, line=2, radius=7
                )

    def draw_over(self, canvas: Canvas, placer: Placer, hovered: Choice) -> None:
        if not self.lines:
            return
        chosen, *others = self.lines
        rect, tone = self.camera.rect((*chosen.path[-1], self.span, self.span)), chosen.mark.tone
        for other in others:
            at = rect.center + Vector2(other.facing.step) * (rect.width / 2 + 9)
            marks.chevrons(canvas, at, other.facing.degrees, 12, TONES[other.mark.tone])
        ghost(canvas, self.viewport, self.machine, rect, chosen.facing.degrees)
        room = placer.take(rect.inflate(36, 36))
        detail = risk_text([chosen.mark.risk], self.risked)
        detail += f" · {len(self.lines)} facings" if others else ""
        marks.plate(canvas, placer, room, chosen.title, detail, colour=TONES[tone], icon=_ICONS[tone])

    def label(self, canvas: Canvas, placer: Placer, hovered: Choice) -> None:
        """The key to the marks. Their shapes tell the driver's own risk, and a ring the enemy's reach."""
        is_risky, rows = any(map(any, self.legend.values())), self.legend.items()
        keys = [
            (_ICONS[tone], TONES[tone], risk_text(risks, self.risked)) for tone, risks in rows if is_risky
        ]
        keys += [("ring", DANGER, "They can ram here")] if self.rammable else []
        size = sum(canvas.width(text, 14) + 36 for _, _, text in keys) + 6, 26
        anchors = (placing.spot_rect(each) for each in (placer.room.midtop, placer.room.midbottom))
        for anchor, side in zip(anchors, (placing.BELOW, placing.ABOVE), strict=True):
            if keys and (rect := placer.beside(anchor, size, [side], (4, 42, 80))):
                canvas.box(rect, INK, opacity=0.92)
                x = rect.x
                for icon, colour, text in keys:
                    canvas.icon(icon, (x + 16, rect.centery), 14, colour)
                    x = canvas.text(text, (x + 28, rect.centery - 1), 14, MUTED).right + 8
                return

    def _finishes(self, pointer: Vector2) -> list[Square]:
        """The marks stop at a zone's edge, so pointing into it stands for its safest ones."""
        square = self.viewport.square_at(pointer)
        zones = [zone.box for zone in self.scene.zones if zone.box.holds(square)]
        risks = {
            at: mark.risk
            for at, mark in (self.marks.items() if zones else ())
            if mark.is_finish and any(zone.overlaps(Box(*at, self.span, self.span)) for zone in zones)
        }
        return [at for at, risk in risks.items() if risk == min(risks.values())]

    def _choose(self) -> None:
        self.choice = self.lines[0].choice if self.lines else ()
        is_risky = self.lines and self.lines[0].mark.risk
        self.anchor = FRect(self.at, (self.span, self.span)).inflate(3, 3) if self.at and is_risky else None


def _lay_out(
    camera: Camera,
    places: Mapping[Square, ReachMark],
    runs: list[FRect],
    span: int,
    origin: Square,
    cell: int,
    seen: FRect,
) -> tuple[list[tuple[pygame.Surface, tuple[float, float]]], list[FRect]]:
    """The marks in view as they are blitted, and the ground under them."""
    dots, (left, top) = {tone: _dot(tone, cell) for tone in _SHAPES}, origin
    offset = span * cell / 2 - dots[Tone.GOOD].width / 2
    placed = [
        (dots[mark.tone], (left + x * cell + offset, top + y * cell + offset))
        for (x, y), mark in places.items()
        if seen.collidepoint(x, y)
    ]
    return placed, [camera.rect(runs[number]) for number in seen.collidelistall(runs)]


@lru_cache(maxsize=12)
def _dot(tone: Tone, cell: int) -> pygame.Surface:
    radius = max(1.5, cell * 0.19)
    side, fill = round(radius * 3.4), shapes.css(TONES[tone])
    paint = f'fill="{fill}" stroke="{shapes.css(INK)}" stroke-width="0.35" stroke-linejoin="round"'
    turned = f"translate({side / 2} {side / 2}) scale({radius})"
    return shapes.drawing((side, side), f'<path d="{_SHAPES[tone]}" {paint} transform="{turned}"/>')
