"""What a user should hear about creatures and units that were read: what was left out, and lost pictures."""

from collections.abc import Iterable, Iterator

from game.files.content.ready_creatures import ReadyCreature
from game.files.images import likenesses
from game.files.imports import NEVER_KEPT, Bestiary
from game.rules.state import State
from game.rules.units.unit import Unit
from game.words.imports import numbers, some


def lost_pictures(units: Iterable[Unit]) -> list[str]:
    """A sentence for each picture that cannot be shown."""
    users: dict[str, list[str]] = {}
    for unit in units:
        if absence := likenesses.absence(likenesses.key_of(unit)):
            users.setdefault(absence, []).append(unit.name)
    return [f"{some(names)}: {absence}" for absence, names in users.items()]


def left_out(state: State) -> dict[str, tuple[str, ...]]:
    """What imported creatures came without, under their names. Those that are alike share an entry."""
    users: dict[tuple[str, ...], list[str]] = {}
    for creature in state.creatures.values():
        if creature.stats.left_out:
            users.setdefault(creature.stats.left_out, []).append(creature.name)
    return {some(names): notes for notes, names in users.items()}


def state_report(state: State) -> Iterator[str]:
    """Lines for a terminal."""
    yield from lost_pictures(state.units)
    for names, notes in left_out(state).items():
        yield f"Left out of {names}:"
        yield from (f"  {note}" for note in notes)


def creature_report(creature: ReadyCreature) -> Iterator[str]:
    stats = creature.stats
    yield creature.name
    yield from (f"  {line}" for line in numbers(stats))
    if creature.workings:
        yield "  Worked out:"
        yield from (f"    {line}" for line in creature.workings)
    if stats.left_out:
        yield "  Left out:"
        yield from (f"    {note}" for note in stats.left_out)


def bestiary_report(bestiary: Bestiary) -> Iterator[str]:
    for creature in bestiary.creatures:
        yield from creature_report(creature)
    yield NEVER_KEPT
    yield from (f"Not read: {fault}" for fault in bestiary.faults)
    if bestiary.paging:
        yield bestiary.paging
