import pytest

from game import lab
from game.files.content.loading import load_catalogue
from game.files.errors import FileError
from game.lab import variants, verdicts
from game.rules.space.grid import Diagonals

from .scenes import BRAWL, JOUST


def places(trial):
    return {each.name: each.place for each in trial.start.creatures.values() if each.aboard == "Jackal"}


def test_a_variant_that_changes_nothing_plays_the_same_games(brawl):
    (same,) = lab.compare(brawl, [brawl], games=20, seed=1, jobs=1).variants
    assert (same.report.rows == same.baseline.rows).all()
    assert same.gain("Reds").value == same.extra_rounds.value == 0


def test_a_real_advantage_is_found_whichever_order_the_sides_are_listed_in(brawl, written):
    text = BRAWL.replace("hp = 9", "hp = 90", 1).replace("1d6+2", "1d6+9", 1)
    strong = written(text.replace('"Reds" }, { name = "Blues"', '"Blues" }, { name = "Reds"'))
    comparison = lab.compare(brawl, [strong], games=40, seed=1, jobs=1)
    assert [comparison.variants[0].gain(side).sign for side in ("Reds", "Blues")] == [1, -1]
    assert "wins for Reds go from" in verdicts.best_variant(comparison).reason


def test_other_sides_cannot_be_compared(brawl, written):
    with pytest.raises(FileError, match="its sides are Reds and Greens"):
        lab.compare(brawl, [written(BRAWL.replace("Blues", "Greens"))])


def test_every_legal_single_change_is_offered_and_no_other(joust):
    names = {change.trial.name for change in variants.single_changes(lab.open_trial(joust), "jackal")}
    assert {"Remove Ram Plate", "Add Spikes", "Add Mounted Weapon", "Swap Ram Plate for Spikes"} <= names
    assert not {"Add Ram Plate", "Add Overdrive Engine", "Swap Mounted Weapon for Ram Plate"} & names
    rig, parts = lab.open_trial(joust).start.machines["Jackal"].design, load_catalogue().components.values()
    fitting = [part for part in parts if part.least_level <= rig.level and part.slots == 1]
    # Two removals. Then to add, and to swap for each of the two: all but a second Ram Plate or the same.
    assert len(names) == 2 + (len(fitting) - 1) + (len(fitting) - 2) + (len(fitting) - 1)


def test_a_gunner_follows_the_stations(joust):
    trial = lab.open_trial(joust)
    unarmed = lab.refitted(trial, "Jackal", remove=["Mounted Weapon"])
    assert places(unarmed) == {"Vex": "helm", "Juno": "passenger"}
    assert places(lab.refitted(unarmed, "Jackal", add=["salvage-arm"]))["Juno"] == "salvage-arm"
    assert places(lab.refitted(trial, "Jackal", ["grapple-rig"], ["mounted-weapon"]))["Juno"] == "grapple-rig"
    assert places(lab.refitted(trial, "Jackal", add=["grapple-rig"])) == places(trial)
    assert places(trial)["Juno"] == "mounted-weapon"


def test_a_refit_keeps_damage_and_obeys_the_limits(joust):
    trial = lab.open_trial(joust)
    hyena = lab.refitted(trial, "Hyena", add=["armor-plating"]).start.machines["Hyena"]
    assert (hyena.hp, hyena.ac) == (20, trial.start.machines["Hyena"].ac + 2)
    with pytest.raises(FileError, match="slots"):
        lab.refitted(trial, "Jackal", add=["spikes", "armor-plating"])
    with pytest.raises(FileError, match="no Spikes to remove"):
        lab.refitted(trial, "Jackal", remove=["spikes"])


def test_a_design_of_the_users_takes_a_rigs_place(joust, user_folder):
    (user_folder / "content").mkdir(parents=True)
    (user_folder / "content" / "mine.toml").write_text(
        '[designs.thorn]\nframe = "hauler"\ncomponents = ["spikes"]'
    )
    changed = lab.with_design(lab.open_trial(joust), "Jackal", "Thorn")
    assert changed.start.machines["Jackal"].design.id == "hauler"
    assert places(changed) == {"Vex": "helm", "Juno": "passenger"}


def test_a_helmsman_is_a_ready_creature_or_a_comrade_who_can_drive(joust, written):
    trial = lab.open_trial(joust)
    ace = lab.with_helmsman(trial, "Jackal", "Ace").start.creatures["Vex"]
    assert ace.abilities.dexterity > trial.start.creatures["Vex"].abilities.dexterity
    with pytest.raises(FileError, match="Juno"):
        lab.with_helmsman(trial, "Jackal", "juno")
    taught = lab.open_trial(written(JOUST.replace("hp = 10", 'hp = 10\nproficiencies = ["land-vehicles"]')))
    assert places(lab.with_helmsman(taught, "Jackal", "juno")) == {"Vex": "mounted-weapon", "Juno": "helm"}


def test_house_rules_are_spelled_as_in_a_scenario(brawl):
    trial = lab.open_trial(brawl)
    assert lab.with_rule(trial, "Diagonals", "5-10-5").start.rules.diagonals is Diagonals("5-10-5")
    assert lab.with_rule(trial, "turn-mid-segment", "false").name == "Turn mid segment: no"
    assert all(each.start.rules != trial.start.rules for each in variants.rule_changes(trial))


def test_a_ranking_puts_the_best_first_and_judges_each_slot(joust):
    ranking = lab.rank_components(joust, "Jackal", games=2, seed=1, jobs=1)
    wins = [each.report.wins["Reds"] for each in ranking.variants]
    assert wins == sorted(wins, reverse=True)
    gun, plate = ranking.slots
    (bare,) = (each for each in ranking.variants if each.name == "Remove Ram Plate")
    assert plate.worth.value == ranking.baseline.rate("Reds").value - bare.report.rate("Reds").value
    assert gun.best_swap.removed.id == "mounted-weapon"
    assert verdicts.slot_verdict(plate, ranking).title == "No clear effect"
    assert [slot["component"] for slot in lab.as_json(ranking)["slots"]] == ["mounted-weapon", "ram-plate"]
