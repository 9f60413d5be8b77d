"""Taking values from other people's JSON, where any key may be absent, null or of another type."""

import re
from typing import Any

from game import limits
from game.files.bestiary.links import without_links
from game.files.schema.spelling import tidy

Record = dict[str, Any]

LONGEST = 3 * limits.TEXT_LENGTH
"""Of any one text. A monster's longest is about a quarter of this."""
_MARKDOWN = re.compile(r"[*_]")


def table(value: object) -> Record:
    return {key.strip().lower(): item for key, item in value.items()} if isinstance(value, dict) else {}


def items(value: object) -> list[Any]:
    """A list, or one value as a list."""
    if isinstance(value, list):
        return value
    return [value] if value else []


def words(value: object) -> str:
    """Plain text on one line. A reference such as `{"key": "small", "name": "Small"}` gives its name."""
    if isinstance(value, dict):
        value = first(table(value), "name", "key", "index")
    if not isinstance(value, str):
        return ""
    text = tidy(_MARKDOWN.sub("", without_links(shortened(value, LONGEST))))
    return text if text.isprintable() else tidy("".join(filter(str.isprintable, text)))


def number(value: object) -> int | None:
    """A whole number, or the one that text such as `30 ft.` starts with."""
    if isinstance(value, str) and (found := re.match(r"\s*([+-]?\d{1,9})(?![.,]?\d|\s*d\d)", value)):
        return int(found[1])
    if isinstance(value, float) and value.is_integer():
        return int(value)
    return value if type(value) is int else None


def first(record: Record, *keys: str) -> Any:
    """The value of the first of these keys that has one."""
    return next((record[key] for key in keys if record.get(key) is not None), None)


def shortened(text: str, longest: int) -> str:
    return text if len(text) <= longest else text[: longest - 1].rsplit(" ", 1)[0].rstrip(",.;") + "…"
