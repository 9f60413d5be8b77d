import gc
import multiprocessing
import subprocess
import sys
from collections import Counter

import numpy as np
import pytest

from game import lab
from game.bot import Style, decide
from game.files.errors import FileError
from game.files.library import open_game
from game.files.saving.saves import read_save, write_save
from game.lab import verdicts
from game.lab.tally import NOBODY, ROW, Tally
from game.rules import events
from game.rules.commands import GmRemove, GmTurn
from game.rules.state import Ending

from .scenes import BRAWL


def figures(findings):
    return lab.as_json(findings) | {"seconds": None}


def test_one_seed_gives_one_result_on_any_number_of_processes(joust):
    alone, shared = (lab.simulate(joust, games=24, seed=5, jobs=jobs) for jobs in (1, 2))
    assert repr(figures(alone)) == repr(figures(shared))
    assert (alone.rows == shared.rows).all()


def test_neighbouring_seeds_share_no_games(brawl):
    reports = [lab.simulate(brawl, games=10, seed=seed, jobs=1) for seed in (1, 2)]
    assert len({report.outcome(n).seed for report in reports for n in range(1, 11)}) == 20


def test_a_game_of_a_batch_is_the_game_that_the_window_would_play(joust):
    report = lab.simulate(joust, games=3, seed=2, jobs=1, styles={"reds": "Reckless"})
    game = open_game(joust, report.outcome(3).seed)
    while not game.state.result:
        style = Style.RECKLESS if game.state.actor.side == "Reds" else Style.BALANCED
        game.play(decide(game.state, style).command)
    assert report.replay(3).moves == game.moves
    assert lab.replay(joust, 3, seed=2, styles={"Reds": Style.RECKLESS}).moves == game.moves
    assert report.outcome(3).result == game.state.result


def test_the_figures_are_those_of_the_games(joust):
    report = lab.simulate(joust, games=20, seed=1, jobs=1)
    games = [report.replay(number) for number in range(1, 21)]
    facts = [event for game in games for move in game.moves for event in move.events]
    winners = Counter(game.state.result.winner for game in games)
    assert (report.wins, report.draws) == ({side: winners[side] for side in ("Reds", "Blues")}, winners[None])
    assert report.rounds.value == sum(game.state.round for game in games) / 20
    assert report.turns == sum(isinstance(each, events.TurnBegan) for each in facts)
    taken = sum(each.taken for each in facts if isinstance(each, events.Hurt))
    assert sum(sum(sides.values()) for sides in report.damage.values()) == pytest.approx(taken / 20)
    assert "Ram" in report.damage
    breakdowns = sum(isinstance(each, events.BrokeDown) and each.machine == "Hyena" for each in facts)
    assert report.fates["Hyena"].troubles[lab.Trouble.BREAKDOWN] == breakdowns / 20
    assert report.fates["Ash"].survival.value == sum(game.state.unit("Ash").hp > 0 for game in games) / 20
    assert sum(crash.times for crash in report.crashes) == report.rows["crashes"].sum() > 0


def test_draws_are_counted_apart(brawl):
    report = lab.simulate(brawl, games=60, seed=1, jobs=1)
    assert min(report.draws, *report.wins.values()) > 0
    assert sum(report.rate(side).value for side in ("Reds", "Blues", None)) == pytest.approx(1)


def test_a_scenario_with_no_round_limit_is_given_one_and_says_so(written):
    walled = BRAWL.replace("round_limit = 3", "").replace("......", "..##..")
    report = lab.simulate(written(walled), games=1, seed=1, jobs=1)
    assert (report.outcome(1).result.ending, report.rounds.value) == (Ending.ROUND_LIMIT, 100)
    assert "a draw after 100 rounds" in verdicts.conditions(report)


@pytest.mark.parametrize(
    ("reds", "blues", "draws", "title"),
    [
        (500, 490, 10, "Fair"),
        (62, 38, 0, "Probably fair"),
        (32, 68, 0, "Probably favours Blues"),
        (800, 200, 0, "Favours Reds"),
        (400, 400, 200, "Too many draws"),
        (1, 0, 0, "Too few games to tell"),
    ],
)
def test_a_verdict_is_as_sure_as_its_intervals(brawl, reds, blues, draws, title):
    rows = np.zeros(reds + blues + draws, ROW)
    rows["winner"] = [0] * reds + [1] * blues + [NOBODY] * draws
    assert verdicts.fairness(lab.Report(lab.open_trial(brawl), 1, rows, Tally(), 0)).title == title


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (BRAWL.replace('side = "Blues"', 'side = "Reds"'), 'the side "Blues" is empty'),
        (BRAWL.replace("sides = [", "# ["), "there are no sides"),
    ],
)
def test_a_game_that_a_side_never_joins_is_an_error(written, text, cause):
    with pytest.raises(FileError, match=cause):
        lab.simulate(written(text), games=1)


def test_a_save_is_played_on_from_the_middle_of_its_turn(joust, tmp_path):
    game = open_game(joust, 4)
    game.play(decide(game.state).command)
    write_save(game, tmp_path / "save.json")
    report = lab.simulate(tmp_path / "save.json", games=8, seed=1, jobs=1)
    replay = report.replay(2)
    assert replay.states[1] == game.state
    assert len({report.outcome(number)[2:] for number in range(1, 9)}) > 1
    write_save(replay, tmp_path / "replay.json")
    assert read_save(tmp_path / "replay.json").state == replay.state
    with pytest.raises(FileError, match="this game is over"):
        lab.simulate(replay)


def test_a_game_is_played_on_in_the_order_that_the_game_master_left_it(joust):
    game = open_game(joust, 4)
    game.play(GmTurn(game.state.order[-1]))
    assert lab.replay(game, 1, seed=1).states[1] == game.state


def test_two_sides_play_on_when_a_third_has_been_taken_away(written):
    third = '[[creatures]]\nname = "Gil"\nside = "Greens"\nat = [3, 0]\nac = 10\nhp = 5\n'
    game = open_game(written(BRAWL.replace("sides = [", 'sides = [{ name = "Greens" }, ') + third), 1)
    game.play(GmRemove("Gil"))
    report = lab.simulate(game, games=10, seed=1, jobs=1)
    assert report.wins["Greens"] == 0 < report.wins["Reds"] + report.wins["Blues"]


def test_progress_runs_from_none_to_all(brawl):
    told = []
    lab.simulate(brawl, games=30, seed=1, jobs=1, progress=lambda *each: told.append(each))
    assert (told[0], told[-1]) == ((0, 30), (30, 30))
    assert told == sorted(told)


@pytest.mark.parametrize("jobs", [1, 2])
def test_cancelling_leaves_no_process_behind(brawl, jobs):
    before, told = set(multiprocessing.active_children()), [0]
    with pytest.raises(lab.Cancelled):
        lab.simulate(
            brawl, games=10**6, jobs=jobs, progress=lambda done, _: told.append(done), cancel=lambda: told[-1]
        )
    assert set(multiprocessing.active_children()) <= before


def test_the_lab_loads_no_window_and_no_plots_until_asked():
    check = "import sys, game.lab; assert not {'pygame', 'matplotlib', 'rich', 'pydantic'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", check], check=True)


def test_the_garbage_collector_is_back_on_after_a_cancelled_batch():
    with pytest.raises(lab.Cancelled):
        lab.simulate("dead-mans-bend", games=2, seed=1, jobs=1, cancel=lambda: True)
    assert gc.isenabled()


def test_damage_goes_under_the_power_that_dealt_it(written):
    tar = 'range = 300, save = "dex", dc = 30, damage = "1", type = "fire", effect = { ongoing = "2 acid" }'
    rebuke = 'cost = "reaction", on = "is-hurt", range = 300, damage = "3", type = "cold"'
    powers = f'powers = [{{ name = "Tar", {tar} }}, {{ name = "Spite", {rebuke} }}]\nattacks = []\n'
    creatures = "".join(
        f'[[creatures]]\nname = "{side}1"\nside = "{side}"\nat = [{x}, 0]\nac = 10\nhp = 20\n{powers}'
        for side, x in (("A", 0), ("B", 5))
    )
    text = f'[map]\ngrid = "......"\n[[sides]]\nname = "A"\n[[sides]]\nname = "B"\n{creatures}'
    damage = lab.simulate(written(text), games=2, seed=1, jobs=1).tally.damage
    assert {source for source, _, _ in damage} == {"Tar", "Spite"}
    assert damage["Spite", "A1", "B1"] % 3 == 0 and damage["Tar", None, "B1"] > 0
