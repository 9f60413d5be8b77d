"""What can be done with a whole game, from a menu or a key: save, open, rematch, review and export."""

from pathlib import Path

from game.client.context import Context
from game.client.ui.picker import FilePicker
from game.client.ui.screen import Message
from game.files.errors import FileError
from game.files.folders import saves_folder
from game.files.saving.saves import write_save
from game.rules.game import Game
from game.seeds import fresh_seed


def ask_to_save(app: Context, game: Game) -> None:
    def write(path: Path) -> None:
        try:
            kept = write_save(game, path)
        except FileError as error:
            app.open(Message(app, "The game was not saved", str(error)))
        else:
            app.open(Message(app, "Saved", f"{path}\n{kept}".strip()))

    app.open(FilePicker(app, "Save the game as", saves_folder() / "my-game.json", write, existing=False))


def ask_to_open(app: Context) -> None:
    app.open(FilePicker(app, "Open a save or a scenario", saves_folder(), app.go.load))


def rematch(app: Context, game: Game) -> None:
    """The same start, with new dice."""
    app.go.play(Game(game.start, fresh_seed()))


def review(app: Context, game: Game) -> None:
    from game.client.coach.review import ReviewScreen

    app.open(ReviewScreen(app, game))


def export(app: Context, game: Game) -> None:
    from game.client.replay.exporting import Export

    app.open(Export(app, game))
