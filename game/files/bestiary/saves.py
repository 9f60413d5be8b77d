"""Breaths, glares and whatever else calls for a saving throw."""

import re

from game.files.bestiary.outcomes import SAVE, SIZE_LIMIT, PayloadReader
from game.files.bestiary.prose import COUNT, FEET, count_of, sentences
from game.files.bestiary.sections import BlockSection, Feature
from game.files.bestiary.values import Record
from game.rules.units.stats import CreatureType

_SPAN = rf"\b(\d{{1,4}}){FEET}"
_TYPE = rf"(?:{'|'.join(CreatureType)})\b"
_WHOM = re.compile(
    rf"\b(each|every|all|one or more|(?:up to )?{COUNT}) (?:[\w-]+ ){{0,4}}?"
    rf"(?:(?:creature|target|enem[yi]e?)s?\b|{_TYPE})[^.]{{0,80}}?\bwithin {_SPAN}"
)
_POINT = re.compile(rf"\bpoint\b[^.]{{0,60}}?\bwithin {_SPAN}")
_NEEDS_MORE = re.compile(
    r"\b(?:grappled|grappling|charmed|frightened|prone|restrained|incapacitated|swallowed|dead|sleeping"
    r"|enters|moves|(?:starts|ends) its turn)\b"
)
_SMALL_PRINT = re.compile(r"\b(?:if|provided|unless|while|until|lasts|isn't|except|other than)\b")
_HURT = re.compile(r"\b(?:hits|damages|takes damage|is hit)\b")
_IMMUNE = re.compile(r"\bimmune to .{1,80} 24 hours")


def read_save(feature: Feature) -> tuple[Record, list[str]] | None:
    """A power's keys and the sentences that they leave out, or None if it cannot be aimed or does nothing."""
    told = sentences(feature.text)
    place, save = next(
        ((place, found) for place, each in enumerate(told) if (found := re.search(SAVE, each.lower()))),
        (0, None),
    )
    if save is None:
        return None
    sentence = told[place].lower()
    # The 2024 layout names the targets after the save.
    whom, results = (
        (sentence[save.end() :], save[0])
        if save["named"]
        else (sentence[: save.start()], sentence[save.start() :])
    )
    lead = f"{' '.join(told[:place]).lower()} {whom}"[-1000:]
    aim = _answer(lead) if feature.section is BlockSection.REACTION else _area(lead) or _targets(lead)
    outcome = PayloadReader(is_single=True)
    outcome.read(told[place], results)
    for each in told[place + 1 :]:
        outcome.read(each)
    if not (aim and outcome.payloads) or _NEEDS_MORE.search(whom):
        return None
    size = re.search(SIZE_LIMIT, whom)
    keys = feature.keys | aim | _kinds(lead) | ({"largest": size[1]} if size else {}) | outcome.payloads[0]
    unplayed = [each for each in told[:place] if _SMALL_PRINT.search(each.lower())]
    if _SMALL_PRINT.search(re.sub(r"^if the target can see", "", whom)) and "never" not in keys:
        unplayed.append(told[place])
    if "area" in keys and not feature.limit and _IMMUNE.search(feature.text):
        # Whoever it catches is immune once it has passed, so a second use in one fight would do nothing.
        keys |= {"uses": 1, "rest": "short"}
        outcome.unplayed.append("For that, it has one use between rests.")
    return keys, list(dict.fromkeys(unplayed + outcome.unplayed))


def _area(text: str) -> Record:
    point = _POINT.search(text)
    placed: Record = {"range": int(point[1])} if point else {}
    if re.search(r"\bchoice\b|\bone or more\b|\benem(?:y|ies)\b|\bhostile\b", text):
        placed["selective"] = True
    if found := re.search(rf"{_SPAN}[ -](cone|cube)", text):
        return {"shape": found[2], "area": int(found[1])} | placed
    length = re.search(rf"{_SPAN}[ -](?:long|line)|\b(\d{{1,4}})[ -]by[ -]\d", text)
    if length and re.search(r"\bline\b(?! of sight)", text):
        width = re.search(rf"{_SPAN}[ -]wide|\d[ -]by[ -](\d{{1,3}})", text)
        wide = {"width": int(width[1] or width[2])} if width else {}
        return {"shape": "line", "area": int(length[1] or length[2])} | wide | placed
    if found := re.search(rf"{_SPAN}[ -](?:radius|emanation|sphere)", text):
        return {"shape": "sphere", "area": int(found[1])} | placed
    everyone = [each for each in _WHOM.finditer(text) if each[1] in ("each", "every", "all", "one or more")]
    if everyone and not everyone[-1][0].startswith("each of which"):
        return {"shape": "sphere", "area": int(everyone[-1][2])} | placed
    return {}


def _targets(text: str) -> Record:
    if bolts := re.search(rf"({COUNT}) [\w ]{{1,40}}, each of which [^.]{{0,80}}?within {_SPAN}", text):
        return {"targets": count_of(bolts[1]), "repeats": True, "range": int(bolts[2])}
    found = _WHOM.search(text)
    count = found and re.search(COUNT, found[1])
    if not (found and count) or _NEEDS_MORE.search(found[0]):
        return {}
    return {"targets": count_of(count[0]), "range": int(found[2])}


def _answer(text: str) -> Record:
    """The aim of a reaction against whoever has hurt its user."""
    near = re.search(rf"within {_SPAN}", text)
    is_plain = _HURT.search(text) and not _SMALL_PRINT.search(text)
    return {"on": "is-hurt", "range": int(near[1])} if is_plain and near else {}


def _kinds(text: str) -> Record:
    if found := re.search(
        rf"(?:\bnon-?|\bisn't an? |\bother than an? ){_TYPE}(?: or (?:an? )?{_TYPE})?", text
    ):
        return {"never": re.findall(_TYPE, found[0])}
    if found := re.search(rf"\b(?:one|each|every) {_TYPE}(?: (?:or|and) {_TYPE})?", text):
        return {"only": re.findall(_TYPE, found[0])}
    return {}
