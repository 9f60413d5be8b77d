"""Where a creature is, in sentences, for somebody who cannot see the board."""

from game.rules.space.grid import Box, Facing, distance
from game.view.scene import MachineToken, Scene, Token
from game.words import terms

_COMPASS = ("north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west")
_MOST_UNITS, _MOST_HAZARDS = 5, 3


def position_text(scene: Scene, name: str) -> str:
    creature = scene.creature(name)
    body = scene.body(creature)

    def feet(box: Box) -> int:
        return distance(body.box, box, scene.diagonals)

    def where(box: Box) -> str:
        way = _COMPASS[Facing.towards(body.box.centre, box.centre)]
        return f"{feet(box)} ft {way}" if feet(box) else "here"

    aboard = f"aboard {body.name} ({creature.place})" if creature.aboard else "on foot"
    told = [f"{name} is {aboard} at {body.box.x}, {body.box.y}{_motion(body)}."]
    others = sorted((each for each in scene.standing if each is not body), key=lambda each: feet(each.box))
    for each in others[:_MOST_UNITS]:
        side = f" of the {each.side}" if each.side else ""
        told.append(f"{each.name}{side} is {where(each.box)}{_motion(each)}{'' if each.is_up else ', down'}.")
    hazards = [(min(each.areas, key=feet), each.name) for each in scene.patches]
    hazards.sort(key=lambda each: feet(each[0]))
    told += [f"{hazard} is {where(box)}." for box, hazard in hazards[:_MOST_HAZARDS]]
    told += [f"{zone.name}, a goal, is {where(zone.box)}." for zone in scene.zones if zone.goal_of]
    return " ".join(told)


def _motion(token: Token) -> str:
    if not (isinstance(token, MachineToken) and token.has_nose):
        return ""
    return f", facing {_COMPASS[token.facing]}, {(token.plight or terms.BANDS[token.band]).lower()}"
