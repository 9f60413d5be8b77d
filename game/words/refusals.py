"""Why not, in the rulebooks' terms."""

from typing import NamedTuple

from game.rules.driving.helm import Resource, Spent, Use
from game.rules.events import Covering
from game.rules.powers.vocabulary import Provocation
from game.rules.refusal import Reason, Refusal
from game.rules.space.terrain import Terrain
from game.rules.units.stats import Condition
from game.words import terms
from game.words.text import listed, sentence

_SENTENCES = {
    Reason.GAME_OVER: "The game is over, unless the game master plays on.",
    Reason.OFF_THE_MAP: "That is not all on the map, which is {width} by {height} squares counted from 0.",
    Reason.NO_LENGTH: "A wall needs two different ends.",
    Reason.NOTHING_TO_BREAK: "No thin wall or door lies along that line.",
    Reason.NOTHING_TO_CLEAR: "There is no hazard there.",
    Reason.PAST_A_LIMIT: "The limit is {most:,} {what}.",
    Reason.IN_PLAIN_SIGHT: "{target} is next to {finder}, who would see it at once.",
    Reason.NOT_HIDDEN: "{target} is not hidden.",
    Reason.NOT_AN_EDGE: "A road runs on from the north, east, south or west edge.",
    Reason.RUNS_ON_ALREADY: "The road already runs on to the {edge}.",
    Reason.NO_SUCH_TRIGGER: "No trigger named {name} is waiting.",
    Reason.NOBODY_ACTS: "No creature is up to take a turn.",
    Reason.DOWN: "{creature} is down, and can only end the turn.",
    Reason.HELPLESS: "{creature} can neither act nor move, and can only end the turn.",
    Reason.INCAPACITATED: "{creature} is incapacitated, and has only its movement to spend.",
    Reason.NO_SUCH_UNIT: "There is no unit named {name}.",
    Reason.IMPOSSIBLE_ROLL: "The {roll} roll is {dice}, which cannot show {shown}.",
    Reason.RESOURCE_SPENT: "The {resource} is already spent.",
    Reason.ACTION_SPENT: "The action is already spent on {use}.",
    Reason.NOT_ENOUGH_MOVEMENT: "That costs {needed} ft of movement, and {left} ft is left.",
    Reason.NOT_AT_HELM: "{creature} is not at a helm.",
    Reason.NOT_PROFICIENT: "A rig's helm needs proficiency with land vehicles, which {creature} lacks.",
    Reason.HELM_TURN_TAKEN: "{machine} has had its helm turn this round.",
    Reason.BROKEN_DOWN: "{machine} is broken down: it cannot move and its stations are dead.",
    Reason.DESTROYED: "{machine} is destroyed.",
    Reason.OVERTURNED: "{machine} is overturned, and must be righted first.",
    Reason.WOBBLING: "{machine} had a mishap, and cannot move this turn.",
    Reason.SKIDDED: "The skid has ended {machine}'s driving for this turn.",
    Reason.COLLIDED: "After a collision {machine} drives no further this turn.",
    Reason.NO_SEGMENT_LEFT: "Movement, bonus action and action are spent: no segment is left.",
    Reason.NO_FOURTH_SEGMENT: "Full Tilt is three segments, and there is no fourth.",
    Reason.CAREFUL_TURN_MADE: "After a careful turn, only movement can pay for a segment.",
    Reason.OVERLOADED: "{machine} is overloaded: the bonus action cannot pay for a segment.",
    Reason.NO_MOVEMENT_SEGMENT: "{machine} is wobbling: movement cannot pay for a segment this turn.",
    Reason.ALREADY_TURNED: "A rig turns once in a helm turn.",
    Reason.BAD_ANGLE: "A turn is 45° or 90°.",
    Reason.CAREFUL_TURN_UNPAID: "A careful turn costs the action and bonus action, and {gone} spent.",
    Reason.FAST_TURN_UNPAID: "A turn at Fast costs the action, which is already spent on {use}.",
    Reason.NO_TURN_AT_FULL_TILT: "At Full Tilt the action is spent, so only a Drift Rig can turn.",
    Reason.NO_SEGMENTS: "{machine} is a vehicle, and has no segments: one action drives its whole speed.",
    Reason.SPEED_SPENT: "That is beyond {machine}'s speed for this turn.",
    Reason.STALLED: "Engine Trouble has stalled {machine} for this turn.",
    Reason.STEERING_LOCKED: "With its steering locked, {machine} drives only straight.",
    Reason.NO_FUEL: "{machine} has too little fuel.",
    Reason.UNEVEN_DISTANCE: "{asked} ft is not a whole number of steps{nearest}.",
    Reason.SOLID: "A {obstacle} is in the way.",
    Reason.CHASM: "A chasm is in the way.",
    Reason.EDGE: "The map ends there.",
    Reason.IN_THE_WAY: "{unit} is in the way.",
    Reason.TETHERED: "The line holds {machine} within {length} ft.",
    Reason.NO_RUN_UP: "A collision needs at least {needed} ft travelled this turn.",
    Reason.CANNOT_SLAM: "{unit} is too big for {machine} to drive over, and vehicles do not ram.",
    Reason.NOT_ON_FOOT: "{creature} must get off {machine} first.",
    Reason.NOT_ABOARD: "{creature} is not aboard a machine.",
    Reason.NO_WAY_THERE: "{creature} has no way to a free square there with {left} ft of movement.",
    Reason.NOT_PRONE: "{creature} is not prone.",
    Reason.NOT_A_MACHINE: "{name} is not a machine.",
    Reason.NOT_ADJACENT: "{creature} is not next to {target}.",
    Reason.ALREADY_THERE: "{creature} is already there.",
    Reason.PLACE_CHANGED: "{creature} has already changed place in this turn.",
    Reason.NO_SUCH_STATION: "{machine} has no {station} station. It has: {places}.",
    Reason.STATION_HELD: "{holder} is at the {station}.",
    Reason.CREW_FULL: "All {slots} crew slots of {machine} are taken.",
    Reason.NO_ROOM: "{machine} is at capacity: there is no room inside.",
    Reason.NO_SPACE_BESIDE: "Getting off needs a free square beside {machine}.",
    Reason.TOO_BIG_TO_RIDE: "Only Medium or smaller creatures ride, and {creature} is larger.",
    Reason.NO_DOOR: "There is no door at {where}.",
    Reason.DOOR_UNCHANGED: "The door is already {now}.",
    Reason.DOORWAY_BLOCKED: "{unit} is in the doorway.",
    Reason.NO_ATTACK: "{creature} has no attack of its own.",
    Reason.NO_SUCH_ATTACK: "{creature} has no attack named {weapon}.",
    Reason.NOT_A_TARGET: "{target} cannot be the target: {own}.",
    Reason.OUT_OF_RANGE: "{target} is {feet} ft away, and the {weapon} reaches {range} ft.",
    Reason.TOTAL_COVER: "{target} has total cover from {covering}.",
    Reason.SEALED_IN: "Under a vehicle's total cover, {creature} can shoot out only by a station.",
    Reason.NO_WEAPON: "{creature} is not at a station with a weapon.",
    Reason.STATION_USED: "The {station} has been used{by}.",
    Reason.NOT_LOADED: "The {weapon} must be loaded first, which takes an action.",
    Reason.ALREADY_LOADED: "The {weapon} is already loaded.",
    Reason.NEEDS_NO_LOADING: "The {weapon} needs no loading.",
    Reason.NO_AMMUNITION: "The {weapon} has no shots left.",
    Reason.OVERHEATED: "The {weapon} has overheated, and fires again in round {round}.",
    Reason.WEAPON_DAMAGED: "The {weapon} is damaged, and must be fixed.",
    Reason.NEEDS_A_CORNER: "The {weapon} hits an area: aim it at a grid corner, as X,Y.",
    Reason.NEEDS_A_TARGET: "The {weapon} is aimed at one target.",
    Reason.NO_CLEAR_LINE: "There is no clear line to {where}.",
    Reason.NO_SUCH_POWER: "{creature} has no power named {power}.",
    Reason.NOT_CHOSEN: "{power} is not used like that: it {how}.",
    Reason.NO_SLOT: "{creature} has no slot left for {power} at level {level}.",
    Reason.LEVEL_UNFIT: "{power} cannot be cast at level {level}.",
    Reason.NO_USES: "{creature} has no use of {power} left until a {rest} rest.",
    Reason.NOT_RECHARGED: "{power} has not recharged.",
    Reason.NO_SPELLS: "{creature} cannot cast spells during {effect}.",
    Reason.SPELL_ALREADY_CAST: "In a turn with a bonus-action spell, the only other spell can be a cantrip.",
    Reason.TARGET_WANTED: "{power} needs a target.",
    Reason.POINT_WANTED: "{power} needs a place, as X,Y, or a unit to aim at.",
    Reason.TOO_MANY_TARGETS: "{power} has more targets than the {most} that it can take.",
    Reason.NAMED_TWICE: "{power} cannot take {target} twice.",
    Reason.SELF_ONLY: "{power} works only on its user.",
    Reason.NOT_FOR_HULLS: "{power} does nothing to a machine.",
    Reason.UNAFFECTED: "{power} does nothing to {target}.",
    Reason.NOT_FROM_USER: "{power} starts at its user, so {where} is too far off.",
    Reason.NOT_IN_MULTIATTACK: "{creature}'s Multiattack has no room for that after {made}.",
    Reason.NOT_READIABLE: "Ready holds an attack, a station's shot or a one-action power with a target.",
    Reason.TOO_BIG_TO_WRESTLE: "{target} is more than one size larger than {creature}.",
    Reason.NOT_HELD: "Nothing holds {creature} that it could escape from.",
    Reason.NOT_DYING: "{target} is not dying.",
    Reason.IS_DEAD: "{target} is dead.",
    Reason.NO_SUCH_EFFECT: "{target} has no effect named {effect}.",
    Reason.LINE_OUT: "The line is already out: release it first.",
    Reason.NO_LINE: "{creature} is not at a Grapple Rig with its line out.",
    Reason.NOT_TETHERED: "No line holds {creature}.",
    Reason.NO_WALL: "A line anchors on a wall, and there is none at {where}.",
    Reason.NO_ARM: "{creature} is not at a Salvage Arm.",
    Reason.TOO_BIG_TO_MOVE: "{target} is too big: it must be {limit} {machine}.",
    Reason.CANNOT_BE_MOVED: "{target} cannot be brought any nearer.",
    Reason.NOT_OVERTURNED: "{machine} is not overturned.",
    Reason.NOT_A_MACHINIST: "Only a Machinist clears wreck points.",
    Reason.NO_WRECK_POINTS: "{machine} has no wreck points.",
    Reason.NO_TOOLS: "A fix needs smith's or tinker's tools, and {creature} carries neither.",
    Reason.NO_SUCH_MALFUNCTION: "{machine} has no {malfunction} to fix.",
    Reason.NOT_A_VEHICLE: "{machine} is not a vehicle.",
    Reason.NO_MACHINE_AT_HAND: "{creature} is neither aboard a machine nor next to one.",
    Reason.TANK_FULL: "{machine}'s tank is full.",
    Reason.IMMUNE: "{target} is immune to the {condition} condition.",
    Reason.BAD_CONDITION: "The {condition} condition cannot be set on {target}.",
    Reason.NOT_A_CREATURE: "{name} is not a creature.",
    Reason.OUT_OF_BOUNDS: "The {what} of {target} run from 0 to {most}.",
    Reason.STILL_A_WRECK: "{machine} is destroyed: lower its wreck points first.",
    Reason.CANNOT_STAND: "{unit} cannot stand there.",
    Reason.NO_TURNS: "{creature} is down, and takes no turns.",
    Reason.TOO_MANY_UNITS: "A game holds at most {most:,} {kind}: remove one first.",
    Reason.BAD_AREA: "An area measures a multiple of 5 ft, up to {most} ft.",
    Reason.EMPTY_AREA: "The area reaches nobody.",
    Reason.NEVER_ROLLS: "{target} makes no {roll} roll. It makes: {rolls}.",
    Reason.AFTER_THE_FACT: "This changes a roll that has been made, so it has no odds of its own.",
    Reason.NO_SUCH_ROLL: "The last move had no such {roll} roll by {by}.",
    Reason.ROLL_TAKES_NONE: "The {roll} roll cannot have {what}.",
    Reason.NOTHING_TO_PICK: "No Damaged Weapon of the last move could strike {machine}'s {station}.",
    Reason.NOT_OVER: "There is no result to set aside.",
    Reason.NO_SUCH_SIDE: "There is no side named {name}.",
    Reason.NO_SUCH_ZONE: "The map has no zone named {name}.",
    Reason.TOO_FEW_SLOTS: "A level {level} {frame} has {slots} component slots, and these need {needed}.",
    Reason.LEVEL_TOO_LOW: "{component} needs level {needed}, and this rig is level {level}.",
    Reason.WRONG_FRAME: "{component} fits only the {frames} frame.",
    Reason.FITTED_ONCE: "{component} can be fitted only once.",
    Reason.NO_MOUNT: "The {machine} has no mount for a siege weapon.",
    Reason.NOT_MODULAR: "The {machine} is not modular, so it cannot be mounted.",
    Reason.NO_SUCH_WORKER: "Nobody named {name} is fit to work.",
    Reason.NOT_A_RIG: "{machine} is not a rig.",
    Reason.UNDAMAGED: "{machine} has all its hit points.",
    Reason.WRECK_POINTS_FIRST: "{machine} cannot be repaired until a Machinist clears its wreck points.",
    Reason.ON_STATION: "{creature} cannot repair {machine} while at one of its stations.",
    Reason.NOT_THOSE_TOOLS: "{creature} does not carry that set of tools.",
    Reason.STILL_RUNNING: "Only a broken-down rig can be dismantled, and {machine} still runs.",
    Reason.NOT_A_WRECK: "Only a destroyed rig is stripped for parts: dismantle {machine} first.",
    Reason.NO_RESOURCES: "Only a Machinist makes Resources checks, and {creature} is not one.",
    Reason.SOLD_OUT: "No {component} is to be had until time passes or a new source is found.",
    Reason.NO_SUCH_PART: "There is no spare {component}: source one, or strip one from a wreck.",
    Reason.NOT_FITTED: "{machine} has no {component}.",
    Reason.TOO_FAR: "{miles:g} miles take {needed:.5g} gallons, and {machine} has {fuel:.5g}.",
    Reason.NO_FOOTING: "{unit} needs {span}×{span} clear squares, and there are none at this start.",
    Reason.TOO_FEW_SEATS: "{machine} has no station or passenger seat left for {creature}.",
    Reason.NAME_TAKEN: "There is already a unit named {name}.",
    Reason.NOBODY_TO_REST: "There is nobody to rest.",
    Reason.LOST: "{name} is dead or captured, and must first be brought back.",
    Reason.NOT_LOST: "{name} is neither dead nor captured.",
}


class Notice(NamedTuple):
    """A sentence for whoever is choosing. With a refusal's reason, it can link to the rule."""

    text: str
    reason: Reason | None = None


def notice_of(refusal: Refusal) -> Notice:
    return Notice(explain(refusal), refusal.reason)


def explain(refusal: Refusal) -> str:
    """A refusal as one or two sentences."""
    facts = {name: _spoken(name, fact) for name, fact in refusal.facts.items()}
    if isinstance(spent := refusal.facts.get("spent"), Spent):
        gone = [terms.RESOURCES[each] for each in (Resource.BONUS, Resource.ACTION) if spent.use_of(each)]
        facts["gone"] = "both are" if len(gone) > 1 else f"the {''.join(gone)} is"
    text = _SENTENCES[refusal.reason].format_map(facts)
    if "spent" in refusal.facts and refusal.facts.get("feet"):
        text += f" The drive can go {facts['feet']} ft."
    return text


def _spoken(name: str, fact: object) -> object:
    match name, fact:
        case _, Covering() as covering:
            return terms.cover_source(covering)
        case _, Resource() as resource:
            return terms.RESOURCES[resource]
        case _, Terrain() as terrain:
            return terrain.label
        case "use", Use() as use:
            return terms.SPENT_ON.get(use, use.value)
        case "malfunction", Condition() as condition:
            return terms.malfunction_name(condition)
        case "how", Provocation():
            return "is offered when its moment comes"
        case "how", _:
            return "is always at work"
        case "own", _:
            return "it is the attacker, its machine or its crew" if fact else "it is already out of the fight"
        case "by", _:
            return f", and is free again on {fact}'s next turn" if fact else " this round"
        case "nearest", [*feet]:
            return ": try " + listed([f"{each} ft" for each in feet], "or") if feet else " of 5 ft"
        case "frames", [*frames]:
            return listed([sentence(str(frame)) for frame in frames], "or")
        case _, [*items]:
            return ", ".join(map(str, items))
    return fact
