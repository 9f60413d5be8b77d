"""The game master's word: numbers, places, turns, spells, and rolls changed before and after."""

from dataclasses import replace

import pytest

from game import limits
from game.rules import referee
from game.rules.commands import GmAdd, GmReroll, Steer
from game.rules.downtime import Camp
from game.rules.events import Mishapped, Placed
from game.rules.refusal import Reason, Refusal
from game.rules.rolls.caller import RollWanted
from game.rules.rolls.dice import Edge, Roll, RollKey
from game.rules.space.grid import Box
from game.rules.space.ruler import measure
from game.rules.space.templates import Template
from game.rules.turns.sides import Goal, Side
from game.rules.units.stats import Area, Condition, Cover, Shape
from tests.rules.table import (
    OPEN_GROUND,
    Table,
    apc,
    archer,
    bram,
    dee,
    jackal,
    machine,
    mule,
    open_ground,
    pip,
    rider,
    tank,
    thug,
    vex,
)


def turns(table, count):
    """Who acts next, so many times over."""
    return [table.play("end").state.turn.creature for _ in range(count)]


def four():
    return Table(*(thug(name, at=(number, 0)) for number, name in enumerate("ABCD")))


def test_a_moved_rig_takes_its_riders_and_keeps_its_open_segment():
    table = Table(jackal(), vex(), pip()).play("drive 20; gm move Jackal 30,5 S; drive 40")
    assert (table["Jackal"].at, table["Jackal"].band, table["Pip"].aboard) == ((30, 13), 1, "Jackal")


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("gm move Jackal 14,9", Reason.IN_THE_WAY),
        ("gm move Jackal 59,0", Reason.EDGE),
        ("gm move Thug 5,5", Reason.CANNOT_STAND),
        ("gm face Thug N", Reason.NOT_A_MACHINE),
        ("gm hp Thug 101", Reason.OUT_OF_BOUNDS),
        ("gm wreck Jackal 4", Reason.OUT_OF_BOUNDS),
        ("gm initiative Jackal 4", Reason.NOT_A_CREATURE),
        ("gm add thug as raider at 0,0", Reason.NAME_TAKEN),
        ("gm seat Thug Jackal helm", Reason.STATION_HELD),
        ("gm give Jackal control advantage", Reason.NEVER_ROLLS),
        ("gm damage 40,20 sphere 10 8d6", Reason.EMPTY_AREA),
        ("gm damage 15,10 sphere 12 8d6", Reason.BAD_AREA),
    ],
)
def test_what_even_the_game_master_cannot_do(move, reason):
    assert Table(jackal(), vex(), thug(), board=open_ground(("#", 5, 5, 1, 1))).refusal(move) is reason


def test_setting_hit_points_is_not_a_hit():
    table = Table(jackal(), vex()).play("drive 120; gm hp Jackal 0")
    assert (table.conditions("Jackal"), table["Jackal"].band, table.rolls()) == ({"broken-down"}, 0, [])


def test_three_wreck_points_destroy_a_rig_and_fewer_bring_it_back():
    table = Table(jackal(), vex()).play("gm wreck Jackal 3")
    assert (table.conditions("Jackal"), table["Vex"].aboard) == ({"destroyed"}, None)
    assert table.refusal("gm hp Jackal 5") is Reason.STILL_A_WRECK
    table.play("gm wreck Jackal 1; gm hp Jackal 5; gm seat Vex Jackal helm")
    assert (table.conditions("Jackal"), table["Vex"].place) == (set(), "helm")


def test_a_creature_healed_under_a_rig_is_moved_clear():
    table = Table(jackal(), vex(), thug(at=(2, 10), hp=0)).play("gm heal Thug 2d4+2 | heal=5")
    assert table["Thug"].hp == 7
    assert not table["Thug"].box.overlaps(table["Jackal"].box)


def test_lifting_a_wobble_lets_the_rig_drive_in_that_very_turn():
    table = Table(jackal(conditions=["wobbling"]), vex())
    assert table.refusal("drive 30") is Reason.WOBBLING
    assert table.play("gm condition Jackal wobbling off").refusal("drive 30") is None


@pytest.mark.parametrize(
    "moves",
    [
        "gm hp Jackal 0; gm heal Jackal 9",
        "gm condition Jackal overturned; gm condition Jackal overturned off",
    ],
)
def test_a_rig_that_is_stopped_and_restored_in_its_turn_starts_again_from_stopped(moves):
    table = Table(jackal(), vex()).play(f"drive 70; {moves}; drive 60")
    assert (table["Jackal"].band, table.state.turn.spent.band) == (1, 1)
    assert table.refusal("drive 5") is Reason.NO_SEGMENT_LEFT


def test_lifting_engine_trouble_ends_a_stall_at_once():
    table = Table(apc(), dee()).play("gm condition Carrier engine-trouble; end | engine=1")
    assert table.refusal("drive 5") is Reason.STALLED
    assert table.play("gm condition Carrier engine-trouble off").refusal("drive 100") is None


def test_lifting_a_malfunction_takes_all_of_it():
    table = Table(apc(ruptures=2), dee()).play("gm condition Carrier ruptured-armor off")
    assert table["Carrier"].damage_threshold == 15


def test_a_hulk_takes_no_condition():
    table = Table(jackal(), vex()).play("gm wreck Jackal 3")
    assert table.refusal("gm condition Jackal overturned") is Reason.DESTROYED


def test_malfunctions_can_be_given_and_lifted():
    table = Table(apc(), dee())
    threshold = table["Carrier"].damage_threshold
    table.play("gm condition Carrier ruptured-armor; gm condition Carrier steering-locked")
    assert (table["Carrier"].damage_threshold, table.refusal("turn left 45")) == (
        threshold - 5,
        Reason.STEERING_LOCKED,
    )
    table.play("gm condition Carrier ruptured-armor off; gm condition Carrier steering-locked off")
    assert table.conditions("Carrier") == set()


@pytest.mark.parametrize(
    ("move", "order"),
    [
        ("gm initiative B 1", "CDACDB"),
        ("gm initiative A 1", "CDBCDA"),
        ("gm initiative D 100", "DCDABC"),
        ("gm add E as raider at 9,9 initiative 100", "CDEABC"),
        ("gm add E as raider at 9,9 initiative 1", "CDEABC"),
        ("gm remove C", "DABDAB"),
        ("gm turn D", "CABCDA"),
        ("gm turn A", "CDABCD"),
    ],
)
def test_nobody_loses_a_turn_or_gains_one_unasked(move, order):
    assert turns(four().play("end").play(move), 6) == list(order)


def test_removing_whoever_acts_begins_the_next_turn_or_round():
    table = four().play("gm remove A")
    assert (table.state.turn.creature, table.state.round) == ("B", 1)
    table.play("end; end; gm remove D")
    assert (table.state.turn.creature, table.state.round) == ("B", 2)


def test_a_removed_rig_leaves_its_riders_standing_or_takes_them():
    units = jackal(), vex(), pip(), thug()
    assert Table(*units).play("gm remove Jackal")["Pip"].at is not None
    assert Table(*units).play("gm remove Jackal with riders").state.order == ("Thug",)


def test_an_added_rig_and_its_driver_drive():
    table = Table(thug()).play("gm add Van as hauler at 30,5 facing S side Red")
    table.play("gm add Ada as driver aboard Van station helm side Red | initiative=1; end; drive 30")
    assert (table["Van"].at, table["Van"].side, table.roll("initiative").by) == ((30, 11), "Red", "Ada")


def test_a_game_has_room_for_only_so_many_units(monkeypatch):
    monkeypatch.setattr(limits, "MACHINES", 2)
    monkeypatch.setattr(limits, "CREATURES", 2)
    table = Table(jackal(), vex()).play("gm add Van as hauler at 30,5; gm add Ada as driver aboard Van")
    cart = GmAdd("Cart", "hauler", table.state.machines["Van"].design, to=(40, 5))
    bo = GmAdd("Bo", "driver", table.state.creatures["Ada"].stats, to=(40, 5))
    assert referee.refusal(table.state, cart).reason is Reason.TOO_MANY_UNITS
    assert referee.refusal(table.state, bo).reason is Reason.TOO_MANY_UNITS
    assert referee.refusal(table.play("gm remove Ada").state, bo) is None


def hunt(*units):
    sides = Side("Blue", Goal(disable=True, reach="exit")), Side("Red")
    board = open_ground(zones={"exit": Box(50, 0, 2, 2)})
    return Table(jackal(), vex(side="Blue"), thug(at=(0, 0), side="Red"), *units, sides=sides, board=board)


def test_an_enemy_machine_can_be_added_before_its_driver():
    table = hunt().play("gm add Van as hauler at 30,5 side Red; gm hp Van 50")
    assert table.play("gm add Ada as driver aboard Van station helm side Red; end").state.result is None


@pytest.mark.parametrize("ruling", ["gm remove Mule with riders", "gm side Bram Blue"])
@pytest.mark.parametrize("move", ["end", "drive 5"])
def test_a_goal_met_by_a_change_of_cast_waits_for_the_next_move_of_play(ruling, move):
    wreck = machine("Wreck", "hauler", at=(30, 20), side="Red", hp=0)
    table = hunt(mule(), bram(side="Red"), wreck).play(ruling)
    assert table.state.result is None
    assert table.play(move).state.result.winner == "Blue"


@pytest.mark.parametrize("ruling", ["gm hp Mule 0", "gm damage Mule 90 | mishap=20", "gm move Jackal 50,0"])
def test_other_rulings_end_the_game_at_once(ruling):
    assert hunt(mule(), bram(side="Red")).play(ruling).state.result.winner == "Blue"


def test_a_gunner_who_changes_sides_takes_the_siege_weapon_along():
    table = Table(machine("Gun", "heavy-turret"), rider("Gus", "Gun", "siege-weapon", side="Red"))
    assert table.play("gm side Gus Blue")["Gun"].side == "Blue"


@pytest.mark.parametrize("ruling", ["gm move Thug 40,20", "gm move Jackal 40,20", "gm seat Thug Mule"])
def test_a_line_parts_and_drags_nobody_back_from_where_the_game_master_put_them(ruling):
    table = Table(jackal("grapple-rig"), pip("grapple-rig"), thug(at=(6, 10)), mule(at=(20, 10)))
    table.play(f"fire Thug | attack=19; {ruling}")
    assert table.state.tethers == ()
    assert [placed.rule for placed in table.events(Placed)] in ([], ["game-master"])


def test_a_newcomer_with_the_name_of_one_who_was_rammed_can_be_rammed():
    table = Table(jackal(), vex(), thug()).play("ram 65; gm remove Thug; gm add Thug as raider at 20,10")
    assert len(table.play("ram 30").rolls("ram")) == 2


def test_a_whole_turn_given_to_a_helmsman_is_a_second_helm_turn():
    table = Table(jackal(), vex(), thug(at=(0, 0))).play("drive 60; gm turn Vex; drive 60")
    assert (table["Jackal"].at, table["Jackal"].band) == ((26, 10), 1)


def test_a_fireball_is_rolled_once_and_each_saves_behind_its_own_cover():
    table = Table(thug(), mule(at=(16, 9)), bram(), archer())
    table.play("gm damage 15,10 sphere 20 8d6 fire save dex 15 | damage=21 save=12 save:Thug=15 mishap=20")
    assert [table.hits(name) for name in ("Thug", "Bram", "Mule", "Archer")] == [[10], [10], [21], []]
    assert table.roll("damage").by == "Thug"


def test_a_save_that_negates_and_a_unit_that_is_spared():
    table = Table(thug(), thug("Ally", at=(16, 10)), thug("Other", at=(14, 10)))
    spell = "gm damage 15,10 cube 20 2d6 poison save con 11 negates except Ally"
    assert referee.odds(table.state, table.command(spell)).damage == pytest.approx(
        {"Thug": 3.5, "Other": 3.5}
    )
    table.play(spell + " | damage=9 save=11 save:Other=10")
    assert [table.hits(name) for name in ("Thug", "Ally", "Other")] == [[], [], [9]]


def test_healing_an_area_raises_the_downed_and_stops_at_the_maximum():
    table = Table(thug(hp=95), thug("Down", at=(16, 10), hp=0)).play("gm heal 15,10 sphere 10 12")
    assert (table["Thug"].hp, table["Down"].hp) == (100, 12)


@pytest.mark.parametrize(
    ("template", "count"),
    [
        (Template(Area(Shape.SPHERE, 20), (20, 15)), 52),
        (Template(Area(Shape.CUBE, 15), (20, 15)), 9),
        (Template(Area(Shape.CUBE, 20), (20, 15)), 16),
        (Template(Area(Shape.LINE, 30), (20, 15), (50, 15)), 6),
        (Template(Area(Shape.CONE, 15), (20, 15), (22, 17)), 6),
    ],
)
def test_the_squares_of_an_area(template, count):
    assert len(set(template.squares(OPEN_GROUND))) == count


@pytest.mark.parametrize(
    ("board", "template", "is_east"),
    [
        (open_ground(walls=[[(20, 0), (20, 30)]]), Template(Area(Shape.SPHERE, 20), (20, 15)), True),
        (open_ground(walls=[[(20, 0), (20, 30)]]), Template(Area(Shape.CUBE, 20), (20, 15)), True),
        (open_ground(walls=[[(20, 0), (20, 30)]]), Template(Area(Shape.CONE, 30), (20, 15), (19, 2)), False),
        (open_ground(walls=[[(20, 0), (20, 30)]]), Template(Area(Shape.CONE, 30), (20, 15), (20, 2)), True),
        (open_ground(("#", 20, 0, 1, 30)), Template(Area(Shape.SPHERE, 20), (20, 15)), False),
        (open_ground(("#", 19, 0, 1, 30)), Template(Area(Shape.SPHERE, 20), (20, 15)), True),
    ],
)
def test_an_area_from_a_corner_on_a_wall_keeps_to_one_side(board, template, is_east):
    assert {x >= 20 for x, _ in template.squares(board)} == {is_east}


def test_an_area_keeps_to_one_side_of_a_slanting_wall():
    squares = Template(Area(Shape.SPHERE, 20), (15, 15)).squares(open_ground(walls=[[(0, 0), (30, 30)]]))
    assert len({x > y for x, y in squares if x != y}) == 1


def test_the_downed_make_no_save_against_damage():
    assert Table(archer(), thug(hp=0)).play("gm damage Thug 9 fire save dex 12").rolls() == []


def test_a_favour_ends_with_the_game():
    state = Table(jackal(), vex()).play("gm give Vex check +5; gm give Jackal save +5").state
    camp = Camp.after(state)
    assert camp.crew["Vex"].favours == camp.machines["Jackal"].favours == ()


def test_of_the_game_masters_conditions_only_damage_to_a_machine_outlasts_the_game():
    vehicle = apc(at=(20, 20))
    table = Table(jackal(), vex(), vehicle)
    for condition in ("blinded", "deafened", "wobbling", "overturned"):
        table.play(f"gm condition Jackal {condition}")
    table.play(f"gm condition {vehicle.name} exhaustion; gm condition {vehicle.name} engine-trouble")
    machines = Camp.after(table.state).machines
    assert machines["Jackal"].conditions == {Condition.OVERTURNED}
    assert machines[vehicle.name].conditions == {Condition.ENGINE_TROUBLE}


def test_a_favour_shows_in_the_odds_and_lasts_for_one_roll():
    table = Table(jackal(), vex()).play("gm give Vex control advantage +2; gm save Vex dex 10; drive 100")
    assert referee.odds(table.state, Steer(90)).success == pytest.approx(1 - 0.2**2)
    rolled = table.play("turn right 90").roll("control")
    assert (rolled.edge, rolled.dice.bonus, len(rolled.faces), table["Vex"].favours) == (
        Edge.ADVANTAGE,
        7,
        2,
        (),
    )


def test_a_bonus_after_the_roll_takes_back_the_skid_and_undo_restores_it():
    table = Table(jackal(), vex()).play("drive 100; turn right 90 | control=2 skid=7 save=1")
    skidded = table.state
    table.play("gm adjust control +1")
    assert (table["Jackal"].facing.name, table.conditions("Jackal"), table.conditions("Vex")) == (
        "S",
        {"wobbling"},
        set(),
    )
    assert table.events(Mishapped)[-1].missed_by == 4
    assert table.play("gm adjust control +4").conditions("Jackal") == set()
    table.game.undo()
    table.game.undo()
    assert table.state == skidded


def test_advantage_after_the_roll_adds_one_die_and_a_reroll_keeps_the_other_dice():
    table = Table(archer(), thug()).play(
        "attack Thug | attack=3; gm adjust attack advantage | attack=15 damage=9"
    )
    assert (table.rolls("attack")[-1].faces, table["Thug"].hp) == ((3, 15), 89)
    table.play("gm reroll damage | damage=16")
    assert (table.rolls("attack")[-1].faces, table["Thug"].hp) == ((3, 15), 82)


def test_a_kept_die_stays_with_its_victim_when_another_is_spared():
    table = Table(jackal("spikes"), vex(), thug(), thug("Next", at=(16, 10)))
    table.play("ram 65 | ram=6 save=9; gm reroll spikes no. 1 | spikes=2; gm reroll spikes no. 2 | spikes=11")
    table.play("gm adjust spikes no. 1 +5; gm adjust save:Thug +1")
    assert (table["Thug"].hp, table["Next"].hp) == (100 - 3, 100 - 6 - 11)


def test_a_kept_save_stays_with_its_rule_when_an_earlier_one_is_dropped():
    table = Table(jackal(hp=15), vex()).play("gm damage Jackal 15 | mishap=1 save=2")
    table.play("gm reroll save:Vex no. 2 | save=19; gm adjust mishap +9")
    assert (table.rolls()[-1].rule, table.rolls()[-1].natural) == ("breakdown", 19)
    assert table.conditions("Vex") == set()


def test_a_hit_that_is_taken_away_and_given_back_keeps_its_damage():
    table = Table(archer(), thug()).play("attack Thug | attack=8 damage=16; gm adjust attack -1")
    assert table["Thug"].hp == 100
    assert table.play("gm adjust attack +1")["Thug"].hp == 82


def test_a_reroll_throws_new_dice_each_time():
    table = Table(thug()).play("gm damage Thug 20d4")
    faces = {table.play("gm reroll damage").rolls()[-1].faces for _ in range(5)}
    assert len(faces) == 5
    assert table["Thug"].hp == 100 - table.rolls()[-1].natural


def test_the_roll_that_ended_the_game_can_be_changed():
    sides = Side("Blue", Goal()), Side("Red", Goal())
    table = Table(archer(side="Blue"), thug(hp=1, side="Red"), sides=sides).play("attack Thug | attack=8")
    assert table.state.result
    assert table.play("gm adjust attack -1").state.result is None


def test_a_roll_that_was_not_made_cannot_be_changed():
    table = Table(jackal(), vex()).play("drive 30")
    with pytest.raises(Refusal, match="NO_SUCH_ROLL"):
        table.play(GmReroll(RollKey(Roll.CONTROL, "Vex")))


def test_the_game_master_picks_the_damaged_weapon():
    design = tank().design
    frail = tuple(
        replace(each, weapon=each.weapon and replace(each.weapon, resilient=False))
        for each in design.stations
    )
    table = Table(replace(tank(), design=replace(design, stations=frail)), dee("Tank"))

    def damaged(move):
        return [station for station, now in table.play(move)["Tank"].stations.items() if now.damaged]

    assert damaged("gm handling Tank 30 | check=1 malfunction=5 weapon=1") == ["turret"]
    assert damaged("gm pick Tank cannon") == ["cannon"]
    assert damaged("gm adjust check -1") == ["cannon"]
    with pytest.raises(Refusal, match="NOTHING_TO_PICK"):
        table.play("gm pick Tank helm")


def test_real_dice_are_asked_for_one_by_one_and_nothing_changes_until_all_are_in():
    table = Table(jackal(), vex(side="Blue"), pip()).play("gm dice Blue real; drive 100")
    before, answers, asked = table.state, {}, []
    for shown in (2, 3, None):
        with pytest.raises(RollWanted) as wanted:
            table.game.play_asking(Steer(90), answers)
        asked.append((wanted.value.question.key.roll, wanted.value.question.key.by))
        answers[wanted.value.question.key] = shown
        assert table.state is before
    table.game.play_asking(Steer(90), answers)
    assert asked == [("control", "Vex"), ("skid", "Jackal"), ("save", "Vex")]
    assert [(each.by, each.typed) for each in table.rolls()] == [
        ("Vex", True),
        ("Jackal", True),
        ("Vex", False),
        ("Pip", False),
    ]


def test_the_ruler_measures_from_footprints_and_finds_cover():
    state = Table(jackal(), vex(), thug(), board=open_ground(("o", 14, 10, 1, 1), ("#", 8, 15, 1, 9))).state
    found = [
        measure(state, *ends)
        for ends in (((2, 10), (15, 10)), ((2, 20), (12, 20)), ((2, 2), state.unit("Vex")))
    ]
    assert [(each.feet, each.covering.cover) for each in found] == [
        (60, Cover.HALF),
        (50, Cover.TOTAL),
        (40, Cover.HALF),
    ]


def test_healing_an_area_mends_no_hull():
    table = Table(jackal(hp=10), vex(hp=10)).play("gm heal 3,11 sphere 20 5")
    assert (table["Jackal"].hp, table["Vex"].hp) == (10, 15)


@pytest.mark.parametrize(("handed", "is_the_computers"), [("Red", True), ("A", False)])
def test_a_newcomer_goes_to_whoever_its_whole_side_was_handed_to(handed, is_the_computers):
    table = Table(
        thug("A", (1, 1), side="Red"), thug("B", (3, 3), side="Red"), thug("C", (5, 5), side="Blue")
    )
    state = table.play(f"gm player {handed} computer; gm add E as raider at 9,9 side Red").state
    assert (state.style_of(state.creatures["E"]) is not None) == is_the_computers
