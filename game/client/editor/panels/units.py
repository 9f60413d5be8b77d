"""The list of units, and all that can be set on the one that is selected."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from pygame import FRect

from game.client import pictures
from game.client.editor import casting, mapping
from game.client.editor.kit import choose_creature, machine_note
from game.client.editor.panels import wear
from game.client.editor.panels.form import Form
from game.client.screens import parts
from game.client.screens.chooser import Chooser, Option
from game.client.screens.picture_form import PictureForm
from game.client.screens.remarks import draw_notes
from game.client.ui.widgets import Action, button, stepper
from game.files import likenesses, limits
from game.files.catalogue import ReadyCreature
from game.files.errors import FileError
from game.files.spelling import as_id, tidy
from game.rules import building
from game.rules.designs import HELM, PASSENGER, Design, Kind
from game.rules.grid import FACINGS
from game.rules.spaces import room_for
from game.rules.state import State
from game.rules.units import Creature, Machine, Unit
from game.words import terms
from game.words.text import listed, sentence

if TYPE_CHECKING:
    from game.client.editor.screen import Editor

_ROW = 46
_LEVELS = range(building.LEAST_LEVEL, 21)


def draw(form: Form) -> None:
    editor = form.editor
    if unit := editor.unit:
        _draw_head(form, unit.name, partial(_rename, editor))
        form.sides("side", unit.side, partial(editor.edit, casting.sided, unit))
        _draw_machine(form, unit) if isinstance(unit, Machine) else _draw_creature(form, unit)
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
        if view.colliderect(form.canvas.pixels(rect := form.line(_ROW + 6))):
            _draw_row(form, rect, unit, partial(editor.find, unit.name))
    for name, zone in state.board.zones.items():
        note, select = f"Zone · {zone.width}×{zone.height}", partial(editor.select, zone=name)
        parts.row(
            form.canvas,
            f"zone:{name}",
            form.line(_ROW + 6),
            parts.glyph("flag"),
            terms.label(name),
            note,
            select,
        )


def _draw_row(form: Form, rect: FRect, unit: Unit, action: Action, spare: float = 0) -> None:
    state, colour = form.editor.state, form.editor.sheet.view.colour(unit)
    if isinstance(unit, Machine):
        riders = ", ".join(rider.name for rider in state.riders(unit))
        picture, note = parts.machine_art(unit, colour), riders or "No crew"
    else:
        ride = state.ride(unit)
        picture = parts.face(unit.name, unit.stats, colour)
        note = terms.place_name(ride.design, unit.place) if ride else "On foot"
    parts.row(form.canvas, f"unit:{unit.name}", rect, picture, unit.name, note, action, spare=spare)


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
    if (unit := editor.unit) and editor.edit(casting.renamed, unit.name, name, gesture=editor.visit):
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


def _draw_machine(form: Form, machine: Machine) -> None:
    editor, canvas, design = form.editor, form.canvas, machine.design
    form.note(f"{design.name} · {machine_note(design)}")

    def face(eighth: int) -> None:
        turned = replace(machine, facing=FACINGS[eighth % 8])
        editor.edit(casting.with_unit, turned, gesture=machine.name)

    stepper(
        canvas,
        "facing",
        form.labelled("Facing (Q, E)"),
        machine.facing,
        range(-1, 9),
        face,
        machine.facing.name,
    )
    _draw_crew(form, machine)
    if machine.is_rig:
        _draw_components(form, machine)
    elif design.mount_cover is not None:
        form.heading("Siege weapon")
        name = design.stations[-1].name if design.mount else "None"
        form.button("mount", name, partial(_offer_mounts, editor, machine), "siege-weapon")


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
        shown = casting.pictured(unit, key or drawn)
        if isinstance(shown, Machine):
            return partial(pictures.design_picture, shown.design, colour, heading=0)
        return partial(pictures.portrait, shown, colour)

    def change(key: str | None) -> None:
        editor.edit(casting.with_unit, casting.pictured(unit, key or drawn), gesture=("picture", unit.name))

    editor.app.open(PictureForm(editor.app, had, preview, change, isinstance(unit, Machine)))


def _draw_crew(form: Form, machine: Machine) -> None:
    editor, canvas, design = form.editor, form.canvas, machine.design
    riders = editor.state.riders(machine)
    working = sum(design.station(rider.place) is not None for rider in riders)
    form.heading("Crew", f"{working} of {design.crew_slots} at stations")
    for rider in riders:
        _draw_row(form, rect := form.line(_ROW, 4), rider, partial(editor.select, rider.name), spare=64)
        box, swap = (rect.right - 62, rect.centery - 13, 26, 26), partial(_offer_stand_in, editor, rider)
        button(canvas, f"swap:{rider.name}", box, action=swap, icon="swap", size=11, tip="Someone else")
        form.cross(f"dismiss:{rider.name}", rect, partial(editor.edit, casting.removed, rider.name))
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
        editor.edit(casting.relieved, rider, ready)

    ride, colour = editor.state.ride(rider), editor.sheet.view.colour(rider)
    drives = rider.is_at_helm and ride is not None and ride.is_rig
    choose_creature(editor.app, f"In place of {rider.name}", colour, swap, drives)


def _offer_crew(editor: "Editor", machine: Machine, place: str) -> None:
    def hire(ready: ReadyCreature) -> None:
        editor.edit(casting.hired, machine, ready, place)

    title = f"{machine.name}: {terms.place_name(machine.design, place)}"
    choose_creature(
        editor.app, title, editor.sheet.view.colour(machine), hire, place == HELM and machine.is_rig
    )


def _draw_components(form: Form, rig: Machine) -> None:
    editor, canvas, design = form.editor, form.canvas, rig.design
    fitted = [part.id for part in design.components]

    def rebuild(ids: list[str], level: int) -> None:
        catalogue = editor.app.catalogue
        editor.edit(lambda state: casting.refitted(state, rig, catalogue.rig(design.id, level, ids)))

    form.heading("Components", f"{design.slots_used} of {design.slots} slots")
    stepper(canvas, "level", form.labelled("Level"), design.level, _LEVELS, partial(rebuild, fitted))
    for number, part in enumerate(design.components):
        unfit = partial(rebuild, fitted[:number] + fitted[number + 1 :], design.level)
        form.item(f"unfit:{number}", pictures.icon_for(part.id), part.name, unfit)
    form.adder("fit", "Component", partial(_offer_components, editor, rig))


def _offer_components(editor: "Editor", rig: Machine) -> None:
    catalogue, design, options = editor.app.catalogue, rig.design, []
    for id, part in catalogue.components.items():
        try:
            built = catalogue.rig(design.id, design.level, [*(each.id for each in design.components), id])
            note, action = terms.component_summary(part), _refitting(editor, rig, built)
        except FileError as error:
            note, action = sentence(error.cause), None
        options.append(Option(id, parts.glyph(pictures.icon_for(id)), part.name, note, action))
    options.sort(key=lambda option: option.action is None)
    editor.app.open(Chooser(editor.app, f"Fit to {rig.name}", {"Components": options}))


def _offer_mounts(editor: "Editor", vehicle: Machine) -> None:
    catalogue, design = editor.app.catalogue, vehicle.design
    bare = replace(design, stations=design.stations[:-1], mount=None) if design.mount else design
    options = [
        Option("none", parts.glyph("cross"), "None", "The bare vehicle", _refitting(editor, vehicle, bare))
    ]
    for id, weapon in catalogue.siege_weapons.items():
        if weapon.modular:
            action = _refitting(editor, vehicle, building.mount(bare, weapon))
            options.append(Option(id, parts.design_art(weapon), weapon.name, "On its mount", action))
    editor.app.open(Chooser(editor.app, f"Mount on {vehicle.name}", {"Siege weapons": options}))


def _refitting(editor: "Editor", machine: Machine, design: Design) -> Action | None:
    return partial(editor.edit, casting.refitted, machine, design)


def _draw_creature(form: Form, creature: Creature) -> None:
    editor = form.editor
    form.note(parts.creature_note(creature.stats))

    def fix_initiative(text: str) -> None:
        initiative = min(int(text), limits.BONUS) if text.isdecimal() else None
        editor.edit(
            casting.with_unit, replace(creature, initiative=initiative), gesture=("roll", creature.name)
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
            partial(editor.edit, casting.seated, creature, ride, place),
            terms.place_name(ride.design, place),
        )
        form.button(f"place:{place}", name, sit, on=place == creature.place)

    def step_off(state: State) -> State:
        return casting.placed(state, creature, room_for(state, creature, ride.facing))

    form.button("place:foot", "On foot, beside it", partial(editor.edit, step_off))
