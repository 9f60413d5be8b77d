"""The list of units, and the form for the unit or zone that is selected."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from game.client.editor import map_edits, unit_edits
from game.client.editor.panels import wear
from game.client.editor.panels.column import EditorColumn
from game.client.editor.panels.crew import ROW, draw_creature, draw_row
from game.client.editor.panels.machine import draw_machine
from game.client.editor.workspace import Workspace
from game.client.pages import parts
from game.client.pages.page import columns
from game.client.pages.picture_form import PictureForm
from game.client.pages.remarks import draw_notes
from game.client.ui.keyboard import cap
from game.client.ui.widgets import Action, button, switch
from game.files.images import likenesses
from game.files.schema.spelling import as_id, tidy
from game.paint import unit_art
from game.rules.units.unit import Creature, Machine, Unit
from game.words import terms
from game.words.text import listed


def draw(pick_map: Action, column: EditorColumn) -> None:
    workspace = column.workspace
    if unit := workspace.unit:
        _draw_head(column, unit.name, partial(_rename, workspace))
        column.sides("side", unit.side, partial(workspace.edit, unit_edits.sided, unit))
        starts_here = not workspace.is_arriving(unit)
        if starts_here:
            _draw_hiding(column, unit)
        if isinstance(unit, Machine):
            draw_machine(column, unit)
        else:
            draw_creature(column, unit)
        if starts_here:
            wear.draw(column, unit)
        _draw_looks(column, unit)
    elif zone := workspace.zone:
        _draw_head(column, terms.label(zone), partial(_rename_zone, workspace))
        _draw_zone(column, zone)
    else:
        _draw_list(column, pick_map)


def _draw_list(column: EditorColumn, pick_map: Action) -> None:
    workspace, state = column.workspace, column.workspace.state
    if not state.units:
        how = f"Take the Machine tool ({cap('M')}) or the Creature tool ({cap('C')}), and click the map."
        column.note(f"Nobody is here yet. {how}")
        column.button("own-map", "Import a map or a picture", pick_map, "open")
    view = column.canvas.surface.get_clip()
    for unit in (unit for unit in state.units if unit.at):
        if view.colliderect(column.canvas.pixels(rect := column.line(ROW + 6))):
            draw_row(column, rect, unit, partial(workspace.find, unit.name))
    for name, zone in state.board.zones.items():
        looks = parts.glyph("flag"), terms.label(name), f"Zone · {zone.width}×{zone.height}"
        select = partial(workspace.select, zone=name)
        parts.row(column.canvas, f"zone:{name}", column.line(ROW + 6), *looks, select)


def _draw_head(column: EditorColumn, name: str, rename: Callable[[str], None]) -> None:
    workspace, canvas = column.workspace, column.canvas
    left, middle, right = columns(column.line(36), 36, None, 36, gap=4)
    ride = workspace.unit and workspace.state.ride(workspace.unit)
    ride = None if ride and workspace.trigger and not workspace.is_arriving(ride) else ride
    back, tip = partial(workspace.select, ride.name if ride else None), ride.name if ride else "Back"
    button(canvas, "deselect", left, action=back, icon="back", tip=tip)
    column.entry("unit-name", middle, name, rename)
    button(canvas, "remove", right, action=workspace.remove, icon="trash", tip="Remove (Delete)")


def _draw_hiding(column: EditorColumn, unit: Unit) -> None:
    workspace, ride = column.workspace, column.workspace.state.ride(unit)
    if ride and ride.hidden and not unit.hidden:
        switch(column.canvas, "hidden", column.line(30), f"Hidden with {ride.name}", True, None, size=15)
    else:
        hide = partial(workspace.edit_unit, replace(unit, hidden=not unit.hidden))
        switch(column.canvas, "hidden", column.line(30), "Hidden", unit.hidden, hide, size=15)


def _rename(workspace: Workspace, name: str) -> None:
    # Several letters may come between two frames, so the unit is looked up afresh for each.
    unit = workspace.unit
    if unit and workspace.edit(unit_edits.renamed, unit.name, name, gesture=workspace.visit):
        workspace.follow(tidy(name))


def _rename_zone(workspace: Workspace, name: str) -> None:
    zone = workspace.zone
    if zone and workspace.edit(map_edits.renamed_zone, zone, name, gesture=workspace.visit):
        workspace.follow(zone=as_id(name))


def _draw_zone(column: EditorColumn, name: str) -> None:
    workspace, board = column.workspace, column.workspace.board
    zone = board.zones[name]

    def resize(key: str, squares: int) -> None:
        box = map_edits.kept_on(board, zone._replace(**{key: squares}))
        workspace.edit(map_edits.with_zone, name, box, gesture=name)

    for key, most in (("width", board.width), ("height", board.height)):
        size, change = getattr(zone, key), partial(resize, key)
        column.stepper(f"zone-{key}", key.title(), size, range(1, most + 1), change)
    racing = listed([side.name for side in workspace.state.sides if side.goal.reach == name])
    column.note(f"The goal of {racing}." if racing else "No side races for it. Set goals under Sides.")
    if waiting := [f"“{each.name}”" for each in workspace.state.triggers if each.zone == name]:
        column.note(f"It sets off {listed(waiting)}.")


def _draw_looks(column: EditorColumn, unit: Unit) -> None:
    label = "Your own picture" if isinstance(unit, Machine) else "Your own portrait"
    column.heading("Looks")
    offer = partial(_offer_picture, column.workspace, unit)
    parts.picture_button(column.canvas, column.line(32), label, likenesses.key_of(unit), offer)
    if isinstance(unit, Creature) and unit.stats.left_out:
        column.heading("Left out on import")
        column.y = draw_notes(column.canvas, unit.stats.left_out, column.x, column.y, column.width)


def _offer_picture(workspace: Workspace, unit: Unit) -> None:
    colour, had = workspace.colour(unit), likenesses.key_of(unit)
    drawn = None if likenesses.is_file(had or "") else had

    def preview(key: str | None) -> parts.Picture:
        shown = unit_edits.pictured(unit, key or drawn)
        if isinstance(shown, Machine):
            return partial(unit_art.design_picture, shown.design, colour, heading=0)
        return partial(unit_art.portrait, shown, colour)

    def change(key: str | None) -> None:
        workspace.edit_unit(unit_edits.pictured(unit, key or drawn), ("picture", unit.name))

    workspace.app.open(PictureForm(workspace.app, had, preview, change, isinstance(unit, Machine)))
