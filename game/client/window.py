"""The game's own window, and the loop that routes events to it and to the player window."""

import gc
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import perf_counter
from typing import TYPE_CHECKING

import pygame

from game.client.app import App
from game.client.rescue import recover
from game.client.ui.canvas import DESIGN
from game.client.ui.shell import fill_screen
from game.files.settings import SettingsFile
from game.paint import art, scenery

if TYPE_CHECKING:
    from game.client.players.window import PlayerWindow

FRAME_RATE = 60
LEAST_WINDOW = (1100, 620)
_BARS = 80
"""About the height of a title bar and a task bar."""
_LEAST_SERVING, _MOST_SERVING = 0.002, 0.012
_HEADLESS = ("offscreen", "dummy")


@contextmanager
def _uncollected() -> Iterator[None]:
    """The collector would strike in just those frames that have most to do. Now it runs between them."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


class NoDisplay(Exception):
    """There is no screen to open a window on."""


class Window:
    """The app says which windows there should be and whether each fills its screen, and this makes it so."""

    def __init__(self, size: tuple[int, int] | None = None, settings: SettingsFile | None = None) -> None:
        try:
            pygame.display.init()
        except pygame.error as error:
            raise NoDisplay from error
        # With no display SDL quietly picks a driver that shows nothing.
        if pygame.display.get_driver() in _HEADLESS and "SDL_VIDEODRIVER" not in os.environ:
            raise NoDisplay
        opening, is_cramped = (size, False) if size else _opening_size()
        self._window = pygame.Window("Full Tilt", opening, resizable=True, maximized=is_cramped)
        self._window.minimum_size = LEAST_WINDOW
        self._window.set_icon(art.logo(64))
        pygame.key.set_repeat(320, 45)
        self.app = App(self._window.get_surface(), settings)
        self.players: PlayerWindow | None = None
        self._is_full = False
        self._display = 0

    @scenery.frame()
    @_uncollected()
    def step(self, seconds: float) -> None:
        """Take the waiting events, and show one frame."""
        app = self.app
        self._match_app()
        events = pygame.event.get()
        own = [event for event in events if self._owns(event)]
        if self._window.get_surface().size != app.canvas.surface.size or any(
            event.type == pygame.WINDOWSIZECHANGED for event in own
        ):
            app.resize(self._window.get_surface())
        for event in own:
            if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
                app.quit()
            elif event.type == pygame.WINDOWDISPLAYCHANGED:
                self._display = event.display_index
            else:
                app.handle(event)
        if has_drawn := app.frame(seconds):
            self._window.flip()
        if self.players:
            self.players.step(events, seconds, is_late=has_drawn and app.canvas.is_busy)

    @scenery.frame()
    @_uncollected()
    def serve_guests(self, frame_took: float = 0) -> None:
        """In what is left before the next frame is due."""
        self.app.serve_guests(max(_LEAST_SERVING, _MOST_SERVING - frame_took))

    def resize(self, size: tuple[int, int]) -> None:
        self._window.size = size

    def run(self) -> None:
        """Until the user quits. An unexpected error leads back to the menu, unless that fails too."""
        clock, has_just_failed = pygame.Clock(), False
        try:
            while self.app.running:
                try:
                    seconds, began = min(0.1, clock.tick(FRAME_RATE) / 1000), perf_counter()
                    self.step(seconds)
                    self.serve_guests(perf_counter() - began)
                    self.app.speaker.tend()
                except Exception as error:
                    if has_just_failed:
                        raise SystemExit(1) from error
                    self.app.player_window_open, has_just_failed = False, True
                    print(recover(self.app, error), file=sys.stderr)
                else:
                    has_just_failed = False
        finally:
            self.close()

    def close(self) -> None:
        self.app.running = False
        self.app.shut_down()
        if self.players:
            self.players.close()
        self._window.destroy()

    def _owns(self, event: pygame.Event) -> bool:
        """Input with no window is left over from a closed one. A file dropped on the dock has none either."""
        window = getattr(event, "window", self._window)
        return window is self._window or (window is None and event.type == pygame.DROPFILE)

    def _match_app(self) -> None:
        app = self.app
        if app.preferences.full_screen != self._is_full:
            self._is_full = app.preferences.full_screen
            fill_screen(self._window, self._is_full)
        if app.player_window_open and not self.players:
            from game.client.players.window import PlayerWindow

            self.players = PlayerWindow(app, self._display)
            if app.player_window_full:
                self._window.focus()
        elif self.players and not app.player_window_open:
            self.players.close()
            self.players = None


def _opening_size() -> tuple[tuple[int, int], bool]:
    """And whether to maximise it, since only the desktop knows the room that its bars leave."""
    width, height = pygame.display.get_desktop_sizes()[0]
    grown = max(1.0, 0.8 * min(width / DESIGN[0], height / DESIGN[1]))
    size = min(width, round(DESIGN[0] * grown)), min(height - _BARS, round(DESIGN[1] * grown))
    return size, size[1] < DESIGN[1]


def launch(start: Callable[[App], object] | None = None) -> None:
    """Open the window at the menu, let `start` lead on from there, and run until it is closed."""
    os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
    # Frames are drawn in software, and handing them to an emulated GPU only costs time.
    if os.environ.get("DISPLAY") and not os.environ.get("WAYLAND_DISPLAY"):
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
    window = Window(settings=SettingsFile())
    if start:
        start(window.app)
    window.run()
