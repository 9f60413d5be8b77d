"""The battle screen as a picture, with no display."""

from io import BytesIO
from math import inf

import pygame

from game.client.app import App
from game.client.battles import pictured_battle
from game.match.seats import REVIEWER, Seat
from game.rules.game import Game


def shoot(game: Game, size: tuple[int, int], reader: Seat = REVIEWER) -> bytes:
    """A PNG."""
    surface = pygame.Surface(size)
    app = App(surface)
    app.open(pictured_battle(app, game, reader))
    app.draw(allowance=inf)
    picture = BytesIO()
    pygame.image.save(surface, picture, "shot.png")
    return picture.getvalue()
