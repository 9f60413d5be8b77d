"""Of the maps that are opened in turn, only the last stays decoded, and at the menu none."""

import threading
from weakref import WeakValueDictionary

import pygame
import pytest

from game.files.library import open_game
from game.paint.scenery import backdrop, decoded
from tests.client.test_characters import drop
from tests.files.users_maps import picture_bytes
from tests.lab.scenes import BRAWL


@pytest.fixture(autouse=True)
def none_decoded(monkeypatch):
    """Earlier tests' windows may still have theirs."""
    monkeypatch.setattr(decoded, "_in_use", WeakValueDictionary())


def scenario(player, number):
    (player.folder / f"{number}.png").write_bytes(picture_bytes(colour=(number, 99, 99)))
    path = player.folder / f"{number}.toml"
    path.write_text(BRAWL.replace("map = {", f'map = {{ picture = "{number}.png",'))
    return path


def rest(player):
    """A painter's thread holds its map until it ends."""
    player.wait()
    for thread in threading.enumerate():
        if thread.name == "scenery":
            thread.join()


WAYS = {
    "battle": lambda player, path: player.app.go.load(path),
    "replay": lambda player, path: player.app.go.replay(open_game(path)),
    "set-up": drop,
    "editor": lambda player, path: player.app.go.edit(path),
    "lab": lambda player, path: (player.app.go.lab(), drop(player, path)),
}


@pytest.mark.parametrize("way", WAYS)
def test_each_screen_lets_its_map_go(player, way):
    for number in range(3):
        rest(player)
        player.app.close_to(1)
        WAYS[way](player, scenario(player, number))
        player.wait()
        assert len(decoded._in_use) == 1
    rest(player)
    player.app.close_to(1)
    player.wait()
    assert not decoded._in_use


@pytest.mark.parametrize("screen", ["editor", "lab"])
def test_a_screen_lets_go_of_one_map_for_the_next(player, screen):
    player.click(screen)
    for number in range(3):
        rest(player)
        drop(player, scenario(player, number))
        rest(player)
        assert len(decoded._in_use) == 1


def test_a_map_is_decoded_once_from_set_up_to_battle(player, monkeypatch):
    keys, decode = [], backdrop._pyramid
    monkeypatch.setattr(backdrop, "_pyramid", lambda key: keys.append(key) or decode(key))
    drop(player, scenario(player, 7))
    rest(player)
    player.key(pygame.K_RETURN)
    assert player.battle.tableau.scenery.has_picture and len(keys) == 1
