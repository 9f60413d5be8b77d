"""The battle's mouse and keys, wherever no button has taken them."""

from functools import partial

import pygame
from pygame import Vector2

from game.client.battle.director import Director
from game.client.battle.keys import KeysDialog
from game.client.battle.modes.mode import MasterMode
from game.client.battle.modes.ruler import RulerMode
from game.client.battle.saving import ask_to_open, ask_to_save
from game.client.board.camera import ARROWS
from game.client.board.labels import Labels
from game.client.context import Context
from game.client.ui.keyboard import COMMAND, ENTER
from game.client.ui.widgets import Action
from game.rules.commands import End, Segment
from game.rules.driving.helm import Resource
from game.view.prompt import Prompt
from game.view.scene import Token

_DRAG = 7
"""How far the pointer moves with a button down before a click becomes a pan."""

_REPEATING = {*ARROWS, pygame.K_w, pygame.K_s, pygame.K_z, pygame.K_y}
"""Holding any other key down must not end turns or confirm rolls."""
_SEGMENT_KEYS = dict(zip((pygame.K_1, pygame.K_2, pygame.K_3), Resource, strict=True))


class Controls:
    def __init__(self, app: Context, director: Director, labels: Labels, keys: dict[int, Action]) -> None:
        """`keys` are the panels' own."""
        self._app, self._director, self._labels, self._panel_keys = app, director, labels, keys
        self._console, self._viewport = director.console, director.console.viewport
        self._press: Vector2 | None = None
        self._dragged: Vector2 | None = None
        self._hover: tuple[Prompt, Token | None] | None = None

    @property
    def pointed_token(self) -> Token | None:
        """None after a move, until the pointer has moved too."""
        return self._hover[1] if self._hover and self._hover[0] is self._console.prompt else None

    def handle(self, event: pygame.Event, pointer: Vector2) -> None:
        match event.type:
            case pygame.MOUSEMOTION:
                self._move(pointer)
            case pygame.MOUSEBUTTONDOWN:
                spot = self._app.spot
                is_left = event.button == pygame.BUTTON_LEFT and not self._console.is_watching_again
                is_modes = not spot and is_left and self._console.mode.press(pointer)
                self._press = None if spot or is_modes else pointer
                if spot and event.button == pygame.BUTTON_RIGHT and (name := self._pointed_unit()):
                    self._director.rule_on(name)
            case pygame.MOUSEBUTTONUP:
                if self._press is not None and self._dragged is None:
                    self._click(event.button)
                elif self._press is None and event.button == pygame.BUTTON_LEFT:
                    self._console.mode.release(pointer)
                self._press = self._dragged = None
            case pygame.MOUSEWHEEL:
                self._viewport.camera.scroll(event, pointer)
            case pygame.KEYDOWN if event.key in _REPEATING or not self._app.is_repeating:
                self._key(event)

    def _move(self, pointer: Vector2) -> None:
        if self._press is None:
            self._hover = self._console.prompt, self._viewport.token_at(pointer)
            self._console.mode.point(pointer)
        elif self._dragged is not None or pointer.distance_to(self._press) > _DRAG:
            self._viewport.camera.pan((self._press if self._dragged is None else self._dragged) - pointer)
            self._dragged = pointer

    def _click(self, button: int) -> None:
        console, mode = self._console, self._console.mode
        if button == pygame.BUTTON_MIDDLE:
            self._ping()
        elif console.is_watching_again:
            console.stop_watching()
        elif console.is_more_open:
            console.is_more_open = False
        elif isinstance(mode, MasterMode) and button == pygame.BUTTON_LEFT:
            mode.click()
        elif isinstance(mode, MasterMode):
            self._escape()
        elif button == pygame.BUTTON_LEFT and mode.pointed and mode.choice:
            mode.click()
        elif button == pygame.BUTTON_LEFT:
            console.inform(mode.why_not(self._app.pointer))
        elif button == pygame.BUTTON_RIGHT and not self._picks_a_facing():
            self._director.rule_on(self._pointed_unit())

    def _pointed_unit(self) -> str | None:
        """By its token, its label, or its place in a panel."""
        spot, pointer = self._app.spot, self._app.pointer
        if spot:
            names = [spot.about] if isinstance(spot.about, str) else []
        elif token := self._viewport.token_at(pointer):
            return token.name
        else:
            names = [name for name, rect in self._labels.rects.items() if rect.collidepoint(pointer)]
        return next((name for name in names if name in self._viewport.scene.tokens), None)

    def _picks_a_facing(self) -> bool:
        """On a mark of the reach overlay a right click is the helmsman's, unless Shift is down."""
        mode, is_masters = self._console.mode, self.pointed_token or pygame.key.get_mods() & pygame.KMOD_SHIFT
        return mode.name == "reach" and not is_masters and mode.cycle()

    def _key(self, event: pygame.Event) -> None:
        if event.mod & COMMAND:
            self._console.mode.cancel()
            action = self._with_control(bool(event.mod & pygame.KMOD_SHIFT)).get(event.key)
        else:
            action = None if self._console.mode.key(event) else self._plain().get(event.key)
        if action:
            action()

    def _with_control(self, shift: bool) -> dict[int, Action]:
        console = self._console
        return {
            pygame.K_z: console.redo if shift else console.undo,
            pygame.K_y: console.redo,
            pygame.K_s: partial(ask_to_save, self._app, console.match.game),
            pygame.K_o: partial(ask_to_open, self._app),
        }

    def _plain(self) -> dict[int, Action]:
        console, app = self._console, self._app
        return {
            **self._panel_keys,
            **(self._spending() if console.mode.spends_by_key else {}),
            **dict.fromkeys((pygame.K_F1, pygame.K_h, pygame.K_SLASH), lambda: app.open(KeysDialog(app))),
            pygame.K_SPACE: self._space,
            pygame.K_TAB: console.mode.cycle,
            pygame.K_ESCAPE: self._escape,
            pygame.K_p: self._next_payer,
            pygame.K_r: partial(console.select, "ram"),
            pygame.K_u: partial(console.select, "powers"),
            pygame.K_y: partial(console.select, "ready"),
            pygame.K_t: console.toggle_danger,
            pygame.K_v: partial(console.select, "reach"),
            pygame.K_m: self._take_ruler,
            pygame.K_j: self._ping,
            pygame.K_g: lambda: self._director.rule_on(self._pointed_unit()),
            **{key: action for plugin in console.plugins for key, action in plugin.keys().items()},
        }

    def _spending(self) -> dict[int, Action]:
        return {
            **{key: partial(self._commit, resource) for key, resource in _SEGMENT_KEYS.items()},
            **dict.fromkeys(ENTER, partial(self._console.act, (End(),))),
            pygame.K_c: self._director.lend_turn,
        }

    def _escape(self) -> None:
        if not (self._console.mode.cancel() or self._console.back_out()):
            self._director.open_menu()

    def _ping(self) -> None:
        self._console.match.gestures.ping_at(self._viewport.square_at(self._app.pointer))

    def _take_ruler(self) -> None:
        """Measure from the pointer, or put the ruler away."""
        console = self._console
        if isinstance(console.mode, RulerMode):
            console.back_out()
        else:
            console.point_with(
                RulerMode(console.context, console.view, self._viewport.square_at(self._app.pointer))
            )

    def _space(self) -> None:
        console = self._console
        if isinstance(console.mode, MasterMode):
            console.mode.click()
        elif console.prompt.is_open:
            console.act(console.mode.choice)
        else:
            console.toggle_pause()

    def _commit(self, resource: Resource) -> None:
        choice = (Segment(resource),)
        if not any(plugin.holds_back(choice) for plugin in self._console.plugins):
            self._console.act(choice)

    def _next_payer(self) -> None:
        unspent, pay = self._console.prompt.payers, self._console.context.pay
        if unspent:
            self._console.pick_payer(unspent[(unspent.index(pay or unspent[0]) + 1) % len(unspent)])
