"""`fulltilt tune` and `fulltilt build`. The lab itself is imported only once the command is given."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from game.cli.usage import (
    Force,
    GameName,
    Jobs,
    Json,
    Party,
    PartySide,
    check_party_side,
    reporting,
    tell,
    warn_of_party,
)
from game.files.errors import FileError, within

if TYPE_CHECKING:
    from game.files.content.catalogue import Catalogue
    from game.lab import Trial
    from game.lab.searches.summary import SearchResult

OFF_TARGET = 1

Seed = Annotated[int | None, typer.Option(metavar="N", help="Seed the search, to get the same answer again.")]
Plot = Annotated[Path | None, typer.Option(metavar="FILE", help="Draw the result: .png, .svg or .pdf.")]


def tune(
    name: Annotated[str, typer.Argument(metavar="GAME", help="A scenario file, or a name like tollgate.")],
    out: Annotated[Path, typer.Argument(metavar="OUT.toml", help="The scenario file to write.")],
    side: Annotated[str, typer.Option("--side", metavar="SIDE", help="The party, which is never changed.")],
    wins: Annotated[str, typer.Option(metavar="PERCENT", help="How often it should win, such as 75.")],
    seed: Seed = None,
    games: Annotated[
        int | None,
        typer.Option(
            metavar="N",
            help="Games that confirm the result, by default 1000. The search has 1.8 times as many.",
        ),
    ] = None,
    jobs: Jobs = None,
    as_json: Json = False,
    plot: Plot = None,
    party: Annotated[
        str | None, typer.Option(metavar="NAME", help="Put this saved party in the place of SIDE.")
    ] = None,
    force: Force = False,
) -> None:
    """Adjust the opposition until a side wins as often as asked."""
    with reporting() as catalogue:
        from game.files.storage.destination import is_same_file
        from game.lab.searches import tuning
        from game.lab.terminal import progress_bar

        trial = _opened(name, party, side, catalogue)
        if tuning.tuned_destination(out).holds_others_work(tuning.AUTHOR) and not force:
            raise FileError("is already there, and is not an untouched tuning; --force replaces it", file=out)
        _check_plot(plot)
        if plot and (plot.resolve() == out.resolve() or is_same_file(plot, out)):
            raise FileError("is the same file as the scenario's; choose another name", file=plot)
        games = tuning.GAMES if games is None else games
        with progress_bar() as progress:
            found = tuning.tune(
                trial, side, wins, games=games, catalogue=catalogue, seed=seed, jobs=jobs, progress=progress
            )
        tell(tuning.write_tuned(found, out, catalogue))
        _publish(found, as_json, plot)
        if not as_json:
            print(f"Wrote {out}." if found.is_on_target else f"Wrote the nearest to {out}.")
    if not found.is_on_target:
        raise typer.Exit(OFF_TARGET)


def build(
    name: GameName,
    rig: Annotated[str, typer.Argument(metavar="RIG", help="The name of the rig to refit.")],
    also: Annotated[
        list[str] | None,
        typer.Option(metavar="GAME[=RIG]", help="Another scenario that the build must serve. Repeat it."),
    ] = None,
    seed: Seed = None,
    games: Annotated[
        int | None, typer.Option(metavar="N", help="Games that confirm each finalist; by default 600.")
    ] = None,
    jobs: Jobs = None,
    as_json: Json = False,
    plot: Plot = None,
    party: Party = None,
    party_side: PartySide = None,
) -> None:
    """Search for a rig's best sets of components."""
    with reporting() as catalogue:
        from game.files.storage.disk import exists
        from game.lab.searches import builds
        from game.lab.terminal import progress_bar

        check_party_side(party, party_side)
        trial, others = _opened(name, party, party_side, catalogue), []
        for given in also or ():
            game, _, its_rig = (given, "", "") if exists(Path(given)) else given.partition("=")
            with within("--also"):
                others.append((_opened(game.strip(), party, None, catalogue), its_rig.strip() or rig))
        _check_plot(plot)
        with progress_bar() as progress:
            found = builds.best_builds(
                trial,
                rig,
                also=others,
                games=builds.GAMES if games is None else games,
                catalogue=catalogue,
                seed=seed,
                jobs=jobs,
                progress=progress,
            )
        _publish(found, as_json, plot)


def _opened(name: str, party: str | None, side: str | None, catalogue: "Catalogue") -> "Trial":
    from game import lab

    trial = lab.open_trial(name, catalogue=catalogue)
    if party is not None:
        trial = lab.with_party(trial, party, side)
        warn_of_party(trial.start)
    return trial


def _check_plot(plot: Path | None) -> None:
    from game.lab.export import plot_destination

    if plot:
        plot_destination(plot)


def _publish(found: "SearchResult", as_json: bool, plot: Path | None) -> None:
    from game import lab
    from game.lab.tables import summary_tables
    from game.lab.terminal import show

    if plot:
        lab.write_plot(found, plot)
    if as_json:
        print(json.dumps(found.as_json()))
    else:
        show(summary_tables(found.summary))
