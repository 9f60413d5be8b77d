"""Whether imported monsters play as written. It needs 5e-database's list of the SRD's monsters.

The book's figures come from that list's structured fields and from the averages that it prints, where the
importer reads the sentences and their dice. Ours come from playing through the referee, against a target that
every attack hits and that fails every save.
"""

import json
import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from benchmarks.figure import Figure, Options
from game.files.bestiary.attacks import TWO_HANDS
from game.files.imports import read_bestiary
from game.files.schema.fields import read_dice
from game.rules import referee
from game.rules.commands import Attack, UsePower, Walk
from game.rules.events import Rolled
from game.rules.game import Game
from game.rules.powers.reserves import uses_left
from game.rules.rolls.dice import Roll
from game.rules.space.board import Board
from game.rules.space.grid import SQUARE_FEET
from game.rules.state import State
from game.rules.units.stat_block import StatBlock
from game.rules.units.stats import AILMENTS, Abilities, Condition, Defences
from game.rules.units.unit import Creature

Record = dict[str, Any]

MONSTER, TARGET = "Monster", "Target"
LEDGE = 10
"""Squares of ground. Beyond them is a chasm."""
BOARD = Board(("." * LEDGE + "v" * 40,) * LEDGE)
TABLE = {(Roll.ATTACK, None): 19, (Roll.SAVE, None): 1}
PRINTED = re.compile(r"(?:Hit: ?|plus |taking |or take )(\d+)(?: \([^)]*\))? \w+(?: or \w+)? damage")


def duel(stats: StatBlock, immunities: frozenset[Condition] = frozenset()) -> Game:
    span = stats.size.span
    target = StatBlock(
        1, 10_000, abilities=Abilities(1, 1, 1, 1, 1, 1), defences=Defences(condition_immunities=immunities)
    )
    creatures = (
        Creature(MONSTER, stats, stats.hp, at=(0, 3), side="Monsters", initiative=20),
        Creature(TARGET, target, target.hp, at=(span, 3 + span // 2), side="Targets", initiative=1),
    )
    return Game(State(BOARD, {}, {each.name: each for each in creatures}), 1)


def dealt(game: Game, command: Attack | UsePower) -> tuple[list[float], list[Rolled]]:
    """The mean of each roll of damage, with whatever else the target lost or was spared; and every roll."""
    before = game.state.creatures[TARGET].hp
    rolls = [event for event in game.play(command, TABLE).events if isinstance(event, Rolled)]
    damage = [each for each in rolls if each.roll in (Roll.DAMAGE, Roll.EXTRA)]
    unrolled = before - game.state.creatures[TARGET].hp - sum(max(0, each.total) for each in damage)
    return [each.dice.mean for each in damage] + [unrolled] * bool(unrolled), rolls


def played_round(game: Game, names: list[str]) -> int:
    """The most that one turn's attacks deal, with each average rounded down as the book's are."""
    best = 0
    for place, name in enumerate(names):
        if referee.refusal(game.state, Attack(TARGET, name)) is None:
            fork = game.fork(place)
            hit = sum(map(int, dealt(fork, Attack(TARGET, name))[0]))
            best = max(best, hit + played_round(fork, names[place:]))
    return best


def book_round(monster: Record) -> float:
    """The best of its Multiattack's mixes and of its single attacks, each in its first grip."""
    actions = [each for each in monster.get("actions", ()) if "to hit" in each["desc"][:60]]
    hits = {
        stem(each["name"]): sum(map(int, PRINTED.findall(each["desc"])))
        for each in actions
        if "usage" not in each
    }
    rounds = list[float](hits.values())
    for action in monster.get("actions", ()):
        options = action.get("action_options", {}).get("from", {}).get("options", [{"items": []}])
        for option in options:
            parts = [*action.get("actions", ()), *option.get("items", [option])]
            rounds.append(sum(count_of(each) * hits.get(stem(each["action_name"]), 0) for each in parts))
    return max(rounds, default=0)


def stem(name: str) -> str:
    return name.split(" (")[0].removesuffix("s")


def count_of(part: Record) -> float:
    """The list gives some in words, which leaves no figure to compare with."""
    count = str(part["count"])
    return read_dice(count).mean if count[0].isdigit() else 0


def deals_the_books_damage(monster: Record, stats: StatBlock) -> bool:
    names = [each.name for each in stats.attacks if not each.name.endswith(TWO_HANDS)]
    return played_round(duel(stats, AILMENTS), names) == book_round(monster)


def breath_of(monster: Record) -> Record | None:
    return next((each for each in monster.get("actions", ()) if "Breath" in each["name"]), None)


def breathes(monster: Record, stats: StatBlock) -> bool:
    """Each of its breaths has the book's save and damage, changes the target, and spends them all."""
    action = breath_of(monster) or {}
    breaths = action.get("options", {}).get("from", {}).get("options", [action])
    powers = [
        next((each for each in stats.powers if each.name == breath["name"]), None) for breath in breaths
    ]
    for breath, power in zip(breaths, powers, strict=True):
        game = duel(stats)
        before = game.state.creatures[TARGET]
        if power is None or referee.refusal(game.state, UsePower(power.id, (TARGET,))):
            return False
        means, rolls = dealt(game, UsePower(power.id, (TARGET,)))
        if (
            means != [read_dice(each["damage_dice"]).mean for each in breath.get("damage", ())]
            or [each.dc for each in rolls if each.roll is Roll.SAVE] != [breath["dc"]["dc_value"]]
            or power.payload.save != breath["dc"]["dc_type"]["index"]
            or game.state.creatures[TARGET] == before
            or any(uses_left(game.state.creatures[MONSTER], each) != 0 for each in powers if each)
        ):
            return False
    return True


def flies(monster: Record, stats: StatBlock) -> bool:
    """It goes its whole flying speed, and no further, out over the chasm."""
    state = duel(stats).state
    start = LEDGE - stats.size.span
    state.creatures[MONSTER] = replace(state.creatures[MONSTER], at=(start, 0))
    end = start + int(monster["speed"]["fly"].split()[0]) // SQUARE_FEET
    return (
        referee.refusal(state, Walk((end, 0))) is None
        and referee.refusal(state, Walk((end + 1, 0))) is not None
    )


def figures(options: Options) -> Iterator[Figure]:
    if options.monsters is None:
        print("Skipped: give --monsters and the path of 5e-database's 5e-SRD-Monsters.json")
        return
    listed = json.loads(options.monsters.read_text(encoding="utf-8"))
    read = {each.name: each.stats for each in read_bestiary(options.monsters).creatures}

    def counted(
        name: str, some: list[Record], holds: Callable[[Record, StatBlock], bool], goal: int
    ) -> Figure:
        missed = [
            each["name"] for each in some if each["name"] not in read or not holds(each, read[each["name"]])
        ]
        if missed:
            print(f"Not as the list has it: {'; '.join(missed)}")
        return Figure(f"{name}, of {len(some)}", len(some) - len(missed), "", goal, at_least=True)

    fliers = [each for each in listed if "fly" in each["speed"]]
    yield counted("Monsters that deal the book's damage a round", listed, deals_the_books_damage, 325)
    yield counted("Monsters whose breaths all work", list(filter(breath_of, listed)), breathes, 50)
    yield counted("Fliers that fly", fliers, flies, len(fliers))
