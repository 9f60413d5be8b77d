"""Small marks on the board: plates, chevrons and tinted squares. Each has a dark keyline or plate."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache, partial

import pygame
from pygame import FRect, Vector2
from pygame.typing import Point

from game.client.board.camera import Camera
from game.client.board.placing import ANY_SIDE, Placer, spot_rect
from game.client.ui.canvas import Canvas
from game.paint.shapes import css, drawing, open_rect
from game.palette import DANGER, INK, MUTED, TEXT, Colour
from game.rules.space.grid import Box, Facing, Square


def heading(facing: Facing) -> Vector2:
    """A facing as a unit vector."""
    return Vector2(facing.step).normalize()


def plate(
    canvas: Canvas,
    placer: Placer,
    anchor: FRect,
    title: str,
    detail: str = "",
    *,
    colour: Colour = TEXT,
    badge: str = "",
    icon: str = "",
    sides: Sequence[Vector2] = ANY_SIDE,
) -> bool:
    """A dark label beside something. Says whether there was room for it."""
    lead = 26 if badge or icon else 0
    width = max(lead + canvas.width(title, 15, True), canvas.width(detail, 14)) + 18
    rect = placer.beside(anchor, (min(width, 420), 46 if detail else 28), sides)
    if rect is None:
        return False
    canvas.box(rect, INK, opacity=0.94)
    pointer(canvas, rect, anchor.center, INK)
    if badge:
        canvas.box((rect.x + 8, rect.y + 5, 20, 19), colour, radius=4)
        canvas.text(badge, (rect.x + 18, rect.y + 14), 14, INK, bold=True, anchor="center")
    elif icon:
        canvas.icon(icon, (rect.x + 18, rect.y + 14), 18, colour)
    canvas.text(title, (rect.x + 9 + lead, rect.y + 14), 15, colour, bold=True, most=rect.width - 16 - lead)
    canvas.text(detail, (rect.x + 9, rect.y + 33), 14, TEXT if badge else MUTED, most=rect.width - 16)
    return True


def pill(canvas: Canvas, rect: FRect, text: str, fill: Colour, ink: Colour = INK) -> None:
    canvas.box(rect, fill, INK, line=2)
    canvas.text(text, (rect.centerx, rect.centery - 0.5), 15, ink, bold=True, anchor="center")


def pointer(canvas: Canvas, rect: FRect, towards: Point, colour: Colour) -> bool:
    """A small tail on a label's edge. Says whether the point is straight out from an edge, as it must be."""
    x, y = Vector2(towards)
    if rect.left + 8 <= x <= rect.right - 8 and not rect.top <= y <= rect.bottom:
        at, degrees = ((x, rect.bottom), 180) if y > rect.bottom else ((x, rect.top), 0)
    elif rect.top + 8 <= y <= rect.bottom - 8 and not rect.left <= x <= rect.right:
        at, degrees = ((rect.right, y), 90) if x > rect.right else ((rect.left, y), 270)
    else:
        return False
    canvas.svg(
        spot_rect(at, 16),
        f'<path d="M1 9L8 2L15 9Z" fill="{css(colour)}" transform="rotate({degrees} 8 8)"/>',
    )
    return True


def chevrons(
    canvas: Canvas,
    at: Point,
    degrees: float,
    size: float,
    colour: Colour,
    count: int = 1,
    keyline: bool = True,
) -> None:
    """So many chevrons pointing along a heading."""
    size = round(size)
    canvas.svg(spot_rect(at, 2 * size), _chevrons(round(degrees) % 360, size, colour, count, keyline))


@lru_cache(maxsize=256)
def _chevrons(degrees: int, size: int, colour: Colour, count: int, keyline: bool) -> str:
    path = "".join(
        f"M-5 {y + 2.5}L0 {y - 2.5}L5 {y + 2.5}" for y in ((n - (count - 1) / 2) * 5.5 for n in range(count))
    )
    stroke = f'<path d="{path}" fill="none" stroke-linejoin="round" stroke-linecap="round" stroke-width='
    body = (
        f'{stroke}"4.8" stroke="{css(INK)}"/>' if keyline else ""
    ) + f'{stroke}"2.4" stroke="{css(colour)}"/>'
    turned = f"translate({size} {size}) rotate({degrees}) scale({size / 12})"
    return f'<g transform="{turned}">{body}</g>'


def nose(canvas: Canvas, footprint: FRect, degrees: float, colour: Colour) -> None:
    """The chevron outside a footprint that shows its facing."""
    size = round(min(30, max(11, footprint.width * 0.42)))
    ahead = Vector2(0, -1).rotate(degrees)
    edge = footprint.width / 2 / max(abs(ahead.x), abs(ahead.y))
    shape = 'd="M0 -7L11 3V10L0 1L-11 10V3Z" stroke-linejoin="round"'
    body = (
        f'<path {shape} stroke="{css(INK)}" stroke-width="5"/>'
        f'<path {shape} fill="{css(colour)}" stroke="{css(TEXT)}" stroke-width="1.4"/>'
    )
    turned = f"translate({size} {size}) rotate({round(degrees) % 360}) scale({size / 19})"
    at = footprint.center + ahead * (edge + size * (0.55 if edge < footprint.width * 0.6 else 0.2))
    canvas.svg(spot_rect(at, 2 * size), f'<g transform="{turned}">{body}</g>')


def dashed_square(canvas: Canvas, rect: FRect, colour: Colour, fill: Colour, opacity: float) -> None:
    side = round(rect.width, 1)
    shape = f'd="{open_rect(2, 2, side, side, 4)}"'
    body = (
        f'<path {shape} fill="{css(fill)}" fill-opacity="{opacity}" stroke="{css(INK)}" stroke-width="4"/>'
        f'<path {shape} fill="none" stroke="{css(colour)}" stroke-width="2" stroke-dasharray="7 5"/>'
    )
    where = canvas.pixels(rect.inflate(4, 4))
    draw = partial(drawing, where.size, body, canvas.scale)
    canvas.surface.blit(canvas.sketch(("dashed", colour, fill, opacity), where.size, draw), where)


def bar(canvas: Canvas, start: Vector2, end: Vector2, colour: Colour, width: float) -> None:
    """A thick line, as wide on a slant as when level."""
    seen = canvas.rect.inflate(40, 40).clipline(start, end)
    if seen and seen[0] != seen[1]:
        first, last = (Vector2(each) * canvas.scale for each in seen)
        aside = (last - first).normalize().rotate(90) * width * canvas.scale / 2
        corners = [first + aside, last + aside, last - aside, first - aside]
        pygame.draw.polygon(canvas.surface, colour, corners)
        pygame.draw.aalines(canvas.surface, colour, True, corners)


def strips(squares: Iterable[Square]) -> list[FRect]:
    """Squares joined into level strips."""
    found: list[FRect] = []
    for y, x in sorted((y, x) for x, y in squares):
        if found and found[-1].topright == (x, y):
            found[-1].width += 1
        else:
            found.append(FRect(x, y, 1, 1))
    return found


def borders(squares: set[Square]) -> list[Box]:
    """The edges of some squares that none of the others shares. Each has no width or no height."""
    return [
        Box(x + max(dx, 0), y + max(dy, 0), abs(dy), abs(dx))
        for x, y in squares
        for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1))
        if (x + dx, y + dy) not in squares
    ]


def outline(
    canvas: Canvas, camera: Camera, edges: Sequence[Box], colour: Colour, is_dashed: bool = False
) -> None:
    cell, (left, top), half = camera.cell, camera.origin, canvas.px(2)
    level = _edge(cell, half, colour, is_dashed)
    upright = pygame.transform.rotate(level, 90)
    canvas.surface.fblits(
        [
            (level, (left + x * cell, top + y * cell - half))
            if across
            else (upright, (left + x * cell - half, top + y * cell))
            for x, y, across, _ in edges
        ]
    )


@lru_cache(maxsize=16)
def _edge(cell: int, half: int, colour: Colour, is_dashed: bool) -> pygame.Surface:
    """One square's, with its keyline."""
    edge = pygame.Surface((cell, 2 * half), pygame.SRCALPHA)
    line = edge.get_rect().inflate(-cell // 3 if is_dashed else 0, 0)
    edge.fill(INK, line)
    edge.fill(colour, line.inflate(0, -half))
    return edge


def region(canvas: Canvas, camera: Camera, squares: set[Square], colour: Colour, alpha: int = 70) -> None:
    """Tint some squares, and outline them."""
    cell, (left, top) = camera.cell, camera.origin
    tile = pygame.Surface((cell, cell), pygame.SRCALPHA)
    tile.fill((*colour, alpha))
    canvas.surface.fblits([(tile, (left + x * cell, top + y * cell)) for x, y in squares])
    outline(canvas, camera, borders(squares), colour)


def rings(canvas: Canvas, camera: Camera, places: Mapping[Square, bool], span: int) -> None:
    """Round the middle of each footprint that can be rammed: whole if the ram is sure, and else broken."""
    cell = camera.cell
    whole, broken, offset = _ring(cell, True), _ring(cell, False), (span - 1) * cell / 2
    left, top = camera.origin + Vector2(offset)
    canvas.surface.fblits(
        [
            (whole if is_sure else broken, (left + x * cell, top + y * cell))
            for (x, y), is_sure in places.items()
        ]
    )


@lru_cache(maxsize=8)
def _ring(cell: int, is_whole: bool) -> pygame.Surface:
    dashes = "" if is_whole else 'stroke-dasharray="3.8 2.48"'
    circle = f'<path d="M10 2A8 8 0 1 1 9.9 2" fill="none" {dashes} stroke='
    body = f'{circle}"{css(INK)}" stroke-width="3.8"/>{circle}"{css(DANGER)}" stroke-width="2.4"/>'
    return drawing((cell, cell), body, cell / 20)
