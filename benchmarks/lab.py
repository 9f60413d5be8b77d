"""The lab's speed and memory, each beside its goal: `python -m benchmarks.lab`.

The peer, dnd5e-engine, needs Python 3.12, so it runs as a script of its own under `--peer-python`.
That script plays the same fight and prints one line of JSON with its `turns_per_s`.
"""

import argparse
import json
import os
import platform
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import tomli_w

from benchmarks.beside import show
from game import lab
from game.files.library import bundled_scenarios
from game.lab.tally import Tally
from game.processes import Pool, cores

PARTS = ("turns", "cores", "scenarios", "memory")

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


def cpu_seconds(work):
    """This process's, and those of any that it waited for."""
    began = time.process_time() + sum(os.times()[2:4])
    result = work()
    return time.process_time() + sum(os.times()[2:4]) - began, result


def turns(infantry, games, peer):
    """By the CPU clock and after a warm-up, as the peer times itself."""
    trial = lab.open_trial(infantry)
    lab.simulate(trial, games=5, seed=0, jobs=1)
    seconds, report = cpu_seconds(lambda: lab.simulate(trial, games=games, seed=1, jobs=1))
    ours = report.turns / seconds
    show("Infantry, one core", f"{ours:,.0f} turns/s")
    if peer:
        printed = subprocess.run(peer, check=True, capture_output=True, text=True).stdout
        theirs = json.loads(printed.splitlines()[-1])["turns_per_s"]
        show("The peer", f"{theirs:,.0f} turns/s")
        show("Ours over the peer's", f"{ours / theirs:.1f}x", "at least 20x", ours >= 20 * theirs)
    else:
        show("The peer", "not run", "give --peer-python and --peer-script")
    played = [report.replay(number) for number in range(1, min(games, 50) + 1)]
    counting, _ = cpu_seconds(lambda: list(map(Tally().count, played)))
    show("Of which the lab's own counting", f"{counting / len(played) / (seconds / games):.1%}")


def two_cores(infantry, games):
    """By the wall clock, with the starting of the pool included."""
    one_cpu, one = cpu_seconds(lambda: lab.simulate(infantry, games=games, seed=1, jobs=1))
    two_cpu, two = cpu_seconds(lambda: lab.simulate(infantry, games=games, seed=1, jobs=2))
    assert (one.rows == two.rows).all()
    ratio = one.seconds / two.seconds
    figure = f"{one.seconds:.1f} s / {two.seconds:.1f} s = {ratio:.2f}x"
    show(f"Two cores against one, {games:,} games", figure, "at least 1.8x", ratio >= 1.8)
    # These tell a wasteful pool from a busy machine.
    show("CPU time, two processes against one", f"{two_cpu:.1f} s / {one_cpu:.1f} s")
    show("Cores that the two processes got", f"{two_cpu / two.seconds:.2f}")


def scenario(name, games):
    """With fewer than 1,000 games, only the time after the first game is scaled up."""
    times = {}

    def note(done, _):
        times[done] = time.perf_counter()

    report = lab.simulate(name, games=games, seed=1, jobs=2, progress=note)
    first = min(done for done in times if done)
    seconds = report.seconds + (1000 - games) * (times[games] - times[first]) / max(1, games - first)
    scaled = "" if games == 1000 else f" (from {games})"
    show(f"{name}, 1,000 games, two cores", f"{seconds:.1f} s{scaled}", "at most 20 s", seconds <= 20)


def peak_megabytes(source, games):
    """Of this process and of its largest worker."""
    lab.simulate(source, games=games, seed=1, jobs=2)
    unit = 2**20 if sys.platform == "darwin" else 2**10
    return [
        resource.getrusage(who).ru_maxrss / unit for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)
    ]


def memory(source, games):
    totals = []
    for count in (games, 10 * games):
        # A peak never falls, so each count gets a fresh process.
        with Pool(1) as pool:
            main, worker = pool.submit(peak_megabytes, source, count).result()
        totals.append(main + 2 * worker)
        show(f"Peak memory, {count:,} games", f"{main:.0f} + 2 x {worker:.0f} MB")
    growth = totals[1] / totals[0] - 1
    show("Growth", f"{growth:+.1%}", "under 5%", growth < 0.05)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peer-python", help="a Python that has dnd5e-engine")
    parser.add_argument("--peer-script", help="the script that times it")
    parser.add_argument(
        "--games", type=int, default=1000, help="games a measure; scenarios' times are scaled to 1,000"
    )
    parser.add_argument("--only", choices=PARTS, action="append", help="run this part; may be repeated")
    parser.add_argument(
        "--memory-scenario", metavar="SCENARIO", help="measure memory on this one, and not on the infantry"
    )
    options = parser.parse_args()
    if bool(options.peer_python) != bool(options.peer_script):
        parser.error("--peer-python and --peer-script go together")
    if options.games < 10:
        parser.error("--games must be at least 10")
    peer = options.peer_python and [options.peer_python, options.peer_script]
    parts, games = options.only or PARTS, options.games
    print(f"Python {platform.python_version()}, {platform.machine()}, {cores()} cores")
    with tempfile.TemporaryDirectory() as folder:
        infantry = write_infantry(Path(folder) / "infantry.toml")
        if "turns" in parts:
            turns(infantry, games, peer)
        if "cores" in parts:
            two_cores(infantry, 3 * games)
        for name in bundled_scenarios() if "scenarios" in parts else ():
            scenario(name, games)
        if "memory" in parts:
            memory(options.memory_scenario or infantry, games)


if __name__ == "__main__":
    main()
