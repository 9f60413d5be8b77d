"""The list of units, and the form for the unit or zone that is selected."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from game.client.editor import mapping, unit_edits
from game.client.editor.panels import wear
from game.client.editor.panels.crew import ROW, draw_creature, draw_row
from game.client.editor.panels.form import Form
from game.client.editor.panels.machine import draw_machine
from game.client.pages import parts
from game.client.pages.picture_form import PictureForm
from game.client.pages.remarks import draw_notes
from game.client.ui.widgets import button, stepper
from game.files.images import likenesses
from game.files.schema.spelling import as_id, tidy
from game.paint import unit_art
from game.rules.units.unit import Creature, Machine, Unit
from game.words import terms
from game.words.text import listed

if TYPE_CHECKING:
    from game.client.editor.screen import Editor


def draw(form: Form) -> None:
    editor = form.editor
    if unit := editor.unit:
        _draw_head(form, unit.name, partial(_rename, editor))
        form.sides("side", unit.side, partial(editor.edit, unit_edits.sided, unit))
        draw_machine(form, unit) if isinstance(unit, Machine) else draw_creature(form, unit)
        wear.draw(form, unit)
        _draw_looks(form, unit)
    elif zone := editor.zone:
        _draw_head(form, terms.label(zone), partial(_rename_zone, editor))
        _draw_zone(form, zone)
    else:
        _draw_list(form)


def _draw_list(form: Form) -> None:
    editor, state = form.editor, form.editor.state
    if not state.units:
        form.note(
            "Nobody is here yet. Take the Machine tool (M) or the Creature tool (C), and click the map."
        )
        form.button("own-map", "Import a map or a picture", editor.desk.pick_map, "open")
    view = form.canvas.surface.get_clip()
    for unit in (unit for unit in state.units if unit.at):
        if view.colliderect(form.canvas.pixels(rect := form.line(ROW + 6))):
            draw_row(form, rect, unit, partial(editor.find, unit.name))
    for name, zone in state.board.zones.items():
        note, select = f"Zone · {zone.width}×{zone.height}", partial(editor.select, zone=name)
        parts.row(
            form.canvas,
            f"zone:{name}",
            form.line(ROW + 6),
            parts.glyph("flag"),
            terms.label(name),
            note,
            select,
        )


def _draw_head(form: Form, name: str, rename: Callable[[str], None]) -> None:
    editor, canvas, line = form.editor, form.canvas, form.line(36)
    ride = editor.unit and editor.state.ride(editor.unit)
    back, tip = partial(editor.select, ride.name if ride else None), ride.name if ride else "All units"
    button(canvas, "deselect", (line.topleft, (36, 36)), action=back, icon="back", tip=tip)
    form.entry("unit-name", line.inflate(-80, 0), name, rename)
    button(
        canvas,
        "remove",
        (line.right - 36, line.y, 36, 36),
        "",
        editor.remove,
        icon="trash",
        tip="Remove (Delete)",
    )


def _rename(editor: "Editor", name: str) -> None:
    # Several letters may come between two frames, so the unit is looked up afresh for each.
    if (unit := editor.unit) and editor.edit(unit_edits.renamed, unit.name, name, gesture=editor.visit):
        editor.follow(tidy(name))


def _rename_zone(editor: "Editor", name: str) -> None:
    if editor.zone and editor.edit(mapping.renamed_zone, editor.zone, name, gesture=editor.visit):
        editor.follow(zone=as_id(name))


def _draw_zone(form: Form, name: str) -> None:
    editor, board = form.editor, form.editor.board
    zone = board.zones[name]

    def resize(key: str, squares: int) -> None:
        editor.edit(
            mapping.with_zone, name, mapping.kept_on(board, zone._replace(**{key: squares})), gesture=name
        )

    for key, most in (("width", board.width), ("height", board.height)):
        rect = form.labelled(key.title())
        stepper(
            form.canvas, f"zone-{key}", rect, getattr(zone, key), range(1, most + 1), partial(resize, key)
        )
    racing = [side.name for side in editor.state.sides if side.goal.reach == name]
    form.note(f"The goal of {listed(racing)}." if racing else "No side races for it. Set goals under Sides.")


def _draw_looks(form: Form, unit: Unit) -> None:
    label = "Your own picture" if isinstance(unit, Machine) else "Your own portrait"
    form.heading("Looks")
    offer = partial(_offer_picture, form.editor, unit)
    parts.picture_button(form.canvas, form.line(32), label, likenesses.key_of(unit), offer)
    if isinstance(unit, Creature) and unit.stats.left_out:
        form.heading("Left out on import")
        form.y = draw_notes(form.canvas, unit.stats.left_out, form.x, form.y, form.width)


def _offer_picture(editor: "Editor", unit: Unit) -> None:
    colour, had = editor.sheet.view.colour(unit), likenesses.key_of(unit)
    drawn = None if likenesses.is_file(had or "") else had

    def preview(key: str | None) -> parts.Picture:
        shown = unit_edits.pictured(unit, key or drawn)
        if isinstance(shown, Machine):
            return partial(unit_art.design_picture, shown.design, colour, heading=0)
        return partial(unit_art.portrait, shown, colour)

    def change(key: str | None) -> None:
        editor.edit(
            unit_edits.with_unit, unit_edits.pictured(unit, key or drawn), gesture=("picture", unit.name)
        )

    editor.app.open(PictureForm(editor.app, had, preview, change, isinstance(unit, Machine)))
