"""A party in words."""

from collections.abc import Iterator

from game.rules.downtime import Camp
from game.rules.state import State
from game.rules.units.unit import Creature, Machine, Unit
from game.words import terms
from game.words.text import listed, plural


def head_count(party: Camp) -> str:
    counts = (len(party.crew), "character"), (len(party.machines), "machine"), (len(party.parts), "spare")
    return (
        listed([plural(count, noun) for count, noun in counts if count])
        if party.units or party.parts
        else "no members"
    )


def summary(party: Camp) -> str:
    """Its members by name, or by number if they are many."""
    names = [*party.crew, *party.machines]
    return listed(names) if 0 < len(names) <= 6 else head_count(party)


def seat(party: Camp, member: Creature) -> str:
    ride = party.machines.get(member.aboard or "")
    return f"{ride.name}: {terms.place_name(ride.design, member.place)}" if ride else "On foot"


def left_behind(party: Camp) -> str:
    absent = [
        f"{name} ({_absence(party, each)})" for name, each in party.units.items() if not party.sets_out(each)
    ]
    return f"Left behind: {listed(absent)}." if absent else ""


def cautions(party: Camp, start: State) -> Iterator[str]:
    """What a person would want to know of a scenario that the party has been put into."""
    if absent := left_behind(party):
        yield absent
    side = start.party_side
    runs = side and any(each.side == side.name and start.is_running(each) for each in start.machines.values())
    if side and not runs and (side.goal.reach or side.goal.lead):
        yield "The goal needs a running machine, and the party has none."


def _absence(party: Camp, unit: Unit) -> str:
    if unit.name in party.captured:
        return "captured"
    if isinstance(unit, Machine):
        return "destroyed" if unit.is_destroyed else "overturned" if unit.hp else "broken down"
    return "dead" if unit.is_dead else "down"
