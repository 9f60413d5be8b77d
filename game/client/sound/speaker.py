"""The window's end of the sound process. Even looking for a device would stall a frame."""

from concurrent.futures import Executor, Future
from time import time

from game.files.settings import Preferences
from game.view.cues import Sound


class Speaker:
    """It is silent until it has been tended, which only the main window's own loop does."""

    def __init__(self, preferences: Preferences) -> None:
        self._preferences = preferences
        self.has_no_device = False
        self._process: Executor | None = None
        self._opening: Future[None] | None = None

    @property
    def is_on(self) -> bool:
        return self._process is not None

    def tend(self) -> None:
        """Start the process once sound is wanted, and end it if it finds no device."""
        if self._opening is None and not self._preferences.mute:
            from game.client.sound import mixing
            from game.processes import Background

            self._process = Background()
            self._opening = self._process.submit(mixing.prepare)
        elif self._process and self._opening and self._opening.done() and self._opening.exception():
            self._process.shutdown(wait=False)
            self._process, self.has_no_device = None, True

    def play(self, sound: Sound) -> None:
        if self._process and not self._preferences.mute:
            from game.client.sound import mixing

            # Squaring it makes equal steps of the volume sound about equal.
            self._process.submit(mixing.play, sound, (self._preferences.volume / 100) ** 2, time())

    def close(self) -> None:
        if self._process:
            self._process.shutdown(cancel_futures=True)
        self._process = None
