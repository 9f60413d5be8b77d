"""Pictures of any grid map's terrain, painted in chunks when first seen."""

from game.paint.scenery.painting_thread import frame, give_way
from game.paint.scenery.scenery import Scenery
from game.paint.scenery.themes import THEMES

__all__ = ["THEMES", "Scenery", "frame", "give_way"]
