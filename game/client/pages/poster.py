"""A scenario's picture: its map, with its machines."""

import math
from functools import lru_cache

import pygame
from pygame import FRect, Vector2

from game.client.ui.canvas import Canvas
from game.match.solo import persons_sides
from game.paint.liveries import Liveries
from game.paint.scenery import Scenery
from game.paint.unit_art import design_picture
from game.palette import INK, TEXT
from game.rules.road.knowledge import known_to
from game.rules.space.board import Board
from game.rules.state import State
from game.rules.units.unit import Machine
from game.view.scene import machine_look
from game.words import terms


class Poster:
    """A whole map at one size. It starts as a flat draft, and `develop` paints it between frames."""

    def __init__(self, board: Board, size: tuple[int, int], crop: bool) -> None:
        """With `crop` the map fills the picture, and otherwise all of it shows."""
        self.size = size
        self.cell = (max if crop else min)(size[0] / board.width, size[1] / board.height)
        self.origin = (Vector2(size) - Vector2(board.width, board.height) * self.cell) / 2
        # Scenery paints whole pixels to a square, so it is painted a little large and shrunk.
        self._cell = max(2, math.ceil(self.cell))
        self._large = pygame.Surface(Vector2(size) * self._cell / self.cell)
        self._scenery: Scenery | None = Scenery.of(board)
        self._paint(self._scenery)
        self.picture = pygame.transform.smoothscale(self._large, size)

    @property
    def is_finished(self) -> bool:
        return self._scenery is None

    def at(self, size: tuple[int, int]) -> pygame.Surface:
        """The picture, stretched if the window has changed since it was made."""
        return self.picture if size == self.size else pygame.transform.scale(self.picture, size)

    def develop(self) -> bool:
        """Spend a moment on it, and say whether that finished it."""
        if self._scenery is None or not self._paint(self._scenery):
            return False
        self.picture, self._scenery = pygame.transform.smoothscale(self._large, self.size), None
        return True

    def _paint(self, scenery: Scenery) -> bool:
        x, y = self.origin * self._cell / self.cell
        return scenery.draw(self._large, (round(x), round(y)), self._cell)


def draw_line_up(canvas: Canvas, rect: FRect, state: State) -> None:
    """The machines along the foot of a picture, the first side facing the others."""
    liveries = Liveries(state)
    shade = FRect(rect.x, rect.bottom - 96, rect.width, 96)
    canvas.image(_shade(canvas.pixels(shade).size), shade.topleft, "topleft")
    machines = [each for each in state.machines.values() if not each.hidden][:8]
    first = state.sides[0].name if state.sides else None
    unit = min(13.0, (rect.width - 40) / max(1, sum(map(_bulk, machines))))
    left, right = rect.x + 10, rect.right - 10
    for machine in machines:
        side = unit * _bulk(machine)
        if machine.side == first:
            x, heading, left = left + side / 2, 90, left + side
        else:
            x, heading, right = right - side / 2, 270, right - side
        picture = design_picture(machine.design, liveries.colour(machine.side), canvas.px(side), heading)
        canvas.image(picture, (x, rect.bottom - 40))


def draw_starts(canvas: Canvas, rect: FRect, poster: Poster, state: State) -> None:
    """The goal zones, and each unit that a person knows of where it starts, large enough to see."""
    liveries, square = Liveries(state), poster.cell / canvas.scale
    origin = rect.topleft + poster.origin / canvas.scale
    for name in dict.fromkeys(side.goal.reach for side in state.sides if side.goal.reach):
        x, y, width, height = state.board.zones[name]
        zone = FRect(origin + Vector2(x, y) * square, (width * square, height * square))
        canvas.box(zone, TEXT, INK, radius=0)
        canvas.hatch(zone, INK, 6, crossed=True)
        tag = FRect(0, 0, canvas.width(terms.label(name), 14, True) + 14, 22)
        tag.midbottom = zone.centerx, zone.top - 3
        canvas.box(tag := tag.clamp(rect.inflate(-8, -8)), INK, radius=4)
        canvas.text(terms.label(name), tag.center, 14, bold=True, anchor="center")
    for unit, box in known_to(state, persons_sides(state)).blockers():
        at, colour = origin + Vector2(box.centre) * square, liveries.colour(unit.side)
        if isinstance(unit, Machine):
            side, look = canvas.px(max(box.width * square, 4.5 * _bulk(unit))), machine_look(unit)
            canvas.image(design_picture(unit.design, colour, side, unit.facing.degrees, look), at)
        else:
            canvas.icon(liveries.shape(unit.side), at, 15, INK)
            canvas.icon(liveries.shape(unit.side), at, 10, colour)


def _bulk(machine: Machine) -> int:
    """Sizes are told apart, but by less than life, so that the small stay legible."""
    return machine.size.span + 3


@lru_cache(maxsize=4)
def _shade(size: tuple[int, int]) -> pygame.Surface:
    ramp = pygame.Surface((1, 32), pygame.SRCALPHA)
    for y in range(32):
        ramp.set_at((0, y), (*INK, round(215 * (y / 31) ** 1.2)))
    return pygame.transform.smoothscale(ramp, size)
