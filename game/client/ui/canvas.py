"""A surface to draw on in design units, which also records what can be pointed at and read."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import pairwise
from math import inf
from time import perf_counter

import pygame
from pygame import FRect, Vector2
from pygame.typing import Point, RectLike

from game.client.ui import typesetting
from game.paint import art, shapes
from game.palette import INK, PANEL, RULE, TEXT, Colour

DESIGN = (1600, 900)
SMALLEST = (1366, 768)
"""Every layout fits this many design units, whatever the window's size."""
_LEGIBLE = 0.7
_SETTLED = 3
_HOLLOW = 150
"""An outline of more pixels each way is quicker to blit without its middle."""
ALLOWANCE = 0.0007
"""Seconds in each frame of a window for work that could wait for the next."""


def scale_for(size: Sequence[float], share: float = 1) -> float:
    """Pixels to a design unit. Between the smallest layout and the design size, type keeps its size.

    It is `share` of the usual, as far as the layouts still fit and the type can still be read.
    """
    width, height = size
    grown, fitted = (min(width / across, height / down) for across, down in (DESIGN, SMALLEST))
    return min(fitted, max(_LEGIBLE, share * max(grown, min(fitted, 1.0))))


@dataclass(frozen=True, slots=True)
class Number:
    """One that a click lets the user type over."""

    value: int
    values: range
    change: Callable[[int], object]


@dataclass(frozen=True, slots=True)
class Spot:
    """Something under the pointer. One with no action still keeps clicks from what is beneath."""

    id: str
    rect: FRect
    action: Callable[[], object] | None = None
    tip: str | None = None
    about: object = None
    """What a screen needs to preview it."""
    wheel: Callable[[int], object] | None = None
    drag: Callable[[Vector2], object] | None = None
    """Called with the pointer's place in the spot, as shares of its size, while the button is down."""
    number: Number | None = None
    scroll: Callable[[float], object] | None = None
    """In place of `wheel`, for what can move by a part of a notch."""

    def moved_to(self, rect: FRect) -> "Spot":
        return Spot(
            self.id, rect, self.action, self.tip, self.about, self.wheel, self.drag, self.number, self.scroll
        )


@dataclass(slots=True)
class _Layer:
    key: object
    size: shapes.Size
    pieces: shapes.Pieces
    spots: list[Spot]
    texts: list[tuple[str, FRect]]
    live: set[str]
    """The spots that look different under the pointer."""
    corner: tuple[float, float]
    shown: int = 0
    is_cut: bool = False


@dataclass(slots=True)
class Memory:
    """What lasts from frame to frame."""

    layers: dict[str, _Layer] = field(default_factory=dict)
    sketches: dict[Hashable, tuple[pygame.Surface, pygame.Surface]] = field(default_factory=dict)
    """Each as it was drawn, and as it was last shown."""
    scrolls: dict[str, float] = field(default_factory=dict)


class Canvas:
    """Text is placed by its vertical middle, and `anchor` is any attribute of a rect."""

    def __init__(
        self, surface: pygame.Surface, scale: float, memory: Memory | None = None, hovered: str | None = None
    ) -> None:
        self.surface = surface
        self.scale = scale
        self.memory = memory or Memory()
        self.hovered = hovered
        """The id of the spot under the pointer."""
        self.spots: list[Spot] = []
        self.texts: list[tuple[str, FRect]] = []
        """What can be read on it, in the order drawn. A text that is cut short is here in full."""
        self.is_finished = True
        """False if something has been left for the next frame."""
        self.is_animated = True
        """False if whatever would glide should jump."""
        self.is_rough = False
        """Whether it shows stand-ins, which a later frame will improve on."""
        self.allowance = inf
        """The seconds left for work that could wait. A picture that is not a window's has no limit."""
        self.is_for_a_click = False
        """Whether every spot must be up to date, however long that takes."""
        self.rect = FRect(0, 0, surface.width / scale, surface.height / scale)

    @property
    def is_hurried(self) -> bool:
        """Whether it may show stand-ins for what would hold it up."""
        return self.allowance < inf

    @property
    def is_busy(self) -> bool:
        """Whether this frame has done its share of slow work, so that what can wait should."""
        return self.allowance <= 0

    def puts_off(self) -> bool:
        """Ask before slow work that can wait. If the answer is yes, another frame will follow."""
        waits = self.is_busy and not self.is_for_a_click
        self.is_finished &= not waits
        return waits

    def spend_all(self) -> None:
        self.allowance -= ALLOWANCE

    @contextmanager
    def spending(self) -> Iterator[None]:
        """Count the time inside against the allowance."""
        began, before = perf_counter(), self.allowance
        yield
        self.allowance = before - (perf_counter() - began)

    def px(self, units: float) -> int:
        return round(units * self.scale)

    def pixels(self, rect: RectLike) -> pygame.Rect:
        x, y, width, height = FRect(rect)
        scale = self.scale
        return pygame.Rect(
            round(x * scale), round(y * scale), max(0, round(width * scale)), max(0, round(height * scale))
        )

    def spot(self, spot: Spot) -> bool:
        """Record a spot, and say whether the pointer is on it."""
        scale, (x, y, width, height) = self.scale, self.surface.get_clip()
        if visible := spot.rect.clip(x / scale, y / scale, width / scale, height / scale):
            self.spots.append(spot.moved_to(visible))
        return self.hovered == spot.id

    def image(self, image: pygame.Surface, at: Point, anchor: str = "center") -> FRect:
        scale = self.scale
        x, y, width, height = where = image.get_rect(**{anchor: (round(at[0] * scale), round(at[1] * scale))})
        self.surface.blit(image, where)
        return FRect(x / scale, y / scale, width / scale, height / scale)

    def text(
        self,
        text: str,
        at: Point,
        size: float = 15,
        colour: Colour = TEXT,
        *,
        bold: bool = False,
        anchor: str = "midleft",
        most: float | None = None,
    ) -> FRect:
        limit = None if most is None else max(0, self.px(most))
        rect = self.image(typesetting.render(text, self.px(size), bold, colour, limit), at, anchor)
        if self.surface.get_clip().collidepoint(rect.centerx * self.scale, rect.centery * self.scale):
            self.texts.append((text, rect))
        return rect

    def width(self, text: str, size: float = 15, bold: bool = False) -> float:
        return typesetting.width(text, self.px(size), bold) / self.scale

    def icon(self, name: str, at: Point, size: float = 18, colour: Colour = TEXT) -> FRect:
        return self.image(art.icon(name, colour, self.px(size)), at)

    def fill(self, rect: RectLike, colour: Colour) -> None:
        where = self.pixels(rect)
        self.surface.fill(colour, (where.topleft, (max(1, where.width), max(1, where.height))))

    def box(
        self,
        rect: RectLike,
        fill: Colour | None,
        edge: Colour | None = None,
        *,
        line: float = 1,
        radius: float = 6,
        opacity: float = 1,
        cut: bool = False,
    ) -> None:
        where = self.pixels(rect)
        if where.width and where.height:
            shape = shapes.box(where.size, fill, edge, max(1, self.px(line)), self.px(radius), opacity, cut)
            if fill is None and min(where.size) > _HOLLOW:
                hole = where.inflate((-2 * self.px(radius + line + 2),) * 2)
                rims = shapes.outside(hole, where)
                self.surface.blits([(shape, rim, rim.move(-where.x, -where.y)) for rim in rims], False)
            else:
                self.surface.blit(shape, where)

    def panel(self, rect: RectLike, edge: Colour = RULE) -> None:
        """A dark plate with two cut corners, which takes the clicks that land on it."""
        rect = FRect(rect)
        if where := self.pixels(rect):
            rim, middle = shapes.panel(where.size, edge, self.scale)
            self._assemble(rim, where)
            x, y, width, height = middle.move(where.topleft).clip(self.surface.get_clip())
            # numpy fills a large area twice as fast as SDL does.
            plain = self.surface.map_rgb(PANEL) & 0xFFFFFFFF
            pygame.surfarray.pixels2d(self.surface)[x : x + width, y : y + height] = plain
        self.spot(Spot("panel", rect))

    def hatch(self, rect: RectLike, colour: Colour, gap: float = 7, crossed: bool = False) -> None:
        where = self.pixels(rect)
        self.surface.blit(shapes.hatching(where.size, colour, max(3, self.px(gap)), crossed), where)

    def svg(self, rect: RectLike, body: str) -> None:
        """SVG elements in design units, with (0, 0) at the rect's top left."""
        where = self.pixels(rect)
        self.surface.blit(shapes.drawing(where.size, body, self.scale), where)

    def sketch(
        self,
        key: Hashable,
        size: shapes.Size,
        draw: Callable[[], pygame.Surface],
        is_ready: Callable[[], bool] = lambda: True,
    ) -> pygame.Surface:
        """A picture that grows with the zoom. Until it can be drawn in time, the last one is stretched."""
        drawn, shown = self.memory.sketches.get(key, (None, None))
        if drawn and drawn.size == size:
            return drawn
        if drawn and shown and self.is_hurried and (self.is_busy or not is_ready()):
            self.is_rough = True
            shown = shown if shown.size == size else pygame.transform.scale(drawn, size)
        else:
            with self.spending():
                drawn = shown = draw()
        self.memory.sketches[key] = drawn, shown
        return shown

    def line(self, start: Point, end: Point, colour: Colour, width: float = 2, keyline: bool = True) -> None:
        a, b = Vector2(start) * self.scale, Vector2(end) * self.scale
        if keyline:
            pygame.draw.aaline(self.surface, INK, a, b, self.px(width + 2.5))
        pygame.draw.aaline(self.surface, colour, a, b, max(1, self.px(width)))

    def dashes(self, start: Point, end: Point, colour: Colour, width: float = 2, dash: float = 9) -> None:
        visible = self.rect.inflate(20, 20).clipline(start, end)
        if visible:
            a, b = map(Vector2, visible)
            count = max(1, round(a.distance_to(b) / (dash * 1.7)))
            for number in range(count):
                self.line(a.lerp(b, (number + 0.2) / count), a.lerp(b, (number + 0.8) / count), colour, width)

    def outline(self, rect: FRect, colour: Colour, width: float = 2, is_dashed: bool = False) -> None:
        """Unlike a box, it may be far larger than the screen."""
        if seen := rect.clip(self.rect.inflate(20, 20)):
            draw = self.dashes if is_dashed else self.line
            corners = seen.topleft, seen.topright, seen.bottomright, seen.bottomleft, seen.topleft
            for start, end in pairwise(corners):
                draw(start, end, colour, width)

    @contextmanager
    def clipped(self, rect: RectLike) -> Iterator[None]:
        before = self.surface.get_clip()
        self.surface.set_clip(self.pixels(rect).clip(before))
        try:
            yield
        finally:
            self.surface.set_clip(before)

    def layer(
        self,
        name: str,
        rect: RectLike,
        key: object,
        paint: Callable[["Canvas"], object],
        patient: bool = False,
    ) -> None:
        """Paint on a canvas the size of a rect, and again only when `key` or its hovered spot changes.

        `patient` layers wait while the frame is busy, so that a move which changes them all stalls none.
        """
        rect = FRect(rect)
        where = self.pixels(rect)
        known = self.memory.layers.get(name)
        lit = self.hovered if known and self.hovered in known.live else None
        key = key, where.size, self.scale, lit, self.memory.scrolls.get(name)
        stale = known is None or known.key != key
        if stale and patient and known and known.size == where.size:
            stale = not self.puts_off()
        if known is None or stale:
            with self.spending():
                surface = pygame.Surface(where.size, pygame.SRCALPHA)
                paint(canvas := Canvas(surface, self.scale, self.memory, self.hovered))
            live = {spot.id for spot in canvas.spots if spot.action or spot.number}
            known = self.memory.layers[name] = _Layer(
                key, where.size, [(canvas.surface, (0, 0))], canvas.spots, canvas.texts, live, rect.topleft
            )
            for spot in known.spots:
                spot.rect.move_ip(rect.topleft)
            for _, place in known.texts:
                place.move_ip(rect.topleft)
        if known.corner != rect.topleft:
            moved = Vector2(rect.topleft) - known.corner
            known.spots = [spot.moved_to(spot.rect.move(moved)) for spot in known.spots]
            known.texts = [(text, place.move(moved)) for text, place in known.texts]
            known.corner = rect.topleft
        known.shown += 1
        if known.shown >= _SETTLED and not (known.is_cut or self.is_busy):
            # This is worth its cost only for a layer that lasts.
            with self.spending():
                known.pieces, known.is_cut = shapes.pieces(known.pieces[0][0], self.scale), True
        self._assemble(known.pieces, where)
        self.spots += known.spots
        self.texts += known.texts

    def _assemble(self, pieces: shapes.Pieces, where: pygame.Rect) -> None:
        self.surface.blits([(piece, (where.x + x, where.y + y)) for piece, (x, y) in pieces], False)
