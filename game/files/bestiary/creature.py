"""One creature's record, in any of the known layouts, as a stat block."""

from contextlib import suppress
from fractions import Fraction
from math import ceil

from game import limits
from game.files.bestiary.actions import read_actions
from game.files.bestiary.defences import read_defences
from game.files.bestiary.notes import Notes
from game.files.bestiary.values import Record, first, items, number, shortened, table, words
from game.files.content.catalogue import ReadyCreature
from game.files.content.statblocks import StatsEntry
from game.files.errors import FileError, quoted
from game.files.schema.spelling import as_id, ids_of
from game.rules.space.grid import Size
from game.rules.units.stats import Abilities, Ability, Proficiency
from game.words.text import signed

_SCORES = dict(zip(Ability, Abilities.__slots__, strict=True))
_SIZES: dict[str, Size] = ids_of(Size)
_GAITS = ("fly", "swim", "climb", "burrow")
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
    keys = {
        "ac": _armor_class(record, notes),
        "hp": _required(record.get("hit_points"), "hit_points"),
        **read_actions(record, notes),
        **read_defences(record, notes),
        "size": _size(record, notes),
        "speed": _speed(record, notes),
        **_scores(record, notes),
        "proficiency_bonus": _proficiency_bonus(record),
        "portrait": _PORTRAITS.get(words(record.get("type")).lower()),
    }
    keys |= _proficiencies(record, keys, notes)
    usual = Abilities(dexterity=keys["dex"]).modifier(Ability.DEX)
    if (initiative := number(record.get("initiative_bonus"))) not in (None, usual):
        notes.add("Initiative", f"{signed(initiative or 0)}; it has {signed(usual)}")
    senses = record.get("senses")
    said = " ".join(table(senses)) or words(senses).lower()
    notes.name("Senses", (each for each in _SENSES if each in said or record.get(f"{each}_range")))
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
    size = named[0] if named else Size.GARGANTUAN if given in ("titanic", "colossal") else Size.MEDIUM
    notes.add("Size", f"{given or 'none is given'}; it is {size.name.title()}")
    return size


def _speed(record: Record, notes: Notes) -> int:
    given = record.get("speed")
    speeds = table(given) or (record if given is None else {"walk": given})
    walk, others = number(speeds.get("walk")), {gait: number(speeds.get(gait)) for gait in _GAITS}
    notes.name("Speeds", (f"{gait} {feet} ft" for gait, feet in others.items() if feet))
    if aside := words(speeds.get("notes")) or (words(given) if "," in words(given) else ""):
        notes.add("Speeds", aside)
    if not walk and others["fly"]:
        notes.add("Flight", f"it moves {others['fly']} ft along the ground")
        return others["fly"]
    if walk is None and not any(others.values()):
        notes.add("Speed", "none is given; it has 30 ft")
        return 30
    return walk or 0


def _scores(record: Record, notes: Notes) -> Record:
    nested = table(record.get("ability_scores")) or record
    given = {ability: first(nested, name, f"ability_score_{name}") for ability, name in _SCORES.items()}
    notes.name("Scores not given, and taken as 10", (key.upper() for key in given if given[key] is None))
    return {
        key.value: 10 if score is None else _required(score, _SCORES[key]) for key, score in given.items()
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
    for ability, name in _SCORES.items():
        given = first(record | listed, f"saving-throw-{ability}", f"{name}_save", f"saving_throw_{name}")
        if (bonus := number(nested.get(name) if given is None else given)) is None:
            continue
        played = Abilities(**{name: keys[ability]}).modifier(ability)
        if 2 * (bonus - played) >= keys["proficiency_bonus"]:
            saves.append(ability)
            played += keys["proficiency_bonus"]
        if played != bonus:
            notes.add(f"{ability.upper()} save", f"{signed(bonus)}; it has {signed(played)}")
    skills = [
        *(id for id in listed if not id.startswith("saving-throw") and id not in ids_of(Proficiency)),
        *table(first(record, "skills", "skill_bonuses")),
        *(key for key, value in record.items() if key.startswith("skill_bonus_") and value is not None),
    ]
    plain = (as_id(skill).removeprefix("skill-").removeprefix("bonus-").replace("-", " ") for skill in skills)
    notes.name("Skills", map(words, plain))
    return {"saves": saves, "proficiencies": [id for id in listed if id in ids_of(Proficiency)]}
