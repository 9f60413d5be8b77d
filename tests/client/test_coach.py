"""Hint, Compare, the review and the drills, by mouse and keys."""

import time

import pygame
import pytest
import tomli_w
from scenes import CAST, played

from game.client.battle.console import Console
from game.client.battle.director import Director
from game.client.battle.screen import Battle
from game.client.coach.drills import Drills
from game.client.coach.review import ReviewScreen
from game.client.coach.score import DrillScore
from game.files.library import open_game
from game.files.saving.saves import recent_saves
from game.match.match import Match
from game.match.seats import SOLO
from game.processes import Pool
from game.rules.commands import Drive, End, GmCondition, Steer
from game.rules.driving.helm import TurnKind
from game.rules.units.stats import Condition
from game.school.drills import stars
from tests.school.test_finding import chase, rammed, second_round

CAREFUL_DRILL = 4


@pytest.fixture(scope="module")
def thinker():
    with Pool(1) as pool:
        yield pool


@pytest.fixture
def player(player, thinker, monkeypatch):
    """One worker process serves every test, since starting it takes longer than they do."""
    monkeypatch.setattr(player.app, "thinker", lambda: thinker)
    return player


def corner(goal=None, zone=(10, 39, 2, 1)):
    """50 ft to a corner and 190 ft beyond it: a careful turn and then Full Tilt."""
    return tomli_w.dumps(
        {
            "map": {
                "grid": "\n".join(["." * 12] * 2 + ["#" * 10 + ".."] * 38),
                "zones": {"exit": zone},
            },
            "sides": [{"name": "Blue", "goal": goal or {"reach": "exit"}}],
            "machines": [{"name": "Jackal", **CAST["Jackal"], "at": [0, 0]}],
            "creatures": [{"name": "Vex", **CAST["Vex"]}],
        }
    )


def until(player, done):
    deadline = time.monotonic() + 30
    while not done():
        assert time.monotonic() < deadline
        time.sleep(0.005)
        player.wait()
    player.wait()


def ask(player, offer):
    player.click(f"offer:{offer}")
    until(player, lambda: player.mode.advice)


def test_hints_alone_win_the_race_and_the_review_finds_no_fault(player):
    player.play(corner())
    zoom = player.camera.cell
    ask(player, "hint")
    player.click("coach:play")
    assert played(player) == [Drive(50), Steer(90), Drive(10)]
    ask(player, "hint")
    player.key(pygame.K_SPACE)
    assert played(player)[-1] == End()
    ask(player, "hint")
    assert player.camera.cell < zoom
    player.click("coach:play")
    player.settle()
    assert player.camera.cell == zoom
    player.settle()
    player.click("result:Review")
    until(player, lambda: player.screen.review)
    assert (player.screen.review.result, player.screen.review.lost) == (2, 0)


def test_a_hint_starts_from_the_present_moment_and_escape_puts_it_away(player):
    player.play(corner())
    player.key(pygame.K_1)
    player.key(pygame.K_2)
    player.key(pygame.K_n)
    until(player, lambda: player.mode.advice)
    assert player.mode.chosen.turn is TurnKind.FAST
    player.key(pygame.K_ESCAPE)
    assert player.mode.name == "drive" and "coach:play" not in player.spots


def test_compare_plays_whichever_line_is_picked_and_the_review_says_what_it_cost(player):
    player.play(corner())
    ask(player, "compare")
    assert {"option:careful", "option:fast", "option:straight"} <= player.spots.keys()
    player.click("option:fast")
    player.key(pygame.K_TAB)
    player.click("coach:play")
    player.click("end")
    player.click("end")
    assert played(player) == [Drive(50), End(), End()]
    player.key(pygame.K_ESCAPE)
    player.click("pause:Review the driving")
    until(player, lambda: player.screen.review)
    assert isinstance(player.screen, ReviewScreen) and player.screen.turn.lost == 1
    player.click("review:next")
    assert player.screen.turn.round == 2
    player.key(pygame.K_LEFT)
    assert player.screen.turn.round == 1
    player.click("review:back")
    assert player.screen is player.battle and len(played(player)) == 3


def test_a_lost_chase_says_on_the_result_which_move_lost_it_and_the_review_shows_it(player):
    table = chase()
    finding = rammed(table, "drive 60; end")
    player.app.go.play(table.game)
    player.settle()
    rematch = player.spots["result:Rematch"].rect
    until(player, lambda: "result:finding" in player.spots)
    assert all(each in player.words for each in (finding.title, finding.why, finding.instead))
    assert player.spots["result:Rematch"].rect == rematch
    player.click("result:finding")
    until(player, lambda: player.screen.review)
    player.settle()
    assert all(
        each in player.words for each in (finding.title, "Mule can ram", "Straight · out of ram reach")
    )
    player.click("review:next")
    player.click("review:finding")
    assert player.screen.number == finding.turn


def test_compare_draws_the_ram_that_the_picked_line_lays_open(player):
    player.app.go.play(second_round())
    player.settle()
    ask(player, "compare")
    assert not player.battle.danger.outlook.rams and "out of Iron Mule’s reach" in player.words
    player.click("option:careful")
    assert [ram.by for ram in player.battle.danger.outlook.rams] == ["Iron Mule"]


def test_with_no_zone_the_coach_says_so(player):
    player.play(corner({"survive": 5}))
    ask(player, "compare")
    assert "Jackal has no zone to reach" in player.hint
    player.click("tool:menu")
    player.click("pause:Review the driving")
    until(player, lambda: "answer:OK" in player.spots)
    assert player.screen.title == "Nothing to review"


def test_a_battle_can_do_without_the_coach(player):
    player.app.open(
        Battle(player.app, Director(Console(player.app, Match(open_game("dead-mans-bend")), SOLO)))
    )
    player.key(pygame.K_n)
    assert "offer:hint" not in player.spots and player.mode.name == "drive"


def test_in_the_reach_overlay_a_click_deep_in_the_zone_drives_to_its_edge(player):
    player.play(corner(zone=(10, 2, 2, 8)))
    player.click("offer:reach")
    player.settle()
    player.click((11, 7))
    assert player.state.result.winner == "Blue"


def drive_all(player):
    for _ in range(3):
        player.key(pygame.K_w, pygame.KMOD_SHIFT)
    player.key(pygame.K_SPACE)


def drive_the_drill(player):
    """The first turn as the drill's answer has it, and then straight on."""
    approach, steer, _ = player.battle.director.drill.options[0].route.commands
    for _ in range(approach.feet // 5):
        player.key(pygame.K_w)
    player.click(f"turn:{'right' if steer.degrees > 0 else 'left'}-{abs(steer.degrees)}")
    while not player.state.result:
        drive_all(player)
        if not player.state.result:
            player.click("end")
    player.settle()
    until(player, lambda: isinstance(player.screen, DrillScore) and player.screen.review)
    return stars(player.screen.review.lost)


def test_a_drill_is_scored_tried_again_and_left_with_nothing_saved(player):
    player.app.open(Drills(player.app, CAREFUL_DRILL))
    until(player, lambda: isinstance(player.screen, Battle))
    assert "offer:hint" not in player.spots
    player.click("end")
    assert drive_the_drill(player) == 1
    player.click("drill:Try again")
    assert drive_the_drill(player) == 3
    player.click("drill:Next drill")
    until(player, lambda: isinstance(player.screen, Battle))
    assert player.battle.director.drill.number == CAREFUL_DRILL + 1
    player.click("offer:quit")
    assert len(player.app.screens) == 1 and not recent_saves()


def test_a_drills_best_stars_are_remembered_and_the_next_launch_goes_on_from_it(player):
    player.app.open(Drills(player.app, CAREFUL_DRILL))
    until(player, lambda: isinstance(player.screen, Battle))
    drive_the_drill(player)
    player.click("drill:Try again")
    player.click("end")
    assert drive_the_drill(player) == 1
    del player.app.progress
    assert player.app.progress.stars == {CAREFUL_DRILL: 3}
    assert Drills(player.app).number == CAREFUL_DRILL + 1


@pytest.mark.parametrize("size", [(1366, 768), (1920, 1080)])
def test_hint_and_compare_keep_their_places_when_more_is_on_offer(player, size):
    player = type(player)(player.folder, size)
    player.play(corner())
    places = [player.spots[name].rect for name in ("offer:hint", "offer:compare")]
    player.battle.console.act((GmCondition("Vex", Condition.PRONE, True),))
    player.settle()
    assert [player.spots[name].rect for name in ("offer:hint", "offer:compare")] == places
    strip = [spot.rect for name, spot in player.spots.items() if name.startswith(("offer:", "more"))]
    assert "offer:stand-up" in player.spots and all(len(each.collidelistall(strip)) == 1 for each in strip)


def test_compare_gives_the_gap_between_lines_in_rounds(player):
    player.play(corner())
    ask(player, "compare")
    assert {"Gives away", "nothing", "0.44 rounds", "1 round"} <= {
        text for text, _ in player.app.canvas.texts
    }
    assert "Careful turn beats Fast turn. The risk costs more than it can gain." in player.words
    player.click("option:straight")
    assert "Careful turn beats Straight. The best line gains 10 ft more." in player.words
