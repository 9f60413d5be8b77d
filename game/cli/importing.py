"""`fulltilt import`: keeping a file's creatures in the garage."""

from collections.abc import Sequence
from pathlib import Path

from game.files import garage, remarks
from game.files.bestiary import Bestiary, pick_creature, read_bestiary
from game.words.imports import outcome_lines


def import_creatures(path: Path, only: Sequence[str] = (), drivers: bool = False) -> None:
    """Keep them all, or those named, and print what came in. A `FileError` over a name keeps none."""
    if only:
        bestiary = Bestiary(tuple(pick_creature(path, name, name) for name in only), ())
    else:
        bestiary = read_bestiary(path)
    outcome = list(garage.add_creatures(bestiary.creatures, drivers))
    print(*remarks.bestiary_report(bestiary), *outcome_lines(outcome), sep="\n")
