"""What the whole table is shown of a move that is being weighed."""

from typing import NamedTuple

from game.match.match import Choice
from game.match.seats import Seat
from game.rules.commands import GmCommand, GmDamage, GmHeal
from game.rules.space.grid import Square
from game.rules.space.templates import Template
from game.rules.state import State
from game.view.targets import blast_area
from game.words.card import Card
from game.words.own_checks import own_checks_card


class Aids(NamedTuple):
    area: tuple[Square, ...] = ()
    """The template that is being aimed."""
    odds: Card | None = None


def aids(state: State, seat: Seat, choice: Choice, is_hidden_turn: bool) -> Aids:
    """For a player's move, or the game master's own area. `state` is what the seat has seen."""
    match choice:
        case (GmDamage(Template() as template) | GmHeal(Template() as template), *_):
            return Aids(tuple(template.squares(state.board)))
        case (first, *_) if not (is_hidden_turn or isinstance(first, GmCommand)):
            if state.actor and seat.knows(state.actor.side):
                return Aids(blast_area(state, first), own_checks_card(state, choice, seat.knows))
    return Aids()
