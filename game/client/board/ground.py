"""What lies on the terrain, under the units: zones, doors, tracks and tethers."""

from functools import lru_cache

import pygame
from pygame import Vector2

from game.client.board import marks, placing
from game.client.board.camera import Camera
from game.client.board.placing import Placer
from game.client.board.poses import Lurch, ahead, bearing, slewing
from game.client.board.stage import Stage
from game.client.board.viewport import Viewport
from game.client.ui.canvas import Canvas
from game.paint import shapes
from game.palette import HEADING, INK, TEXT, Colour
from game.view.cues import Motion
from game.view.scene_maker import MOST_TRACKS

_TIMBER: Colour = (0xC2, 0x8A, 0x4A)
_RUBBER = "#1d1518"
_CURVE_STEPS = 500
_MARKING = (Motion.DRIVE, Motion.SWERVE, Motion.SKID)


def draw_tracks(canvas: Canvas, camera: Camera, stage: Stage) -> None:
    if camera.cell < 10:
        return
    (left, top), cell, view = camera.origin, camera.cell, camera.in_view.inflate(8, 8)
    prints, cue = [], stage.cue
    for age, track in enumerate(cue.after.tracks if cue else stage.shown.tracks):
        (x, y), to, span = track.start, track.end, track.span
        if not view.clipline((x, y), to):
            continue
        made = stage.progress if cue and age == 0 and cue.motion in _MARKING else 1
        if track.degrees:
            mark, places = (
                _rubber(max(3, round(cell * span * 0.15))),
                _curves(span, track.heading, track.degrees, track.is_skid),
            )
        else:
            steps = max(abs(to[0] - x), abs(to[1] - y))
            dx, dy = (to[0] - x) // steps, (to[1] - y) // steps
            mark = _tread(canvas, cell, span, round(bearing((dx, dy))) % 180)
            places = [(dx * (number + 0.5), dy * (number + 0.5)) for number in range(steps)]
        mark = shapes.faded(mark, 85 * (3 - 3 * age // MOST_TRACKS))
        across, down = (
            left + (x + span / 2) * cell - mark.width / 2,
            top + (y + span / 2) * cell - mark.height / 2,
        )
        prints += [
            (mark, (across + dx * cell, down + dy * cell)) for dx, dy in places[: int(len(places) * made)]
        ]
    canvas.surface.fblits(prints)


@lru_cache(maxsize=128)
def _curves(span: int, heading: int, degrees: int, is_skid: bool) -> list[tuple[float, float]]:
    """Evenly spaced points that the back wheels pass, in squares from where the machine's middle ends."""
    points, last = [], dict[int, Vector2]()
    for step in range(_CURVE_STEPS + 1):
        done = step / _CURVE_STEPS
        if is_skid:
            lurch = slewing(heading, degrees, span, done)
        else:
            # A rig turns on the spot, so its marks round the corner off.
            way_in, way_out = ahead(heading) * -2.2 * (1 - done) ** 2, ahead(heading + degrees) * done**2
            lurch = Lurch(heading + degrees * done**2, (way_in + way_out) * span)
        for side in (-135, 135):
            wheel = ahead(lurch.degrees + side) * span * 0.42 + lurch.slip
            if side not in last or wheel.distance_to(last[side]) > span * 0.035:
                last[side] = wheel
                points.append((wheel.x, wheel.y))
    return points


@lru_cache(maxsize=32)
def _rubber(pixels: int) -> pygame.Surface:
    """One dab. A run of them overlaps into a dark, soft-edged mark."""
    radius = pixels / 2
    dab = f'<circle cx="{radius}" cy="{radius}" r="{radius}" fill="{_RUBBER}" fill-opacity="0.24"/>'
    return shapes.drawing((pixels, pixels), dab)


def _tread(canvas: Canvas, cell: int, span: int, degrees: int) -> pygame.Surface:
    """One square's length of tyre marks."""
    long, short = round(cell * span * 0.8) + 2, cell + 2
    size = (long + cell // 2,) * 2 if degrees % 90 else (short, long) if degrees else (long, short)

    def draw() -> pygame.Surface:
        length, bars = (2**0.5, 7) if degrees % 90 else (1, 5)
        path = "".join(
            f"M{side * span * 0.3 - span * 0.07} {y}l{span * 0.07} -0.07l{span * 0.07} 0.07"
            for side in (-1, 1)
            for y in ((bar + 0.7) * length / bars - length / 2 for bar in range(bars))
        )
        turned = f"translate({size[0] / 2} {size[1] / 2}) scale({cell}) rotate({degrees})"
        stroke = f'stroke="{_RUBBER}" stroke-width="0.11" stroke-opacity="0.42"'
        return shapes.drawing(size, f'<path d="{path}" fill="none" {stroke} transform="{turned}"/>')

    return canvas.sketch(("tread", span, degrees), size, draw)


def draw_zones(canvas: Canvas, viewport: Viewport) -> None:
    for _, box, goal_of in viewport.stage.shown.zones:
        rect = viewport.camera.rect(box)
        if not rect.colliderect(canvas.rect):
            continue
        if goal_of:
            cell, whole = viewport.camera.cell, canvas.pixels(rect)
            seen = whole.clip(canvas.surface.get_rect())
            xs = range(seen.x - (seen.x - whole.x) % cell, seen.right, cell)
            ys = range(seen.y - (seen.y - whole.y) % cell, seen.bottom, cell)
            canvas.surface.fblits([(_chequer(cell), (x, y)) for x in xs for y in ys])
        colour = viewport.liveries.colour(goal_of) if goal_of else HEADING
        canvas.outline(rect, colour, 2.5)


def label_zones(canvas: Canvas, viewport: Viewport, placer: Placer) -> None:
    for zone in viewport.stage.shown.zones:
        if (rect := viewport.camera.rect(zone.box)).colliderect(canvas.rect):
            marks.plate(canvas, placer, rect, zone.name, icon="flag")


@lru_cache(maxsize=4)
def _chequer(cell: int) -> pygame.Surface:
    tile, half = pygame.Surface((cell, cell), pygame.SRCALPHA), cell // 2
    tile.fill((*INK, 130))
    tile.fill((*TEXT, 150), (0, 0, half, half))
    tile.fill((*TEXT, 150), (half, half, cell - half, cell - half))
    return tile


def draw_doors(canvas: Canvas, camera: Camera, stage: Stage) -> None:
    """A closed door is a bar across its doorway, and an open one hangs aside."""
    view = camera.in_view.inflate(8, 8)
    for door in stage.shown.doors:
        if not view.collidepoint(door.centre):
            continue
        start, end = camera.to_screen(door.start), camera.to_screen(door.end)
        width = max(2, camera.square * 0.22)
        if door.closed:
            canvas.line(start, end, _TIMBER, width)
        else:
            for hinge, other in ((start, end), (end, start)):
                swing = 75 if hinge is start else -75
                canvas.line(hinge, hinge + ((other - hinge) * 0.3).rotate(swing), _TIMBER, width * 0.6)


def draw_tethers(canvas: Canvas, camera: Camera, stage: Stage) -> None:
    def middle(name: str) -> Vector2:
        return camera.to_screen(stage.middle(name))

    for tether in stage.shown.tethers:
        end = middle(tether.target) if tether.target else camera.to_screen(tether.anchor or (0, 0))
        if tether.target:
            # The hook goes at the target's edge, where it hides nothing.
            span = stage.shown.tokens[tether.target].box.width
            end = end.move_towards(middle(tether.rig), span * camera.square / 2 + 8)
        canvas.line(middle(tether.rig), end, HEADING, 2.5)
        canvas.box(placing.spot_rect(end, 22), INK, HEADING, line=1.5, radius=11)
        canvas.icon("grapple-rig", end, 14, HEADING)
