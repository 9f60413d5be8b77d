"""The game master's effects, rests and skill checks, and changing the rolls that powers bring."""

import pygame
import pytest

from game.rules import commands
from game.rules.powers.vocabulary import Rest
from game.rules.rolls.dice import Dice, Edge, Favour, Roll
from game.rules.units.stats import Ability, Skill
from tests.client.scenes import CLUB, played, scene
from tests.client.test_table import JACKAL, THUG, enter, log, rolls, rule


@pytest.fixture
def table(player):
    player.play(scene("Jackal", "Vex", "Thug", Thug={"skills": {"stealth": 9}}))
    return player


def fill(player, spot, text):
    player.click(spot)
    player.type(text)


def test_any_name_goes_on_a_rig_with_numbers_and_comes_off(table):
    ac = table.state.unit("Jackal").ac
    rule(table, JACKAL, "gm:effect")
    table.type("Smoke screen")
    for spot, text in {"rounds": "3", "ac": "+2", "check:bonus": "-1"}.items():
        fill(table, spot, text)
    table.click("save:Advantage")
    enter(table)
    (put,) = played(table)
    assert (put.effect.name, put.rounds) == ("Smoke screen", 3)
    assert put.favours == (Favour(Roll.SAVE, Edge.ADVANTAGE), Favour(Roll.CHECK, None, -1))
    assert table.state.unit("Jackal").ac == ac + 2
    rule(table, JACKAL, "gm:end-effect", "option:smoke-screen")
    assert table.state.unit("Jackal").ac == ac
    rule(table, JACKAL)
    assert "gm:end-effect" not in table.spots


def test_a_powers_effect_is_picked_from_the_book(table):
    rule(table, THUG, "gm:effect", "book")
    enter(table, "hold per")
    assert "Hold Person: paralyzed" in table.words
    enter(table)
    assert "paralyzed" in table.state.unit("Thug").conditions


@pytest.mark.parametrize(
    ("spot", "text"), [("name", " "), ("name", "hold person"), ("rounds", "0"), ("ac", "x")]
)
def test_an_effect_that_cannot_be_had_plays_nothing(table, spot, text):
    rule(table, JACKAL, "gm:effect")
    table.type("" if spot == "name" else "Luck")
    fill(table, spot, text)
    enter(table)
    assert (played(table), table.spots["submit"].action) == ([], None)


def test_temporary_hit_points_and_rests_for_one_and_for_all(table):
    rule(table, THUG, "gm:temp")
    enter(table, "8")
    rule(table, THUG, "gm:rest", "submit")
    assert table.state.unit("Thug").temp_hp == 8
    rule(table, (12, 14), "gm:rest", "rest:Long", "submit")
    assert played(table)[1:] == [commands.GmRest(Rest.SHORT, "Thug"), commands.GmRest(Rest.LONG)]
    assert table.state.unit("Thug").temp_hp == 0


def test_a_check_may_be_of_a_skill(table):
    rule(table, THUG, "gm:check", "test:Skill check", "skill:Stealth", "submit")
    assert played(table) == [commands.GmCheck("Thug", Ability.DEX, 15, skill=Skill.STEALTH)]
    assert rolls(table)[-1].dice.bonus == 9


def test_an_amount_may_mix_dice(table):
    rule(table, THUG, "gm:damage")
    enter(table, "10d10 + 2d6 + 1d4 + 12")
    assert played(table)[0].amount == Dice(10, 10, 12, ((2, 6), (1, 4)))


TEST = ["Advantage", "Disadvantage", "+2", "Re-roll"]
BREATH = {"name": "Breath", "recharge": 6, "temp_hp": "1"}
VENOM = CLUB | {"bonus": 50, "on_hit": [{"damage": "2d6", "type": "poison"}]}


@pytest.mark.parametrize(
    ("moves", "row", "offers"),
    [
        ([commands.Attack("Archer")], "Thug's further damage", ["+2", "Re-roll"]),
        (
            [commands.UsePower("bless", ("Thug",)), commands.GmCheck("Thug", Ability.DEX, 30, True)],
            "Thug's bonus die",
            ["Re-roll"],
        ),
        ([commands.UsePower("breath"), commands.End(), commands.End()], "Thug's recharge", TEST),
        (
            [commands.UsePower("bless", ("Archer",)), commands.GmDamage("Thug", Dice(0, 1, 5))],
            "Thug's concentration save",
            TEST,
        ),
        (
            [commands.GmDamage("Archer", Dice(0, 1, 99)), commands.End()],
            "Archer's death save",
            TEST,
        ),
    ],
)
def test_each_roll_that_powers_bring_can_be_changed(player, moves, row, offers):
    thug = {"attacks": [VENOM], "powers": ["bless", BREATH], "slots": [1], "side": "Blue"}
    player.play(scene("Thug", "Archer", Thug=thug, Archer={"at": [16, 10], "death_saves": True}))
    player.key(pygame.K_l)
    for move in moves:
        player.battle.console.act((move,))
    for offer in offers:
        rule(player, "order:Thug", "gm:amend")
        assert {id.removeprefix(f"{row}:") for id in player.spots if id.startswith(row)} == set(offers)
        player.click(f"{row}:{offer}")
        assert any(isinstance(move, commands.Amendment) for move in played(player)), player.warning
        player.settle()
        assert row in log(player)
        player.click("undo")
