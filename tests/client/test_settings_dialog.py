import pygame
import pytest
from conftest import Player
from scenes import ahead, played, scene

from game.client.battle.console import BEAT
from game.client.ui.canvas import SMALLEST, scale_for
from game.files.settings import SCALES, Preferences, SettingsFile, Speed
from game.rules.commands import Drive


@pytest.fixture
def launch(player):
    """Open a window that keeps its settings, in the test's own user folder."""
    opened = []

    def open_window():
        opened.append(Player(player.folder, settings=SettingsFile()))
        return opened[-1]

    yield open_window
    for each in opened:
        each.window.close()


def choose(player, *spots):
    player.app.go.show_settings()
    player.wait()
    for spot in (*spots, "done"):
        player.click(spot)


def test_choices_last_to_the_next_launch(launch):
    first = launch()
    choose(first, "scale:85%", "speed:None", "minimap")
    first.play(scene("Jackal", "Vex"))
    first.key(pygame.K_l)
    second = launch()
    assert second.app.preferences == Preferences(85, Speed.NONE, log=True, minimap=True)
    assert second.app.canvas.scale == 0.85


def test_f11_fills_the_screen_once_however_long_it_is_held(launch):
    player = launch()
    for _ in range(2):
        player.post(pygame.KEYDOWN, key=pygame.K_F11, mod=0, unicode="")
    player.post(pygame.KEYUP, key=pygame.K_F11, mod=0)
    player.settle()
    assert player.app.canvas.surface.size == pygame.display.get_desktop_sizes()[0]
    assert SettingsFile().preferences.full_screen
    player.key(pygame.K_F11)
    player.wait()
    assert player.app.canvas.surface.size == (1600, 900)


def test_a_newer_file_is_reported_once_and_play_goes_on(launch):
    path = SettingsFile().path
    path.parent.mkdir(exist_ok=True)
    path.write_text("format = 7")
    player = launch()
    assert "settings.toml: format 7 needs a newer Full Tilt" in player.screen.text
    player.click("answer:OK")
    choose(player, "scale:85%")
    assert (len(player.app.screens), player.app.canvas.scale, path.read_text()) == (1, 0.85, "format = 7")


def test_a_window_with_no_settings_file_writes_none(player):
    choose(player, "speed:×4")
    assert player.app.preferences.speed == 4
    assert not SettingsFile().path.exists()


@pytest.mark.parametrize("size", [(1100, 620), (1366, 768), (1280, 1024), (1920, 1080), (3440, 1440)])
@pytest.mark.parametrize("scale", SCALES)
def test_the_smallest_layout_fits_at_every_scale(size, scale):
    pixels = scale_for(size, scale / 100)
    assert size[0] / pixels > SMALLEST[0] - 0.01
    assert size[1] / pixels > SMALLEST[1] - 0.01


@pytest.mark.parametrize("scale", SCALES)
def test_clicks_land_at_every_scale(player, scale):
    player.play(scene("Jackal", "Vex"))
    choose(player, f"scale:{scale}%")
    assert player.app.canvas.scale == scale / 100
    player.settle()
    player.click(ahead(player, 40))
    assert played(player) == [Drive(40)]


def test_with_no_animation_a_move_and_the_camera_arrive_at_once(player):
    player.play(scene("Jackal", "Vex", "Thug", Thug={"at": [55, 27]}))
    choose(player, "speed:None")
    player.click(ahead(player, 40))
    assert player.stage.shown.tokens["Jackal"].box[:2] == (10, 10)
    player.key(pygame.K_RETURN)
    assert player.camera.in_view.collidepoint(55, 27)
    assert not player.camera.update(1)


def test_with_no_animation_the_computer_rests_long_enough_to_be_followed():
    assert 0.5 < BEAT / Speed.NONE < 1
