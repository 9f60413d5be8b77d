"""Places aboard, boarding and getting off."""

import pytest

from game.rules.commands import Take
from game.rules.refusal import Reason, Refusal
from game.rules.space.grid import Size
from tests.rules.table import Table, apc, bram, dee, jackal, machine, mule, open_ground, pip, rider, thug, vex


@pytest.mark.parametrize(("move", "place"), [("take helm", "helm"), ("leave", "passenger")])
def test_changing_place_and_getting_off_cost_half_the_speed(move, place):
    table = Table(jackal(), pip()).play(move)
    assert (table.state.turn.walked, table["Pip"].place, table.rolls()) == (15, place, [])


def test_boarding_costs_half_the_speed_from_beside_the_machine():
    table = Table(jackal(), thug(at=(7, 10)))
    assert table.refusal("board Jackal") is Reason.NOT_ADJACENT
    assert table.play("walk 4,10; board Jackal")["Thug"].aboard == "Jackal"
    assert table.refusal("take helm") is Reason.NOT_ENOUGH_MOVEMENT


def test_only_medium_or_smaller_creatures_ride():
    assert (
        Table(jackal(), thug(at=(4, 10), size=Size.LARGE)).refusal("board Jackal") is Reason.TOO_BIG_TO_RIDE
    )


def test_nobody_boards_or_gets_off_through_a_wall():
    table = Table(jackal(), thug(at=(4, 10)), pip(), board=open_ground(walls=[[(4, 0), (4, 30)]]))
    assert table.refusal("board Jackal") is Reason.NOT_ADJACENT
    assert table.play("end").refusal("leave 4,11") is Reason.NO_SPACE_BESIDE
    assert table.play("leave 1,11")["Pip"].at == (1, 11)


def test_a_held_station_is_given_up_only_by_the_downed():
    table = Table(jackal(), pip(), vex())
    assert table.refusal("take helm") is Reason.STATION_HELD
    assert table.refusal(Take("turret")) is Reason.NO_SUCH_STATION
    assert table.refusal("take passenger") is Reason.ALREADY_THERE
    table.play("gm damage Vex 100; take helm")
    assert (table["Pip"].place, table["Vex"].place) == ("helm", "passenger")


def test_crew_slots_cap_the_riders_at_stations():
    rig, gunner = jackal("heavy-cannon"), rider("Wren", "Jackal", "heavy-cannon")
    assert Table(rig, pip(), vex(), gunner).refusal("take heavy-cannon") is Reason.CREW_FULL
    assert Table(rig, vex(), gunner).refusal("take heavy-cannon") is None
    with pytest.raises(Refusal):
        Table(rig, vex(), gunner, pip(place="heavy-cannon"))


def test_a_machine_belongs_to_the_side_at_its_helm():
    assert Table(jackal(side="Blue"), vex(side="Red"))["Jackal"].sides == ("Red",)
    table = Table(jackal(side="Blue"), pip(side="Red"))
    assert table["Jackal"].side == "Blue"
    assert table.play("take helm")["Jackal"].side == "Red"


def test_boarding_a_siege_weapon_takes_its_station_and_the_weapon():
    table = Table(machine("Gun", "heavy-turret", side="Blue"), thug(at=(4, 10), side="Red")).play("board Gun")
    assert (table["Thug"].place, table["Gun"].side) == ("siege-weapon", "Red")


def test_getting_off_at_cruising_needs_no_check():
    assert not Table(jackal(), vex(), pip()).play("drive 60; end; leave").rolls()


@pytest.mark.parametrize(("feet", "dice"), [(65, "3d6"), (125, "6d6")])
def test_a_failed_jump_at_speed_is_a_fall_with_crash_damage(feet, dice):
    table = Table(jackal(), vex(), pip()).play(f"drive {feet}; end; leave | check=11 crash=9")
    assert (table.roll("check").dc, str(table.roll("crash").dice)) == (12, dice)
    assert (table["Pip"].aboard, table["Pip"].hp, table.conditions("Pip")) == (None, 91, {"prone"})


@pytest.mark.parametrize(("check", "aboard"), [(11, None), (12, "Jackal")])
def test_boarding_at_speed_takes_the_same_check(check, aboard):
    table = Table(jackal(), vex(), thug(at=(15, 9))).play(f"drive 65; end; board Jackal | check={check}")
    assert table["Thug"].aboard == aboard


def test_between_two_machines_the_faster_sets_the_check():
    table = Table(jackal(at=(2, 8)), vex(), pip(), mule(), bram()).play("drive 65; end; board Mule | check=1")
    assert (table["Pip"].aboard, str(table.roll("crash").dice)) == (None, "3d6")


def test_a_vehicle_that_moved_in_its_last_helm_turn_is_as_fast():
    def checks(moves):
        return len(Table(apc(), dee(), rider("Gus", "Carrier")).play(f"{moves}; end; leave").rolls("check"))

    assert checks("drive 5") == 1
    assert checks("turn left 45") == checks("drive 5; end; end") == 0
    assert checks("drive 5; gm damage Dee 100; end; end") == 0


def test_riders_beyond_a_vehicles_capacity_cling_last_listed_first():
    table = Table(apc(), *(rider(name, "Carrier") for name in "ABCDEF"), dee())
    assert [each.name for each in table.state.creatures.values() if each.place == "clinging"] == ["E", "F"]


def test_a_full_vehicle_is_boarded_by_clinging_until_there_is_room():
    table = Table(apc(), thug(at=(4, 10)), *(rider(name, "Carrier") for name in "ABCDE")).play(
        "board Carrier"
    )
    assert table["Thug"].place == "clinging"
    assert table.refusal("take passenger") is table.refusal("take helm") is Reason.NO_ROOM
    assert table.play("end; leave; end; end; end; end; end").refusal("take helm") is None


def test_a_downed_driver_stays_inside_if_there_is_room():
    table = Table(apc(), rider("Gus", "Carrier", "clinging"), dee(hp=0)).play("take helm")
    assert table["Dee"].place == "passenger"


def test_a_rider_changes_place_once_a_turn_and_boarding_is_no_change():
    table = Table(mule("mounted-weapon"), thug(at=(14, 10)), rider("Cal", "Mule")).play(
        "board Mule; take helm; end"
    )
    assert table.play("take mounted-weapon").refusal("take passenger") is Reason.PLACE_CHANGED


@pytest.mark.parametrize(
    ("conditions", "gives_way"),
    [
        (["stunned"], True),
        (["incapacitated", "grappled"], True),
        (["incapacitated"], False),
        (["restrained"], False),
    ],
)
def test_one_who_can_neither_act_nor_move_gives_up_its_station(conditions, gives_way):
    table = Table(jackal(), pip(), vex(conditions=conditions))
    assert table.refusal("take helm") is (None if gives_way else Reason.STATION_HELD)


def test_a_passenger_who_is_down_counts_as_crew_while_a_crew_slot_is_free():
    def is_overloaded(*riders):
        table = Table(jackal("mounted-weapon"), vex(), rider("Wren", "Jackal"), *riders)
        return table.state.is_overloaded(table["Jackal"])

    assert is_overloaded(pip())
    assert not is_overloaded(pip(hp=0))
    assert is_overloaded(pip(hp=0), rider("Cal", "Jackal", "mounted-weapon"))
    assert is_overloaded(pip(hp=0), rider("Cal", "Jackal", hp=0))
