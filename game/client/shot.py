"""The battle screen as a picture, with no display."""

from pathlib import Path

import pygame

from game.client.app import App
from game.client.battle.screen import Battle
from game.rules.game import Game


def shoot(game: Game, path: Path, size: tuple[int, int]) -> None:
    surface = pygame.Surface(size)
    app = App(surface)
    battle = Battle(app, game, autosave=False)
    battle.tableau.is_hurried = False
    app.open(battle)
    app.draw()
    pygame.image.save(surface, path)
