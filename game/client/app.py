"""The ways from one screen to another, and what outlasts them."""

import pygame

from game.client.context import Context
from game.client.menu.screen import Menu
from game.client.routes import Routes
from game.client.ui.canvas import ALLOWANCE
from game.client.ui.keyboard import cap
from game.client.ui.screen import Screen
from game.client.ui.widgets import tooltip
from game.files.settings import SettingsFile, Speed
from game.paint.scenery import decoded

_NOTICE_SECONDS = 1.5


class App(Context):
    """The game on any surface. The menu is always its first screen."""

    def __init__(self, surface: pygame.Surface, settings: SettingsFile | None = None) -> None:
        """With no `settings` it has the defaults, and keeps no change."""
        super().__init__(surface, settings)
        self.go = Routes(self)
        self._has_reported = self._has_closed_a_screen = False
        self._mute_notice_left = 0.0
        self._apply_preferences()
        self.open(Menu(self))

    def handle(self, event: pygame.Event) -> None:
        super().handle(event)
        if event.type == pygame.KEYDOWN and event.key == pygame.K_F11 and not self.is_repeating:
            self.preferences.full_screen = not self.preferences.full_screen
        elif event.type == pygame.KEYDOWN and event.key == pygame.K_F9 and not self.is_repeating:
            self.preferences.mute, self._mute_notice_left = not self.preferences.mute, _NOTICE_SECONDS
        elif event.type == pygame.WINDOWFOCUSGAINED:
            self.notice_new_content()

    def frame(self, seconds: float) -> bool:
        self._apply_preferences()
        while self.waiting:
            self.open(self.waiting.pop())
        if self.settings:
            self.settings.keep()
            if self.settings.problem and not self._has_reported:
                self._has_reported = True
                told = f"{self.settings.problem}\nYou can play on, but changes will last only until you quit."
                self.tell("Settings are not being kept", told)
        self._tell_of_skipped_content()
        if self._mute_notice_left:
            self._mute_notice_left = max(0, self._mute_notice_left - seconds)
            self.redraw()
        has_drawn = super().frame(seconds)
        # Not before a frame, since the last one's spots lead to the screens that have closed.
        if self._has_closed_a_screen and has_drawn:
            self._has_closed_a_screen = False
            decoded.let_go(keep_latest=_has_page(self.screens[1:]))
        return has_drawn

    def serve_guests(self, seconds: float) -> None:
        if self.hosting:
            from game.client.hosting.serving import serve

            serve(self, self.hosting, seconds)

    def draw(self, allowance: float = ALLOWANCE, for_a_click: bool = False) -> None:
        super().draw(allowance, for_a_click)
        if self._mute_notice_left:
            text = f"Sound off. {cap('F9')} turns it on." if self.preferences.mute else "Sound on"
            tooltip(self.canvas, text, pygame.FRect(self.canvas.rect.centerx, 140, 0, 0))

    def close_to(self, depth: int) -> None:
        self._has_closed_a_screen |= _has_page(self.screens[depth:])
        super().close_to(depth)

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
