"""The coach with an enemy on the board: its advice, and what it says lost a game.

Mule is a Hauler behind Jackal in a corridor, where it can ram as far as three of its segments.
"""

import json
from dataclasses import replace

import pytest
from typer.testing import CliRunner

from game.bot import decide
from game.cli import app
from game.files.library import open_game
from game.files.saving.saves import write_save
from game.match.match import Match
from game.match.seats import GAME_MASTER
from game.rules.commands import Drive, End, GmPlayer
from game.rules.danger.next_turns import Enemies
from game.rules.danger.rams import Rams
from game.rules.driving.helm import TurnKind
from game.rules.game import Game
from game.rules.space.board import Board
from game.rules.space.grid import Box
from game.rules.turns.sides import Goal, Side
from game.rules.units.players import Player
from game.school import coach_words as words
from game.school.coach import advise
from game.school.coach_finding import debrief, peoples_loss
from game.school.coach_review import review
from game.view.view import View
from tests.rules.table import Table, archer, bram, jackal, mule, rider, vex
from tests.school.test_coach import FAST, corner, corridor

EXIT = Goal("exit")
RED = Side("Red", Goal(disable=True), Player.COMPUTER)


def chase(board=None, at=(6, 0), behind=(0, 0), goal=EXIT):
    units = jackal(at=at, side="Blue"), vex(side="Blue")
    units += mule("all-terrain-treads", at=behind, side="Red"), bram(side="Red")
    return Table(*units, board=board or straight(), sides=(Side("Blue", goal), RED))


def straight():
    return Board(("." * 100,) * 3, zones={"exit": Box(99, 0, 1, 3)})


def rammed(table, moves):
    """Mule takes the line that threatens Jackal after some moves, and the game is played out."""
    state = table.play(moves).state
    (ram,) = Rams(Enemies(state, state.creatures["Vex"])).at(table["Jackal"].at)
    for command in ram.line.commands:
        table.game.play(command, {("save", None): 1, ("control", None): 20, ("mishap", None): 20})
    return ended(table)


def ended(table):
    while not table.state.result:
        table.play("end")
    return peoples_loss(table.game)


def second_round():
    """Dead Man's Bend, where the fastest line round the first corner stops in Iron Mule's reach."""
    game = open_game("dead-mans-bend", seed=1)
    game.play(Drive(180))
    game.play(End())
    while game.state.round < 2:
        game.play(decide(game.state).command)
    return game


def test_the_hint_gives_up_pace_to_keep_out_of_reach_and_says_so():
    advice = advise(second_round().state)
    best, fastest = advice.options[0], advice.fastest
    assert [ram.machine for ram in fastest.route.peril.rams] == ["Iron Mule"]
    assert not best.route.peril.rams and best.rounds > fastest.rounds
    price = words.rounds_text(round(best.rounds, 2) - round(fastest.rounds, 2))
    assert f"out of Iron Mule’s reach; finishes {price} later on average." in words.reason(advice)
    assert "It stops out of Iron Mule’s reach" in words.comparison(best, advice.options[1])


def test_following_the_hint_is_never_a_fault_though_it_is_slower():
    game = second_round()
    for command in (*advise(game.state).options[0].route.commands, End()):
        game.play(command, {("control", None): 20})
    turn = review(game, "Jackal").turns[1]
    assert turn.lost and not turn.regret and turn.better is None


def test_the_hint_does_not_hide_until_the_rounds_run_out():
    state = second_round().state
    advice = advise(replace(state, round_limit=state.round + 4))
    assert advice.options[0] == advice.fastest


def test_the_danger_of_each_line_is_the_core_s():
    state = second_round().state
    for option in advise(state).options:
        assert set(option.route.peril.rams) == set(
            Rams(Enemies(state, state.actor)).at(option.route.path[-1])
        )


def test_a_line_that_finishes_has_no_danger():
    best = advise(chase(at=(96, 0), behind=(90, 0)).state).options[0]
    assert (best.rounds, best.route.peril.rounds, words.threats(best.route)) == (1, 0, "")


def test_a_turn_spent_overturned_says_that_the_rig_could_be_righted():
    table = chase().play("gm condition Jackal overturned; end")
    (turn,) = review(table.game, "Jackal").turns
    assert "Nothing to drive. Jackal is overturned. 2 on foot can right it" in words.verdict(turn)


def test_a_stop_in_reach_is_named_with_a_line_that_is_out_of_it():
    table = chase()
    finding = rammed(table, "drive 60; end")
    assert finding.title == "Your move in round 1 lost the game"
    assert "Jackal stopped where Mule could ram it" in finding.why and "overturned Jackal" in finding.why
    assert finding.better.route.commands == (Drive(180),)
    assert "drives 120 ft farther, out of Mule’s reach" in finding.instead
    turn = debrief(table.game).reviews[0].turns[finding.turn]
    assert "Mule can ram" in words.summary(turn.driven) and "Mule could ram" in words.verdict(turn)


def test_with_no_way_out_the_turn_that_let_them_catch_up_is_named():
    # Rubble halves Jackal's pace, and not that of Mule's treads.
    table = chase(Board(("r" * 100,) * 3, zones={"exit": Box(99, 0, 1, 3)}), at=(31, 0))
    finding = rammed(table, "end; drive 130; end; drive 90; end")
    assert finding.title == "The costliest move was in round 1" and finding.turn == 0
    assert "no line was out of ram reach" in finding.why and "had given away" in finding.why


def test_the_best_gamble_that_fails_is_bad_luck_and_no_better_move_is_claimed():
    game = second_round()
    for command in advise(game.state).options[0].route.commands[:2]:
        game.play(command, {("control", None): 1})
    while not game.state.result:
        state = game.state
        command = decide(state).command if state.actor.name == "Brakka" else End()
        game.play(command, {("save", None): 1})
    finding = peoples_loss(game)
    assert (finding.title, finding.better) == ("Bad luck", None)
    assert "ended in a skid, a 10% chance" in finding.why and "Iron Mule’s ram" in finding.why


def test_a_needless_gamble_that_rolls_the_rig_is_to_blame():
    table = Table(
        jackal(at=(0, 0), side="Blue"),
        vex(side="Blue", dex=6),
        board=corner(50, 190),
        sides=(Side("Blue", EXIT),),
        round_limit=3,
    )
    finding = ended(table.play("drive 50; segment; turn right 90 | control=1"))
    assert finding.title == "Your move in round 1 lost the game" and "a rollover" in finding.why
    assert finding.better.route.turn is TurnKind.CAREFUL


def lone(board, limit, *others):
    units = jackal(at=(0, 0), side="Blue"), vex(side="Blue"), *others
    return Table(*units, board=board, sides=(Side("Blue", Goal("exit")),), round_limit=limit)


@pytest.mark.parametrize(
    ("board", "moves", "title", "said"),
    [
        (corridor(360), "drive 100; end; drive 180", "Too slow in round 1", "gave away 1 round."),
        (corridor(400), "drive 180; end; drive 180", "Outpaced", "gave away nothing."),
        (corner(100, 200), FAST.format(6) + "; drive 20", "Bad luck", "Round 1 ended in a wobble."),
    ],
)
def test_running_out_of_rounds_is_put_down_to_what_caused_it(board, moves, title, said):
    finding = ended(lone(board, 2).play(moves))
    assert finding.title == title and said in finding.why
    assert (finding.better is not None) == title.startswith("Too slow")


def test_an_empty_helm_is_named():
    table = lone(corridor(900), 4, rider("Dee", "Jackal", side="Blue", proficiencies=["land-vehicles"])).play(
        "drive 180; end; gm damage Vex 100"
    )
    finding = ended(table)
    assert (finding.title, finding.instead) == (
        "Nobody took the helm",
        "Better: on Dee’s turn, take the helm.",
    )


def test_a_machine_with_no_zone_is_reviewed_once_it_has_lost():
    table = chase(goal=Goal(lead=400))
    finding = rammed(table, "drive 60; end")
    assert finding.title == "Your move in round 1 lost the game" and not finding.better.route.peril.rams
    assert "rounds" not in finding.instead


def test_a_win_and_a_game_master_s_ruling_blame_no_move():
    assert peoples_loss(chase(at=(90, 0)).play("drive 40").game) is None
    assert ended(chase().play("drive 60; end; gm condition Jackal overturned")) is None


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("name", ["dead-mans-bend", "out-of-road"])
def test_no_stop_in_reach_passes_without_a_word(name, seed):
    game = Game(open_game(name).start, seed)
    while not game.state.result:
        game.play(decide(game.state).command)
    for each in debrief(game).reviews:
        for turn in (turn for turn in each.turns if turn.driven):
            rams = turn.driven.route.peril.rams
            assert (
                ("could ram" in words.verdict(turn))
                == ("can ram" in words.summary(turn.driven))
                == bool(rams)
            )


def test_the_command_reviews_a_whole_save(tmp_path, monkeypatch):
    monkeypatch.setattr("game.files.folders.user_data_path", lambda *_, **__: tmp_path / "user")
    table, save = chase(), tmp_path / "game.json"
    finding = rammed(table, "drive 60; end")
    write_save(table.game, save)
    text = CliRunner().invoke(app, ["coach", str(save)]).stdout
    assert finding.why in text and finding.instead in text
    report = json.loads(CliRunner().invoke(app, ["coach", str(save), "--json"]).stdout)
    assert (report["finding"]["round"], report["finding"]["better"]) == (1, ["drive 180"])
    assert report["danger"][0] > 0
    assert CliRunner().invoke(app, ["coach", str(save), "--machine", "Nobody"]).exit_code == 2


def test_one_who_changes_sides_and_wins_has_no_loss_to_review():
    table = chase()
    for ruling in (GmPlayer("Blue", Player.COMPUTER), GmPlayer("Red", Player.HUMAN)):
        table.game.play(ruling)
    assert rammed(table, "drive 60; end") is None
    assert View(Match(table.game), GAME_MASTER).has_won


def test_rams_that_wore_a_rig_down_are_blamed_and_not_the_last_shot():
    units = replace(jackal(at=(6, 0), side="Blue"), hp=30), vex(side="Blue")
    units += mule(at=(0, 0), side="Red"), bram(side="Red"), archer(at=(30, 2), side="Red")
    table = Table(*units, board=straight(), sides=(Side("Blue", EXIT), RED))
    table.play("drive 60; end; ram 80 | ram=40 save=20 mishap=20; end")
    finding = ended(table.play("attack Jackal | attack=19 damage=8 mishap=20"))
    assert (finding.title, finding.turn) == ("Worn down by rams", 0)
    assert "in round 1, when it could have got clear. That cost 20 of its 30 HP" in finding.why
    assert "Archer’s" in finding.why and not finding.better.route.peril.rams


def test_a_verdict_gives_its_figure_once():
    table = chase()
    rammed(table, "drive 60; end")
    assert words.verdict(debrief(table.game).reviews[0].turns[0]).count("round") == 1


def test_staying_put_is_not_called_the_fastest_line():
    advice = advise(chase().play("drive 180").state)
    assert not advice.options[0].route.commands
    assert words.reason(advice).startswith("As quick as any move")
