"""The rulebooks' terms."""

from game.rules.driving.helm import Resource, TurnKind, Use
from game.rules.driving.malfunctions import FIXES
from game.rules.events import Covering, Factor, Mishap, Rule, Shelter
from game.rules.house_rules import HouseRules, Wobble
from game.rules.rolls.dice import NO_DICE, Roll
from game.rules.state import Ending, Result, State
from game.rules.turns import goals
from game.rules.turns.rounds import ENGINE_DC
from game.rules.turns.sides import Goal
from game.rules.units.designs import CLINGING, PASSENGER, Component, Design
from game.rules.units.stat_block import Weapon
from game.rules.units.stats import LIMP, Condition, Cover, Proficiency, Shape
from game.rules.units.unit import RUPTURE, Band, Machine, StationState
from game.words.text import Tone, listed, plural, sentence, signed

BANDS = {Band.STOPPED: "Stopped", Band.CRUISING: "Cruising", Band.FAST: "Fast", Band.FULL_TILT: "Full Tilt"}
RESOURCES = {Resource.MOVEMENT: "movement", Resource.BONUS: "bonus action", Resource.ACTION: "action"}
SPENT_ON = {
    Use.TURN: "a turn",
    Use.DRIVE: "driving",
    Use.ATTACK: "an attack",
    Use.FIRE: "firing",
    Use.LOAD: "loading",
    Use.DASH: "Dash",
    Use.DISENGAGE: "Disengage",
    Use.DODGE: "Dodge",
    Use.PULL: "a pull",
    Use.BREAK_LOOSE: "breaking loose",
    Use.SALVAGE: "the Salvage Arm",
    Use.REPAIR: "a repair",
    Use.REFUEL: "refuelling",
    Use.HATCH: "the hatch",
    Use.POWER: "a power",
    Use.SPELL: "a spell",
    Use.READY: "Ready",
    Use.HELP: "Help",
    Use.ESCAPE: "an escape",
    Use.STABILISE: "first aid",
}
"""What follows "spent on", where a use's own name would not do."""
WEAPON_SHAPES = {Shape.SPHERE: "burst", Shape.CUBE: "square"}
PROFICIENCIES: dict[str, str] = {
    Proficiency.LAND_VEHICLES: "Land vehicles",
    Proficiency.MACHINIST: "Machinist",
    Proficiency.SMITHS_TOOLS: "Smith's tools",
    Proficiency.TINKERS_TOOLS: "Tinker's tools",
}
COVERS = {
    Cover.NONE: "no cover",
    Cover.HALF: "half cover",
    Cover.THREE_QUARTERS: "three-quarters cover",
    Cover.TOTAL: "total cover",
}
TURNS = {
    TurnKind.CAREFUL: "carefully",
    TurnKind.FAST: "at Fast",
    TurnKind.DRIFT: "at Full Tilt",
    TurnKind.FREE: "",
}
MISHAPS = {
    Mishap.NONE: ("Clean", Tone.GOOD),
    Mishap.WOBBLE: ("Wobble", Tone.WARNING),
    Mishap.SKID: ("Skid", Tone.BAD),
    Mishap.ROLLOVER: ("Rollover", Tone.DIRE),
}
WOBBLES = {Wobble.NEXT_TURN: "cannot move", Wobble.ONE_SEGMENT: "loses a segment"}
FACTORS = {
    Factor.LONG_RANGE: "long range",
    Factor.ENEMY_ADJACENT: "an enemy within 5 ft",
    Factor.TOO_CLOSE: "too close for this weapon",
    Factor.OVERTURNED: "the rig is overturned",
    Factor.ATTACKER_PRONE: "the attacker is prone",
    Factor.ATTACKER_BLINDED: "the attacker is blinded",
    Factor.ATTACKER_SHAKEN: "the attacker is frightened or poisoned",
    Factor.TARGET_DODGING: "the target is dodging",
    Factor.TARGET_PRONE_AFAR: "a prone target beyond 5 ft",
    Factor.TARGET_PRONE: "the target is prone",
    Factor.TARGET_BLINDED: "the target is blinded",
    Factor.TARGET_HELPLESS: "the target is helpless",
    Factor.ATTACKER_RESTRAINED: "the attacker is restrained",
    Factor.TARGET_RESTRAINED: "the target is restrained",
    Factor.ATTACKER_INVISIBLE: "the attacker is invisible",
    Factor.TARGET_INVISIBLE: "the target is invisible",
}
_DEFENCELESS = "Cannot act or move, fails STR and DEX saves, and is attacked with advantage"
CONDITION_EFFECTS = {
    Condition.OVERTURNED: "Immobile until it is righted.",
    Condition.BROKEN_DOWN: "At 0 HP: it cannot move and its stations are dead.",
    Condition.DESTROYED: "Beyond repair.",
    Condition.OVERHEATED: "The weapon misses three whole rounds.",
    Condition.ENGINE_TROUBLE: f"Each helm turn, a d20 of {ENGINE_DC} or more gives half speed; less, none.",
    Condition.STEERING_LOCKED: "It drives only straight, and fails DEX checks and saves.",
    Condition.DAMAGED_WEAPON: "One weapon does not fire.",
    Condition.BLOWN_CONSOLE: "Smoke blinds everyone inside.",
    Condition.RUPTURED_ARMOR: f"Each rupture takes {RUPTURE} from the damage threshold.",
    Condition.DOWN: "At 0 HP: no turns, and blocks nothing.",
    Condition.DYING: "Makes a death save each turn. Three failures kill, and three passes make it stable.",
    Condition.STABLE: "At 0 HP, but makes no death saves unless it is hurt again.",
    Condition.DEAD: "Beyond healing.",
    Condition.PRONE: "Attacks with disadvantage. Standing costs half its speed.",
    Condition.BLINDED: "Attacks with disadvantage, and is attacked with advantage.",
    Condition.DODGING: "Attacked with disadvantage; makes DEX saves with advantage.",
    Condition.FRIGHTENED: "Disadvantage on attacks and checks.",
    Condition.POISONED: "Disadvantage on attacks and checks.",
    Condition.EXHAUSTION: "Disadvantage on checks.",
    Condition.INCAPACITATED: "No action, bonus action or reaction, but it can move.",
    Condition.GRAPPLED: "Cannot move or change place.",
    Condition.RESTRAINED: "Cannot move. Disadvantage on attacks and DEX saves; attacked with advantage.",
    Condition.INVISIBLE: "Attacks with advantage, and is attacked with disadvantage.",
    **dict.fromkeys((Condition.CHARMED, Condition.DEAFENED), "A mark for the game master."),
    Condition.STUNNED: f"{_DEFENCELESS}.",
    Condition.PETRIFIED: f"{_DEFENCELESS}. Resists all damage.",
    **dict.fromkeys(LIMP, f"{_DEFENCELESS}. Hits from 5 ft are critical."),
}
_CHECKS = {
    Rule.INITIATIVE: "Initiative",
    Rule.ROLL_OFF: "Roll-off for a tie",
    Rule.FAST_TURN: "Control check",
    Rule.DRIFT_TURN: "Control check",
    Rule.MISHAP_THRESHOLD: "Mishap check for the hit",
    Rule.SKID: "DEX save against the skid",
    Rule.BREAKDOWN: "DEX save against the crash",
    Rule.RAM: "DEX save for half",
    Rule.SLAM: "DEX save to get clear",
    Rule.AREA: "DEX save for half",
    Rule.ATTACK: "Attack roll",
    Rule.OVERHEAT: "Heat check",
    Rule.ROLLED: "STR save to hold on",
    Rule.ENGINE_TROUBLE: "Engine Trouble",
    Rule.HANDLING: "Handling check",
    Rule.FIX: "Fix check",
    Rule.REPAIR: "Repair check",
    Rule.RESOURCES: "Resources check",
    Rule.JUMP: "DEX check to jump",
    Rule.HATCH: "STR check to force the hatch",
    Rule.PULL: "STR contest",
    Rule.SALVAGE_ARM: "STR contest",
    Rule.BREAK_LOOSE: "STR check to break the line",
    Rule.POWER: "Saving throw",
    Rule.HAZARD: "Control check",
    Rule.EFFECT: "Save to end it",
    Rule.CONCENTRATION: "CON save to concentrate",
    Rule.RECHARGE: "Recharge",
    Rule.DEATH: "Death save",
    Rule.STABILISE: "Medicine check",
    Rule.SHOVE: "Shove contest",
    Rule.GRAPPLE: "Grapple contest",
    Rule.ESCAPE: "Check to escape",
    Rule.GAME_MASTER: "Called for by the game master",
}
"""The rule behind each d20 test."""

_ENDINGS = {
    Ending.REACH: "{side} reached the finish.",
    Ending.DISABLE: "{side} stopped every enemy machine.",
    Ending.LEAD: "{side} got clean away.",
    Ending.SURVIVE: "{side} held out.",
    Ending.ALL_DOWN: "Every enemy of {side} is down.",
    Ending.ROUND_LIMIT: "The last round ended with no goal met.",
    Ending.TIE: "Two sides met their goals at once.",
    Ending.RULING: "The game master ended the game.",
}

_OWN_ENDINGS = {
    Ending.REACH: ("You reached the finish.", "{side} reached the finish."),
    Ending.DISABLE: ("You stopped every enemy machine.", "{side} left you with no machine running."),
    Ending.LEAD: ("You got clean away.", "{side} got clean away from you."),
    Ending.SURVIVE: ("You held out.", "{side} held out until your time was up."),
    Ending.ALL_DOWN: ("Every enemy is down.", "Your whole crew is down."),
    Ending.RULING: ("The game master gave it to you.", "The game master gave it to {side}."),
}
"""For whoever has won, and for whoever has lost."""


def label(name: str) -> str:
    """An id as a label: `broken-down` is Broken down."""
    return sentence(name.replace("-", " "))


def check_name(roll: Roll, rule: Rule) -> str:
    """A hazard and a power can each call for either a check or a save."""
    if roll is Roll.SAVE and rule is Rule.HAZARD:
        return "Saving throw"
    if roll is Roll.CHECK and rule is Rule.POWER:
        return "Spellcasting check"
    return _CHECKS[rule]


def condition_text(condition: Condition, on: bool = True) -> str:
    """What follows "is": prone, or no longer exhausted."""
    adjective = "exhausted" if condition is Condition.EXHAUSTION else label(condition).lower()
    if condition in FIXES:
        return f"{'struck by' if on else 'rid of'} {malfunction_name(condition)}"
    return adjective if on else f"no longer {adjective}"


def malfunction_name(malfunction: Condition) -> str:
    return "Rolled" if malfunction is Condition.OVERTURNED else label(malfunction).title()


def place_name(design: Design, place: str) -> str:
    station = design.station(place)
    if station is None:
        return {PASSENGER: "Passenger", CLINGING: "Clinging outside"}[place]
    return station.name if station.number == 1 else f"{station.name} {station.number}"


def turn_name(degrees: int) -> str:
    return f"{'right' if degrees > 0 else 'left'} {abs(degrees)}°"


def cover_source(covering: Covering) -> str:
    match covering.shelter:
        case Shelter.PLACE:
            return f"its place on {covering.name}"
        case Shelter.HULL:
            return f"the hull of {covering.name}"
        case Shelter.UNIT:
            return f"{covering.name} in the way"
        case Shelter.HAZARD:
            return f"the {covering.name}"
        case Shelter.LOW_OBSTACLE:
            return "a low obstacle"
        case _:
            return "a wall"


def goal_text(goal: Goal) -> str:
    parts = [
        *([f"reach the {goal.reach.replace('-', ' ')}"] if goal.reach else []),
        *(["disable every enemy machine"] if goal.disable else []),
        *([f"lead by {goal.lead} ft"] if goal.lead is not None else []),
        *([f"survive {plural(goal.survive, 'round')}"] if goal.survive is not None else []),
    ]
    return sentence(listed(parts, "or") or ("down every enemy" if goal.all_down else "no goal"))


def countdown_text(state: State, side: str, last_round: int) -> str:
    """How long a side's enemies have to get a machine running again, or what will end the game instead."""
    when = "this round" if last_round == state.round else f"round {last_round}"
    due = goals.countdown_result(state, side)
    if due.ending is Ending.ROUND_LIMIT:
        return f"The round limit comes first: a draw at the end of {when}, before {side} can win by disabling"
    if due.ending is Ending.TIE:
        return f"{side} can only draw as things stand: another side also wins at the end of {when}"
    if due != Result(side, Ending.DISABLE):
        return f"As things stand, {due.winner} will win at the end of {when}"
    mendable = [name for name in goals.to_disable(state, side) if state.machines[name].hp]
    machines = listed(mendable, "or") if 0 < len(mendable) <= 2 else "one of their enemy's machines"
    return f"{side} will win at the end of {when}, unless {machines} runs again"


def stoppage(machine: Machine, captor: str | None = None) -> str:
    """Why a machine is not running, to follow "is". It counts as captured if the side `captor` has it."""
    if machine.is_destroyed or not machine.hp:
        return "destroyed" if machine.is_destroyed else "broken down"
    if captor is not None and machine.side == captor:
        return "captured"
    return "overturned" if machine.is_overturned else "without a working crew"


def verdict(result: Result) -> str:
    return "A draw" if result.winner is None else f"Victory for {result.winner}"


def ending_text(result: Result, has_won: bool | None = None) -> str:
    """`has_won` is given for a reader who played one side."""
    if has_won is None:
        return _ENDINGS[result.ending].format(side=result.winner)
    won, lost = _OWN_ENDINGS[result.ending]
    return won if has_won else lost.format(side=result.winner)


def weapon_summary(weapon: Weapon, proficiency_bonus: int | None = None) -> str:
    """A weapon's numbers on one line, for a firer if one is known. Provisional ones are starred."""

    def marked(text: str, *numbers: str) -> str:
        return text + ("*" if set(numbers) & set(weapon.provisional) else "")

    bonus = (proficiency_bonus or 0) if weapon.adds_proficiency else 0
    unknown = "+prof" if weapon.adds_proficiency and proficiency_bonus is None else ""
    if area := weapon.area:
        shape = f"{area.feet}-ft {WEAPON_SHAPES.get(area.shape, area.shape)}"
        parts = [marked(f"DC {weapon.area_dc + bonus}{unknown}", "dc", "area"), marked(shape, "area")]
    else:
        parts = [marked(f"{signed(weapon.bonus + bonus)}{unknown} to hit", "bonus")]
    if not weapon.tethers and weapon.damage != NO_DICE:
        parts.append(
            marked(f"{weapon.damage}", "damage") + " " + marked(weapon.damage_type, "type", "damage_type")
        )
    if weapon.magical:
        parts.append("magical")
    if weapon.reach:
        parts.append(f"reach {weapon.reach} ft")
    if weapon.range:
        parts.append(marked("/".join(map(str, dict.fromkeys(weapon.range))) + " ft", "range"))
    if weapon.ammunition is not None:
        parts.append(marked(plural(weapon.ammunition, "shot"), "ammunition"))
    return " · ".join(parts)


def star(design: Design, key: str) -> str:
    """The mark of a machine's provisional number."""
    return "*" if key in design.provisional else ""


_ADDED = {
    "ac": "AC",
    "hp": "HP",
    "speed": "ft speed",
    "damage_threshold": "damage threshold",
    "mishap_threshold": "mishap threshold",
    "crew_slots": "crew",
    "passenger_slots": "passengers",
    "cover_steps": "step of cover inside",
}


def component_summary(part: Component) -> str:
    """What a component does, on one line, from its numbers. Provisional ones are starred."""
    weapon, reach = (part.station.weapon, part.station.arm_reach) if part.station else (None, 0)
    effects = {
        **{key: f"{signed(number)} {name}" for key, name in _ADDED.items() if (number := getattr(part, key))},
        "ram_dice": part.ram_dice and f"+{part.ram_dice} ram",
        "halves_self_damage": part.halves_self_damage and "½ self-damage",
        "spikes": part.spikes and f"{part.spikes} piercing if adjacent",
        "drift_dc": part.drift_dc and f"turns at Full Tilt, DC {part.drift_dc}",
        "all_terrain": part.all_terrain and "ignores sand, rubble and loose ground",
        "weapon": weapon and weapon_summary(weapon),
        "arm_reach": reach and f"drags, pries and rights within {reach} ft",
    }
    parts = [f"{text}*" if key in part.provisional else f"{text}" for key, text in effects.items() if text]
    return sentence(", ".join(parts))


def readiness(weapon: Weapon, now: StationState) -> str:
    """A station's weapon as it stands: its damage, heat, load or shots."""
    if now.damaged:
        return "Damaged"
    if now.cooling:
        return f"Cooling: {plural(now.cooling, 'round')}"
    parts = [f"Heat {now.streak}"] if weapon.overheats else []
    if weapon.needs_loading:
        parts.append("Loaded" if now.loaded else "Empty")
    if weapon.ammunition is not None:
        parts.append(f"{plural(weapon.ammunition - now.shots, 'shot')} left")
    return ", ".join(parts)


def mishap_effects(rules: HouseRules) -> dict[Mishap, str]:
    """What follows "The rig"."""
    wobble = f"{WOBBLES[rules.wobble]} on its next turn"
    return {
        Mishap.WOBBLE: wobble,
        Mishap.SKID: f"spins to a random facing and {wobble}",
        Mishap.ROLLOVER: "overturns, and all aboard crash",
    }


def condition_effect(condition: Condition, rules: HouseRules) -> str:
    """`CONDITION_EFFECTS`, with the one that a house rule decides."""
    if condition is not Condition.WOBBLING:
        return CONDITION_EFFECTS[condition]
    lost = "segments or turns" if rules.wobble_takes_the_turn else "movement segment"
    return f"No {lost} for one helm turn."
