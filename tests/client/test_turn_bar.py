"""The turn bar, from one creature to more than it has room for."""

import pytest
import tomli_w

from tests.client.scenes import scene


def crowd(count):
    creatures = [
        {"name": f"Raider {n}", "statblock": "raider", "side": "AB"[n % 2], "at": [n % 20, n // 20]}
        | {"initiative": 100 - n}
        for n in range(count)
    ]
    return tomli_w.dumps({"map": {"grid": "\n".join(["." * 20] * 10)}, "creatures": creatures})


def on_show(player):
    player.settle()
    player.settle()
    return [name.removeprefix("order:") for name in player.spots if name.startswith("order:")]


def test_every_one_of_a_hundred_can_be_paged_to_and_the_next_turn_comes_back(player):
    player.play(crowd(100))
    seen = set(on_show(player))
    assert player.spots["order-page:earlier"].action is None
    while player.spots["order-page:later"].action:
        player.click("order-page:later")
        seen |= set(on_show(player))
    assert seen == set(player.state.order) and len(seen) == 100
    player.click("end")
    assert player.state.turn.creature in on_show(player)


def test_a_short_order_has_no_pages(player):
    player.play(crowd(6))
    assert len(on_show(player)) == 6 and "order-page:later" not in player.spots


@pytest.mark.parametrize("size", [(1100, 620), (1366, 768), (1920, 1080), (2560, 1440)])
def test_a_lone_creature_is_never_paged_out_of_the_turn_bar(player, size):
    player.window.resize(size)
    player.play(scene("Jackal", "Vex"))
    assert [id for id in player.spots if id.startswith("order")] == ["order:Vex"]
