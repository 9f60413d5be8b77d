"""The rig bench's components, as tiles to click."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from pygame import FRect

from game.client.pages import parts
from game.client.pages.page import columns
from game.client.ui.canvas import Canvas, Spot
from game.client.ui.latest import Latest
from game.client.ui.prose import Prose
from game.client.ui.widgets import DIM, button
from game.files.content.catalogue import Catalogue
from game.paint.unit_art import icon_for
from game.palette import ACCENT, INK, MUTED, PANEL, RAISED, TEXT, WOBBLE, mix
from game.rules.units.designs import Component, Design
from game.words import terms
from game.words.text import TextLine, Tone, line, plural


class _Tile(NamedTuple):
    part: Component
    effect: TextLine
    fitted: int
    why_not: str | None
    """Why the first one cannot be fitted."""
    is_too_high: bool


class ComponentTiles:
    """Each of its callbacks takes a component's id."""

    def __init__(
        self,
        fit: Callable[[str], object],
        remove: Callable[[str], object],
        why_not: Callable[[str], str | None],
    ) -> None:
        self._fit, self._remove, self._why_not = fit, remove, why_not
        self._tiles = Latest(self._tiles_for)

    def draw(self, canvas: Canvas, room: FRect, catalogue: Catalogue, rig: Design) -> float:
        """Draw down from the top of a rect, and return the y below."""
        cells, y = columns(room, None, None, gap=6), room.y
        tiles = self._tiles(catalogue, rig)
        for first in range(0, len(tiles), 2):
            pair = tiles[first : first + 2]
            height = 55 + max(_effect(canvas, tile, cells[0].width).height for tile in pair)
            for tile, cell in zip(pair, cells, strict=False):
                self._draw_tile(canvas, FRect(cell.x, y, cell.width, height), tile)
            y += height + 5
        return y - 5

    def _tiles_for(self, catalogue: Catalogue, rig: Design) -> list[_Tile]:
        return [self._tile(part, rig) for part in catalogue.components.values()]

    def _tile(self, part: Component, rig: Design) -> _Tile:
        effect = line(terms.component_summary(part), tone=Tone.MUTED)
        fitted = sum(each.id == part.id for each in rig.components)
        why_not = None if fitted else self._why_not(part.id)
        return _Tile(part, effect, fitted, why_not, part.least_level > rig.level)

    def _draw_tile(self, canvas: Canvas, rect: FRect, tile: _Tile) -> None:
        id = tile.part.id
        hovered = canvas.spot(Spot(f"fit:{id}", rect, partial(self._fit, id), tile.why_not))
        looks = tile, hovered, rect.width
        canvas.layer(f"fit:{id}", rect, looks, partial(_paint, *looks))
        if tile.fitted:
            less, remove = (rect.right - 36, rect.y + 7, 29, 29), partial(self._remove, id)
            button(canvas, f"remove:{id}", less, action=remove, icon="minus", size=12, tip="Take one off")


def _effect(canvas: Canvas, tile: _Tile, width: float) -> Prose:
    return Prose(canvas, tile.effect, width - 20, 14)


def _paint(tile: _Tile, hovered: bool, width: float, canvas: Canvas) -> None:
    part, fitted, rect = tile.part, tile.fitted, canvas.rect
    fill = mix(ACCENT, PANEL, 0.8) if fitted else mix(PANEL, INK, 0.4) if tile.why_not else RAISED
    edge, ink = ACCENT if fitted else MUTED if hovered else None, DIM if tile.why_not else TEXT
    canvas.box(rect, mix(fill, TEXT, 0.06 if hovered else 0), edge, line=1.4)
    canvas.icon(icon_for(part.id), (25, 27), 30, ink)
    canvas.text(part.name, (48, 15), 16, ink, bold=True, most=rect.width - (118 if fitted else 58))
    slots = canvas.text(f"{plural(part.slots, 'slot')} · ", (48, 36), 14, MUTED)
    colour = WOBBLE if tile.is_too_high else MUTED
    level = canvas.text(f"level {part.least_level}", slots.midright, 14, colour, bold=tile.is_too_high)
    parts.draw_rarity(canvas, part, level.right + 10, level.centery + 1)
    _effect(canvas, tile, width).draw(canvas, 10, 49)
    if fitted:
        canvas.text(f"×{fitted}", (rect.right - 44, 20), 16, ACCENT, bold=True, anchor="midright")
