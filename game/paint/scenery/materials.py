"""What raised things are made of, and the colour of each part of them.

A *code* is 15 bits: a height above a material. The greater of two codes is the higher thing, so
`maximum` settles what hides what, and one table turns codes into pixels.
"""

from functools import cache

import numpy as np

from game.paint.scenery.pixels import BLACK, WHITE, pack
from game.paint.scenery.sampling import Array
from game.paint.scenery.themes import Theme
from game.palette import Colour, mix
from game.rules.space.terrain import Terrain

MATERIAL_BITS = 5
MATERIAL_MASK = (1 << MATERIAL_BITS) - 1
UNITS = 256
"""Height units in a cliff that is drawn one square tall."""

GROUND_LEVEL = 300

OPEN, ABYSS, LEDGE, TALUS, FENCE, PARAPET, WINDOW, FITTING, ROCK = range(9)
ROCK_TONES = 23
"""ROCK is the darkest of this many materials."""

TOP, RIM, OUTLINE = range(3)
"""Heights that nothing reaches. In the colour table they stand for the parts that are not cliff."""


def code(height: float | Array, material: int | Array) -> Array:
    """The code for a material at a height above the ground, in squares."""
    level = (np.asarray(height) * UNITS + GROUND_LEVEL).astype(np.int16)
    return np.asarray(level << MATERIAL_BITS | material, np.int16)


def rock(tone: Array) -> Array:
    """The rock material for a tone from 0, the darkest, to 1."""
    return np.asarray(ROCK + tone.clip(0, 1) * (ROCK_TONES - 1), np.int16)


@cache
def colour_table(theme: Theme) -> Array:
    """A premultiplied pixel for every code. Cliffs at odd heights face away from the sun."""
    abyss = theme.flat(Terrain.CHASM)
    tops: list[Colour] = [BLACK] * (1 << MATERIAL_BITS)
    tops[ABYSS] = abyss
    tops[LEDGE] = mix(theme.cliff_dark, abyss, 0.3)
    tops[TALUS] = mix(theme.low_rock, theme.cliff_dark, 0.45)
    tops[FENCE] = mix(theme.stone, WHITE, 0.25)
    tops[PARAPET] = tops[WINDOW] = mix(theme.stone, theme.high_rock, 0.25)
    tops[FITTING] = mix(theme.stone, theme.low_rock, 0.45)
    for tone in range(ROCK_TONES):
        tops[ROCK + tone] = mix(theme.low_rock, theme.high_rock, tone / (ROCK_TONES - 1))

    table = np.empty((1 << 15 - MATERIAL_BITS, len(tops)), np.uint32)
    levels = np.arange(len(table))
    heights = (levels - GROUND_LEVEL) / UNITS
    bands, tones = (0, 0.04, 0.09, 0.13, 0.2, 0.24, 0.29), (0.5, 0.3, 0.65, 0.45, 1, 0.8, 0.5)
    strata = np.interp(heights % 0.29, bands, tones)
    if theme.masonry == "buildings":
        strata = np.where(heights > 0, 0.55 + heights, strata)
    strata *= np.where(levels % 2, 0.55, 1)
    cliff = _blend(theme.cliff_dark, theme.cliff_light, strata)
    table[:] = pack(_blend(cliff, abyss, (-heights * 1.05).clip(0, 1) ** 1.5))[:, None]
    table[:, FENCE] = pack(_blend(theme.outline, theme.stone, np.where(levels % 2, 0.3, 0.45)))
    table[(heights > 0.1) & (heights < 0.28), WINDOW] = pack(np.array(theme.outline))

    table[TOP] = pack(np.array(tops))
    table[RIM] = pack(_blend(np.array(tops), (255, 232, 196), np.array(0.42)))
    table[OUTLINE] = pack(_blend(np.array(tops), theme.outline, np.array(0.72)))
    table[TOP, OPEN] = 0
    table[RIM, OPEN] = pack(np.array((110, 104, 88)), alpha=110)
    table[OUTLINE, OPEN] = pack(np.array(theme.outline) * 0.9, alpha=230)
    table[RIM, LEDGE] = pack(np.array(theme.cliff_dark))
    table[RIM, ABYSS] = table[OUTLINE, ABYSS] = table[TOP, ABYSS]
    return table.ravel()


def _blend(a: Colour | Array, b: Colour, share: Array) -> Array:
    return np.asarray(np.array(a) + (np.array(b) - np.array(a)) * share[..., None])
