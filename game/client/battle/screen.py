"""The battle screen: it plays what a mode or a panel asks for, and draws the board."""

import gc
from functools import partial
from pathlib import Path

import pygame
from pygame import FRect, Vector2

from game.client.app import App
from game.client.battle import dialogs, effects, ground, pointers
from game.client.battle.camera import Camera
from game.client.battle.hud import Hud
from game.client.battle.labels import Labels
from game.client.battle.layout import Layout
from game.client.battle.marks import Placer
from game.client.battle.modes.mode import Mode
from game.client.battle.offers import Offer, first_mode, offers
from game.client.battle.panels.course import rival
from game.client.battle.ruling import Ruling
from game.client.battle.session import Session
from game.client.battle.stage import Stage
from game.client.battle.tokens import Tokens
from game.client.battle.view import Intent, View
from game.client.scenery import THEMES, Scenery
from game.client.sides import Liveries
from game.client.ui.canvas import Canvas
from game.client.ui.screen import Screen
from game.client.ui.widgets import Action
from game.files.saves import Autosaver, new_autosave_path
from game.rules.commands import End, Segment
from game.rules.game import Game
from game.rules.helm import Resource
from game.rules.refusal import Refusal
from game.rules.units import Unit
from game.words.refusals import explain

_WARNING_SECONDS = 5
_DRAG = 7
"""How far the pointer moves with a button down before a click becomes a pan."""
_PAN = 70
_OPENING_SQUARES = 38
_CLOSE_RIVAL = 40
"""An enemy within so many feet is kept in view."""
_SPEEDS = (1, 2, 4)
_ARROWS = {pygame.K_LEFT: (-1, 0), pygame.K_RIGHT: (1, 0), pygame.K_UP: (0, -1), pygame.K_DOWN: (0, 1)}
_REPEATING = {*_ARROWS, pygame.K_w, pygame.K_s, pygame.K_z, pygame.K_y}
"""Holding any other key down must not end turns or confirm rolls."""
_SEGMENT_KEYS = dict(zip((pygame.K_1, pygame.K_2, pygame.K_3), Resource, strict=True))


class Battle(Screen):
    view: View
    offers: list[Offer]
    mode: Mode

    def __init__(
        self, app: App, game: Game, save: Path | None = None, *, autosave: bool = True, centred: bool = False
    ) -> None:
        """`centred` opens on whoever acts, and not on them and the way ahead."""
        super().__init__(app)
        self.app, self.preferences = app, app.preferences
        self.session = Session(
            game, Autosaver(save or new_autosave_path(game.state.name)) if autosave else None
        )
        if not (game.can_undo or game.undone):
            self.session.play((), self.preferences.skip_idle)
        state, board = game.state, game.state.board
        self.liveries = Liveries(game.start)
        self.camera = Camera(board.box, (state.box(state.actor) if state.actor else board.box).centre)
        self.camera.fit(app.canvas)
        self.camera.show_across(_OPENING_SQUARES, Layout(app.canvas.rect).board.width)
        self.scenery = Scenery(board.rows, board.walls, board.theme if board.theme in THEMES else THEMES[0])
        self.stage, self.tokens, self.labels, self.hud = Stage(state), Tokens(), Labels(), Hud(self)
        self.version = 0
        """Counts the changes after which panels must be painted again."""
        self.terrain_budget: float | None = 0.001
        self.more_open = False
        self.warning, self._warning_left = "", 0.0
        self._inspected: str | None = None
        self._hovered: Unit | None = None
        self._press: Vector2 | None = None
        self._dragged: Vector2 | None = None
        self._drawn = self._settled = self._result_shown = False
        self._refresh(follow=not centred)
        self.camera.arrive()
        # A long game's history is millions of objects, and the collector would stall frames to walk them.
        gc.freeze()

    def act(self, intent: Intent) -> None:
        """Play an intent, or say why it cannot be played and change nothing."""
        if not intent:
            return
        if refusal := self.view.preview(intent).card.refusal:
            self.warn(refusal)
            return
        played = len(self.session.game.moves)
        try:
            self.session.play(intent, self.preferences.skip_idle)
        except Refusal as refused:
            self.warn(explain(refused))
        else:
            self.warning = ""
        self._animate(played)

    def undo(self) -> None:
        self.session.undo(self.preferences.skip_idle)
        self.stage.cut_to(self.session.state)
        self._refresh()

    def redo(self) -> None:
        played = len(self.session.game.moves)
        self.session.redo(self.preferences.skip_idle)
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

    def change_speed(self) -> None:
        self.preferences.speed = _SPEEDS[(_SPEEDS.index(self.preferences.speed) + 1) % len(_SPEEDS)]

    def show_help(self) -> None:
        self.app.open(dialogs.Help(self.app))

    def show_result(self) -> None:
        self._result_shown = True
        self.stage.cut_to(self.session.state)
        self.app.open(dialogs.Outcome(self.app, self.session.game, self.liveries))

    def pause(self) -> None:
        self.app.open(dialogs.Pause(self.app, self.session.game))

    def closed(self) -> None:
        gc.unfreeze()
        if self.session.autosaver:
            self.session.autosaver.flush()

    def handle(self, event: pygame.Event, pointer: Vector2) -> None:
        match event.type:
            case pygame.MOUSEMOTION:
                self._move(pointer)
            case pygame.MOUSEBUTTONDOWN:
                self._press = None if self.shell.spot else pointer
            case pygame.MOUSEBUTTONUP:
                if self._press is not None and self._dragged is None:
                    self._click(event.button)
                self._press = self._dragged = None
            case pygame.MOUSEWHEEL if event.y:
                self.camera.zoom(1 if event.y > 0 else -1, pointer)
            case pygame.KEYDOWN:
                self._key(event)

    def update(self, seconds: float) -> bool:
        busy = self.stage.update(seconds, self.preferences.speed) | self.camera.update(seconds)
        autosaver = self.session.autosaver
        if autosaver and autosaver.error and not self.warning:
            self.warn(f"Autosave failed. {autosaver.error}")
        if self.warning:
            self._warning_left -= seconds
            self.warning, busy = self.warning if self._warning_left > 0 else "", True
        if self.session.state.result and not self._result_shown and not self.stage.is_busy:
            self.show_result()
        return busy or not self._settled

    def draw(self, canvas: Canvas) -> None:
        view, camera, stage, mode = self.view, self.camera, self.stage, self.mode
        camera.fit(canvas)
        layout, spot = Layout(canvas.rect), self.shell.spot if self.shell.top is self else None
        hovered: Intent = spot.about if spot and isinstance(spot.about, tuple) else ()
        pointed = None if spot or self.shell.top is not self else self._hovered
        placer = Placer(canvas.rect, layout.board, self.hud.panels)
        if not self._drawn:
            # Labels keep clear of the panels, whose sizes are known only once they are drawn.
            self.hud.draw(canvas, layout, self._subject(None), ())
            placer = Placer(canvas.rect, layout.board, self.hud.panels)
            canvas.spots.clear()
            self.scenery.rough_in(canvas.surface.size, camera.origin, camera.cell)

        final = self.scenery.draw(canvas.surface, camera.origin, camera.cell, self.terrain_budget)
        ground.draw_tracks(canvas, camera, stage, self._tracks)
        ground.draw_zones(canvas, view)
        ground.draw_doors(canvas, camera, stage)
        mode.draw_under(canvas, placer, hovered)
        self.tokens.draw(canvas, view, stage, hurry=self._drawn)
        placer.taken += self.tokens.rects.values()
        ground.draw_tethers(canvas, camera, stage)
        mode.draw_over(canvas, placer, hovered)
        if pointed and not mode.anchor:
            pointers.draw_gap(canvas, view, placer, pointed)
        self.labels.draw(canvas, view, stage, placer, self.tokens.rects, pointed.name if pointed else None)
        mode.label(canvas, placer, hovered)
        ground.label_zones(canvas, view, placer)
        pointers.draw_out_of_view(canvas, view, placer)
        effects.draw_event(canvas, camera, stage)
        effects.draw_callouts(canvas, camera, stage)

        self.hud.draw(canvas, layout, self._subject(pointed), hovered or mode.intent)
        if hovered and spot:
            self.hud.draw_card(canvas, layout, placer, hovered, spot.rect)
        elif mode.intent and not spot and self.shell.top is self:
            self.hud.draw_card(canvas, layout, placer, mode.intent, mode.anchor and camera.rect(mode.anchor))
        self._drawn, self._settled = True, final and self.tokens.is_final

    def _subject(self, pointed: Unit | None) -> Unit | None:
        """Who the unit panel describes."""
        state = self.view.state
        if pointed or self._inspected:
            return pointed or state.unit(self._inspected or "")
        return state.body(state.actor) if state.actor else next(iter(state.units), None)

    def _animate(self, played: int) -> None:
        """Show the moves made since there were so many. Any still playing are cut short."""
        self.stage.catch_up()
        self.stage.add(event for move in self.session.game.moves[played:] for event in move.events)
        self._refresh()

    def _refresh(self, follow: bool = True, pay: Resource | None = None) -> None:
        state = self.session.state
        self.view = View(state, self.camera, self.liveries, self.preferences, self.act, pay)
        self.offers = offers(self.view, self.choose)
        self.mode = first_mode(self.view, self.offers)
        self._tracks = ground.recent_tracks(self.session.game)
        self.version += 1
        self.more_open, self._inspected, self._hovered = False, None, None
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
            self.camera.keep_in(Layout(self.camera.screen).board, actor, self.mode.field or actor)

    def _move(self, pointer: Vector2) -> None:
        if self._press is not None and (
            self._dragged is not None or pointer.distance_to(self._press) > _DRAG
        ):
            self.camera.pan((self._dragged or self._press) - pointer)
            self._dragged = pointer
        elif self._press is None:
            self._hovered = self.view.unit_at((pointer.x, pointer.y))
            self.mode.point(pointer)

    def _click(self, button: int) -> None:
        if self.more_open:
            self.more_open = False
        elif button == pygame.BUTTON_LEFT and self.mode.pointed:
            self.act(self.mode.intent)
        elif button == pygame.BUTTON_RIGHT and not (self.mode.name == "reach" and self.mode.cycle()):
            self._rule_on(self._hovered)

    def _rule_on(self, unit: Unit | None) -> None:
        if unit and not self.view.state.result:
            self.app.open(Ruling(self.app, self.view, unit))

    def _escape(self) -> None:
        usual = first_mode(self.view, self.offers)
        if self.more_open or usual.name != self.mode.name or self.mode.anchor:
            self.more_open, self.mode = False, usual
        else:
            self.pause()

    def _next_payer(self) -> None:
        unspent = [each for each in Resource if self.view.state.turn.spent.use_of(each) is None]
        if unspent:
            self.pick_payer(unspent[(unspent.index(self.view.pay or unspent[0]) + 1) % len(unspent)])

    def _key(self, event: pygame.Event) -> None:
        game = self.session.game
        actions: dict[int, Action]
        if self.shell.is_repeating and event.key not in _REPEATING:
            return
        if event.mod & (pygame.KMOD_CTRL | pygame.KMOD_META):
            actions = {
                pygame.K_z: self.redo if event.mod & pygame.KMOD_SHIFT else self.undo,
                pygame.K_y: self.redo,
                pygame.K_s: partial(dialogs.ask_to_save, self.app, game),
                pygame.K_o: partial(dialogs.ask_to_open, self.app),
            }
        elif self.mode.key(event):
            return
        else:
            actions = {
                **{key: partial(self.camera.pan, Vector2(way) * _PAN) for key, way in _ARROWS.items()},
                **{key: self.view.doing(Segment(resource)) for key, resource in _SEGMENT_KEYS.items()},
                **dict.fromkeys((pygame.K_RETURN, pygame.K_KP_ENTER), self.view.doing(End())),
                **dict.fromkeys(
                    (pygame.K_PLUS, pygame.K_EQUALS, pygame.K_KP_PLUS), partial(self.camera.zoom, 1)
                ),
                **dict.fromkeys((pygame.K_MINUS, pygame.K_KP_MINUS), partial(self.camera.zoom, -1)),
                **dict.fromkeys((pygame.K_F1, pygame.K_h, pygame.K_SLASH), self.show_help),
                pygame.K_SPACE: self.view.doing(*self.mode.intent),
                pygame.K_TAB: self.mode.cycle,
                pygame.K_ESCAPE: self._escape,
                pygame.K_p: self._next_payer,
                pygame.K_r: partial(self.choose, "ram"),
                pygame.K_v: partial(self.choose, "reach"),
                pygame.K_f: partial(self.toggle, "follow"),
                pygame.K_l: partial(self.toggle, "log"),
                pygame.K_m: partial(self.toggle, "minimap"),
                pygame.K_x: self.change_speed,
                pygame.K_g: partial(self._rule_on, self._subject(self._hovered)),
            }
        if event.key in actions:
            actions[event.key]()
