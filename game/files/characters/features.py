"""Class features that the vocabulary can say, with the numbers of one character."""

from game.files.characters.sheet import Sheet
from game.files.characters.weapons import attack, fists
from game.files.content.powers import Keys
from game.rules.units.stats import Ability

CLASS_OF = {
    "action-surge": "fighter",
    "bardic-inspiration": "bard",
    "rage": "barbarian",
    "second-wind": "fighter",
    "sneak-attack": "rogue",
}
"""Bundled features that grow with the levels of one class, and not with the character's."""

_BOOKKEEPING = """
    ability-score-improvement ability-score-increase ability-score-increases age alignment creature-type
    equipment expanded-spell-list expertise extra-language fighting-style hit-points languages proficiencies
    size skills skill-versatility speed tool-proficiency bonus-proficiency bonus-proficiencies feat cantrip
    spellcasting pact-magic eldritch-invocations pact-boon metamagic-options epic-boon
    primal-path bard-college divine-domain druid-circle martial-archetype monastic-tradition sacred-oath
    ranger-archetype roguish-archetype sorcerous-origin otherworldly-patron arcane-tradition
"""
_IN_THE_NUMBERS = """
    agonizing-blast repelling-blast eldritch-spear extra-attack two-extra-attacks three-extra-attacks
    thirsting-blade unarmored-defense unarmored-movement fast-movement archery defense dueling
    dwarven-toughness jack-of-all-trades
"""
_ANYBODYS = """
    attack check-cover dash disengage dodge fall grapple help hide influence jump knock-out magic mount ready
    ready-action ready-spell search shove squeeze stabilize study suffocation underwater utilize use-an-object
    opportunity-attack improvise interact-with-an-object unarmed-strike
"""
_UNSAID = frozenset((_BOOKKEEPING + _IN_THE_NUMBERS + _ANYBODYS).split())

_LAY_ON_HANDS = "Its pool is spent a fifth at a time. Curing a disease or a poison is for the game master."
_KI = "Its uses stand for ki, which other features draw on too."


def goes_without_saying(id: str) -> bool:
    """Whether a feature is a heading, is in the numbers already, or is a move that anybody has."""
    return (
        id in _UNSAID or id.endswith(("-subclass", "-ability-score-improvements")) or id.startswith("core-")
    )


def changes(id: str, sheet: Sheet) -> Keys:
    """To the bundled power with that id."""
    charisma = sheet.modifier(Ability.CHA)
    match id:
        case "bardic-inspiration":
            return {"uses": max(1, charisma)}
        case "second-wind" if 0 < sheet.level_in("fighter") < sheet.level:
            return {"heal": f"1d10+{sheet.level_in('fighter')}", "adds_level": False}
        case "eldritch-blast":
            invocations: dict[str, Keys] = {
                "agonizing-blast": {"damage": f"1d10{charisma:+}"},
                "repelling-blast": {"push": 10},
                "eldritch-spear": {"range": 300},
            }
            return {key: value for id in sheet.features for key, value in invocations.get(id, {}).items()}
    return {}


def unbundled(id: str, sheet: Sheet) -> Keys:
    """The keys of a feature that is outside the bundle, if it is a known one."""
    match id:
        case "danger-sense":
            return _always({"modifiers": [{"rolls": "save", "ability": "dex", "edge": "advantage"}]})
        case "gnome-cunning":
            saves = [{"rolls": "save", "ability": each, "when": "magic"} for each in ("int", "wis", "cha")]
            return _always({"modifiers": [each | {"edge": "advantage"} for each in saves]})
        case "war-caster":
            return _always({"modifiers": [{"rolls": "save", "when": "concentrating", "edge": "advantage"}]})
        case "improved-divine-smite" | "radiant-strikes":
            return _always({"extra": "1d8 radiant", "extra_when": "melee"})
        case "lay-on-hands" | "lay-on-hands-pool":
            share = sheet.level_in("paladin") or sheet.level
            keys = {"name": "Lay on Hands", "text": _LAY_ON_HANDS, "uses": 5, "range": 5, "heal": str(share)}
            return keys | {"never": ["construct", "undead"]}
        case "martial-arts":
            return _strike(sheet) | {"text": "It follows the Attack action."}
        case "flurry-of-blows":
            return _strike(sheet) | _ki(sheet) | {"targets": 2, "repeats": True}
        case "patient-defense":
            return _ki(sheet) | {"grants": "dodge"}
        case "step-of-the-wind":
            return _ki(sheet) | {"grants": ["dash", "disengage"]}
    return {}


def _always(effect: Keys) -> Keys:
    return {"cost": "always", "effect": effect}


def _ki(sheet: Sheet) -> Keys:
    return {"cost": "bonus", "uses": sheet.level_in("monk") or sheet.level, "rest": "short", "text": _KI}


def _strike(sheet: Sheet) -> Keys:
    blow = attack(sheet, fists())
    return {"cost": "bonus", "attack": "melee", "range": 5} | {
        key: blow[key] for key in ("bonus", "damage", "type")
    }
