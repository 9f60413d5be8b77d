"""The game's own window, and the loop that routes events to it and to the player window."""

import os
import sys
from collections.abc import Callable
from time import perf_counter
from typing import TYPE_CHECKING

import pygame

from game.client.app import App
from game.client.rescue import recover
from game.client.ui import displays, keyboard
from game.client.ui.canvas import DESIGN
from game.client.ui.devices import Devices
from game.files.settings import SettingsFile
from game.garbage import uncollected
from game.paint import art, scenery

if TYPE_CHECKING:
    from game.client.players.window import PlayerWindow

FRAME_RATE = 60
LEAST_WINDOW = (1100, 620)
_BARS = 80
"""About the height of a title bar and a task bar."""
_LEAST_SERVING, _MOST_SERVING = 0.002, 0.012
_HEADLESS = ("offscreen", "dummy")


class NoDisplay(Exception):
    """There is no screen to open a window on."""


class Window:
    """The app says which windows there should be and whether each fills its screen, and this makes it so."""

    def __init__(self, size: tuple[int, int] | None = None, settings: SettingsFile | None = None) -> None:
        _start_video()
        self._open(*((size, False) if size else _opening_size()))
        self.app = App(self._window.get_surface(), settings)
        self.players: PlayerWindow | None = None
        self._displays = displays.attached()

    @property
    def density(self) -> float:
        """Pixels to each point of the desktop: 2 on a Retina screen."""
        return self._window.get_surface().width / self._window.size[0]

    @scenery.frame()
    @uncollected()
    def step(self, seconds: float) -> None:
        """Take the waiting events, and show one frame. The collector, which would stall it, waits."""
        app = self.app
        self._match_app()
        events = pygame.event.get()
        own = [event for event in events if self._owns(event)]
        surface, density = self._window.get_surface(), self.density
        is_resized = any(event.type == pygame.WINDOWSIZECHANGED for event in own)
        if is_resized or surface.size != app.canvas.surface.size or density != app.density:
            app.resize(surface, density)
        self._devices.pass_time(seconds)
        for event in own:
            if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
                app.quit()
            elif event.type == pygame.WINDOWDISPLAYCHANGED:
                self._display = event.display_index
            elif event.type == pygame.KEYMAPCHANGED:
                keyboard.forget_layout()
                app.repaint()
            else:
                app.handle(self._devices.read(event, density))
        if has_drawn := app.frame(seconds):
            self._window.flip()
            self._match_typing()
        if self.players:
            self.players.step(events, seconds, is_late=has_drawn and app.canvas.is_busy)

    @scenery.frame()
    @uncollected()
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
        self._close_players()
        self._window.destroy()

    def _open(self, size: tuple[int, int], is_maximised: bool = False) -> None:
        self._window = pygame.Window(
            "Full Tilt", size, resizable=True, maximized=is_maximised, allow_high_dpi=True
        )
        self._window.minimum_size = LEAST_WINDOW
        self._window.set_icon(art.logo(256))
        self._devices = Devices()
        self._is_full = False
        self._display = 0
        self._typing_at: pygame.Rect | None = None

    def _owns(self, event: pygame.Event) -> bool:
        """Input with no window is left over from a closed one. A file dropped on the dock has none either."""
        window = getattr(event, "window", self._window)
        return window is self._window or (window is None and event.type == pygame.DROPFILE)

    def _match_app(self) -> None:
        app = self.app
        if app.player_window_open and (attached := displays.attached()) != self._displays:
            self._displays = attached
            self._find_displays()
        if app.preferences.full_screen != self._is_full:
            self._is_full = app.preferences.full_screen
            displays.fill_screen(self._window, self._is_full)
        if app.player_window_open and not self.players:
            from game.client.players.window import PlayerWindow

            self.players = PlayerWindow(app, self._display)
            if app.player_window_full:
                self._window.focus()
        elif not app.player_window_open:
            self._close_players()

    def _close_players(self) -> None:
        if self.players:
            self.players.close()
        self.players = None

    def _find_displays(self) -> None:
        """One has been plugged in or pulled out, so the player window must pick its place again."""
        self._close_players()
        if keyboard.IS_MAC:
            size = self._window.size
            self._window.destroy()
            pygame.display.quit()
            _start_video()
            self._open(size)
            self.app.resize(self._window.get_surface(), self.density)

    def _match_typing(self) -> None:
        """An input method takes every letter while it is on, and shows its choices beside the field."""
        field, points = self.app.fields.typing_at, self.app.canvas.scale / self.density
        at = pygame.Rect([round(side * points) for side in field]) if field else None
        if at and not self._typing_at:
            pygame.key.start_text_input()
        if at and at != self._typing_at:
            pygame.key.set_text_input_rect(at)
        if self._typing_at and not at:
            pygame.key.stop_text_input()
        self._typing_at = at


def _start_video() -> None:
    os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
    os.environ.setdefault("SDL_IME_SHOW_UI", "1")
    try:
        pygame.display.init()
    except pygame.error as error:
        raise NoDisplay from error
    driver = pygame.display.get_driver()
    # With no display SDL quietly picks a driver that shows nothing.
    if driver in _HEADLESS and "SDL_VIDEODRIVER" not in os.environ:
        raise NoDisplay
    # Frames are drawn in software, and handing them to an emulated GPU only costs time.
    # A Mac and Wayland have no other way to show them.
    if driver == "x11":
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
    pygame.key.set_repeat(320, 45)
    pygame.key.stop_text_input()
    keyboard.forget_layout()


def _opening_size() -> tuple[tuple[int, int], bool]:
    """And whether to maximise it, since only the desktop knows the room that its bars leave."""
    width, height = pygame.display.get_desktop_sizes()[0]
    grown = max(1.0, 0.8 * min(width / DESIGN[0], height / DESIGN[1]))
    size = min(width, round(DESIGN[0] * grown)), min(height - _BARS, round(DESIGN[1] * grown))
    return size, size[1] < DESIGN[1]


def launch(start: Callable[[App], object] | None = None) -> None:
    """Open the window at the menu, let `start` lead on from there, and run until it is closed."""
    window = Window(settings=SettingsFile())
    if start:
        start(window.app)
    window.run()
