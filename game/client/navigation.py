"""The ways from one feature's screens to another's, so that no feature imports another."""

from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from game.files.scenarios.scenario import Scenario
from game.match.seats import REVIEWER, Seat
from game.rules.game import Game
from game.rules.state import State
from game.words.topics import Topic

if TYPE_CHECKING:
    from game.lab import Trial


class Navigator(Protocol):
    def play(self, game: Game, save: Path | None = None, centred: bool = False) -> None:
        """Go to the battle screen. It autosaves to `save`, or else to a new file in the user's folder."""

    def load(self, path: Path, in_place: bool = False) -> None:
        """Play a save, a scenario or a lesson. Only `in_place` lets autosaves go to that same file."""

    def set_up(self, scenario: Scenario, kept_as: str | None = None) -> None:
        """Its choices are remembered under `kept_as`, or else under the scenario's name."""

    def replay(self, game: Game, reader: Seat = REVIEWER) -> None: ...

    def export(self, game: Game, reader: Seat = REVIEWER) -> None: ...

    def review(self, game: Game) -> None: ...

    def downtime(
        self,
        state: State | None = None,
        seed: int | None = None,
        party: str | None = None,
        at_once: bool = False,
    ) -> None:
        """After a game with that seed, or else for a party. `at_once` rests, repairs and keeps it."""

    def lab(self, trial: "Trial | None" = None) -> None: ...

    def take_lesson(self, path: Path) -> None:
        """Open a lesson over the present screen, or say what is wrong with it."""

    def drills(self) -> None: ...

    def edit(self, source: Path | Scenario | None = None) -> None:
        """Go to the editor, with a scenario, a map or a picture if one is given."""

    def show_rules(self, topic: Topic | None = None) -> None: ...

    def invite(self) -> None:
        """Show the seats, or first ask where to serve them."""

    def show_settings(self) -> None: ...

    @property
    def way_back(self) -> str:
        """The name of the screen that `back` leads to."""

    def back(self) -> None:
        """Leave a game for the menu, or for the editor if it was begun from there."""
