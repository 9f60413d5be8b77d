import os

os.environ.setdefault("SDL_VIDEODRIVER", "dummy")

import pygame
import pytest

from game.client.battle.screen import Battle
from game.client.window import Window
from game.files.library import open_game
from tests.systems import home_at


class Player:
    """Someone at the window, who has only a mouse, a keyboard and eyes."""

    def __init__(self, folder, size=(1600, 900), settings=None):
        self.folder = folder
        self.window = Window(size, settings)
        self.app = self.window.app
        pygame.event.clear()
        self.wait()

    @property
    def spots(self):
        return {spot.id: spot for spot in self.app.canvas.spots}

    @property
    def words(self):
        """All that can be read on the top screen, as one line."""
        return " ".join(word for text, _ in self.app.canvas.texts for word in text.split())

    @property
    def screen(self):
        return self.app.top

    @property
    def battle(self):
        return next(screen for screen in reversed(self.app.screens) if isinstance(screen, Battle))

    @property
    def mode(self):
        return self.battle.console.mode

    @property
    def camera(self):
        return self.battle.viewport.camera

    @property
    def stage(self):
        return self.battle.viewport.stage

    @property
    def hint(self):
        return self.mode.hint.text if self.mode.hint else ""

    @property
    def warning(self):
        warning = self.battle.console.warning
        return warning.text if warning else ""

    def plugin(self, kind):
        return next((each for each in self.battle.console.plugins if isinstance(each, kind)), None)

    @property
    def game(self):
        return self.battle.match.game

    @property
    def state(self):
        return self.game.state

    def wait(self, seconds=1 / 60):
        self.window.step(seconds)
        # How much a frame puts off depends on the clock, and a test must not.
        while not self.app.canvas.is_finished:
            self.window.step(0)

    def settle(self):
        """Let the animations and the camera come to rest."""
        self.wait(30)
        self.wait()

    def post(self, kind, **facts):
        pygame.event.post(pygame.Event(kind, **facts))

    def play(self, scenario, seed=1):
        """Open a bundled scenario, or one given as TOML."""
        if "\n" in scenario:
            path = self.folder / "scenario.toml"
            path.write_text(scenario, encoding="utf-8")
            scenario = str(path)
        self.app.go.play(open_game(scenario, seed))
        self.wait()

    def pixel(self, target):
        """The pixel of a spot's id, or of a point on the board in squares."""
        at = (
            self.spots[target].rect.center
            if isinstance(target, str)
            else self.battle.viewport.camera.to_screen(target)
        )
        return tuple(round(value * self.app.canvas.scale) for value in at)

    def show_players(self):
        """Open the player window, and return it."""
        self.app.toggle_player_window()
        self.wait()
        return self.window.players

    def point(self, target):
        self.post(pygame.MOUSEMOTION, pos=self.pixel(target), rel=(0, 0), buttons=(0, 0, 0))
        self.wait()
        self.wait()

    def click(self, target, button=pygame.BUTTON_LEFT):
        at = self.pixel(target)
        self.post(pygame.MOUSEMOTION, pos=at, rel=(0, 0), buttons=(0, 0, 0))
        self.post(pygame.MOUSEBUTTONDOWN, pos=at, button=button)
        self.post(pygame.MOUSEBUTTONUP, pos=at, button=button)
        self.wait()

    def drag(self, start, end, button=pygame.BUTTON_LEFT):
        """From one pixel to another."""
        self.post(pygame.MOUSEBUTTONDOWN, pos=start, button=button)
        self.post(pygame.MOUSEMOTION, pos=end, rel=(0, 0), buttons=(1, 0, 0))
        self.post(pygame.MOUSEBUTTONUP, pos=end, button=button)
        self.wait()

    def wheel(self, steps):
        self.post(pygame.MOUSEWHEEL, x=0, y=steps)
        self.wait()

    def key(self, key, mod=0):
        self.post(pygame.KEYDOWN, key=key, mod=mod, unicode="")
        self.post(pygame.KEYUP, key=key, mod=mod, unicode="")
        self.wait()

    def type(self, text):
        for letter in text:
            self.post(pygame.TEXTINPUT, text=letter)
        self.wait()


@pytest.fixture
def player(tmp_path, monkeypatch):
    monkeypatch.setattr("game.files.folders.user_data_path", lambda *_, **__: tmp_path / "user")
    # The lab exports from another process, which the line above does not reach.
    for name, value in home_at(tmp_path / "elsewhere").items():
        monkeypatch.setenv(name, value)
    player = Player(tmp_path)
    yield player
    player.window.close()
