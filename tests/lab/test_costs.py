import json
from dataclasses import replace

import numpy as np
import pytest

from game import lab
from game.lab import Decider, costs
from game.lab.deciders import decider
from game.lab.tally import ROW, Tally, Toll
from game.rules.space.grid import Box
from game.rules.turns.sides import Goal, Side
from tests.rules.table import Table, archer, bram, jackal, mule, open_ground, thug, vex

from .test_command import sim

HUNT = Side("Us", Goal(disable=True)), Side("Them", Goal(disable=True))
RACE = Side("Us", Goal(reach="exit")), Side("Them", Goal(disable=True))


def finish(table, *moves):
    for move in moves:
        table.play(move)
    while not table.state.result:
        table.play("end")
    return table.game


def duel(*others, sides=HUNT, hull=None, **options):
    quarry = mule(design="skirmisher", side="Them", **({"hp": hull} if hull else {}))
    board = open_ground(zones={"exit": Box(2, 4, 2, 1)}) if sides is RACE else None
    crews = vex(side="Us"), bram(side="Them", hp=5), thug(at=(50, 25), side="Them")
    return Table(*others, jackal(side="Us"), quarry, *crews, sides=sides, board=board, **options)


def test_a_ram_that_overturns_decides_it_though_the_driver_is_then_shot():
    table = duel(archer(side="Us"))
    moves = "end", "ram 60 | ram=6 save=1", "end", "end", "end", "attack Bram | attack=19 damage=9"
    assert decider(finish(table, *moves)) is Decider.RAM


def test_a_driver_is_shot():
    game = finish(duel(archer(side="Us")), "attack Bram | attack=19 damage=9")
    assert decider(game) is Decider.CREW_SHOT


def test_a_breakdown_goes_to_what_did_the_most_damage():
    moves = (
        "end",
        "ram 60 | ram=36 save=20 mishap=20",
        "end",
        "end",
        "end",
        "attack Mule | attack=19 damage=10",
    )
    game = finish(duel(archer(side="Us"), hull=25), *moves)
    assert (game.state.machines["Mule"].hp, decider(game)) == (0, Decider.RAM)


def test_a_rollover_in_a_turn_is_a_failed_check():
    table = Table(jackal(side="Us"), vex(side="Us", dex=1), thug(at=(50, 25), side="Them"), sides=HUNT)
    assert decider(finish(table, "segment", "segment", "turn left 90 | control=1")) is Decider.FAILED_CHECK


def test_a_runner_that_nothing_hinders_wins_by_the_race():
    assert decider(finish(duel(sides=RACE), "turn left 90", "drive 30")) is Decider.RACE


def test_a_draw_at_the_round_limit_is_the_clock():
    assert decider(finish(duel(round_limit=1))) is Decider.CLOCK


def test_one_who_is_healed_has_still_gone_down_and_only_death_saves_kill():
    table = Table(
        archer(side="Us"), thug(side="Them", hp=5, death_saves=True), sides=(Side("Us"), Side("Them"))
    )
    tally = Tally()
    tally.count(finish(table, "attack Thug | attack=19 damage=9"))
    assert set(tally.costs) == {("Them", Toll.DOWN), ("Them", Toll.DYING)}

    table = duel(archer(side="Us"), round_limit=1)
    tally = Tally()
    tally.count(finish(table, "attack Bram | attack=19 damage=9", "gm heal Bram 5"))
    assert (set(tally.costs), dict(tally.downs)) == ({("Them", Toll.DOWN)}, {"Bram": 1})


def test_in_a_brawl_a_side_goes_down_when_it_loses(brawl):
    found = json.loads(sim(brawl, "--json", "--seed", 1, "--games", 30).stdout)
    assert found["any_down"]["Reds"]["value"] == found["wins"]["Blues"] / 30 > 0
    assert found["any_dead"]["Reds"]["value"] == 0
    assert found["decided_by"]["fight"]["winners"] == found["wins"] | {"draw": 0}
    assert found["decided_by"]["clock"]["value"] == found["draws"] / 30


def test_every_side_is_tried_in_its_other_styles(brawl):
    found = json.loads(sim(brawl, "--json", "--all-styles", "--style", "Reds=reckless").stdout)
    names = [each["name"] for each in found["variants"]]
    assert names == ["Reds cautious", "Reds balanced", "Blues cautious", "Blues reckless"]
    assert found["variants"][2]["styles"] == {"Reds": "reckless", "Blues": "cautious"}


@pytest.mark.parametrize(
    ("before", "after", "warns"), [(100, 170, True), (100, 115, False), (129, 131, False)]
)
def test_the_warning_needs_another_verdict_and_a_clear_difference(brawl, before, after, warns):
    def report(wins):
        rows = np.zeros(200, ROW)
        rows["winner"][wins:] = 1
        return lab.Report(replace(lab.open_trial(brawl), name="Reds reckless"), 1, rows, Tally(), 0)

    baseline = report(before)
    verdict = costs.on_styles(lab.StyleCheck(baseline, [lab.Contrast(baseline, report(after))], "Reds"))
    assert (verdict.title == "The verdict changes with style") == warns
    assert ("Reds reckless" in verdict.reason) == warns
