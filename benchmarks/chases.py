"""The chase generator's figures, each beside its goal: `python -m benchmarks.chases`."""

import argparse
import resource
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

from benchmarks.beside import show
from game.bot.racing_line import racing_line
from game.chases.balance import FAIR_SHARE, Record
from game.chases.cast import Crews, entrants
from game.chases.generator import make_chase
from game.chases.lineup import Handicap, line_up
from game.chases.luck import Luck
from game.chases.order import Difficulty, Kind, Length, Order
from game.chases.roads import build_road
from game.chases.sketch import EXIT, LANE, Sketch
from game.files.catalogue import load_catalogue
from game.lab import open_trial
from game.rules.terrain import Terrain

CREW = Crews("veteran-driver", "gunner")
HANDICAP = Handicap(110, CREW, CREW)
OTHER_DICE = 10**6
"""Added to a seed, so that a chase is not judged on the games that it was tuned on."""


def finish(seeds, _, catalogue):
    """Every kind, length and difficulty in turn, with a rig of each frame."""
    settings, finished, traps = list(product(Kind, Length, Difficulty)), 0, 0
    for seed in seeds:
        order = Order(seed, *settings[seed % len(settings)], "skirmisher", ("hauler", "ruiner"))
        state = line_up(build_road(order), entrants(order, catalogue), HANDICAP, catalogue)
        rigs = state.machines.values()
        lines = [racing_line(state, rig, state.board.zones[EXIT]) for rig in rigs]
        ends = [line.route(rig.at, rig.facing)[-1] for line, rig in zip(lines, rigs, strict=True)]
        finished += all(line.rounds(end.at, end.facing) == 0 for line, end in zip(lines, ends, strict=True))
        traps += any(
            (np.isfinite(line.grid()).reshape(8, -1) != np.isfinite(line.feet)).any() for line in lines
        )
    show("Roads that all three frames finish", f"{finished} of {len(seeds)}", "all", finished == len(seeds))
    show("Roads where some square and facing is a trap", str(traps), "none", not traps)


def balance(seeds, games, catalogue):
    """Default settings."""
    records = []
    for seed in seeds:
        trial, record = open_trial(make_chase(Order(seed), catalogue).scenario.start), Record()
        for number in range(games):
            record.add(trial.play(seed + OTHER_DICE, number).state)
        records.append(record)
    figures = (
        ("Rounds", "rounds", "{:.1f}", "5 or more", lambda value: value >= 5),
        ("Runners win", "escapes", "{:.0%}", "20% or more", lambda value: value >= FAIR_SHARE),
        ("Pursuers win", "catches", "{:.0%}", "20% or more", lambda value: value >= FAIR_SHARE),
        ("Draws", "draws", "{:.0%}", "under 5%", lambda value: value < 0.05),
    )
    for name, count, form, goal, meets in figures:
        values = [getattr(each, count) / games for each in records]
        mean, least, most = (form.format(each(values)) for each in (statistics.mean, min, max))
        what = f"{name}, {sum(map(meets, values))} of {len(values)} chases on target"
        show(what, f"{mean} ({least} to {most})", goal, all(map(meets, values)))


def forks(seeds, _, catalogue):
    """A Skirmisher's par with one arm of a fork walled off, against the other."""
    gains = []
    for seed in seeds:
        order = Order(seed, pursuers=("skirmisher",))
        road = build_road(order)
        state = line_up(road, entrants(order, catalogue), replace(HANDICAP, head_start=20), catalogue)
        sketch, rig = Sketch(road.route, Luck(0, ""), Terrain.GROUND), next(iter(state.machines.values()))
        for fork in road.route.forks:
            off_fork, pars = sketch.away_from(fork.legs), []
            starts = [leg.start for leg in road.route.legs]
            bypassed = road.route.legs[starts.index(fork.legs[0].start) : starts.index(fork.legs[-1].end)]
            for shut in (off_fork, sketch.away_from(bypassed)):
                others = sketch.off_road if shut is off_fork else off_fork
                letters = np.where((shut < 7) & (others > LANE + 3), ord("#"), road.board.letters).astype(
                    "u1"
                )
                board = replace(road.board, rows=tuple(row.tobytes().decode() for row in letters))
                pars.append(racing_line(replace(state, board=board), rig).rounds(rig.at, rig.facing))
            gains.append(pars[0] - pars[1])
    assert all(map(isfinite, gains))
    show("Forks that beat the road", f"{sum(gain > 0.05 for gain in gains)} of {len(gains)}")
    show("Forks that lose to it", f"{sum(gain < -0.05 for gain in gains)} of {len(gains)}")
    show("Forks within a round of it", f"{sum(abs(gain) <= 1 for gain in gains)} of {len(gains)}")


def speed(seeds, _, catalogue):
    """The whole command, start-up included."""
    walls, cpus = [], []
    with tempfile.TemporaryDirectory() as folder:
        for seed in seeds:
            command = [sys.executable, "-m", "game", "chase", Path(folder, "chase.toml"), "--seed", str(seed)]
            began, before = time.perf_counter(), resource.getrusage(resource.RUSAGE_CHILDREN)
            subprocess.run(command, check=True, capture_output=True)
            walls.append(time.perf_counter() - began)
            after = resource.getrusage(resource.RUSAGE_CHILDREN)
            cpus.append(after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime)
    for name, times in (("wall", walls), ("CPU", cpus)):
        figure = f"{statistics.median(times):.2f} s, {max(times):.2f} s"
        show(f"fulltilt chase, {name} time: median and worst", figure, "3 s", max(times) <= 3)


PARTS = {"finish": (finish, 200), "balance": (balance, 30), "forks": (forks, 20), "speed": (speed, 12)}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=PARTS)
    parser.add_argument("--chases", type=int, help="how many, in place of each part's usual number")
    parser.add_argument("--first", type=int, default=1, help="the first seed")
    parser.add_argument("--games", type=int, default=100, help="on each chase")
    options, catalogue = parser.parse_args(), load_catalogue()
    for name, (part, usual) in PARTS.items():
        if options.only in (None, name):
            part(range(options.first, options.first + (options.chases or usual)), options.games, catalogue)


if __name__ == "__main__":
    main()
