"""How well and how fast the computer plays, by the CPU clock. A fault is listed with its game's seed."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import product
from math import inf, sqrt
from pathlib import Path
from statistics import fmean, stdev
from time import process_time

import numpy as np

from benchmarks.figure import Figure, Options
from benchmarks.games import add_machine, catalogue, powered_game, random_course, varied_game
from benchmarks.horde import horde
from benchmarks.memory import peak
from game.bot import Decision, Style, decide, prepare, react
from game.bot.racing_line import ROLLOVER_ROUNDS, expected_rounds, racing_line
from game.files.library import bundled_scenarios, load_scenario
from game.rules import referee
from game.rules.combat.stations import ready_weapon
from game.rules.commands import Attack, Dodge, End, Fire, FireAt, Stand
from game.rules.driving.course import Course
from game.rules.driving.reach import reach
from game.rules.game import Game
from game.rules.house_rules import HouseRules
from game.rules.options import moves_against
from game.rules.refusal import Refusal
from game.rules.space.grid import Diagonals, Facing
from game.rules.state import State
from game.rules.units.designs import HELM
from game.rules.units.unit import Machine, Unit, are_enemies

LONGEST_TURN = 60
"""Moves in one turn that count as a hang."""

Player = Callable[[State], Decision]


def played(game: Game, player: Player) -> Iterator[tuple[State, Decision]]:
    """Play to the end, giving each decision before it is played."""
    while not game.state.result:
        decision = player(game.state)
        yield game.state, decision
        game.play(decision.command, reactor=react)


def rounds_taken(start: State, seed: int) -> float:
    """A lone rig's rounds to the finish. A rollover is charged as the racing line prices it."""
    game = Game(start, seed)
    for state, _ in played(game, decide):
        if any(machine.is_overturned for machine in state.machines.values()):
            assert expected_rounds(state) > ROLLOVER_ROUNDS
            return state.round - 1 + expected_rounds(state)
    return game.state.round


def faults(start: State, seed: int, style: Style) -> Iterator[str]:
    """Every refused move, hang and idle turn of one game. The core is the judge of what was possible."""
    game = Game(start, seed)
    turn: list[tuple[State, Decision]] = []
    stood: Counter[str] = Counter()
    try:
        for state, decision in played(game, lambda now: decide(now, style)):
            turn.append((state, decision))
            who = f"round {state.round}, {state.turn.creature}"
            if len(turn) > LONGEST_TURN:
                yield f"hang: {who}"
                return
            if not isinstance(decision.command, End):
                continue
            first, name = turn[0][0], state.turn.creature or ""
            # To rest a hot weapon or to duck under fire is a choice, and says so.
            moves = [each.command for _, each in turn if not each.reason.endswith(("cool", "ducks"))]
            if len(moves) == len(turn) and all(isinstance(move, End | Dodge | Stand) for move in moves):
                if _could_hurt(first):
                    yield f"idle with a target: {who}"
                stood[name] = stood[name] + 1 if _could_advance(first) else 0
                if stood[name] == 3:
                    yield f"idle on an open road: {who}"
            else:
                stood[name] = 0
            turn = []
    except Refusal as refused:
        yield f"refused: {turn[-1][1].command}, {refused.reason.name}"


def _could_hurt(state: State) -> bool:
    """Whether some attack would harm a living enemy or its manned machine, and nobody else."""
    actor = state.actor

    def is_fair_game(unit: Unit) -> bool:
        crew = [each for each in state.riders(unit) if each.hp] if isinstance(unit, Machine) else [unit]
        return bool(actor and unit.hp and crew) and all(are_enemies(actor or unit, each) for each in crew)

    if actor is None:
        return False
    moves = {move for unit in state.units if is_fair_game(unit) for move in moves_against(state, actor, unit)}
    for move in moves:
        if isinstance(move, Attack | Fire | FireAt) and not referee.refusal(state, move):
            hurt = [stake for stake in referee.odds(state, move).stakes if stake.damage > 0.05]
            units = [state.unit(stake.unit) for stake in hurt]
            if units and all(map(is_fair_game, units)) and not _is_wasteful(state, move, units):
                return True
    return False


def _is_wasteful(state: State, move: Attack | Fire | FireAt, hurt: list[Unit]) -> bool:
    """Whether it spends limited ammunition only on hulls that are already overturned."""
    if isinstance(move, Attack):
        return False
    _, weapon = ready_weapon(state, referee.able_actor(state))
    floored = all(isinstance(unit, Machine) and unit.is_overturned for unit in hurt)
    return weapon.ammunition is not None and floored


def _could_advance(state: State) -> bool:
    """Whether the acting helmsman could safely get a good deal nearer to its zone."""
    try:
        course = Course(state, referee.able_actor(state))
        race = racing_line(state, course.machine)
    except (Refusal, ValueError):
        return False
    now = race.rounds(course.machine.at, course.machine.facing)
    ends = (line.end for lines in reach(course).values() for line in lines.values() if not line.risk)
    return any(race.rounds(end.at, end.facing) < now - 0.9 for end in ends)


def racing(first: int, courses: int = 20, runs: int = 20) -> Iterator[Figure]:
    pars, gaps = [], []
    for seed in range(first, first + courses):
        start = random_course(seed)
        par = expected_rounds(Game(start, 0).state)
        pars.append(par)
        gaps += [rounds_taken(start, seed * runs + run) - par for run in range(runs)]
    over, error = fmean(gaps) / fmean(pars), 1.96 * stdev(gaps) / sqrt(len(gaps)) / fmean(pars)
    yield Figure(
        f"Alone on {courses} courses, {runs} runs each: over par (± {error:.1%})", 100 * over, "%", 2
    )


def varied(first: int, games: int) -> Iterator[Figure]:
    found = 0
    for seed in range(first, first + games):
        start = (powered_game if seed % 3 == 0 else varied_game)(seed)
        for fault in faults(start, seed, [*Style][seed % len(Style)]):
            found += 1
            print(f"  game {seed}: {fault}")
    yield Figure(f"Refused moves, hangs and idle turns in {games:,} varied games", found, "", 0)


def thinking_times(game: Game, until: float = inf) -> Iterator[float]:
    """Play to the end or to a round, giving each decision's milliseconds."""
    while not game.state.result and game.state.round < until:
        asked = process_time()
        command = decide(game.state).command
        yield 1000 * (process_time() - asked)
        game.play(command, reactor=react)


def decisions(first: int, games: int = 30) -> Iterator[Figure]:
    for name in bundled_scenarios():
        start, times = load_scenario(name).start, []
        prepare(start)
        for seed in range(first, first + games):
            times += thinking_times(Game(start, seed))
        yield Figure(f"A decision in {name}, 99th percentile", float(np.percentile(times, 99)), "ms", 20)


def large(folder: Path, seed: int, rounds: int = 6) -> Iterator[Figure]:
    game = horde(folder, seed)
    began = process_time()
    prepare(game.state)
    yield Figure("Ten times the size: preparing", process_time() - began, "s")
    times = list(thinking_times(game, game.state.round + rounds))
    yield Figure("Ten times the size: a decision, 99th percentile", float(np.percentile(times, 99)), "ms", 20)
    yield Figure("Ten times the size: the slowest decision", max(times), "ms")
    yield Figure("Ten times the size: peak memory", peak(), "MB", 1024)


def solving(seed: int) -> Iterator[Figure]:
    """A 200×120 chase, open and baffled, for fast and slow rigs under both rules for diagonals."""
    builds = {
        "Skirmisher": catalogue().rig("skirmisher", 3, []),
        "Drift Rig and Overdrive": catalogue().rig("skirmisher", 5, ["drift-rig", "overdrive-engine"]),
        "Ruiner": catalogue().rig("ruiner", 3, []),
    }
    course = random_course(seed, 200, 120)
    flats = replace(course.board, rows=("." * 200,) * 120)
    for name, design in builds.items():
        times = []
        for board, diagonals in product((flats, course.board), Diagonals):
            state = State(board, {}, {}, course.sides, HouseRules(diagonals))
            rig = add_machine(state, "Red", design, (0, 0), Facing.E, [("driver", HELM)])
            began = process_time()
            racing_line(state, rig)
            times.append(process_time() - began)
        yield Figure(f"A racing line on 200×120, {name}, slowest of four", max(times), "s", 1)


def figures(options: Options) -> Iterator[Figure]:
    seed, thorough = options.seed, options.thorough
    yield from large(options.folder, seed)
    yield from solving(seed)
    yield from decisions(seed)
    yield from racing(seed)
    yield from varied(seed, 10_000 if thorough else 200)
