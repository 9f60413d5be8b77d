"""A game as the window plays it: autosaved, with idle turns skipped and undone together."""

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from game.client.battle.attempt import MoveAttempt
from game.client.rescue import somewhere
from game.files.saving.saves import Autosaver, new_autosave_path, write_save
from game.rules.commands import Command, End, GmCommand, GmGoal, GmRoundLimit
from game.rules.events import Mishapped
from game.rules.game import Game, Move
from game.rules.options import is_idle
from game.rules.rolls.caller import Question, rolls_of
from game.rules.state import State
from game.words.log import LogEntry, entries

_RECENT = 40


class Session:
    def __init__(self, game: Game, autosaver: Autosaver | None) -> None:
        self.game = game
        self.autosaver = autosaver
        self.has_fixed_dice = False
        """Whether given rolls come from a lesson."""
        self._entries: dict[int, tuple[Move, list[LogEntry]]] = {}
        self._reasons: dict[int, tuple[Move, str]] = {}
        self._joined: dict[int, Move] = {}
        """Rulings that came from the same click as the move before, and are undone with it."""
        self._displaced: dict[int, tuple[Move, list[Move]]] = {}
        """Changes to older rolls, each with the moves that it took back."""
        self._is_opening = False
        """While the table rolls initiative, the game's own rolls for it are only stand-ins."""
        self._save()

    @property
    def state(self) -> State:
        return self.game.state

    @property
    def last_reason(self) -> str:
        """Why the computer made its last move but for the end of a turn."""
        for number in range(len(self.game.moves) - 1, max(0, len(self.game.moves) - 4), -1):
            move = self.game.moves[number]
            if not isinstance(move.command, End) and (reason := self._reason(number)):
                return f"{self.game.states[number].turn.creature}: {reason}"
        return "The computer is thinking."

    @property
    def last_roll(self) -> int | None:
        """The number of the latest move that rolled dice, if it was not long ago."""
        recent = range(len(self.game.moves))[:-_RECENT:-1]
        return next((number for number in recent if rolls_of(self.game.moves[number].events)), None)

    @property
    def owes_initiative(self) -> bool:
        """Whether the game has only just begun, with rolls made for a side that has real dice."""
        game, state = self.game, self.state
        rolls = () if game.can_undo or game.undone else rolls_of(game.moves[0].events).values()
        return any(state.has_real_dice(state.unit(each.by)) and not each.typed for each in rolls)

    def attempt(
        self, commands: Sequence[Command | None], skip_idle: bool, reason: str = "", first: int | None = None
    ) -> MoveAttempt:
        """A line of moves, which stops at a mishap or at the game's end. See `MoveAttempt` for `first`."""
        displaced = [] if first is None else self.game.moves[first:]

        def script(attempt: MoveAttempt) -> None:
            for is_later, command in enumerate(commands):
                number, move = len(self.game.moves), attempt.play(command)
                self._reasons[number] = move, reason
                if is_later and isinstance(command, GmCommand):
                    self._joined[number] = move
                elif displaced:
                    self._displaced[number] = move, displaced
                has_crashed = any(isinstance(event, Mishapped) for event in move.events)
                if has_crashed or (self.state.result and not isinstance(command, GmGoal | GmRoundLimit)):
                    break
            # One round at most, in case nobody has anything to do.
            for _ in self.state.order[1:] if skip_idle else ():
                if not self._is_skippable():
                    break
                attempt.play(End(skipped=True))

        return MoveAttempt(self.game, script, first)

    def run(self, attempt: MoveAttempt) -> Question | None:
        """Play an attempt and save it, or say which roll it wants. It may raise `Refusal`."""
        try:
            question = attempt.run()
        finally:
            self._save()
        self._is_opening = attempt.is_opening and question is not None
        return question

    def undo(self) -> None:
        game = self.game
        while (undone := game.undo()) and self._is_nobodys():
            pass
        change, displaced = self._displaced.get(len(game.moves), (None, []))
        if undone and undone is change:
            game.undone = displaced[::-1]
            while game.redo():
                pass
        self._save()

    def redo(self) -> None:
        while self.game.redo() and self._is_nobodys():
            pass
        self._save()

    def log(self) -> Iterator[tuple[int, LogEntry]]:
        """The log, newest first, with each entry's move. Only as much as is read is put into words."""
        for number in () if self._is_opening else reversed(range(len(self.game.moves))):
            move = self.game.moves[number]
            if number not in self._entries or self._entries[number][0] is not move:
                told = entries(self.game.states[number], move, self._reason(number))
                if self.has_fixed_dice:
                    told = [entry.with_fixed_dice() for entry in told]
                self._entries[number] = move, told
            stands = self.game.stands(number)
            for entry in reversed(self._entries[number][1]):
                if not entry.is_routine:
                    yield number, entry if stands else entry.taken_back()

    def rescue(self) -> Path | None:
        """Where the game is now saved, even if its autosave has failed. An exercise keeps no save."""
        if self.autosaver is None:
            return None
        self._save()
        self.autosaver.flush()
        if self.autosaver.error:
            path = somewhere(new_autosave_path(self.state.name), partial(write_save, self.game))
            self.autosaver = Autosaver(path)
        return self.autosaver.path

    def _reason(self, number: int) -> str:
        move, reason = self._reasons.get(number, (None, ""))
        return reason if move is self.game.moves[number] else ""

    def _is_nobodys(self) -> bool:
        """Whether the move that redo would play was no person's choice, in a game that has a person."""
        if not self.game.undone:
            return False
        state, following = self.state, self.game.undone[-1]
        if isinstance(following.command, GmCommand) or state.actor is None:
            return self._joined.get(len(self.game.moves)) is following
        if state.style_of(state.actor):
            return not all(state.style_of(creature) for creature in state.creatures.values())
        return following.command == End(skipped=True)

    def _is_skippable(self) -> bool:
        """Only an untouched turn is skipped, so that players see their own moves out."""
        state, actor = self.state, self.state.actor
        if actor is None or state.style_of(actor) or not isinstance(self.game.moves[-1].command, End | None):
            return False
        # Somebody's own character, or anyone at the table, may do what the rules do not offer.
        return actor.is_stock and (actor.is_helpless or not state.has_real_dice(actor)) and is_idle(state)

    def _save(self) -> None:
        if self.autosaver:
            self.autosaver.save(self.game)
