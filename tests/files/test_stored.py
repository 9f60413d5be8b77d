"""One file of each format, which every later release must open."""

import re
import shutil
from typing import get_args

import pytest

from game.files.checking import check_file
from game.files.content.loading import load_catalogue
from game.files.errors import FileError
from game.files.lessons import read_lesson
from game.files.library import open_game
from game.files.moves import move_lines, play_lines
from game.files.notation.downtime_steps import take_steps
from game.files.progress import Progress, progress_path
from game.files.saving.parties import read_party_file
from game.files.saving.saves import read_save, recent_saves, write_save
from game.files.settings import Preferences, SettingsFile, Speed
from game.rules import events
from game.rules.commands import Command
from game.rules.downtime import Stay
from game.words.log import entries
from tests.files.samples import STORED, stored

NAMES = sorted(path.name for path in STORED.glob("*.*"))


@pytest.mark.parametrize("name", NAMES)
def test_each_has_a_version_and_a_newer_one_is_refused_by_name(tmp_path, name):
    newer, count = re.subn(r'(format"?\s*[=:]\s*)1', r"\g<1>99", stored(name))
    (tmp_path / name).write_text(newer, encoding="utf-8")
    assert count == 1
    with pytest.raises(FileError, match=f"{name}: .*format 99 needs a newer Full Tilt"):
        check_file(tmp_path / name, load_catalogue())


def test_the_save_opens():
    state = read_save(STORED / "save.json").state
    assert (state.turn.creature, state.turn.walked) == ("Yard Dog", 15)
    assert (state.machines["Jackal"].at, state.machines["Jackal"].hp) == ((13, 2), 46)


def test_the_tour_holds_every_kind_of_command_and_event_and_a_save_keeps_them(tmp_path):
    """When this fails for a new kind, add a line to the tour's moves."""
    played = open_game(STORED / "tour" / "scenario.toml")
    play_lines(played, move_lines(stored("tour/moves.txt")), load_catalogue())
    write_save(played, tmp_path / "tour.json")
    game = read_save(tmp_path / "tour.json")
    assert game.moves == played.moves
    held = {type(fact).__name__ for move in game.moves for fact in (move.command, *move.events)}
    kinds = {kind.__name__ for kind in (*get_args(Command), *events.Event.__subclasses__())} - {"Glimpsed"}
    assert kinds - held == set()
    assert game.state.result.winner == "Red"
    assert all(entries(before, move) for before, move in zip(game.states, game.moves, strict=False))


def test_the_lesson_opens():
    drive, question = read_lesson(STORED / "lesson.toml", load_catalogue()).steps
    assert (drive.goal[0].reach, drive.solution, drive.dice) == ((6, 1, 3, 3), ["drive 30"], {"control": 15})
    assert [answer.right for answer in question.answers] == [True, False]


def test_the_garages_design_opens(content):
    content("design.toml", stored("design.toml"))
    design = load_catalogue().designs["firefly"]
    assert (design.frame, design.level, design.components) == ("skirmisher", 5, ("spikes",))


def test_the_fleet_and_the_downtime_steps_open():
    fleet = read_party_file(STORED / "fleet.json")
    assert (fleet.machines["Jackal"].hp, fleet.machines["Jackal"].design.level) == (46, 5)
    camp = Stay(fleet, load_catalogue().frames, read_save(STORED / "save.json").state).opening
    after = take_steps(stored("downtime.txt"), camp, load_catalogue(), 1)[-1].after
    assert (after.machines["Jackal"].hp, after.machines["Big Mo"].fuel) == (56, 17.5)


def test_the_files_of_the_users_folder_open(user_folder, monkeypatch):
    (user_folder / "saves").mkdir(parents=True)
    shutil.copy(STORED / "link.link", user_folder / "saves")
    shutil.copy(STORED / "settings.toml", user_folder)
    shutil.copy(STORED / "progress.toml", progress_path())
    monkeypatch.chdir(STORED)
    assert [save.scenario for save in recent_saves()] == ["Yard Run"]
    sides = (("Yard Run", ("Runners",)),)
    assert SettingsFile().preferences == Preferences(
        85, Speed.FAST, True, log=True, minimap=True, player_sides=sides
    )
    assert Progress.read() == Progress({"01-segments"}, False, True, {"ram"}, {2: 3})
