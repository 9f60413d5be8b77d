"""Corner drills on the battle screen."""

from concurrent.futures import Future
from functools import partial

from pygame import FRect

from game.client.battle.layout import Layout
from game.client.battle.offers import Offer
from game.client.battle.screen import Battle
from game.client.board.zooming import frame
from game.client.coach.score import Score
from game.client.coach.waiting import draw_waiting
from game.client.context import Context
from game.client.ui.canvas import Canvas
from game.client.ui.screen import Message, Screen
from game.palette import HEADING, INK
from game.rules.driving.helm import Resource
from game.rules.game import Game
from game.school.coach_advice import NoLine
from game.school.drills import RIG, Drill, make_drill
from game.seeds import fresh_seed

_BANNER = 38
_HANDLES = 40
"""Room round the road for the turn handles, and above it for the banner."""
_NEAREST = 31
"""Design units to a square, at most."""


class Drills(Screen):
    """An endless run of drills, from a number or from the last one driven. Each is on a screen over this."""

    def __init__(self, app: Context, number: int | None = None) -> None:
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
            Offer("next", "Next drill", "skip", action=self.run.next),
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
        room = room.inflate(-2 * _HANDLES, -2 * _HANDLES)
        frame(self.camera, road, room, _NEAREST)

    def _paint_task(self, canvas: Canvas) -> None:
        canvas.box(canvas.rect, INK, HEADING, line=1.5, opacity=0.94)
        canvas.text(self.drill.task, canvas.rect.center, 16, bold=True, anchor="center")
