"""The labels on machines and creatures: a name tab on the footprint, and the crew docked beside it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from math import ceil, inf
from typing import NamedTuple, Self

from pygame import FRect, Vector2

from game.client.board import marks, placing
from game.client.board.pips import draw_pips, draw_tally
from game.client.board.placing import Placer
from game.client.board.viewport import Viewport
from game.client.ui import typesetting
from game.client.ui.canvas import Canvas
from game.client.ui.prose import TONES
from game.client.ui.widgets import meter
from game.paint import shapes, unit_art
from game.paint.liveries import Liveries
from game.palette import BANDS, CLEAN, DANGER, INK, MUTED, RULE, SKID, WOBBLE, Colour
from game.rules.space.grid import Box
from game.rules.units.stats import Condition
from game.view.scene import CreatureToken, Health, MachineToken, Token

_CROWD = 14
"""With more units in view, crews and creatures' names are only for those that act or are pointed at."""
_FACE, _BAR = 24, 5
_MOST_FACES = 6
_MOST_WRECK_POINTS = 6


class Labels:
    def __init__(self) -> None:
        self.rects: dict[str, FRect] = {}
        """Where each name was last drawn."""
        self.docks: dict[str, FRect] = {}
        """Where each crew was."""

    def draw(
        self, canvas: Canvas, viewport: Viewport, placer: Placer, rects: dict[str, FRect], hovered: str | None
    ) -> None:
        """`rects` are the tokens'."""
        scene, square = viewport.stage.shown, viewport.camera.square
        acting = scene.body(scene.actor).name if scene.actor else None
        shown = {name: rect for name, rect in reversed(rects.items()) if placer.shows(rect.center)}
        is_crowded, self.rects, self.docks = len(shown) > _CROWD, {}, {}
        for name, rect in shown.items():
            token, is_in_focus = scene.tokens[name], name in (hovered, acting)
            has_room = is_in_focus or (token.is_up and square >= 17 and not is_crowded)
            if isinstance(token, MachineToken) or has_room:
                tab = _Tab.of(token, viewport.liveries, name == acting)
                if place := tab.draw(canvas, placer, rect, _ahead(token), is_in_focus or not is_crowded):
                    self.rects[name] = place
        for name, rect in shown.items():
            token, is_wanted = scene.tokens[name], name in (hovered, acting) or not is_crowded
            has_dock = isinstance(token, MachineToken) and token.riders and is_wanted and square >= 11
            if has_dock and (
                place := _draw_dock(canvas, placer, viewport.liveries, scene.machine(name), rect)
            ):
                self.docks[name] = place


def draw_face(canvas: Canvas, creature: CreatureToken, colour: Colour, rect: FRect) -> None:
    """A portrait, over its health bar if that is known."""
    face = unit_art.portrait(creature, colour, canvas.px(rect.width))
    is_upright = creature.is_up and Condition.PRONE not in creature.conditions
    canvas.image(face if is_upright else shapes.faded(face, 80), rect.center)
    if not is_upright:
        canvas.icon("prone" if creature.is_up else creature.fallen_icon, rect.center, rect.width * 0.7)
    draw_pips(canvas, creature.pips, rect)
    bar = FRect(rect.x, rect.bottom + 1, rect.width, _BAR - 1)
    if creature.tally:
        draw_tally(canvas, creature.tally, bar)
    elif health := creature.health:
        canvas.fill(bar, RULE)
        if health.hp:
            canvas.fill(
                (bar.topleft, (bar.width * health.hp / health.most, bar.height)),
                CLEAN if 2 * health.hp > health.most else DANGER,
            )


def _ahead(token: Token) -> Vector2:
    return marks.heading(token.facing) if isinstance(token, MachineToken) else Vector2()


def _badges(machine: MachineToken) -> Iterator[tuple[str, Colour]]:
    yield from ((unit_art.icon_for(each, "warning"), WOBBLE) for each in machine.conditions)
    yield from [("wreck-point", SKID)] * min(machine.wreck_points, _MOST_WRECK_POINTS)
    yield from ((pip.icon, TONES[pip.tone]) for pip in machine.pips[:2])
    if machine.is_overloaded:
        yield "overloaded", WOBBLE
    if machine.band:
        yield f"chevron-{machine.band:d}", BANDS[machine.band]


class _Tab(NamedTuple):
    """A unit's name, hit points and state. It is all that the tab is painted from."""

    name: str
    colour: Colour
    shape: str
    health: Health | None
    badges: tuple[tuple[str, Colour], ...]
    plight: str
    is_acting: bool

    @classmethod
    def of(cls, token: Token, liveries: Liveries, is_acting: bool) -> Self:
        badges, plight = (
            (tuple(_badges(token)), token.plight)
            if isinstance(token, MachineToken)
            else ((("wings", MUTED),) if token.is_aloft else (), "")
        )
        return cls(
            token.name,
            liveries.colour(token.side),
            liveries.shape(token.side),
            token.health,
            badges,
            plight or ("Hidden" if token.is_hidden else ""),
            is_acting,
        )

    def draw(
        self, canvas: Canvas, placer: Placer, token: FRect, ahead: Vector2, may_stray: bool
    ) -> FRect | None:
        """It touches the footprint if it can, but not at the nose. Further off it has a line to its unit."""
        size = self._size(canvas.scale)
        sides = sorted(
            (placing.ABOVE, placing.BELOW, placing.LEFT, placing.RIGHT),
            key=lambda side: side.dot(ahead) > 0.1,
        )
        rect = placer.beside(token, size, [*sides[:2], *placing.OFF_CENTRE, *sides[2:]], (2,))
        if rect is None and may_stray:
            rect = placer.beside(token, size, [*sides, *placing.OFF_CENTRE, *placing.CORNERS], (16, 40, 74))
            if rect:
                start = placing.nearest(rect.inflate(-4, -4), token.center)
                canvas.line(start, placing.nearest(token, start), self.colour, 1.5)
        if rect:
            canvas.layer(f"label:{self.name}", rect, self, self._paint, patient=True)
        return rect

    def _size(self, scale: float) -> tuple[int, int]:
        def width(text: str, is_bold: bool) -> float:
            return typesetting.width(text, round(14 * scale), is_bold) / scale

        hp = width(str(self.health.hp), True) + 8 if self.health else 0
        name = 28 + min(140, width(self.name, True)) + 18 * len(self.badges) + hp
        return ceil(max(name, width(self.plight, False) + 14)), (25 if self.health else 21) + (
            18 if self.plight else 0
        )

    def _paint(self, canvas: Canvas) -> None:
        right = canvas.rect.width - 6
        canvas.box(canvas.rect, INK, self.colour if self.is_acting else None, line=1.5, radius=4)
        canvas.icon(self.shape, (11, 11), 10, self.colour)
        canvas.text(self.name, (20, 10), 14, bold=True, most=141)
        if self.health:
            meter(canvas, (4, 19, right - 2, 3), self.health.hp, self.health.most, self.colour, tick=inf)
            right = (
                canvas.text(str(self.health.hp), (right, 10), 14, MUTED, bold=True, anchor="midright").left
                - 4
            )
        for number, (icon, ink) in enumerate(self.badges):
            canvas.icon(icon, (right - 8 - 18 * number, 10), 15, ink)
        canvas.text(self.plight, (7, canvas.rect.height - 11), 14, WOBBLE)


def _draw_dock(
    canvas: Canvas, placer: Placer, liveries: Liveries, machine: MachineToken, token: FRect
) -> FRect | None:
    """In a column behind or beside the footprint, or else in a row wherever there is room."""
    riders, ahead = machine.riders[:_MOST_FACES], _ahead(machine)
    rows = min(len(riders), max(2, int(token.height // (_FACE + _BAR))))
    columns = ceil(len(riders) / rows)
    for across, sides in (
        (columns, [side for side in (placing.LEFT, placing.RIGHT) if side.dot(ahead) < 0.1]),
        (len(riders), [side for side in (placing.BELOW, placing.ABOVE) if side.dot(ahead) < 0.1]),
        (len(riders), [*placing.OFF_CENTRE, *placing.CORNERS]),
    ):
        size = across * (_FACE + 2) + 4, ceil(len(riders) / across) * (_FACE + _BAR + 2) + 4
        if rect := placer.beside(token, size, sides, (2, 30, 56)):
            faces = tuple(replace(rider, box=Box(0, 0, 1, 1)) for rider in riders)
            paint = partial(_paint_dock, riders=riders, liveries=liveries, across=across)
            canvas.layer(f"dock:{machine.name}", rect, faces, paint, patient=True)
            return rect
    return None


def _paint_dock(canvas: Canvas, riders: Sequence[CreatureToken], liveries: Liveries, across: int) -> None:
    canvas.box(canvas.rect, INK, radius=4)
    for number, rider in enumerate(riders):
        row, column = divmod(number, across)
        rect = FRect(3 + column * (_FACE + 2), 3 + row * (_FACE + _BAR + 2), _FACE, _FACE)
        draw_face(canvas, rider, liveries.colour(rider.side), rect)
