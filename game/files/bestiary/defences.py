"""Resistances, immunities and vulnerabilities, as lists or as phrases."""

import re

from game.files.bestiary.notes import Notes
from game.files.bestiary.values import Record, items, table, words
from game.rules.units.stats import AILMENTS, DamageType

_TYPES = "|".join(DamageType)
_RUN = re.compile(rf"(?:\b(?:{_TYPES})\b(?: damage)?(?:,? (?:and |or )?|,|$))+")
_WEAPONS = "bludgeoning, piercing and slashing"
_LAST = re.compile(rf"(?:, (?:{_TYPES})){{1,13}}$")
_PHYSICAL = re.compile(
    r"(?:bludgeoning|piercing|slashing)(?:,? (?:and |or )?(?:bludgeoning|piercing|slashing))*"
)
_MUNDANE = re.compile(r"(?:from|that is) non-? ?magic(?!.*(?:\(|while|when))\w*(?: weapons?)?(?: attacks)?")
_FLAGS = {
    "damage_resistances": "nonmagical_attack_resistance",
    "damage_immunities": "nonmagical_attack_immunity",
}
_KINDS = {"resistances": "Resistance", "immunities": "Immunity", "vulnerabilities": "Vulnerability"}


def read_defences(record: Record, notes: Notes) -> Record:
    record = record | table(record.get("resistances_and_immunities"))
    keys: Record = {}
    for key in _KINDS:
        keys |= _damage_types(record, key, notes)
    given = ", ".join(_phrases(record, "condition_immunities"))
    conditions = [each.strip(" .").removeprefix("and ") for each in re.split("[,;]", given)]
    notes.name("Immunity to conditions", (each for each in conditions if each not in AILMENTS))
    return keys | {"condition_immunities": sorted(AILMENTS.intersection(conditions))}


def _phrases(record: Record, key: str) -> list[str]:
    """Open5e v2 keeps the small print only in a display string beside its list."""
    display = words(record.get(f"{key}_display")).lower()
    listed = [words(each).lower() for each in items(record.get(key))[:100]]
    phrases = [display, *(each for each in listed if each not in display)]
    if record.get(_FLAGS.get(key, "")) and not any(map(_MUNDANE.search, phrases)):
        phrases.append(f"{_WEAPONS} from nonmagical attacks")
    return [part.strip(" .") for phrase in phrases for part in phrase.split(";") if part.strip(" .")]


def _damage_types(record: Record, key: str, notes: Notes) -> Record:
    """Those that always hold, and those that hold against nonmagical weapons."""
    kept: list[str] = []
    nonmagical: list[str] = []
    for phrase in _phrases(record, f"damage_{key}"):
        phrase = re.sub(r"(^|, (?:and )?)damage (?=from non)", rf"\1{_WEAPONS} ", phrase)
        if not _RUN.match(phrase) and (last := _LAST.search(phrase)):
            kept += re.findall(_TYPES, last[0])
            phrase = phrase[: last.start()]
        run = _RUN.match(phrase)
        types, proviso = (run[0], phrase[run.end() :]) if run else ("", phrase)
        # In "cold, fire, bludgeoning and piercing from magic weapons", cold and fire have no proviso.
        plain = types
        if proviso:
            physical = _PHYSICAL.search(types)
            plain = types[: physical.start()] if physical else ""
        kept += re.findall(_TYPES, plain)
        limited = re.findall(_TYPES, types[len(plain) :])
        if limited and key != "vulnerabilities" and (mundane := _MUNDANE.match(proviso)):
            nonmagical += limited
            notes.add(_KINDS[key], phrase[len(plain) :] if proviso[mundane.end() :] else "", is_in_part=True)
        elif proviso:
            notes.add(_KINDS[key], phrase[len(plain) :])
    found = {key: kept, f"nonmagical_{key}": nonmagical}
    return {key: list(dict.fromkeys(types)) for key, types in found.items() if types}
