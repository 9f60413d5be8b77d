"""What a game can be exported as, for the window and the command line alike."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from game.files.errors import FileError
from game.match.seats import REVIEWER, Seat
from game.rules.game import Game
from game.rules.road.witness import witnessed
from game.words.chronicle import chronicle


class ExportKind(StrEnum):
    GIF = ".gif"
    MARKDOWN = ".md"


def kind_of(path: Path) -> ExportKind:
    try:
        return ExportKind(path.suffix.lower())
    except ValueError:
        raise FileError("the name must end in .gif for an animation, or .md for the log", file=path) from None


@dataclass(frozen=True, slots=True)
class ExportOrder:
    kind: ExportKind
    rounds: range
    size: tuple[int, int]
    reader: Seat = REVIEWER
    """It tells only what this seat knows."""

    def make(self, game: Game, report: Callable[[float], object]) -> bytes:
        """The file's contents. `report` is told the share that is done, and may raise to stop the work."""
        if self.kind is ExportKind.MARKDOWN:
            return chronicle(witnessed(game, self.reader.sees), self.rounds, self.reader.knows).encode()
        from game.client.replay.film import film

        return film(game, self.rounds, self.size, report, self.reader)
