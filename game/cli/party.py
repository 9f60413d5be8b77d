"""`fulltilt party`: the saved parties."""

import json
import sys
from typing import TYPE_CHECKING, Annotated, Any

import typer

from game.cli.usage import Json, reporting, tell
from game.files.errors import FileError

if TYPE_CHECKING:
    from game.rules.downtime import Camp


def party(
    name: Annotated[str | None, typer.Argument(metavar="[NAME]", help="Without it, list them all.")] = None,
    source: Annotated[
        str | None,
        typer.Option("--from", metavar="GAME", help="Make it from a scenario's or a save's first side."),
    ] = None,
    side: Annotated[
        str | None, typer.Option("--side", metavar="SIDE", help="Another side for --from.")
    ] = None,
    rename: Annotated[str | None, typer.Option(metavar="NAME", help="Give it another name.")] = None,
    delete: Annotated[bool, typer.Option("--delete", help="Delete it, keeping a copy.")] = False,
    as_json: Json = False,
) -> None:
    """List, show, make, rename or delete saved parties."""
    from game.cli.downtime_reports import party_lines
    from game.files.library import open_game
    from game.files.saving import parties
    from game.files.schema.spelling import match_name
    from game.rules.downtime.membership import party_of

    with reporting() as catalogue:
        changes = [source is not None, rename is not None, delete].count(True)
        if changes > 1 or (changes and name is None):
            raise FileError("give a party's name, and only one of --from, --rename and --delete")
        if side is not None and source is None:
            raise FileError("needs --from", "--side")
        if name is None:
            _list(as_json)
            return
        if source is not None:
            state = open_game(source, catalogue=catalogue).state
            side = (
                next(iter(state.side_names), None)
                if side is None
                else match_name("side", side, state.side_names)
            )
            parties.write_party(party_of(state, side, parties.unused_name(name)))
        found = parties.read_party(name)
        if delete:
            tell(parties.delete_party(found.name) or f"{found.name} has never been saved.")
            return
        if rename is not None:
            found = parties.rename_party(found, rename)
        print(json.dumps(_facts(found)) if as_json else "\n".join(party_lines(found)))


def _list(as_json: bool) -> None:
    from game.files.saving.parties import all_parties
    from game.words.party import head_count

    found, problems = all_parties()
    if as_json:
        print(json.dumps([_facts(each) for each in found]))
    else:
        print(*(f"{each.name}: {head_count(each)}" for each in found), sep="\n")
    for problem in problems:
        print(f"Warning: skipped {problem}", file=sys.stderr)


def _facts(found: "Camp") -> dict[str, Any]:
    from game.cli.downtime_reports import json_report

    report = json_report(found, [], 0, None, found.crew)
    return {key: report[key] for key in ("party", "creatures", "machines", "captured", "parts")}
