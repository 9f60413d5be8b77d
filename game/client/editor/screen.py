"""The editor: a workspace, with tools, panels and files that change it."""

from pathlib import Path

import pygame
from pygame import Vector2

from game.client.board.placing import Placer
from game.client.context import Context
from game.client.editor.controls import EditorInput
from game.client.editor.document import Document
from game.client.editor.layout import EditorLayout
from game.client.editor.panels.overlay import EditorOverlay
from game.client.editor.scenario_files import ScenarioFiles
from game.client.editor.tools.belt import ToolBelt
from game.client.editor.tools.placing import SelectTool, UnitTool
from game.client.editor.workspace import Workspace
from game.client.pages.page import Page
from game.client.ui.canvas import Canvas
from game.files.scenarios.scenario import Scenario
from game.palette import SKID, TEXT


class Editor(Page):
    def __init__(self, app: Context) -> None:
        super().__init__(app)
        self.workspace: Workspace = Workspace(
            app, interrupt=lambda: self.belt.tool.cancel(), put_tool_down=lambda: self.belt.use(SelectTool)
        )
        self.belt: ToolBelt = ToolBelt(self.workspace)
        self.files = ScenarioFiles(self.workspace, self.belt)
        self._overlay = EditorOverlay(self.workspace, self.belt, self.files, self.leave)
        self._input = EditorInput(self.workspace, self.belt, self.files, self.leave)
        app.editor = self

    @property
    def unsaved(self) -> str | None:
        return self.workspace.unsaved

    def leave(self) -> None:
        self.app.guard(self.unsaved, self.files.save, self.close)

    def delays_quitting(self) -> bool:
        if unsaved := self.unsaved:
            self.app.go.back()
            self.app.guard(unsaved, self.files.save, self.quit_without)
        return unsaved is not None

    def rescue(self) -> str | None:
        return self.unsaved and f"Your scenario is saved in {self.files.rescue()}"

    def closed(self) -> None:
        self.app.editor = None
        self.workspace.close()

    def handle(self, event: pygame.Event, pointer: Vector2) -> None:
        self._input.handle(event, pointer)

    def update(self, seconds: float) -> bool:
        return self.workspace.update(seconds)

    def draw(self, canvas: Canvas) -> None:
        workspace, tool, layout = self.workspace, self.belt.tool, EditorLayout(canvas.rect)
        workspace.sheet.draw_ground(canvas, layout.board)
        state, camera, unit = workspace.state, workspace.camera, workspace.unit
        for problem in workspace.problems:
            if problem.blocks and problem.unit in state.machines.keys() | state.creatures.keys():
                canvas.outline(camera.rect(state.box(state.unit(problem.unit))).inflate(4, 4), SKID)
        if box := state.box(unit) if unit else state.board.zones.get(workspace.zone or ""):
            canvas.outline(camera.rect(box).inflate(12, 12), TEXT)
        view = workspace.sheet.viewport
        for ghost in workspace.ghosts:
            ghost.draw(canvas, view, is_shown_done=ghost.trigger == workspace.trigger)
        # Labels would hide the ground from the tools that work on it.
        placer = Placer(canvas.rect, layout.board, layout.panels)
        workspace.sheet.draw_units(canvas, placer, labelled=isinstance(tool, UnitTool))
        if isinstance(tool, UnitTool):
            for ghost in workspace.ghosts:
                ghost.label(canvas, view, placer)
        app = self.app
        is_pointing = app.top is self and not app.spot and canvas.rect.collidepoint(app.pointer)
        at = camera.to_board(app.pointer) if is_pointing else None
        if at is not None:
            tool.draw(canvas, at)
        self._overlay.draw(canvas, layout, at)


def open_editor(app: Context, source: Path | Scenario | None = None) -> None:
    """Open the editor, on a file or a scenario if one is given."""
    app.open(editor := Editor(app))
    if isinstance(source, Scenario):
        editor.files.take_up(Document(source))
    elif source and not editor.files.open(source):
        # Only the message stays.
        app.screens.remove(editor)
        editor.closed()
