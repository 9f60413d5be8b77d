"""Choosing a save to watch."""

from functools import partial
from pathlib import Path

from game.client.context import Context
from game.client.pages.chooser import Chooser, Option
from game.client.pages.parts import glyph, save_note
from game.client.ui.picker import FilePicker
from game.files.errors import FileError
from game.files.folders import saves_folder
from game.files.library import open_save
from game.files.saving.saves import SaveInfo
from game.palette import MUTED


def watch(app: Context, path: Path) -> None:
    try:
        game = open_save(path)
    except FileError as error:
        app.tell("That file does not open", str(error))
    else:
        app.go.replay(game)


def choose_replay(app: Context, saves: list[SaveInfo]) -> None:
    pick = partial(app.open, FilePicker(app, "Replay a save", saves_folder(), partial(watch, app)))
    recent = [
        Option(
            f"save-{n}", glyph("film", MUTED), save.scenario, save_note(save), partial(watch, app, save.path)
        )
        for n, save in enumerate(saves)
    ]
    groups = {
        "From a file": [Option("file", glyph("open"), "Choose a save…", "From any folder", pick)],
        "Recent games": recent,
    }
    app.open(Chooser(app, "Replays", groups, "Watching a game never changes it."))
