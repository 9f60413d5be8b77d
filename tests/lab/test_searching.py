"""The searches themselves, against made-up chances of winning."""

from itertools import combinations_with_replacement
from math import exp

import numpy as np
import pytest

from game.lab import Difference, Estimate
from game.lab.searches.dialling import Dialling
from game.lab.searches.sifting import HEATS, Sifting
from game.lab.searches.win_model import Likeness, WinModel, chance_of

FINE = {notch: notch / 4 for notch in range(-16, 17) if notch}
COARSE = {-1: -2.0, 1: 2.0}


def logistic(log_odds):
    return 1 / (1 + exp(-log_odds))


def dialled(dials, chance, target, seed=1, budget=1800):
    luck, dialling = np.random.default_rng(seed), Dialling(dials, target)
    setting = dialling.search(lambda setting, games: int(luck.binomial(games, chance(*setting))), budget)
    return setting, dialling.forecast.games.total()


def test_a_forecast_agrees_with_many_games_and_carries_them_to_what_is_alike():
    forecast = WinModel(lambda letters: Likeness(dict.fromkeys(letters, 1.0)))
    for letters, wins in (("", 500), ("a", 800), ("b", 0)):
        forecast.record(letters, wins, 1000)
    mean, doubt = forecast.of(["a", "ac", "b", "bc"])
    assert chance_of(mean)[0] == pytest.approx(0.8, abs=0.01)
    assert chance_of(mean)[1] > 0.6
    assert chance_of(mean)[2:].max() < 0.05
    assert doubt[1] > 5 * doubt[0]


@pytest.mark.parametrize("target", [0, 0.05, 0.25, 0.6, 0.75, 0.95, 1])
def test_any_target_is_met_by_the_one_dial_that_works(target):
    def chance(idle, working):
        return logistic(-working / 3)

    setting, games = dialled([FINE, FINE], chance, target)
    assert abs(chance(*setting) - target) <= 0.05
    assert games <= 1800


def test_what_is_on_target_is_left_alone():
    assert dialled([FINE, COARSE], lambda a, b: logistic(-a / 4 - 2 * b), 0.5)[0] == (0, 0)


def test_one_change_is_preferred_to_several():
    found = [dialled([FINE] * 4, lambda *n: logistic(-sum(n) / 4), 0.75, seed)[0] for seed in range(10)]
    assert sum(setting.count(0) == 3 for setting in found) >= 8


def test_dials_are_combined_when_the_side_never_wins_with_any_one():
    def chance(*notches):
        return logistic(-9 - sum(notches) / 4)

    assert abs(chance(*dialled([FINE] * 4, chance, 0.7)[0]) - 0.7) <= 0.05


def test_a_dial_that_works_backwards_is_turned_backwards():
    (notch,), _ = dialled([FINE], lambda notch: logistic(notch / 4), 0.8)
    assert notch in (5, 6, 7)


def test_a_hopeless_search_gives_up_and_changes_nothing():
    setting, games = dialled([FINE, COARSE, {}], lambda *_: 0, 0.75)
    assert (setting, games < 1000) == ((0, 0, 0), True)


def test_the_best_set_is_found_though_its_parts_help_only_together():
    def is_legal(parts):
        return len(parts) <= 4 and all(parts.count(id) < 2 for id in "abcdef")

    def chance(parts):
        pair = 1.2 if {"a", "b"} <= set(parts) else 0
        return logistic(-1 + pair + 0.7 * ("c" in parts) - 0.8 * ("d" in parts) + 0.2 * parts.count("g"))

    def play(sets, games):
        heats.append(len(sets))
        assert all(map(is_legal, sets))
        return [(int(luck.binomial(games, chance(parts))), games) for parts in sets]

    luck, heats = np.random.default_rng(2), []
    best = Sifting("abcdefghij", is_legal, 2).search(("d",), play, 600)
    every = filter(is_legal, combinations_with_replacement("abcdefghij", 4))
    assert chance(best[0]) >= max(map(chance, every)) - 0.05
    assert tuple(heats) == HEATS


def test_nothing_is_played_if_no_set_is_legal():
    assert Sifting("ab", lambda parts: False, 1).search(("a",), None, 10) == []


def test_idle_parts_are_trimmed_unless_the_set_needs_them_to_be_legal():
    def working(parts):
        return "a" in parts, parts.count("b")

    sifting = Sifting("abcd", lambda parts: "d" in parts, 1)
    assert sifting.trimmed(tuple("aabbccd"), lambda a, b: working(a) == working(b)) == tuple("abbd")


def test_a_rig_with_no_room_has_one_set():
    sifting = Sifting("ab", lambda parts: not parts, 1)
    assert sifting.search((), lambda sets, games: [(0, games)] * len(sets), 10) == [()]


@pytest.mark.parametrize(
    ("low", "high", "said"),
    [
        (0.01, 0.2, "clearly better"),
        (-0.04, -0.01, "clearly worse"),
        (-0.03, 0.04, "makes no difference"),
        (-0.02, 0.09, "too few games to say"),
        (-0.09, 0.02, "too few games to say"),
    ],
)
def test_no_difference_is_told_from_too_few_games(low, high, said):
    assert Difference.of(Estimate((low + high) / 2, low, high)) == said
