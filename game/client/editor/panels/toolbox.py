"""The tools, and the settings of the one in hand."""

from functools import partial

from game.client.editor.panels.column import EditorColumn
from game.client.editor.review import Mover
from game.client.editor.tool_settings import choose_machine, design_note
from game.client.editor.tools.belt import ToolBelt
from game.client.editor.tools.placing import CreatureTool, MachineTool, NewUnitTool
from game.client.groundworks import palette
from game.client.pages import parts
from game.client.pages.stock import choose_creature
from game.client.ui.widgets import button, choice, keycap
from game.paint.scenery.shading import Shade, shade_tile
from game.palette import HEADING, MUTED
from game.rules.space.footing import Gait
from game.rules.space.grid import Size
from game.rules.units.unit import Machine

_KEYS = (
    ("Wheel", "Zoom"),
    ("Right-drag", "Pan"),
    ("Home", "Show the whole map"),
    ("Q  E", "Turn a machine"),
    ("Delete", "Remove what is selected"),
    ("Esc", "Put the tool down"),
)


def draw_tools(belt: ToolBelt, column: EditorColumn) -> None:
    workspace, canvas = column.workspace, column.canvas
    palette.draw_belt(belt, column)
    theme = None if workspace.sheet.scenery.has_picture else workspace.board.theme
    if isinstance(belt.tool, NewUnitTool):
        _draw_entrant(column, belt.tool)
    elif not palette.draw_settings(belt, column, theme):
        column.heading("Keys")
        for keys, meaning in _KEYS:
            line = column.line(24, 4)
            canvas.text(meaning, (line.x, line.centery - 1), 14, MUTED)
            keycap(canvas, keys, line.midright)


def draw_ways(column: EditorColumn) -> None:
    """The choice of whose way is shown on the map, and a key to it."""
    workspace, canvas = column.workspace, column.canvas
    column.heading("Who can pass")
    frames = {each.size.span: each for each in reversed(workspace.app.catalogue.frames.values())}
    movers: dict[str, Mover | None] = {"Hide": None, "On foot": Mover(Size.MEDIUM, Gait.FEET)}
    movers |= {each.name: Mover(each.size, each.gait) for _, each in sorted(frames.items())}
    for (name, mover), rect in zip(movers.items(), column.cells(len(movers), 3, 30), strict=True):
        on = (mover and mover.size.span) == (workspace.mover and workspace.mover.size.span)
        tip = mover and f"Show where a footprint of {mover.size.span}×{mover.size.span} cannot go"
        button(canvas, f"way:{name}", rect, action=partial(workspace.show_way_of, mover), on=on, tip=tip)
        canvas.text(name, (rect.centerx, rect.centery - 1), 14, anchor="center", most=rect.width - 6)
    key = {Shade.CROSSED: "Does not fit", Shade.DIMMED: "Cut off"}
    for (shade, meaning), rect in zip(key.items(), column.cells(2, 2, 22), strict=True):
        canvas.fill((rect.x, rect.y + 1, 20, 20), HEADING)
        canvas.image(shade_tile(shade, canvas.px(20)), (rect.x, rect.y + 1), "topleft")
        canvas.text(meaning, (rect.x + 28, rect.centery - 1), 14, MUTED)


def _draw_entrant(column: EditorColumn, tool: NewUnitTool) -> None:
    workspace, canvas, settings = column.workspace, column.canvas, column.workspace.settings
    colour = workspace.liveries.colour(workspace.side)

    def take(machine: Machine) -> None:
        settings.machine = machine
        if workspace.mover and machine.design.speed:
            workspace.show_way_of(Mover(machine.size, machine.gait))

    column.heading("To place")
    if isinstance(tool, CreatureTool):
        name, stats = settings.creature.name, settings.creature.stats
        picture, note = parts.face(name, stats, colour), f"AC {stats.ac} · {stats.hp} HP"
        hire = partial(setattr, settings, "creature")
        choose = partial(choose_creature, workspace.app, "Which creature?", colour, hire)
    else:
        machine = settings.machine
        name, picture, note = machine.name, parts.machine_art(machine, colour), design_note(machine.design)
        choose = partial(choose_machine, workspace.app, workspace.document.scenario.carried, colour, take)
    parts.row(canvas, "entrant", column.line(58), picture, name, note, choose, mark="chevron-down")
    if isinstance(tool, MachineTool):
        options, crew = ((True, "With a crew"), (False, "Empty")), partial(setattr, settings, "crewed")
        choice(canvas, "crewed", column.line(), options, settings.crewed, crew)
    column.heading("For")
    names = [*workspace.state.side_names, None]
    column.sides("for", workspace.side, lambda side: setattr(settings, "side", names.index(side)))
