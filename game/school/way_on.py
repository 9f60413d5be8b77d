"""The way to a step's goal from wherever the pupil has got to, found by adapting the step's solution."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from math import dist
from typing import NamedTuple

from game.files.moves import parse_move
from game.rules import referee
from game.rules.commands import Command, Drive, Ram
from game.rules.driving.course import Course
from game.rules.refusal import Refusal
from game.rules.state import State
from game.school.attempt import StepAttempt


class Waypoint(NamedTuple):
    command: Command
    after: State


def way_on(attempt: StepAttempt, solved: StepAttempt) -> list[Waypoint]:
    """The shortest end of the solution that meets the goal from here. Empty if none does."""
    story = solved.story
    played = zip(story.moves, story.states[1:], strict=True)
    legs = [Waypoint(move.command, after) for move, after in played if move.command]
    if solved.refused:
        legs.append(Waypoint(parse_move(solved.step.solution[-1], solved.state)[0], solved.state))
    ways = (_tried(attempt.spare(), legs[first:]) for first in reversed(range(len(legs))))
    return next(filter(None, ways), [])


def _tried(trial: StepAttempt, legs: Sequence[Waypoint]) -> list[Waypoint]:
    way = []
    for leg in legs:
        command = _adapted(leg, trial.state)
        try:
            trial.play(command)
        except Refusal as refusal:
            trial.refused = refusal.reason
        way.append(Waypoint(command, trial.state))
        verdict = trial.verdict()
        if verdict or trial.refused:
            return way if verdict and verdict.passed else []
    return []


def _adapted(leg: Waypoint, state: State) -> Command:
    """A drive goes as near as it can to where the solution's stopped."""
    command = leg.command
    with suppress(Refusal):
        if isinstance(command, Drive | Ram):
            course = Course(state, referee.able_actor(state))
            lane = course.lane(ramming=isinstance(command, Ram), pay=command.pay)
            if lane.strides and (there := leg.after.machines.get(course.machine.name)):
                # A ram stops short of what it hits, so only its whole lane is sure to make contact.
                strides = lane.strides[-1:] if isinstance(command, Ram) else lane.strides
                nearest = min(strides, key=lambda stride: dist(stride.at, there.at))
                return replace(command, feet=lane.feet(nearest))
    return command
