"""The one way in for every seat's choices."""

from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from functools import partial
from pathlib import Path
from typing import NamedTuple

from game.files.saving.saves import Autosaver, new_autosave_path, write_save
from game.files.storage.destination import somewhere
from game.match.attempt import Attempt, Wanted
from game.match.computer import Computer, Stumped
from game.match.gestures import Gestures
from game.match.record import Journal
from game.match.seats import Forbidden, Seat, rollers
from game.rules.commands import Amendment, Command, End, GmCommand, GmGoal, GmPlayer, GmRoundLimit
from game.rules.driving.helm import Resource
from game.rules.events import Event, Mishapped
from game.rules.game import Game
from game.rules.options import is_idle
from game.rules.powers.vocabulary import ReactionCall
from game.rules.road.endless import next_leg
from game.rules.rolls.caller import Question, rolls_of
from game.rules.rolls.dice import Reaction, possible
from game.rules.state import State
from game.rules.units.players import Player
from game.rules.units.unit import Unit

Choice = tuple[Command, ...]
"""The moves that one click plays."""


class Happening(NamedTuple):
    """What has just happened, for whoever shows the match."""

    events: Sequence[Event] = ()
    rewound_to: int | None = None
    """If the events do not follow the last ones shown, the number of moves that they follow."""


class Weighing(NamedTuple):
    """The move along the lane that a helmsman is pointing at, which others at the table may be shown."""

    pay: Resource | None
    ramming: bool
    step: int
    degrees: int


class Match:
    """A method that takes a seat raises `Forbidden` if that seat may not, and then nothing has changed."""

    def __init__(
        self,
        game: Game,
        autosaver: Autosaver | None = None,
        thinker: Callable[[], Executor] | None = None,
        *,
        has_fixed_dice: bool = False,
    ) -> None:
        """With no `thinker` to do it elsewhere, the computer thinks on the spot."""
        self.record, self.autosaver = Journal(game, has_fixed_dice), autosaver
        self.computer = Computer(thinker)
        self.listeners: list[Callable[[Happening], None]] = []
        self.revision = 0
        """Counts the changes to what any seat may do."""
        self.skips_idle = True
        self.withholds_results = False
        """Whether players see a result only once the game master has announced it."""
        self.weighing: Weighing | None = None
        self.gestures = Gestures()
        self.held = ""
        """Why nobody may move just now, the computer included."""
        self.own_dice: dict[str, bool] = {}
        """Whether a creature's player rolls real dice, for those who have chosen for themselves."""
        self._announced: State | None = None
        self._waiting: Attempt | None = None

    @property
    def game(self) -> Game:
        return self.record.game

    @property
    def state(self) -> State:
        return self.game.state

    @property
    def wanted(self) -> Wanted | None:
        return self._waiting.wanted if self._waiting else None

    @property
    def is_the_computers_turn(self) -> bool:
        return self.computer.style(self.state) is not None

    @property
    def is_result_public(self) -> bool:
        return not self.withholds_results or self._announced is self.state

    def has_real_dice(self, state: State, unit: Unit) -> bool:
        """A player's own choice comes before the side's."""
        chosen = [
            self.own_dice[each.name]
            for each in rollers(state, unit)
            if each.name in self.own_dice and not state.style_of(each)
        ]
        return any(chosen) if chosen else state.has_real_dice(unit)

    def begin(self) -> None:
        """Save the game. In a new one, ask for initiative if real dice owe it, and skip idle turns."""
        game, state = self.game, self.state
        self.computer.warm_up(state)
        if game.can_undo or game.undone:
            self._save()
            return
        rolls = rolls_of(game.moves[0].events).values()
        if self.autosaver and any(
            self.has_real_dice(state, state.unit(each.by)) and not each.typed for each in rolls
        ):
            self._play((None,), first=0)
        else:
            self._play(())

    def choose(self, seat: Seat, choice: Choice) -> None:
        """Play a choice as far as its dice allow. It stops at a mishap or the game's end.

        If it raises `Refusal` none of it is played, unless dice had been rolled by then.
        """
        self.require_able(seat, choice)
        self._play(choice)

    def require_able(self, seat: Seat, choice: Choice) -> None:
        """Raise `Forbidden` unless a choice is the seat's own to make now."""
        self._require_nothing_wanted()
        if self.held:
            raise Forbidden(self.held)
        moves = [command for command in choice if not isinstance(command, GmCommand)]
        if len(moves) < len(choice) and not seat.is_game_master:
            raise Forbidden("Only the game master can rule on that.")
        # Others are not told who plays a turn, since it may be one that they do not know of.
        if moves and self.is_the_computers_turn and seat.plays(self.state.turn.creature):
            raise Forbidden("The computer is playing this turn. Take over to play it yourself.")
        runs_on = any(isinstance(command, End) for command in choice[:-1])
        if moves and (not seat.plays(self.state.turn.creature) or (runs_on and not seat.runs_the_game)):
            raise Forbidden("It is not your turn.")

    def amend(self, seat: Seat, number: int, amendment: Amendment) -> None:
        """Change a roll of a move. Any made since it are taken back."""
        self.require_able(seat, (amendment,))
        self._play((amendment,), first=number + 1)

    def answer(self, seat: Seat, shown: int | None, and_the_rest: bool = False) -> None:
        """Give what the dice show, or None to have the game roll. An impossible sum raises `Refusal`."""
        attempt, wanted = self._waiting, self.wanted
        if attempt is None or wanted is None or not isinstance(wanted.question, Question):
            raise Forbidden("No roll is wanted.")
        question = wanted.question
        if not seat.rolls_for(wanted.state, wanted.state.unit(question.key.by)):
            raise Forbidden("That roll is somebody else's.")
        if and_the_rest:
            _require_in_charge(seat)
            attempt.leave_the_rest()
        attempt.answer(
            question.key, None if shown is None else possible(question.key.roll, question.dice, shown)
        )
        self._run(attempt)

    def react(self, seat: Seat, reaction: Reaction | None) -> None:
        """Take one of the reactions on offer, or with None let the moment pass."""
        attempt, call = self._waiting, self.wanted and self.wanted.question
        if attempt is None or not isinstance(call, ReactionCall):
            raise Forbidden("No reaction is wanted.")
        if not seat.plays(call.creature):
            raise Forbidden("That reaction is somebody else's.")
        if reaction is not None and reaction not in call.options:
            raise Forbidden("That reaction is not on offer.")
        attempt.react(call, reaction)
        self._run(attempt)

    def abandon(self, seat: Seat) -> None:
        """Give up the choice that is waiting for an answer."""
        _require_in_charge(seat)
        self._waiting = None
        self._rewind()

    def undo(self, seat: Seat) -> None:
        """Step back to a person's choice. With no person playing, step back one move and pause."""
        _require_in_charge(seat)
        self._require_nothing_wanted()
        self.computer.lend(None)
        self.record.undo()
        self._save()
        self._rewind()

    def redo(self, seat: Seat) -> None:
        _require_in_charge(seat)
        self._require_nothing_wanted()
        played = len(self.game.moves)
        self.record.redo()
        self.computer.is_paused = bool(self.game.undone) and self.is_the_computers_turn
        self._save()
        self._tell(Happening(self._events_since(played)))

    def lend_turn(self, seat: Seat) -> None:
        """Have the computer finish the turn in progress."""
        if not seat.plays(self.state.turn.creature):
            raise Forbidden("It is not your turn.")
        self.computer.lend(self.state)
        self.revision += 1

    def take_over(self, seat: Seat) -> None:
        """Take the acting creature from the computer."""
        _require_in_charge(seat)
        state = self.state
        self.computer.lend(None)
        self.revision += 1
        if state.actor and state.style_of(state.actor):
            self.choose(seat, (GmPlayer(state.actor.name, Player.HUMAN),))

    def pause(self, seat: Seat, is_paused: bool) -> None:
        _require_in_charge(seat)
        self.computer.is_paused = is_paused
        self.revision += 1

    def hold(self, why: str) -> None:
        """Stop all play for a reason, or with none let it go on. Undo still works."""
        self.held = why
        self.revision += 1

    def announce_result(self, seat: Seat) -> None:
        _require_in_charge(seat)
        self._announced = self.state
        self._tell(Happening(rewound_to=len(self.game.moves)))

    def play_for_the_computer(self, is_due: bool = True) -> bool:
        """Have the computer think, and if its move is ready and `is_due`, make it. It may raise `Stumped`."""
        try:
            decision = None if self.wanted or self.held else self.computer.decision(self.state)
        except Stumped:
            self.revision += 1
            raise
        if decision is None or not is_due:
            return False
        self._play((decision.command,), decision.reason)
        return True

    def look_ahead(self) -> None:
        """For an idle moment: have an endless road's next leg ready."""
        if road := self.state.endless:
            next_leg(road, self.state.board.theme)

    def take_up(self, game: Game) -> None:
        """Show another game in this one's place, as a lesson's next step or a replay does."""
        self.record.game, self.computer.is_paused = game, False
        self._tell(Happening(rewound_to=len(game.moves)))

    def carry_on(self, game: Game) -> None:
        """`take_up`, for a game that is this one with more moves, which are shown as they happen."""
        played, self.record.game = len(self.game.moves), game
        self._tell(Happening(self._events_since(played)))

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

    def _play(self, commands: Sequence[Command | None], reason: str = "", first: int | None = None) -> None:
        first = len(self.game.moves) if first is None else first
        displaced = self.game.moves[first:]

        def script(attempt: Attempt) -> None:
            for place, command in enumerate(commands):
                move = attempt.play(command)
                note = self.record.note(len(self.game.moves) - 1)
                note.reason, note.is_joined = reason, place > 0 and isinstance(command, GmCommand)
                note.displaced = displaced if place == 0 else ()
                has_crashed = any(isinstance(event, Mishapped) for event in move.events)
                if has_crashed or (self.state.result and not isinstance(command, GmGoal | GmRoundLimit)):
                    break
            # One round at most, in case nobody has anything to do.
            for _ in self.state.order[1:]:
                if not self._is_skippable():
                    break
                attempt.play(End(skipped=True))

        if displaced:
            self._tell(Happening(rewound_to=first))
        self._run(Attempt(self.game, script, first, self.has_real_dice))

    def _run(self, attempt: Attempt) -> None:
        shown, before = len(attempt.wanted.events) if attempt.wanted else 0, self.state
        try:
            attempt.run()
        finally:
            self._waiting = attempt if attempt.wanted else None
            self._save()
            if attempt.wanted:
                self._tell(Happening(attempt.wanted.events[shown:]))
            elif self.state is not before:
                if self.state.endless is not before.endless:
                    self.computer.warm_up(self.state)
                self._tell(Happening(self._events_since(attempt.first)[shown:]))
            elif shown or attempt.first < len(self.game.moves):
                self._tell(Happening(rewound_to=len(self.game.moves)))

    def _is_skippable(self) -> bool:
        """Only an untouched turn is skipped, so that players see their own moves out."""
        state, actor = self.state, self.state.actor
        if not self.skips_idle or actor is None or state.style_of(actor):
            return False
        is_untouched = isinstance(self.game.moves[-1].command, End | None)
        if actor.is_down:
            return is_untouched
        # Somebody's own character, or anyone at the table, may do what the rules do not offer.
        may_surprise = not actor.is_stock or (self.has_real_dice(state, actor) and not actor.is_helpless)
        return is_untouched and not may_surprise and is_idle(state)

    def _require_nothing_wanted(self) -> None:
        if self.wanted:
            raise Forbidden(
                f"A {'roll' if isinstance(self.wanted.question, Question) else 'reaction'} is wanted first."
            )

    def _events_since(self, played: int) -> list[Event]:
        return [event for move in self.game.moves[played:] for event in move.events]

    def _rewind(self) -> None:
        self.computer.is_paused = self.is_the_computers_turn
        self._tell(Happening(rewound_to=len(self.game.moves)))

    def _tell(self, change: Happening) -> None:
        self.revision, self.weighing = self.revision + 1, None
        self.gestures.pointed, self.gestures.measured = (), None
        for listener in self.listeners:
            listener(change)

    def _save(self) -> None:
        if self.autosaver:
            self.autosaver.save(self.game)


def _require_in_charge(seat: Seat) -> None:
    if not seat.runs_the_game:
        raise Forbidden("That is for whoever runs the game.")
