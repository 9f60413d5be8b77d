"""`fulltilt downtime`: rests, repairs, parts and fuel between games."""

import json
import sys
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Annotated

import typer

from game.cli.usage import Json, Seed, reading, reporting, tell
from game.files.errors import FileError, quoted
from game.seeds import fresh_seed

if TYPE_CHECKING:
    from game.files.content.catalogue import Catalogue
    from game.rules.downtime import Camp, Stay
    from game.rules.state import State


def downtime(
    name: Annotated[
        str, typer.Argument(metavar="GAME", help="A save, a scenario, or a party's name, such as fleet.")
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
        list[str] | None,
        typer.Option(metavar="NAME", help="Save this machine, creature or whole side to the party."),
    ] = None,
    save: Annotated[
        bool, typer.Option("--save", help="Save the party and its spare parts afterwards.")
    ] = False,
    party: Annotated[
        str | None,
        typer.Option(
            metavar="NAME", help="The party to keep things in; by default the game's, or your fleet."
        ),
    ] = None,
    as_json: Json = False,
) -> None:
    """Rest, repair, strip and refuel between games.

    It takes the steps, if any are given, and prints how everything stands.
    """
    from game.cli.downtime_reports import json_report, text_report
    from game.files.notation.downtime_steps import hired, take_steps
    from game.files.saving.parties import party_for_downtime
    from game.rules.downtime import Stay
    from game.words.downtime import arrivals

    with reporting() as catalogue:
        party, state, first_seed = _opened(name, party, catalogue)
        read = partial(party_for_downtime, party, state, first_seed)
        before = read()
        stay = Stay(before, catalogue.frames, state, first_seed)
        camp, members = stay.opening, stay.members(before)
        kept = [
            *(members if stay.side else stay.stabled),
            *(name for each in keep or () for name in _named(each, camp)),
        ]
        seed = fresh_seed() if seed is None else seed
        done = []
        if steps:
            with reading(steps) as text:
                done = take_steps(text, camp, catalogue, seed, [*members, *kept])
        after = done[-1].after if done else hired(camp, catalogue)
        if save or keep:
            after = replace(after, parts=_save(stay, read(), after, kept).parts)
        changed = [name for name, each in camp.crew.items() if each != after.crew[name]]
        shown = [*members, *kept, *changed]
        if as_json:
            print(json.dumps(json_report(after, done, bonus, miles, shown) | {"seed": seed}))
        else:
            print(*arrivals(stay, before), *text_report(after, done, bonus, miles, shown), sep="\n")


def _opened(name: str, party: str | None, catalogue: "Catalogue") -> tuple[str, "State | None", int | None]:
    """The party's name, and the game's state and first seed if `name` is a game's."""
    from game.files.library import locate, open_game
    from game.files.saving.parties import find_party, read_party
    from game.files.saving.saves import looks_like_save
    from game.files.schema.spelling import as_id
    from game.rules.downtime import FLEET

    try:
        path = None if as_id(name) == as_id(FLEET) else locate(name)
    except FileError:
        if find_party(name) is None:
            raise
        path = None
    if path is None:
        if party is not None:
            raise FileError(f"goes with a game, and {quoted(name)} is a party", "--party")
        return read_party(name).name, None, None
    game = open_game(path, catalogue=catalogue)
    own = game.state.party_side and game.state.party_side.party
    if own and party is not None and as_id(party) != as_id(own) and find_party(party) != find_party(own):
        raise FileError(
            f"this is a game of the party {quoted(own)}, and no other has its downtime", "--party"
        )
    return (
        own or (FLEET if party is None else party),
        game.state,
        game.first_seed if looks_like_save(path) else None,
    )


def _named(given: str, camp: "Camp") -> list[str]:
    """A unit, or else all of a side."""
    from game.files.schema.spelling import match_name

    sides = [unit.side for unit in camp.units.values() if unit.side]
    name = match_name("machine, creature or side", given, [*camp.units, *sides])
    return [name] if name in camp.units else [key for key, unit in camp.units.items() if unit.side == name]


def _save(stay: "Stay", party: "Camp", camp: "Camp", kept: list[str]) -> "Camp":
    """Write the party, and return it."""
    from game.files.saving.parties import is_saved, write_party
    from game.rules.downtime import FLEET, Overdrawn
    from game.words import downtime as words

    for name in stay.must_keep(party, camp, kept):
        if given := stay.given(camp, name):
            cause = f"{name} is not your party's, and would be left behind with {words.part_names(given)}"
        else:
            cause = f"{name} is your party's, and stripping it takes it out for good"
        raise FileError(f"Nothing was saved: {cause}. Name it with --keep, or leave that step out.")
    try:
        after = stay.settled(party, camp, kept)
    except Overdrawn as error:
        raise FileError(f"Nothing was saved. {words.overdrawn(error)}") from error
    is_new = not is_saved(party.name) and party.name != FLEET and not party.units
    tell(write_party(after))
    if is_new:
        tell(f"This begins a party named {party.name}.")
    for departure in words.departures(party, after, stay.replaced(party, kept)):
        print(departure, file=sys.stderr)
    return after
