"""The dialog that sets a unit's hit points, wreck points, initiative, side and conditions."""

from functools import partial

from game.client.app import App
from game.client.battle.view import Intent, View
from game.client.table.form import Form, Rows, whole_number
from game.client.ui.widgets import button
from game.files import limits
from game.rules import commands
from game.rules.commands import Command
from game.rules.damage import WRECK_POINTS
from game.rules.game_master import conditions_for, liftable
from game.rules.stats import Condition
from game.rules.units import Creature, Machine, Unit
from game.words import terms


def side_options(view: View) -> list[tuple[str | None, str]]:
    return [*((side, side) for side in view.state.side_names[:11]), (None, "No side")]


class NumbersForm(Form):
    """Each thing that is changed becomes a move of its own."""

    has_card = False

    def __init__(self, app: App, view: View, unit: Unit) -> None:
        super().__init__(app, view)
        self.title, self.unit = unit.name, unit
        self.hp, self.side = str(unit.hp), unit.side
        self.wreck_points = unit.wreck_points if isinstance(unit, Machine) else 0
        self.initiative = str(unit.initiative) if isinstance(unit, Creature) else ""
        self._held = liftable(view.state, unit)
        self._toggled: set[Condition] = set()

    def fill_in(self, rows: Rows) -> None:
        unit, sides = self.unit, side_options(self.view)
        rows.entry("Hit points", "hp", f"of {unit.max_hp}", digits=True, longest=6, focus=True)
        if isinstance(unit, Creature):
            rows.entry("Initiative", "initiative", "Nobody gains or loses a turn in this round.", longest=4)
        elif unit.is_rig:
            rows.choices("Wreck points", "wreck_points", [(n, str(n)) for n in range(WRECK_POINTS + 1)])
        rows.choices("Side", "side", sides, min(4, len(sides)))
        rows.label("Conditions")
        known = (conditions_for(unit) | self._held) - unit.defences.condition_immunities
        for condition, rect in zip(sorted(known), rows.cells(len(known), 4), strict=True):
            name = terms.label(condition)
            button(
                rows.canvas,
                f"condition:{name}",
                rect,
                name,
                partial(self._toggled.symmetric_difference_update, {condition}),
                on=(condition in self._held) != (condition in self._toggled),
                tip=terms.CONDITION_EFFECTS[condition],
                size=14,
            )

    def intent(self) -> Intent:
        unit, name, moves = self.unit, self.unit.name, list[Command]()
        if isinstance(unit, Machine) and self.wreck_points != unit.wreck_points:
            moves.append(commands.GmWreckPoints(name, self.wreck_points))
        if isinstance(unit, Creature) and self.initiative != str(unit.initiative):
            moves.append(commands.GmInitiative(name, whole_number(self.initiative, "the initiative")))
        moves += [commands.GmCondition(name, each, each not in self._held) for each in sorted(self._toggled)]
        if (hp := whole_number(self.hp, "the hit points", limits.NUMBER)) != unit.hp:
            moves.append(commands.GmHitPoints(name, hp))
        if self.side != unit.side:
            moves.append(commands.GmSide(name, self.side))
        return tuple(moves)
