"""Who rides a machine, and where a creature is."""

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from pygame import FRect

from game import limits
from game.client.editor import unit_edits
from game.client.editor.kit import choose_creature
from game.client.editor.panels.form import Form
from game.client.pages import parts
from game.client.ui.widgets import Action, button
from game.files.content.catalogue import ReadyCreature
from game.rules.space.free_spaces import room_for
from game.rules.state import State
from game.rules.units.designs import HELM, PASSENGER, Kind
from game.rules.units.unit import Creature, Machine, Unit
from game.words import terms

if TYPE_CHECKING:
    from game.client.editor.screen import Editor

ROW = 46


def draw_row(form: Form, rect: FRect, unit: Unit, action: Action, spare: float = 0) -> None:
    state, colour = form.editor.state, form.editor.sheet.view.colour(unit)
    if isinstance(unit, Machine):
        riders = ", ".join(rider.name for rider in state.riders(unit))
        picture, note = parts.machine_art(unit, colour), riders or "No crew"
    else:
        ride = state.ride(unit)
        picture = parts.face(unit.name, unit.stats, colour)
        note = terms.place_name(ride.design, unit.place) if ride else "On foot"
    parts.row(form.canvas, f"unit:{unit.name}", rect, picture, unit.name, note, action, spare=spare)


def draw_crew(form: Form, machine: Machine) -> None:
    editor, canvas, design = form.editor, form.canvas, machine.design
    riders = editor.state.riders(machine)
    working = sum(design.station(rider.place) is not None for rider in riders)
    form.heading("Crew", f"{working} of {design.crew_slots} at stations")
    for rider in riders:
        draw_row(form, rect := form.line(ROW, 4), rider, partial(editor.select, rider.name), spare=64)
        box, swap = (rect.right - 62, rect.centery - 13, 26, 26), partial(_offer_stand_in, editor, rider)
        button(canvas, f"swap:{rider.name}", box, action=swap, icon="swap", size=11, tip="Someone else")
        form.cross(f"dismiss:{rider.name}", rect, partial(editor.edit, unit_edits.removed, rider.name))
    places = [
        station.id
        for station in design.stations
        if working < design.crew_slots and sum(rider.place == station.id for rider in riders) < station.seats
    ]
    for place in places + [PASSENGER] * (design.kind is not Kind.SIEGE_WEAPON):
        hire, name = partial(_offer_crew, editor, machine, place), terms.place_name(design, place)
        form.adder(f"hire:{place}", name, hire, is_urgent=place == HELM)


def _offer_stand_in(editor: "Editor", rider: Creature) -> None:
    def swap(ready: ReadyCreature) -> None:
        editor.edit(unit_edits.relieved, rider, ready)

    ride, colour = editor.state.ride(rider), editor.sheet.view.colour(rider)
    drives = rider.is_at_helm and ride is not None and ride.is_rig
    choose_creature(editor.app, f"In place of {rider.name}", colour, swap, drives)


def _offer_crew(editor: "Editor", machine: Machine, place: str) -> None:
    def hire(ready: ReadyCreature) -> None:
        editor.edit(unit_edits.hired, machine, ready, place)

    title = f"{machine.name}: {terms.place_name(machine.design, place)}"
    choose_creature(
        editor.app, title, editor.sheet.view.colour(machine), hire, place == HELM and machine.is_rig
    )


def draw_creature(form: Form, creature: Creature) -> None:
    editor = form.editor
    form.note(parts.creature_note(creature.stats))

    def fix_initiative(text: str) -> None:
        initiative = min(int(text), limits.BONUS) if text.isdecimal() else None
        editor.edit(
            unit_edits.with_unit, replace(creature, initiative=initiative), gesture=("roll", creature.name)
        )

    text = "" if creature.initiative is None else str(creature.initiative)
    form.entry(
        "initiative", form.labelled("Initiative"), text, fix_initiative, hint="Rolled", digits=True, longest=3
    )
    form.heading("Place")
    ride = editor.state.ride(creature)
    if ride is None:
        form.note("On foot. With the Select tool, drag it onto a machine to put it aboard.")
        return
    places = [station.id for station in ride.design.stations]
    for place in places + [PASSENGER] * (ride.design.kind is not Kind.SIEGE_WEAPON):
        sit, name = (
            partial(editor.edit, unit_edits.seated, creature, ride, place),
            terms.place_name(ride.design, place),
        )
        form.button(f"place:{place}", name, sit, on=place == creature.place)

    def step_off(state: State) -> State:
        return unit_edits.placed(state, creature, room_for(state, creature, ride.facing))

    form.button("place:foot", "On foot, beside it", partial(editor.edit, step_off))
