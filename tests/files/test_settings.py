import pytest

from game.files.set_ups import SetUpEntry
from game.files.settings import Preferences, SettingsFile, Speed


@pytest.fixture
def path(tmp_path, monkeypatch):
    monkeypatch.setattr("game.files.folders.user_data_path", lambda *_, **__: tmp_path / "user")
    (tmp_path / "user").mkdir()
    return tmp_path / "user" / "settings.toml"


def test_nothing_is_written_until_something_changes(path):
    settings = SettingsFile()
    settings.keep()
    assert (settings.preferences, settings.problem, path.exists()) == (Preferences(), None, False)


def test_every_preference_comes_back(path):
    sides = (('Dead Man\'s "Bend"', ("走る者", "")), ("", ()))
    changed = Preferences(85, Speed.NONE, True, False, False, False, False, True, False, sides)
    changed.volume, changed.mute, changed.shake, changed.flashes = 0, True, False, False
    settings = SettingsFile()
    settings.preferences = changed
    settings.keep()
    assert SettingsFile().preferences == changed
    assert path.read_text(encoding="utf-8").startswith("format = 1\n")


@pytest.mark.parametrize(
    "old",
    [
        "",
        '[set_ups.Bend]\nsides.Raiders.style = "cautious"\n',
        'set_ups = { Bend = { sides = { Raiders = { style = "cautious" } } } }\n',
    ],
)
def test_set_ups_are_written_among_comments(path, old):
    path.write_text(f"# mine\n{old}")
    sides = {"Raiders": {"goal": {"lead": 50}}, "": {"real_dice": True}, "Runners": {"goal": {}}}
    settings = SettingsFile()
    for changes in ({"sides": sides, "stand_ins": {"Vex": "nobody"}}, {"round_limit": 0}, {}):
        settings.preferences.keep_set_up("Bend", SetUpEntry.read(changes))
        settings.keep()
        assert SettingsFile().preferences == settings.preferences
        assert "# mine" in path.read_text()


def test_a_file_as_people_save_it(path):
    path.write_bytes(
        b'\xef\xbb\xbfFORMAT = 1\r\n  Scale = " 85 %"\r\nSpeed = "NONE "\r\nFull-Screen = "Yes"\r\n'
    )
    assert SettingsFile().preferences == Preferences(85, Speed.NONE, full_screen=True)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"format = 2\ntheme = 1", "format 2 needs a newer Full Tilt"),
        (b"scale = 400", "scale: must be from 70 to 115"),
        (b'speed = "fats"', 'did you mean "fast"'),
        (b"folow = true", 'did you mean "follow"'),
        (b"[player_sides]\nBend = 3", "must be a list"),
        (b"scale = \n", "line 1"),
        (b"\xff\xfe\0", "not UTF-8"),
    ],
)
def test_an_unreadable_file_is_named_and_left_alone(path, data, cause):
    path.write_bytes(data)
    settings = SettingsFile()
    assert settings.preferences == Preferences()
    settings.preferences.log = False
    settings.keep()
    assert str(path) in str(settings.problem)
    assert cause in str(settings.problem)
    assert path.read_bytes() == data


def test_settings_are_kept_again_once_the_way_is_clear(path):
    path.parent.rmdir()
    path.parent.write_text("in the way")
    settings = SettingsFile()
    settings.preferences.log = True
    settings.keep()
    assert "cannot be written" in str(settings.problem)
    path.parent.unlink()
    settings.preferences.follow = False
    settings.keep()
    assert settings.problem is None
    assert SettingsFile().preferences == Preferences(follow=False, log=True)


def test_the_speed_button_goes_round():
    preferences, labels = Preferences(), []
    for _ in Speed:
        preferences.next_speed()
        labels.append(preferences.speed.label)
    assert labels == ["×2", "×4", "None", "×1"]
