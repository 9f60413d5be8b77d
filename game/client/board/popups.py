"""Showing dice, callouts and a crash's card, each in a place that is clear of the rigs and the panels."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import product
from math import dist, pi, sin

import pygame
from pygame import FRect, Vector2

from game.client.board import roll_pictures
from game.client.board.placing import Placer, next_to
from game.client.board.poses import slowing
from game.client.board.stage import CALLOUT_SECONDS, THROW_SECONDS
from game.client.board.viewport import Viewport
from game.client.ui import typesetting
from game.client.ui.canvas import Canvas, Spot
from game.paint import art
from game.palette import INK, mix
from game.view.callouts import Callout
from game.view.scene import MachineToken
from game.view.throws import CrashCard, Throw

_MARGIN = 8
_FADE, _POP = 0.25, 0.14
"""Seconds."""
_SIDES = [Vector2(x, y) for x in (1, -1, 0) for y in (-1, -0.5, 0, 0.5, 1) if x or abs(y) == 1]
_NUDGES = [Vector2(), *(Vector2(0, by).rotate(way) for by in (3, 8, 16, 30, 50) for way in range(0, 360, 45))]


@dataclass(slots=True)
class _Popup:
    of: Throw | Callout | CrashCard
    picture: Canvas
    middle: Vector2 | None = None
    """In squares, so that it keeps its place on the board as the camera moves."""
    rect: FRect | None = None
    """Where it lies in this frame, once that is settled."""
    is_rolling: bool = False


class Popups:
    """A new one keeps off the labels if it can. From then on it stays, and they keep off it."""

    def __init__(self) -> None:
        self._popups: dict[int, _Popup] = {}
        """By the id of what each shows, since two may be equal."""
        self._kept_clear: list[FRect] = []
        self._card_room: FRect | None = None

    @property
    def rects(self) -> list[FRect]:
        """Where they were last drawn."""
        return [popup.rect for popup in self._popups.values() if popup.rect]

    def hold_places(self, canvas: Canvas, viewport: Viewport, placer: Placer) -> None:
        """Call this before labels are placed. Whatever the placer has by then is not to be covered."""
        stage, camera = viewport.stage, viewport.camera
        showing = [
            stage.card,
            *(each for each, _ in _throws(viewport)),
            *(each for each, _ in stage.callouts),
        ]
        known, self._popups = self._popups, {}
        for each in filter(None, showing):
            if (popup := known.get(id(each))) and popup.picture.scale == canvas.scale:
                self._popups[id(each)], popup.rect = popup, None
        if not any(showing):
            return
        # Where the cues will leave the units is kept clear too.
        ends = [token.box for token in viewport.scene.standing] if stage.cue else []
        self._kept_clear = [*placer.taken, *map(camera.rect, ends)]
        if stage.card:
            self._hold_card(canvas, viewport, placer, stage.card)
        for popup in self._popups.values():
            if popup.middle is not None:
                rect = popup.picture.rect.move_to(center=camera.to_screen(popup.middle))
                rect.clamp_ip(placer.screen.inflate(-_MARGIN, -_MARGIN))
                # Giving way a little is easier to follow than starting afresh.
                if nudged := next(
                    (each for each in map(rect.move, _NUDGES) if self._is_free(each, placer)), None
                ):
                    popup.middle = camera.to_board(nudged.center) if nudged != rect else popup.middle
                    self._take(popup, nudged, placer)

    def draw(self, canvas: Canvas, viewport: Viewport, placer: Placer) -> None:
        stage, sides = viewport.stage, viewport.liveries.colours
        if (card := self._popups.get(id(stage.card))) and card.rect:
            _show(canvas, card.picture, card.rect)
            canvas.spot(Spot("crash-card", card.rect, stage.put_card_away, "Click to put this away"))
        for throw, age in _throws(viewport):
            self._draw_throw(canvas, viewport, placer, throw, age)
        for callout, age in stage.callouts:
            token = stage.shown.tokens[callout.unit]
            paint = partial(roll_pictures.callout, canvas, callout, isinstance(token, MachineToken), sides)
            popup = self._popup(canvas, callout, paint)
            # A word means nothing away from its unit, but a note names its own.
            is_meant = callout.note or placer.screen.colliderect(viewport.camera.rect(token.box))
            if is_meant and (rect := self._place(popup, callout.unit, (24, 50, 90, 140), viewport, placer)):
                swell = 0.35 * max(0, 1 - age / _POP) if stage.is_animated else 0
                _show(canvas, popup.picture, rect, _opacity(viewport, CALLOUT_SECONDS - age), 1 - swell)

    def _draw_throw(
        self, canvas: Canvas, viewport: Viewport, placer: Placer, throw: Throw, age: float | None
    ) -> None:
        """It has no age while it rolls."""
        paint = partial(roll_pictures.plate, canvas, throw, age is not None)
        popup = self._popup(canvas, throw, paint)
        if popup.is_rolling and age is not None:
            with canvas.spending():
                popup.picture = paint()
        popup.is_rolling = age is None
        if rect := self._place(popup, throw.unit, (80, 130, 190, 260), viewport, placer):
            opacity = _opacity(viewport, THROW_SECONDS - (age or 0))
            _show(canvas, popup.picture, rect, opacity)
            _draw_die(canvas, throw, rect, viewport.stage.progress if age is None else 1, opacity)

    def _popup(self, canvas: Canvas, of: Throw | Callout | CrashCard, paint: Callable[[], Canvas]) -> _Popup:
        if id(of) not in self._popups:
            with canvas.spending():
                self._popups[id(of)] = _Popup(of, paint())
        return self._popups[id(of)]

    def _hold_card(self, canvas: Canvas, viewport: Viewport, placer: Placer, crash: CrashCard) -> None:
        """It has room for the rows to come, so that it only grows upwards. It gives way to a move's card."""
        size = roll_pictures.card_size(canvas, viewport.stage.whole_card or crash)
        room = self._card_room
        if room is None or dist(room.size, size) > 1 or not self._is_free(room, placer):
            corners = (each for each in _corners(placer, size) if self._is_free(each, placer))
            room = min(
                corners, key=lambda each: dist(each.bottomright, placer.screen.bottomright), default=None
            )
        self._card_room = room
        if room:
            popup = self._popup(
                canvas, crash, partial(roll_pictures.card, canvas, crash, viewport.liveries.colours)
            )
            self._take(popup, room, placer)
            popup.rect = popup.picture.rect.move_to(bottomright=room.bottomright)

    def _is_free(self, rect: FRect, placer: Placer) -> bool:
        return placer.screen.contains(rect) and rect.collidelist(self._kept_clear) < 0

    def _place(
        self, popup: _Popup, unit: str, gaps: tuple[int, ...], viewport: Viewport, placer: Placer
    ) -> FRect | None:
        """None if there is no room for it anywhere."""
        if popup.rect:
            return popup.rect
        stage, camera, size = viewport.stage, viewport.camera, popup.picture.rect.size
        anchor = camera.rect(stage.shown.tokens[unit].box).move_to(
            center=camera.to_screen(stage.middle(unit))
        )
        screen = placer.screen.inflate(-2 * _MARGIN, -2 * _MARGIN)
        near = [next_to(anchor, size, side, gap).clamp(screen) for gap in gaps for side in _SIDES]
        for places in (near, _all_over(screen, size)):
            # The margin keeps a shake or a zoom from moving it on at once.
            if clear := [each for each in places if each.inflate(12, 12).collidelist(self._kept_clear) < 0]:
                rect = min(clear, key=partial(_cost, anchor, placer))
                popup.middle = camera.to_board(rect.center)
                return self._take(popup, rect, placer)
        return None

    def _take(self, popup: _Popup, rect: FRect, placer: Placer) -> FRect:
        popup.rect = placer.take(rect)
        self._kept_clear.append(rect)
        return rect


def _throws(viewport: Viewport) -> list[tuple[Throw, float | None]]:
    stage = viewport.stage
    return [*stage.throws, *([(stage.cue.throw, None)] if stage.cue and stage.cue.throw else [])]


def _corners(placer: Placer, size: tuple[float, float]) -> Iterator[FRect]:
    """Places in the corners that the panels leave."""
    rights = {
        placer.screen.right,
        placer.room.left + size[0] + _MARGIN,
        *(each.left for each in placer.panels),
    }
    bottoms = {
        placer.screen.bottom,
        placer.room.top + size[1] + _MARGIN,
        *(each.top for each in placer.panels),
    }
    for right, bottom in product(sorted(rights), sorted(bottoms)):
        yield FRect((right - _MARGIN - size[0], bottom - _MARGIN - size[1]), size)


def _all_over(screen: FRect, size: tuple[float, float]) -> Iterator[FRect]:
    for x in range(round(screen.left), round(screen.right - size[0]), 40):
        for y in range(round(screen.top), round(screen.bottom - size[1]), 30):
            yield FRect((x, y), size)


def _cost(anchor: FRect, placer: Placer, rect: FRect) -> float:
    """Beside another unit, it would seem to be about that one."""
    away = dist(rect.center, anchor.center)
    is_astray = any(dist(rect.center, token.center) < away - 1 for token in placer.tokens)
    hidden = 200 * len(rect.collidelistall(placer.taken)) + 60 * len(rect.collidelistall(placer.spared))
    return hidden + away + (120 if is_astray else 0)


def _opacity(viewport: Viewport, seconds_left: float) -> int:
    return round(255 * min(1, seconds_left / _FADE)) if viewport.stage.is_animated else 255


def _show(canvas: Canvas, picture: Canvas, rect: FRect, opacity: int = 255, size: float = 1) -> None:
    surface = picture.surface if size == 1 else pygame.transform.smoothscale_by(picture.surface, size)
    surface.set_alpha(opacity)
    canvas.image(surface, rect.center)
    canvas.texts += [(text, place.move(rect.topleft)) for text, place in picture.texts]


def _draw_die(canvas: Canvas, throw: Throw, plate: FRect, done: float, opacity: int) -> None:
    """It bounces along its plate from the right, showing other faces until it lands."""
    size, sides, face = roll_pictures.DIE_SIZE, throw.die.sides, throw.die.face
    left, ink = 1 - slowing(done), mix(roll_pictures.edge_colour(throw), INK, 0.45)
    if done < 1:
        face, ink = (face + 7 * (1 + int(6 * (1 - done)))) % sides + 1, INK
    die = art.die(sides, canvas.px(size)).copy()
    number = typesetting.render(str(face), canvas.px(34 if face < 10 else 29), True, ink)
    die.blit(number, number.get_rect(center=die.get_rect().center))
    if done < 1:
        die = pygame.transform.rotozoom(die, -420 * left, 1 - 0.25 * abs(sin(2 * pi * done)))
    die.set_alpha(opacity)
    rect = canvas.image(die, (plate.x + size / 2 + (plate.width - size) * left, plate.centery))
    if done == 1:
        canvas.texts.append((str(face), rect))
