"""`fulltilt chase`. The generator itself is imported only once the command is given."""

from pathlib import Path
from typing import Annotated

import typer

from game.chases.order import ChaseOrder, Difficulty, Length, RoadKind
from game.cli.usage import Force, Party, PartySide, check_party_side, reporting, tell, warn_of_party
from game.files.errors import FileError
from game.seeds import fresh_seed


def chase(
    out: Annotated[Path, typer.Argument(metavar="OUT.toml", help="The scenario file to write.")],
    seed: Annotated[
        int | None, typer.Option(metavar="N", help="The same seed and options give the same file.")
    ] = None,
    kind: Annotated[
        str | None,
        typer.Option(
            "--kind", metavar="KIND", help="canyon, ruins or salt-flats; by default the seed chooses."
        ),
    ] = None,
    length: Annotated[
        str, typer.Option("--length", metavar="LENGTH", help="short, medium or long.")
    ] = Length.MEDIUM.value,
    difficulty: Annotated[
        str, typer.Option(metavar="LEVEL", help="How hard it is to get away: easy, normal or hard.")
    ] = Difficulty.NORMAL.value,
    runner: Annotated[
        str | None, typer.Option(metavar="RIG", help="The rig that flees: a frame, or a design of yours.")
    ] = None,
    pursuer: Annotated[
        list[str] | None,
        typer.Option(metavar="RIG", help="A rig that gives chase. Repeat it for up to four."),
    ] = None,
    party: Party = None,
    party_side: PartySide = None,
    endless: Annotated[
        bool, typer.Option("--endless", help="The road runs on for ever, and the runners win by a lead.")
    ] = False,
    force: Force = False,
) -> None:
    """Write a new chase, map and all, ready to play."""
    from game.chases.chase_file import is_first_releases, write_chase
    from game.chases.generator import make_chase
    from game.files.scenarios.writing import scenario_destination
    from game.files.schema.spelling import ids_of, pick
    from game.garbage import collecting_seldom

    with reporting() as catalogue:
        check_party_side(party, party_side)
        order = ChaseOrder(
            fresh_seed() if seed is None else seed,
            None if kind is None else pick("kind", kind, ids_of(RoadKind)),
            pick("length", length, ids_of(Length)),
            pick("difficulty", difficulty, ids_of(Difficulty)),
            runner,
            tuple(pursuer or ()),
            party=party,
            party_side=party_side,
            endless=endless,
        )
        destination = scenario_destination(out)
        if destination.holds_others_work() and not (force or is_first_releases(destination)):
            raise FileError("is already there, and is not an untouched chase; --force replaces it", file=out)
        with collecting_seldom():
            made = make_chase(order, catalogue)
        tell(write_chase(made, destination, catalogue))
        warn_of_party(made.scenario.start)
    board = made.scenario.start.board
    print(f"Wrote {out}: {board.name} ({board.theme}, seed {order.seed}).")
    road = f"{made.road.feet:,} ft of road"
    if made.lead is not None:
        road = f"Endless road, won by a lead of {made.lead} ft"
    print(f"{road}, with a head start of {made.head_start} ft. {made.verdict}")
