"""The chase generator's figures."""

import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from itertools import product
from math import isfinite
from pathlib import Path

import numpy as np

from benchmarks.figure import Figure
from game.bot.racing_line import racing_line
from game.chases.appraisal import appraise
from game.chases.balance import FAIR_SHARE, TrialRecord
from game.chases.generator import make_chase
from game.chases.order import ChaseOrder, Difficulty, Length, RoadKind
from game.chases.randomness import luck_of
from game.chases.rigs import Crews, entrants
from game.chases.roads import build_road
from game.chases.starting_grid import Handicap, line_up
from game.files.content.loading import load_catalogue
from game.lab import open_trial
from game.rules.lands.sketch import EXIT, LANE, Sketch
from game.rules.space.terrain import Terrain

CREW = Crews("veteran-driver", "gunner")
HANDICAP = Handicap(110, CREW, CREW)
OTHER_DICE = 10**6
"""Added to a seed, so that a chase is not judged on the games that it was tuned on."""


def finish(seeds, catalogue):
    """Every kind, length and difficulty in turn, with a rig of each frame."""
    settings, finished, traps = list(product(RoadKind, Length, Difficulty)), 0, 0
    for seed in seeds:
        order = ChaseOrder(seed, *settings[seed % len(settings)], "skirmisher", ("hauler", "ruiner"))
        state = line_up(build_road(order), entrants(order, catalogue), HANDICAP, catalogue)
        rigs = state.machines.values()
        lines = [racing_line(state, rig, state.board.zones[EXIT]) for rig in rigs]
        ends = [line.route(rig.at, rig.facing)[-1] for line, rig in zip(lines, rigs, strict=True)]
        finished += all(line.rounds(end.at, end.facing) == 0 for line, end in zip(lines, ends, strict=True))
        traps += any(
            (np.isfinite(line.grid()).reshape(8, -1) != np.isfinite(line.feet)).any() for line in lines
        )
    yield Figure("Roads that all three frames finish", finished, "", len(seeds), at_least=True)
    yield Figure("Roads where some square and facing is a trap", traps, "", 0)


def balance(seeds, catalogue, games=100):
    """Default settings."""
    records = []
    for seed in seeds:
        trial, record = open_trial(make_chase(ChaseOrder(seed), catalogue).scenario.start), TrialRecord()
        for number in range(games):
            record.add(trial.play(seed + OTHER_DICE, number).state)
        records.append(record)
    of = f"of {len(records)} chases"
    yield Figure(f"Mean rounds, shortest {of}", min(each.rounds for each in records) / games, "", 5, True)
    for side, count in (("Runners", "escapes"), ("Pursuers", "catches")):
        shares = [100 * getattr(each, count) / games for each in records]
        yield Figure(f"{side} win, mean {of}", statistics.mean(shares), "%")
        yield Figure(f"{side} win, least {of}", min(shares), "%", 100 * FAIR_SHARE, at_least=True)
    yield Figure(f"Draws, most {of}", 100 * max(each.draws for each in records) / games, "%", 5)


def walled(board, where):
    letters = np.where(where, ord(Terrain.WALL), board.letters).astype("u1")
    return replace(board, rows=tuple(row.tobytes().decode() for row in letters))


def lake_gain(chase):
    """The rounds that the runner would lose if every lake were rock."""
    state, lakes = chase.scenario.start, np.zeros(chase.road.board.letters.shape, bool)
    for x, y in chase.road.lakes:
        lakes[y, x] = True
    board, rig = walled(state.board, lakes), next(iter(state.machines.values()))
    return racing_line(replace(state, board=board), rig).rounds(rig.at, rig.facing) - chase.par


def worth(seeds, catalogue):
    """Every kind, length and difficulty in turn."""
    settings, held, gains = list(product(RoadKind, Length, Difficulty)), 0, []
    for seed in seeds:
        chase = make_chase(ChaseOrder(seed, *settings[seed % len(settings)]), catalogue)
        rig = next(iter(chase.scenario.start.machines.values()))
        race = racing_line(chase.scenario.start, rig)
        held += appraise(race, rig.at, rig.facing, chase.road.lakes).is_worth_driving
        gains.append(lake_gain(chase))
    yield Figure("Chases that are worth driving", held, "", len(seeds), at_least=True)
    yield Figure("Most rounds gained by a lake", max(gains), "", 0.25)


def forks(seeds, catalogue):
    """A Skirmisher's par with one arm of a fork walled off, against the other."""
    gains = []
    for seed in seeds:
        order = ChaseOrder(seed, pursuers=("skirmisher",))
        road = build_road(order)
        state = line_up(road, entrants(order, catalogue), replace(HANDICAP, head_start=20), catalogue)
        sketch, rig = Sketch(road.route, luck_of(0, ""), Terrain.GROUND), next(iter(state.machines.values()))
        for fork in road.route.forks:
            off_fork, pars = sketch.away_from(fork.legs), []
            starts = [leg.start for leg in road.route.legs]
            bypassed = road.route.legs[starts.index(fork.legs[0].start) : starts.index(fork.legs[-1].end)]
            for shut in (off_fork, sketch.away_from(bypassed)):
                others = sketch.off_road if shut is off_fork else off_fork
                board = walled(road.board, (shut < 7) & (others > LANE + 3))
                pars.append(racing_line(replace(state, board=board), rig).rounds(rig.at, rig.facing))
            gains.append(pars[0] - pars[1])
    assert all(map(isfinite, gains))
    yield Figure(f"Of {len(gains)} forks, those that beat the road", sum(gain > 0.05 for gain in gains), "")
    yield Figure("Those that lose to it", sum(gain < -0.05 for gain in gains), "")
    yield Figure("Those within a round of it", sum(abs(gain) <= 1 for gain in gains), "")


def speed(seeds):
    """The whole command, start-up included."""
    times = []
    with tempfile.TemporaryDirectory() as folder:
        for seed in seeds:
            command = [
                sys.executable,
                "-m",
                "game",
                "chase",
                Path(folder, f"{seed}.toml"),
                "--seed",
                str(seed),
            ]
            began = time.perf_counter()
            subprocess.run(command, check=True, capture_output=True)
            times.append(time.perf_counter() - began)
    yield Figure(f"fulltilt chase, median of {len(times)}", statistics.median(times), "s", 3)
    yield Figure(f"fulltilt chase, slowest of {len(times)}", max(times), "s", 3)


def figures(options):
    def seeds(usual, thorough):
        return range(options.seed, options.seed + (thorough if options.thorough else usual))

    catalogue = load_catalogue()
    yield from speed(seeds(12, 12))
    yield from finish(seeds(54, 200), catalogue)
    yield from worth(seeds(27, 108), catalogue)
    yield from balance(seeds(8, 32), catalogue)
    yield from forks(seeds(8, 20), catalogue)
