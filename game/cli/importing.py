"""`fulltilt import`: keeping a file's creatures in the garage."""

from pathlib import Path
from typing import Annotated

import typer

from game.cli.usage import reporting

_KINDS = "JSON from D&D Beyond, Foundry, 5e-database or Open5e, or stat blocks as text or Markdown."


def import_creatures(
    file: Annotated[Path, typer.Argument(metavar="FILE", help=_KINDS)],
    only: Annotated[
        list[str] | None, typer.Option("--only", metavar="NAME", help="Keep just this one. May be repeated.")
    ] = None,
    drivers: Annotated[bool, typer.Option("--drivers", help="Let them drive rigs.")] = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Show them, and keep nothing.")] = False,
) -> None:
    """Add the characters or monsters in a file to your garage.

    It shows what it worked out and what the game cannot play. A character that you have is updated.
    """
    from game.files import remarks
    from game.files.content import garage
    from game.files.imports import pick_creatures, read_bestiary
    from game.words.imports import outcome_lines

    with reporting():
        bestiary = pick_creatures(file, only) if only else read_bestiary(file)
        # They are kept first, so that a pager which is closed early loses none.
        outcome = None if dry_run else list(garage.add_creatures(bestiary.creatures, drivers))
        ending = ["Nothing was kept."] if outcome is None else outcome_lines(outcome)
        print(*remarks.bestiary_report(bestiary), *ending, sep="\n")
