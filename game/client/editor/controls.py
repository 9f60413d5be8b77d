"""The editor's mouse and keys, wherever no button has taken them."""

from functools import partial
from pathlib import Path

import pygame
from pygame import Vector2

from game.client.editor.scenario_files import ScenarioFiles
from game.client.editor.tools.belt import ToolBelt
from game.client.editor.tools.placing import SelectTool
from game.client.editor.workspace import Workspace
from game.client.ui.keyboard import COMMAND, ENTER
from game.client.ui.widgets import Action


class EditorInput:
    def __init__(self, workspace: Workspace, belt: ToolBelt, files: ScenarioFiles, leave: Action) -> None:
        self._workspace, self._belt, self._files, self._leave = workspace, belt, files, leave
        self._panning: Vector2 | None = None
        self._has_panned = False

    def handle(self, event: pygame.Event, pointer: Vector2) -> None:
        workspace = self._workspace
        tool, at = self._belt.tool, workspace.camera.to_board(pointer)
        match event.type:
            case pygame.MOUSEBUTTONDOWN if not workspace.app.spot:
                if event.button == pygame.BUTTON_LEFT:
                    tool.press(at)
                elif tool.start is None or not tool.cancel():
                    self._panning, self._has_panned = pointer, False
            case pygame.MOUSEMOTION if self._panning is not None:
                workspace.camera.pan(self._panning - pointer)
                self._panning, self._has_panned = pointer, self._has_panned or pointer != self._panning
            case pygame.MOUSEMOTION if tool.start is not None:
                tool.drag(at)
            case pygame.MOUSEBUTTONUP:
                self._release(at)
            case pygame.MOUSEWHEEL:
                workspace.camera.scroll(event, pointer)
            case pygame.DROPFILE:
                tool.cancel()
                self._files.open(Path(event.file))
            case pygame.KEYDOWN:
                held = event.mod & COMMAND
                keys = self._with_control(bool(event.mod & pygame.KMOD_SHIFT)) if held else self._plain()
                if event.key in keys and not (workspace.app.is_repeating and event.key == pygame.K_ESCAPE):
                    # Another screen may open, and take the button's release with it.
                    if held or event.key == pygame.K_F5:
                        tool.cancel()
                    keys[event.key]()

    def _release(self, at: Vector2) -> None:
        tool = self._belt.tool
        if tool.start is not None:
            tool.lift(at)
        elif self._panning is not None and not self._has_panned:
            tool.cancel()
        self._panning = None

    def _with_control(self, shift: bool) -> dict[int, Action]:
        workspace, files = self._workspace, self._files
        return {
            pygame.K_z: workspace.redo if shift else workspace.undo,
            pygame.K_y: workspace.redo,
            pygame.K_s: files.save_as if shift else files.save,
            pygame.K_o: files.pick_file,
            pygame.K_n: files.offer_starts,
        }

    def _plain(self) -> dict[int, Action]:
        workspace = self._workspace
        return {
            **self._belt.keys(),
            **workspace.camera.keys(),
            **dict.fromkeys((pygame.K_DELETE, pygame.K_BACKSPACE), workspace.remove),
            **dict.fromkeys(ENTER, workspace.app.fields.blur),
            pygame.K_q: partial(self._belt.turn, -45),
            pygame.K_e: partial(self._belt.turn, 45),
            pygame.K_HOME: workspace.fit,
            pygame.K_F5: self._files.play,
            pygame.K_ESCAPE: self._escape,
        }

    def _escape(self) -> None:
        """One step back: from typing, a stroke, a tool, the selection, a trigger, and the editor."""
        workspace = self._workspace
        if workspace.app.fields.is_typing:
            workspace.app.fields.blur()
        elif self._belt.tool.cancel():
            return
        elif not isinstance(self._belt.tool, SelectTool):
            self._belt.use(SelectTool)
        elif workspace.unit or workspace.zone:
            workspace.select()
        elif workspace.trigger:
            workspace.record(None)
        else:
            self._leave()
