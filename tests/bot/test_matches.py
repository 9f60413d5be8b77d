"""The matches by which the computer is measured."""

from concurrent.futures import ThreadPoolExecutor

from benchmarks import lookahead
from benchmarks.matches import HAULERS, both_ways
from benchmarks.strength import style_gains
from game.bot import decide
from tests.bot.scenes import DUEL, bram, scene, vex
from tests.rules.table import BOW, jackal, mule


def duel():
    units = (
        jackal(side="Red"),
        mule(at=(34, 14), side="Blue"),
        vex(attacks=[BOW], hp=12),
        bram(attacks=[BOW], hp=12),
    )
    return scene(*units, sides=DUEL, round_limit=4).game.start


def test_a_player_wins_just_half_against_itself():
    assert {both_ways(duel(), seed, decide, decide) for seed in range(4)} == {0.5}


def test_a_lookahead_with_no_other_turn_to_try_is_the_computer(monkeypatch):
    monkeypatch.setattr(lookahead, "CANDIDATES", lookahead.CANDIDATES[:1])
    assert both_ways(duel(), 1, lookahead.Lookahead(), decide) == 0.5


def test_each_sides_gain_from_a_style_is_given_with_its_interval_and_goal():
    with ThreadPoolExecutor(1) as pool:
        red, blue = style_gains(pool, "Duel", [(HAULERS, 0, dice) for dice in range(3)])
    assert red.name.startswith("Duel, Red: the gain if") and "±" in blue.name and blue.goal == 5
