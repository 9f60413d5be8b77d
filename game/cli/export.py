"""`fulltilt export`. Only a GIF waits for pygame."""

import re
import sys
from pathlib import Path
from typing import Annotated

import typer

from game.cli.usage import AsSide, Force, SaveName, pixels, reader, reporting, require_pygame_ce, tell
from game.files.errors import FileError, quoted

SMALLEST_GIF, LARGEST_GIF = (480, 270), (1920, 1080)


def export(
    name: SaveName,
    out: Annotated[Path, typer.Argument(metavar="OUT.gif|OUT.md", help="The animation or the log to write.")],
    size: Annotated[str, typer.Option(metavar="WxH", help="A GIF's size in pixels.")] = "800x450",
    rounds: Annotated[
        str | None, typer.Option(metavar="A-B", help="Only these rounds: 3, 2-5, or 4- for the rest.")
    ] = None,
    force: Force = False,
    side: AsSide = None,
) -> None:
    """Write a game as an animated GIF, or its log as Markdown. It needs no display."""
    require_pygame_ce()
    from game.client.replay.exports import ExportOrder, kind_of
    from game.client.replay.reel import rounds_of
    from game.files.library import open_save
    from game.files.storage.destination import Destination

    with reporting():
        kind, frame = kind_of(out), pixels(size, SMALLEST_GIF, LARGEST_GIF)
        game, destination = open_save(name), Destination(out)
        if destination.holds_others_work() and not force:
            raise FileError("is already there, and is not an untouched export; --force replaces it", file=out)
        order = ExportOrder(kind, _chosen(rounds, rounds_of(game)), frame, reader(game, side))
        data = order.make(game, _show_progress)
        tell(destination.write(data))
        print(f"Wrote {out}: {max(1, len(data) // 1000):,} kB.")


def _show_progress(share: float) -> None:
    if sys.stderr.isatty():
        print(f"{share:.0%}", end="\r", file=sys.stderr)


def _chosen(text: str | None, played: range) -> range:
    """A range may run past the game's end, but must begin within the game."""
    if text is None:
        return played
    if found := re.fullmatch(r"\s*(\d{1,6})\s*(?:([-–])\s*(\d{1,6})?\s*)?", text):
        first = int(found[1])
        last = int(found[3] or (played[-1] if found[2] else first))
        if first in played and first <= last:
            return range(first, min(last, played[-1]) + 1)
    raise FileError(
        f"must be a round or a range such as 2-5, within {played[0]}-{played[-1]}, not {quoted(text)}",
        "--rounds",
    )
