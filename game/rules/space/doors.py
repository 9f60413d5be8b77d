"""Opening and closing doors, by hand or with the Salvage Arm."""

from math import dist

from game.rules import commands
from game.rules.combat.hauling import ready_arm
from game.rules.combat.stations import Post
from game.rules.driving.helm import Use
from game.rules.events import DoorMoved
from game.rules.refusal import Reason, Refusal
from game.rules.resolution import FREE, Cost, Plan, Resolution, action_cost
from game.rules.space.board import Door
from game.rules.space.grid import SQUARE_FEET, Box, Square
from game.rules.space.sightlines import lies_on
from game.rules.state import State
from game.rules.turns.economy import require_on_foot
from game.rules.units.unit import Creature
from game.rules.values import frozen


@frozen
class DoorPlan(Plan):
    number: int
    close: bool
    arm: Post | None = None

    def cost(self, state: State) -> Cost:
        return action_cost(state) if self.arm else FREE

    def resolve(self, play: Resolution) -> None:
        if self.arm:
            self.arm.use(play, Use.SALVAGE)
        play.emit(DoorMoved(self.number, play.state.board.doors[self.number].centre, self.close))


def corner_of(door: Door) -> Square:
    """The grid corner by which a move names a door."""
    return round(door.centre[0]), round(door.centre[1])


def plan_use_door(state: State, actor: Creature, command: commands.UseDoor) -> DoorPlan:
    require_on_foot(actor)
    number = _door_in_reach(state, actor, command.corner, SQUARE_FEET, command.close)
    if command.close:
        shut = state.board.with_door(number, True)
        for unit, box in state.blockers():
            near = box.width > 1 and _reaches(box, shut.doors[number], SQUARE_FEET)
            if near and not shut.footing(unit.size, unit.gait).stands((box.x, box.y)):
                raise Refusal(Reason.DOORWAY_BLOCKED, unit=unit.name)
    return DoorPlan(number, command.close)


def plan_pry(state: State, actor: Creature, command: commands.Pry) -> DoorPlan:
    arm = ready_arm(state, actor)
    return DoorPlan(_door_in_reach(state, actor, command.corner, arm.station.arm_reach, False), False, arm)


def _door_in_reach(state: State, actor: Creature, corner: Square, feet: int, close: bool) -> int:
    doors = state.board.doors
    near = [n for n, door in enumerate(doors) if lies_on(corner, [(*door.start, *door.end)], within=1)]
    if not near:
        raise Refusal(Reason.NO_DOOR, where=f"{corner[0]},{corner[1]}")
    number = min(near, key=lambda n: (doors[n].closed == close, dist(corner, doors[n].centre)))
    door = doors[number]
    if door.closed == close:
        raise Refusal(Reason.DOOR_UNCHANGED, now="closed" if close else "open")
    if not _reaches(state.box(actor), door, feet):
        raise Refusal(Reason.NOT_ADJACENT, creature=actor.name, target="the door")
    return number


def _reaches(box: Box, door: Door, feet: int) -> bool:
    line = [(*door.start, *door.end)]
    return any(lies_on((x + 0.5, y + 0.5), line, within=feet / SQUARE_FEET) for x, y in box.squares())
