import pytest

from game.files.library import open_game
from game.files.seating import read_seating
from game.match.match import Match
from game.web.hosting import Hosting
from tests.web.guests import Guests


class Table(Guests):
    """A host on loopback, serving Dead Man's Bend at Vex's turn."""

    def __init__(self):
        super().__init__()
        self.hosting, self.serve = None, lambda: self.hosting.tend(1)

    def start(self, public=""):
        seating = read_seating()
        self.hosting = Hosting(seating, "127.0.0.1", seating.port if seating.network else 0, public)
        self.play(open_game("dead-mans-bend", 1))
        return self

    def play(self, game, autosaver=None):
        self.match = Match(game, autosaver)
        self.hosting.show(self.match)
        self.match.begin()

    @property
    def invitation(self):
        return self.hosting.link(self.hosting.seating.invitation)

    @property
    def watching(self):
        return self.hosting.link(self.hosting.seating.watching)

    def link_for(self, *characters):
        return self.once_served(
            self.hosting.link(self.hosting.add(f"{characters[0]}'s player", characters).token)
        )

    def seat(self, *characters):
        return self.open(self.link_for(*characters))


@pytest.fixture(autouse=True)
def user_folder(tmp_path, monkeypatch):
    monkeypatch.setattr("game.files.folders.user_data_path", lambda *_, **__: tmp_path / "user")
    return tmp_path / "user"


@pytest.fixture
def closed_table():
    table = Table()
    yield table
    table.close()
    table.hosting.close()
    assert "unexpected" not in table.hosting.problem


@pytest.fixture
def table(closed_table):
    return closed_table.start()
