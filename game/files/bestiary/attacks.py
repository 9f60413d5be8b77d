"""Attacks, read from their sentences, since the structured numbers beside those are often wrong."""

import re

from game import limits
from game.files.bestiary.notes import Notes
from game.files.bestiary.values import Record, first, shortened, words
from game.files.content.statblocks import AttackEntry
from game.files.errors import FileError
from game.rules.space.grid import SQUARE_FEET
from game.rules.units.stats import DamageType

_FEET = r" ?(?:ft\b\.?|feet|foot|')"
_BONUS = re.compile(
    r"(?:attack(?: roll)?[:.]? ?(?=[+-]|\d+ to hit)|(?=[+-] ?\d+ to hit))([+-]? ?\d{1,4})(?: to hit)?", re.I
)
_DISTANCE = re.compile(
    rf"(?:(reach|range)d?,? |^[ ,]*(?=[\d/]+{_FEET}))"
    rf"(\d{{1,5}})(?:{_FEET})?(?: ?/ ?([\d,]{{0,5}}\d)(?:{_FEET})?)?",
    re.I,
)
_DICE = r"(\d{1,4}) ?d ?(\d{1,4})(?: ?([+-]) ?(\d{1,4}))?"
_AMOUNT = rf"(?:(?:\d{{1,4}} ?)?\( ?{_DICE} ?\)|{_DICE}|(\d{{1,4}})(?: \(\d+\))?)"
_DAMAGE = re.compile(rf"{_AMOUNT} ?(?:(?:non)?magical )?({'|'.join(DamageType)})\b(?: damage)?", re.I)
_HIT = re.compile(r"\bhit ?:[ ,]*|\. hit (?=\d)", re.I)
_ANY_TARGET = re.compile(r"(?:(?:one|a|1|single) (?:target|creature)s?)?", re.I)
_LIMITED = re.compile(r"recharge|\d ?/ ?(?:day|rest|short|long)", re.I)
_PARTS = re.compile(r",? (?=plus \d)|(?<=damage)\. (?=[A-Z])")
_ASIDE = re.compile(r" ?\(([^()]*)\)")


def action_name(action: Record) -> str:
    return words(action.get("name")).rstrip(".:") or "Unnamed"


def bare_name(name: str) -> str:
    """Without an aside such as `(Wolf Form Only)`."""
    return _ASIDE.sub("", name).strip() or name


def description(action: Record) -> str:
    return re.sub("[−–—]", "-", words(first(action, "desc", "description")))


def is_attack(action: Record) -> bool:
    """Whether it opens with an attack roll, as a spell that only mentions one does not."""
    found = _BONUS.search(description(action))
    return found is not None and found.start() < 40


def read_attack(action: Record, notes: Notes) -> Record | None:
    """An attack's keys as a stat block gives them, or None if the game cannot play it at all."""
    name, text = action_name(action), description(action)
    if first(action, "usage", "usage_limits", "uses_type") or _LIMITED.search(name):
        notes.add(name, "the whole attack, as its uses are limited")
        return None
    bonus, is_ranged = _BONUS.search(text), re.match("ranged (?!or)", text, re.I) is not None
    assert bonus is not None
    text = text[bonus.end() :]
    # Some 2024 entries have lost the word "Hit".
    hit = _HIT.search(text)
    damage = _DAMAGE.match(text, hit.end()) if hit else _DAMAGE.search(text)
    if damage is None or (not hit and re.search("saving throw|DC ", text[: damage.start()])):
        notes.add(
            name, f'the whole attack, as a hit deals no plain damage: "{text[hit.end() if hit else 0 :]}"'
        )
        return None
    aim, rest = text[: hit.start() if hit else damage.start()], text[damage.end() :].strip(" .,;")
    short = shortened(bare_name(name), limits.NAME_LENGTH - 4)
    keys = {
        "name": short,
        "bonus": bonus[1],
        "damage": _dice(damage),
        "type": damage[10],
        **_distances(aim, is_ranged),
    }
    try:
        AttackEntry.read(keys)
    except FileError as error:
        notes.add(name, f"the whole attack, as its {error.place[-1]} does not fit ({error.cause})")
        return None
    if "range" not in keys and not keys.get("reach"):
        if "reach" not in keys and is_ranged:
            notes.add(name, "the whole attack, as it gives no range")
            return None
        notes.add(
            short, f"{'its reach of 0 ft' if 'reach' in keys else 'no reach is given'}; it reaches 5 ft"
        )
    _note_limits(short, [*_ASIDE.findall(name), words(action.get("limited_to_form"))], aim, notes)
    # Each part has a line, so that a long effect cannot crowd out the extra damage after it.
    for part in _PARTS.split(rest, maxsplit=3):
        if part:
            notes.add(short, part)
    return keys


def _dice(damage: re.Match[str]) -> str:
    if damage[9]:
        return damage[9]
    count, sides, sign, bonus = damage.group(1, 2, 3, 4) if damage[1] else damage.group(5, 6, 7, 8)
    return f"{count}d{sides}{sign or ''}{bonus or ''}"


def _distances(aim: str, is_ranged: bool) -> Record:
    """Real entries mix up the two words, so two numbers, or a ranged attack's one, are always a range."""
    keys: Record = {}
    for word, near, far in _DISTANCE.findall(aim):
        if far or is_ranged or word.lower() == "range":
            keys.setdefault("range", [int(near), int((far or near).replace(",", ""))])
        else:
            keys.setdefault("reach", int(near) and max(SQUARE_FEET, int(near)))
    return keys


def _note_limits(name: str, asides: list[str], aim: str, notes: Notes) -> None:
    """Whatever is said of when it may be used, or on whom."""
    asides += _ASIDE.findall(aim)
    target = _DISTANCE.sub("", _ASIDE.sub("", aim))
    target = re.sub(r"^(?:[ .,;]|or\b|and\b)+", "", target).rstrip(" .,;")
    for limit in (*asides, "" if _ANY_TARGET.fullmatch(target) else target):
        if limit:
            notes.add(name, f'the words "{limit}"')
