"""The rules' values as JSON and back. Each command and event is stored under its tag."""

import json
from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar, cast

from pydantic import ConfigDict, TypeAdapter, ValidationError
from pydantic_core import SchemaValidator, core_schema, to_json

from game import limits
from game.files.errors import FileError, quoted, unknown, within
from game.files.saving.tags import COMMANDS, EVENTS, TAGS
from game.rules.commands import GmCommand
from game.rules.events import Ruled
from game.rules.game import Move
from game.rules.road.triggers import UNTRIGGERABLE
from game.rules.state import Trigger
from game.rules.values import replace

T = TypeVar("T")

_NESTING = (dict, list)
_CONFIG = ConfigDict(extra="forbid", allow_inf_nan=False, str_max_length=limits.TEXT_BYTES)


def _plain(value: Any) -> object:
    if isinstance(value, frozenset):
        return sorted(value)
    table = {name: getattr(value, name) for name in value.__dataclass_fields__}
    if isinstance(value, Trigger):
        table["rulings"] = [_tagged(each) for each in value.rulings]
    elif isinstance(value, Ruled):
        table["ruling"] = _tagged(value.ruling)
    return table


def _tagged(fact: object) -> dict[str, object]:
    return {TAGS[type(fact)]: fact}


_ENCODER = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), default=_plain, check_circular=False)


def encode(value: object) -> bytes:
    """The same value always gives the same bytes."""
    return _ENCODER.encode(value).encode()


def encode_move(move: Move) -> bytes:
    return encode(
        {
            "command": move.command and _tagged(move.command),
            "events": [_tagged(event) for event in move.events],
            "dice_position": move.dice_position,
        }
    )


@cache
def _validator(kind: Any) -> SchemaValidator:
    # A dataclass takes no config of its own, but inherits that of a tuple round it.
    schema = TypeAdapter(tuple[kind], config=_CONFIG).core_schema
    return SchemaValidator(_failing_fast(schema))


def _failing_fast(schema: Any) -> Any:
    """Only the first fault is told, and to list a spoiled file's millions would take gigabytes."""
    if isinstance(schema, list):
        return [_failing_fast(each) for each in schema]
    if not isinstance(schema, dict):
        return schema
    if schema.get("type") == "dataclass-field" and schema["name"] in ("ruling", "rulings"):
        ruling = core_schema.no_info_plain_validator_function(_ruling)
        several = core_schema.tuple_schema([ruling], variadic_item_index=0, max_length=limits.LIST_LENGTH)
        return schema | {"schema": ruling if schema["name"] == "ruling" else several}
    fast = {"fail_fast": True} if schema.get("type") in ("tuple", "frozenset", "dict") else {}
    return {key: _failing_fast(value) for key, value in schema.items()} | fast


def _ruling(data: object) -> object:
    """A trigger's move, which is stored under its tag as any other is."""
    kind, fields = _kind_of("command", data, COMMANDS)
    if not issubclass(kind, GmCommand) or issubclass(kind, UNTRIGGERABLE):
        raise FileError(f"no trigger can make the move {TAGS[kind]}")
    return decode(kind, fields, TAGS[kind])


def _kind_of(what: str, data: object, kinds: dict[str, type[Any]]) -> tuple[type[Any], Any]:
    if not isinstance(data, dict) or len(data) != 1:
        raise FileError(f"each {what} must be a table with one key, which is its kind")
    [(tag, fields)] = data.items()
    if tag not in kinds:
        raise FileError(unknown(what, tag, kinds))
    return kinds[tag], fields


def _has_vast_table(data: Any) -> bool:
    """Failing fast does not stop at a table's unknown keys: it lists them all."""
    is_table = isinstance(data, dict)
    inner = (each for each in (data.values() if is_table else data) if type(each) in _NESTING)
    return (is_table and len(data) > limits.TABLE_KEYS) or any(map(_has_vast_table, inner))


def decode(kind: type[T], data: object, *place: str) -> T:
    # Nearly every fact is too short to need the search.
    if len(to_json(data)) > limits.TABLE_KEYS and _has_vast_table([data]):
        raise FileError(f"a table has more than the limit of {limits.TABLE_KEYS:,} keys", *place)
    try:
        value: T = _validator(cast(Any, kind)).validate_python((data,))[0]
    except ValidationError as error:
        first = error.errors()[0]
        path = ".".join(str(step) for step in first["loc"][1:])
        cause = {"missing": "is missing", "unexpected_keyword_argument": "is not a known key"}.get(
            first["type"], f"{quoted(first['input'])} does not fit: {first['msg']}"
        )
        raise FileError(cause, *place, *filter(None, [path[:200]])) from error
    return value


class MoveDecoder:
    """Most facts in a long game are repeats, so each is decoded and passed to `check` only once."""

    def __init__(self, check: Callable[[object], None]) -> None:
        self._check = check
        self._known: dict[tuple[str, bytes], Any] = {}

    def move(self, data: object) -> Move:
        match data:
            case {"command": command, "events": list(happened), "dice_position": int(at)} if at >= 0:
                return Move(
                    None if command is None else self._fact("command", command, COMMANDS),
                    tuple([self._fact("event", event, EVENTS) for event in happened]),
                    at,
                )
        raise FileError('a move must have a "command", a list of "events" and a "dice_position"')

    def _fact(self, what: str, data: object, kinds: dict[str, type[Any]]) -> Any:
        kind, fields = _kind_of(what, data, kinds)
        tag = TAGS[kind]
        key = tag, to_json(fields)
        if key not in self._known:
            self._known[key] = decode(kind, fields, tag)
            with within(tag):
                self._check(self._known[key])
        # The window tells two like events apart by their identity.
        return replace(self._known[key])
