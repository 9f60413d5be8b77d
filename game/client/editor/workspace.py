"""What the editor's tools and panels share: the scenario, the selection, and the way to change them."""

from collections.abc import Callable, Hashable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from enum import StrEnum
from math import floor
from typing import Any

from pygame import FRect, Vector2

from game.client.board.camera import Camera
from game.client.context import Context
from game.client.editor import map_edits, trigger_edits, unit_edits
from game.client.editor.document import UNTITLED, Document, blank
from game.client.editor.ghosts import ghosts_of
from game.client.editor.layout import EditorLayout
from game.client.editor.review import Mover, Problem, Review, Survey, review
from game.client.editor.sheet import MapSheet
from game.client.editor.tool_settings import ToolSettings
from game.client.groundworks.wash import Wash
from game.files.content.catalogue import Catalogue
from game.files.errors import FileError
from game.files.scenarios.scenario import Scenario
from game.paint.liveries import Liveries
from game.palette import Colour
from game.rules.game_master.groundworks import Groundwork, worked
from game.rules.refusal import Refusal
from game.rules.space.board import Board
from game.rules.state import State, Trigger
from game.rules.units import crew
from game.rules.units.unit import Machine, Unit
from game.words.refusals import explain
from game.words.text import listed, sentence

_NOTICE_SECONDS = 5


class EditorTab(StrEnum):
    UNITS = "Units"
    SIDES = "Sides"
    TRIGGERS = "Triggers"
    GAME = "Game"
    MAP = "Map"


class Workspace:
    all_but_terrain: Scenario
    """The key of a panel that shows no terrain, so that a stroke of paint leaves it be."""
    state: State
    """What is shown and edited: the start, or while a trigger records, the start as that would leave it."""

    def __init__(
        self, app: Context, interrupt: Callable[[], object], put_tool_down: Callable[[], object]
    ) -> None:
        """`interrupt` is called when whatever a tool has half done must be dropped."""
        self.app, self._interrupt, self.put_tool_down = app, interrupt, put_tool_down
        self.settings, self.tab = ToolSettings.of(app.catalogue), EditorTab.UNITS
        self.mover: Mover | None = Mover(self.settings.machine.size, self.settings.machine.gait)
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
        self.take_up(Document(blank()))

    @property
    def trigger(self) -> Trigger | None:
        """The one that is recording."""
        return None if self._recording is None else self.state.triggers[self._recording]

    @property
    def board(self) -> Board:
        return self.state.board

    @property
    def catalogue(self) -> Catalogue:
        """The user's, with what the scenario brought with it."""
        return self.app.catalogue.including(self.document.scenario.carried)

    @property
    def camera(self) -> Camera:
        return self.sheet.camera

    @property
    def liveries(self) -> Liveries:
        return self.sheet.viewport.liveries

    @property
    def side(self) -> str | None:
        """The side that new units join."""
        names = self.state.side_names
        return names[self.settings.side] if self.settings.side < len(names) else None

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
        name = self.state.name or UNTITLED
        return f"{name} has changes that are not saved." if self.document.is_changed else None

    def take_up(self, document: Document) -> None:
        self.document = document
        start = document.scenario.start
        self.sheet, self._survey = MapSheet(self.app, start), Survey(start.board)
        self._recording: int | None = None
        self._unit: str | None = None
        self._zone: str | None = None
        self._refresh()

    def edit(self, change: Callable[..., State], *arguments: Any, gesture: Hashable = None) -> bool:
        """Apply a function of the state, or say why it cannot be applied. Says whether it was.

        While a trigger records, the units that it adds or alters are that trigger's reinforcements.
        """

        def changed(start: State) -> State:
            after = crew.muster(change(self.state, *arguments))
            if self._recording is None:
                return trigger_edits.with_sides_kept(start, after)
            return trigger_edits.recorded(start, self._recording, self.state, after)

        return self.edit_start(changed, gesture=gesture)

    def edit_start(self, change: Callable[..., State], *arguments: Any, gesture: Hashable = None) -> bool:
        """As `edit`, but of the start itself even while a trigger records."""
        try:
            start = change(self.document.scenario.start, *arguments)
        except (Refusal, FileError) as error:
            self.warn(explain(error) if isinstance(error, Refusal) else sentence(str(error)))
            return False
        self.edit_scenario(replace(self.document.scenario, start=start), gesture)
        return True

    def work(self, moves: Sequence[Groundwork], wet: Wash | None = None) -> None:
        """A stroke of a ground tool changes the map, or joins the trigger that is recording."""

        def changed(start: State) -> State:
            if self.trigger is None:
                return map_edits.with_groundwork(start, moves)
            # Only to be refused now, and not in the game.
            worked(self.board, moves)
            return trigger_edits.with_groundwork(start, self.trigger, moves)

        if self.edit_start(changed):
            self.sheet.wet = wet
            if self.trigger:
                # A reinforcement's form would hide the list that the stroke has joined.
                self.follow()

    def record(self, number: int | None) -> None:
        """Have the tools work on the trigger of that number, or with none on the start again."""
        if number is not None and number >= len(self.state.triggers):
            number = None
        if number != self._recording:
            self._recording, self.visit, self.tab, self.sheet.wet = number, object(), EditorTab.TRIGGERS, None
            self.app.canvas.memory.scrolls.pop("tab", None)
            self.follow()
            self.put_tool_down()
            self._refresh()

    def is_arriving(self, unit: Unit) -> bool:
        """Whether it is a reinforcement of the trigger that is recording."""
        start = self.document.scenario.start
        return unit.name not in start.machines and unit.name not in start.creatures

    def edit_board(self, board: Board) -> None:
        self.edit(lambda state: replace(state, board=board))

    def edit_unit(self, unit: Unit, gesture: Hashable = None) -> None:
        self.edit(unit_edits.with_unit, unit, gesture=gesture)

    def edit_scenario(self, scenario: Scenario, gesture: Hashable = None) -> None:
        self.notice = ""
        if scenario != self.document.scenario:
            self.document.change(scenario, gesture)
            self._refresh()

    def undo(self) -> None:
        self._step(self.document.undo)

    def redo(self) -> None:
        self._step(self.document.redo)

    def show(self, tab: EditorTab) -> None:
        if tab is not EditorTab.TRIGGERS:
            self.record(None)
        self.tab = tab
        self.app.canvas.memory.scrolls.pop("tab", None)

    def select(self, unit: str | None = None, zone: str | None = None) -> None:
        self.follow(unit, zone)
        self.visit = object()
        if unit or zone:
            self.show(EditorTab.TRIGGERS if self.trigger else EditorTab.UNITS)
        if isinstance(machine := self.unit, Machine) and self.mover and machine.design.speed:
            self.show_way_of(Mover(machine.size, machine.gait))

    def follow(self, unit: str | None = None, zone: str | None = None) -> None:
        """Keep hold of the selection under its new name."""
        self._unit, self._zone = unit, zone

    def show_way_of(self, mover: Mover | None) -> None:
        if mover != self.mover:
            self.mover = mover
            self._begin_review()

    def find(self, name: str) -> None:
        self.select(name)
        if unit := self.unit:
            box = FRect(self.state.box(unit)).inflate(4, 4)
            self.camera.keep_in(EditorLayout(self.camera.screen).board, box, box)

    def fit(self) -> None:
        """Show the whole map."""
        self.sheet.fit(EditorLayout(self.camera.screen).board)

    def remove(self) -> None:
        self._interrupt()
        if unit := self.unit:
            self.edit(unit_edits.removed, unit.name)
        elif self.zone:
            self.remove_zone(self.zone)

    def remove_zone(self, zone: str) -> None:
        waiting = [f"“{each.name}”" for each in self.state.triggers if each.zone == zone]
        if self.edit(map_edits.renamed_zone, zone, None) and waiting:
            self.warn(f"{listed(waiting)} waited for that zone, and went with it. Undo brings all back.")

    def remove_trigger(self) -> None:
        trigger = self.trigger
        self.record(None)
        self.edit_start(trigger_edits.removed, trigger)

    def colour(self, unit: Unit) -> Colour:
        return self.liveries.colour(unit.side)

    def unit_at(self, at: Vector2) -> Unit | None:
        return self.state.unit_at((floor(at.x), floor(at.y)))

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
            self.problems = [*problems, Problem(missing)] if missing else problems
            self.sheet.shade(shades)
        return self.problems

    def update(self, seconds: float) -> bool:
        busy = self.camera.update(seconds) or not self.sheet.is_final
        if self._reviewing and self._reviewing.done():
            self.review_now()
            busy = True
        self._notice_left -= seconds
        if self.notice and self._notice_left <= 0:
            self.notice, busy = "", True
        return busy

    def close(self) -> None:
        self._reviewer.shutdown(wait=False, cancel_futures=True)

    def _step(self, step: Callable[[], None]) -> None:
        self._interrupt()
        triggers = len(self.state.triggers)
        step()
        if len(self.document.scenario.start.triggers) != triggers and self._recording is not None:
            self._recording = None
            self.put_tool_down()
        self.sheet.wet = None
        self._refresh()

    def _refresh(self) -> None:
        self.version += 1
        start = self.document.scenario.start
        number, self.ghosts = self._recording, ghosts_of(start)
        self.state = start if number is None else trigger_edits.foreseen(start, start.triggers[number])
        blanked = replace(self.state, board=replace(self.board, rows=()))
        self.all_but_terrain = replace(self.document.scenario, start=blanked)
        if self._survey.board.box != self.board.box:
            self._interrupt()
        self.sheet.show(self.state)
        if self._survey.board != start.board:
            self._survey = Survey(start.board)
        self._begin_review()

    def _begin_review(self) -> None:
        if self._reviewing:
            self._reviewing.cancel()
        self._reviewing = self._reviewer.submit(
            review, self.document.scenario.start, self._survey, self.mover
        )
