"""Machines, portraits and icons, drawn from SVG at any size and in any side's colour.

Surfaces are cached and shared between callers, so copy one before changing it.
"""

from game.client.art.icons import ICONS, icon, logo
from game.client.art.machines import LOOKS, MACHINES, machine
from game.client.art.own import is_shown, own_machine
from game.client.art.portraits import PORTRAITS, portrait

__all__ = [
    "ICONS",
    "LOOKS",
    "MACHINES",
    "PORTRAITS",
    "icon",
    "is_shown",
    "logo",
    "machine",
    "own_machine",
    "portrait",
]
