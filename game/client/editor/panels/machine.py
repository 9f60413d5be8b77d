"""The selected machine's facing, crew, components and siege weapon."""

from dataclasses import replace
from functools import partial

from game.client.editor import unit_edits
from game.client.editor.panels.column import EditorColumn
from game.client.editor.panels.crew import draw_crew
from game.client.editor.tool_settings import design_note
from game.client.editor.workspace import Workspace
from game.client.pages import parts
from game.client.pages.chooser import Chooser, ChooserRow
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

_LEVELS = range(building.LEAST_LEVEL, 21)


def draw_machine(column: EditorColumn, machine: Machine) -> None:
    workspace, design = column.workspace, machine.design
    column.note(f"{design.name} · {design_note(design)}")

    def face(eighth: int) -> None:
        workspace.edit_unit(replace(machine, facing=FACINGS[eighth % 8]), machine.name)

    rect, facing = column.labelled("Facing (Q, E)"), machine.facing
    stepper(column.canvas, "facing", rect, facing, range(-1, 9), face, facing.name, typed=False)
    draw_crew(column, machine)
    if machine.is_rig:
        _draw_components(column, machine)
    elif design.mount_cover is not None:
        column.heading("Siege weapon")
        name = design.stations[-1].name if design.mount else "None"
        column.button("mount", name, partial(_offer_mounts, workspace, machine), "siege-weapon")


def _draw_components(column: EditorColumn, rig: Machine) -> None:
    workspace, design = column.workspace, rig.design
    fitted = [part.id for part in design.components]

    def rebuild(ids: list[str], level: int) -> None:
        catalogue = workspace.catalogue.including([design])
        workspace.edit(lambda state: unit_edits.refitted(state, rig, catalogue.rig(design.id, level, ids)))

    column.heading("Components", f"{design.slots_used} of {design.slots} slots")
    column.stepper("level", "Level", design.level, _LEVELS, partial(rebuild, fitted))
    for number, part in enumerate(design.components):
        unfit = partial(rebuild, fitted[:number] + fitted[number + 1 :], design.level)
        column.item(f"unfit:{number}", unit_art.icon_for(part.id), part.name, unfit)
    column.adder("fit", "Component", partial(_offer_components, workspace, rig))


def _offer_components(workspace: Workspace, rig: Machine) -> None:
    catalogue, design, options = workspace.catalogue.including([rig.design]), rig.design, []
    for id, part in catalogue.components.items():
        try:
            built = catalogue.rig(design.id, design.level, [*(each.id for each in design.components), id])
            note, action = terms.component_summary(part), _refitting(workspace, rig, built)
        except FileError as error:
            note, action = sentence(error.cause), None
        options.append(ChooserRow(id, parts.glyph(unit_art.icon_for(id)), part.name, note, action))
    workspace.app.open(Chooser(workspace.app, f"Fit to {rig.name}", {"Components": options}))


def _offer_mounts(workspace: Workspace, vehicle: Machine) -> None:
    catalogue, bare = workspace.catalogue, bare_vehicle(vehicle.design)
    unmount = _refitting(workspace, vehicle, bare)
    options = [ChooserRow("none", parts.glyph("cross"), "None", "The bare vehicle", unmount)]
    for id, weapon in catalogue.siege_weapons.items():
        if weapon.modular:
            action = _refitting(workspace, vehicle, building.mount(bare, weapon))
            options.append(ChooserRow(id, parts.design_art(weapon), weapon.name, "On its mount", action))
    workspace.app.open(Chooser(workspace.app, f"Mount on {vehicle.name}", {"Siege weapons": options}))


def _refitting(workspace: Workspace, machine: Machine, design: Design) -> Action | None:
    return partial(workspace.edit, unit_edits.refitted, machine, design)
