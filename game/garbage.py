"""When Python's collector looks for cycles."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

NEW_OBJECTS = 200_000
"""Objects that may pile up between looks for cycles."""


@contextmanager
def collecting_seldom() -> Iterator[None]:
    """Games and imports leave few cycles, and looking as often as usual is a fifteenth of the work."""
    usual = gc.get_threshold()
    gc.set_threshold(NEW_OBJECTS)
    try:
        yield
    finally:
        gc.set_threshold(*usual)


@contextmanager
def uncollected() -> Iterator[None]:
    gc.disable()
    try:
        yield
    finally:
        gc.enable()
