import pytest

from game.files.content.loading import load_catalogue


@pytest.fixture(autouse=True)
def user_folder(tmp_path, monkeypatch):
    monkeypatch.setattr("game.files.folders.user_data_path", lambda *_, **__: tmp_path / "user")
    return tmp_path / "user"


@pytest.fixture
def catalogue():
    return load_catalogue()


@pytest.fixture
def few_trials(monkeypatch):
    """For tests in which the head start does not matter."""
    monkeypatch.setattr("game.chases.balance._MOST_ROUNDS", 1)
