"""The selected machine's facing, crew, components and siege weapon."""

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from game.client.editor import unit_edits
from game.client.editor.kit import machine_note
from game.client.editor.panels.crew import draw_crew
from game.client.editor.panels.form import Form
from game.client.pages import parts
from game.client.pages.chooser import Chooser, Option
from game.client.ui.widgets import Action, stepper
from game.files.content.bare_hulls import bare_vehicle
from game.files.errors import FileError
from game.paint import unit_art
from game.rules.space.grid import FACINGS
from game.rules.units import building
from game.rules.units.designs import Design
from game.rules.units.unit import Machine
from game.words import terms
from game.words.text import sentence

if TYPE_CHECKING:
    from game.client.editor.screen import Editor

_LEVELS = range(building.LEAST_LEVEL, 21)


def draw_machine(form: Form, machine: Machine) -> None:
    editor, canvas, design = form.editor, form.canvas, machine.design
    form.note(f"{design.name} · {machine_note(design)}")

    def face(eighth: int) -> None:
        turned = replace(machine, facing=FACINGS[eighth % 8])
        editor.edit(unit_edits.with_unit, turned, gesture=machine.name)

    stepper(
        canvas,
        "facing",
        form.labelled("Facing (Q, E)"),
        machine.facing,
        range(-1, 9),
        face,
        machine.facing.name,
    )
    draw_crew(form, machine)
    if machine.is_rig:
        _draw_components(form, machine)
    elif design.mount_cover is not None:
        form.heading("Siege weapon")
        name = design.stations[-1].name if design.mount else "None"
        form.button("mount", name, partial(_offer_mounts, editor, machine), "siege-weapon")


def _draw_components(form: Form, rig: Machine) -> None:
    editor, canvas, design = form.editor, form.canvas, rig.design
    fitted = [part.id for part in design.components]

    def rebuild(ids: list[str], level: int) -> None:
        catalogue = editor.catalogue.including([design])
        editor.edit(lambda state: unit_edits.refitted(state, rig, catalogue.rig(design.id, level, ids)))

    form.heading("Components", f"{design.slots_used} of {design.slots} slots")
    stepper(canvas, "level", form.labelled("Level"), design.level, _LEVELS, partial(rebuild, fitted))
    for number, part in enumerate(design.components):
        unfit = partial(rebuild, fitted[:number] + fitted[number + 1 :], design.level)
        form.item(f"unfit:{number}", unit_art.icon_for(part.id), part.name, unfit)
    form.adder("fit", "Component", partial(_offer_components, editor, rig))


def _offer_components(editor: "Editor", rig: Machine) -> None:
    catalogue, design, options = editor.catalogue.including([rig.design]), rig.design, []
    for id, part in catalogue.components.items():
        try:
            built = catalogue.rig(design.id, design.level, [*(each.id for each in design.components), id])
            note, action = terms.component_summary(part), _refitting(editor, rig, built)
        except FileError as error:
            note, action = sentence(error.cause), None
        options.append(Option(id, parts.glyph(unit_art.icon_for(id)), part.name, note, action))
    editor.app.open(Chooser(editor.app, f"Fit to {rig.name}", {"Components": options}))


def _offer_mounts(editor: "Editor", vehicle: Machine) -> None:
    catalogue, bare = editor.catalogue, bare_vehicle(vehicle.design)
    options = [
        Option("none", parts.glyph("cross"), "None", "The bare vehicle", _refitting(editor, vehicle, bare))
    ]
    for id, weapon in catalogue.siege_weapons.items():
        if weapon.modular:
            action = _refitting(editor, vehicle, building.mount(bare, weapon))
            options.append(Option(id, parts.design_art(weapon), weapon.name, "On its mount", action))
    editor.app.open(Chooser(editor.app, f"Mount on {vehicle.name}", {"Siege weapons": options}))


def _refitting(editor: "Editor", machine: Machine, design: Design) -> Action | None:
    return partial(editor.edit, unit_edits.refitted, machine, design)
