"""From an order to a chase that is ready to play."""

from dataclasses import dataclass
from functools import partial

from game.chases.balance import Record, find_handicap
from game.chases.cast import entrants
from game.chases.lineup import line_up, par
from game.chases.order import Order
from game.chases.roads import build_road
from game.files.catalogue import Catalogue
from game.files.errors import within
from game.files.scenario import Scenario
from game.rules.grid import SQUARE_FEET
from game.words.text import plural


@dataclass(frozen=True, slots=True)
class Chase:
    order: Order
    scenario: Scenario
    road_feet: int
    head_start: int
    par: float
    """The rounds that the runner would need with the road to itself."""
    trials: Record

    @property
    def verdict(self) -> str:
        """How the trial games went, in a sentence or two."""
        trials = self.trials
        said = f"The runners got away in {trials.escapes} of {plural(trials.games, 'trial game')}."
        if trials.is_fair:
            return said
        weaker = "runner" if trials.escapes < trials.catches else "pursuit"
        return f"{said} No head start tried made it even: try a stronger {weaker}."


def make_chase(order: Order, catalogue: Catalogue) -> Chase:
    """One order always gives one chase. Raises a `FileError` if a rig is unknown or cannot finish."""
    with within():
        rigs, road = entrants(order, catalogue), build_road(order)
        start = partial(line_up, road, rigs, catalogue=catalogue)
        handicap, trials = find_handicap(order, start)
        state = start(handicap)
    runner = state.machines[rigs[0].name]
    blurb = f"{road.blurb} {runner.name} has {handicap.head_start} ft of head start."
    feet = len(road.route.steps) * SQUARE_FEET
    return Chase(order, Scenario(state, blurb), feet, handicap.head_start, par(state, runner), trials)
