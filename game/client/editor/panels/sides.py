"""The sides: who plays each, and what wins."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from game import limits
from game.client.editor import unit_edits
from game.client.editor.panels.column import EditorColumn
from game.client.editor.tools.belt import ToolBelt
from game.client.editor.tools.zoning import ZoneTool
from game.client.editor.workspace import Workspace
from game.client.pages.chooser import Chooser, ChooserRow
from game.client.pages.page import columns
from game.client.pages.parts import PLAYERS, STRENGTHS, STYLES, dice_button, glyph
from game.client.ui.widgets import button, choice
from game.rules.turns.sides import Side
from game.rules.units.players import Player
from game.words import terms
from game.words.text import plural


def draw(belt: ToolBelt, column: EditorColumn) -> None:
    workspace = column.workspace
    for number, side in enumerate(workspace.state.sides):
        _draw_side(belt, column, number, side)
        column.y += 10
    add = partial(workspace.edit, unit_edits.with_new_side)
    has_room = len(workspace.state.sides) < limits.SIDES
    column.button("add-side", "Add a side", add if has_room else None, "plus")


def _draw_side(belt: ToolBelt, column: EditorColumn, number: int, side: Side) -> None:
    workspace, canvas, line = column.workspace, column.canvas, column.line(36)
    liveries, id, goal = workspace.liveries, f"side-{number}", side.goal

    def set_side(key: str, value: Any) -> None:
        workspace.edit(partial(unit_edits.with_side, number=number, **{key: value}))

    def aim(key: str, value: Any) -> None:
        set_side("goal", replace(goal, **{key: value}))

    canvas.icon(liveries.shape(side.name), (line.x + 11, line.centery), 20, liveries.colour(side.name))
    rename = partial(workspace.edit, unit_edits.renamed_side, number, gesture=id)
    _, name, trash = columns(line, 26, None, 36, gap=4)
    column.entry(f"{id}:name", name, side.name, rename)
    remove = partial(workspace.edit, unit_edits.renamed_side, number, None)
    button(canvas, f"{id}:remove", trash, action=remove, icon="trash", tip="Remove this side")
    who, dice = columns(column.line(30, 4), None, 112, gap=10)
    choice(canvas, f"{id}:player", who, PLAYERS, side.player, partial(set_side, "player"))
    flip = partial(workspace.edit, unit_edits.with_other_dice, side.name)
    dice_button(canvas, f"{id}:dice", dice, side.name in workspace.state.real_dice, flip)
    if side.player is Player.COMPUTER:
        choice(canvas, f"{id}:style", column.line(30, 4), STYLES, side.style, partial(set_side, "style"))
        choose = partial(set_side, "strength")
        choice(canvas, f"{id}:strength", column.line(30, 4), STRENGTHS, side.strength, choose)
    pick_zone = partial(_offer_zones, workspace, belt, partial(aim, "reach"))
    toggles = {
        "reach": partial(aim, "reach", None) if goal.reach else pick_zone,
        "disable": partial(aim, "disable", not goal.disable),
        "lead": partial(aim, "lead", None if goal.lead else 300),
        "survive": partial(aim, "survive", None if goal.survive else 8),
    }
    column.heading("Wins by")
    for (key, action), rect in zip(toggles.items(), column.cells(4, 4, 30), strict=True):
        button(canvas, f"{id}:{key}", rect, key.title(), action, on=bool(getattr(goal, key)), size=14)
    if goal.lead:
        feet = range(10, limits.FEET + 1, 10)
        column.stepper(f"{id}:feet", "A lead of", goal.lead, feet, partial(aim, "lead"), f"{goal.lead} ft")
    if goal.survive:
        text, change = plural(goal.survive, "round"), partial(aim, "survive")
        column.stepper(f"{id}:rounds", "Surviving", goal.survive, range(1, 101), change, text)
    column.note(terms.goal_text(goal))


def _offer_zones(workspace: Workspace, belt: ToolBelt, chosen: Callable[[str], None]) -> None:
    zones = workspace.board.zones
    if not zones:
        belt.use(ZoneTool)
        workspace.warn("There is no zone to reach yet. Drag one on the map.")
    elif len(zones) == 1:
        chosen(*zones)
    else:
        options = [
            ChooserRow(
                name, glyph("flag"), terms.label(name), f"At {zone.x}, {zone.y}", partial(chosen, name)
            )
            for name, zone in zones.items()
        ]
        workspace.app.open(Chooser(workspace.app, "Reach which zone?", {"Zones": options}))
