"""Frames, components and mounts."""

from dataclasses import astuple, replace

import pytest

from game.rules.refusal import Reason, Refusal
from game.rules.space.grid import Size
from game.rules.units.building import build_rig
from game.rules.units.designs import Rarity
from tests.rules.table import CATALOGUE, apc, jackal, machine, mule, tank


def refusal(build, *parts, **options):
    try:
        build(*parts, **options)
    except Refusal as refused:
        return refused.reason
    return None


@pytest.mark.parametrize(
    ("frame", "size", "scores", "numbers", "slots"),
    [
        ("skirmisher", Size.LARGE, (16, 16, 14), (15, 60, 60, 10, 15, 2, 1), 3),
        ("hauler", Size.HUGE, (18, 12, 16), (17, 90, 45, 15, 20, 4, 3), 4),
        ("ruiner", Size.GARGANTUAN, (20, 8, 20), (19, 150, 35, 20, 25, 6, 6), 5),
    ],
)
def test_the_frame_sets_the_numbers_and_the_level_only_the_slots(frame, size, scores, numbers, slots):
    for level, more in {1: 0, 3: 0, 4: 0, 5: 1, 8: 1, 9: 2, 14: 2, 15: 3, 20: 3}.items():
        rig = jackal(design=frame, level=level).design
        assert (rig.size, astuple(rig.abilities), rig.slots) == (size, (*scores, 0, 0, 0), slots + more)
        thresholds = rig.damage_threshold, rig.mishap_threshold
        assert (rig.ac, rig.hp, rig.speed, *thresholds, rig.crew_slots, rig.passenger_slots) == numbers


@pytest.mark.parametrize(
    ("part", "slots", "rarity", "level", "repeats"),
    [
        ("mounted-weapon", 1, "common", 3, True),
        ("heavy-cannon", 2, "rare", 9, True),
        ("spikes", 1, "uncommon", 3, False),
        ("armor-plating", 1, "uncommon", 3, True),
        ("ram-plate", 1, "uncommon", 3, False),
        ("reinforced-chassis", 2, "rare", 9, False),
        ("overdrive-engine", 1, "rare", 5, False),
        ("drift-rig", 1, "rare", 5, False),
        ("all-terrain-treads", 1, "common", 3, False),
        ("expanded-cabin", 1, "common", 3, True),
        ("grapple-rig", 1, "uncommon", 3, True),
        ("salvage-arm", 1, "uncommon", 3, True),
    ],
)
def test_each_component_has_its_slots_level_and_limit(part, slots, rarity, level, repeats):
    design = jackal(part, level=level).design
    assert (design.slots_used, design.components[0].rarity) == (slots, rarity)
    assert refusal(jackal, part, level=level - 1) is (Reason.LEVEL_TOO_LOW if level > 3 else None)
    assert refusal(jackal, part, part) is (None if repeats else Reason.FITTED_ONCE)


def test_a_rarity_can_raise_a_components_level():
    frame, part = CATALOGUE.frames["hauler"], replace(CATALOGUE.components["spikes"], rarity=Rarity.VERY_RARE)
    assert refusal(build_rig, frame, 8, [part]) is Reason.LEVEL_TOO_LOW
    assert refusal(build_rig, frame, 9, [part]) is None


def test_components_cannot_exceed_the_slots():
    assert refusal(jackal, *["armor-plating"] * 3, level=3) is None
    assert refusal(jackal, *["armor-plating"] * 4, level=3) is Reason.TOO_FEW_SLOTS


def test_a_drift_rig_fits_only_a_skirmisher():
    assert refusal(mule, "drift-rig") is Reason.WRONG_FRAME


@pytest.mark.parametrize(("plates", "ac", "speed"), [(1, 19, 45), (2, 21, 40), (3, 23, 35)])
def test_each_plate_adds_2_ac_and_all_but_the_first_cost_5_ft(plates, ac, speed):
    design = mule(*["armor-plating"] * plates).design
    assert (design.ac, design.speed) == (ac, speed)


def test_the_chassis_engine_and_cabin_add_their_numbers():
    rig = mule("reinforced-chassis", "overdrive-engine", "expanded-cabin", "expanded-cabin").design
    assert (rig.hp, rig.damage_threshold, rig.mishap_threshold) == (115, 17, 20)
    assert (rig.speed, rig.passenger_slots) == (55, 7)


@pytest.mark.parametrize(("build", "numbers"), [(apc, (150, 2, 3, 5, 100)), (tank, (200, 3, 1, 1, 240))])
def test_the_vehicles_have_their_stat_blocks(build, numbers):
    design = build().design
    assert (design.hp, design.crew_slots, design.passenger_slots, design.mileage, design.tank) == numbers
    assert (design.size, design.speed, astuple(design.abilities)) == (
        Size.GARGANTUAN,
        100,
        (18, 10, 18, 0, 0, 0),
    )
    assert (design.damage_threshold, design.malfunction_score) == (15, 30)


def test_a_vehicles_ac_is_its_constitution():
    design = apc().design
    assert design.ac == 18
    assert replace(design, abilities=replace(design.abilities, constitution=13)).ac == 13


@pytest.mark.parametrize("weapon", ["heavy-turret", "energy-cannon", "rocket-launcher"])
def test_a_siege_weapon_has_its_own_numbers_until_it_is_mounted(weapon):
    grounded, mounted = machine("Gun", weapon), apc(mount=weapon)
    assert (grounded.size, grounded.ac, grounded.hp, grounded.damage_threshold) == (Size.LARGE, 15, 50, 0)
    assert (mounted.ac, mounted.hp) == (18, 150)
    assert mounted.design.station("siege-weapon").weapon == grounded.design.station("siege-weapon").weapon


def test_only_a_modular_weapon_is_mounted_and_only_where_there_is_a_mount():
    assert refusal(tank, mount="heavy-turret") is Reason.NO_MOUNT
    assert refusal(apc, mount="hauler") is Reason.NOT_MODULAR
