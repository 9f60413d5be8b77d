from dataclasses import replace

import pygame
import pytest

from game import limits
from game.client.menu.setup import Setup
from game.files.content.garage import delete_design, save_creature, save_design
from game.files.library import bundled_scenarios, load_scenario, locate
from game.files.saving.fleet import fleet_path, write_fleet
from game.files.saving.saves import read_save, write_save
from game.rules.downtime import Camp
from game.rules.state import HouseRules
from game.rules.units.players import Player


@pytest.fixture
def setup(player):
    player.click("scenario:dead-mans-bend")
    return player


def test_start_with_no_changes_plays_the_scenario_as_written(setup):
    setup.key(pygame.K_RETURN)
    assert setup.game.start == load_scenario("dead-mans-bend").start


def test_players_house_rules_and_seed_go_into_the_game(setup):
    for spot in (
        "player:Runners:Human",
        "player:Raiders:Computer",
        "style:Raiders:Reckless",
        "rule:diagonals:5-10-5",
        "rule:turn_mid_segment:No",
        "rule:control_check:Rig",
        "rule:ram_overturns:Damage",
        "rule:machines_are_objects:No",
        "seed",
    ):
        setup.click(spot)
    setup.type("4x29")
    setup.key(pygame.K_BACKSPACE)
    setup.key(pygame.K_RETURN)
    assert setup.game.seed == 42
    assert setup.state.rules == HouseRules("5-10-5", False, "rig", "past-threshold", False)
    assert [side.player for side in setup.state.sides] == [Player.HUMAN, Player.COMPUTER]
    assert setup.state.side("Raiders").style == "reckless"


def test_a_design_and_a_ready_creature_stand_in_and_the_game_saves(setup):
    save_design("Ёж", "hauler", 5, ["overdrive-engine"])
    del setup.app.catalogue
    for spot in ("unit:Jackal", "option:design:ёж", "unit:Vex", "option:creature:ace", "start"):
        setup.click(spot)
    rig = setup.state.machines["Ёж"]
    assert (rig.design.speed, rig.side, setup.state.helmsman(rig).name) == (55, "Runners", "Ace")
    write_save(setup.game, setup.folder / "game.json")
    assert read_save(setup.folder / "game.json").state == setup.state


def test_a_swap_can_be_taken_back(setup):
    for spot in ("unit:Vex", "option:creature:ace", "unit:Vex", "option:own", "start"):
        setup.click(spot)
    assert setup.game.start == load_scenario("dead-mans-bend").start


def test_what_does_not_fit_says_why_and_cannot_be_chosen(setup):
    setup.click("unit:Vex")
    (gunner,) = (each for each in setup.screen.groups["Ready creatures"] if each.title == "Gunner")
    assert "land vehicles" in gunner.note
    setup.click("option:creature:gunner")
    assert "option:own" in setup.spots


def test_a_machine_of_the_fleet_brings_its_damage(setup):
    jackal = load_scenario("dead-mans-bend").start.machines["Jackal"]
    write_fleet(Camp({"Jackal": replace(jackal, hp=17)}))
    for spot in ("unit:Jackal", "option:fleet:Jackal", "start"):
        setup.click(spot)
    assert setup.state.machines["Jackal"].hp == 17


def test_a_damaged_fleet_file_stops_nothing(setup):
    fleet_path().parent.mkdir(parents=True, exist_ok=True)
    fleet_path().write_text("{")
    setup.click("unit:Jackal")
    assert "cannot be read" in setup.screen.hint


@pytest.mark.parametrize("size", [(1366, 768), (2560, 1080)])
def test_every_scenarios_controls_are_in_the_window(player, size):
    player.app.resize(pygame.Surface(size))
    for id in bundled_scenarios():
        player.app.handle(pygame.Event(pygame.DROPFILE, file=str(locate(id))))
        player.app.draw()
        assert "start" in player.spots
        assert all(player.app.canvas.rect.contains(spot.rect) for spot in player.spots.values())
        player.app.go.back()


def test_the_longest_blurb_leaves_room_for_the_map(player):
    player.app.resize(pygame.Surface((1366, 768)))
    player.app.open(Setup(player.app, replace(load_scenario("tollgate"), blurb="鉄" * limits.BLURB_LENGTH)))
    player.app.draw()
    assert player.spots["blurb"].rect.height < 100


def test_your_own_creature_takes_a_helm_and_can_drive_for_that_game_alone(setup):
    save_creature("Mira", setup.app.catalogue.creatures["gunner"].stats)
    del setup.app.catalogue
    for spot in ("unit:Vex", "option:creature:mira", "unit:Vex"):
        setup.click(spot)
    (mira,) = setup.screen.groups["Your creatures"]
    assert mira.on and "gains land vehicles" in mira.note
    for spot in ("close", "start"):
        setup.click(spot)
    assert setup.state.unit("Mira").can_drive(setup.state.unit("Jackal"))
    assert not setup.app.catalogue.creatures["mira"].stats.proficiencies


def test_a_rider_is_left_out_or_brought_back_but_a_helm_is_never_left_empty(setup):
    start = load_scenario("dead-mans-bend").start
    first, second = [name for name, each in start.creatures.items() if not each.is_at_helm][:2]
    setup.click("unit:Vex")
    assert "option:nobody" not in setup.spots
    setup.click("close")
    for name, option in ((first, "creature:ace"), (first, "nobody"), (second, "nobody"), (second, "own")):
        setup.click(f"unit:{name}")
        setup.click(f"option:{option}")
    setup.click("start")
    assert list(setup.state.creatures) == [name for name in start.creatures if name != first]
    write_save(setup.game, setup.folder / "game.json")
    assert read_save(setup.folder / "game.json").state == setup.state


def test_choices_outlast_a_visit_to_the_menu_but_not_a_game(setup):
    start = load_scenario("dead-mans-bend").start
    rider = next(name for name, each in start.creatures.items() if not each.is_at_helm)
    for spot in (
        *("rule:diagonals:5-10-5", "player:Runners:Computer", "unit:Vex", "option:creature:ace"),
        *(f"unit:{rider}", "option:nobody", "back", "scenario:dead-mans-bend", "start"),
    ):
        setup.click(spot)
    begun = setup.game.start
    assert (begun.rules.diagonals, begun.side("Runners").player) == ("5-10-5", Player.COMPUTER)
    assert set(begun.creatures) == set(start.creatures) - {"Vex", rider} | {"Ace"}
    setup.app.go.back()
    setup.wait()
    setup.click("scenario:dead-mans-bend")
    assert setup.screen.teams.state == start


def test_another_scenario_takes_none_of_the_choices(setup):
    for spot in ("rule:diagonals:5-10-5", "back", "scenario:tollgate", "start"):
        setup.click(spot)
    assert setup.game.start == load_scenario("tollgate").start


def test_a_stand_in_comes_back_as_the_garage_left_it(setup):
    def machines_after(change, *arguments):
        setup.click("back")
        change(*arguments)
        del setup.app.catalogue
        setup.click("scenario:dead-mans-bend")
        return setup.screen.teams.state.machines

    machines_after(save_design, "Ox", "hauler", 5, [])
    setup.click("unit:Jackal")
    setup.click("option:design:ox")
    assert machines_after(save_design, "Ox", "hauler", 5, ["overdrive-engine"])["Ox"].design.speed == 55
    assert machines_after(delete_design, "ox") == load_scenario("dead-mans-bend").start.machines
