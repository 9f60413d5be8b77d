"""Whatever plays without one of the user's content files says so."""

import pytest
from typer.testing import CliRunner

from game import lab
from game.cli import app
from game.files.library import open_game
from game.files.saving.saves import write_save
from tests.files.monsters import database, write

COMMANDS = [
    "run dead-mans-bend -",
    "odds dead-mans-bend - --json",
    "coach dead-mans-bend -",
    "sim dead-mans-bend --games 1 --jobs 1 --json",
    "sim dead-mans-bend --seed 1 --replay 1 --save one.json",
    "downtime dead-mans-bend",
    "measure dead-mans-bend Jackal 1,1",
    "shot dead-mans-bend shot.png --size 640x360",
    "export game.json log.md",
    "import reaver.json",
    "check dead-mans-bend",
]


@pytest.fixture(autouse=True)
def skipped(content, tmp_path, monkeypatch):
    content("house.toml", "").write_text("# René\n[frames.skirmisher]\nhp = 200\n", encoding="cp1252")
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("command", COMMANDS)
def test_each_command_warns(tmp_path, command):
    write_save(open_game("dead-mans-bend", 1), tmp_path / "game.json")
    write(tmp_path / "reaver.json", database())
    result = CliRunner().invoke(app, command.split(), input="drive 30")
    assert result.exit_code == 0, result.stderr
    assert "Warning: skipped" in result.stderr and "house.toml: line 1" in result.stderr


def test_the_labs_python_interface_warns():
    with pytest.warns(UserWarning, match="skipped .*house.toml"):
        lab.open_trial("dead-mans-bend")
