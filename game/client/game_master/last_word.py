"""The coach's finding on a lost game, as the result shows it. It is worked out in the worker process."""

from functools import partial

from pygame import FRect

from game.client.context import Context
from game.client.ui.canvas import Canvas
from game.client.ui.prose import Prose
from game.client.ui.widgets import button
from game.palette import DANGER, DANGER_TEXT, INK, MUTED
from game.processes import Inquiry
from game.rules.game import Game
from game.school.coach_advice import beaten_drivers, find_in_worker
from game.words.text import Tone, line

_HEIGHT = 136
_PAD = 14
_HEAD = 42


class LastWord:
    def __init__(self, app: Context, game: Game) -> None:
        self._review = partial(app.go.review, game)
        self._asked = Inquiry(app.thinker(), find_in_worker, game) if beaten_drivers(game) else None
        self._has_come = False
        self.height = _HEIGHT if self._asked else 0
        """It is kept from the first, so that no button moves when the answer comes."""

    def update(self) -> bool:
        """Whether there is anything new to draw."""
        arrives = self._asked is not None and not self._has_come and self._asked.done()
        self._has_come |= arrives
        return arrives

    def draw(self, canvas: Canvas, x: float, y: float, width: float) -> None:
        if self._asked is None:
            return
        rect, finding = FRect(x, y, width, _HEIGHT - 10), self._asked.result() if self._has_come else None
        canvas.box(rect, INK, DANGER if finding else None, line=1.5)
        if finding is None:
            said = (
                "The coach blames no move at the helm." if self._has_come else "The coach is going over it…"
            )
            canvas.text(said, rect.center, 15, MUTED, anchor="center")
            return
        canvas.text(finding.title, (x + _PAD, y + 22), 17, DANGER_TEXT, bold=True)
        place = rect.right - 208, y + 7, 200, 30
        button(canvas, "result:finding", place, "Show me that turn", self._review, icon="flag", size=14)
        texts = [each for each in (line(finding.why), line(finding.instead, tone=Tone.GOOD)) if str(each)]
        for size in (15, 14, 13):
            paragraphs = [Prose(canvas, each, width - 2 * _PAD, size) for each in texts]
            if _HEAD + sum(each.height for each in paragraphs) < rect.height:
                break
        y += _HEAD
        with canvas.clipped(rect):
            for each in paragraphs:
                y = each.draw(canvas, x + _PAD, y)
