import pygame
import pytest

from game.client.groundworks.painting import BoxTool
from game.rules.space.grid import Box
from game.rules.space.terrain import Terrain

SCENE = """
sides = [{ name = "Runners" }, { name = "Raiders", player = "computer" }]
machines = [{ name = "Jackal", design = "skirmisher", side = "Runners", at = [12, 8] }]
creatures = [
    { name = "Vex", statblock = "ace", side = "Runners", aboard = "Jackal", station = "helm", initiative = 9},
    { name = "Thug", statblock = "raider", side = "Raiders", at = [26, 14], initiative = 1 },
]
map = { walls = [[[20, 4], [20, 12]]], grid = '''%s''' }
""" % (("." * 32 + "\n") * 18)


@pytest.fixture
def master(player):
    player.play(SCENE)
    player.settle()
    player.click("tool:brush")
    return player


def stroke(player, keys, start, end=None):
    for key in keys:
        player.key(ord(key))
    player.drag(player.pixel(start), player.pixel(end or start))


def test_each_stroke_of_each_tool_is_one_undo_and_the_tool_stays_in_hand(master):
    boards, centre = [master.state.board], pygame.Vector2(master.camera.centre)
    for keys, start, end in (
        ("3b", (16.5, 5.5), (18.5, 6.5)),
        ("7r", (22.5, 5.5), (23.5, 6.5)),
        ("6f", (22.5, 5.5), None),
        ("w", (16, 12), (18, 12)),
        ("d", (20.1, 5.5), None),
        ("", (20.1, 5.5), None),
        ("h", (17.5, 9.5), (19.5, 10.5)),
        ("x", (18.5, 9.5), (21.5, 9.5)),
    ):
        stroke(master, keys, start, end)
        assert master.state.board != boards[-1] and master.mode.name == "ground"
        boards.append(master.state.board)
    board = boards[-1]
    assert (board.terrain((17, 6)), board.terrain((23, 6))) == (Terrain.SAND, Terrain.MUD)
    assert set(board.walls) == {((20, 4), (20, 5)), ((16, 12), (18, 12))} and not board.doors[0].closed
    assert board.patches[0].areas == (Box(17, 9, 1, 1), Box(17, 10, 3, 1))
    for before in boards[-2::-1]:
        master.key(pygame.K_z, pygame.KMOD_CTRL)
        assert master.state.board == before and master.mode.name == "ground"
    master.settle()
    assert master.camera.centre == centre


def test_ground_that_falls_away_takes_a_rig_with_it(master):
    master.click("tool:Box")
    master.click("terrain:chasm")
    stroke(master, "", (11.5, 7.5), (15.5, 11.5))
    rig = master.state.machines["Jackal"]
    assert rig.at != (12, 8) and rig.hp < rig.max_hp


def test_a_stroke_that_changes_nothing_or_is_dropped_is_no_move(master):
    moves = len(master.game.moves)
    stroke(master, "1r", (16.5, 5.5), (18.5, 6.5))
    stroke(master, "x", (16.5, 5.5))
    master.key(pygame.K_h)
    master.post(pygame.MOUSEBUTTONDOWN, pos=master.pixel((16.5, 5.5)), button=1)
    master.key(pygame.K_ESCAPE)
    master.post(pygame.MOUSEBUTTONUP, pos=master.pixel((18.5, 5.5)), button=1)
    master.wait()
    assert len(master.game.moves) == moves and master.mode.name == "ground"


def test_it_opens_from_each_menu_and_is_left_in_each_way(master):
    master.click("tool:Box")
    master.click("ground:done")
    assert master.mode.name == "drive"
    master.key(pygame.K_ESCAPE)
    master.click("pause:Change the board")
    assert "Change the board" in master.words and master.hint == BoxTool.hint
    master.click((24.5, 3.5), pygame.BUTTON_RIGHT)
    assert master.mode.name == "drive"
    master.click((24.5, 3.5), pygame.BUTTON_RIGHT)
    master.click("gm:ground")
    assert master.mode.name == "ground"
    master.key(pygame.K_ESCAPE)
    assert master.mode.name == "drive" and master.screen is master.battle
    master.key(pygame.K_o)
    assert master.mode.name == "ground"


def test_the_panel_does_not_open_over_whoever_acts(player):
    player.play(SCENE)
    player.settle()
    camera, box = player.camera, player.state.machines["Jackal"].box
    camera.pan((camera.rect(box).centerx - 150, 0))
    player.click("tool:brush")
    player.settle()
    assert camera.rect(box).left > player.spots["ground:done"].rect.right
