"""The buttons for a belt of tools, and the settings of the one in hand."""

from functools import lru_cache, partial
from textwrap import wrap

import pygame
from pygame import FRect

from game.client.groundworks.belt import Belt
from game.client.groundworks.hazard_tool import HazardTool
from game.client.groundworks.painting import TerrainTool
from game.client.groundworks.settings import TERRAIN_KEYS, WIDTHS
from game.client.groundworks.tool import Worksite
from game.client.pages import parts
from game.client.pages.chooser import Chooser, ChooserRow
from game.client.pages.column import Column
from game.client.ui.keyboard import cap, with_caps
from game.client.ui.widgets import button, switch
from game.files.content.powers import hazards_in
from game.paint.hazards import hazard_tile
from game.paint.scenery import Scenery
from game.paint.scenery.over_picture import tile
from game.palette import HEADING, INK
from game.rules.powers.vocabulary import Hazard
from game.rules.road.hazards import with_dc
from game.rules.space.board import Board
from game.rules.space.grid import SQUARE_FEET
from game.rules.space.terrain import LOOSE, WET, Terrain
from game.rules.values import replace
from game.words.powers import hazard_summary
from game.words.text import plural, sentence

_GOING = {
    **dict.fromkeys(Terrain, "Clear going"),
    **dict.fromkeys(LOOSE, "Difficult, unless a rig has All-Terrain Treads"),
    **dict.fromkeys(WET, "Difficult for everything"),
    Terrain.LOW_OBSTACLE: "Solid to machines, difficult on foot, and half cover",
    Terrain.WALL: "Solid, and blocks sight",
    Terrain.CHASM: "Cannot be entered",
}
_SWATCH = 28
_ACROSS = 4
_SHORT = {Terrain.LOOSE_GROUND: "Loose", Terrain.LOW_OBSTACLE: "Obstacle"}
_ROUNDS = range(1000)


def draw_belt(belt: Belt, column: Column) -> None:
    canvas = column.canvas
    for tool, rect in zip(belt.tools, column.cells(len(belt.tools), 4, 54), strict=True):
        on = type(belt.tool) is tool
        # The hint of the one in hand is over the map already.
        tip = None if on else f"{with_caps(tool.hint)} ({cap(tool.key)})"
        button(canvas, f"tool:{tool.name}", rect, action=partial(belt.use, tool), on=on, tip=tip)
        canvas.icon(tool.icon, (rect.centerx, rect.y + 19), 22)
        canvas.text(tool.name, (rect.centerx, rect.bottom - 13), 14, anchor="center")
        canvas.text(cap(tool.key), (rect.right - 9, rect.y + 11), 14, HEADING, bold=True, anchor="center")


def draw_settings(belt: Belt, column: Column, theme: str | None) -> bool:
    """Says whether the tool in hand has any. With no `theme`, the map has a picture."""
    # Painted along with a new map, the swatches do not stall its first stroke.
    swatches = {terrain: _swatch(terrain, theme, column.canvas.px(_SWATCH)) for terrain in Terrain}
    if isinstance(belt.tool, TerrainTool):
        _draw_terrains(column, belt.tool, swatches)
    elif isinstance(belt.tool, HazardTool):
        _draw_hazard(column, belt.site)
    return isinstance(belt.tool, TerrainTool | HazardTool)


def _draw_terrains(column: Column, tool: TerrainTool, swatches: dict[Terrain, pygame.Surface]) -> None:
    canvas, settings = column.canvas, tool.site.settings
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


def _draw_hazard(column: Column, site: Worksite) -> None:
    canvas, settings, hazard = column.canvas, site.settings, site.settings.hazard
    column.heading("To drop")
    looks, choose = (_picture(hazard), hazard.name, "Click for another kind"), partial(_offer_hazards, site)
    parts.row(canvas, "hazard", column.line(52), *looks, choose, mark="chevron-down")
    column.note(_effects(hazard))
    lasts = plural(settings.rounds, "round") if settings.rounds else "For good"
    column.stepper("lasts", "Lasts", settings.rounds, _ROUNDS, partial(setattr, settings, "rounds"), lasts)
    hide = partial(setattr, settings, "hides", not settings.hides)
    switch(canvas, "hazard:hidden", column.line(30), "Hidden until met", settings.hides, hide, size=15)


def _offer_hazards(site: Worksite) -> None:
    app, options = site.app, []
    for id, hazard in hazards_in(app.catalogue.powers).items():
        choose, is_on = partial(setattr, site.settings, "hazard", hazard), hazard == site.settings.hazard
        options.append(ChooserRow(id, _picture(hazard), hazard.name, _effects(hazard), choose, is_on))
    hint = "A power of your own that leaves a hazard is listed too. Make one in the garage."
    app.open(Chooser(app, "Which hazard?", {"Hazards": options}, hint))


def _effects(hazard: Hazard) -> str:
    return sentence(hazard_summary(replace(with_dc(hazard), rounds=None)))


def _picture(hazard: Hazard) -> parts.Picture:
    return lambda pixels: hazard_tile(hazard.look, pixels, (True, True, True, True), 0, False)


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
