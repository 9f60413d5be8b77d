from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def user_folder(tmp_path, monkeypatch) -> Path:
    monkeypatch.setattr("game.files.folders.user_data_path", lambda *_, **__: tmp_path / "user")
    return tmp_path / "user"


@pytest.fixture
def content(user_folder):
    """Writes one of the user's content files."""

    def write(name: str, text: str) -> Path:
        path = user_folder / "content" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
        return path

    return write
