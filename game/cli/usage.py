"""What the commands have in common: their arguments, and how they read and fail."""

import errno
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from game.files.errors import FileError, quoted, within

if TYPE_CHECKING:
    from game.files.content.catalogue import Catalogue
    from game.match.seats import Seat
    from game.rules.game import Game
    from game.rules.state import State

REFUSED, INTERRUPTED = 2, 130
_PLAIN_PYGAME = """\
Full Tilt needs pygame-ce, which is missing or has plain pygame installed over it. To mend that, run:
  {python} -m pip uninstall -y pygame pygame-ce
  {python} -m pip install pygame-ce"""

GameName = Annotated[
    str, typer.Argument(metavar="GAME", help="A scenario file, a save, or a name like dead-mans-bend.")
]
SaveName = Annotated[str, typer.Argument(metavar="SAVE", help="A saved game.")]
MovesName = Annotated[str, typer.Argument(metavar="MOVES", help="A moves file, or - for standard input.")]
Seed = Annotated[int | None, typer.Option(metavar="N", help="Seed the dice, to get the same rolls again.")]
AsSide = Annotated[str | None, typer.Option("--as", metavar="SIDE", help="Give only what that side knows.")]
Json = Annotated[bool, typer.Option("--json", help="Print JSON and nothing else.")]
Party = Annotated[
    str | None, typer.Option(metavar="NAME", help="Put this saved party in the place of the first side.")
]
PartySide = Annotated[str | None, typer.Option(metavar="SIDE", help="Another side for the party to take.")]
Force = Annotated[bool, typer.Option("--force", help="Replace a file of your own, keeping a copy.")]
Jobs = Annotated[
    int | None, typer.Option(metavar="N", help="Processes to play on; by default one for each core.")
]
Autosave = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Autosave here, and not to a new file in your folder.")
]


@contextmanager
def failing() -> Iterator[None]:
    """Turn a refusal, a full disk behind standard output or Ctrl+C into one message and an exit status."""
    from game.files.storage.disk import inputs

    # A program may run one command after another, and each has inputs of its own.
    inputs.clear()
    try:
        yield
        sys.stdout.flush()
    except FileError as error:
        print(error, file=sys.stderr)
        raise typer.Exit(REFUSED) from error
    except OSError as error:
        if error.errno != errno.ENOSPC:
            raise
        print("The output cannot be written: the disk is full.", file=sys.stderr)
        # Python would otherwise try again on its way out.
        sys.stdout = None
        raise typer.Exit(REFUSED) from error
    except KeyboardInterrupt:
        print("Cancelled.", file=sys.stderr)
        raise typer.Exit(INTERRUPTED) from None


def require_pygame_ce() -> None:
    """For commands that draw. Plain pygame's package has the same name, so it overwrites pygame-ce's."""
    with suppress(ImportError):
        import pygame

        if hasattr(pygame, "IS_CE"):
            return
    print(_PLAIN_PYGAME.format(python=sys.executable), file=sys.stderr)
    raise typer.Exit(REFUSED)


@contextmanager
def reporting() -> Iterator["Catalogue"]:
    """A command either fails with one message, or succeeds and warns of the content files that it skipped."""
    from game.files.content.loading import load_catalogue

    with failing():
        catalogue = load_catalogue()
        yield catalogue
    for problem in catalogue.problems:
        print(f"Warning: skipped {problem}", file=sys.stderr)


@contextmanager
def reading(moves: str) -> Iterator[str]:
    """A moves file's text. An error in the work inside is laid to that file."""
    from game.files.storage.disk import handling, read_stream, read_text

    with within(file=moves_name(moves)):
        if moves == "-":
            text = read_stream(sys.stdin.buffer)
        elif moves.startswith("/dev/"):
            # A shell's <(...) is the one pipe that is sure to have a writer.
            with handling(Path(moves), "read"), Path(moves).open("rb") as stream:
                text = read_stream(stream)
        else:
            text = read_text(Path(moves))
        yield text


def check_party_side(party: str | None, side: str | None) -> None:
    if party is None and side is not None:
        raise FileError("needs --party", "--party-side")


def play_moves(game: "Game", moves: str, catalogue: "Catalogue") -> dict[int, str]:
    """Play a moves file, and return the computer's reasons."""
    from game.files.moves import move_lines, play_lines

    with reading(moves) as text:
        return play_lines(game, move_lines(text), catalogue)


def joining(game: "Game", name: str, party: str | None, side: str | None) -> "Game":
    """A game that has just been opened, begun again with --party if that is given."""
    from game.files.library import bring_party, locate
    from game.files.saving.saves import looks_like_save
    from game.rules.game import Game

    check_party_side(party, side)
    if party is None:
        return game
    with within("--party"):
        start = bring_party(game.state if looks_like_save(locate(name)) else game.start, party, side)
    warn_of_party(start)
    return Game(start, game.seed)


def warn_of_party(start: "State") -> None:
    from game.files.saving.parties import read_party
    from game.words.party import cautions

    if start.party_side and start.party_side.party:
        for caution in cautions(read_party(start.party_side.party), start):
            print(f"Warning: {caution}", file=sys.stderr)


def moves_name(moves: str) -> str:
    return "standard input" if moves == "-" else moves


def reader(game: "Game", side: str | None) -> "Seat":
    """The seat that an --as option asks for. With none, it is one that knows everything."""
    from game.match.seats import REVIEWER, Seat
    from game.words.text import listed

    if side is None:
        return REVIEWER
    names = list(dict.fromkeys((*game.start.side_names, *game.state.side_names)))
    for name in sorted(names, key=lambda name: name != side):
        if name.casefold() == side.strip().casefold():
            return Seat(sides=frozenset([name]))
    choices = f"must be {listed(names, 'or')}" if names else "needs a game with sides"
    raise FileError(f"{choices}, not {quoted(side)}", "--as")


def tell(kept: str) -> None:
    """Pass on a writer's word of where it kept what it replaced."""
    if kept:
        print(kept, file=sys.stderr)


def pixels(size: str, smallest: tuple[int, int], largest: tuple[int, int]) -> tuple[int, int]:
    """The value of a --size option."""
    found = re.fullmatch(r"\s*(\d{1,5})\s*[xX×]\s*(\d{1,5})\s*", size)
    width, height = (int(found[1]), int(found[2])) if found else (0, 0)
    if not (smallest[0] <= width <= largest[0] and smallest[1] <= height <= largest[1]):
        least, most = ("{}x{}".format(*each) for each in (smallest, largest))
        raise FileError(f"must be a width and height from {least} to {most}, not {quoted(size)}", "--size")
    return width, height
