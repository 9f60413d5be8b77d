"""The tools, and the settings of the one in hand."""

from functools import lru_cache, partial
from textwrap import wrap

import pygame
from pygame import FRect

from game.client.editor.panels.column import Column
from game.client.editor.review import Mover
from game.client.editor.tool_settings import (
    TERRAIN_KEYS,
    WIDTHS,
    choose_creature,
    choose_machine,
    machine_note,
)
from game.client.editor.tools.belt import TOOLS, ToolBelt
from game.client.editor.tools.painting import TerrainTool
from game.client.editor.tools.placing import CreatureTool, MachineTool, NewUnitTool
from game.client.pages import parts
from game.client.ui.widgets import button, choice, keycap
from game.paint.scenery import Scenery
from game.paint.scenery.over_picture import tile
from game.paint.scenery.shading import Shade, shade_tile
from game.palette import HEADING, INK, MUTED
from game.rules.space.board import Board
from game.rules.space.footing import Gait
from game.rules.space.grid import SQUARE_FEET, Size
from game.rules.space.terrain import LOOSE, WET, Terrain
from game.rules.units.unit import Machine

_GOING = {
    **dict.fromkeys(Terrain, "Clear going"),
    **dict.fromkeys(LOOSE, "Difficult, unless a rig has All-Terrain Treads"),
    **dict.fromkeys(WET, "Difficult for everything"),
    Terrain.LOW_OBSTACLE: "Solid to machines, difficult on foot, and half cover",
    Terrain.WALL: "Solid, and blocks sight",
    Terrain.CHASM: "Cannot be entered",
}
_KEYS = (
    ("Wheel", "Zoom"),
    ("Right-drag", "Pan"),
    ("Home", "Show the whole map"),
    ("Q  E", "Turn a machine"),
    ("Delete", "Remove what is selected"),
    ("Esc", "Put the tool down"),
)
_SWATCH = 28
_ACROSS = 4
_SHORT = {Terrain.LOOSE_GROUND: "Loose", Terrain.LOW_OBSTACLE: "Obstacle"}


def draw_tools(belt: ToolBelt, column: Column) -> None:
    workspace, canvas = column.workspace, column.canvas
    for tool, rect in zip(TOOLS, column.cells(len(TOOLS), 4, 54), strict=True):
        on = type(belt.tool) is tool
        # The hint of the one in hand is over the map already.
        tip = None if on else f"{tool.hint} ({tool.key})"
        button(canvas, f"tool:{tool.name}", rect, action=partial(belt.use, tool), on=on, tip=tip)
        canvas.icon(tool.icon, (rect.centerx, rect.y + 19), 22)
        canvas.text(tool.name, (rect.centerx, rect.bottom - 13), 14, anchor="center")
        canvas.text(tool.key, (rect.right - 9, rect.y + 11), 14, HEADING, bold=True, anchor="center")
    # Painted along with a new map, the swatches do not stall its first stroke.
    theme = None if workspace.sheet.scenery.has_picture else workspace.board.theme
    swatches = {terrain: _swatch(terrain, theme, canvas.px(_SWATCH)) for terrain in Terrain}
    if isinstance(belt.tool, TerrainTool):
        _draw_terrains(column, belt.tool, swatches)
    elif isinstance(belt.tool, NewUnitTool):
        _draw_entrant(column, belt.tool)
    else:
        column.heading("Keys")
        for keys, meaning in _KEYS:
            line = column.line(24, 4)
            canvas.text(meaning, (line.x, line.centery - 1), 14, MUTED)
            keycap(canvas, keys, line.midright)


def draw_ways(column: Column) -> None:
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


def _draw_terrains(column: Column, tool: TerrainTool, swatches: dict[Terrain, pygame.Surface]) -> None:
    canvas, settings = column.canvas, column.workspace.settings
    column.heading("Terrain")
    for (terrain, key), rect in zip(TERRAIN_KEYS.items(), column.cells(len(Terrain), 2, 36), strict=True):
        pick = partial(setattr, settings, "terrain", terrain)
        tip = f"{terrain.label.capitalize()}. {_GOING[terrain]}."
        button(canvas, f"terrain:{terrain.label}", rect, action=pick, on=terrain is settings.terrain, tip=tip)
        well = FRect(rect.x + 4, rect.y + 4, _SWATCH, _SWATCH)
        canvas.image(swatches[terrain], well.topleft, "topleft")
        canvas.box(well.inflate(2, 2), None, INK, radius=2)
        canvas.text(_SHORT.get(terrain, terrain.label.capitalize()), (rect.x + 40, rect.centery - 1), 14)
        canvas.text(key, (rect.right - 8, rect.centery - 1), 14, HEADING, bold=True, anchor="midright")
    if tool.has_width:
        text = f"{settings.width} · {settings.width * SQUARE_FEET} ft"
        column.stepper("width", "Width", settings.width, WIDTHS, partial(setattr, settings, "width"), text)


def _draw_entrant(column: Column, tool: NewUnitTool) -> None:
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
        name, picture, note = machine.name, parts.machine_art(machine, colour), machine_note(machine.design)
        choose = partial(choose_machine, workspace.app, workspace.document.scenario.carried, colour, take)
    parts.row(canvas, "entrant", column.line(58), picture, name, note, choose, mark="chevron-down")
    if isinstance(tool, MachineTool):
        options, crew = ((True, "With a crew"), (False, "Empty")), partial(setattr, settings, "crewed")
        choice(canvas, "crewed", column.line(), options, settings.crewed, crew)
    column.heading("For")
    names = [*workspace.state.side_names, None]
    column.sides("for", workspace.side, lambda side: setattr(settings, "side", names.index(side)))


def _swatch(terrain: Terrain, theme: str | None, pixels: int) -> pygame.Surface:
    """A square as it will look: painted in a theme, or with none as a mark over a picture."""
    surface = pygame.Surface((pixels, pixels), 0, 32)
    if theme is None:
        surface.fill(HEADING)
        surface.blit(tile(terrain, pixels))
    else:
        row, column = divmod([*Terrain].index(terrain), _ACROSS)
        # The middle of a patch is clear of its neighbours, but an obstacle stands on one square.
        inset = 0 if terrain is Terrain.LOW_OBSTACLE else 0.5
        surface.blit(_sampler(theme, pixels), (-pixels * (2 * column + inset), -pixels * (2 * row + inset)))
    return surface


@lru_cache(maxsize=2)
def _sampler(theme: str, cell: int) -> pygame.Surface:
    """A small map with a patch of two by two squares for each terrain."""
    letters = "".join(terrain * 2 for terrain in Terrain)
    lines = (line.ljust(2 * _ACROSS, line[-1]) for line in wrap(letters, 2 * _ACROSS))
    board = Board(tuple(line for line in lines for _ in range(2)), theme=theme)
    surface = pygame.Surface((cell * board.width, cell * board.height), 0, 32)
    Scenery.of(board).draw(surface, (0, 0), cell, None)
    return surface
