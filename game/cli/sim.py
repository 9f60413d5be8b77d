"""The options of `fulltilt sim`. The lab itself is imported only once the command is given."""

from pathlib import Path
from typing import Annotated

import typer

from game.cli.usage import GameName, Jobs, Json, Party, PartySide, check_party_side, failing
from game.files.errors import FileError


def sim(
    name: GameName,
    games: Annotated[
        int | None,
        typer.Option(metavar="N", help="Games of each variant; by default 1000, or 200 with --rank."),
    ] = None,
    seed: Annotated[
        int | None, typer.Option(metavar="N", help="Seed the batch, to get the same games again.")
    ] = None,
    jobs: Jobs = None,
    as_json: Json = False,
    style: Annotated[
        list[str] | None,
        typer.Option(metavar="[SIDE=]STYLE", help="cautious, balanced or reckless, for all or for one side."),
    ] = None,
    all_styles: Annotated[
        bool,
        typer.Option("--all-styles", help="Try each side in every style, and warn if the verdict changes."),
    ] = False,
    strength: Annotated[
        list[str] | None,
        typer.Option(metavar="[SIDE=]STRENGTH", help="easy, normal or hard; hard takes seconds a game."),
    ] = None,
    build: Annotated[
        list[str] | None,
        typer.Option(
            metavar="RIG=BUILD", help="Compare another build: -ram-plate,+spikes, or a design of yours."
        ),
    ] = None,
    helmsman: Annotated[
        list[str] | None,
        typer.Option(metavar="MACHINE=NAME", help="Compare another helmsman: a comrade or a ready creature."),
    ] = None,
    rule: Annotated[
        list[str] | None,
        typer.Option(metavar="RULE=VALUE", help="Compare a house rule, or sweep it: fast_turn_dc=10,12,14."),
    ] = None,
    numbers: Annotated[
        list[str] | None,
        typer.Option(
            "--set", metavar="PATH=VALUE", help="The same for any number: frames.skirmisher.speed=50..70:5."
        ),
    ] = None,
    against: Annotated[
        list[str] | None, typer.Option(metavar="GAME", help="Compare another scenario with the same sides.")
    ] = None,
    side: Annotated[
        str | None, typer.Option(metavar="NAME", help="Whose wins to compare; by default the first side's.")
    ] = None,
    wins: Annotated[
        str | None, typer.Option(metavar="PERCENT", help="Judge the games against this target for --side.")
    ] = None,
    rank: Annotated[
        str | None, typer.Option(metavar="RIG", help="Rank every legal single-component change to a rig.")
    ] = None,
    plot: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Draw the charts: .png, .svg or .pdf.")
    ] = None,
    csv: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write each game, or each variant, as CSV.")
    ] = None,
    replay: Annotated[
        int | None, typer.Option(metavar="N", help="Play only game N of the batch, and write it to --save.")
    ] = None,
    save: Annotated[Path | None, typer.Option(metavar="FILE", help="Where --replay puts its game.")] = None,
    party: Party = None,
    party_side: PartySide = None,
) -> None:
    """Let the computer play every side, many times."""
    from game.garbage import collecting_seldom

    with failing(), collecting_seldom():
        from game.lab.sim_request import SimRequest

        if csv and csv.suffix.lower() not in (".csv", ".txt"):
            raise FileError("the table's name must end in .csv or .txt", file=csv)
        check_party_side(party, party_side)
        SimRequest(
            name,
            games,
            seed,
            jobs,
            as_json,
            styles=style or [],
            strengths=tuple(strength or ()),
            builds=build or [],
            helmsmen=helmsman or [],
            rules=rule or [],
            others=against or [],
            side=side,
            rank=rank,
            plot=plot,
            csv=csv,
            replay=replay,
            save=save,
            party=party,
            party_side=party_side,
            all_styles=all_styles,
            wins=wins,
            numbers=numbers or [],
        ).carry_out()
