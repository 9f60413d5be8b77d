"""One square of a hazard, as it meets its neighbours. Lengths are in squares."""

from functools import lru_cache

import pygame

from game.paint import shapes
from game.palette import Colour
from game.rules.powers.vocabulary import Look

VARIANTS = 4
COLOURS: dict[Look, Colour] = {
    Look.SLICK: (196, 176, 255),
    Look.SPIKES: (222, 226, 232),
    Look.FLAMES: (255, 170, 70),
    Look.CLOUD: (214, 218, 226),
    Look.STRANDS: (206, 236, 190),
}
"""For its label and its edge."""

_GROUNDS = {
    Look.SLICK: ("#17121f", 0.86),
    Look.SPIKES: ("#2a2226", 0.34),
    Look.FLAMES: ("#5a1808", 0.66),
    Look.CLOUD: ("#8b8f9a", 0.76),
    Look.STRANDS: ("#1f2c20", 0.42),
}
_INSET, _ROUNDING = 0.06, 0.38
_PLACES = (
    ((0.3, 0.32), (0.7, 0.66)),
    ((0.68, 0.3), (0.34, 0.7)),
    ((0.42, 0.28), (0.62, 0.72)),
    ((0.28, 0.56), (0.72, 0.42)),
)
Edges = tuple[bool, bool, bool, bool]
"""Whether the patch ends to the north, east, south and west."""


@lru_cache(maxsize=512)
def hazard_tile(look: Look, cell: int, edges: Edges, variant: int, is_faint: bool) -> pygame.Surface:
    north, east, south, west = (_INSET if is_edge else -1 for is_edge in edges)
    fill, opacity = _GROUNDS[look]
    outline = (
        f'stroke="{shapes.css(COLOURS[look])}" stroke-opacity="0.8" stroke-width="{max(0.045, 1.2 / cell)}"'
    )
    ground = (
        f'<rect x="{west}" y="{north}" width="{1 - east - west}" height="{1 - south - north}" '
        f'rx="{_ROUNDING}" fill="{fill}" fill-opacity="{opacity}" {outline}/>'
    )
    things = "".join(
        f'<g transform="translate({x} {y})">{_thing(look, 40 * variant + 70 * number)}</g>'
        for number, (x, y) in enumerate(_PLACES[variant])
    )
    tile = shapes.drawing((cell, cell), f'<g transform="scale({cell})">{ground}{things}</g>')
    if is_faint:
        tile.fill((255, 255, 255, 115), special_flags=pygame.BLEND_RGBA_MULT)
    return tile


def _thing(look: Look, degrees: int) -> str:
    turned = f'transform="rotate({degrees})" fill="none" stroke-linecap="round"'
    match look:
        case Look.SLICK:
            sheen = "#57c9c0" if degrees % 80 else "#a07be0"
            arc = "M-.17 .04Q0 -.13 .17 .02"
            return f'<path d="{arc}" {turned} stroke="{sheen}" stroke-opacity=".55" stroke-width=".05"/>'
        case Look.SPIKES:
            prongs = f'<path d="M0 0V-.15M0 0L.13 .08M0 0L-.13 .08" {turned}'
            shadow = f'{prongs} stroke="#1d1518" stroke-width=".1"/>'
            return f'{shadow}{prongs} stroke="#e4e8ee" stroke-width=".045"/>'
        case Look.FLAMES:
            flame = (
                '<path d="M0 -.26C.03 -.1 .17 -.06 .17 .07A.17 .15 0 0 1 -.17 .07C-.17 -.04 -.05 -.08 0 -.26"'
            )
            return f'{flame} fill="#ff7a1c"/>{flame} fill="#ffe07a" transform="translate(0 .08) scale(.5)"/>'
        case Look.CLOUD:
            return '<ellipse rx=".24" ry=".19" fill="#dfe2e8" fill-opacity=".4"/>'
        case Look.STRANDS:
            web = "M-.25 0H.25M-.12 -.22L.12 .22M.12 -.22L-.12 .22M.16 0L.08 .14H-.08L-.16 0L-.08 -.14H.08Z"
            return f'<path d="{web}" {turned} stroke="#eef6e6" stroke-opacity=".9" stroke-width=".028"/>'
