"""Saving a game under a name, and opening another."""

from pathlib import Path

from game.client.context import Context
from game.client.ui.picker import FilePicker
from game.files.folders import saves_folder
from game.files.saving.saves import write_save
from game.rules.game import Game


def ask_to_save(app: Context, game: Game) -> None:
    def write(path: Path) -> None:
        with app.reporting("The game was not saved"):
            kept = write_save(game, path)
            app.tell("Saved", f"{path}\n{kept}".strip())

    app.open(FilePicker(app, "Save the game as", saves_folder() / "my-game.json", write, existing=False))


def ask_to_open(app: Context) -> None:
    app.open(FilePicker(app, "Open a save or a scenario", saves_folder(), app.go.load))
