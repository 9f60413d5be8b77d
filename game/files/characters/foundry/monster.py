"""A monster's actions. Much of them is only in words, so they are put as a stat block's and read as one."""

import re
from dataclasses import astuple, replace

from game import limits
from game.files.bestiary.creature import read_record
from game.files.bestiary.values import Record
from game.files.characters import finishing, weapons
from game.files.characters.foundry import items
from game.files.characters.foundry.activities import Activity, main_activity
from game.files.characters.foundry.actor import Actor
from game.files.characters.foundry.enrichers import average, description
from game.files.characters.nodes import Node
from game.files.characters.plain import plain_name
from game.files.characters.sheet import Arm, Sheet, bare_id, total
from game.files.content.powers import Keys
from game.files.content.ready_creatures import ReadyCreature
from game.files.schema.fields import read_dice
from game.rules.units.stat_block import StatBlock
from game.rules.units.stats import Abilities

_SECTIONS = {
    "action": "actions",
    "bonus": "bonus_actions",
    "reaction": "reactions",
    "legendary": "legendary_actions",
    "mythic": "mythic_actions",
    "lair": "lair_actions",
}
_CASTING = ("level", "slots", "pact_slots", "spell_dc", "spell_attack", "spell_modifier")
_FIRST_DAMAGE = re.compile(r"\bHit:.{0,80}?\bdamage\b", re.I)
_SPELL_DC = re.compile(r"spell save DC (\d{1,2})\b", re.I)
_SPELL_ATTACK = re.compile(r"\+(\d{1,2}) to hit with spell", re.I)


def read_monster(actor: Actor, sheet: Sheet) -> ReadyCreature:
    sheet.talents = list(items.read_spells(actor, sheet))
    record: Record = dict(zip(Abilities.__slots__, astuple(sheet.abilities), strict=True)) | {
        "name": sheet.name,
        "armor_class": total(sheet.ac),
        "armor_desc": "shield" if dict(sheet.ac).get("shield") else "",
        "hit_points": total(sheet.hp),
        "size": sheet.keys["size"],
        "type": sheet.keys["creature_type"],
        "speed": {"walk": 30},
        "proficiency_bonus": sheet.proficiency_bonus,
    }
    casting: Keys = {}
    has_spells, features, magical = bool(sheet.talents), [], set()
    for item in actor.of_type("weapon", "feat"):
        text, activity = description(actor, item), main_activity(actor, item)
        if has_spells and "spellcasting" in item["name"].word:
            casting |= _printed_casting(text)
            continue
        arm = items.read_arm(actor, sheet, item, activity, set())
        section = _SECTIONS.get(activity.activation, "actions" if arm else "special_abilities")
        entry = {"name": _title(item, activity), "desc": _attack_words(sheet, arm, text) if arm else text}
        record.setdefault(section, []).append(entry)
        if arm and arm.is_magical:
            magical.add(bare_id(arm.name))
        if activity.save and not arm:
            features.append(items.feature(actor, sheet, item))
    told = read_record(record).stats
    attacks = (
        replace(each, magical=True) if bare_id(each.name) in magical else each for each in told.attacks
    )
    told = replace(told, attacks=tuple(attacks))
    played = {bare_id(each.name) for each in told.powers if each.is_played}
    sheet.talents += [each for each in features if each.id not in played and each.results.damage]
    stats = finishing.stat_block(sheet, casting)
    return ReadyCreature(sheet.name, _joined(stats, told), workings=finishing.workings(sheet))


def _printed_casting(text: str) -> Keys:
    found = {"spell_dc": _SPELL_DC.search(text), "spell_attack": _SPELL_ATTACK.search(text)}
    return {key: int(figure[1]) for key, figure in found.items() if figure}


def _title(item: Node, activity: Activity) -> str:
    name, limit = plain_name(item["name"].text), activity.limit
    if "(" in name or not limit:
        return name
    if "recharge" in limit:
        return f"{name} (Recharge {limit['recharge']}{'-6' if limit['recharge'] < 6 else ''})"
    if limit["rest"] == "short":
        return f"{name} (Recharges after a Short or Long Rest)"
    return f"{name} ({limit['uses']}/Day)"


def _attack_words(sheet: Sheet, arm: Arm, text: str) -> str:
    """The numbers are those that Foundry rolls. What follows the first damage is the description's."""
    attack, first = weapons.attack(sheet, arm), _FIRST_DAMAGE.search(text)
    rest = text[first.end() :] if first else "."
    reaches = [f"reach {attack['reach']} ft."] if attack["reach"] else []
    if arm.range:
        reaches.append("range {}/{} ft.".format(*arm.range))
    kind = " or ".join(word for word, has in (("Melee", attack["reach"]), ("Ranged", arm.range)) if has)
    further = (each for each in attack["on_hit"] if each["damage"] not in rest.replace(" ", ""))
    damage = " plus ".join(
        f"{average(read_dice(each['damage']))} {each['type']} damage" for each in (attack, *further)
    )
    head = f"{kind} Weapon Attack: {attack['bonus']:+} to hit, {' or '.join(reaches)}, one target."
    return f"{head} Hit: {damage}{rest}"


def _joined(stats: StatBlock, told: StatBlock) -> StatBlock:
    """The body and the spells of the first, with the actions of the second."""
    built = {bare_id(each.name): each for each in stats.powers if each.is_played or each.is_a_spell}
    powers = []
    for each in told.powers:
        # It keeps the name by which the Multiattack knows it.
        powers.append(replace(built.pop(bare_id(each.name), each), id=each.id, name=each.name))
    ids = {each.id for each in powers}
    powers += [each for each in stats.powers if each.id not in ids and bare_id(each.name) in built]
    played = {bare_id(each.name) for each in stats.powers if each.is_played}
    notes = [note for note in told.left_out if bare_id(note.partition(":")[0]) not in played]
    casting = stats if stats.is_a_caster else told
    return replace(
        stats,
        attacks=told.attacks,
        attacks_per_action=told.attacks_per_action,
        multiattack=told.multiattack,
        portrait=told.portrait,
        powers=tuple(powers[: limits.POWERS]),
        left_out=tuple(finishing.within_limits([*notes, *stats.left_out])),
        **{key: getattr(casting, key) for key in _CASTING},
    )
