"""Marks that answer "where is it, and what is this?": machines out of view, gaps and terrain."""

from functools import partial
from itertools import islice

from pygame import FRect, Vector2

from game.client.board import marks
from game.client.board.camera import Camera
from game.client.board.placing import Placer
from game.client.board.viewport import Viewport
from game.client.ui.canvas import Canvas, Spot
from game.palette import INK, MUTED, TEXT
from game.rules.space.board import Board
from game.rules.space.terrain import LOOSE, WET, Terrain
from game.view.scene import MachineToken, Scene, Token

_NEAREST = 4
_NAME = 140
_MEANINGS = {
    **dict.fromkeys(LOOSE, "difficult without treads"),
    **dict.fromkeys(WET, "difficult"),
    Terrain.LOW_OBSTACLE: "solid to machines, half cover",
    Terrain.WALL: "solid",
    Terrain.CHASM: "cannot be entered",
}


def draw_out_of_view(canvas: Canvas, viewport: Viewport, placer: Placer, scene: Scene) -> None:
    """A tag at the edge of the board's room for each nearby machine beyond it. A click goes there."""
    camera = viewport.camera
    hidden = (
        (token, feet)
        for token, feet in scene.gaps
        if isinstance(token, MachineToken) and not placer.shows(camera.to_screen(token.box.centre))
    )
    for machine, feet in islice(hidden, _NEAREST):
        towards, colour = camera.to_screen(machine.box.centre), viewport.colour(machine)
        gap = "" if scene.actor and scene.actor.aboard == machine.name else f" · {feet} ft"
        size = min(_NAME, canvas.width(machine.name, 14, True)) + canvas.width(gap, 14, True) + 42, 26
        wanted = FRect((0, 0), size)
        wanted.center = placer.edge_towards(towards)
        places = (
            wanted.move(across * (wanted.width + 20), down).clamp(placer.room)
            for across in (0, -1, 1)
            for down in (0, 30, -30, 60, -60, 90, -90)
        )
        if rect := next((place for place in places if place.collidelist(placer.taken) < 0), None):
            if placer.is_under_card(placer.take(rect)):
                continue
            go = partial(camera.glide_to, machine.box.centre)
            canvas.spot(Spot(f"far:{machine.name}", rect, go, about=machine.name))
            canvas.box(rect, INK, colour, line=1.4, radius=12, opacity=0.94)
            degrees = round(Vector2(0, -1).angle_to(towards - rect.center) / 15) * 15
            marks.chevrons(canvas, (rect.x + 16, rect.centery), degrees, 13, colour, keyline=False)
            canvas.text(machine.name, (rect.x + 30, rect.centery - 1), 14, bold=True, most=_NAME + 1)
            canvas.text(gap, (rect.right - 12, rect.centery - 1), 14, bold=True, anchor="midright")


def draw_gap(canvas: Canvas, viewport: Viewport, placer: Placer, other: Token) -> None:
    """The distance from whoever acts to a unit that is pointed at."""
    scene, camera = viewport.scene, viewport.camera
    if scene.actor is None or scene.body(scene.actor).name == other.name:
        return
    near, far = camera.rect(scene.actor.box), camera.rect(other.box)
    start, end = (rect.clipline(near.center, far.center) for rect in (near, far))
    if start and end:
        canvas.dashes(start[1], end[0], TEXT, 1.5)
        text = f"{scene.feet(scene.actor, other)} ft"
        rect = FRect(0, 0, canvas.width(text, 15, True) + 16, 25)
        rect.center = Vector2(end[0]).move_towards(
            start[1], min(90, Vector2(end[0]).distance_to(start[1]) / 2)
        )
        marks.pill(canvas, placer.take(rect), text, INK, TEXT)


def draw_key(
    canvas: Canvas, camera: Camera, board: Board, pointer: Vector2 | None, corner: tuple[float, float]
) -> None:
    """The scale, or the square pointed at and what it does. `corner` is its bottom left."""
    x, y = (int(value // 1) for value in camera.to_board(pointer)) if pointer else (-1, -1)
    title, detail = "1 square = 5 ft", ""
    if board.box.holds((x, y)):
        terrain = board.terrain((x, y))
        title, detail = f"{terrain.label.capitalize()} at {x},{y}", _MEANINGS.get(terrain, "")
    rect = FRect(
        0, 0, max(canvas.width(title, 14, True), canvas.width(detail, 14)) + 22, 48 if detail else 30
    )
    rect.bottomleft = corner
    canvas.box(rect, INK, opacity=0.92)
    canvas.text(title, (rect.x + 11, rect.y + 15), 14, bold=True)
    canvas.text(detail, (rect.x + 11, rect.y + 33), 14, MUTED)
