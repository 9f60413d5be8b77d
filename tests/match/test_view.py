"""What a seat is shown and offered."""

import subprocess
import sys
from pathlib import Path

import pytest

from game.match.match import Match, Weighing
from game.match.seats import GAME_MASTER, Forbidden, Seat
from game.rules.commands import Drive, End, GmHitPoints, Ram, Steer
from game.rules.refusal import Reason
from game.rules.turns.sides import Side
from game.view.cues import Motion
from game.view.plain import as_json
from game.view.scene import Health
from game.view.turn_sheet import Spending
from game.view.view import View
from tests.match.guest import play_through
from tests.rules.table import Table, bram, jackal, mule, vex

BLUE = Seat(frozenset(["Vex"]), frozenset(["Blue"]))


def chase(mule_hp=90, bram_hp=100):
    units = jackal(side="Blue"), vex(side="Blue"), mule(side="Red", hp=mule_hp), bram(side="Red", hp=bram_hp)
    return Match(Table(*units, sides=[Side("Blue"), Side("Red")]).game)


def test_a_whole_game_is_played_with_pygame_never_imported():
    script = """
import sys
from tests.match.guest import play_through
print(play_through("dead-mans-bend", 1)[0]["outcome"]["headline"], "pygame" in sys.modules)
"""
    done = subprocess.run(
        [sys.executable, "-c", script], cwd=Path(__file__).parents[2], capture_output=True, text=True
    )
    assert done.stdout.split()[-1:] == ["False"], done.stderr


@pytest.mark.parametrize("scenario", ["the-crucible", "stop-the-hackworth", "tollgate"])
def test_the_cues_end_at_the_scene(scenario):
    last_cued, scene = play_through(scenario, 2)
    assert last_cued == scene


def test_games_that_differ_only_in_an_enemys_numbers_look_the_same():
    def seen(match, damage):
        view = View(match, BLUE)
        match.choose(GAME_MASTER, (GmHitPoints("Bram", match.state.unit("Bram").hp - damage),))
        return as_json(
            [view.take_cues(), view.scene, view.sheet("Mule"), list(view.log()), view.prompt.offers]
        )

    assert seen(chase(), 7) == seen(chase(mule_hp=71, bram_hp=40), 22)


def test_a_seat_knows_its_own_numbers():
    view = View(chase(), BLUE)
    assert view.scene.tokens["Jackal"].health == view.sheet("Jackal").health == Health(60, 60)


def test_a_result_is_kept_from_players_until_it_is_announced():
    match = chase()
    match.withholds_results = True
    player, master = View(match, BLUE), View(match, GAME_MASTER)
    match.choose(GAME_MASTER, (GmHitPoints("Bram", 0),))
    assert master.scene.outcome.winner == "Blue"
    assert not any(cue.after.outcome for cue in player.take_cues())
    match.announce_result(GAME_MASTER)
    assert player.take_cues()[-1].after.outcome.winner == "Blue"


def test_nothing_is_offered_out_of_turn():
    match = chase()
    view = View(match, BLUE)
    assert [offer.id for offer in view.prompt.offers[:3]] == ["drive", "reach", "ram"]
    match.choose(BLUE, (End(),))
    assert view.prompt.offers == []
    with pytest.raises(Forbidden):
        view.prompt.lane()


def test_the_lane_has_a_stop_for_each_square_and_says_what_ends_it():
    prompt = View(chase(), BLUE).prompt
    lane = prompt.lane()
    assert [stop.feet for stop in lane.stops] == list(range(0, 60, 5))
    assert lane.stops[4].turning(90) == (Drive(20), Steer(90))
    assert lane.end.reason is Reason.IN_THE_WAY
    ram = prompt.ram_lane()
    assert ram.stops[ram.contact].choice == prompt.first_ram(None) == (Ram(60),)


def test_the_turn_sheet_shows_what_a_choice_would_spend():
    sheet = View(chase(), BLUE).prompt.turn((Drive(20), Steer(90)), None)
    assert [(tile.status, tile.detail) for tile in sheet.tiles] == [
        (Spending.PLANNED, "Segment 1"),
        (Spending.PLANNED, "Turn"),
        (Spending.PLANNED, "Turn"),
    ]


def test_a_move_is_cued_and_an_undo_is_a_cut():
    match = chase()
    view = View(match, GAME_MASTER)
    view.take_cues()
    match.choose(GAME_MASTER, (Drive(20), Steer(90)))
    moving = [cue for cue in view.take_cues() if cue.seconds]
    assert [(cue.motion, cue.path, cue.degrees) for cue in moving] == [
        (Motion.DRIVE, ((2, 10), (6, 10)), 0),
        (Motion.TURN, (), 90),
    ]
    match.undo(GAME_MASTER)
    assert [(cue.motion, cue.after) for cue in view.take_cues()] == [(Motion.CUT, view.scene)]


def test_only_its_own_sides_see_what_a_helmsman_weighs():
    match = chase()
    match.weighing = Weighing(None, False, 3, 45)
    assert View(match, Seat(sides=frozenset(["Blue"]))).weighed.lane.stops[3].feet == 15
    assert View(match, Seat(sides=frozenset(["Red"]))).weighed is None
