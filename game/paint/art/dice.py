"""Dice large enough to roll on the board. Their faces are blank."""

from functools import lru_cache

import pygame

from game.paint.art import svg
from game.paint.art.machines import SPAN, centred

_DICE = svg.names("dice")


@lru_cache(maxsize=16)
def die(sides: int, pixels: int) -> pygame.Surface:
    name = f"d{sides}" if f"d{sides}" in _DICE else "d6"
    return svg.render(centred(svg.read(f"dice/{name}")), SPAN, pixels)
