"""The battle screen: the offers, the mode and the dialogs by which a game is played."""

import gc
from functools import partial
from pathlib import Path

import pygame
from pygame import Vector2

from game.client.battle import framing
from game.client.battle.attempt import MoveAttempt
from game.client.battle.controls import Controls
from game.client.battle.hud import Hud
from game.client.battle.keys import Help
from game.client.battle.modes.mode import Mode
from game.client.battle.offers import Offer, first_mode, offers
from game.client.battle.outcome import Outcome
from game.client.battle.pause import Pause
from game.client.battle.picture import Picture
from game.client.battle.play import Play
from game.client.battle.players import Players
from game.client.battle.view import View
from game.client.board import ground
from game.client.board.tableau import Tableau
from game.client.coach.advisor import Advisor
from game.client.context import Context
from game.client.game_master.asking import RollDialog
from game.client.game_master.master import GameMaster
from game.client.game_master.pointing import MasterMode, RulerMode
from game.client.pages.goals_form import GoalsForm
from game.client.school.guide import Guide
from game.client.school.tips import Tips
from game.client.ui.canvas import Canvas
from game.files.remarks import lost_pictures
from game.paint.liveries import Liveries
from game.rules.commands import GmPlayOn
from game.rules.driving.helm import Resource
from game.rules.game import Game
from game.rules.rolls.caller import Question
from game.rules.state import State
from game.rules.units.unit import Unit


class Battle(Play):
    offers: list[Offer]
    mode: Mode
    coached = True
    """Whether a helmsman is offered Hint and Compare."""

    def __init__(
        self,
        app: Context,
        game: Game,
        save: Path | None = None,
        *,
        autosave: bool = True,
        centred: bool = False,
    ) -> None:
        """`centred` opens on whoever acts, and not on them and the way ahead."""
        super().__init__(app, game, save, autosave)
        # Pictures, replays and exercises keep no autosave, and have no game master and no tips.
        self.master = GameMaster(self) if autosave else None
        state, board = game.state, game.state.board
        self.liveries = Liveries(game.start)
        self.camera = framing.opening_camera(app.canvas, state, centred)
        self.tableau = Tableau(board)
        self.scenery, self.tokens = self.tableau.scenery, self.tableau.tokens
        self.hud = Hud(self)
        self.version = self._drawn_version = 0
        """Counts the changes after which panels must be painted again."""
        self.more_open = self._result_shown = False
        self.warning = self.scenery.problem or next(iter(lost_pictures(state.units)), "")
        self._inspected: str | None = None
        self._announced: State | None = None
        self.hovered: Unit | None = None
        self._controls = Controls(self)
        self.advisor = Advisor(self)
        self.guide = Tips(self) if autosave else Guide()
        # Worked out now, these would otherwise stall the frame in which each is first wanted.
        for unit in state.units:
            board.footing(unit.size, unit.gait)
        board.walls_between(board.box, board.box)
        self._refresh(follow=not centred)
        self.camera.arrive()
        # A long game's history is millions of objects, and the collector would stall frames to walk them.
        gc.freeze()

    def choose(self, name: str) -> None:
        """Select an offered mode. Selecting the present one goes back to the usual one."""
        offer = next((offer for offer in self.offers if offer.id == name), None)
        actor, self.more_open = self.view.state.actor, False
        if offer is None or offer.mode is None or actor is None:
            return
        if offer.refusal:
            self.warn(offer.refusal)
        elif name in ("drive", "reach"):
            rig = self.view.state.machines[actor.aboard or ""].is_rig
            self.view.pay = None if name == "reach" else self.view.pay
            self.version += 1
            setattr(self.preferences, "reach" if rig else "free_steering", name == "reach" != self.mode.name)
            self.mode = first_mode(self.view, self.offers)
        else:
            self.mode = first_mode(self.view, self.offers) if name == self.mode.name else offer.mode()

    def pick_payer(self, resource: Resource | None) -> None:
        self._refresh(follow=False, pay=resource)

    def inspect(self, name: str) -> None:
        state = self.view.state
        self._inspected = None if name == self._inspected else name
        self.camera.glide_to(state.box(state.unit(name)).centre)

    def toggle(self, preference: str) -> None:
        setattr(self.preferences, preference, not getattr(self.preferences, preference))
        if preference == "follow":
            self._follow()

    def toggle_more(self) -> None:
        self.more_open = not self.more_open

    def show_help(self) -> None:
        self.app.open(Help(self.app))

    def show_result(self) -> None:
        self._result_shown = True
        self.stage.cut_to(self.session.state)
        play_on = self.view.doing(GmPlayOn()) if self.master else None
        self.app.open(Outcome(self.app, self.session.game, self.liveries, play_on, self))

    @property
    def withholds_result(self) -> bool:
        """Whether any result on the stage is one that the game master has not let the players see."""
        return self.master is not None and self._announced is not self.session.state

    def announce_result(self) -> None:
        self._announced = self.session.state

    def show_goals(self) -> None:
        self.app.open(GoalsForm(self.app, self.session.state, self.act))

    def pause(self) -> None:
        self.app.open(
            Pause(self.app, self.session.game, self.show_players, self.show_goals if self.master else None)
        )

    def show_players(self) -> None:
        self.app.open(Players(self.app, lambda: self.view))

    def rule_on(self, unit: Unit | None) -> None:
        """Open the game master's menu on a unit, or else on the square under the pointer."""
        if self.master:
            self.master.open_menu(unit)

    def take_ruler(self) -> None:
        """Measure from the pointer, or put the ruler away."""
        if isinstance(self.mode, RulerMode):
            self.mode = self._usual_mode()
        else:
            self.point_with(RulerMode(self.view, self.view.square_at(self.shell.pointer)))

    def point_with(self, mode: Mode) -> None:
        self.mode, self.warning = mode, ""
        mode.point(self.shell.pointer)

    def escape(self) -> None:
        usual = self._usual_mode()
        if self.more_open or usual.name != self.mode.name or self.mode.anchor:
            self.more_open, self.mode = False, usual
        else:
            self.pause()

    def closed(self) -> None:
        super().closed()
        self.scenery.release()
        gc.unfreeze()
        if self.app.running:
            # Or the next battle would freeze the remains of earlier screens again, and they would pile up.
            gc.collect()

    def handle(self, event: pygame.Event, pointer: Vector2) -> None:
        self._controls.handle(event, pointer)

    def update(self, seconds: float) -> bool:
        busy = super().update(seconds) | self.advisor.update() | self.guide.update(seconds)
        if self.session.state.result and not self._result_shown and not self.stage.is_busy:
            self.show_result()
        return busy

    def draw(self, canvas: Canvas) -> None:
        self.camera.fit(canvas)
        # The frame of a move has played it, and has the next one's controls to paint.
        if self._drawn_version != self.version and self.shell.canvas.is_finished:
            canvas.spend_all()
        self._drawn_version = self.version
        Picture(self).draw(canvas)

    def subject(self, pointed: Unit | None) -> Unit | None:
        """Who the unit panel describes."""
        state = self.view.state
        if pointed or self._inspected:
            return pointed or state.unit(self._inspected or "")
        return state.body(state.actor) if state.actor else next(iter(state.units), None)

    def _ask(self, attempt: MoveAttempt, question: Question) -> None:
        self.mode = Mode(self.view)
        self.app.open(RollDialog(self, attempt, question, partial(self._try, attempt)))

    def _is_ruling(self) -> bool:
        return isinstance(self.mode, MasterMode)

    def _watching_offers(self) -> list[Offer]:
        label, icon = ("Play", "play") if self.autoplay.paused else ("Pause", "clock")
        return [
            Offer("pause", label, icon, key="Space", action=self.toggle_pause),
            Offer("take-over", "Take over", "person", action=self.take_over),
        ]

    def _usual_mode(self) -> Mode:
        if self.view.watching:
            return Mode(self.view, "Paused." if self.autoplay.paused else self.session.last_reason)
        return first_mode(self.view, self.offers)

    def _refresh(self, follow: bool = True, pay: Resource | None = None) -> None:
        state = self.session.state
        self.view = View(state, self.camera, self.liveries, self.preferences, self.act, pay)
        self.view.watching = self._is_watching()
        if self.view.watching:
            self.offers = self._watching_offers()
        else:
            lend = Offer(
                "lend", "Let the computer play this turn", "computer", action=self.lend_turn, seldom=True
            )
            self.offers = [*offers(self.view, self.choose), *[lend] * bool(state.actor and not state.result)]
            self.offers += self.advisor.offers()
        self.mode = self._usual_mode()
        self.tableau.tracks = ground.recent_tracks(self.session.game)
        self.version += 1
        self.more_open, self._inspected, self.hovered = False, None, None
        self._result_shown &= state.result is not None
        self.hud.log.skipped = 0
        if follow:
            self._follow()

    def _follow(self) -> None:
        if self.preferences.follow:
            framing.follow(self.mode)
