import pygame
import pytest
from scenes import ahead, card, played, scene

from game.rules.commands import Drive, End, Ram, Segment, Steer
from game.rules.driving.helm import Resource, Use
from game.rules.events import Mishapped
from game.rules.space.grid import Facing

ALONE = scene("Jackal", "Vex")


def jackal(player):
    return player.state.machines["Jackal"]


@pytest.mark.parametrize("facing", [facing.name for facing in Facing])
def test_a_click_in_the_lane_drives_there_on_any_facing(player, facing):
    player.play(scene("Jackal", "Vex", Jackal={"at": [25, 14], "facing": facing}))
    player.click(ahead(player, 35))
    assert played(player) == [Drive(35)]


def test_an_overshoot_is_trimmed_to_the_last_legal_square(player):
    player.play(scene("Jackal", "Vex", paint=[("#", 12, 0, 1, 30)]))
    player.point((20, 11))
    assert "wall" in player.hint
    player.click((20, 11))
    assert jackal(player).at == (10, 10)


def test_a_lane_that_runs_out_of_view_can_be_driven_whole_in_one_click(player):
    player.play(scene("Jackal", "Vex", Jackal={"at": [25, 0], "facing": "S"}))
    for _ in range(4):
        player.camera.zoom(1, player.camera.to_screen((26, 1)))
    player.wait()
    player.point((26, 1))
    player.click("drive:all")
    assert played(player) == [Drive(140)]


def test_a_click_beside_the_lane_does_nothing(player):
    player.play(ALONE)
    player.point(ahead(player, 60))
    player.click((12, 18))
    assert played(player) == []


def test_the_ghost_holds_still_while_the_pointer_goes_to_a_handle(player):
    player.play(ALONE)
    player.point(ahead(player, 40))
    start, end = pygame.Vector2(player.pixel(ahead(player, 40))), player.pixel("turn:right-45")
    for part in range(1, 41):
        player.post(pygame.MOUSEMOTION, pos=start.lerp(end, part / 40))
        player.wait()
    player.click("turn:right-45")
    assert played(player) == [Drive(40), Steer(45)]


def test_the_ghost_comes_back_when_the_pointer_returns_from_the_lanes_edge_to_the_rig(player):
    player.play(ALONE)
    player.point((4.2, 11.9))
    player.point((3.8, 11))
    assert player.mode.choice == ()


def test_the_ghost_follows_a_pointer_that_slides_along_the_lane(player):
    player.play(ALONE)
    start, end = pygame.Vector2(player.pixel(ahead(player, 10))), player.pixel(ahead(player, 90))
    for part in range(101):
        player.post(pygame.MOUSEMOTION, pos=start.lerp(end, part / 100) + pygame.Vector2(0, part % 3))
    player.wait()
    assert player.mode.choice == (Drive(90),)


def test_a_handle_shows_the_check_and_its_odds_before_the_roll(player):
    player.play(ALONE)
    player.point(ahead(player, 100))
    player.point("turn:left-90")
    assert "d20+5 vs DC 12" in card(player)
    assert all(odds in card(player) for odds in ("Clean 70%", "Wobble 20%", "Skid 10%", "Rollover 0%"))
    assert played(player) == []


def test_a_turn_that_is_not_allowed_says_why_and_drives_nowhere(player):
    player.play(ALONE)
    player.point(ahead(player, 150))
    player.click("turn:left-45")
    assert "Drift Rig" in player.warning
    assert played(player) == []


def test_the_player_picks_which_resource_pays(player):
    player.play(ALONE)
    player.click("pay:bonus")
    player.click(ahead(player, 20))
    spent = player.state.turn.spent
    assert (spent.movement, spent.bonus) == (None, Use.FIRST_SEGMENT)


def test_a_segment_is_committed_outright_from_the_speed_bands(player):
    player.play(ALONE)
    player.click("segment")
    player.click("pay:action")
    player.click("segment")
    assert played(player) == [Segment(), Segment(Resource.ACTION)]


def test_clicking_on_what_is_in_the_way_never_rams_it(player):
    player.play(scene("Jackal", "Vex", "Thug"))
    for _ in range(3):
        player.click((15.5, 10.5))
    assert played(player) == [Drive(55)]


def test_a_ram_is_asked_for_shown_for_both_parties_and_then_confirmed(player):
    player.play(scene("Jackal", "Vex", "Mule"))
    player.click("ram-handle")
    player.point("ram-handle")
    assert played(player) == []
    assert "mean 8.3" in card(player)
    assert "mean 7.3" in card(player)
    player.click("ram-handle")
    assert played(player) == [Ram(60)]


def test_a_double_click_on_the_ram_handle_is_no_ram(player):
    player.play(scene("Jackal", "Vex", "Mule"))
    handle = player.camera.to_board(player.spots["ram-handle"].rect.center)
    player.click(handle)
    player.click(handle)
    assert (played(player), player.mode.name) == ([], "ram")


def test_a_payer_picked_under_the_reach_overlay_is_honoured(player):
    player.play(ALONE)
    player.click("offer:reach")
    player.click("pay:action")
    player.click(ahead(player, 20))
    assert player.state.turn.spent.action is Use.FIRST_SEGMENT


def test_escape_calls_a_ram_off(player):
    player.play(scene("Jackal", "Vex", "Thug"))
    player.key(pygame.K_r)
    player.key(pygame.K_ESCAPE)
    player.click(ahead(player, 80))
    assert played(player) == [Drive(55)]


def test_the_reach_overlay_plays_a_line_with_the_facing_picked(player):
    player.play(ALONE)
    player.click("offer:reach")
    player.point((9, 14))
    first = player.mode.lines[0].facing
    player.click((9, 14), pygame.BUTTON_RIGHT)
    picked = player.mode.lines[0].facing
    player.click((9, 14))
    assert first != picked
    assert (jackal(player).at, jackal(player).facing) == ((8, 13), picked)


def test_a_line_from_the_reach_overlay_stops_at_a_mishap(player):
    player.play(scene("Jackal", "Vex", Vex={"dex": 1, "proficiency_bonus": 0}), seed=2)
    player.key(pygame.K_v)
    player.click((22, 13))
    assert isinstance(played(player)[-1], Steer)
    assert any(isinstance(event, Mishapped) for event in player.game.moves[-1].events)


def test_every_helm_move_has_a_key(player):
    player.play(scene("Jackal", "Vex", "Thug", Thug={"at": [4, 16]}))
    for key in (pygame.K_1, *[pygame.K_w] * 3, pygame.K_s, pygame.K_SPACE, pygame.K_d):
        player.key(key)
    assert played(player) == [Segment(Resource.MOVEMENT), Drive(10)]
    assert "Turn right 90°" in card(player)
    for key in (pygame.K_d, pygame.K_r, pygame.K_SPACE, pygame.K_RETURN):
        player.key(key)
    assert played(player)[2:] == [Steer(90), Ram(25), End()]


def test_holding_a_key_down_neither_confirms_a_roll_nor_ends_more_turns(player):
    player.play(ALONE)
    for key in (pygame.K_e, pygame.K_RETURN):
        for _ in range(4):
            player.post(pygame.KEYDOWN, key=key, mod=0, unicode="")
    player.wait()
    assert played(player) == [End()]


def test_a_vehicle_steers_to_any_square_and_facing(player):
    player.play(scene("Carrier", "Dee"))
    player.point((14, 17))
    while player.mode.lines[0].facing is not Facing.W:
        player.key(pygame.K_TAB)
    player.click((14, 17))
    carrier = player.state.machines["Carrier"]
    assert (carrier.at, carrier.facing) == ((12, 15), Facing.W)


def test_a_move_can_be_made_while_the_last_is_still_animating(player):
    player.play(ALONE)
    player.click(ahead(player, 60))
    assert player.stage.shown.tokens["Jackal"].box[:2] == (2, 10)
    player.click(ahead(player, 20))
    player.settle()
    assert player.stage.shown.tokens["Jackal"].box[:2] == jackal(player).at == (18, 10)


def test_handles_come_out_from_under_a_panel(player):
    player.play(ALONE)
    player.settle()
    nose = player.pixel(ahead(player, 0))
    player.drag((800, 600), (800, 600 + 665 - nose[1]), pygame.BUTTON_MIDDLE)
    player.point(ahead(player, 30))
    handles = [spot.rect for name, spot in player.spots.items() if name.startswith("turn:")]
    assert len(handles) == 4
    assert all(rect.collidelist(player.battle.hud.panels) < 0 for rect in handles)
    player.click("turn:right-90")
    assert played(player) == [Drive(30), Steer(90)]


def test_a_drift_does_not_call_the_open_segment_lost(player, monkeypatch):
    player.play(scene("Jackal", "Vex", Jackal={"components": ["drift-rig"]}))
    player.battle.console.act((Drive(125),))
    player.settle()
    details = []
    monkeypatch.setattr("game.client.board.marks.plate", lambda *said, **_: details.append(said[4]))
    player.point("turn:right-90")
    assert set(details) == {"11 squares"}
