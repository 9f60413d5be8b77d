"""Machines and creatures on the board."""

from collections.abc import Hashable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import lru_cache
from itertools import product
from typing import NamedTuple

import pygame
from pygame import FRect, Vector2

from game.client.battle.view import View
from game.client.board import marks, placing
from game.client.board.stage import Pose, Stage
from game.client.ui.canvas import Canvas
from game.paint import shapes, unit_art
from game.palette import INK, MUTED, SKID, TEXT, WOBBLE, Colour, mix
from game.rules.driving.malfunctions import FIXES
from game.rules.state import State
from game.rules.units.designs import Design
from game.rules.units.stats import Condition
from game.rules.units.unit import Creature, Machine, Unit

_ARTIST = ThreadPoolExecutor(1, "artist")
_SMALL = 32
_TROUBLES = (*FIXES, Condition.OVERHEATED, Condition.BROKEN_DOWN)
_SMOKE: dict[Condition, tuple[float, Colour]] = {
    Condition.ENGINE_TROUBLE: (-0.28, (52, 48, 50)),
    Condition.BROKEN_DOWN: (-0.1, (52, 48, 50)),
    Condition.BLOWN_CONSOLE: (0.22, (206, 206, 212)),
}
"""How far towards the nose each rises, as a share of the footprint, and its colour."""


class _Picture(NamedTuple):
    unit: Unit
    key: Hashable
    cell: int
    surface: pygame.Surface
    offset: Vector2
    """From the unit's middle to the picture's corner, in pixels."""
    original: "_Picture | None" = None
    """What it was stretched from, if it is a stand-in."""

    def stretched(self, cell: int) -> "_Picture":
        """A stand-in at another zoom."""
        source = self.original or self
        factor = cell / source.cell
        surface = pygame.transform.scale_by(source.surface, factor)
        return _Picture(self.unit, self.key, cell, surface, source.offset * factor, source)


class Tokens:
    """Each unit is one kept picture, frame and all, so that a crowd costs a blit apiece."""

    def __init__(self) -> None:
        self.rects: dict[str, FRect] = {}
        """Where each unit in view was last drawn."""
        self.is_final = True
        self._pictures: dict[str, _Picture] = {}

    def draw(self, canvas: Canvas, view: View, stage: Stage, hurry: bool) -> None:
        """In a `hurry`, a picture that would hold up the frame is left for a later one."""
        state, camera = stage.shown, view.camera
        self.rects, self.is_final = {}, True
        acting = state.body(state.actor).name if state.actor and not state.result else None
        seen, moving = camera.in_view.inflate(10, 10), stage.mover
        placed = [
            unit for unit in state.units if unit.at and (seen.collidepoint(unit.at) or unit.name == moving)
        ]
        # The standing go over a machine's nose, which reaches into the next square, but under its wheels.
        placed.sort(
            key=lambda unit: (
                unit.name == moving,
                unit.hp > 0 or unit.name in state.machines,
                unit.name in state.creatures,
                unit.name == acting,
            )
        )
        for unit in placed:
            pose, span = stage.pose(unit), unit.size.span
            rect = self.rects[unit.name] = camera.rect((pose.at.x, pose.at.y, span, span))
            if picture := self._picture(canvas, view, stage, unit, pose, unit.name == acting, hurry):
                self._pictures[unit.name] = picture
                middle = round(Vector2(rect.center) * canvas.scale)
                canvas.surface.blit(picture.surface, middle + picture.offset)
        if canvas.is_hurried and not hurry:
            _ARTIST.submit(_rehearse, [(unit, view.colour(unit)) for unit in state.units])

    def _picture(
        self, canvas: Canvas, view: View, stage: Stage, unit: Unit, pose: Pose, acting: bool, hurry: bool
    ) -> _Picture | None:
        """The kept picture if it is right, a new one if there is time, or else the best stand-in."""
        known, key, cell = self._pictures.get(unit.name), (acting, pose[1:]), view.camera.cell
        if known and known.unit is not unit and _looks(stage.shown, known.unit) == _looks(stage.shown, unit):
            known = known._replace(unit=unit)
        is_right = known is not None and known.unit is unit and known.key == key
        if known and is_right and known.cell == cell and not known.original:
            return known
        is_urgent = not (hurry and canvas.is_hurried) or (unit.name == stage.mover and not is_right)
        if not (is_urgent or _can_paint(canvas, view, unit, pose)):
            self.is_final = False
            return known.stretched(cell) if known and known.cell != cell else known
        with canvas.spending():
            surface = _paint(canvas.scale, view, unit, unit.size.span * view.camera.square, pose, acting)
            inked = surface.get_bounding_rect()
        offset = Vector2(inked.topleft) - surface.get_rect().center
        return _Picture(unit, key, cell, surface.subsurface(inked), offset)


def _rehearse(units: list[tuple[Unit, Colour]]) -> None:
    """Draw everyone once. Every small picture of them is then only shrunk from one that is kept."""
    for unit, colour in units:
        if isinstance(unit, Machine):
            for paint, heading in product((colour, _ghostly(colour)), (0, 45)):
                unit_art.design_picture(unit.design, paint, _SMALL, heading)
        else:
            unit_art.portrait(unit, colour, _SMALL)


def _can_paint(canvas: Canvas, view: View, unit: Unit, pose: Pose) -> bool:
    if canvas.is_busy or isinstance(unit, Creature):
        return not canvas.is_busy
    pixels, look = unit.size.span * view.camera.cell, unit_art.machine_look(unit)
    return _ordered(unit.design, view.colour(unit), pixels, round(pose.degrees), look).done()


@lru_cache(maxsize=64)
def _ordered(
    design: Design, colour: Colour, pixels: int, heading: int, look: str = "sound"
) -> Future[object]:
    """Have a machine's picture drawn and kept. It takes milliseconds, in which other threads can run."""
    return _ARTIST.submit(unit_art.design_picture, design, colour, pixels, heading, look)


def _looks(state: State, unit: Unit) -> Hashable:
    """All about a unit that shows on its token."""
    if isinstance(unit, Creature):
        return unit.hp, unit.conditions, unit.side, unit.stats
    return unit_art.machine_look(unit), unit.hp > 0, unit.side, unit.design, _troubles(state, unit)


def _troubles(state: State, machine: Machine) -> tuple[Condition, ...]:
    return tuple(each for each in state.conditions(machine) if each in _TROUBLES)


def _paint(scale: float, view: View, unit: Unit, side: float, pose: Pose, acting: bool) -> pygame.Surface:
    margin = min(34, max(14, side * 0.5)) if isinstance(unit, Machine) else 9
    pixels = round(side * scale) + 2 * round(margin * scale)
    canvas = Canvas(pygame.Surface((pixels, pixels), pygame.SRCALPHA), scale)
    rect, colour = placing.spot_rect(canvas.rect.center, side), view.colour(unit)
    for grown, opacity in ((16, 0.18), (9, 0.4)) if acting else ():
        canvas.box(rect.inflate(grown, grown), mix(colour, TEXT, 0.5), radius=10, opacity=opacity)
    if isinstance(unit, Machine):
        _paint_machine(canvas, unit, colour, rect, pose)
        _paint_troubles(canvas, _troubles(view.state, unit), rect, pose.degrees)
    else:
        _paint_creature(canvas, unit, colour, view.liveries.shape(unit.side), rect)
    return canvas.surface


def _paint_machine(canvas: Canvas, machine: Machine, colour: Colour, rect: FRect, pose: Pose) -> None:
    edge = colour if machine.hp else mix(colour, INK, 0.5)
    canvas.box(rect.inflate(3, 3), None, INK, line=4.5, radius=5)
    canvas.box(rect, mix(colour, INK, 0.72), edge, line=2, radius=4, opacity=0.72)
    look = unit_art.machine_look(machine)
    if pose.roll < 0:
        look = "sound" if machine.is_overturned else "overturned"
    pixels, degrees = canvas.px(rect.width), round(pose.degrees)
    sprite = unit_art.design_picture(machine.design, colour, pixels, degrees, look)
    if pose.roll != 1:
        thin, tall = max(1, round(pixels * abs(pose.roll))), round(pixels * (1.25 - 0.25 * abs(pose.roll)))
        sprite = pygame.transform.smoothscale(sprite, (thin, tall) if degrees % 180 == 0 else (tall, thin))
    canvas.image(sprite, rect.center)
    if machine.design.speed and not machine.is_destroyed:
        marks.nose(canvas, rect, pose.degrees, edge)


def _paint_troubles(canvas: Canvas, troubles: tuple[Condition, ...], rect: FRect, degrees: float) -> None:
    """Smoke from the engine or the cab, and a badge on the hull for each malfunction."""
    for trouble in troubles:
        if trouble in _SMOKE:
            along, colour = _SMOKE[trouble]
            source = rect.center + Vector2(0, -along * rect.width).rotate(degrees)
            for puff in range(4):
                size = rect.width * (0.14 + 0.06 * puff)
                at = source + Vector2(0.07, -0.1) * rect.width * puff
                canvas.box(placing.spot_rect(at, size), colour, radius=size / 2, opacity=0.85 - 0.14 * puff)
    badges = [each for each in troubles if each is not Condition.BROKEN_DOWN]
    for number, trouble in enumerate(badges[: int(rect.width // 21)]):
        at = rect.bottomleft + Vector2(11 + 21 * number, -11)
        canvas.box(placing.spot_rect(at, 20), INK, SKID, line=1.4, radius=10)
        canvas.icon(trouble, at, 13, WOBBLE)


def _paint_creature(canvas: Canvas, creature: Creature, colour: Colour, shape: str, rect: FRect) -> None:
    if rect.width < 13:
        canvas.box(rect, colour if creature.hp else MUTED, INK, radius=3)
        return
    canvas.box(rect.inflate(3, 3), INK, radius=6, opacity=1 if creature.hp else 0.4)
    face = unit_art.portrait(creature, colour, canvas.px(rect.width))
    canvas.image(face if creature.hp else shapes.faded(face, 90), rect.center)
    if creature.is_down:
        canvas.icon("down", rect.center, rect.width * 0.7)
        return
    if creature.hp < creature.max_hp:
        canvas.fill((rect.x, rect.bottom - 3, rect.width, 6), INK)
        canvas.fill(
            (rect.x + 1, rect.bottom - 2, (rect.width - 2) * creature.hp / creature.max_hp, 4), colour
        )
    if rect.width >= 20:
        for size, ink in ((13, INK), (9, colour)):
            canvas.icon(shape, rect.topright + Vector2(-2, 2), size, ink)
        for number, condition in enumerate(sorted(creature.conditions)[:2]):
            at = rect.topleft + Vector2(1, 1 + 15 * number)
            canvas.box(placing.spot_rect(at, 17), INK, radius=8)
            canvas.icon(unit_art.icon_for(condition, "warning"), at, 13, WOBBLE)


def _ghostly(colour: Colour) -> Colour:
    return mix(colour, TEXT, 0.4)


def ghost(
    canvas: Canvas, view: View, machine: Machine, rect: FRect, degrees: int, edge: Colour = TEXT
) -> None:
    """A machine where a move would leave it."""
    colour = view.colour(machine)
    marks.dashed_square(canvas, rect, edge, mix(colour, INK, 0.65), 0.8)
    pixels = max(4, canvas.px(rect.width))

    look = machine.design, _ghostly(colour), pixels, degrees
    picture = canvas.sketch(
        (machine.design, colour, degrees),
        (pixels, pixels),
        lambda: shapes.faded(unit_art.design_picture(*look), 185),
        lambda: _ordered(*look).done(),
    )
    canvas.image(picture, rect.center)
    marks.nose(canvas, rect, degrees, mix(colour, INK, 0.3))
