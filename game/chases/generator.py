"""From an order to a chase that is ready to play."""

from dataclasses import dataclass, replace

from game import limits
from game.chases.balance import HandicapSearch, TrialRecord
from game.chases.order import ChaseOrder
from game.chases.rigs import RUNNERS, entrants
from game.chases.roads import build_road
from game.chases.starting_grid import Handicap, line_up, par, worth_driving
from game.files.boards.endless import road_hazards
from game.files.content.catalogue import Catalogue
from game.files.errors import within
from game.files.saving.parties import read_party
from game.files.scenarios.party_start import with_party
from game.files.scenarios.scenario import Scenario
from game.rules.lands.route import Road
from game.rules.road.endless import without_finishes
from game.rules.space.grid import Facing
from game.rules.state import Endless, State
from game.rules.units.unit import Machine
from game.words.text import plural


@dataclass(frozen=True, slots=True)
class Chase:
    """A finished chase, with the figures that describe it."""

    order: ChaseOrder
    scenario: Scenario
    road: Road
    head_start: int
    par: float | None
    """The rounds that the runner would need alone. A party on foot has none, nor has an endless road."""
    trials: TrialRecord

    @property
    def lead(self) -> int | None:
        """The feet by which the runners get away on an endless road."""
        return self.scenario.start.sides[0].goal.lead

    @property
    def verdict(self) -> str:
        """How the trial games went, in a sentence or two."""
        trials = self.trials
        said = f"The runners got away in {trials.escapes} of {plural(trials.games, 'trial game')}."
        if trials.is_fair:
            return said
        weaker = "runner" if trials.escapes < trials.catches else "pursuit"
        return f"{said} No head start tried made it even: try a stronger {weaker}."


class ChaseDraft:
    """A chase whose head start is not yet set. It can pass from process to process between steps."""

    def __init__(self, order: ChaseOrder, catalogue: Catalogue) -> None:
        self._order, self._catalogue = order, catalogue
        self._rigs = entrants(order, catalogue)
        self._party = None if order.party is None else read_party(order.party)
        self.road = build_road(order)
        self.search = HandicapSearch(order)

    def advance(self) -> "ChaseDraft | Chase":
        """Do a moment's work. Returns the chase once it is ready, and until then the draft."""
        with within():
            self.search.try_next(self._start)
        if not self.search.is_over:
            return self
        handicap, trials = self.search.best
        state, lead = self._start(handicap), self._moved(handicap).head_start
        runner = next(each for each in state.units if each.side == RUNNERS)
        is_driven = isinstance(runner, Machine) and state.is_running(runner) and runner.design.speed
        rounds = par(state, state.machine(runner.name)) if is_driven and not state.endless else None
        blurb = f"{self.road.blurb} {runner.name} has a head start of {lead} ft."
        if self._order.endless:
            blurb = f"The road has no end. {runner.name} has a head start of {lead} ft, and must lengthen it."
        return Chase(self._order, Scenario(state, blurb), self.road, lead, rounds, trials)

    def _moved(self, handicap: Handicap) -> Handicap:
        return worth_driving(self.road, self._rigs, handicap, self._catalogue)

    def _start(self, handicap: Handicap) -> State:
        state = line_up(self.road, self._rigs, self._moved(handicap), self._catalogue)
        if self._party:
            state = with_party(state, self._party, self._order.party_side)
        return _endless(state, self._order) if self._order.endless else state


def _endless(state: State, order: ChaseOrder) -> State:
    seed = order.seed % (limits.ROAD_SEED + 1)
    return replace(
        state,
        board=replace(state.board, zones={}),
        sides=without_finishes(state),
        round_limit=None,
        endless=Endless(Facing.E, seed, order.difficulty.hazard_gap, road_hazards()),
    )


def make_chase(order: ChaseOrder, catalogue: Catalogue) -> Chase:
    """One order always gives one chase. Raises a `FileError` if a rig is unknown or cannot finish."""
    made: ChaseDraft | Chase = ChaseDraft(order, catalogue)
    while isinstance(made, ChaseDraft):
        made = made.advance()
    return made
