"""How well and how fast the computer plays: `python -m benchmarks.bot --help`.

Every game is generated from its seed, so a fault that is listed can be played again.
Times are CPU time on one core.
"""

import argparse
import random
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from math import inf, sqrt
from statistics import fmean, stdev
from time import process_time

import numpy as np

from game.bot import Decision, Style, baseline, decide, prepare
from game.bot.racing_line import ROLLOVER_ROUNDS, expected_rounds, racing_line
from game.files.catalogue import Catalogue, load_catalogue
from game.files.library import bundled_scenarios, load_scenario
from game.rules import referee
from game.rules.board import Board, Door
from game.rules.building import build_rig, mount
from game.rules.commands import Attack, Dodge, End, Fire, FireAt, Stand
from game.rules.course import Course
from game.rules.crew import muster, seat
from game.rules.designs import HELM, PASSENGER, Design, Kind
from game.rules.game import Game
from game.rules.grid import FACINGS, Box, Diagonals, Facing, Square, footprint
from game.rules.options import moves_against
from game.rules.reach import reach
from game.rules.refusal import Refusal
from game.rules.state import ControlCheck, Goal, HouseRules, RamOverturns, Side, State
from game.rules.stations import ready_weapon
from game.rules.stats import Condition
from game.rules.units import Creature, Machine, Unit, are_enemies

DRIVERS = ("novice-driver", "driver", "veteran-driver", "ace")
CREW = ("gunner", "gunner", "raider", "mechanic", "boarder", "sharpshooter", "machinist")
FOOT = ("raider", "boarder", "sharpshooter", "warlord", "scrap-hound", "ironback-boar", "cinder-lizard")
TROUBLES = (Condition.ENGINE_TROUBLE, Condition.STEERING_LOCKED, Condition.BLOWN_CONSOLE)
LONGEST_TURN = 60
"""Moves in one turn that count as a hang."""

Player = Callable[[State], Decision]


@cache
def catalogue() -> Catalogue:
    return load_catalogue()


# Random games


def random_rules(rng: random.Random) -> HouseRules:
    return HouseRules(
        rng.choice([*Diagonals]),
        rng.random() < 0.6,
        rng.choice([*ControlCheck]),
        rng.choice([*RamOverturns]),
        rng.random() < 0.5,
    )


def random_rows(rng: random.Random, width: int, height: int, patches: int, letters: str) -> list[list[str]]:
    rows = [["."] * width for _ in range(height)]
    for _ in range(patches):
        letter, x, y = rng.choice(letters), rng.randrange(width), rng.randrange(height)
        for row in rows[y : y + rng.randint(1, 7)]:
            wide = min(rng.randint(2, 7), width - x)
            row[x : x + wide] = letter * wide
    return rows


def random_rig(rng: random.Random) -> Design:
    frame, level = rng.choice([*catalogue().frames.values()]), rng.choice([3, 5, 9, 15])
    rig = build_rig(frame, level, [])
    for part in rng.choices([*catalogue().components.values()], k=8):
        try:
            rig = build_rig(frame, level, [*rig.components, part])
        except Refusal:
            continue
    return rig


def random_vehicle(rng: random.Random) -> Design:
    vehicle = rng.choice([*catalogue().vehicles.values()])
    return mount(vehicle, random_gun(rng)) if vehicle.mount_cover is not None else vehicle


def random_gun(rng: random.Random) -> Design:
    return rng.choice([*catalogue().siege_weapons.values()])


def random_crew(rng: random.Random, design: Design) -> list[tuple[str, str]]:
    """Each rider's stat block and place."""
    places = [station.id for station in design.stations][: design.crew_slots]
    places += [PASSENGER] * rng.randint(0, min(2, design.passenger_slots))
    return [(rng.choice(DRIVERS if place == HELM else CREW), place) for place in places]


def add_machine(
    state: State, side: str, design: Design, at: Square, facing: Facing, crew: Sequence[tuple[str, str]]
) -> Machine:
    name = f"{side} {design.name} {len(state.machines) + 1}"
    machine = state.machines[name] = Machine(name, design, at, facing, design.hp, (side,), fuel=design.tank)
    for block, place in crew:
        rider = seat(machine, state.riders(machine), _creature(state, side, block), place)
        state.creatures[rider.name] = rider
    return machine


def add_walker(state: State, side: str, block: str, at: Square) -> None:
    walker = replace(_creature(state, side, block), at=at)
    state.creatures[walker.name] = walker


def _creature(state: State, side: str, block: str) -> Creature:
    stats = catalogue().creatures[block].stats
    return Creature(f"{side} {block} {len(state.creatures) + 1}", stats, stats.hp, side)


def free_square(rng: random.Random, state: State, like: Design | Creature, within: Box) -> Square | None:
    footing = state.board.footing(like.size, like.gait)
    for _ in range(60):
        at = within.x + rng.randrange(within.width), within.y + rng.randrange(within.height)
        box = footprint(at, like.size)
        taken = [*(other for _, other in state.blockers()), *state.board.zones.values()]
        if footing.stands(at) and not any(map(box.overlaps, taken)):
            return at
    return None


def random_course(seed: int, width: int = 110, height: int = 40) -> State:
    """One rig alone, on a course of baffles, rocks and rough ground that it can finish."""
    rng = random.Random(seed)
    while True:
        rows = random_rows(rng, width, height, width * height // 130, "##ovssrm")
        for x in range(20, width - 10, 24):
            gate = rng.randrange(height - 9)
            for row in rows[:gate] + rows[gate + 9 :]:
                row[x] = "#"
        board = Board(tuple(map("".join, rows)), zones={"finish": Box(width - 3, 0, 3, height)})
        sides = (Side("Red", Goal(reach="finish")),)
        state, design = State(board, {}, {}, sides, random_rules(rng), round_limit=200), random_rig(rng)
        if at := free_square(rng, state, design, Box(0, 0, 8, height)):
            rig = add_machine(state, "Red", design, at, rng.choice(FACINGS), [(rng.choice(DRIVERS), HELM)])
            rig = state.machines[rig.name] = replace(rig, overloaded=rng.random() < 0.15)
            if racing_line(state, rig).rounds(at, rig.facing) < inf:
                return state


def mirrored_fight(seed: int, kind: str) -> State:
    """Equal forces on a map that is the same from either end. `kind` is rigs, vehicles or mixed."""
    rng = random.Random(f"{kind} {seed}")
    width, height = rng.randrange(50, 76, 2), rng.randrange(30, 46, 2)
    half = random_rows(rng, width, height // 2, rng.randint(3, 9), "###oosrm")
    rows = [*map("".join, half), *("".join(row[::-1]) for row in half[::-1])]
    sides = Side("Red", Goal(disable=True)), Side("Blue", Goal(disable=True))
    state = State(Board(tuple(rows)), {}, {}, sides, random_rules(rng), round_limit=30)
    makers = {
        "rigs": [random_rig] * rng.randint(1, 3),
        "vehicles": [random_vehicle] * rng.randint(1, 2),
        "mixed": [random_vehicle, *[random_rig] * rng.randint(1, 2)],
    }[kind]
    home = Box(0, 0, 10, height)

    def opposite(at: Square, span: int) -> Square:
        return width - span - at[0], height - span - at[1]

    for make in makers:
        design = make(rng)
        if at := free_square(rng, state, design, home):
            crew = random_crew(rng, design)
            add_machine(state, "Red", design, at, Facing.E, crew)
            add_machine(state, "Blue", design, opposite(at, design.size.span), Facing.W, crew)
    for block in rng.choices(FOOT, k=2 if kind == "mixed" else 0):
        walker = _creature(state, "Red", block)
        if at := free_square(rng, state, walker, home):
            add_walker(state, "Red", block, at)
            add_walker(state, "Blue", block, opposite(at, walker.size.span))
    return muster(state)


def varied_game(seed: int) -> State:
    """Any goals, house rules and machines, some of them boxed in, overturned, wrecked, dry or unmanned."""
    rng = random.Random(seed)
    width, height = rng.randint(24, 48), rng.randint(16, 30)
    rows = random_rows(rng, width, height, rng.randint(0, 14), "##ovsrlm~")
    pen = Box(rng.randrange(1, width - 8), rng.randrange(1, height - 8), *[rng.randint(4, 6)] * 2)
    penned = rng.random() < 0.3
    fence = rng.choice("#ov")
    for x, y in Box(pen.x - 1, pen.y - 1, pen.width + 2, pen.height + 2).squares() if penned else ():
        rows[y][x] = "." if pen.holds((x, y)) else fence
    x, gap = rng.randrange(8, width - 8), rng.randrange(2, height - 7)
    walls = (((x, 0), (x, gap)), ((x, gap + 5), (x, height))) if rng.random() < 0.25 else ()
    doors = (Door((x, gap), (x, gap + 5), rng.random() < 0.6),) if walls else ()
    zones = {"east": Box(width - 2, 0, 2, height), "west": Box(0, 0, 2, height)}
    board = Board(tuple(map("".join, rows)), walls, doors, zones)

    def goal(zone: str) -> Goal:
        return rng.choice([Goal(), Goal(reach=zone), Goal(disable=True), Goal(lead=100), Goal(survive=6)])

    sides = Side("Red", goal("east")), Side("Blue", goal("west")), Side("Green")
    state = State(board, {}, {}, sides[: rng.choice([2, 2, 2, 3])], random_rules(rng), round_limit=8)
    for side in state.sides:
        for _ in range(rng.choice([0, 1, 1, 1, 2])):
            design = rng.choice([random_rig, random_rig, random_rig, random_vehicle, random_gun])(rng)
            if at := free_square(rng, state, design, pen if penned and not state.machines else board.box):
                crew = [each for each in random_crew(rng, design) if rng.random() < 0.9]
                machine = add_machine(state, side.name, design, at, rng.choice(FACINGS), crew)
                state.machines[machine.name] = _battered(rng, machine)
        manned = any(creature.side == side.name for creature in state.creatures.values())
        for block in rng.choices(FOOT + CREW, k=rng.randint(0 if manned else 1, 2)):
            if at := free_square(rng, state, _creature(state, side.name, block), board.box):
                add_walker(state, side.name, block, at)
    return muster(state)


def _battered(rng: random.Random, machine: Machine) -> Machine:
    kind, luck = machine.design.kind, rng.random()
    if luck < 0.12 and kind is not Kind.SIEGE_WEAPON:
        return replace(machine, conditions=frozenset({Condition.OVERTURNED}))
    if luck < 0.25:
        return replace(machine, hp=rng.choice([0, 5, 20]))
    if luck < 0.45 and kind is Kind.VEHICLE:
        return replace(machine, conditions=frozenset({rng.choice(TROUBLES)}))
    if luck < 0.55 and kind is Kind.VEHICLE:
        return replace(machine, fuel=rng.choice([0, 0.005, 0.03]))
    return replace(machine, overloaded=luck > 0.9 and kind is Kind.RIG)


# Playing them


def played(game: Game, player: Player) -> Iterator[tuple[State, Decision]]:
    """Play to the end, giving each decision before it is played."""
    while not game.state.result:
        decision = player(game.state)
        yield game.state, decision
        game.play(decision.command)


def rounds_taken(start: State, seed: int) -> float:
    """A lone rig's rounds to the finish. A rollover is charged as the racing line prices it."""
    game = Game(start, seed)
    for state, _ in played(game, decide):
        if any(machine.is_overturned for machine in state.machines.values()):
            assert expected_rounds(state) > ROLLOVER_ROUNDS
            return state.round - 1 + expected_rounds(state)
    return game.state.round


def against_baseline(start: State, seed: int, side: str) -> str | None:
    """The winner, with the computer on one side and the baseline on the other."""
    game = Game(start, seed)
    for _ in played(
        game, lambda now: decide(now) if now.actor and now.actor.side == side else baseline.decide(now)
    ):
        pass
    assert game.state.result
    return game.state.result.winner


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
            # Resting a hot weapon is a choice, and says so.
            moves = [each.command for _, each in turn if not each.reason.endswith("cool")]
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


# The measurements


def measure_racing(courses: int, runs: int, first: int) -> None:
    pars, gaps = [], []
    for seed in range(first, first + courses):
        start = random_course(seed)
        par = expected_rounds(Game(start, 0).state)
        pars.append(par)
        gaps += [rounds_taken(start, seed * runs + run) - par for run in range(runs)]
    over, error = fmean(gaps) / fmean(pars), 1.96 * stdev(gaps) / sqrt(len(gaps)) / fmean(pars)
    print(
        f"Alone, {courses} courses × {runs} runs: "
        f"par {fmean(pars):.2f} rounds, played {over:+.2%} ± {error:.2%}"
    )


def measure_fights(fights: int, first: int) -> None:
    total: Counter[str] = Counter()
    for kind in ("rigs", "vehicles", "mixed"):
        tally: Counter[str] = Counter()
        for seed in range(first, first + fights):
            start = mirrored_fight(seed, kind)
            for side in ("Red", "Blue"):
                winner = against_baseline(start, seed, side)
                tally["won" if winner == side else "lost" if winner else "drawn"] += 1
        total += tally
        print(f"Against the baseline, {kind}: {_record(tally)}")
    print(f"Against the baseline, all: {_record(total)}")


def _record(tally: Counter[str]) -> str:
    games = tally.total()
    rate = tally["won"] / games
    error = 1.96 * sqrt(rate * (1 - rate) / games)
    return f"won {rate:.1%} ± {error:.1%} of {games}, lost {tally['lost']}, drawn {tally['drawn']}"


def measure_faults(games: int, first: int) -> None:
    found = 0
    for seed in range(first, first + games):
        for fault in faults(varied_game(seed), seed, [*Style][seed % len(Style)]):
            found += 1
            print(f"  game {seed}: {fault}")
    print(f"Varied games: {games} played, {found} faults")


def measure_decisions(games: int, scenarios: Sequence[str]) -> None:
    print(f"ms, over {games} games".ljust(24) + "prepare  bot/game  rules/game  turns  median    99%    max")
    for name in scenarios:
        start = load_scenario(name).start
        began = process_time()
        prepare(start)
        prepared, times, turns = process_time(), [], 0
        for seed in range(games):
            game = Game(start, seed)
            while not game.state.result:
                asked = process_time()
                command = decide(game.state).command
                times.append(process_time() - asked)
                game.play(command)
                turns += isinstance(command, End)
        rules = process_time() - prepared - sum(times)
        median, most, worst = 1000 * np.percentile(times, [50, 99, 100])
        print(
            f"{start.name:<24}{1000 * (prepared - began):7.0f}{1000 * sum(times) / games:10.1f}"
            f"{1000 * rules / games:12.1f}{turns / games:7.0f}{median:8.2f}{most:7.1f}{worst:7.1f}"
        )


def measure_solving() -> None:
    """A 200×120 chase, open and baffled, for fast and slow rigs under both rules for diagonals."""
    builds = {
        "Skirmisher": catalogue().rig("skirmisher", 3, []),
        "Skirmisher with Drift Rig and Overdrive": catalogue().rig(
            "skirmisher", 5, ["drift-rig", "overdrive-engine"]
        ),
        "Ruiner": catalogue().rig("ruiner", 3, []),
    }
    course = random_course(1, 200, 120)
    flats = replace(course.board, rows=("." * 200,) * 120)
    for name, design in builds.items():
        times = []
        for board in (flats, course.board):
            for diagonals in Diagonals:
                state = State(board, {}, {}, course.sides, HouseRules(diagonals))
                rig = add_machine(state, "Red", design, (0, 0), Facing.E, [("driver", HELM)])
                began = process_time()
                racing_line(state, rig)
                times.append(f"{process_time() - began:.2f}")
        print(
            f"Racing line, {name}: open {times[0]} s, baffled {times[2]} s; "
            f"under 5-10-5 {times[1]} s and {times[3]} s"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the computer player. A size of 0 skips that part.")
    parser.add_argument("--courses", type=int, default=20, help="unseen courses driven alone")
    parser.add_argument("--runs", type=int, default=20, help="runs on each course")
    parser.add_argument(
        "--fights", type=int, default=20, help="mirrored fights of each kind, each played twice"
    )
    parser.add_argument("--varied", type=int, default=200, help="varied games checked for faults; try 10000")
    parser.add_argument("--timed", type=int, default=30, help="games of each scenario that are timed")
    parser.add_argument("--scenario", action="append", help="time this one, and not the bundled ones")
    parser.add_argument("--solve", type=int, default=1, help="time the racing line")
    parser.add_argument("--seed", type=int, default=0, help="the first seed")
    options = parser.parse_args()
    if options.solve:
        measure_solving()
    if options.timed:
        measure_decisions(options.timed, options.scenario or bundled_scenarios())
    if options.courses and options.runs > 1:
        measure_racing(options.courses, options.runs, options.seed)
    if options.fights:
        measure_fights(options.fights, options.seed)
    if options.varied:
        measure_faults(options.varied, options.seed)


if __name__ == "__main__":
    main()
