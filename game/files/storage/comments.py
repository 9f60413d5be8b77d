"""Carrying a person's comments over from a TOML file to the text that takes its place.

tomlkit cannot serve for a scenario: it gathers the tables of one list together, and so parts them from the
comments above them wherever machines and their crews alternate.
"""

import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from game.files.schema.spelling import as_id

Address = tuple[str, ...]
"""The keys that lead to a value. A list's table goes by its name."""

_TOKEN = re.compile(
    r'''"""(?:[^\\"]++|\\.|"(?!""))*+"{3,5}|"(?:[^\\"]++|\\.)*+"'''
    r"""|'''.*?'{3,5}|'[^']*+'|#[^\r\n]*+|[\[\]{}=\n]|[^"'#\[\]{}=\n]++""",
    re.DOTALL,
)
_NESTING = {"[": 1, "{": 1, "]": -1, "}": -1}


@dataclass(slots=True)
class _Statement:
    """A table's header, or a key and its value, with the comments that belong to it."""

    above: list[str] = field(default_factory=list)
    tokens: list[str] = field(default_factory=list)
    beside: str = ""
    address: Address = ()

    @property
    def code(self) -> str:
        return "".join(self.tokens).strip()

    @property
    def key(self) -> str:
        """As it is spelled. A header has none."""
        return "" if self.code.startswith("[") else "".join(self.tokens[: self.tokens.index("=")])

    @property
    def within(self) -> list[str]:
        """The comments among the lines of a list."""
        return [token for token in self.tokens if token.startswith("#")]


def comments_in(text: str) -> list[str]:
    return [token for token in _TOKEN.findall(text) if token.startswith("#")]


def with_comments(new: str, old: str) -> str:
    """`new`, with each comment of `old` by the same key or table. Both must be sound TOML.

    A comment whose key has gone stays where that was, with the line that it spoke of.
    """
    if not comments_in(old):
        return new
    (wanted, _), (found, foot) = _statements(new), _statements(old.replace("\r\n", "\n"))
    head = []
    if found:
        head, found[0].above = found[0].above, []
    renamed = _renamed(found, wanted)
    by_address = {each.address: each for each in wanted}
    below: dict[Address, list[str]] = {}
    last = wanted[0].address
    for statement in found:
        address = renamed.get(statement.address[:2], statement.address[:2]) + statement.address[2:]
        if match := by_address.pop(address, None):
            _annotate(match, statement)
            last = address
        else:
            below.setdefault(last, []).extend(_remains(statement))
    lines = head
    for statement in wanted:
        lines += [*statement.above, statement.code + statement.beside, *below.pop(statement.address, ())]
    return "\n".join([*lines, *foot]).rstrip("\n") + "\n"


def _annotate(new: _Statement, old: _Statement) -> None:
    if any(old.above):
        new.above = old.above if new.key else ["", *"\n".join(old.above).lstrip("\n").split("\n")]
    new.beside = old.beside
    if old.within and new.key and tomllib.loads(old.code) == tomllib.loads(new.code):
        new.tokens = old.tokens
    else:
        new.above += old.within


def _remains(gone: _Statement) -> list[str]:
    lines = gone.code.split("\n")
    lines[-1] += gone.beside
    if gone.beside or gone.within:
        return [*filter(None, gone.above), *(f"# {line}" for line in lines)]
    return list(filter(None, gone.above))


def _renamed(old: list[_Statement], new: list[_Statement]) -> dict[Address, Address]:
    """The tables that have a new name, but the same place in their list and half of their lines."""
    pairs: dict[Address, Address] = {}
    before, after = _listed_tables(old), _listed_tables(new)
    for key, are in after.items():
        were = before.get(key, {})
        for was, now in zip(were, are, strict=False):
            if was not in are and now not in were and 2 * len(were[was] & are[now]) >= len(were[was]):
                pairs[key, was] = key, now
    return pairs


def _listed_tables(statements: list[_Statement]) -> dict[str, dict[str, set[str]]]:
    """The lines of each table, by its list and its name."""
    lists: dict[str, dict[str, set[str]]] = {}
    for each in statements:
        if each.code.startswith("[[") or (len(each.address) > 1 and each.address[0] in lists):
            key, name, *_ = each.address
            lists.setdefault(key, {}).setdefault(name, set()).add(each.code)
    return lists


def _statements(text: str) -> tuple[list[_Statement], list[str]]:
    """Each statement with its address, and the lines after the last."""
    *statements, foot = _split(text)
    latest: dict[Address, Address] = {}
    """By a list's keys, the address of its latest table."""
    tables: list[list[_Statement]] = [[]]
    for statement in statements:
        if not statement.key:
            tables.append([])
        tables[-1].append(statement)
    for table in filter(None, tables):
        header, address = table[0], Address()
        keys = () if header.key else _keys(tomllib.loads(header.code))
        for depth, key in enumerate(keys, 1):
            address = latest.get(keys[:depth], (*address, key))
        if header.code.startswith("[["):
            latest = {path: at for path, at in latest.items() if path[: len(keys)] != keys}
            address = latest[keys] = (*latest.get(keys[:-1], keys[:-1]), keys[-1], _name_in(table[1:]))
        for statement in table:
            own = _keys(tomllib.loads(f"{statement.key} = 0")) if statement.key else ()
            statement.address = address + own
    return statements, foot.above


def _name_in(table: list[_Statement]) -> str:
    for statement in table:
        if as_id(statement.key).strip("\"'") == "name":
            (name,) = tomllib.loads(statement.code).values()
            return as_id(str(name))
    return ""


def _keys(value: Any) -> Address:
    """The parts of the one dotted key that was parsed."""
    if not (isinstance(value, dict) and value):
        return ()
    ((key, inner),) = value.items()
    return as_id(key), *_keys(inner)


def _split(text: str) -> Iterator[_Statement]:
    """The last has only the lines that follow all the others."""
    statement, depth = _Statement(), 0
    for token in _TOKEN.findall(text.rstrip() + "\n"):
        depth += _NESTING.get(token, 0)
        if depth or token != "\n":
            statement.tokens.append(token)
        elif not statement.code or statement.code.startswith("#"):
            statement.above.append(statement.code)
            statement.tokens = []
        else:
            if statement.tokens[-1].startswith("#"):
                comment, before = statement.tokens.pop(), statement.tokens[-1]
                statement.beside = (before[len(before.rstrip()) :] or " ") + comment
            yield statement
            statement = _Statement()
    yield statement
