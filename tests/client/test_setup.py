from dataclasses import replace

import pygame
import pytest

from game import limits
from game.client.menu.setup import Setup
from game.client.ui import typesetting
from game.client.ui.canvas import SMALLEST
from game.files.content.garage import delete_design, save_creature, save_design
from game.files.library import bundled_scenarios, load_scenario, locate, read_bundled
from game.files.saving.parties import party_path, write_party
from game.files.saving.saves import read_save, write_save
from game.files.scenarios.writing import write_scenario
from game.files.settings import SettingsFile
from game.rules.downtime import Camp
from game.rules.house_rules import HouseRules
from game.rules.turns.sides import Goal
from game.rules.units.players import Player, Strength
from tests.client.conftest import Player as Person


@pytest.fixture
def setup(player):
    player.click("scenario:dead-mans-bend")
    return player


@pytest.mark.parametrize("id", bundled_scenarios())
def test_a_bundled_scenario_starts_as_you_against_the_computer(player, id):
    written = load_scenario(id).start
    player.click(f"scenario:{id}")
    assert "reset" not in player.spots
    player.key(pygame.K_RETURN)
    assert [side.player for side in player.game.start.sides] == [Player.HUMAN, Player.COMPUTER]
    assert replace(player.game.start, sides=written.sides) == written
    assert {side.player for side in written.sides} == {Player.HUMAN}


def test_a_bundled_file_is_played_against_the_computer_but_a_copy_as_it_is_written(player):
    (copy := player.folder / "tollgate.toml").write_bytes(locate("tollgate").read_bytes())
    for path, enemy in ((locate("tollgate"), Player.COMPUTER), (copy, Player.HUMAN)):
        player.app.go.load(path)
        assert player.state.side("Garrison").player is enemy


def test_the_computers_strength_goes_into_the_game(setup):
    setup.click("strength:Raiders:Hard")
    setup.key(pygame.K_RETURN)
    assert [side.strength for side in setup.state.sides] == [Strength.NORMAL, Strength.HARD]


def test_players_house_rules_and_seed_go_into_the_game(setup):
    for spot in (
        "player:Runners:Human",
        "player:Raiders:Computer",
        "style:Raiders:Reckless",
        "rule:diagonals:5-10-5",
        "rule:turn_mid_segment:No",
        "rule:control_check:Rig",
        "rule:ram_overturns:If hurt",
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


def test_a_rule_can_be_changed_after_a_swap(setup):
    save_design("Ox", "hauler", 5, [])
    del setup.app.catalogue
    for spot in ("unit:Jackal", "option:design:ox", "rule:diagonals:5-10-5", "unit:Jackal", "option:own"):
        setup.click(spot)
    assert "Jackal" in setup.screen.teams.state.machines


def test_a_swap_can_be_taken_back(setup):
    for spot in ("unit:Vex", "option:creature:ace", "unit:Vex", "option:own", "start"):
        setup.click(spot)
    assert setup.game.start == read_bundled("dead-mans-bend").start


def test_what_does_not_fit_says_why_and_cannot_be_chosen(setup):
    setup.click("unit:Vex")
    (gunner,) = (each for each in setup.screen.groups["Ready creatures"] if each.title == "Gunner")
    assert "land vehicles" in gunner.note
    setup.type("gunner")
    setup.click("option:creature:gunner")
    assert "option:creature:gunner" in setup.spots


def test_a_machine_of_the_fleet_brings_its_damage(setup):
    jackal = load_scenario("dead-mans-bend").start.machines["Jackal"]
    write_party(Camp({"Jackal": replace(jackal, hp=17)}))
    for spot in ("unit:Jackal", "option:fleet:Jackal", "start"):
        setup.click(spot)
    assert setup.state.machines["Jackal"].hp == 17


def test_a_damaged_fleet_file_stops_nothing(setup):
    party_path().parent.mkdir(parents=True, exist_ok=True)
    party_path().write_text("{")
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


def relaunch(player):
    player.wait()
    player.window.close()
    vars(player).update(vars(Person(player.folder, settings=SettingsFile())))


def test_every_choice_but_the_seed_outlasts_the_launch_until_it_is_reset(player):
    start = read_bundled("dead-mans-bend").start
    rider = next(name for name, each in start.creatures.items() if not each.is_at_helm)
    relaunch(player)
    for spot in (
        *("scenario:dead-mans-bend", "rule:diagonals:5-10-5", "player:Raiders:Human", "dice:Raiders"),
        *("player:Runners:Computer", "style:Runners:Reckless", "unit:Vex", "option:creature:ace"),
        *(f"unit:{rider}", "option:nobody", "seed"),
    ):
        player.click(spot)
    player.type("7")
    for spot in ("goal:Runners", "limit"):
        player.click(spot)
    player.key(pygame.K_a, pygame.KMOD_LCTRL)
    player.key(pygame.K_BACKSPACE)
    player.click("survive")
    player.type("3")
    player.key(pygame.K_RETURN)
    player.click("start")
    begun = player.game.start
    assert (begun.rules.diagonals, begun.round_limit, begun.real_dice) == ("5-10-5", None, {"Raiders"})
    assert begun.side("Runners").goal == Goal("exit", survive=3)
    assert set(begun.creatures) == set(start.creatures) - {"Vex", rider} | {"Ace"}

    relaunch(player)
    player.click("scenario:dead-mans-bend")
    assert (player.screen.teams.state, player.screen.seed) == (begun, "")
    assert "will set no best result" in player.words
    player.click("reset")
    relaunch(player)
    player.click("scenario:dead-mans-bend")
    assert player.screen.teams.state == start


def test_a_scenarios_own_edits_show_through_what_is_remembered(player):
    scenario, path = load_scenario("dead-mans-bend"), player.folder / "mine.toml"

    def set_up(start):
        write_scenario(replace(scenario, start=start), path, player.app.catalogue)
        player.app.go.back()
        player.post(pygame.DROPFILE, file=str(path))
        player.wait()
        return player.screen.teams.state

    set_up(scenario.start)
    for spot in ("player:Runners:Computer", "unit:Juno", "option:creature:ace"):
        player.click(spot)
    others = {name: each for name, each in scenario.start.creatures.items() if name != "Juno"}
    state = set_up(replace(scenario.start, round_limit=30, creatures=others))
    assert (state.round_limit, state.creatures.keys()) == (30, others.keys())
    assert state.side("Runners").player is Player.COMPUTER


def test_quick_chase_remembers_its_order_but_for_a_design_that_is_gone(player):
    save_design("Ox", "hauler", 5, [])
    relaunch(player)
    for spot in ("chase", "kind:Ruins", "length:Short", "difficulty:Hard", "drop:0", "runner", "option:ox"):
        player.click(spot)
    order = player.screen.panel.order
    for runner in ("ox", "skirmisher"):
        relaunch(player)
        player.click("chase")
        assert replace(player.screen.panel.order, seed=order.seed) == replace(order, runner=runner)
        if runner == "ox":
            delete_design("ox")


def test_another_scenario_takes_none_of_the_choices(setup):
    for spot in ("rule:diagonals:5-10-5", "back", "scenario:tollgate", "start"):
        setup.click(spot)
    assert setup.game.start == read_bundled("tollgate").start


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


def test_the_rules_numbers_are_set_and_the_games_sheet_follows(setup):
    setup.point("rule:diagonals:5-10-5")
    for _ in range(3):
        setup.wheel(-1)
        setup.wait(0.3)
    for spot in ("rule:fast_turn_dc:more", "rule:fast_turn_dc:more", "start"):
        setup.click(spot)
    assert setup.state.rules == HouseRules(fast_turn_dc=14)
    setup.app.go.show_rules()
    setup.wait()
    assert "house rules: Fast turn DC 14" in setup.words


def test_no_house_rule_is_cut_short_in_the_smallest_layout(setup, monkeypatch):
    cut, render = set(), typesetting.render

    def watched(text, pixels, bold, colour, most=None):
        if most is not None and typesetting.width(text, pixels, bold) > most:
            cut.add(text)
        return render(text, pixels, bold, colour, most)

    monkeypatch.setattr(typesetting, "render", watched)
    setup.window.resize(SMALLEST)
    setup.settle()
    assert "Turn mid-segment" in setup.words
    assert not cut
