"""Wobbles, skids and rollovers."""

import pytest

from game.rules.refusal import Reason
from game.rules.space.grid import Facing
from game.rules.units.unit import Band
from tests.rules.table import BOW, Table, bram, jackal, mule, pip, thug, vex


@pytest.mark.parametrize(
    ("missed_by", "conditions", "skids"),
    [
        (0, set(), False),
        (1, {"wobbling"}, False),
        (4, {"wobbling"}, False),
        (5, {"wobbling"}, True),
        (9, {"wobbling"}, True),
        (10, {"overturned"}, False),
    ],
)
def test_the_size_of_the_miss_decides_the_mishap(missed_by, conditions, skids):
    table = Table(jackal("drift-rig"), vex()).play(f"drive 125; turn left 45 | control={13 - missed_by}")
    assert (table.conditions("Jackal"), bool(table.rolls("skid"))) == (conditions, skids)


def test_a_wobbling_rig_still_turns_and_finishes_its_segment():
    table = Table(jackal(), vex()).play("drive 100; turn right 90 | control=3; drive 20")
    assert (table["Jackal"].at, table["Jackal"].facing) == ((22, 14), Facing.S)


def test_a_wobble_takes_the_next_helm_turn_but_not_the_helmsmans_action():
    table = Table(jackal(), vex(attacks=[BOW]), thug(at=(20, 20)))
    table.play("drive 65; turn left 45 | control=3; end; end")
    assert {table.refusal(move) for move in ("drive 5", "segment", "turn left 45")} == {Reason.WOBBLING}
    assert table.conditions("Jackal") == {"wobbling"}
    assert table.refusal("attack Thug") is None
    assert table.play("end; end").refusal("drive 5") is None


def test_wobbles_do_not_stack():
    table = Table(mule(), bram()).play("gm damage Mule 20 | mishap=8; gm damage Mule 20 | mishap=8; end; end")
    assert table.refusal("drive 5") is None


def test_a_wobble_waits_for_a_helm_turn():
    table = Table(jackal(), vex(place="passenger")).play(
        "gm damage Jackal 15 | mishap=5; end; end; take helm"
    )
    assert table.refusal("drive 5") is Reason.WOBBLING


def test_a_skid_ends_the_driving_and_riders_save_without_cover_or_fall():
    table = Table(jackal(), vex(), pip()).play("drive 65; turn left 45 | control=2 save:Vex=7 save:Pip=9")
    assert [(save.by, save.dice.bonus, save.dc) for save in table.rolls("save")] == [
        ("Vex", 3, 10),
        ("Pip", 0, 10),
    ]
    assert (table.conditions("Vex"), table.conditions("Pip")) == (set(), {"prone"})
    assert table.refusal("drive 5") is Reason.SKIDDED
    assert table.play("end; end").refusal("drive 5") is Reason.WOBBLING


def test_a_rollover_is_one_crash_for_the_rig_and_all_aboard_with_no_saves():
    table = Table(jackal("drift-rig"), vex(), pip()).play("drive 125; turn left 45 | control=1 crash=20")
    assert [table[name].hp for name in ("Jackal", "Vex", "Pip")] == [40, 80, 80]
    assert [roll.roll for roll in table.rolls()] == ["control", "crash"]
    assert table.conditions("Vex") == table.conditions("Pip") == {"prone"}
    assert table["Jackal"].band is Band.STOPPED
    assert table.refusal("drive 5") is Reason.OVERTURNED


def test_a_rollovers_crash_meets_the_rigs_threshold_but_not_the_riders():
    table = Table(jackal("drift-rig"), vex()).play("drive 125; turn left 45 | control=1 crash=9")
    assert (table["Jackal"].hp, table["Vex"].hp) == (60, 91)


def test_a_stopped_rig_rolls_over_without_crash_damage():
    table = Table(jackal(design="ruiner"), vex()).play("gm damage Jackal 25 | mishap=1")
    assert (table.conditions("Jackal"), table.conditions("Vex")) == ({"overturned"}, {"prone"})
    assert not table.rolls("crash")


def test_an_overturned_rigs_stations_work_with_disadvantage():
    rig = jackal("mounted-weapon", conditions=["overturned"])
    table = Table(rig, pip(place="mounted-weapon"), thug()).play("fire Thug")
    assert table.roll("attack").edge == "disadvantage"


@pytest.mark.parametrize("at", [(4, 10), (15, 10)])
def test_attacks_on_a_hull_ignore_that_it_is_overturned(at):
    table = Table(thug(at=at, attacks=[BOW]), jackal(conditions=["overturned"])).play("attack Jackal")
    assert table.roll("attack").edge is None


@pytest.mark.parametrize(("design", "needed"), [("skirmisher", 2), ("hauler", 4), ("ruiner", 6), ("apc", 6)])
def test_righting_takes_the_actions_of_enough_creatures(design, needed):
    beside = [(1, 9), (2, 9), (3, 9), (4, 9), (1, 10), (1, 11)]
    helpers = [thug(f"Hand{n}", at=at) for n, at in enumerate(beside)]
    table = Table(jackal(design=design, conditions=["overturned"]), *helpers)
    for _ in range(needed):
        assert table.conditions("Jackal") == {"overturned"}
        assert table.play("right Jackal").state.turn.spent.action
        table.play("end")
    assert table.refusal("right Jackal") is Reason.NOT_OVERTURNED


def test_the_helpers_must_be_on_foot_beside_it_in_the_same_round():
    table = Table(jackal(conditions=["overturned"]), thug(at=(1, 10)), vex(), thug("Far"))
    assert table.play("right Jackal; end").refusal("right Jackal") is Reason.NOT_ON_FOOT
    assert table.play("end").refusal("right Jackal") is Reason.NOT_ADJACENT
    assert table.play("end; right Jackal").conditions("Jackal") == {"overturned"}
