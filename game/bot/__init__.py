"""The computer player, and the racing line that it drives by."""

from game.bot import baseline, racing_line
from game.bot.decision import Decision
from game.bot.player import decide, prepare
from game.bot.reactions import react
from game.bot.style import Strength, Style

__all__ = ["Decision", "Strength", "Style", "baseline", "decide", "prepare", "racing_line", "react"]
