"""Changing any number by its path, and sweeping it."""

import json

import pytest

from game import lab
from game.files.content.loading import load_catalogue
from game.files.errors import FileError
from game.files.scenarios.numbers import Numbers
from game.lab import variants
from game.lab.estimates import Estimate
from game.lab.trends import trend
from game.lab.value_lists import listed_values
from game.rules.rolls.dice import Dice
from game.rules.units.stats import Cover

from .scenes import BRAWL, JOUST
from .test_command import rows_of, sim

FLEET = (
    JOUST.replace(
        '"mounted-weapon", "ram-plate"]', '"mounted-weapon", "overdrive-engine"]\nlevel = 5'
    ).replace('name = "Juno"', 'name = "Dr. Juno"')
    + """
[[machines]]
name = "Carrier"
design = "apc"
mount = "energy-cannon"
at = [6, 0]

[[triggers]]
round = 2
moves = ["gm add Third as skirmisher at 12,6 side Blues"]
"""
)


@pytest.fixture
def fleet(written):
    return lab.open_trial(written(FLEET))


def start_with(trial, path, value):
    return lab.with_number(trial, path, value).start


def test_a_frames_number_reaches_every_rig_on_it_under_its_components(fleet):
    start, before = start_with(fleet, "frames.skirmisher.speed", 40), fleet.start
    for name in ("Jackal", "Hyena"):
        assert start.machines[name].design.speed == before.machines[name].design.speed - 20
    assert start.triggers[0].rulings[0].numbers.speed == 40
    assert before.machines["Hyena"].design.speed == 60


def test_a_units_number_is_its_final_one_and_its_alone(fleet):
    machines = start_with(fleet, "units.Jackal.speed", 45).machines
    assert (machines["Jackal"].design.speed, machines["Hyena"].design.speed) == (45, 60)
    assert machines["Jackal"].design.stations == fleet.start.machines["Jackal"].design.stations


@pytest.mark.parametrize(
    ("name", "hp", "most"), [("Vex", 5, 5), ("Jackal", 90, 90), ("Hyena", 30, 60), ("Hyena", 70, 70)]
)
def test_hit_points_are_those_that_it_starts_with(fleet, name, hp, most):
    unit = start_with(fleet, f"units.{name}.hp", hp).unit(name)
    assert (unit.hp, unit.max_hp) == (hp, most)


@pytest.mark.parametrize(
    ("path", "value", "read", "wanted"),
    [
        (
            "weapons.mounted-weapon.damage",
            "3d6",
            lambda s: s.unit("Jackal").design.stations[1].weapon.damage,
            Dice(3, 6),
        ),
        ("weapons.energy-cannon.dc", 9, lambda s: s.unit("Carrier").design.stations[-1].weapon.area_dc, 9),
        ("components.overdrive-engine.speed", -10, lambda s: s.unit("Jackal").design.speed, 50),
        ("vehicles.apc.tank", 7, lambda s: s.unit("Carrier").fuel, 7),
        ("vehicles.apc.slam.dc", 19, lambda s: s.unit("Carrier").design.slam.dc, 19),
        (
            "frames.skirmisher.helm_cover",
            "none",
            lambda s: s.unit("Hyena").design.stations[0].cover,
            Cover.NONE,
        ),
        (" Units.dr. juno.DEX ", "18", lambda s: s.unit("Dr. Juno").abilities.dexterity, 18),
        ("crash_dice", [0, 1, 2], lambda s: s.rules.crash_dice, (0, 1, 2)),
    ],
)
def test_any_number_can_be_named(fleet, path, value, read, wanted):
    assert read(start_with(fleet, path, value)) == wanted


def test_a_creatures_weapon_goes_by_its_name_or_by_its_owner(brawl):
    for path in ("weapons.club.bonus", "units.Rua.attacks.club.bonus"):
        start = start_with(lab.open_trial(brawl), path, 9)
        assert [start.unit(name).stats.attacks[0].bonus for name in ("Rua", "Bo")] == [9, 4]


def test_to_give_any_number_its_own_value_changes_nothing(fleet):
    numbers = Numbers(fleet.start, load_catalogue())
    every = [
        each for owner in numbers.owners for each in numbers.of(owner).values() if each.value is not None
    ]
    assert len(every) > 200
    assert [each.path for each in every if each.change(each.value) != fleet.start] == []


@pytest.mark.parametrize(
    ("path", "value", "words"),
    [
        ("frames.skirmisher.sped", 5, 'did you mean "speed"'),
        ("frames.ruiner.speed", 5, "not among this game's frames: skirmisher"),
        ("hulls.skirmisher.speed", 5, "begins with rules, frames"),
        ("units.Vex", 5, "must be a path like"),
        ("units.Vex.hp", 0, "units.Vex.*hp.*must be from 1"),
        ("units.Vex.dex", "high", "must be a number"),
        ("units.Carrier.fuel", 9999, "must be from 0 to"),
        ("components.mounted-weapon.slots", 9, "slots"),
        ("frames.skirmisher.name", "x", "unknown number"),
    ],
)
def test_a_bad_path_or_value_is_explained(fleet, path, value, words):
    with pytest.raises(FileError, match=words):
        lab.with_number(fleet, path, value)


@pytest.mark.parametrize(
    ("typed", "length", "values"),
    [
        (" 8, 10,12 ", 1, ["8", "10", "12"]),
        ('["1d6", "2d6+1"]', 1, ["1d6", "2d6+1"]),
        ("40..50:5, 80", 1, ["40", "45", "50", "80"]),
        ("1 to -3 by 2", 1, ["1", "-1", "-3"]),
        ("8 10  12; 14", 1, ["8", "10", "12", "14"]),
        ("8-10, 12–13, 20...21, 30…40 by 10", 1, ["8", "9", "10", "12", "13", "20", "21", "30", "40"]),
        ("55 ft, 1d6 + 2", 1, ["55 ft", "1d6 + 2"]),
        ("1 3 6", 3, ["[1, 3, 6]"]),
        ("5-5-5,5-10-5", 1, ["5-5-5", "5-10-5"]),
        ("40,60,80", 2, ["40", "60", "80"]),
        ("40,80", 2, ["[40, 80]"]),
        ("1,3,6", 3, ["[1, 3, 6]"]),
        ("[1,3,6]", 3, ["[1, 3, 6]"]),
        ("[1,3,6], [2,4,8]", 3, ["[1,3,6]", "[2,4,8]"]),
        ("[[1,3,6],[2,4,8]]", 3, ["[1,3,6]", "[2,4,8]"]),
    ],
)
def test_lists_of_values(typed, length, values):
    assert listed_values(typed, length) == values


@pytest.mark.parametrize("values", ["", "1,000", "1 000", "1..999999999", "1..5:0", [], range(1, 99)])
def test_a_bad_list_is_refused(brawl, values):
    with pytest.raises(FileError):
        lab.sweep(brawl, "units.Rua.hp", values, games=1, jobs=1)


def test_a_plus_is_a_bonus_s_sign_and_never_taken_for_a_new_speed(fleet):
    with pytest.raises(FileError, match=r'new value, not a change like "\+10"; it is now 60'):
        lab.with_number(fleet, "frames.skirmisher.speed", "+10")
    assert lab.with_number(fleet, "weapons.mounted-weapon.bonus", "+3").name.endswith("bonus: 3")


def test_spell_slots_are_typed_as_a_list():
    wings = lab.open_trial("wings-over-the-salt")
    tried = variants.at_values(wings, variants.number_named(wings, "units.Wyn.slots"), "[4, 2], [4,3,3,1]")
    assert [trial.start.creatures["Wyn"].stats.slots for _, trial in tried] == [(4, 2), (4, 3, 3, 1)]


def test_a_range_is_one_value_or_several(fleet):
    for typed, values in (("[60, 120]", [[60, 120]]), ("60/120, 30/90", [[60, 120], [30, 90]])):
        assert lab.sweep(fleet, "weapons.mounted-weapon.range", typed, games=1, jobs=1).values == values


def test_a_sweep_plays_each_value_as_its_own_file_would_and_the_usual_one_once(brawl, written):
    totals = []
    found = lab.sweep(
        brawl,
        "units.Rua.hp",
        [40, 1, 9, "40"],
        games=40,
        seed=1,
        jobs=1,
        progress=lambda _, total: totals.append(total),
    )
    assert [(point.value, point.is_usual) for point in found.points] == [(1, False), (9, True), (40, False)]
    assert set(totals) == {120}
    strong = lab.simulate(written(BRAWL.replace("hp = 9", "hp = 40", 1)), games=40, seed=1, jobs=1)
    assert found.points[-1].report.wins == strong.wins
    assert trend(found).title == "Rua HP changes who wins"


def test_a_number_that_nothing_reads_has_no_clear_effect(brawl):
    found = lab.sweep(brawl, "fast_turn_dc", "10, 14", games=10, seed=1, jobs=1)
    assert trend(found).title == "Fast turn DC: no clear effect on wins"


def test_the_largest_of_many_differences_must_be_larger_to_count():
    assert [Estimate(0.12, 0.02, 0.22).stands_out_among(tests) for tests in (1, 21)] == [True, False]


def test_the_command_sweeps_a_list(joust, tmp_path):
    plot, table = tmp_path / "sweep.svg", tmp_path / "sweep.csv"
    result = sim(joust, "--set", "frames.skirmisher.speed=50,70", "--json", "--plot", plot, "--csv", table)
    found = json.loads(result.stdout)
    assert found["sweep"] == {"path": "frames.skirmisher.speed", "values": [50, 70], "usual": 60}
    assert [each["value"] for each in found["variants"]] == [50, 70]
    assert "WINS BY SKIRMISHER SPEED" in plot.read_text(encoding="utf-8")
    assert {row["value"] for row in rows_of(table)} == {"50", "60", "70"}
    assert "as it stands" in sim(joust, "--rule", "wobble=next-turn,one-segment", "--plot", plot).stdout


def test_several_options_make_a_plain_comparison(joust):
    found = json.loads(
        sim(joust, "--rule", "fast_turn_dc=10,14", "--set", "units.Vex.hp=30", "--json").stdout
    )
    assert [each["name"] for each in found["variants"]] == [
        "Fast turn DC: 10",
        "Fast turn DC: 14",
        "Vex HP: 30",
    ]
    assert "sweep" not in found
