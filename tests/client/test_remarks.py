"""The window says what a game goes without."""

import pytest

from game.client.ui.canvas import Canvas
from game.files import garage
from game.files.bestiary import read_bestiary
from tests.client.test_characters import drop
from tests.client.test_lab import enter, one_core, until  # noqa: F401
from tests.files.monsters import database, open5e_v1, write
from tests.lab.scenes import BRAWL


@pytest.fixture
def shown(player, monkeypatch):
    """Call it for all the words that a fresh frame draws."""
    words, text = [], Canvas.text
    monkeypatch.setattr(
        Canvas,
        "text",
        lambda self, said, *rest, **more: words.append(said) or text(self, said, *rest, **more),
    )

    def read():
        words.clear()
        player.app.redraw()
        player.wait()
        return " ".join(" ".join(words).split())

    return read


def test_set_up_names_a_creature_with_abilities_left_out_for_as_long_as_it_takes_part(player, shown):
    reaver = read_bestiary(write(player.folder / "reaver.json", database()))
    list(garage.add_creatures(reaver.creatures, True))
    vars(player.app).pop("catalogue", None)
    player.click("scenario:dead-mans-bend")
    assert "left-out" not in player.spots
    for spot in ("unit:Vex", "option:creature:salt-reaver"):
        player.click(spot)
    assert "left out of Salt Reaver" in shown()
    player.click("left-out")
    assert "Traits: Dust Cloak" in player.screen.sections["From Salt Reaver"]
    for spot in ("answer:OK", "unit:Vex", "option:own"):
        player.click(spot)
    assert "left-out" not in player.spots


def test_the_lab_says_so_under_each_verdict(player, shown):
    screen = enter(player, BRAWL + 'left_out = ["Traits: Dust Cloak"]\n', 2)
    for spot in ("tab:Compare", "add:rule", "option:Diagonals: 5-10-5", "run"):
        player.click(spot)
    until(player, lambda: not screen.staff.is_running)
    assert "abilities are left out of Bo." in shown()
    player.click("tab:Fairness")
    assert "abilities are left out of Bo." in shown()


def test_the_importer_says_that_a_page_is_one_of_many(player, shown):
    player.click("garage")
    drop(player, write(player.folder / "whole.json", {"count": 1, "next": None, "results": [open5e_v1()]}))
    assert "import:pages" not in player.spots
    drop(player, write(player.folder / "first.json", {"count": 3207, "results": [open5e_v1(name="Imp")]}))
    assert "first.json: This is one page of many, with 1 of the list's 3,207 creatures." in shown()
    drop(player, write(player.folder / "second.json", {"count": 3207, "results": [open5e_v1(name="Orc")]}))
    player.click("import:pages")
    assert [line.split(":")[0] for line in player.screen.text.splitlines()] == ["first.json", "second.json"]
