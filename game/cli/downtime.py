"""`fulltilt downtime`: repairs, parts and fuel between games."""

import json
from typing import Annotated

import typer

from game.cli.usage import Json, Seed, reading, reporting, tell
from game.seeds import fresh_seed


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
    from game.files.downtime_steps import hired, take_steps
    from game.files.fleet import camp_after, read_fleet, updated, write_fleet
    from game.files.library import open_game
    from game.files.spelling import match_name

    with reporting() as catalogue:
        fleet = read_fleet()
        camp = fleet if name == "fleet" else camp_after(open_game(name, seed, catalogue).state, fleet)
        kept = [match_name("machine", each, camp.machines) for each in keep or ()]
        seed = fresh_seed() if seed is None else seed
        done = []
        if steps:
            with reading(steps) as text:
                done = take_steps(text, camp, catalogue, seed)
        after = done[-1].after if done else hired(camp, catalogue)
        if save or keep:
            names = fleet.machines if camp is fleet else kept
            tell(write_fleet(updated(read_fleet(), after, names, since=fleet)))
        if as_json:
            print(json.dumps(json_report(after, done, bonus, miles) | {"seed": seed}))
        else:
            print(*text_report(after, done, bonus, miles), sep="\n")
