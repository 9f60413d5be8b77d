"""A creature's spells: by slots, innate, or cast by an action of their own."""

import re
from collections.abc import Iterator
from functools import cache

from game import limits
from game.files.bestiary.notes import Notes
from game.files.bestiary.prose import ABILITY, sentences
from game.files.bestiary.sections import BlockSection, Feature
from game.files.bestiary.values import Record
from game.files.content.powers import find_power, raised_keys, stock_book
from game.files.schema.spelling import as_id
from game.rules.powers.vocabulary import Power, Timing
from game.rules.units.stats import Abilities, Ability

_ORDINAL = r"([1-9])(?:st|nd|rd|th)"
_LIST = re.compile(
    rf"\b(?:(?P<cantrips>cantrips?(?: \(at[ -]will\))?)|(?P<at_will>at[ -]will)"
    rf"|(?:{_ORDINAL}-)?(?P<level>[1-9])(?:st|nd|rd|th)[ -]level"
    r" ?\((?P<slots>\d{1,2}) [^()]{0,20}?slots?\)"
    r"|(?P<uses>\d{1,2})(?P<e>e?) ?/ ?(?P<rest>day|(?:short |long )?rest)(?P<each> each)?) ?:",
    re.I,
)
_CASTS = re.compile(
    r"\bcasts? (?:the )?(?!one\b|a\b|the following|spells)([\w' /,()-]{3,200}?)"
    r"(?: spells?\b| at will| twice|,? (?:requiring|using|in response|on \w|without)|\.|$)",
    re.I,
)
_COSTS = {
    "branding-smite": "bonus",
    "divine-word": "bonus",
    "expeditious-retreat": "bonus",
    "feather-fall": "free",
    "flame-blade": "bonus",
    "magic-weapon": "bonus",
    "sanctuary": "bonus",
    "shillelagh": "bonus",
    "spiritual-weapon": "bonus",
}
"""The System Reference Document's spells that are not bundled and take less than an action."""
_SMALL_WORDS = re.compile(r"(?<= )(?:Of|And|The|From|With|To|Or)\b|(?<=')S\b")
_UNPLAYED = "The game does not play this spell. See its description."


def is_spellcasting(feature: Feature) -> bool:
    if feature.section in (BlockSection.LEGENDARY, BlockSection.MYTHIC, BlockSection.LAIR):
        return False
    return bool(
        (_LIST.search(feature.text) and "cast" in feature.text)
        or (re.search("spellcasting|innately", feature.text) and _CASTS.search(sentences(feature.text)[0]))
    )


def read_spellcasting(features: list[Feature], abilities: Abilities, notes: Notes) -> Record:
    """The keys of a stat block for its spells. Of two features with DCs, the one with slots comes first."""
    keys: Record = {}
    powers: dict[str, Record] = {}
    for feature in sorted(features, key=lambda each: ("slot" not in each.text, not _LIST.search(each.text))):
        numbers = _numbers(feature.text.lower(), abilities)
        keys = numbers | keys
        unplayed, provisos = [], []
        for name, aside, limit in _spells(feature):
            power = _spell(feature, name, aside, limit)
            if "like" in power:
                power |= _own_numbers(_bundled()[as_id(name)], numbers, keys)
                if aside and "level" not in aside:
                    provisos.append(f"{name} ({aside})")
            else:
                unplayed.append(f"{name} ({aside})" if aside else name)
            powers.setdefault(as_id(name), power)
        remarks = [f"Left to the game master: {', '.join(unplayed)}."] if unplayed else []
        if provisos:
            remarks.append(f"Played without the proviso: {', '.join(provisos)}.")
        if after := _LIST.search(feature.text) and _parted(_LIST.split(feature.text)[-1])[1]:
            remarks.append(after)
        elif not _LIST.search(feature.text) and re.search(r"\. \w|\b(?:if|while|twice)\b", feature.text):
            remarks.append(feature.text)
        notes.add(feature.subject, " ".join(remarks))
    return keys | {"powers": list(powers.values())}


def _numbers(text: str, abilities: Abilities) -> Record:
    keys: Record = {}
    if found := re.search(r"\b([1-9]\d?)(?:st|nd|rd|th)[ -]level spellcaster", text):
        keys["level"] = int(found[1])
    if found := re.search(r"save dc ?([1-9]\d?)", text):
        keys["spell_dc"] = int(found[1])
    if found := re.search(r"([+-]\d{1,2}) to (?:hit with )?spell attack", text):
        keys["spell_attack"] = int(found[1])
    if found := re.search(rf"(?:ability is|using|uses) ({ABILITY})", text):
        keys["spell_modifier"] = abilities.modifier(Ability(found[1][:3]))
    lists = [each for each in _LIST.finditer(text) if each["slots"]]
    if slots := {int(each["level"]): int(each["slots"]) for each in lists}:
        keys["slots"] = [slots.get(level, 0) for level in range(1, max(slots) + 1)]
        keys["pact_slots"] = keys["slots"] if "short or long rest" in text else []
    return keys


def _own_numbers(spell: Power, own: Record, shared: Record) -> Record:
    if not (spell.payload.save or spell.attack):
        return {}
    key, number = ("dc", "spell_dc") if spell.payload.save else ("bonus", "spell_attack")
    return {key: own[number]} if number in own and own[number] != shared.get(number) else {}


def _spells(feature: Feature) -> Iterator[tuple[str, str, Record]]:
    """Each one's name, what is said of it in brackets, and the keys for its level or uses."""
    text, heads = feature.text, list(_LIST.finditer(feature.text))
    lead = text[: heads[0].start()] if heads else text
    if casts := _CASTS.search(lead) if "at will" in lead or not heads else None:
        names = _names(re.sub(r",? (?:and|or) ", ", ", casts[1]))
        limit = feature.limit | ({"pool": feature.name} if feature.limit and len(names) > 1 else {})
        yield from ((name, aside, limit or {"at_will": True}) for name, aside in names)
    for head, end in zip(heads, [*(each.start() for each in heads[1:]), len(text)], strict=False):
        names = _names(_parted(text[head.end() : end])[0])
        if head["uses"]:
            limit = {
                "uses": int(head["uses"]),
                "rest": "short" if "short" in head["rest"].lower() else "long",
            }
            if len(names) > 1 and not (head["each"] or head["e"]):
                limit["pool"] = f"{feature.name} {head['uses']}"
        else:
            limit = {"at_will": True} if head["at_will"] else {"level": int(head["level"] or 0)}
        yield from ((name, aside, limit) for name, aside in names)


def _parted(text: str) -> tuple[str, str]:
    """A list of spells, and any remark that follows it."""
    end = re.search(r"\.(?![^()]{0,100}\))| (?=(?:The|It|These|This) [a-z])", text)
    return (text[: end.start()], text[end.start() :].lstrip(". ").strip()) if end else (text, "")


def _names(text: str) -> list[tuple[str, str]]:
    found = re.findall(r"([^\W\d][\w' /-]*)(?:\(([^()]*)\))?", text)[: limits.LIST_LENGTH]
    return [(name.strip(" -")[: limits.NAME_LENGTH].strip(), aside.strip()) for name, aside in found]


def _spell(feature: Feature, name: str, aside: str, limit: Record) -> Record:
    cost = {"cost": "bonus"} if feature.section is BlockSection.BONUS else {}
    spell = _bundled().get(as_id(name))
    if spell is None:
        level = next((level for each, level in feature.spell_levels if as_id(each) == as_id(name)), None)
        cost = {"cost": _COSTS[as_id(name)]} if as_id(name) in _COSTS else cost
        titled = _SMALL_WORDS.sub(lambda word: word[0].lower(), name.title())
        return {"name": titled, "text": _UNPLAYED, "level": level, **cost, **limit}
    keys = {
        key: value for key, value in limit.items() if key != "level" and (spell.level or key != "at_will")
    }
    return {
        "like": spell.id,
        **keys,
        **(cost if spell.cost is Timing.ACTION else {}),
        **_raised(spell, aside),
    }


def _raised(spell: Power, aside: str) -> Record:
    """For `Fireball (level 5 version)`."""
    found = re.search(rf"level ([1-9])\b|{_ORDINAL}[ -]level", aside)
    return raised_keys(spell, int(found[1] or found[2])) if found else {}


@cache
def _bundled() -> dict[str, Power]:
    powers = (find_power(id, 1, stock_book()) for id in stock_book())
    return {as_id(power.name): power for power in powers if power.is_a_spell}
