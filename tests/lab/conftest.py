import pytest

from .scenes import BRAWL, JOUST


@pytest.fixture(autouse=True)
def user_folder(tmp_path, monkeypatch):
    monkeypatch.setattr("game.files.folders.user_data_path", lambda *_, **__: tmp_path / "user")
    return tmp_path / "user"


@pytest.fixture
def written(tmp_path):
    def write(text, name="scenario.toml"):
        path = tmp_path / name
        path.write_text(text, encoding="utf-8")
        return path

    return write


@pytest.fixture
def brawl(written):
    return written(BRAWL, "brawl.toml")


@pytest.fixture
def joust(written):
    return written(JOUST, "joust.toml")
