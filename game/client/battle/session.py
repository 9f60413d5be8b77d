"""A game as the window plays it: autosaved, with idle turns skipped and undone together."""

from collections.abc import Iterator, Sequence

from game.files.saves import Autosaver
from game.rules.commands import Command, End
from game.rules.events import Mishapped
from game.rules.game import Game, Move
from game.rules.options import is_idle
from game.rules.state import State
from game.words.log import Entry, entries


class Session:
    def __init__(self, game: Game, autosaver: Autosaver | None) -> None:
        self.game = game
        self.autosaver = autosaver
        self._entries: dict[int, tuple[Move, list[Entry]]] = {}
        self._save()

    @property
    def state(self) -> State:
        return self.game.state

    def play(self, commands: Sequence[Command], skip_idle: bool) -> None:
        """Play a line of moves, stopping at a mishap or at the game's end. It may raise `Refusal`."""
        try:
            for command in commands:
                move = self.game.play(command)
                if self.state.result or any(isinstance(event, Mishapped) for event in move.events):
                    break
            # One round at most, in case nobody has anything to do.
            for _ in self.state.order[1:] if skip_idle else ():
                if not self._is_skippable():
                    break
                self.game.play(End())
        finally:
            self._save()

    def undo(self, skip_idle: bool) -> None:
        while self.game.undo() and skip_idle and self._was_skipped():
            pass
        self._save()

    def redo(self, skip_idle: bool) -> None:
        while self.game.redo() and skip_idle and self._was_skipped():
            pass
        self._save()

    def log(self) -> Iterator[Entry]:
        """The log, newest first. Only as much as is read is put into words."""
        for number in reversed(range(len(self.game.moves))):
            move = self.game.moves[number]
            if number not in self._entries or self._entries[number][0] is not move:
                self._entries[number] = move, entries(self.game.states[number], move)
            yield from (entry for entry in reversed(self._entries[number][1]) if not entry.is_routine)

    def _is_skippable(self) -> bool:
        """Only an untouched turn is skipped, so that players see their own moves out."""
        return isinstance(self.game.moves[-1].command, End | None) and is_idle(self.state)

    def _was_skipped(self) -> bool:
        return bool(self.game.undone) and self.game.undone[-1].command == End() and self._is_skippable()

    def _save(self) -> None:
        if self.autosaver:
            self.autosaver.save(self.game)
