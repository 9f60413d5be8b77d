"""The card shown before a move, and the terms that it is written in."""

from inspect import cleandoc

import pytest

from game.rules import referee
from game.rules.house_rules import USUAL_RULES
from game.rules.turns.sides import Goal, Side
from game.rules.units.designs import Component
from game.rules.units.stats import Condition
from game.words import terms
from game.words.odds import describe
from game.words.terms import component_summary
from game.words.text import Tone, percent
from tests.rules.table import CATALOGUE, Table, apc, archer, bram, jackal, mule, rider, thug, vex


def card(table, move):
    return str(describe(table.state, table.command(move)))


def test_a_fast_turn_gives_its_check_and_each_mishap():
    table = Table(jackal(), vex()).play("drive 65")
    assert card(table, "turn right 90") == cleandoc("""
        Turn right 90° at Fast
          Costs: Action
          Then drives on: up to 55 ft
          Control check: d20+5 vs DC 12
          Clean 70% (roll 7 or more), Wobble 20%, Skid 10%, Rollover 0%
          Wobble: Jackal cannot move on its next turn.
          Skid: Jackal spins to a random facing and cannot move on its next turn.
    """)


def test_a_segment_warns_of_the_feet_that_it_loses():
    table = Table(jackal(), vex()).play("drive 20")
    assert card(table, "segment") == cleandoc("""
        Commit a segment
          Costs: Bonus action
          Speed: Fast
          Opens: 60 ft
          The 40 ft left in the open segment are lost.
    """)


def test_a_ram_gives_both_parties():
    table = Table(jackal(), vex(), mule())
    assert card(table, "ram 60") == cleandoc("""
        Ram Mule
          Costs: Movement
          Travelled: 60 ft
          Speed: Cruising
          Mule
            DEX save: d20+1 vs DC 10
            Saves: 60%
            Damage, 6d6: mean 8.3
            Meets threshold 15: 38.8%
            Overturned 0%, Skid 5.1%, Wobble 5.1%, Steady 89.8%
          Jackal (your side)
            Damage, ½ of 6d6: mean 7.3
            Meets threshold 10: 63.7%
            Steady 99.4%, Wobble 0.4%, Skid 0.2%, Overturned 0%
          A collision: Jackal drives no further this turn.
    """)


def test_a_shot_gives_the_cover_and_its_source():
    table = Table(archer(), mule(), bram())
    assert card(table, "attack Bram") == cleandoc("""
        Attack Bram
          Costs: Action
          Range: 40 ft
          Cover: Half, +2 AC
          Cover from: its place on Mule
          Attack: d20+4 vs AC 14
          Hit 55% (roll 10 or more), Miss 45%
          Bram
            Damage, 2d8+2: mean 6.5
          Bow: +4 to hit · 2d8+2 piercing · 80/320 ft
    """)


def test_provisional_numbers_are_starred():
    table = Table(apc(mount="rocket-launcher"), rider("Gus", "Carrier", "siege-weapon"), thug())
    assert card(table, "fire 15,10") == cleandoc("""
        Fire at 15,10
          Costs: Action
          Thug
            DEX save: d20 vs DC 15
            Damage, 8d10: mean 37.3
            Fails 70%, Saves 30%
          Rocket Launcher: DC 15* · 15-ft burst* · 8d10* fire* · 150 ft* · 2 shots*
          * Provisional: the rulebook gives no number.
    """)


def test_a_ram_names_the_spikes_that_its_mean_includes():
    text = card(Table(jackal("spikes"), vex(), thug()), "ram 60")
    assert "Spikes, if it fails: 2d6\n    Damage, 6d6, spikes: mean 18.2" in text


def test_a_drift_gives_the_dice_of_a_rollover():
    table = Table(jackal("drift-rig"), vex()).play("drive 125")
    assert "Crash in a rollover: 6d6" in card(table, "turn left 45")


def test_a_turret_gives_its_chance_to_overheat():
    table = Table(apc(mount="heavy-turret"), rider("Gus", "Carrier", "siege-weapon"), thug())
    assert "Overheats at round's end: 16.7%" in card(table, "fire 20,20")
    assert "Overheats at round's end: 33.3%" in card(
        table.play("fire 20,20; end; end | overheat=6"), "fire 20,20"
    )


def test_a_move_that_is_not_allowed_says_why():
    table = Table(jackal(), vex()).play("drive 125")
    assert card(table, "turn left 45") == cleandoc("""
        Turn left 45°
        At Full Tilt the action is spent, so only a Drift Rig can turn.
    """)


@pytest.mark.parametrize(
    ("chance", "shown"), [(0, "0%"), (1e-5, "<0.1%"), (0.4225, "42.2%"), (0.99999, ">99.9%"), (1, "100%")]
)
def test_only_the_impossible_and_the_certain_show_as_0_and_100_percent(chance, shown):
    assert percent(chance) == shown


def test_a_chance_and_its_opposite_add_up_to_100_percent():
    assert (percent(0.55**2), percent(1 - 0.55**2)) == ("30.2%", "69.8%")


def test_every_condition_and_component_is_explained():
    assert all(terms.condition_effect(each, USUAL_RULES) for each in Condition)
    assert all(map(terms.component_summary, CATALOGUE.components.values()))


def test_a_goal_lists_its_ways_to_win():
    assert terms.goal_text(Goal(reach="exit", survive=1)) == "Reach the exit or survive 1 round"
    assert terms.goal_text(Goal()) == "Down every enemy"


def test_only_a_components_provisional_numbers_are_starred():
    plating = Component("plating", "Plating", ac=1, hp=7, provisional=("hp",))
    assert component_summary(plating) == "+1 AC, +7 HP*"


def sections(table, move):
    return {str(each.heading): each for each in describe(table.state, table.command(move)).sections}


def green(section):
    return [each.label for each in section.bar if each.tone is Tone.GOOD]


@pytest.mark.parametrize("parts", [(), ("spikes",)])
def test_a_ram_has_one_figure_for_overturning_with_all_its_causes(parts):
    table = Table(mule(*parts, at=(1, 10)), bram(), jackal(at=(22, 10), conditions=["steering-locked"]))
    stake = referee.odds(table.state, table.command("ram 110")).stakes[0]
    text = str(sections(table, "ram 110")["Jackal"])
    assert f"Overturned {percent(stake.overturned)}, Upright" in text
    assert "Overturned by: failed save" in text
    assert "Rollover" not in text


def test_a_rollover_is_counted_in_the_one_figure():
    table = Table(mule(design="ruiner", at=(0, 10)), bram(), jackal(design="ruiner", at=(20, 10)))
    stake = referee.odds(table.state, table.command("ram 100")).stakes[0]
    target = sections(table, "ram 100")["Jackal"]
    assert target.bar[0].chance == stake.overturned > stake.mishaps[-1] > 0
    assert ("Overturned by", "failed save or rollover") in target.rows


def test_green_is_what_the_one_who_rams_wants():
    shown = sections(Table(jackal(), vex(), mule()), "ram 60")
    assert green(shown["Mule"]) == ["Overturned", "Skid", "Wobble"]
    assert green(shown["Jackal"]) == ["Steady"]
    assert shown["Mule"].tones == {"Meets threshold 15": Tone.GOOD}
    assert shown["Jackal"].tones == {"Meets threshold 10": Tone.BAD}


def test_a_blast_tells_friends_from_enemies():
    gunner = apc(mount="rocket-launcher", side="Blue"), rider("Gus", "Carrier", "siege-weapon", side="Blue")
    table = Table(*gunner, thug(side="Red", hp=20), thug("Pal", at=(16, 10), side="Blue", hp=20))
    shown = sections(table, "fire 15,10")
    assert (green(shown["Thug"]), shown["Thug"].tones) == (["Fails"], {"Goes down": Tone.GOOD})
    assert (green(shown["Pal"]), shown["Pal"].tones) == (["Saves"], {"Goes down": Tone.BAD})
    assert "Pal (your side)" in str(shown["Pal"])


def test_a_hit_on_a_friend_is_not_green():
    table = Table(archer(side="Blue"), thug(side="Red"), thug("Pal", at=(12, 20), side="Blue"))
    assert green(sections(table, "attack Thug")["None"]) == ["Hit"]
    assert green(sections(table, "attack Pal")["None"]) == ["Miss"]


def test_ending_a_turn_in_the_last_round_of_a_countdown_warns_of_the_loss():
    sides = [Side("Blue"), Side("Red", Goal(disable=True))]
    table = Table(jackal(side="Blue"), vex(side="Blue"), thug(side="Red"), sides=sides)
    assert "will win" not in card(table.play("gm condition Jackal overturned"), "end")
    warning = "Red will win at the end of this round, unless Jackal runs again."
    assert warning in card(table.play("end; end"), "end")
    assert warning not in card(table.play("end"), "end")
