"""The scenario being edited, with the way back and forth through its changes."""

from collections import deque
from collections.abc import Hashable
from dataclasses import replace
from pathlib import Path

from game.files.scenarios.scenario import Scenario
from game.files.scenarios.writing import Version
from game.rules.space.board import Board
from game.rules.space.terrain import Terrain
from game.rules.state import State
from game.rules.turns.sides import Goal, Side
from game.rules.units.players import Player

UNTITLED = "Untitled"
_STEPS = 500


class Document:
    def __init__(self, scenario: Scenario, file: Version | None = None) -> None:
        self.scenario = scenario
        self.file = file
        self.is_changed = False
        """Whether it differs from what was last opened or saved."""
        self.past: deque[Scenario] = deque(maxlen=_STEPS)
        self.future: list[Scenario] = []
        self._saved = scenario
        self._gesture: Hashable = None

    @property
    def path(self) -> Path | None:
        return self.file.path if self.file else None

    def change(self, scenario: Scenario, gesture: Hashable = None) -> None:
        """Changes in a row with one `gesture`, such as the letters of a name, are undone together."""
        if scenario == self.scenario:
            return
        if gesture is None or gesture != self._gesture:
            self.past.append(_shelved(self.scenario))
        self.future.clear()
        self._become(scenario, gesture)

    def undo(self) -> None:
        if self.past:
            self.future.append(_shelved(self.scenario))
            self._become(self.past.pop())

    def redo(self) -> None:
        if self.future:
            self.past.append(_shelved(self.scenario))
            self._become(self.future.pop())

    def saved_as(self, file: Version) -> None:
        self.file, self._saved = file, self.scenario
        self._become(self.scenario)

    def _become(self, scenario: Scenario, gesture: Hashable = None) -> None:
        self.scenario, self._gesture = scenario, gesture
        self.is_changed = scenario != self._saved


def blank() -> Scenario:
    """Open ground, and the two sides of a chase."""
    sides = Side("Runners"), Side("Raiders", Goal(disable=True), Player.COMPUTER)
    return Scenario(State(Board((Terrain.GROUND * 60,) * 36), {}, {}, sides, round_limit=15, name=UNTITLED))


def _shelved(scenario: Scenario) -> Scenario:
    """A copy without all that its board has worked out, which on a large map is megabytes."""
    return replace(scenario, start=replace(scenario.start, board=replace(scenario.start.board)))
