from dataclasses import replace
from random import Random

import numpy as np
import pygame
import pytest

from game.client.editor import map_edits
from game.client.editor.aligner import Aligner
from game.client.editor.review import Mover, Survey
from game.client.editor.screen import Editor
from game.client.groundworks.regions import drivable_regions
from game.client.rescue import recover
from game.client.ui.screen import Message
from game.files import folders
from game.files.boards.maps import read_map
from game.files.images import pictures
from game.files.library import bundled_scenarios, load_scenario, locate
from game.files.scenarios.scenario import read_scenario
from game.files.scenarios.writing import write_scenario
from game.files.storage.spool import Spool
from game.paint.scenery import Scenery
from game.paint.scenery.shading import Shade
from game.rules.space.board import Board, Door
from game.rules.space.footing import Gait, Going
from game.rules.space.grid import FACINGS, Box, Facing, Size
from game.rules.state import State
from game.rules.turns.sides import Goal
from tests.client.scenes import BOW, scene
from tests.files.users_maps import picture_bytes, write_vtt

CTRL = pygame.KMOD_CTRL


class Designer:
    """A player in the editor. Places are squares, or with a fraction exact points."""

    def __init__(self, player):
        self.player, self.click, self.key = player, player.click, player.key
        player.click("editor")
        self.workspace = player.screen.workspace

    def pixel(self, place):
        point = [side if isinstance(side, float) else side + 0.5 for side in place]
        return tuple(map(round, self.workspace.camera.to_screen(point) * self.player.app.canvas.scale))

    def use(self, keys, start, end=None):
        for key in keys:
            self.key(ord(key))
        self.player.drag(self.pixel(start), self.pixel(end or start))

    def drop(self, path):
        self.player.post(pygame.DROPFILE, file=str(path))
        self.player.wait()

    def fill_in(self, field, text):
        self.click(field)
        self.player.type(text)
        self.key(pygame.K_RETURN)

    def reach(self, spot):
        """Scroll the right-hand panel down to a spot, and click it."""
        for _ in range(30):
            if spot not in self.player.spots or self.player.spots[spot].rect.height < 20:
                self.player.point(next(id for id in self.player.spots if id.endswith(":bar")))
                self.player.wheel(-1)
        self.click(spot)

    def problems(self):
        found = [problem.text for problem in self.workspace.review_now()]
        self.player.post(pygame.USEREVENT)
        self.player.wait()
        return found

    def set_up_a_chase(self):
        self.use("z", (56, 10), (59, 20))
        self.use("m", (20, 15))
        self.click("for:Raiders")
        self.use("", (5, 15))


@pytest.fixture
def user(player):
    return Designer(player)


def test_each_painting_tool_is_one_step_to_undo(user):
    workspace, start = user.workspace, user.workspace.state
    user.use("9[[l", (10, 0), (10, 35))
    user.use("7r", (2, 2), (4, 3))
    user.use("3f", (0, 0))
    user.use("2b", (20, 5), (23, 5))
    assert workspace.board.rows[2].startswith("ss~~~sssss#...")
    assert workspace.board.rows[5][18:26] == "..====.."
    end = workspace.state
    for _ in range(4):
        user.key(pygame.K_z, CTRL)
    assert (workspace.state, workspace.unsaved) == (start, None)
    for _ in range(4):
        user.click("redo")
    assert workspace.state == end


def test_a_door_cuts_its_wall_and_walls_hold_a_fill_back(user):
    user.key(pygame.K_w)
    for corner in ((0.0, 4.0), (6.0, 4.0), (6.0, 0.0), (6.0, 0.0)):
        user.use("", corner)
    user.use("d", (2.5, 4.1))
    assert user.workspace.board.walls == (((0, 4), (2, 4)), ((3, 4), (6, 4), (6, 0)))
    user.use("", (2.5, 4.0))
    assert user.workspace.board.doors == (Door((2, 4), (3, 4), closed=False),)
    user.use("6f", (1, 1))
    assert "".join(user.workspace.board.rows).count("m") == 24
    user.use("x", (4, 2), (8, 2))
    assert user.workspace.board.walls == (((0, 4), (2, 4)), ((3, 4), (6, 4)))


def test_a_rig_is_placed_turned_fitted_crewed_and_moved(user):
    user.use("m", (10.0, 10.0), (14.0, 14.0))
    user.fill_in("unit-name", "Jackal")
    for spot in ("fit", "option:mounted-weapon", "hire:mounted-weapon", "option:gunner", "side:Raiders"):
        user.click(spot)
    user.use("ve", (9, 9), (12, 9))
    state = user.workspace.state
    rig = state.machines["Jackal"]
    assert (rig.at, rig.facing, rig.side) == ((12, 9), Facing.S, "Raiders")
    assert [(each.place, each.side) for each in state.riders(rig)] == [
        ("helm", "Raiders"),
        ("mounted-weapon", "Raiders"),
    ]
    user.click("unfit:0")
    assert user.workspace.state.creatures["Gunner"].place == "passenger"
    user.click("fit")
    user.click("option:grapple-rig")
    assert user.workspace.state.creatures["Gunner"].place == "grapple-rig"
    user.key(pygame.K_DELETE)
    assert not user.workspace.state.units


def test_a_name_in_use_is_refused_in_words(user):
    user.set_up_a_chase()
    user.fill_in("unit-name", "DRIVER")
    assert user.workspace.is_warning and "DRIVER" in user.workspace.notice
    assert len(user.workspace.state.units) == 4


def test_sides_goals_and_house_rules_are_set(user):
    user.set_up_a_chase()
    for spot in ("tab:Sides", "side-1:disable", "side-1:lead", "side-1:feet:more"):
        user.click(spot)
    user.fill_in("side-1:name", "Wolves")
    user.click("tab:Game")
    user.click("rule:diagonals:5-10-5")
    state = user.workspace.state
    assert [side.goal for side in state.sides] == [Goal(reach="exit"), Goal(lead=310)]
    assert (state.creatures["Driver B"].side, state.rules.diagonals) == ("Wolves", "5-10-5")


def test_problems_are_listed_and_lead_to_their_cause(user):
    assert user.problems()[0].startswith("Nobody is here")
    user.set_up_a_chase()
    assert user.problems() == []
    user.use("9r", (40, 0), (40, 34))
    assert user.problems() == ["Skirmisher has no way to Exit that is wide enough."]
    user.use("", (20, 15))
    user.key(pygame.K_F5)
    assert user.player.screen.workspace is user.workspace and "on the wall" in user.workspace.notice
    user.click("deselect")
    user.click("problem:0")
    assert user.workspace.unit.name == "Skirmisher"


def test_resizing_moves_everything_together(user):
    user.set_up_a_chase()
    user.use("7r", (30, 0))
    user.click("tab:Map")
    user.fill_in("map-width", "50")
    user.click("anchor:2,0")
    user.click("resize")
    state = user.workspace.state
    assert (state.board.width, state.board.rows[0].index("~"), state.board.zones["exit"].x) == (50, 20, 46)
    assert state.machines["Skirmisher B"].at[0] == 0


def test_a_dropped_map_is_painted_saved_reopened_and_played(user, tmp_path):
    user.drop(write_vtt(tmp_path / "yard.dd2vtt", (60, 36), picture=picture_bytes((300, 180))))
    user.set_up_a_chase()
    user.use("3r", (30, 2), (33, 5))
    made = user.workspace.document.scenario
    user.key(pygame.K_s, CTRL)
    user.player.type(str(tmp_path / "run.toml"))
    user.key(pygame.K_RETURN)
    user.click("back")
    (tmp_path / "yard.dd2vtt").unlink()
    user.click("editor")
    user.workspace = user.player.screen.workspace
    user.drop(tmp_path / "run.toml")
    assert (user.workspace.document.scenario, user.workspace.unsaved) == (made, None)
    user.key(pygame.K_F5)
    assert user.player.game.start == made.start and user.player.battle.tableau.scenery.has_picture
    user.player.app.go.back()
    assert user.player.screen.workspace is user.workspace


def test_unfinished_work_is_saved_and_opens_again(user, tmp_path):
    user.use("m", (5, 5))
    user.use("9r", (5, 5))
    made = replace(user.workspace.state, name="draft")
    user.click("save")
    user.player.type(str(tmp_path / "draft"))
    user.key(pygame.K_RETURN)
    user.drop(tmp_path / "draft.toml")
    assert user.workspace.state == made and not user.workspace.document.past


def test_saving_over_another_file_asks_and_enter_keeps_that_file(user, tmp_path):
    (old := tmp_path / "old.toml").write_text("# mine")
    user.click("save")
    user.player.type(str(old))
    for _ in range(2):
        user.key(pygame.K_RETURN)
    assert old.read_text() == "# mine"
    user.click("file:ok")
    user.click("answer:Replace")
    assert read_scenario(old, draft=True) == user.workspace.document.scenario


def test_wear_real_dice_and_the_seed_are_set_and_go_into_the_game(user):
    user.set_up_a_chase()
    user.use("v", (20, 15))
    for spot in ("wreck:more", "afflict", "option:wobbling"):
        user.reach(spot)
    for spot in ("tab:Sides", "side-0:dice", "tab:Game"):
        user.click(spot)
    user.fill_in("seed", "41")
    user.key(pygame.K_F5)
    start = user.player.game.start
    rig = start.machines["Skirmisher"]
    assert (rig.wreck_points, rig.conditions) == (1, {"wobbling"})
    assert (start.real_dice, user.player.game.seed) == ({"Runners"}, 41)


def test_a_vehicle_starts_short_of_fuel_and_a_condition_is_lifted(user):
    user.drop(locate("stop-the-hackworth"))
    vehicle = next(each for each in user.workspace.state.machines.values() if each.design.tank)
    user.workspace.select(vehicle.name)
    user.player.wait()
    for spot in ("afflict", "option:overturned", "lift:0"):
        user.reach(spot)
    user.fill_in("fuel", "12")
    user.fill_in("hp", "9999")
    assert user.workspace.unit == replace(vehicle, fuel=12, hp=vehicle.max_hp)


def test_fuel_with_a_fraction_can_be_typed_over(user):
    user.drop(locate("stop-the-hackworth"))
    vehicle = next(each for each in user.workspace.state.machines.values() if each.design.tank)
    user.workspace.edit_unit(replace(vehicle, fuel=7.5))
    user.workspace.select(vehicle.name)
    user.player.wait()
    user.reach("fuel")
    user.key(pygame.K_END)
    user.key(pygame.K_BACKSPACE)
    assert user.workspace.unit.fuel == 7


def test_the_last_machine_that_fits_still_gets_a_crew(user, monkeypatch):
    monkeypatch.setattr("game.limits.MACHINES", 1)
    user.use("m", (10, 10))
    assert len(user.workspace.state.machines) == 1 and user.workspace.state.creatures


def test_quitting_asks_about_each_screen_with_unsaved_work(user, monkeypatch):
    app = user.player.app
    user.set_up_a_chase()
    app.go.downtime(user.workspace.state)
    monkeypatch.setattr(type(app.top), "unsaved", "This downtime is not saved.")
    user.player.post(pygame.QUIT)
    user.player.wait()
    user.click("answer:Quit")
    assert app.running and "Untitled has changes" in user.player.words
    user.click("answer:Discard")
    assert not app.running


def test_scrolling_a_panel_turns_no_number_that_passes_under_the_pointer(user):
    user.drop(locate("stop-the-hackworth"))
    user.workspace.select(next(name for name, each in user.workspace.state.machines.items() if each.is_rig))
    user.player.wait()
    user.player.point("facing")
    user.player.wheel(-1)
    assert not user.workspace.unsaved and user.player.app.canvas.memory.scrolls["tab"] > 0


def test_an_unexpected_error_saves_the_work_to_a_new_file(user):
    user.set_up_a_chase()
    made = user.workspace.document.scenario
    told = recover(user.player.app, ValueError())
    path = folders.own_scenarios_folder() / "untitled-rescued-1.toml"
    assert str(path) in told and read_scenario(path) == made


@pytest.mark.parametrize("name", bundled_scenarios()[:2])
def test_a_bundled_scenario_is_a_starting_point_that_is_never_overwritten(user, name):
    user.drop(locate(name))
    assert (user.workspace.document.scenario, user.workspace.document.path) == (load_scenario(name), None)
    assert user.problems() == []


def test_the_lab_gets_the_work_and_gives_it_back(user):
    user.set_up_a_chase()
    user.workspace.edit_scenario(replace(user.workspace.document.scenario, blurb="A dash."))
    user.click("lab")
    trial = user.player.screen.batch.trial
    assert (trial.start, trial.blurb) == (user.workspace.state, "A dash.")
    user.key(pygame.K_ESCAPE)
    assert user.player.screen.workspace is user.workspace


@pytest.mark.parametrize("way", ["back", "window", "open"])
def test_it_asks_before_losing_work(user, way):
    user.use("b", (5, 5))
    made = user.workspace.state
    if way == "window":
        user.player.post(pygame.QUIT)
        user.player.wait()
    else:
        user.click("back") if way == "back" else user.drop(locate("tollgate"))
    user.click("answer:Cancel")
    assert (
        user.player.app.running
        and user.player.screen.workspace is user.workspace
        and user.workspace.state == made
    )


@pytest.mark.parametrize("name", ["cut.png", "cut.dd2vtt", "absent.webp"])
def test_a_damaged_file_leaves_the_work_untouched(user, tmp_path, name):
    (tmp_path / "cut.png").write_bytes(picture_bytes()[:-60])
    write_vtt(tmp_path / "cut.dd2vtt", picture=picture_bytes()[:-60])
    user.use("b", (5, 5))
    made = user.workspace.document.scenario
    user.drop(tmp_path / name)
    assert isinstance(user.player.screen, Message) and name in user.player.screen.text
    assert user.workspace.document.scenario is made


def test_a_picture_dropped_on_the_menu_gets_its_grid(player, tmp_path):
    (tmp_path / "Yard 20x10.jpg").write_bytes(picture_bytes((600, 300), "JPEG"))
    player.post(pygame.DROPFILE, file=str(tmp_path / "Yard 20x10.jpg"))
    player.wait()
    assert isinstance(player.screen, Aligner) and player.screen.squares == (20, 10)
    player.drag((400, 400), (520, 520))
    assert 19 < player.screen.pitch < 21
    player.click("across")
    player.type("12")
    player.click("x:more")
    player.click("accept")
    assert isinstance(player.screen, Editor)
    assert (player.screen.workspace.board.box, player.screen.workspace.board.picture.area) == (
        (0, 0, 12, 6),
        (-0.02, 0, 12, 6),
    )


def shot(scenery, cell=20):
    surface = pygame.Surface((12 * cell, 8 * cell), 0, 32)
    scenery.draw(surface, (0, 0), cell, None)
    return pygame.surfarray.array3d(surface).astype(int)


@pytest.mark.parametrize("cell", [4, 20, 64])
def test_a_picture_shows_through_the_terrain_on_it(tmp_path, cell):
    board = read_map(write_vtt(tmp_path / "a.dd2vtt", picture=picture_bytes()))
    bare, wet = (shot(Scenery.of(each), cell) for each in (board, replace(board, rows=("~" * 12,) * 8)))
    west, east = (int(2.5 * cell), int(4.2 * cell)), (int(9.5 * cell), int(4.2 * cell))
    assert (bare[west].tolist(), bare[east].tolist()) == ([200, 40, 40], [40, 40, 200])
    assert bare[west][0] > wet[west][0] > wet[east][0]


def test_a_missing_picture_costs_a_battle_only_the_picture(player, monkeypatch):
    monkeypatch.setattr(pictures, "_held", Spool())
    unit = 'creatures = [{ name = "A", statblock = "ace", at = [0, 0] }]'
    player.play(unit + '\nmap = { picture = "gone.png", grid = "...." }')
    assert "gone.png" in player.warning


def test_revised_scenery_looks_as_if_it_were_new():
    before, after = Board(("." * 12,) * 8), Board(("." * 12,) * 6 + ("..##==~~....",) * 2)
    scenery = Scenery.of(before)
    shot(scenery, 44)
    scenery.show(after.rows, after.walls)
    assert np.array_equal(shot(scenery, 44), shot(Scenery.of(after), 44))


def test_a_gap_that_is_too_narrow_is_shown_and_so_is_what_lies_beyond_it():
    board = Board(("....#...", "........", "....#...", "....#..."))
    shades = Survey(board).shades(State(board, {}, {}), Mover(Size.LARGE, Gait.WHEELS))
    assert shades[1].tolist() == [Shade.NONE] * 4 + [Shade.CROSSED] + [Shade.DIMMED] * 3


@pytest.mark.parametrize("seed", range(6))
def test_regions_agree_with_the_steps_of_the_rules(seed):
    dice = Random(seed)
    rows = tuple("".join(dice.choices(".#v", (8 + 9 * (seed % 2), 2, 2), k=16)) for _ in range(12))
    footing = Board(rows, (((3, 0), (9, 12)),)).footing(Size(Size.MEDIUM + seed % 2), Gait.WHEELS)
    labels, places = (
        drivable_regions(footing),
        [at for at in Box(0, 0, 16, 12).squares() if footing.stands(at)],
    )
    for start in places[::9]:
        reached = [start]
        for x, y in reached:
            steps = (way.step for way in FACINGS if footing.step((x, y), way) < Going.SOLID)
            reached += [to for dx, dy in steps if (to := (x + dx, y + dy)) not in reached]
        assert set(reached) == {at for at in places if labels[at[::-1]] == labels[start[::-1]]}


def rummage(user, dice, events):
    """Random clicks, drags and keys, short of leaving the editor or touching a file."""
    player = user.player
    leaving = (
        "back",
        "play",
        "lab",
        "open",
        "save",
        "save-as",
        "import",
        "own-map",
        "option:import",
        "answer:Save",
    )
    for _ in range(events):
        roll = dice.random()
        if roll < 0.45:
            player.click(dice.choice([id for id in player.spots if id not in leaving]))
        elif roll < 0.75:
            start = dice.randrange(330, 1230), dice.randrange(90, 880)
            end = dice.choice([start, (dice.randrange(1600), dice.randrange(900))])
            player.drag(start, end, dice.choice([1, 1, 1, 3]))
        elif roll < 0.8:
            player.type(dice.choice(["7", "Vex", " ", "éa", "-", "0"]))
        elif roll < 0.87:
            player.key(dice.choice([pygame.K_z, pygame.K_y]), CTRL)
        else:
            player.key(dice.choice([*map(ord, "vmmccxbrlfwdhzqe[]1790"), pygame.K_DELETE]))


def test_whatever_is_done_the_work_reads_back_unchanged(user, tmp_path):
    user.set_up_a_chase()
    for seed in range(4):
        rummage(user, Random(seed), 50)
        write_scenario(user.workspace.document.scenario, tmp_path / "any.toml", user.player.app.catalogue)
        assert read_scenario(tmp_path / "any.toml", draft=True) == user.workspace.document.scenario


def test_a_rider_is_replaced_in_the_same_seat(user):
    user.use("m", (10, 10))
    user.click("swap:Driver")
    user.click("option:ace")
    assert [(each.name, each.place) for each in user.workspace.state.creatures.values()] == [("Ace", "helm")]


def test_a_flier_starts_over_any_terrain_but_a_roofed_maps_walls(user):
    user.set_up_a_chase()
    user.use("9r", (30, 5), (35, 10))
    user.workspace.settings.creature = user.workspace.catalogue.creatures["ash-drake"]
    user.use("c", (32.0, 7.0))
    assert "No room here" not in user.player.words and not any("Drake" in each for each in user.problems())
    for spot in ("tab:Map", "roofed"):
        user.click(spot)
    assert "Ash Drake's place puts it on the wall" in user.problems()[0]
    user.workspace.edit(map_edits.resized, 70, 40)
    assert user.workspace.board.roofed


def test_powers_and_a_roof_outlast_opening_and_saving(user, tmp_path):
    path = tmp_path / "party.toml"
    own = {"name": "Tar", "range": 30, "save": "dex", "effect": {"speed_percent": 50, "rounds": 2}}
    powers = ["fire-bolt", {"like": "fireball", "type": "cold"}, own]
    thug = {"powers": powers, "level": 11, "slots": [2, 0, 1], "multiattack": ["club", "Tar"], "fly": 40}
    drake = {"statblock": "ash-drake", "attacks": [BOW], "multiattack": ["bow", "Cinder Breath"]}
    text = scene("Thug", "Jackal", "Pip", "Archer", Thug=thug, Pip={"statblock": "wizard-5"}, Archer=drake)
    path.write_text(text.replace("[map]", "[map]\nroofed = true"))
    before = read_scenario(path).start
    user.drop(path)
    user.click("tab:Game")
    user.fill_in("name", "Party")
    user.key(pygame.K_s, CTRL)
    after = read_scenario(path).start
    assert (after.name, after.board.roofed, after.creatures) == ("Party", True, before.creatures)
