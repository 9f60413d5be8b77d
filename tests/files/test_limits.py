"""What is at a limit is read, and what is past it is refused with the limit's figure."""

import json
import re
from pathlib import Path

import pytest

from game import limits
from game.files.checking import check_file
from game.files.content.loading import load_catalogue
from game.files.errors import FileError
from game.files.library import open_game
from game.files.moves import play_line
from tests.files.samples import STORED, stored

DOCS = Path(__file__).parents[2] / "docs"
NAMES = [name for name in vars(limits) if name.isupper() and name not in ("MEGABYTE", "LIKENESS_SIDE")]
FIRST_HOSTED = NAMES.index("SEATS")
UNITS = {"": 1, " MB": 10**6, " million": 10**6, "%": 0.01}


def scenario(machines, creatures):
    units = [f'[[machines]]\nname="M{n}"\ndesign="skirmisher"\nat=[{2 * n}, 1]' for n in range(machines)]
    units += [f'[[creatures]]\nname="C{n}"\nac=9\nhp=9\nat=[{n}, 0]' for n in range(creatures)]
    return "\n".join([*units, f"[map]\ngrid = {['.' * limits.MAP_SIDE] * 5}"])


@pytest.mark.parametrize(
    ("page", "names"), [("files.md", NAMES[:FIRST_HOSTED]), ("hosting.md", NAMES[FIRST_HOSTED:])]
)
def test_the_manual_states_every_limit_and_no_other(page, names):
    section = (DOCS / page).read_text(encoding="utf-8").partition("## Limits")[2]
    figures = re.findall(r"(\d[\d,]*)( MB| million|%)?", section)
    stated = {int(digits.replace(",", "")) * UNITS[unit] for digits, unit in figures}
    assert stated == {getattr(limits, name) for name in names}


@pytest.mark.parametrize(
    ("limit", "name", "make"),
    [
        (limits.MAP_SIDE, "wide.toml", lambda n: f'grid = "{"." * n}"'),
        (limits.MAP_SIDE, "tall.toml", lambda n: f"grid = {['.'] * n}"),
        (limits.MACHINES, "machines.toml", lambda n: scenario(n, 0)),
        (limits.CREATURES, "creatures.toml", lambda n: scenario(0, n)),
        (limits.DICE, "dice.txt", lambda n: f"gm heal Vex {n}d6"),
        (limits.DIE_SIDES, "sides.txt", lambda n: f"gm heal Vex 1d{n}"),
        (limits.LINE_LENGTH, "line.txt", lambda n: "end".ljust(n)),
        (limits.NAME_LENGTH, "name.toml", lambda n: f'ac = 1\nhp = 1\nname = "{"x" * n}"'),
        (limits.TEXT_BYTES // limits.MEGABYTE, "size.txt", lambda n: "#" * n * limits.MEGABYTE),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_one_past_a_limit_is_refused(tmp_path, limit, name, make):
    path = tmp_path / name
    path.write_text(make(limit))
    assert check_file(path, load_catalogue())
    path.write_text(make(limit + 1))
    with pytest.raises(FileError, match=rf"limit.* {limit:,}\b"):
        check_file(path, load_catalogue())


@pytest.mark.parametrize(
    ("name", "make", "said"),
    [
        ("lists.toml", lambda: "a = " + "[" * 9999, "nested too deeply"),
        ("dots.toml", lambda: "a." * limits.KEY_DEPTH + "a = 1", "nested more than 32"),
        ("lists.json", lambda: '{"kind": "fulltilt-save", "a":' + "[" * 9999, "recursion limit"),
        ("parts.toml", lambda: "a = [" + "1," * limits.TOML_PARTS + "]", "500,000 keys and values"),
        ("parts.json", lambda: '{"a":' + "[" * limits.JSON_PARTS, "4,000,000 lists and tables"),
        (
            "keys.json",
            lambda: stored("save.json").replace(
                '"rows"', json.dumps(dict.fromkeys(range(limits.TABLE_KEYS)))[1:-1] + ',"rows"'
            ),
            "10,000 keys",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_would_fill_the_memory_is_refused(tmp_path, name, make, said):
    (tmp_path / name).write_text(make(), encoding="utf-8")
    with pytest.raises(FileError, match=said):
        check_file(tmp_path / name, load_catalogue())


@pytest.mark.parametrize(
    ("limit", "count", "source"), [("MACHINES", 3, "hauler"), ("CREATURES", 5, "raider")]
)
def test_the_game_master_adds_units_up_to_the_limit(monkeypatch, limit, count, source):
    monkeypatch.setattr(limits, limit, count)
    game = open_game(STORED / "scenario.toml")
    play_line(game, 1, f"gm add One as {source} at 6,6")
    with pytest.raises(FileError, match=f"its limit of {count} {limit.lower()}"):
        play_line(game, 2, f"gm add Two as {source} at 10,6")
