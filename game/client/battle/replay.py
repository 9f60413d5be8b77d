"""The battle screen, showing a game that has already been played."""

from game.client.app import App
from game.client.battle.autoplay import BEAT
from game.client.battle.modes.mode import Mode
from game.client.battle.offers import Offer
from game.client.battle.screen import Battle
from game.client.battle.view import Intent
from game.rules.game import Game


class Replay(Battle):
    """It plays a game's moves again from its start, and saves nothing."""

    def __init__(self, app: App, game: Game) -> None:
        while game.undo():
            pass
        super().__init__(app, game, autosave=False)

    def undo(self) -> None:
        self.session.game.undo()
        self.autoplay.paused = True
        self.stage.cut_to(self.session.state)
        self._refresh()

    def redo(self) -> None:
        self.autoplay.paused = True
        self._step()

    def _step(self) -> None:
        played = len(self.session.game.moves)
        self.session.game.redo()
        self._animate(played)

    def _is_watching(self) -> bool:
        return True

    def _forbids(self, intent: Intent) -> str:
        return "This is a replay. Play on from here to make moves of your own."

    def _play_by_itself(self) -> bool:
        due = self._rest >= BEAT and bool(self.session.game.undone) and not self.autoplay.paused
        if due:
            self._step()
        return due

    def _watching_offers(self) -> list[Offer]:
        game = self.session.game
        return [
            self._pause_offer(),
            Offer(
                "play-on",
                "Play on from here",
                "person",
                action=lambda: self.app.play(Game(game.start, game.seed, game.moves)),
            ),
            Offer("back", "Back", "back", action=self.close),
        ]

    def _usual_mode(self) -> Mode:
        game = self.session.game
        return Mode(
            self.view, f"Replay: move {len(game.moves) - 1} of {len(game.moves) + len(game.undone) - 1}"
        )
