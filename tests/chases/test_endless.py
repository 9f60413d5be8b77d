"""An endless chase from the command line, through its file and into the lab."""

import shlex

import pytest
from typer.testing import CliRunner

from game.cli import app
from game.files.errors import FileError
from game.files.library import load_scenario
from game.files.saving.saves import read_save
from game.lab import simulate
from game.lab.plots.crash_map import mapped
from game.rules.space.grid import Facing
from game.rules.state import Ending

FIELD = 'map = { grid = ["........", "........"] }\n'


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch, few_trials):
    monkeypatch.chdir(tmp_path)


def fulltilt(line):
    result = CliRunner().invoke(app, shlex.split(line), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def test_an_endless_chase_is_written_again_by_its_heading_and_the_lab_plays_it_over_several_legs(tmp_path):
    assert "Endless road" in fulltilt("chase run.toml --seed 7 --kind canyon --length short --endless")
    written = (tmp_path / "run.toml").read_text()
    fulltilt(written.splitlines()[1].removeprefix("# fulltilt"))
    assert (tmp_path / "OUT.toml").read_text() == written
    report = simulate("run.toml", games=24, seed=2, jobs=1)
    ends = [report.replay(number).state for number in range(1, 25)]
    assert {each.result.ending for each in ends} <= {Ending.LEAD, Ending.DISABLE, Ending.ALL_DOWN}
    assert max(each.endless.legs for each in ends) >= 3
    assert report.damage
    first_map = report.trial.start.board.width
    assert max(each.at[0] for each in report.crashes) > first_map
    assert mapped(report).board.width > first_map


def test_a_moves_file_runs_a_bundled_map_on_and_ends_the_game(tmp_path):
    (tmp_path / "moves.txt").write_text("gm endless West seed 4\ngm end runners\n")
    fulltilt("run dead-mans-bend moves.txt --save save.json")
    state = read_save(tmp_path / "save.json").state
    assert (state.endless.legs, state.result.winner) == (1, "Runners")


@pytest.mark.parametrize(
    ("key", "edge", "seed"),
    [('" North "', Facing.N, 1), ("true", Facing.E, 1), ('{ edge = "w", seed = 9 }', Facing.W, 9)],
)
def test_the_scenarios_key_is_an_edge_or_a_table(tmp_path, key, edge, seed):
    (tmp_path / "field.toml").write_text(f"{FIELD}endless = {key}")
    road = load_scenario("field.toml").start.endless
    assert (road.edge, road.seed) == (edge, seed)


@pytest.mark.parametrize("key", ['"up"', "3", "{ seed = -1 }", "{ hazard_gap = 0 }", "{ egde = 'east' }"])
def test_a_bad_key_is_named(tmp_path, key):
    (tmp_path / "field.toml").write_text(f"{FIELD}endless = {key}")
    with pytest.raises(FileError, match="endless"):
        load_scenario("field.toml")
