"""What every screen is given: the window's shell, the user's files and choices, and the ways on."""

import multiprocessing
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from contextlib import contextmanager
from functools import cached_property
from typing import TYPE_CHECKING

import pygame

from game.client.navigation import Navigator
from game.client.sound.speaker import Speaker
from game.client.ui.screen import Message, Screen
from game.client.ui.shell import Shell
from game.client.ui.widgets import Action
from game.files import folders
from game.files.content.catalogue import Catalogue
from game.files.content.loading import load_catalogue
from game.files.errors import FileError
from game.files.progress import Progress
from game.files.settings import Preferences, SettingsFile
from game.rules.state import State
from game.words.text import plural

if TYPE_CHECKING:
    from game.web.hosting import Hosting


class Context(Shell):
    go: Navigator

    def __init__(self, surface: pygame.Surface, settings: SettingsFile | None) -> None:
        super().__init__(surface)
        self.settings = settings
        self.preferences = settings.preferences if settings else Preferences()
        self.speaker = Speaker(self.preferences)
        self._skips_told: set[str] = set()
        self.editor: Screen | None = None
        """The editor, while it is open. Games begun from it lead back to it."""
        self.waiting: list[Screen] = []
        """Dialogs left by screens as they closed, to open over whatever comes next."""
        self.player_window_open = self.player_window_full = False
        self.hosting: Hosting | None = None
        """While players are invited."""
        self.shows_invitation = True
        """Whether the player window has its code."""
        self.setting_up: State | None = None
        """The game on the set-up screen, from which guests can choose characters."""
        self._thinker: Executor | None = None
        self._content_changed = _content_changed()

    @cached_property
    def catalogue(self) -> Catalogue:
        """Delete this attribute to have the user's content read again."""
        return load_catalogue()

    def notice_new_content(self) -> None:
        """Another program, such as `fulltilt import`, may have added to the user's content."""
        last, self._content_changed = self._content_changed, _content_changed()
        if last != self._content_changed:
            vars(self).pop("catalogue", None)

    @cached_property
    def progress(self) -> Progress:
        return Progress.read()

    def ask(self, title: str, text: str, answer: str, action: Action) -> None:
        self.open(Message(self, title, text, [("Cancel", None), (answer, action)]))

    def tell(self, title: str, text: str) -> None:
        self.open(Message(self, title, text))

    @contextmanager
    def reporting(self, title: str) -> Iterator[None]:
        """A `FileError` ends the block, and is told under that title."""
        try:
            yield
        except FileError as error:
            self.tell(title, str(error))

    def after_saving(self, kept: str, then: Action | None = None) -> None:
        """Go on, but first say where a file that was replaced is kept."""
        if kept:
            self.open(Message(self, "Saved, and the old file kept", kept, [("OK", then)]))
        elif then:
            then()

    def guard(self, unsaved: str | None, save: Callable[[Action], object], then: Action) -> None:
        """Go on at once if nothing would be lost. `save` is given what to do once it has saved."""
        if unsaved is None:
            then()
        else:
            answers = [("Cancel", None), ("Discard", then), ("Save", lambda: save(then))]
            self.open(Message(self, "Save your work?", unsaved, answers))

    def show_skipped(self, problems: list[FileError]) -> None:
        lines = [str(problem) for problem in problems]
        self._skips_told.update(lines)
        advice = "Nothing in a skipped file is used. Mend it, and start Full Tilt again."
        self.tell(f"Skipped {plural(len(lines), 'broken file')}", "\n".join([advice, *lines]))

    def toggle_player_window(self) -> None:
        self.player_window_open = not self.player_window_open
        self.redraw()

    @property
    def has_audience(self) -> bool:
        """Whether players are watching on screens of their own."""
        return self.player_window_open or self.hosting is not None

    def stop_hosting(self) -> None:
        if self.hosting:
            self.hosting.close()
        self.hosting = None
        self.redraw()

    def thinker(self) -> Executor:
        """The process in which the computer player thinks. It keeps its racing lines from game to game."""
        from game.processes import Background

        self._thinker = self._thinker or Background()
        return self._thinker

    def shut_down(self) -> None:
        self.stop_hosting()
        self.close_to(0)
        if self._thinker or self.speaker.is_on:
            # Quitting does not wait for a racing line that nobody will drive, nor for an audio device.
            for process in multiprocessing.active_children():
                process.terminate()
        self.speaker.close()
        if self._thinker:
            self._thinker.shutdown(cancel_futures=True)


def _content_changed() -> int | None:
    """When a file was last added to the user's content, replaced or removed."""
    folder = folders.content_folder()
    return folder.stat().st_mtime_ns if folder.is_dir() else None
