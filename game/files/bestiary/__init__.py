"""Creatures from 5e-database and Open5e JSON, each with a list of what the game cannot play."""

from game.files.bestiary.reading import (
    NEVER_KEPT,
    Bestiary,
    is_bestiary,
    pick_creature,
    pick_creatures,
    read_bestiary,
)

__all__ = ["NEVER_KEPT", "Bestiary", "is_bestiary", "pick_creature", "pick_creatures", "read_bestiary"]
