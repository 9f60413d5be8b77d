"""The battle screen: it plays what a mode or a panel asks for, and draws the board."""

import gc
from functools import partial
from pathlib import Path

import pygame
from pygame import FRect, Vector2

from game.client.app import App
from game.client.battle import dialogs, effects, ground, pointers
from game.client.battle.attempt import Attempt
from game.client.battle.autoplay import BEAT, Autoplay, Stumped
from game.client.battle.camera import Camera
from game.client.battle.controls import Controls
from game.client.battle.hud import Hud
from game.client.battle.labels import Labels
from game.client.battle.layout import Layout
from game.client.battle.marks import Placer
from game.client.battle.modes.aiming import nearest_enemy
from game.client.battle.modes.mode import Mode
from game.client.battle.offers import Offer, first_mode, offers
from game.client.battle.panels.course import rival
from game.client.battle.players import Players
from game.client.battle.session import Session
from game.client.battle.stage import Stage
from game.client.battle.tokens import Tokens
from game.client.battle.view import Intent, View
from game.client.coach.advisor import Advisor
from game.client.scenery import Scenery
from game.client.school.guide import Guide
from game.client.school.tips import Tips
from game.client.sides import Liveries
from game.client.table.asking import RollDialog
from game.client.table.master import GameMaster
from game.client.table.pointing import MasterMode, RulerMode
from game.client.ui.canvas import Canvas
from game.client.ui.screen import Screen
from game.files.remarks import lost_pictures
from game.files.saves import Autosaver, new_autosave_path
from game.rules.commands import Amendment, GmCommand, GmPlayer
from game.rules.game import Game
from game.rules.helm import Resource
from game.rules.players import Player
from game.rules.refusal import Refusal
from game.rules.units import Unit
from game.words.refusals import explain

_WARNING_SECONDS = 5
_FEWEST_SQUARES, _OPENING_SQUARES = 20, 38
"""How many squares a battle opens on. A smaller map is shown whole."""
_CLOSE_RIVAL = 40
"""An enemy within so many feet is kept in view."""


class Battle(Screen):
    view: View
    offers: list[Offer]
    mode: Mode
    coached = True
    """Whether a helmsman is offered Hint and Compare."""

    def __init__(
        self, app: App, game: Game, save: Path | None = None, *, autosave: bool = True, centred: bool = False
    ) -> None:
        """`centred` opens on whoever acts, and not on them and the way ahead."""
        super().__init__(app)
        self.app, self.preferences = app, app.preferences
        self.session = Session(
            game, Autosaver(save or new_autosave_path(game.state.name)) if autosave else None
        )
        # Pictures, replays and exercises keep no autosave, and have no game master and no tips.
        self.master = GameMaster(self) if autosave else None
        self._owes_initiative = autosave and self.session.owes_initiative
        if not (game.can_undo or game.undone or self._owes_initiative):
            self.session.run(self.session.attempt((), self.preferences.skip_idle))
        state, board = game.state, game.state.board
        self.liveries = Liveries(game.start)
        first = state.actor or next(iter(state.units), None)
        self.camera = Camera(board.box, (state.box(first) if first else board.box).centre)
        self.camera.fit(app.canvas)
        room = Layout(app.canvas.rect).board
        whole = max(board.width, board.height * room.width / room.height, _FEWEST_SQUARES)
        self.camera.show_across(min(whole, _OPENING_SQUARES), room.width)
        if whole <= _OPENING_SQUARES and not centred:
            self.camera.look_at(board.box.centre)
        self.scenery = Scenery.of(board)
        self.stage, self.tokens, self.labels, self.hud = Stage(state), Tokens(), Labels(), Hud(self)
        self.version = 0
        """Counts the changes after which panels must be painted again."""
        self.terrain_budget: float | None = 0.001
        self.more_open = False
        self.warning = self.scenery.problem or next(iter(lost_pictures(state.units)), "")
        self._warning_left = float(_WARNING_SECONDS)
        self._inspected: str | None = None
        self.hovered: Unit | None = None
        self._controls = Controls(self)
        self.autoplay, self._rest = Autoplay(app.thinker), 0.0
        self.autoplay.warm_up(state)
        self.advisor = Advisor(self)
        self.guide = Tips(self) if autosave else Guide()
        # Worked out now, these would otherwise stall the frame in which each is first wanted.
        for unit in state.units:
            board.footing(unit.size, unit.gait)
        board.walls_between(board.box, board.box)
        self._cell = 0
        self._drawn = self._settled = self._result_shown = False
        self._refresh(follow=not centred)
        self.camera.arrive()
        # A long game's history is millions of objects, and the collector would stall frames to walk them.
        gc.freeze()

    def act(self, intent: Intent) -> None:
        """Play an intent, or say why it cannot be played and change nothing."""
        if not intent:
            return
        if refusal := self._forbids(intent) or self.view.preview(intent).card.refusal:
            self.warn(refusal)
        else:
            self._play(intent)

    def undo(self) -> None:
        """Step back to a person's move. With no person playing, step back one move and pause."""
        self.autoplay.lend(None)
        self.session.undo(self.preferences.skip_idle)
        self.autoplay.paused = self._is_watching()
        self.stage.cut_to(self.session.state)
        self._refresh()

    def redo(self) -> None:
        played = len(self.session.game.moves)
        self.session.redo(self.preferences.skip_idle)
        self.autoplay.paused = bool(self.session.game.undone) and self._is_watching()
        self._animate(played)

    def warn(self, text: str) -> None:
        self.warning, self._warning_left = text, _WARNING_SECONDS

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
        self.app.open(dialogs.Help(self.app))

    def show_result(self) -> None:
        self._result_shown = True
        self.stage.cut_to(self.session.state)
        self.app.open(dialogs.Outcome(self.app, self.session.game, self.liveries))

    def pause(self) -> None:
        self.app.open(dialogs.Pause(self.app, self.session.game))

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

    def amend(self, number: int, amendment: Amendment) -> None:
        """Change a roll of a move. Any made since it are taken back."""
        self._try(self.session.attempt((amendment,), self.preferences.skip_idle, first=number + 1))

    def abandon(self) -> None:
        """Give up a move that was waiting for real dice."""
        self.autoplay.paused = self._is_watching()
        self.stage.cut_to(self.session.state)
        self._refresh(follow=False)

    def play_back(self, seconds: float) -> bool:
        """Let the animations and the camera move on, and say whether there is anything new to draw."""
        return (
            self.stage.update(seconds, self.preferences.speed)
            | self.camera.update(seconds)
            | (not self._settled)
        )

    def toggle_pause(self) -> None:
        self.autoplay.paused = not self.autoplay.paused
        self._refresh(follow=False)

    def lend_turn(self) -> None:
        self.autoplay.lend(self.view.state)
        self._refresh(follow=False)

    def take_over(self) -> None:
        state = self.view.state
        self.autoplay.lend(None)
        if state.actor and state.style_of(state.actor):
            self._play((GmPlayer(state.actor.name, Player.HUMAN),))
        self._refresh()

    def escape(self) -> None:
        usual = self._usual_mode()
        if self.more_open or usual.name != self.mode.name or self.mode.anchor:
            self.more_open, self.mode = False, usual
        else:
            self.pause()

    def rescue(self) -> str | None:
        path = self.session.rescue()
        return f"Your game is saved in {path}" if path else None

    def closed(self) -> None:
        gc.unfreeze()
        if self.session.autosaver:
            self.session.autosaver.flush()

    def handle(self, event: pygame.Event, pointer: Vector2) -> None:
        self._controls.handle(event, pointer)

    def update(self, seconds: float) -> bool:
        if self._owes_initiative:
            self._owes_initiative = False
            self._try(self.session.attempt((None,), self.preferences.skip_idle, first=0))
            return True
        busy = self.play_back(seconds)
        self._rest = 0 if self.stage.event else self._rest + seconds * self.preferences.speed
        busy |= self._play_by_itself() | self.advisor.update() | self.guide.update(seconds)
        autosaver = self.session.autosaver
        if autosaver and autosaver.error and not self.warning:
            self.warn(f"Autosave failed. {autosaver.error}")
        if self.warning:
            self._warning_left -= seconds
            self.warning, busy = self.warning if self._warning_left > 0 else "", True
        if self.session.state.result and not self._result_shown and not self.stage.is_busy:
            self.show_result()
        return busy

    def draw(self, canvas: Canvas) -> None:
        view, camera, stage, mode = self.view, self.camera, self.stage, self.mode
        camera.fit(canvas)
        layout, spot = Layout(canvas.rect), self.shell.spot if self.shell.top is self else None
        hovered: Intent = spot.about if spot and isinstance(spot.about, tuple) else ()
        pointed = None if spot or self.shell.top is not self else self.hovered
        placer = Placer(canvas.rect, layout.board, self.hud.panels)
        if not self._drawn:
            # Labels keep clear of the panels, whose sizes are known only once they are drawn.
            self.hud.draw(canvas, layout, self.subject(None), ())
            placer = Placer(canvas.rect, layout.board, self.hud.panels)
            canvas.spots.clear()
            self.scenery.rough_in(canvas.surface.size, camera.origin, camera.cell)

        final = self.scenery.draw(canvas.surface, camera.origin, camera.cell, self.terrain_budget)
        # The frame of a zoom has the whole terrain to rescale, so tracks wait for the next.
        zoomed = self._drawn and camera.cell != self._cell
        ground.draw_tracks(canvas, camera, stage, [] if zoomed else self._tracks)
        ground.draw_zones(canvas, view)
        self.guide.draw_under(canvas)
        ground.draw_doors(canvas, camera, stage)
        mode.draw_under(canvas, placer, hovered)
        self.tokens.draw(canvas, view, stage, hurry=self._drawn)
        placer.taken += self.tokens.rects.values()
        ground.draw_tethers(canvas, camera, stage)
        mode.draw_over(canvas, placer, hovered)
        self.guide.label(canvas, placer)
        if pointed and not (mode.anchor or isinstance(mode, MasterMode)):
            pointers.draw_gap(canvas, view, placer, pointed)
        self.labels.draw(canvas, view, stage, placer, self.tokens.rects, pointed.name if pointed else None)
        mode.label(canvas, placer, hovered)
        ground.label_zones(canvas, view, placer)
        pointers.draw_out_of_view(canvas, view, placer)
        effects.draw_event(canvas, camera, stage)
        effects.draw_callouts(canvas, camera, stage, self.labels.rects)

        self.hud.draw(canvas, layout, self.subject(pointed), hovered or mode.intent)
        if hovered and spot:
            self.hud.draw_card(canvas, layout, placer, hovered, spot.rect)
        elif mode.intent and not spot and self.shell.top is self:
            self.hud.draw_card(canvas, layout, placer, mode.intent, mode.anchor and camera.rect(mode.anchor))
        self.guide.draw_over(canvas, placer, hovered or mode.intent)
        self._drawn, self._cell, self._settled = (
            True,
            camera.cell,
            final and self.tokens.is_final and not zoomed,
        )

    def subject(self, pointed: Unit | None) -> Unit | None:
        """Who the unit panel describes."""
        state = self.view.state
        if pointed or self._inspected:
            return pointed or state.unit(self._inspected or "")
        return state.body(state.actor) if state.actor else next(iter(state.units), None)

    def _is_watching(self) -> bool:
        return self.autoplay.style(self.session.state) is not None

    def _forbids(self, intent: Intent) -> str | None:
        """Why a person may not make a move that the rules would allow."""
        if self.view.watching and not isinstance(intent[0], GmCommand):
            return "The computer is playing this turn. Take over to play it yourself."
        return None

    def _play_by_itself(self) -> bool:
        try:
            decision = self.autoplay.decision(self.session.state)
        except Stumped as fault:
            self._refresh(follow=False)
            self.warn(f"The computer stopped. Press Play to try again, or Take over. ({fault})")
            return True
        if decision is None or self._rest < BEAT or isinstance(self.mode, MasterMode):
            return False
        self._play((decision.command,), decision.reason)
        return True

    def _play(self, intent: Intent, reason: str = "") -> None:
        self._try(self.session.attempt(intent, self.preferences.skip_idle, reason))

    def _try(self, attempt: Attempt) -> None:
        """Play an attempt as far as its dice allow, and ask for the roll that stops it."""
        game, shown, question, self.warning = self.session.game, len(attempt.events), None, ""
        if not shown and attempt.first < len(game.moves):
            self.stage.cut_to(game.states[attempt.first])
        try:
            question = self.session.run(attempt)
        except Refusal as refused:
            self.warn(explain(refused))
        if question is None:
            self._animate(attempt.first, shown)
            return
        self.stage.add(attempt.events[shown:])
        self.mode = Mode(self.view)
        self.app.open(RollDialog(self, attempt, question, partial(self._try, attempt)))

    def _watching_offers(self) -> list[Offer]:
        return [self._pause_offer(), Offer("take-over", "Take over", "person", action=self.take_over)]

    def _pause_offer(self) -> Offer:
        label, icon = ("Play", "play") if self.autoplay.paused else ("Pause", "clock")
        return Offer("pause", label, icon, key="Space", action=self.toggle_pause)

    def _usual_mode(self) -> Mode:
        if self.view.watching:
            return Mode(self.view, "Paused." if self.autoplay.paused else self.session.last_reason)
        return first_mode(self.view, self.offers)

    def _animate(self, played: int, shown: int = 0) -> None:
        """Show the moves made since there were so many, but for the events `shown`. Others are cut short."""
        self.stage.catch_up()
        self._rest = 0
        self.stage.add([event for move in self.session.game.moves[played:] for event in move.events][shown:])
        self._refresh()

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
        self._tracks = ground.recent_tracks(self.session.game)
        self.version += 1
        self.more_open, self._inspected, self.hovered = False, None, None
        self._result_shown &= state.result is not None
        self.hud.log.skipped = 0
        if follow:
            self._follow()

    def _follow(self) -> None:
        state = self.view.state
        if self.preferences.follow and state.actor:
            # There must be room round the actor for its handles and its label.
            actor = FRect(state.box(state.actor)).inflate((170 / self.camera.square,) * 2)
            if (near := rival(state)) and near[1] <= _CLOSE_RIVAL:
                actor.union_ip(FRect(state.box(near[0])).inflate(2, 2))
            field = nearest_enemy(state) if self.view.watching else self.mode.field
            self.camera.keep_in(Layout(self.camera.screen).board, actor, field or actor)
