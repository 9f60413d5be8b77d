"""Machines, portraits and icons, drawn from SVG at any size and in any side's colour.

Surfaces are cached and shared between callers, so copy one before changing it.
"""

from game.paint.art.dice import die
from game.paint.art.icons import ICONS, icon, logo
from game.paint.art.machines import LOOKS, MACHINES, machine
from game.paint.art.portraits import PORTRAITS, portrait
from game.paint.art.user_pictures import is_shown, own_machine

__all__ = [
    "ICONS",
    "LOOKS",
    "MACHINES",
    "PORTRAITS",
    "die",
    "icon",
    "is_shown",
    "logo",
    "machine",
    "own_machine",
    "portrait",
]
