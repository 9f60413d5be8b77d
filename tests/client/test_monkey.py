"""Random input raises nothing. Set RANDOM_EVENTS for more of it, and RANDOM_SEED for other input."""

import os

from game.web.addresses import network_named
from tests.client.monkey import Monkey


def test_random_input_raises_nothing(player, monkeypatch):
    monkeypatch.chdir(player.folder)
    # Or it would offer the game to whatever network the computer is on.
    monkeypatch.setattr("game.client.hosting.networks.networks", lambda: [network_named("127.0.0.1")])
    monkey = Monkey(player, int(os.environ.get("RANDOM_SEED", "1")))
    monkey.storm(int(os.environ.get("RANDOM_EVENTS", "1500")))
    print(monkey.events, "events:", dict(monkey.screens.most_common()))
    assert len(monkey.screens) >= 6
