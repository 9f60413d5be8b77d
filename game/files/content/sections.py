"""A content file: its sections, the keys that their entries share, and rigs that users have built."""

from functools import lru_cache
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from game import limits
from game.files import formats
from game.files.errors import unknown, within
from game.files.images import likenesses
from game.files.schema.entry import Entry, as_key
from game.files.schema.fields import BY_ID, FacingField, Id, Level, Name, Reference, Several
from game.files.storage.disk import parse_toml
from game.rules.space.grid import Facing
from game.rules.units.building import LEAST_LEVEL

Section = Annotated[dict[str, dict[str, Any]], Field(max_length=limits.CONTENT_ENTRIES), BY_ID]


class ContentFile(Entry):
    """Tables by id. They are read only once every file has had its say, since each may give a few keys."""

    weapons: Section = Field(default_factory=dict)
    frames: Section = Field(default_factory=dict)
    components: Section = Field(default_factory=dict)
    vehicles: Section = Field(default_factory=dict)
    siege_weapons: Section = Field(default_factory=dict)
    designs: Section = Field(default_factory=dict)
    powers: Section = Field(default_factory=dict)
    creatures: Section = Field(default_factory=dict)

    def under(self, top: Self) -> Self:
        """With another's entries, whole, in place of those of the same id."""
        return self.model_copy(update={section: getattr(self, section) | tables for section, tables in top})


class Marked(Entry):
    provisional: Several[Id] = Field(default_factory=list)
    """The keys whose values no rulebook gives."""

    @property
    def marks(self) -> tuple[str, ...]:
        return tuple(as_key(key) for key in self.provisional)

    @model_validator(mode="after")
    def _marks_are_keys(self) -> Self:
        for key in self.marks:
            if key not in self.file_keys():
                raise ValueError(unknown("provisional key", key, self.file_keys()))
        return self


class Pictured(Entry):
    """The keys that give a machine the user's own picture."""

    picture: Reference | None = None
    picture_facing: FacingField = Facing.N

    def picture_from(self, file: Path) -> str | None:
        return likenesses.find_likeness(self.picture, file, self.picture_facing) if self.picture else None


class DesignEntry(Pictured):
    """A rig as somebody has built it."""

    name: Name
    frame: Id
    level: Level = LEAST_LEVEL
    components: Several[Id] = Field(default_factory=list)


def parse_content_file(path: Path, text: str) -> ContentFile:
    with within(file=path):
        return parse_content(text)


@lru_cache(maxsize=1 << 14)
def parse_content(text: str) -> ContentFile:
    """The garage reads the catalogue again at every save, when one file of hundreds has changed."""
    return ContentFile.read(formats.CONTENT.upgraded(parse_toml(text)))
