"""One seat's view of a match. Nothing else decides what a seat is shown or offered."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from game.match.attempt import Wanted
from game.match.match import Choice, Happening, Match
from game.match.seats import Seat
from game.rules.commands import Steer
from game.rules.events import Event
from game.rules.game import Game
from game.rules.powers.vocabulary import ReactionCall
from game.rules.road.knowledge import in_view_of
from game.rules.rolls.caller import Question
from game.rules.space.board import Board
from game.rules.space.grid import Box, Square
from game.rules.space.ruler import measure
from game.rules.state import State
from game.rules.turns import goals
from game.rules.turns.sides import Side
from game.rules.units.stats import Cover
from game.rules.units.unit import Unit
from game.view.aids import Aids, aids
from game.view.cue_maker import CueMaker
from game.view.cues import Cue, Motion
from game.view.lanes import LaneOffer
from game.view.power_offers import ReactionRequest, reaction_request
from game.view.previews import unused_feet
from game.view.projector import Projector
from game.view.prompt import Prompt, RollRequest, roll_request
from game.view.recap import Recap, recap
from game.view.scene import Scene, Token
from game.view.scene_maker import SceneMaker, recent_tracks
from game.view.sight import sight_of
from game.view.unit_sheet import UnitSheet, unit_sheet
from game.words import terms
from game.words.account import Account, account
from game.words.log import LogEntry
from game.words.losers import beaten_sides, played_sides
from game.words.refusals import Notice
from game.words.rolls import has_own_dc
from game.words.ruler import cover_text
from game.words.text import Name, TextLine, Tone, Words, line


class SideGoal(NamedTuple):
    side: str
    text: TextLine


class Ruler(NamedTuple):
    start: Box
    end: Box
    feet: int
    cover: Cover
    cover_text: str


class WeighedMove(NamedTuple):
    """It has no odds, which would give the target's numbers away."""

    lane: LaneOffer
    step: int
    degrees: int
    is_ram: bool


class View:
    """It follows the match until it is closed."""

    def __init__(self, match: Match, seat: Seat, *, is_lazy: bool = False) -> None:
        """A lazy one adds nothing to the cost of a move, and is up to date only after `take_cues`."""
        self.match, self._is_lazy = match, is_lazy
        self.revision = 0
        """Counts the changes that this seat has been shown."""
        self.sit(seat)
        match.listeners.append(self._hear)

    def sit(self, seat: Seat) -> None:
        """Look from another seat. The next cue is a cut."""
        self.seat, self._sight = seat, sight_of(self.match, seat)
        self.revision += 1
        self._maker = SceneMaker(seat)
        self._scene: tuple[State, bool, Scene] | None = None
        self._prompt: tuple[State, Prompt] | None = None
        self._recap: tuple[State, Recap | None] | None = None
        self._account: tuple[State, Account] | None = None
        self._aids: tuple[State, Choice, Aids] | None = None
        self._cues: list[Cue] = []
        self._unheard: list[Event] | None = None
        wanted = self._sight.wanted
        self._cut_to(wanted.state if wanted else self.state, len(self.game.moves))

    def close(self) -> None:
        self.match.listeners.remove(self._hear)

    @property
    def game(self) -> Game:
        """As this seat has seen it. It has every number, so it is for the host and is never sent."""
        return self._sight.game

    @property
    def state(self) -> State:
        return self.game.state

    @property
    def is_hidden_turn(self) -> bool:
        """For the host, which need not pace a turn that is not shown."""
        return self._sight.is_hidden_turn

    @property
    def last_reason(self) -> str:
        """Why the computer made its last move."""
        return "" if self.is_hidden_turn else self._sight.journal.last_reason

    @property
    def last_roll(self) -> int | None:
        """The number, in this seat's log, of the latest move that rolled dice, if it was not long ago."""
        return self._sight.journal.last_roll

    def origin(self, number: int) -> int:
        """The match's own number for a move in this seat's log."""
        return self._sight.origin(number)

    @property
    def title(self) -> str:
        return self.state.name or self.terrain.name

    @property
    def terrain(self) -> Board:
        """For painting. It is the one thing here that is not plain data."""
        return self.state.board

    @property
    def scene(self) -> Scene:
        """After the last whole move. While a roll is wanted, the cues are ahead of it."""
        state, shows_result = self.state, self._shows_result
        if self._scene is None or self._scene[0] is not state or self._scene[1] != shows_result:
            self._scene = state, shows_result, self._scene_of(state, len(self.game.moves))
        return self._scene[2]

    @property
    def prompt(self) -> Prompt:
        match = self.match
        is_a_persons = not (match.held or match.is_the_computers_turn or self.is_hidden_turn)
        is_open = is_a_persons and self.seat.plays(match.state.turn.creature)
        # Only the real state has the invisible where the referee will find them.
        state = match.state if is_open else self.state
        if self._prompt is None or self._prompt[0] is not state or self._prompt[1].is_open != is_open:
            self._prompt = state, Prompt(state, self.seat, is_open)
        return self._prompt[1]

    @property
    def end_warning(self) -> Notice | None:
        """For a helmsman who has just turned, and may think that the rig drives on by itself."""
        moves, state = self.game.moves, self.state
        feet = unused_feet(state) if moves and isinstance(moves[-1].command, Steer) else 0
        text = f"{state.turn.machine} can still drive {feet} ft. Click in the lane, or End turn again."
        return Notice(text) if feet else None

    @property
    def can_undo(self) -> bool:
        return self.seat.runs_the_game and self.game.can_undo

    @property
    def can_redo(self) -> bool:
        return self.seat.runs_the_game and bool(self.match.game.undone)

    def take_cues(self) -> list[Cue]:
        """Those since this was last called. The first of all is a cut to where the view began."""
        if self._unheard is not None:
            self._follow(Happening(self._unheard))
        cues, self._cues = self._cues, []
        return cues

    def cues_since(self, first_move: int) -> list[Cue]:
        """To watch again: a cut to the scene before a move, and the cues from there to the present."""
        game, wanted = self.game, self._sight.wanted
        first_move = min(first_move, len(game.moves))
        projector = self._projector_at(game.states[first_move], first_move)
        cues = [Cue(projector.shown, Motion.CUT)]
        for number, move in enumerate(game.moves[first_move:], first_move):
            cues += projector.cues(move.events, game, self._shows_result)
            cues.append(projector.end(game.states[number + 1], projector.shown))
        return [*cues, Cue(self._projector.shown if wanted else self.scene)]

    @property
    def roll(self) -> RollRequest | None:
        """The roll of real dice that is wanted, if it is this seat's to make."""
        real, wanted = self.match.wanted, self._sight.wanted
        if real is None or wanted is None or not isinstance(wanted.question, Question):
            return None
        roller = real.state.unit(wanted.question.key.by)
        if not self.seat.rolls_for(real.state, roller):
            return None
        token = self._projector.shown.tokens.get(roller.name) or self._maker.token(real.state, roller)
        return self._request(wanted, wanted.question, token)

    @property
    def reaction(self) -> ReactionRequest | None:
        """The reaction that is wanted, if it is this seat's to decide."""
        wanted = self._sight.wanted
        if (
            wanted is None
            or not isinstance(call := wanted.question, ReactionCall)
            or not self.seat.plays(call.creature)
        ):
            return None
        return reaction_request(wanted, call, self._projector.shown.tokens[call.creature], self.seat)

    @property
    def weighed(self) -> WeighedMove | None:
        """What a helmsman on a side that this seat knows is pointing at."""
        weighing, state = self.match.weighing, self.state
        if (
            weighing is None
            or self.is_hidden_turn
            or state.actor is None
            or not self.seat.knows(state.actor.side)
        ):
            return None
        lane = self.prompt.watched_lane(weighing.pay, weighing.ramming)
        return WeighedMove(lane, weighing.step, weighing.degrees, weighing.ramming)

    @property
    def aids(self) -> Aids:
        asked = self.state, self.match.gestures.pointed
        if self._aids is None or self._aids[0] is not asked[0] or self._aids[1] != asked[1]:
            self._aids = *asked, aids(self.state, self.seat, asked[1], self.is_hidden_turn)
        return self._aids[2]

    @property
    def shared_ruler(self) -> Ruler | None:
        """The game master's, unless it starts from something that this seat is not shown."""
        ends, real = self.match.gestures.measured, self.match.state
        if ends is None or self.is_hidden_turn:
            return None
        origin = real.unit(ends[0]) if isinstance(ends[0], str) else real.unit_at(ends[0])
        token = self.scene.tokens.get(origin.name) if origin else None
        return self.ruler(*ends) if origin is None or (token and not token.is_unseen) else None

    @property
    def awaited_roll(self) -> RollRequest | None:
        """The roll of real dice that the table is waiting for, if this seat knows the roller's numbers."""
        wanted = self._sight.wanted
        if wanted is None or not isinstance(question := wanted.question, Question):
            return None
        roller = self._projector.shown.tokens.get(question.key.by)
        if roller is None or not self.seat.knows(roller.side):
            return None
        return self._request(wanted, question, roller)

    def log(self, moves: int | None = None) -> Iterator[tuple[int, LogEntry]]:
        """Newest first, each with the number of its move."""
        wanted = self._sight.wanted
        is_told = not (wanted and wanted.is_opening) and (self._shows_result or not self.state.result)
        return self._sight.journal.log(moves) if is_told else iter(())

    def recap(self, moves: int) -> Recap | None:
        """What has happened since the seat's turn, once so many moves are over: see `Scene.moves`."""
        game = self.game
        moves = min(moves, len(game.moves))
        if self._recap is None or self._recap[0] is not game.states[moves]:
            self._recap = game.states[moves], recap(game, moves, self.seat)
        return self._recap[1]

    def account(self) -> Account | None:
        """Why the game has ended, if the seat has been told that it has."""
        game, seat = self.game, self.seat
        if self.scene.outcome is None:
            return None
        if self._account is None or self._account[0] is not game.state:
            self._account = game.state, account(game, len(game.moves), seat.knows, seat.knows_all_numbers)
        return self._account[1]

    @property
    def has_won(self) -> bool | None:
        """For those who play from this seat. None in a draw, or if they play both sides or neither."""
        state, outcome = self.state, self.scene.outcome
        if outcome is None or outcome.winner is None:
            return None
        beaten = beaten_sides(state, self.seat.plays)
        wins = {side not in beaten for side in played_sides(state, self.seat.plays)}
        return wins.pop() if len(wins) == 1 else None

    def sheet(self, name: str) -> UnitSheet | None:
        """None if the seat may not know the unit's numbers."""
        unit = self.state.unit(name)
        return unit_sheet(self.state, unit, self.seat.knows) if self.seat.knows(unit.side) else None

    def goals(self) -> list[SideGoal]:
        state = self.state
        return [SideGoal(side.name, _goal_line(state, side)) for side in state.sides]

    def ruler(self, start: str | Square, end: str | Square) -> Ruler:
        """Each end is a unit or a square."""
        state = self.state if self.seat.sees is None else in_view_of(self.state, self.seat.sees)
        found = measure(
            state, *(state.unit(each) if isinstance(each, str) else each for each in (start, end))
        )
        return Ruler(found.start, found.end, found.feet, found.covering.cover, cover_text(found))

    def token_of(self, unit: Unit) -> Token:
        """For one that the game master is about to bring in."""
        return self._maker.token(self.state, unit)

    @property
    def _shows_result(self) -> bool:
        return self.seat.knows_all_numbers or self.match.is_result_public

    def _request(self, wanted: Wanted, question: Question, roller: Token) -> RollRequest:
        is_open = self.seat.knows_all_numbers or has_own_dc(question.key.roll, question.rule)
        return roll_request(wanted, question if is_open else replace(question, dc=None), roller)

    def _hear(self, happening: Happening) -> None:
        if self._is_lazy and happening.rewound_to is None:
            self._unheard = [*(self._unheard or ()), *happening.events]
        else:
            self._follow(happening)

    def _follow(self, happening: Happening) -> None:
        change, self._unheard = self._sight.hear(happening), None
        if change is None:
            return
        self.revision += 1
        if change.rewound_to is not None:
            self._cut_to(self.game.states[change.rewound_to], change.rewound_to)
        self._cues += self._projector.cues(change.events, self.game, self._shows_result)
        if change.events and not self._sight.wanted:
            self._cues.append(self._projector.end(self.state, self.scene))

    def _cut_to(self, state: State, moves: int) -> None:
        self._projector: Projector = self._projector_at(state, moves)
        self._cues = [Cue(self._projector.shown, Motion.CUT)]

    def _projector_at(self, state: State, moves: int) -> Projector:
        scene = self.scene if state is self.state else self._scene_of(state, moves)
        return Projector(self._maker, CueMaker(self.seat, self.game, moves), state, scene)

    def _scene_of(self, state: State, moves: int) -> Scene:
        return self._maker.scene(state, recent_tracks(self.game, moves), self._shows_result, moves)


def _goal_line(state: State, side: Side) -> TextLine:
    text, progress = terms.goal_text(side.goal), ""
    if side.goal.lead is not None and (lead := goals.lead(state, side.name)) is not None:
        progress = f" (now {lead} ft)"
    elif side.goal.disable and len(machines := goals.to_disable(state, side.name)) > 1:
        progress = f" ({sum(machines.values())} of {len(machines)})"
    return line(Name(side.name, side.name), f" {text[0].lower()}{text[1:]}", Words(progress, Tone.MUTED))
