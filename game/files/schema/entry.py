"""The base of every TOML table's model, and pydantic's errors put into a user's words."""

from functools import cache
from typing import Any, Self

from pydantic import BaseModel, ConfigDict, ValidationError, model_validator
from pydantic_core import ErrorDetails

from game.files.errors import FileError, quoted, unknown
from game.files.schema.spelling import as_id

_WANTED = {
    "dict_type": "a table",
    "model_type": "a table",
    "list_type": "a list",
    "string_type": "text",
    "tuple_type": "a list",
}


class Entry(BaseModel):
    """A table in a file. Its keys are read in any letter case, and an unknown one is an error."""

    model_config = ConfigDict(frozen=True, defer_build=True)

    @classmethod
    def read(cls, data: object) -> Self:
        """Raises a `FileError` for the first thing that is wrong."""
        try:
            return cls.model_validate(data)
        except ValidationError as error:
            raise _explained(error.errors()[0], data) from error

    def written(self) -> dict[str, Any]:
        """The keys that were given, ready for a TOML writer."""
        return self.model_dump(mode="json", by_alias=True, exclude_unset=True, exclude_none=True)

    @classmethod
    @cache
    def file_keys(cls) -> tuple[str, ...]:
        return tuple(field.alias or name for name, field in cls.model_fields.items())

    @classmethod
    def spelled(cls, data: dict[str, Any]) -> dict[str, Any]:
        """A table with its keys as the model spells them."""
        table = {}
        for given, value in data.items():
            key = str(given) if given in cls.file_keys() else as_key(given)
            if key not in cls.file_keys():
                raise FileError(unknown("key", given, cls.file_keys()))
            if key in table:
                raise FileError(f"the key {quoted(key)} is given twice, in different spellings")
            table[key] = value
        return table

    @model_validator(mode="before")
    @classmethod
    def _spell_keys(cls, data: object) -> object:
        return cls.spelled(data) if isinstance(data, dict) else data


def as_key(text: str) -> str:
    return as_id(text).replace("-", "_")


def _explained(error: ErrorDetails, data: object) -> FileError:
    place, kind, context = _place(error["loc"], data), error["type"], error.get("ctx", {})
    if kind == "missing":
        return FileError(f'the key "{place[-1]}" is missing', *place[:-1])
    if kind == "value_error":
        return FileError(str(context["error"]), *place)
    if kind == "too_long":
        return FileError(f"there are more than the limit of {context['max_length']:,}", *place)
    if kind in _WANTED:
        return FileError(f"must be {_WANTED[kind]}, not {quoted(error['input'])}", *place)
    return FileError(error["msg"], *place)


def _place(steps: tuple[int | str, ...], data: object) -> list[str]:
    """A path of keys, on which a list's item goes by its name if it has one."""
    place: list[str] = []
    for step in steps:
        if isinstance(step, str):
            data = _value(data, step)
            place.append(step)
            continue
        data = data[step] if isinstance(data, list) and step < len(data) else None
        name = _value(data, "name")
        place[-1] += f" {quoted(name)}" if isinstance(name, str) and name.strip() else f" #{step + 1}"
    return place


def _value(table: object, key: str) -> object:
    items = table.items() if isinstance(table, dict) else ()
    return next((value for given, value in items if as_key(given) == as_key(key)), None)
