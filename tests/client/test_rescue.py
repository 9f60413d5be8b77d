import re
from pathlib import Path

import pygame
import pytest

from game.client.battle.screen import Battle
from game.client.ui.screen import Message
from game.files.saving.saves import read_save
from tests.client.scenes import ahead, scene


def fail(*_):
    raise ZeroDivisionError("on purpose")


def run_until_told(player, monkeypatch):
    monkeypatch.setattr(Battle, "draw", fail)
    monkeypatch.setattr(Message, "update", lambda self, _: player.app.quit())
    monkeypatch.setattr(player.window, "close", lambda: None)
    player.post(pygame.MOUSEMOTION, pos=(5, 5))
    player.window.run()
    monkeypatch.undo()
    return [Path(each) for each in re.findall(r" in (\S+)$", player.screen.text, re.MULTILINE)]


@pytest.mark.parametrize("autosave_works", [True, False])
def test_an_unexpected_error_saves_the_game_and_says_where(player, monkeypatch, tmp_path, autosave_works):
    player.play(scene("Jackal", "Vex"))
    if not autosave_works:
        (tmp_path / "file").touch()
        player.battle.match.autosaver.path = tmp_path / "file" / "save.json"
    player.click(ahead(player, 30))
    moves = player.game.moves
    save, report = run_until_told(player, monkeypatch)
    assert (read_save(save).moves, len(moves), len(player.app.screens)) == (moves, 2, 2)
    assert "on purpose" in report.read_text()
