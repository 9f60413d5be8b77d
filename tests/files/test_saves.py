import json
import os
import threading

import pytest

from game.files.errors import FileError
from game.files.library import open_game
from game.files.saving.saves import Autosaver, new_autosave_path, read_save, recent_saves, write_save
from game.files.storage import destination
from game.rules import commands, referee
from tests.files.samples import yard_run


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.json"


def facts(game):
    return game.start, game.seed, game.moves, game.undone, game.states


def test_a_round_trip_keeps_everything_and_runs_no_rule(path, monkeypatch):
    game = yard_run()
    game.undo(), game.undo()
    write_save(game, path)
    written = path.read_bytes()
    monkeypatch.delattr(referee, "play")
    monkeypatch.delattr(referee, "begin")
    loaded = read_save(path)
    assert facts(loaded) == facts(game)
    write_save(loaded, path)
    assert path.read_bytes() == written
    assert loaded.redo() == game.redo()


def test_sets_are_written_in_order(path):
    write_save(yard_run(), path)
    design = json.loads(path.read_bytes())["start"]["machines"]["Jackal"]["design"]
    immunities = design["defences"]["condition_immunities"]
    assert immunities == sorted(immunities)


def test_a_seed_given_with_a_save_governs_later_rolls_only(path):
    game = yard_run()
    write_save(game, path)
    loaded = open_game(path, 99)
    assert (loaded.seed, loaded.moves) == (99, game.moves)


@pytest.mark.parametrize(
    ("sound", "damaged", "said"),
    [
        ('"format":2', '"format":3', "format 3 needs a newer"),
        ("fulltilt-save", "other", "not a Full Tilt save"),
        ("\n]}", "", "damaged"),
        ('"##############################"', '"##"', "grid row 1"),
        ('"at":[0,2]', '"at":[29,2]', "not within the map"),
        ('"to":[13,2]', '"to":[13,200]', "not within the map"),
        ('"Hurt":{"unit":"Pip"', '"Hurt":{"unit":"Nobody"', 'no unit named "Nobody"'),
        ('"Drove":{"machine":"Jackal"', '"Drove":{"machine":"Vex"', "no machine"),
        ('"aboard":"Jackal"', '"aboard":"Mule"', "aboard a machine that exists"),
        ('{"Drive":{"feet":65,"pay":null}}', '{"Steer":{"degrees":45}}', "nothing turns"),
        ('"events":[{"Segment', '"events":[{"TurnChanged":{"turn":{}}},{"Segment', "not its helm's"),
        ('"Drove"', '"Drave"', 'did you mean "Drove"'),
        ('"hp":46', '"hp":-4', "hit points"),
        ('"hp":46', '"hp":"lots"', "Hurt, hp"),
        ('"count":2', '"count":20000', "beyond the limits"),
        ('"fuel":12.5', '"fuel":NaN', "damaged"),
    ],
)
def test_a_damaged_save_gets_a_message(path, sound, damaged, said):
    write_save(yard_run(), path)
    text = path.read_text(encoding="utf-8")
    assert sound in text
    path.write_text(text.replace(sound, damaged), encoding="utf-8")
    with pytest.raises(FileError, match=said):
        read_save(path)


def test_autosaving_never_waits_and_the_latest_wins(path, monkeypatch):
    release, writes, write = threading.Event(), [], destination.write_atomically

    def slow(target, data):
        assert release.wait(10)
        writes.append(target)
        write(target, data)

    monkeypatch.setattr(destination, "write_atomically", slow)
    game, saver = yard_run(), Autosaver(path)
    for _ in range(5):
        game.undo()
        saver.save(game)
    game.play(commands.End())
    saver.save(game)
    release.set()
    saver.flush()
    assert writes.count(path) <= 2
    assert facts(read_save(path)) == facts(game)


def test_recent_saves_are_newest_first_wherever_they_are(path):
    game = yard_run()
    paths = [new_autosave_path("../Yard Run"), new_autosave_path("../Yard Run"), path]
    for age, each in enumerate(paths):
        saver = Autosaver(each)
        saver.save(game)
        saver.flush()
        os.utime(each, (1e9 + age, 1e9 + age))
    paths[0].with_name("junk.json").write_text("{")
    found = recent_saves()
    assert [info.path.resolve() for info in found] == [each.resolve() for each in reversed(paths)]
    assert (found[0].scenario, found[0].round, found[0].finished) == ("Yard Run", 1, False)
    path.unlink()
    assert len(recent_saves()) == 2
