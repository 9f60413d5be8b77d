"""A ping: rings that spread from a square, so that everyone looks there."""

from game.client.board import placing
from game.client.board.camera import Camera
from game.client.ui.canvas import Canvas
from game.match.gestures import Ping
from game.palette import ACCENT, INK, TEXT

_SECONDS, _PULSE = 3.0, 1.0
_WIDEST = 150


class Pinger:
    def __init__(self, old: Ping | None) -> None:
        """`old` was made before this window was watching."""
        self._last, self._age = old, _SECONDS

    @property
    def shown(self) -> Ping | None:
        return self._last if self._age < _SECONDS else None

    def update(self, ping: Ping | None, seconds: float) -> bool:
        """Says whether there is anything new to draw."""
        was_shown = self.shown
        self._age, self._last = self._age + seconds if ping == self._last else 0, ping
        return bool(was_shown or self.shown)

    def draw(self, canvas: Canvas, camera: Camera) -> None:
        if not (ping := self.shown):
            return
        centre = camera.rect((*ping.at, 1, 1)).center
        for lag in (0, 0.5):
            # In steps, since a ring of each size is kept once it has been painted.
            size = 24 + 6 * round((self._age / _PULSE + lag) % 1 * _WIDEST / 6)
            canvas.box(placing.spot_rect(centre, size + 4), None, INK, line=8, radius=size / 2 + 2)
            canvas.box(placing.spot_rect(centre, size), None, ACCENT, line=4, radius=size / 2)
        canvas.box(placing.spot_rect(centre, 14), TEXT, INK, line=2, radius=7)
