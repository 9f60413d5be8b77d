"""The rigs in a chase, and who crews them."""

from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import count, cycle
from typing import NamedTuple

from game.chases.order import MOST_PURSUERS, ChaseOrder
from game.chases.randomness import luck_of
from game.files.content.catalogue import Build, Catalogue
from game.files.errors import FileError
from game.files.schema.spelling import folded
from game.rules.units import crew
from game.rules.units.designs import HELM, Design
from game.rules.units.unit import Creature, Machine

RUNNERS, PURSUERS = "Runners", "Pursuers"

_STOCK = {
    "skirmisher": (3, ("mounted-weapon", "ram-plate", "armor-plating")),
    "hauler": (5, ("mounted-weapon", "all-terrain-treads", "overdrive-engine")),
    "ruiner": (5, ("mounted-weapon", "all-terrain-treads", "overdrive-engine", "spikes")),
}
"""The level and components of a frame that is asked for by itself."""

USUAL_RUNNER, USUAL_PURSUERS = "skirmisher", ("skirmisher", "hauler")

_RIG_NAMES = {
    RUNNERS: ("Jackrabbit", "Dust Devil", "Long Shot", "Roadrunner", "Last Chance", "Swift", "Magpie"),
    PURSUERS: ("Gnasher", "Bad Penny", "Tick", "Buzzard", "Grudge", "Black Dog", "Toll Man", "Scrap Iron"),
}
_PEOPLE = {
    RUNNERS: ("Wren", "Cass", "Dario", "Nell", "Tamsin", "Okoro", "Fen", "Mika", "Sol", "Ines"),
    PURSUERS: (
        "Grit",
        "Maul",
        "Snag",
        "Rook",
        "Cleaver",
        "Tar",
        "Hob",
        "Jinx",
        "Slag",
        "Vetch",
        "Burr",
        "Knuckle",
    ),
}
_FACES = {
    RUNNERS: ("goggles", "braids", "headband", "racer", "wide-hat", "beard", "head-wrap"),
    PURSUERS: ("mohawk", "skull-paint", "orc", "iron-helm", "gas-mask", "hood", "eyepatch"),
}


class Crews(NamedTuple):
    """The ready creatures who fill one side's seats."""

    helmsman: str
    gunner: str


NOVICES = Crews("novice-driver", "raider")
REGULARS = Crews("driver", "raider")
VETERANS = Crews("veteran-driver", "gunner")
PARTNERS = Crews("veteran-driver", "veteran-driver")
"""Any of them can take the helm, so that one lucky shot does not end the chase."""
ACES = Crews("ace", "ace")


@dataclass(frozen=True, slots=True)
class Entrant:
    """A rig that has no place on the road yet, with a name and a face for each seat."""

    name: str
    side: str
    design: Design
    seats: tuple[tuple[str, str, str], ...]
    """A station's id, and its holder's name and portrait."""


def rig_named(name: str, catalogue: Catalogue) -> Design:
    """A design from the garage, or a frame with its stock parts."""
    found = _find(name, catalogue)
    if isinstance(found, Build):
        return catalogue.built(found)
    # A user's frame has no stock parts, and one that a user has changed may not take them.
    with suppress(KeyError, FileError):
        return catalogue.rig(found.id, *_STOCK[found.id])
    return found


def entrants(order: ChaseOrder, catalogue: Catalogue) -> list[Entrant]:
    """The runner first. A design from the garage races under its own name."""
    if len(order.pursuers) > MOST_PURSUERS:
        raise FileError(f"a chase has room for {MOST_PURSUERS} pursuers, not {len(order.pursuers)}")
    found: list[Entrant] = []
    taken: set[str] = set()

    def claim(name: str) -> str:
        numbered = (name if number == 1 else f"{name[:56].strip()} {number}" for number in count(1))
        free = next(each for each in numbered if folded(each) not in taken)
        taken.add(folded(free))
        return free

    for side, rigs in (
        (RUNNERS, [order.runner or USUAL_RUNNER]),
        (PURSUERS, order.pursuers or USUAL_PURSUERS),
    ):
        luck = luck_of(order.seed, side)
        names, people, faces = (cycle(luck.shuffled(each[side])) for each in (_RIG_NAMES, _PEOPLE, _FACES))
        for rig in rigs:
            design, own = rig_named(rig, catalogue), _find(rig, catalogue)
            name = claim(own.name if isinstance(own, Build) else next(names))
            seats = tuple((station, claim(next(people)), next(faces)) for station in _stations(design))
            found.append(Entrant(name, side, design, seats))
    return found


def riders(entrant: Entrant, machine: Machine, crews: Crews, catalogue: Catalogue) -> list[Creature]:
    """An entrant's crew, each in its seat."""
    seated: list[Creature] = []
    for station, name, portrait in entrant.seats:
        ready = catalogue.creatures[crews.helmsman if station == HELM else crews.gunner]
        creature = Creature(
            name,
            replace(ready.stats, portrait=portrait),
            ready.stats.hp,
            entrant.side,
            is_stock=ready.is_stock,
        )
        seated.append(crew.seat(machine, seated, creature, station))
    return seated


def _find(name: str, catalogue: Catalogue) -> Design | Build:
    rigs: dict[str, Design | Build] = {**catalogue.frames, **catalogue.designs}
    return catalogue.find("rig", name, rigs)


def _stations(design: Design) -> list[str]:
    """The helm, and then every seat at a weapon for which there is crew."""
    guns = [station.id for station in design.stations if station.weapon for _ in range(station.seats)]
    return [HELM, *guns][: design.crew_slots]
