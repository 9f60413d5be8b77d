"""What a match remembers of its moves beyond the game's own history: why they were made, and their words."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from game.rules.commands import End, GmCommand
from game.rules.game import Game, Move
from game.rules.rolls.caller import rolls_of
from game.words.knowing import Knows, knows_all
from game.words.log import LogEntry, entries_at, passage_ending, passage_entries

_RECENT = 40


@dataclass(slots=True)
class MoveNote:
    move: Move
    reason: str = ""
    """The computer's."""
    is_joined: bool = False
    """It is a ruling that came from the same choice as the move before, and is undone with it."""
    displaced: Sequence[Move] = ()
    """For a change to an older roll, the moves that it took back."""
    entries: list[LogEntry] | None = None


class Journal:
    def __init__(
        self,
        game: Game,
        has_fixed_dice: bool = False,
        knows: Knows = knows_all,
        reason_for: Callable[[int], str] = lambda _: "",
    ) -> None:
        """With `has_fixed_dice`, given rolls come from a lesson and not from a table.

        `reason_for` gives the computer's reasons, where the moves were made in another journal.
        """
        self.game, self._has_fixed_dice = game, has_fixed_dice
        self._knows, self._reason_for = knows, reason_for
        self._notes: dict[int, MoveNote] = {}

    def note(self, number: int, move: Move | None = None) -> MoveNote:
        """On the move of that number, which is the game's own unless one is given."""
        move = move or self.game.moves[number]
        if number not in self._notes or self._notes[number].move is not move:
            self._notes[number] = MoveNote(move, self._reason_for(number))
        return self._notes[number]

    @property
    def last_reason(self) -> str:
        """Why the computer made its last move but for the end of a turn."""
        for number in reversed(range(len(self.game.moves))[1:][-3:]):
            note = self.note(number)
            if note.reason and not isinstance(note.move.command, End):
                return f"{self.game.states[number].turn.creature}: {note.reason}"
        return "The computer is thinking."

    @property
    def last_roll(self) -> int | None:
        """The number of the latest move that rolled dice, if it was not long ago."""
        recent = range(len(self.game.moves))[:-_RECENT:-1]
        return next((number for number in recent if rolls_of(self.game.moves[number].events)), None)

    def log(self, moves: int | None = None) -> Iterator[tuple[int, LogEntry]]:
        """Of the first so many moves, or of all. Newest first, each with the number of its move."""
        left = len(range(len(self.game.moves))[:moves])
        while left:
            passage = passage_ending(self.game, left - 1)
            for number, entry in reversed(passage_entries(self.game, passage, self._entries)):
                if not entry.is_routine:
                    yield number, entry if self.game.stands(number) else entry.taken_back()
            left = passage.start

    def _entries(self, number: int) -> list[LogEntry]:
        """A move is worded only when it is reached."""
        note = self.note(number)
        if note.entries is None:
            told = entries_at(self.game, number, note.reason, self._knows)
            note.entries = [entry.with_fixed_dice() for entry in told] if self._has_fixed_dice else told
        return note.entries

    def undo(self) -> None:
        """Back to the last choice that a person made."""
        game = self.game
        while (undone := game.undo()) and self._is_nobodys_choice():
            pass
        if undone and (displaced := self.note(len(game.moves), undone).displaced):
            game.restore(displaced)

    def redo(self) -> None:
        while self.game.redo() and self._is_nobodys_choice():
            pass

    def _is_nobodys_choice(self) -> bool:
        """Whether the move that redo would play was no person's choice, in a game that has a person."""
        if not self.game.undone:
            return False
        state, following = self.game.state, self.game.undone[-1]
        if isinstance(following.command, GmCommand) or state.actor is None:
            return self.note(len(self.game.moves), following).is_joined
        if state.style_of(state.actor):
            return not all(state.style_of(creature) for creature in state.creatures.values())
        return following.command == End(skipped=True)
