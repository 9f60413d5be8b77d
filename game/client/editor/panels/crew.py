"""Who rides a machine, and where a creature is."""

from dataclasses import replace
from functools import partial

from pygame import FRect

from game import limits
from game.client.editor import unit_edits
from game.client.editor.panels.column import EditorColumn
from game.client.editor.workspace import Workspace
from game.client.pages import parts
from game.client.pages.stock import choose_creature
from game.client.ui.widgets import Action, button
from game.files.content.ready_creatures import ReadyCreature
from game.rules.space.free_spaces import room_for
from game.rules.state import State
from game.rules.units.designs import HELM, PASSENGER, Design, Kind
from game.rules.units.unit import Creature, Machine, Unit
from game.words import terms

ROW = 46


def draw_row(column: EditorColumn, rect: FRect, unit: Unit, action: Action, spare: float = 0) -> None:
    state, colour = column.workspace.state, column.workspace.colour(unit)
    if isinstance(unit, Machine):
        riders = ", ".join(rider.name for rider in state.riders(unit))
        picture, note = parts.machine_art(unit, colour), riders or "No crew"
    else:
        ride = state.ride(unit)
        picture = parts.face(unit.name, unit.stats, colour)
        note = terms.place_name(ride.design, unit.place) if ride else "On foot"
    note = f"Hidden · {note}" if unit.hidden else note
    parts.row(column.canvas, f"unit:{unit.name}", rect, picture, unit.name, note, action, spare=spare)


def draw_crew(column: EditorColumn, machine: Machine) -> None:
    workspace, canvas, design = column.workspace, column.canvas, machine.design
    riders = workspace.state.riders(machine)
    working = sum(design.station(rider.place) is not None for rider in riders)
    column.heading("Crew", f"{working} of {design.crew_slots} at stations")
    for rider in riders:
        draw_row(column, rect := column.line(ROW, 4), rider, partial(workspace.select, rider.name), spare=64)
        box, swap = (rect.right - 62, rect.centery - 13, 26, 26), partial(_offer_stand_in, workspace, rider)
        button(canvas, f"swap:{rider.name}", box, action=swap, icon="swap", size=11, tip="Someone else")
        column.cross(f"dismiss:{rider.name}", rect, partial(workspace.edit, unit_edits.removed, rider.name))
    places = [
        station.id
        for station in design.stations
        if working < design.crew_slots and sum(rider.place == station.id for rider in riders) < station.seats
    ]
    for place in places + _passenger_places(design):
        hire, name = partial(_offer_crew, workspace, machine, place), terms.place_name(design, place)
        column.adder(f"hire:{place}", name, hire, is_urgent=place == HELM)


def _offer_stand_in(workspace: Workspace, rider: Creature) -> None:
    swap = partial(workspace.edit, unit_edits.relieved, rider)
    ride, colour = workspace.state.ride(rider), workspace.colour(rider)
    drives = rider.is_at_helm and ride is not None and ride.is_rig
    choose_creature(workspace.app, f"In place of {rider.name}", colour, swap, drives)


def _offer_crew(workspace: Workspace, machine: Machine, place: str) -> None:
    def hire(ready: ReadyCreature) -> None:
        workspace.edit(unit_edits.hired, machine, ready, place)

    title = f"{machine.name}: {terms.place_name(machine.design, place)}"
    choose_creature(workspace.app, title, workspace.colour(machine), hire, place == HELM and machine.is_rig)


def draw_creature(column: EditorColumn, creature: Creature) -> None:
    workspace = column.workspace
    column.note(parts.creature_note(creature.stats))

    def fix_initiative(number: int | None) -> None:
        initiative = number and min(number, limits.BONUS)
        workspace.edit_unit(replace(creature, initiative=initiative), ("roll", creature.name))

    column.number("initiative", "Initiative", creature.initiative, fix_initiative, hint="Rolled", longest=3)
    column.heading("Place")
    ride = workspace.state.ride(creature)
    if ride is None:
        where = "In the air" if creature.is_aloft else "On foot"
        column.note(f"{where}. With the Select tool, drag it onto a machine to put it aboard.")
        return
    places = [station.id for station in ride.design.stations]
    for place in places + _passenger_places(ride.design):
        sit = partial(workspace.edit, unit_edits.seated, creature, ride, place)
        column.button(f"place:{place}", terms.place_name(ride.design, place), sit, on=place == creature.place)

    def step_off(state: State) -> State:
        return unit_edits.placed(state, creature, room_for(state, creature, ride.facing))

    column.button("place:foot", "On foot, beside it", partial(workspace.edit, step_off))


def _passenger_places(design: Design) -> list[str]:
    return [] if design.kind is Kind.SIEGE_WEAPON else [PASSENGER]
