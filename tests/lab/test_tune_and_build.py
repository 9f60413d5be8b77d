import json

import pytest
from typer.testing import CliRunner

from game import lab
from game.cli import app
from game.files.errors import FileError
from game.rules.units.players import Player

from .scenes import BRAWL, JOUST


def run(*words):
    return CliRunner().invoke(app, [*map(str, words), "--jobs", "1", "--seed", "1"])


def tune(source, out, *options, side="Reds", wins=50, games=60):
    return run("tune", source, out, "--side", side, "--wins", wins, "--games", games, *options)


def test_a_tuned_file_plays_as_it_was_confirmed(brawl, tmp_path):
    out, plot = tmp_path / "out.toml", tmp_path / "out.png"
    result = tune(brawl, out, "--json", "--plot", plot, side=" reds ", wins="80%", games=300)
    found = json.loads(result.stdout)
    assert (result.exit_code, found["on_target"]) == (0, True)
    assert abs(found["wins"]["value"] - 0.8) <= 0.05
    assert found["changes"]
    assert all(f"# {change}" in out.read_text() for change in found["changes"])
    again = lab.simulate(out, games=300, seed=found["confirming_seed"], jobs=1)
    assert again.rate("Reds")._asdict() == found["wins"]
    assert again.trial.start.side("Reds").wins == 80
    assert again.trial.name == "Brawl (tuned for 80%)"
    assert lab.tune(out, "Reds", 20, games=1, jobs=1).scenario.start.name == "Brawl (tuned)"
    assert plot.read_bytes().startswith(b"\x89PNG")


def test_a_target_out_of_reach_is_said_to_be_and_changes_nothing(written, tmp_path):
    walled = written(BRAWL.replace("......", "..#..."))
    result = tune(walled, tmp_path / "out.toml", wins=75)
    assert result.exit_code == 1
    assert "Could not reach 75%" in result.stdout
    assert "Nothing was changed" in result.stdout


def test_only_an_untouched_tuning_is_replaced_unasked_and_even_that_is_kept(brawl, tmp_path, user_folder):
    out = tmp_path / "out.toml"
    assert "Wrote" in tune(brawl, out, games=5).stdout
    first = out.read_text()
    assert "Wrote" in tune(brawl, out, games=6).stdout
    out.write_text(mine := out.read_text() + "# mine\n")
    assert "--force" in tune(brawl, out, games=5).stderr
    assert out.read_text() == mine
    assert "is now in" in tune(brawl, out, "--force", games=5).stderr
    assert {each.read_text() for each in (user_folder / "replaced").iterdir()} == {first, mine}
    assert "is an input" in tune(brawl, brawl, "--force", games=5).stderr
    assert brawl.read_text() == BRAWL


@pytest.mark.parametrize(
    ("asked", "said"),
    [
        ({"side": "Greens"}, "Greens"),
        ({"wins": 101}, "wins: must be from 0 to 100"),
        ({"wins": "most"}, "wins: must be a number"),
        ({"wins": 0.75}, "wins: must be a whole number"),
        ({"games": 0}, "number of games"),
    ],
)
def test_a_bad_tuning_is_refused_and_writes_nothing(brawl, tmp_path, asked, said):
    result = tune(brawl, tmp_path / "out.toml", **asked)
    assert (result.exit_code, (tmp_path / "out.toml").exists()) == (2, False)
    assert said in result.stderr


def test_a_saved_party_is_never_the_opposition():
    trial = lab.with_party("dead-mans-bend", "adventurers")
    with pytest.raises(FileError, match="saved party, which is never changed"):
        lab.tune(trial, trial.sides[1], 50)


def test_builds_are_ranked_by_games_that_the_search_did_not_play(joust, written):
    other = written(JOUST.replace("Jackal", "Fox").replace("Joust", "Tilt"))
    result = run("build", joust, "jackal", "--also", f"{other}=Fox", "--games", 8, "--json")
    found = json.loads(result.stdout)
    builds, seed = found["builds"], found["confirming_seed"]
    rates = [each["wins"]["value"] for each in builds]
    assert rates == sorted(rates, reverse=True)
    assert [each["components"] for each in builds if each["as_it_stands"]] == [
        ["mounted-weapon", "ram-plate"]
    ]
    assert found["verdict"] == "Too few games to say"
    own = next(each for each in builds if each["as_it_stands"])
    assert [each["wins"] for each in own["scenarios"]] == [
        lab.simulate(each, games=4, seed=seed, jobs=1).rate("Reds")._asdict() for each in (joust, other)
    ]


def test_a_rig_that_cannot_matter_makes_no_difference(written):
    over_at_once = JOUST.replace("round_limit = 4", "round_limit = 1").replace(
        'name = "Reds", goal = { disable = true }', 'name = "Reds", goal = { survive = 1 }'
    )
    apart = over_at_once.replace("................", ".......##.......")
    found = lab.best_builds(written(apart), "Jackal", games=60, seed=1, jobs=1)
    assert found.verdict.title == "The build makes no difference"
    assert [each.name for each in found.builds] == ["Mounted Weapon, Ram Plate", "No components"]


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["Nobody"], "Nobody"),
        (["Jackal", "--also", "tollgate"], "Jackal"),
        (["Jackal", "--plot", "a.txt"], ".png"),
    ],
)
def test_a_bad_search_is_refused(joust, words, said):
    result = run("build", joust, *words)
    assert result.exit_code == 2
    assert said in result.stderr


def test_a_miss_that_may_be_luck_is_not_called_out_of_reach(written):
    walled = written(BRAWL.replace("......", "..#..."))
    found = lab.tune(walled, "Reds", 20, games=4, seed=1, jobs=1)
    assert not found.is_on_target
    assert found.verdict.title == "Missed 20%, but too few games to be sure"


def test_a_tuning_is_played_by_whoever_played_its_scenario(brawl):
    for source, foe in (("the-crucible", Player.COMPUTER), (brawl, Player.HUMAN)):
        trial = lab.open_trial(source)
        found = lab.tune(trial, trial.sides[0], 50, games=1, seed=1, jobs=1)
        assert [each.player for each in found.scenario.start.sides] == [Player.HUMAN, foe]


def test_a_short_search_still_tries_changes(brawl):
    as_it_was, *others = lab.tune(brawl, "Reds", 90, games=60, seed=1, jobs=1).tried
    assert as_it_was.games < sum(each.games for each in others)


def test_python_takes_text_for_a_source_a_side_a_component_and_a_path(tmp_path):
    bare = lab.refitted("dead-mans-bend", "jackal", remove="spikes")
    assert bare.name == "Jackal: Remove Spikes"
    assert lab.with_rule("dead-mans-bend", "fast_turn_dc", 9).start.rules.fast_turn_dc == 9
    report = lab.simulate(bare, games=2, seed=1, jobs=1)
    assert report.rate("runners") == report.rate("Runners")
    for write, name in (lab.write_csv, "a.csv"), (lab.write_json, "a.json"), (lab.write_plot, "a.png"):
        write(report, str(tmp_path / name))
        assert (tmp_path / name).stat().st_size
