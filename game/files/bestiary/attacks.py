"""Attacks, read from their sentences, since the structured numbers beside those are often wrong."""

import re
from typing import NamedTuple

from game.files.bestiary.outcomes import PayloadReader
from game.files.bestiary.prose import DAMAGE, FEET, dice_of, sentences
from game.files.bestiary.sections import BlockSection, Feature
from game.files.bestiary.values import Record
from game.rules.space.grid import SQUARE_FEET

TWO_HANDS, THROWN = " (two hands)", " (thrown)"

_BONUS = re.compile(
    r"(?:attack(?: roll)? ?[:.]? ?(?=[+-]|\d+ to hit)|(?=[+-] ?\d+ to hit))([+-]? ?\d{1,4})(?: to hit)?", re.I
)
_DISTANCE = re.compile(
    rf"(?:(reach|range)d?[,:]? |^[ ,]*(?=[\d/]+{FEET}))"
    rf"(\d{{1,5}})(?:{FEET})?(?: ?/ ?([\d,]{{0,5}}\d)(?:{FEET})?)?",
    re.I,
)
_DAMAGE = re.compile(DAMAGE, re.I)
_HIT = re.compile(r"\bhit ?:[ ,]*|\. hit (?=\d)", re.I)
_ANY_TARGET = re.compile(r"(?:(?:one|a|1|single) (?:target|creature)s?)?", re.I)
_ASIDE = re.compile(r" ?\(([^()]*)\)")
_FORMS = {
    TWO_HANDS: re.compile(
        rf",? (?:or )?{DAMAGE} (?:(?:if|when) (?:used|wielded|held) )?(?:with|in) (?:two|both) hands"
        r"(?: to make a melee attack)?",
        re.I,
    ),
    THROWN: re.compile(rf" in melee,? or {DAMAGE} at range", re.I),
}


class ParsedAttack(NamedTuple):
    """Either some weapons, which are the ways to use one, or else a power."""

    weapons: list[Record]
    power: Record | None
    unplayed: list[str]


def is_attack(feature: Feature) -> bool:
    """Whether it opens with an attack roll, as a spell that only mentions one does not."""
    found = _BONUS.search(feature.text[:60])
    return found is not None and found.start() < 40


def read_attack(feature: Feature, has_a_shield: bool) -> ParsedAttack | None:
    """None if the game cannot play it at all."""
    bonus = _BONUS.search(feature.text)
    assert bonus is not None
    kind, text = feature.text[: bonus.start()].lower(), feature.text[bonus.end() :]
    # Some 2024 entries have lost the word "Hit".
    hit = _HIT.search(text) or _DAMAGE.search(text)
    if hit is None or re.search("saving throw|DC ", text[: hit.start()]):
        return None
    aim, results = text[: hit.start()], sentences(text[hit.end() if hit.re is _HIT else hit.start() :])
    is_ranged = re.match("ranged (?!or)", kind) is not None
    keys = {"name": feature.name, "bonus": bonus[1].replace(" ", ""), **_distances(aim, is_ranged)}
    if not results or (is_ranged and "range" not in keys):
        return None
    limits = [f'Played without the words "{each}".' for each in (*feature.provisos, *_limits(aim)) if each]
    if "range" not in keys and not keys.get("reach"):
        limits.append(f"It has {'a reach of 0 ft' if 'reach' in keys else 'no reach'}, and is given 5 ft.")
    if not feature.limit and feature.section is BlockSection.ACTION:
        attack = _as_weapons(keys | {"magical": "spell" in kind}, results, has_a_shield)
    else:
        attack = None
    attack = attack or _as_power(feature, keys, results)
    return attack and attack._replace(unplayed=limits + attack.unplayed)


def _as_weapons(keys: Record, results: list[str], has_a_shield: bool) -> ParsedAttack | None:
    damage = _DAMAGE.match(results[0])
    rest, forms = results[0][damage.end() if damage else 0 :], {}
    for form, pattern in _FORMS.items():
        if damage and (found := pattern.search(rest)) and not (has_a_shield and form == TWO_HANDS):
            forms[form] = dice_of(found)
            rest = rest.replace(found[0], "")
    outcome = PayloadReader()
    outcome.read(results[0], rest)
    for sentence in results[1:]:
        outcome.read(sentence)
    if not (damage or any("damage" in each for each in outcome.payloads)):
        return None
    keys |= {"damage": dice_of(damage), "type": damage["type"]} if damage else {"damage": "0"}
    keys["on_hit"] = [_with_named_effect(each, keys["name"]) for each in outcome.payloads]
    melee = {key: value for key, value in keys.items() if key != "range"}
    weapons = [melee if THROWN in forms and "range" in keys else keys]
    if TWO_HANDS in forms:
        weapons.append(melee | {"name": keys["name"] + TWO_HANDS, "damage": forms[TWO_HANDS]})
    if THROWN in forms and "range" in keys:
        weapons.append(keys | {"name": keys["name"] + THROWN, "damage": forms[THROWN], "reach": 0})
    return ParsedAttack(weapons, None, outcome.unplayed)


def _with_named_effect(payload: Record, name: str) -> Record:
    """One bite's grapple and another's poison are two effects."""
    if conditions := payload.get("effect", {}).get("conditions"):
        payload["effect"]["name"] = f"{name} ({conditions[0]})"
    return payload


def _as_power(feature: Feature, keys: Record, results: list[str]) -> ParsedAttack | None:
    """For one with no damage, limited uses or another cost. A power has only one save and one range."""
    outcome = PayloadReader()
    for sentence in results:
        outcome.read(sentence)
    payload, unplayed = Record(), outcome.unplayed
    for each in outcome.payloads:
        if payload.keys() - {"damage", "type", "plus"} or ("damage" in each and (payload or "save" in each)):
            unplayed = results[0 if len(results) == 1 else 1 :]
            break
        payload |= each
    if not payload:
        return None
    near, far = keys.get("range") or [keys.get("reach") or SQUARE_FEET] * 2
    aim = {"attack": "ranged" if "range" in keys else "melee", "bonus": keys["bonus"], "range": near}
    longer = [f"Its long range of {far} ft is not played."] if far > near else []
    return ParsedAttack([], feature.keys | aim | payload, longer + unplayed)


def _distances(aim: str, is_ranged: bool) -> Record:
    """Real entries mix up the two words, so two numbers, or a ranged attack's one, are always a range."""
    keys: Record = {}
    for word, near, far in _DISTANCE.findall(aim):
        if far or is_ranged or word.lower() == "range":
            keys.setdefault("range", [int(near), int((far or near).replace(",", ""))])
        else:
            keys.setdefault("reach", int(near) and max(SQUARE_FEET, int(near)))
    return keys


def _limits(aim: str) -> list[str]:
    """Whatever is said of when it may be used, or on whom."""
    target = _DISTANCE.sub("", _ASIDE.sub("", aim))
    target = re.sub(r"^(?:[ .,;]|or\b|and\b)+", "", target).rstrip(" .,;")
    return [*_ASIDE.findall(aim), "" if _ANY_TARGET.fullmatch(target) else target]
