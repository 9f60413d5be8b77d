"""The course at a glance: each side's goal, the gap, and the minimap."""

from functools import lru_cache, partial

import pygame
from pygame import FRect, Vector2

from game.client.battle.view import View
from game.client.ui.canvas import Canvas, Spot
from game.client.ui.prose import Prose
from game.client.ui.widgets import Action, button
from game.paint import art
from game.paint.scenery import Scenery
from game.palette import HEADING, INK, MUTED, TEXT, Colour
from game.rules.state import Side, State
from game.rules.turns import goals
from game.rules.units.unit import Unit, are_enemies
from game.words import terms
from game.words.text import Name, TextLine, Tone, Words, line

_MAP = 132
_SIDES = 4


def rival(state: State) -> tuple[Unit, int] | None:
    """The enemy machine nearest to whoever acts, or failing that the nearest enemy, and the gap in feet."""
    actor = state.actor
    if actor is None:
        return None
    own = state.body(actor)
    others = [unit for unit in state.units if unit.at is not None and unit.hp and unit is not own]
    enemies = [unit for unit in others if are_enemies(actor, unit)] if actor.side else others
    nearest = min(
        enemies, key=lambda unit: (unit.name not in state.machines, state.distance(own, unit)), default=None
    )
    return (nearest, state.distance(own, nearest)) if nearest else None


class CoursePanel:
    def __init__(self, canvas: Canvas, view: View, width: float) -> None:
        state = view.state
        self.view, self._with_map = view, view.preferences.minimap
        self._rows: list[tuple[str, str | None, Prose]] = [
            (view.liveries.shape(side.name), side.name, Prose(canvas, _goal(state, side), width - 50, 14))
            for side in state.sides[:_SIDES]
        ]
        if gap := rival(state):
            said = line(
                Words(f"{gap[1]} ft", Tone.STRONG), " to ", Name(gap[0].name, gap[0].side), tone=Tone.MUTED
            )
            self._rows.append(("ruler", None, Prose(canvas, said, width - 50, 14)))
        self._text = 42 + sum(prose.height + 3 for _, _, prose in self._rows)
        self.size = width, round(self._text + (_MAP + 16 if self._with_map else 10))

    @property
    def map_rect(self) -> FRect:
        """Where the whole board goes, within the panel."""
        return FRect(self.view.state.board.box).fit((12, self._text + 4, self.size[0] - 24, _MAP))

    def paint(self, canvas: Canvas, scenery: Scenery, toggle: Action) -> None:
        state, liveries = self.view.state, self.view.liveries
        canvas.panel(canvas.rect)
        canvas.text(
            (state.name or state.board.name).upper(), (16, 23), 14, HEADING, bold=True, most=self.size[0] - 64
        )
        icon = "chevron-down" if self._with_map else "map"
        button(
            canvas,
            "map:toggle",
            (self.size[0] - 42, 10, 28, 26),
            "",
            toggle,
            icon=icon,
            size=12,
            tip="Show or hide the map (K)",
        )
        y = 40.0
        for icon, side, prose in self._rows:
            canvas.icon(icon, (22, y + 10), 12 if side else 16, liveries.colour(side) if side else MUTED)
            y = prose.draw(canvas, 35, y, liveries.colours) + 3
        if not self._with_map:
            return
        rect = self.map_rect
        canvas.box((12, self._text + 4, self.size[0] - 24, _MAP), INK, radius=3)
        canvas.image(
            scenery.overview((max(1, canvas.px(rect.width)), max(1, canvas.px(rect.height)))),
            rect.topleft,
            "topleft",
        )
        canvas.spot(Spot("minimap", rect, drag=self._look))
        at = partial(self._on_map, rect)
        for zone in state.board.zones.values():
            for size, ink in ((19, INK), (15, TEXT)):
                canvas.icon("flag", at(zone.centre), size, ink)
        square, dots = rect.width / state.board.width * canvas.scale, []
        for unit, box in reversed([*state.blockers()]):
            colour = self.view.colour(unit) if unit.hp else MUTED
            dot = _dot(liveries.shape(unit.side), colour, canvas.px(14 if unit.name in state.machines else 8))
            (x, y), half = box.centre, dot.width / 2
            dots.append(
                (dot, (rect.x * canvas.scale + x * square - half, rect.y * canvas.scale + y * square - half))
            )
        canvas.surface.fblits(dots)

    def draw_view(self, canvas: Canvas, origin: tuple[float, float]) -> None:
        """The frame of what the camera shows. It moves too often to be part of the panel's picture."""
        if self._with_map:
            rect, seen = self.map_rect.move(origin), self.view.camera.in_view
            corner = self._on_map(rect, seen.topleft)
            frame = FRect(corner, self._on_map(rect, seen.bottomright) - corner).clip(rect)
            pygame.draw.rect(canvas.surface, TEXT, canvas.pixels(frame), max(1, canvas.px(1.4)))

    def _on_map(self, rect: FRect, point: tuple[float, float]) -> Vector2:
        return rect.topleft + Vector2(point) * rect.width / self.view.state.board.width

    def _look(self, share: Vector2) -> None:
        board = self.view.state.board
        self.view.camera.look_at((share.x * board.width, share.y * board.height))


def _goal(state: State, side: Side) -> TextLine:
    text = terms.goal_text(side.goal)
    progress = ""
    if side.goal.lead is not None and (lead := goals.lead(state, side.name)) is not None:
        progress = f" (now {lead} ft)"
    elif side.goal.disable and len(machines := goals.to_disable(state, side.name)) > 1:
        progress = f" ({sum(machines.values())} of {len(machines)})"
    return line(Name(side.name, side.name), f" {text[0].lower()}{text[1:]}", Words(progress, Tone.MUTED))


@lru_cache(maxsize=64)
def _dot(shape: str, colour: Colour, pixels: int) -> pygame.Surface:
    dot, inner = art.icon(shape, INK, pixels).copy(), art.icon(shape, colour, pixels - 2 * round(pixels / 7))
    dot.blit(inner, inner.get_rect(center=dot.get_rect().center))
    return dot
