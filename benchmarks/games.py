"""Courses and fights that nothing has been tuned on, each made from a seed."""

import random
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from math import inf

from game.bot.racing_line import racing_line
from game.files.content.catalogue import Catalogue
from game.files.content.loading import load_catalogue
from game.files.content.powers import find_power
from game.rules.house_rules import ControlCheck, HouseRules, RamOverturns
from game.rules.refusal import Refusal
from game.rules.space.board import Board, Door
from game.rules.space.grid import FACINGS, Box, Diagonals, Facing, Square, footprint
from game.rules.state import State
from game.rules.turns.sides import Goal, Side
from game.rules.units.building import build_rig, mount
from game.rules.units.crew import muster, seat
from game.rules.units.designs import HELM, PASSENGER, Design, Kind
from game.rules.units.stats import Condition
from game.rules.units.unit import Creature, Machine

DRIVERS = ("novice-driver", "driver", "veteran-driver", "ace")
CREW = ("gunner", "gunner", "raider", "mechanic", "boarder", "sharpshooter", "machinist")
FOOT = ("raider", "boarder", "sharpshooter", "warlord", "scrap-hound", "ironback-boar", "cinder-lizard")
TROUBLES = (Condition.ENGINE_TROUBLE, Condition.STEERING_LOCKED, Condition.BLOWN_CONSOLE)


@cache
def catalogue() -> Catalogue:
    return load_catalogue()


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


def hauler_duel() -> State:
    """Two like Haulers with a rock each, where ramming first is worth much and a lookahead does best."""
    rocks = {*Box(14, 6, 3, 3).squares(), *Box(31, 23, 3, 3).squares()}
    rows = ("".join("#" if (x, y) in rocks else "." for x in range(48)) for y in range(32))
    sides = Side("Red", Goal(disable=True)), Side("Blue", Goal(disable=True))
    state = State(Board(tuple(rows)), {}, {}, sides, round_limit=15)
    parts = "mounted-weapon", "ram-plate", "armor-plating", "overdrive-engine", "spikes"
    design = build_rig(catalogue().frames["hauler"], 5, [catalogue().components[part] for part in parts])
    crew = ("veteran-driver", HELM), ("gunner", "mounted-weapon")
    add_machine(state, "Red", design, (2, 12), Facing.E, crew)
    add_machine(state, "Blue", design, (43, 17), Facing.W, crew)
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


def powered_game(seed: int) -> State:
    """A `varied_game` whose creatures have any of the bundled powers, and may fly, swim or be dying."""
    rng, state, book = random.Random(f"powers {seed}"), varied_game(seed), catalogue().powers
    drake = catalogue().creatures["ash-drake"].stats
    for name, creature in state.creatures.items():
        level, stats = rng.randint(1, 17), creature.stats
        powers = [find_power(id, level, book) for id in rng.sample(sorted(book), rng.randint(0, 9))]
        if rng.random() < 0.2:
            stats = replace(stats, attacks=drake.attacks, multiattack=drake.multiattack)
            powers += drake.powers
        stats = replace(
            stats,
            powers=tuple(powers),
            level=level,
            slots=(4, 3, 2, 2, 1, 1)[: rng.randint(0, 6)],
            spell_modifier=rng.randint(1, 5),
            death_saves=rng.random() < 0.5,
            fly=rng.choice([0, 0, 0, 0, 60]),
            swim=rng.choice([0, 0, 0, 0, 40]),
        )
        state.creatures[name] = replace(creature, stats=stats)
    return state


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
