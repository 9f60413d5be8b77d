"""One choice's moves, tried again after each roll of real dice until they are through."""

from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from game.rules.commands import Command
from game.rules.events import Event
from game.rules.game import Game, Move
from game.rules.refusal import Refusal
from game.rules.rolls.caller import Question, RollWanted, rolls_of
from game.rules.rolls.dice import RollKey
from game.rules.state import State
from game.words.log import entries
from game.words.text import TextLine


@dataclass(frozen=True, slots=True)
class WantedRoll:
    """A roll of real dice that a choice is waiting for."""

    question: Question
    events: tuple[Event, ...]
    """What leads up to it."""
    state: State
    """How things stand after those events."""
    story: tuple[TextLine, ...]
    """The log of the move that wants it, as far as it has gone."""
    is_opening: bool
    """Whether it is for the initiative that starts the game."""


class _LeftToTheGame(dict[RollKey, int | None]):
    """Answers, of which any that is missing is None."""

    def __contains__(self, key: object) -> bool:
        return True

    def __missing__(self, key: RollKey) -> None:
        return None


class Attempt:
    """Until every roll is answered the game stays as it was, so giving up changes nothing."""

    def __init__(self, game: Game, script: Callable[["Attempt"], None], first: int) -> None:
        """`script` makes the moves through `play`. They take the place of any from the number `first` on."""
        self._game, self._script, self.first = game, script, first
        self.wanted: WantedRoll | None = None
        self._answers: defaultdict[int, dict[RollKey, int | None]] = defaultdict(dict)
        self._number = 0

    def run(self) -> None:
        """Play it through, or else note which roll is `wanted`."""
        self.wanted, game, refused = None, self._game, None
        with suppress(RollWanted), game.attempt(self.first):
            try:
                self._script(self)
            except Refusal as refusal:
                if not any(rolls_of(move.events) for move in game.moves[self.first :]):
                    raise
                # Dice that have been seen cannot be taken back.
                refused = refusal
        if refused:
            raise refused

    def play(self, command: Command | None) -> Move:
        """None is the opening move."""
        game = self._game
        self._number = len(game.moves)
        try:
            if command is None:
                return game.begin(self._answers[0])
            if game.state.real_dice:
                return game.play_asking(command, self._answers[self._number])
            return game.play(command)
        except RollWanted as wanted:
            self.wanted = self._described(wanted, command)
            raise

    def answer(self, key: RollKey, shown: int | None) -> None:
        self._answers[self._number][key] = shown

    def leave_the_rest(self) -> None:
        """Have the game make every roll still to come in the move that is asking."""
        self._answers[self._number] = _LeftToTheGame(self._answers[self._number])

    def _described(self, wanted: RollWanted, command: Command | None) -> WantedRoll:
        game, state = self._game, self._game.state.copy()
        for event in wanted.events:
            event.apply(state)
        earlier = (event for move in game.moves[self.first :] for event in move.events)
        told = entries(game.state, Move(command, wanted.events, 0))[-1]
        story = told.title, *told.lines
        return WantedRoll(wanted.question, (*earlier, *wanted.events), state, story, self.first == 0)
