"""One seat's view of a match. Nothing else decides what a seat is shown or offered."""

from collections.abc import Iterator
from typing import NamedTuple

from game.match.match import Happening, Match
from game.match.seats import Seat
from game.rules.commands import Steer
from game.rules.powers.vocabulary import ReactionCall
from game.rules.rolls.caller import Question
from game.rules.space.board import Board
from game.rules.space.grid import Box, Square
from game.rules.space.ruler import measure
from game.rules.state import State
from game.rules.turns import goals
from game.rules.turns.sides import Side
from game.rules.units.stats import Cover
from game.rules.units.unit import Unit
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
from game.view.unit_sheet import UnitSheet, unit_sheet
from game.words import terms
from game.words.account import Account, account
from game.words.log import LogEntry
from game.words.losers import beaten_sides, played_sides
from game.words.refusals import Notice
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

    def __init__(self, match: Match, seat: Seat) -> None:
        self.match, self.seat = match, seat
        self._maker = SceneMaker(seat)
        self._scene: tuple[State, bool, Scene] | None = None
        self._prompt: tuple[int, Prompt] | None = None
        self._recap: tuple[State, Recap | None] | None = None
        self._account: tuple[State, Account] | None = None
        self._cues: list[Cue] = []
        self._cut_to(match.wanted.state if match.wanted else match.state, len(match.game.moves))
        match.listeners.append(self._hear)

    def close(self) -> None:
        self.match.listeners.remove(self._hear)

    @property
    def title(self) -> str:
        return self.match.state.name or self.terrain.name

    @property
    def terrain(self) -> Board:
        """For painting. It is the one thing here that is not plain data."""
        return self.match.state.board

    @property
    def scene(self) -> Scene:
        """After the last whole move. While a roll is wanted, the cues are ahead of it."""
        state, shows_result = self.match.state, self._shows_result
        if self._scene is None or self._scene[0] is not state or self._scene[1] != shows_result:
            self._scene = state, shows_result, self._scene_of(state, len(self.match.game.moves))
        return self._scene[2]

    @property
    def prompt(self) -> Prompt:
        match = self.match
        if self._prompt is None or self._prompt[0] != match.revision:
            is_a_persons = not (match.held or match.is_the_computers_turn)
            is_open = is_a_persons and self.seat.plays(match.state.turn.creature)
            self._prompt = match.revision, Prompt(match.state, self.seat, is_open)
        return self._prompt[1]

    @property
    def end_warning(self) -> Notice | None:
        """For a helmsman who has just turned, and may think that the rig drives on by itself."""
        moves, state = self.match.game.moves, self.match.state
        feet = unused_feet(state) if moves and isinstance(moves[-1].command, Steer) else 0
        text = f"{state.turn.machine} can still drive {feet} ft. Click in the lane, or End turn again."
        return Notice(text) if feet else None

    @property
    def can_undo(self) -> bool:
        return self.seat.runs_the_game and self.match.game.can_undo

    @property
    def can_redo(self) -> bool:
        return self.seat.runs_the_game and bool(self.match.game.undone)

    def take_cues(self) -> list[Cue]:
        """Those since this was last called. The first of all is a cut to where the view began."""
        cues, self._cues = self._cues, []
        return cues

    def cues_since(self, first_move: int) -> list[Cue]:
        """To watch again: a cut to the scene before a move, and the cues from there to the present."""
        game, wanted = self.match.game, self.match.wanted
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
        wanted = self.match.wanted
        if wanted is None or not isinstance(wanted.question, Question):
            return None
        roller = wanted.state.unit(wanted.question.key.by)
        return (
            roll_request(wanted, wanted.question, self._projector.shown.tokens[roller.name])
            if self.seat.rolls_for(wanted.state, roller)
            else None
        )

    @property
    def reaction(self) -> ReactionRequest | None:
        """The reaction that is wanted, if it is this seat's to decide."""
        wanted = self.match.wanted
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
        weighing, state = self.match.weighing, self.match.state
        if weighing is None or state.actor is None or not self.seat.knows(state.actor.side):
            return None
        lane = self.prompt.watched_lane(weighing.pay, weighing.ramming)
        return WeighedMove(lane, weighing.step, weighing.degrees, weighing.ramming)

    def log(self, moves: int | None = None) -> Iterator[tuple[int, LogEntry]]:
        """Newest first, each with the number of its move. It is full of numbers, so not every seat has it."""
        wanted = self.match.wanted
        is_told = self.seat.knows_everything and not (wanted and wanted.is_opening)
        return self.match.record.log(moves) if is_told else iter(())

    def recap(self, moves: int) -> Recap | None:
        """What has happened since the seat's turn, once so many moves are over: see `Scene.moves`."""
        game = self.match.game
        moves = min(moves, len(game.moves))
        if self._recap is None or self._recap[0] is not game.states[moves]:
            self._recap = game.states[moves], recap(game, moves, self.seat)
        return self._recap[1]

    def account(self) -> Account | None:
        """Why the game has ended, if the seat has been told that it has."""
        game, seat = self.match.game, self.seat
        if self.scene.outcome is None:
            return None
        if self._account is None or self._account[0] is not game.state:
            self._account = game.state, account(game, len(game.moves), seat.knows, seat.knows_everything)
        return self._account[1]

    @property
    def has_won(self) -> bool | None:
        """For those who play from this seat. None in a draw, or if they play both sides or neither."""
        state, outcome = self.match.state, self.scene.outcome
        if outcome is None or outcome.winner is None:
            return None
        beaten = beaten_sides(state, self.seat.plays)
        wins = {side not in beaten for side in played_sides(state, self.seat.plays)}
        return wins.pop() if len(wins) == 1 else None

    def sheet(self, name: str) -> UnitSheet | None:
        """None if the seat may not know the unit's numbers."""
        unit = self.match.state.unit(name)
        return unit_sheet(self.match.state, unit) if self.seat.knows(unit.side) else None

    def goals(self) -> list[SideGoal]:
        state = self.match.state
        return [SideGoal(side.name, _goal_line(state, side)) for side in state.sides]

    def ruler(self, start: str | Square, end: str | Square) -> Ruler:
        """Each end is a unit or a square."""
        state = self.match.state
        found = measure(
            state, *(state.unit(each) if isinstance(each, str) else each for each in (start, end))
        )
        return Ruler(found.start, found.end, found.feet, found.covering.cover, cover_text(found))

    def token_of(self, unit: Unit) -> Token:
        """For one that the game master is about to bring in."""
        return self._maker.token(self.match.state, unit)

    @property
    def _shows_result(self) -> bool:
        return self.seat.knows_everything or self.match.is_result_public

    def _hear(self, change: Happening) -> None:
        if change.rewound_to is not None:
            self._cut_to(self.match.game.states[change.rewound_to], change.rewound_to)
        self._cues += self._projector.cues(change.events, self.match.game, self._shows_result)
        if change.events and not self.match.wanted:
            self._cues.append(self._projector.end(self.match.state, self.scene))

    def _cut_to(self, state: State, moves: int) -> None:
        self._projector: Projector = self._projector_at(state, moves)
        self._cues = [Cue(self._projector.shown, Motion.CUT)]

    def _projector_at(self, state: State, moves: int) -> Projector:
        scene = self.scene if state is self.match.state else self._scene_of(state, moves)
        return Projector(self._maker, CueMaker(self.seat, self.match.game, moves), state, scene)

    def _scene_of(self, state: State, moves: int) -> Scene:
        return self._maker.scene(state, recent_tracks(self.match.game, moves), self._shows_result, moves)


def _goal_line(state: State, side: Side) -> TextLine:
    text, progress = terms.goal_text(side.goal), ""
    if side.goal.lead is not None and (lead := goals.lead(state, side.name)) is not None:
        progress = f" (now {lead} ft)"
    elif side.goal.disable and len(machines := goals.to_disable(state, side.name)) > 1:
        progress = f" ({sum(machines.values())} of {len(machines)})"
    return line(Name(side.name, side.name), f" {text[0].lower()}{text[1:]}", Words(progress, Tone.MUTED))
