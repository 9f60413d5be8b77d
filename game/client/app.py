"""The ways from one screen to another, and what outlasts them."""

import multiprocessing
import os
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Executor
from functools import cached_property
from pathlib import Path

import pygame

from game.client.scenery import decoded
from game.client.ui.screen import Message, Screen
from game.client.ui.shell import Shell
from game.files.catalogue import Catalogue, load_catalogue
from game.files.errors import FileError
from game.files.lessons import looks_like_lesson
from game.files.library import open_game
from game.files.progress import Progress
from game.files.scenario import Scenario
from game.files.settings import Preferences, SettingsFile, Speed
from game.rules.game import Game
from game.words.text import plural
from game.words.topics import Topic


class NoDisplay(Exception):
    """There is no screen to open a window on."""


class App(Shell):
    """The game on any surface. The menu is always its first screen."""

    def __init__(self, surface: pygame.Surface, settings: SettingsFile | None = None) -> None:
        """With no `settings` it has the defaults, and keeps no change."""
        from game.client.screens.menu import Menu

        super().__init__(surface)
        self.settings = settings
        self.preferences = settings.preferences if settings else Preferences()
        self._has_reported = False
        self._skips_told: set[str] = set()
        self._has_closed_a_screen = False
        self.workshop: Screen | None = None
        """The editor, while it is open. Games begun from it lead back to it."""
        self.waiting: list[Screen] = []
        """Dialogs left by screens as they closed, to open over whatever comes next."""
        self.player_window_open = self.player_window_full = False
        self._thinker: Executor | None = None
        self._apply_preferences()
        self.open(Menu(self))

    @cached_property
    def catalogue(self) -> Catalogue:
        """Delete this attribute to have the user's content read again."""
        return load_catalogue()

    @cached_property
    def progress(self) -> Progress:
        return Progress.read()

    def handle(self, event: pygame.Event) -> None:
        super().handle(event)
        if event.type == pygame.KEYDOWN and event.key == pygame.K_F11 and not self.is_repeating:
            self.preferences.full_screen = not self.preferences.full_screen

    def frame(self, seconds: float) -> bool:
        self._apply_preferences()
        while self.waiting:
            self.open(self.waiting.pop())
        if self.settings:
            self.settings.keep()
            if self.settings.problem and not self._has_reported:
                self._has_reported = True
                told = f"{self.settings.problem}\nYou can play on, but changes will last only until you quit."
                self.open(Message(self, "Settings are not being kept", told))
        self._tell_of_skipped_content()
        has_drawn = super().frame(seconds)
        # Not before a frame, since the last one's spots lead to the screens that have closed.
        if self._has_closed_a_screen and has_drawn:
            self._has_closed_a_screen = False
            decoded.let_go(keep_latest=_has_page(self.screens[1:]))
        return has_drawn

    def close_to(self, depth: int) -> None:
        self._has_closed_a_screen |= _has_page(self.screens[depth:])
        super().close_to(depth)

    def show_rules(self, topic: Topic | None = None) -> None:
        from game.client.school.sheet import Sheet

        self.open(Sheet(self, topic))

    def show_settings(self) -> None:
        from game.client.display.settings import Settings

        self.open(Settings(self))

    def show_skipped(self, problems: list[FileError]) -> None:
        lines = [str(problem) for problem in problems]
        self._skips_told.update(lines)
        advice = "Nothing in a skipped file is used. Mend it, and start Full Tilt again."
        self.open(Message(self, f"Skipped {plural(len(lines), 'broken file')}", "\n".join([advice, *lines])))

    def toggle_player_window(self) -> None:
        self.player_window_open = not self.player_window_open
        self.redraw()

    def play(self, game: Game, save: Path | None = None, centred: bool = False) -> None:
        """Go to the battle screen. It autosaves to `save`, or else to a new file in the user's folder."""
        from game.client.battle.screen import Battle

        self.to_menu()
        self.open(Battle(self, game, save, centred=centred))

    def replay(self, game: Game) -> None:
        """Show a played game from its start, over the present screen."""
        from game.client.replay.screen import Replay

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
            # The user may have changed their content along with the file.
            self.catalogue = load_catalogue()
            game = open_game(str(path), catalogue=self.catalogue)
        except FileError as error:
            self.open(Message(self, "That file does not open", str(error)))
        else:
            self.play(game, path if in_place else None)

    def edit(self, source: Path | Scenario | None = None) -> None:
        """Go to the editor, with a scenario, a map or a picture if one is given."""
        from game.client.editor.screen import open_editor

        open_editor(self, source)

    @property
    def way_back(self) -> str:
        """Where `to_menu` leads."""
        return "Editor" if self.workshop else "Main menu"

    def to_menu(self) -> None:
        self.close_to(self.screens.index(self.workshop) + 1 if self.workshop else 1)

    def _tell_of_skipped_content(self) -> None:
        """Once for each file, over the first screen that would go without it. The menu has its own notice."""
        if self.top is self.screens[0] or self.top.is_dialog:
            return
        if news := [each for each in self.catalogue.problems if str(each) not in self._skips_told]:
            self.show_skipped(news)

    def _apply_preferences(self) -> None:
        self.rescale(self.preferences.scale / 100)
        self.is_animated = self.preferences.speed is not Speed.NONE


def _has_page(screens: list[Screen]) -> bool:
    """Whether any is more than a dialog."""
    return not all(screen.is_dialog for screen in screens)


def launch(start: Callable[[App], object] | None = None) -> None:
    """Open the window at the menu, let `start` lead on from there, and run until it is closed."""
    from game.client.window import Window

    os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
    # Frames are drawn in software, and handing them to an emulated GPU only costs time.
    if os.environ.get("DISPLAY") and not os.environ.get("WAYLAND_DISPLAY"):
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
    window = Window(settings=SettingsFile())
    if start:
        start(window.app)
    window.run()
