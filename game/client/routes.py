"""Where each way leads. A feature is imported when it is first wanted, so that the menu opens at once."""

from pathlib import Path
from typing import TYPE_CHECKING

from game.client.context import Context
from game.files.content.loading import load_catalogue
from game.files.lessons import looks_like_lesson
from game.files.library import locate, open_to_play
from game.files.scenarios.scenario import Scenario
from game.match.seats import REVIEWER, Seat
from game.rules.game import Game
from game.rules.house_rules import USUAL_RULES
from game.rules.state import State
from game.words.topics import Topic

if TYPE_CHECKING:
    from game.lab import Trial


class Routes:
    """The `Navigator` that knows every feature."""

    def __init__(self, app: Context) -> None:
        self._app = app

    def set_up(self, scenario: Scenario, kept_as: str | None = None) -> None:
        from game.client.menu.setup import Setup

        self._app.open(Setup(self._app, scenario, kept_as))

    def export(self, game: Game, reader: Seat = REVIEWER) -> None:
        from game.client.replay.exporting import ExportDialog

        self._app.open(ExportDialog(self._app, game, reader))

    def review(self, game: Game) -> None:
        from game.client.coach.review import ReviewScreen

        self._app.open(ReviewScreen(self._app, game))

    def downtime(
        self,
        state: State | None = None,
        seed: int | None = None,
        party: str | None = None,
        at_once: bool = False,
    ) -> None:
        from game.client.downtime.screen import Downtime

        self._app.open(screen := Downtime(self._app, state, seed, party))
        if at_once:
            screen.rest_and_keep()

    def lab(self, trial: "Trial | None" = None) -> None:
        from game.client.lab.screen import Lab

        self._app.open(lab := Lab(self._app))
        if trial:
            lab.batch.take_up(trial)

    def drills(self) -> None:
        from game.client.coach.drills import Drills

        self._app.open(Drills(self._app))

    def show_rules(self, topic: Topic | None = None) -> None:
        from game.client.battle.match_screen import MatchScreen
        from game.client.school.sheet import RulesSheet

        game = MatchScreen.topmost(self._app)
        self._app.open(RulesSheet(self._app, topic, game.match.state.rules if game else USUAL_RULES))

    def invite(self) -> None:
        from game.client.hosting.networks import NetworkDialog
        from game.client.hosting.seats import SeatsDialog
        from game.files.seating import read_seating

        app = self._app
        with app.reporting("The seats cannot be read"):
            app.open(SeatsDialog(app, app.hosting) if app.hosting else NetworkDialog(app, read_seating()))

    def show_settings(self) -> None:
        from game.client.menu.settings import Settings

        self._app.open(Settings(self._app))

    def play(self, game: Game, save: Path | None = None, centred: bool = False) -> None:
        from game.client.battles import table_battle

        self.back()
        self._app.open(table_battle(self._app, game, save, centred))

    def replay(self, game: Game, reader: Seat = REVIEWER) -> None:
        from game.client.replay.screen import Replay

        self._app.open(Replay(self._app, game, reader))

    def load(self, path: Path, in_place: bool = False) -> None:
        if looks_like_lesson(path):
            self.take_lesson(path)
            return
        with self._app.reporting("That file does not open"):
            # The user may have changed their content along with the file.
            self._app.catalogue = load_catalogue()
            self.play(open_to_play(locate(path), catalogue=self._app.catalogue), path if in_place else None)

    def take_lesson(self, path: Path) -> None:
        from game.client.battles import lesson_battle
        from game.school.syllabus import load_lesson

        with self._app.reporting("That lesson does not open"):
            self._app.open(lesson_battle(self._app, load_lesson(path, self._app.catalogue)))

    def edit(self, source: Path | Scenario | None = None) -> None:
        from game.client.editor.screen import open_editor

        open_editor(self._app, source)

    @property
    def way_back(self) -> str:
        return "Editor" if self._app.editor else "Main menu"

    def back(self) -> None:
        self._app.close_to(self._app.screens.index(self._app.editor) + 1 if self._app.editor else 1)
