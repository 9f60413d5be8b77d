"""Playing a game on a stage: people's moves, the computer's, and undo. The battle screen shows it."""

from abc import abstractmethod
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from game.client.battle.attempt import MoveAttempt
from game.client.battle.autoplay import BEAT, Autoplay, Stumped
from game.client.battle.session import Session
from game.client.battle.view import Intent, View
from game.client.board.stage import Stage
from game.client.context import Context
from game.client.ui.screen import Message, Screen
from game.client.ui.widgets import Action
from game.files.saving.saves import Autosaver, new_autosave_path
from game.paint.scenery import give_way
from game.rules.commands import Amendment, GmCommand, GmPlayer
from game.rules.game import Game
from game.rules.refusal import Refusal
from game.rules.rolls.caller import Question
from game.rules.units.players import Player
from game.words.refusals import explain

_WARNING_SECONDS = 5.0


class Notice(str):
    """News that is shown where a warning would be, but is no cause for alarm."""


class Play(Screen):
    view: View

    def __init__(self, app: Context, game: Game, save: Path | None, autosave: bool) -> None:
        super().__init__(app)
        self.app, self.preferences = app, app.preferences
        self.session = Session(
            game, Autosaver(save or new_autosave_path(game.state.name), give_way) if autosave else None
        )
        self._owes_initiative = autosave and self.session.owes_initiative
        if not (game.can_undo or game.undone or self._owes_initiative):
            self.session.run(self.session.attempt((), self.preferences.skip_idle))
        self.stage = Stage(game.state)
        self.warning, self._warning_left = "", _WARNING_SECONDS
        self.autoplay, self._rest = Autoplay(app.thinker), 0.0
        self.autoplay.warm_up(game.state)

    def act(self, intent: Intent) -> None:
        """Play an intent, or say why it cannot be played and change nothing."""
        if not intent:
            return
        if refusal := self._forbids(intent) or self.view.preview(intent).card.refusal:
            self.warn(refusal)
        else:
            self._play(intent)

    def undo(self) -> None:
        """Step back to a person's move. With no person playing, step back one move and pause."""
        self.autoplay.lend(None)
        self.session.undo()
        self.autoplay.paused = self._is_watching()
        self.stage.cut_to(self.session.state)
        self._refresh()

    def redo(self) -> None:
        played = len(self.session.game.moves)
        self.session.redo()
        self.autoplay.paused = bool(self.session.game.undone) and self._is_watching()
        self._animate(played)

    def amend(self, number: int, amendment: Amendment) -> None:
        """Change a roll of a move. Any made since it are taken back."""
        self._try(self.session.attempt((amendment,), self.preferences.skip_idle, first=number + 1))

    def abandon(self) -> None:
        """Give up a move that was waiting for real dice."""
        self.autoplay.paused = self._is_watching()
        self.stage.cut_to(self.session.state)
        self._refresh(follow=False)

    def warn(self, text: str) -> None:
        self.warning, self._warning_left = text, _WARNING_SECONDS

    def toggle_pause(self) -> None:
        self.autoplay.paused = not self.autoplay.paused
        self._refresh(follow=False)

    def lend_turn(self) -> None:
        self.autoplay.lend(self.view.state)
        self._refresh(follow=False)

    def take_over(self) -> None:
        state = self.view.state
        self.autoplay.lend(None)
        if state.actor and state.style_of(state.actor):
            self._play((GmPlayer(state.actor.name, Player.HUMAN),))
        self._refresh()

    def rescue(self) -> str | None:
        path = self.session.rescue()
        return f"Your game is saved in {path}" if path else None

    def delays_quitting(self) -> bool:
        def give_up() -> None:
            # The editor beneath may have a question of its own.
            self.session.autosaver = None
            self.app.quit()

        if question := self._if_unsaved((("Quit anyway", give_up), ("Back to the game", None))):
            self.app.open(question)
        return question is not None

    def closed(self) -> None:
        answers = ("Let it go", None), ("Back to the game", partial(self.app.go.play, self.session.game))
        if question := self._if_unsaved(answers):
            self.app.waiting.append(question)

    def play_back(self, seconds: float) -> bool:
        """Let the animations and the camera move on, and say whether there is anything new to draw."""
        return self.stage.update(seconds, self.preferences.speed) | self.view.camera.update(seconds)

    def update(self, seconds: float) -> bool:
        if self._owes_initiative:
            self._owes_initiative = False
            self._try(self.session.attempt((None,), self.preferences.skip_idle, first=0))
            return True
        busy = self.play_back(seconds)
        self._rest = 0 if self.stage.event else self._rest + seconds * self.preferences.speed
        busy |= self._play_by_itself()
        autosaver = self.session.autosaver
        if autosaver and autosaver.error and not self.warning:
            self.warn(f"Autosave failed. {autosaver.error}")
        if autosaver and autosaver.kept:
            told = f"This game now autosaves in place of what was there before.\n{autosaver.kept}"
            self.app.open(Message(self.app, "The old file is kept", told))
            autosaver.kept, busy = "", True
        if self.warning:
            self._warning_left -= seconds
            self.warning, busy = self.warning if self._warning_left > 0 else "", True
        return busy

    @abstractmethod
    def _refresh(self, follow: bool = True) -> None:
        """The game has changed, and `view` must catch up."""

    @abstractmethod
    def _ask(self, attempt: MoveAttempt, question: Question) -> None:
        """Ask for a roll of real dice."""

    @abstractmethod
    def _is_ruling(self) -> bool:
        """Whether the game master is in the middle of something, which the computer waits for."""

    def _if_unsaved(self, answers: Sequence[tuple[str, Action | None]]) -> Message | None:
        """Try the autosave once more. If it fails, the only copy of the game is this one."""
        autosaver = self.session.autosaver
        if autosaver:
            autosaver.flush()
        if not (autosaver and autosaver.error and self.session.game.can_undo):
            return None
        text = f"{autosaver.error}\nIn the game, Ctrl+S saves it somewhere else."
        return Message(self.app, "This game is not saved", text, answers)

    def _play_by_itself(self) -> bool:
        try:
            decision = self.autoplay.decision(self.session.state)
        except Stumped as fault:
            self._refresh(follow=False)
            self.warn(f"The computer stopped. Press Play to try again, or Take over. ({fault})")
            return True
        if decision is None or self._rest < BEAT or self._is_ruling():
            return False
        self._play((decision.command,), decision.reason)
        return True

    def _is_watching(self) -> bool:
        return self.autoplay.style(self.session.state) is not None

    def _forbids(self, intent: Intent) -> str | None:
        """Why a person may not make a move that the rules would allow."""
        if self.view.watching and not isinstance(intent[0], GmCommand):
            return "The computer is playing this turn. Take over to play it yourself."
        return None

    def _play(self, intent: Intent, reason: str = "") -> None:
        self._try(self.session.attempt(intent, self.preferences.skip_idle, reason))

    def _try(self, attempt: MoveAttempt) -> None:
        """Play an attempt as far as its dice allow, and ask for the roll that stops it."""
        game, shown, question, self.warning = self.session.game, len(attempt.events), None, ""
        if not shown and attempt.first < len(game.moves):
            self.stage.cut_to(game.states[attempt.first])
        try:
            question = self.session.run(attempt)
        except Refusal as refused:
            self.warn(explain(refused))
        if question is None:
            self._animate(attempt.first, shown)
            return
        self.stage.add(attempt.events[shown:])
        self._ask(attempt, question)

    def _animate(self, played: int, shown: int = 0) -> None:
        """Show the moves made since there were so many, but for the events `shown`. Others are cut short."""
        self.stage.catch_up()
        self._rest = 0
        game = self.session.game
        moves, turn = game.moves[played:], game.states[played].turn
        self.stage.add([event for move in moves for event in move.events][shown:])
        # The game master is looking at what was ruled on, which may be far from whoever acts.
        is_ruling = bool(moves) and all(isinstance(move.command, GmCommand) for move in moves)
        self._refresh(follow=not (is_ruling and game.state.turn.creature == turn.creature))
