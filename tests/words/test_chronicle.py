from html import escape

import pytest
from markdown_it import MarkdownIt

from game.files.library import open_game
from game.rules.commands import Dodge, Drive, End, GmAdd, GmGoal, GmRemove, GmReroll, GmTurn, Steer
from game.rules.rolls.dice import Roll, RollKey
from game.rules.turns.sides import Goal
from game.words.chronicle import chronicle

MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])


def two_rounds():
    game = open_game("dead-mans-bend", 3)
    game.play(Drive(100))
    game.play(Steer(90), {(Roll.CONTROL, None): 12})
    while game.state.round < 2:
        game.play(End())
    game.play(Drive(10))
    return game


def headings(text):
    return [line for line in text.splitlines() if line.startswith("#")]


def test_it_tells_rounds_turns_and_rolls_and_leaves_out_idle_turns():
    text = chronicle(two_rounds(), range(1, 3))
    assert headings(text) == [
        "# Dead Man's Bend",
        "## Cast",
        "## Initiative",
        "## Round 1",
        "### Vex's turn",
        "## Round 2",
        "### Vex's turn",
        "## As things stand",
    ]
    assert "| Vex | Runners | Jackal, Helm | 34/34 |" in text
    assert "  - d20 `12` (table) + 5 = 17 vs DC 12: **Clean**" in text


def test_a_move_that_was_rolled_again_says_so():
    game = open_game("dead-mans-bend", 3)
    game.play(Drive(100))
    game.play(Steer(90))
    game.play(GmReroll(RollKey(Roll.CONTROL, "Vex")))
    told = [line for line in chronicle(game, range(1, 2)).splitlines() if line.endswith("(taken back)")]
    assert told == ["- Vex turns right 90° at Fast (taken back)"]


def test_the_cast_has_the_goals_that_the_game_began_with():
    game = open_game("dead-mans-bend", 3)
    game.play(GmGoal("Raiders", Goal(survive=9)))
    cast, story = chronicle(game, range(1, 2)).split("## Initiative")
    assert "- Raiders: Disable every enemy machine" in cast
    assert "Survive 9 rounds" in story


def test_a_range_of_rounds():
    game = two_rounds()
    assert headings(chronicle(game, range(2, 3)))[2:-1] == ["## Round 2", "### Vex's turn"]
    assert "Round 2" not in chronicle(game, range(1, 2))


@pytest.mark.parametrize(
    "name",
    [
        "*Bo*",
        "a|b",
        "<b>x</b>",
        "[a](b)",
        "1. Gear",
        "- Al",
        "# Hash #",
        "`x`",
        "~~x~~",
        "a\\",
        "&amp;",
        "_闖_",
    ],
)
def test_a_name_stays_text(name):
    def told(name):
        game = two_rounds()
        game.play(GmAdd(name, "stranger", game.state.creatures["Vex"].stats, name, (10, 10)))
        game.play(GmTurn(name))
        game.play(Dodge())
        game.play(GmRemove(name))
        return MARKDOWN.render(chronicle(game, range(1, 3)))

    plain = told("Zed")
    assert "<td>Zed</td>" in plain
    assert told(name) == plain.replace("Zed", escape(name))
