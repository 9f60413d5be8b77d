"""`fulltilt host`: serve a game to browsers, with no window."""

import shlex
import signal
import sys
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from game.cli.usage import GameName, Party, PartySide, Seed, joining, reporting, tell
from game.files.errors import FileError, unknown, within

if TYPE_CHECKING:
    from game.rules.game import Game
    from game.web.hosting import Hosting


def host(
    name: GameName,
    network: Annotated[
        str | None,
        typer.Option(metavar="ADDRESS", help="The address of this computer to serve on. It is remembered."),
    ] = None,
    port: Annotated[
        int | None, typer.Option(metavar="N", min=0, max=65_535, help="8642 at first. 0 is any free one.")
    ] = None,
    public: Annotated[
        str | None,
        typer.Option(metavar="URL", help='The address of a proxy or tunnel, for the links. "" forgets it.'),
    ] = None,
    computer: Annotated[
        list[str] | None,
        typer.Option(metavar="SIDE", help="A side for the computer to play. Repeat for more."),
    ] = None,
    new_links: Annotated[bool, typer.Option("--new-links", help="Revoke every seat and link first.")] = False,
    save: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Autosave here, and not to a new file in your folder.")
    ] = None,
    seed: Seed = None,
    party: Party = None,
    party_side: PartySide = None,
) -> None:
    """Serve a game to phones and browsers, with no window. Ctrl+C stops it."""
    from game.files.library import locate, open_game
    from game.files.saving.saves import Autosaver, new_autosave_path, save_destination
    from game.files.seating import Seating, read_seating
    from game.files.storage.destination import is_same_file
    from game.match.match import Match
    from game.processes import Background
    from game.web.addresses import network_named
    from game.web.hosting import Hosting
    from game.web.unattended import Unattended

    with reporting() as catalogue:
        game = joining(open_game(name, seed, catalogue), name, party, party_side)
        _hand_to_the_computer(game, computer or [])
        destination, last = save_destination(save) if save else None, read_seating()
        with within("--network"):
            address = network_named(last.network if network is None else network).address
        seating = Seating() if new_links else last
        hosting = Hosting(
            seating, address, last.port if port is None else port, last.public if public is None else public
        )
        autosaver, thinker = Autosaver(save or new_autosave_path(game.state.name)), Background()
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        try:
            if destination and not is_same_file(destination.path, locate(name)):
                tell(destination.set_aside())
            table = Unattended(hosting, Match(game, autosaver, lambda: thinker), partial(print, flush=True))
            autosaver.flush()
            _print_links(hosting, autosaver.path)
            table.run()
        except KeyboardInterrupt:
            print(f"Stopped. {_way_back(autosaver.path)}")
        finally:
            hosting.close()
            autosaver.flush()
            thinker.shutdown(wait=False, cancel_futures=True)


def _hand_to_the_computer(game: "Game", sides: list[str]) -> None:
    from game.files.schema.spelling import as_id
    from game.rules.commands import GmPlayer
    from game.rules.units.players import Player

    known = {as_id(side): side for side in game.state.side_names}
    with within("--computer"):
        for side in sides:
            if as_id(side) not in known:
                raise FileError(unknown("side", side, known.values()))
            game.play(GmPlayer(known[as_id(side)], Player.COMPUTER))


def _print_links(hosting: "Hosting", save: Path) -> None:
    import segno

    seating = hosting.seating
    code = segno.make_qr(hosting.link(seating.invitation))
    code.terminal(compact=sys.stdout.encoding.lower().startswith("utf"), border=2)
    print(f"Join:  {hosting.link(seating.invitation)}")
    print(f"Watch: {hosting.link(seating.watching)}")
    for guest in seating.guests:
        print(f"{guest.name}'s seat: {hosting.link(guest.token)}")
    print("Whoever opens the first link can take any free character.")
    print(f"Serving on {seating.network}, port {seating.port}. Ctrl+C stops it.")
    print(_way_back(save), flush=True)


def _way_back(save: Path) -> str:
    path = f'"{save}"' if sys.platform == "win32" else shlex.quote(str(save))
    return f"Every move is saved. To carry on: fulltilt host {path} --save {path}"
