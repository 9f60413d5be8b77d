"""Stat blocks pasted as text or Markdown, in the 2014 or the 2024 layout."""

import re
from collections.abc import Iterator
from functools import reduce
from string import capwords

from game import limits
from game.files.bestiary.creature import name_in, read_record
from game.files.bestiary.pasted_heads import LABEL, SIZE, read_head
from game.files.bestiary.pasted_lines import PastedLine, joined, plain_lines
from game.files.bestiary.values import LONGEST, Record
from game.files.content.ready_creatures import ReadyCreature
from game.files.errors import FileError, quoted, within

_ARMOR = re.compile(r"(?:armou?r class|ac)\b:?(?: ?\d|$)", re.I)
_HIT_POINTS = re.compile(r"\b(?:hit points|hp)\b:? ?\d", re.I)
_SITE_WORDS = re.compile(
    r"legacy\b|learn more|this doesn't reflect|(?:p\.?|page) ?\d+$|\d+$|source:|(?-i:[A-Z]{2,4}(?:'\d\d)?$)",
    re.I,
)
_RUNNING_HEAD = re.compile(r"(?:\d+ )?system reference document \d|not for resale\. ", re.I)
_SOURCE = re.compile(r" (?:[A-Z][\w']{1,7} ?p\.? ?\d+|Legacy\b.*)$")
_SECTIONS = {
    "traits": "traits",
    "special traits": "traits",
    "special abilities": "traits",
    "features": "traits",
    "actions": "actions",
    "attacks": "actions",
    "bonus action": "bonus_actions",
    "bonus actions": "bonus_actions",
    "reaction": "reactions",
    "reactions": "reactions",
    "legendary actions": "legendary_actions",
    "mythic actions": "mythic_actions",
    "lair actions": "lair_actions",
}
_LORE = re.compile(
    r"(?:description|lore|regional effects|attributes|comments)$"
    r"|(?:monster tags|habitat|environments?|treasure|source):",
    re.I,
)
_WORD = r"(?:[A-Z][\w'/-]*|of|the|and|or|in|on|to|from|with|an?|for|by|at|&)"
_ASIDES = r"(?: ?\([^()]{1,80}\)){0,2}"
_TITLE = re.compile(rf"([A-Z][\w'/-]*(?:,? {_WORD}){{0,6}}{_ASIDES})(?:[.:!](?: |$)|$| (?=Melee |Ranged ))")
_OPEN_TITLE = re.compile(rf"[A-Z][\w'/-]*(?: {_WORD}){{0,6}} \([^()]{{1,80}}")
_PLAIN_TITLE = re.compile(
    rf"(?!(?:The|It|A|An|Each|If|On|This)\b)([A-Z][\w'-]*(?: [\w'-]+){{0,2}}{_ASIDES})\. "
)
_NO_TITLE = re.compile(
    r"(?:(?:hit|miss|hit or miss|(?:\w+ )?failure[\w ]*|success|trigger|response|at will)\b ?[:.]"
    r"|cantrips|\d|(?:melee|ranged)[\w ]* attack|\w+ saving throw|legendary action uses|str\w*:? \d)",
    re.I,
)
_ATTACK = re.compile(r"(?:melee|ranged)[\w ]{0,30} attack", re.I)
_SPELL_LIST = re.compile(r"(?:at will|slots?|/day(?: each)?)\)?:[^.]*$", re.I)
_OFFERS = re.compile(r"one of the following[\w ]{0,30}[.:]")
_LOST_BREAK = re.compile(
    r" ((?:Bonus |Legendary |Lair )?Actions|Reactions|Traits)(?= [A-Z])"
    r"|(?<!swarm of) (?=(?:Tiny|Small|Medium|Large|Huge|Gargantuan) .{1,80}(?:Armor Class|AC) \d)"
    r"| (?=(?:Armor Class|AC|Challenge|CR) \d)"
    rf"|(?<=[.)]) (?=[A-Z][a-z]{{1,20}}(?: {_WORD}){{0,4}}{_ASIDES}\. )"
)
_HEAD_LINES = 80


def looks_like_a_stat_block(text: str) -> bool:
    """Whether there is an Armor Class with hit points after it, near the start."""
    return bool(_armor_lines(_lines(text[: limits.PASTE_LENGTH // 10])))


def read_pasted(text: str) -> list[ReadyCreature]:
    """Every stat block in the text. Raises a `FileError` if there is none, or if one cannot be read."""
    if len(text) > limits.PASTE_LENGTH:
        raise FileError(f"the text is longer than the limit of {limits.PASTE_LENGTH:,} characters")
    lines = _lines(text)
    armors = _armor_lines(lines)
    if not armors:
        raise FileError(
            "there is no stat block in this text; copy all of one, with its name, Armor Class and Hit Points"
        )
    if len(armors) > limits.PASTE_CREATURES:
        raise FileError(f"the text has more than the limit of {limits.PASTE_CREATURES} stat blocks")
    tops = [_top(lines, armor, after) for armor, after in zip(armors, [-1, *armors], strict=False)]
    ends = [*(_start(lines, name) for name, _ in tops[1:]), len(lines)]
    creatures = []
    for (name, head), end in zip(tops, ends, strict=True):
        record = _record(lines[name].text if name < head else "Unnamed", lines[head:end])
        with within(f"creature {quoted(name_in(record))}"):
            creatures.append(read_record(record))
    return creatures


def _lines(text: str) -> list[PastedLine]:
    """A field that holds one line runs a whole block together, and it is parted again here."""
    lines = [line for line in plain_lines(text) if not _RUNNING_HEAD.match(line.text)]
    if len(lines) > 1 or text.count(". ") < 2:
        return lines
    return plain_lines(_LOST_BREAK.sub(lambda found: f"\n{found[0].strip()}\n" if found[1] else "\n", text))


def _armor_lines(lines: list[PastedLine]) -> list[int]:
    """An object's AC in an action has no speed after it, and a site may repeat a block's under Attributes."""
    places: list[int] = []
    for place, line in enumerate(lines):
        if _ARMOR.match(line.text):
            near = " ".join(each.text[:200] for each in lines[place : place + 8])
            is_new = "speed" in near.lower() and not _LORE.match(lines[place - 1].text)
            if _HIT_POINTS.search(near) and (is_new or not places):
                places.append(place)
    return places


def _top(lines: list[PastedLine], armor: int, after: int) -> tuple[int, int]:
    """The places of a block's name and of the first line of its head."""
    above = range(armor - 1, max(after, armor - 7), -1)
    head = next((place for place in above[:3] if SIZE.match(lines[place].text)), armor)
    names = [place for place in above if place < head and len(lines[place].text) <= 2 * limits.NAME_LENGTH]
    likely = [place for place in names if not _SITE_WORDS.match(lines[place].text)]
    return [*likely, *names, head][0], head


def _start(lines: list[PastedLine], name: int) -> int:
    """A book may have a heading such as "Mephits" over a block's name."""
    above = lines[name - 1].text
    is_a_heading = re.fullmatch(r"[\w' -]{3,40}", above) and above[:4] in lines[name].text
    return name - 1 if is_a_heading else name


def _record(name: str, lines: list[PastedLine]) -> Record:
    name, body = _SOURCE.sub("", name), _body_start(lines)
    head = reduce(joined, (line.text for line in lines[:body]), "")[: limits.TEXT_LENGTH]
    return {"name": capwords(name) if name.isupper() else name, **read_head(head), **_sections(lines[body:])}


def _body_start(lines: list[PastedLine]) -> int:
    labels = set()
    for place, line in enumerate(lines[:_HEAD_LINES]):
        label, title = LABEL.match(line.text), _title(line)
        is_a_trait = bool(title) and line.text.startswith(f"{title}. ") and not title.endswith("ft")
        if label and label.lastgroup not in labels and not (is_a_trait and "challenge_rating" in labels):
            labels.add(label.lastgroup)
        elif labels and (_section(line) or is_a_trait or (title and "challenge_rating" in labels)):
            return place
    return _HEAD_LINES


def _section(line: PastedLine) -> str | None:
    """A wrapped sentence may leave a word such as "attacks" on a line of its own."""
    is_a_heading = line.text[0].isupper() or line.bold or line.follows_a_gap
    return _SECTIONS.get(line.text.lower().rstrip(":")) if is_a_heading else None


def _title(line: PastedLine) -> str:
    """The name of the trait or action that a line may start."""
    if _NO_TITLE.match(line.text):
        return ""
    if found := _TITLE.match(line.text) or _PLAIN_TITLE.match(line.text):
        return found[1]
    return line.bold.rstrip(".:") if line.text.startswith(line.bold) else ""


def _sections(lines: list[PastedLine]) -> dict[str, list[Record]]:
    sections: dict[str, list[Record]] = {"traits": []}
    entries = sections["traits"]
    for line in _with_whole_titles(lines):
        last = entries[-1] if entries else None
        if section := _section(line):
            entries = sections.setdefault(section, [])
        elif _LORE.match(line.text):
            entries = []
        elif (title := _title(line)) and (last is None or _starts_anew(line, title, last)):
            entries.append({"name": title, "desc": line.text[len(title) :].lstrip(".:! ")})
        elif last is None:
            entries.append({"name": "", "desc": line.text})
        elif len(last["desc"]) <= LONGEST and not _is_a_page_number(line, last["desc"]):
            last["desc"] = joined(last["desc"], line.text)
    return {key: [each for each in entries if each["desc"]] for key, entries in sections.items()}


def _with_whole_titles(lines: list[PastedLine]) -> Iterator[PastedLine]:
    """A line may end within a title's brackets."""
    rest = iter(lines)
    for line in rest:
        more = next(rest, None) if _OPEN_TITLE.fullmatch(line.text) else None
        yield line._replace(text=joined(line.text, more.text)) if more else line


def _starts_anew(line: PastedLine, title: str, last: Record) -> bool:
    """A wrapped line may start with a name too, and so may each of the choices that one action offers."""
    before, rest = last["desc"], line.text[len(title) :].lstrip(".:! ")
    if _ATTACK.match(rest) or (rest and re.search(r"\((?:Recharge|\d+/Day)", title) and "." in before):
        return True
    if _OFFERS.search(before[:200]) and "(" not in title:
        kind = title.split()[-1].lower()
        if kind in last["name"].lower() or _OFFERS.search(before[-60:]):
            return False
    is_finished = re.search(r"(?<!\bft)[.!][)\"]?$", before[-5:])
    is_parted = _TITLE.match(line.text) and (
        before.endswith(" damage") or line.follows_a_gap or (rest and _SPELL_LIST.search(before[-400:]))
    )
    return bool(line.bold or is_finished or is_parted) and bool(before or rest)


def _is_a_page_number(line: PastedLine, before: str) -> bool:
    return line.text.isdigit() and not before.endswith("DC")
