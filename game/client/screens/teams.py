"""The set-up screen's sides: who plays each, and with which machines and creatures."""

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

from pygame import FRect

from game.client.screens import parts
from game.client.screens.chooser import Chooser, Option
from game.client.screens.page import GAP, PAD, columns
from game.client.sides import Liveries
from game.client.ui.canvas import Canvas
from game.client.ui.prose import Prose
from game.client.ui.widgets import choice, scrolled
from game.files import garage
from game.files.catalogue import ReadyCreature
from game.files.errors import FileError
from game.files.fleet import read_fleet
from game.files.lineup import Entrant, Swaps, lined_up, newly_built
from game.files.spelling import as_id
from game.palette import MUTED, WOBBLE, Colour
from game.rules.players import Player
from game.rules.refusal import Reason, Refusal
from game.rules.state import State
from game.rules.stats import Proficiency
from game.rules.units import Creature, Machine, Unit
from game.words import downtime, terms
from game.words.refusals import explain

if TYPE_CHECKING:
    from game.client.app import App

_MACHINE, _CREATURE = 58, 48
_LICENCE = "gains land vehicles for this game"


class Teams:
    def __init__(self, app: "App", start: State) -> None:
        self._app, self._start = app, start
        self._swaps: Swaps = {}
        self.state = start
        """The scenario's start, as it has been changed here."""
        for id in ("teams", *(f"team:{name}" for name in (*start.side_names, None))):
            app.canvas.memory.scrolls.pop(id, None)

    def draw(self, canvas: Canvas, room: FRect) -> None:
        view = FRect(room.topleft, (room.width + 10, room.height))
        scrolled(canvas, "teams", view, partial(self._draw_sides, canvas, room))

    def _draw_sides(self, canvas: Canvas, room: FRect, top: float) -> float:
        sides = list(dict.fromkeys([*self.state.side_names, *(unit.side for unit in self.state.units)]))
        lanes = columns(room, *[None] * max(1, min(2, len(sides))))
        bottoms = [top] * len(lanes)
        for side in sides:
            lane = bottoms.index(min(bottoms))
            rect = FRect(lanes[lane].x, bottoms[lane], lanes[lane].width, room.height * (len(sides) <= 2))
            bottoms[lane] = self._draw_side(canvas, side, rect) + GAP
        return max(bottoms) - GAP

    def _draw_side(self, canvas: Canvas, name: str | None, rect: FRect) -> float:
        """Draw a panel, as tall as it needs if the rect has no height, and return its bottom."""
        state, liveries = self.state, Liveries(self.state)
        side, colour, units = state.side(name), liveries.colour(name), self._units(name)
        x, width = rect.x + PAD, rect.width - 2 * PAD
        goal = Prose(canvas, f"Goal: {terms.goal_text(side.goal)}" if side else "No goal", width)
        styled = side is not None and side.player is Player.COMPUTER
        head = 58 + goal.height + (52 if side else 10) + 38 * styled
        heights = [_MACHINE if isinstance(unit, Machine) else _CREATURE for _, unit in units]
        rect.height = rect.height or head + sum(heights) + 5 * len(heights) + 12
        canvas.panel(rect)
        canvas.icon(liveries.shape(name), (x + 9, rect.y + 33), 18, colour)
        canvas.text(name or "No side", (x + 26, rect.y + 31), 26, colour, bold=True, most=width - 160)
        dice, flip = (x + width - 124, rect.y + 16, 124, 32), partial(self._toggle_dice, name or "")
        parts.dice_button(canvas, f"dice:{name}", dice, (name or "") in state.real_dice, flip)
        y = goal.draw(canvas, x, rect.y + 54)
        if side:
            choose = partial(self._set_side, side.name, "player")
            choice(canvas, f"player:{name}", (x, y + 8, width, 34), parts.PLAYERS, side.player, choose)
            if styled:
                choose = partial(self._set_side, side.name, "style")
                choice(canvas, f"style:{name}", (x, y + 46, width, 34), parts.STYLES, side.style, choose)

        def rows(y: float) -> float:
            for (slot, unit), height in zip(units, heights, strict=True):
                indent = 18 if state.body(unit) is not unit and state.body(unit).side == name else 0
                self._draw_unit(canvas, FRect(x + indent, y, width - indent, height), slot, unit, colour)
                y += height + 5
            return y - 5

        scrolled(canvas, f"team:{name}", (x, rect.y + head, width + 10, rect.height - head - 14), rows)
        return rect.bottom

    def _units(self, side: str | None) -> list[tuple[str, Unit]]:
        """A side's units, riders after their machine, each with the scenario's name for it."""
        state = self.state
        slots = zip((unit.name for unit in self._start.units), state.units, strict=True)
        order = {unit.name: number for number, unit in enumerate(state.units)}
        return sorted(
            ((slot, u) for slot, u in slots if u.side == side),
            key=lambda each: order[state.body(each[1]).name],
        )

    def _draw_unit(self, canvas: Canvas, rect: FRect, slot: str, unit: Unit, colour: Colour) -> None:
        picture, note = self._looks(self.state, unit, colour)
        worn = unit.hp < unit.max_hp or bool(unit.conditions)
        offer = partial(self._offer, slot, colour)
        parts.row(
            canvas,
            f"unit:{slot}",
            rect,
            picture,
            unit.name,
            note,
            offer,
            on=slot in self._swaps,
            note_colour=WOBBLE if worn else MUTED,
            mark="swap",
        )

    def _looks(self, state: State, unit: Unit, colour: Colour) -> tuple[parts.Picture, str]:
        if isinstance(unit, Machine):
            standing = downtime.standing(unit)
            return parts.machine_art(unit, colour), f"{downtime.design_name(unit.design)} · {standing}"
        ride = state.ride(unit)
        place = terms.place_name(ride.design, unit.place) if ride else "On foot"
        return parts.face(unit.name, unit.stats, colour), f"{place} · AC {unit.ac} · {unit.hp} HP"

    def _set_side(self, name: str, key: str, value: Any) -> None:
        sides = tuple(
            replace(side, **{key: value}) if side.name == name else side for side in self._start.sides
        )
        self._start = replace(self._start, sides=sides)
        self.state = replace(self.state, sides=sides)

    def _toggle_dice(self, side: str) -> None:
        real = self._start.real_dice ^ {side}
        self._start, self.state = replace(self._start, real_dice=real), replace(self.state, real_dice=real)

    def _offer(self, slot: str, colour: Colour) -> None:
        own, catalogue = self._start.unit(slot), self._app.catalogue
        groups: dict[str, dict[str, Entrant | None]] = {"The scenario's own": {"own": None}}
        if isinstance(own, Machine):
            hint = "Build rigs in the garage. Keep machines for your fleet in downtime, after a game."
            try:
                groups["Your fleet"] = {f"fleet:{name}": each for name, each in read_fleet().machines.items()}
            except FileError as error:
                hint = f"Your fleet cannot be read: {error.cause}"
            groups["Your designs"] = {f"design:{id}": build for id, build in catalogue.designs.items()}
        else:
            hint = "Make creatures of your own in the garage."
            for title, mine in (("Your creatures", True), ("Ready creatures", False)):
                ready = catalogue.creatures.items()
                groups[title] = {f"creature:{id}": c for id, c in ready if garage.owns_creature(id) is mine}
        options = {
            title: [self._option(id, slot, entrant, colour) for id, entrant in entrants.items()]
            for title, entrants in groups.items()
        }
        self._app.open(Chooser(self._app, f"In place of {slot}", options, hint))

    def _option(self, id: str, slot: str, entrant: Entrant | None, colour: Colour) -> Option:
        swaps = {name: each for name, each in (self._swaps | {slot: entrant}).items() if each}
        unit = newly_built(entrant, self._app.catalogue) if entrant else self._start.unit(slot)
        if isinstance(unit, Creature):
            picture, note = parts.face(unit.name, unit.stats, colour), parts.creature_note(unit.stats)
        else:
            picture, note = self._looks(self.state, unit, colour)
            note = " · ".join([note, *(part.name for part in unit.design.components)])
        try:
            state = lined_up(self._start, swaps, self._app.catalogue)
        except Refusal as refusal:
            if refusal.reason is Reason.NOT_PROFICIENT and (driver := self._as_driver(entrant)):
                option = self._option(id, slot, driver, colour)
                return replace(option, note=f"{note} · {_LICENCE}") if option.action else option
            return Option(id, picture, unit.name, explain(refusal), None)
        return Option(
            id, picture, unit.name, note, partial(self._swap, swaps, state), self._swaps.get(slot) == entrant
        )

    def _as_driver(self, entrant: Entrant | None) -> ReadyCreature | None:
        """One of the user's own creatures, with the proficiency that a helm needs and it lacks."""
        if not (isinstance(entrant, ReadyCreature) and garage.owns_creature(as_id(entrant.name))):
            return None
        skills = entrant.stats.proficiencies | {Proficiency.LAND_VEHICLES}
        driver = replace(entrant, stats=replace(entrant.stats, proficiencies=skills))
        return None if driver == entrant else driver

    def _swap(self, swaps: Swaps, state: State) -> None:
        self._swaps, self.state = swaps, state
