"""The window, and the ways from one screen to another."""

import multiprocessing
import os
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Executor
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import pygame

from game.client import art, scenery
from game.client.ui.canvas import DESIGN
from game.client.ui.screen import Message, Screen
from game.client.ui.shell import Shell
from game.files.catalogue import Catalogue, load_catalogue
from game.files.errors import FileError
from game.files.lessons import looks_like_lesson
from game.files.library import open_game
from game.files.progress import Progress
from game.rules.game import Game
from game.words.topics import Topic

FRAME_RATE = 60
LEAST_WINDOW = (1100, 620)
_HEADLESS = ("offscreen", "dummy")


class NoDisplay(Exception):
    """There is no screen to open a window on."""


@dataclass(slots=True)
class Preferences:
    """Choices that last from one battle to the next."""

    follow: bool = True
    skip_idle: bool = True
    log: bool = True
    minimap: bool = True
    reach: bool = False
    free_steering: bool = True
    """A vehicle's reach overlay, which is how it steers by mouse."""
    speed: int = 1

    def next_speed(self) -> None:
        self.speed = {1: 2, 2: 4}.get(self.speed, 1)


class App(Shell):
    """The game on any surface. The menu is always its first screen."""

    def __init__(self, surface: pygame.Surface) -> None:
        from game.client.screens.menu import Menu

        super().__init__(surface)
        self.preferences = Preferences()
        self.workshop: Screen | None = None
        """The editor, while it is open. Games begun from it lead back to it."""
        self.player_window_open = False
        self._thinker: Executor | None = None
        self.open(Menu(self))

    @cached_property
    def catalogue(self) -> Catalogue:
        """Delete this attribute to have the user's content read again."""
        return load_catalogue()

    @cached_property
    def progress(self) -> Progress:
        return Progress.read()

    def show_rules(self, topic: Topic | None = None) -> None:
        from game.client.school.sheet import Sheet

        self.open(Sheet(self, topic))

    def show_settings(self) -> None:
        self.open(Message(self, "Settings", ""))

    def toggle_player_window(self) -> None:
        self.player_window_open = not self.player_window_open

    def play(self, game: Game, save: Path | None = None, centred: bool = False) -> None:
        """Go to the battle screen. It autosaves to `save`, or else to a new file in the user's folder."""
        from game.client.battle.screen import Battle

        self.to_menu()
        self.open(Battle(self, game, save, centred=centred))

    def replay(self, game: Game) -> None:
        """Show a played game from its start, over the present screen. It rewinds the game given."""
        from game.client.battle.replay import Replay

        self.open(Replay(self, game))

    def thinker(self) -> Executor:
        """The process in which the computer player thinks. It keeps its racing lines from game to game."""
        from game.processes import Pool

        if self._thinker:
            try:
                self._thinker.submit(bool)
            except BrokenExecutor:
                self._thinker = None
        self._thinker = self._thinker or Pool(1)
        return self._thinker

    def shut_down(self) -> None:
        self.close_to(0)
        if self._thinker:
            # Quitting does not wait for a racing line that nobody will drive.
            for process in multiprocessing.active_children():
                process.terminate()
            self._thinker.shutdown(cancel_futures=True)

    def load(self, path: Path, in_place: bool = False) -> None:
        """Play a save or a scenario. Only `in_place` lets autosaves go to that same file."""
        if looks_like_lesson(path):
            from game.client.school.lesson import start_lesson

            start_lesson(self, path)
            return
        try:
            game = open_game(str(path))
        except FileError as error:
            self.open(Message(self, "That file does not open", str(error)))
        else:
            self.play(game, path if in_place else None)

    def edit(self, path: Path | None = None) -> None:
        """Go to the editor, with a scenario, a map or a picture if one is given."""
        from game.client.editor.screen import open_editor

        open_editor(self, path)

    @property
    def way_back(self) -> str:
        """Where `to_menu` leads."""
        return "Editor" if self.workshop else "Main menu"

    def to_menu(self) -> None:
        self.close_to(self.screens.index(self.workshop) + 1 if self.workshop else 1)


class Window:
    def __init__(self, size: tuple[int, int] | None = None) -> None:
        try:
            pygame.display.init()
        except pygame.error as error:
            raise NoDisplay from error
        # With no display SDL quietly picks a driver that shows nothing.
        if pygame.display.get_driver() in _HEADLESS and "SDL_VIDEODRIVER" not in os.environ:
            raise NoDisplay
        self._window = pygame.Window("Full Tilt", size or _opening_size(), resizable=True)
        self._window.minimum_size = LEAST_WINDOW
        self._window.set_icon(art.logo(64))
        pygame.key.set_repeat(320, 45)
        self.app = App(self._window.get_surface())

    @scenery.frame()
    def step(self, seconds: float) -> None:
        """Take the waiting events, and show one frame."""
        app = self.app
        events = pygame.event.get()
        if self._window.get_surface().size != app.canvas.surface.size or any(
            event.type == pygame.WINDOWSIZECHANGED for event in events
        ):
            app.resize(self._window.get_surface())
        for event in events:
            if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
                app.quit()
            elif getattr(event, "window", None) in (None, self._window):
                app.handle(event)
        if app.frame(seconds):
            self._window.flip()

    def resize(self, size: tuple[int, int]) -> None:
        self._window.size = size

    def run(self) -> None:
        clock = pygame.Clock()
        try:
            while self.app.running:
                self.step(min(0.1, clock.tick(FRAME_RATE) / 1000))
        finally:
            self.close()

    def close(self) -> None:
        self.app.shut_down()
        self._window.destroy()


def launch(start: Callable[[App], object] | Game | None = None, save: Path | None = None) -> None:
    """Open the window, on a game or at the menu, and run until it is closed."""
    os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
    # Frames are drawn in software, and handing them to an emulated GPU only costs time.
    if os.environ.get("DISPLAY") and not os.environ.get("WAYLAND_DISPLAY"):
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
    window = Window()
    if isinstance(start, Game):
        window.app.play(start, save, centred=True)
    elif start:
        start(window.app)
    window.run()


def _opening_size() -> tuple[int, int]:
    width, height = pygame.display.get_desktop_sizes()[0]
    grown = max(1.0, 0.8 * min(width / DESIGN[0], height / DESIGN[1]))
    return min(width, round(DESIGN[0] * grown)), min(height, round(DESIGN[1] * grown))
