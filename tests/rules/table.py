"""A table to play at, and a cast. Jackal's nose is at x = 3, so what stands at x = 15 is 60 ft ahead."""

from dataclasses import fields, replace
from functools import partial
from pathlib import Path
from unittest.mock import patch

from game.files.content.loading import load_catalogue
from game.files.content.powers import find_power
from game.files.content.statblocks import AttackEntry
from game.files.moves import parse_move
from game.rules import referee
from game.rules.events import Hurt, Rolled
from game.rules.game import Game
from game.rules.house_rules import HouseRules
from game.rules.rolls.dice import Dice
from game.rules.space.board import Board
from game.rules.space.grid import Facing
from game.rules.state import State
from game.rules.units import building, crew
from game.rules.units.stat_block import StatBlock, Weapon
from game.rules.units.stats import Abilities, Condition, DamageType, Proficiency
from game.rules.units.unit import Creature, Machine
from game.words.refusals import explain

# Content in the user's own folder could change the numbers.
with patch("game.files.folders.content_folder", return_value=Path(__file__).parent):
    CATALOGUE = load_catalogue()

BOW = Weapon("bow", Dice(2, 8, 2), DamageType.PIERCING, bonus=4, range=(80, 320))
AXE = Weapon("axe", Dice(1, 8), DamageType.SLASHING, bonus=3, reach=5)
IN_LISTED_ORDER = -1


def open_ground(*patches, walls=(), doors=(), zones=None):
    """60 by 30 squares, with patches of (letter, x, y, width, height)."""
    rows = [["."] * 60 for _ in range(30)]
    for letter, x, y, width, height in patches:
        for row in rows[y : y + height]:
            row[x : x + width] = letter * width
    return Board(tuple(map("".join, rows)), tuple(map(tuple, walls)), tuple(doors), zones or {})


def drawn(picture, walls=()):
    return Board(tuple(picture.split()), tuple(map(tuple, walls)))


OPEN_GROUND = open_ground()


def machine(
    name, design, *parts, at=(2, 10), facing="E", level=15, mount=None, side=None, conditions=(), **now
):
    built = CATALOGUE.machines[design]
    if design in CATALOGUE.frames:
        built = building.build_rig(built, level, [CATALOGUE.components[part] for part in parts])
    if mount:
        built = building.mount(built, CATALOGUE.machines[mount])
    now = {"hp": built.hp, "fuel": built.tank, "conditions": frozenset(map(Condition, conditions))} | now
    return Machine(name, built, at, Facing[facing], sides=(side,) if side else (), **now)


def jackal(*parts, design="skirmisher", **options):
    return machine("Jackal", design, *parts, **options)


def mule(*parts, design="hauler", at=(15, 10), **options):
    return machine("Mule", design, *parts, at=at, **options)


apc = partial(machine, "Carrier", "apc", at=(0, 10))
tank = partial(machine, "Tank", "mk-iv-hackworth", at=(0, 10))


def creature(name, *, hp=100, ac=12, conditions=(), initiative=IN_LISTED_ORDER, **options):
    """Options are fields of `Creature` or `StatBlock`, or scores such as `dex`."""
    scores = Abilities(*(options.pop(score, 10) for score in ("str", "dex", "con", "int", "wis", "cha")))
    where = {key: options.pop(key) for key in ("side", "at", "aboard", "place", "hidden") if key in options}
    for skills in ("proficiencies", "carries"):
        options[skills] = frozenset(map(Proficiency, options.get(skills, ())))
    options["attacks"] = tuple(options.get("attacks", ()))
    options["powers"] = tuple(
        find_power(each, options.get("level", 1), CATALOGUE.powers) for each in options.get("powers", ())
    )
    options["slots"] = tuple(options.get("slots", ()))
    stats = StatBlock(ac, 100, abilities=scores, **options)
    return Creature(
        name, stats, hp, initiative=initiative, conditions=frozenset(map(Condition, conditions)), **where
    )


def caster(*powers, **options):
    """Options for a creature with those powers, a DC of 13 and +5 to hit."""
    return {"powers": powers, "slots": [4, 3, 2, 1, 1], "spell_modifier": 3} | options


def weapon(**keys):
    """As a file gives it."""
    return AttackEntry.read({"name": "bite", "bonus": 4, "damage": "1d6", "type": "piercing"} | keys).weapon()


def rider(name, aboard, place="passenger", **options):
    return creature(name, aboard=aboard, place=place, **options)


def thug(name="Thug", at=(15, 10), **options):
    return creature(name, at=at, **options)


def dee(aboard="Carrier", **options):
    return rider("Dee", aboard, "helm", **options)


driver = partial(rider, place="helm", proficiencies=["land-vehicles"])
vex = partial(driver, "Vex", "Jackal", dex=16)
bram = partial(driver, "Bram", "Mule", dex=12)
pip = partial(rider, "Pip", "Jackal", proficiency_bonus=3)
archer = partial(thug, "Archer", at=(10, 20), attacks=[BOW])


class Table:
    """A game in progress. Creatures act in the order given, and other keywords are house rules."""

    def __init__(self, *units, board=None, sides=(), round_limit=None, seed=1, triggers=(), **rules):
        defaults = {field.name: field.default for field in fields(HouseRules)}
        house = HouseRules(**{name: type(defaults[name])(value) for name, value in rules.items()})
        machines = {unit.name: unit for unit in units if isinstance(unit, Machine)}
        state = State(board or OPEN_GROUND, machines, {}, tuple(sides), house, round_limit)
        for number, unit in enumerate(unit for unit in units if isinstance(unit, Creature)):
            if unit.initiative == IN_LISTED_ORDER:
                unit = replace(unit, initiative=99 - number)
            if ride := state.ride(unit):
                unit = crew.seat(ride, state.riders(ride), unit, unit.place)
            state.creatures[unit.name] = unit
        state.triggers = tuple(triggers)
        self.game = Game(crew.muster(state), seed)

    @property
    def state(self):
        return self.game.state

    def __getitem__(self, name):
        return self.state.unit(name)

    def command(self, move):
        return parse_move(move, self.state, self.game.moves[-1].events)[0] if isinstance(move, str) else move

    def play(self, moves):
        """Play a command, or moves in notation parted by semicolons."""
        if isinstance(moves, str):
            for move in moves.split("; "):
                self.game.play(*parse_move(move, self.state, self.game.moves[-1].events))
        else:
            self.game.play(moves)
        return self

    def refusal(self, move):
        """The reason why a move is not allowed, or None. Every refusal met is also put into words."""
        refused = referee.refusal(self.state, self.command(move))
        assert refused is None or explain(refused)
        return refused and refused.reason

    def conditions(self, name):
        return set(self.state.conditions(self[name]))

    def effects(self, name):
        return [each.effect.id for each in self[name].effects]

    def events(self, kind):
        return [event for move in self.game.moves for event in move.events if isinstance(event, kind)]

    def rolls(self, name=None):
        return [rolled for rolled in self.events(Rolled) if name in (None, rolled.roll)]

    def roll(self, name):
        """The one roll of that name so far."""
        (rolled,) = self.rolls(name)
        return rolled

    def hits(self, name):
        """Each amount dealt to a unit so far, before its defences and threshold."""
        return [hurt.dealt for hurt in self.events(Hurt) if hurt.unit == name]
