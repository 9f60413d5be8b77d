"""A move, and why it is made."""

from dataclasses import field
from typing import NamedTuple

from game.rules import referee
from game.rules.commands import Command, Dodge, End, Stand
from game.rules.refusal import Refusal
from game.rules.resolution import Plan
from game.rules.state import State
from game.rules.units.stats import Condition
from game.rules.units.unit import Creature
from game.rules.values import frozen


@frozen
class Decision:
    command: Command
    reason: str
    """One short line, in a player's words."""
    plan: Plan | None = field(default=None, compare=False, repr=False)
    """The referee's, if it was asked in the deciding."""


CANNOT_ACT = Decision(End(), "Cannot act")
DONE = Decision(End(), "Nothing more to do this turn")
DUCKS = Decision(Dodge(), "Is the one they are shooting at, so ducks")
HEAD_DOWN = Decision(Dodge(), "No target in reach, so keeps their head down")


class Proposal(NamedTuple):
    """A decision, with the points that it is expected to gain."""

    worth: float
    decision: Decision


def plan_for(state: State, command: Command) -> Plan | None:
    """None if the rules would refuse it."""
    try:
        return referee.check(state, command)
    except Refusal:
        return None


def if_allowed(state: State, command: Command, reason: str) -> Decision | None:
    """None if the rules would refuse it."""
    plan = plan_for(state, command)
    return Decision(command, reason, plan) if plan else None


def get_up(state: State, actor: Creature) -> Decision | None:
    """None unless the actor is prone and can stand."""
    return if_allowed(state, Stand(), "Gets up") if Condition.PRONE in actor.conditions else None
