"""Danger in the battle, and a board that panels and labels leave clear."""

import random
from itertools import combinations, pairwise

import pygame
import pytest
import tomli_w
from scenes import BOW, VEX, ahead, card, played, scene
from typer.testing import CliRunner

from game.cli import app
from game.client.board import placing
from game.client.board.placing import Placer
from game.files.library import bundled_scenarios
from game.rules.commands import Drive, End, GmPlayer, Ram, Steer
from game.rules.units.players import Player

CHASE = {"Jackal": {"at": [14, 10]}, "Mule": {"at": [2, 10]}}


@pytest.fixture
def small(player):
    player.window.resize((1366, 768))
    player.wait()
    return player


@pytest.fixture
def chase(small):
    small.play(scene("Jackal", "Vex", "Mule", "Bram", **CHASE, Bram={"attacks": [BOW]}))
    small.settle()
    return small


def threats(player):
    outlook = player.battle.danger.outlook
    return [(each.by, each.target, each.is_ram) for each in outlook.threats] if outlook else []


def test_pointing_in_the_lane_shows_who_could_ram_and_shoot_there_and_a_way_out(chase):
    chase.point(ahead(chase, 20))
    assert threats(chase) == [("Mule", "Jackal", True), ("Bram", "Vex", False)]
    assert "Mule can ram · 7d6 · 30% overturned" in chase.words
    assert "THEN THEY CAN" in chase.words and "Drive on 70 ft: out of ram reach" in chase.words
    chase.point(ahead(chase, 105))
    assert threats(chase) == [("Bram", "Vex", False)]


def test_the_lane_and_the_overlay_mark_just_the_places_that_can_be_rammed(chase):
    assert sorted(chase.mode.rammable) == [(x, 10) for x in range(14, 32)]
    assert "In ram reach up to 85 ft" in chase.words
    chase.key(pygame.K_v)
    assert {(20, 10), (31, 10)} <= chase.mode.rammable.keys() < chase.mode.marks.keys()
    assert "They can ram here" in chase.words and "No check" in chase.words and "Safe" not in chase.words


def test_a_rig_that_has_stopped_is_shown_the_ram_that_would_come(chase):
    chase.click(ahead(chase, 20))
    chase.settle()
    assert threats(chase) == [("Mule", "Jackal", True)] and chase.battle.hud.card is None


def test_an_enemys_reach_shows_while_it_is_pointed_at_or_danger_is_on(chase):
    def washed():
        return [each.ground.by for each in chase.battle.danger.washes]

    assert washed() == []
    chase.point((3.5, 11.5))
    assert washed() == ["Mule"] and "Mule can ram here needs no check" in chase.words
    chase.point((20, 3))
    assert washed() == []
    chase.click("offer:danger")
    assert washed() == ["Mule"]
    chase.key(pygame.K_t)
    assert washed() == []


def test_one_on_foot_sees_where_a_thug_can_strike(small):
    small.play(scene("Archer", "Thug", Thug={"at": [22, 16]}))
    small.settle()
    small.point((22.5, 16.5))
    (wash,) = small.battle.danger.washes
    assert min(x for x, _ in wash.ground.sure) == 22 - 6 - 1
    small.point((15.5, 16.5))
    assert threats(small) == [("Thug", "Archer", False)]


def test_pointing_at_an_enemy_in_ram_offers_a_line_with_a_turn_and_a_click_drives_it(small):
    small.play(scene("Jackal", "Vex", "Mule", "Bram", Mule={"at": [8, 15]}))
    small.key(pygame.K_r)
    small.settle()
    small.point((9.5, 16.5))
    assert "Ram Mule" in card(small) and "No check" in small.words
    small.click((9.5, 16.5))
    assert [type(each) for each in played(small)][-2:] == [Steer, Ram]
    assert "Mule" in small.state.turn.rammed


def test_a_ram_after_a_fast_turn_has_that_check_on_its_card(small):
    small.play(scene("Jackal", "Vex", "Mule", "Bram", Mule={"at": [18, 17]}))
    small.key(pygame.K_r)
    small.key(pygame.K_TAB)
    assert "First: Turn right" in card(small) and "to get there" in small.words


def test_an_enemy_out_of_reach_says_how_far_short_the_best_line_falls(small):
    small.play(scene("Jackal", "Vex", "Mule", "Bram", Mule={"at": [44, 10]}))
    small.key(pygame.K_r)
    small.key(pygame.K_TAB)
    assert small.hint == "Mule is out of reach: the best line falls 25 ft short."


def test_chips_give_hit_points_and_a_hulls_chance_to_be_hurt(small):
    small.play(scene("Archer", "Mule", "Bram"))
    small.click("offer:attack:bow")
    small.settle()
    assert "0% hurt 90 HP" in small.words and "45% hit 99 HP" in small.words


def test_end_turn_warns_once_straight_after_a_turn(small):
    small.play(scene("Jackal", "Vex", "Mule", "Bram", Mule={"at": [50, 2]}))
    small.point(ahead(small, 10))
    small.click("turn:right-45")
    small.key(pygame.K_RETURN)
    assert "can still drive 50 ft" in small.warning and End() not in played(small)
    small.key(pygame.K_RETURN)
    assert played(small) == [Drive(10), Steer(45), End()]


def test_one_who_has_driven_on_after_the_turn_is_only_told_on_the_card(small):
    small.play(scene("Jackal", "Vex", "Mule", "Bram", Mule={"at": [50, 2]}))
    small.click("turn:right-90")
    small.settle()
    small.click(ahead(small, 20))
    small.point("end")
    assert "The 40 ft still open" in card(small)
    small.click("end")
    assert played(small)[-1] == End()


@pytest.mark.parametrize(
    ("cast", "where", "why"),
    [
        (("Jackal", "Vex"), (12, 16), "outside the lane"),
        (("Jackal", "Vex"), (3, 11), "there already"),
        (("Jackal", "Vex", "Archer"), (10.5, 16.5), "first pick Ram or a weapon"),
        (("Archer", "Thug"), (20.5, 16.5), "ft"),
        (("Carrier", "Dee"), (30.5, 13.5), "cannot get there"),
    ],
)
def test_a_click_that_does_nothing_says_why(small, cast, where, why):
    small.play(scene(*cast))
    small.settle()
    small.click(where)
    assert why in small.warning and played(small) == []


def test_watch_again_replays_the_enemys_moves_and_changes_nothing(chase):
    for choice in ([Drive(150), End()], [Drive(60), End()]):
        chase.battle.console.act(tuple(choice))
    chase.settle()
    state, x = chase.state, chase.state.machines["Mule"].at[0]
    assert "SINCE YOUR TURN" in chase.words
    chase.click("recap:again")
    assert chase.stage.shown.tokens["Mule"].box.x == 2 < x
    chase.settle()
    assert chase.stage.shown.tokens["Mule"].box.x == x and chase.state is state


@pytest.mark.parametrize("name", bundled_scenarios())
def test_panels_cover_at_most_a_quarter_of_a_small_window(small, name):
    small.play(name)
    for _ in range(len(small.state.order) + 1):
        small.settle()
        covered = pygame.Mask((1366, 768))
        for panel in small.battle.hud.panels:
            covered.draw(pygame.Mask(pygame.Rect(panel).size, fill=True), pygame.Rect(panel).topleft)
        assert covered.count() <= 1366 * 768 / 4
        small.key(pygame.K_RETURN)


@pytest.mark.parametrize("facing", ["N", "NE", "E", "S", "SW", "W"])
def test_the_camera_frames_the_whole_lane_and_the_pursuer_clear_of_panels(small, facing):
    dx, dy = ("E" in facing) - ("W" in facing), ("S" in facing) - ("N" in facing)
    x, y = 30 - 8 * dx, 14 - 7 * dy
    rigs = {
        "Jackal": {"at": [x, y], "facing": facing},
        "Mule": {"at": [x - 6 * dx, y - 6 * dy], "facing": facing},
    }
    small.play(scene("Jackal", "Vex", "Mule", "Bram", **rigs))
    small.settle()
    boxes = [(*stop.at, 2, 2) for stop in small.mode.lane.stops] + [small.state.machines["Mule"].box]
    for rect in map(small.camera.rect, boxes):
        assert small.app.canvas.rect.contains(rect) and rect.collidelist(small.battle.hud.panels) < 0


def test_a_click_while_watching_again_ends_that_and_plays_nothing(chase):
    for choice in ([Drive(50), End()], [Drive(30), End()]):
        chase.battle.console.act(tuple(choice))
    chase.settle()
    state = chase.state
    chase.click("recap:again")
    assert "turn:left-45" not in chase.spots
    chase.click(ahead(chase, 20))
    assert chase.state is state and chase.stage.cue is None


def test_the_camera_frames_the_lane_again_when_a_panel_opens_out(chase):
    chase.key(pygame.K_l)
    chase.settle()
    assert chase.camera.rect((*chase.mode.lane.stops[-1].at, 2, 2)).right < chase.spots["log"].rect.left


def test_the_camera_shows_a_far_shooter_with_its_target(small):
    small.play(scene("Archer", "Thug", Archer={"at": [1, 1]}, Thug={"at": [58, 27]}))
    small.click("offer:attack:bow")
    small.settle()
    assert all(small.battle.viewport.room.contains(small.camera.rect(unit.box)) for unit in small.state.units)


def crowd(seed, width=44, height=24):
    chance = random.Random(seed)
    places = chance.sample([(x, y) for x in range(0, width - 3, 4) for y in range(0, height - 3, 4)], 22)
    machines, creatures = [], []
    for number, at in enumerate(places):
        side = "AB"[number % 2]
        if number < 8:
            design, facing = (
                chance.choice(["skirmisher", "hauler"]),
                chance.choice(["N", "E", "SW", "W", "SE"]),
            )
            machines.append(
                {"name": f"Rig {number}", "design": design, "at": at, "facing": facing, "side": side}
            )
            creatures.append({**VEX, "name": f"Driver {number}", "aboard": f"Rig {number}", "side": side})
        else:
            creatures.append({"name": f"Walker {number}", "at": at, "ac": 12, "hp": 9, "side": side})
        creatures[-1] |= {"attacks": [BOW], "initiative": 30 - number}
    grid = "\n".join(["." * width] * height)
    return tomli_w.dumps({"map": {"grid": grid}, "machines": machines, "creatures": creatures})


@pytest.mark.parametrize("seed", range(8))
def test_labels_cover_no_rig_no_arrow_and_no_other_label_on_a_crowded_board(small, seed):
    chance = random.Random(seed)
    small.play(crowd(seed))
    small.settle()
    for feet in chance.sample(range(5, 60, 5), 3):
        small.point(ahead(small, feet))
        battle, canvas = small.battle, small.app.canvas
        arrows = Placer(canvas.rect, canvas.rect, [])
        for threat, points in battle.danger.drawn:
            for start, end in pairwise(points) if threat.is_ram else [points[-2:]]:
                arrows.take_line(start, end, 8)
        in_the_way = [*battle.tableau.tokens.rects.values(), *arrows.taken, *battle.hud.panels]
        labels = [*battle.tableau.labels.rects.values(), *battle.tableau.labels.docks.values()]
        labels += [rect for text, rect in canvas.texts if " can ram · " in text or " can shoot " in text]
        labels += [spot.rect for spot in canvas.spots if spot.id.startswith("far:")]
        assert len(labels) > 6
        assert all(label.collidelist(in_the_way) < 0 for label in labels)
        assert not any(first.colliderect(second) for first, second in combinations(labels, 2))


@pytest.mark.parametrize("seed", range(4))
def test_everything_out_of_view_is_named_or_counted_by_a_tag(small, seed):
    small.play(crowd(seed, 120, 80))
    small.settle()
    canvas, panels = small.app.canvas, small.battle.hud.panels
    middles = (
        placing.spot_rect(small.camera.to_screen(each.box.centre), 24) for each in small.stage.shown.standing
    )
    hidden = [each for each in middles if not canvas.rect.contains(each) or each.collidelist(panels) >= 0]
    tags = [spot.id.removeprefix("far:") for spot in canvas.spots if spot.id.startswith("far:")]
    assert sum(int(tag.split()[0]) if tag.endswith(" more") else 1 for tag in tags) == len(hidden) > 4


def test_watching_again_says_so_and_is_slower_than_play(chase):
    console = chase.battle.console
    for choice in ([Drive(150), End()], [Drive(100), End()]):
        console.act(tuple(choice))
    chase.settle()
    chase.click("recap:again")
    assert "Watching again" in chase.words and "Click in the lane" not in chase.words
    left = chase.stage.seconds_left
    console.update(0.1)
    assert left - chase.stage.seconds_left == pytest.approx(0.05 * console.preferences.speed)


def test_a_passenger_is_offered_no_way_out_of_a_ram(small):
    small.play(scene("Jackal", "Pip", "Vex", "Mule", "Bram", **CHASE, Pip={"attacks": [BOW]}))
    small.point("end")
    assert "THEN THEY CAN" in small.words and "out of ram reach" not in small.words


def test_end_turn_has_no_card_in_the_computers_turn(chase):
    console = chase.battle.console
    console.toggle_pause()
    console.act((GmPlayer("Red", Player.COMPUTER), End()))
    chase.point("end")
    assert not console.prompt.is_open and chase.spots["end"].about is None


def test_a_crosshair_keeps_off_the_turn_handles(small):
    shooter = {"at": [30, 14], "side": "Red"}
    small.play(scene("Jackal", "Vex", "Archer", Jackal={"at": [14, 10]}, Archer=shooter))
    small.settle()
    small.point(ahead(small, 20))
    (shot,) = small.battle.danger.drawn
    handles = [spot.rect for id, spot in small.spots.items() if id.startswith("turn:")]
    assert len(handles) == 4 and placing.spot_rect(shot.points[-1], 34).collidelist(handles) < 0


def test_the_play_command_opens_on_the_whole_lane(small, monkeypatch):
    monkeypatch.setattr("game.client.window.launch", lambda start: start(small.app))
    assert CliRunner().invoke(app, ["play", "dead-mans-bend", "--seed", "12"]).exit_code == 0
    small.settle()
    assert small.app.canvas.rect.contains(small.camera.rect((*small.mode.lane.stops[-1].at, 2, 2)))
