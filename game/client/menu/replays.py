"""Choosing a save to watch."""

from functools import partial
from pathlib import Path

from game.client.context import Context
from game.client.pages.chooser import Chooser, ChooserRow
from game.client.pages.parts import glyph, save_note
from game.client.ui.picker import FilePicker
from game.files.folders import saves_folder
from game.files.library import open_save
from game.files.saving.saves import SaveInfo
from game.match.seats import REVIEWER
from game.match.solo import opening_seat
from game.palette import MUTED


def watch(app: Context, path: Path) -> None:
    with app.reporting("That file does not open"):
        game = open_save(path)
        app.go.replay(game, REVIEWER if game.state.result else opening_seat(game).looking_back)


def choose_replay(app: Context, saves: list[SaveInfo]) -> None:
    pick = partial(app.open, FilePicker(app, "Replay a save", saves_folder(), partial(watch, app)))
    film = glyph("film", MUTED)
    recent = [
        ChooserRow(f"save-{number}", film, save.scenario, save_note(save), partial(watch, app, save.path))
        for number, save in enumerate(saves)
    ]
    groups = {
        "From a file": [ChooserRow("file", glyph("open"), "Choose a save…", "From any folder", pick)],
        "Recent games": recent,
    }
    app.open(Chooser(app, "Replays", groups, "Watching a game never changes it."))
