"""Other people's machines: a Mac, a trackpad, another keyboard, an input method, a TV and other drives."""

import os
import re
from pathlib import Path
from types import SimpleNamespace

import pygame
import pytest
from scenes import played, scene

from game.client.battle.keys import KeysDialog
from game.client.battle.modes.ruler import RulerMode
from game.client.board.camera import ZOOMS
from game.client.ui import displays, keyboard
from game.client.ui.picker import FilePicker
from game.client.window import Window
from game.files import folders
from game.rules.commands import Drive

CTRL, CMD = pygame.KMOD_LCTRL, pygame.KMOD_LMETA
SCENE = scene("Jackal", "Vex", "Mule", "Bram")

US = "1234567890-=qwertyuiop[]asdfghjkl;'zxcvbnm,./"
LAYOUTS = {
    "US": US,
    "AZERTY": "&é\"'(-è_çà)=azertyuiop^$qsdfghjklmùwxcvbn,;:!",
    "QWERTZ": "1234567890ß´qwertzuiopü+asdfghjklöäyxcvbnm,.-",
    "Dvorak": "1234567890[]',.pyfgcrl/=aoeuidhtns-;qjkxbmwvz",
    "Colemak": "1234567890-=qwfpgjluy;[]arstdhneio'zxcvbkm,./",
    "Russian": "1234567890-=йцукенгшщзхъфывапролджэячсмитьбю.",
}
SIGNS = (
    "MINUS",
    "EQUALS",
    "LEFTBRACKET",
    "RIGHTBRACKET",
    "SEMICOLON",
    "APOSTROPHE",
    "COMMA",
    "PERIOD",
    "SLASH",
)
NAMES = dict(zip("-=[];',./", SIGNS, strict=True))
PLACES = [getattr(pygame, f"KSCAN_{NAMES.get(key, key.upper())}") for key in US]


class Keys:
    """A keyboard with a layout, which is switched to while the window is open."""

    def __init__(self, player, monkeypatch, layout):
        self.player, self.letters = player, LAYOUTS[layout]
        latin = {key: place for key, place in zip(self.letters, PLACES, strict=True) if key < "ɐ"}
        monkeypatch.setattr(keyboard, "printed", lambda: latin)
        player.post(pygame.KEYMAPCHANGED)
        player.wait()

    def event(self, us_key, mod=0):
        number = US.index(us_key)
        return {"key": ord(self.letters[number]), "scancode": PLACES[number], "mod": mod}

    def press_at(self, us_key, mod=0):
        """The key that lies where a US keyboard has that one."""
        self.player.post(pygame.KEYDOWN, **self.event(us_key, mod))
        self.player.post(pygame.KEYUP, **self.event(us_key))
        self.player.wait()

    def place_of(self, legend):
        """A keyboard of another alphabet has the US letters printed on it too."""
        legend = legend.lower()
        return US[self.letters.index(legend)] if legend in self.letters else legend


@pytest.fixture
def table(player):
    player.play(SCENE)
    player.settle()
    yield player
    keyboard.forget_layout()
    pygame.key.set_mods(0)


@pytest.fixture
def mac(monkeypatch):
    """Its `displays` is how many are plugged in."""
    machine = SimpleNamespace(displays=1)

    def count(_most, _list, found):
        found.contents.value = machine.displays

    monkeypatch.setattr(keyboard, "IS_MAC", True)
    monkeypatch.setattr(displays, "core_graphics", lambda: SimpleNamespace(CGGetActiveDisplayList=count))
    return machine


@pytest.mark.parametrize("layout", LAYOUTS)
def test_driving_goes_by_place_and_undo_by_letter(table, monkeypatch, layout):
    keys = Keys(table, monkeypatch, layout)
    for key, degrees in zip("qead", (-45, 45, -90, 90), strict=True):
        keys.press_at(key)
        assert table.mode.degrees == degrees
    table.key(pygame.K_ESCAPE)
    for _ in range(2):
        for key in "wwws":
            keys.press_at(key)
        table.key(pygame.K_SPACE)
        assert [(type(command), command.feet) for command in played(table)] == [(Drive, 10)]
        keys.press_at(keys.place_of("Z"), CTRL)
        assert not played(table)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_key_is_where_its_label_says(table, monkeypatch, layout):
    keys = Keys(table, monkeypatch, layout)
    for key in "abcdefghijklmnopqrstuvwxyz[]":
        pressed = keys.event(keys.place_of(keyboard.cap(key.upper())))
        assert keyboard.meaning(pygame.Event(pygame.KEYDOWN, pressed)) == ord(key), key
    for digit in "1234567890":
        assert keyboard.meaning(pygame.Event(pygame.KEYDOWN, keys.event(digit))) == ord(digit)
        assert keyboard.cap(digit) == digit
    for sign, steps in (("−", -1), ("+", 1)):
        before, legend = ZOOMS.index(table.camera.cell), keyboard.cap(sign).replace("−", "-")
        keys.press_at(keys.place_of(legend if legend in keys.letters or legend != "+" else "="))
        assert ZOOMS.index(table.camera.cell) == before + steps


def test_labels_follow_the_layout(table, monkeypatch):
    keys = Keys(table, monkeypatch, "AZERTY")
    keys.press_at(keys.place_of("M"))
    assert isinstance(table.mode, RulerMode)
    keys.press_at("h")
    for row in ("Z S Move the ghost", "A E Turn 45°", "Q D Turn 90°", "Ctrl+Z Undo", "1 2 3 Buy"):
        assert row in table.words
    keys.press_at("h")
    Keys(table, monkeypatch, "Colemak")
    assert any(re.fullmatch(r"Follow .* \(D\)", spot.tip or "") for spot in table.spots.values())


def test_sdl_says_where_the_letters_are(table):
    assert keyboard.printed().items() >= dict(zip(US, PLACES, strict=True)).items()


def test_a_mac_has_its_own_keys_and_their_names(mac, table):
    table.key(pygame.K_w)
    table.key(pygame.K_SPACE)
    table.settle()
    assert any("(Cmd+Z)" in (spot.tip or "") for spot in table.spots.values())
    table.key(pygame.K_z, CMD)
    assert not played(table)
    preferences = table.app.preferences
    table.key(pygame.K_u, CMD)
    assert preferences.mute and "Cmd+U turns it on" in table.words
    table.key(pygame.K_f, CMD)
    assert preferences.full_screen
    # The system's own menu answers this one.
    table.key(pygame.K_f, CMD | CTRL)
    assert preferences.full_screen
    table.key(pygame.K_h)
    assert isinstance(table.screen, KeysDialog)
    assert not {"Ctrl", "Alt", "F9", "F11"} & set(table.words.replace("+", " ").split())
    assert "Cmd With those: a round" in table.words


def test_ctrl_click_is_a_right_click_only_on_a_mac(table, monkeypatch):
    x, y = table.state.machines["Jackal"].box.centre
    at = table.pixel((x + 4, y))
    for is_mac in (True, False):
        monkeypatch.setattr(keyboard, "IS_MAC", is_mac)
        pygame.key.set_mods(CTRL)
        table.post(pygame.MOUSEBUTTONDOWN, pos=at, button=pygame.BUTTON_LEFT)
        table.wait()
        pygame.key.set_mods(0)
        table.post(pygame.MOUSEBUTTONUP, pos=at, button=pygame.BUTTON_LEFT)
        table.wait()
        assert (table.screen is not table.battle, not played(table)) == (is_mac, is_mac)
        table.app.close_dialogs()
        table.point((x + 3, y))


@pytest.mark.parametrize(("driver", "forced"), [("cocoa", None), ("wayland", None), ("x11", "0")])
def test_only_x11_gets_a_software_framebuffer(table, monkeypatch, driver, forced):
    monkeypatch.setattr(os, "environ", {"DISPLAY": "/private/tmp/launchd/org.xquartz:0"})
    monkeypatch.setattr(pygame.display, "get_driver", lambda: driver)
    Window((1100, 620)).close()
    assert os.environ.get("SDL_FRAMEBUFFER_ACCELERATION") == forced


def test_a_retina_screen_has_the_same_layout_and_clicks_land(table, monkeypatch):
    table.window.resize((1440, 850))
    table.settle()
    end, width = table.pixel("end"), table.app.canvas.rect.width
    monkeypatch.setattr(Window, "density", 2)
    table.window.resize((2880, 1700))
    table.settle()
    assert (table.app.canvas.scale, table.app.canvas.rect.width) == (2, width)
    table.drag(end, end)
    assert played(table)
    table.app.go.show_settings()
    table.wait()
    assert "Interface scale".upper() in table.words and "Held at" not in table.words


def swipe(player, *moves):
    """A move of two fingers in each frame, and then a rest. SDL adds the fractions up in `x` and `y`."""
    for x, y in moves:
        player.post(pygame.MOUSEWHEEL, x=round(x), y=round(y), precise_x=x, precise_y=y)
        player.wait()
    player.wait(0.5)


def test_a_trackpad_zooms_steadily_and_a_wheel_by_notches(table):
    table.point(table.camera.centre)
    table.camera.zoomed_to = ZOOMS[4]
    swipe(table, (0, 0.1), (0.1, 0.1))
    assert table.camera.cell == ZOOMS[4]
    swipe(table, *[(0.3, 2.5), (0, 4.0)] * 10)
    assert table.camera.cell == ZOOMS[7]
    swipe(table, *[(0, -0.125)] * 8)
    assert table.camera.cell == ZOOMS[6]
    swipe(table, *[(0, -1.0)] * 4)
    assert table.camera.cell == ZOOMS[2]


@pytest.mark.parametrize("screen", ["battle", "replay", "editor"])
def test_a_swipe_that_sets_off_sideways_pans(table, screen):
    if screen == "replay":
        table.key(pygame.K_RETURN)
        table.app.go.replay(table.game)
    elif screen == "editor":
        table.app.go.edit(table.folder / "scenario.toml")
    table.settle()
    camera = table.screen.workspace.camera if screen == "editor" else table.screen.viewport.camera
    table.post(pygame.MOUSEMOTION, pos=(800, 400))
    camera.look_at((10, 10))
    cell = camera.cell
    swipe(table, (0.5, 0), (0.5, 0), (0, -0.5))
    assert camera.cell == cell
    assert tuple((camera.centre - (10, 10)) * camera.square) == pytest.approx((48, 24))


def test_a_list_follows_the_fingers(table):
    for number in range(40):
        (table.folder / f"{number:02}.json").touch()
    table.app.open(FilePicker(table.app, "Open", table.folder, print))
    table.wait()
    table.point("file:row:05.json")
    before = table.spots["file:row:05.json"].rect.y
    swipe(table, (0, -0.25))
    assert table.spots["file:row:05.json"].rect.y == pytest.approx(before - 12)


def test_an_input_method_is_on_only_in_a_field_and_shows_its_text(table, monkeypatch):
    calls, picked = [], []
    for name in ("start_text_input", "stop_text_input", "set_text_input_rect"):
        monkeypatch.setattr(pygame.key, name, lambda *given, name=name: calls.append((name, *given)))
    table.app.open(FilePicker(table.app, "Save", table.folder / "a.json", picked.append, existing=False))
    table.wait()
    assert calls == [("start_text_input",), ("set_text_input_rect", table.spots["file:name"].rect)]
    table.post(pygame.TEXTEDITING, text="せんしゃ", start=4, length=0)
    table.wait()
    assert "せんしゃ" in table.words and "a.json" not in table.words
    table.key(pygame.K_RETURN)
    table.type("戦車")
    assert "戦車" in table.words and "せんしゃ" not in table.words and not picked
    table.key(pygame.K_RETURN)
    assert picked == [table.folder / "戦車.json"]
    assert calls[2:] == [("stop_text_input",)]


def test_the_player_window_goes_to_a_tv_that_is_plugged_in_later(table, monkeypatch):
    table.show_players()
    for sizes in ([(1440, 900), (1920, 1080)], [(1440, 900)]):
        monkeypatch.setattr(pygame.display, "get_desktop_sizes", sizes.copy)
        monkeypatch.setattr(pygame.display, "get_num_displays", sizes.__len__)
        table.wait()
        assert table.window.players and table.app.player_window_full == (len(sizes) == 2)


def test_a_mac_starts_its_video_again_to_see_a_tv(mac, table, monkeypatch):
    sizes, stop = [(1440, 900)], pygame.display.quit
    monkeypatch.setattr(pygame.display, "get_desktop_sizes", sizes.copy)
    monkeypatch.setattr(pygame.display, "quit", lambda: (stop(), sizes.append((1920, 1080))))
    table.show_players()
    assert not table.app.player_window_full
    mac.displays = 2
    table.settle()
    assert table.app.player_window_full and len(sizes) == 2
    table.click("end")
    assert played(table)


def test_the_file_dialog_lists_drives(table, monkeypatch):
    assert Path(table.folder.anchor) in folders.drives()
    (stick := table.folder / "STICK").mkdir()
    (stick / "chase.toml").touch()
    monkeypatch.setattr(folders, "drives", lambda: [stick, table.folder / "ejected"])
    picked = []
    table.app.open(FilePicker(table.app, "Open", Path(table.folder.anchor), picked.append))
    table.wait()
    table.click("file:up")
    table.click("file:drive:ejected")
    assert "This folder cannot be read" in table.words
    for spot in ("file:drives", "file:drive:STICK", "file:row:chase.toml", "file:ok"):
        table.click(spot)
    assert picked == [stick / "chase.toml"]
