"""The game that is on show in the main window, whether it is being played or replayed."""

from dataclasses import dataclass
from typing import Self

from game.client.battle.screen import Battle
from game.client.board.stage import Stage
from game.client.context import Context
from game.client.replay.screen import Replay
from game.paint.liveries import Liveries
from game.rules.game import Game


@dataclass(frozen=True, slots=True)
class Showing:
    screen: Battle | Replay
    game: Game
    stage: Stage
    liveries: Liveries

    @property
    def withholds_result(self) -> bool:
        """A replay of a game keeps its result back too, until that is confirmed."""
        battles = (screen for screen in self.screen.app.screens if isinstance(screen, Battle))
        return any(battle.withholds_result and battle.session.game is self.game for battle in battles)

    @classmethod
    def of(cls, app: Context) -> Self | None:
        """The topmost, whatever other screens lie over it."""
        for screen in reversed(app.screens):
            if isinstance(screen, Battle):
                return cls(screen, screen.session.game, screen.stage, screen.liveries)
            if isinstance(screen, Replay):
                return cls(screen, screen.reel.game, screen.scene.stage, screen.scene.liveries)
        return None
