"""Corner drills on the battle screen, and the score at the end of each."""

import math
from concurrent.futures import Future
from functools import partial

from pygame import FRect

from game.client.app import App
from game.client.battle.layout import Layout
from game.client.battle.offers import Offer
from game.client.battle.screen import Battle
from game.client.coach import columns, routes
from game.client.coach.report import LEDGER, draw_ledger
from game.client.coach.review import ReviewScreen
from game.client.coach.waiting import draw_waiting
from game.client.ui.canvas import Canvas
from game.client.ui.prose import paragraph
from game.client.ui.screen import Dialog, Message, Screen
from game.client.ui.shapes import css
from game.client.ui.widgets import Action, button, heading
from game.palette import BANDS, HEADING, INK, MUTED, RULE
from game.rules.game import Game
from game.rules.helm import Resource
from game.rules.units import Band
from game.school import coach_words as words
from game.school.coach_advice import NoLine
from game.school.coach_review import Review, review
from game.school.drills import RIG, STARS, Drill, make_drill, stars
from game.seeds import fresh_seed
from game.words.text import Tone

_BANNER = 38
_HANDLES = 40
"""Room beside the road for the turn handles."""
_NEAREST = 31
"""Design units to a square, at most."""
_PRAISE = {1: "There is a much better line", 2: "Close to the best line", 3: "The best line"}
_STAR = " ".join(
    f"{22 + radius * math.sin(point * math.pi / 5):.1f},{23 - radius * math.cos(point * math.pi / 5):.1f}"
    for point, radius in enumerate((20, 9) * 5)
)


class Drills(Screen):
    """An endless run of drills, from a number or from the last one driven. Each is on a screen over this."""

    def __init__(self, app: App, number: int | None = None) -> None:
        super().__init__(app)
        self.app = app
        self.number = 1 + max(app.progress.stars, default=0) if number is None else number
        self._coming = self._make()

    def play(self, drill: Drill) -> None:
        self._uncover()
        self.app.open(DrillBattle(self, drill))

    def next(self) -> None:
        self._uncover()

    def update(self, seconds: float) -> bool:
        if not self._coming.done():
            return False
        try:
            drill = self._coming.result()
        except NoLine as why:
            self.close()
            self.app.open(Message(self.app, "There is no drill", str(why)))
        else:
            # The next is made while this one is played.
            self.number += 1
            self._coming = self._make()
            self.play(drill)
        return True

    def draw(self, canvas: Canvas) -> None:
        draw_waiting(canvas, "Laying out the cones…", self.close)

    def _make(self) -> Future[Drill]:
        return self.app.thinker().submit(make_drill, self.number, self.app.catalogue)

    def _uncover(self) -> None:
        self.app.close_to(self.app.screens.index(self) + 1)


class DrillBattle(Battle):
    """One drill, with new dice each time. It is never saved, and the coach keeps quiet until it is over."""

    coached = False

    def __init__(self, run: Drills, drill: Drill) -> None:
        self.run, self.drill = run, drill
        super().__init__(run.app, Game(drill.start, fresh_seed()), autosave=False)
        self._show_road()
        self.camera.arrive()

    def update(self, seconds: float) -> bool:
        # A lone rig cannot be righted or repaired, so a wreck ends the drill.
        if self.session.state.machines[RIG].is_inert and not (self._result_shown or self.stage.is_busy):
            self.show_result()
        return super().update(seconds)

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        if not self.session.game.can_undo:
            rect = FRect(0, 0, canvas.width(self.drill.task, 16, True) + 32, _BANNER)
            rect.midtop = Layout(canvas.rect).board.midtop
            canvas.layer("task", rect, self.drill.number, self._paint_task)
            self.hud.panels.append(rect)

    def show_result(self) -> None:
        self._result_shown = True
        self.stage.cut_to(self.session.state)
        self.app.open(Score(self))

    def pause(self) -> None:
        text = f"{self.drill.task}\nThe stars are for your decisions: the dice do not count."
        answers = [("Leave", self.run.close), *((offer.label, offer.action) for offer in self._ways_on())]
        self.app.open(Message(self.app, self.drill.start.name, text, [*answers, ("Resume", None)]))

    def show_players(self) -> None:
        self.lend_turn()

    def lend_turn(self) -> None:
        self.warn("In a drill the driving is yours.")

    def _ways_on(self) -> list[Offer]:
        return [
            Offer("again", "Try again", "undo", action=partial(self.run.play, self.drill)),
            Offer("next", "Next", "skip", action=self.run.next),
        ]

    def _refresh(self, follow: bool = True, pay: Resource | None = None) -> None:
        super()._refresh(follow, pay)
        driving = [offer for offer in self.offers if offer.id in ("drive", "reach")]
        self.offers = [*driving, *self._ways_on(), Offer("quit", "Leave", "back", action=self.run.close)]

    def _follow(self) -> None:
        """The whole road is in view from the start."""

    def _show_road(self) -> None:
        road = FRect(self.drill.start.board.box).inflate(-3, -3)
        room = Layout(self.camera.screen).board
        room = room.inflate(-2 * _HANDLES, -_BANNER).move(0, _BANNER / 2)
        routes.frame(self.camera, road, room, self.app.canvas.px(_NEAREST))

    def _paint_task(self, canvas: Canvas) -> None:
        canvas.box(canvas.rect, INK, HEADING, line=1.5, opacity=0.94)
        canvas.text(self.drill.task, canvas.rect.center, 16, bold=True, anchor="center")


class Score(Dialog):
    def __init__(self, battle: DrillBattle) -> None:
        super().__init__(battle.app)
        self.battle = battle
        self.review: Review | None = None
        self._asked = battle.app.thinker().submit(review, battle.session.game, RIG)

    def update(self, seconds: float) -> bool:
        arrived = self.review is None and self._asked.done()
        if arrived:
            self.review = self._asked.result()
            self.battle.app.progress.award(self.battle.drill.number, stars(self.review.lost))
        return arrived

    def draw(self, canvas: Canvas) -> None:
        battle, drill = self.battle, self.battle.drill
        room = self.frame(canvas, 780, 620, drill.start.name)
        if self.review:
            canvas.layer("score", room, self, partial(_paint_score, drill, self.review))
            tally = f"So far: {words.tally(battle.app.progress.stars)}"
            canvas.text(tally, (room.right, room.y + 12), 15, MUTED, anchor="midright")
        choices: list[tuple[str, Action]] = [
            ("Leave", battle.run.close),
            ("Review", lambda: battle.app.open(ReviewScreen(battle.app, battle.session.game))),
            ("Try again", partial(battle.run.play, drill)),
            ("Next", battle.run.next),
        ]
        width = (room.width + 8) / len(choices)
        for number, (label, action) in enumerate(choices):
            place = room.x + number * width, room.bottom - 46, width - 8, 46
            button(canvas, f"drill:{label}", place, label, action, primary=label == "Next", size=16)


def _paint_score(drill: Drill, graded: Review, canvas: Canvas) -> None:
    earned, width = stars(graded.lost), canvas.rect.width
    for number in range(len(STARS) + 1):
        fill, edge = (css(BANDS[Band.FAST]), css(INK)) if number < earned else ("none", css(RULE))
        star = f'<polygon points="{_STAR}" fill="{fill}" stroke="{edge}" stroke-width="2.5"/>'
        canvas.svg((46 * number, 0, 44, 44), star)
    canvas.text(_PRAISE[earned], (152, 12), 20, bold=True)
    canvas.text(words.blame(graded), (152, 37), 15, MUTED, most=width - 152)
    draw_ledger(canvas, FRect(0, 62, width, LEDGER), graded)
    heading(canvas, "The first helm turn", 0, 172, width)
    driven = graded.turns[0].driven if graded.turns else None
    for rect, option in columns.columns(FRect(0, 190, width, columns.HEIGHT), drill.options):
        columns.draw_column(canvas, rect, option, drill.options[0], option is drill.options[0])
    text = " ".join([drill.explanation, *map(drill.remark, graded.turns[:1])])
    y = paragraph(canvas, text, 0, 200 + columns.HEIGHT, width) + 6
    for name, line in (("Best", drill.options[0]), ("Yours", driven)):
        if line:
            canvas.text(name, (0, y + 10), 15, bold=True)
            y = paragraph(canvas, words.summary(line), 56, y, width - 56, tone=Tone.MUTED) + 2
