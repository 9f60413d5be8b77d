"""What decided a game: what put the losers out of it, or else the race or the clock."""

from collections import Counter
from collections.abc import Iterator, Sequence
from enum import StrEnum
from itertools import takewhile

from game.rules import events
from game.rules.events import Event, Rule
from game.rules.game import Game
from game.rules.state import Ending, State
from game.rules.units.stats import Condition
from game.rules.units.unit import Creature, Machine
from game.words.summaries import is_a_blow


class Decider(StrEnum):
    CREW_SHOT = "crew-shot"
    HULL_HIT = "hull-hit"
    RAM = "ram"
    FAILED_CHECK = "failed-check"
    HAZARD = "hazard"
    BOARDING = "boarding"
    LINE = "line"
    FIGHT = "fight"
    ABANDONED = "abandoned"
    RACE = "race"
    CLOCK = "clock"
    DEAD_HEAT = "dead-heat"
    RULING = "ruling"

    @property
    def label(self) -> str:
        return _LABELS[self]


_LABELS = {
    Decider.CREW_SHOT: "Shooting the crew",
    Decider.HULL_HIT: "Attacks on the hull",
    Decider.RAM: "A ram",
    Decider.FAILED_CHECK: "A failed check",
    Decider.HAZARD: "A hazard",
    Decider.BOARDING: "Boarding and melee",
    Decider.LINE: "A line or an arm",
    Decider.FIGHT: "Fighting on foot",
    Decider.ABANDONED: "A machine abandoned",
    Decider.RACE: "The race",
    Decider.CLOCK: "The clock",
    Decider.DEAD_HEAT: "A dead heat",
    Decider.RULING: "The game master",
}
_BY_ENDING = {
    Ending.REACH: Decider.RACE,
    Ending.LEAD: Decider.RACE,
    Ending.SURVIVE: Decider.CLOCK,
    Ending.ROUND_LIMIT: Decider.CLOCK,
    Ending.DISABLE: Decider.ABANDONED,
    Ending.ALL_DOWN: Decider.FIGHT,
    Ending.TIE: Decider.DEAD_HEAT,
    Ending.RULING: Decider.RULING,
}
"""For a game in which nothing that befell the losers explains it."""

_BY_RULE = {
    Rule.FAST_TURN: Decider.FAILED_CHECK,
    Rule.DRIFT_TURN: Decider.FAILED_CHECK,
    Rule.JUMP: Decider.FAILED_CHECK,
    Rule.SPIKES: Decider.RAM,
    Rule.HAZARD: Decider.HAZARD,
    Rule.COLLAPSE: Decider.HAZARD,
    Rule.SHOVE: Decider.BOARDING,
    Rule.PULL: Decider.LINE,
    Rule.SALVAGE_ARM: Decider.LINE,
    Rule.GAME_MASTER: Decider.RULING,
}
_CRASHES = (Rule.ROLLOVER, Rule.BREAKDOWN, Rule.ROLLED)
"""A rider's damage by these is put down to whatever befell its machine."""


def decider(game: Game) -> Decider:
    """For a game that is over. Where the losers were put out in several ways, it is the commonest."""
    end = game.state
    assert end.result is not None
    winner, ending = end.result.winner, end.result.ending
    if winner is None or ending is Ending.RULING:
        return _BY_ENDING[ending]
    machines = [
        _Loser(game, each.name, side)
        for each in end.with_those_left_behind().machines.values()
        if (side := next((side for side in each.sides if side != winner), None))
    ]
    if ending is Ending.ALL_DOWN:
        causes = list(_falls(game, winner, machines))
    else:
        stops = [each.stoppage() if ending is Ending.DISABLE else each.setback() for each in machines]
        # One machine that nothing held up was simply outrun, or outlasted.
        is_outrun = ending is not Ending.DISABLE and None in stops
        causes = [] if is_outrun else [cause for _, cause in sorted(filter(None, stops), reverse=True)]
    return Counter(causes).most_common(1)[0][0] if causes else _BY_ENDING[ending]


class _Loser:
    """A machine of a side that lost. What befell it is given with the number of the move."""

    def __init__(self, game: Game, name: str, side: str) -> None:
        self.game, self.name, self.side = game, name, side

    def stoppage(self) -> tuple[int, Decider] | None:
        """What stopped it for good. None if it still runs, never ran, or was left by its crew."""
        states = self.game.states
        last = next((n for n in reversed(range(len(states))) if self._runs(states[n])), None)
        if last is None or last == len(states) - 1 or self.name not in states[last + 1].machines:
            return None
        cause = self._stopped_by(last)
        return (last, cause) if cause else None

    def setback(self) -> tuple[int, Decider] | None:
        """What stopped it, holds it on a line, or last cost it a helm turn."""
        if stoppage := self.stoppage():
            return stoppage
        moves, has_paid = self.game.moves, False
        if any(tether.target == self.name for tether in self.game.state.tethers):
            return len(moves), Decider.LINE
        for number in reversed(range(len(moves))):
            happened = moves[number].events
            for place in reversed(range(len(happened))):
                event = happened[place]
                if isinstance(event, events.HelmTurnBegan) and event.machine == self.name:
                    has_paid = has_paid or event.wobbling
                elif has_paid and isinstance(event, events.Mishapped) and event.machine == self.name:
                    return number, _cause(self.game.states[number], happened[:place], self.name)
        return None

    def _runs(self, state: State) -> bool:
        machine = state.machines.get(self.name)
        return machine is not None and machine.side == self.side and state.is_running(machine)

    def _stopped_by(self, number: int) -> Decider | None:
        game, name = self.game, self.name
        before, after, happened = game.states[number], game.states[number + 1], game.moves[number].events
        machine = after.machines[name]
        if machine.side != self.side:
            return Decider.BOARDING
        if not machine.hp:
            return _worst_harm(game, [name], number + 1)
        if machine.is_overturned:
            upset = events.ConditionChanged(name, Condition.OVERTURNED)
            return _cause(before, list(takewhile(lambda event: event != upset, happened)), name)
        driver = next(each for each in before.riders(machine) if self._drives(each, before.machines[name]))
        now = after.creatures.get(driver.name)
        if now and now.is_down:
            return _worst_harm(game, [driver.name], number + 1)
        has_got_off = before.turn.creature == driver.name and now is not None and now.aboard != name
        return None if has_got_off else _cause(before, happened, driver.name)

    def _drives(self, rider: Creature, machine: Machine) -> bool:
        return rider.side == self.side and rider.is_fit_to_work(machine)


def _falls(game: Game, winner: str, machines: Sequence[_Loser]) -> Iterator[Decider]:
    """A cause for each loser that is down. Those of a machine that was stopped go with it."""
    stops = {each.name: stop[1] for each in machines if (stop := each.stoppage())}
    start, on_foot = game.states[0].creatures, []
    for name, creature in game.state.creatures.items():
        if creature.side not in (None, winner):
            if cause := stops.get(start.get(name, creature).aboard or ""):
                yield cause
            else:
                on_foot.append(name)
    if cause := _worst_harm(game, on_foot, len(game.moves)):
        yield from (cause for _ in on_foot)


def _worst_harm(game: Game, victims: Sequence[str], count: int) -> Decider | None:
    """What did them the most damage in the first so many moves. The last blow may be the least."""
    harm = Counter[Decider]()
    for move, before in zip(game.moves[:count], game.states, strict=False):
        for place, event in enumerate(move.events):
            if type(event) is events.Hurt and event.taken and event.unit in victims:
                victim = before.creatures.get(event.unit)
                ride = victim.aboard if victim and event.rule in _CRASHES else None
                cause = _BY_RULE.get(event.rule) or _cause(before, move.events[:place], ride or event.unit)
                harm[cause] += event.taken
    return harm.most_common(1)[0][0] if harm else None


def _cause(state: State, earlier: Sequence[Event], victim: str) -> Decider:
    """The deed behind what has just befallen a unit, from the move's events so far."""
    is_melee = False
    for event in reversed(earlier):
        match event:
            case events.Attacked(attacker, target):
                is_melee = {attacker, target} <= state.creatures.keys() and is_a_blow(state, event)
                break
            case events.Blasted() | events.PowerUsed():
                break
            case events.Rammed():
                return Decider.RAM
            case events.PatchMet():
                return Decider.HAZARD
            case events.Rolled(rule=rule) | events.Placed(rule=rule) if rule in _BY_RULE:
                return _BY_RULE[rule]
            case events.Ruled():
                return Decider.RULING
    rider = state.creatures.get(victim)
    if rider is None:
        return Decider.HULL_HIT
    if rider.aboard is None:
        return Decider.FIGHT
    return Decider.BOARDING if is_melee else Decider.CREW_SHOT
