"""A character's spells, actions and features."""

from collections.abc import Iterator

from game.files.characters.beyond import codes
from game.files.characters.beyond.arms import action_dice, actions, is_natural_weapon
from game.files.characters.beyond.export import Export, dice_of, is_reached
from game.files.characters.nodes import Node, limited
from game.files.characters.sheet import Results, Sheet, Talent, area_keys, rounds_of
from game.files.content.powers import Keys
from game.files.schema.spelling import ids_of
from game.rules.rolls.dice import Dice
from game.rules.units.stat_block import BASE_DC
from game.rules.units.stats import Ability, DamageType

_SHORT_REST, _NO_REST = 1, 4
_TIMES = 2
_APPLIES = 1
_COUNTED = {"bonus", "proficiency", "expertise", "half-proficiency", "resistance", "language", "set", "size"}
"""The kinds of modifier that reach the stat block, or that have no place in a chase."""


def read_talents(export: Export, sheet: Sheet) -> list[Talent]:
    used = [_action(export, sheet, each) for each in actions(export) if not is_natural_weapon(each)]
    return limited([*used, *_features(export), *_spells(export, sheet)], "spells and features")


def _features(export: Export) -> Iterator[Talent]:
    root, counted = export.root, dict[int, bool]()
    for source in ("race", "class", "feat"):
        for each in root["modifiers"][source].each:
            id = each["componentId"].number
            counted[id] = (
                counted.get(id, True) and each["type"].word in _COUNTED and export.always_holds(each)
            )
    level = sum(each["level"].number for each in export.classes)
    granted = [feature for feature, owner in export.features.values() if is_reached(feature, owner)]
    traits = [
        each for each in root["race.racialTraits"].each if each["definition.requiredLevel"].number <= level
    ]
    options = [each for source in ("race", "class", "feat") for each in root["options"][source].each]
    for each in limited([*granted, *traits, *options, *root["feats"].each], "features"):
        feature = each["definition"]
        is_counted = counted.get(feature["id"].number, False) or bool(feature["hideInSheet"])
        yield Talent(export.name(feature["name"]), export.text(feature), is_counted=is_counted)


def _limit(uses: Node, sheet: Sheet) -> Keys:
    count = uses["maxUses"].number
    if ability := codes.ABILITIES.get(uses["statModifierUsesId"].number):
        modifier = sheet.modifier(ability)
        count = max(1, count * modifier if uses["operator"].number == _TIMES else count + modifier)
    if uses["useProficiencyBonus"]:
        bonus = sheet.proficiency_bonus
        count = count * bonus if uses["proficiencyBonusOperator"].number == _TIMES else count + bonus
    comes_back = uses["resetType"].number != _NO_REST
    is_short = uses["resetType"].number == _SHORT_REST or uses["resetType"].word == "short-rest"
    return {"uses": count, "rest": "short" if is_short else "long"} if count > 0 and comes_back else {}


def _action(export: Export, sheet: Sheet, action: Node) -> Talent:
    feature, _ = export.features.get(action["componentId"].number, (Node(), None))
    is_the_feature = feature["definition.name"].word == action["name"].word
    text = export.text(feature["definition"] if is_the_feature and not action["description"] else action)
    activation = action["activation.activationType"].number or action["activationType"].number
    talent = Talent(export.name(action["name"]), text, codes.COSTS.get(activation))
    talent.limit = _limit(action["limitedUse"], sheet)
    # A pool of points has no activation.
    talent.cost = talent.cost if activation else "free"
    dice, kind = action_dice(action), codes.DAMAGE_TYPES.get(action["damageTypeId"].number)
    ability = codes.ABILITIES.get(action["abilityModifierStatId"].number)
    dc = action["fixedSaveDc"].number or (
        BASE_DC + sheet.proficiency_bonus + sheet.modifier(ability) if ability else 0
    )
    if dice and kind and dc:
        talent.results = Results(
            range=action["range.range"].number,
            area=area_keys(
                codes.SHAPES.get(action["range.aoeType"].number, ""), action["range.aoeSize"].number
            ),
            save=codes.ABILITIES.get(action["saveStatId"].number),
            dc=dc,
            damage=[(dice, kind)],
        )
    return talent


def _spells(export: Export, sheet: Sheet) -> Iterator[Talent]:
    root = export.root
    by_id = {node["id"].number: each for node, each in zip(export.classes, sheet.classes, strict=True)}
    lists = [
        (by_id.get(each["characterClassId"].number), each["spells"]) for each in root["classSpells"].each
    ]
    for owner, spell in limited(
        [(owner, each) for owner, spells in lists for each in spells.each], "classSpells"
    ):
        talent = _spell(export, sheet, spell, owner.ability if owner else None)
        if owner and owner.prepares_spells and talent.level and not spell["alwaysPrepared"]:
            talent.is_prepared = bool(spell["prepared"])
        yield talent
    in_use = {item["definition.id"].number: item for item in export.in_use}
    for source in ("race", "class", "feat", "background", "item"):
        for spell in root["spells"][source].each:
            item = in_use.get(spell["componentId"].number)
            if source == "item" and item is None:
                continue
            talent = _spell(export, sheet, spell, None)
            if source == "item" and item:
                talent.limit = _charges(item, spell) or talent.limit
            if talent.level and not talent.limit and not spell["usesSpellSlot"]:
                talent.limit = {"at_will": True}
            yield talent


def _charges(item: Node, spell: Node) -> Keys:
    """As many castings as an item's charges would pay for."""
    count = item["limitedUse.maxUses"].number // max(1, spell["limitedUse.minNumberConsumed"].number)
    return {"uses": count} if count > 0 else {}


def _spell(export: Export, sheet: Sheet, spell: Node, ability: Ability | None) -> Talent:
    kind = spell["definition"]
    activation = (spell["activation"] or kind["activation"])["activationType"].number
    return Talent(
        export.name(kind["name"]),
        export.text(kind),
        None if spell["castOnlyAsRitual"] else codes.COSTS.get(activation),
        kind["level"].number,
        spell["castAtLevel"].number,
        bool(kind["concentration"]),
        _limit(spell["limitedUse"], sheet) if kind["level"].number else {},
        codes.ABILITIES.get(spell["spellCastingAbilityId"].number, ability),
        results=_results(kind),
    )


def _results(spell: Node) -> Results:
    reach, lasts = spell["range"], spell["duration"]
    results = Results(
        range=reach["rangeValue"].number or (5 if reach["origin"].word == "touch" else 0),
        area=area_keys(reach["aoeType"].word, reach["aoeValue"].number),
        attack=codes.ATTACKS.get(spell["attackType"].number) if spell["requiresAttackRoll"] else None,
        save=codes.ABILITIES.get(spell["saveDcAbilityId"].number) if spell["requiresSavingThrow"] else None,
        rounds=rounds_of(lasts["durationInterval"].number, lasts["durationUnit"].word),
        higher_targets=1 if spell["atHigherLevels.additionalTargets"] else 0,
    )
    applied = (
        each["conditionId"].number for each in spell["conditions"].each if each["type"].number == _APPLIES
    )
    results.conditions = [codes.CONDITIONS[id] for id in applied if id in codes.CONDITIONS]
    for each in spell["modifiers"].each:
        dice, subject = dice_of(each["die"]), each["subType"].word
        is_first = not (results.damage or results.heal or results.temp_hp)
        if not dice:
            continue
        if each["type"].word == "damage" and subject in ids_of(DamageType):
            results.damage.append((dice, DamageType(subject)))
        elif subject == "hit-points":
            results.heal = results.heal or dice
        elif subject == "temporary-hit-points":
            results.temp_hp = results.temp_hp or dice
        else:
            continue
        if is_first:
            steps = each["atHigherLevels.higherLevelDefinitions"].head
            results.adds_modifier = bool(each["usePrimaryStat"])
            results.grows = not spell["level"].number and bool(steps)
            results.higher = _step(steps) if spell["level"].number else None
    return results


def _step(step: Node) -> Dice | None:
    """What each higher slot adds. The vocabulary cannot say one that comes at every second level."""
    if step["level"].number > 1:
        return None
    return dice_of(step["dice"]) or (Dice(0, 1, step["value"].number) if step["value"].number > 0 else None)
