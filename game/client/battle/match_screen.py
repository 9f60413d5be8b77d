"""What the battle and the replay share: a match on show, which the player window shows too."""

import gc

from game.client.board.tableau import Tableau
from game.client.board.viewport import Viewport
from game.client.context import Context
from game.client.ui.screen import Screen
from game.files.settings import Preferences
from game.view.view import View


class MatchScreen(Screen):
    def __init__(self, app: Context, view: View, viewport: Viewport, preferences: Preferences) -> None:
        super().__init__(app)
        self.app, self.view, self.viewport, self.match = app, view, viewport, view.match
        self.tableau, self.preferences = Tableau(view.terrain), preferences
        viewport.stage.preferences, viewport.stage.sound = app.preferences, app.speaker.play

    @staticmethod
    def topmost(app: Context) -> "MatchScreen | None":
        """Whatever other screens lie over it."""
        return next((screen for screen in reversed(app.screens) if isinstance(screen, MatchScreen)), None)

    def settle_in(self) -> None:
        """A long game's history is millions of objects, and the collector would stall frames to walk them."""
        gc.freeze()

    def closed(self) -> None:
        # One underneath still wants its history left alone.
        if self.topmost(self.app) is None:
            gc.unfreeze()
            if self.app.running:
                # Or the next would freeze the remains of earlier screens again, and they would pile up.
                gc.collect()
