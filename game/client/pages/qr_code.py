"""A link as a code that a phone can scan."""

from functools import lru_cache

import pygame
from pygame import FRect

from game.client.ui.canvas import Canvas

_PAPER, _DARK, _QUIET = (255, 255, 255), (0, 0, 0), 4


def draw_code(canvas: Canvas, link: str, rect: FRect) -> None:
    canvas.fill(rect, _PAPER)
    canvas.image(_picture(link, canvas.px(rect.width)), rect.center)


@lru_cache(maxsize=4)
def _picture(link: str, most: int) -> pygame.Surface:
    """Every module is a whole number of pixels, since uneven ones scan badly."""
    import segno

    rows = list(segno.make_qr(link).matrix_iter(border=_QUIET))
    picture = pygame.Surface((len(rows), len(rows)))
    for y, row in enumerate(rows):
        for x, is_dark in enumerate(row):
            picture.set_at((x, y), _DARK if is_dark else _PAPER)
    return pygame.transform.scale_by(picture, max(1, most // len(rows)))
