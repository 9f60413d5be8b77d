"""Between games: rests, repairs, salvage and fuel. Each `Step` is taken on a `Camp`, and gives a new one."""

from game.rules.downtime.camp import FLEET, Camp, Step, Work, at_rest, conditions, off_duty
from game.rules.downtime.chores import next_chore
from game.rules.downtime.journeys import AddFuel, Travel, gallons_for, require_roadworthy
from game.rules.downtime.ledger import Ledger
from game.rules.downtime.mending import (
    REPAIR_DICE,
    RIG_HP_AN_HOUR,
    RIGHTING_HOURS,
    TOOL_ABILITIES,
    ClearWreckPoints,
    FixMalfunction,
    LeaveStation,
    RepairRig,
    RepairVehicle,
    SetUpright,
    expected_hours,
    repair_hours,
    tool_check,
)
from game.rules.downtime.parts import (
    Dismantle,
    Install,
    MoveOn,
    Remove,
    SetLevel,
    Source,
    Strip,
    resources_check,
)
from game.rules.downtime.resting import Heal, Recover, TakeRest
from game.rules.downtime.stay import Overdrawn, Stay

__all__ = [
    "FLEET",
    "REPAIR_DICE",
    "RIGHTING_HOURS",
    "RIG_HP_AN_HOUR",
    "TOOL_ABILITIES",
    "AddFuel",
    "Camp",
    "ClearWreckPoints",
    "Dismantle",
    "FixMalfunction",
    "Heal",
    "Install",
    "LeaveStation",
    "Ledger",
    "MoveOn",
    "Overdrawn",
    "Recover",
    "Remove",
    "RepairRig",
    "RepairVehicle",
    "SetLevel",
    "SetUpright",
    "Source",
    "Stay",
    "Step",
    "Strip",
    "TakeRest",
    "Travel",
    "Work",
    "at_rest",
    "conditions",
    "expected_hours",
    "gallons_for",
    "next_chore",
    "off_duty",
    "repair_hours",
    "require_roadworthy",
    "resources_check",
    "tool_check",
]
