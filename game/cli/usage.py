"""What the commands have in common: their arguments, and how they read and fail."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from game.files.errors import FileError, within

if TYPE_CHECKING:
    from game.files.catalogue import Catalogue

REFUSED, INTERRUPTED = 2, 130

GameName = Annotated[
    str, typer.Argument(metavar="GAME", help="A scenario file, a bundled scenario or a save.")
]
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
