"""Everything that a scenario can name."""

from collections import ChainMap
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

from game.files.content.bare_hulls import bare_frame, bare_vehicle
from game.files.content.powers import Keys
from game.files.content.ready_creatures import Creatures, ReadyCreature
from game.files.content.sections import ContentFile
from game.files.errors import FileError, within
from game.files.schema.spelling import as_id, pick
from game.rules.units.building import LEAST_LEVEL, build_rig
from game.rules.units.designs import Component, Design, Kind
from game.rules.units.stat_block import StatBlock, Weapon

N = TypeVar("N", bound="Design | Build | Component | ReadyCreature")

HULL_SECTIONS = {Kind.RIG: "frames", Kind.VEHICLE: "vehicles", Kind.SIEGE_WEAPON: "siege_weapons"}


@dataclass(frozen=True, slots=True)
class Build:
    """A user's rig: a frame's id, a level and components' ids."""

    name: str
    frame: str
    level: int
    components: tuple[str, ...]
    picture: str | None = None


@dataclass(frozen=True, slots=True)
class Catalogue:
    """Each kind of content by id."""

    weapons: dict[str, Weapon] = field(default_factory=dict)
    frames: dict[str, Design] = field(default_factory=dict)
    components: dict[str, Component] = field(default_factory=dict)
    vehicles: dict[str, Design] = field(default_factory=dict)
    siege_weapons: dict[str, Design] = field(default_factory=dict)
    designs: dict[str, Build] = field(default_factory=dict)
    powers: dict[str, Keys] = field(default_factory=dict)
    creatures: Creatures = field(default_factory=Creatures)
    skipped: list[FileError] = field(default_factory=list)
    models: dict[str, Design | ReadyCreature] = field(default_factory=dict)
    """What one scenario's triggers bring in. They are used as they are, and come before anything else."""

    @property
    def problems(self) -> list[FileError]:
        """One for each of the user's files that was skipped."""
        return [*self.skipped, *self.creatures.problems]

    @property
    def machines(self) -> dict[str, Design | Build]:
        """Whatever a scenario can give as a `design`."""
        return {**self.frames, **self.vehicles, **self.siege_weapons, **self.designs}

    @property
    def entrants(self) -> Mapping[str, Design | Build | ReadyCreature]:
        """Whatever a unit can be made from."""
        return ChainMap[str, Any](self.models, self.machines, self.creatures)  # type: ignore[arg-type]

    def find(self, what: str, given: str, among: Mapping[str, N]) -> N:
        """One of a kind of content, by its id or else its name."""
        try:
            return pick(what, given, among)
        except FileError as error:
            for each in among.values():
                if as_id(each.name) == as_id(given):
                    return each
            if self.problems:
                raise FileError(
                    f"{error} (It may be in a file that was skipped: {self.problems[0]})"
                ) from error
            raise

    def rig(self, frame: str, level: int, components: Sequence[str], picture: str | None = None) -> Design:
        """A rig's final numbers. Raises `FileError` for an unknown id or a broken limit."""
        with within():
            parts = [self.find("component", part, self.components) for part in components]
            rig = build_rig(self.find("frame", frame, self.frames), level, parts)
        return replace(rig, picture=picture) if picture else rig

    def built(self, build: Build) -> Design:
        return self.rig(build.frame, build.level, build.components, build.picture)

    def numbers_of(self, entrant: Design | Build | ReadyCreature) -> Design | StatBlock:
        """What a unit made from an entrant is. A bare frame is a rig of the lowest level."""
        if isinstance(entrant, ReadyCreature):
            return entrant.stats
        if isinstance(entrant, Build):
            return self.built(entrant)
        is_frame = entrant.kind is Kind.RIG and entrant not in self.models.values()
        return self.rig(entrant.id, LEAST_LEVEL, ()) if is_frame else entrant

    def frame_of(self, rig: Design) -> Design:
        """The frame that a rig was built on, which may have been somebody else's."""
        return bare_frame(rig, self.frames.get(rig.id))

    def including(self, designs: Iterable[Design]) -> "Catalogue":
        """With the hulls and components of a game's machines as they have them. The last has its way."""
        found = self
        for design in designs:
            hull = found.frame_of(design) if design.kind is Kind.RIG else bare_vehicle(design)
            section = HULL_SECTIONS[design.kind]
            if known := getattr(found, section).get(hull.id):
                hull = replace(hull, picture=known.picture)
            top = Catalogue(components={part.id: part for part in design.components})
            getattr(top, section)[hull.id] = hull
            found = found.under(top)
        return found

    def under(self, top: "Catalogue") -> "Catalogue":
        """With another's content laid over it, but for its creatures."""
        machines = top.machines

        def laid(section: str) -> Any:
            over = getattr(top, section)
            # Two kinds of machine cannot share an id.
            others = (
                machines.keys() - over.keys() if section in (*HULL_SECTIONS.values(), "designs") else set()
            )
            return {id: each for id, each in getattr(self, section).items() if id not in others} | over

        return replace(self, **{key: laid(key) for key in ContentFile.model_fields if key != "creatures"})
