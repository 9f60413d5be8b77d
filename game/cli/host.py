"""`fulltilt host`: serve a game to browsers, with no window."""

import json
import shlex
import signal
import sys
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from game.cli.usage import (
    Autosave,
    GameName,
    Party,
    PartySide,
    Seed,
    joining,
    reporting,
    require_pygame_ce,
    tell,
)
from game.files.errors import within

if TYPE_CHECKING:
    from game.rules.game import Game
    from game.web.hosting import Hosting


def host(
    name: GameName,
    bind: Annotated[
        str, typer.Option(metavar="ADDRESS", help="The address of this computer to serve on.")
    ] = "127.0.0.1",
    port: Annotated[
        int | None, typer.Option(metavar="N", min=0, max=65_535, help="8642 unless told. 0 is any free one.")
    ] = None,
    public: Annotated[
        str, typer.Option(metavar="URL", help="The address of a proxy or tunnel, for the links.")
    ] = "",
    computer: Annotated[
        list[str] | None,
        typer.Option(metavar="SIDE", help="A side for the computer to play. Repeat for more."),
    ] = None,
    new_links: Annotated[bool, typer.Option("--new-links", help="Revoke every link first.")] = False,
    save: Autosave = None,
    seed: Seed = None,
    party: Party = None,
    party_side: PartySide = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the links as one line of JSON.")] = False,
) -> None:
    """Serve a game to phones and browsers, with no window. Ctrl+C stops it."""
    require_pygame_ce()
    from game.files.library import locate, open_game
    from game.files.saving.saves import Autosaver, new_autosave_path, save_destination
    from game.files.seating import COMMAND_SEATS, USUAL_PORT, Seating, read_seating
    from game.files.storage.destination import is_same_file
    from game.match.match import Match
    from game.processes import Background
    from game.web.addresses import network_named
    from game.web.hosting import Hosting
    from game.web.unattended import Unattended, seat_everyone

    report = partial(print, file=sys.stderr if as_json else sys.stdout, flush=True)
    with reporting() as catalogue:
        game = joining(open_game(name, seed, catalogue), name, party, party_side)
        _hand_to_the_computer(game, computer or [])
        destination = save_destination(save) if save else None
        with within("--bind"):
            address = network_named(bind).address
        seating = Seating(file=COMMAND_SEATS) if new_links else read_seating(COMMAND_SEATS)
        seat_everyone(seating, game.state)
        hosting = Hosting(
            seating, address, USUAL_PORT if port is None else port, public, has_game_master=False
        )
        autosaver, thinker = Autosaver(save or new_autosave_path(game.state.name)), Background()
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        try:
            if destination and not is_same_file(destination.path, locate(name)):
                tell(destination.set_aside())
            table = Unattended(hosting, Match(game, autosaver, lambda: thinker), report)
            autosaver.flush()
            if autosaver.error:
                raise autosaver.error
            print(_links(hosting, as_json), flush=True)
            report(f"Serving on {seating.network}, port {seating.port}. Ctrl+C stops it.")
            report(_way_back(autosaver.path))
            hosting.warm_up()
            table.run()
        except KeyboardInterrupt:
            report(f"Stopped. {_way_back(autosaver.path)}")
        finally:
            hosting.close()
            autosaver.flush()
            thinker.shutdown(wait=False, cancel_futures=True)


def _hand_to_the_computer(game: "Game", sides: list[str]) -> None:
    from game.files.schema.spelling import match_name
    from game.rules.commands import GmPlayer
    from game.rules.units.players import Player

    with within("--computer"):
        for side in sides:
            game.play(GmPlayer(match_name("side", side, game.state.side_names), Player.COMPUTER))


def _links(hosting: "Hosting", as_json: bool) -> str:
    roster, watch = hosting.roster, hosting.link(hosting.seating.watching)
    guests = [each for each in hosting.guests if roster.characters_of(each)]
    if as_json:
        return json.dumps({"seats": {each.name: hosting.link(each.token) for each in guests}, "watch": watch})
    rows = [(roster.with_sides([each.name]), hosting.link(each.token)) for each in guests]
    rows.append(("To watch", watch))
    width = max(len(label) for label, _ in rows)
    lines = [f"{label:<{width}}  {link}" for label, link in rows]
    return "\n".join(
        [*lines, "Send each player one link. The first of a side to come plays for those who have not."]
    )


def _way_back(save: Path) -> str:
    path = f'"{save}"' if sys.platform == "win32" else shlex.quote(str(save))
    return f"Every move is saved. To carry on: fulltilt host {path} --save {path}"
