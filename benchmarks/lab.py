"""The lab's speed and memory.

The peer, dnd5e-engine, needs Python 3.12, so `--peer` names a Python and a script for it.
That script plays the same fight and prints one line of JSON with its `turns_per_s`.
"""

import json
import random
import statistics
import subprocess
import sys
import time

import tomli_w

from benchmarks.figure import Figure
from benchmarks.matches import with_interval
from benchmarks.memory import peak
from game import lab
from game.files.library import bundled_scenarios
from game.lab.deciders import Decider
from game.lab.tally import DECIDERS
from game.processes import Pool

GAMES = 1000

PROMISES = {
    "dead-mans-bend": (Decider.RACE, Decider.FAILED_CHECK, Decider.RAM),
    "hangmans-span": (Decider.RACE, Decider.HAZARD),
    "out-of-road": (Decider.RACE, Decider.FAILED_CHECK, Decider.CLOCK),
    "stop-the-hackworth": (Decider.HULL_HIT, Decider.RAM, Decider.RACE),
    "the-crucible": (Decider.RAM,),
    "the-water-run": (Decider.BOARDING, Decider.LINE, Decider.RACE),
    "tollgate": (Decider.CREW_SHOT, Decider.CLOCK),
    "wings-over-the-salt": (Decider.RACE, Decider.BOARDING, Decider.CREW_SHOT, Decider.HULL_HIT),
}
"""What each bundled scenario's blurb says that it is about, in the lab's terms."""

LONGSWORD = {"name": "longsword", "bonus": 5, "damage": "1d8+3", "type": "slashing", "reach": 5}
MACE = {"name": "mace", "bonus": 4, "damage": "1d6+2", "type": "bludgeoning", "reach": 5}
CROSSBOW = {"name": "heavy crossbow", "bonus": 3, "damage": "1d10+1", "type": "piercing", "range": [100, 400]}


def write_infantry(path):
    """Four fighters against four toughs, 60 ft apart on open ground."""
    bands = {"Party": (3, 15, [LONGSWORD]), "Toughs": (15, 14, [MACE, CROSSBOW])}
    creatures = [
        {"name": f"{side[0]}{n}", "side": side, "at": [x, 4 + 2 * n], "ac": ac, "hp": 20, "attacks": attacks}
        for side, (x, ac, attacks) in bands.items()
        for n in range(1, 5)
    ]
    scenario = {
        "name": "Infantry",
        "round_limit": 50,
        "map": {"grid": ("." * 20 + "\n") * 20},
        "sides": [{"name": side} for side in bands],
        "creatures": creatures,
    }
    path.write_text(tomli_w.dumps(scenario))
    return path


def our_turns(infantry, seed):
    """Turns a second of the whole command, start-up included, by the wall clock."""
    line = [sys.executable, "-m", "game", "sim", infantry, "--games", GAMES, "--jobs", 1, "--seed", seed]
    began = time.perf_counter()
    printed = subprocess.run([*map(str, line), "--json"], check=True, capture_output=True, text=True).stdout
    return json.loads(printed)["turns"] / (time.perf_counter() - began)


def peer_turns(peer):
    printed = subprocess.run(peer, check=True, capture_output=True, text=True).stdout
    return json.loads(printed.splitlines()[-1])["turns_per_s"]


def median_of(name, runs, unit, goal=None):
    title = f"{name} (median of {len(runs)}, from {min(runs):,.1f} to {max(runs):,.1f})"
    return Figure(title, statistics.median(runs), unit, goal, at_least=True)


def turns(infantry, options):
    """The two take turns, so that a slow minute on the machine slows both."""
    ours, theirs = [], []
    for run in range(3):
        ours.append(our_turns(infantry, options.seed + run))
        if options.peer:
            theirs.append(peer_turns(options.peer))
    yield median_of("Infantry, one core", ours, "turns/s")
    if options.peer:
        yield median_of("The peer", theirs, "turns/s")
        ratios = [one / other for one, other in zip(ours, theirs, strict=True)]
        yield median_of("Ours over the peer's", ratios, "×", 20)


def two_cores(infantry, seed):
    """By the wall clock, with the starting of the pool included."""
    one, two = (lab.simulate(infantry, games=3 * GAMES, seed=seed, jobs=jobs) for jobs in (1, 2))
    assert (one.rows == two.rows).all()
    yield Figure(f"Two cores against one, {3 * GAMES:,} games", one.seconds / two.seconds, "×", 1.8, True)


def scenario(name, seed):
    report = lab.simulate(name, games=GAMES, seed=seed, jobs=2)
    yield Figure(f"{name}: {GAMES:,} games on two cores", report.seconds, "s", 20)
    side = min(report.wins, key=report.wins.get)
    yield Figure(f"{name}: wins of the weaker side, {side}", 100 * report.wins[side] / GAMES, "%", 35, True)
    yield Figure(f"{name}: draws", 100 * report.draws / GAMES, "%", 5)
    share, error = with_interval([DECIDERS[each] in PROMISES[name] for each in report.rows["decider"]])
    title = f"{name}: decided as its blurb promises (± {100 * error:.1f})"
    yield Figure(title, 100 * share, "%", 50, True)


def write_large_map(path, seed):
    """Two rigs race across 1,000×1,000 squares with walls, for three rounds."""
    chance, side = random.Random(seed), 1000
    corners = ((chance.randrange(40, side - 10), chance.randrange(side - 5)) for _ in range(2000))
    walls = [[[x, y], [x + chance.randint(0, 4), y + chance.randint(1, 4)]] for x, y in corners]
    board = {"grid": ("." * side + "\n") * side, "walls": walls, "zones": {"end": [side - 3, 0, 3, side]}}
    scenario = {"round_limit": 3, "map": board, "sides": [], "machines": [], "creatures": []}
    for name, goal, at in ("Runner", {"reach": "end"}, [20, 500]), ("Chaser", {"disable": True}, [2, 504]):
        driver = {"statblock": "driver", "aboard": f"{name} rig", "station": "helm"}
        scenario["sides"].append({"name": name, "goal": goal})
        scenario["machines"].append({"name": f"{name} rig", "side": name, "design": "skirmisher", "at": at})
        scenario["creatures"].append({"name": f"{name} driver", "side": name, **driver})
    path.write_text(tomli_w.dumps(scenario))
    return path


def large_map(options):
    path = write_large_map(options.folder / "large.toml", options.seed)
    began = time.perf_counter()
    lab.simulate(path, games=40, seed=options.seed, jobs=2)
    seconds = time.perf_counter() - began
    yield Figure("1,000×1,000 squares with walls: 40 short games on two cores", seconds, "s")


def peak_megabytes(source, games):
    """Of this process, and twice that of its larger worker."""
    lab.simulate(source, games=games, seed=1, jobs=2)
    return peak() + 2 * peak(of_a_child=True)


def memory(name, source):
    peaks = []
    for count in (GAMES, 10 * GAMES):
        # A peak never falls, so each count gets a fresh process.
        with Pool(1) as pool:
            peaks.append(pool.submit(peak_megabytes, source, count).result())
        yield Figure(f"{name}: peak memory, {count:,} games", peaks[-1], "MB")
    yield Figure(f"{name}: growth of memory", 100 * (peaks[1] / peaks[0] - 1), "%", 5)


def figures(options):
    infantry = write_infantry(options.folder / "infantry.toml")
    yield from turns(infantry, options)
    yield from two_cores(infantry, options.seed)
    for name in bundled_scenarios():
        yield from scenario(name, options.seed)
    yield from large_map(options)
    yield from memory("Infantry", infantry)
    for name in ("dead-mans-bend", "the-water-run") if options.thorough else ():
        yield from memory(name, name)
