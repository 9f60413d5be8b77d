"""Finding room on the screen for labels and cards."""

import math
from collections.abc import Iterable, Sequence
from heapq import heappop, heappush

from pygame import FRect, Vector2
from pygame.typing import Point

ABOVE, BELOW, RIGHT, LEFT = Vector2(0, -1), Vector2(0, 1), Vector2(1, 0), Vector2(-1, 0)
CORNERS = (ABOVE + LEFT, ABOVE + RIGHT, BELOW + LEFT, BELOW + RIGHT)
OFF_CENTRE = tuple(Vector2(across, down) for across in (-0.4, 0.4, -0.7, 0.7) for down in (-1, 1))
ANY_SIDE = (ABOVE, BELOW, RIGHT, LEFT)
_MOST_STEPS = 240


class Placer:
    """Finds room for labels, so that none covers a token, a handle or another label."""

    def __init__(self, screen: FRect, room: FRect, panels: Iterable[FRect]) -> None:
        self.screen = screen
        self.room = room
        """The part of the screen that no panel ever covers."""
        self.panels = list(panels)
        self.taken = list(self.panels)
        self.tokens: list[FRect] = []
        self.spared: list[FRect] = []
        """What a label may cover, but a card had better not."""
        self.handles: list[FRect] = []
        """Where controls will be drawn on the board, before they have taken their room."""
        self.card: FRect | None = None
        """Where a move's card will lie."""

    def shows(self, point: Point) -> bool:
        """Whether a screen point is in plain view."""
        return self.is_clear(spot_rect(point, 24))

    def is_clear(self, rect: FRect) -> bool:
        return self.screen.contains(rect) and rect.collidelist(self.panels) < 0

    def is_free(self, rect: FRect) -> bool:
        return self.screen.contains(rect) and rect.collidelist(self.taken) < 0

    def edge_towards(self, point: Point) -> Vector2:
        """Where a line from the middle of the room to a point leaves the room."""
        inside = self.room.clipline(self.room.center, point)
        return Vector2(inside[1] if inside else self.room.center)

    def take(self, rect: FRect) -> FRect:
        self.taken.append(rect)
        return rect

    def take_line(self, start: Point, end: Point, width: float = 16) -> None:
        if seen := self.screen.clipline(start, end):
            count = int(math.dist(*seen) // width) + 1
            along = (Vector2(seen[0]).lerp(seen[1], part / count) for part in range(count + 1))
            self.taken += [spot_rect(each, width + 2) for each in along]

    def beside(
        self,
        anchor: FRect,
        size: Point,
        sides: Sequence[Vector2] = ANY_SIDE,
        gaps: Sequence[float] = (8, 30, 44),
    ) -> FRect | None:
        """Take the first free place next to a rect."""
        for gap in gaps:
            for side in sides:
                rect = next_to(anchor, size, side, gap)
                if not side.x and rect.collidelist(self.panels) >= 0:
                    # Sliding out from under a panel keeps it nearer than another side would.
                    rect.x = rect.clamp(self.room).x
                    if not rect.left < anchor.centerx < rect.right:
                        continue
                if self.is_free(rect):
                    return self.take(rect)
        return None

    def near(self, wanted: FRect) -> FRect | None:
        """Take a free place in the room close to the one wanted, by stepping round whatever is in the way."""
        places, tried = [(0.0, *wanted.clamp(self.room).topleft)], set[tuple[float, float]]()
        while places and len(tried) < _MOST_STEPS:
            _, x, y = heappop(places)
            if (x, y) in tried:
                continue
            tried.add((x, y))
            rect = FRect((x, y), wanted.size)
            if (number := rect.collidelist(self.taken)) < 0:
                return self.take(rect)
            other = self.taken[number].inflate(8, 8)
            for side in (
                {"right": other.left},
                {"left": other.right},
                {"bottom": other.top},
                {"top": other.bottom},
            ):
                corner = rect.move_to(**side).clamp(self.room).topleft
                heappush(places, (math.dist(corner, wanted.topleft), *corner))
        return None

    def dock(self, size: Point, vital: Sequence[FRect], last: FRect | None) -> FRect:
        """Take the place along the room's top or foot where a card hides least. It then counts as a panel.

        It stays where it `last` was unless another is clearly better. At worst it lies over a panel.
        """
        room = FRect(self.screen.left + 8, self.room.top, self.screen.width - 16, self.room.height)
        rights = {room.right, self.room.right, self.room.left + size[0], room.left + size[0]}
        rights |= {room.left + size[0] + (room.width - size[0]) * part / 4 for part in (1, 2, 3)}
        places = [
            FRect((right - size[0], y), size).clamp(self.screen)
            for right in rights
            for y in (room.bottom - size[1], room.top)
        ]
        weights = (vital, 6000), (self.panels, 1500), (self.tokens, 900), (self.taken, 150), (self.spared, 20)

        def cost(rect: FRect) -> float:
            hidden = sum(weight * len(rect.collidelistall(rects)) for rects, weight in weights)
            has_stayed = (
                last and rect.x == last.x and (rect.y == last.y or abs(rect.bottom - last.bottom) < 1)
            )
            return hidden + math.dist(rect.bottomright, room.bottomright) / 4 - (500 if has_stayed else 0)

        self.card = self.take(min(places, key=cost))
        self.panels.append(self.card)
        return self.card


def next_to(anchor: FRect, size: Point, side: Vector2, gap: float) -> FRect:
    rect = FRect((0, 0), size)
    rect.centerx = anchor.centerx + side.x * ((anchor.width + rect.width) / 2 + gap)
    rect.centery = anchor.centery + side.y * ((anchor.height + rect.height) / 2 + gap)
    return rect


def nearest(rect: FRect, point: Point) -> Vector2:
    """The point of a rect that is nearest to another."""
    return Vector2(spot_rect(point).clamp(rect).topleft)


def spot_rect(at: Point, size: float = 0) -> FRect:
    return FRect(at[0] - size / 2, at[1] - size / 2, size, size)
