"""Drawing the lane ahead of a machine, tinted by segment."""

from collections.abc import Mapping, Sequence
from functools import lru_cache, partial
from itertools import groupby

import pygame
from pygame import FRect, Vector2

from game.client.board import marks, placing
from game.client.board.camera import Camera
from game.client.board.placing import Placer
from game.client.ui.canvas import Canvas
from game.paint.art.svg import rasterise
from game.paint.shapes import css
from game.palette import BANDS, DANGER, DANGER_TEXT, INK, ROLLOVER, TEXT, WOBBLE, Colour, mix
from game.rules.space.grid import Facing, Square
from game.rules.units.unit import Band
from game.view.lanes import LaneOffer, Stop

RAM: Colour = mix(ROLLOVER, TEXT, 0.12)
_SHIFTS = [Vector2(far, 0).rotate(way) for far in range(16, 240, 16) for way in range(0, 360, 30)]
"""Where to try a hidden handle, nearest first."""


class LanePicture:
    """A lane on the screen. Step 0 is the machine itself, and step n its place after n steps."""

    def __init__(self, camera: Camera, lane: LaneOffer) -> None:
        self.camera, self.lane, self.span = camera, lane, lane.span
        self.ahead = marks.heading(lane.facing)
        self.right = self.ahead.rotate(90)

    @property
    def half_width(self) -> float:
        return self.span * self.camera.square / 2

    @property
    def stride(self) -> float:
        """A step's length in design units."""
        return self.camera.square * Vector2(self.lane.facing.step).length()

    @property
    def sides(self) -> list[Vector2]:
        """Where labels go: beside the lane, and above it if they can."""
        across = [Vector2(round(side.x), round(side.y)) for side in (self.right, -self.right)]
        return sorted(across, key=lambda side: (side.y, side.x))

    def centre(self, step: float) -> Vector2:
        return self.camera.to_screen(
            Vector2(self.lane.stops[0].at) + Vector2(self.span / 2) + Vector2(self.lane.facing.step) * step
        )

    def footprint(self, step: float) -> FRect:
        return placing.spot_rect(self.centre(step), 2 * self.half_width)

    def locate(self, pointer: Vector2) -> tuple[float, float]:
        """The step that puts the nose on a screen point, and how many design units to the right it is."""
        offset = pointer - self.tile(0)
        return offset.dot(self.ahead) / self.stride, offset.dot(self.right)

    def within_reach(self, placer: Placer, handle: FRect, step: int, others: Sequence[FRect] = ()) -> FRect:
        """Bring a step's handle out from under a panel, but not into the lane or onto another handle."""
        if placer.is_clear(handle) or not placer.shows(self.centre(step)):
            return handle
        side = self.right if self.locate(Vector2(handle.center))[1] > 0 else -self.right
        clearance = self.half_width + (abs(side.x) * handle.width + abs(side.y) * handle.height) / 2 + 8
        free = [
            place
            for place in map(handle.move, _SHIFTS)
            if placer.is_clear(place) and place.collidelist(others) < 0
        ]
        for way in (side, -side):
            for place in free:
                if (place.center - self.centre(step)).dot(way) >= clearance:
                    return place
        return handle

    def colour(self, stop: Stop) -> Colour:
        return BANDS[stop.band or Band.CRUISING]

    def draw(
        self,
        canvas: Canvas,
        placer: Placer,
        planned: int,
        ringed: Sequence[FRect],
        lost: bool = False,
        ram: bool = False,
    ) -> None:
        """Steps up to `planned` are solid. Those beyond are faint, and hatched if a turn would lose them."""
        wide, facing, cell = self.half_width, self.lane.facing, self.camera.cell
        seen, first, pace = canvas.rect.inflate(8 * wide, 8 * wide), self.tile(0), self.ahead * self.stride
        steps = [
            (n, stop) for n, stop in enumerate(self.lane.stops) if n and seen.collidepoint(first + pace * n)
        ]
        origin, hop = first * canvas.scale, Vector2(facing.step) * cell
        size, tiles = _tile_size(facing, self.span, cell, canvas.scale), []
        for number, stop in steps:
            solid = number <= planned
            colour = RAM if ram and solid else self.colour(stop)
            look = facing, self.span, canvas.scale, colour, solid, lost and not solid, stop.is_difficult
            tile = canvas.sketch(look, size, partial(_tile_picture, size, cell, *look))
            # Rounding once, and stepping in whole pixels, leaves no seams.
            tiles.append((tile, round(origin - Vector2(tile.size) / 2) + hop * number))
            placer.take(placing.spot_rect(first + pace * number, wide * (1.5 if facing.is_diagonal else 2)))
        canvas.surface.fblits(tiles)
        if self.camera.square >= 13:
            for number, stop in steps:
                under_ghost = planned and planned - number in range(-1, self.span + 1)
                if not (number % 2 or number == self.lane.last or under_ghost):
                    self._mark(canvas, number, stop, number <= planned, ringed)
        for number, stop in steps:
            if stop.slips:
                self._mark_slip(canvas, number)
        if self.lane.last:
            end = self.tile(self.lane.last + 0.5)
            reach = self.right * (self.half_width + 2)
            canvas.line(end - reach, end + reach, self.colour(self.lane.stops[-1]), 5)

    def draw_ribbon(self, canvas: Canvas, rammable: Mapping[Square, bool]) -> None:
        """Along the lane, red where stopping could be rammed. It is broken where that would take a check."""
        width = min(8, self.half_width * 0.45)
        aside = self.sides[0].normalize() * (self.half_width - width / 2 - 1)
        for is_sure, group in groupby(
            enumerate(self.lane.stops[1:], 1), lambda each: rammable.get(each[1].at)
        ):
            steps = [number for number, _ in group]
            if is_sure is None:
                continue
            start, end = self.tile(steps[0] - 0.5) + aside, self.tile(steps[-1] + 0.5) + aside
            marks.bar(canvas, start, end, INK, width + 2)
            for first, last in (
                [(start, end)]
                if is_sure
                else [(self.tile(n - 0.3) + aside, self.tile(n + 0.3) + aside) for n in steps]
            ):
                marks.bar(canvas, first, last, DANGER, width - 1)

    def label_ribbon(self, canvas: Canvas, placer: Placer, rammable: Mapping[Square, bool]) -> None:
        """At its far end, beyond which one is out of reach."""
        steps = [number for number, stop in enumerate(self.lane.stops) if number and stop.at in rammable]
        if steps:
            title = (
                "In ram reach"
                if steps[-1] == self.lane.last
                else f"In ram reach up to {self.lane.stops[steps[-1]].feet} ft"
            )
            for step in steps[::-3][:4]:
                anchor = placing.spot_rect(self.tile(step), 2 * self.half_width)
                if placer.shows(anchor.center) and marks.plate(
                    canvas, placer, anchor, title, colour=DANGER_TEXT, icon="ram", sides=self.sides[::-1]
                ):
                    return

    def label(self, canvas: Canvas, placer: Placer, kept: Band = Band.FULL_TILT) -> None:
        """Name each segment, and whatever ends the lane. A planned turn loses the segments above `kept`."""
        for number, stop in enumerate(self.lane.stops):
            for name, check in stop.slips:
                anchor = placing.spot_rect(self.tile(number), 2 * self.half_width)
                title = f"{name} at {stop.feet} ft"
                marks.plate(
                    canvas, placer, anchor, title, check, colour=WOBBLE, icon="dice", sides=self.sides[::-1]
                )
        for band, first, length, title, detail in self.lane.stretches:
            told = "lost if you turn here" if band > kept else detail
            plate = partial(
                marks.plate, canvas, placer, colour=BANDS[band], badge=f"{band:d}", sides=self.sides
            )
            for share in (0.5, 0.75, 0.3, 0.95):
                anchor = placing.spot_rect(self.tile(first + int(length * share)), 2 * self.half_width)
                if anchor.colliderect(canvas.rect) and plate(anchor, title, told):
                    break
        if obstacle := self.lane.obstacle:
            end = placing.spot_rect(self.tile(self.lane.last + 0.5), self.half_width)
            sides = [Vector2(self.lane.facing.step), *self.sides]
            marks.plate(canvas, placer, end, *obstacle, colour=WOBBLE, icon="warning", sides=sides)

    def _mark_slip(self, canvas: Canvas, number: int) -> None:
        """A bar across the lane, with a die on it."""
        at, reach = self.tile(number), self.right * self.half_width
        marks.bar(canvas, at - reach, at + reach, INK, 9)
        marks.bar(canvas, at - reach, at + reach, WOBBLE, 5)
        size = min(26, 1.3 * self.half_width)
        canvas.box(placing.spot_rect(at, size), INK, WOBBLE, line=2, radius=size / 2)
        canvas.icon("dice", at, size * 0.66, WOBBLE)

    def _mark(self, canvas: Canvas, number: int, stop: Stop, solid: bool, ringed: Sequence[FRect]) -> None:
        """The feet so far, and the band's chevrons, by turns."""
        at, colour = self.tile(number), self.colour(stop)
        if number % 4:
            size, ink = min(15, self.half_width * 0.55), mix(colour, INK, 0.65) if solid else colour
            if placing.spot_rect(at, size).collidelist(ringed) < 0:
                count, degrees = max(1, stop.band), self.lane.facing.degrees
                marks.chevrons(canvas, at, degrees, size, ink, count, keyline=not solid)
        elif self.half_width >= 20:
            text = f"{stop.feet} ft"
            plate = placing.spot_rect(at).inflate(canvas.width(text, 14, True) + 8, 19)
            if plate.collidelist(ringed) < 0:
                if not solid:
                    canvas.box(plate, INK, radius=4, opacity=0.7)
                canvas.text(text, at, 14, INK if solid else TEXT, bold=True, anchor="center")

    def tile(self, step: float) -> Vector2:
        """The middle of the ground that the nose covers in a step."""
        return self.centre(step - 0.5) + self.ahead * self.half_width


def _tile_size(facing: Facing, span: int, cell: int, scale: float) -> tuple[int, int]:
    if facing.is_diagonal:
        side = round(cell * (span / 2**0.5 + 1) + 6 * scale)
        return side, side
    across = span * cell + 2 * round(3 * scale)
    return (across, cell) if facing.step[1] else (cell, across)


@lru_cache(maxsize=256)
def _tile_picture(
    size: tuple[int, int],
    cell: int,
    facing: Facing,
    span: int,
    scale: float,
    colour: Colour,
    solid: bool,
    lost: bool,
    difficult: bool,
) -> pygame.Surface:
    """One step of a lane. Difficult ground is dotted."""
    wide, long = span * cell / 2, cell * Vector2(facing.step).length() / 2
    fill, opacity = (colour, 0.86) if solid else (mix(colour, INK, 0.5 if lost else 0.28), 0.5)
    tick = min(7 * scale, wide / 4)
    ground = f'x="{-wide}" y="{-long}" width="{2 * wide}" height="{2 * long}"'
    edges = f'd="M{-wide} {-long}V{long}M{wide} {-long}V{long}" fill="none"'
    ticks = f'd="M{-wide} {1 - long}h{tick}M{wide} {1 - long}h{-tick}"'
    dashes = "" if solid else f'stroke-dasharray="{long * 0.6} {long * 0.4}"'
    body = (
        f'<rect {ground} fill="{css(fill)}" opacity="{opacity}"/>'
        f'<path {edges} stroke="{css(INK)}" stroke-width="{4.5 * scale}"/>'
        f'<path {edges} stroke="{css(colour)}" stroke-width="{2 * scale}" {dashes}/>'
        f'<path {ticks} stroke="{css(INK if solid else colour)}" stroke-width="{1.5 * scale}"/>'
    )
    if lost:
        lines = "".join(f"M{wide * n / 3} {long}l{wide / 3} {-2 * long}" for n in range(-3, 3))
        body += (
            f'<path d="{lines}" stroke="{css(colour)}" stroke-opacity="0.45" stroke-width="{1.5 * scale}"/>'
        )
    if difficult:
        radius = min(2.6 * scale, long / 4)
        dots = (
            f'<circle cx="{wide * x}" cy="{long * y}" r="{radius}"/>'
            for x in (-0.65, 0.65)
            for y in (-0.5, 0.5)
        )
        body += f'<g fill="{css(INK)}" opacity="0.75">{"".join(dots)}</g>'
    turned = f"translate({size[0] / 2} {size[1] / 2}) rotate({facing.degrees})"
    return rasterise(f'<g transform="{turned}">{body}</g>', size)
