"""The top of a pasted stat block, from its size to its challenge rating, as a record's keys."""

import re
from collections.abc import Iterator

from game.files.bestiary.prose import ABILITY, ABILITY_NAMES
from game.files.bestiary.values import Record
from game.rules.units.stats import Ability, DamageType

SIZE = re.compile(r"(?:tiny|small|medium|large|huge|gargantuan)(?: or \w+)?\b", re.I)

_LABELS = {
    "armor_class": r"armou?r class|ac",
    "hit_points": r"hit points|hp",
    "speed": "speeds?",
    "initiative_bonus": "initiative",
    "saving_throws": "saving throws?|saves",
    "skills": "skills?",
    "damage_vulnerabilities": "(?:damage )?vulnerabilit(?:ies|y)",
    "damage_resistances": "(?:damage )?resistances?",
    "condition_immunities": "condition immunit(?:ies|y)",
    "damage_immunities": "(?:damage )?immunit(?:ies|y)",
    "senses": "senses",
    "languages": "languages?",
    "gear": "gear",
    "challenge_rating": "challenge(?: rating)?|cr",
    "proficiency_bonus": r"proficiency(?: bonus)?(?: \(pb\))?|pb",
}
LABEL = re.compile(rf"\b(?:{'|'.join(f'(?P<{key}>{words})' for key, words in _LABELS.items())})\b:?", re.I)

# Small capitals come out of a PDF as "S tr".
_ABILITY = "|".join(f"{name}|{' ?'.join(ability)}" for ability, name in ABILITY_NAMES.items())
_SIGNED = r"[+-] ?\d{1,2}\b"
_SCORE = re.compile(
    rf"\b({_ABILITY}):? (\d{{1,2}})\b(?: ?\(?({_SIGNED}|0)\)?)?(?: ({_SIGNED}|0))?", re.I | re.A
)
_HEADS = re.compile(rf"(?:{ABILITY} ){{3,6}}", re.I | re.A)
_TABLE = re.compile(rf"\b(?:(?:mod|save) )*(?:{_ABILITY}):? (?:\d|dex)|\bmod save\b", re.I)
_BONUS = re.compile(rf"([a-z][a-z ]{{1,20}}?):? ?({_SIGNED})")


def read_head(head: str) -> Record:
    fields = _fields(head)
    record: Record = fields | _scores(head)
    if size := SIZE.match(head):
        record |= {"size": size[0], "type": LABEL.split(head[size.end() :])[0].split(",")[0]}
    record["armor_desc"] = "".join(re.findall(r"\(([^()]*)\)", fields.get("armor_class", ""))[:1])
    record["hit_points"] = re.sub(r"(?<=\d),(?=\d{3})", "", fields.get("hit_points", "")) or None
    record["skills"] = _bonuses(fields.get("skills", ""))
    saves = {name[:3]: bonus for name, bonus in _bonuses(fields.get("saving_throws", "")).items()}
    record["saving_throws"] = {
        name: saves[ability] for ability, name in ABILITY_NAMES.items() if ability in saves
    }
    record["challenge_rating"] = fields.get("challenge_rating", "").partition(" ")[0]
    return record | _immunities(fields)


def _fields(head: str) -> dict[str, str]:
    """What follows each label, up to the next label or the table of scores."""
    labels: dict[str, re.Match[str]] = {}
    for label in LABEL.finditer(head):
        is_an_aside = head.rfind("(", 0, label.start()) > head.rfind(")", 0, label.start())
        if label.lastgroup == "proficiency_bonus" or not is_an_aside:
            labels.setdefault(label.lastgroup or "", label)
    ends = [*(label.start() for label in labels.values()), len(head)][1:]
    return {
        key: _TABLE.split(head[label.end() : end])[0].strip(" ,;—-")
        if key != "initiative_bonus"
        else head[label.end() : end].strip()
        for (key, label), end in zip(labels.items(), ends, strict=True)
    }


def _scores(head: str) -> Record:
    """Each score is beside its name, or else the names stand over rows of numbers."""
    found = [each for heads in _HEADS.finditer(head) for each in _columns(heads[0], head[heads.end() :])] or [
        (_ability(name), score, save) for name, score, _, save in reversed(_SCORE.findall(head))
    ]
    return {ABILITY_NAMES[ability]: score for ability, score, _ in found} | {
        f"{ABILITY_NAMES[ability]}_save": save.replace(" ", "") for ability, _, save in found if save
    }


def _columns(heads: str, below: str) -> Iterator[tuple[Ability, str, str]]:
    rows = LABEL.split(below)[0]
    scores = re.findall(r"(?<![\d+-])\d{1,2}\b", re.sub(rf"\([^()]*\)|{_SIGNED}", " ", rows))
    saves = re.findall(rf"{_SIGNED}|\b0\b", rows.lower().partition("save")[2])
    return zip(map(_ability, heads.split()), scores, saves + [""] * 6, strict=False)


def _ability(name: str) -> Ability:
    return Ability(name.replace(" ", "")[:3].lower())


def _bonuses(text: str) -> dict[str, str]:
    return {name.strip(): bonus.replace(" ", "") for name, bonus in _BONUS.findall(text.lower())}


def _immunities(fields: dict[str, str]) -> Record:
    """The 2024 layout has damage and conditions on one line."""
    damage, conditions = [], [fields.get("condition_immunities", "")]
    for part in fields.get("damage_immunities", "").lower().split(";"):
        if re.search(rf"\b(?:{'|'.join(DamageType)}|damage)\b", part):
            damage.append(part)
        else:
            conditions.append(part)
    return {"damage_immunities": ";".join(damage), "condition_immunities": ",".join(filter(None, conditions))}
