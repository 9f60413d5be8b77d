"""What each kind of comparison comes to, for the terminal, the window and the plots alike."""

from game.lab import costs, trends, verdicts
from game.lab.comparison import Comparison, StyleCheck, Sweep


def conclusions(comparison: Comparison) -> list[verdicts.Verdict]:
    if isinstance(comparison, StyleCheck):
        return [costs.on_styles(comparison)]
    if isinstance(comparison, Sweep):
        return [trends.trend(comparison)]
    return verdicts.on_variants(comparison)
