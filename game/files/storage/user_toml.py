"""Writing the small TOML files in the user's folder, which the user may have written in too."""

import tomllib
from collections import Counter
from collections.abc import Mapping, MutableMapping
from pathlib import Path
from typing import Any

import tomli_w

from game.files.formats import Format
from game.files.schema.entry import as_key
from game.files.storage.comments import comments_in
from game.files.storage.destination import Destination
from game.files.storage.disk import exists, read_text


def write_own_toml(path: Path, format: Format, table: Mapping[str, object]) -> str:
    """Have a file hold just this table, and the comments that it had. Says where any copy was kept."""
    wanted = {"format": format.version, **table}
    old = read_text(path) if exists(path) else ""
    text = _revised(old, wanted) if comments_in(old) else tomli_w.dumps(wanted)
    return Destination(path, format, in_place=True).write(text.encode(errors="replace"), "settings")


def _revised(old: str, wanted: Mapping[str, object]) -> str:
    import tomlkit

    document = tomlkit.parse(old.replace("\r\n", "\n"))
    spellings = {as_key(key): key for key in document}
    _update(document, {spellings.get(key, key): value for key, value in wanted.items()})
    text = document.as_string()
    if not _holds(text, document.unwrap()):
        # tomlkit misplaces a table that is added beside dotted keys.
        text = tomli_w.dumps(wanted)
    # These stood by something that has been taken out.
    loose = Counter(comments_in(old)) - Counter(comments_in(text))
    text = "\n".join([text.rstrip("\n"), *loose.elements(), ""])
    return text.replace("\n", "\r\n") if "\r\n" in old else text


def _holds(text: str, table: Mapping[str, object]) -> bool:
    try:
        return tomllib.loads(text) == table
    except tomllib.TOMLDecodeError:
        return False


def _update(table: MutableMapping[str, Any], wanted: Mapping[str, Any]) -> None:
    for key in table.keys() - wanted.keys():
        del table[key]
    for key, value in wanted.items():
        held = table.get(key)
        if isinstance(value, dict) and isinstance(held, dict):
            _update(held, value)
        elif value and isinstance(value, list | tuple) and isinstance(held, list):
            _update_items(held, list(value))
        elif held != value:
            table[key] = value


def _update_items(items: list[Any], wanted: list[Any]) -> None:
    """No list in these files has an order that matters."""
    for item in wanted:
        if item not in items:
            items.append(item)
    for number in reversed(range(len(items))):
        if items[number] not in wanted:
            del items[number]
