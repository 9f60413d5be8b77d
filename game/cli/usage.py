"""What the commands have in common: their arguments, and how they read and fail."""

import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from game.files.errors import FileError, quoted, within

if TYPE_CHECKING:
    from game.files.catalogue import Catalogue

REFUSED, INTERRUPTED = 2, 130

GameName = Annotated[
    str, typer.Argument(metavar="GAME", help="A scenario file, a bundled scenario or a save.")
]
SaveName = Annotated[str, typer.Argument(metavar="SAVE", help="A saved game.")]
MovesName = Annotated[str, typer.Argument(metavar="MOVES", help="A moves file, or - for standard input.")]
Seed = Annotated[int | None, typer.Option(metavar="N", help="Seed the dice, to get the same rolls again.")]
Json = Annotated[bool, typer.Option("--json", help="Print JSON and nothing else.")]


@contextmanager
def reporting() -> Iterator["Catalogue"]:
    """A command either fails with one message, or succeeds and warns of the content files that it skipped."""
    from game.files.catalogue import load_catalogue

    try:
        catalogue = load_catalogue()
        yield catalogue
    except FileError as error:
        print(error, file=sys.stderr)
        raise typer.Exit(REFUSED) from error
    for problem in catalogue.problems:
        print(f"Warning: skipped {problem}", file=sys.stderr)


@contextmanager
def reading(moves: str) -> Iterator[str]:
    """A moves file's text. An error in the work inside is laid to that file."""
    from game.files.disk import decode, read_text

    with within(file="standard input" if moves == "-" else moves):
        yield decode(sys.stdin.buffer) if moves == "-" else read_text(Path(moves))


def pixels(size: str, smallest: tuple[int, int], largest: tuple[int, int]) -> tuple[int, int]:
    """The value of a --size option."""
    found = re.fullmatch(r"\s*(\d{1,5})\s*[xX×]\s*(\d{1,5})\s*", size)
    width, height = (int(found[1]), int(found[2])) if found else (0, 0)
    if not (smallest[0] <= width <= largest[0] and smallest[1] <= height <= largest[1]):
        least, most = ("{}x{}".format(*each) for each in (smallest, largest))
        raise FileError(f"must be a width and height from {least} to {most}, not {quoted(size)}", "--size")
    return width, height
