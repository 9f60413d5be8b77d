"""A list of values as it is typed."""

import re

from game.files.errors import FileError, quoted

MOST_VALUES = 40

_END = r"([+-]?\d{1,9})"
_SPAN = re.compile(rf"{_END} *(?:\.{{2,3}}|…|–|-|to) *{_END}(?: *(?::|by) *(\d{{1,9}}))?", re.IGNORECASE)
_PARTING = re.compile(r"(?:[,;]|(?<=\d) +(?=\d+(?:$|[ ,;])))(?![^\[\]]*])")
"""A comma, a semicolon or the space between two plain numbers, outside brackets."""


def listed_values(typed: str, length: int = 1) -> list[str]:
    """The values in "8, 10, 12", "8 10 12", "[8, 10, 12]", "8-12" or "8..12 by 2".

    One value may itself be a `length` of numbers. Crash dice are three, so for them "1, 3, 6" is one.
    """
    text = typed.strip()
    if re.fullmatch(r"\[([^\[\]]|\[[^\[\]]*])*]", text):
        text = text[1:-1]
    items = [item.strip().strip("\"'") for item in _PARTING.split(text) if item.strip()]
    if length > 1 and len(items) == length and all(item.isdigit() for item in items):
        return [f"[{', '.join(items)}]"]
    if any(re.fullmatch(r"0\d\d", item) for item in items):
        raise FileError(
            f"a comma or a space parts two values, so write {quoted(typed)} with none in its thousands"
        )
    return [value for item in items for value in _spanned(item)]


def _spanned(item: str) -> list[str]:
    if not (found := _SPAN.fullmatch(item)):
        return [item]
    first, last, step = int(found[1]), int(found[2]), int(found[3] or 1)
    if not step:
        raise FileError(f"the step of {quoted(item)} must be at least 1")
    values = range(first, last + 1, step) if first <= last else range(first, last - 1, -step)
    require_some(len(values))
    return list(map(str, values))


def require_some(count: int) -> None:
    if not count:
        raise FileError("give a value, or several such as 8, 10, 12")
    if count > MOST_VALUES:
        raise FileError(
            f"{count:,} values are more than the limit of {MOST_VALUES}; give a step, as in 0..100 by 10"
        )
