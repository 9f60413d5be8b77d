"""A move, and why it is made."""

from typing import NamedTuple

from game.rules import referee
from game.rules.commands import Command, Dodge, End, Stand
from game.rules.state import State
from game.rules.stats import Condition
from game.rules.units import Creature
from game.rules.values import frozen


@frozen
class Decision:
    command: Command
    reason: str
    """One short line, in a player's words."""


CANNOT_ACT = Decision(End(), "Cannot act")
DONE = Decision(End(), "Nothing more to do this turn")
HEAD_DOWN = Decision(Dodge(), "No target in reach, so keeps their head down")


class Option(NamedTuple):
    """A decision, with the points that it is expected to gain."""

    worth: float
    decision: Decision


def if_allowed(state: State, command: Command, reason: str) -> Decision | None:
    """None if the rules would refuse it."""
    return None if referee.refusal(state, command) else Decision(command, reason)


def get_up(state: State, actor: Creature) -> Decision | None:
    """None unless the actor is prone and can stand."""
    return if_allowed(state, Stand(), "Gets up") if Condition.PRONE in actor.conditions else None
