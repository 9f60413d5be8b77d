import json
import shutil
import struct
import zlib
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pygame import Vector2

from game import limits
from game.files.boards.maps import check_board, read_map
from game.files.checking import check_file
from game.files.content.loading import load_catalogue
from game.files.errors import FileError
from game.files.images import pictures
from game.files.library import open_game
from game.files.saving.saves import Autosaver, read_save, write_save
from game.files.scenarios.scenario import read_scenario
from game.files.scenarios.writing import write_scenario
from game.files.storage.destination import put_pictures
from game.files.storage.spool import Spool
from game.rules.commands import End
from game.rules.space.board import Door
from game.rules.space.footing import Gait, Going
from game.rules.space.grid import FACINGS, Size
from tests.files.users_maps import picture_bytes, points, portal, vtt, write_vtt
from tests.systems import symlink

SCENARIO = 'map = "{}"\n[[creatures]]\nname = "Vex"\nstatblock = "driver"\nat = [1, 1]\n'


@pytest.fixture(autouse=True)
def forget(monkeypatch):
    """Call it to be a new process."""

    def forget():
        monkeypatch.setattr(pictures, "_held", Spool())

    forget()
    return forget


def scenario_on(folder, name="yard.dd2vtt", **keys):
    write_vtt(folder / name, **keys)
    (folder / "game.toml").write_text(SCENARIO.format(name))
    return folder / "game.toml"


def walkable(board, start):
    footing, seen, edge = board.footing(Size.MEDIUM, Gait.FEET), {start}, [start]
    for x, y in edge:
        for facing in FACINGS:
            to = x + facing.step[0], y + facing.step[1]
            if to not in seen and footing.step((x, y), facing) < Going.SOLID:
                seen.add(to)
                edge.append(to)
    return seen


def test_a_cropped_export_is_moved_to_its_origin_and_clipped(tmp_path):
    path = write_vtt(
        tmp_path / "Old Tower.uvtt",
        (10.0, 7.5),
        (40, 20),
        line_of_sight=[points((30, 22), (44, 22), (44, 22), (44, 40)), points((0, 0), (5, 0))],
        objects_line_of_sight=[points((46, 21), (47, 21))],
        portals=[portal((48, 22), (48, 23), closed=False), portal((1, 1), (2, 1))],
        lights=None,
    )
    board = read_map(path)
    assert (board.name, board.width, board.height, board.picture) == ("Old Tower", 10, 8, None)
    assert board.walls == (((0, 2), (4, 2), (4, 8)), ((6, 1), (7, 1)))
    assert board.doors == (Door((8, 2), (8, 3), closed=False),)


@pytest.mark.parametrize("seed", range(40))
def test_a_doorway_at_any_angle_and_offset_opens_and_seals(tmp_path, seed):
    dice = Random(seed)
    middle = Vector2(5 + dice.randrange(10) / 10, 5 + dice.randrange(10) / 10)
    along = Vector2(0, 1).rotate(dice.choice([0, 0, 45, dice.uniform(-40, 40)]))
    half = along * dice.choice([0.3, 0.5, 0.52])
    walls = [points(middle - along * 20, middle - half), points(middle + half, middle + along * 20)]
    path = tmp_path / "door.dd2vtt"
    board = read_map(
        write_vtt(path, (11, 11), line_of_sight=walls, portals=[portal(middle - half, middle + half)])
    )
    assert (10, 5) not in walkable(board, (0, 5))
    assert (10, 5) in walkable(board.with_door(0, closed=False), (0, 5))


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP"])
def test_a_picture_that_was_resized_still_covers_its_map(tmp_path, kind):
    board = read_map(write_vtt(tmp_path / "a.df2vtt", picture=picture_bytes((60, 40), kind)))
    assert board.picture.area == (0, 0, 12, 8)
    assert board.picture.key.endswith(kind.lower())


def test_a_picture_of_another_shape_keeps_its_own_scale(tmp_path):
    board = read_map(write_vtt(tmp_path / "a.dd2vtt", picture=picture_bytes((120, 100))))
    assert board.picture.area == (0, 0, 12, 10)


def test_a_picture_named_by_path_costs_only_itself_when_missing(tmp_path):
    path = scenario_on(tmp_path, image="art\\yard.png")
    assert "was not found" in check_file(path, load_catalogue())
    (tmp_path / "art").mkdir()
    (tmp_path / "art" / "yard.png").write_bytes(picture_bytes())
    assert pictures.held(open_game(path).state.board.picture.key) == picture_bytes()


def huge_png():
    header = b"IHDR" + struct.pack(">IIBBBBB", 30_000, 30_000, 8, 2, 0, 0, 0)
    return picture_bytes()[:12] + header + struct.pack(">I", zlib.crc32(header)) + picture_bytes()[33:]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (json.dumps(vtt())[:-9], "damaged or cut short"),
        ("[1]", "not a Universal VTT map"),
        (json.dumps(vtt((5000, 3))), "a side must be from 1 to 1,000"),
        (json.dumps(vtt(line_of_sight=[[{"x": 1}]])), 'the key "y" is missing'),
        (json.dumps(vtt(picture=b"GIF89a....")), "not a PNG, JPEG or WebP"),
        (json.dumps(vtt(picture=picture_bytes()[:20])), "the picture is damaged"),
        (json.dumps(vtt(picture=picture_bytes()[:-60])), "the picture is damaged"),
        (json.dumps(vtt(picture=huge_png())), "30,000 by 30,000 pixels"),
        ("[" + "{}," * limits.VTT_POINTS + "{}]", "200,000 points"),
    ],
    ids=lambda value: value[:24],
)
def test_a_bad_file_gets_one_clear_message(tmp_path, text, cause):
    (tmp_path / "bad.dd2vtt").write_text(text)
    with pytest.raises(FileError, match=cause):
        check_file(tmp_path / "bad.dd2vtt", load_catalogue())


def test_a_map_is_not_mistaken_for_a_save(tmp_path):
    with pytest.raises(FileError, match="this is a map"):
        open_game(write_vtt(tmp_path / "a.dd2vtt"))


def test_a_save_and_a_scenario_keep_their_picture_when_the_original_has_gone(tmp_path, forget):
    path, catalogue = scenario_on(tmp_path, picture=picture_bytes()), load_catalogue()
    scenario, elsewhere = read_scenario(path), tmp_path / "elsewhere"
    elsewhere.mkdir()
    write_save(open_game(path), elsewhere / "save.json")
    write_scenario(scenario, elsewhere / "copy.toml", catalogue)
    (tmp_path / "yard.dd2vtt").unlink()
    moved = shutil.move(elsewhere, tmp_path / "moved")
    forget()
    assert pictures.held(read_save(moved / "save.json").state.board.picture.key) == picture_bytes()
    forget()
    assert read_scenario(moved / "copy.toml") == scenario
    assert len(list(moved.iterdir())) == 3


def test_an_autosave_writes_the_picture_once(tmp_path):
    game = open_game(scenario_on(tmp_path, picture=picture_bytes()))
    saver, written = Autosaver(tmp_path / "saves" / "auto.json"), set()
    for _ in range(3):
        game.play(End())
        saver.save(game)
        saver.flush()
        facts = (tmp_path / "saves" / game.state.board.picture.key).stat()
        written.add((facts.st_ino, facts.st_mtime_ns))
    assert len(written) == 1


def test_a_save_opens_without_its_picture(tmp_path, forget):
    game = open_game(scenario_on(tmp_path, picture=picture_bytes()))
    write_save(game, tmp_path / "save.json")
    (tmp_path / game.state.board.picture.key).write_bytes(b"spoilt")
    forget()
    assert "was not found" in pictures.absence(read_save(tmp_path / "save.json").state.board.picture)


def test_a_picture_is_never_written_outside_the_chosen_folder(tmp_path):
    picture = read_map(write_vtt(tmp_path / "a.dd2vtt", picture=picture_bytes())).picture
    chosen = tmp_path / "chosen"
    chosen.mkdir()
    symlink(tmp_path / "outside.png", chosen / picture.key)
    put_pictures([picture.key], chosen / "save.json")
    put_pictures(["../outside.png"], chosen / "save.json")
    assert not (tmp_path / "outside.png").exists()


NUMBERS = st.integers(-3, 15) | st.floats(-3, 15) | st.floats(allow_nan=False)
POINTS = st.lists(st.fixed_dictionaries({"x": NUMBERS, "y": NUMBERS}), max_size=4)
JUNK = st.recursive(
    st.none() | st.booleans() | NUMBERS | st.text(max_size=8),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(["x", "y", "bounds"]), inner),
    max_leaves=5,
)
CHANGES = st.fixed_dictionaries(
    {},
    optional={
        "line_of_sight": st.lists(POINTS, max_size=3) | JUNK,
        "portals": st.lists(st.fixed_dictionaries({"bounds": POINTS}), max_size=3) | JUNK,
        "image": JUNK,
    },
)
RESOLUTIONS = st.dictionaries(
    st.sampled_from(["map_size", "map_origin", "pixels_per_grid"]), JUNK, max_size=1
)


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(CHANGES, RESOLUTIONS)
def test_any_file_gives_a_sound_map_or_a_clear_error(tmp_path_factory, changes, resolution):
    data = vtt(picture=picture_bytes()) | changes
    data["resolution"] |= resolution
    path = tmp_path_factory.getbasetemp() / "fuzz.dd2vtt"
    path.write_text(json.dumps(data))
    try:
        board = read_map(path)
    except FileError as error:
        assert error.file == path
    else:
        check_board(board)
