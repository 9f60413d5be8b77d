"""An actor's own numbers: those that a character and a monster have alike."""

from math import floor

from game import limits
from game.files.characters import classes
from game.files.characters.classes import Class
from game.files.characters.foundry.actor import (
    Actor,
    ability_in,
    advancements,
    feet,
    identifier,
    leading_number,
    magical_bonus,
)
from game.files.characters.foundry.enrichers import SKILLS
from game.files.characters.nodes import Node
from game.files.characters.plain import plain_name
from game.files.characters.sheet import TOOL_IDS, Sheet, Terms, speed_keys, tools_among, total
from game.files.content.powers import Keys
from game.files.errors import FileError
from game.files.schema.spelling import as_id, ids_of
from game.rules.units.stat_block import BASE_DC
from game.rules.units.stats import AILMENTS, TOOLS, Ability, CreatureType, DamageType

_PROGRESSIONS = {
    "full": classes.FULL,
    "half": classes.HALF,
    "third": classes.THIRD,
    "artificer": classes.EARLY_HALF,
    "pact": classes.PACT,
}
_SIZES = {"tiny": "tiny", "sm": "small", "lg": "large", "huge": "huge", "grg": "gargantuan"}
_UNARMORED = {
    "mage": (13, ()),
    "draconic": (13, ()),
    "unarmoredmonk": (10, (Ability.WIS,)),
    "unarmoredbarb": (10, (Ability.CON,)),
    "unarmoredbard": (10, (Ability.CHA,)),
}
_BODY_ARMOR = ("light", "medium", "heavy")
_PHYSICAL = {DamageType.BLUDGEONING, DamageType.PIERCING, DamageType.SLASHING}


def read_body(actor: Actor) -> Sheet:
    taken = [_class(actor, item) for item in actor.of_type("class")]
    sheet = Sheet(actor.name, actor.abilities, actor.level, actor.proficiency_bonus, taken)
    _read_casting(actor, sheet)
    sheet.ac, sheet.hp = _armor_class(actor, sheet), _hit_points(actor, sheet)
    if sheet.level_in("monk") and not _worn(actor, *_BODY_ARMOR, "shield"):
        sides = leading_number(Node(actor.reference("scale.monk.die.faces")))
        sheet.martial_arts = sides or classes.martial_arts_die(sheet.level_in("monk"))
    kind = (actor.system["details.type.value"] or _race(actor)["system.type.value"]).word
    sheet.keys = {
        "size": _SIZES.get(as_id(actor.text("traits.size")[:20]), "medium"),
        "creature_type": kind if kind in ids_of(CreatureType) else CreatureType.HUMANOID,
        **_speeds(actor, sheet),
        **_training(actor, sheet),
        **_defences(actor, sheet),
    }
    return sheet


def _race(actor: Actor) -> Node:
    return next(iter(actor.of_type("race")), Node())


def _class(actor: Actor, item: Node) -> Class:
    id = as_id(plain_name(identifier(item)))
    own = [each for each in actor.of_type("subclass") if each["system.classIdentifier"].word == id]
    castings = (each["system.spellcasting"] for each in (*own, item))
    casting = next((each for each in castings if each["progression"].word in _PROGRESSIONS), Node())
    progression = _PROGRESSIONS.get(casting["progression"].word)
    if progression == classes.HALF and item["system.source.rules"].text == "2024":
        progression = classes.EARLY_HALF
    return Class(id, item["system.levels"].number, progression, ability_in(casting["ability"]))


def _read_casting(actor: Actor, sheet: Sheet) -> None:
    spells, named = actor.system["spells"], ability_in(actor.system["attributes.spellcasting"])
    # A new character's is INT until somebody changes it.
    own = [each.ability for each in sorted(sheet.classes, key=lambda each: -each.level) if each.progression]
    sheet.spell_ability = named if named in own or not own else own[0]
    sheet.spell_dc_bonus = actor.bonus("bonuses.spell.dc").bonus
    sheet.spell_attack_bonus = actor.bonus("bonuses.rsak.attack").bonus
    modifier = sheet.modifier(sheet.spell_ability) if sheet.spell_ability else 0
    for path in ("attributes.spelldc", "attributes.spell.dc"):
        actor.define(path, BASE_DC + sheet.proficiency_bonus + modifier + sheet.spell_dc_bonus)
    for path in ("attributes.spellmod", "attributes.spell.mod"):
        actor.define(path, modifier)
    actor.define("attributes.spell.attack", sheet.proficiency_bonus + modifier + sheet.spell_attack_bonus)
    usual = classes.spell_slots(sheet.classes) if sheet.classes else classes.full_slots(actor.caster_level)
    for level, count in enumerate([*usual, *[0] * limits.SPELL_LEVEL][: limits.SPELL_LEVEL], 1):
        typed = spells[f"spell{level}.override"].given
        sheet.slots.append(count if typed is None else typed)
    sheet.pact_slots = classes.pact_slots(sheet.classes)
    if typed := spells["pact.override"].number:
        pact = sheet.pact_slots or classes.pact_slots(
            [Class("warlock", max(1, actor.caster_level), classes.PACT)]
        )
        sheet.pact_slots = [*pact[:-1], typed]


def _worn(actor: Actor, *kinds: str) -> list[Node]:
    return [
        item
        for item in actor.of_type("equipment")
        if item["system.equipped"] and item["system.type.value"].word in kinds
    ]


def _rating(item: Node) -> int:
    return item["system.armor.value"].number + magical_bonus(item, "system.armor.magicalBonus")


def _armor_class(actor: Actor, sheet: Sheet) -> Terms:
    way = as_id(actor.text("attributes.ac.calc")[:20])
    flat = actor.number("attributes.ac.flat", actor.system["attributes.ac.flat"].number)
    if way == "flat":
        return [("as typed", flat)]
    suits = [_suit(sheet, item) for item in _worn(actor, *_BODY_ARMOR)]
    shield = max(map(_rating, _worn(actor, "shield")), default=0)
    terms = max(suits, key=total) if suits else _unarmored(actor, sheet, way, bool(shield))
    if way == "natural":
        terms = [("natural", flat)]
    elif way == "custom":
        (_, armor), *dexterity = terms
        figures = {"armor": armor, "base": total(terms), "dex": total(dexterity[:1])}
        given = {f"attributes.ac.{key}": f"({value})" for key, value in figures.items()}
        if (dice := actor.dice(actor.text("attributes.ac.formula"), given)) and dice.bonus:
            terms = [("its own formula", dice.bonus)]
    style = 1 if suits and actor.has_bare("defense") else 0
    return [
        *terms,
        ("shield", shield),
        ("items and features", actor.bonus("attributes.ac.bonus").bonus + style),
    ]


def _suit(sheet: Sheet, item: Node) -> Terms:
    kind, most = item["system.type.value"].word, item["system.armor.dex"].given
    terms = [(plain_name(item["name"].text), _rating(item))]
    return (
        terms
        if kind == "heavy"
        else [*terms, sheet.term(Ability.DEX, 2 if most is None and kind == "medium" else most)]
    )


def _unarmored(actor: Actor, sheet: Sheet, way: str, has_shield: bool) -> Terms:
    if way not in (*_UNARMORED, "custom") and actor.has_bare("unarmored-defense"):
        if sheet.level_in("barbarian"):
            way = "unarmoredbarb"
        elif sheet.level_in("monk"):
            way = "unarmoredmonk"
    base, others = _UNARMORED.get("" if has_shield and way == "unarmoredmonk" else way, (10, ()))
    return [("unarmored", base), *map(sheet.term, (Ability.DEX, *others))]


def _hit_points(actor: Actor, sheet: Sheet) -> Terms:
    stored = actor.system["attributes.hp.max"]
    if stored.number or actor.is_npc:
        return [("as stored", actor.number("attributes.hp.max", stored.required()))]
    if not sheet.classes:
        raise FileError(
            "it has no class and no maximum hit points; give it either in Foundry, and export it again"
        )
    first = actor.by_id.get(actor.system["details.originalClass"].text) or actor.of_type("class")[0]
    by_level = actor.bonus("attributes.hp.bonuses.level").bonus
    is_tough = (
        actor.has_bare("dwarven-toughness")
        or "Dwarven Toughness" in _race(actor)["system.description.value"].text
    )
    if is_tough and not by_level:
        by_level = 1
    return [
        ("hit dice", sum(_hit_dice(item, item is first) for item in actor.of_type("class"))),
        ("CON", sheet.modifier(Ability.CON) * sheet.level),
        ("features", by_level * sheet.level + actor.bonus("attributes.hp.bonuses.overall").bonus),
    ]


def _hit_dice(item: Node, is_first: bool) -> int:
    """A level that has no entry takes the usual figure."""
    sides = leading_number(item["system.hd.denomination"] or item["system.hitDice"])
    taken = next(iter(advancements(item, "hitpoints")), Node())["value"]
    points = 0
    for level in range(1, item["system.levels"].number + 1):
        entry = taken[str(level)]
        is_whole = entry.word == "max" or (is_first and level == 1 and not entry)
        points += entry.number or (sides if is_whole else sides // 2 + 1)
    return points


def _speeds(actor: Actor, sheet: Sheet) -> Keys:
    own, racial = actor.system["attributes.movement"], _race(actor)["system.movement"]
    units, speeds = own["units"] or racial["units"], {}
    for gait in ("walk", "fly", "swim", "climb", "burrow"):
        stored = own[gait] if own[gait].text else racial[gait]
        base = (
            feet(stored.amount or actor.flat(stored), units)
            if stored.text or actor.is_npc or gait != "walk"
            else 30
        )
        speeds[gait] = actor.number(f"attributes.movement.{gait}", base)
        if gait == "walk":
            speeds[gait] += actor.bonus("attributes.movement.bonus").bonus + _class_speed(
                actor, sheet, own[gait]
            )
            actor.define("attributes.movement.walk", speeds[gait])
    return speed_keys(sheet, speeds)


def _class_speed(actor: Actor, sheet: Sheet, typed: Node) -> int:
    """For features that are only words, unless the player has raised the speed by hand."""
    if typed.number > (_race(actor)["system.movement.walk"].number or 30):
        return 0
    if actor.has_bare("unarmored-movement") and not _worn(actor, *_BODY_ARMOR, "shield"):
        return classes.unarmored_movement(sheet.level_in("monk"))
    return 10 if actor.has_bare("fast-movement") and not _worn(actor, "heavy") else 0


def _training(actor: Actor, sheet: Sheet) -> Keys:
    def level(path: str) -> float:
        stored = actor.system[path].amount or 0
        return actor.number(path, int(stored)) if actor.is_changed(path) else stored

    least = (
        0.5
        if actor.root["flags.dnd5e.jackOfAllTrades"]
        or any(item["name"].word == "jack-of-all-trades" for item in actor.of_type("feat"))
        else 0
    )
    everywhere = actor.bonus("bonuses.abilities.check").bonus + actor.bonus("bonuses.abilities.skill").bonus
    skills = {}
    for id, skill in SKILLS.items():
        more = floor(max(least, level(f"skills.{id}.value")) * sheet.proficiency_bonus)
        if more := more + everywhere + actor.bonus(f"skills.{id}.bonuses.check").bonus:
            skills[skill.value] = (
                sheet.modifier(ability_in(actor.system[f"skills.{id}.ability"]) or skill.ability) + more
            )
    tools = {id for id in TOOL_IDS if level(f"tools.{id}.value") >= 1} | actor.members(
        "traits.toolProf.value"
    )
    if level("tools.vehicle.value") >= 1:
        tools.add("land")
    carried = tools_among(
        key.word for item in actor.of_type("tool") for key in (item["name"], item["system.type.baseItem"])
    )
    return {
        "saves": [each for each in Ability if level(f"abilities.{each}.proficient") >= 1],
        "save_bonus": actor.bonus("bonuses.abilities.save").bonus,
        "skills": skills,
        "proficiencies": tools_among(tools),
        "carries": [each for each in carried if each in TOOLS],
    }


def _defences(actor: Actor, sheet: Sheet) -> Keys:
    keys: Keys = {"condition_immunities": sorted(actor.members("traits.ci.value") & AILMENTS)}
    for code, key in (("dr", "resistances"), ("di", "immunities"), ("dv", "vulnerabilities")):
        named = actor.members(f"traits.{code}.value")
        kinds = named & set(DamageType)
        if code != "dv" and ("physical" in named or "mgc" in actor.members(f"traits.{code}.bypasses")):
            keys[f"nonmagical_{key}"] = sorted(_PHYSICAL if "physical" in named else kinds & _PHYSICAL)
            kinds -= _PHYSICAL
        keys[key] = sorted(kinds)
        if custom := plain_name(actor.system[f"traits.{code}.custom"].text).strip("; "):
            sheet.notes.append(f"{key.title()}: {custom}")
    return keys
