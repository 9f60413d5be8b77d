"""The game master's word on how the game ends: goals, the round limit, and playing on past a result."""

from collections.abc import Collection

from game.rules import commands
from game.rules.events import GameEnded, GoalSet, PlayedOn, RoundLimitSet
from game.rules.refusal import Reason, Refusal
from game.rules.resolution import Resolution, RulingPlan, stating
from game.rules.state import Ending, Result, State
from game.rules.turns import goals, rounds
from game.rules.turns.sides import Goal
from game.rules.values import replace


def plan_goal(state: State, command: commands.GmGoal) -> RulingPlan:
    if command.side not in state.side_names:
        raise Refusal(Reason.NO_SUCH_SIDE, name=command.side)
    if command.goal.reach is not None and command.goal.reach not in state.board.zones:
        raise Refusal(Reason.NO_SUCH_ZONE, name=command.goal.reach)
    goal, side = command.goal, state.side(command.side)
    # Having played on past the enemy's fall, a side is not handed the same win again.
    if side and not side.goal.all_down and goals.has_downed_all(state, side.name):
        goal = replace(goal, all_down=False)
    return stating(GoalSet(command.side, goal))


def plan_round_limit(state: State, command: commands.GmRoundLimit) -> RulingPlan:
    return stating(RoundLimitSet(command.rounds))


def plan_end(state: State, command: commands.GmEnd) -> RulingPlan:
    """A side that is not listed is from now on, so that it can win."""
    winner, ending = command.winner, GameEnded(Result(command.winner, Ending.RULING))
    if winner is None or state.side(winner):
        return stating(ending)
    if winner not in state.side_names:
        raise Refusal(Reason.NO_SUCH_SIDE, name=winner)
    return stating(GoalSet(winner, Goal()), ending)


def plan_play_on(state: State, command: commands.GmPlayOn) -> RulingPlan:
    """Whatever else is met at this moment goes too, or it would end the game again straight away."""
    result = state.result
    if result is None:
        raise Refusal(Reason.NOT_OVER)

    def effect(play: Resolution) -> None:
        play.emit(PlayedOn())
        for side in state.sides:
            spent = set(goals.met(state, side, state.is_between_rounds))
            if side.name == result.winner:
                spent.add(result.ending)
            if (left := _without(side.goal, spent)) != side.goal:
                play.emit(GoalSet(side.name, left))
        if state.is_between_rounds:
            if goals.is_last_round(state):
                play.emit(RoundLimitSet(None))
            rounds.begin_round(play)

    return RulingPlan(effect)


def _without(goal: Goal, endings: Collection[Ending]) -> Goal:
    return Goal(
        None if Ending.REACH in endings else goal.reach,
        goal.disable and Ending.DISABLE not in endings,
        None if Ending.LEAD in endings else goal.lead,
        None if Ending.SURVIVE in endings else goal.survive,
        goal.all_down and Ending.ALL_DOWN not in endings,
    )
