"""A character's body, training and gear."""

import re
from math import floor

from game.files.bestiary.prose import ABILITY_NAMES
from game.files.characters import classes, finishing
from game.files.characters.beyond import codes
from game.files.characters.beyond.arms import read_arms
from game.files.characters.beyond.codes import Custom
from game.files.characters.beyond.export import Export, armor_kind, dice_of
from game.files.characters.beyond.talents import read_talents
from game.files.characters.classes import Class, Progression
from game.files.characters.nodes import Node
from game.files.characters.plain import plain_name
from game.files.characters.sheet import Sheet, Terms, speed_keys, tools_among, total
from game.files.content.powers import Keys
from game.files.content.ready_creatures import ReadyCreature
from game.files.schema.spelling import as_id, ids_of
from game.rules.space.grid import Size
from game.rules.units.stats import AILMENTS, TOOLS, Ability, DamageType

_PROGRESSIONS = {
    "warlock": classes.PACT,
    "artificer": classes.EARLY_HALF,
    "paladin": classes.HALF,
    "ranger": classes.HALF,
    "fighter": classes.THIRD,
    "rogue": classes.THIRD,
}
_BODY_ARMOR = ("light", "medium", "heavy")
_GAIT_WORDS = {
    "walk": "walking",
    "fly": "flying",
    "swim": "swimming",
    "climb": "climbing",
    "burrow": "burrowing",
}


def unwrapped(data: object) -> Node | None:
    """The character, if this is one. The service has put it under either of two keys."""
    root = Node(data)
    found = (Node(each.value) for each in (root, root["data"], root["character"]))
    return next(
        (each for each in found if each["stats"].head["id"] and (each["modifiers"] or each["baseHitPoints"])),
        None,
    )


def name_of(root: Node) -> str:
    """The site names a character after its owner's account until it is given a name."""
    name = plain_name(root["name"].text)
    if not as_id(name) or re.search(r"['’]s Character\b", name, re.I):
        name = plain_name(f"{root['race.fullName'].text} {root['classes'].head['definition.name'].text}")
    return name if as_id(name) else "Character"


def read_character(root: Node) -> ReadyCreature:
    export = Export(root)
    taken = [_class(export, each) for each in export.classes]
    level = sum(each.level for each in taken)
    bonus = classes.proficiency_bonus(level) + export.bonus("proficiency-bonus")
    sheet = Sheet(export.name(Node(name_of(root))), export.abilities, level, bonus, taken)
    sheet.talents = read_talents(export, sheet)
    sheet.martial_arts = _martial_arts(export, sheet)
    sheet.arms = read_arms(export, sheet)
    sheet.ac, sheet.hp = _armor_class(export, sheet), _hit_points(export, sheet)
    sheet.slots, sheet.pact_slots = classes.spell_slots(taken), classes.pact_slots(taken)
    own = [f"{each.id}-" for each in taken if each.progression]
    sheet.spell_dc_bonus = export.bonus(*(f"{each}spell-save-dc" for each in ("", *own[:1])))
    sheet.spell_attack_bonus = export.bonus(*(f"{each}spell-attacks" for each in ("", *own[:1])))
    sheet.keys = _size(export) | _speeds(export, sheet) | _training(export, sheet) | _defences(export)
    return finishing.character(sheet)


def _class(export: Export, node: Node) -> Class:
    id, level = as_id(export.name(node["definition.name"])), node["level"].number
    caster = next(
        (node[key] for key in ("definition", "subclassDefinition") if node[key]["canCastSpells"]), None
    )
    if caster is None:
        return Class(id, level)
    rules = node["definition.spellRules"]
    progression = _PROGRESSIONS.get(id) or Progression(max(1, rules["multiClassSpellSlotDivisor"].number))
    # Since 2024 paladins and rangers have slots from their first level.
    if progression == classes.HALF and any(row.head.number for row in rules["levelSpellSlots"].each[1:2]):
        progression = classes.EARLY_HALF
    return Class(id, level, progression, codes.ABILITIES.get(caster["spellCastingAbilityId"].number))


def _martial_arts(export: Export, sheet: Sheet) -> int:
    if not sheet.level_in("monk") or export.worn(*codes.ARMOR.values()):
        return 0
    features = (
        each for each, _ in export.features.values() if each["definition.name"].word == "martial-arts"
    )
    die = next((dice_of(each["levelScale.dice"]) for each in features), None)
    return die.sides if die else classes.martial_arts_die(sheet.level_in("monk"))


def _hit_points(export: Export, sheet: Sheet) -> Terms:
    root = export.root
    if root["overrideHitPoints"].number:
        return [("as typed", root["overrideHitPoints"].number)]
    by_level = 0
    for each in export.modifiers("bonus", "hit-points-per-level"):
        _, owner = export.features.get(each["componentId"].number, (None, Node()))
        by_level += each["value"].number * (owner["level"].number or sheet.level)
    return [
        ("hit dice", root["baseHitPoints"].required()),
        ("CON", sheet.modifier(Ability.CON) * sheet.level),
        ("features", by_level),
        ("bonus", root["bonusHitPoints"].number),
    ]


def _armor_class(export: Export, sheet: Sheet) -> Terms:
    if typed := export.custom(Custom.AC).number:
        return [("as typed", typed)]
    suits = [_suit(export, sheet, item) for item in export.worn(*_BODY_ARMOR)]
    shield = max((item["definition.armorClass"].number for item in export.worn("shield")), default=0)
    terms = max(suits or _unarmored(export, sheet, bool(shield)), key=total)
    if base := export.custom(Custom.AC_BASE).number:
        terms = [("as typed", base)]
    bonus = export.bonus("armor-class")
    if suits:
        bonus += export.bonus("armored-armor-class")
    elif not shield:
        # Bracers of Defense, the usual source of this, do nothing beside a shield.
        bonus += export.bonus("unarmored-armor-class")
    typed = export.custom(Custom.AC_MAGIC).number + export.custom(Custom.AC_BONUS).number
    return [*terms, ("shield", shield), ("items and features", bonus), ("as typed", typed)]


def _suit(export: Export, sheet: Sheet, item: Node) -> Terms:
    terms = [(export.name(item["definition.name"]), item["definition.armorClass"].number)]
    most = max(
        [2, *(each["value"].number for each in export.modifiers("set", "ac-max-dex-armored-modifier"))]
    )
    kind = armor_kind(item)
    return terms if kind == "heavy" else [*terms, sheet.term(Ability.DEX, most if kind == "medium" else None)]


def _unarmored(export: Export, sheet: Sheet, has_shield: bool) -> list[Terms]:
    """Each way to work it out."""
    bare = [("unarmored", 10), sheet.term(Ability.DEX)]
    ways = [bare]
    for each in export.modifiers("set", "unarmored-armor-class"):
        ability = codes.ABILITIES.get(each["statId"].number)
        if not (has_shield and ability is Ability.WIS):
            dexterity = [] if export.modifiers("ignore", "unarmored-dex-ac-bonus") else bare[1:]
            second = [sheet.term(ability)] if ability else []
            ways.append([("unarmored", 10 + each["value"].number), *dexterity, *second])
    return ways + [
        [("natural", each["value"].number)] for each in export.modifiers("set", "minimum-base-armor")
    ]


def _size(export: Export) -> Keys:
    race = export.root["race"]
    sizes = [*sorted(export.subjects("size")), race["size"].word, codes.SIZES.get(race["sizeId"].number)]
    return {"size": next((each for each in sizes if each in ids_of(Size)), "medium")}


def _speeds(export: Export, sheet: Sheet) -> Keys:
    race = export.root["race.weightSpeeds.normal"]
    speeds: dict[str, int] = {}
    is_heavy = bool(export.worn("heavy"))
    further = sum(
        each["value"].number
        for each in export.modifiers("bonus", "speed", "speed-walking")
        if export.always_holds(each) or ("heavy" in each["restriction"].word and not is_heavy)
    )
    if not export.worn(*codes.ARMOR.values()):
        further += classes.unarmored_movement(sheet.level_in("monk")) or export.bonus("unarmored-movement")
    for gait, word in _GAIT_WORDS.items():
        granted = export.modifiers("set", f"innate-speed-{word}", f"speed-{word}")
        # One with no figure is as fast as walking.
        feet = [each["value"].number or speeds.get("walk", 0) for each in granted if _moves(export, each)]
        speeds[gait] = max([race[gait].number, *feet])
        if gait == "walk":
            speeds[gait] = (speeds[gait] or 30) + further
    for each in export.root["customSpeeds"].each:
        if each["distance"].given is not None and each["movementId"].number in codes.GAITS:
            speeds[codes.GAITS[each["movementId"].number]] = each["distance"].number
    return speed_keys(sheet, speeds)


def _moves(export: Export, modifier: Node) -> bool:
    """The usual proviso on flight is against medium and heavy armor."""
    is_about_armor = "armor" in modifier["restriction"].word
    return export.always_holds(modifier) or (is_about_armor and not export.worn("medium", "heavy"))


def _training(export: Export, sheet: Sheet) -> Keys:
    trained = export.subjects("proficiency") | {
        each["name"].word for each in export.root["customProficiencies"].each
    }
    saves = []
    for id, ability in codes.ABILITIES.items():
        is_trained = bool(trained & {f"{ABILITY_NAMES[ability]}-saving-throws", "saving-throws"})
        if codes.TRAINING.get(export.custom(Custom.SAVE_TRAINING, id).number, is_trained) >= 1:
            saves.append(ability)
    carried = tools_among(item["definition.name"].word for item in export.items)
    return {
        "saves": saves,
        "save_bonus": export.bonus("saving-throws"),
        "skills": _skills(export, sheet),
        "proficiencies": tools_among(re.sub(r"[()]", "", each) for each in trained),
        "carries": [each for each in carried if each in TOOLS],
    }


def _skills(export: Export, sheet: Sheet) -> Keys:
    """Those that differ from the bare modifier."""
    shares = {"half-proficiency": 0.5, "proficiency": 1.0, "expertise": 2.0}
    trained = {kind: export.subjects(kind) for kind in shares}
    skills = {}
    for id, skill in codes.SKILLS.items():
        subjects = skill, "ability-checks", f"{ABILITY_NAMES[skill.ability]}-ability-checks"
        share = max((shares[kind] for kind in shares if trained[kind].intersection(subjects)), default=0.0)
        share = codes.TRAINING.get(export.custom(Custom.SKILL_TRAINING, id).number, share)
        typed = export.custom(Custom.SKILL_BONUS, id).number + export.custom(Custom.SKILL_MAGIC, id).number
        more = floor(share * sheet.proficiency_bonus) + export.bonus(*subjects) + typed
        if (whole := export.custom(Custom.SKILL, id).given) is not None:
            skills[skill.value] = whole
        elif more:
            skills[skill.value] = sheet.modifier(skill.ability) + more
    return skills


def _defences(export: Export) -> Keys:
    kinds = {"resistances": "resistance", "immunities": "immunity", "vulnerabilities": "vulnerability"}
    keys = {key: sorted(export.subjects(kind) & set(DamageType)) for key, kind in kinds.items()}
    return keys | {"condition_immunities": sorted(export.subjects("immunity") & AILMENTS)}
