"""`fulltilt import`: keeping a file's creatures in the garage."""

from pathlib import Path
from typing import Annotated

import typer

from game.cli.usage import reporting


def import_creatures(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="JSON from 5e-database or Open5e.")],
    only: Annotated[
        list[str] | None, typer.Option("--only", metavar="NAME", help="Keep just this one. May be repeated.")
    ] = None,
    drivers: Annotated[bool, typer.Option("--drivers", help="Let them drive rigs.")] = False,
) -> None:
    """Add the creatures in a JSON file to your garage.

    It replaces nothing, and lists what the game cannot play of each.
    """
    from game.files import remarks
    from game.files.bestiary import pick_creatures, read_bestiary
    from game.files.content import garage
    from game.words.imports import outcome_lines

    with reporting():
        bestiary = pick_creatures(file, only) if only else read_bestiary(file)
        outcome = list(garage.add_creatures(bestiary.creatures, drivers))
        print(*remarks.bestiary_report(bestiary), *outcome_lines(outcome), sep="\n")
