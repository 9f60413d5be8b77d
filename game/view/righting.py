"""Leading a crew through the steps that get an overturned machine running again."""

from game.rules import referee
from game.rules.commands import Embark, Right
from game.rules.driving.helm import Use
from game.rules.refusal import Reason
from game.rules.state import State
from game.rules.turns import goals
from game.rules.units.stats import Condition
from game.rules.units.unit import Creature, Machine
from game.words.refusals import Notice


def should_get_off(state: State, actor: Creature) -> bool:
    """Whether a rider could help to right its machine in this turn."""
    ride = _overturned_ride(state, actor)
    return ride is not None and _hands(state, actor) >= ride.design.righting_crew


def next_step(state: State, actor: Creature) -> Notice | None:
    """None if the creature has no part to play."""
    if ride := _overturned_ride(state, actor):
        return Notice(_from_aboard(state, actor, ride), Reason.OVERTURNED)
    if actor.aboard:
        return None
    for name, machine in state.machines.items():
        if machine.side != actor.side or not machine.hp or state.is_running(machine):
            continue
        if referee.refusal(state, Right(name)) is None:
            crew = machine.design.righting_crew
            return Notice(f"Click Right {name}, below. It takes {crew} of you in one round.")
        has_done_its_part = not machine.is_overturned or state.turn.spent.action is Use.RIGHT
        is_wanted = has_done_its_part and actor.is_fit_to_work(machine) and goals.countdowns(state)
        if is_wanted and referee.refusal(state, Embark(name)) is None:
            return Notice(f"Click Board {name}, below. It runs only with a driver aboard.")
    return None


def _overturned_ride(state: State, actor: Creature) -> Machine | None:
    """Only while it is worth righting, and the action that would do it is unspent."""
    ride = state.ride(actor)
    is_worth_it = ride and ride.is_overturned and ride.hp and ride.side == actor.side
    return ride if is_worth_it and state.turn.spent.action is None else None


def _hands(state: State, actor: Creature) -> int:
    return sum(each.side == actor.side and not each.is_incapacitated for each in state.creatures.values())


def _from_aboard(state: State, actor: Creature, ride: Machine) -> str:
    crew, hands = ride.design.righting_crew, _hands(state, actor)
    if hands < crew:
        return f"{ride.name} is overturned. It takes {crew} to right it, and your side has only {hands}."
    told = f"To right {ride.name}, {crew} of you must Get off, Right it and Board again in one round."
    if Condition.PRONE in actor.conditions:
        told += " Stay prone: standing up takes the movement that you need."
    return told
