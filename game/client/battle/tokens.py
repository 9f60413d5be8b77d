"""Machines and creatures on the board, and their labels."""

from collections.abc import Callable, Hashable
from time import perf_counter

import pygame
from pygame import FRect, Vector2

from game.client import pictures
from game.client.battle import marks
from game.client.battle.stage import Pose, Stage
from game.client.battle.view import View
from game.client.palette import BANDS, INK, MUTED, SKID, TEXT, WOBBLE, Colour, mix
from game.client.ui import shapes
from game.client.ui.canvas import Canvas
from game.client.ui.widgets import meter
from game.rules.state import State
from game.rules.stats import Condition
from game.rules.units import Creature, Machine

_SPRITE_SECONDS = 0.002
"""A frame's allowance for drawing new sprites. Past it, the old ones are stretched until a later frame."""
_NAMED = 14
"""With more creatures in view than this, only the acting and hovered ones are named."""
_FACE = 22


class Tokens:
    def __init__(self) -> None:
        self.rects: dict[str, FRect] = {}
        """Where each unit in view was last drawn."""
        self.is_final = True
        self._sprites: dict[str, tuple[Hashable, pygame.Surface]] = {}
        self._allowance = float("inf")

    def draw(self, canvas: Canvas, view: View, stage: Stage, hurry: bool) -> None:
        state, camera = stage.shown, view.camera
        self.rects, self.is_final = {}, True
        self._allowance = _SPRITE_SECONDS if hurry else float("inf")
        acting = state.body(state.actor).name if state.actor and not state.result else None
        seen = camera.in_view.inflate(10, 10)
        placed = [unit for unit in state.units if unit.at is not None]
        for unit in sorted(
            placed, key=lambda unit: (unit.hp > 0 or isinstance(unit, Machine), unit.name == acting)
        ):
            pose, span = stage.pose(unit), unit.size.span
            if not seen.collidepoint(pose.at):
                continue
            rect = self.rects[unit.name] = camera.rect((pose.at.x, pose.at.y, span, span))
            if unit.name == acting:
                for grown, opacity in ((16, 0.18), (9, 0.4)):
                    canvas.box(
                        rect.inflate(grown, grown),
                        mix(view.colour(unit), TEXT, 0.5),
                        radius=10,
                        opacity=opacity,
                    )
            if isinstance(unit, Machine):
                self._machine(canvas, unit, view.colour(unit), rect, pose)
            else:
                self._creature(canvas, view, unit, rect)

    def label(
        self, canvas: Canvas, view: View, state: State, placer: marks.Placer, hovered: str | None
    ) -> None:
        on_foot = sum(name in state.creatures for name in self.rects)
        named = on_foot <= _NAMED and view.camera.square >= 17
        for name, rect in reversed(self.rects.items()):
            unit = state.unit(name)
            if not placer.shows(rect.center):
                continue
            if isinstance(unit, Machine):
                _label_machine(canvas, view, state, placer, unit, rect)
            elif (named and unit.hp) or name in (hovered, state.turn.creature):
                width = min(130, canvas.width(name, 14, True)) + 14
                if plate := placer.beside(rect, (width, 21), gaps=(4,)):
                    canvas.box(plate, INK, radius=5, opacity=0.9)
                    canvas.text(
                        name, plate.center, 14, view.colour(unit), bold=True, anchor="center", most=131
                    )

    def _sprite(
        self, name: str, key: Hashable, pixels: int, make: Callable[[], pygame.Surface]
    ) -> pygame.Surface | None:
        known = self._sprites.get(name)
        if known and known[0] == (key, pixels):
            return known[1]
        if self._allowance <= 0:
            self.is_final = False
            return pygame.transform.scale(known[1], (pixels, pixels)) if known else None
        began = perf_counter()
        self._sprites[name] = (key, pixels), make()
        self._allowance -= perf_counter() - began
        return self._sprites[name][1]

    def _machine(self, canvas: Canvas, machine: Machine, colour: Colour, rect: FRect, pose: Pose) -> None:
        edge = colour if machine.hp else mix(colour, INK, 0.5)
        canvas.box(rect.inflate(3, 3), None, INK, line=4.5, radius=5)
        canvas.box(rect, mix(colour, INK, 0.72), edge, line=2, radius=4, opacity=0.72)
        look = pictures.machine_look(machine)
        if pose.roll < 0:
            look = "sound" if machine.is_overturned else "overturned"
        pixels, degrees = canvas.px(rect.width), round(pose.degrees)
        sprite = self._sprite(
            machine.name,
            (colour, degrees, look),
            pixels,
            lambda: pictures.design_picture(machine.design, colour, pixels, degrees, look),
        )
        if sprite and pose.roll != 1:
            thin, tall = (
                max(1, round(pixels * abs(pose.roll))),
                round(pixels * (1.25 - 0.25 * abs(pose.roll))),
            )
            sprite = pygame.transform.smoothscale(
                sprite, (thin, tall) if degrees % 180 == 0 else (tall, thin)
            )
        if sprite:
            canvas.image(sprite, rect.center)
        if machine.design.speed and not machine.is_destroyed:
            marks.nose(canvas, rect, pose.degrees, edge)

    def _creature(self, canvas: Canvas, view: View, creature: Creature, rect: FRect) -> None:
        colour, pixels = view.colour(creature), canvas.px(rect.width)
        if rect.width < 13:
            canvas.box(rect, colour if creature.hp else MUTED, INK, radius=3)
            return
        canvas.box(rect.inflate(3, 3), INK, radius=6, opacity=1 if creature.hp else 0.4)
        sprite = self._sprite(
            creature.name, colour, pixels, lambda: pictures.portrait(creature, colour, pixels)
        )
        if sprite:
            canvas.image(sprite if creature.hp else shapes.faded(sprite, 90), rect.center)
        if creature.is_down:
            canvas.icon("down", rect.center, rect.width * 0.7)
            return
        if creature.hp < creature.max_hp:
            canvas.fill((rect.x, rect.bottom - 3, rect.width, 6), INK)
            canvas.fill(
                (rect.x + 1, rect.bottom - 2, (rect.width - 2) * creature.hp / creature.max_hp, 4), colour
            )
        if rect.width >= 20:
            canvas.icon(view.liveries.shape(creature.side), rect.topright + Vector2(-2, 2), 13, INK)
            canvas.icon(view.liveries.shape(creature.side), rect.topright + Vector2(-2, 2), 9, colour)
            for number, condition in enumerate(sorted(creature.conditions)[:2]):
                at = rect.topleft + Vector2(1, 1 + 15 * number)
                canvas.box(marks.spot_rect(at, 17), INK, radius=8)
                canvas.icon(pictures.icon_for(condition, "warning"), at, 13, WOBBLE)


def ghost(
    canvas: Canvas, view: View, machine: Machine, rect: FRect, degrees: int, edge: Colour = TEXT
) -> None:
    """A machine where a move would leave it."""
    colour = view.colour(machine)
    marks.dashed_square(canvas, rect, edge, mix(colour, INK, 0.65), 0.8)
    picture = pictures.design_picture(machine.design, mix(colour, TEXT, 0.4), canvas.px(rect.width), degrees)
    canvas.image(shapes.faded(picture, 185), rect.center)
    marks.nose(canvas, rect, degrees, mix(colour, INK, 0.3))


def _label_machine(
    canvas: Canvas, view: View, state: State, placer: marks.Placer, machine: Machine, token: FRect
) -> None:
    colour, riders = view.colour(machine), state.riders(machine)
    acting = state.actor is not None and state.actor.aboard == machine.name
    badges = [(pictures.icon_for(each, "warning"), WOBBLE) for each in state.conditions(machine)]
    badges += [("wreck-point", SKID)] * (0 if machine.is_destroyed else machine.wreck_points)
    badges += [("overloaded", WOBBLE)] * state.is_overloaded(machine)
    badges += [(f"chevron-{machine.band:d}", BANDS[machine.band])] * bool(machine.band)
    close = view.camera.square >= 13
    faces = tuple(riders[:6]) if close else ()
    hp = f"{machine.hp}/{machine.max_hp}"
    row = len(faces) * (_FACE + 2) + len(badges) * 20 if close else 0
    width = max(row + 18, min(140, canvas.width(machine.name, 15, True)) + canvas.width(hp, 14) + 46)
    size = round(width), 42 + (_FACE + 2 if row else 0)
    ahead = marks.heading(machine.facing)
    sides = sorted(
        (marks.ABOVE, marks.BELOW, marks.LEFT, marks.RIGHT), key=lambda side: side.dot(ahead) > 0.1
    )
    rect = placer.beside(token, size, [*sides, *marks.CORNERS], (9, 34, 70))
    if rect is None:
        return

    def paint(canvas: Canvas) -> None:
        canvas.box(canvas.rect, INK, colour if acting else None, line=2, opacity=0.95)
        canvas.icon(view.liveries.shape(machine.side), (15, 15), 12, colour)
        canvas.text(machine.name, (26, 15), 15, bold=True, most=141)
        canvas.text(hp, (size[0] - 9, 15), 14, MUTED, anchor="midright")
        meter(canvas, (9, 28, size[0] - 18, 6), machine.hp, machine.max_hp, colour)
        for number, rider in enumerate(faces):
            at = 9 + _FACE / 2 + number * (_FACE + 2), 38 + _FACE / 2
            face = pictures.portrait(rider, view.colour(rider), canvas.px(_FACE))
            upright = rider.hp and Condition.PRONE not in rider.conditions
            canvas.image(face if upright else shapes.faded(face, 80), at)
            if not upright:
                canvas.icon("prone" if rider.hp else "down", at, 16)
        for number, (icon, ink) in enumerate(badges if close else ()):
            canvas.icon(icon, (size[0] - 18 - 20 * number, 38 + _FACE / 2), 17, ink)

    looks = tuple((rider.name, rider.hp > 0, rider.conditions) for rider in faces)
    canvas.layer(f"label:{machine.name}", rect, (machine.side, hp, acting, looks, tuple(badges)), paint)
    marks.pointer(canvas, rect, token.center, colour if acting else INK)
