"""The course at a glance: how far the goal is. It opens out into each side's goal, the gap and the map."""

from functools import lru_cache, partial

import pygame
from pygame import FRect, Vector2

from game.client.battle.panels.initiative import HEIGHT
from game.client.battle.panels.unit import WIDTH
from game.client.board.viewport import Viewport
from game.client.ui.canvas import Canvas, Spot
from game.client.ui.keyboard import cap
from game.client.ui.prose import Prose
from game.client.ui.widgets import Action, draw_owned
from game.paint import art
from game.paint.scenery import Scenery
from game.palette import HEADING, INK, MUTED, TEXT, Colour
from game.view.scene import MachineToken, Scene
from game.view.view import View
from game.words.text import Name, Tone, Words, line

_MAP = 132
_SIDES = 4


class CoursePanel:
    def __init__(self, view: View, scene: Scene, viewport: Viewport, scale: float, with_map: bool) -> None:
        self._title, self._scene, self._viewport, self._board = view.title, scene, viewport, scene.terrain.box
        self.with_map, canvas, width = with_map, Canvas(pygame.Surface((0, 0)), scale), WIDTH
        self._rows: list[tuple[str, str | None, Prose]] = [
            (viewport.liveries.shape(side), side, Prose(canvas, text, width - 50, 14))
            for side, text in view.goals()[:_SIDES]
        ]
        if scene.rival:
            rival, feet = scene.rival
            said = line(
                Words(f"{feet} ft", Tone.STRONG), " to ", Name(rival.name, rival.side), tone=Tone.MUTED
            )
            self._rows.append(("ruler", None, Prose(canvas, said, width - 50, 14)))
        self._text = 42 + sum(prose.height + 3 for _, _, prose in self._rows)
        self.size = width, round(self._text + _MAP + 16) if self.with_map else HEIGHT

    @property
    def map_rect(self) -> FRect:
        """Where the whole board goes, within the panel."""
        return FRect(self._board).fit((12, self._text + 4, self.size[0] - 24, _MAP))

    def paint(self, canvas: Canvas, scenery: Scenery, toggle: Action) -> None:
        scene, liveries = self._scene, self._viewport.liveries
        canvas.panel(canvas.rect)
        head, tip = FRect(0, 0, WIDTH, HEIGHT), f"Show or hide the goals and the map ({cap('K')})"
        ink = TEXT if canvas.spot(Spot("map:toggle", head, toggle, tip)) else MUTED
        canvas.icon("chevron-up" if self.with_map else "map", (WIDTH - 24, head.centery), 18, ink)
        if scene.goal and not self.with_map:
            zone, feet = scene.goal
            canvas.icon("flag", (22, head.centery), 18, liveries.colour(zone.goal_of))
            draw_owned(canvas, zone.name, f" · {feet} ft", (38, head.centery - 1), 15, TEXT, WIDTH - 80)
        elif scene.lead and not self.with_map:
            canvas.icon("flag", (22, head.centery), 18, liveries.colour(scene.lead.side))
            canvas.text(str(scene.lead), (38, head.centery - 1), 15, bold=True, most=WIDTH - 80)
        else:
            canvas.text(self._title.upper(), (14, head.centery), 14, HEADING, bold=True, most=WIDTH - 54)
        if not self.with_map:
            return
        y = 40.0
        for icon, side, prose in self._rows:
            canvas.icon(icon, (22, y + 10), 12 if side else 16, liveries.colour(side) if side else MUTED)
            y = prose.draw(canvas, 35, y, liveries.colours) + 3
        rect = self.map_rect
        canvas.box((12, self._text + 4, self.size[0] - 24, _MAP), INK, radius=3)
        canvas.image(
            scenery.overview((max(1, canvas.px(rect.width)), max(1, canvas.px(rect.height)))),
            rect.topleft,
            "topleft",
        )
        canvas.spot(Spot("minimap", rect, drag=self._look))
        at = partial(self._on_map, rect)
        for zone in scene.zones:
            for size, ink in ((19, INK), (15, TEXT)):
                canvas.icon("flag", at(zone.box.centre), size, ink)
        square, dots = rect.width / self._board.width * canvas.scale, []
        for token in reversed(scene.standing):
            is_machine = isinstance(token, MachineToken)
            if not (token.is_up or is_machine):
                continue
            colour = liveries.colour(token.side) if token.is_up else MUTED
            dot = _dot(liveries.shape(token.side), colour, canvas.px(14 if is_machine else 8))
            (x, y), half = token.box.centre, dot.width / 2
            dots.append(
                (dot, (rect.x * canvas.scale + x * square - half, rect.y * canvas.scale + y * square - half))
            )
        canvas.surface.fblits(dots)

    def draw_view(self, canvas: Canvas, origin: tuple[float, float]) -> None:
        """The frame of what the camera shows. It moves too often to be part of the panel's picture."""
        if self.with_map:
            rect, seen = self.map_rect.move(origin), self._viewport.camera.in_view
            corner = self._on_map(rect, seen.topleft)
            frame = FRect(corner, self._on_map(rect, seen.bottomright) - corner).clip(rect)
            pygame.draw.rect(canvas.surface, TEXT, canvas.pixels(frame), max(1, canvas.px(1.4)))

    def _on_map(self, rect: FRect, point: tuple[float, float]) -> Vector2:
        return rect.topleft + Vector2(point) * rect.width / self._board.width

    def _look(self, share: Vector2) -> None:
        self._viewport.camera.look_at((share.x * self._board.width, share.y * self._board.height))


@lru_cache(maxsize=64)
def _dot(shape: str, colour: Colour, pixels: int) -> pygame.Surface:
    dot, inner = art.icon(shape, INK, pixels).copy(), art.icon(shape, colour, pixels - 2 * round(pixels / 7))
    dot.blit(inner, inner.get_rect(center=dot.get_rect().center))
    return dot
