"""The dialog that sets each side's goal and the round limit, in set-up and during play."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Self

from game import limits
from game.client.pages.form import Form, Rows, whole_number
from game.client.ui.shell import Shell
from game.files.errors import FileError
from game.match.match import Choice
from game.paint.liveries import Liveries
from game.palette import MUTED
from game.rules.commands import Command, GmGoal, GmRoundLimit
from game.rules.space.grid import SQUARE_FEET
from game.rules.state import State
from game.rules.turns.sides import Goal
from game.words import terms

_MOST_BUTTONS = 11


@dataclass(slots=True)
class _TypedGoal:
    reach: str | None
    disable: bool
    lead: str
    survive: str

    @classmethod
    def of(cls, goal: Goal) -> Self:
        return cls(goal.reach, goal.disable, str(goal.lead or ""), str(goal.survive or ""))

    def goal(self) -> Goal:
        lead = _optional(self.lead, "the lead", SQUARE_FEET, limits.FEET)
        return Goal(self.reach, self.disable, lead, _optional(self.survive, "the rounds to survive"))


class GoalsForm(Form):
    title, has_card = "Goals and the round limit", False

    def __init__(
        self, shell: Shell, state: State, act: Callable[[Choice], None], side: str | None = None
    ) -> None:
        super().__init__(shell, Liveries(state), act)
        self._state = state
        sides = {name: state.side(name) for name in (*state.side_names[:_MOST_BUTTONS], side) if name}
        self._before = {name: each.goal if each else Goal() for name, each in sides.items()}
        self._typed = {name: _TypedGoal.of(goal) for name, goal in self._before.items()}
        self.limit = str(state.round_limit or "")
        self.side = side if side in sides else next(iter(sides), None)

    def fill_in(self, rows: Rows) -> None:
        rows.entry("Round limit", "limit", "Then it is a draw.", digits=True, longest=6, hint="None")
        if self.side is None:
            return
        rows.choices("Goal of", "side", [(name, name) for name in self._typed], min(4, len(self._typed)))
        rows.values = typed = self._typed[self.side]
        zones = [zone for zone in self._state.board.zones if zone != typed.reach][: _MOST_BUTTONS - 1]
        if offered := sorted([*zones, *filter(None, [typed.reach])]):
            options = [(None, "No zone"), *((zone, terms.label(zone)) for zone in offered)]
            rows.choices("Reach", "reach", options, min(4, len(options)))
        rows.choices("Disable", "disable", [(False, "No"), (True, "Every enemy machine")])
        rows.entry("Lead by", "lead", "feet, at a round's end", digits=True, longest=5, hint="No lead")
        rows.entry("Survive", "survive", "rounds", digits=True, longest=6, hint="No")
        note = "Any one of these wins, and so does downing every enemy."
        rows.canvas.text(note, (rows.x, rows.y + 8), 14, MUTED)
        rows.y += 20

    def choice(self) -> Choice:
        moves: list[Command] = [
            GmGoal(name, typed.goal())
            for name, typed in self._typed.items()
            if typed != _TypedGoal.of(self._before[name])
        ]
        limit = _optional(self.limit, "the round limit")
        return (*moves,) if limit == self._state.round_limit else (GmRoundLimit(limit), *moves)


def _optional(typed: str, what: str, least: int = 1, most: int = limits.NUMBER) -> int | None:
    if not typed:
        return None
    number = whole_number(typed, what, most)
    if number < least:
        raise FileError(f"{what} must be at least {least}, or left empty")
    return number
