"""The lab's charts, drawn by matplotlib in the game's own style, for the window and for files alike."""

from game.lab.plots.pages import page, poster
from game.lab.plots.sheet import ChartSheet

__all__ = ["ChartSheet", "page", "poster"]
