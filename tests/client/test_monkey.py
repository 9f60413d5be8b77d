"""Random input raises nothing. Set RANDOM_EVENTS for more of it, and RANDOM_SEED for other input."""

import os

from tests.client.monkey import Monkey


def test_random_input_raises_nothing(player, monkeypatch):
    monkeypatch.chdir(player.folder)
    monkey = Monkey(player, int(os.environ.get("RANDOM_SEED", "1")))
    monkey.storm(int(os.environ.get("RANDOM_EVENTS", "1500")))
    print(monkey.events, "events:", dict(monkey.screens.most_common()))
    assert len(monkey.screens) >= 6
