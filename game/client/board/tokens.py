"""Machines and creatures on the board."""

from concurrent.futures import Future, ThreadPoolExecutor
from functools import lru_cache
from itertools import product
from math import cos, pi, sin
from typing import NamedTuple

import pygame
from pygame import FRect, Vector2

from game.client.board import marks, placing
from game.client.board.camera import Camera
from game.client.board.pips import draw_pips, draw_tally
from game.client.board.poses import Lurch
from game.client.board.viewport import Viewport
from game.client.ui.canvas import Canvas
from game.paint import shapes, unit_art
from game.palette import INK, MUTED, SKID, TEXT, WOBBLE, Colour, mix
from game.rules.driving.malfunctions import FIXES
from game.rules.units.stats import Condition
from game.view.scene import CreatureToken, Hull, MachineToken, Token

_ARTIST = ThreadPoolExecutor(1, "artist")
_SMALL = 32
_DIMMED = 125
_TROUBLES = (*FIXES, Condition.OVERHEATED, Condition.BROKEN_DOWN)
_SMOKE: dict[Condition, tuple[float, Colour]] = {
    Condition.ENGINE_TROUBLE: (-0.28, (52, 48, 50)),
    Condition.BROKEN_DOWN: (-0.1, (52, 48, 50)),
    Condition.BLOWN_CONSOLE: (0.22, (206, 206, 212)),
}
"""How far towards the nose each rises, as a share of the footprint, and its colour."""


class _MachineLook(NamedTuple):
    hull: Hull
    look: str
    is_up: bool
    has_nose: bool
    troubles: tuple[Condition, ...]
    degrees: int
    is_loose: bool
    """Then its hull is drawn apart, afresh in each frame."""


class _Look(NamedTuple):
    """All that a token's picture is painted from, but the zoom."""

    of: _MachineLook | CreatureToken
    span: int
    colour: Colour
    shape: str
    is_acting: bool
    is_dimmed: bool


class _TokenPicture(NamedTuple):
    look: _Look
    cell: int
    surface: pygame.Surface
    offset: Vector2
    """From the unit's middle to the picture's corner, in pixels."""
    original: "_TokenPicture | None" = None
    """What it was stretched from, if it is a stand-in."""

    def stretched(self, cell: int) -> "_TokenPicture":
        """A stand-in at another zoom."""
        source = self.original or self
        factor = cell / source.cell
        surface = pygame.transform.scale_by(source.surface, factor)
        return _TokenPicture(self.look, cell, surface, source.offset * factor, source)


class Tokens:
    """Each unit is one kept picture, frame and all, so that a crowd costs a blit apiece."""

    def __init__(self) -> None:
        self.rects: dict[str, FRect] = {}
        """Where each unit in view was last drawn."""
        self.is_final = True
        self._pictures: dict[str, _TokenPicture] = {}
        self._loose: tuple[MachineToken, Colour, FRect, Lurch] | None = None

    def draw(self, canvas: Canvas, viewport: Viewport, hurry: bool) -> None:
        """In a `hurry`, a picture that would hold up the frame is left for a later one."""
        stage, camera, liveries = viewport.stage, viewport.camera, viewport.liveries
        scene, seen, moving = stage.shown, camera.in_view.inflate(10, 10), stage.mover
        self.rects, self.is_final, self._loose = {}, True, None
        acting = scene.body(scene.actor).name if scene.actor and not scene.outcome else None
        placed = [each for each in scene.standing if seen.collidepoint(each.box[:2]) or each.name == moving]
        # The standing go over a machine's nose, which reaches into the next square, but under its wheels.
        placed.sort(
            key=lambda token: (
                token.name == moving,
                token.is_up or isinstance(token, MachineToken),
                isinstance(token, CreatureToken),
                token.name == acting,
            )
        )
        for token in placed:
            name, pose, span = token.name, stage.pose(token), token.box.width
            rect = self.rects[name] = camera.rect((pose.at.x, pose.at.y, span, span))
            of = _machine_look(token, pose.lurch) if isinstance(token, MachineToken) else token
            look = _Look(
                of,
                span,
                liveries.colour(token.side),
                liveries.shape(token.side),
                name == acting,
                token.is_hidden,
            )
            known = self._pictures.get(name)
            is_urgent = not (hurry and canvas.is_hurried) or (
                name == moving and not (known and known.look == look)
            )
            if picture := self._picture(canvas, camera, look, known, is_urgent):
                self._pictures[name] = picture
                middle = round(Vector2(rect.center) * canvas.scale)
                canvas.surface.blit(picture.surface, middle + picture.offset)
            if pose.lurch and isinstance(token, MachineToken):
                self._loose = token, look.colour, rect, pose.lurch
            if isinstance(token, MachineToken) and token.look == "overturned":
                self.rects[name] = placing.spot_rect(rect.center, _lying_size(rect.width))
        if canvas.is_hurried and not hurry:
            _ARTIST.submit(_warm_up, [(token, viewport.colour(token)) for token in scene.tokens.values()])

    def draw_loose(self, canvas: Canvas) -> None:
        """The hull that is turning or tumbling. It may leave its footprint, so it goes over the labels."""
        if self._loose:
            _draw_loose(canvas, *self._loose)

    def _picture(
        self, canvas: Canvas, camera: Camera, look: _Look, known: _TokenPicture | None, is_urgent: bool
    ) -> _TokenPicture | None:
        """The kept picture if it is right, a new one if there is time, or else the best stand-in."""
        cell = camera.cell
        if known and known.look == look and known.cell == cell and not known.original:
            return known
        if not (is_urgent or _can_paint(canvas, look, cell)):
            self.is_final = False
            return known.stretched(cell) if known and known.cell != cell else known
        with canvas.spending():
            surface = _paint(canvas.scale, look, look.span * camera.square)
            inked = surface.get_bounding_rect()
        offset = Vector2(inked.topleft) - surface.get_rect().center
        return _TokenPicture(look, cell, surface.subsurface(inked), offset)


def _machine_look(machine: MachineToken, lurch: Lurch | None) -> _MachineLook:
    troubles = tuple(each for each in machine.conditions if each in _TROUBLES)
    degrees, is_loose = machine.facing.degrees, lurch is not None
    return _MachineLook(
        machine.hull, machine.look, machine.is_up, machine.has_nose, troubles, degrees, is_loose
    )


def _lying_size(side: float) -> float:
    """An overturned machine sprawls over its footprint, and from afar is still large enough to make out."""
    return max(28, side * 1.5)


def _draw_loose(canvas: Canvas, machine: MachineToken, colour: Colour, rect: FRect, lurch: Lurch) -> None:
    """A tumble is a barrel roll seen from above, and then half a somersault seen from the side."""
    hull, pixels, tumble = machine.hull, canvas.px(rect.width), lurch.tumble
    upright = "sound" if machine.look == "overturned" else machine.look
    if tumble > 0.5 or (machine.look == "overturned" and not tumble):
        left = 2 * (1 - tumble) if tumble else 0
        pixels = canvas.px(_lying_size(rect.width))
        sprite = unit_art.hull_picture(hull, colour, pixels, machine.facing.degrees, "overturned")
        sprite = pygame.transform.rotozoom(sprite, 150 * left, 1 + 0.1 * left)
    elif tumble:
        sprite = unit_art.hull_picture(hull, colour, pixels, 0, upright)
        thinned = max(1, round(pixels * (0.3 + 0.7 * abs(cos(3 * pi * tumble)))))
        sprite = pygame.transform.smoothscale(sprite, (thinned, sprite.height))
        sprite = pygame.transform.rotozoom(sprite, -lurch.degrees - 160 * tumble, 1 + 0.45 * sin(pi * tumble))
    else:
        sprite = unit_art.hull_picture(hull, colour, pixels, 3 * round(lurch.degrees / 3), upright)
    canvas.image(sprite, rect.center + Vector2(lurch.slip) * rect.width / machine.box.width)


def _warm_up(tokens: list[tuple[Token, Colour]]) -> None:
    """Draw everyone once. Every small picture of them is then only shrunk from one that is kept."""
    for token, colour in tokens:
        if isinstance(token, MachineToken):
            for paint, heading in product((colour, _ghostly(colour)), (0, 45)):
                unit_art.hull_picture(token.hull, paint, _SMALL, heading)
            unit_art.hull_picture(token.hull, colour, _SMALL, look="overturned")
        else:
            unit_art.portrait(token, colour, _SMALL)


def _can_paint(canvas: Canvas, look: _Look, cell: int) -> bool:
    if canvas.is_busy or isinstance(look.of, CreatureToken):
        return not canvas.is_busy
    return _ordered(look.of.hull, look.colour, look.span * cell, look.of.degrees, look.of.look).done()


@lru_cache(maxsize=64)
def _ordered(hull: Hull, colour: Colour, pixels: int, heading: int, look: str = "sound") -> Future[object]:
    """Have a machine's picture drawn and kept. It takes milliseconds, in which other threads can run."""
    return _ARTIST.submit(unit_art.hull_picture, hull, colour, pixels, heading, look)


def _paint(scale: float, look: _Look, side: float) -> pygame.Surface:
    margin = 9 if isinstance(look.of, CreatureToken) else min(34, max(14, side * 0.5))
    if isinstance(look.of, _MachineLook) and look.of.look == "overturned":
        margin += (_lying_size(side) - side) / 2
    pixels = round(side * scale) + 2 * round(margin * scale)
    canvas = Canvas(pygame.Surface((pixels, pixels), pygame.SRCALPHA), scale)
    rect = placing.spot_rect(canvas.rect.center, side)
    if look.is_acting:
        for grown, opacity in ((16, 0.18), (9, 0.4)):
            canvas.box(rect.inflate(grown, grown), mix(look.colour, TEXT, 0.5), radius=10, opacity=opacity)
    if isinstance(look.of, CreatureToken):
        _paint_creature(canvas, look.of, look.colour, look.shape, rect)
    else:
        _paint_machine(canvas, look.of, look.colour, rect)
        _paint_troubles(canvas, look.of.troubles, rect, look.of.degrees)
    return shapes.faded(canvas.surface, _DIMMED) if look.is_dimmed else canvas.surface


def _paint_machine(canvas: Canvas, machine: _MachineLook, colour: Colour, rect: FRect) -> None:
    edge = colour if machine.is_up else mix(colour, INK, 0.5)
    is_lying = machine.look == "overturned"
    if is_lying:
        canvas.box(rect, INK, mix(edge, INK, 0.3), radius=4, opacity=0.15)
    else:
        canvas.box(rect.inflate(3, 3), None, INK, line=4.5, radius=5)
        canvas.box(rect, mix(colour, INK, 0.72), edge, line=2, radius=4, opacity=0.72)
    if machine.is_loose:
        return
    if is_lying:
        rect = placing.spot_rect(rect.center, _lying_size(rect.width))
    elif machine.has_nose:
        marks.nose(canvas, rect, machine.degrees, edge)
    pixels = canvas.px(rect.width)
    canvas.image(
        unit_art.hull_picture(machine.hull, colour, pixels, machine.degrees, machine.look), rect.center
    )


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


def _paint_creature(canvas: Canvas, creature: CreatureToken, colour: Colour, shape: str, rect: FRect) -> None:
    if rect.width < 13:
        canvas.box(rect, colour if creature.is_up else MUTED, INK, radius=3)
        return
    if creature.is_aloft:
        canvas.box(rect.move(6, 8), INK, radius=8, opacity=0.4)
    canvas.box(rect.inflate(3, 3), INK, radius=6, opacity=1 if creature.is_up else 0.4)
    face = unit_art.portrait(creature, colour, canvas.px(rect.width))
    canvas.image(face if creature.is_up else shapes.faded(face, 90), rect.center)
    if not creature.is_up:
        canvas.icon(creature.fallen_icon, rect.center, rect.width * 0.7)
        if creature.tally:
            draw_tally(canvas, creature.tally, FRect(rect.x, rect.bottom - 2, rect.width, 4))
        return
    draw_pips(canvas, creature.pips, rect.move(0, -3))
    if (health := creature.health) and health.hp < health.most:
        canvas.fill((rect.x, rect.bottom - 3, rect.width, 6), INK)
        canvas.fill((rect.x + 1, rect.bottom - 2, (rect.width - 2) * health.hp / health.most, 4), colour)
    if rect.width >= 20:
        for size, ink in ((13, INK), (9, colour)):
            canvas.icon(shape, rect.topright + Vector2(-2, 2), size, ink)
        for number, condition in enumerate(creature.conditions[:2]):
            at = rect.topleft + Vector2(1, 1 + 15 * number)
            canvas.box(placing.spot_rect(at, 17), INK, radius=8)
            canvas.icon(unit_art.icon_for(condition, "warning"), at, 13, WOBBLE)


def _ghostly(colour: Colour) -> Colour:
    return mix(colour, TEXT, 0.4)


def ghost(
    canvas: Canvas, viewport: Viewport, machine: MachineToken, rect: FRect, degrees: int, edge: Colour = TEXT
) -> None:
    """A machine where a move would leave it."""
    colour = viewport.colour(machine)
    marks.dashed_square(canvas, rect, edge, mix(colour, INK, 0.65), 0.8)
    pixels = max(4, canvas.px(rect.width))

    look = machine.hull, _ghostly(colour), pixels, degrees
    picture = canvas.sketch(
        (machine.hull, colour, degrees),
        (pixels, pixels),
        lambda: shapes.faded(unit_art.hull_picture(*look), 185),
        lambda: _ordered(*look).done(),
    )
    canvas.image(picture, rect.center)
    marks.nose(canvas, rect, degrees, mix(colour, INK, 0.3))
