"""The battle screen as a picture, with no display."""

from math import inf
from pathlib import Path

import pygame

from game.client.app import App
from game.client.battle.screen import Battle
from game.rules.game import Game


def shoot(game: Game, path: Path, size: tuple[int, int]) -> None:
    surface = pygame.Surface(size)
    app = App(surface)
    app.open(Battle(app, game, autosave=False))
    app.draw(allowance=inf)
    pygame.image.save(surface, path)
