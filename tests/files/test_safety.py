"""No crash, full disk, second copy of the program or shared file costs the user anything."""

import errno
import os
import subprocess
import sys
import time
from dataclasses import replace
from random import Random

import pytest
import tomli_w
from PIL import Image

from game.files.boards.maps import find_map
from game.files.content import garage, sections
from game.files.content.loading import load_catalogue
from game.files.content.statblocks import read_creature
from game.files.errors import FileError
from game.files.library import open_game
from game.files.progress import Progress, progress_path
from game.files.saving.parties import party_path, read_party_file, write_party
from game.files.saving.saves import Autosaver, new_autosave_path, read_save, write_save
from game.files.settings import Preferences, SettingsFile
from game.rules.commands import Dodge, End
from game.rules.downtime import Camp, Stay
from tests.files.samples import STORED, stored, yard_run

PLAY_FOR_EVER = """
import sys
from pathlib import Path
from game.files import folders
from game.files.saving.saves import Autosaver, read_save
from game.rules.commands import GmTurn

path = Path(sys.argv[1])
folders.user_folder = lambda: path.parent / "user"
game, saver = read_save(path), Autosaver(path)
while True:
    game.play(GmTurn("Vex"))
    print(len(game.moves), flush=True)
    saver.save(game)
    saver.flush()
"""


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.json"


def autosaved(game, saver):
    saver.save(game)
    saver.flush()
    return saver


def replaced(user_folder):
    return [each.read_bytes() for each in (user_folder / "replaced").iterdir()]


def test_a_kill_during_saving_loses_at_most_the_last_move(path):
    write_save(yard_run(), path)
    pauses = Random(1)
    for _ in range(int(os.environ.get("KILLS", 2))):
        with subprocess.Popen([sys.executable, "-c", PLAY_FOR_EVER, path], stdout=subprocess.PIPE) as child:
            played = [child.stdout.readline(), child.stdout.readline()]
            time.sleep(pauses.random() / 50)
            child.kill()
            played += child.stdout.readlines()
        assert int(played[-1]) - len(read_save(path).moves) in (0, 1)


@pytest.mark.parametrize("code", [errno.ENOSPC, errno.EROFS, errno.EACCES])
def test_a_disk_that_takes_nothing_is_reported_and_spoils_nothing(path, user_folder, monkeypatch, code):
    def refuse(descriptor):
        raise OSError(code, os.strerror(code))

    game, progress = yard_run(), Progress.read()
    saver = autosaved(game, Autosaver(path))
    garage.save_design("Dart", "hauler", 3, [])
    write_party(read_party_file(STORED / "fleet.json"))
    progress.award(1, 1)
    before = {each: each.read_bytes() for each in path.parent.rglob("*.*")}
    game.play(End())
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", refuse)
        autosaved(game, saver)
        progress.award(1, 3)
        with pytest.raises(FileError) as design:
            garage.save_design("Dart", "ruiner", 3, [])
        with pytest.raises(FileError) as fleet:
            write_party(Camp())
    causes = {error.cause for error in (saver.error, progress.problem, design.value, fleet.value)}
    assert causes == {f"cannot be written: {os.strerror(code).lower()}"}
    assert {each: each.read_bytes() for each in path.parent.rglob("*.*")} == before
    saver.flush()
    assert (saver.error, read_save(path).moves) == (None, game.moves)


def test_a_new_game_keeps_a_copy_of_the_one_in_its_file(path, user_folder):
    write_save(yard_run(), path)
    old = path.read_bytes()
    autosaved(open_game("dead-mans-bend"), Autosaver(path))
    assert (read_save(path).state.name, replaced(user_folder)) == ("Dead Man's Bend", [old])


def test_two_copies_that_play_one_save_differently_each_keep_their_game(path):
    write_save(yard_run(), path)
    games = read_save(path), read_save(path)
    savers = [autosaved(game, Autosaver(path)) for game in games]
    for game, saver, command in zip(games, savers, (End(), Dodge()), strict=True):
        game.play(command)
        autosaved(game, saver)
    assert [read_save(saver.path).moves for saver in savers] == [game.moves for game in games]


def test_a_copy_that_only_looks_leaves_the_other_ones_moves_alone(path, user_folder):
    write_save(game := yard_run(), path)
    idle, busy = autosaved(read_save(path), Autosaver(path)), autosaved(game, Autosaver(path))
    game.play(End())
    autosaved(game, busy)
    idle.flush()
    assert (read_save(path).moves, list(user_folder.rglob("*.json"))) == (game.moves, [])


def test_a_design_or_a_fleet_that_is_replaced_is_kept(user_folder):
    garage.save_design("Dart", "hauler", 3, [])
    write_party(read_party_file(STORED / "fleet.json"))
    old = [each.read_bytes() for each in (party_path(), *(user_folder / "content").iterdir())]
    garage.save_design("Dart", "ruiner", 3, [])
    write_party(Camp())
    assert sorted(replaced(user_folder)) == sorted(old)


def test_two_copies_each_keep_their_work_on_the_fleet():
    jackal = read_party_file(STORED / "fleet.json").machines["Jackal"]
    began = Camp({"Jackal": jackal})
    theirs = Camp({"Jackal": replace(jackal, hp=60)}, parts=jackal.design.components[:1])
    ours = Camp({"Jackal": jackal, "Mule": replace(jackal, name="Mule")}, parts=jackal.design.components[1:])
    both = Stay(began, {}).settled(theirs, ours, ["Jackal", "Mule"])
    assert {name: each.hp for name, each in both.machines.items()} == {"Jackal": 60, "Mule": 46}
    assert set(both.parts) == set(jackal.design.components)


def test_two_copies_each_keep_their_progress_and_settings():
    (one, other), (first, second) = (Progress.read(), Progress.read()), (SettingsFile(), SettingsFile())
    one.finished.add("a")
    one.award(1, 3)
    other.finished.add("b")
    other.award(1, 1)
    first.preferences.log = second.preferences.follow = False
    first.keep()
    second.keep()
    assert Progress.read() == Progress({"a", "b"}, stars={1: 3})
    assert SettingsFile().preferences == Preferences(log=False, follow=False)


def test_a_newer_versions_files_are_never_replaced(path, user_folder):
    user_folder.mkdir()
    newer = {
        path: stored("save.json").replace('"format":1', '"format":99'),
        party_path(): stored("fleet.json").replace('"format": 1', '"format": 99'),
        progress_path(): "format = 2",
    }
    for each, text in newer.items():
        each.write_text(text, encoding="utf-8")
    Progress.read().award(1, 1)
    assert "needs a newer" in str(autosaved(yard_run(), Autosaver(path)).error)
    with pytest.raises(FileError, match="needs a newer"):
        write_party(Camp())
    assert {each: each.read_text(encoding="utf-8") for each in newer} == newer


@pytest.mark.parametrize("name", ["../../up", "..\\..\\up", "/up", "C:up", "NUL", "com1.txt", "..", "a:b"])
def test_no_name_or_picture_in_a_shared_file_leads_out_of_the_users_folder(tmp_path, user_folder, name):
    (shared := tmp_path / "shared").mkdir()
    Image.new("RGB", (4, 4)).save(tmp_path / "face.png")
    creature = {"name": name, "statblock": "raider", "at": [0, 0], "portrait": "../face.png"}
    rig = {"name": "Rig", "design": "hauler", "at": [1, 0], "picture": f"{name}.png"}
    table = {"grid": "....\n" * 3, "picture": str(tmp_path / "face.png")}
    scenario = {"name": name, "map": table, "creatures": [creature], "machines": [rig]}
    (shared / "a.toml").write_text(tomli_w.dumps(scenario))
    before = set(tmp_path.rglob("*"))
    game = open_game(shared / "a.toml")
    assert autosaved(game, Autosaver(new_autosave_path(game.state.name))).error is None
    garage.save_creature(name, game.state.creatures[name].stats)
    written = [each for each in set(tmp_path.rglob("*")) - before if each.is_file()]
    assert {each.parent for each in written} == {user_folder / "saves", user_folder / "content"}
    assert all(set(each.name) <= set("abcdefghijklmnopqrstuvwxyz0123456789-.") for each in written)


def test_a_shared_file_cannot_name_a_network_share():
    with pytest.raises(FileError, match="there is no file"):
        find_map("//" + (STORED / "map.toml").as_posix().lstrip("/"), STORED / "scenario.toml")


def test_a_kept_creature_is_read_only_when_it_is_wanted(monkeypatch):
    dog = read_creature(STORED / "creature.toml")
    garage.save_creature("Rex", dog)
    garage.save_creature("Fang", dog)
    parsed, parse = [], sections.parse_content
    monkeypatch.setattr(sections, "parse_content", lambda text: parsed.append(text) or parse(text))
    assert load_catalogue().creatures["rex"].stats == dog
    assert [name for name in ("Rex", "Fang") if any(name in text for text in parsed)] == ["Rex"]
