"""A sheet's spells and features as powers: from the bundle, from the export's own data, or as text.

A spell that can also be cast without a slot comes in twice, and each of a wand's spells has as many uses as
its charges would pay for. Of a choice of damage types it takes the first. A reaction that is only text is
listed as free, since the game does not know its moment.
"""

import re
from contextlib import suppress
from dataclasses import replace

from game import limits
from game.files.bestiary.values import shortened
from game.files.characters import features
from game.files.characters.classes import cantrip_dice
from game.files.characters.sheet import Results, Sheet, Talent
from game.files.content.powers import Keys, find_power, raised_keys, stock_book
from game.files.errors import FileError
from game.files.schema.spelling import as_id
from game.rules.powers.vocabulary import Power
from game.rules.rolls.dice import Dice
from game.rules.units.stat_block import BASE_DC
from game.rules.units.stats import Condition

_HALVES = re.compile(r"half (?:as much|the|damage)", re.I)
_SAVES_AGAIN = re.compile(r"end of each of its turns", re.I)
_A_REACTION = "It takes a reaction, which is for the game master to allow."
_BOTH_KINDS = re.compile(r"damage,? (?:and|plus) \d", re.I)


def powers(sheet: Sheet) -> list[Power]:
    """Those that the game plays come first. What cannot be one goes into the sheet's notes."""
    found: dict[str, Power] = {}
    unplayed: dict[str, Talent] = {}
    # A spell that slots can cast keeps the plain name, and a free casting of it is named for its limit.
    for talent in sorted(
        _at_hand(sheet), key=lambda each: (each.level is not None, each.level, bool(each.limit))
    ):
        power = _power(talent, sheet)
        if power and power.id in found and talent.level and found[power.id].takes_a_slot and talent.limit:
            name = f"{power.name[: limits.NAME_LENGTH - 10].strip()} (no slot)"
            power = replace(power, id=as_id(name), name=name)
        if power and len(found) < limits.POWERS:
            found.setdefault(power.id, power)
        elif talent.id not in unplayed or talent.is_counted:
            unplayed[talent.id] = talent
    played = {talent.id for talent in sheet.talents if as_id(talent.name) in found} | found.keys()
    left = [each for id, each in unplayed.items() if id not in played and not each.is_counted]
    sheet.notes += [f"{each.name}: {each.text}" for each in left if each.text]
    if untold := [each.name for each in left if not each.text]:
        sheet.notes.append(f"Also has: {', '.join(untold)}")
    return sorted(found.values(), key=lambda power: not power.is_played)


def _at_hand(sheet: Sheet) -> list[Talent]:
    """A sheet on which no spell is prepared has not been filled in, so it has them all."""
    talents = [each for each in sheet.talents if each.id]
    talents = [
        each for each in talents if each.level is not None or not features.goes_without_saying(each.id)
    ]
    if not any(each.is_prepared for each in talents):
        return talents
    ready = [each for each in talents if each.is_prepared is not False]
    have = {each.id for each in ready}
    if others := [each.name for each in talents if each.id not in have]:
        sheet.notes.append(f"Not prepared: {', '.join(dict.fromkeys(others))}")
    return ready


def _power(talent: Talent, sheet: Sheet) -> Power | None:
    """The first of the ways to say it that is within the limits."""
    level = sheet.level_in(features.CLASS_OF.get(talent.id, "")) or sheet.level
    for keys in (_bundled(talent, sheet), _known(talent, sheet), _built(talent, sheet), _told(talent)):
        with suppress(FileError):
            if keys:
                return find_power(
                    keys | _raised(find_power(keys, level, stock_book()), talent), level, stock_book()
                )
    return None


def _bundled_id(talent: Talent) -> str | None:
    """A spell may carry its inventor's name. A feature with a spell's name is not that spell."""
    book = stock_book()
    if talent.id == "divine-smite":
        return talent.id
    if talent.level is None:
        return talent.id if talent.id in book and "level" not in book[talent.id] else None
    ids = talent.id, as_id(re.sub(r"^\w+['’]s ", "", talent.name.partition("(")[0]))
    return next((id for id in ids if "level" in book.get(id, {})), None)


def _bundled(talent: Talent, sheet: Sheet) -> Keys:
    if not (id := _bundled_id(talent)):
        return {}
    usual, results = find_power(id, 1, stock_book()), talent.results
    keys: Keys = {"like": id}
    if talent.level or usual.uses:
        keys |= talent.limit
    if usual.heal and usual.heal.count and results.heal and results.heal.count and usual.is_a_spell:
        keys |= {"heal": str(results.heal.bare)} | ({"higher": str(results.higher)} if results.higher else {})
    elif _has_other_dice(usual, results):
        # Another edition's, which may have another test too.
        if (usual.attack, usual.payload.save) != (results.attack, results.save):
            return {}
        keys["damage"] = str(_grown(results.damage[0][0], results, sheet))
    return keys | _own_ability(talent, sheet, usual) | features.changes(id, sheet)


def _has_other_dice(usual: Power, results: Results) -> bool:
    if not usual.is_a_spell or usual.repeats or usual.on or not (results.attack or results.save):
        return False
    if len(usual.payload.damage) != 1 or len(results.damage) != 1:
        return False
    (dice, kind), (known,) = results.damage[0], usual.payload.damage
    return kind is known.type and dice.bare != known.dice.bare and bool(dice.count)


def _own_ability(talent: Talent, sheet: Sheet, usual: Power | Results) -> Keys:
    """A stat block has one DC, so a spell of another class or of a race brings its own."""
    if talent.ability is None or talent.ability is sheet.spell_ability:
        return {}
    bonus = sheet.proficiency_bonus + sheet.modifier(talent.ability)
    save = usual.payload.save if isinstance(usual, Power) else usual.save
    keys = {"dc": BASE_DC + bonus + sheet.spell_dc_bonus} if save else {}
    return keys | ({"bonus": bonus + sheet.spell_attack_bonus} if usual.attack else {})


def _known(talent: Talent, sheet: Sheet) -> Keys:
    keys = features.unbundled(talent.id, sheet) if talent.level is None else {}
    return keys and {"name": talent.name, "text": talent.text} | keys


def _told(talent: Talent) -> Keys:
    """With its cost, and no results. A reaction needs a moment to wait for, which no export gives."""
    is_spent = talent.level is not None or bool(talent.limit)
    if talent.cost is None or (talent.cost in ("reaction", "free") and not is_spent):
        return {}
    keys = {
        "name": talent.name,
        "text": talent.text,
        "cost": talent.cost,
        "concentration": talent.concentration,
    }
    if talent.cost == "reaction":
        keys |= {"cost": "free", "text": shortened(f"{_A_REACTION} {talent.text}", limits.TEXT_LENGTH)}
    return keys | talent.limit | ({} if talent.level is None else {"level": talent.level})


def _built(talent: Talent, sheet: Sheet) -> Keys:
    results = talent.results
    if talent.cost not in ("action", "bonus"):
        return {}
    if not (does := _harm(talent, sheet) if results.attack or results.save else _help(talent)):
        return {}
    keys = _told(talent) | {"range": results.range, "adds_modifier": results.adds_modifier} | does
    if results.area and not results.attack:
        keys |= results.area | ({"range": 0} if results.area["shape"] in ("cone", "line") else {})
    else:
        keys |= {"targets": results.targets, "higher_targets": results.higher_targets}
    return keys | ({"higher": str(results.higher)} if results.higher and talent.level else {})


def _help(talent: Talent) -> Keys:
    results = talent.results
    if results.temp_hp and results.temp_hp.mean > 0 and not talent.concentration:
        return {"temp_hp": str(results.temp_hp)}
    if results.heal and results.heal.mean > 0 and not results.rounds:
        return {"heal": str(results.heal), "selective": bool(results.area)}
    return {}


def _harm(talent: Talent, sheet: Sheet) -> Keys:
    """Damage that lasts, as from a wall or a cloud, is more than the vocabulary can say."""
    results = talent.results
    lingers = results.damage and results.rounds > 1 and not results.attack
    if lingers or not (results.range or results.area):
        return {}
    keys = _damage(talent, sheet) | (_affliction(talent) if results.save else {})
    if not keys:
        return {}
    if results.attack:
        keys |= {"attack": results.attack} | ({} if results.bonus is None else {"bonus": results.bonus})
    if results.save and (not results.attack or keys.keys() & {"effect", "prone"}):
        halves = bool(_HALVES.search(talent.text)) if results.halves is None else results.halves
        keys |= {"save": results.save, "dc": results.dc}
        keys["halves"] = halves and bool(results.damage) and talent.level != 0 and not results.attack
    return keys | {
        key: value for key, value in _own_ability(talent, sheet, results).items() if not keys.get(key)
    }


def _damage(talent: Talent, sheet: Sheet) -> Keys:
    """Several kinds are a choice, unless the text adds them up."""
    if not talent.results.damage:
        return {}
    (dice, kind), *others = talent.results.damage
    keys: Keys = {"damage": str(_grown(dice, talent.results, sheet)), "type": kind}
    if others and _BOTH_KINDS.search(talent.text):
        keys["plus"] = "{} {}".format(*others[0])
    return keys


def _affliction(talent: Talent) -> Keys:
    """Several conditions are a choice, which is left to the game master."""
    results = talent.results
    if len(set(results.conditions)) != 1:
        return {}
    if results.conditions[0] is Condition.PRONE:
        return {"prone": True}
    effect = {"conditions": results.conditions[0], "rounds": results.rounds or 1}
    return {"effect": effect | {"save_ends": bool(_SAVES_AGAIN.search(talent.text))}}


def _grown(dice: Dice, results: Results, sheet: Sheet) -> Dice:
    return replace(dice, count=dice.count * cantrip_dice(sheet.level)) if results.grows else dice


def _raised(power: Power, talent: Talent) -> Keys:
    """For a spell that is always cast above its level, as a tiefling's is."""
    if power.takes_a_slot or talent.cast_at - (power.level or 0) >= limits.SPELL_LEVEL:
        return {}
    return raised_keys(power, talent.cast_at)
