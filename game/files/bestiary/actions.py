"""A creature's actions: the attacks that it keeps, how many it makes, and the names of the rest."""

import re
from collections.abc import Collection

from game import limits
from game.files.bestiary.attacks import action_name, bare_name, description, is_attack, read_attack
from game.files.bestiary.notes import Notes
from game.files.bestiary.values import Record, items, number, table, words
from game.files.errors import FileError
from game.files.schema.spelling import folded

_SECTIONS = {
    "actions": "Actions",
    "special_abilities": "Traits",
    "traits": "Traits",
    "bonus_actions": "Bonus actions",
    "reactions": "Reactions",
    "legendary_actions": "Legendary actions",
    "mythic_actions": "Mythic actions",
    "lair_actions": "Lair actions",
}
_COUNTS = {
    word: count
    for count, word in enumerate(
        ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"), 1
    )
} | {"a": 1, "an": 1, "once": 1, "twice": 2}
_COUNT = rf"\b({'|'.join(_COUNTS)}|\d{{1,2}})\b"
_MADE = re.compile(rf"{_COUNT} ((?:[\w'’-]+ ){{0,5}}?)attacks?\b( with (?:(?!and\b)[\w'’-]+ ?){{1,4}})?")
_OTHERWISE = re.compile(
    rf"\bor,? (?:it |the \w+ )?(?:can )?(?:makes? |uses? )?{_COUNT}|:|\bonly\b|\binstead|\bin place"
)


def read_actions(record: Record, notes: Notes) -> Record:
    """The keys `attacks` and `attacks_per_action`."""
    sections = _sections(record)
    attacks: dict[str, Record] = {}
    multiattacks, others, unplayed = [], [], set()
    for action in sections.pop("Actions"):
        name = action_name(action)
        if re.match("multi-? ?attack", name, re.I):
            multiattacks.append(action)
        elif is_attack(action) and (attack := read_attack(action, notes)):
            if folded(attack["name"]) in attacks:
                attack["name"] += f" {len(attacks) + 1}"
            attacks[folded(attack["name"])] = attack
        else:
            unplayed.add(_stem(name))
            if not is_attack(action):
                others.append(name)
    count = _multiattack(multiattacks, len(attacks), unplayed - set(map(_stem, attacks)), notes)
    notes.name("Actions", others)
    for title, actions in sections.items():
        notes.name(title, map(action_name, actions))
    return {"attacks": list(attacks.values()), "attacks_per_action": count}


def _sections(record: Record) -> dict[str, list[Record]]:
    """Open5e v2 has one list for every kind of action, in order of name."""
    sections: dict[str, list[Record]] = {title: [] for title in _SECTIONS.values()}
    for key, title in _SECTIONS.items():
        listed = items(record.get(key))
        if len(listed) > limits.IMPORT_ACTIONS:
            raise FileError(f"there are more than the limit of {limits.IMPORT_ACTIONS}", key)
        actions = [table(each) or {"name": each} for each in listed]
        for action in sorted(actions, key=lambda action: number(action.get("order_in_statblock")) or 0):
            kind = str(action.get("action_type") or key).lower().removesuffix("s") + "s"
            sections[_SECTIONS.get(kind, title)].append(action)
    return sections


def _stem(name: str) -> str:
    return folded(bare_name(name)).removesuffix("s")


def _multiattack(actions: list[Record], attacks: int, unplayed: Collection[str], notes: Notes) -> int:
    if not actions:
        return 1
    text = description(actions[0])
    count = attacks and min(limits.BONUS, _told_count(text, unplayed) or _listed_count(actions[0], unplayed))
    if not count:
        notes.add("Multiattack", f'all of it: "{text}"')
    elif attacks > 1 or not re.fullmatch(r"[\w ,'’-]* makes \w+ [\w -]*attacks( with its \w+)?\.?", text):
        played = f"any {count} attacks" if count > 1 else "one attack"
        notes.add(
            "Multiattack", f'played as {played}, not "{re.sub(r"^The [^.]*? (?=makes|can )", "", text)}"'
        )
    notes.name("Actions", map(action_name, actions[1:]))
    return count or 1


def _listed_count(action: Record, unplayed: Collection[str]) -> int:
    """The most attacks that 5e-database's structured Multiattack allows."""

    def count(part: Record) -> int:
        if "items" in part:
            return sum(count(table(each)) for each in items(part["items"]))
        return (
            0 if _stem(words(part.get("action_name"))) in unplayed else max(0, number(part.get("count")) or 0)
        )

    options = items(table(table(action.get("action_options")).get("from")).get("options"))
    return count({"items": action.get("actions")}) + max((count(table(each)) for each in options), default=0)


def _as_made(found: re.Match[str]) -> str:
    """Reword "attacks with its bite and twice with its claws" as "makes one attack … and two attacks …"."""
    parts = []
    for part in re.split(r",? and |, ", re.split(r"\bor\b", found[2])[0]):
        times = re.search(r"\b(once|twice|\w+(?= times))(?: times)?", part)
        parts.append(
            f"{times[1] if times else 'one'} attacks {part.replace(times[0], '').strip() if times else part}"
        )
    return f"{found[1]}makes {' and '.join(parts)}"


def _told_count(text: str, unplayed: Collection[str]) -> int:
    """The attacks of the first routine that it gives, and any that it may add to them."""
    text = re.sub(
        r"^((?:(?!make)[^.])*?)\battacks ((?:with|once|twice|\w+ times)[^.]*)", _as_made, text.lower()
    )
    routine = re.search(r"\bmakes? (?:either |up to )?([^.]*attack[^.]*)", text)
    if routine is None or re.match(r"\d*d\d|as many|a number", routine[1]):
        return 0
    made = _MADE.findall(_OTHERWISE.split(routine[1])[0]) or _MADE.findall(routine[1])[:1]
    for further in re.findall(r"\. if [^.]*?can (?:also )?make ([^.]*)", text[routine.end() :]):
        made += [] if _OTHERWISE.search(further) else _MADE.findall(further)[:1]
    total = 0
    for count, kind, weapon in made:
        named = _stem(kind.strip() or re.sub(r" with (its|his|her|their) ", "", weapon))
        if named not in unplayed:
            total += _COUNTS.get(count) or int(count)
    return total
