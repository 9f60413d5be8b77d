"""The editor's mouse and keys, wherever no button has taken them."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import pygame
from pygame import Vector2

from game.client.editor.kit import WIDTHS
from game.client.editor.tools.building import Doorway, Eraser, Wall, Zone
from game.client.editor.tools.painting import Brush, Fill, Line, Painting, Rectangle
from game.client.editor.tools.placing import PlaceCreature, PlaceMachine, Select
from game.client.editor.tools.tool import Tool
from game.client.ui.widgets import Action
from game.rules.space.terrain import Terrain

if TYPE_CHECKING:
    from game.client.editor.screen import Editor

TOOLS: tuple[type[Tool], ...] = (
    *(Select, PlaceMachine, PlaceCreature, Eraser),
    *(Brush, Rectangle, Line, Fill),
    *(Wall, Doorway, Zone),
)
TERRAIN_KEYS = dict(zip(Terrain, "1234567890", strict=True))

_PAN = 70
_ARROWS = {pygame.K_LEFT: (-1, 0), pygame.K_RIGHT: (1, 0), pygame.K_UP: (0, -1), pygame.K_DOWN: (0, 1)}


class Controls:
    def __init__(self, editor: "Editor") -> None:
        self._editor = editor
        self._panning: Vector2 | None = None
        self._has_panned = False

    def handle(self, event: pygame.Event, pointer: Vector2) -> None:
        editor = self._editor
        tool, at = editor.tool, editor.camera.to_board(pointer)
        match event.type:
            case pygame.MOUSEBUTTONDOWN if not editor.app.spot:
                if event.button == pygame.BUTTON_LEFT:
                    tool.press(at)
                elif tool.start is None or not tool.cancel():
                    self._panning, self._has_panned = pointer, False
            case pygame.MOUSEMOTION if self._panning is not None:
                editor.camera.pan(self._panning - pointer)
                self._panning, self._has_panned = pointer, self._has_panned or pointer != self._panning
            case pygame.MOUSEMOTION if tool.start is not None:
                tool.drag(at)
            case pygame.MOUSEBUTTONUP:
                self._release(at)
            case pygame.MOUSEWHEEL if event.y:
                editor.camera.zoom(1 if event.y > 0 else -1, pointer)
            case pygame.DROPFILE:
                tool.cancel()
                editor.desk.open(Path(event.file))
            case pygame.KEYDOWN:
                held = event.mod & (pygame.KMOD_CTRL | pygame.KMOD_META)
                keys = self._with_control(bool(event.mod & pygame.KMOD_SHIFT)) if held else self._plain()
                if event.key in keys and not (editor.app.is_repeating and event.key == pygame.K_ESCAPE):
                    # Another screen may open, and take the button's release with it.
                    if held or event.key == pygame.K_F5:
                        tool.cancel()
                    keys[event.key]()

    def _release(self, at: Vector2) -> None:
        tool = self._editor.tool
        if tool.start is not None:
            tool.release(tool.start, at)
            tool.start = None
        elif self._panning is not None and not self._has_panned:
            tool.cancel()
        self._panning = None

    def _with_control(self, shift: bool) -> dict[int, Action]:
        editor, desk = self._editor, self._editor.desk
        return {
            pygame.K_z: editor.redo if shift else editor.undo,
            pygame.K_y: editor.redo,
            pygame.K_s: desk.save_as if shift else desk.save,
            pygame.K_o: desk.pick_file,
            pygame.K_n: desk.offer_starts,
        }

    def _plain(self) -> dict[int, Action]:
        editor, camera = self._editor, self._editor.camera
        return {
            **{ord(tool.key.lower()): partial(editor.use, tool) for tool in TOOLS},
            **{ord(key): partial(self._pick, terrain) for terrain, key in TERRAIN_KEYS.items()},
            **{key: partial(camera.pan, Vector2(way) * _PAN) for key, way in _ARROWS.items()},
            **dict.fromkeys((pygame.K_PLUS, pygame.K_EQUALS, pygame.K_KP_PLUS), partial(camera.zoom, 1)),
            **dict.fromkeys((pygame.K_MINUS, pygame.K_KP_MINUS), partial(camera.zoom, -1)),
            **dict.fromkeys((pygame.K_DELETE, pygame.K_BACKSPACE), editor.remove),
            **dict.fromkeys((pygame.K_RETURN, pygame.K_KP_ENTER), editor.app.fields.blur),
            pygame.K_LEFTBRACKET: partial(self._widen, -1),
            pygame.K_RIGHTBRACKET: partial(self._widen, 1),
            pygame.K_q: partial(editor.turn, -45),
            pygame.K_e: partial(editor.turn, 45),
            pygame.K_HOME: editor.hud.fit,
            pygame.K_F5: editor.desk.play,
            pygame.K_ESCAPE: self._escape,
        }

    def _pick(self, terrain: Terrain) -> None:
        self._editor.kit.terrain = terrain
        if not isinstance(self._editor.tool, Painting):
            self._editor.use(Brush)

    def _widen(self, step: int) -> None:
        kit = self._editor.kit
        kit.width += step * (kit.width + step in WIDTHS)

    def _escape(self) -> None:
        """One step back: from typing, a stroke, a tool, the selection, and last from the editor."""
        editor = self._editor
        if editor.app.fields.is_typing:
            editor.app.fields.blur()
        elif editor.tool.cancel():
            return
        elif not isinstance(editor.tool, Select):
            editor.use(Select)
        elif editor.unit or editor.zone:
            editor.select()
        else:
            editor.leave()
