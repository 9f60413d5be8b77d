"""Lessons as files, and the judging of their steps."""

import re
import shutil
from pathlib import Path

import pytest
from typer.testing import CliRunner

from game.cli import app
from game.files.content.loading import load_catalogue
from game.files.errors import FileError
from game.files.lessons import Facts, LessonStep, read_lesson
from game.rules.danger.next_turns import Enemies
from game.rules.danger.rams import Rams
from game.rules.driving.course import Course
from game.rules.driving.reach import reach
from game.rules.space.grid import Box
from game.school.rehearsal import begin
from game.school.sitting import Sitting
from game.school.syllabus import BASICS, basics, bundled_lessons, load_lesson, progress_id
from game.school.tips import TAUGHT

MANUAL = (Path(__file__).parents[2] / "docs" / "lessons.md").read_text(encoding="utf-8")
EXAMPLE = re.search(r"```toml\n(.*?)```", MANUAL, re.DOTALL)[1]
CATALOGUE = load_catalogue()
LESSONS = {progress_id(path): load_lesson(path, CATALOGUE) for path in bundled_lessons()}


def written(folder, old="", new=""):
    assert old in EXAMPLE
    path = folder / "mud.toml"
    path.write_text(EXAMPLE.replace(old, new, 1), encoding="utf-8")
    return path


def test_the_manuals_example_is_checked_and_played(tmp_path):
    assert "a lesson of 2 steps" in CliRunner().invoke(app, ["check", str(written(tmp_path))]).output
    sitting = Sitting(load_lesson(written(tmp_path), CATALOGUE))
    sitting.attempt.follow(["drive 20", "drive 45"])
    sitting.judge()
    sitting.go_to(1)
    assert sitting.attempt.state.machines["Jackal"].at == (14, 2)
    sitting.answer(sitting.step.answers[0])
    assert sitting.is_finished


def test_the_manual_names_every_key():
    assert [key for key in (*LessonStep.file_keys(), *Facts.file_keys()) if f"`{key}" not in MANUAL] == []


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("hint =", "hnit =", 'steps #1: unknown key "hnit"; did you mean "hint"?'),
        ('["drive 60"]', '["drive 20"]', "steps #1, solution: these moves do not meet the goal"),
        ('["drive 60"]', '["drive 60", "fly"]', 'steps #1, solution #2: unknown move "fly"'),
        ('["drive 60"]', '["drive 500"]', "steps #1, solution #1: "),
        ("[14, 1, 3, 4]", "[1, 1, 3, 4]", "steps #1, goal: it is met before any move is made"),
        ("[14, 1, 3, 4]", "[30, 1, 3, 4]", "steps #1, goal, reach: [30, 1, 3, 4] is not within the map"),
        ('when = { spent = "action" }', 'when = { rammed = "Jakal" }', 'did you mean "Jackal"?'),
        ('when = { spent = "action" }', "when = {}", "names no fact"),
        ("hint =", "dice = { contrl = 3 }\nhint =", 'steps #1, dice: unknown roll "contrl"'),
        ("hint =", "place = { Jackal = [1, 0] }\nhint =", 'steps #1, place, machines "Jackal", at'),
        ("hint =", 'setup = ["load"]\nhint =', "steps #1, setup #1: "),
        ("hint =", "carry_on = true\nhint =", "the first step has nothing to carry on from"),
        ("right = true, ", "", "steps #2: mark at least one"),
        ("square = [14, 2.5], ", "", 'give either "control" or "square"'),
    ],
)
def test_a_broken_lesson_gets_one_message_with_its_file_place_and_cause(tmp_path, old, new, message):
    with pytest.raises(FileError) as raised:
        load_lesson(written(tmp_path, old, new), CATALOGUE)
    assert "mud.toml: " in str(raised.value) and message in str(raised.value)


def test_check_plays_the_solutions(tmp_path):
    path = written(tmp_path, '["drive 60"]', '["drive 20"]')
    assert CliRunner().invoke(app, ["check", str(path)]).exit_code


@pytest.mark.parametrize(("name", "number"), [("careful-turn", 2), ("order", 3), ("drift-rig", 0)])
def test_every_line_that_comes_to_the_goal_passes_and_none_is_given_up_on_the_way(name, number):
    lesson = LESSONS[name]
    state, goal = begin(lesson, number).state, Box(*lesson.steps[number].goal[0].reach)
    found = reach(Course(state, state.actor))
    lines = [line for at in found if goal.approaches(2).holds(at) for line in found[at].values()]
    assert len(lines) > 5
    for line in lines:
        if name == "careful-turn" and line.risk:
            continue
        attempt = begin(lesson, number)
        for command in line.commands:
            assert attempt.verdict() is None
            attempt.play(command)
        assert attempt.verdict().passed


def test_a_fixed_roll_that_the_dice_cannot_show_becomes_the_nearest_that_they_can():
    attempt = begin(LESSONS["ramming"], 1)
    attempt.step = attempt.step.model_copy(update={"dice": {"ram": 1, "save": 1}})
    attempt.follow(["ram 105"])
    assert attempt.state.machines["Iron Mule"].hp == 90


def test_a_step_that_cannot_be_done_from_where_the_last_ended_starts_from_its_solution():
    sitting = Sitting(LESSONS["careful-turn"])
    sitting.attempt.follow(["turn right 90", "drive 50"])
    sitting.judge()
    sitting.go_to(1)
    assert sitting.is_playing and sitting.attempt.state.machines["Jackal"].at == (44, 10)


def test_a_pupil_who_has_turned_early_is_given_the_turn_back():
    sitting = Sitting(LESSONS["fast-turn"])
    sitting.attempt.follow(["drive 70", "turn right 90"])
    sitting.judge()
    assert sitting.has_passed
    sitting.go_to(1)
    assert not sitting.attempt.state.turn.spent.turned


def test_each_step_says_at_most_two_sentences():
    says = [step.say for lesson in LESSONS.values() for step in lesson.steps]
    assert [say for say in says if len(re.findall(r"[.?](?: |$)", say)) > 2] == []


def test_the_basics_can_be_read_and_clicked_in_fifteen_minutes():
    steps = [step for lesson in list(LESSONS.values())[:BASICS] for step in lesson.steps]
    texts = [text for step in steps for text in (step.say, step.done, *(each.text for each in step.answers))]
    words, clicks = len(" ".join(texts).split()), sum(len(step.solution) + 1 for step in steps)
    assert words / 200 + clicks * 4 / 60 < 15


@pytest.mark.parametrize("number", [1, 3])
def test_the_danger_lesson_passes_just_the_lines_that_nothing_can_ram(number):
    lesson = LESSONS["danger"]
    state = begin(lesson, number).state
    rams, verdicts = Rams(Enemies(state, state.actor)), set()
    lines = [line for there in reach(Course(state, state.actor)).values() for line in there.values()]
    for line in lines[::9]:
        attempt = begin(lesson, number)
        for command in line.commands:
            attempt.play(command, {("control", None): 20})
        verdict = attempt.verdict()
        verdicts.add(passed := bool(verdict and verdict.passed))
        assert passed == (not rams.at(line.end.at))
    assert verdicts == {True, False}


def test_no_careful_turn_gets_out_of_reach_at_the_danger_lesson_s_bend():
    for number in (2, 3):
        state = begin(LESSONS["danger"], number).state
        rams, found = Rams(Enemies(state, state.actor)), reach(Course(state, state.actor))
        assert all(rams.at(at) for at in found if any(not line.risk for line in found[at].values()))


def test_rams_and_danger_are_among_the_basics_and_every_taught_tip_has_its_lesson():
    assert {"ramming", "danger"} <= basics() and TAUGHT.keys() <= LESSONS.keys()


def test_a_lessons_text_follows_its_house_rules(tmp_path):
    original = next(path for path in bundled_lessons() if "fast-turn" in path.name)
    shutil.copytree(original.parent / "boards", tmp_path / "boards")
    path = tmp_path / "harder.toml"
    text = original.read_text(encoding="utf-8").replace("The die showed", "{Vex} saw")
    path.write_text(f"{text}\n[rules]\nfast_turn_dc = 14\n", encoding="utf-8")
    said = repr(read_lesson(path, CATALOGUE).steps)
    assert all(each in said for each in ("a DC 14 check", "A roll of 9", "60% of the time", "{Vex} saw"))
    assert "DC 12" not in said


def test_no_bundled_lesson_has_a_blank_left():
    assert not re.findall(r"\{\w+}", repr([lesson.steps for lesson in LESSONS.values()]))
