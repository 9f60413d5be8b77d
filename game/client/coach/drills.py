"""Corner drills on the battle screen."""

from dataclasses import replace
from functools import partial

from pygame import FRect

from game.client.battle.console import Console
from game.client.battle.director import Director
from game.client.battle.layout import Layout
from game.client.battle.panels.actions import StripButton
from game.client.battle.screen import Battle
from game.client.board.placing import Placer
from game.client.board.zooming import frame
from game.client.coach.score import DrillExits, DrillScore
from game.client.coach.waiting import draw_waiting
from game.client.context import Context
from game.client.ui.canvas import Canvas
from game.client.ui.screen import Message, Screen
from game.match.match import Choice, Match
from game.match.seats import SOLO
from game.palette import HEADING, INK
from game.processes import Inquiry
from game.rules.game import Game
from game.school.coach_advice import NoLine
from game.school.drills import RIG, Drill, make_drill
from game.seeds import fresh_seed
from game.view.offers import Offer
from game.words.refusals import Notice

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
        console = Console(self.app, Match(Game(drill.start, fresh_seed())), SOLO)
        self.app.open(Battle(self.app, DrillDirector(self, console, drill)))

    def next(self) -> None:
        self._uncover()

    def update(self, seconds: float) -> bool:
        if not self._coming.done():
            return False
        try:
            drill = self._coming.result()
        except NoLine as why:
            self.close()
            self.app.tell("There is no drill", str(why))
        else:
            # The next is made while this one is played.
            self.number += 1
            self._coming = self._make()
            self.play(drill)
        return True

    def draw(self, canvas: Canvas) -> None:
        draw_waiting(canvas, "Laying out the cones…", self.close)

    def _make(self) -> Inquiry[Drill]:
        return Inquiry(self.app.thinker(), make_drill, self.number, self.app.catalogue)

    def _uncover(self) -> None:
        self.app.close_to(self.app.screens.index(self) + 1)


class DrillDirector(Director):
    """One drill, with new dice each time. It is never saved, and the coach keeps quiet until it is over."""

    def __init__(self, run: Drills, console: Console, drill: Drill) -> None:
        super().__init__(console)
        self._app, self.drill = run.app, drill
        self._ways_on = DrillExits(run.close, partial(run.play, drill), run.next)
        camera = console.viewport.camera
        # The whole road is in view, and the task stands where an open map would push the key.
        console.preferences = replace(console.preferences, minimap=False, sheet=False)
        room = console.lay_out().board.inflate(-2 * _HANDLES, -2 * _HANDLES)
        frame(camera, FRect(camera.board).inflate(-3, -3), room, _NEAREST)

    @property
    def is_over(self) -> bool:
        """A lone rig cannot be righted or repaired, so a wreck ends the drill."""
        return super().is_over or self.console.match.state.machines[RIG].is_inert

    def adjust(self, buttons: list[StripButton]) -> list[StripButton]:
        return [
            *(each for each in buttons if each.offer.id in ("drive", "reach")),
            StripButton(Offer("again", "Try again", "undo"), self._ways_on.again),
            StripButton(Offer("next", "Next drill", "skip"), self._ways_on.next),
            StripButton(Offer("quit", "Leave", "back"), self._ways_on.leave),
        ]

    def holds_camera(self) -> bool:
        """The whole road is in view from the start."""
        return True

    def draw_under(self, canvas: Canvas, placer: Placer) -> None:
        if not self.console.view.can_undo:
            placer.panels.append(placer.take(self._banner(canvas)))

    def draw_over(self, canvas: Canvas, placer: Placer, choice: Choice) -> None:
        if not self.console.view.can_undo:
            canvas.layer("task", self._banner(canvas), self.drill.number, self._paint_task)

    def show_result(self, is_first: bool) -> None:
        self.console.viewport.stage.settle()
        self._app.open(DrillScore(self._app, self.drill, self.console.match.game, self._ways_on))

    def open_menu(self) -> None:
        text, (leave, again, onward) = (
            "The stars are for your decisions: the dice do not count.",
            self._ways_on,
        )
        answers = ("Leave", leave), ("Try again", again), ("Next drill", onward), ("Resume", None)
        self._app.open(Message(self._app, self.drill.start.name, f"{self.drill.task}\n{text}", answers))

    def show_players(self) -> None:
        self.lend_turn()

    def lend_turn(self) -> None:
        self.console.warn(Notice("In a drill the driving is yours."))

    def _banner(self, canvas: Canvas) -> FRect:
        rect = FRect(0, 0, canvas.width(self.drill.task, 16, True) + 32, _BANNER)
        rect.midtop = Layout(canvas.rect).board.midtop
        return rect

    def _paint_task(self, canvas: Canvas) -> None:
        canvas.box(canvas.rect, INK, HEADING, line=1.5, opacity=0.94)
        canvas.text(self.drill.task, canvas.rect.center, 16, bold=True, anchor="center")
