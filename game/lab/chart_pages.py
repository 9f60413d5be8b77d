"""The pages of charts. Their names are kept apart from the plots, so that asking for one imports nothing."""

from enum import Enum, auto


class ChartPage(Enum):
    FAIRNESS = auto()
    COST = auto()
    DAMAGE = auto()
    CRASHES = auto()
    DIFFERENCES = auto()
    SWEEP = auto()
    SEARCH = auto()
