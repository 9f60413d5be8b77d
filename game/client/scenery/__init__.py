"""Pictures of any grid map's terrain, painted in chunks when first seen."""

from game.client.scenery.scenery import Scenery
from game.client.scenery.themes import THEMES
from game.client.scenery.worker import frame, give_way

__all__ = ["THEMES", "Scenery", "frame", "give_way"]
