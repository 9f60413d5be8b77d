"""Whatever a file holds, a reader either takes it or raises `FileError`."""

import json
import os
import shutil
import tomllib
from contextlib import suppress
from copy import deepcopy
from functools import cache

import pytest
import tomli_w
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from game.cli.downtime_reports import text_report
from game.files.boards.maps import MapEntry
from game.files.checking import check_file
from game.files.content.loading import load_catalogue
from game.files.errors import FileError
from game.files.library import open_game
from game.files.move_writing import write_move
from game.files.moves import move_lines, parse_move, play_line, play_lines
from game.files.notation.downtime_steps import take_steps
from game.files.saving.parties import read_party_file
from game.files.saving.saves import read_save, write_save
from game.files.schema.fields import is_within_limits, read_dice
from game.files.schema.spelling import tidy
from game.rules import commands
from game.rules.downtime import Camp
from game.rules.game import Game
from game.rules.options import legal_moves
from game.school.rehearsal import rehearse
from game.words.log import whole_log
from tests.files.samples import STORED, stored

seeded = settings(
    max_examples=int(os.environ.get("FUZZ_EXAMPLES", 25)),
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)

WORDS = ["", "helm", "Jackal", "Vex", "apc", "2d6", "0d0", "30 ft", "²", "٣", "\0", "-", "map.toml", "prone"]
WORDS += ["a\x1b.png", "../x", "ﷺ" * 9, "w" * 60, "portrait", "picture", "art", "speed", "size"]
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
    match data.draw(st.integers(0, 7)):
        case 1:
            del holder[key]
        case 2 if isinstance(holder, dict):
            holder[data.draw(st.sampled_from(WORDS))] = holder.pop(key)
        case 3 | 4 | 5:
            # Another of the file's own values gets further than noise does.
            alike = [at[slot] for at, slot in places if type(at[slot]) is type(holder[key])]
            holder[key] = deepcopy(data.draw(st.sampled_from(alike)))
        case _:
            holder[key] = data.draw(values)


def play_on(game, folder):
    """Whatever was let in can be told, played, saved and opened again."""
    list(whole_log(game))
    for command in legal_moves(game.state)[:3]:
        game.play(command)
        game.undo()
    write_save(game, folder / "again.json")
    assert read_save(folder / "again.json").states == game.states


def opened(path):
    try:
        return open_game(path, 1)
    except FileError:
        return None


@pytest.mark.parametrize("name", sorted(path.name for path in STORED.glob("*.toml")))
@seeded
@given(st.data())
def test_any_value_in_a_toml_file(folder, name, data):
    document = tomllib.loads(stored(name))
    spoil(document, data)
    path = folder / "spoiled.toml"
    path.write_text(tomli_w.dumps(document), encoding="utf-8")
    with suppress(FileError):
        check_file(path, load_catalogue(), rehearse)


@pytest.mark.parametrize("name", ["scenario.toml", "map.toml", "creature.toml", "content.toml"])
@seeded
@given(st.data())
def test_a_spoiled_scenario_is_refused_or_playable(folder, content, name, data):
    documents = {each.name: tomllib.loads(stored(each.name)) for each in STORED.glob("*.toml")}
    documents["scenario.toml"]["machines"].append({"name": "Fly", "design": "firefly", "at": [5, 7]})
    spoil(documents[name], data)
    for each in ("scenario.toml", "map.toml", "creature.toml"):
        (folder / each).write_text(tomli_w.dumps(documents[each]), encoding="utf-8")
    content("mine.toml", tomli_w.dumps(documents["content.toml"]))
    if game := opened(folder / "scenario.toml"):
        play_on(game, folder)


@pytest.mark.parametrize("name", ["save.json", "tour/save.json"])
@seeded
@given(st.data())
def test_a_spoiled_save_is_refused_or_playable(folder, name, data):
    document = json.loads(stored(name))
    spoil(document, data, VALUES | st.none())
    (folder / "spoiled.json").write_text(json.dumps(document))
    if game := opened(folder / "spoiled.json"):
        play_on(game, folder)


@seeded
@given(st.data())
def test_a_spoiled_fleet_is_refused_or_can_be_worked_on(folder, data):
    document = json.loads(stored("fleet.json"))
    spoil(document, data, VALUES | st.none())
    (folder / "spoiled.json").write_text(json.dumps(document))
    with suppress(FileError):
        fleet = read_party_file(folder / "spoiled.json")
        text_report(fleet, [], 0, 10)
        take_steps("repair Jackal\nremove ram-plate from Jackal", fleet, load_catalogue(), 1)


@seeded
@given(st.text("0123456789dD+-− x.²٣", max_size=9))
@example("0d3-6")
def test_any_dice_are_refused_or_read_back(text):
    with suppress(FileError):
        dice = read_dice(text)
        assert is_within_limits(dice) and read_dice(str(dice)) == dice


@seeded
@given(st.text(".=#sSv~x \t\n\r\x0c\xa0İ", max_size=14))
def test_any_grid_is_refused_or_keeps_every_square(grid):
    with suppress(FileError):
        rows = MapEntry.read({"grid": grid}).board().rows
        assert ("".join(rows), len(set(map(len, rows)))) == ("".join(grid.lower().split()), 1)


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


TOUR = [line for _, line in move_lines(stored("tour/moves.txt"))]
STEPS = [line for _, line in move_lines(stored("downtime.txt"))] + [
    "source spikes by Vex bonus -2 | check=15",
    "remove ram-plate from Jackal",
    "level Jackal to 9",
    "travel Big Mo for 20 miles",
    "repair Big Mo by O'Dell with smith's tools | check=12 repair=9",
]
PIECES = st.sampled_from([*WORDS, "0", "100000", "-1,999", "with", "|", "=", ":", '"', "'", "#", "save"])


def mistyped(line, lines, data):
    words, others = line.split(), st.sampled_from(" ".join(lines).split())
    at = data.draw(st.integers(0, len(words)))
    words[at : at + data.draw(st.integers(0, 1))] = data.draw(
        st.lists(others | PIECES | st.text(max_size=3), max_size=2)
    )
    return " ".join(words)


@cache
def toured():
    game = open_game(STORED / "tour" / "scenario.toml")
    play_lines(game, enumerate(TOUR), load_catalogue())
    return game


@seeded
@given(st.integers(0, len(TOUR) - 1), st.data())
def test_any_line_of_moves_is_refused_or_playable(folder, number, data):
    game = Game(toured().start, toured().seed, toured().moves[: number + 1])
    try:
        play_line(game, 1, mistyped(TOUR[number], TOUR, data))
    except FileError:
        assert len(game.moves) == number + 1
    else:
        play_on(game, folder)


@seeded
@given(st.sampled_from(STEPS), st.data())
def test_any_line_of_downtime_steps(line, data):
    camp = Camp.after(read_save(STORED / "save.json").state)
    with suppress(FileError):
        take_steps(mistyped(line, STEPS, data), camp, load_catalogue(), 1)


@seeded
@given(st.text(min_size=1, max_size=12).map(tidy).filter(bool))
def test_any_name_is_written_so_that_it_reads_back(name):
    command = commands.Attack(name, name)
    assert parse_move(write_move(command), None)[0] == command
