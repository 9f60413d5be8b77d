"""The traits, and the actions with no attack or save, that the vocabulary can say."""

import re
from collections.abc import Callable

from game.files.bestiary.prose import ABILITY, AMOUNT, FEET, dice_of
from game.files.bestiary.sections import BlockSection, Feature
from game.files.bestiary.values import Record
from game.files.schema.spelling import as_id

_BUNDLED = {
    "cunning-action": "cunning-action",
    "evasion": "evasion",
    "magic-resistance": "magic-resistance",
    "nimble-escape": "nimble-escape",
    "pack-tactics": "pack-tactics",
    "reckless": "reckless-attack",
    "reckless-attack": "reckless-attack",
    "uncanny-dodge": "uncanny-dodge",
}
_ARMING = {
    "magical": re.compile(r"\battacks (?:are|count as) magical"),
    "doubles_against_objects": re.compile(r"\bdouble damage to objects"),
}
_MORE = re.compile(r"\. \w|\b(?:if|while|toward|hide|and|damage)\b")
_MORE_THAN_A_PARRY = re.compile(r"\b(?:damage|saving throw|teleports?|makes?|moves?)\b")


def read_arming(feature: Feature) -> Record | None:
    """The keys that a trait gives every attack. They are none for one whose damage the attacks include."""
    text = feature.text.lower()
    keys = {key: True for key, pattern in _ARMING.items() if pattern.search(text)}
    is_included = re.search(r"\(included in (?:the|its) attacks?\)\.?$", text)
    return keys if feature.section is BlockSection.TRAIT and (keys or is_included) else None


def read_knack(feature: Feature) -> tuple[Record, list[str]] | None:
    """A power's keys, and the sentences that they leave out."""
    text = feature.text.lower()
    if like := _BUNDLED.get(as_id(feature.name)):
        return {"like": like, **feature.limit}, [feature.text] if re.search(r"\bhide\b", text) else []
    if feature.section is BlockSection.REACTION:
        readers, has_more = _REACTIONS, _MORE_THAN_A_PARRY.search(text)
    elif feature.keys["cost"] == "bonus" or feature.section is BlockSection.ACTION:
        readers, has_more = _ACTIONS, _MORE.search(text)
    else:
        readers, has_more = _TRAITS, None
    keys = next(filter(None, (read(text) for read in readers)), None)
    if keys is None:
        return None
    return feature.keys | keys, [feature.text] if has_more else []


def _sneak_attack(text: str) -> Record:
    extra = re.search(rf"\bextra {AMOUNT} damage", text)
    if not (extra and re.search(rf"within 5{FEET} of an ally|allies is within 5", text)):
        return {}
    when = "opening" if "advantage on the attack" in text else "ally-near"
    return {"cost": "always", "effect": {"extra": dice_of(extra), "extra_when": when, "once_a_turn": True}}


def _warded_saves(text: str) -> Record:
    found = re.search(
        r"has advantage on ([\w ,]{0,60})saving throws against (?:spells and other )?magic", text
    )
    if found is None:
        return {}
    abilities = [{"ability": each[:3]} for each in re.findall(ABILITY, found[1])] or [{}]
    modifiers = [{"rolls": "save", "when": "magic", "edge": "advantage", **each} for each in abilities]
    return {"cost": "always", "effect": {"modifiers": modifiers}}


def _parry(text: str) -> Record:
    found = re.search(
        r"\badds (\d{1,2}) to (?:its|his|her|their) ac against (?:one|that|an?|the) (?:melee )?attack", text
    )
    if found is None or "ranged" in text:
        return {}
    when = {"when": "melee"} if "melee attack" in text else {}
    return {"on": "is-hit", **when, "effect": {"ac": int(found[1]), "ends_on": "attacked"}}


def _teleport(text: str) -> Record:
    found = re.search(rf"\bteleports\b[^.]{{0,120}}?\bup to (\d{{1,4}}){FEET}", text)
    return {"teleport": True, "range": int(found[1])} if found else {}


def _healing(text: str) -> Record:
    found = re.search(rf"\bregains {AMOUNT} hit points", text)
    if found is None or re.search(r"\b(?:if|saving throw|dc)\b", text[: found.start()]):
        return {}
    near = re.search(rf"within (\d{{1,4}}){FEET}", text)
    touch = 5 if "touches" in text else 0
    return {"heal": dice_of(found), "range": int(near[1]) if near else touch}


def _invisibility(text: str) -> Record:
    if not re.search(r"\b(?:turns?|becomes?) invisible (?:for [\w ]{1,20} or )?until \w+ attacks", text):
        return {}
    return {
        "concentration": "concentrat" in text,
        "effect": {"conditions": "invisible", "ends_on": "attacks"},
    }


def _grants(text: str) -> Record:
    if re.search(r"\bmoves? up to (?:its|his|her|their) speed (?:straight )?toward", text):
        return {"grants": "dash"}
    found = re.search(r"\btakes? the ((?:dash|disengage|dodge|hide|,| |or)+) action", text)
    grants = re.findall("dash|disengage|dodge", found[1]) if found else []
    return {"grants": grants} if grants else {}


_Readers = tuple[Callable[[str], Record], ...]
_TRAITS: _Readers = (_sneak_attack, _warded_saves)
_REACTIONS: _Readers = (_parry,)
_ACTIONS: _Readers = (_teleport, _healing, _invisibility, _grants)
