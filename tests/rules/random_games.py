"""Small crowded scenarios of every kind, played at random."""

from contextlib import suppress
from dataclasses import replace
from random import Random

from game.rules import commands, options, referee
from game.rules.board import Board, Door
from game.rules.crew import seat
from game.rules.game_master import conditions_for
from game.rules.grid import FACINGS, Box, Size, footprint
from game.rules.players import Player
from game.rules.refusal import Refusal
from game.rules.state import Goal, Side
from game.rules.stats import DamageType
from tests.rules.table import AXE, BOW, CATALOGUE, Table, creature, machine

WIDTH, HEIGHT = 22, 16
ROUNDS = 4
SIDES = ("Red", "Blue")
GOALS = (Goal(), Goal(reach="exit"), Goal(disable=True), Goal(lead=50), Goal(survive=ROUNDS))
PARTS = (*CATALOGUE.components, "grapple-rig", "salvage-arm", "heavy-cannon")
WEIGHTS = {
    **dict.fromkeys((commands.Drive, commands.Ram, commands.Steer, commands.Fire, commands.FireAt), 8),
    **dict.fromkeys((commands.Pull, commands.Drag, commands.Pry, commands.Load, commands.BreakLoose), 8),
    **dict.fromkeys((commands.Take, commands.Leave, commands.Release), 0.06),
    **dict.fromkeys((commands.Dash, commands.Disengage, commands.Dodge), 0.06),
}
"""By kind of move. An even choice would have every crew dodge and get off, and nothing driven."""
SKILLS = ("land-vehicles", "smiths-tools", "tinkers-tools", "machinist")


def random_table(seed):
    chance = Random(seed)
    board = _board(chance)
    units, taken = [], []

    def place(unit):
        footing = board.footing(unit.size, unit.gait)
        spots = [
            at
            for at in Box(0, 0, WIDTH - 3, HEIGHT).squares()
            if footing.stands(at) and not any(footprint(at, unit.size).overlaps(box) for box in taken)
        ]
        if spots:
            units.append(replace(unit, at=chance.choice(spots)))
            taken.append(footprint(units[-1].at, unit.size))
        return bool(spots)

    for number in range(4):
        hull, side = _machine(chance, f"M{number}"), SIDES[number % 2]
        if place(hull):
            places = [station.kind for station in hull.design.stations] + ["passenger", "clinging"]
            riders = []
            for spot in (spot for spot in places if spot == "helm" or chance.random() < 0.7):
                with suppress(Refusal):
                    riders.append(
                        seat(hull, riders, _creature(chance, f"{hull.name}r{len(riders)}", side), spot)
                    )
            units += riders
    for number in range(4):
        size = chance.choices(list(Size), [1, 1, 8, 1, 1, 0])[0]
        place(_creature(chance, f"C{number}", chance.choice([*SIDES, None]), size=size))
    return Table(
        *units,
        board=board,
        sides=[Side(name, chance.choice(GOALS)) for name in SIDES],
        round_limit=ROUNDS,
        seed=seed,
        diagonals=chance.choice(["5-5-5", "5-10-5"]),
        turn_mid_segment=chance.random() < 0.7,
        control_check=chance.choice(["helmsman", "rig"]),
        ram_overturns=chance.choice(["failed-save", "past-threshold"]),
        machines_are_objects=chance.random() < 0.5,
    )


def played(seed):
    """A whole game of legal moves, with a few of the game master's."""
    game, chance = random_table(seed).game, Random(seed)
    while game.state.result is None:
        moves = options.legal_moves(game.state)
        if chance.random() < 0.06 and not referee.refusal(game.state, word := ruling(chance, game.state)):
            moves = [word]
        kinds = list(dict.fromkeys(map(type, moves)))
        (kind,) = chance.choices(kinds, [WEIGHTS.get(kind, 1) for kind in kinds])
        move = chance.choice([move for move in moves if type(move) is kind])
        game.play(move)
    return game


def ruling(chance, state):
    """A game master's move, which may not be allowed."""
    unit, hull = chance.choice(state.units), chance.choice(list(state.machines))
    return chance.choice(
        [
            commands.GmDamage(hull, chance.randint(10, 40), chance.choice(list(DamageType))),
            commands.GmDamage(unit.name, chance.randint(0, 40)),
            commands.GmHandling(hull, chance.randint(10, 25)),
            commands.GmPlayer(chance.choice(state.order), Player.COMPUTER),
            commands.GmCondition(
                unit.name, chance.choice(sorted(conditions_for(unit))), chance.random() < 0.6
            ),
        ]
    )


def _board(chance):
    def point():
        return chance.randint(0, 4 * WIDTH) / 4, chance.randint(0, 4 * HEIGHT) / 4

    def near(x, y):
        return min(WIDTH, max(0, x + chance.randint(-4, 4))), min(HEIGHT, max(0, y + chance.randint(-4, 4)))

    rows = (
        "".join(chance.choices(".=srlm~o#v", [110, 10, 4, 4, 4, 3, 3, 2, 2, 1], k=WIDTH))
        for _ in range(HEIGHT)
    )
    lines = [(start := point(), near(*start)) for _ in range(chance.randint(0, 4))]
    walls = tuple((a, b) for a, b in lines if a != b)
    posts = [(chance.randint(1, WIDTH - 3), chance.randint(1, HEIGHT - 3)) for _ in range(2)]
    doors = tuple(
        Door((x, y), chance.choice([(x + 2, y), (x, y + 2)]), chance.random() < 0.7) for x, y in posts
    )
    return Board(tuple(rows), walls, doors, {"exit": Box(WIDTH - 1, 0, 1, 3)})


def _machine(chance, name):
    design = chance.choice([*CATALOGUE.machines, "skirmisher", "skirmisher", "hauler", "apc"])
    now = {"facing": chance.choice(FACINGS).name, "conditions": ["overturned"] * (chance.random() < 0.12)}
    if design == "apc":
        now |= {"mount": chance.choice(list(CATALOGUE.siege_weapons)), "fuel": chance.choice([0.005, 50])}
    if design in CATALOGUE.vehicles and chance.random() < 0.5:
        now["ruptures"] = 1
    if design in CATALOGUE.frames:
        now |= {"wreck_points": chance.randint(0, 2), "hp": chance.choice([12, 30, 60, 60])}
    while True:
        with suppress(Refusal):
            return machine(name, design, *chance.sample(PARTS, 4), **now)


def _creature(chance, name, side, **options):
    return creature(
        name,
        side=side,
        hp=chance.choice([6, 20, 50]),
        initiative=None,
        dex=chance.randint(6, 18),
        proficiencies=[skill for skill in SKILLS if chance.random() < 0.8],
        carries=chance.choice([[], ["smiths-tools"], ["tinkers-tools"]]),
        attacks=chance.sample([AXE, BOW], chance.randint(0, 2)),
        attacks_per_action=chance.randint(1, 2),
        **options,
    )
