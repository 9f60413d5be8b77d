"""The dialogs that set a unit's numbers, side and conditions, and everyone's initiative."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from game import limits
from game.client.context import Context
from game.client.game_master.ruling import RulingContext, RulingForm
from game.client.pages.form import CELLS, LABEL, ROW, Rows, whole_number
from game.client.ui.canvas import Canvas
from game.client.ui.widgets import button, scrolled
from game.match.match import Choice
from game.paint import unit_art
from game.palette import MUTED
from game.rules import commands
from game.rules.commands import Command
from game.rules.game_master.overrides import conditions_for, liftable
from game.rules.units.stats import Condition
from game.rules.units.unit import Creature, Machine, Unit
from game.words import terms

_SAME_TURNS = "Nobody gains or loses a turn in this round."
_MOST_ACROSS = 11
_MOST_ROWS = 11


def side_options(context: RulingContext) -> list[tuple[str | None, str]]:
    return [*((side, side) for side in context.state.side_names[:11]), (None, "No side")]


class NumbersForm(RulingForm):
    """Each thing that is changed becomes a move of its own. `pick` follows a new Damaged Weapon."""

    has_card = False

    def __init__(self, app: Context, context: RulingContext, unit: Unit, pick: Callable[[], None]) -> None:
        super().__init__(app, context)
        self._pick = pick
        self.title, self.unit = unit.name, unit
        self.hp, self.side = str(unit.hp), unit.side
        self.wreck_points = unit.wreck_points if isinstance(unit, Machine) else 0
        self.initiative = str(unit.initiative) if isinstance(unit, Creature) else ""
        self._held = liftable(context.state, unit)
        self._toggled: set[Condition] = set()

    def fill_in(self, rows: Rows) -> None:
        unit, sides = self.unit, side_options(self.context)
        rows.entry("Hit points", "hp", f"of {unit.max_hp}", digits=True, longest=6, focus=True)
        if isinstance(unit, Creature):
            rows.entry("Initiative", "initiative", _SAME_TURNS, longest=4)
        elif unit.is_rig:
            points = range(self.context.state.rules.wreck_limit + 1)
            rows.choices(
                "Wreck points", "wreck_points", [(n, str(n)) for n in points], min(_MOST_ACROSS, len(points))
            )
        rows.choices("Side", "side", sides, min(4, len(sides)))
        rows.label("Conditions")
        known = (conditions_for(unit) | self._held) - unit.defences.condition_immunities
        across = 3 if isinstance(unit, Machine) else 4
        for condition, rect in zip(sorted(known), rows.cells(len(known), across), strict=True):
            name = terms.label(condition)
            button(
                rows.canvas,
                f"condition:{name}",
                rect,
                name,
                partial(self._toggled.symmetric_difference_update, {condition}),
                on=(condition in self._held) != (condition in self._toggled),
                tip=terms.condition_effect(condition, self.context.state.rules),
                size=14,
            )

    def choice(self) -> Choice:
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
        # Only the last move's roll can be changed without taking back the others.
        return tuple(sorted(moves, key=self._damages_a_weapon))

    def submit(self, choice: Choice) -> None:
        super().submit(choice)
        if any(map(self._damages_a_weapon, choice)):
            self._pick()

    def _damages_a_weapon(self, move: Command) -> bool:
        return move == commands.GmCondition(self.unit.name, Condition.DAMAGED_WEAPON, True)


class InitiativeForm(RulingForm):
    """For scores called out round the table."""

    title, has_card = "Initiative", False

    def __init__(self, app: Context, context: RulingContext) -> None:
        super().__init__(app, context)
        self._before = {name: str(context.state.creatures[name].initiative) for name in context.state.order}
        self._scores = dict(self._before)
        app.canvas.memory.scrolls.pop("scores", None)

    def fill_in(self, rows: Rows) -> None:
        height = ROW * min(_MOST_ROWS, (len(self._scores) + 1) // 2)
        room = FRect(rows.x - LABEL, rows.y, LABEL + CELLS + 10, height)
        scrolled(rows.canvas, "scores", room, partial(self._draw_scores, rows.canvas, room))
        rows.canvas.text(f"Tab goes to the next. {_SAME_TURNS}", (room.x, room.bottom + 18), 14, MUTED)
        rows.y += height + 30

    def choice(self) -> Choice:
        return tuple(
            commands.GmInitiative(name, whole_number(score, f"{name}'s initiative"))
            for name, score in self._scores.items()
            if score != self._before[name]
        )

    def _draw_scores(self, canvas: Canvas, room: FRect, top: float) -> float:
        for number, (name, score) in enumerate(self._scores.items()):
            x, y = room.x + number % 2 * (room.width / 2 + 5), top + number // 2 * ROW
            if room.top - ROW < y < room.bottom:
                creature, change = self.context.state.creatures[name], partial(self._scores.__setitem__, name)
                colour = self.context.colour(creature)
                canvas.image(unit_art.portrait(creature, colour, canvas.px(32)), (x + 16, y + 17))
                canvas.text(name, (x + 40, y + 16), 15, colour, bold=True, most=216)
                field = x + 262, y, 60, 34
                self.shell.fields.entry(
                    canvas, f"score:{name}", field, score, change, longest=4, focus=not number
                )
        return top + (len(self._scores) + 1) // 2 * ROW
