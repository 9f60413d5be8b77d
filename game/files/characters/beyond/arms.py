"""A character's weapons, with claws and the like."""

from game.files.characters.beyond import codes
from game.files.characters.beyond.codes import Custom
from game.files.characters.beyond.export import Export, dice_of, is_awake, is_weapon
from game.files.characters.nodes import Node
from game.files.characters.sheet import Arm, Sheet
from game.files.characters.weapons import weapon_range
from game.files.schema.spelling import as_id, ids_of
from game.rules.rolls.dice import Dice
from game.rules.units.stats import Ability, DamageType

_CATEGORIES = {1: "simple-weapons", 2: "martial-weapons", 3: "firearms"}
_WEAPON_ACTION = 1


def read_arms(export: Export, sheet: Sheet) -> list[Arm]:
    trained = export.subjects("proficiency")
    styles = {
        kind: (
            export.bonus("weapon-attacks", f"{kind}-weapon-attacks", f"{kind}-attacks"),
            export.bonus(f"{kind}-weapon-attacks", f"{kind}-attacks", kind="damage"),
        )
        for kind in codes.ATTACKS.values()
    }
    dueling = sum(each["value"].number for each in export.modifiers("damage", "one-handed-melee-attacks"))
    arms = []
    for item in filter(is_weapon, export.items):
        if arm := _weapon(export, sheet, item, trained):
            to_hit, damage = styles["ranged" if arm.is_ranged else "melee"]
            arm.to_hit += to_hit
            arm.damage = arm.damage.plus(
                damage + (0 if arm.is_ranged or "two-handed" in _properties(item) else dueling)
            )
            arms.append(arm)
    return arms + [_natural(export, each) for each in actions(export) if is_natural_weapon(each)]


def actions(export: Export) -> list[Node]:
    listed = [
        each
        for source in ("race", "class", "feat", "background")
        for each in export.root["actions"][source].each
    ]
    return listed + export.root["customActions"].each


def is_natural_weapon(action: Node) -> bool:
    is_an_attack = action["actionType"].number == _WEAPON_ACTION and not action["limitedUse"]
    takes_an_action = action["activation.activationType"].number in (0, 1)
    return is_an_attack and takes_an_action and bool(action_dice(action))


def action_dice(action: Node) -> Dice | None:
    """One that the player has written keeps its dice among its own keys."""
    if action["dice"]:
        return dice_of(action["dice"])
    return dice_of(
        Node(
            {
                "diceCount": action["diceCount"].value,
                "diceValue": action["diceType"].value,
                "fixedValue": action["fixedValue"].value,
            }
        )
    )


def _properties(item: Node) -> set[str]:
    return {each["name"].word for each in item["definition.properties"].each}


def _weapon(export: Export, sheet: Sheet, item: Node, trained: set[str]) -> Arm | None:
    kind, id, properties = item["definition"], item["id"].number, _properties(item)
    name = export.name(export.custom(Custom.NAME, id)) or export.name(kind["name"])
    if not (damage := dice_of(kind["damage"]) or dice_of(Node({"fixedValue": kind["fixedDamage"].value}))):
        sheet.notes.append(f"{name or 'Weapon'}: {export.text(kind) or 'a weapon that deals no damage'}")
        return None
    granted = kind["grantedModifiers"].each if is_awake(item) else []
    magic = sum(
        each["value"].number
        for each in granted
        if (each["type"].word, each["subType"].word) == ("bonus", "magic")
    )
    is_ranged = codes.ATTACKS.get(kind["attackType"].number) == "ranged"
    is_pact = bool(export.custom(Custom.PACT_WEAPON, id))
    ids = {
        _CATEGORIES.get(kind["categoryId"].number),
        *(as_id(kind[key].word.replace(",", "")) for key in ("type", "name")),
    }
    arm = Arm(
        name,
        damage.plus(magic + export.custom(Custom.DAMAGE_BONUS, id).number),
        ids_of(DamageType).get(kind["damageType"].word),
        is_ranged,
        reach=10 if "reach" in properties else 5,
        range=weapon_range(kind["range"].number, kind["longRange"].number)
        if is_ranged or "thrown" in properties
        else None,
        is_finesse="finesse" in properties,
        is_for_monks=bool(kind["isMonkWeapon"]),
        is_proficient=is_pact or not trained.isdisjoint(ids),
        is_equipped=bool(item["equipped"]),
        is_magical=is_pact or bool(kind["magic"]),
        to_hit=magic + export.custom(Custom.TO_HIT_BONUS, id).number,
        whole_bonus=export.custom(Custom.TO_HIT, id).given,
    )
    if export.custom(Custom.HEX_WEAPON, id) or (is_pact and "hex-warrior" in sheet.features):
        arm.abilities = [Ability.CHA, Ability.DEX if is_ranged else Ability.STR]
        if arm.is_finesse:
            arm.abilities.append(Ability.DEX)
    for each in granted:
        if each["type"].word == "damage" and (dice := dice_of(each["dice"]) or dice_of(each["die"])):
            if each["restriction"].text:
                sheet.notes.append(f"{name}: {export.text(kind) or 'it deals more damage at times'}")
            else:
                arm.plus.append((dice, ids_of(DamageType).get(each["subType"].word)))
    return arm


def _natural(export: Export, action: Node) -> Arm:
    ability = codes.ABILITIES.get(action["abilityModifierStatId"].number or action["statId"].number)
    reach = action["range.range"].number or action["range"].number
    is_ranged = codes.ATTACKS.get(action["attackTypeRange"].number or action["rangeId"].number) == "ranged"
    return Arm(
        export.name(action["name"]),
        (action_dice(action) or Dice(0, 1)).plus(action["damageBonus"].number),
        codes.DAMAGE_TYPES.get(action["damageTypeId"].number),
        is_ranged,
        range=weapon_range(reach, action["range.longRange"].number or action["longRange"].number)
        if is_ranged
        else None,
        is_for_monks=bool(action["isMartialArts"]),
        is_proficient=bool(action["isProficient"]),
        abilities=[ability] if ability else [],
        to_hit=action["toHitBonus"].number,
        whole_bonus=action["fixedToHit"].given,
    )
