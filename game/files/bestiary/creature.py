"""One creature's record, in any of the known layouts, as a stat block."""

import re
from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from math import ceil

from game import limits
from game.files.bestiary.actions import read_actions
from game.files.bestiary.defences import read_defences
from game.files.bestiary.notes import Notes
from game.files.bestiary.prose import ABILITY_NAMES
from game.files.bestiary.values import Record, first, items, number, shortened, table, words
from game.files.content.ready_creatures import ReadyCreature
from game.files.content.statblocks import StatsEntry
from game.files.errors import FileError, quoted
from game.files.schema.spelling import as_id, ids_of
from game.rules.space.grid import Size
from game.rules.units.stats import Abilities, Ability, CreatureType, Proficiency, Skill
from game.words.text import signed

_SIZES: dict[str, Size] = ids_of(Size)
_GAITS = ("walk", "fly", "swim", "climb", "burrow")
_SENSES = ("blindsight", "darkvision", "tremorsense", "truesight")
_PORTRAITS = {
    "beast": "hound",
    "monstrosity": "boar",
    "dragon": "lizard",
    "aberration": "worm",
    "ooze": "worm",
}


def name_in(record: Record) -> str:
    return shortened(words(record.get("name")), limits.NAME_LENGTH)


def read_record(record: Record) -> ReadyCreature:
    """Raises a `FileError` if it lacks what every creature needs."""
    if not as_id(name_in(record)):
        raise FileError('the key "name" is missing')
    notes = Notes()
    scores, kind = _scores(record, notes), _creature_type(record)
    abilities = Abilities(*scores.values())
    keys = {
        **read_actions(record, abilities, _has_a_shield(record), notes),
        "ac": _armor_class(record, notes),
        "hp": _required(record.get("hit_points"), "hit_points"),
        **read_defences(record, notes),
        "size": _size(record, notes),
        **_speeds(record, notes),
        **scores,
        "proficiency_bonus": _proficiency_bonus(record),
        "portrait": _PORTRAITS.get(kind),
        "creature_type": kind,
    }
    keys |= _proficiencies(record, keys, notes)
    usual = abilities.modifier(Ability.DEX)
    if (initiative := number(record.get("initiative_bonus"))) not in (None, usual):
        notes.add("Initiative", f"{signed(initiative or 0)}; it has {signed(usual)}")
    notes.name("Senses", _senses(record))
    notes.name("Other forms", (words(each).split(", ")[-1] for each in items(record.get("forms"))))
    return ReadyCreature(name_in(record), StatsEntry.read(keys | {"left_out": notes.lines}).stat_block())


def _required(value: object, key: str) -> int:
    if value is None:
        raise FileError(f'the key "{key}" is missing')
    if (found := number(value)) is None:
        raise FileError(f"must be a number, not {quoted(value)}", key)
    return found


def _armor_class(record: Record, notes: Notes) -> int:
    """5e-database lists several. Worn armor counts; a spell or a condition does not."""
    given = record.get("armor_class")
    options = [table(each) or {"value": each} for each in (items(given) or [given])]
    usual = next((each for each in options if each.get("type") == "armor"), options[0])
    for other in options:
        if other is not usual:
            when = words(first(other, "spell", "condition", "desc", "type"))
            notes.add("Armor Class", f"{number(other.get('value'))} ({when.lower() or 'at times'})")
    if any(map(str.isdigit, aside := words(first(record, "armor_desc", "armor_detail")))):
        notes.add("Armor Class", aside)
    return _required(usual.get("value"), "armor_class")


def _size(record: Record, notes: Notes) -> Size:
    given = words(record.get("size")).lower()
    if given in _SIZES:
        return _SIZES[given]
    named = [_SIZES[word] for word in given.split() if word in _SIZES]
    guess = Size.GARGANTUAN if given in ("titanic", "colossal") else Size.MEDIUM
    size = named[0] if named else guess
    notes.add("Size", f"{given or 'none is given'}; it is {size.name.title()}")
    return size


def _speeds(record: Record, notes: Notes) -> Record:
    given = record.get("speed")
    told = words(given).lower()
    speeds = table(given) or (record if given is None else {"walk": given, **_told_speeds(told)})
    found = {gait: feet for gait in _GAITS if (feet := number(speeds.get(gait))) is not None}
    notes.name("Speeds", (f"{gait} {found[gait]} ft" for gait in ("climb", "burrow") if found.get(gait)))
    notes.add("Speeds", words(speeds.get("notes")) or (told if re.search(r"\((?!hover)", told) else ""))
    if not found:
        notes.add("Speed", "none is given; it has 30 ft")
    return {
        "speed": found.get("walk", 0) if found else 30,
        "fly": found.get("fly", 0),
        "swim": found.get("swim", 0),
    }


def _told_speeds(text: str) -> Record:
    """Of a line such as `30 ft., fly 60 ft.`. One in brackets is for another form."""
    return dict(re.findall(rf"\b({'|'.join(_GAITS)})\w*:? (\d+)", re.sub(r"\([^()]*\)", "", text)))


def _creature_type(record: Record) -> CreatureType:
    """A swarm has that of its members."""
    told = words(record.get("type")).lower().replace("monstrosities", "monstrosity")
    found = re.search("|".join(CreatureType), told)
    return CreatureType(found[0]) if found else CreatureType.HUMANOID


def _has_a_shield(record: Record) -> bool:
    worn = (each for option in items(record.get("armor_class")) for each in items(table(option).get("armor")))
    return any(
        "shield" in words(each).lower() for each in (*worn, first(record, "armor_desc", "armor_detail"))
    )


def _scores(record: Record, notes: Notes) -> Record:
    nested = table(record.get("ability_scores")) or record
    given = {ability: first(nested, name, f"ability_score_{name}") for ability, name in ABILITY_NAMES.items()}
    notes.name("Scores not given, and taken as 10", (key.upper() for key in given if given[key] is None))
    return {
        key.value: 10 if score is None else _required(score, ABILITY_NAMES[key])
        for key, score in given.items()
    }


def _proficiency_bonus(record: Record) -> int:
    """Open5e leaves it to be worked out from the challenge rating."""
    if bonus := number(record.get("proficiency_bonus")):
        return bonus
    rating = first(record, "challenge_rating", "challenge_rating_decimal", "cr", "challenge_rating_text")
    with suppress(ValueError, ZeroDivisionError):
        return max(2, 1 + ceil(Fraction(str(rating).lower().partition("e")[0][:12]) / 4))
    return 2


def _proficiencies(record: Record, keys: Record, notes: Notes) -> Record:
    listed = {
        as_id(words(table(each).get("proficiency")).replace(":", " ")): table(each).get("value")
        for each in items(record.get("proficiencies"))[: limits.IMPORT_ACTIONS]
    }
    nested, saves = table(record.get("saving_throws")), []
    for ability, name in ABILITY_NAMES.items():
        given = first(record | listed, f"saving-throw-{ability}", f"{name}_save", f"saving_throw_{name}")
        if (bonus := number(nested.get(name) if given is None else given)) is None:
            continue
        played = Abilities(**{name: keys[ability]}).modifier(ability)
        if 2 * (bonus - played) >= keys["proficiency_bonus"]:
            saves.append(ability)
            played += keys["proficiency_bonus"]
        if played != bonus:
            notes.add(f"{ability.upper()} save", f"{signed(bonus)}; it has {signed(played)}")
    return {
        "saves": saves,
        "skills": _skills(record, listed, notes),
        "proficiencies": [id for id in listed if id in ids_of(Proficiency)],
    }


def _skills(record: Record, listed: Record, notes: Notes) -> Record:
    given = {
        **{
            id: bonus
            for id, bonus in listed.items()
            if not id.startswith("saving-throw") and id not in ids_of(Proficiency)
        },
        **table(first(record, "skills", "skill_bonuses")),
        **{
            key: bonus
            for key, bonus in record.items()
            if key.startswith("skill_bonus_") and bonus is not None
        },
    }
    bonuses = {
        as_id(skill).removeprefix("skill-").removeprefix("bonus-"): number(bonus)
        for skill, bonus in given.items()
    }
    skills = {
        id: bonus
        for id, bonus in bonuses.items()
        if id in ids_of(Skill) and bonus is not None and abs(bonus) <= limits.BONUS
    }
    notes.name("Skills", (words(id.replace("-", " ")) for id in bonuses if id not in skills))
    return skills


def _senses(record: Record) -> Iterator[str]:
    senses = record.get("senses")
    said = (
        " ".join(f"{words(key)} {words(feet)}" for key, feet in table(senses).items())
        or words(senses).lower()
    )
    for sense in _SENSES:
        found = re.search(rf"{sense}(?: (\d{{1,5}}))?", said)
        if feet := (found and found[1]) or number(record.get(f"{sense}_range")):
            yield f"{sense} {feet} ft"
        elif found:
            yield sense
