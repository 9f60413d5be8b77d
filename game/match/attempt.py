"""One choice's moves, tried again after each roll of real dice and each reaction until they are through."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from game.rules.commands import Command
from game.rules.events import Event
from game.rules.game import Game, Move
from game.rules.powers.vocabulary import ReactionCall
from game.rules.refusal import Refusal
from game.rules.resolution import ReactionWanted
from game.rules.rolls.caller import AnswerWanted, OwnDice, Question, RollWanted, rolls_of
from game.rules.rolls.dice import Reaction, RollKey
from game.rules.state import State
from game.rules.units.unit import Unit
from game.words.log import story
from game.words.text import TextLine


@dataclass(frozen=True, slots=True)
class Wanted:
    """A roll of real dice, or a person's word on a reaction, that a choice is waiting for."""

    question: Question | ReactionCall
    first: int
    """How many of the game's moves stand."""
    moves: tuple[Move, ...]
    """What follows those, and leads up to it. The last is not over."""
    state: State
    """How things stand after those."""
    story: tuple[TextLine, ...]
    """The log of the move that wants it, as far as it has gone."""

    @property
    def events(self) -> list[Event]:
        return [event for move in self.moves for event in move.events]

    @property
    def is_opening(self) -> bool:
        """Whether it is for the initiative that starts the game."""
        return self.first == 0


class _LeftToTheGame(OwnDice):
    """Answers, of which any that is missing is None."""

    def __contains__(self, key: object) -> bool:
        return True

    def __missing__(self, key: RollKey) -> None:
        return None


class Attempt:
    """Until every roll is answered the game stays as it was, so giving up changes nothing."""

    def __init__(
        self,
        game: Game,
        script: Callable[["Attempt"], None],
        first: int,
        has_real_dice: Callable[[State, Unit], bool],
    ) -> None:
        """`script` makes the moves through `play`. They take the place of any from the number `first` on."""
        self._game, self._script, self.first = game, script, first
        self.wanted: Wanted | None = None
        # A player who changes dice in the middle of a move must not change the rolls already made.
        self._asks = {unit.name: has_real_dice(game.state, unit) for unit in game.state.units}
        self._answers: defaultdict[int, OwnDice] = defaultdict(lambda: OwnDice(self._has_real_dice))
        self._reactions: defaultdict[int, list[tuple[ReactionCall, Reaction | None]]] = defaultdict(list)
        self._number = 0

    def run(self) -> None:
        """Play it through, or else note what is `wanted`."""
        self.wanted, game, refused = None, self._game, None
        with suppress(AnswerWanted), game.attempt(self.first):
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
        reactor = partial(_react, list(self._reactions[self._number]))
        try:
            if command is None:
                return game.begin(self._answers[0])
            if game.state.real_dice or any(self._asks.values()):
                return game.play_asking(command, self._answers[self._number], reactor)
            return game.play(command, reactor=reactor)
        except (RollWanted, ReactionWanted) as wanted:
            self.wanted = self._described(wanted, command)
            raise

    def answer(self, key: RollKey, shown: int | None) -> None:
        self._answers[self._number][key] = shown

    def react(self, call: ReactionCall, reaction: Reaction | None) -> None:
        self._reactions[self._number].append((call, reaction))

    def leave_the_rest(self) -> None:
        """Have the game make every roll still to come in the move that is asking."""
        rest = _LeftToTheGame(self._has_real_dice)
        rest.update(self._answers[self._number])
        self._answers[self._number] = rest

    def _has_real_dice(self, state: State, unit: Unit) -> bool:
        return self._asks.get(unit.name, state.has_real_dice(unit))

    def _described(self, wanted: RollWanted | ReactionWanted, command: Command | None) -> Wanted:
        game, state = self._game, self._game.state.copy()
        for event in wanted.events:
            event.apply(state)
        move = Move(command, wanted.events, 0)
        question = wanted.question if isinstance(wanted, RollWanted) else wanted.call
        return Wanted(question, self.first, (*game.moves[self.first :], move), state, story(game.state, move))


def _react(
    answers: list[tuple[ReactionCall, Reaction | None]],
    state: State,
    call: ReactionCall,
    so_far: Sequence[Event],
) -> Reaction | None:
    """The same dice fall each time that a move is tried, so the same calls come in the same order."""
    if state.style_of(state.creatures[call.creature]):
        from game.bot import react

        return react(state, call)
    if answers and answers[0][0] == call:
        return answers.pop(0)[1]
    raise ReactionWanted(call, so_far)
