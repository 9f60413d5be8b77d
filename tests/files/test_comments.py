"""What a person wrote after a # outlasts the game's writing to that file."""

import subprocess
import sys
import tomllib
from collections import Counter
from dataclasses import replace

import pytest
import tomli_w
from hypothesis import given, settings
from hypothesis import strategies as st

from game.files.content.loading import load_catalogue
from game.files.progress import Progress, progress_path
from game.files.scenarios.scenario import read_scenario
from game.files.scenarios.writing import Version, write_scenario
from game.files.settings import Preferences, SettingsFile
from game.files.storage.comments import comments_in, with_comments

BY_HAND = '''\
# Session 4: it's the "yard"
Name = "Yard # 2"  # working title
round_limit = 5

[map]  # from my sketch
walls = [
    [[4, 0], [4, 1]],  # the fence
]
grid = """
......#.........
#...............
................
"""  # wider later

# The heroes' rig
[[machines]]
name = "Wasp"
design = "skirmisher"
level = 3  # 5 next week
at = [8, 0]   # by the gate

# Her driver
[[creatures]]
name = "Juno"
aboard = "Wasp"
ac = 14
# She is hurt
HP = "20"

[[creatures.attacks]]  # her sidearm
name = "pistol"
damage = "1d10"  # loud

# The other rig
[[machines]]
name = "Mule"
design = "hauler"
at = [12, 0]  # far off
# The end
'''


def saved(tmp_path, change=lambda state: state, text=BY_HAND):
    path, data = tmp_path / "yard.toml", text.encode()
    path.write_bytes(data)
    scenario = read_scenario(path)
    scenario = replace(scenario, start=change(scenario.start))
    version, _ = write_scenario(scenario, path, load_catalogue(), Version(path, data))
    assert read_scenario(path) == scenario
    assert write_scenario(scenario, path, load_catalogue(), version) == (version, "")
    text = path.read_text(encoding="utf-8")
    assert [text.count(comment) for comment in comments_in(BY_HAND)] == [1] * 15
    return text


def test_each_comment_stays_with_what_it_spoke_of(tmp_path):
    text = saved(tmp_path)
    for part in (
        '# Session 4: it\'s the "yard"\nformat = 1\nname = "Yard # 2"  # working title\n',
        '\n\n# The heroes\' rig\n[[machines]]\nname = "Wasp"',
        '# The other rig\n[[machines]]\nname = "Mule"',
        '# Her driver\n[[creatures]]\nname = "Juno"',
        "# level = 3  # 5 next week\nat = [8, 0]   # by the gate\n",
        "# She is hurt\nhp = 20\n",
        '# damage = "1d10"  # loud\n',
        "[map]  # from my sketch\nwalls = [\n    [[4, 0], [4, 1]],  # the fence\n]\n",
        '"""  # wider later\n# The end\n',
    ):
        assert part in text


def test_comments_follow_a_unit_that_is_renamed_and_moved(tmp_path):
    def change(state):
        ox = replace(state.machines["Mule"], name="Ox", at=(13, 0))
        return replace(state, machines={"Wasp": state.machines["Wasp"], "Ox": ox})

    text = saved(tmp_path, change)
    assert '# The other rig\n[[machines]]\nname = "Ox"' in text and "at = [13, 0]  # far off" in text


def test_a_newcomer_does_not_inherit_the_comments_of_a_unit_that_has_gone(tmp_path):
    def change(state):
        bee = replace(state.machines["Wasp"], name="Bee", at=(13, 0))
        return replace(state, machines={"Wasp": state.machines["Wasp"], "Bee": bee})

    assert "at = [13, 0]\n" in saved(tmp_path, change)


def test_comments_outlast_what_they_spoke_of(tmp_path):
    text = saved(tmp_path, lambda state: replace(state, machines={}, creatures={}))
    assert "# at = [12, 0]  # far off" in text


def test_a_file_from_notepad_keeps_its_comments(tmp_path):
    assert "\r" not in saved(tmp_path, text="\ufeff" + BY_HAND.rstrip().replace("\n", "\r\n"))


def test_the_file_as_it_was_written_by_hand_is_kept_once(tmp_path, user_folder):
    saved(tmp_path)
    assert [each.read_text() for each in (user_folder / "replaced").iterdir()] == [BY_HAND]


words = st.text("ab #=[]{}\"'\\\n.", max_size=6)
tables = st.dictionaries(
    words,
    st.recursive(
        words | st.integers(0, 9),
        lambda inner: (
            st.lists(inner, max_size=3) | st.dictionaries(words | st.just("name"), inner, max_size=3)
        ),
    ),
    max_size=4,
)


@settings(max_examples=150, deadline=None)
@given(tables, tables, st.booleans())
def test_comments_never_change_what_a_file_means(old, new, multiline):
    lines = tomli_w.dumps(old).splitlines()
    old_text = "".join(f"# above {n}'\n{line} # beside {n}\"\n" for n, line in enumerate(lines))
    wanted = {"format": 1, **old, **new}
    text = with_comments(tomli_w.dumps(wanted, multiline_strings=multiline), old_text)
    assert tomllib.loads(text) == wanted
    assert all(comment in text for comment in comments_in(old_text))


@pytest.mark.parametrize(
    "sides",
    [
        '\n# Whom they see\n[Player-Sides]  # by game\nBend = ["A"]  # mine\n# The end',
        'player_sides = { Bend = ["A"] }  # mine',
        'player_sides.Bend = [\n    "A",  # mine\n]',
    ],
    ids=["table", "inline", "dotted"],
)
def test_settings_keep_their_comments_and_spelling(user_folder, sides):
    old = f"# For the TV\nScale = 115    # big\n\n# Too busy\nFull-Screen = false  # for now\n{sides}"
    user_folder.mkdir()
    (path := user_folder / "settings.toml").write_text(old)
    file = SettingsFile()
    file.preferences.full_screen, file.preferences.log = True, False
    file.keep()
    file.preferences.set_player_sides("Bend", ("B",))
    file.preferences.set_player_sides("Dead Man's", ("",))
    file.keep()
    text = path.read_text()
    assert text.startswith(
        "# For the TV\nScale = 115    # big\n\n# Too busy\nFull-Screen = true  # for now\n"
    )
    assert Counter(comments_in(text)) == Counter(comments_in(old))
    sides = ("Bend", ("B",)), ("Dead Man's", ("",))
    assert SettingsFile().preferences == Preferences(115, full_screen=True, log=False, player_sides=sides)
    assert [each.read_text() for each in (user_folder / "replaced").iterdir()] == [old]
    assert "replaced" in file.set_aside


@pytest.mark.parametrize(
    "drills",
    [
        "",
        "drills = []",
        "drills = [{ number = 1, stars = 1 }]",
        "[[drills]]  # hard\nnumber = 1\nstars = 1  # so far",
    ],
)
def test_progress_keeps_its_comments(user_folder, drills):
    old = '# Sam\nfinished = [\n    "a",  # with help\n]\n'
    old += f'tips = false\ntips_seen = [\n"ram", # seen\n]\n{drills}'
    user_folder.mkdir()
    progress_path().write_text(old)
    progress = Progress.read()
    progress.finished.add("b")
    progress.award(1, 3)
    progress.award(2, 2)
    progress.switch_tips()
    text = progress_path().read_text()
    assert Counter(comments_in(text)) == Counter(comments_in(old)) and '"a",  # with help' in text
    assert Progress.read() == Progress({"a", "b"}, stars={1: 3, 2: 2})


def test_tomlkit_waits_until_it_is_needed():
    code = "import sys, game.files.settings, game.files.progress; sys.exit('tomlkit' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
