"""Telling the user whenever the autosave is not simply keeping their game."""

from collections.abc import Sequence
from functools import partial

from game.client.battle.console import Console
from game.client.battle.plugin import Plugin
from game.client.context import Context
from game.client.ui.keyboard import cap
from game.client.ui.screen import Message
from game.client.ui.widgets import Action
from game.words.refusals import Notice


class Autosaving(Plugin):
    def __init__(self, app: Context, console: Console) -> None:
        self._app, self._console, self._match = app, console, console.match

    def update(self, seconds: float) -> bool:
        autosaver = self._match.autosaver
        if autosaver and autosaver.error and not self._console.warning:
            self._console.warn(Notice(f"Autosave failed. {autosaver.error}"))
            return True
        if autosaver and autosaver.kept:
            told = f"This game now autosaves in place of what was there before.\n{autosaver.kept}"
            self._app.tell("The old file is kept", told)
            autosaver.kept = ""
            return True
        return False

    def delays_quitting(self) -> bool:
        def give_up() -> None:
            # The editor beneath may have a question of its own.
            self._match.autosaver = None
            self._app.quit()

        if question := self._if_unsaved((("Quit anyway", give_up), ("Back to the game", None))):
            self._app.open(question)
        return question is not None

    def closed(self) -> None:
        answers = ("Let it go", None), ("Back to the game", partial(self._app.go.play, self._match.game))
        if question := self._if_unsaved(answers):
            self._app.waiting.append(question)

    def _if_unsaved(self, answers: Sequence[tuple[str, Action | None]]) -> Message | None:
        """Try the autosave once more. If it fails, the only copy of the game is this one."""
        autosaver = self._match.autosaver
        if autosaver:
            autosaver.flush()
        if not (autosaver and autosaver.error and self._match.game.can_undo):
            return None
        text = f"{autosaver.error}\nIn the game, {cap('Ctrl+S')} saves it somewhere else."
        return Message(self._app, "This game is not saved", text, answers)
