"""What may follow what at the helm: paying for segments, steps and turns.

These functions know nothing of the board. Driving, the reach overlay and previews all read them.
Each returns what is spent afterwards, or the reason why not.
"""

from collections.abc import Iterator
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from game.rules.house_rules import USUAL_RULES
from game.rules.refusal import Reason
from game.rules.units.unit import Band
from game.rules.values import frozen, replace

TURNS = (-90, -45, 45, 90)


class Resource(StrEnum):
    """In the order in which they pay for segments unless the helmsman says otherwise."""

    MOVEMENT = "movement"
    BONUS = "bonus"
    ACTION = "action"


RESOURCES = tuple(Resource)


class Use(StrEnum):
    """What a resource was spent on."""

    FIRST_SEGMENT = "segment 1"
    SECOND_SEGMENT = "segment 2"
    THIRD_SEGMENT = "segment 3"
    TURN = "turn"
    DRIVE = "drive"
    MOVE = "move"
    ATTACK = "attack"
    FIRE = "fire"
    LOAD = "load"
    DASH = "dash"
    DISENGAGE = "disengage"
    DODGE = "dodge"
    PULL = "pull"
    BREAK_LOOSE = "break loose"
    SALVAGE = "salvage arm"
    RIGHT = "righting"
    REPAIR = "repair"
    REFUEL = "refuel"
    HATCH = "hatch"
    POWER = "power"
    SPELL = "spell"
    READY = "ready"
    HELP = "help"
    ESCAPE = "escape"
    STABILISE = "stabilise"


SEGMENTS = (Use.FIRST_SEGMENT, Use.SECOND_SEGMENT, Use.THIRD_SEGMENT)


class TurnKind(StrEnum):
    CAREFUL = "careful"
    FAST = "fast"
    DRIFT = "drift"
    FREE = "free"


@frozen
class Spent:
    """What the acting creature has spent this turn, and what that has bought at the helm."""

    movement: Use | None = None
    bonus: Use | None = None
    action: Use | None = None
    band: Band = Band.STOPPED
    feet: int = 0
    """Left in the open segment, or of a vehicle's speed."""
    turned: bool = False
    wobbling: bool = False
    """Its movement buys no segment, though it serves for all else."""

    def use_of(self, resource: Resource) -> Use | None:
        """None while it is unspent."""
        use: Use | None = getattr(self, resource)
        return use

    def since(self, before: "Spent") -> tuple[Resource, ...]:
        """The resources that are spent now, and were not then."""
        return tuple([each for each in RESOURCES if getattr(self, each) and not getattr(before, each)])

    def paying(self, resource: Resource, use: Use) -> "Spent":
        """With that resource spent too. It does not ask whether it was free."""
        match resource:
            case Resource.MOVEMENT:
                return replace(self, movement=use)
            case Resource.BONUS:
                return replace(self, bonus=use)
            case Resource.ACTION:
                return replace(self, action=use)


class Handling(NamedTuple):
    """All that the helm needs to know of a machine and of the house rules."""

    speed: int
    steers_freely: bool = False
    overloaded: bool = False
    drift_dc: int | None = None
    turn_mid_segment: bool = True
    incapacitated: bool = False
    """The helmsman has only its movement to spend."""
    fast_turn_dc: int = USUAL_RULES.fast_turn_dc


class Steering(NamedTuple):
    """A turn that may be made."""

    spent: Spent
    kind: TurnKind
    dc: int | None = None


def commit(spent: Spent, handling: Handling, resource: Resource | None = None) -> Spent | Reason:
    """Commit a segment, paid by that resource or by the first that can."""
    if handling.steers_freely:
        return Reason.NO_SEGMENTS
    if spent.band is Band.FULL_TILT:
        return Reason.NO_FOURTH_SEGMENT
    payers = (resource,) if resource else RESOURCES
    unspent = [each for each in payers if spent.use_of(each) is None]
    if handling.incapacitated and Resource.MOVEMENT not in unspent:
        return Reason.INCAPACITATED
    barred = {Resource.MOVEMENT: spent.wobbling, Resource.BONUS: handling.overloaded}
    able = [each for each in unspent if not barred.get(each)]
    if handling.incapacitated and spent.wobbling:
        return Reason.NO_MOVEMENT_SEGMENT
    if able:
        paid = spent.paying(able[0], SEGMENTS[spent.band])
        return replace(paid, band=Band(spent.band + 1), feet=handling.speed)
    if unspent:
        return Reason.OVERLOADED if Resource.BONUS in unspent else Reason.NO_MOVEMENT_SEGMENT
    if resource:
        return Reason.RESOURCE_SPENT
    return Reason.CAREFUL_TURN_MADE if spent.bonus is Use.TURN else Reason.NO_SEGMENT_LEFT


def top_band(spent: Spent, handling: Handling) -> Band:
    """If all that is left paid for segments."""
    while isinstance(after := commit(spent, handling), Spent):
        spent = after
    return spent.band


@lru_cache(maxsize=1 << 14)
def step(spent: Spent, handling: Handling, cost: int, first: Resource | None = None) -> Spent | Reason:
    """Pay for one step, committing segments as needed. `first` pays ahead of the usual order."""
    if handling.steers_freely:
        driving = _drive(spent, handling)
        if isinstance(driving, Reason):
            return driving
        return replace(driving, feet=driving.feet - cost) if driving.feet >= cost else Reason.SPEED_SPENT
    while spent.feet < cost:
        committed = commit(spent, handling, first if first and spent.use_of(first) is None else None)
        if isinstance(committed, Reason):
            return committed
        spent = committed
    return replace(spent, feet=spent.feet - cost)


@lru_cache(maxsize=1 << 12)
def turn(spent: Spent, handling: Handling) -> Steering | Reason:
    """Pay for a turn. The band at this instant decides its cost and its check."""
    if handling.incapacitated:
        return Reason.INCAPACITATED
    if handling.steers_freely:
        driving = _drive(spent, handling)
        return driving if isinstance(driving, Reason) else Steering(driving, TurnKind.FREE)
    if spent.turned:
        return Reason.ALREADY_TURNED
    after = replace(spent, turned=True, feet=spent.feet if handling.turn_mid_segment else 0)
    if spent.band is Band.FULL_TILT:
        if handling.drift_dc is None:
            return Reason.NO_TURN_AT_FULL_TILT
        return Steering(after, TurnKind.DRIFT, handling.drift_dc)
    if spent.band is Band.FAST:
        if spent.action:
            return Reason.FAST_TURN_UNPAID
        return Steering(replace(after, action=Use.TURN), TurnKind.FAST, handling.fast_turn_dc)
    if spent.action or spent.bonus:
        return Reason.CAREFUL_TURN_UNPAID
    return Steering(replace(after, action=Use.TURN, bonus=Use.TURN), TurnKind.CAREFUL)


def turns(spent: Spent | Reason, handling: Handling) -> Iterator[tuple[int, Steering]]:
    """Each way to turn on the spot, after the number of segments that it commits outright."""
    extra = 0
    while not isinstance(spent, Reason):
        steering = turn(spent, handling)
        # A careful turn before the first segment goes wherever one just after it goes.
        if isinstance(steering, Steering) and not (extra and steering.dc is None):
            yield extra, steering
        spent, extra = commit(spent, handling), extra + 1


def _drive(spent: Spent, handling: Handling) -> Spent | Reason:
    """A vehicle's first step or turn spends the action and opens its speed."""
    if handling.incapacitated:
        return Reason.INCAPACITATED
    if spent.action is None:
        return replace(spent, action=Use.DRIVE, feet=handling.speed)
    return spent if spent.action is Use.DRIVE else Reason.ACTION_SPENT
