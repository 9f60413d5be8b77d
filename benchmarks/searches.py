"""The lab's searches: how long they take on two cores, and how near a tuning comes."""

import time

from benchmarks.figure import Figure
from game import lab
from game.files.library import bundled_scenarios
from game.lab.searches.tuning import protagonist
from game.lab.verdicts import TOLERANCE, points_range

TARGET = 75
CHECKING_GAMES = 2000
LEVEL_5_RIG = "out-of-road", "Swift"


def tuning(name, options):
    """The error is that of the written file, in games that `tune` never saw."""
    side, path = protagonist(lab.open_trial(name)), options.folder / f"{name}.toml"
    began = time.perf_counter()
    lab.write_tuned(lab.tune(name, side, TARGET, seed=options.seed, jobs=2), path)
    yield Figure(f"{name}: tune to {TARGET}% on two cores", time.perf_counter() - began, "s", 60)
    wins = lab.simulate(path, games=CHECKING_GAMES, seed=options.seed, jobs=2).rate(side)
    error = lab.Estimate(*(each - TARGET / 100 for each in wins))
    title = f"{name}: error once tuned (95%: {points_range(error)})"
    yield Figure(title, 100 * abs(error.value), "points", 100 * TOLERANCE)


def building(name, rig, seed):
    began = time.perf_counter()
    found = lab.best_builds(name, rig, seed=seed, jobs=2)
    seconds, level = time.perf_counter() - began, found.own.reports[0].trial.start.machines[rig].design.level
    yield Figure(f"{name}: build for {rig}, of level {level}, on two cores", seconds, "s", 120)
    gain = found.builds[0].gain_over(found.own)
    yield Figure(f"{name}: the best build's gain (95%: {points_range(gain)})", 100 * gain.value, "points")


def figures(options):
    for name in bundled_scenarios() if options.thorough else ("dead-mans-bend", "out-of-road"):
        yield from tuning(name, options)
    yield from building(*LEVEL_5_RIG, options.seed)
