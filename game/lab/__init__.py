"""The lab: the computer plays a game many times over, to show how fair it is and what a change is worth."""

from game.lab.comparison import Comparison, Contrast, Ranking
from game.lab.estimates import Estimate
from game.lab.experiments import compare, rank_components, replay, simulate
from game.lab.export import as_json, write_csv, write_json, write_plot
from game.lab.report import Report
from game.lab.tally import Trouble
from game.lab.trial import Cancelled, Trial, open_trial
from game.lab.variants import refitted, with_design, with_helmsman, with_party, with_rule

__all__ = [
    "Cancelled",
    "Comparison",
    "Contrast",
    "Estimate",
    "Ranking",
    "Report",
    "Trial",
    "Trouble",
    "as_json",
    "compare",
    "open_trial",
    "rank_components",
    "refitted",
    "replay",
    "simulate",
    "with_design",
    "with_helmsman",
    "with_party",
    "with_rule",
    "write_csv",
    "write_json",
    "write_plot",
]
