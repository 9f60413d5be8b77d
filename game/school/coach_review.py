"""Grading a game's driving: par, what each helm turn gave away, and what was only luck.

Each turn is graded on the board and against the zone that it began with, by what its side knew. One that is
lost to a wobble gives nothing away. A check that was rolled again is one choice, with its last outcome.
"""

from collections.abc import Container, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import dropwhile, groupby, takewhile
from math import isfinite
from typing import NamedTuple

from game.bot.racing_line import ROLLOVER_ROUNDS, RacingLine, best_line, checks_of, expected_rounds
from game.rules import referee
from game.rules.commands import End, GmCommand, GmPlayOn
from game.rules.driving.control import Risk
from game.rules.driving.course import Course
from game.rules.driving.helm_moves import DrivePlan
from game.rules.driving.mishaps import drives_on
from game.rules.events import Halted, Mishap, Mishapped, PatchMet, Ruled
from game.rules.game import Game, Move
from game.rules.refusal import Refusal
from game.rules.resolution import Plan
from game.rules.rolls.odds import Odds
from game.rules.space.grid import Square
from game.rules.state import Halt, State
from game.rules.turns import goals
from game.rules.units.unit import Machine
from game.school.coach import (
    HelmMove,
    beside,
    ground_gained,
    race_of,
    route_of,
    surveyed,
    weigh,
    weigh_without_zone,
)
from game.school.coach_advice import SAME, SLIGHT, Advice, NoLine, RatedRoute
from game.school.coach_perils import Perils
from game.words.refusals import explain
from game.words.text import listed


@dataclass(frozen=True, slots=True)
class HelmTurn:
    """One helm turn, graded."""

    move: int
    """`game.states[move]` is the state in which it began."""
    round: int
    advice: Advice = Advice()
    """What was open."""
    driven: RatedRoute | None = None
    """None if there was no choice to make, and then `note` says why."""
    mishap: Mishap = Mishap.NONE
    note: str = ""
    is_partial: bool = False
    """It was cut short, or is not over. Only the moves made can then give anything away."""
    surprise: str = ""
    """What broke into it that the helmsman could not have known of, as a sentence."""

    @property
    def options(self) -> tuple[RatedRoute, ...]:
        return self.advice.options

    @property
    def lost(self) -> float:
        """The expected rounds by which the choice was slower than the fastest, whatever the dice then did."""
        gap = self.driven.rounds - self.advice.fastest.rounds if self.driven and self.advice.fastest else 0.0
        return gap if gap > SAME else 0.0

    @property
    def regret(self) -> float:
        """The rounds by which it was worse than the best, with danger counted."""
        if self.driven is None:
            return 0.0
        best = self.options[0]
        # Where a turn was cut short, the place at which it stopped was not chosen.
        gap = self.driven.rounds - best.rounds if self.is_partial else self.driven.cost - best.cost
        is_threatened = any(each.route.peril.rounds for each in (self.driven, *self.options))
        return gap if gap > (SLIGHT if is_threatened else SAME) else 0.0

    @property
    def better(self) -> RatedRoute | None:
        return self.options[0] if self.regret else None


@dataclass(frozen=True, slots=True)
class RaceReview:
    """One machine's race. Par, `lost` and `luck` add up to `result`."""

    machine: str
    first: int
    """The move from which it is graded."""
    par: float | None
    """None if it had no zone to reach. Its turns are then set against the computer's."""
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
        return None if self.result is None or self.par is None else self.result - self.par - self.lost


class _PlayedMove(NamedTuple):
    number: int
    before: State
    move: Move
    after: State


def par(state: State, name: str) -> float:
    """The rounds in which a machine alone would reach its zone, this one included. May raise `NoLine`."""
    machine = state.machines[name]
    state = surveyed(state, machine.side)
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
    turns = tuple(_graded(turn, name, True) for turn in _helm_turns(raced, name))
    end = next((step.before for step in steps if goals.has_reached(step.before, name)), game.state)
    finished, result = goals.has_reached(end, name), None
    if name in end.machines:
        with suppress(NoLine):
            result = end.round - start.round + (1.0 if finished else par(end, name))
    return RaceReview(name, first, expected, turns, result, finished)


def review_all(game: Game) -> list[RaceReview]:
    """Every machine that had a zone or has lost, people's first. Raises `NoLine` if there is none."""
    reviews = list(reviews_of(game, {*game.start.side_names, *game.state.side_names}))
    if not reviews:
        raise NoLine(
            "The coach grades a race to a zone, and no machine here had one that it could reach. "
            "Any other driving is reviewed once it has lost."
        )

    def is_computers(each: RaceReview) -> bool:
        start = game.states[each.first]
        helmsman = start.helmsman(start.machines[each.machine])
        return helmsman is None or start.style_of(helmsman) is not None

    return sorted(reviews, key=is_computers)


def reviews_of(game: Game, sides: Container[str | None]) -> Iterator[RaceReview]:
    """The machines of some sides, each from when it had a helmsman, and a zone if it ever did."""
    racing: dict[str, int] = {}
    losing: dict[str, int] = {}
    result = game.state.result
    for number, state in enumerate(game.states[1:], 1):
        for name, machine in state.machines.items():
            if machine.side in sides and state.helmsman(machine):
                if state.zone_of(machine):
                    racing.setdefault(name, number)
                elif result and result.winner not in (None, machine.side):
                    losing.setdefault(name, number)
    for name, first in racing.items():
        with suppress(NoLine):
            yield review(game, name, first)
    for name, first in losing.items():
        if name not in racing:
            turns = tuple(_graded(turn, name, False) for turn in _helm_turns(_steps(game, first), name))
            yield RaceReview(name, first, None, turns, None, False)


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


def _graded(steps: Sequence[_PlayedMove], name: str, is_racing: bool) -> HelmTurn:
    actor = steps[0].before.actor
    side = actor.side if actor else None
    steps = [
        each._replace(before=surveyed(each.before, side), after=surveyed(each.after, side)) for each in steps
    ]
    number, state = steps[0].number, steps[0].before
    try:
        machine = Course(state, referee.able_actor(state)).machine
        race = race_of(state, machine) if is_racing else None
        advice = weigh(state, race) if race else weigh_without_zone(state)
        if not advice.options:
            raise NoLine(f"{name} had no line that the rules allow.")
        driven, is_partial = _driven(steps, machine, race, advice)
    except Refusal as refusal:
        return HelmTurn(number, state.round, note=_why_not(state, name, refusal))
    except NoLine as why:
        return HelmTurn(number, state.round, note=str(why))
    events = (
        event for step in steps if isinstance(step.move.command, HelmMove) for event in step.move.events
    )
    suffered = (event.mishap for event in events if isinstance(event, Mishapped) and event.machine == name)
    mishap, surprise = max(suffered, default=Mishap.NONE), next(filter(None, map(_surprise, steps)), "")
    return HelmTurn(number, state.round, advice, driven, mishap, is_partial=is_partial, surprise=surprise)


def _why_not(state: State, name: str, refusal: Refusal) -> str:
    machine = state.machines[name]
    if machine.is_overturned and machine.hp:
        crew = machine.design.righting_crew
        return f"{name} is overturned. {crew} on foot can right it, but the coach grades only driving."
    return explain(refusal)


def _surprise(step: _PlayedMove) -> str:
    """For a move at the helm, between two states as its side knew them."""
    before, after, name = step.before, step.after, step.before.turn.machine
    if not isinstance(step.move.command, HelmMove):
        return ""
    known = {each.number for each in before.board.patches}
    found = [each.hazard.name for each in after.board.patches if each.number not in known]
    seen = {unit.name for unit in before.units}
    shown = [unit.name for unit in after.units if unit.at and unit.name not in seen]
    for event in step.move.events:
        if isinstance(event, Halted) and event.unit == name:
            return f"{name} came upon {event.target}, which was hidden."
        if isinstance(event, PatchMet) and event.name in found:
            return f"{name} ran onto {event.name} that its crew did not know of."
    if shown:
        return f"{listed(shown)} appeared while {name} was driving."
    is_ruled = any(isinstance(each, Ruled) and not each.is_refused for each in step.move.events)
    return f"The road changed while {name} was driving." if found or is_ruled else ""


def _driven(
    steps: Sequence[_PlayedMove], machine: Machine, race: RacingLine | None, advice: Advice
) -> tuple[RatedRoute, bool]:
    """What the moves were worth before any die was thrown, and whether there was more to drive.

    A turn that was cut short, or is not over, is credited with the best way of going on.
    """
    name, state, ended = machine.name, steps[0].before, False
    made: list[_PlayedMove] = []
    plans: list[tuple[Plan, Odds]] = []
    risks: list[tuple[Risk, Square]] = []
    played_on = max((step.number for step in steps if isinstance(step.move.command, GmPlayOn)), default=0)
    for step in steps:
        command = step.move.command
        if ended := isinstance(command, End):
            break
        if isinstance(command, HelmMove):
            made.append(step)
            plan = referee.check(step.before, command)
            plans.append((plan, odds := plan.odds(step.before)))
            if isinstance(plan, DrivePlan) and plan.lane.end.collision:
                risks.append((Risk(odds.mishaps, goes_on=drives_on(odds.mishaps)), plan.lane.end.at))
            else:
                risks += checks_of(plan)
        if _is_cut_short(step, name) or (step.after.result and step.number > played_on):
            if isinstance(command, HelmMove):
                state = next(referee.rehearse(step.before, [command])).unharmed
            break
        state = step.after

    commands = [step.move.command for step in made if step.move.command]
    events = (event for step in made for event in step.move.events)
    route = route_of(steps[0].before, machine, commands, events, plans)
    # What the helmsman's action did to the enemy counts, unless it has left the machine.
    began = steps[0].before
    perils = Perils(_unwounded(state, began, name) if _holds_helm(state, name) else began, machine)
    route = replace(route, peril=perils.at(route.path[-1]))
    if race is None:
        model = advice.fastest.route if advice.fastest else route
        # A mishap took away the feet that were still to drive.
        return beside(route, model if ended else route, Perils(steps[0].before, machine)), not ended
    left = _rounds_left(state, machine, race, ended)
    rounds = 1 + race.at_risk(left, risks, machine.is_wobbling)
    return RatedRoute(route, ground_gained(race, route), rounds), left > 0 and not ended


def _unwounded(state: State, began: State, name: str) -> State:
    """With a machine's riders as whole as they began. A readied shot that hits on the way is only luck."""
    whole = {
        each.name: each
        for each in began.riders(began.machines[name])
        if each.name in state.creatures and state.creatures[each.name].hp < each.hp
    }
    return replace(state, creatures=state.creatures | whole)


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
    """By a mishap or a surprise, or by a game master who has changed the board, the finish or who acts."""
    state = step.after
    if _surprise(step) or name not in state.machines:
        return True
    if isinstance(step.move.command, GmCommand) and _position(state, name) != _position(step.before, name):
        return True
    stopped = state.machines[name].is_inert or state.turn.halt is Halt.SKID
    return stopped or state.actor is None or state.actor.is_incapacitated


def _position(state: State, name: str) -> object:
    facings = {machine.name: machine.facing for machine in state.machines.values()}
    zone = state.zone_of(state.machines[name]) if name in state.machines else None
    boxes = {unit.name: state.box(unit) for unit in state.units}
    return boxes, facings, zone, state.turn.creature, _ground(state), state.board.patches


def _ground(state: State) -> object:
    return state.board.rows, state.board.walls, state.board.doors


def _holds_helm(state: State, name: str) -> bool:
    actor = state.actor
    return state.turn.machine == name and actor is not None and actor.is_at_helm and actor.aboard == name
