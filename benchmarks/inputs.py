"""A usual and a large input for each feature, made afresh from a seed."""

import json
from pathlib import Path
from random import Random
from typing import NamedTuple

from benchmarks.horde import horde
from benchmarks.pictured import pictured
from game.bot import Style, decide
from game.files.library import locate, open_game
from game.files.move_writing import write_move
from game.files.saving.saves import write_save
from game.rules.game import Game


class Played(NamedTuple):
    """One game, as each interface takes it."""

    size: str
    scenario: Path
    game: Game
    save: Path
    moves: Path


class Inputs(NamedTuple):
    folder: Path
    seed: int
    usual: Played
    large: Played
    picture: Path
    bestiaries: dict[int, Path]


def make(folder: Path, seed: int) -> Inputs:
    chase = open_game("dead-mans-bend", seed)
    while not chase.state.result:
        chase.play(decide(chase.state, Style.BALANCED).command)
    usual = _kept(folder, "usual", locate("dead-mans-bend"), chase)
    large = _kept(folder, "ten times", folder / "horde.toml", horde(folder, seed))
    bestiaries = {count: _bestiary(folder, count, Random(seed)) for count in (1, 334, 3000)}
    return Inputs(folder, seed, usual, large, pictured(folder).with_suffix(".dd2vtt"), bestiaries)


def _kept(folder: Path, size: str, scenario: Path, game: Game) -> Played:
    save, moves = folder / f"{size}.json", folder / f"{size}.txt"
    write_save(game, save)
    moves.write_text("\n".join(write_move(move.command) for move in game.moves[1:]), encoding="utf-8")
    return Played(size, scenario, game, save, moves)


def _bestiary(folder: Path, count: int, chance: Random) -> Path:
    """In the shape that 5e-database has."""

    def attack(name: str) -> dict[str, str]:
        hit = f"Hit: 7 ({chance.randint(1, 4)}d6 + 3) slashing damage."
        return {"name": name, "desc": f"Melee Weapon Attack: +5 to hit, reach 5 ft., one target. {hit}"}

    abilities = "strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma"
    creatures = [
        {
            "index": f"beast-{number}",
            "name": f"Beast {number}",
            "size": "Medium",
            "armor_class": [{"type": "natural", "value": chance.randint(10, 19)}],
            "hit_points": chance.randint(5, 200),
            "speed": {"walk": "30 ft.", "swim": "20 ft."},
            **{ability: chance.randint(6, 20) for ability in abilities},
            "special_abilities": [{"name": "Keen Nose", "desc": "It finds things by smell. " * 8}],
            "actions": [attack("Bite"), attack("Claw")],
        }
        for number in range(count)
    ]
    path = folder / f"beasts-{count}.json"
    path.write_text(json.dumps(creatures), encoding="utf-8")
    return path
