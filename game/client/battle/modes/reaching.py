"""The reach overlay: every place where the helm turn can end. It is also how a vehicle steers by mouse."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise

import pygame
from pygame import FRect, Vector2

from game.client.battle.modes.mode import Mode
from game.client.battle.view import Intent, View
from game.client.board import marks, placing
from game.client.board.placing import Placer
from game.client.board.tokens import ghost
from game.client.ui.canvas import Canvas
from game.paint import shapes
from game.palette import CLEAN, INK, MUTED, SKID, TEXT, WOBBLE, Colour
from game.rules.driving.course import Course
from game.rules.driving.helm import Steering
from game.rules.driving.reach import ReachLine, merit, reach, steer_to
from game.rules.space.grid import FACINGS, Box, Square
from game.rules.units.unit import Band
from game.words.refusals import explain
from game.words.text import percent

_SHAPES = {
    CLEAN: "M0 -1A1 1 0 1 0 0.010 -1Z",
    WOBBLE: "M0 -1.3L1.3 0L0 1.3L-1.3 0Z",
    SKID: "M0 -1.3L1.3 1L-1.3 1Z",
}
_ICONS = {CLEAN: "circle", WOBBLE: "diamond", SKID: "triangle"}


class ReachMode(Mode):
    name = "reach"
    _dots: list[tuple[pygame.Surface, tuple[float, float]]]
    _ground: list[FRect]

    def __init__(self, view: View, course: Course) -> None:
        super().__init__(view, "Click a mark to drive there. Right-click or Tab picks the final facing.")
        self.course = course
        self.span = course.machine.size.span
        self.lines = reach(course)
        if len(self.lines) == 1 and (stop := course.lane().stop):
            self.hint = explain(stop)
        best = {at: min(lines.values(), key=merit) for at, lines in self.lines.items()}
        self._marks = {at: _colour(line) for at, line in best.items()}
        self._finishing = {at: line for at, line in best.items() if line.end.finish}
        self._runs = [run.move(Vector2(self.span - 1) / 2) for run in _runs(self._marks)]
        """The ground under the marks, in few enough pieces to test against in every frame."""
        self._laid_for: object = None
        self.legend = {_colour(line): line.risk for line in best.values()}
        self.at: Square | None = None
        self.choices: list[ReachLine] = []
        """The lines to the mark pointed at, the chosen one first."""

    @property
    def field(self) -> FRect:
        xs, ys = zip(*self.lines, strict=True)
        return FRect(min(xs), min(ys), max(xs) - min(xs) + self.span, max(ys) - min(ys) + self.span)

    def point(self, pointer: Vector2) -> None:
        x, y = self.view.camera.to_board(pointer) - Vector2(self.span / 2)
        near = [(round(x) + dx, round(y) + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)]
        marked = [at for at in near if at in self.lines] or self._finishes(pointer)
        at = min(marked, key=Vector2(x, y).distance_squared_to, default=None)
        if at != self.at:
            self.at, self.choices = at, self._choices(at) if at else []
            self._choose()
        self.pointed = at is not None

    def cycle(self) -> bool:
        self.choices = self.choices[1:] + self.choices[:1]
        self._choose()
        return bool(self.choices)

    def draw_under(self, canvas: Canvas, placer: Placer, hovered: Intent) -> None:
        camera = self.view.camera
        if self._laid_for != (laid_for := (camera.origin, camera.cell, canvas.rect)):
            self._laid_for = laid_for
            self._lay_out(canvas)
        canvas.surface.fblits(self._dots)
        placer.spared += self._ground
        if self.choices:
            line = self.choices[0]
            points = [self._centre(at) for at in (self.course.start.at, *line.corners, line.end.at)]
            for start, end in pairwise(points):
                canvas.line(start, end, TEXT, 3.5)
                placer.taken += [placing.spot_rect(start.lerp(end, part / 8), 12) for part in range(9)]
            for corner in points[1:-1]:
                canvas.box(placing.spot_rect(corner, 15), _colour(line), INK, line=2, radius=7)

    def draw_over(self, canvas: Canvas, placer: Placer, hovered: Intent) -> None:
        if not self.choices:
            return
        line = self.choices[0]
        rect = self.view.camera.rect((*line.end.at, self.span, self.span))
        for other in self.choices[1:]:
            facing = other.end.facing
            at = rect.center + Vector2(facing.step) * (rect.width / 2 + 9)
            marks.chevrons(canvas, at, facing.degrees, 12, _colour(other))
        ghost(canvas, self.view, self.course.machine, rect, line.end.facing.degrees)
        placer.take(rect.inflate(36, 36))
        feet = line.end.travelled - self.course.start.travelled
        title = "Finish!" if line.end.finish else f"{feet} ft, facing {line.end.facing.name}"
        detail = f"{percent(line.risk)} mishap" if line.risk else "Safe"
        detail += f" · {len(self.choices)} facings" if self.choices[1:] else ""
        marks.plate(
            canvas,
            placer,
            rect.inflate(36, 36),
            title,
            detail,
            colour=_colour(line),
            icon=_ICONS[_colour(line)],
        )

    def label(self, canvas: Canvas, placer: Placer, hovered: Intent) -> None:
        """The key to the marks, under the hint."""
        if not any(self.legend.values()):
            return
        entries = [
            (colour, f"{percent(risk)} mishap" if risk else "Safe") for colour, risk in self.legend.items()
        ]
        width = sum(canvas.width(text, 14) + 36 for _, text in entries) + 6
        x = canvas.rect.centerx - width / 2
        canvas.box(placer.take(FRect(x, 120, width, 26)), INK, opacity=0.92)
        for colour, text in sorted(entries, key=lambda entry: self.legend[entry[0]]):
            canvas.icon(_ICONS[colour], (x + 16, 133), 13, colour)
            x = canvas.text(text, (x + 28, 132), 14, MUTED).right + 8

    def _lay_out(self, canvas: Canvas) -> None:
        camera = self.view.camera
        (left, top), cell, seen = camera.origin, camera.cell, camera.in_view.inflate(10, 10)
        dots = {colour: _dot(colour, cell) for colour in _SHAPES}
        offset = self.span * cell / 2 - dots[CLEAN].width / 2
        self._dots = [
            (dots[colour], (left + x * cell + offset, top + y * cell + offset))
            for (x, y), colour in self._marks.items()
            if seen.collidepoint(x, y)
        ]
        self._ground = [camera.rect(self._runs[number]) for number in seen.collidelistall(self._runs)]

    def _finishes(self, pointer: Vector2) -> list[Square]:
        """The marks stop at a zone's edge, so pointing into it stands for its safest ones."""
        square = self.view.square_at(pointer)
        zones = [zone for zone in self.view.state.board.zones.values() if zone.holds(square)]
        risks = {
            at: line.risk
            for at, line in self._finishing.items()
            if any(zone.overlaps(Box(*at, self.span, self.span)) for zone in zones)
        }
        return [at for at, risk in risks.items() if risk == min(risks.values())]

    def _choices(self, at: Square) -> list[ReachLine]:
        best = min(self.lines[at].values(), key=merit)
        lines = dict(self.lines[at])
        if (
            not self.course.machine.is_rig
            and isinstance(self.course.steering(best.end), Steering)
            and not best.end.finish
        ):
            for facing in FACINGS:
                commands = (*best.commands, *steer_to(best.end.facing, facing))
                lines[facing] = best._replace(commands=commands, end=best.end._replace(facing=facing))
        return sorted(lines.values(), key=lambda line: (line.end.facing - best.end.facing) % 8)

    def _choose(self) -> None:
        self.intent = self.choices[0].commands if self.choices else ()
        self.anchor = (
            FRect(self.at, (self.span, self.span)).inflate(3, 3) if self.at and self.choices[0].risk else None
        )

    def _centre(self, at: Square) -> Vector2:
        return self.view.camera.to_screen(Vector2(at) + Vector2(self.span / 2))


def _runs(squares: Iterable[Square]) -> list[FRect]:
    """Squares joined into level strips."""
    runs: list[FRect] = []
    for y, x in sorted((y, x) for x, y in squares):
        if runs and runs[-1].topright == (x, y):
            runs[-1].width += 1
        else:
            runs.append(FRect(x, y, 1, 1))
    return runs


def _colour(line: ReachLine) -> Colour:
    if not line.risk:
        return CLEAN
    return SKID if line.end.spent.band is Band.FULL_TILT else WOBBLE


@lru_cache(maxsize=12)
def _dot(colour: Colour, cell: int) -> pygame.Surface:
    radius = max(1.5, cell * 0.19)
    side = round(radius * 3.4)
    paint = (
        f'fill="{shapes.css(colour)}" stroke="{shapes.css(INK)}" stroke-width="0.35" stroke-linejoin="round"'
    )
    turned = f"translate({side / 2} {side / 2}) scale({radius})"
    return shapes.drawing((side, side), f'<path d="{_SHAPES[colour]}" {paint} transform="{turned}"/>')
