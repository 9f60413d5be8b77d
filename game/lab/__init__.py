"""The lab: the computer plays a game many times over, to show how fair it is and what a change is worth."""

from game.lab.comparison import Comparison, Contrast, Ranking, StyleCheck, Sweep
from game.lab.costs import style_upsets
from game.lab.deciders import Decider
from game.lab.estimates import Estimate
from game.lab.experiments import check_styles, compare, rank_components, replay, simulate, sweep
from game.lab.export import as_json, write_csv, write_json, write_plot
from game.lab.report import Report
from game.lab.searches.builds import BuildSearch, Difference, Finalist, best_builds
from game.lab.searches.tuning import Tuning, tune, with_target, write_tuned
from game.lab.tally import Toll, Trouble
from game.lab.trial import Cancelled, Trial, open_trial
from game.lab.variants import refitted, with_design, with_helmsman, with_number, with_party, with_rule

__all__ = [
    "BuildSearch",
    "Cancelled",
    "Comparison",
    "Contrast",
    "Decider",
    "Difference",
    "Estimate",
    "Finalist",
    "Ranking",
    "Report",
    "StyleCheck",
    "Sweep",
    "Toll",
    "Trial",
    "Trouble",
    "Tuning",
    "as_json",
    "best_builds",
    "check_styles",
    "compare",
    "open_trial",
    "rank_components",
    "refitted",
    "replay",
    "simulate",
    "style_upsets",
    "sweep",
    "tune",
    "with_design",
    "with_helmsman",
    "with_number",
    "with_party",
    "with_rule",
    "with_target",
    "write_csv",
    "write_json",
    "write_plot",
    "write_tuned",
]
