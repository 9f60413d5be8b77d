import pytest

from game.chases.balance import TrialRecord
from game.chases.chase_file import write_chase
from game.chases.generator import make_chase
from game.chases.order import ChaseOrder, Length, RoadKind
from game.files.content import garage
from game.files.content.loading import load_catalogue
from game.files.errors import FileError
from game.files.scenarios.scenario import read_scenario
from game.files.scenarios.writing import scenario_destination
from game.lab import open_trial


def short(**changes):
    return ChaseOrder(2, RoadKind.CANYON, Length.SHORT, **changes)


def test_either_side_can_win_a_chase_with_dice_that_it_was_not_tuned_on(catalogue):
    chase, record = make_chase(ChaseOrder(1, RoadKind.CANYON), catalogue), TrialRecord()
    trial = open_trial(chase.scenario.start)
    for number in range(40):
        record.add(trial.play(99, number).state)
    assert chase.trials.is_fair and record.is_fair
    assert record.rounds / record.games >= 5
    assert record.draws <= 1


def test_garage_rigs_race_under_their_own_names_with_their_guns_manned(few_trials, tmp_path):
    garage.save_design("Old Furnace", "ruiner", 9, ["heavy-cannon", "mounted-weapon"])
    catalogue = load_catalogue()
    chase = make_chase(short(runner="Old Furnace", pursuers=("old-furnace",) * 4), catalogue)
    state = chase.scenario.start
    assert list(state.machines) == ["Old Furnace", *(f"Old Furnace {number}" for number in range(2, 6))]
    places = [rider.place for rider in state.riders(state.machines["Old Furnace"])]
    assert places == ["helm", "heavy-cannon", "heavy-cannon", "mounted-weapon"]

    write_chase(chase, scenario_destination(tmp_path / "chase.toml"), catalogue)
    garage.delete_design("Old Furnace")
    assert read_scenario(tmp_path / "chase.toml") == chase.scenario


def test_the_head_start_is_the_gap_on_the_road(few_trials, catalogue):
    chase = make_chase(short(pursuers=("ruiner",)), catalogue)
    runner, pursuer = chase.scenario.start.machines.values()
    assert (runner.box.x - pursuer.box.x - pursuer.box.width) * 5 == chase.head_start


@pytest.mark.parametrize(("plates", "cause"), [(8, "its speed is 0"), (7, "too slow to cross difficult")])
def test_a_rig_that_cannot_finish_is_told_why(plates, cause):
    garage.save_design("Brick", "ruiner", 15, ["armor-plating"] * plates)
    with pytest.raises(FileError, match=f'"Brick" cannot finish this road: .*{cause}'):
        make_chase(ChaseOrder(4, RoadKind.CANYON, runner="brick"), load_catalogue())


def test_a_hopeless_pursuit_is_reported():
    garage.save_design("Slug", "ruiner", 15, ["armor-plating"] * 6)
    chase = make_chase(short(pursuers=("slug",)), load_catalogue())
    assert chase.head_start == 20
    assert "try a stronger pursuit" in chase.verdict
