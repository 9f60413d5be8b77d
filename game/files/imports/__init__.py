"""Creatures from other programs' files and from pasted text, each with what the game cannot play of it."""

from game.files.imports.reading import (
    NEVER_KEPT,
    Bestiary,
    is_bestiary,
    pick_creature,
    pick_creatures,
    read_bestiary,
    read_paste,
)

__all__ = [
    "NEVER_KEPT",
    "Bestiary",
    "is_bestiary",
    "pick_creature",
    "pick_creatures",
    "read_bestiary",
    "read_paste",
]
