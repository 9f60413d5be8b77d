"""What a tuning may change, with no game played."""

from random import Random

import pytest

from game import lab
from game.files.content.loading import load_catalogue
from game.files.library import bundled_scenarios
from game.files.scenarios.scenario import Scenario
from game.files.scenarios.trigger_content import TriggerContent
from game.files.scenarios.writing import scenario_text
from game.lab.searches.forces import Foes
from game.lab.searches.opposition import Opposition
from game.lab.searches.tuning import opposing_sides


def opposition_to(trial, side):
    return Opposition(trial, Foes(opposing_sides(trial, side), load_catalogue()))


def party_in(trial, side):
    return [unit for unit in trial.start.units if unit.side == side], trial.start.side(side)


@pytest.mark.parametrize("name", bundled_scenarios())
@pytest.mark.parametrize("place", [0, -1])
def test_any_setting_spares_the_party_and_is_written_as_it_was_played(name, place, written):
    trial = lab.open_trial(name)
    side = trial.sides[place]
    opposition, luck = opposition_to(trial, side), Random(name)
    dials = [[0, *dial] for dial in opposition.dials()]
    for choose in (min, max, luck.choice):
        setting = tuple(map(choose, dials))
        tuned = opposition.trial_at(setting)
        assert party_in(tuned, side) == party_in(trial, side)
        assert (tuned.start.board, tuned.start.rules) == (trial.start.board, trial.start.rules)
        assert opposition.changes_at(setting)
        text = scenario_text(Scenario(tuned.start, "", None), opposition.foes.catalogue)
        read = lab.open_trial(written(text)).start
        assert (read.machines, read.creatures) == (tuned.start.machines, tuned.start.creatures)
        assert read.triggers == TriggerContent(tuned.start.triggers, load_catalogue()).triggers


def test_each_change_is_told(joust):
    opposition = opposition_to(lab.open_trial(joust), "Blues")
    assert opposition.changes_at((1, -1, -1, 0, 2, -50, -50)) == [
        "Added Jackal 2 (a copy of Jackal and its crew).",
        "Removed Juno from Jackal.",
        "Stripped Jackal of Ram Plate.",
        "Gave each creature of Reds +2 to hit, to AC and to its proficiency bonus.",
        "Cut the hit points of each creature of Reds by 50%.",
        "Left Jackal with 30 of its 60 hit points and Jackal 2 with 30 of its 60 hit points.",
    ]
