"""Finding room on the screen for labels and cards."""

import math
from collections.abc import Iterable, Sequence

from pygame import FRect, Vector2
from pygame.typing import Point

ABOVE, BELOW, RIGHT, LEFT = Vector2(0, -1), Vector2(0, 1), Vector2(1, 0), Vector2(-1, 0)
CORNERS = (ABOVE + LEFT, ABOVE + RIGHT, BELOW + LEFT, BELOW + RIGHT)
OFF_CENTRE = tuple(Vector2(across, down) for across in (-0.4, 0.4, -0.7, 0.7) for down in (-1, 1))
ANY_SIDE = (ABOVE, BELOW, RIGHT, LEFT)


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
        self.card: FRect | None = None
        """Where a card will lie. A plate there keeps its place, but is not left to peep out from under it."""

    def shows(self, point: Point) -> bool:
        """Whether a screen point is in plain view."""
        return self.is_clear(spot_rect(point, 24))

    def is_clear(self, rect: FRect) -> bool:
        return self.screen.contains(rect) and rect.collidelist(self.panels) < 0

    def is_under_card(self, rect: FRect) -> bool:
        return self.card is not None and self.card.colliderect(rect)

    def edge_towards(self, point: Point) -> Vector2:
        """Where a line from the middle of the room to a point leaves the room."""
        inside = self.room.clipline(self.room.center, point)
        return Vector2(inside[1] if inside else self.room.center)

    def take(self, rect: FRect) -> FRect:
        self.taken.append(rect)
        return rect

    def beside(
        self,
        anchor: FRect,
        size: Point,
        sides: Sequence[Vector2] = ANY_SIDE,
        gaps: Sequence[float] = (8, 30),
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
                if self.screen.contains(rect) and rect.collidelist(self.taken) < 0:
                    return self.take(rect)
        return None

    def least_covering(self, anchor: FRect, size: Point, room: FRect, actor: FRect | None) -> FRect:
        """The place near a rect, inside a part of the screen, that hides least.

        Rather than hide the rect or the actor, it leaves that part to lie over a panel.
        """
        sides = [Vector2(x, y) for x in (1, -1, 0) for y in (1, 0, -1) if x or y]
        places = [next_to(anchor, size, side, gap).clamp(room) for gap in (24, 70, 150) for side in sides]

        places += [
            FRect(corner, size).clamp(room)
            for corner in (room.midtop, room.topright, room.bottomleft, room.bottomright)
        ]
        covered = self.taken + self.spared
        vital = [anchor.inflate(30, 30), *([actor] if actor else [])]
        if all(place.collidelist(vital) >= 0 for place in places):
            wide = FRect(self.screen.left + 8, room.top, self.screen.width - 16, room.height)
            places += [next_to(each, size, side, 8).clamp(wide) for each in vital for side in (RIGHT, LEFT)]

        def cost(rect: FRect) -> float:
            hidden = sum(300 if number < len(self.taken) else 40 for number in rect.collidelistall(covered))
            return hidden + 4000 * len(rect.collidelistall(vital)) + math.dist(rect.center, anchor.center)

        return min(places, key=cost)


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
