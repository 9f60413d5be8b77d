"""The commands that draw: the menu, `play`, `replay` and `shot`."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from game.cli.usage import (
    AsSide,
    Autosave,
    GameName,
    Party,
    PartySide,
    SaveName,
    Seed,
    joining,
    pixels,
    reader,
    reporting,
    require_pygame_ce,
    tell,
)
from game.files.errors import FileError, within

if TYPE_CHECKING:
    from game.client.app import App
    from game.rules.game import Game

SMALLEST_SHOT, LARGEST_SHOT = (640, 360), (7680, 4320)


def menu() -> None:
    with reporting():
        _launch(None)


def play(
    name: GameName,
    save: Autosave = None,
    seed: Seed = None,
    party: Party = None,
    party_side: PartySide = None,
    strength: Annotated[
        str | None,
        typer.Option("--strength", metavar="STRENGTH", help="The computer's: easy, normal or hard."),
    ] = None,
) -> None:
    """Open the window on a game or a lesson."""
    from game.files.lessons import looks_like_lesson, read_lesson
    from game.files.library import locate, open_to_play
    from game.files.saving.saves import save_destination
    from game.files.storage.destination import is_same_file

    with reporting() as catalogue:
        if looks_like_lesson(path := locate(name)):
            if save or seed is not None:
                raise FileError("a lesson takes neither --save nor --seed", file=path)
            if party is not None or party_side is not None:
                raise FileError("a lesson takes no party", file=path)
            if strength is not None:
                raise FileError("a lesson takes no --strength", file=path)
            read_lesson(path, catalogue)
            _launch(lambda window: window.go.load(path))
        else:
            game = joining(open_to_play(path, seed, catalogue), name, party, party_side)
            if strength is not None:
                _set_strength(game, strength)
            kept = ""
            if save:
                destination = save_destination(save)
                kept = "" if is_same_file(save, path) else destination.set_aside()
            _launch(lambda window: window.go.play(game, save))
            tell(kept)


def _set_strength(game: "Game", given: str) -> None:
    from game.files.schema.spelling import ids_of, pick
    from game.rules.commands import GmStrength
    from game.rules.units.players import Strength

    with within("--strength"):
        strength = pick("strength", given, ids_of(Strength))
    for side in game.state.sides:
        if side.strength is not strength and not game.state.result:
            game.play(GmStrength(side.name, strength))


def replay(name: SaveName, side: AsSide = None) -> None:
    """Watch a saved game in the window. The save is never changed."""
    from game.files.library import open_save

    with reporting():
        game = open_save(name)
        seat = reader(game, side)
        _launch(lambda window: window.go.replay(game, seat))


def shot(
    name: GameName,
    out: Annotated[Path, typer.Argument(metavar="OUT.png", help="The picture to write.")],
    size: Annotated[str, typer.Option(metavar="WxH", help="In pixels.")] = "1600x900",
    seed: Seed = None,
    party: Party = None,
    party_side: PartySide = None,
    side: AsSide = None,
) -> None:
    """Draw the battle screen to a file. It needs no display."""
    from game.files.library import open_game
    from game.files.storage.destination import Destination

    with reporting() as catalogue:
        frame = pixels(size, SMALLEST_SHOT, LARGEST_SHOT)
        if out.suffix.lower() != ".png":
            raise FileError("the picture's name must end in .png", file=out)
        game = joining(open_game(name, seed, catalogue), name, party, party_side)
        destination = Destination(out)
        require_pygame_ce()

        from game.client.shot import shoot

        tell(destination.write(shoot(game, frame, reader(game, side))))


def _launch(start: "Callable[[App], object] | None") -> None:
    require_pygame_ce()
    from game.client.window import NoDisplay, launch

    try:
        launch(start)
    except NoDisplay as error:
        raise FileError(
            "There is no display to open a window on. Every command but play and replay works without one, "
            "such as fulltilt run, sim and shot. See fulltilt --help."
        ) from error
