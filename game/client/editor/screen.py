"""The editor: it holds the work, and applies what a tool or a panel asks for."""

from collections.abc import Callable, Hashable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from typing import Any

import pygame
from pygame import FRect, Vector2

from game.client.board.camera import Camera
from game.client.board.placing import Placer
from game.client.context import Context
from game.client.editor import mapping, unit_edits
from game.client.editor.controls import TOOLS, Controls
from game.client.editor.desk import Desk
from game.client.editor.kit import Kit
from game.client.editor.panels.hud import Hud, Layout, Tab
from game.client.editor.review import Mover, Problem, Review, Survey, review
from game.client.editor.sheet import Sheet
from game.client.editor.tools.placing import Handling, PlaceMachine
from game.client.editor.tools.tool import Tool, outline
from game.client.editor.work import UNTITLED, Work, blank
from game.client.pages.page import Page
from game.client.ui.canvas import Canvas
from game.files.content.catalogue import Catalogue
from game.files.errors import FileError
from game.files.scenarios.scenario import Scenario
from game.palette import SKID, TEXT
from game.rules.refusal import Refusal
from game.rules.space.board import Board
from game.rules.state import State
from game.rules.units import crew
from game.rules.units.unit import Machine, Unit
from game.words.refusals import explain
from game.words.text import sentence

_NOTICE_SECONDS = 5


class Editor(Page):
    sheet: Sheet

    def __init__(self, app: Context) -> None:
        super().__init__(app)
        self.kit, self.desk, self.hud = Kit.of(app.catalogue), Desk(self), Hud(self)
        self.mover: Mover | None = Mover(self.kit.machine.size, self.kit.machine.gait)
        """Whose way is shown on the map."""
        self.version = 0
        """Counts the changes to the work."""
        self.notice, self.is_warning, self._notice_left = "", False, 0.0
        self.problems: list[Problem] = []
        self.visit = object()
        """New with each selection, so that the letters typed into one name are undone together."""
        # A large map's review takes several frames, nearly all in numpy, which lets them be drawn meanwhile.
        self._reviewer = ThreadPoolExecutor(1, "review")
        self._reviewing: Future[Review] | None = None
        self._controls = Controls(self)
        self.take_up(Work(blank()))
        app.workshop = self

    @property
    def state(self) -> State:
        return self.work.scenario.start

    @property
    def board(self) -> Board:
        return self.state.board

    @property
    def catalogue(self) -> Catalogue:
        """The user's, with what the scenario brought with it."""
        return self.app.catalogue.including(self.work.scenario.carried)

    @property
    def camera(self) -> Camera:
        return self.sheet.camera

    @property
    def side(self) -> str | None:
        """The side that new units join."""
        names = self.state.side_names
        return names[self.kit.side] if self.kit.side < len(names) else None

    @property
    def unit(self) -> Unit | None:
        """The selected one."""
        return self.state.machines.get(self._unit or "") or self.state.creatures.get(self._unit or "")

    @property
    def zone(self) -> str | None:
        """The selected one."""
        return self._zone if self._zone in self.board.zones else None

    @property
    def unsaved(self) -> str | None:
        return (
            f"{self.state.name or UNTITLED} has changes that are not saved." if self.work.is_changed else None
        )

    def take_up(self, work: Work) -> None:
        self.work = work
        self.sheet, self._survey = Sheet(self.app, self.state), Survey(self.board)
        self.tool: Tool = TOOLS[0](self)
        self._unit: str | None = None
        self._zone: str | None = None
        self._refresh()

    def edit(self, change: Callable[..., State], *arguments: Any, gesture: Hashable = None) -> bool:
        """Apply a function of the state, or say why it cannot be applied. Says whether it was."""
        try:
            state = crew.muster(change(self.state, *arguments))
        except (Refusal, FileError) as error:
            self.warn(explain(error) if isinstance(error, Refusal) else sentence(str(error)))
            return False
        self.edit_scenario(replace(self.work.scenario, start=state), gesture)
        return True

    def edit_board(self, board: Board, gesture: Hashable = None) -> None:
        self.edit(lambda state: replace(state, board=board), gesture=gesture)

    def edit_scenario(self, scenario: Scenario, gesture: Hashable = None) -> None:
        self.notice = ""
        if scenario != self.work.scenario:
            self.work.change(scenario, gesture)
            self._refresh()

    def undo(self) -> None:
        self._step(self.work.undo)

    def redo(self) -> None:
        self._step(self.work.redo)

    def use(self, tool: type[Tool]) -> None:
        self.tool = tool(self)

    def select(self, unit: str | None = None, zone: str | None = None) -> None:
        self.follow(unit, zone)
        self.visit = object()
        if unit or zone:
            self.hud.show(Tab.UNITS)
        if isinstance(machine := self.unit, Machine) and self.mover and machine.design.speed:
            self.show_way_of(Mover(machine.size, machine.gait))

    def follow(self, unit: str | None = None, zone: str | None = None) -> None:
        """Keep hold of the selection under its new name."""
        self._unit, self._zone = unit, zone

    def show_way_of(self, mover: Mover | None) -> None:
        if mover != self.mover:
            self.mover = mover
            self._begin_review()

    def go_to(self, problem: Problem) -> None:
        if problem.unit:
            self.find(problem.unit)
        elif problem.side:
            self.hud.show(Tab.SIDES)
        elif not self.state.creatures:
            self.find(next(iter(self.state.machines))) if self.state.machines else self.use(PlaceMachine)

    def find(self, name: str) -> None:
        self.select(name)
        if unit := self.unit:
            box = FRect(self.state.box(unit)).inflate(4, 4)
            self.camera.keep_in(Layout(self.camera.screen).board, box, box)

    def turn(self, degrees: int) -> None:
        """Turn the machine about to be placed, or else the selected one."""
        if isinstance(self.tool, PlaceMachine):
            self.kit.facing = self.kit.facing.turned(degrees)
        elif isinstance(unit := self.unit, Machine):
            self.edit(
                unit_edits.with_unit, replace(unit, facing=unit.facing.turned(degrees)), gesture=unit.name
            )

    def remove(self) -> None:
        self.tool.cancel()
        if unit := self.unit:
            self.edit(unit_edits.removed, unit.name)
        elif self.zone:
            self.edit(mapping.renamed_zone, self.zone, None)

    def unit_at(self, at: Vector2) -> Unit | None:
        x, y = self.camera.to_screen(at)
        return self.sheet.view.unit_at((x, y))

    def say(self, text: str) -> None:
        self.notice, self.is_warning, self._notice_left = text, False, _NOTICE_SECONDS

    def warn(self, text: str) -> None:
        self.say(text)
        self.is_warning = True

    def review_now(self) -> list[Problem]:
        """Wait for the review of the work as it stands, and show it."""
        if self._reviewing:
            (problems, shades), self._reviewing = self._reviewing.result(), None
            missing = self.sheet.scenery.problem
            self.problems = problems + [Problem(missing)] * bool(missing)
            self.sheet.shade(shades)
        return self.problems

    def leave(self) -> None:
        self.app.guard(self.unsaved, self.desk.save, self.close)

    def delays_quitting(self) -> bool:
        if unsaved := self.unsaved:
            self.app.go.back()
            self.app.guard(unsaved, self.desk.save, lambda: self.app.quit(anyway=True))
        return unsaved is not None

    def rescue(self) -> str | None:
        return self.unsaved and f"Your scenario is saved in {self.desk.rescue()}"

    def closed(self) -> None:
        self.app.workshop = None
        self._reviewer.shutdown(wait=False, cancel_futures=True)

    def handle(self, event: pygame.Event, pointer: Vector2) -> None:
        self._controls.handle(event, pointer)

    def update(self, seconds: float) -> bool:
        busy = self.camera.update(seconds) or not self.sheet.is_final
        if self._reviewing and self._reviewing.done():
            self.review_now()
            busy = True
        self._notice_left -= seconds
        if self.notice and self._notice_left <= 0:
            self.notice, busy = "", True
        return busy

    def draw(self, canvas: Canvas) -> None:
        layout, unit = Layout(canvas.rect), self.unit
        self.sheet.draw_ground(canvas, layout.board)
        camera = self.camera
        for problem in self.problems:
            if problem.blocks and problem.unit in self.state.machines.keys() | self.state.creatures.keys():
                outline(
                    canvas, camera.rect(self.state.box(self.state.unit(problem.unit))).inflate(4, 4), SKID
                )
        if box := self.state.box(unit) if unit else self.board.zones.get(self.zone or ""):
            outline(canvas, camera.rect(box).inflate(12, 12), TEXT)
        # Labels would hide the ground from the tools that work on it.
        self.sheet.draw_units(
            canvas, Placer(canvas.rect, layout.board, layout.panels), isinstance(self.tool, Handling)
        )
        is_pointing = (
            self.app.top is self and not self.app.spot and canvas.rect.collidepoint(self.app.pointer)
        )
        at = camera.to_board(self.app.pointer) if is_pointing else None
        if at is not None:
            self.tool.draw(canvas, at)
        self.hud.draw(canvas, layout, at)

    def _step(self, step: Callable[[], None]) -> None:
        self.tool.cancel()
        step()
        self.sheet.wet = None
        self._refresh()

    def _refresh(self) -> None:
        self.version += 1
        if self._survey.board.box != self.board.box:
            self.tool.cancel()
        self.sheet.show(self.state)
        if self._survey.board != self.board:
            self._survey = Survey(self.board)
        self._begin_review()

    def _begin_review(self) -> None:
        if self._reviewing:
            self._reviewing.cancel()
        self._reviewing = self._reviewer.submit(review, self.state, self._survey, self.mover)


def open_editor(app: Context, source: Path | Scenario | None = None) -> None:
    """Open the editor, on a file or a scenario if one is given."""
    app.open(editor := Editor(app))
    if isinstance(source, Scenario):
        editor.take_up(Work(source))
    elif source and not editor.desk.open(source):
        # Only the message stays.
        app.screens.remove(editor)
        editor.closed()
