"""The log, as a player reads it."""

from inspect import cleandoc

from game.match.record import Journal
from game.rules.turns.sides import Goal, Side
from game.words.log import RolledStep, entries_at, whole_log
from tests.rules.table import Table, apc, archer, bram, dee, jackal, mule, rider, tank, thug, vex


def last_entries(table):
    return entries_at(table.game, len(table.game.moves) - 1)


def told(table):
    return "\n".join(map(str, last_entries(table)))


def test_a_quiet_end_of_turn_is_routine_and_a_new_round_is_a_heading():
    ended, heading = last_entries(Table(thug()).play("end"))
    assert (ended.is_routine, heading.is_heading, str(heading.title)) == (True, True, "Round 2")


def test_a_drive_is_a_sum_a_band_and_what_paid():
    table = Table(jackal(), vex()).play("drive 120")
    assert told(table) == cleandoc("""
        Vex drives Jackal
            60 + 60 = 120 ft, Fast
            Movement + bonus action
    """)


def test_a_short_drive_is_one_line():
    table = Table(jackal(), vex()).play("drive 20")
    assert told(table) == cleandoc("""
        Vex drives Jackal
            20 ft, Cruising · movement
    """)


def test_a_drive_within_the_open_segment_names_no_payment():
    table = Table(jackal(), vex()).play("drive 20; drive 10")
    assert told(table) == cleandoc("""
        Vex drives Jackal
            10 ft, Cruising
    """)


def test_a_contest_that_changes_nothing_says_so():
    def after(move, ours):
        table = Table(thug("Oda", (14, 10)), thug())
        return told(table.play(f"{move} Thug | check:Oda={ours} check:Thug=10"))

    for move in ("shove", "grapple"):
        assert ["Thug holds firm" in after(move, ours) for ours in (9, 10, 11)] == [True, True, False]


def test_a_vehicle_has_no_band():
    table = Table(apc(), dee()).play("drive 40")
    assert told(table) == cleandoc("""
        Dee drives Carrier
            40 ft
    """)


def test_a_skid_is_told_roll_by_roll():
    table = Table(jackal(), vex()).play("drive 65; turn right 90 | control=2 skid=8 save=3")
    assert told(table) == cleandoc("""
        Vex turns right 90° at Fast
            Control check
            d20 [2] (table) + 5 = 7 vs DC 12: Failed
            Missed by 5: Skid
            Jackal spins to a random facing and cannot move on its next turn
            New facing
            d8 [8] (table)
            Jackal ends facing NW
            Vex · DEX save against the skid
            d20 [3] (table) + 3 = 6 vs DC 10: Failed
            Vex is knocked prone in the skid
    """)


def test_a_rollover_is_told_once():
    table = Table(jackal("drift-rig"), vex()).play("drive 125; turn left 45 | control=1 crash=20")
    assert told(table) == cleandoc("""
        Vex turns left 45° at Full Tilt
            Control check
            d20 [1] (table) + 5 = 6 vs DC 18: Failed
            Missed by 12: Rollover
            Jackal overturns, and all aboard crash
            Crash damage
            6d6 20 (table) vs threshold 10
            Jackal takes 20 in the crash: HP 40/60
            Vex takes 20 in the crash: HP 80/100
            Vex is knocked prone as Jackal overturns
    """)


def test_a_shot_at_a_hull_meets_its_threshold_on_the_damage_line():
    table = Table(archer(), mule(), seed=20).play("attack Mule")
    assert told(table) == cleandoc("""
        Archer attacks Mule
            Bow
            d20 [20] + 4 = 24 vs AC 17: Critical
            Critical hit: twice the dice
            4d8 [4]+[4]+[8]+[7] + 2 = 25 vs threshold 15
            Mule takes 25: HP 65/90
            Mule · Mishap check for the hit
            d20 [4] + 1 = 5 vs DC 10: Failed
            Missed by 5: Skid
            Mule spins to a random facing and cannot move on its next turn
            New facing
            d8 [7]
            Mule ends facing W
    """)


def test_a_weak_hit_is_below_the_threshold():
    table = Table(archer(), mule()).play("attack Mule | attack=15 damage=6")
    assert told(table) == cleandoc("""
        Archer attacks Mule
            Bow
            d20 [15] (table) + 4 = 19 vs AC 17: Hit
            2d8 6 (table) + 2 = 8 vs threshold 15
            Below threshold: no damage
    """)


def test_cover_and_disadvantage_name_their_sources():
    table = Table(archer(conditions=["prone"]), mule(), bram()).play("attack Bram")
    assert told(table) == cleandoc("""
        Archer attacks Bram
            Bow
            Half cover (+2) from its place on Mule
            Disadvantage: the attacker is prone
            d20 [11](16) + 4 = 15 vs AC 14: Hit
            2d8 [8]+[5] + 2 = 15
            Bram takes 15: HP 85/100
    """)


def test_doubling_is_shown():
    table = Table(tank(), rider("Gus", "Tank", "cannon"), mule()).play("fire Mule | attack=15 damage=5")
    assert told(table) == cleandoc("""
        Gus fires at Mule
            Cannon
            d20 [15] (table) + 9 = 24 vs AC 17: Hit
            5d12 5 (table) + 4 = 9
            Doubled against an object: 18
            Mule: 18 vs threshold 15
            Mule takes 18: HP 72/90
    """)


def test_a_collision_tells_both_parties():
    table = Table(jackal(), vex(), mule()).play("ram 60 | ram=23 save=8 mishap=15")
    assert told(table) == cleandoc("""
        Vex rams with Jackal
            55 ft, Cruising · movement
            Jackal collides with Mule after 60 ft
            Ram: 1d6 for each 10 ft
            6d6 23 (table)
            Mule · DEX save for half
            d20 [8] (table) + 1 = 9 vs DC 10: Failed
            Mule: 23 vs threshold 15
            Mule takes 23: HP 67/90
            Mule · Mishap check for the hit
            d20 [15] (table) + 1 = 16 vs DC 10: Passed
            Self-damage: ½ of the ram dice = 11
            Jackal: 11 vs threshold 10
            Jackal takes 11: HP 49/60
    """)


def test_a_malfunction_says_what_it_does():
    table = Table(apc(), dee()).play("gm damage Carrier 30 | malfunction=7")
    assert told(table) == cleandoc("""
        The game master deals 30 bludgeoning to Carrier
            Carrier: 30 vs threshold 15
            Carrier takes 30: HP 120/150
            Carrier · Malfunction table, for a hit of 30
            d12 [7] (table)
            Blown Console
            Smoke blinds everyone inside.
    """)


def test_overheating_closes_the_round():
    table = Table(apc(mount="heavy-turret"), rider("Gus", "Carrier", "siege-weapon")).play(
        "fire 16,11; end | overheat=1"
    )
    assert told(table) == cleandoc("""
        Gus ends the turn
            Carrier · Heat check
            d6 [1] (table) vs streak 1: Overheats
            Carrier's Heavy Turret has overheated, and misses the next 3 rounds
        == Round 2 ==
    """)


def test_a_lost_helm_turn_is_announced():
    table = Table(jackal(), vex()).play("drive 65; turn left 45 | control=5; end")
    assert told(table) == cleandoc("""
        Vex ends the turn
        == Round 2 ==
        Vex's turn begins
            Jackal is wobbling from its failed turn in round 1, and cannot move this turn
    """)


def test_the_games_end_is_its_own_entry():
    table = Table(archer(side="Red"), thug(side="Blue"), sides=[Side("Red")]).play("gm damage Thug 100")
    assert told(table) == cleandoc("""
        The game master deals 100 bludgeoning to Thug
            Thug takes 100 and is down: HP 0/100
        Victory for Red
            Round 1: The game master ruled: Thug went down
            Red, goal met: Thug was down, and no enemy was left.
    """)


def test_healing_that_is_rolled_again_is_still_told_as_healing():
    table = Table(thug(hp=10)).play("gm heal Thug 2d4 | heal=2; gm reroll heal | heal=8")
    assert told(table).endswith("Thug regains 8: HP 18/100")


def test_a_machine_that_changes_sides_with_its_helmsman_is_named():
    assert told(Table(jackal(), vex()).play("gm side Vex Red")).endswith("Jackal goes with Vex")


def test_a_newcomer_is_told_when_it_acts():
    table = Table(thug())
    assert told(table.play("gm add A as raider at 0,0 initiative 3")).endswith("3: acts in this round")
    assert told(table.play("gm add B as raider at 1,0 initiative 100")).endswith("acts from the next round")


def test_a_win_that_waits_for_the_next_move_is_foretold():
    table = Table(
        archer(side="Blue"), thug(hp=0, side="Red"), thug("Last", at=(0, 0), side="Red"), sides=[Side("Blue")]
    )
    assert told(table.play("gm remove Last")).endswith("Victory for Blue, if this stands after the next move")


def test_a_used_favour_says_whose_it_was():
    table = Table(thug()).play("gm give Thug save +2; gm save Thug wis 10")
    assert told(table).endswith("Thug has used +2 from the game master")


def test_the_rolls_that_end_a_round_can_be_changed_after_its_last_creature_is_removed():
    gunner = rider("Gus", "Carrier", "siege-weapon")
    table = Table(apc(mount="heavy-turret"), gunner, thug()).play("fire 20,20; end; gm remove Thug")
    assert last_entries(table)[0].has_rolls


def test_a_ruling_that_comes_to_nothing_says_why():
    table = Table(archer(), thug(hp=0))
    assert told(table.play("gm damage Thug 5")).endswith("Thug is already out of the fight")
    assert told(table.play("gm save Thug dex 5")).endswith("Thug · Saving throw\n    Fails outright")


A_TURN_AND_A_RAM = "drive 65; turn right 90 | control=15; ram 35 | ram=9 save=2"


def rammer():
    return Table(jackal(), vex(), thug(at=(15, 15)))


def test_a_helm_turn_is_one_entry_with_all_its_arithmetic():
    (entry,) = whole_log(rammer().play(A_TURN_AND_A_RAM).game, 1)
    assert str(entry) == cleandoc("""
        Vex drives Jackal 100 ft, into Thug
            Drives 60 + 5 = 65 ft, Fast
            Movement + bonus action
            Turns right 90° at Fast
            Control check
            d20 [15] (table) + 5 = 20 vs DC 12: Clean
            Drives 20 ft, Fast
            Jackal runs down Thug after 85 ft
            Ram: 1d6 for each 10 ft
            8d6 9 (table)
            Thug · DEX save for half
            d20 [2] (table) vs DC 10: Failed
            Thug takes 9: HP 91/100
            Thug is knocked prone by Jackal, having failed the save
            Drives on 15 ft, Fast
    """)


def test_each_move_of_a_helm_turn_that_rolled_can_be_found_again():
    number, entry = next(Journal(rammer().play(A_TURN_AND_A_RAM).game, False).log())
    assert (number, entry.has_rolls) == (3, True)
    assert [(str(each), each.move) for each in entry.lines if isinstance(each, RolledStep)] == [
        ("Turns right 90° at Fast", 2)
    ]


def test_the_log_stops_at_the_moves_that_have_been_shown():
    journal = Journal(rammer().play(A_TURN_AND_A_RAM).game, False)
    assert [str(next(journal.log(moves))[1].title) for moves in (2, 3)] == [
        "Vex drives Jackal",
        "Vex drives Jackal 65 ft",
    ]


def test_a_move_that_was_taken_back_is_not_joined():
    table = Table(jackal(), vex()).play(
        "drive 65; turn right 90 | control=2; gm adjust control +10; drive 10"
    )
    assert len(list(whole_log(table.game, 1))) == 4


def test_a_wobble_on_oil_is_not_blamed_on_a_turn():
    table = Table(jackal(), vex()).play("gm hazard oil 20,8 2 6; drive 120 | control=5; end")
    assert "Jackal is wobbling from a hazard in round 1" in told(table)


def test_a_ram_gives_the_cause_of_each_state():
    table = Table(mule(at=(1, 10)), bram(), jackal(at=(12, 10)), vex())
    text = told(table.play("ram 50 | ram=22 save=1 mishap=5"))
    assert "Jackal is overturned by Mule, having failed the save" in text
    assert "Vex is knocked prone as Jackal overturns" in text
    assert "Jackal is wobbling from Mule's ram in round 1" in told(table.play("end"))


def test_a_breakdown_gives_the_cause_of_each_state():
    table = Table(jackal(hp=12), vex(), archer())
    text = told(table.play("drive 120; end; attack Jackal | attack=19 damage=10 crash=5 save=1"))
    assert "Jackal has no hit points left, and breaks down at Fast" in text
    assert "Vex takes 5 in the crash" in text
    assert "Vex is knocked prone in the crash" in text


def test_a_countdown_says_what_has_stopped_the_machine():
    sides = [Side("Blue"), Side("Red", Goal(disable=True))]
    table = Table(jackal(side="Blue"), vex(side="Blue"), thug(side="Red"), archer(side="Blue"), sides=sides)
    assert "Countdown\n    Jackal is without a working crew." in told(table.play("gm damage Vex 100"))
