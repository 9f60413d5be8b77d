"""Each kind of file's version, and the chain of migrations that brings an older file up to it."""

from collections.abc import Callable
from dataclasses import dataclass

from game.files import migrations
from game.files.errors import FileError, quoted
from game.files.migrations import Document

Migration = Callable[[Document], Document]
"""From one version to the next. It changes nothing in place, and leaves damage for the reader to name."""


@dataclass(frozen=True, slots=True)
class Format:
    migrations: tuple[Migration, ...] = ()
    """The first takes version 1 to version 2."""

    @property
    def version(self) -> int:
        return len(self.migrations) + 1

    def require_readable(self, given: object) -> int:
        """A file's version as a number. Raises a `FileError` if it is none, or a later release's."""
        digits = given.strip() if isinstance(given, str) else quoted(given)
        if not (digits.isdecimal() and len(digits) < 10 and int(digits) > 0):
            raise FileError(f"must be a version such as {self.version}, not {quoted(given)}", "format")
        if int(digits) > self.version:
            raise FileError(f"format {digits} needs a newer Full Tilt; this one reads format {self.version}")
        return int(digits)

    def upgraded(self, document: Document) -> Document:
        """What a file holds as this release would have written it, without its version, which is 1 unsaid."""
        versions = [self.require_readable(value) for key, value in document.items() if _is_version(key)]
        document = {key: value for key, value in document.items() if not _is_version(key)}
        for migrate in self.migrations[max(versions, default=1) - 1 :]:
            document = migrate(document)
        return document


def _is_version(key: str) -> bool:
    return key.strip().lower() == "format"


SAVE = Format((migrations.save_to_2,))
PARTY = Format((migrations.fleet_to_2, migrations.fleet_to_party))
CONTENT = Format()
CREATURE = Format()
SCENARIO = Format()
MAP = Format()
LESSON = Format()
MOVES = Format()
SETTINGS = Format()
PROGRESS = Format()
LINK = Format()
SEATING = Format()
