"""Why something is not allowed. `game.words` puts each reason into a sentence."""

from enum import Enum, auto


class Reason(Enum):
    # Any move
    GAME_OVER = auto()
    NOBODY_ACTS = auto()
    DOWN = auto()
    INCAPACITATED = auto()
    NO_SUCH_UNIT = auto()
    IMPOSSIBLE_ROLL = auto()
    RESOURCE_SPENT = auto()
    ACTION_SPENT = auto()
    NOT_ENOUGH_MOVEMENT = auto()

    # The helm
    NOT_AT_HELM = auto()
    NOT_PROFICIENT = auto()
    HELM_TURN_TAKEN = auto()
    BROKEN_DOWN = auto()
    DESTROYED = auto()
    OVERTURNED = auto()
    WOBBLING = auto()
    SKIDDED = auto()
    COLLIDED = auto()
    NO_SEGMENT_LEFT = auto()
    NO_FOURTH_SEGMENT = auto()
    CAREFUL_TURN_MADE = auto()
    OVERLOADED = auto()
    ALREADY_TURNED = auto()
    BAD_ANGLE = auto()
    CAREFUL_TURN_UNPAID = auto()
    FAST_TURN_UNPAID = auto()
    NO_TURN_AT_FULL_TILT = auto()
    NO_SEGMENTS = auto()
    SPEED_SPENT = auto()
    STALLED = auto()
    STEERING_LOCKED = auto()
    NO_FUEL = auto()

    # The way ahead
    UNEVEN_DISTANCE = auto()
    SOLID = auto()
    CHASM = auto()
    EDGE = auto()
    IN_THE_WAY = auto()
    TETHERED = auto()
    NO_RUN_UP = auto()
    CANNOT_SLAM = auto()

    # On foot and aboard
    NOT_ON_FOOT = auto()
    NOT_ABOARD = auto()
    NO_WAY_THERE = auto()
    NOT_PRONE = auto()
    NOT_A_MACHINE = auto()
    NOT_ADJACENT = auto()
    ALREADY_THERE = auto()
    NO_SUCH_STATION = auto()
    STATION_HELD = auto()
    CREW_FULL = auto()
    NO_ROOM = auto()
    NO_SPACE_BESIDE = auto()
    TOO_BIG_TO_RIDE = auto()
    NO_DOOR = auto()
    DOOR_UNCHANGED = auto()
    DOORWAY_BLOCKED = auto()

    # Attacks and stations
    NO_ATTACK = auto()
    NO_SUCH_ATTACK = auto()
    NOT_A_TARGET = auto()
    OUT_OF_RANGE = auto()
    TOTAL_COVER = auto()
    SEALED_IN = auto()
    NO_WEAPON = auto()
    STATION_USED = auto()
    NOT_LOADED = auto()
    ALREADY_LOADED = auto()
    NEEDS_NO_LOADING = auto()
    NO_AMMUNITION = auto()
    OVERHEATED = auto()
    WEAPON_DAMAGED = auto()
    NEEDS_A_CORNER = auto()
    NEEDS_A_TARGET = auto()
    NO_CLEAR_LINE = auto()

    # Lines, the Salvage Arm and repairs
    LINE_OUT = auto()
    NO_LINE = auto()
    NOT_TETHERED = auto()
    NO_WALL = auto()
    NO_ARM = auto()
    TOO_BIG_TO_MOVE = auto()
    CANNOT_BE_MOVED = auto()
    NOT_OVERTURNED = auto()
    NOT_A_MACHINIST = auto()
    NO_WRECK_POINTS = auto()
    NO_TOOLS = auto()
    NO_SUCH_MALFUNCTION = auto()
    NOT_A_VEHICLE = auto()
    NO_MACHINE_AT_HAND = auto()
    TANK_FULL = auto()

    # The game master's word
    IMMUNE = auto()
    BAD_CONDITION = auto()
    NOT_A_CREATURE = auto()
    OUT_OF_BOUNDS = auto()
    STILL_A_WRECK = auto()
    CANNOT_STAND = auto()
    NO_TURNS = auto()
    TOO_MANY_UNITS = auto()
    BAD_AREA = auto()
    EMPTY_AREA = auto()
    NEVER_ROLLS = auto()
    AFTER_THE_FACT = auto()
    NO_SUCH_ROLL = auto()
    ROLL_TAKES_NONE = auto()
    NOTHING_TO_PICK = auto()

    # Building a machine
    TOO_FEW_SLOTS = auto()
    LEVEL_TOO_LOW = auto()
    WRONG_FRAME = auto()
    FITTED_ONCE = auto()
    NO_MOUNT = auto()
    NOT_MODULAR = auto()

    # Between games
    NO_SUCH_WORKER = auto()
    NOT_A_RIG = auto()
    UNDAMAGED = auto()
    WRECK_POINTS_FIRST = auto()
    ON_STATION = auto()
    NOT_THOSE_TOOLS = auto()
    STILL_RUNNING = auto()
    NOT_A_WRECK = auto()
    NO_RESOURCES = auto()
    SOLD_OUT = auto()
    NO_SUCH_PART = auto()
    NOT_FITTED = auto()
    TOO_FAR = auto()
    NO_FOOTING = auto()
    TOO_FEW_SEATS = auto()
    NAME_TAKEN = auto()


class Refusal(Exception):
    """A move or build that the rules do not allow. Raising one changes nothing."""

    def __init__(self, reason: Reason, **facts: object) -> None:
        super().__init__(reason)
        self.reason = reason
        self.facts = facts
