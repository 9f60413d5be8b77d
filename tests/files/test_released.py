"""What each release wrote opens whole. `reports` holds what that release itself said of each save.

Never write these files again: they stand for what users have on their disks.
"""

import json
import shutil
from pathlib import Path

import pytest
from typer.testing import CliRunner

from game.bot import decide
from game.cli import app
from game.files import formats
from game.files.content import garage
from game.files.content.loading import load_catalogue
from game.files.errors import FileError
from game.files.saving.parties import read_party, write_party
from game.files.saving.saves import read_save, write_save
from game.rules.commands import End, GmPlayOn
from game.rules.units.stats import Condition
from game.rules.units.unit import Band
from game.words.log import entries

FIRST = Path(__file__).parent / "released" / "1"
SAVES = sorted(FIRST.glob("saves/*.json"))
every_save = pytest.mark.parametrize("path", SAVES, ids=lambda path: path.stem)


@every_save
def test_a_save_holds_all_that_its_release_found_in_it(path):
    then = json.loads((FIRST / "reports" / path.name).read_text("utf-8"))
    now = json.loads(CliRunner().invoke(app, ["run", str(path), "-", "--json"], input="").stdout)
    for name, unit in then.pop("units").items():
        if "down" in unit["conditions"]:
            unit["conditions"] = sorted({*unit["conditions"], "prone"}, key=list(Condition).index)
        assert unit.items() <= now["units"].pop(name).items()
    game = read_save(path)
    now |= {
        "moves": len(game.moves),
        "undone": len(game.undone),
        "events": sum(len(move.events) for move in game.moves),
    }
    assert now["units"] == {}
    assert then.items() <= now.items()


@every_save
def test_a_save_is_the_same_game_once_it_is_written_again(path, tmp_path):
    game = read_save(path)
    write_save(game, tmp_path / "again.json")
    again = read_save(tmp_path / "again.json")
    assert (again.moves, again.undone, again.states) == (game.moves, game.undone, game.states)


@every_save
def test_a_save_can_be_told_undone_redone_and_played_to_its_end(path):
    game = read_save(path)
    left_at, moves = game.state, len(game.moves)
    while game.undo():
        pass
    for _ in range(moves - 1):
        before = game.state
        assert entries(before, game.redo())
    assert game.state == left_at
    while game.state.result is None:
        game.play(decide(game.state).command)


def test_the_fleet_opens_and_is_written_again_whole(user_folder):
    user_folder.mkdir()
    shutil.copy(FIRST / "fleet.json", user_folder)
    fleet = read_party()
    assert [part.id for part in fleet.machines["Spark"].design.components] == ["drift-rig"]
    assert (len(fleet.machines), [part.id for part in fleet.parts]) == (3, ["spikes"])
    write_party(fleet)
    assert read_party() == fleet


def test_content_opens_and_the_garage_still_owns_its_files(user_folder):
    shutil.copytree(FIRST / "content", user_folder / "content")
    catalogue = load_catalogue()
    reaver = catalogue.creatures["salt-reaver"].stats
    assert (reaver.ac, reaver.hp, reaver.attacks_per_action, reaver.drives_rigs) == (14, 44, 2, True)
    assert reaver.left_out
    assert catalogue.designs["sparrow"].components == ("spikes", "drift-rig")
    assert catalogue.problems == []
    assert garage.owns_creature("Salt Reaver") and garage.owns_design("Sparrow")


def test_a_file_passes_through_each_migration_after_its_own_version():
    def noting(step):
        return lambda document: document | {"steps": [*document["steps"], step]}

    chain = formats.Format((noting("1 to 2"), noting("2 to 3")))
    assert chain.upgraded({"steps": []}) == {"steps": ["1 to 2", "2 to 3"]}
    assert chain.upgraded({" Format": "2", "steps": []}) == {"steps": ["2 to 3"]}
    assert chain.upgraded({"format": 3, "steps": []}) == {"steps": []}
    with pytest.raises(FileError, match="format 4 needs a newer Full Tilt; this one reads format 3"):
        chain.upgraded({"format": 4})


@pytest.mark.parametrize(("name", "round"), [("driver-down", 1), ("survived", 9), ("round-limit", 3)])
def test_a_finished_game_can_be_played_on(name, round):
    game = read_save(FIRST / "saves" / f"{name}.json")
    game.play(GmPlayOn())
    assert (game.state.result, game.state.round) == (None, round)
    game.play(End())
    assert game.state.result is None


def test_a_vehicle_that_an_amendment_restored_is_still_under_way():
    bus = read_save(FIRST / "saves" / "under-way.json").state.machines["Bus"]
    assert (bus.pace, bus.design.hatch_dc, "hatch_dc" in bus.design.provisional) == (Band.FAST, 20, True)
