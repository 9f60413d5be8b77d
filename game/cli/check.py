"""`fulltilt check`."""

from typing import Annotated

import typer

from game.cli.usage import Party, PartySide, Seed, joining, reading, reporting
from game.files.errors import FileError


def check(
    file: Annotated[str, typer.Argument(metavar="FILE", help="The file, or - for moves on standard input.")],
    game: Annotated[
        str | None,
        typer.Option(
            "--game", metavar="GAME", help="Play FILE's moves on this game, to see that each is allowed."
        ),
    ] = None,
    seed: Seed = None,
    party: Party = None,
    party_side: PartySide = None,
) -> None:
    """Validate a file of any kind that the game reads."""
    from game.files.checking import check_file, check_moves
    from game.files.library import locate, open_game
    from game.school.rehearsal import rehearse

    with reporting() as catalogue:
        if game is None and party is not None:
            raise FileError("needs --game", "--party")
        if game is None and file != "-":
            found = check_file(locate(file), catalogue, rehearse)
        else:
            opened = (
                None if game is None else joining(open_game(game, seed, catalogue), game, party, party_side)
            )
            with reading(file) as text:
                found = check_moves(text, opened, catalogue)
        print(f"{file} is sound: {found}")
