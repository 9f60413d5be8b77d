"""Frozen dataclasses that are quick to make and to copy. A game makes thousands of them.

The standard ones set each field through `object.__setattr__`. These fill their slots while they belong
to an unfrozen twin of their class, and then change class. In all else they are what
`dataclass(frozen=True, slots=True)` gives, so pydantic saves them and `dataclasses.replace` copies them.

This buys about a tenth of the simulator's time, without which its slowest scenario misses its goal.
Named tuples would make `Dash()` equal `End()`, and pydantic cannot read msgspec's structs.
"""

import dataclasses
from collections.abc import Callable
from dataclasses import MISSING, Field, dataclass, field, fields
from functools import cache, partial
from typing import TYPE_CHECKING, Any, Generic, TypeVar, dataclass_transform

T = TypeVar("T")
Named = TypeVar("Named", bound=tuple[Any, ...])

__all__ = ["Deriving", "derived", "frozen", "kept_hash", "maker", "replace", "replacer"]


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def frozen(cls: type[T]) -> type[T]:
    """Make a class of plain fields a frozen dataclass with slots. It cannot be subclassed."""
    # Without a docstring, `dataclass` takes a long time to make one up.
    cls.__doc__ = cls.__doc__ or cls.__name__
    made: Any = dataclass(frozen=True, slots=True, init=False)(cls)
    made.__init__ = _initialiser(made)
    return made  # type: ignore[no-any-return]


if TYPE_CHECKING:
    replace = dataclasses.replace
else:

    def replace(original, /, **changes):
        """`dataclasses.replace`, for a `frozen` class."""
        return replacer(type(original))(original, **changes)


class Deriving:
    """Gives a `frozen` class room for what is `derived`, which is never compared, copied or saved."""


class derived(Generic[T]):  # noqa: N801
    """`functools.cached_property`, without the lock that makes it slow in Python 3.11."""

    def __init__(self, function: Callable[[Any], T]) -> None:
        self._function, self._name = function, function.__name__
        self.__doc__ = function.__doc__

    def __get__(self, instance: object, owner: type | None = None) -> T:
        if instance is None:
            return self  # type: ignore[return-value]
        value = instance.__dict__[self._name] = self._function(instance)
        return value


def kept_hash(value: Any) -> int:
    """The `__hash__` for a large `Deriving` value, which works it out only once."""
    known: dict[str, int] = value.__dict__
    if "hash" not in known:
        known["hash"] = hash(tuple(getattr(value, name) for name in value.__slots__))
    return known["hash"]


def maker(kind: type[Named]) -> Callable[[tuple[Any, ...]], Named]:
    """Makes a named tuple from a tuple of all its fields, in a third of the time that its class takes."""
    return partial(tuple.__new__, kind)


def _initialiser(kind: type[Any]) -> Callable[..., None]:
    def parameter(each: Field[Any]) -> str:
        optional = each.default is not MISSING or each.default_factory is not MISSING
        return f"{each.name}=_fields[{each.name!r}].default" if optional else each.name

    def argument(each: Field[Any]) -> str:
        if each.default_factory is MISSING:
            return each.name
        return f"_fields[{each.name!r}].default_factory() if {each.name} is _missing else {each.name}"

    return _compiled(
        kind,
        "__init__",
        ["self", *map(parameter, fields(kind))],
        "_thaw(self, _twin)",
        *(f"self.{each.name} = {argument(each)}" for each in fields(kind)),
        "self.__class__ = _kind",
    )


@cache
def replacer(kind: type[Any]) -> Callable[..., Any]:
    """`replace` for one class. The busiest callers use it directly, which halves the cost."""
    names = [each.name for each in fields(kind)]
    return _compiled(
        kind,
        "replace",
        ["self", *(f"{name}=_missing" for name in names)],
        "_copy = _twin()",
        *(f"_copy.{name} = self.{name} if {name} is _missing else {name}" for name in names),
        "_copy.__class__ = _kind",
        "return _copy",
    )


def _compiled(kind: type[Any], name: str, parameters: list[str], *body: str) -> Callable[..., Any]:
    scope: dict[str, Any] = {
        "_kind": kind,
        "_twin": type(kind.__name__, kind.__bases__, {"__slots__": kind.__slots__}),
        "_fields": kind.__dataclass_fields__,
        "_missing": MISSING,
        "_thaw": vars(object)["__class__"].__set__,
    }
    exec("\n    ".join([f"def {name}({', '.join(parameters)}):", *body]), scope)
    function: Callable[..., Any] = scope[name]
    function.__qualname__ = f"{kind.__qualname__}.{name}"
    return function
