"""The set-up screen's sides: who plays each, and with which machines and creatures."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from pygame import FRect

from game.client.context import Context
from game.client.menu.line_up import LineUp, machine_note
from game.client.pages import parts
from game.client.pages.goals_form import GoalsForm
from game.client.pages.page import GAP, PAD, grid
from game.client.ui.canvas import Canvas
from game.client.ui.prose import Prose
from game.client.ui.widgets import button, choice, scrolled
from game.match.solo import persons_sides
from game.paint.liveries import Liveries
from game.palette import Colour
from game.rules.commands import Command, GmGoal, GmRoundLimit
from game.rules.events import GoalSet
from game.rules.road.knowledge import known_to, unknown_to
from game.rules.state import State
from game.rules.units.players import Player
from game.rules.units.unit import Creature, Machine, Unit
from game.words import terms

_MACHINE, _CREATURE = 58, 48


class Teams:
    def __init__(self, app: Context, start: State, stand_ins: Mapping[str, str]) -> None:
        self._app, self.line_up = app, LineUp(app, start, stand_ins)
        for id in ("teams", *(f"team:{name}" for name in (*start.side_names, None))):
            app.canvas.memory.scrolls.pop(id, None)

    @property
    def state(self) -> State:
        return self.line_up.state

    @property
    def known(self) -> State:
        """Without what the computer's sides are hiding."""
        return known_to(self.state, persons_sides(self.state))

    def draw(self, canvas: Canvas, room: FRect) -> None:
        scrolled(canvas, "teams", parts.list_room(room, room.y), partial(self._draw_sides, canvas, room))

    def _draw_sides(self, canvas: Canvas, room: FRect, top: float) -> float:
        sides = list(dict.fromkeys([*self.state.side_names, *(unit.side for unit in self.state.units)]))
        lanes = grid(room, max(1, min(2, len(sides))), gap=GAP)
        bottoms = [top] * len(lanes)
        height = room.height if len(sides) <= 2 else 0
        for side in sides:
            lane = bottoms.index(min(bottoms))
            rect = FRect(lanes[lane].x, bottoms[lane], lanes[lane].width, height)
            bottoms[lane] = self._draw_side(canvas, side, rect) + GAP
        return max(bottoms) - GAP

    def _draw_side(self, canvas: Canvas, name: str | None, rect: FRect) -> float:
        """Draw a panel, as tall as it needs if the rect has no height, and return its bottom."""
        state, liveries = self.state, Liveries(self.state)
        side, colour, start = state.side(name), liveries.colour(name), self.line_up.start
        secret = unknown_to(state, persons_sides(state))
        units = [
            (slot, unit)
            for slot, unit in self.line_up.units().items()
            if unit.side == name and unit.name not in secret
        ]
        x, width = rect.x + PAD, rect.width - 2 * PAD
        goal = Prose(canvas, f"Goal: {terms.goal_text(side.goal)}" if side else "No goal", width - 130)
        styled = side is not None and side.player is Player.COMPUTER
        goal_height = max(goal.height, 30)
        head = 58 + goal_height + (52 if side else 10) + (76 if styled else 0)
        heights = [_MACHINE if isinstance(unit, Machine) else _CREATURE for _, unit in units]
        rect.height = rect.height or head + sum(heights) + 5 * len(heights) + 12
        canvas.panel(rect)
        canvas.icon(liveries.shape(name), (x + 9, rect.y + 33), 18, colour)
        canvas.text(name or "No side", (x + 26, rect.y + 31), 26, colour, bold=True, most=width - 160)
        dice, flip = (x + width - 124, rect.y + 16, 124, 32), partial(self._toggle_dice, name or "")
        parts.dice_button(canvas, f"dice:{name}", dice, (name or "") in state.real_dice, flip)
        goal.draw(canvas, x, rect.y + 54 + (goal_height - goal.height) / 2)
        change = partial(self._change_goals, name) if name or not state.side_names else None
        tip = "Change the goals and the round limit" if change else "Only a side has a goal"
        goals = x + width - 124, rect.y + 54, 124, 30
        button(canvas, f"goal:{name}", goals, "Goals…", change, icon="flag", size=14, tip=tip)
        y = rect.y + 54 + goal_height
        if side:
            choose = partial(self._set_side, side.name, "player")
            choice(canvas, f"player:{name}", (x, y + 8, width, 34), parts.PLAYERS, side.player, choose)
            if styled:
                choose = partial(self._set_side, side.name, "style")
                choice(canvas, f"style:{name}", (x, y + 46, width, 34), parts.STYLES, side.style, choose)
                choose, place = partial(self._set_side, side.name, "strength"), (x, y + 84, width, 34)
                choice(canvas, f"strength:{name}", place, parts.STRENGTHS, side.strength, choose)

        def rows(y: float) -> float:
            for (slot, unit), height in zip(units, heights, strict=True):
                body = start.body(start.unit(slot))
                indent = 18 if body.name != slot and body.side == name else 0
                self._draw_unit(canvas, FRect(x + indent, y, width - indent, height), slot, unit, colour)
                y += height + 5
            return y - 5

        scrolled(canvas, f"team:{name}", (x, rect.y + head, width + 10, rect.height - head - 14), rows)
        return rect.bottom

    def _draw_unit(self, canvas: Canvas, rect: FRect, slot: str, unit: Unit, colour: Colour) -> None:
        is_absent = slot in self.line_up.absent
        if isinstance(unit, Machine):
            picture, note = parts.machine_art(unit, colour), machine_note(unit)
        else:
            picture = parts.face(unit.name, unit.stats, colour)
            note = "Left out" if is_absent else self._creature_note(unit)
        looks, offer = (picture, unit.name, note), partial(self.line_up.offer, slot, colour)
        is_open = self.line_up.is_open(unit)
        id, on = f"unit:{slot}", slot in self.line_up.swaps
        is_hurt = unit.hp < unit.max_hp or bool(unit.conditions)
        action, mark = (offer, "swap") if is_open else (None, None)
        parts.row(canvas, id, rect, *looks, action, on=on, dim=is_absent, warns=is_hurt, mark=mark)

    def _creature_note(self, creature: Creature) -> str:
        ride = self.state.ride(creature)
        place = terms.place_name(ride.design, creature.place) if ride else "On foot"
        most = f"/{creature.max_hp}" if creature.hp < creature.max_hp else ""
        return f"{place} · AC {creature.ac} · {creature.hp}{most} HP"

    def _set_side(self, name: str, key: str, value: Any) -> None:
        sides = (replace(side, **{key: value}) if side.name == name else side for side in self.state.sides)
        self.line_up.change(sides=tuple(sides))

    def _change_goals(self, side: str | None) -> None:
        self._app.open(GoalsForm(self._app, self.state, self._set_goals, side))

    def _set_goals(self, moves: Iterable[Command]) -> None:
        state = self.state.copy()
        for move in moves:
            if isinstance(move, GmGoal):
                GoalSet(move.side, move.goal).apply(state)
            elif isinstance(move, GmRoundLimit):
                state.round_limit = move.rounds
        self.line_up.change(sides=state.sides, round_limit=state.round_limit)

    def _toggle_dice(self, side: str) -> None:
        self.line_up.change(real_dice=self.state.real_dice ^ {side})
