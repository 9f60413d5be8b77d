"""Choosing characters: what a guest is offered, and what they ask for."""

from collections.abc import Collection
from dataclasses import dataclass, field
from itertools import count
from typing import Any, Literal

from game import limits
from game.files.schema.fields import has_controls
from game.files.schema.spelling import tidy
from game.match.seats import Forbidden
from game.rules.road.knowledge import known_to
from game.rules.state import State
from game.rules.units.unit import Creature
from game.words import terms

Message = dict[str, Any]
Stage = Literal["choosing", "waiting", "seated", "no-game", "refused"]


@dataclass(frozen=True, slots=True)
class Claim:
    guest: str
    characters: tuple[str, ...]
    id: int = field(default_factory=count().__next__)
    """A guest may ask again, and the game master admits only what was on show."""


def on_offer(state: State | None) -> list[Creature]:
    """Those that a person plays, and that anyone may know of."""
    if state is None:
        return []
    known = known_to(state, frozenset())
    return [creature for creature in known.creatures.values() if not known.style_of(creature)]


def place_of(state: State, creature: Creature) -> str:
    ride = state.ride(creature)
    return f"{ride.name} · {terms.place_name(ride.design, creature.place)}" if ride else "On foot"


def lobby(state: State | None, stage: Stage, taken: Collection[str], guest: str = "") -> Message:
    """`guest` is the name of one who has a seat already."""
    characters = [
        {
            "name": each.name,
            "side": each.side,
            "detail": place_of(state, each),
            "is_taken": each.name in taken,
        }
        for each in on_offer(state)
        if state
    ]
    title = state.name if state and state.name else "Full Tilt"
    return {"type": "lobby", "title": title, "state": stage, "characters": characters, "guest": guest}


def guest_name(typed: object) -> str:
    name = tidy(typed) if isinstance(typed, str) else ""
    if not name or len(name) > limits.GUEST_NAME_LENGTH or has_controls(name):
        raise Forbidden(f"Give a name of 1 to {limits.GUEST_NAME_LENGTH} letters.")
    return name


def read_claim(message: Message, state: State | None, taken: Collection[str]) -> Claim:
    """A hidden character is refused in the same words as one that does not exist."""
    name, wanted = guest_name(message.get("guest")), message.get("characters")
    free = [creature.name for creature in on_offer(state) if creature.name not in taken]
    if not isinstance(wanted, list) or any(each not in free for each in wanted):
        raise Forbidden("That character is not free. Choose again.")
    return Claim(name, tuple(dict.fromkeys(wanted)))
