from dataclasses import replace
from itertools import count

import pygame
import pytest

from game.client.downtime.screen import Downtime
from game.client.menu.screen import Menu
from game.client.rescue import recover
from game.files import folders
from game.files.library import open_game
from game.files.saving.parties import party_path, read_party, write_party
from game.files.saving.saves import write_save
from game.rules.downtime import Camp
from game.rules.rolls.dice import Cup
from tests.rules.table import jackal

AFTERMATH = '''
map = { grid = """
....................
....................
....................
....................
""" }
sides = [{ name = "Ours" }, { name = "Theirs" }]
machines = [
  { name = "Jackal", side = "Ours", design = "skirmisher", at = [0, 0], hp = 0, wreck_points = 2 },
  { name = "Bus", side = "Ours", design = "apc", at = [4, 0], hp = 90, fuel = 8 },
  { name = "Mule", side = "Theirs", design = "hauler", components = ["spikes"], at = [9, 0], hp = 0 },
]
creatures = [
  { name = "Wick", side = "Ours", statblock = "mechanic", aboard = "Bus", station = "helm" },
  { name = "Ash", side = "Theirs", statblock = "driver", at = [15, 0] },
]
'''


@pytest.fixture
def game(player):
    (player.folder / "aftermath.toml").write_text(AFTERMATH)
    return open_game(player.folder / "aftermath.toml", 1)


@pytest.fixture
def yard(player, game):
    player.app.open(Downtime(player.app, game.state))
    player.wait()
    return player


def click(player, *spots):
    for spot in spots:
        assert player.spots[spot].action, f"{spot} is disabled"
        player.click(spot)


def camp(player):
    return player.screen.work.camp


def test_a_hired_machinist_clears_wreck_points_before_the_repair(yard):
    assert not yard.spots["clear:Clear"].action and not yard.spots["repair:To full"].action
    click(yard, "worker", "option:Machinist", "clear:Clear", "repair:1 hour")
    assert camp(yard).machines["Jackal"].hp == 10
    click(yard, "repair:To full")
    assert (camp(yard).machines["Jackal"].hp, camp(yard).hours) == (60, 6)


def test_an_enemy_is_dismantled_and_its_part_installed(yard):
    click(yard, "machine:Mule", "dismantle:Dismantle", "answer:Go ahead", "strip:Strip")
    click(yard, "tab:Components", "install:spikes:Install", "level:more", "level:more", "save")
    fleet = read_party()
    assert list(fleet.machines) == ["Jackal", "Bus"]
    assert (fleet.machines["Jackal"].design.slots, fleet.machines["Jackal"].design.slots_used) == (4, 1)


def test_resources_checks_take_the_users_bonus_and_a_failure_waits_for_a_new_source(yard):
    click(yard, "tab:Resources")
    assert not yard.spots["source:spikes:Roll"].action
    click(yard, "worker", "option:Machinist", "bonus:more")
    yard.screen.work.seed = next(seed for seed in count() if Cup(seed).throw(2, 20) == (13, 14))
    click(yard, "source:spikes:Roll")
    assert yard.screen.work.done[-1].rolls[0].dice.bonus == 1
    assert not yard.spots["source:spikes:Roll"].action
    click(yard, "move-on", "source:spikes:Roll")
    assert [part.id for part in camp(yard).parts] == ["spikes"]


def test_a_vehicle_is_repaired_from_off_station_and_undo_takes_back_the_dice(yard):
    click(yard, "machine:Bus", "repair:Get off", "repair:smiths-tools:1 hour")
    first = yard.screen.work.done[-1]
    yard.key(pygame.K_z, pygame.KMOD_LCTRL)
    assert camp(yard).hours == 0
    click(yard, "repair:smiths-tools:1 hour")
    assert yard.screen.work.done[-1] == first


def test_a_journey_needs_its_fuel(yard):
    click(yard, "machine:Bus")
    assert not yard.spots["travel:Travel"].action
    click(yard, "refuel:Fill up")
    yard.click("miles")
    yard.type("120")
    click(yard, "travel:Travel")
    assert camp(yard).machines["Bus"].fuel == 76


def test_leaving_asks_only_if_something_was_done(yard, game):
    yard.key(pygame.K_ESCAPE)
    assert isinstance(yard.screen, Menu) and not party_path().exists()
    yard.app.open(Downtime(yard.app, game.state))
    yard.wait()
    click(yard, "keep:Mule", "keep:Jackal", "back", "answer:Save")
    assert isinstance(yard.screen, Menu)
    assert list(read_party().machines) == ["Bus", "Mule"]


def test_the_garage_opens_a_saved_game_and_asks_before_replacing_a_namesake(yard, game):
    click(yard, "machine:Bus", "refuel:Fill up", "save", "back")
    folders.saves_folder().mkdir(parents=True)
    write_save(game, folders.saves_folder() / "game.json")
    click(yard, "garage", "downtime", "option:game:0", "save", "answer:Cancel")
    assert read_party().machines["Bus"].fuel == 100
    click(yard, "save", "answer:Save")
    assert read_party().machines["Bus"].fuel == 8


def test_the_fleet_has_downtime_of_its_own_and_asks_before_dropping_a_machine(yard):
    click(
        yard,
        "save",
        "back",
        "garage",
        "downtime",
        "option:fleet",
        "machine:Jackal",
        "hire",
        "clear:Clear",
        "keep:Bus",
        "save",
    )
    assert "Bus" in yard.screen.text
    click(yard, "answer:Save")
    assert {name: each.wreck_points for name, each in read_party().machines.items()} == {"Jackal": 0}


def test_a_damaged_fleet_file_is_never_overwritten(player, game):
    party_path().parent.mkdir(parents=True, exist_ok=True)
    party_path().write_text("{")
    click(player, "garage", "downtime", "option:adventurers", "back")
    player.app.open(Downtime(player.app, game.state))
    player.wait()
    click(player, "save")
    assert "fleet.json" in player.screen.text
    assert party_path().read_text() == "{"


def test_one_click_puts_a_machinist_to_work_where_only_one_will_do(yard):
    assert yard.spots["clear:Clear"].action is None
    yard.click("hire")
    yard.click("clear:Clear")
    assert yard.screen.machine.wreck_points == 0 and "hire" not in yard.spots


def test_an_unexpected_error_keeps_unsaved_work_as_copies_and_replaces_nothing(yard):
    click(yard, "save", "machine:Bus", "refuel:Fill up")
    click(yard, "machine:Mule", "dismantle:Dismantle", "answer:Go ahead", "strip:Strip")
    assert "as Bus (rescued 1)" in recover(yard.app, ValueError())
    fleet = read_party()
    assert list(fleet.machines) == ["Jackal", "Bus", "Bus (rescued 1)"]
    assert (fleet.machines["Bus"].fuel, fleet.machines["Bus (rescued 1)"].fuel) == (8, 100)
    assert [part.id for part in fleet.parts] == ["spikes"]


def test_saving_keeps_what_another_copy_of_the_game_has_saved_meanwhile(yard):
    click(yard, "save", "machine:Bus", "refuel:Fill up")
    fleet, spikes = read_party(), camp(yard).machines["Mule"].design.components
    mended = replace(fleet.machines["Jackal"], wreck_points=0)
    write_party(replace(fleet, machines=fleet.machines | {"Jackal": mended}, parts=spikes))
    click(yard, "save")
    fleet = read_party()
    assert (fleet.machines["Jackal"], fleet.machines["Bus"].fuel, fleet.parts) == (mended, 100, spikes)


def reopen(player, game):
    player.app.go.back()
    player.app.open(Downtime(player.app, game.state))
    player.wait()


def fitted(name):
    return [part.id for part in read_party().machines[name].design.components]


def test_a_part_is_taken_from_a_game_once_however_often_it_is_opened(yard, game):
    click(yard, "machine:Mule", "tab:Components", "remove:spikes:Remove", "save")
    reopen(yard, game)
    click(yard, "machine:Mule", "tab:Components")
    assert "remove:spikes:Remove" not in yard.spots
    click(yard, "keep:Mule", "save", "answer:Save")
    assert (fitted("Mule"), [part.id for part in read_party().parts]) == ([], ["spikes"])


def test_a_machine_that_is_given_a_spare_is_kept(yard):
    click(yard, "machine:Mule", "tab:Components", "remove:spikes:Remove")
    click(yard, "machine:Jackal", "install:spikes:Install", "keep:Jackal", "save")
    assert yard.screen.text == "This keeps Jackal, since you have given it Spikes."
    click(yard, "answer:Save")
    assert (fitted("Jackal"), read_party().parts) == (["spikes"], ())
    assert "Jackal" in yard.screen.kept and yard.screen.unsaved is None


def test_a_machine_that_leaves_the_fleet_leaves_its_parts(yard):
    click(yard, "keep:Mule", "save", "back", "garage", "downtime", "option:fleet", "keep:Mule", "save")
    assert yard.screen.text == "This takes Mule out of your party for good. Its parts are kept: Spikes."
    click(yard, "answer:Save")
    assert [part.id for part in read_party().parts] == ["spikes"]


def test_an_unexpected_error_doubles_no_part(yard, game):
    click(yard, "keep:Mule", "save", "machine:Mule", "repair:1 hour")
    recover(yard.app, ValueError())
    assert (fitted("Mule"), fitted("Mule (rescued 1)"), read_party().parts) == (["spikes"], [], ())


def test_the_garage_knows_a_save_by_its_seed(player, game):
    folders.saves_folder().mkdir(parents=True)
    write_save(game, folders.saves_folder() / "game.json")
    click(player, "garage", "downtime", "option:game:0", "machine:Mule", "tab:Components")
    click(player, "remove:spikes:Remove", "save", "back")
    for seed, parts in ((1, 0), (2, 1)):
        write_save(open_game(player.folder / "aftermath.toml", seed), folders.saves_folder() / "game.json")
        click(player, "downtime", "option:game:0")
        assert len(camp(player).machines["Mule"].design.components) == parts
        click(player, "back")


def test_the_parts_of_a_replaced_namesake_are_to_hand_at_once_and_outlast_undo(player, game):
    write_party(Camp({"Jackal": jackal("ram-plate")}))
    reopen(player, game)
    click(player, "machine:Bus", "refuel:Fill up", "save", "answer:Save")
    click(player, "undo", "save")
    assert [part.id for part in camp(player).parts] == ["ram-plate"]
    assert (fitted("Jackal"), read_party().parts) == ([], camp(player).parts)
