import numpy as np
import pytest

from game.lab import estimates


def test_a_share_has_wilsons_interval():
    assert estimates.share(81, 263) == pytest.approx((0.308, 0.2553, 0.3662), abs=1e-4)
    assert estimates.share(0, 20) == pytest.approx((0, 0, 0.1611), abs=1e-4)
    assert estimates.share(20, 20).high == 1


def test_paired_intervals_hold_the_truth_about_95_times_in_100():
    luck = np.random.default_rng(1).random((2000, 2, 100))
    # Most games share their luck, and some go their own way.
    before, after = luck[:, 0] < 0.5, np.where(np.arange(100) % 3, luck[:, 0], luck[:, 1]) < 0.6
    gains = map(estimates.paired_shares, before, after)
    assert 0.94 < np.mean([gain.low <= 0.1 <= gain.high for gain in gains]) < 0.97


def test_no_difference_in_a_few_games_is_not_a_proof_of_none():
    same = np.array([True, False] * 10)
    gain = estimates.paired_shares(same, same)
    assert gain.low < gain.value == 0 < gain.high
    assert gain.sign == 0


def test_a_mean_has_the_normal_interval():
    assert estimates.mean(np.array([2, 4, 6, 8])) == pytest.approx((5, 2.4697, 7.5303), abs=1e-4)
    assert estimates.mean(np.array([3])) == (3, 3, 3)
