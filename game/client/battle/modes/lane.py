"""Drawing the lane ahead of a machine, tinted by segment."""

from itertools import groupby

from pygame import FRect, Vector2

from game.client.battle import marks
from game.client.battle.camera import Camera
from game.client.palette import BANDS, INK, ROLLOVER, TEXT, WOBBLE, Colour, mix
from game.client.ui.canvas import Canvas
from game.client.ui.shapes import css
from game.rules.course import Lane, Stride
from game.rules.helm import SEGMENTS, Resource
from game.rules.refusal import Reason
from game.rules.terrain import Terrain
from game.rules.units import Band
from game.words import terms
from game.words.text import plural, sentence

RAM: Colour = mix(ROLLOVER, TEXT, 0.12)


class LanePicture:
    """A lane on the screen. Step 0 is the machine itself, and step n its place after n strides."""

    def __init__(self, camera: Camera, lane: Lane, span: int) -> None:
        self.camera, self.lane, self.span = camera, lane, span
        self.ahead = marks.heading(lane.start.facing)
        self.right = self.ahead.rotate(90)

    @property
    def half_width(self) -> float:
        return self.span * self.camera.square / 2

    @property
    def stride(self) -> float:
        """A step's length in design units."""
        return self.camera.square * Vector2(self.lane.start.facing.step).length()

    @property
    def sides(self) -> list[Vector2]:
        """Where labels go: beside the lane, and above it if they can."""
        across = [Vector2(round(side.x), round(side.y)) for side in (self.right, -self.right)]
        return sorted(across, key=lambda side: (side.y, side.x))

    def centre(self, step: float) -> Vector2:
        start = self.lane.start
        return self.camera.to_screen(
            Vector2(start.at) + Vector2(self.span / 2) + Vector2(start.facing.step) * step
        )

    def footprint(self, step: float) -> FRect:
        return marks.spot_rect(self.centre(step), 2 * self.half_width)

    def locate(self, pointer: Vector2) -> tuple[float, float]:
        """The step that puts the nose on a screen point, and how many design units to the right it is."""
        offset = pointer - self.tile(0)
        return offset.dot(self.ahead) / self.stride, offset.dot(self.right)

    def colour(self, stride: Stride) -> Colour:
        return BANDS[stride.spent.band or Band.CRUISING]

    def draw(self, canvas: Canvas, placer: marks.Placer, planned: int, lost: bool, ram: bool = False) -> None:
        """Steps up to `planned` are solid. Those beyond are faint, and hatched if a turn would lose them."""
        seen = canvas.rect.inflate(8 * self.half_width, 8 * self.half_width)
        steps = [
            (n, stride) for n, stride in enumerate(self.lane.strides, 1) if seen.collidepoint(self.tile(n))
        ]
        for number, stride in steps:
            colour = RAM if ram and number <= planned else self.colour(stride)
            self._draw_tile(canvas, self.tile(number), colour, number <= planned, lost, stride.difficult)
            placer.take(
                marks.spot_rect(self.tile(number), self.half_width * (1.5 if stride.facing % 2 else 2))
            )
        size = min(15, self.half_width * 0.55)
        for number, stride in steps if self.camera.square >= 13 else ():
            solid = number <= planned
            ink = INK if solid else TEXT
            if number == len(self.lane.strides) or 0 <= planned - number <= self.span:
                continue
            if number % 4 == 0 and self.half_width >= 20:
                text = f"{self.lane.feet(stride)} ft"
                if not solid:
                    plate = FRect(0, 0, canvas.width(text, 14, True) + 8, 19)
                    plate.center = self.tile(number)
                    canvas.box(plate, INK, radius=4, opacity=0.7)
                canvas.text(text, self.tile(number), 14, ink, bold=True, anchor="center")
            elif number % 4 == 2:
                ink = mix(self.colour(stride), INK, 0.65) if solid else self.colour(stride)
                count, degrees = max(1, stride.spent.band), stride.facing.degrees
                marks.chevrons(canvas, self.tile(number), degrees, size, ink, count, keyline=not solid)
        if self.lane.strides:
            end = self.tile(len(self.lane.strides) + 0.5)
            reach = self.right * (self.half_width + 2)
            canvas.line(end - reach, end + reach, self.colour(self.lane.end), 5)

    def label(self, canvas: Canvas, placer: marks.Placer, turning_at: int | None) -> None:
        """Name each segment, and whatever ends the lane."""
        numbered = enumerate(self.lane.strides, 1)
        for band, group in groupby(numbered, key=lambda each: each[1].spent.band):
            steps = list(group)
            if not band:
                continue
            spent = steps[0][1].spent
            payer = next(each for each in Resource if spent.use_of(each) is SEGMENTS[band - 1])
            detail = plural(len(steps), "square")
            if any(stride.difficult for _, stride in steps):
                detail += ", some difficult"
            if turning_at is not None and steps[0][0] > turning_at:
                detail = "lost if you turn here"
            title = f"{terms.BANDS[band]} · {sentence(terms.RESOURCES[payer])}"
            for share in (0.5, 0.75, 0.3, 0.95):
                anchor = marks.spot_rect(self.tile(steps[int(len(steps) * share)][0]), 2 * self.half_width)
                if anchor.colliderect(canvas.rect) and marks.plate(
                    canvas,
                    placer,
                    anchor,
                    title,
                    detail,
                    colour=BANDS[band],
                    badge=f"{band:d}",
                    sides=self.sides,
                ):
                    break
        if name := self._obstacle():
            end = marks.spot_rect(self.tile(len(self.lane.strides) + 0.5), self.half_width)
            ahead = Vector2(self.lane.start.facing.step)
            feet = self.lane.feet(self.lane.end)
            detail = f"after {feet} ft" if feet else "dead ahead"
            marks.plate(
                canvas, placer, end, name, detail, colour=WOBBLE, icon="warning", sides=[ahead, *self.sides]
            )

    def _obstacle(self) -> str | None:
        stop = self.lane.stop
        if stop is None:
            return None
        obstacle = stop.facts.get("obstacle")
        if isinstance(obstacle, Terrain):
            return sentence(obstacle.label)
        names = {
            Reason.CHASM: "Chasm",
            Reason.EDGE: "Map edge",
            Reason.TETHERED: "Tether",
            Reason.NO_FUEL: "No fuel",
        }
        return names.get(stop.reason)

    def tile(self, step: float) -> Vector2:
        """The middle of the ground that the nose covers in a step."""
        return self.centre(step - 0.5) + self.ahead * self.half_width

    def _draw_tile(
        self, canvas: Canvas, at: Vector2, colour: Colour, solid: bool, lost: bool, difficult: bool
    ) -> None:
        facing, wide = self.lane.start.facing, self.half_width
        long = self.stride / 2
        fill, opacity = (colour, 0.86) if solid else (mix(colour, INK, 0.5 if lost else 0.28), 0.5)
        edges = f'd="M{-wide} {-long}V{long}M{wide} {-long}V{long}" fill="none"'
        dashes = "" if solid else f'stroke-dasharray="{long * 0.6} {long * 0.4}"'
        tick = min(7, wide / 4)
        ground = f'x="{-wide}" y="{-long}" width="{2 * wide}" height="{2 * long}"'
        ticks = f'd="M{-wide} {1 - long}h{tick}M{wide} {1 - long}h{-tick}"'
        body = (
            f'<rect {ground} fill="{css(fill)}" opacity="{opacity}"/>'
            f'<path {edges} stroke="{css(INK)}" stroke-width="4.5"/>'
            f'<path {edges} stroke="{css(colour)}" stroke-width="2" {dashes}/>'
            f'<path {ticks} stroke="{css(INK if solid else colour)}" stroke-width="1.5"/>'
        )
        if lost and not solid:
            lines = "".join(f"M{wide * n / 3} {long}l{wide / 3} {-2 * long}" for n in range(-3, 3))
            body += f'<path d="{lines}" stroke="{css(colour)}" stroke-opacity="0.45" stroke-width="1.5"/>'
        if difficult:
            dots = (
                f'<circle cx="{wide * x}" cy="{long * y}" r="{min(2.6, long / 4)}"/>'
                for x in (-0.65, 0.65)
                for y in (-0.5, 0.5)
            )
            body += f'<g fill="{css(INK)}" opacity="0.75">{"".join(dots)}</g>'
        if facing.is_diagonal:
            size = Vector2(2**0.5 * (wide + long) + 8)
        else:
            size = Vector2(2 * wide + 8, 2 * long) if facing.step[1] else Vector2(2 * long, 2 * wide + 8)
        turned = f"translate({size.x / 2} {size.y / 2}) rotate({facing.degrees})"
        canvas.svg((at - size / 2, size), f'<g transform="{turned}">{body}</g>')
