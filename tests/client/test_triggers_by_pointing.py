from dataclasses import replace
from random import Random

import pygame
import pytest

from game.client.editor import map_edits
from game.client.editor.layout import EditorLayout
from game.client.menu.line_up import LineUp
from game.files.content.loading import load_catalogue, stock_catalogue
from game.files.library import locate
from game.files.scenarios.scenario import read_scenario
from game.files.scenarios.writing import write_scenario
from game.rules import commands
from game.rules.game import Game
from game.rules.space.grid import Box
from game.rules.space.terrain import Terrain
from tests.client.test_editor import CTRL, Designer, rummage
from tests.files.test_trigger_content import OWN
from tests.files.users_maps import write_vtt


@pytest.fixture
def user(player):
    return Designer(player)


def start_of(user):
    return user.workspace.document.scenario.start


def begin(user, kind="round"):
    user.click("tab:Triggers")
    user.click(f"trigger:{kind}")


def ambush(user):
    """A chase with oil, whose hidden raider is revealed by a zone."""
    user.set_up_a_chase()
    user.click("hidden")
    user.use("h", (30, 3), (33, 5))
    begin(user, "zone")
    user.use("", (28, 10), (29, 20))
    user.use("", (5, 15))


def fired(state, name):
    game = Game(state, 1)
    game.play(commands.GmTrigger(name, commands.TriggerOrder.FIRE))
    return game.state


def reads_back(user, tmp_path):
    scenario = user.workspace.document.scenario
    write_scenario(scenario, tmp_path / "any.toml", user.player.app.catalogue)
    return read_scenario(tmp_path / "any.toml", stock_catalogue(), draft=True) == scenario


def test_an_ambush_oil_and_a_falling_bridge_take_under_60_clicks_and_no_keys(player, monkeypatch):
    posted, post = [], player.post
    monkeypatch.setattr(player, "post", lambda kind, **facts: (posted.append(kind), post(kind, **facts)))
    user = Designer(player)
    for step in (
        *("tool:Box", "terrain:chasm", ((40, 0), (44, 35)), "terrain:road", ((0, 14), (59, 20))),
        *("tool:Zone", ((57, 14), (59, 20)), "tool:Hazard", ((30, 19), (33, 20))),
        *("tool:Machine", ((8, 16),), "for:Raiders", ((2, 16),), ((26, 5),), "hidden"),
        *("tab:Triggers", "trigger:zone", ((14, 10), (15, 24)), ((26, 5),), "trigger:done"),
        *("trigger:round", "round:more", "round:more", "tool:Box", "terrain:chasm", ((40, 14), (44, 20))),
        "trigger:done",
    ):
        user.click(step) if isinstance(step, str) else user.use("", *step)
    assert user.workspace.review_now() == []
    user.click("play")
    assert posted.count(pygame.MOUSEBUTTONDOWN) < 60 and pygame.KEYDOWN not in posted
    assert "As round 4 starts" in player.words

    game = Game(player.game.start, 1)
    assert [each.hazard.name for each in game.state.board.patches] == ["Oil"]
    while game.state.turn.creature != "Driver":
        game.play(commands.End())
    assert game.state.machines["Skirmisher C"].hidden
    game.play(commands.Drive(40))
    assert not game.state.machines["Skirmisher C"].hidden
    while game.state.round < 4:
        assert game.state.board.terrain((42, 17)) is Terrain.ROAD
        game.play(commands.End())
    assert game.state.board.terrain((42, 17)) is Terrain.CHASM and not game.state.triggers


def test_a_hazard_is_dropped_hidden_rubbed_and_removed(user, tmp_path):
    for spot in ("tool:Hazard", "hazard", "option:caltrops", "hazard:hidden", "lasts:more"):
        user.click(spot)
    user.use("", (3, 3), (6, 4))
    user.use("", (10, 3))
    first, _ = user.workspace.board.patches
    assert (first.hazard.id, first.hidden, first.last_round) == ("caltrops", True, 1)
    user.use("x", (6, 1), (6, 8))
    assert user.workspace.board.patches[0].areas == (Box(3, 3, 3, 2),)
    user.use("", (4, 4))
    assert [each.areas for each in user.workspace.board.patches] == [(Box(10, 3, 1, 1),)]
    assert reads_back(user, tmp_path)


def test_strokes_go_into_the_trigger_and_leave_the_map_alone(user, tmp_path):
    user.set_up_a_chase()
    user.use("w", (30.0, 2.0), (30.0, 12.0))
    user.use("d", (40.1, 5.5))
    board = user.workspace.board
    begin(user)
    user.use("x", (30.0, 4.0), (30.0, 7.0))
    user.use("h", (10, 2), (11, 3))
    user.use("v", (40.0, 5.5))
    assert start_of(user).board == board
    after = fired(start_of(user), "Trigger 1").board
    assert after.walls == (((30, 2), (30, 4)), ((30, 7), (30, 12))) == user.workspace.board.walls
    assert not after.doors[0].closed and after.patches[0].areas == (Box(10, 2, 2, 2),)
    user.click("unrule:0")
    assert user.workspace.board.walls == board.walls
    user.key(pygame.K_z, CTRL)
    user.click("trigger:done")
    assert "As round 2 starts Break the wall from 30,4 to 30,7. Put Oil on 4 squares" in user.player.words
    assert user.workspace.board == board and reads_back(user, tmp_path)


def test_reinforcements_of_the_users_own_are_placed_crewed_moved_and_saved(user, tmp_path):
    (tmp_path / "own.toml").write_text(OWN)
    user.player.app.catalogue = load_catalogue(tmp_path / "own.toml")
    user.set_up_a_chase()
    before = start_of(user).units
    begin(user)
    for spot in ("tool:Machine", "entrant", "option:wasp"):
        user.click(spot)
    user.use("", (10, 28))
    user.fill_in("unit-name", "Stinger")
    user.workspace.settings.creature = user.workspace.catalogue.creatures["wasp"]
    user.use("c", (10, 28))
    user.use("v", (10, 28), (14, 28))
    moved = user.workspace.state.machines["Stinger"]
    assert start_of(user).units == before and user.problems() == [] and reads_back(user, tmp_path)
    state = fired(read_scenario(tmp_path / "any.toml", stock_catalogue()).start, "Trigger 1")
    assert state.machines["Stinger"] == moved and moved.design.level == 5
    assert [each.name for each in state.riders(moved)] == ["Driver C", "Gunner", "Wasp"]
    user.use("x", (14, 28))
    assert user.workspace.trigger.rulings == ()


def test_nobody_takes_a_reinforcements_name_and_the_start_is_safe_from_a_recording(user):
    user.set_up_a_chase()
    begin(user)
    user.use("m", (10, 28))
    user.use("x", (20, 15))
    assert "recording" in user.workspace.notice and "Skirmisher" in start_of(user).machines
    user.click("trigger:done")
    user.use("m", (30, 28))
    assert user.workspace.unit.name == "Skirmisher D"


def test_triggers_follow_names_and_go_with_what_they_need(user, tmp_path):
    ambush(user)
    user.fill_in("trigger-name", "The trap")
    user.click("trigger:done")
    user.use("v", (5, 15))
    user.fill_in("unit-name", "Ruiner")
    user.use("v", (28, 12))
    user.fill_in("unit-name", "Pass")
    user.click("tab:Sides")
    user.fill_in("side-0:name", "Heroes")
    user.click("tab:Triggers")
    assert "The trap When one of Heroes enters the pass Reveal Ruiner." in user.player.words
    assert reads_back(user, tmp_path)
    whole = start_of(user)
    user.use("x", (5, 15))
    assert "“The trap” does nothing yet." in user.problems()
    user.use("", (28, 12))
    assert not start_of(user).triggers and "The trap" in user.workspace.notice
    for _ in range(2):
        user.key(pygame.K_z, CTRL)
    assert start_of(user) == whole


def test_a_side_that_a_trigger_waits_for_outlasts_its_last_unit(user, tmp_path):
    ambush(user)
    user.click("trigger:done")
    user.workspace.edit(lambda state: replace(state, sides=()))
    user.use("x", (20, 15))
    assert "Skirmisher" not in start_of(user).machines and start_of(user).triggers[0].side == "Runners"
    assert reads_back(user, tmp_path)


def test_leaving_a_creature_out_in_set_up_drops_only_the_moves_that_name_it(user):
    user.set_up_a_chase()
    user.click("hidden")
    user.use("c", (30, 30))
    user.click("hidden")
    begin(user)
    user.use("", (30, 30))
    user.use("", (5, 15))
    assert [each.target for each in user.workspace.trigger.rulings] == ["Raider", "Skirmisher B"]
    state = LineUp(user.player.app, start_of(user), {"Raider": "nobody"}).state
    assert state.triggers[0].rulings == (commands.GmHide("Skirmisher B", hidden=False),)


def test_deleting_a_trigger_takes_the_zone_that_was_dragged_for_it(user):
    ambush(user)
    assert [*user.workspace.board.zones] == ["exit", "trigger-zone"]
    user.click("remove")
    assert ([*user.workspace.board.zones], start_of(user).triggers) == (["exit"], ())
    user.key(pygame.K_z, CTRL)
    user.click("trigger:0")
    user.click("when:A round starts")
    assert ([*user.workspace.board.zones], user.workspace.trigger.zone) == (["exit"], None)


def test_hazards_and_triggers_outlast_a_new_size_and_a_new_map(user, tmp_path):
    ambush(user)
    user.use("0r", (40, 2), (44, 4))
    user.click("trigger:done")
    user.workspace.edit(map_edits.resized, 41, 36, (-1, 2))
    state = start_of(user)
    assert state.board.patches[0].areas == (Box(29, 5, 4, 3),)
    assert state.triggers[0].rulings[1].areas == (Box(39, 4, 2, 3),)
    user.drop(write_vtt(tmp_path / "yard.dd2vtt", (31, 30)))
    state = start_of(user)
    assert state.board.patches[0].areas == (Box(29, 5, 2, 3),) and len(state.triggers[0].rulings) == 1
    assert state.board.zones["trigger-zone"] == Box(27, 12, 2, 11) and reads_back(user, tmp_path)


def test_the_review_warns_of_a_trigger_that_an_earlier_one_spoils(user):
    user.set_up_a_chase()
    begin(user)
    user.use("0r", (8, 26), (14, 32))
    user.click("trigger:done")
    user.click("trigger:round")
    user.click("round:more")
    user.use("m", (10, 28))
    user.click("trigger:done")
    (problem,) = user.problems()
    assert problem.startswith("“Trigger 2” could not add Skirmisher C")
    user.click("problem:0")
    user.click("round:less")
    user.click("round:less")
    assert user.problems() == []


def test_a_stroke_of_many_rectangles_fits_a_files_lines(user, tmp_path):
    rows = tuple("".join("s" if x % 2 and y % 2 else "." for x in range(60)) for y in range(36))
    user.workspace.edit_board(replace(user.workspace.board, rows=rows))
    begin(user)
    user.use("7f", (0, 0))
    assert user.workspace.board.rows == tuple(row.replace(".", "~") for row in rows)
    assert reads_back(user, tmp_path)


def test_the_bundled_ambush_is_opened_recorded_and_saved_unchanged(user, tmp_path):
    user.drop(locate("hangmans-span"))
    user.click("tab:Triggers")
    for number in range(len(start_of(user).triggers)):
        user.workspace.record(number)
        user.player.wait()
    assert user.problems() == [] and not user.workspace.unsaved and reads_back(user, tmp_path)


@pytest.mark.parametrize("seed", range(3))
def test_whatever_is_done_while_recording_reads_back_unchanged(user, tmp_path, seed):
    ambush(user)
    dice = Random(seed)
    for _ in range(8):
        user.player.app.close_dialogs()
        user.workspace.record(0)
        user.player.wait()
        rummage(user, dice, 12)
        assert reads_back(user, tmp_path)


@pytest.mark.parametrize("size", [(60, 36), (230, 40), (1000, 1000), (4, 1000)])
def test_the_whole_map_is_shown_and_can_be_worked_on(user, size):
    ambush(user)
    user.click("trigger:done")
    user.workspace.edit(map_edits.resized, *size)
    user.key(pygame.K_PLUS)
    user.click("view:map")
    camera = user.workspace.camera
    assert EditorLayout(camera.screen).board.inflate(2, 2).contains(camera.rect(user.workspace.board.box))
    user.use("7r", (0, size[1] - 12), (3, size[1] - 4))
    assert user.workspace.board.terrain((2, size[1] - 8)) is Terrain.WATER
