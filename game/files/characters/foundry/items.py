"""An actor's weapons, spells and features."""

from collections.abc import Iterator

from game.files.characters.foundry.activities import Activity, main_activity, read_activity, rolled
from game.files.characters.foundry.actor import Actor, ability_in, feet, is_awake, magical_bonus
from game.files.characters.foundry.enrichers import description
from game.files.characters.nodes import Node
from game.files.characters.plain import plain_name
from game.files.characters.sheet import Arm, Results, Sheet, Talent
from game.files.characters.weapons import weapon_range
from game.files.content.powers import Keys
from game.files.schema.spelling import as_id, ids_of
from game.rules.rolls.dice import Dice
from game.rules.units.stats import AILMENTS, Ability, Condition, DamageType

_COSTS = {"action": "action", "bonus": "bonus", "reaction": "reaction", "special": "free"}
_TRAINING = {"simplem": "sim", "simpler": "sim", "martialm": "mar", "martialr": "mar"}
_STYLE_BONUS = 2
_ALWAYS_PREPARED = 2


def read_arms(actor: Actor, sheet: Sheet) -> list[Arm]:
    """A copy that is kept for the off hand is passed over."""
    trained = actor.members("traits.weaponProf.value")
    weapons = [
        item for item in actor.of_type("weapon") if "offhand" not in item["name"].word.replace("-", "")
    ]
    has_archery = actor.has_bare("archery") and not actor.bonus("bonuses.rwak.attack").bonus
    has_dueling = actor.has_bare("dueling") and not actor.bonus("bonuses.mwak.damage").bonus
    arms = []
    for item in weapons:
        activity = main_activity(actor, item)
        if not (arm := read_arm(actor, sheet, item, activity, trained)):
            sheet.notes.append(
                f"{plain_name(item['name'].text) or 'Weapon'}: {description(actor, item) or 'no damage'}"
            )
            continue
        if arm.is_ranged and has_archery:
            arm.to_hit += _STYLE_BONUS
        if (
            not arm.is_ranged
            and has_dueling
            and arm.damage.count
            and "two" not in item["system.properties"].words
        ):
            arm.damage = arm.damage.plus(_STYLE_BONUS)
        arms.append(arm)
    return arms


def read_arm(actor: Actor, sheet: Sheet, item: Node, activity: Activity, trained: set[str]) -> Arm | None:
    """None unless it is an attack that deals damage."""
    system = item["system"]
    parts = [
        (*rolled(actor, each.formula, item), ids_of(DamageType).get(each.type)) for each in activity.parts
    ]
    if not (activity.attack and parts and parts[0][0]):
        return None
    (damage, adds_modifier, kind), properties = parts[0], system["properties"].words
    is_ranged, category = activity.attack == "ranged", system["type.value"].word
    magic, bonuses = magical_bonus(item, "system.magicalBonus"), f"bonuses.{'r' if is_ranged else 'm'}wak"
    normal, long, reach = (
        feet(system["range"][key].amount or 0, system["range.units"]) for key in ("value", "long", "reach")
    )
    normal = normal or activity.range
    # Before 4.0 a reach was stored as a range.
    is_thrown = (
        "thr" in properties or long > normal or (bool(system["activities"]) and normal > max(reach, 15))
    )
    is_trained = (
        actor.is_npc
        or category == "natural"
        or bool(trained & {_TRAINING.get(category), system["type.baseItem"].word})
    )
    ability = (
        sheet.spell_ability if activity.ability == "spellcasting" else ability_in(Node(activity.ability))
    )
    is_finesse = "fin" in properties
    usual_abilities = [Ability.STR, Ability.DEX] if category == "natural" and is_finesse else []
    usual_reach = 10 if "rch" in properties else 5
    if not (reach or is_ranged or is_thrown):
        reach = normal
    return Arm(
        plain_name(item["name"].text),
        (damage or Dice(0, 1)).plus(magic) + actor.bonus(f"{bonuses}.damage"),
        kind,
        is_ranged,
        reach=reach or usual_reach,
        range=weapon_range(normal, long) if is_ranged or is_thrown else None,
        is_finesse=is_finesse,
        is_for_monks=system["type.baseItem"].word == "shortsword"
        or "unarmed" in item["name"].word
        or (category == "simplem" and properties.isdisjoint({"two", "hvy"})),
        is_proficient=is_trained if system["proficient"].value is None else bool(system["proficient"]),
        is_equipped=bool(system["equipped"]),
        is_magical=bool(magic) or "mgc" in properties,
        abilities=[ability] if ability else usual_abilities,
        adds_modifier=adds_modifier,
        to_hit=magic + actor.flat(activity.bonus) + actor.bonus(f"{bonuses}.attack").bonus,
        whole_bonus=actor.flat(activity.bonus) if activity.is_flat else None,
        plus=[(dice, kind) for dice, _, kind in parts[1:] if dice and dice.mean > 0],
    )


def read_features(actor: Actor, sheet: Sheet) -> Iterator[Talent]:
    """With the gear that is used like one, such as a wand."""
    yield from (feature(actor, sheet, item) for item in actor.of_type("feat"))
    for item in actor.of_type("equipment", "consumable"):
        if actor.is_in_use(item) and "mgc" in item["system.properties"].words:
            yield feature(actor, sheet, item)


def feature(actor: Actor, sheet: Sheet, item: Node) -> Talent:
    activity = main_activity(actor, item)
    results = _results(actor, item, activity)
    ability = ability_in(Node(activity.ability))
    if ability and results.attack:
        results.bonus = sheet.proficiency_bonus + sheet.modifier(ability) + actor.flat(activity.bonus)
    lasting = [
        each for each in item["effects"].each if each["transfer"] and each["changes"] and not each["disabled"]
    ]
    keys = [change["key"].text for each in lasting for change in each["changes"].each]
    return Talent(
        plain_name(item["name"].text),
        description(actor, item),
        _COSTS.get(activity.activation),
        limit=activity.limit,
        is_counted=bool(keys) and all(key.startswith("system.") for key in keys),
        results=results,
    )


def read_spells(actor: Actor, sheet: Sheet) -> Iterator[Talent]:
    abilities = {each.id: each.ability for each in sheet.classes}
    # An importer from D&D Beyond names a wand's spell after the wand.
    gear = {item["name"].word: item for item in actor.of_type("equipment", "consumable", "weapon")}
    prepares = any(each.prepares_spells for each in sheet.classes)
    for item in actor.of_type("spell"):
        system, activity = item["system"], main_activity(actor, item)
        method, level = (system["method"] or system["preparation.mode"]).word, system["level"].number
        talent = Talent(
            plain_name(item["name"].text),
            description(actor, item),
            None if method == "ritual" else _COSTS.get(activity.activation),
            level,
            concentration="concentration" in system["properties"].words | system["components"].words,
            limit=activity.limit or ({"at_will": True} if level and method in ("atwill", "innate") else {}),
            ability=ability_in(system["ability"]) or abilities.get(system["sourceClass"].word),
            results=_results(actor, item, activity),
        )
        if cached := item["flags.dnd5e.cachedFor"].text:
            if (limit := _granted(actor, cached, talent)) is None:
                continue
            talent.limit = limit if level else {}
        elif talent.limit.get("at_will") and (
            source := gear.get(as_id(talent.name.partition("(")[2].rstrip(")")))
        ):
            talent.limit = main_activity(actor, source).limit or talent.limit
        elif prepares and level and method in ("prepared", "spell") and not talent.limit:
            prepared = system["prepared"] or system["preparation.prepared"]
            talent.is_prepared = None if prepared.number == _ALWAYS_PREPARED else bool(prepared)
        yield talent


def _granted(actor: Actor, address: str, spell: Talent) -> Keys | None:
    """The limit on a spell that another item casts, or None if that item is not at hand."""
    _, _, item_id, _, activity_id, *_ = *address[:200].split("."), *[""] * 5
    item = actor.by_id.get(item_id)
    if item is None or not (actor.is_npc or (actor.is_in_use(item) and is_awake(item))):
        return None
    node = item["system.activities"][activity_id]
    spell.cast_at = node["spell.level"].number
    return read_activity(actor, item, node).limit or {"at_will": True}


def _results(actor: Actor, item: Node, activity: Activity) -> Results:
    statuses = {
        status for each in item["effects"].each if not each["transfer"] for status in each["statuses"].words
    }
    results = Results(
        activity.range,
        activity.area,
        activity.targets,
        activity.attack,
        save=activity.save,
        dc=activity.dc,
        halves=activity.halves,
        conditions=sorted(map(Condition, statuses & AILMENTS)),
        rounds=activity.rounds,
    )
    for place, part in enumerate(activity.parts):
        dice, adds_modifier = rolled(actor, part.formula, item)
        if dice and part.type in ids_of(DamageType):
            results.damage.append((dice, DamageType(part.type)))
        elif part.type == "healing":
            results.heal = dice
        elif part.type == "temphp":
            results.temp_hp = dice
        if not place:
            is_a_cantrip = item["type"].word == "spell" and not item["system.level"].number
            results.adds_modifier, results.grows = adds_modifier, is_a_cantrip and bool(part.higher)
            results.higher = rolled(actor, part.higher, item)[0] if part.higher and not is_a_cantrip else None
    return results
