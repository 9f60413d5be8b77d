"""The kinds of value in a TOML file, read as people type them and written back in one way."""

import re
from collections.abc import Callable, Mapping, Sequence
from enum import Enum
from typing import Annotated, TypeVar
from unicodedata import category

from pydantic import BeforeValidator, Field, PlainSerializer, PlainValidator

from game import limits
from game.files.errors import FileError, quoted
from game.files.schema.spelling import FEET, as_id, id_of, ids_of, pick, tidy
from game.rules.rolls.dice import Dice
from game.rules.space.grid import Facing, Size
from game.rules.units.stats import Ability, Condition, Cover, CreatureType, DamageType, Proficiency, Skill

T = TypeVar("T")

_DICE = re.compile(r"(?:\d{0,9}d)?\d{1,9}(?:\+\d{0,9}d\d{1,9}|[+-]\d{1,9}){0,20}")
_FLAGS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_COMPASS = {"north": "n", "east": "e", "south": "s", "west": "w", "-": ""}
_AS_ID = PlainSerializer(id_of)


def _plain(text: str) -> str:
    return tidy(text).lower().replace("−", "-").replace("–", "-")


def _number(value: object, least: float, most: float, unit: str = "") -> float:
    number = value
    if isinstance(value, str):
        found = re.fullmatch(rf"([+-]? ?\d+(?:\.\d+)?) ?(?:{unit})?", _plain(value))
        number = float(found[1].replace(" ", "")) if found else None
    if isinstance(number, bool) or not isinstance(number, int | float):
        raise ValueError(f"must be a number, not {quoted(value)}")
    if not least <= number <= most:
        raise ValueError(f"must be from {least:,} to {most:,}, not {quoted(value)}")
    return number


def _whole(value: object, least: int, most: int, unit: str = "") -> int:
    number = _number(value, least, most, unit)
    # In "1.000" the point may part thousands.
    if number % 1 or (isinstance(value, str) and re.search(r"\.\d{3}", value)):
        raise ValueError(f"must be a whole number, not {quoted(value)}")
    return int(number)


def whole(least: int, most: int, unit: str = "") -> BeforeValidator:
    """A whole number within bounds. `unit` is a pattern for what may follow it."""
    return BeforeValidator(lambda value: _whole(value, least, most, unit))


def real(least: float, most: float, unit: str = "") -> BeforeValidator:
    return BeforeValidator(lambda value: _number(value, least, most, unit))


def one_of(what: str, choices: Mapping[str, object]) -> BeforeValidator:
    return BeforeValidator(lambda value: pick(what, value, choices))


def member(what: str, members: type[Enum]) -> BeforeValidator:
    return BeforeValidator(
        lambda value: value if isinstance(value, members) else pick(what, value, ids_of(members))
    )


def has_controls(words: str) -> bool:
    """Whether text could steer a terminal, or could not be written as UTF-8."""
    return not words.isprintable() and any(category(letter) in ("Cc", "Cs") for letter in words)


def _text(value: object, longest: int, blank: bool = False) -> str:
    if not isinstance(value, str):
        raise ValueError(f"must be text in quotes, not {quoted(value)}")
    words = tidy(value)
    if len(words) > longest:
        raise ValueError(f"is longer than the limit of {longest} characters")
    if not (words or blank):
        raise ValueError("must not be empty")
    return _without_controls(words)


def _without_controls(words: str) -> str:
    if has_controls(words):
        raise ValueError("must not contain control characters")
    return words


def text(longest: int, *, blank: bool = False) -> BeforeValidator:
    return BeforeValidator(lambda value: _text(value, longest, blank))


def read_name(typed: str) -> str:
    """A name from a move or a form, which raises `FileError` where a file's would."""
    try:
        return _text(typed, limits.NAME_LENGTH)
    except ValueError as error:
        raise FileError(f"the name {error}") from error


def _id(value: object) -> str:
    if not isinstance(value, str) or not 0 < len(as_id(value)) <= limits.NAME_LENGTH:
        raise ValueError(f"must be a name of up to {limits.NAME_LENGTH} characters, not {quoted(value)}")
    return _without_controls(as_id(value))


def _reference(value: object) -> object:
    if isinstance(value, str) and has_controls(value.strip()):
        raise ValueError("must not contain control characters; in a path, write / for each backslash")
    return value.strip() if isinstance(value, str) else value


def _by_id(value: object) -> object:
    if not isinstance(value, dict):
        return value
    table = {}
    for key, item in value.items():
        if _id(key) in table:
            raise ValueError(f"{quoted(key)} is given twice, in different spellings")
        table[_id(key)] = item
    return table


def _listed(value: object) -> object:
    """A list of one may go without its brackets, and a list of words or numbers may be one string."""
    if isinstance(value, str):
        words = numbers[1] if (numbers := re.fullmatch(r"\s*\[([\d\s,]*)]\s*", value)) else value
        return [word for word in words.split(",") if word.strip()]
    return [value] if isinstance(value, dict) else value


def _flag(value: object) -> bool:
    if isinstance(value, bool):
        return value
    if isinstance(value, str) and _plain(value) in _FLAGS:
        return _FLAGS[_plain(value)]
    raise ValueError(f"must be true or false, not {quoted(value)}")


def is_within_limits(dice: Dice, times: int = 1) -> bool:
    """`times` allows for what play does to a file's dice, as a critical hit doubles them."""
    sized = all(
        0 <= count <= times * limits.DICE and 1 <= sides <= limits.DIE_SIDES for count, sides in dice.kinds
    )
    return sized and len(dice.others) < times * limits.DICE_KINDS and abs(dice.bonus) <= times * limits.NUMBER


def _dice(value: object) -> Dice:
    typed = re.sub(
        r" ?([d+-]) ?", r"\1", _plain(str(value) if isinstance(value, str | Dice) else quoted(value))
    )
    if not _DICE.fullmatch(typed):
        raise ValueError(f'must be dice and a bonus, such as "2d8+3" or "1d8+2d6", not {quoted(value)}')
    terms = [term.partition("d") for term in re.findall(r"-?[\dd]+", typed)]
    kinds = [Dice(int(count or 1), int(sides)) for count, is_die, sides in terms if is_die]
    dice = sum(kinds, Dice(0, 1, sum(int(number) for number, is_die, _ in terms if not is_die)))
    if not (is_within_limits(dice) and all(each.count for each in kinds)):
        raise ValueError(
            f"{quoted(value)} is outside the limits: 1 to {limits.DICE} dice, "
            f"1 to {limits.DIE_SIDES} sides and a bonus of {limits.NUMBER:,}"
        )
    return dice


def read_dice(typed: str) -> Dice:
    """Such as 8d6, 2d4 + 2 or 17. Raises `FileError` for anything else."""
    try:
        return _dice(typed)
    except ValueError as error:
        raise FileError(f"the amount {error}") from error


def read_facing(value: object) -> Facing:
    if isinstance(value, Facing):
        return value
    letters = re.sub("|".join(_COMPASS), lambda word: _COMPASS[word[0]], as_id(quoted(value).strip('"')))
    facings: dict[str, Facing] = ids_of(Facing)
    return pick("facing", letters if letters in facings else value, facings)


def _range(value: object) -> tuple[int, int]:
    parts: Sequence[object] = value if isinstance(value, list | tuple) else [value]
    if isinstance(value, str):
        is_a_list = value.startswith("[") and value.endswith("]")
        parts = value[1:-1].split(",") if is_a_list else value.split("/")
    if len(parts) not in (1, 2):
        raise ValueError(f"must be feet, or [normal, long], not {quoted(value)}")
    normal, long = (_whole(part, 5, limits.FEET, FEET) for part in (parts[0], parts[-1]))
    if long < normal:
        raise ValueError(f"the long range, {long} ft, is shorter than the normal range, {normal} ft")
    return normal, long


def _numbers(shape: str, read: Callable[[object, int, int], float]) -> BeforeValidator:
    def read_all(value: object) -> tuple[float, ...]:
        parts = value.strip().strip("()[]").split(",") if isinstance(value, str) else value
        if not isinstance(parts, list | tuple) or len(parts) != shape.count(",") + 1:
            raise ValueError(f"must be {shape}, not {quoted(value)}")
        return tuple(read(part, -limits.NUMBER, limits.NUMBER) for part in parts)

    return BeforeValidator(read_all)


LISTED = BeforeValidator(_listed)
BY_ID = BeforeValidator(_by_id)
Several = Annotated[list[T], Field(max_length=limits.LIST_LENGTH), LISTED]

Name = Annotated[str, text(limits.NAME_LENGTH)]
Reference = Annotated[str, BeforeValidator(_reference)]
Id = Annotated[str, BeforeValidator(_id)]
Text = Annotated[str, text(limits.TEXT_LENGTH)]
Flag = Annotated[bool, BeforeValidator(_flag)]

Amount = Annotated[int, whole(0, limits.NUMBER)]
Positive = Annotated[int, whole(1, limits.NUMBER)]
Change = Annotated[int, whole(-limits.NUMBER, limits.NUMBER)]
Bonus = Annotated[int, whole(-limits.BONUS, limits.BONUS)]
Count = Annotated[int, whole(0, limits.BONUS)]
Some = Annotated[int, whole(1, limits.BONUS)]
Level = Annotated[int, whole(0, limits.BONUS)]
Score = Annotated[int, whole(0, 30)]
Feet = Annotated[int, whole(0, limits.FEET, FEET)]
Speed = Annotated[int, whole(0, limits.SPEED, FEET)]
Gallons = Annotated[float, real(0, limits.NUMBER, r"gal\.?|gallons?")]

DiceField = Annotated[Dice, PlainValidator(_dice), PlainSerializer(str, return_type=str)]
RangeField = Annotated[tuple[int, int], BeforeValidator(_range)]
SquareField = Annotated[tuple[int, int], _numbers("[x, y]", _whole)]
PointField = Annotated[tuple[float, float], _numbers("[x, y]", _number)]
BoxField = Annotated[tuple[int, int, int, int], _numbers("[x, y, width, height]", _whole)]

FacingField = Annotated[Facing, BeforeValidator(read_facing), PlainSerializer(lambda facing: facing.name)]
SizeField = Annotated[Size, member("size", Size), _AS_ID]
CoverField = Annotated[Cover, member("cover", Cover), _AS_ID]
AbilityField = Annotated[Ability, member("ability", Ability)]
ConditionField = Annotated[Condition, member("condition", Condition)]
DamageTypeField = Annotated[DamageType, member("damage type", DamageType)]
ProficiencyField = Annotated[Proficiency, member("proficiency", Proficiency)]
CreatureTypeField = Annotated[CreatureType, member("creature type", CreatureType)]
SkillField = Annotated[Skill, member("skill", Skill)]
DICE = {"real": True, "game": False}
"""Whether a side's are real."""
