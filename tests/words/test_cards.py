"""The card shown before a move, and the terms that it is written in."""

from inspect import cleandoc

import pytest

from game.rules.state import Goal
from game.rules.units.designs import Component
from game.rules.units.stats import Condition
from game.words import terms
from game.words.odds import describe
from game.words.terms import component_summary
from game.words.text import percent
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
            Clean 89.8%, Wobble 5.1%, Skid 5.1%, Rollover 0%
          Jackal
            Damage, ½ of 6d6: mean 7.3
            Meets threshold 10: 63.7%
            Clean 99.4%, Wobble 0.4%, Skid 0.2%, Rollover 0%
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
            Saves: 30%
            Damage, 8d10: mean 37.3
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
    assert set(terms.CONDITION_EFFECTS) == set(Condition)
    assert all(map(terms.component_summary, CATALOGUE.components.values()))


def test_a_goal_lists_its_ways_to_win():
    assert terms.goal_text(Goal(reach="exit", survive=1)) == "Reach the exit or survive 1 round"
    assert terms.goal_text(Goal()) == "Down every enemy"


def test_only_a_components_provisional_numbers_are_starred():
    plating = Component("plating", "Plating", ac=1, hp=7, provisional=("hp",))
    assert component_summary(plating) == "+1 AC, +7 HP*"
