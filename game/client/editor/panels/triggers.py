"""The list of triggers, and the form for the one that is recording."""

from functools import partial
from typing import Any

from game.client.editor import trigger_edits
from game.client.editor.panels.column import EditorColumn
from game.client.editor.tools.belt import ToolBelt
from game.client.editor.tools.zoning import ZoneTool
from game.client.editor.workspace import Workspace
from game.client.pages.page import columns
from game.client.ui.canvas import Spot
from game.client.ui.prose import Prose
from game.client.ui.widgets import button, choice
from game.palette import MUTED, RAISED, WOBBLE
from game.rules.commands import GmAdd, GmCommand
from game.rules.state import Trigger
from game.words import rulings, terms
from game.words.road import trigger_moment
from game.words.text import Tone, line, listed

_ROUNDS = range(1, 1000)
_MOST_TOLD = 4
_HOW = (
    "Use the tools: paint, build, erase, drop a hazard or place units. "
    "With Select, click a hidden unit to reveal it."
)


def draw(belt: ToolBelt, column: EditorColumn) -> None:
    workspace = column.workspace
    if trigger := workspace.trigger:
        _draw_form(belt, column, trigger)
        return
    column.adder("trigger:round", "As a round starts", partial(_begin, belt, workspace, False))
    column.adder("trigger:zone", "When a side enters a zone", partial(_begin, belt, workspace, True))
    column.y += 6
    if not workspace.state.triggers:
        column.note(
            "A trigger changes the board during play. Choose when, and then show it what with the tools."
        )
    for number, each in enumerate(workspace.state.triggers):
        _draw_row(column, number, each)


def _begin(belt: ToolBelt, workspace: Workspace, by_zone: bool) -> None:
    if workspace.edit_start(trigger_edits.with_new):
        workspace.record(len(workspace.state.triggers) - 1)
        if by_zone:
            belt.use(ZoneTool)


def _lines(trigger: Trigger) -> dict[int, str]:
    """Its moves in words, by number. A crew is told of with its machine."""
    adds = [each for each in trigger.rulings if isinstance(each, GmAdd)]

    def told(ruling: GmCommand) -> str:
        crew = [each.name for each in adds if isinstance(ruling, GmAdd) and each.machine == ruling.name]
        return rulings.order(ruling) + (f", with {listed(crew)}" if crew else "")

    names = {each.name for each in adds}
    return {
        number: told(each)
        for number, each in enumerate(trigger.rulings)
        if not (isinstance(each, GmAdd) and each.machine in names)
    }


def _draw_row(column: EditorColumn, number: int, trigger: Trigger) -> None:
    workspace, canvas, lines = column.workspace, column.canvas, list(_lines(trigger).values())
    more = [f"And {len(lines) - _MOST_TOLD} more"] if lines[_MOST_TOLD:] else []
    deeds = ". ".join([*lines[:_MOST_TOLD], *more]) or "Nothing yet"
    when = Prose(canvas, line(trigger_moment(trigger), tone=Tone.WARNING), column.width - 20, 14)
    what = Prose(canvas, f"{deeds}.", column.width - 20, 14)
    rect = column.line(when.height + what.height + 42)
    hovered = canvas.spot(Spot(f"trigger:{number}", rect, partial(workspace.record, number)))
    canvas.box(rect, RAISED, MUTED if hovered else None)
    canvas.icon("clock", (rect.x + 19, rect.y + 19), 18, WOBBLE)
    canvas.text(trigger.name, (rect.x + 34, rect.y + 18), 16, bold=True, most=rect.width - 72)
    what.draw(canvas, rect.x + 10, when.draw(canvas, rect.x + 10, rect.y + 34))
    remove, box = (
        partial(workspace.edit_start, trigger_edits.removed, trigger),
        (rect.right - 32, rect.y + 6, 26, 26),
    )
    button(canvas, f"trigger:{number}:remove", box, action=remove, icon="trash", size=12, tip="Delete it")


def _draw_form(belt: ToolBelt, column: EditorColumn, trigger: Trigger) -> None:
    workspace, canvas = column.workspace, column.canvas

    def change(key: str, value: Any) -> None:
        edit = partial(trigger_edits.changed, **{key: value})
        workspace.edit_start(edit, trigger, gesture=(key, workspace.visit))

    def rename(name: str) -> None:
        # Several letters may come between two frames, so the trigger is looked up afresh for each.
        workspace.edit_start(trigger_edits.renamed, workspace.trigger, name, gesture=workspace.visit)

    def wait_for(by_zone: bool) -> None:
        if by_zone:
            belt.use(ZoneTool)
        elif workspace.edit_start(trigger_edits.timed, trigger) and isinstance(belt.tool, ZoneTool):
            workspace.put_tool_down()

    left, middle, right = columns(column.line(36), 36, None, 36, gap=4)
    button(canvas, "triggers", left, action=partial(workspace.record, None), icon="back", tip="All triggers")
    column.entry("trigger-name", middle, trigger.name, rename)
    button(canvas, "remove", right, action=workspace.remove_trigger, icon="trash", tip="Delete this trigger")
    column.heading("When")
    is_zoning = isinstance(belt.tool, ZoneTool)
    kinds = (False, "A round starts"), (True, "A zone is entered")
    choice(canvas, "when", column.line(32), kinds, is_zoning or trigger.zone is not None, wait_for)
    if is_zoning:
        column.note("Drag its zone on the map, or click one that is there.")
    elif trigger.zone:
        column.note(f"{terms.label(trigger.zone)} is entered by:")
        column.sides("enters", trigger.side, partial(change, "side"), "Anyone")
    if trigger.zone or not is_zoning:
        label = "From round" if trigger.zone else "Round"
        column.stepper("round", label, trigger.round, _ROUNDS, partial(change, "round"))
    column.heading("What happens")
    for number, text in _lines(trigger).items():
        prose = Prose(canvas, text, column.width - 50, 14)
        canvas.box(rect := column.line(max(32, prose.height + 10), 4), RAISED)
        prose.draw(canvas, rect.x + 10, rect.centery - prose.height / 2 - 1)
        column.cross(
            f"unrule:{number}",
            rect,
            partial(workspace.edit_start, trigger_edits.without_move, trigger, number),
        )
    column.note(_HOW)
