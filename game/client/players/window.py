"""The player window, for a second screen."""

from collections.abc import Iterable

import pygame

from game.client.battle.audience import players_sides
from game.client.battle.match_screen import MatchScreen
from game.client.battle.screen import Battle
from game.client.board.camera import ZOOM_KEYS
from game.client.context import Context
from game.client.players import banner
from game.client.players.broadcast import Broadcast
from game.client.ui.canvas import ALLOWANCE, Canvas, Memory
from game.client.ui.devices import Devices
from game.client.ui.displays import fill_screen
from game.paint import art
from game.words.refusals import Notice

_DESIGN = (1120, 630)
"""Far fewer design units than the main window has, so that labels can be read across a room."""
_LEAST = (640, 360)
_SHARE = 0.6


class PlayerWindow:
    """Its own keys zoom it and fill the screen, and do nothing else."""

    def __init__(self, app: Context, main_display: int) -> None:
        """It fills a display other than the main window's, if there is one."""
        sizes = pygame.display.get_desktop_sizes()
        display = next((number for number in range(len(sizes)) if number != main_display), 0)
        width, height = sizes[display]
        self.window = pygame.Window(
            "Full Tilt: players",
            (max(_LEAST[0], round(width * _SHARE)), max(_LEAST[1], round(height * _SHARE))),
            # SDL reads the low bits of "centred" as the display to be centred on.
            (pygame.WINDOWPOS_CENTERED | display,) * 2,
            resizable=True,
            allow_high_dpi=True,
        )
        self.window.minimum_size = _LEAST
        self.window.set_icon(art.logo(256))
        app.player_window_full = len(sizes) > 1
        self.broadcast: Broadcast | None = None
        self.canvas = Canvas(self.window.get_surface(), 1)
        """The last frame."""
        self._app, self._memory = app, Memory()
        self._devices = Devices()
        self._is_full = self._is_f11_down = self._sat_out = False
        self._size = 0, 0
        self._link = ""
        self._stale = True
        if isinstance(battle := MatchScreen.topmost(app), Battle):
            sides = players_sides(app.preferences, battle.match.game.start)
            names = ", ".join(side or "units with no side" for side in sides) or "nobody"
            battle.console.inform(
                Notice(f"The player window shows hit points for {names}. Change that in Settings.")
            )

    def step(self, events: Iterable[pygame.Event], seconds: float, is_late: bool = False) -> None:
        """Take those events that are its own, and draw if anything has changed."""
        app, showing = self._app, MatchScreen.topmost(self._app)
        self._devices.pass_time(seconds)
        for event in events:
            if getattr(event, "window", None) is self.window:
                self._handle(self._devices.read(event))
        if app.player_window_full != self._is_full:
            self._is_full, self._stale = app.player_window_full, True
            fill_screen(self.window, self._is_full)
            app.redraw()
        if (showing and showing.match) is not (self.broadcast and self.broadcast.view.match):
            self._show(showing)
        surface = self.window.get_surface()
        scale = min(surface.width / _DESIGN[0], surface.height / _DESIGN[1])
        canvas = Canvas(surface, scale, self._memory)
        canvas.is_animated, canvas.allowance = app.is_animated, ALLOWANCE
        changed = self.broadcast and self.broadcast.update(canvas, seconds)
        hosting = app.hosting
        link = hosting.link(hosting.seating.invitation) if hosting and app.shows_invitation else ""
        self._stale |= link != self._link
        self._link = link
        self._stale |= bool(changed) or surface.size != self._size
        # The two windows share a frame, so this one sits out when the other has had much to do.
        self._sat_out = self._stale and is_late and not self._sat_out
        if self._stale and not self._sat_out:
            if self.broadcast:
                self.broadcast.draw(canvas)
                if link:
                    banner.draw_small_invitation(canvas, link)
            elif link:
                banner.draw_invitation(canvas, link)
            else:
                banner.draw_interval(canvas, self._is_full)
            self.window.flip()
            self.canvas = canvas
            self._stale, self._size = canvas.is_rough or not canvas.is_finished, surface.size

    def close(self) -> None:
        self._show(None)
        self.window.destroy()

    def _show(self, showing: MatchScreen | None) -> None:
        if self.broadcast:
            self.broadcast.close()
        self.broadcast = None
        if showing:
            self.broadcast = Broadcast(showing.match, showing.viewport.liveries, self._app.preferences)
            # The players' own history of the game is as long as the game master's.
            showing.settle_in()
        self._memory, self._stale = Memory(), True

    def _handle(self, event: pygame.Event) -> None:
        app = self._app
        match event.type:
            case pygame.WINDOWCLOSE if app.player_window_open:
                app.toggle_player_window()
            case pygame.WINDOWEXPOSED | pygame.WINDOWSIZECHANGED:
                self._stale = True
            case pygame.KEYDOWN | pygame.KEYUP if event.key == pygame.K_F11:
                down = event.type == pygame.KEYDOWN
                if down and not self._is_f11_down:
                    app.player_window_full = not app.player_window_full
                self._is_f11_down = down
            case pygame.KEYDOWN if event.key == pygame.K_ESCAPE:
                app.player_window_full = False
            case pygame.KEYDOWN if self.broadcast and event.key in ZOOM_KEYS:
                self.broadcast.zoom(ZOOM_KEYS[event.key])
            case pygame.MOUSEWHEEL if self.broadcast and event.y:
                self.broadcast.zoom(1 if event.y > 0 else -1)
