"""Small scenarios for the battle screen's tests."""

import tomli_w

from game.match.seats import REVIEWER
from game.view.plain import as_json
from game.view.scene_maker import SceneMaker

VEX = {
    "aboard": "Jackal",
    "station": "helm",
    "ac": 14,
    "hp": 99,
    "dex": 16,
    "proficiencies": ["land-vehicles"],
}
BOW = {"name": "bow", "bonus": 4, "damage": "1d8", "type": "piercing", "range": [80, 320]}
CLUB = {"name": "club", "bonus": 4, "damage": "1d4", "type": "bludgeoning", "reach": 5}
CAST = {
    "Jackal": {"design": "skirmisher", "level": 15, "at": [2, 10], "facing": "E", "side": "Blue"},
    "Vex": {**VEX, "side": "Blue"},
    "Pip": {"aboard": "Jackal", "ac": 12, "hp": 99, "side": "Blue"},
    "Mule": {"design": "hauler", "level": 15, "at": [15, 10], "facing": "E", "side": "Red"},
    "Bram": {**VEX, "aboard": "Mule", "side": "Red"},
    "Carrier": {"design": "apc", "mount": "heavy-turret", "at": [2, 10], "facing": "E", "side": "Blue"},
    "Dee": {**VEX, "aboard": "Carrier", "side": "Blue"},
    "Thug": {"at": [15, 10], "ac": 12, "hp": 99, "attacks": [CLUB], "side": "Red"},
    "Archer": {"at": [10, 16], "ac": 12, "hp": 99, "attacks": [BOW], "side": "Blue"},
}


def scene(*names, paint=(), doors=(), **changes):
    """The named units on 60 by 30 squares of open ground. Creatures act in the order given."""
    rows = [["."] * 60 for _ in range(30)]
    for letter, x, y, width, height in paint:
        for row in rows[y : y + height]:
            row[x : x + width] = letter * width
    units = [{"name": name, **CAST[name], **changes.get(name, {})} for name in names]
    creatures = [unit for unit in units if "design" not in unit]
    return tomli_w.dumps(
        {
            "map": {"grid": "\n".join(map("".join, rows)), "doors": list(doors)},
            "machines": [unit for unit in units if "design" in unit],
            "creatures": [{**unit, "initiative": 20 - place} for place, unit in enumerate(creatures)],
        }
    )


def ahead(player, feet):
    """The point in the lane at which the acting machine has gone so many feet."""
    state = player.state
    machine = state.ride(state.actor)
    (x, y), (dx, dy) = machine.box.centre, machine.facing.step
    nose = machine.size.span / 2 / (2**0.5 if machine.facing.is_diagonal else 1)
    return x + dx * (feet / 5 - 0.5 + nose), y + dy * (feet / 5 - 0.5 + nose)


def card(player):
    """The text of the card on the screen."""
    assert player.battle.hud.card is not None
    return str(player.battle.hud.card)


def played(player):
    return [move.command for move in player.game.moves[1:]]


def shows(screen, state):
    """Whether a screen's stage has played everything out, and stands at a state."""
    shown = screen.viewport.stage.shown
    return as_json(shown) == as_json(SceneMaker(REVIEWER).scene(state, shown.tracks, moves=shown.moves))
