"""A game ten times the usual size: 500×500 squares, 20 machines and 100 creatures, in round 100."""

import random
from pathlib import Path

import tomli_w

from game.files.library import open_game
from game.rules import commands, referee
from game.rules.game import Game

SIDE = 500
ROUNDS = 100


def scenario(seed):
    chance = random.Random(seed)
    rows = [["."] * SIDE for _ in range(SIDE)]
    for _ in range(2500):
        x, y, letter = chance.randrange(SIDE), chance.randrange(SIDE), chance.choice("###srl~o=")
        for row in rows[y : y + chance.randint(1, 7)]:
            row[x : x + 5] = letter * len(row[x : x + 5])
    for row in rows[225:275]:
        row[215:290] = "." * 75
    corners = (
        (chance.randrange(SIDE - 4), chance.choice([*range(200), *range(300, 495)])) for _ in range(2000)
    )
    walls = [[[x, y], [x + chance.randint(0, 4), y + chance.randint(1, 4)]] for x, y in corners]
    bow = [{"name": "bow", "bonus": 4, "damage": "1d8+2", "type": "piercing", "range": [80, 320]}]
    machines, creatures = [], []
    for number in range(20):
        side, name = "AB"[number % 2], f"Rig {number}"
        machines.append(
            {
                "name": name,
                "side": side,
                "design": ("skirmisher", "hauler", "ruiner")[number % 3],
                "components": ["mounted-weapon", "ram-plate"],
                "at": [230 + number % 4 * 12, 230 + number // 4 * 8],
                "facing": "E",
            }
        )
        for station in ("helm", "mounted-weapon"):
            creatures.append(
                {"side": side, "aboard": name, "station": station, "proficiencies": ["land-vehicles"]}
            )
    creatures += [{"side": "AB"[n % 2], "at": [227 + n % 10 * 6, 228 + n // 10 * 8]} for n in range(60)]
    for number, creature in enumerate(creatures):
        creature |= {
            "name": f"Crew {number}",
            "ac": 14,
            "hp": 900,
            "attacks": bow,
            "initiative": 100 - number,
        }
    return {
        "name": "Horde",
        "map": {"grid": "\n".join(map("".join, rows)), "walls": walls},
        "sides": [{"name": "A"}, {"name": "B"}],
        "machines": machines,
        "creatures": creatures,
    }


def horde(folder: Path, seed: int = 1) -> Game:
    """Rigs circle and a third of the creatures shoot, round after round."""
    path = folder / "horde.toml"
    path.write_text(tomli_w.dumps(scenario(seed)))
    game, chance = open_game(path, seed), random.Random(seed)
    while game.state.round < ROUNDS:
        wanted = [commands.Attack(chance.choice(game.state.order))] * (chance.random() < 0.33)
        if game.state.actor.is_at_helm:
            wanted = [commands.Drive(5), commands.Steer(90)]
        for command in (*wanted, commands.End()):
            if referee.refusal(game.state, command) is None:
                game.play(command)
    return game
