"""The shape in which a unit starts: its hit points, wreck points, fuel and conditions."""

from dataclasses import replace
from functools import partial
from typing import Any

from game.client.editor import unit_edits
from game.client.editor.panels.column import EditorColumn
from game.client.editor.workspace import Workspace
from game.client.pages.chooser import Chooser, ChooserRow
from game.client.pages.parts import glyph
from game.files.errors import FileError
from game.paint.unit_art import icon_for
from game.rules.game_master.overrides import conditions_for
from game.rules.units.stats import AILMENTS, Condition
from game.rules.units.unit import Machine, Unit
from game.words import terms
from game.words.text import sentence


def draw(column: EditorColumn, unit: Unit) -> None:
    workspace = column.workspace

    def change(key: str, value: Any) -> None:
        workspace.edit_unit(replace(unit, **{key: value}), (key, unit.name))

    column.heading("Starts with")
    is_wreck = isinstance(unit, Machine) and unit.is_destroyed
    if not is_wreck:
        column.amount("hp", "Hit points", unit.hp, unit.max_hp, partial(change, "hp"))
    if isinstance(unit, Machine) and unit.is_rig:
        _draw_wreck_points(column, unit)
    if isinstance(unit, Machine) and (tank := unit.design.tank):
        column.amount("fuel", "Gallons of fuel", unit.fuel or 0, tank, partial(change, "fuel"))
    held = unit_edits.conditions_of(unit)
    for number, condition in enumerate(held):
        lift = partial(_afflict, workspace, unit, held[:number] + held[number + 1 :])
        column.item(f"lift:{number}", icon_for(condition, "warning"), terms.label(condition), lift)
    if not is_wreck:
        column.adder("afflict", "Condition", partial(_offer_conditions, workspace, unit))


def _draw_wreck_points(column: EditorColumn, rig: Machine) -> None:
    workspace = column.workspace
    limit = workspace.state.rules.wreck_limit

    def change(points: int) -> None:
        worn = replace(rig, wreck_points=points, conditions=rig.conditions - {Condition.DESTROYED})
        if points == limit:
            worn = replace(worn, hp=0, conditions=worn.conditions | {Condition.DESTROYED})
        elif rig.is_destroyed:
            worn = replace(worn, hp=rig.max_hp)
        workspace.edit_unit(worn, ("wreck", rig.name))

    # The last point destroys it, and nobody can be aboard a wreck.
    values = range(limit if workspace.state.riders(rig) else limit + 1)
    text = "Destroyed" if rig.is_destroyed else f"{rig.wreck_points} / {limit}"
    column.stepper("wreck", "Wreck points", rig.wreck_points, values, change, text)


def _afflict(workspace: Workspace, unit: Unit, conditions: list[Condition]) -> None:
    afflicted = partial(unit_edits.afflicted, unit, conditions, workspace.app.catalogue)
    workspace.edit(lambda state: unit_edits.with_unit(state, afflicted()))


def _offer_conditions(workspace: Workspace, unit: Unit) -> None:
    held, groups = (
        unit_edits.conditions_of(unit),
        dict[str, list[ChooserRow]]({"Troubles": [], "Conditions": []}),
    )
    for condition in sorted(conditions_for(unit) - unit.defences.condition_immunities - unit.conditions):
        wanted = [*held, condition]
        note, action = terms.condition_effect(condition, workspace.state.rules), None
        try:
            unit_edits.afflicted(unit, wanted, workspace.app.catalogue)
            action = partial(_afflict, workspace, unit, wanted)
        except FileError as error:
            note = sentence(error.cause)
        picture = glyph(icon_for(condition, "warning"))
        option = ChooserRow(condition, picture, terms.label(condition), note, action)
        groups["Conditions" if condition in AILMENTS else "Troubles"].append(option)
    workspace.app.open(Chooser(workspace.app, f"A condition for {unit.name}", groups))
