"""Pictures of any grid map's terrain, painted in chunks when first seen."""

from game.paint.scenery.scenery import Scenery
from game.paint.scenery.themes import THEMES
from game.paint.scenery.worker import frame, give_way

__all__ = ["THEMES", "Scenery", "frame", "give_way"]
