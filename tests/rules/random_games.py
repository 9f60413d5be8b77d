"""Small crowded scenarios of every kind, played at random."""

from contextlib import suppress
from dataclasses import replace
from random import Random

from game.files.content.powers import hazards_in, named_effect
from game.rules import commands, options
from game.rules.events import Concealed
from game.rules.game import Game
from game.rules.game_master import amendments
from game.rules.game_master.overrides import conditions_for, rolls_made_by
from game.rules.powers.vocabulary import Rest
from game.rules.refusal import Refusal
from game.rules.road.triggers import UNTRIGGERABLE
from game.rules.rolls.caller import rolls_of
from game.rules.rolls.dice import Dice, Edge, Favour
from game.rules.space.board import Board, Door
from game.rules.space.grid import FACINGS, Box, Size, footprint
from game.rules.space.templates import Template
from game.rules.space.terrain import Terrain
from game.rules.state import Trigger
from game.rules.turns.sides import Goal, Side
from game.rules.units.crew import seat
from game.rules.units.players import Player, Strength
from game.rules.units.stats import Ability, Area, Condition, DamageType, Shape
from tests.rules.table import AXE, BOW, CATALOGUE, Table, caster, creature, machine, weapon

WIDTH, HEIGHT = 22, 16
ROUNDS = 4
SIDES = ("Red", "Blue")
GOALS = (Goal(), Goal(reach="exit"), Goal(disable=True), Goal(lead=50), Goal(survive=ROUNDS))
PARTS = (*CATALOGUE.components, "grapple-rig", "salvage-arm", "heavy-cannon")
WEIGHTS = {
    **dict.fromkeys((commands.Drive, commands.Ram, commands.Steer, commands.Fire, commands.FireAt), 8),
    **dict.fromkeys((commands.Pull, commands.Drag, commands.Pry, commands.Load, commands.BreakLoose), 8),
    **dict.fromkeys((commands.UsePower, commands.Escape, commands.Stabilise), 4),
    **dict.fromkeys((commands.Release, commands.Help, commands.Shove, commands.Grapple), 0.3),
    **dict.fromkeys((commands.Take, commands.Leave), 0.06),
    **dict.fromkeys((commands.Dash, commands.Disengage, commands.Dodge), 0.06),
}
"""By kind of move. An even choice would have every crew dodge and get off, and nothing driven."""
BITES = (
    weapon(on_hit=[{"damage": "1d6", "type": "fire"}, {"save": "str", "dc": 13, "prone": True, "push": 10}]),
    weapon(
        name="coil",
        reach=10,
        on_hit={
            "effect": {"conditions": "restrained", "holds": True, "escape_dc": 12, "ongoing": "1d4 acid"}
        },
    ),
)
HAZARDS = list(hazards_in(CATALOGUE.powers).values())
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


def on_a_whim(state, call, so_far):
    """A reaction at random, but the same for the same moment."""
    return Random(f"{state.round} {call} {len(so_far)}").choice([*call.options, None])


def played(seed, is_wild=False):
    """A whole game of legal moves, with some of the game master's. A wild one has secrets and triggers."""
    game, chance = random_table(seed).game, Random(seed)
    if is_wild:
        game = Game(with_surprises(chance, game), seed)
    while game.state.result is None or (game.state.round < ROUNDS and chance.random() < 0.5):
        if game.state.result:
            game.play(commands.GmRoundLimit(ROUNDS))
            game.play(commands.GmPlayOn())
        if seed % 10 == 9 and game.state.round == ROUNDS:
            game.play(commands.GmEnd(chance.choice([*SIDES, None])))
            continue
        if chance.random() < 0.2:
            with suppress(Refusal):
                is_roadwork = is_wild and chance.random() < 0.4
                moves = roadworks(chance, game.state) if is_roadwork else rulings(chance, game)
                game.play(chance.choice(moves), reactor=on_a_whim)
            continue
        moves = options.legal_moves(game.state)
        kinds = list(dict.fromkeys(map(type, moves)))
        (kind,) = chance.choices(kinds, [WEIGHTS.get(kind, 1) for kind in kinds])
        move = chance.choice([move for move in moves if type(move) is kind])
        game.play(move, reactor=on_a_whim)
    return game


def rulings(chance, game):
    """A game master's move of each kind, which may not be allowed."""
    state, pick = game.state, chance.choice
    at, side = (chance.randrange(WIDTH), chance.randrange(HEIGHT)), pick([*SIDES, None])
    name, source = f"N{chance.randrange(6)}", pick([*CATALOGUE.machines, *CATALOGUE.creatures])
    numbers = CATALOGUE.numbers_of(CATALOGUE.entrants[source])
    moves = [commands.GmAdd(name, source, numbers, side, at, pick(FACINGS))]
    if not (state.machines and state.creatures):
        return moves
    unit, hull, person = pick(state.units), pick(list(state.machines)), pick(state.order)
    area = Template(Area(pick(list(Shape)), pick([5, 15, 20])), at, (chance.randrange(WIDTH), 0))
    save = pick([None, commands.SaveCall(pick(list(Ability)), 13, chance.random() < 0.5)])
    edge, bonus = pick([*Edge, None]), chance.randint(-3, 3)
    for key in list(rolls_of(game.moves[-1].events))[:4]:
        moves += [commands.GmReroll(key), commands.GmAdjust(key, edge, bonus)] * 3
    moves += amendments.struck(game.states[game.original(len(game.moves) - 1)], game.moves[-1].events) * 20
    return [
        *moves,
        commands.GmAdd(name, "raider", CATALOGUE.creatures["raider"].stats, side, machine=hull),
        commands.GmDamage(hull, Dice(0, 1, chance.randint(10, 40)), pick(list(DamageType))),
        commands.GmDamage(pick([unit.name, area]), Dice(3, 6), save=save),
        commands.GmHeal(pick([unit.name, area]), Dice(2, 8)),
        commands.GmCheck(unit.name, pick(list(Ability)), 12, chance.random() < 0.5),
        commands.GmTemp(person, 5),
        commands.GmEffect(
            unit.name, named_effect(pick(list(CATALOGUE.powers)), CATALOGUE.powers), pick([None, 1]), bonus
        ),
        *(
            commands.GmEndEffect(each.name, active.effect.id)
            for each in state.units[:6]
            for active in each.effects[:1]
        ),
        commands.GmRest(pick(list(Rest)), pick([person, None])),
        commands.GmHandling(hull, chance.randint(10, 25)),
        commands.GmPlayer(person, Player.COMPUTER),
        commands.GmStrength(side or "Red", Strength.EASY),
        commands.GmDice(side, chance.random() < 0.7),
        commands.GmCondition(unit.name, pick(sorted(conditions_for(unit))), chance.random() < 0.6),
        commands.GmCondition(hull, Condition.DAMAGED_WEAPON),
        commands.GmMove(unit.name, at),
        commands.GmMove(hull, facing=pick(FACINGS)),
        commands.GmSeat(person, hull, pick([None, "helm", "passenger", "clinging"])),
        commands.GmHitPoints(unit.name, pick([0, 1, unit.max_hp])),
        commands.GmWreckPoints(hull, chance.randint(0, 3)),
        commands.GmSide(unit.name, side),
        commands.GmInitiative(person, chance.randint(0, 25)),
        commands.GmTurn(person),
        commands.GmGoal(pick(SIDES), pick([Goal(), Goal(disable=True), Goal("exit", lead=100)])),
        commands.GmRemove(pick([unit.name, state.turn.creature or hull]), chance.random() < 0.3),
        commands.GmFavour(unit.name, Favour(pick(rolls_made_by(unit)), edge, bonus)),
    ]


def roadworks(chance, state):
    """A move of each kind that changes the board or keeps a secret."""
    pick = chance.choice
    areas = (Box(chance.randrange(WIDTH - 3), chance.randrange(HEIGHT - 3), pick([1, 4]), pick([2, 4])),)
    lines = [areas[0].corners()[:2], *state.board.walls]
    return [
        commands.GmPaint(pick(list(Terrain)), areas),
        commands.GmBuild(pick(list(commands.Masonry)), *pick(lines)[:2]),
        *[commands.GmHazard(pick(HAZARDS), areas, pick([None, 1]), chance.random() < 0.3)] * 3,
        commands.GmClear(areas),
        *(
            commands.GmHide(unit.name, not unit.hidden)
            for unit in chance.sample(state.units, min(3, len(state.units)))
        ),
        *(commands.GmTrigger(each.name, pick(list(commands.TriggerOrder))) for each in state.triggers[:1]),
    ]


def with_surprises(chance, game):
    start = game.start.copy()
    zones = {
        f"zone-{n}": Box(chance.randrange(WIDTH - 3), chance.randrange(HEIGHT - 5), 3, 5) for n in range(4)
    }
    start.board = replace(start.board, zones=start.board.zones | zones)
    for number, zone in enumerate([*zones, None, None, None]):
        moves = [each for each in rulings(chance, game) if not isinstance(each, UNTRIGGERABLE)]
        moves = chance.sample(moves, 2) + chance.sample(roadworks(chance, start), 2)
        round, side = (1, chance.choice([*SIDES, None])) if zone else (chance.randint(1, ROUNDS), None)
        start.triggers += (Trigger(f"T{number}", tuple(moves), round, zone, side),)
    for unit in chance.sample(start.units, 4):
        Concealed(unit.name, True).apply(start)
    return start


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
    return Board(tuple(rows), walls, doors, {"exit": Box(WIDTH - 1, 0, 1, 3)}, roofed=chance.random() < 0.3)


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
        attacks=chance.sample([AXE, BOW, *BITES], chance.randint(0, 2)),
        death_saves=chance.random() < 0.4,
        fly=chance.choice([0, 0, 0, 0, 40]),
        swim=chance.choice([0, 0, 30]),
        **(caster(*chance.sample(list(CATALOGUE.powers), 5), level=5) if chance.random() < 0.5 else {}),
        attacks_per_action=chance.randint(1, 2),
        **options,
    )
