"""The battle's mouse and keys, wherever no button has taken them."""

from functools import partial
from typing import TYPE_CHECKING

import pygame
from pygame import Vector2

from game.client.battle import errands
from game.client.game_master.pointing import MasterMode, PlaceMode, TemplateMode
from game.client.ui.widgets import Action
from game.rules.commands import End, Segment
from game.rules.driving.helm import Resource
from game.rules.units.unit import Creature, Machine, Unit

if TYPE_CHECKING:
    from game.client.battle.screen import Battle
    from game.client.replay.screen import Replay

_DRAG = 7
"""How far the pointer moves with a button down before a click becomes a pan."""
PAN = 70
_ARROWS = {pygame.K_LEFT: (-1, 0), pygame.K_RIGHT: (1, 0), pygame.K_UP: (0, -1), pygame.K_DOWN: (0, 1)}
_REPEATING = {*_ARROWS, pygame.K_w, pygame.K_s, pygame.K_z, pygame.K_y}
"""Holding any other key down must not end turns or confirm rolls."""
_SEGMENT_KEYS = dict(zip((pygame.K_1, pygame.K_2, pygame.K_3), Resource, strict=True))


def viewing_keys(screen: "Battle | Replay") -> dict[int, Action]:
    """Those that only change how a game is shown, which a replay has too."""
    return {
        **dict.fromkeys((pygame.K_PLUS, pygame.K_EQUALS, pygame.K_KP_PLUS), partial(screen.camera.zoom, 1)),
        **dict.fromkeys((pygame.K_MINUS, pygame.K_KP_MINUS), partial(screen.camera.zoom, -1)),
        pygame.K_f: partial(screen.toggle, "follow"),
        pygame.K_l: partial(screen.toggle, "log"),
        pygame.K_k: partial(screen.toggle, "minimap"),
        pygame.K_x: screen.preferences.next_speed,
    }


class Controls:
    def __init__(self, battle: "Battle") -> None:
        self.battle = battle
        self._press: Vector2 | None = None
        self._dragged: Vector2 | None = None

    def handle(self, event: pygame.Event, pointer: Vector2) -> None:
        battle = self.battle
        match event.type:
            case pygame.MOUSEMOTION:
                self._move(pointer)
            case pygame.MOUSEBUTTONDOWN:
                spot = battle.shell.spot
                self._press = None if spot else pointer
                if spot and event.button == pygame.BUTTON_RIGHT and (unit := self._pointed_unit()):
                    battle.rule_on(unit)
            case pygame.MOUSEBUTTONUP:
                if self._press is not None and self._dragged is None:
                    self._click(event.button)
                self._press = self._dragged = None
            case pygame.MOUSEWHEEL if event.y:
                battle.camera.zoom(1 if event.y > 0 else -1, pointer)
            case pygame.KEYDOWN if event.key in _REPEATING or not battle.shell.is_repeating:
                self._key(event)

    def _move(self, pointer: Vector2) -> None:
        battle = self.battle
        if self._press is None:
            battle.hovered = battle.view.unit_at((pointer.x, pointer.y))
            battle.mode.point(pointer)
        elif self._dragged is not None or pointer.distance_to(self._press) > _DRAG:
            battle.camera.pan((self._press if self._dragged is None else self._dragged) - pointer)
            self._dragged = pointer

    def _click(self, button: int) -> None:
        battle = self.battle
        if battle.more_open:
            battle.more_open = False
        elif isinstance(battle.mode, MasterMode):
            (battle.mode.click if button == pygame.BUTTON_LEFT else battle.escape)()
        elif button == pygame.BUTTON_LEFT and battle.mode.pointed:
            battle.act(battle.mode.intent)
        elif button == pygame.BUTTON_RIGHT and not self._picks_a_facing():
            battle.rule_on(self._pointed_unit())

    def _pointed_unit(self) -> Unit | None:
        """By its token, its label, or its place in a panel."""
        battle, spot = self.battle, self.battle.shell.spot
        view, (x, y) = battle.view, battle.shell.pointer
        if spot:
            names = [spot.about.name] if isinstance(spot.about, Creature | Machine) else []
        elif token := view.unit_at((x, y)):
            return token
        else:
            names = [name for name, rect in battle.tableau.labels.rects.items() if rect.collidepoint(x, y)]
        return next((unit for unit in view.state.units if unit.name in names), None)

    def _picks_a_facing(self) -> bool:
        """On a mark of the reach overlay a right click is the helmsman's, unless Shift is down."""
        battle = self.battle
        is_masters = battle.hovered or pygame.key.get_mods() & pygame.KMOD_SHIFT
        return battle.mode.name == "reach" and not is_masters and battle.mode.cycle()

    def _key(self, event: pygame.Event) -> None:
        if event.mod & (pygame.KMOD_CTRL | pygame.KMOD_META):
            action = self._with_control(bool(event.mod & pygame.KMOD_SHIFT)).get(event.key)
        else:
            action = None if self.battle.mode.key(event) else self._plain().get(event.key)
        if action:
            action()

    def _with_control(self, shift: bool) -> dict[int, Action]:
        battle = self.battle
        return {
            pygame.K_z: battle.redo if shift else battle.undo,
            pygame.K_y: battle.redo,
            pygame.K_s: partial(errands.ask_to_save, battle.app, battle.session.game),
            pygame.K_o: partial(errands.ask_to_open, battle.app),
        }

    def _plain(self) -> dict[int, Action]:
        battle = self.battle
        camera = battle.camera
        return {
            **viewing_keys(battle),
            **{key: partial(camera.pan, Vector2(way) * PAN) for key, way in _ARROWS.items()},
            **({} if isinstance(battle.mode, PlaceMode | TemplateMode) else self._spending()),
            **dict.fromkeys((pygame.K_F1, pygame.K_h, pygame.K_SLASH), battle.show_help),
            pygame.K_SPACE: self._space,
            pygame.K_TAB: battle.mode.cycle,
            pygame.K_ESCAPE: battle.escape,
            pygame.K_p: self._next_payer,
            pygame.K_r: partial(battle.choose, "ram"),
            pygame.K_v: partial(battle.choose, "reach"),
            pygame.K_n: partial(battle.choose, "hint"),
            pygame.K_b: partial(battle.choose, "compare"),
            pygame.K_m: battle.take_ruler,
            pygame.K_g: lambda: battle.rule_on(self._pointed_unit()),
        }

    def _spending(self) -> dict[int, Action]:
        """Not while the game master places: a number and Enter are what the form just before took."""
        return {
            **{key: partial(self._commit, resource) for key, resource in _SEGMENT_KEYS.items()},
            **dict.fromkeys((pygame.K_RETURN, pygame.K_KP_ENTER), self.battle.view.doing(End())),
            pygame.K_c: self.battle.lend_turn,
        }

    def _space(self) -> None:
        battle = self.battle
        if isinstance(battle.mode, MasterMode):
            battle.mode.click()
        elif battle.view.watching:
            battle.toggle_pause()
        else:
            battle.view.act(battle.mode.intent)

    def _commit(self, resource: Resource) -> None:
        intent = (Segment(resource),)
        if not self.battle.guide.holds_back(intent):
            self.battle.view.act(intent)

    def _next_payer(self) -> None:
        view = self.battle.view
        unspent = [each for each in Resource if view.state.turn.spent.use_of(each) is None]
        if unspent:
            self.battle.pick_payer(unspent[(unspent.index(view.pay or unspent[0]) + 1) % len(unspent)])
