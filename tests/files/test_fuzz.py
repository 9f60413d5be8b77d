"""Whatever a file holds, a reader either takes it or raises `FileError`."""

import json
import os
import shutil
import tomllib
from contextlib import suppress

import pytest
import tomli_w
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from game.files.catalogue import load_catalogue
from game.files.checking import check_file
from game.files.errors import FileError
from game.files.library import open_game
from game.files.move_writing import write_move
from game.files.moves import parse_move, play_line
from game.files.saves import read_save
from game.files.spelling import tidy
from game.rules import commands
from game.rules.options import legal_moves
from game.words.log import entries
from tests.files.samples import STORED, stored

seeded = settings(
    max_examples=int(os.environ.get("FUZZ_EXAMPLES", 60)),
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)

WORDS = ["", "helm", "Jackal", "Vex", "apc", "2d6", "0d0", "30 ft", "²", "٣", "\0", "-", "map.toml", "prone"]
VALUES = st.recursive(
    st.sampled_from(WORDS)
    | st.text(max_size=5)
    | st.integers(-2, 40)
    | st.integers()
    | st.floats()
    | st.booleans(),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["name", *WORDS]), inner, max_size=2)
    ),
    max_leaves=4,
)


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(STORED, tmp_path / "stored")


def slots(value):
    keys = value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    for key in keys:
        yield value, key
        yield from slots(value[key])


def spoil(document, data, values=VALUES):
    places = list(slots(document))
    holder, key = places[data.draw(st.integers(0, len(places) - 1))]
    if data.draw(st.integers(0, 5)):
        holder[key] = data.draw(values)
    else:
        del holder[key]


@pytest.mark.parametrize("name", ["scenario.toml", "map.toml", "content.toml", "creature.toml"])
@seeded
@given(st.data())
def test_any_value_in_a_toml_file(folder, name, data):
    document = tomllib.loads(stored(name))
    spoil(document, data)
    path = folder / "spoiled.toml"
    path.write_text(tomli_w.dumps(document), encoding="utf-8")
    with suppress(FileError):
        check_file(path, load_catalogue())


@seeded
@given(st.data())
def test_a_spoiled_save_is_refused_or_playable(folder, data):
    document = json.loads(stored("save.json"))
    spoil(document, data, VALUES | st.none())
    path = folder / "spoiled.json"
    path.write_text(json.dumps(document))
    with suppress(FileError):
        game = read_save(path)
        for before, move in zip(game.states, game.moves, strict=False):
            entries(before, move)
        for command in legal_moves(game.state)[:3]:
            game.play(command)
            game.undo()


@seeded
@given(
    st.sampled_from(sorted(path.name for path in STORED.glob("*.*"))),
    st.integers(0, 900),
    st.binary(max_size=6),
)
def test_any_bytes_in_any_file(folder, name, at, junk):
    sound = (STORED / name).read_bytes()
    path = folder / f"spoiled-{name}"
    path.write_bytes(sound[:at] + junk + sound[at + 2 :])
    with suppress(FileError):
        check_file(path, load_catalogue())


VERBS = [
    "drive",
    "ram",
    "turn left",
    "walk",
    "attack",
    "fire",
    "take",
    "leave",
    "open",
    "gm damage Vex",
    "end |",
]
PIECES = st.sampled_from([*WORDS, "0", "45", "1,2", "-1,999", "with", "|", "=", ":", '"', "'", "#", "save"])


@seeded
@given(st.sampled_from(VERBS), st.lists(PIECES | st.text(max_size=3), max_size=4))
def test_any_line_of_moves(verb, pieces):
    with suppress(FileError):
        play_line(open_game(STORED / "scenario.toml"), 1, " ".join([verb, *pieces]))


@seeded
@given(st.text(min_size=1, max_size=12).map(tidy).filter(bool))
def test_any_name_is_written_so_that_it_reads_back(name):
    command = commands.Attack(name, name)
    assert parse_move(write_move(command), None)[0] == command
