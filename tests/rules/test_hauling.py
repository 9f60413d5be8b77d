"""The Grapple Rig and the Salvage Arm."""

from random import Random

import pytest

from game.rules import referee
from game.rules.events import Drove, Untethered
from game.rules.refusal import Reason
from game.rules.resolution import PREPAID
from game.rules.space.board import Door
from game.rules.space.grid import Box, Size
from game.rules.state import Ending, Result
from game.rules.turns.sides import Goal, Side
from tests.rules.table import Table, bram, caster, jackal, machine, mule, open_ground, pip, rider, thug, vex

HIT = "attack=19"


def grappler(*others, board=None):
    return Table(jackal("grapple-rig", side="Red"), pip(place="grapple-rig"), *others, board=board)


def salvager(*others, board=None):
    return Table(jackal("salvage-arm", side="Red"), pip(place="salvage-arm"), *others, board=board)


@pytest.mark.parametrize(("attack", "lines"), [(3, 0), (4, 1)])
def test_a_hit_at_5_plus_proficiency_tethers_and_does_no_damage(attack, lines):
    table = grappler(thug(at=(9, 10))).play(f"fire Thug | attack={attack}")
    assert (len(table.state.tethers), table["Thug"].hp) == (lines, 100)


def test_the_line_reaches_30_ft_and_there_is_only_one():
    table = grappler(thug(at=(9, 10)), thug("Far", at=(10, 12)))
    assert table.refusal("fire Far") is Reason.OUT_OF_RANGE
    assert table.play(f"fire Thug | {HIT}; end; end; end").refusal("fire Thug") is Reason.LINE_OUT


def test_a_larger_end_drags_a_smaller_which_cannot_walk_away():
    table = grappler(vex(), thug(at=(3, 16))).play(f"fire Thug | {HIT}; end; drive 120; end")
    assert table.state.distance(table["Jackal"], table["Thug"]) == 30
    x, y = table["Thug"].at
    assert table.refusal(f"walk {x - 1},{y}") is Reason.NO_WAY_THERE
    assert table.refusal(f"walk {x + 1},{y}") is None


def test_the_line_holds_a_rig_to_something_of_its_own_size():
    table = grappler(vex(), thug(at=(2, 13), size=Size.LARGE)).play(f"fire Thug | {HIT}; end; drive 35")
    assert table.refusal("drive 5") is Reason.TETHERED


def test_a_larger_target_drags_the_rig_and_its_riders():
    table = grappler(mule(at=(6, 10)), bram()).play(f"fire Mule | {HIT}; end; drive 90")
    assert (table["Jackal"].at, table["Pip"].aboard) == ((17, 10), "Jackal")


def test_a_line_on_a_rider_comes_free_at_the_step_that_would_overstretch_it():
    table = grappler(mule(at=(6, 10)), bram(), rider("Cal", "Mule")).play(f"fire Cal | {HIT}; end; drive 90")
    assert (table["Cal"].aboard, table["Mule"].at, table["Jackal"].at) == ("Mule", (24, 10), (2, 10))
    told = [each for each in table.game.moves[-1].events if isinstance(each, Drove | Untethered)]
    assert (told[0].to, type(told[1]), table.state.tethers) == ((10, 10), Untethered, ())


def test_a_line_on_a_rider_does_not_hold_the_rig_that_fired_it():
    table = grappler(mule(at=(2, 13)), bram(), vex()).play(f"fire Bram | {HIT}; end; end; drive 120")
    assert (table["Jackal"].at, table["Bram"].aboard, table.state.tethers) == ((26, 10), "Mule", ())


def test_a_rider_adds_its_cover_against_a_pull_and_lands_as_from_a_failed_jump():
    table = grappler(mule(at=(8, 10)), bram()).play(f"fire Bram | {HIT}; end; segment; segment; end")
    odds = referee.odds(table.state, table.command("pull"))
    assert odds.damage["Bram"] == pytest.approx(odds.success * 10.5)
    table.play("pull | check:Jackal=10 check:Bram=10 crash=9")
    assert [each.dice.bonus for each in table.rolls("check")] == [3, 2]
    assert (table["Bram"].aboard, table["Bram"].hp, table.conditions("Bram")) == (None, 91, {"prone"})


def test_a_hulk_can_be_hooked_and_towed():
    hulk = machine("Hulk", "skirmisher", at=(2, 14), hp=0, conditions=["destroyed"])
    table = Table(mule("grapple-rig", at=(2, 10)), rider("Cal", "Mule", "grapple-rig"), bram(), hulk)
    table.play(f"fire Hulk | {HIT}; end; drive 90")
    assert (table["Mule"].at, table.state.distance(table["Mule"], table["Hulk"])) == ((20, 10), 30)


def test_a_line_snaps_when_the_dragged_end_cannot_follow():
    board = open_ground(("v", 0, 13, 60, 1))
    table = grappler(vex(), thug(at=(3, 14)), board=board).play(
        f"fire Thug | {HIT}; end; turn left 45; drive 45"
    )
    assert (table.state.tethers, table["Thug"].at) == ((), (3, 14))


def test_a_line_on_a_wall_anchors_until_it_is_released_for_free():
    table = grappler(vex(), board=open_ground(("#", 0, 0, 1, 30)))
    assert table.refusal("fire 6,10") is Reason.NO_WALL
    assert table.play("fire 1,10; end; drive 25").refusal("drive 5") is Reason.TETHERED
    assert table.play("end").refusal("pull") is Reason.CANNOT_BE_MOVED
    assert table.play("release").state.turn.spent.action is None
    assert table.refusal("release") is Reason.NO_LINE
    assert table.play("end").refusal("drive 60") is None


@pytest.mark.parametrize(("strength", "x"), [(14, 6), (16, 9)])
def test_a_won_str_contest_pulls_the_target_15_ft_and_a_tie_holds(strength, x):
    table = grappler(thug(at=(9, 10), str=strength)).play(f"fire Thug | {HIT}; end; end; pull | check=10")
    assert table["Thug"].at == (x, 10)
    assert table.refusal("pull") is Reason.ACTION_SPENT


def test_a_larger_target_cannot_be_pulled():
    assert (
        grappler(mule(at=(9, 10))).play(f"fire Mule | {HIT}; end").refusal("pull") is Reason.TOO_BIG_TO_MOVE
    )


@pytest.mark.parametrize(("check", "lines"), [(14, 1), (15, 0)])
def test_breaking_loose_is_an_action_and_a_dc_15_str_check(check, lines):
    table = grappler(thug(at=(9, 10)))
    assert table.refusal("break") is Reason.NOT_TETHERED
    table.play(f"fire Thug | {HIT}; end; break | check={check}")
    assert (len(table.state.tethers), table.refusal("dash")) == (lines, Reason.ACTION_SPENT)


def test_a_helmsman_breaks_loose_with_its_machines_strength():
    check = grappler(mule(at=(9, 10)), bram()).play(f"fire Mule | {HIT}; end; break").roll("check")
    assert (check.by, check.dice.bonus) == ("Mule", 4)


def test_the_arm_drags_a_smaller_target_alongside_from_15_ft():
    table = salvager(
        thug(at=(6, 10), str=8), thug("Far", at=(7, 12)), thug("Big", at=(2, 13), size=Size.LARGE)
    )
    assert (table.refusal("drag Far"), table.refusal("drag Big")) == (
        Reason.OUT_OF_RANGE,
        Reason.TOO_BIG_TO_MOVE,
    )
    table.play("drag Thug | check=10")
    assert (table["Thug"].at, table["Thug"].hp, len(table.rolls("check"))) == ((4, 10), 100, 2)


@pytest.mark.parametrize("how", [{"side": "Red"}, {"hp": 0}, {"conditions": ["stunned"]}])
def test_the_willing_and_the_helpless_do_not_resist(how):
    table = salvager(thug(at=(6, 10), **how)).play("drag Thug")
    assert (table["Thug"].at, table.rolls()) == ((4, 10), [])


def test_a_siege_weapon_does_not_resist():
    table = Table(
        mule("salvage-arm"), rider("Cal", "Mule", "salvage-arm"), machine("Gun", "heavy-turret", at=(20, 10))
    )
    assert (table.play("drag Gun")["Gun"].at, table.rolls()) == ((18, 10), [])


def test_the_arm_pries_a_door_open():
    table = salvager(vex(), board=open_ground(doors=[Door((6, 10), (6, 12))])).play("pry 6,11; end")
    assert table.refusal("drive 60") is None
    assert table.refusal("pry 6,11") is Reason.NO_ARM


def test_a_spare_action_pays_for_prying():
    board = open_ground(doors=[Door((6, 10), (6, 12))])
    table = Table(jackal("salvage-arm"), pip(place="salvage-arm", **caster("action-surge")), board=board)
    table.play("use action-surge")
    assert referee.check(table.state, table.command("pry 6,11")).cost(table.state) == PREPAID


def test_the_arm_rights_another_machine_no_larger_than_the_rig():
    fallen = {"conditions": ["overturned"]}
    table = salvager(mule(at=(5, 13), **fallen), machine("Hare", "skirmisher", at=(6, 9), **fallen))
    assert table.refusal("right Mule") is Reason.TOO_BIG_TO_MOVE
    assert not table.play("right Hare").conditions("Hare")
    own = Table(jackal("salvage-arm", **fallen), pip(place="salvage-arm"))
    assert own.refusal("right Jackal") is Reason.NOT_A_TARGET


@pytest.mark.parametrize("seed", range(30))
def test_a_tow_ends_the_same_whole_or_in_pieces(seed):
    chance = Random(seed)
    rocks = [("#", chance.randrange(8, 40), chance.choice([7, 8, 9, 13, 14, 15]), 1, 1) for _ in range(25)]
    towed = jackal(at=(chance.randint(0, 5), chance.choice([5, 7, 14, 16])))
    units = mule("grapple-rig", at=(2, 10)), rider("Cal", "Mule", "grapple-rig"), bram(), towed
    whole, pieces = (Table(*units, board=open_ground(*rocks)).play(f"fire Jackal | {HIT}; end") for _ in "ab")
    assert whole.play("drive 135").state == pieces.play("; ".join(["drive 15"] * 9)).state
    assert whole["Jackal"].at != towed.at


def towing_a_racer(zone, *paint, at=(10, 10)):
    crew = rider("Cal", "Mule", "grapple-rig", side="Blue"), bram(side="Blue"), vex(side="Red")
    units = mule("grapple-rig", at=(2, 14)), jackal(at=at), *crew
    board, sides = open_ground(*paint, zones={"exit": zone}), [Side("Red", Goal("exit")), Side("Blue")]
    return Table(*units, board=board, sides=sides).play(f"fire Jackal | {HIT}; end")


@pytest.mark.parametrize("move", ["drive 135", "ram 135", "drive 500"])
def test_a_drive_ends_where_it_tows_a_running_machine_into_that_ones_zone(move):
    table = towing_a_racer(Box(14, 0, 1, 30)).play(move)
    assert table.state.result == Result("Red", Ending.REACH)
    assert (table["Mule"].at, table["Jackal"].at[0]) == ((20, 14), 13)


def test_a_machine_that_is_not_running_is_towed_right_across_its_zone():
    table = towing_a_racer(Box(14, 0, 1, 30)).play("gm condition Vex stunned; drive 135")
    assert (table.state.result, table["Mule"].at) == (None, (29, 14))


@pytest.mark.parametrize("seed", range(30))
def test_a_tow_across_a_zone_ends_the_same_whole_or_in_pieces(seed):
    chance = Random(seed)
    rocks = [("#", chance.randrange(13, 40), chance.choice([11, 12, 13, 17, 18]), 1, 1) for _ in range(15)]
    zone, at = Box(chance.randint(13, 20), 0, 1, 30), (chance.randint(2, 10), chance.choice([10, 11, 18]))
    whole, pieces = (towing_a_racer(zone, *rocks, at=at) for _ in "ab")
    feet = chance.choice([5, 15, 45])
    for _ in range(135 // feet):
        if not pieces.state.result:
            pieces.play(f"drive {feet}")
    assert whole.play("drive 135").state == pieces.state
    assert pieces.state.result or not pieces.state.tethers
