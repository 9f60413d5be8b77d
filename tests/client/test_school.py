"""The driving school, by mouse."""

import re
import time
from dataclasses import replace
from itertools import count

import pygame
import pytest
from hands import make
from scenes import ahead, scene

from game.bot import decide
from game.client.app import App
from game.client.battle.screen import Battle
from game.client.battles import lesson_battle
from game.client.coach.drills import Drills
from game.client.coach.review import ReviewScreen
from game.client.school.page import School
from game.client.school.pointing import pointers
from game.client.school.tips import Tips
from game.client.school.tutor import Tutor
from game.client.ui.screen import Message
from game.files import folders
from game.files.content.loading import load_catalogue
from game.files.lessons import TEXT_LENGTH, Answer, LessonStep
from game.files.moves import parse_move
from game.files.progress import Progress, progress_path
from game.rules.commands import Drive
from game.rules.units.players import Style
from game.school.sitting import Sitting
from game.school.syllabus import BASICS, bundled_lessons, load_lesson, progress_id

LESSONS = {progress_id(path): path for path in bundled_lessons()}

# By lesson and step: a wrong way with words from what is said of it, and another right way.
WRONG = {
    "segments": {1: ("drive 100", "past the first segment"), 2: ("end", "second segment")},
    "careful-turn": {1: ("turn left 90", "does not face"), 3: ("turn right 90", "out of reach")},
    "fast-turn": {1: ("turn right 45", "straight on"), 2: ("dodge", "spent the action")},
    "full-tilt": {2: ("end", "Try a handle"), 3: ("end", "out of reach")},
    "order": {1: ("drive 20", "Movement paid"), 4: ("drive 95", "out of reach")},
    "mishaps": {5: ("drive 75; turn right 90", "time for a careful"), 6: ("turn right 45", "too slow")},
    "overloading": {3: ("end", "still a passenger")},
    "drift-rig": {1: ("drive 60; turn right 90", "out of reach")},
    "ramming": {1: ("attack Skiv", "pistol")},
    "danger": {
        1: ("drive 60", "stay put"),
        2: ("drive 60; end", "in Iron Mule’s reach"),
        3: ("drive 70", "comes next"),
        4: ("drive 50; turn right 90", "Get to Fast"),
    },
    "rig-or-rider": {1: ("fire Brakka", "not Iron Mule"), 3: ("fire Pim", "half cover")},
    "ready": {1: ("fire Skiv", "spent the action"), 3: ("drive 120", "into the box")},
    "wrecks": {1: ("fire Pim", "about the hull")},
    "vehicles": {2: ("drive 10", "takes the action")},
}
OTHER = {
    "segments": {1: "drive 20; drive 35", 2: "segment; drive 50"},
    "careful-turn": {2: "drive 20; drive 40", 3: "drive 10; drive 10; turn right 90; drive 30"},
    "fast-turn": {1: "drive 40 with bonus; drive 35", 3: "drive 25"},
    "full-tilt": {2: "turn left 45", 3: "drive 120; end; drive 10; turn right 90; drive 45"},
    "order": {3: "segment movement; turn right 45", 4: "drive 65; turn right 90; drive 55"},
    "mishaps": {1: "turn left 45", 5: "drive 60; end; drive 10; turn right 90; drive 40"},
    "overloading": {1: "drive 55 with action; drive 60", 3: "leave"},
    "drift-rig": {1: "drive 120; drive 15; turn right 90; drive 25"},
    "ramming": {1: "drive 20; ram 40", 2: "drive 60; ram 45"},
    "danger": {1: "end", 2: "drive 60; drive 80", 4: "drive 50; segment; turn right 90; drive 60"},
    "ready": {2: "drive 40; drive 110"},
    "vehicles": {1: "drive 50; turn right 45; turn right 45; drive 40"},
}


def begin(player, name, step=1):
    player.app.go.take_lesson(LESSONS[name])
    player.battle.director.go_to(step - 1)
    player.settle()
    return player.battle.director.sitting


def play(player, lines):
    for line in lines.split(";") if isinstance(lines, str) else lines:
        assert player.battle.director.sitting.is_playing, line
        assert pointers(player.battle.director.sitting, hinting=False), line
        command, _ = parse_move(line, player.state)
        if isinstance(command, Drive) and command.pay:
            player.click(f"pay:{command.pay}")
        make(player, command)
    let_the_computer_move(player)


def let_the_computer_move(player):
    deadline, sitting = time.monotonic() + 30, player.battle.director.sitting
    player.settle()
    while sitting.is_playing and player.state.style_of(player.state.actor):
        assert time.monotonic() < deadline
        time.sleep(0.005)
        player.settle()
    player.settle()


def rings(player):
    player.settle()
    return [ring.rect for ring in player.plugin(Tutor).rings.shown]


def is_ringed(player, control):
    return any(ring.contains(player.spots[control].rect) for ring in rings(player))


def click_in(player, ring):
    at = tuple(round(value * player.app.canvas.scale) for value in ring.center)
    player.post(pygame.MOUSEMOTION, pos=at, rel=(0, 0), buttons=(0, 0, 0))
    player.wait()
    player.drag(at, at)
    player.post(pygame.MOUSEMOTION, pos=(0, 0), rel=(0, 0), buttons=(0, 0, 0))


@pytest.mark.parametrize("name", WRONG)
def test_a_lesson_is_finished_by_mouse_after_wrong_moves_and_by_other_ways(player, name):
    player.click("school")
    player.click(f"lesson:{name}")
    sitting = player.battle.director.sitting
    for number, step in enumerate(sitting.lesson.steps, 1):
        player.settle()
        assert rings(player), number
        if number in WRONG[name]:
            before, (moves, words) = player.state, WRONG[name][number]
            play(player, moves)
            assert not sitting.verdict.passed and words in sitting.verdict.text
            player.click("lesson:again")
            assert player.state == before
        for place, answer in sorted(enumerate(step.answers, 1), key=lambda each: each[1].right):
            assert "lesson:next" not in player.spots
            player.click(f"lesson:answer-{place}")
            assert sitting.verdict.text == answer.say
        play(player, OTHER.get(name, {}).get(number, step.solution))
        assert sitting.has_passed, (number, sitting.verdict)
        player.click("lesson:next")
    assert "answer:Next lesson" in player.spots
    assert Progress.read().finished == {name}
    assert not folders.saves_folder().exists()


@pytest.mark.parametrize("name", WRONG)
def test_every_step_has_a_hint_of_its_own_and_its_rings_then_lead_to_the_goal(player, name):
    sitting = begin(player, name)
    for number, step in enumerate(sitting.lesson.steps, 1):
        assert step.hint and len(re.findall(r"[.?](?: |$)", step.say)) <= 2, number
        player.settle()
        player.click("lesson:hint")
        assert player.battle.director.hinting
        for _ in range(6):
            if sitting.is_playing:
                click_in(player, rings(player)[0])
                let_the_computer_move(player)
        for place, answer in enumerate(step.answers, 1):
            if answer.right:
                player.click(f"lesson:answer-{place}")
        assert sitting.has_passed, (number, sitting.verdict)
        player.settle()
        player.click("lesson:next")


def test_a_step_points_on_through_its_second_round_after_another_first(player):
    sitting = begin(player, "full-tilt", 3)
    play(player, "drive 130; end")
    for _ in range(3):
        if sitting.is_playing:
            click_in(player, *rings(player))
    assert sitting.has_passed


def test_a_ring_passes_to_whatever_has_to_be_clicked_next(player):
    begin(player, "careful-turn")
    player.click("offer:reach")
    assert is_ringed(player, "offer:drive")
    begin(player, "ramming")
    player.click("offer:ram")
    assert is_ringed(player, "ram-handle")
    begin(player, "order")
    assert len(rings(player)) == 1 and is_ringed(player, "pay:bonus")
    player.click("pay:bonus")
    assert rings(player) and not is_ringed(player, "pay:bonus")


def test_nothing_in_the_lane_is_written_under_a_ring(player):
    begin(player, "overloading")
    (ring,) = rings(player)
    written = [rect for text, rect in player.app.canvas.texts if re.fullmatch(r"\d+ ft", text)]
    assert written and ring.inflate(6, 6).collidelist(written) < 0


def test_a_step_with_no_hint_written_names_the_next_move_or_strikes_out_an_answer(player):
    lesson = begin(player, "careful-turn").lesson
    bare = tuple(step.model_copy(update={"hint": None}) for step in lesson.steps)
    sitting = Sitting(replace(lesson, steps=bare))
    sitting.go_to(2)
    sitting.attempt.follow(["drive 5"])
    assert sitting.hint() == "Next: Drive 15 ft."
    sitting.go_to(3)
    assert sitting.hint() == "It is not “Nothing”."


def test_the_driving_test_has_one_hint_which_gives_the_words_and_the_line(player):
    begin(player, "driving-test")
    assert [each for each in player.spots if each.endswith(":hint")] == ["offer:hint"]
    low = player.spots["lesson:skip"].rect.y
    player.click("offer:hint")
    assert player.mode.name == "hint" and player.spots["lesson:skip"].rect.y > low


@pytest.mark.parametrize(
    ("name", "step", "headline"),
    [
        ("segments", 1, "Well done"),
        ("full-tilt", 2, "What happened"),
        ("mishaps", 2, "What happened"),
        ("mishaps", 4, "What happened"),
        ("rig-or-rider", 1, "What happened"),
        ("rig-or-rider", 2, "What happened"),
        ("rig-or-rider", 3, "Well done"),
        ("wrecks", 4, "Well done"),
    ],
)
def test_a_setback_that_a_step_asks_for_is_not_praised(player, name, step, headline):
    sitting = begin(player, name, step)
    play(player, sitting.step.solution)
    assert sitting.headline == headline


def test_answers_hold_still_when_a_wrong_one_is_explained_or_a_hint_is_given(player):
    begin(player, "careful-turn", 4)
    place = player.spots["lesson:answer-2"].rect
    for control in ("lesson:answer-1", "lesson:hint"):
        player.click(control)
        assert player.spots["lesson:answer-2"].rect == place


def test_the_lane_speaks_of_handles_only_while_a_turn_is_open(player):
    assert begin(player, "full-tilt") and "handle" in player.hint
    assert begin(player, "full-tilt", 2) and "handle" not in player.hint


def test_the_turn_bar_calls_the_turn_nobodys_while_the_tutor_speaks(player):
    begin(player, "segments")
    assert "your turn" in player.words
    play(player, "drive 50")
    assert "your turn" not in player.words


@pytest.mark.parametrize(("name", "hull"), [("rig-or-rider", "Iron Mule"), ("wrecks", "Whippet")])
def test_a_hull_may_be_shot_by_clicking_the_rig_and_not_its_chip(player, name, hull):
    sitting = begin(player, name)
    player.click(player.state.box(player.state.machines[hull]).centre)
    player.settle()
    assert sitting.has_passed


def test_the_log_calls_a_lessons_dice_fixed(player):
    begin(player, "mishaps")
    play(player, "turn right 90")
    assert "d20 [9] (fixed)" in str(next(player.battle.view.log())[1])


def test_the_refusal_that_a_step_asks_for_keeps_its_link_to_the_rules(player):
    begin(player, "full-tilt", 2)
    play(player, "turn right 90")
    player.wait(20)
    assert not player.warning and "hint:rules" in player.spots


def test_a_pointers_label_does_not_hide_the_rig(player):
    begin(player, "order", 4)
    play(player, "drive 50")
    labels = [ring.place for ring in player.plugin(Tutor).rings.shown if ring.place]
    assert labels and player.battle.tableau.tokens.rects["Jackal"].collidelist(labels) < 0


@pytest.mark.parametrize(
    ("name", "band"),
    [("segments", "Cruising"), ("fast-turn", "Fast"), ("full-tilt", "Full Tilt"), ("order", "Cruising")],
)
@pytest.mark.parametrize("size", [(1366, 768), (1920, 1080)])
def test_the_segment_that_a_step_is_about_is_labelled_clear_of_the_goal(player, name, band, size):
    player = type(player)(player.folder, size)
    (goal,) = begin(player, name).step.goal
    texts = player.app.canvas.texts
    plates = {
        text.partition(" · ")[0]: rect for text, rect in texts if text.startswith((f"{band} · ", "Goal"))
    }
    assert {band, "Goal"} <= plates.keys()
    assert player.camera.rect(goal.reach).collidelist([*plates.values()]) < 0


@pytest.mark.parametrize("name", ["segments", "fast-turn", "full-tilt", "order", "overloading", "drift-rig"])
def test_a_hint_does_not_move_a_ring_in_the_lane(name):
    sitting = Sitting(load_lesson(LESSONS[name], load_catalogue()))
    for number in range(len(sitting.lesson.steps)):
        sitting.go_to(number)
        plain, hinted = ({each.square for each in pointers(sitting, hinting)} for hinting in (False, True))
        assert plain - {None} <= hinted, number


def test_a_step_says_when_the_board_is_set_afresh_and_a_right_answer_stays_on_show(player):
    begin(player, "careful-turn", 2)
    assert "The board has been set afresh." not in player.words
    begin(player, "careful-turn", 3)
    assert "The board has been set afresh." in player.words
    begin(player, "careful-turn", 4)
    player.point("lesson:answer-2")
    player.click("lesson:answer-2")
    assert "Action and bonus action" in player.words and "lesson:answer-2" not in player.spots


def test_a_finished_lesson_names_the_next_that_is_not_finished(player):
    player.app.progress.finished |= LESSONS.keys() - {"ramming", "overloading"}
    begin(player, "ramming", 3)
    player.click("lesson:answer-2")
    player.click("lesson:next")
    assert "Next is “Overloaded”" in player.screen.text
    player.click("answer:Next lesson")
    assert player.battle.director.sitting.lesson.path == LESSONS["overloading"]


def test_the_longest_question_scrolls_and_leaves_its_buttons_on_the_screen(player):
    player = type(player)(player.folder, (1366, 768))
    lesson = begin(player, "careful-turn").lesson
    answers = [Answer(text="峡" * 60, say="谷" * TEXT_LENGTH, right=right) for right in (True, *[False] * 3)]
    step = LessonStep(say="砂" * TEXT_LENGTH, answers=answers)
    player.app.open(lesson_battle(player.app, replace(lesson, steps=(step,))))
    player.app.draw()
    player.point("lesson:answer-1")
    player.wheel(-20)
    player.click("lesson:answer-4")
    assert player.app.canvas.rect.contains(player.spots["lesson:hint"].rect)
    player.wheel(40)
    player.click("lesson:answer-1")
    assert player.app.canvas.rect.contains(player.spots["lesson:next"].rect)


def test_the_driving_test_has_new_dice_at_each_sitting(player):
    assert len({begin(player, "driving-test").attempt.seed for _ in range(3)}) > 1


def test_the_driving_test_is_lost_by_standing_still_and_won_by_driving(player, monkeypatch):
    seeds = count()
    monkeypatch.setattr("game.client.school.lesson.fresh_seed", lambda: next(seeds))
    assert {*WRONG, "driving-test"} == LESSONS.keys()
    sitting = begin(player, "driving-test")
    assert "offer:hint" in player.spots

    def race(choose):
        deadline = time.monotonic() + 120
        while not sitting.verdict and time.monotonic() < deadline:
            if not player.battle.view.prompt.is_open:
                time.sleep(0.005)
                player.wait(30)
            else:
                make(player, choose())
        player.settle()

    race(lambda: parse_move("end", None)[0])
    assert not sitting.verdict.passed
    player.click("lesson:review")
    assert isinstance(player.screen, ReviewScreen) and player.screen.game is sitting.attempt
    player.key(pygame.K_ESCAPE)
    player.click("lesson:again")
    for _ in range(5):
        race(lambda: decide(player.state, Style.CAUTIOUS).command)
        if sitting.verdict.passed:
            break
        player.click("lesson:again")
    player.click("lesson:next")
    assert Progress.read().finished == {"driving-test"}


def test_the_menu_invites_until_declined_and_always_lists_the_school(player):
    assert "scenario:dead-mans-bend" in player.spots
    player.click("invite:accept")
    assert isinstance(player.screen, Battle)
    player.click("lesson:leave")
    assert isinstance(player.screen, School)
    player.click("back")
    player.click("invite:decline")
    assert "invite:accept" not in player.spots
    relaunched = App(pygame.Surface((1366, 768)))
    relaunched.draw()
    assert {"school", "invite:accept"} & {spot.id for spot in relaunched.canvas.spots} == {"school"}


def test_the_invitation_goes_on_from_the_first_unfinished_lesson_and_ends_with_the_basics(player):
    player.app.progress.finished |= {"segments", "careful-turn"}
    player.click("invite:accept")
    assert player.battle.director.sitting.lesson.path == LESSONS["fast-turn"]
    player.app.progress.finished |= set(list(LESSONS)[:BASICS])
    player.app.go.back()
    player.wait()
    assert "invite:accept" not in player.spots


@pytest.mark.parametrize(("left", "is_enough"), [({"ramming"}, True), ({"ramming", "danger"}, False)])
def test_the_school_says_enough_to_play_only_once_every_basic_is_finished(player, left, is_enough):
    player.app.progress.finished |= set(list(LESSONS)[:BASICS]) - left
    begin(player, "ramming", 3)
    player.click("lesson:answer-2")
    player.click("lesson:next")
    assert ("enough to play" in player.words) == is_enough


def test_a_tip_does_not_repeat_a_finished_lesson(player):
    begin(player, "segments", 4)
    play(player, "end")
    assert Progress.read().tips_seen == {"segments"}
    player.play(scene("Jackal", "Vex"))
    player.wait()
    assert player.plugin(Tips).shown is None


def test_one_click_can_drive_and_turn(player):
    sitting = begin(player, "careful-turn", 3)
    player.point(ahead(player, 20))
    player.click("turn:right-90")
    player.settle()
    player.click(ahead(player, 25))
    assert sitting.has_passed


def test_a_hint_comes_on_request_and_the_solution_can_be_watched(player):
    sitting = begin(player, "fast-turn")
    assert "offer:hint" not in player.spots
    low = player.spots["lesson:hint"].rect.y
    player.click("lesson:hint")
    assert player.spots["lesson:hint"].rect.y > low
    player.click("lesson:show")
    player.settle()
    assert sitting.has_passed and sitting.was_shown
    player.click("lesson:restart")
    assert sitting.is_playing and not player.game.can_undo


def test_undo_takes_back_a_wrong_move_but_not_the_steps_setup(player):
    sitting = begin(player, "mishaps")
    assert player.spots["undo"].action is None
    play(player, "dodge")
    player.click("undo")
    assert sitting.is_playing and player.spots["undo"].action is None


def test_no_move_is_made_while_the_tutor_speaks_and_enter_goes_on(player):
    sitting = begin(player, "segments")
    play(player, "drive 50")
    before = player.state
    for key in (pygame.K_2, pygame.K_c, pygame.K_g):
        player.key(key)
    assert player.state is before and isinstance(player.screen, Battle)
    player.key(pygame.K_RETURN)
    assert sitting.number == 1


def test_skipping_the_last_step_does_not_finish_a_lesson(player):
    begin(player, "driving-test")
    player.click("lesson:skip")
    assert not player.app.progress.finished


def test_a_users_lessons_are_listed_and_a_broken_one_is_named(player):
    folder = folders.own_lessons_folder()
    folder.mkdir(parents=True)
    board = (folders.lessons_folder() / "boards" / "straight.toml").as_posix()
    text = LESSONS["segments"].read_text(encoding="utf-8").replace("boards/straight", board)
    (folder / "mine.toml").write_text(text, encoding="utf-8")
    (folder / "bad.toml").write_text(text.replace('"drive 50"', '"drive 5"'), encoding="utf-8")
    player.click("school")
    assert [problem.file.name for problem in player.screen.syllabus.problems] == ["bad.toml"]
    player.click("lesson:own/mine")
    assert isinstance(player.screen, Battle)
    for name, screen in (("mine.toml", Battle), ("bad.toml", Message)):
        player.app.go.back()
        player.post(pygame.DROPFILE, file=str(folder / name))
        player.wait()
        assert isinstance(player.screen, screen)
    assert "steps #1, solution" in player.screen.text


def test_unreadable_progress_stops_nothing_and_is_not_written_over(player):
    progress_path().parent.mkdir(parents=True, exist_ok=True)
    progress_path().write_text("format = 9\n")
    del player.app.progress
    player.click("school")
    player.click("school:tips")
    assert "newer" in str(player.app.progress.problem)
    assert progress_path().read_text() == "format = 9\n"


def test_the_school_leads_to_the_drills(player):
    player.click("school")
    player.click("school:drills")
    assert any(isinstance(screen, Drills) for screen in player.app.screens)
