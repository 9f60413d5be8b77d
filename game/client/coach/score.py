"""The dialog that ends a corner drill: its stars, and the first round explained."""

import math
from functools import partial
from typing import NamedTuple

from pygame import FRect

from game.client.coach import columns
from game.client.coach.report import LEDGER, draw_ledger
from game.client.context import Context
from game.client.ui.canvas import Canvas
from game.client.ui.prose import paragraph
from game.client.ui.screen import Dialog
from game.client.ui.widgets import Action, button, heading
from game.paint.shapes import css
from game.palette import BANDS, INK, MUTED, RULE
from game.processes import Inquiry
from game.rules.game import Game
from game.rules.units.unit import Band
from game.school import coach_words as words
from game.school.coach_review import RaceReview, review
from game.school.drills import RIG, STARS, Drill, praise, stars
from game.words.text import Tone

_STAR = " ".join(
    f"{22 + radius * math.sin(point * math.pi / 5):.1f},{23 - radius * math.cos(point * math.pi / 5):.1f}"
    for point, radius in enumerate((20, 9) * 5)
)


class DrillExits(NamedTuple):
    leave: Action
    again: Action
    next: Action


class DrillScore(Dialog):
    def __init__(self, app: Context, drill: Drill, game: Game, ways_on: DrillExits) -> None:
        super().__init__(app)
        self._app, self._drill, self._game, self._ways_on = app, drill, game, ways_on
        self.review: RaceReview | None = None
        self._asked = Inquiry(app.thinker(), review, game, RIG)

    def update(self, seconds: float) -> bool:
        arrived = self.review is None and self._asked.done()
        if arrived:
            self.review = self._asked.result()
            self._app.progress.award(self._drill.number, stars(self.review.lost))
        return arrived

    def draw(self, canvas: Canvas) -> None:
        drill = self._drill
        room = self.frame(canvas, 780, 620, drill.start.name)
        if self.review:
            canvas.layer("score", room, self, partial(_paint_score, drill, self.review))
            tally = f"So far: {words.tally(self._app.progress.stars)}"
            canvas.text(tally, (room.right, room.y + 12), 15, MUTED, anchor="midright")
        choices: list[tuple[str, Action]] = [
            ("Leave", self._ways_on.leave),
            ("Review", partial(self._app.go.review, self._game)),
            ("Try again", self._ways_on.again),
            ("Next drill", self._ways_on.next),
        ]
        width = (room.width + 8) / len(choices)
        for number, (label, action) in enumerate(choices):
            place = room.x + number * width, room.bottom - 46, width - 8, 46
            button(canvas, f"drill:{label}", place, label, action, primary=label == "Next drill", size=16)


def _paint_score(drill: Drill, graded: RaceReview, canvas: Canvas) -> None:
    earned, width = stars(graded.lost), canvas.rect.width
    for number in range(len(STARS) + 1):
        fill, edge = (css(BANDS[Band.FAST]), css(INK)) if number < earned else ("none", css(RULE))
        star = f'<polygon points="{_STAR}" fill="{fill}" stroke="{edge}" stroke-width="2.5"/>'
        canvas.svg((46 * number, 0, 44, 44), star)
    canvas.text(praise(graded.lost), (152, 12), 20, bold=True)
    canvas.text(words.blame(graded), (152, 37), 15, MUTED, most=width - 152)
    draw_ledger(canvas, FRect(0, 62, width, LEDGER), graded)
    heading(canvas, "Your choices in round 1", 0, 172, width)
    driven = graded.turns[0].driven if graded.turns else None
    for rect, option in columns.columns(FRect(0, 190, width, 0), drill.options):
        columns.draw_column(canvas, rect, option, drill.options, option is drill.options[0])
    text = " ".join([drill.explanation, *map(drill.remark, graded.turns[:1])])
    y = paragraph(canvas, text, 0, 200 + columns.height(drill.options), width) + 6
    for name, line in (("Best", drill.options[0]), ("Yours", driven)):
        if line:
            canvas.text(name, (0, y + 10), 15, bold=True)
            y = paragraph(canvas, words.summary(line), 56, y, width - 56, tone=Tone.MUTED) + 2
