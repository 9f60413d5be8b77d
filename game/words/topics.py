"""The parts of the rules sheet, and which of them explains a refusal or a move."""

from collections.abc import Iterable
from enum import StrEnum

from game.rules import events
from game.rules.driving.helm import TurnKind
from game.rules.events import Event, Rule
from game.rules.refusal import Reason


class Topic(StrEnum):
    """In the sheet's order. Each value is its title."""

    TURNING = "The turning sequence"
    SEGMENTS = "Segments and speed"
    MISHAPS = "Mishaps"
    RAMMING = "Ramming"
    DAMAGE = "Damage and wrecks"
    ATTACKS = "Attacks and cover"
    POWERS = "Powers and effects"
    REACTIONS = "Ready and reactions"
    ROAD = "Hazards and secrets"
    CREW = "Crew and stations"
    RIGS = "Rigs and components"
    LINES = "Lines and salvage"
    VEHICLES = "Vehicles"
    MALFUNCTIONS = "Malfunctions"
    BOARD = "The board"
    ROUNDS = "Rounds and winning"
    CREDITS = "Credits"


_REASONS = {
    Reason[name]: topic
    for topic, names in {
        Topic.TURNING: """ALREADY_TURNED BAD_ANGLE CAREFUL_TURN_UNPAID FAST_TURN_UNPAID NO_TURN_AT_FULL_TILT
            CAREFUL_TURN_MADE""",
        Topic.SEGMENTS: """RESOURCE_SPENT NOT_AT_HELM NOT_PROFICIENT HELM_TURN_TAKEN NO_SEGMENT_LEFT
            NO_FOURTH_SEGMENT OVERLOADED""",
        Topic.MISHAPS: "OVERTURNED WOBBLING NO_MOVEMENT_SEGMENT SKIDDED NOT_OVERTURNED",
        Topic.RAMMING: "COLLIDED IN_THE_WAY NO_RUN_UP",
        Topic.DAMAGE: "BROKEN_DOWN DESTROYED NOT_A_MACHINIST NO_WRECK_POINTS IMMUNE",
        Topic.ATTACKS: """NO_ATTACK NO_SUCH_ATTACK NOT_A_TARGET OUT_OF_RANGE TOTAL_COVER SEALED_IN
            NEEDS_A_CORNER NEEDS_A_TARGET NO_CLEAR_LINE""",
        Topic.POWERS: """NO_SUCH_POWER NOT_CHOSEN NO_SLOT LEVEL_UNFIT NO_USES NOT_RECHARGED NO_SPELLS
            SPELL_ALREADY_CAST TARGET_WANTED POINT_WANTED TOO_MANY_TARGETS NAMED_TWICE SELF_ONLY NOT_FOR_HULLS
            UNAFFECTED NOT_FROM_USER NOT_IN_MULTIATTACK NOT_DYING IS_DEAD NO_SUCH_EFFECT""",
        Topic.ROAD: "IN_PLAIN_SIGHT",
        Topic.REACTIONS: "NOT_READIABLE TOO_BIG_TO_WRESTLE NOT_HELD",
        Topic.CREW: """NOT_ON_FOOT NOT_ABOARD NOT_ADJACENT ALREADY_THERE NO_SUCH_STATION STATION_HELD
            PLACE_CHANGED
            CREW_FULL NO_ROOM NO_SPACE_BESIDE TOO_BIG_TO_RIDE NO_WEAPON STATION_USED NOT_LOADED
            ALREADY_LOADED NEEDS_NO_LOADING NO_AMMUNITION OVERHEATED NO_MACHINE_AT_HAND""",
        Topic.LINES: "TETHERED LINE_OUT NO_LINE NOT_TETHERED NO_WALL NO_ARM TOO_BIG_TO_MOVE CANNOT_BE_MOVED",
        Topic.VEHICLES: "NO_SEGMENTS SPEED_SPENT NO_FUEL CANNOT_SLAM TANK_FULL NOT_A_VEHICLE",
        Topic.MALFUNCTIONS: "STALLED STEERING_LOCKED WEAPON_DAMAGED NO_TOOLS NO_SUCH_MALFUNCTION",
        Topic.BOARD: "UNEVEN_DISTANCE SOLID CHASM EDGE NO_WAY_THERE NO_DOOR DOOR_UNCHANGED DOORWAY_BLOCKED",
        Topic.ROUNDS: """GAME_OVER NOBODY_ACTS DOWN HELPLESS INCAPACITATED ACTION_SPENT NOT_ENOUGH_MOVEMENT
            NOT_PRONE""",
    }.items()
    for name in names.split()
}
_BY_CONSEQUENCE = (
    Topic.MALFUNCTIONS,
    Topic.MISHAPS,
    Topic.RAMMING,
    Topic.ROAD,
    Topic.REACTIONS,
    Topic.POWERS,
    Topic.DAMAGE,
    Topic.LINES,
    Topic.ATTACKS,
    Topic.TURNING,
    Topic.CREW,
    Topic.VEHICLES,
    Topic.SEGMENTS,
    Topic.BOARD,
    Topic.ROUNDS,
)


def topic_of_refusal(reason: Reason) -> Topic | None:
    return _REASONS.get(reason)


def topic_of_events(told: Iterable[Event]) -> Topic | None:
    """The rule with the most to say about what happened."""
    topics = set(map(_topic, told))
    return next((topic for topic in _BY_CONSEQUENCE if topic in topics), None)


def _topic(event: Event) -> Topic | None:
    match event:
        case events.Malfunctioned() | events.Fixed() | events.Rolled(rule=Rule.FIX | Rule.ENGINE_TROUBLE):
            return Topic.MALFUNCTIONS
        case events.Mishapped() | events.HelmTurnBegan(wobbling=True) | events.Heaved():
            return Topic.MISHAPS
        case events.Rolled(rule=Rule.SLAM | Rule.HANDLING | Rule.HATCH) | events.Refuelled():
            return Topic.VEHICLES
        case events.Turned(kind=TurnKind.FREE) | events.Drove(fuel=float() | int()):
            return Topic.VEHICLES
        case events.Rolled(rule=Rule.RAM):
            return Topic.RAMMING
        case events.BrokeDown() | events.WreckPointsChanged():
            return Topic.DAMAGE
        case events.Hurt(threshold=threshold) if threshold:
            return Topic.DAMAGE
        case events.Tethered() | events.Untethered():
            return Topic.LINES
        case events.Rolled(rule=Rule.PULL | Rule.SALVAGE_ARM | Rule.BREAK_LOOSE):
            return Topic.LINES
        case events.PatchMet() | events.PatchLaid() | events.Concealed() | events.Halted() | events.Painted():
            return Topic.ROAD
        case events.Sprang() | events.Reacted() | events.ReadiedChanged():
            return Topic.REACTIONS
        case events.Rolled(rule=Rule.SHOVE | Rule.GRAPPLE | Rule.ESCAPE):
            return Topic.REACTIONS
        case events.PowerUsed() | events.EffectBegan() | events.EffectEnded() | events.DeathSavesChanged():
            return Topic.POWERS
        case events.Attacked() | events.Blasted():
            return Topic.ATTACKS
        case events.Turned():
            return Topic.TURNING
        case events.Seated() | events.Placed(rule=Rule.JUMP) | events.Rolled(rule=Rule.OVERHEAT):
            return Topic.CREW
        case events.SegmentCommitted() | events.Drove():
            return Topic.SEGMENTS
        case events.Walked() | events.DoorMoved():
            return Topic.BOARD
        case events.OrderSet() | events.Acted() | events.GoalSet() | events.RoundLimitSet():
            return Topic.ROUNDS
    return None
