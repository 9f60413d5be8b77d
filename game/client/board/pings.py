"""Pings: rings that spread from a square, so that everyone looks there."""

from pygame import FRect, Vector2

from game.client.board import marks, placing
from game.client.board.camera import Camera
from game.client.board.poses import bearing
from game.client.ui.canvas import Canvas
from game.match.gestures import Gestures, Ping
from game.palette import ACCENT, INK, TEXT

_SECONDS, _PULSE = 3.0, 1.0
_WIDEST, _MARGIN = 150, 30


class Pinger:
    """It shows those that are made while its window is watching."""

    def __init__(self, gestures: Gestures) -> None:
        self._gestures, self._seen = gestures, gestures.pings_made
        self._ages: dict[Ping, float] = {}

    @property
    def shown(self) -> list[Ping]:
        return list(self._ages)

    @property
    def leading(self) -> Ping | None:
        """The game master's, which is the only kind that a camera goes to."""
        return next((ping for ping in self._ages if not ping.by), None)

    def update(self, seconds: float) -> bool:
        """Says whether there is anything new to draw."""
        last, self._ages = self._ages, {}
        for ping in self._gestures.pings_after(0):
            if ping.number > self._seen:
                self._ages[ping] = 0
            elif ping in last and last[ping] + seconds < _SECONDS:
                self._ages[ping] = last[ping] + seconds
        self._seen = self._gestures.pings_made
        return bool(last or self._ages)

    def draw(self, canvas: Canvas, camera: Camera, room: FRect) -> None:
        """One that is out of view is an arrow at the edge of the room."""
        for ping, age in self._ages.items():
            at = Vector2(camera.rect((*ping.at, 1, 1)).center)
            shown = Vector2(FRect(at, (0, 0)).clamp(room.inflate(-2 * _MARGIN, -2 * _MARGIN)).topleft)
            if room.collidepoint(at):
                _draw_rings(canvas, (at.x, at.y), age)
            else:
                marks.chevrons(canvas, shown, round(bearing(at - shown) / 15) * 15, 22, ACCENT)
            if ping.by:
                label = FRect(0, 0, canvas.width(ping.by, 15, True) + 16, 25)
                label.center = shown.x, shown.y + (_MARGIN if shown.y < room.centery else -_MARGIN)
                marks.pill(canvas, label.clamp(room), ping.by, TEXT)


def _draw_rings(canvas: Canvas, centre: tuple[float, float], age: float) -> None:
    for lag in (0, 0.5):
        # In steps, since a ring of each size is kept once it has been painted.
        size = 24 + 6 * round((age / _PULSE + lag) % 1 * _WIDEST / 6)
        canvas.box(placing.spot_rect(centre, size + 4), None, INK, line=8, radius=size / 2 + 2)
        canvas.box(placing.spot_rect(centre, size), None, ACCENT, line=4, radius=size / 2)
    canvas.box(placing.spot_rect(centre, 14), TEXT, INK, line=2, radius=7)
