"""A verdict says so when a creature was played without some of its abilities."""

import json

from game import lab
from game.files.content import garage
from game.files.imports import read_bestiary
from game.lab import verdicts
from game.lab.plots import poster
from tests.files.monsters import database, write

from .scenes import BRAWL, JOUST
from .test_command import sim

CLOAKED = BRAWL + 'left_out = ["Traits: Dust Cloak"]\n'
CAVEAT = "Your table's odds may differ, as abilities are left out of Bo."


def test_the_command_says_so_under_its_verdict_and_in_json(written):
    path = written(CLOAKED)
    assert sim(path, "--seed", 1).stdout.splitlines()[3] == CAVEAT
    assert json.loads(sim(path, "--json").stdout)["left_out"] == {"Bo": ["Traits: Dust Cloak"]}


def test_the_report_and_its_plot_say_so(written):
    report = lab.simulate(written(CLOAKED), games=2, jobs=1)
    assert report.left_out == {"Bo": ("Traits: Dust Cloak",)}
    assert "abilities left out of ['Bo']" in repr(report)
    assert CAVEAT in [text.get_text() for text in poster(report).figure.texts]


def test_a_power_that_only_a_game_master_would_play_counts_too(written):
    powers = (
        'powers = ["fire-bolt", "shield", "evasion", { name = "Bellow", text = "It is heard a mile off." }]\n'
    )
    report = lab.simulate(written(BRAWL + powers), games=1, jobs=1)
    assert report.left_out == {"Bo": ("Bellow: a power that the computer does not use",)}


def test_nothing_is_said_of_whole_creatures(brawl):
    assert "left out" not in sim(brawl).stdout
    assert json.loads(sim(brawl, "--json").stdout)["left_out"] == {}


def test_a_creature_that_only_a_variant_brings_in_counts(written, tmp_path):
    list(garage.add_creatures(read_bestiary(write(tmp_path / "a.json", database())).creatures, True))
    joust = lab.open_trial(written(JOUST))
    found = lab.compare(joust, [lab.with_helmsman(joust, "Jackal", "salt-reaver")], games=1, jobs=1)
    assert verdicts.caveat(found).endswith("left out of Vex.")
    document = lab.as_json(found)
    assert (document["left_out"], list(document["variants"][0]["left_out"])) == ({}, ["Vex"])
