"""Marks that answer "where is it, and what is this?": what is out of view, gaps and terrain."""

from functools import partial
from math import atan2, tau
from operator import itemgetter
from typing import NamedTuple

from pygame import FRect, Vector2

from game.client.board import marks
from game.client.board.camera import Camera
from game.client.board.placing import Placer
from game.client.board.poses import bearing
from game.client.board.viewport import Viewport
from game.client.ui.canvas import Canvas, Spot
from game.palette import INK, MUTED, TEXT, Colour
from game.rules.space.grid import Box
from game.rules.space.terrain import LOOSE, WET, Terrain
from game.view.scene import MachineToken, Scene, Token

_NAMED = 4
_NAME = 140
_MEANINGS = {
    **dict.fromkeys(LOOSE, "difficult without treads"),
    **dict.fromkeys(WET, "difficult"),
    Terrain.LOW_OBSTACLE: "solid to machines, half cover",
    Terrain.WALL: "solid",
    Terrain.CHASM: "cannot be entered",
}


class _Tag(NamedTuple):
    name: str
    box: Box
    feet: int | None
    colour: Colour


def draw_out_of_view(canvas: Canvas, viewport: Viewport, placer: Placer, scene: Scene) -> None:
    """Tags at the edge of the board's room for all that cannot be seen. A click goes there.

    The nearest are named, machines first. The rest share a tag with those that lie the same way.
    """
    camera, own = viewport.camera, scene.body(scene.actor) if scene.actor else None
    gaps = scene.gaps if own else [(token, 0) for token in scene.standing if token.is_up]
    view, (x, y) = camera.in_view, camera.to_board(placer.room.center)

    def is_hidden(token: Token) -> bool:
        middle = token.box.centre
        return not (view.collidepoint(middle) and placer.shows(camera.to_screen(middle)))

    def tag_of(token: Token, feet: int) -> _Tag:
        return _Tag(token.name, token.box, None if token is own else feet or None, viewport.colour(token))

    hidden = [gap for gap in gaps if not gap[0].aboard and is_hidden(gap[0])]
    hidden.sort(key=lambda gap: not isinstance(gap[0], MachineToken))
    tags, ways = [tag_of(*each) for each in hidden[:_NAMED]], dict[int, list[tuple[Token, int]]]()
    for gap in hidden[_NAMED:]:
        ways.setdefault(round(atan2(gap[0].box.y - y, gap[0].box.x - x) / tau * 8) % 8, []).append(gap)
    for group in ways.values():
        first = tag_of(*min(group, key=itemgetter(1)))
        tags.append(first._replace(name=f"{len(group)} more", colour=MUTED) if group[1:] else first)
    if scene.goal and not camera.rect(scene.goal[0].box).colliderect(placer.room):
        tags.append(_Tag(scene.goal[0].name, scene.goal[0].box, scene.goal[1], TEXT))
    for tag in tags:
        _draw_tag(canvas, camera, placer, tag)


def _draw_tag(canvas: Canvas, camera: Camera, placer: Placer, tag: _Tag) -> None:
    towards, gap = camera.to_screen(tag.box.centre), f" · {tag.feet} ft" if tag.feet else ""
    size = min(_NAME, canvas.width(tag.name, 14, True)) + canvas.width(gap, 14, True) + 42, 26
    wanted = FRect((0, 0), size).move_to(center=placer.edge_towards(towards))
    if rect := placer.near(wanted):
        go = partial(camera.glide_to, tag.box.centre)
        canvas.spot(Spot(f"far:{tag.name}", rect, go, about=tag.name))
        canvas.box(rect, INK, tag.colour, line=1.4, radius=12, opacity=0.94)
        degrees = round(bearing(towards - rect.center) / 15) * 15
        marks.chevrons(canvas, (rect.x + 16, rect.centery), degrees, 13, tag.colour, keyline=False)
        canvas.text(tag.name, (rect.x + 30, rect.centery - 1), 14, bold=True, most=_NAME + 1)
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
        if place := placer.near(rect):
            marks.pill(canvas, place, text, INK, TEXT)


def draw_key(
    canvas: Canvas, camera: Camera, scene: Scene, pointer: Vector2 | None, corner: tuple[float, float]
) -> FRect:
    """The scale, or the square pointed at and what it does. `corner` is its top left."""
    x, y = (int(value // 1) for value in camera.to_board(pointer)) if pointer else (-1, -1)
    title, detail = "1 square = 5 ft", ""
    rows = scene.terrain.rows
    if 0 <= y < len(rows) and 0 <= x < len(rows[y]):
        terrain = Terrain(rows[y][x])
        title, detail = f"{terrain.label.capitalize()} at {x},{y}", _MEANINGS.get(terrain, "")
    for patch in scene.patches:
        if any(area.holds((x, y)) for area in patch.areas):
            title, detail = f"{patch.name} at {x},{y}", patch.detail
    rect = FRect(
        0, 0, max(canvas.width(title, 14, True), canvas.width(detail, 14)) + 22, 44 if detail else 26
    )
    rect.topleft = corner
    canvas.box(rect, INK, opacity=0.92)
    canvas.text(title, (rect.x + 11, rect.y + 12), 14, bold=True)
    canvas.text(detail, (rect.x + 11, rect.y + 30), 14, MUTED)
    return rect
