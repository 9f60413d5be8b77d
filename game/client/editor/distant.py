"""A map that is too large to fit at any zoom that has pictures: flat colours, with a mark for each thing."""

from game.client.board import ground, placing
from game.client.board.placing import Placer
from game.client.board.viewport import Viewport
from game.client.ui.canvas import Canvas
from game.paint.hazards import COLOURS
from game.paint.scenery import Scenery
from game.palette import HEADING, INK, mix
from game.rules.space.board import Board
from game.rules.state import State

_LEAST_MARK = 9


def draw_ground(canvas: Canvas, viewport: Viewport, scenery: Scenery, board: Board) -> None:
    camera = viewport.camera
    scenery.show(board.rows, board.walls)
    canvas.surface.fill(INK)
    size = max(1, round(board.width * camera.pixels)), max(1, round(board.height * camera.pixels))
    canvas.surface.blit(scenery.overview(size), camera.origin)
    for patch in board.patches:
        for area in patch.areas:
            canvas.fill(camera.rect(area).inflate(1, 1), COLOURS[patch.hazard.look])
    for zone in board.zones.values():
        canvas.outline(camera.rect(zone), HEADING)


def draw_units(canvas: Canvas, viewport: Viewport, placer: Placer, state: State) -> None:
    for unit in (unit for unit in state.units if unit.at):
        rect = viewport.camera.rect(unit.box)
        rect = placer.take(placing.spot_rect(rect.center, max(_LEAST_MARK, rect.width)))
        canvas.box(rect, mix(viewport.colour(unit), INK, 0.5 if unit.hidden else 0), INK, radius=3)
    ground.label_zones(canvas, viewport, placer)
