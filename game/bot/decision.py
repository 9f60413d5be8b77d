"""A move, and why it is made."""

from typing import NamedTuple

from game.rules import referee
from game.rules.commands import Command
from game.rules.state import State
from game.rules.values import frozen


@frozen
class Decision:
    command: Command
    reason: str
    """One short line, in a player's words."""


class Option(NamedTuple):
    """A decision, with the points that it is expected to gain."""

    worth: float
    decision: Decision


def if_allowed(state: State, command: Command, reason: str) -> Decision | None:
    return None if referee.refusal(state, command) else Decision(command, reason)
