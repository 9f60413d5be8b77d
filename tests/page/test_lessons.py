"""Learning to drive while one waits, by a page's messages alone."""

import pytest

from game.match.match import Match
from game.match.seats import GAME_MASTER, Seat
from game.rules.commands import End
from game.rules.turns.sides import Side
from tests.page.guest import Guest
from tests.rules.table import Table, bram, jackal, mule, vex

# For each step, its drives as (feet, degrees of turn), None to end the turn, or the answer to pick.
WAY_THROUGH = [
    *([(50, 0)], [(55, 0)], [(60, 0)], [None]),
    *([(0, 90)], [(50, 0)], [(20, 90), (25, 0)], "Action and bonus action"),
    *([(70, 0)], [(0, 90)], [(35, 0)], "Action and a DC 12 check"),
    *([(135, 0)], [(0, 90)], [(135, 0), None, (0, 90), (50, 0)], "The action is spent"),
]


@pytest.fixture
def match():
    units = jackal(side="Blue"), mule(side="Red"), bram(side="Red"), vex(side="Blue")
    return Match(Table(*units, sides=[Side("Blue"), Side("Red")]).game)


@pytest.fixture
def pupil(match):
    guest = Guest(match, Seat(frozenset(["Vex"]), frozenset(["Blue"])))
    guest.ask("lesson", act="open")
    return guest


def drive(pupil, feet, degrees):
    draft = pupil.draft(offer="drive", step=feet // 5, turn=degrees)
    if draft["choice"]:
        pupil.confirm(draft)


def test_every_lesson_can_be_passed_and_leaves_the_game_alone(match, pupil):
    for step in WAY_THROUGH:
        lesson = pupil.state["lesson"]
        assert not lesson["has_passed"]
        assert not any(word in lesson["say"].lower() for word in ("click", "mouse", "handle"))
        if isinstance(step, str):
            assert "spent" in [each["status"] for each in lesson["tiles"]]
            pupil.ask("lesson", act="answer", answer=lesson["answers"].index(step))
        else:
            for move in step:
                drive(pupil, *move) if move else pupil.end_turn()
        assert pupil.state["lesson"]["has_passed"], step
        if not pupil.state["lesson"]["is_finished"]:
            pupil.ask("lesson", act="next")
    assert pupil.state["lesson"]["is_finished"]
    assert len(match.game.moves) == 1


def test_a_slip_is_explained_and_can_be_tried_again(pupil):
    drive(pupil, 100, 0)
    assert "past the first segment" in pupil.state["lesson"]["verdict"]["text"]
    assert pupil.state["draft"] is None
    pupil.ask("lesson", act="again")
    drive(pupil, 50, 0)
    assert pupil.state["lesson"]["has_passed"]


def test_a_turn_breaks_off_the_lesson_which_is_taken_up_where_it_was(match, pupil):
    drive(pupil, 50, 0)
    pupil.ask("lesson", act="next")
    step, late = pupil.state["lesson"]["say"], pupil.draft(offer="drive", step=3)
    revision = pupil.state["revision"]
    match.choose(GAME_MASTER, (End(),))
    pupil.listen()
    assert (pupil.state["lesson"], pupil.state["heading"]) == (None, "Your turn, Vex")
    assert pupil.send("choose", revision=revision, choice=late["choice"])[0]["type"] == "stale"
    assert pupil.ask("lesson", act="open")[0]["type"] == "refused"
    pupil.end_turn()
    pupil.ask("lesson", act="open")
    assert pupil.state["lesson"]["say"] == step
