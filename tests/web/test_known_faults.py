"""Faults that other tabletop programs have shipped, as a page would meet them."""

import sys

import aiohttp
import pytest

from game.match.match import Weighing
from game.match.seats import GAME_MASTER
from game.rules.commands import Attack, Drive, End, GmDamage, Steer
from game.rules.rolls.dice import Cup, Dice
from game.rules.turns.sides import Side
from tests.rules.table import Table, archer, bram, caster, jackal, mule, pip, thug, vex


def play(table, *units):
    table.play(Table(*units, sides=[Side("Blue"), Side("Red")]).game)
    table.match.skips_idle = False


def tokens(page):
    return {each["name"]: each for each in page.settle().state["scene"]["tokens"]}


def test_a_hidden_rig_is_in_no_first_state_list_or_target_and_its_drag_sends_nothing(table):
    play(table, jackal(side="Blue"), vex(side="Blue"), mule(side="Red", hidden=True), bram(side="Red"))
    page = table.seat("Vex")
    for offer in page.state["draft"]["offers"]:
        page.act("draft", picks=offer["picks"])
    page.act("choose", choice=["end"])
    heard = len(page.texts)
    table.match.weighing = Weighing(None, False, 4, 45)
    table.match.gestures.measured = "Mule", (3, 3)
    table.hosting.tend(1)
    table.match.choose(GAME_MASTER, (Drive(20),))
    assert [each["type"] for each in page.settle().messages[heard:]] == ["stale"]
    everything = "".join([*page.texts, *table.open(page.link).texts])
    assert "Mule" not in everything and "Bram" not in everything


@pytest.mark.skipif(sys.platform == "darwin", reason="macOS has only one loopback address")
def test_a_seat_is_taken_again_from_a_new_address_in_the_middle_of_a_roll(table):
    old = table.seat("Vex")
    old.send("dice", real=True)
    old.settle()
    table.match.choose(GAME_MASTER, (Drive(100), Steer(90)))
    asked = old.settle().state["roll"]

    async def move_house():
        return aiohttp.ClientSession(connector=aiohttp.TCPConnector(local_addr=("127.0.0.2", 0)))

    first_session, table.session = table.session, table.run(move_house())
    new = table.open(old.link)
    assert asked and new.state["roll"] == asked
    new.act("roll", shown=20)
    assert table.match.game.moves[-1].command == Steer(90)
    table.run(first_session.close())


def test_a_reaction_that_is_tapped_twice_or_on_two_pages_is_spent_once(table, monkeypatch):
    monkeypatch.setattr(Cup, "throw", lambda _, count, sides: (sides - 4,) * count)
    play(table, archer(side="Red"), thug("Wyn", side="Blue", **caster("shield")))
    page = table.seat("Wyn")
    twin = table.open(page.link)
    table.match.choose(GAME_MASTER, (Attack("Wyn"),))
    revisions = [each.settle().state["revision"] for each in (page, twin)]
    assert page.state["reaction"] and twin.state["reaction"]
    for each, revision in 2 * list(zip((page, twin), revisions, strict=True)):
        each.send("react", revision=revision, option=0)
    assert not (page.settle().state["reaction"] or twin.settle().state["reaction"])
    assert sum(table.match.state.creatures["Wyn"].slots_spent) == 1


def test_an_effect_leaves_the_page_with_its_concentration_and_with_an_undo(table):
    play(table, thug("Wyn", side="Blue", **caster("blur")), archer(side="Red"))
    page = table.seat("Wyn")
    before = tokens(page)["Wyn"]["states"]
    page.act(
        "choose", choice=page.act("draft", picks={"offer": "powers", "power": "blur"})["draft"]["choice"]
    )
    assert "Blur" in tokens(page)["Wyn"]["states"]
    table.match.choose(GAME_MASTER, (GmDamage("Wyn", Dice(0, 6, 100)),))
    assert "Blur" not in tokens(page)["Wyn"]["states"]
    for _ in range(2):
        table.match.undo(GAME_MASTER)
    assert tokens(page)["Wyn"]["states"] == before


def test_riders_are_shown_with_their_rig_after_a_drive_a_turn_and_an_undo(table):
    play(table, jackal(side="Blue"), vex(side="Blue"), pip(side="Blue"), archer(side="Red"))
    page, places = table.seat("Pip"), set()
    for choice in ((Drive(30),), (Steer(45), Drive(10)), (End(),), None, None):
        table.match.choose(GAME_MASTER, choice) if choice else table.match.undo(GAME_MASTER)
        shown = tokens(page)
        assert shown["Pip"]["box"] == shown["Vex"]["box"] == shown["Jackal"]["box"]
        places.add(str(shown["Jackal"]["box"]))
    assert len(places) > 1
