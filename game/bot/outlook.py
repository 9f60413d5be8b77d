"""Who is winning, judged by the rounds that each side needs to meet its goal."""

from collections import Counter
from functools import lru_cache
from math import exp, inf

from game.bot.racing_line import racing_line
from game.bot.worth.prices import Forces
from game.bot.worth.profiles import Profile, Rules, blows, profile_of, punch
from game.rules.combat.stations import is_armed
from game.rules.danger.next_turns import farthest
from game.rules.space.grid import SQUARE_FEET
from game.rules.state import State
from game.rules.turns import goals
from game.rules.turns.sides import Side
from game.rules.units.unit import Creature, Machine, Unit

USUAL_RANGE = 60
"""Feet. A weapon that does not carry so far is in use for only `_SELDOM` of the time, as is a helmsman's."""
_SELDOM = 0.4
_OVERKILL = 4
"""Damage that the last hit wastes."""
_RAM = 0.08
"""The chance that a rig overturns a machine no bigger than itself in any one round."""
_FADING = 150
"""Feet beyond the usual range at which pursuers do half their harm."""
_EASY_PREY = 110
"""Feet a round. A faster runner is often out of range or out of sight."""
_DRAWING_AWAY = 25
"""Feet that a lead grows in a round."""
_SOONEST, _NEVER = 0.3, 200.0


def odds_of_winning(state: State, forces: Forces, side: str | None) -> float:
    """The rounds that its nearest rival needs, over those that it needs itself. At 1 the game is even."""
    needs = {each.name: _rounds_needed(state, forces, each) for each in state.sides}
    own = needs.pop(side or "", None)
    return min(needs.values()) / own if own and needs else 1.0


def rounds_left(state: State, side: str | None) -> float:
    """This one included, until the round limit or until another side has lasted long enough."""
    limits = (state.round_limit, *(each.goal.survive for each in state.sides if each.name != side))
    return min((limit for limit in limits if limit), default=inf) - state.round + 1


def _rounds_needed(state: State, forces: Forces, side: Side) -> float:
    goal, left = side.goal, rounds_left(state, side.name)
    ways = [_in_time(_to_win_a_fight(state, forces, side), left, sureness=0.6)]
    if goal.reach:
        ways.append(_in_time(_to_reach(state, forces, side.name), left, sureness=3.0))
    if goal.lead is not None and (lead := goals.lead(state, side.name)) is not None:
        ways.append(_in_time(1 + max(0, goal.lead - lead) / _DRAWING_AWAY, left, sureness=0.6))
    if goal.survive is not None:
        ways.append(goal.survive - state.round + 1)
    return max(_SOONEST, min(_NEVER, *ways))


def _in_time(rounds: float, left: float, sureness: float) -> float:
    """The likelier that time runs out first, the more rounds they count as."""
    return rounds if rounds >= _NEVER else rounds * (1 + exp(min(2.0, sureness * (rounds - left - 0.6))))


def _to_reach(state: State, forces: Forces, side: str) -> float:
    best = _NEVER
    for name in forces.mobile:
        machine = state.machines[name]
        if machine.side == side:
            driver = max(forces.crews[name], key=lambda each: (each.can_drive(machine), each.is_at_helm))
            race = racing_line(state, machine, helmsman=state.creatures[driver.name])
            best = min(best, race.left(machine.at, machine.facing, machine.is_wobbling))
    return best


def _to_win_a_fight(state: State, forces: Forces, side: Side) -> float:
    rates, machines = _harm_done_by(forces, side.name)
    creatures = state.creatures
    rounds = {name: (state.unit(name).hp + _OVERKILL) / rate for name, rate in rates.items()}
    fight = sum(each for name, each in rounds.items() if name in creatures) or _NEVER
    if side.goal.disable and any(each.side not in (None, side.name) for each in state.machines.values()):
        stopping = (min(rounds[name], sum(map(rounds.__getitem__, hands))) for name, hands, _ in machines)
        fight = min(
            fight, sum(1 / (1 / each + rams) for each, (*_, rams) in zip(stopping, machines, strict=True))
        )
    if forces.racing:
        own = [state.machines[name] for name in forces.mobile if state.machines[name].side == side.name]
        gaps = (each.box.steps_to(state.machines[name].box) for each in own for name, *_ in machines)
        fight *= 1 + max(0, SQUARE_FEET * min(gaps, default=0) - USUAL_RANGE) / _FADING
        paces = (
            farthest(state.machines[name])
            for name, *_ in machines
            if state.machines[name].side in forces.racing
        )
        fight *= max(1, max(paces, default=0) / _EASY_PREY) ** 1.5
    return fight


Quarry = tuple[str, tuple[str, ...], float]
"""A machine that runs, those who keep it running, and the chance in a round that it is rammed over."""


@lru_cache(maxsize=2048)
def _harm_done_by(forces: Forces, side: str) -> tuple[dict[str, float], list[Quarry]]:
    """The damage that a side could do to each enemy in a round, if it attacked no other; and its quarries."""
    state = forces.state
    shooters = Counter(
        (profile_of(state, each), _is_at_a_gun(state, each))
        for each in state.creatures.values()
        if each.side == side and each.hp
    )
    rigs = [state.machines[name] for name in forces.mobile]
    spans = [rig.size.span for rig in rigs if rig.side == side and rig.is_rig]
    enemies = [unit for unit in state.units if unit.hp and unit.side not in (None, side)]

    def rate(unit: Unit) -> float:
        target = profile_of(state, unit)
        return 0.1 + sum(count * _damage(*each, target, forces.rules) for each, count in shooters.items())

    quarries = [
        (unit.name, hands, _RAM * sum(span >= unit.size.span for span in spans))
        for unit in enemies
        if isinstance(unit, Machine) and not unit.is_overturned and (hands := _hands(forces, unit))
    ]
    return {unit.name: rate(unit) for unit in enemies}, quarries


def _hands(forces: Forces, machine: Machine) -> tuple[str, ...]:
    crew = forces.crews[machine.name]
    return tuple(each.name for each in crew if each.side == machine.side and each.is_fit_to_work(machine))


def _is_at_a_gun(state: State, creature: Creature) -> bool:
    ride = state.ride(creature)
    return ride is not None and is_armed(ride, creature.place)


@lru_cache(maxsize=1 << 12)
def _damage(shooter: Profile, armed: bool, target: Profile, rules: Rules) -> float:
    creature = shooter.unit
    assert isinstance(creature, Creature)
    amounts = [
        blow.times * blow.stake.damage * (1 if blow.nearest <= USUAL_RANGE <= blow.farthest else _SELDOM)
        for blow in blows(shooter, target, rules)
        if armed or not blow.mounted
    ]
    if creature.stats.actions:
        amounts.append(_SELDOM * punch(creature.stats))
    return max(amounts, default=0.0) * (_SELDOM if creature.is_at_helm else 1)
