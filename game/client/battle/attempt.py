"""One click's moves, tried again after each roll of real dice until they are through."""

from collections import defaultdict
from collections.abc import Callable

from game.rules.commands import Command
from game.rules.events import Event
from game.rules.game import Game, Move
from game.rules.rolls.caller import Question, RollWanted
from game.rules.rolls.dice import RollKey
from game.words.log import entries
from game.words.text import TextLine


class _LeftToTheGame(dict[RollKey, int | None]):
    """Answers, of which any that is missing is None."""

    def __contains__(self, key: object) -> bool:
        return True

    def __missing__(self, key: RollKey) -> None:
        return None


class MoveAttempt:
    """Until every roll is answered the game stays as it was, so giving up changes nothing."""

    def __init__(self, game: Game, script: Callable[["MoveAttempt"], None], first: int | None = None) -> None:
        """`script` makes the moves through `play`. They take the place of any from the number `first` on."""
        self._game, self._script = game, script
        self.first = len(game.moves) if first is None else first
        self.events: list[Event] = []
        """What leads up to the roll that is wanted."""
        self.state = game.state
        """How things stand after those events."""
        self.story: list[TextLine] = []
        """The log of the move that wants it, as far as it has gone."""
        self._answers: defaultdict[int, dict[RollKey, int | None]] = defaultdict(dict)
        self._number = 0
        self._command: Command | None = None

    @property
    def is_opening(self) -> bool:
        """Whether it is the roll for initiative that starts the game."""
        return self.first == 0

    def run(self) -> Question | None:
        """Play it through, or else say which roll is wanted. A `Refusal` leaves the moves before it made."""
        game = self._game
        if not (self.first < len(game.moves) or game.state.real_dice):
            self._script(self)
            return None
        moves, states, undone = game.moves[self.first :], game.states[self.first + 1 :], game.undone
        game.undone = []
        del game.moves[self.first :], game.states[self.first + 1 :]
        try:
            self._script(self)
        except RollWanted as wanted:
            self._take_note(wanted)
            del game.moves[self.first :], game.states[self.first + 1 :]
            return wanted.question
        finally:
            if len(game.moves) == self.first:
                game.moves += moves
                game.states += states
                game.undone = undone
        return None

    def play(self, command: Command | None) -> Move:
        """None is the opening move."""
        game = self._game
        self._number, self._command = len(game.moves), command
        if command is None:
            return game.begin(self._answers[0])
        return (
            game.play_asking(command, self._answers[self._number])
            if game.state.real_dice
            else game.play(command)
        )

    def answer(self, question: Question, shown: int | None) -> None:
        self._answers[self._number][question.key] = shown

    def leave_the_rest(self) -> None:
        """Have the game make every roll still to come in the move that is asking."""
        self._answers[self._number] = _LeftToTheGame(self._answers[self._number])

    def _take_note(self, wanted: RollWanted) -> None:
        game = self._game
        self.events = [event for move in game.moves[self.first :] for event in move.events] + [*wanted.events]
        self.state = game.state.copy()
        for event in wanted.events:
            event.apply(self.state)
        told = entries(game.state, Move(self._command, wanted.events, 0))[-1]
        self.story = [told.title, *told.lines]
