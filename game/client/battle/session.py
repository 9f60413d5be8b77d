"""A game as the window plays it: autosaved, with idle turns skipped and undone together."""

from collections.abc import Iterator, Sequence

from game.files.saves import Autosaver
from game.rules.commands import Command, End, GmCommand
from game.rules.events import Mishapped
from game.rules.game import Game, Move
from game.rules.options import is_idle
from game.rules.state import State
from game.words.log import Entry, entries


class Session:
    def __init__(self, game: Game, autosaver: Autosaver | None) -> None:
        self.game = game
        self.autosaver = autosaver
        self.has_fixed_dice = False
        """Whether given rolls come from a lesson."""
        self._entries: dict[int, tuple[Move, list[Entry]]] = {}
        self._reasons: dict[int, tuple[Move, str]] = {}
        self._save()

    @property
    def state(self) -> State:
        return self.game.state

    @property
    def last_reason(self) -> str:
        """Why the computer made its last move but for the end of a turn."""
        for number in range(len(self.game.moves) - 1, max(0, len(self.game.moves) - 4), -1):
            move = self.game.moves[number]
            if move.command != End() and (reason := self._reason(number)):
                return f"{self.game.states[number].turn.creature}: {reason}"
        return "The computer is thinking."

    def play(self, commands: Sequence[Command], skip_idle: bool, reason: str = "") -> None:
        """Play a line of moves, stopping at a mishap or at the game's end. It may raise `Refusal`."""
        try:
            for command in commands:
                move = self.game.play(command)
                self._reasons[len(self.game.moves) - 1] = move, reason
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
        while self.game.undo() and self._is_nobodys(skip_idle):
            pass
        self._save()

    def redo(self, skip_idle: bool) -> None:
        while self.game.redo() and self._is_nobodys(skip_idle):
            pass
        self._save()

    def log(self) -> Iterator[Entry]:
        """The log, newest first. Only as much as is read is put into words."""
        for number in reversed(range(len(self.game.moves))):
            move = self.game.moves[number]
            if number not in self._entries or self._entries[number][0] is not move:
                told = entries(self.game.states[number], move, self._reason(number))
                if self.has_fixed_dice:
                    told = [entry.with_fixed_dice() for entry in told]
                self._entries[number] = move, told
            yield from (entry for entry in reversed(self._entries[number][1]) if not entry.is_routine)

    def _reason(self, number: int) -> str:
        move, reason = self._reasons.get(number, (None, ""))
        return reason if move is self.game.moves[number] else ""

    def _is_nobodys(self, skip_idle: bool) -> bool:
        """Whether the move that redo would play was no person's choice, in a game that has a person."""
        state, following = self.state, self.game.undone[-1].command if self.game.undone else None
        if following is None or isinstance(following, GmCommand) or state.actor is None:
            return False
        if state.style_of(state.actor):
            return not all(state.style_of(creature) for creature in state.creatures.values())
        return skip_idle and following == End() and self._is_skippable()

    def _is_skippable(self) -> bool:
        """Only an untouched turn is skipped, so that players see their own moves out."""
        state = self.state
        persons = state.actor is not None and state.style_of(state.actor) is None
        return persons and isinstance(self.game.moves[-1].command, End | None) and is_idle(state)

    def _save(self) -> None:
        if self.autosaver:
            self.autosaver.save(self.game)
