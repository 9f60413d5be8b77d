"""Routes on the board."""

from collections.abc import Sequence
from itertools import pairwise

from pygame import FRect, Vector2

from game.client.board import marks, placing
from game.client.board.camera import Camera
from game.client.board.placing import Placer
from game.client.board.tokens import ghost
from game.client.board.viewport import Viewport
from game.client.ui.canvas import Canvas
from game.palette import ACCENT, BANDS, CLEAN, INK, Colour
from game.rules.driving.helm import TurnKind
from game.rules.units.unit import Band
from game.school.coach_advice import Route
from game.view.scene import MachineToken, Scene

COLOURS: dict[TurnKind | None, Colour] = {
    TurnKind.CAREFUL: BANDS[Band.CRUISING],
    TurnKind.FAST: BANDS[Band.FAST],
    TurnKind.DRIFT: BANDS[Band.FULL_TILT],
    TurnKind.FREE: CLEAN,
    None: ACCENT,
}
"""A turn has the colour of the band at which it is made."""

_NOSE = 22
_LABEL = 30
"""No label is small enough to slip through a gap of this size."""


def draw_path(
    canvas: Canvas,
    camera: Camera,
    machine: MachineToken,
    route: Route,
    colour: Colour,
    width: float,
    solid: bool = False,
) -> None:
    """As everywhere on the board, what is only planned is dashed."""
    points = [_rect(camera, machine, at).center for at in route.path]
    for start, end in pairwise(points):
        if start != end and solid:
            canvas.line(start, end, colour, width)
        elif start != end:
            canvas.dashes(start, end, colour, width, 11)
    for corner in points[1:-1]:
        size = round(2 * width + 7)
        canvas.box(placing.spot_rect(corner, size), colour, INK, line=2, radius=size / 2 - 1)


def keep_clear(placer: Placer, camera: Camera, machine: MachineToken, route: Route) -> None:
    """Keep labels off a route."""
    for start, end in pairwise(Vector2(_rect(camera, machine, at).center) for at in route.path):
        pieces = int(start.distance_to(end) // _LABEL) + 1
        placer.taken += (placing.spot_rect(start.lerp(end, piece / pieces), 8) for piece in range(pieces))


def draw_end(
    canvas: Canvas, viewport: Viewport, placer: Placer, machine: MachineToken, route: Route, colour: Colour
) -> None:
    end = end_of(viewport.camera, machine, route)
    placer.take(end.union(end.move(marks.heading(route.facing) * _NOSE)))
    ghost(canvas, viewport, machine, end, route.facing.degrees, colour)


def end_of(camera: Camera, machine: MachineToken, route: Route) -> FRect:
    """On the screen, the footprint where a route stops."""
    return _rect(camera, machine, route.path[-1])


def extent(machine: MachineToken, routes: Sequence[Route], scene: Scene) -> FRect:
    """The squares that a machine and its routes take up, with whatever could ram it where they stop."""
    span = machine.box.width
    names = {ram.machine for route in routes for ram in route.peril.rams}
    rammers = [FRect(token.box) for name, token in scene.tokens.items() if name in names]
    places = [FRect(at, (span, span)) for route in routes for at in route.path]
    return FRect(machine.box).unionall([*places, *rammers])


def _rect(camera: Camera, machine: MachineToken, at: tuple[int, int]) -> FRect:
    return camera.rect((*at, machine.box.width, machine.box.width))
