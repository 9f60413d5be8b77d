"""The game master's menu, the ruler and real dice, by mouse and keyboard."""

import pygame
import pytest
from scenes import shows

from game.client.battle.roll_dialog import RollDialog
from game.files.saving.saves import read_save
from game.rules import commands
from game.rules.events import Rolled
from game.rules.rolls.dice import Dice, Edge, Favour, Roll
from game.rules.space.grid import Facing
from game.rules.space.templates import Template
from game.rules.units.stats import Ability, Area, Condition, Shape
from tests.client.scenes import ahead, card, played, scene

JACKAL, THUG = (3, 11), (15.5, 10.5)


def rule(player, where, *clicks):
    player.settle()
    player.click(where, pygame.BUTTON_RIGHT)
    for target in clicks:
        player.click(target)
        player.wait()


def enter(player, text=""):
    player.type(text)
    player.key(pygame.K_RETURN)
    player.wait()


def log(player):
    return "\n".join(str(entry) for _, entry in player.battle.view.log())


def rolls(player):
    return [event for move in player.game.moves for event in move.events if isinstance(event, Rolled)]


def asked(player):
    assert isinstance(player.screen, RollDialog)
    return player.screen.request.roll, player.screen.request.roller.name


@pytest.fixture
def table(player):
    player.play(scene("Jackal", "Vex", "Pip", "Thug", Thug={"at": [15, 10]}))
    player.key(pygame.K_l)
    player.settle()
    return player


@pytest.fixture
def real_dice(player):
    player.play(scene("Jackal", "Vex", "Pip", "Archer", Archer={"side": "Red"}))
    for target in ("tool:computer", "dice:Blue", "close"):
        player.click(target)
    return player


def test_damage_takes_dice_a_type_and_a_save(table):
    rule(table, THUG, "gm:damage")
    table.type("2D8 + 3")
    table.click("kind:Fire")
    table.click("ability:CON")
    table.key(pygame.K_RETURN)
    save = commands.SaveCall(Ability.CON, 15)
    assert played(table) == [commands.GmDamage("Thug", Dice(2, 8, 3), "fire", save)]
    assert "The game master deals 2d8+3 fire to Thug (CON 15 halves)" in log(table)


def test_an_amount_that_is_no_dice_plays_nothing(table):
    rule(table, THUG, "gm:heal")
    enter(table, "lots")
    assert (played(table), table.spots["submit"].action) == ([], None)


def test_an_area_is_placed_on_the_board_with_its_odds_shown(table):
    rule(table, (12, 14), "gm:area", "who:Only creatures", "submit")
    table.point((5, 11))
    assert "Vex" in card(table)
    table.click((5, 11))
    (spell,) = played(table)
    assert (spell.target, spell.spared) == (Template(Area(Shape.SPHERE, 20), (5, 11)), ("Jackal",))
    assert table.state.unit("Vex").hp < 99


def test_a_rider_is_picked_by_its_chip_and_one_undo_takes_back_all_that_one_click_changed(table):
    rule(table, JACKAL, "gm:unit:Pip", "gm:numbers")
    table.type("7")
    table.click("condition:Prone")
    table.click("initiative")
    enter(table, "-2")
    pip = table.state.unit("Pip")
    assert (pip.hp, pip.conditions, table.state.order[-1]) == (7, {Condition.PRONE}, "Pip")
    changed = table.state
    table.click("undo")
    assert played(table) == []
    table.click("redo")
    assert table.state == changed


@pytest.mark.parametrize(
    ("where", "name"), [("order:Thug", "Thug"), ("rider:Pip", "Pip"), ("crew", "Jackal")]
)
def test_a_right_click_in_a_panel_opens_that_units_menu(table, where, name):
    rule(table, where)
    assert table.screen.unit is table.state.unit(name)


def test_a_right_click_on_a_label_opens_its_units_menu(table):
    table.settle()
    at = table.battle.tableau.labels.rects["Jackal"].center
    table.drag(at, at, pygame.BUTTON_RIGHT)
    assert table.screen.unit.name == "Jackal"


def test_everyones_initiative_is_typed_in_one_dialog(table):
    first, second, third = table.state.order
    rule(table, (12, 14), "gm:order")
    for score in ("1", "2"):
        table.type(score)
        table.key(pygame.K_TAB)
    enter(table, "30")
    assert list(table.state.order) == [third, second, first]


@pytest.mark.parametrize(("start", "corner"), [("Vex", (4, 11)), ("Thug", (15, 11))])
def test_a_cone_leaves_its_casters_edge_towards_the_pointer(table, start, corner):
    rule(table, THUG, "gm:area", "shape:Cone", f"is_actors:{start}", "submit")
    table.point((9.5, 11.2))
    (spell,) = table.battle.console.mode.choice
    assert spell.target == Template(Area(Shape.CONE, 20), corner, (9, 11))
    assert card(table).endswith("The area reaches nobody.")


def test_an_area_heals_only_the_side_that_was_clicked_unless_told_otherwise(table):
    rule(table, JACKAL, "gm:heal-area", "feet")
    enter(table, "60")
    table.click((9, 11))
    assert played(table)[0].spared == ("Jackal", "Thug")


def test_damage_that_leaves_nothing_to_chance_says_what_it_will_do(table):
    rule(table, JACKAL, "gm:damage")
    table.type("9")
    assert "Below threshold" in str(table.screen.card(table.screen.choice()))


def test_a_favour_for_a_rigs_control_check_goes_to_its_helmsman(table):
    rule(table, JACKAL, "gm:favour", "submit")
    assert table.state.unit("Vex").favours == (Favour(Roll.CONTROL, Edge.ADVANTAGE),)


def test_a_long_entry_has_one_die_and_scrolls_by_lines_to_the_start_of_the_log(table):
    rule(table, (12, 14), "gm:area", "submit", (5, 11))
    table.settle()
    table.settle()
    table.point("log:master")
    assert [id for id in table.spots if id.startswith("log:amend")] == ["log:amend-0"]
    for _ in range(40):
        table.wheel(1)
    assert table.battle.hud.common.log.skipped < len(log(table).splitlines())


def test_a_machine_is_turned_and_moved_and_a_creature_put_aboard(table):
    rule(table, JACKAL, "gm:face:S")
    rule(table, JACKAL, "gm:move")
    table.key(pygame.K_e)
    table.click(THUG)
    assert table.warning == "Thug is in the way."
    table.click((9, 14))
    rule(table, THUG, "gm:move", (9, 14))
    jackal = table.state.unit("Jackal")
    assert (jackal.at, jackal.facing, table.state.unit("Thug").aboard) == ((8, 13), Facing.SW, "Jackal")


def test_units_are_added_and_removed_and_the_autosave_holds_them(table):
    rule(table, (13.5, 13.5), "gm:add-creature")
    enter(table, "scrap")
    rule(table, (10.5, 15.5), "gm:add-machine")
    enter(table, "hauler")
    table.click((10.5, 15.5))
    rule(table, THUG, "gm:remove")
    rule(table, JACKAL, "gm:remove-all")
    state = table.state
    assert {unit.name: unit.at for unit in state.units} == {
        "Scrap Hound": (13, 13),
        "Hauler": (9, 14),
        "Hauler driver": None,
    }
    saver = table.battle.match.autosaver
    saver.flush()
    assert read_save(saver.path).states == table.game.states


def test_a_hand_quicker_than_the_frames_puts_a_unit_where_it_clicks(table):
    rule(table, (10.5, 15.5), "gm:add-machine")
    table.type("hauler")
    table.post(pygame.KEYDOWN, key=pygame.K_RETURN, mod=0, unicode="")
    table.click((20.5, 9.5))
    assert table.state.unit("Hauler").at == (19, 8)


def test_the_first_rider_of_an_empty_machine_takes_its_helm(table):
    rule(table, (10.5, 15.5), "gm:add-machine", "crewed:None")
    enter(table, "hauler")
    table.click((10.5, 15.5))
    for creature in ("ace", "gunner"):
        rule(table, (10.5, 15.5), "gm:add-rider")
        enter(table, creature)
    assert [rider.place for rider in table.state.riders(table.state.unit("Hauler"))] == ["helm", "passenger"]


def test_the_tag_of_a_machine_out_of_view_opens_its_menu(table):
    table.key(pygame.K_l)
    table.play(scene("Jackal", "Vex", "Mule", Mule={"at": [55, 10]}))
    rule(table, "far:Mule", "gm:remove")
    assert "Mule" not in table.state.machines


def test_a_favour_and_a_called_save(table):
    rule(table, THUG, "gm:favour", "roll:Saving throw", "edge:Advantage")
    enter(table, "+2")
    assert table.state.unit("Thug").favours == (Favour(Roll.SAVE, Edge.ADVANTAGE, 2),)
    rule(table, THUG, "gm:check", "ability:WIS", "submit")
    assert [(each.edge, each.dice.bonus, each.dc) for each in rolls(table)] == [(Edge.ADVANTAGE, 2, 15)]


def test_a_roll_in_the_log_is_changed_and_later_moves_are_taken_back_until_it_is_undone(table):
    rule(table, THUG, "gm:check", "submit")
    rule(table, JACKAL, "gm:face:N")
    table.settle()
    table.click("log:amend-1")
    table.click("Thug's saving throw:+2")
    first, second = rolls(table)
    assert (second.natural, second.total, table.state.unit("Jackal").facing) == (
        first.natural,
        first.total + 2,
        Facing.E,
    )
    table.click("undo")
    assert (rolls(table), table.state.unit("Jackal").facing) == ([first], Facing.N)


def test_an_earlier_roll_of_a_helm_turn_has_its_own_die_in_the_log(table):
    act = table.battle.console.act
    act((commands.GmFavour("Vex", Favour(Roll.CONTROL, bonus=20)), commands.Segment(), commands.Segment()))
    act((commands.GmMove("Thug", (7, 15)), commands.Steer(45), commands.Ram(40)))
    table.settle()
    table.click("log:amend-move-5")
    assert "Vex turns right 45° at Fast" in table.words
    assert "Vex drives Jackal 40 ft, into Thug" in log(table)


def test_the_log_waits_for_the_board(table):
    def entries():
        return sum(id.startswith("log:entry") for id in table.spots)

    before = entries()
    table.battle.console.act((commands.Drive(50),))
    table.wait()
    assert entries() == before
    table.settle()
    assert entries() == before + 1


def test_a_click_straight_after_undo_does_not_meet_the_old_log(table):
    rule(table, THUG, "gm:check", "submit")
    table.settle()
    at = table.pixel("log:amend-0")
    table.post(pygame.KEYDOWN, key=pygame.K_z, mod=pygame.KMOD_CTRL, unicode="")
    table.drag(at, at)
    assert (played(table), table.screen) == ([], table.battle)


def test_the_ruler_gives_distance_and_cover_and_plays_nothing(player):
    player.play(scene("Jackal", "Vex", "Thug", paint=[("o", 14, 10, 1, 1)]))
    rule(player, JACKAL, "gm:ruler")
    player.point(THUG)
    found = player.mode.ruler
    assert (found.feet, found.cover.name) == (60, "HALF")
    player.click((10.5, 10.5))
    player.point((10.5, 14.5))
    assert player.mode.ruler.feet == 20
    player.key(pygame.K_m)
    assert (player.mode.name, played(player)) == ("drive", [])


def test_real_dice_are_typed_clicked_or_left_to_the_game_and_marked_in_the_log(real_dice):
    real_dice.click(ahead(real_dice, 100))
    real_dice.settle()
    real_dice.click("turn:right-90")
    assert asked(real_dice) == ("control", "Vex")
    enter(real_dice, "21")
    assert "cannot show 21" in real_dice.screen.problem
    enter(real_dice, "2")
    assert asked(real_dice) == ("skid", "Jackal")
    real_dice.click("face:5")
    assert asked(real_dice) == ("save", "Vex")
    enter(real_dice)
    assert asked(real_dice) == ("save", "Pip")
    real_dice.click("roll-rest")
    assert [(each.typed, each.natural) for each in rolls(real_dice)[:2]] == [(True, 2), (True, 5)]
    assert log(real_dice).count("(table)") == 2


def test_the_camera_finds_whoever_is_asked_to_roll(real_dice):
    real_dice.battle.viewport.camera.look_at((55, 25))
    rule(real_dice, "order:Pip", "gm:check", "submit")
    real_dice.settle()
    assert real_dice.battle.viewport.camera.in_view.collidepoint(JACKAL)


def test_cancelling_a_roll_changes_nothing_not_even_what_redo_holds(real_dice):
    real_dice.click(ahead(real_dice, 100))
    real_dice.click("end")
    real_dice.click("undo")
    real_dice.settle()
    game = real_dice.game
    before = list(game.moves), list(game.states), list(game.undone)
    real_dice.click("turn:right-90")
    enter(real_dice, "2")
    real_dice.key(pygame.K_ESCAPE)
    real_dice.settle()
    assert (game.moves, game.states, game.undone) == before
    assert shows(real_dice.battle, real_dice.state)


def test_an_idle_passenger_who_rolls_real_dice_is_not_skipped(player):
    player.play(scene("Jackal", "Vex", "Pip", Pip={"stock": True}))
    player.click("end")
    assert player.state.actor.name == "Vex"
    for target in ("tool:computer", "dice:Blue", "close", "end"):
        player.click(target)
    assert player.state.actor.name == "Pip"


def test_a_side_without_real_dice_is_not_asked(real_dice):
    rule(real_dice, (10.5, 16.5), "gm:check", "submit")
    assert real_dice.screen is real_dice.battle
    assert [each.typed for each in rolls(real_dice)] == [False]


def swarm(**sides):
    """Creatures by their sides, of which the Ants roll real dice."""
    return (
        '[map]\ngrid = "...."\n'
        + "".join(
            f'[[creatures]]\nname = "{name}"\nside = "{side}"\nat = [{x}, 0]\nac = 10\nhp = 5\n'
            for x, (name, side) in enumerate(sides.items())
        )
        + '[[sides]]\nname = "Ants"\ndice = "real"\n[[sides]]\nname = "Bees"\n'
    )


def test_initiative_shows_no_stand_in_rolls_and_esc_keeps_those_typed(player):
    player.play(swarm(Ant="Ants", Emmet="Ants", Bee="Bees"))
    assert (log(player), "cancel" in player.spots) == ("", False)
    enter(player, "20")
    assert asked(player) == ("initiative", "Emmet")
    player.key(pygame.K_ESCAPE)
    assert (player.screen, player.state.unit("Ant").initiative) == (player.battle, 20)
    assert log(player).count("(table)") == 1


def test_a_side_set_up_with_real_dice_rolls_its_own_initiative(player):
    player.play(swarm(Ant="Ants", Bee="Bees"))
    assert asked(player) == ("initiative", "Ant")
    enter(player, "20")
    assert (player.state.unit("Ant").initiative, player.game.can_undo) == (20, False)


def test_a_long_name_leaves_room_for_the_name_of_the_roll(player, monkeypatch):
    name = "Wilhelmina " * 5 + "Vex"
    player.play(scene("Jackal", "Vex", Vex={"name": name}))
    player.battle.console.act((commands.GmDice("Blue", True),))
    player.battle.console.act((commands.Drive(70), commands.Steer(90)))
    player.settle()
    assert dict(player.app.canvas.texts)[": control check"].right <= player.spots["cancel"].rect.right + 1


def test_a_typed_bonus_brings_no_advantage_with_it(table):
    rule(table, THUG, "gm:favour")
    enter(table, "3")
    assert table.state.unit("Thug").favours == (Favour(Roll.ATTACK, None, 3),)


@pytest.mark.parametrize("key", [pygame.K_RETURN, pygame.K_1, pygame.K_c])
def test_a_stray_key_while_an_area_is_placed_spends_nothing_of_the_turn(table, key):
    rule(table, (12, 14), "gm:area")
    enter(table)
    table.key(key)
    assert (played(table), table.battle.console.mode.name) == ([], "area")


@pytest.mark.parametrize("weapon", ["Cannon", "Turret"])
def test_a_damaged_weapon_that_is_ruled_is_picked_and_the_forms_other_changes_stand(player, weapon):
    player.play("stop-the-hackworth")
    player.battle.hud.common.inspect("Verdict")
    tank = player.state.unit("Verdict").box.centre
    rule(player, tank, "gm:numbers", "condition:Damaged weapon")
    enter(player, "100")
    player.click(f"Pick Verdict's Damaged Weapon:{weapon}")
    verdict = player.state.unit("Verdict")
    damaged = [station for station, now in verdict.stations.items() if now.damaged]
    assert (damaged, verdict.hp, player.screen) == ([weapon.lower()], 100, player.battle)


def test_the_menu_leads_to_real_dice(table):
    table.key(pygame.K_ESCAPE)
    for target in ("pause:Players and real dice", "dice:Blue"):
        table.click(target)
    assert table.state.real_dice == {"Blue"}


def test_the_camera_stays_on_a_distant_unit_that_is_ruled_on(table):
    table.key(pygame.K_l)
    table.play(scene("Jackal", "Vex", "Mule", Mule={"at": [55, 10]}))
    table.click("far:Mule")
    rule(table, (56.5, 11.5), "gm:face:N")
    table.settle()
    assert table.state.unit("Mule").facing is Facing.N
    assert table.battle.viewport.camera.in_view.collidepoint(56, 11)
