"""Which creatures are a scenario's stock crew, whose idle turns may be skipped."""

from dataclasses import replace

import pytest

from game.files.content import garage
from game.files.content.loading import load_catalogue
from game.files.library import bundled_scenarios, load_scenario
from game.files.scenarios.lineup import lined_up
from game.files.scenarios.scenario import read_scenario


def is_stock(folder, keys):
    path = folder / "scenario.toml"
    path.write_text(f'map = {{ grid = ".." }}\n[[creatures]]\nname = "Ada"\nat = [0, 0]\n{keys}')
    return read_scenario(path).start.creatures["Ada"].is_stock


@pytest.mark.parametrize(
    ("keys", "wanted"),
    [
        ('statblock = "Gunner"', True),
        ('statblock = "gunner"\nhp = 99\nportrait = "ace"', True),
        ('statblock = "gunner"\nwis = 18', False),
        ('statblock = "gunner"\nstock = false', False),
        ("ac = 12\nhp = 9", False),
        ("ac = 12\nhp = 9\nstock = true", True),
    ],
)
def test_only_a_ready_creature_as_it_comes_is_stock_unless_the_scenario_says(tmp_path, keys, wanted):
    assert is_stock(tmp_path, keys) is wanted


def test_nothing_that_the_user_has_made_or_changed_is_stock(tmp_path, content):
    garage.save_creature("Twin", load_catalogue().creatures["gunner"].stats)
    content("mine.toml", "[creatures.driver]\nwis = 18")
    assert not is_stock(tmp_path, 'statblock = "twin"')
    assert not is_stock(tmp_path, 'statblock = "driver"')


@pytest.mark.parametrize("name", bundled_scenarios())
def test_the_bundled_crews_are_stock_and_a_stand_in_is_not(name):
    start, catalogue = load_scenario(name).start, load_catalogue()
    chosen = [each for each in start.creatures.values() if not each.is_stock]
    assert all(each.stats.powers for each in chosen), "only one with powers to use has no idle turn skipped"
    slot = next(each.name for each in start.creatures.values() if each.is_at_helm)
    cleric = replace(catalogue.creatures["driver"], name="Cleric")
    assert not lined_up(start, {slot: cleric}, catalogue).creatures["Cleric"].is_stock
