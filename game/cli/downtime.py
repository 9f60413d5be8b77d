"""`fulltilt downtime`: repairs, parts and fuel between games."""

import json
import sys
from dataclasses import replace
from typing import TYPE_CHECKING, Annotated

import typer

from game.cli.usage import Json, Seed, reading, reporting, tell
from game.files.errors import FileError
from game.seeds import fresh_seed

if TYPE_CHECKING:
    from game.rules.downtime import Camp, Stay


def downtime(
    name: Annotated[
        str, typer.Argument(metavar="GAME", help='A save, a scenario, or "fleet" for your fleet.')
    ],
    steps: Annotated[
        str | None,
        typer.Argument(metavar="STEPS", help="A file of downtime steps, or - for standard input."),
    ] = None,
    seed: Seed = None,
    bonus: Annotated[
        int, typer.Option(metavar="N", help="Print the odds of finding parts with this Resources bonus.")
    ] = 0,
    miles: Annotated[
        int | None,
        typer.Option(metavar="N", min=1, max=100_000, help="Print the fuel for a journey this long."),
    ] = None,
    keep: Annotated[
        list[str] | None, typer.Option(metavar="MACHINE", help="Save this machine to your fleet.")
    ] = None,
    save: Annotated[bool, typer.Option("--save", help="Save your fleet and spare parts afterwards.")] = False,
    as_json: Json = False,
) -> None:
    """Repair, strip and refuel machines between games.

    It takes the steps, if any are given, and prints how each machine stands.
    """
    from game.cli.downtime_reports import json_report, text_report
    from game.files.library import locate, open_game
    from game.files.notation.downtime_steps import hired, take_steps
    from game.files.saving.fleet import read_fleet
    from game.files.saving.saves import looks_like_save
    from game.files.schema.spelling import match_name
    from game.rules.downtime import Stay
    from game.words.downtime import arrivals

    with reporting() as catalogue:
        fleet = read_fleet()
        if name == "fleet":
            stay = Stay(fleet, catalogue.frames)
        else:
            game = open_game(name, catalogue=catalogue)
            first_seed = game.first_seed if looks_like_save(locate(name)) else None
            stay = Stay(fleet, catalogue.frames, game.state, first_seed)
        camp = stay.opening
        kept = [match_name("machine", each, camp.machines) for each in keep or ()]
        seed = fresh_seed() if seed is None else seed
        done = []
        if steps:
            with reading(steps) as text:
                done = take_steps(text, camp, catalogue, seed)
        after = done[-1].after if done else hired(camp, catalogue)
        if save or keep:
            after = replace(after, parts=_save(stay, after, [*kept, *stay.stabled]).parts)
        if as_json:
            print(json.dumps(json_report(after, done, bonus, miles) | {"seed": seed}))
        else:
            print(*arrivals(stay, fleet), *text_report(after, done, bonus, miles), sep="\n")


def _save(stay: "Stay", camp: "Camp", kept: list[str]) -> "Camp":
    """Write the fleet, and return it."""
    from game.files.saving.fleet import read_fleet, write_fleet
    from game.rules.downtime import Overdrawn
    from game.words import downtime as words

    fleet = read_fleet()
    for name in stay.must_keep(fleet, camp, kept):
        if given := stay.given(camp, name):
            cause = f"{name} is not your fleet's, and would be left behind with {words.part_names(given)}"
        else:
            cause = f"{name} is your fleet's, and stripping it takes it out for good"
        raise FileError(f"Nothing was saved: {cause}. Name it with --keep, or leave that step out.")
    try:
        after = stay.settled(fleet, camp, kept)
    except Overdrawn as error:
        raise FileError(f"Nothing was saved. {words.overdrawn(error)}") from error
    tell(write_fleet(after))
    for departure in words.departures(fleet, after, set(kept) - stay.stabled.keys()):
        print(departure, file=sys.stderr)
    return after
