"""Grading a game's driving: par, what each helm turn gave away, and what was only luck."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import dropwhile, groupby, takewhile
from math import isfinite
from typing import NamedTuple

from game.bot.racing_line import ROLLOVER_ROUNDS, RacingLine, best_line, expected_rounds
from game.rules import referee
from game.rules.commands import End, GmCommand, GmPlayOn
from game.rules.driving.course import Course
from game.rules.events import Mishap, Mishapped
from game.rules.game import Game, Move
from game.rules.refusal import Refusal
from game.rules.rolls.odds import NO_MISHAP, Mishaps
from game.rules.space.grid import Square
from game.rules.state import Halt, State
from game.rules.turns import goals
from game.rules.units.unit import Machine
from game.school.coach import HelmMove, ground_gained, options, race_of, route_of
from game.school.coach_advice import SAME, NoLine, RatedRoute
from game.words.refusals import explain


@dataclass(frozen=True, slots=True)
class HelmTurn:
    """One helm turn, graded."""

    move: int
    """`game.states[move]` is the state in which it began."""
    round: int
    options: tuple[RatedRoute, ...] = ()
    """What was open, the best first."""
    driven: RatedRoute | None = None
    """None if there was no choice to make, and then `note` says why."""
    mishap: Mishap = Mishap.NONE
    note: str = ""
    is_partial: bool = False
    """It was cut short, or is not over. Only the moves made can then give anything away."""

    @property
    def lost(self) -> float:
        """The expected rounds that the choice gave away, whatever the dice then did."""
        gap = self.driven.rounds - self.options[0].rounds if self.driven else 0.0
        return gap if gap > SAME else 0.0


@dataclass(frozen=True, slots=True)
class RaceReview:
    """One machine's race. Par, `lost` and `luck` add up to `result`."""

    machine: str
    first: int
    """The move from which it is graded."""
    par: float
    turns: tuple[HelmTurn, ...]
    result: float | None
    """The rounds taken, with those still expected. None if it can no longer finish."""
    finished: bool

    @property
    def lost(self) -> float:
        return sum(turn.lost for turn in self.turns)

    @property
    def luck(self) -> float | None:
        """The rounds that the dice and the other units cost. Good luck is negative."""
        return None if self.result is None else self.result - self.par - self.lost


class _PlayedMove(NamedTuple):
    number: int
    before: State
    move: Move
    after: State


def par(state: State, name: str) -> float:
    """The rounds in which a machine alone would reach its zone, this one included. May raise `NoLine`."""
    machine = state.machines[name]
    race = race_of(state, machine)
    if _holds_helm(state, name) and not state.result:
        return expected_rounds(state)
    left = race.left(machine.at, machine.facing, machine.is_wobbling)
    if not left:
        return 1.0
    return left + 1 if machine.helm_round == state.round else left


def review(game: Game, name: str, first: int = 1) -> RaceReview:
    """Grade a machine's driving from `game.moves[first]` to its finish. Raises `NoLine` if it had no par."""
    start, steps = game.states[first], list(_steps(game, first))
    expected = par(start, name)
    raced = takewhile(lambda step: not goals.has_reached(step.before, name), steps)
    turns = tuple(_graded(turn, name) for turn in _helm_turns(raced, name))
    end = next((step.before for step in steps if goals.has_reached(step.before, name)), game.state)
    finished, result = goals.has_reached(end, name), None
    if name in end.machines:
        with suppress(NoLine):
            result = end.round - start.round + (1.0 if finished else par(end, name))
    return RaceReview(name, first, expected, turns, result, finished)


def review_all(game: Game) -> list[RaceReview]:
    """Every machine, from when it had a helmsman and a zone, people's first. Raises `NoLine` if none had."""
    firsts: dict[str, int] = {}
    for number, state in enumerate(game.states[1:], 1):
        for name, machine in state.machines.items():
            if name not in firsts and state.zone_of(machine) and state.helmsman(machine):
                firsts[name] = number
    reviews = []
    for name, first in firsts.items():
        with suppress(NoLine):
            reviews.append(review(game, name, first))
    if not reviews:
        raise NoLine("The coach grades a race to a zone, and no machine here had one that it could reach.")

    def is_computers(each: RaceReview) -> bool:
        start = game.states[each.first]
        helmsman = start.helmsman(start.machines[each.machine])
        return helmsman is None or start.style_of(helmsman) is not None

    return sorted(reviews, key=is_computers)


def _helm_turns(raced: Iterable[_PlayedMove], name: str) -> Iterator[list[_PlayedMove]]:
    """The moves of each helm turn in which the helmsman made one."""
    steps = (step for step in raced if step.before.turn.machine == name)
    for _, grouped in groupby(steps, lambda step: step.before.round):
        # Whatever the game master did before the helmsman's first move is part of the position.
        if turn := list(dropwhile(lambda step: isinstance(step.move.command, GmCommand), grouped)):
            yield turn


def _steps(game: Game, first: int) -> Iterator[_PlayedMove]:
    """A move that the game master has had played again counts once, with its last outcome."""
    for last in filter(game.stands, range(first, len(game.moves))):
        if (number := game.original(last)) >= first:
            move = replace(game.moves[last], command=game.moves[number].command)
            yield _PlayedMove(number, game.states[number], move, game.states[last + 1])


def _graded(steps: Sequence[_PlayedMove], name: str) -> HelmTurn:
    number, state = steps[0].number, steps[0].before
    try:
        machine = Course(state, referee.able_actor(state)).machine
        race = race_of(state, machine)
        best = options(state, race)
        if not best:
            raise NoLine(f"{name} had no line that the rules allow.")
        driven, is_partial = _driven(steps, machine, race)
    except Refusal as refusal:
        return HelmTurn(number, state.round, note=explain(refusal))
    except NoLine as why:
        return HelmTurn(number, state.round, note=str(why))
    events = (
        event for step in steps if isinstance(step.move.command, HelmMove) for event in step.move.events
    )
    suffered = (event.mishap for event in events if isinstance(event, Mishapped) and event.machine == name)
    return HelmTurn(
        number, state.round, best, driven, max(suffered, default=Mishap.NONE), is_partial=is_partial
    )


def _driven(steps: Sequence[_PlayedMove], machine: Machine, race: RacingLine) -> tuple[RatedRoute, bool]:
    """What the moves were worth before any die was thrown, and whether there was more to drive.

    A turn that was cut short, or is not over, is credited with the best way of going on.
    """
    name, state, ended = machine.name, steps[0].before, False
    made: list[_PlayedMove] = []
    risks: list[tuple[Mishaps, Square]] = []
    played_on = max((step.number for step in steps if isinstance(step.move.command, GmPlayOn)), default=0)
    for step in steps:
        command = step.move.command
        if ended := isinstance(command, End):
            break
        if isinstance(command, HelmMove):
            made.append(step)
            if (odds := referee.odds(step.before, command)).risk:
                risks.append((odds.mishaps, step.after.machines[name].at))
        if _is_cut_short(step, name) or (step.after.result and step.number > played_on):
            if isinstance(command, HelmMove):
                state = next(referee.rehearse(step.before, [command])).unharmed
            break
        state = step.after

    left = _rounds_left(state, machine, race, ended)
    rounds = 1 + race.at_risk(left, risks, machine.is_wobbling)
    route = route_of(
        machine,
        [step.move.command for step in made if step.move.command],
        (event for step in made for event in step.move.events),
        min((mishaps for mishaps, _ in risks), default=NO_MISHAP),
    )
    return RatedRoute(route, ground_gained(race, route), rounds), left > 0 and not ended


def _rounds_left(state: State, began: Machine, race: RacingLine, ended: bool) -> float:
    """After this round, for a machine that has come so far with no more harm than it began with."""
    now = state.machines[began.name]
    left = race.left(now.at, now.facing, began.is_wobbling)
    if left and not ended and _holds_helm(state, began.name):
        unharmed = replace(began, at=now.at, facing=now.facing, fuel=now.fuel)
        left = best_line(replace(state, machines=state.machines | {began.name: unharmed})).rounds - 1
    # Throwing the race away is priced as a rollover is.
    return left if isfinite(left) else race.rounds(began.at, began.facing) + ROLLOVER_ROUNDS


def _is_cut_short(step: _PlayedMove, name: str) -> bool:
    """By a mishap, or by a game master who has changed the board, the finish or whose turn it is."""
    state = step.after
    if isinstance(step.move.command, GmCommand) and _position(state, name) != _position(step.before, name):
        return True
    stopped = state.machines[name].is_inert or state.turn.halt is Halt.SKID
    return stopped or state.actor is None or state.actor.is_incapacitated


def _position(state: State, name: str) -> object:
    facings = {machine.name: machine.facing for machine in state.machines.values()}
    zone = state.zone_of(state.machines[name]) if name in state.machines else None
    return {unit.name: state.box(unit) for unit in state.units}, facings, zone, state.turn.creature


def _holds_helm(state: State, name: str) -> bool:
    actor = state.actor
    return state.turn.machine == name and actor is not None and actor.is_at_helm and actor.aboard == name
