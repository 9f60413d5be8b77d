"""Cover from places and terrain, and what areas reach."""

from itertools import pairwise, product
from random import Random

import numpy as np
import pytest

from game.rules import referee
from game.rules.commands import FireAt
from game.rules.refusal import Reason
from game.rules.space.cover import covering, place_cover, terrain_covering
from game.rules.space.grid import Box
from game.rules.space.sightlines import are_walled, is_walled
from game.rules.units.stats import Cover
from tests.rules.table import (
    BOW,
    Table,
    apc,
    archer,
    bram,
    drawn,
    jackal,
    mule,
    open_ground,
    pip,
    rider,
    thug,
    vex,
)

NONE, HALF, THREE_QUARTERS, TOTAL = Cover


def cover_in(picture, walls=()):
    """The cover that T has against A. A `c` is a bystander."""
    rows = picture.split()
    spots = {letter: (x, y) for y, row in enumerate(rows) for x, letter in enumerate(row) if letter in "ATc"}
    board = drawn(picture.translate(str.maketrans("ATc", "...")), walls)
    table = Table(*(thug(name, at=at) for name, at in spots.items()), board=board)
    return covering(table.state, table["A"], table["T"]).cover


def cannon(*others, board=None):
    """A loaded Heavy Cannon on Jackal, with Pip to fire it."""
    crew = rider("Wren", "Jackal", "heavy-cannon"), pip(place="heavy-cannon")
    return Table(jackal("heavy-cannon"), *crew, *others, board=board).play("load; end")


@pytest.mark.parametrize(
    ("design", "by_plates"),
    [
        ("skirmisher", [NONE, NONE, NONE]),
        ("hauler", [HALF, THREE_QUARTERS, TOTAL]),
        ("ruiner", [THREE_QUARTERS, TOTAL, TOTAL]),
    ],
)
def test_each_plate_raises_interior_cover_and_the_helm_stays_at_half(design, by_plates):
    for plates, cover in enumerate(by_plates):
        rig = mule("mounted-weapon", *["armor-plating"] * plates, design=design)
        table = Table(rig, bram(), rider("Cal", "Mule"), rider("Gus", "Mule", "mounted-weapon"))
        assert [place_cover(table.state, each) for each in table.state.riders(rig)] == [HALF, cover, cover]


@pytest.mark.parametrize(("target", "ac"), [("Mule", 19), ("Bram", 14), ("Cal", 17)])
def test_the_attacker_picks_the_hull_or_a_rider_with_its_cover(target, ac):
    table = Table(archer(), mule("armor-plating"), bram(), rider("Cal", "Mule")).play(f"attack {target}")
    assert table.roll("attack").dc == ac


def test_the_damage_threshold_does_not_shield_a_rider():
    assert Table(archer(), mule(), bram()).play("attack Bram | attack=19 damage=2")["Bram"].hp == 96


def test_total_cover_cannot_be_targeted_but_a_rigs_riders_shoot_out_of_it():
    table = Table(archer(), mule("armor-plating", design="ruiner"), rider("Cal", "Mule", attacks=[BOW]))
    assert table.refusal("attack Cal") is Reason.TOTAL_COVER
    assert table.play("end").refusal("attack Archer") is None


def test_there_is_no_cover_between_riders_of_one_machine():
    table = Table(mule("armor-plating", design="ruiner"), bram(attacks=[BOW]), rider("Cal", "Mule"))
    assert table.play("attack Cal").roll("attack").dc == 12


def test_covers_do_not_add():
    board = open_ground(("o", 12, 0, 1, 30))
    assert Table(archer(), mule(), bram(), board=board).play("attack Bram").roll("attack").dc == 14


@pytest.mark.parametrize(
    ("picture", "cover"),
    [
        ("A...T", NONE),
        ("###### A...T# ######", NONE),
        ("A.o.T", HALF),
        ("A.c.T", HALF),
        ("..c.. A...T ..o..", NONE),
        ("..#.. A.#.T ..#..", TOTAL),
        ("..... A.#.T .....", HALF),
        ("A#. #.. ..T", TOTAL),
        ("A.... ...#. ...#T", TOTAL),
    ],
)
def test_four_lines_from_the_best_corner_decide_terrain_cover(picture, cover):
    assert cover_in(picture) is cover


@pytest.mark.parametrize(
    ("walls", "cover"),
    [
        ([[(3, 0), (3, 1.1)], [(3, 1.3), (3, 3)]], THREE_QUARTERS),
        ([[(3, 0), (3, 1)], [(3, 1), (3, 3)]], TOTAL),
        ([[(1, 0), (1, 3)]], TOTAL),
        ([[(4, 0), (4, 3)]], TOTAL),
        ([[(5, 0), (5, 3)], [(0, 1), (5, 1)]], NONE),
    ],
    ids=["a slit", "a joint", "against the attacker", "against the target", "behind and beside"],
)
def test_thin_walls_give_cover_only_from_between(walls, cover):
    assert cover_in("...... A...T. ......", walls) is cover


@pytest.mark.parametrize(
    "picture", ["A... .o.. .... ...T", "...A ..o. .... T...", "A.... ..o.. ....T", "....A ..o.. T...."]
)
def test_a_low_obstacle_counts_on_either_slant(picture):
    assert cover_in(picture) is HALF


def test_a_large_target_is_judged_by_its_most_exposed_square():
    table = Table(archer(at=(9, 12)), mule(), board=open_ground(("#", 14, 0, 1, 12)))
    assert covering(table.state, table["Archer"], table["Mule"]).cover is NONE


def test_the_two_parties_own_machines_give_no_cover():
    table = Table(jackal(), pip(attacks=[BOW]), mule(design="skirmisher"), rider("Cal", "Mule"))
    assert table.play("attack Cal").roll("attack").dc == 12


def test_a_burst_takes_squares_whose_centres_are_within_its_radius():
    squares = referee.check(cannon().state, FireAt((20, 20))).squares
    picture = ["".join(".x"[(x, y) in squares] for x in range(16, 24)) for y in range(16, 24)]
    assert picture == ["........", "..xxxx..", *[".xxxxxx."] * 4, "..xxxx..", "........"]


def test_an_area_is_rolled_once_and_a_machine_and_each_rider_save_with_their_cover():
    table = cannon(mule("armor-plating"), bram(), rider("Cal", "Mule"), thug(at=(12, 12)))
    table.play("fire 14,11 | damage=19 save=11")
    assert {save.by: save.dice.bonus for save in table.rolls("save")} == {
        "Mule": 1,
        "Bram": 3,
        "Cal": 5,
        "Thug": 0,
    }
    assert [table.hits(name) for name in ("Mule", "Bram", "Cal", "Thug")] == [[19], [19], [9], [19]]
    assert len(table.rolls("damage")) == 1


def test_an_area_hits_the_firer_too_but_nobody_in_total_cover():
    table = cannon(apc(at=(5, 10)), rider("Gus", "Carrier")).play("fire 5,11 | damage=4")
    assert {save.by for save in table.rolls("save")} == {"Jackal", "Wren", "Pip", "Carrier"}


@pytest.mark.parametrize("x", [14, 15])
def test_an_area_stops_at_a_wall_even_when_centred_on_it(x):
    board = open_ground(walls=[[(15, 0), (15, 30)]])
    table = cannon(thug(), thug("Near", at=(14, 10)), board=board).play(f"fire {x},10")
    assert [(save.by, save.dice.bonus) for save in table.rolls("save")] == [("Near", 0)]


def test_a_low_obstacle_gives_cover_against_an_area():
    table = cannon(thug(), board=open_ground(("o", 14, 9, 1, 3))).play("fire 13,10")
    assert table.roll("save").dice.bonus == 2


def test_an_overturned_machine_fails_its_save_against_an_area():
    assert cannon(mule(conditions=["overturned"])).play("fire 15,10 | damage=16 save=20").hits("Mule") == [16]


def test_an_areas_centre_must_be_in_clear_line():
    table = cannon(board=open_ground(("#", 10, 0, 3, 30)))
    assert table.refusal("fire 10,10") is None
    assert {table.refusal(FireAt(at)) for at in [(11, 10), (14, 10), (-1, 10)]} == {Reason.NO_CLEAR_LINE}


def test_an_areas_range_runs_to_the_nearest_square_at_its_corner():
    assert (cannon().refusal("fire 34,10"), cannon().refusal("fire 35,10")) == (None, Reason.OUT_OF_RANGE)


@pytest.mark.parametrize("seed", range(20))
def test_many_lines_at_once_meet_the_same_walls_as_each_alone(seed):
    chance, step = Random(seed), (1, 0.5, 0.37)[seed % 3]
    points = [(chance.randrange(14) * step, chance.randrange(14) * step) for _ in range(9)]
    walls = [(*a, *b) for a, b in pairwise(points) if a != b and chance.random() < 0.8]
    ends = [(x + 0.5, y + 0.5) for x in range(-2, 14) for y in range(-2, 14)]
    for start in ((5, 5), (5.001, 4.999), points[1]):
        alone = [is_walled(start, end, walls) for end in ends]
        assert are_walled(start, np.array(ends), walls).tolist() == alone


@pytest.mark.parametrize("inset", [-0.14, -0.01, 0, 0.01, 0.14])
def test_a_room_a_hair_off_the_grid_neither_shelters_from_behind_nor_leaks(inset):
    near, far = 10 + inset, 14 - inset
    board = open_ground(walls=[[(near, near), (far, near), (far, far), (near, far), (near, near)]])
    room = Box(10, 10, 4, 4)
    for a, b in product(Box(9, 9, 6, 6).squares(), room.squares()):
        wanted = Cover.NONE if room.holds(a) else Cover.TOTAL
        assert terrain_covering(board, Box(*a, 1, 1), Box(*b, 1, 1)).cover is wanted
        assert terrain_covering(board, Box(*b, 1, 1), Box(*a, 1, 1)).cover is wanted


@pytest.mark.parametrize("x", [7.9, 8, 8.1])
def test_a_line_anchors_on_a_wall_a_hair_off_the_grid(x):
    table = Table(
        jackal("grapple-rig"), pip(place="grapple-rig"), board=open_ground(walls=[[(x, 0), (x, 30)]])
    )
    assert table.refusal("fire 8,11") is None


@pytest.mark.parametrize(
    ("call", "modifier"),
    [("gm damage Vex 9 fire save dex 15", 5), ("gm save Vex dex 15", 5), ("gm save Vex con 15", 0)],
)
def test_a_places_cover_helps_any_dex_save_that_the_game_master_calls_for(call, modifier):
    assert Table(jackal(), vex()).play(call).roll("save").dice.bonus == modifier
