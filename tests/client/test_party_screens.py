from dataclasses import replace

import pygame
import pytest

from game.client.downtime.screen import Downtime
from game.files.library import open_game
from game.files.moves import move_lines, play_lines
from game.files.saving.parties import party_path, read_party, ready_party, saved_parties, write_party
from game.files.scenarios.party_start import with_party
from game.rules.game import Game
from tests.rules.table import CATALOGUE

ENDING = "gm damage Hale 20\ngm damage last-orders 30\n" + "\n".join(
    f"gm damage {name} 500" for name in ("Scorch", "Tinder", "Smudge", "Hook", "Ember")
)


def click(player, *spots):
    for spot in spots:
        assert player.spots[spot].action, f"{spot} is disabled"
        player.click(spot)


def name(player, text):
    player.type(text)
    player.key(pygame.K_RETURN)


@pytest.fixture
def result(player):
    game = Game(with_party(open_game("wings-over-the-salt").start, ready_party()), 1)
    play_lines(game, move_lines(ENDING), CATALOGUE)
    player.app.go.play(game)
    player.settle()
    return player


def test_a_party_is_made_seated_renamed_and_deleted(player):
    click(player, "parties", "new")
    name(player, "Road  Crew")
    for _ in range(2):
        click(player, "add:character")
        player.point("options")
        player.wheel(-20)
        click(player, "option:wizard-5")
    click(player, "add:machine", "option:hauler", "rename:Wizard 5 2")
    name(player, "wizard 5")
    assert "already has a member" in player.words
    player.key(pygame.K_a, pygame.KMOD_LCTRL)
    name(player, "Oda")
    click(player, "seat:Oda", "option:Hauler:helm")
    party = read_party("road crew")
    assert [(each.name, each.place) for each in party.crew.values()] == [
        ("Wizard 5", "passenger"),
        ("Oda", "helm"),
    ]
    assert party.crew["Oda"].stats.drives_rigs
    click(player, "remove:Hauler", "answer:Remove", "rename")
    name(player, "Walkers")
    assert [(each.name, each.crew["Oda"].aboard) for each in saved_parties()[0]] == [("Walkers", None)]
    click(player, "delete", "answer:Delete")
    assert saved_parties() == ([], []) and "Adventurers" in player.words


def test_set_up_brings_a_party_remembers_it_and_puts_the_scenario_back(player):
    party = ready_party()
    write_party(replace(party, crew=party.crew | {"Sly": replace(party.crew["Sly"], hp=0)}))
    click(player, "scenario:dead-mans-bend", "party", "option:Runners:Adventurers")
    assert "Left behind: Sly (down)." in player.words
    click(player, "back", "scenario:dead-mans-bend")
    assert "unit:Last Orders" in player.spots and "unit:Jackal" not in player.spots
    click(player, "reset")
    assert "unit:Jackal" in player.spots
    click(player, "party", "option:Runners:Adventurers", "start")
    assert [each.name for each in player.state.units if each.side == "Runners"] == [
        "Last Orders",
        "Hale",
        "Maren",
        "Wyn",
    ]


def test_one_click_on_the_result_rests_repairs_and_keeps_the_party(result):
    click(result, "result:Rest and keep")
    assert isinstance(result.screen, Downtime) and result.screen.unsaved is None
    assert read_party("Adventurers").units == ready_party().units
    assert party_path("Adventurers").exists() and "A long rest" in result.words
    click(result, "undo", "undo", "save")
    hale = read_party("Adventurers").crew["Hale"]
    assert hale.hp == hale.max_hp - 20


def test_a_short_rest_and_hit_dice_are_kept_and_the_same_game_asks_the_second_time(result):
    click(result, "result:Downtime", "rest:short", "hp:Hale:more", "hp:Hale:more", "save", "back")
    hale = read_party("Adventurers").crew["Hale"]
    assert hale.hp == hale.max_hp - 18
    click(result, "result:Downtime", "save")
    assert "This replaces Hale" in result.screen.text


def test_a_game_with_no_party_can_found_one(player):
    player.app.go.downtime(open_game("dead-mans-bend", 1).state, 1)
    player.wait()
    click(player, "party", "option:new")
    name(player, "Dust Crew")
    click(player, "save")
    party = read_party("dust crew")
    assert (list(party.machines), party.crew["Vex"].aboard, party_path().exists()) == (
        ["Jackal"],
        "Jackal",
        False,
    )


def test_the_lab_keeps_the_party_for_another_scenario(player):
    click(player, "lab")
    player.wait()
    player.wait()
    click(player, "party", "option:Runners:Adventurers", "scenario", "option:wings-over-the-salt")
    assert player.screen.batch.trial.name == "Wings over the Salt with Adventurers"
    click(player, "party", "option:none")
    assert player.screen.batch.trial.start.party_side is None


def test_quick_chase_orders_a_chase_for_the_party_and_remembers_it(player):
    click(player, "chase", "party", "option:Pursuers:Adventurers", "back", "chase")
    order = player.screen.panel.order
    assert (order.party, order.party_side) == ("Adventurers", "Pursuers") and "add" not in player.spots


def test_a_broken_party_file_is_named_and_stops_nothing(player):
    party_path().parent.mkdir(parents=True, exist_ok=True)
    party_path().write_text("{")
    click(player, "parties")
    assert "Cannot be read: fleet.json" in player.words and "member:Hale" in player.spots
