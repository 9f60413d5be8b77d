"""Measuring and drawing one line of text. Sizes here are in pixels."""

from bisect import bisect
from collections.abc import Callable
from functools import lru_cache

import pygame

from game.client.ui.typefaces import USUAL, font, runs
from game.palette import Colour


@lru_cache(maxsize=4096)
def width(text: str, pixels: int, bold: bool) -> int:
    return sum(font(face, pixels, bold).size(run)[0] for face, run in runs(text))


def fitting(text: str, limit: float, measure: Callable[[str], float]) -> int:
    """How many of its first letters fit, short of all of them."""
    return bisect(range(1, len(text)), limit, key=lambda letters: measure(text[:letters]))


@lru_cache(maxsize=2048)
def render(text: str, pixels: int, bold: bool, colour: Colour, most: int | None = None) -> pygame.Surface:
    """One line of text, cut short with an ellipsis if it is wider than `most` pixels."""
    if most is not None and width(text, pixels, bold) > most:
        letters = fitting(text[:200], most, lambda start: width(start.rstrip() + "…", pixels, bold))
        text = text[:letters].rstrip() + "…"
    usual = font(USUAL, pixels, bold)
    fonts = [(font(face, pixels, bold), run) for face, run in runs(text)]
    drawn = [(each, each.render(run, True, colour)) for each, run in fonts if each.size(run)[0]]
    if [each for each, _ in drawn] == [usual]:
        return drawn[0][1]
    # Every face stands on the usual one's baseline, with as much room above as below.
    spare = max([0, *(picture.height - usual.get_height() for _, picture in drawn)])
    size = sum(picture.width for _, picture in drawn), usual.get_height() + 2 * spare
    joined, x = pygame.Surface(size, pygame.SRCALPHA), 0
    for each, picture in drawn:
        joined.blit(picture, (x, spare + usual.get_ascent() - each.get_ascent()))
        x += picture.width
    return joined
