"""The lab: the computer plays a game many times over, to show how fair it is and what a change is worth."""

from game.lab.comparison import Comparison, Contrast, Ranking, StyleCheck
from game.lab.deciders import Decider
from game.lab.estimates import Estimate
from game.lab.experiments import check_styles, compare, rank_components, replay, simulate
from game.lab.export import as_json, write_csv, write_json, write_plot
from game.lab.report import Report
from game.lab.tally import Cost, Trouble
from game.lab.trial import Cancelled, Trial, open_trial
from game.lab.variants import refitted, with_design, with_helmsman, with_party, with_rule

__all__ = [
    "Cancelled",
    "Comparison",
    "Contrast",
    "Cost",
    "Decider",
    "Estimate",
    "Ranking",
    "Report",
    "StyleCheck",
    "Trial",
    "Trouble",
    "as_json",
    "check_styles",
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
