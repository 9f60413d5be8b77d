"""The computer player's two entry points."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import product

from game.bot.caches import shared_by_identity
from game.bot.decision import Decision
from game.bot.driving import approach
from game.bot.driving.forecast import destination
from game.bot.judgement import judge
from game.bot.racing_line import solved
from game.bot.search import temper_for_the_turn
from game.bot.style import TEMPERS, Strength, Style
from game.bot.tables import sight
from game.bot.tables.driver import Driver, driver_of
from game.bot.tables.ground import chart_of, ground_of
from game.bot.tables.sharing import contribute
from game.bot.tables.solver import solve
from game.bot.weights import LEARNER
from game.bot.worth.goals import is_holding_out, racers
from game.bot.worth.profiles import blows, profile_of, rams
from game.rules.road.knowledge import known_to_actor
from game.rules.state import State
from game.rules.units.designs import Kind
from game.rules.units.unit import Creature, Machine, are_enemies

FORESIGHT = 75_000
"""Squares of racing line, about a second's work, up to which lines are solved for helmsmen yet to come."""

LEARNERS_WHIM = 25
"""Points by which the easiest misjudges a place to stop."""


def decide(state: State, style: Style = Style.BALANCED, strength: Strength | None = None) -> Decision:
    """The next single move for whoever acts, in a game that is not over. By default, at its side's strength.

    It draws on nothing that is hidden from the creature. The rules allow it, and a run of them ends the turn.
    """
    temper = TEMPERS[style]
    if strength is None and state.actor:
        strength = state.strength_of(state.actor)
    if strength == Strength.EASY:
        temper = temper._replace(weights=LEARNER, whim=LEARNERS_WHIM, fancy=state.round)
    elif strength == Strength.HARD:
        temper = temper_for_the_turn(known_to_actor(state), temper)
    return judge(state, temper)


def prepare(state: State) -> None:
    """Solve and cache the racing lines and odds that this game will want, so that no decision has to."""
    movers = [machine for machine in state.machines.values() if machine.design.kind is not Kind.SIEGE_WEAPON]
    _solve_lines(state, movers)
    _work_out_odds(state, movers)
    if movers:
        sight.warm(chart_of(state.board))


def _solve_lines(state: State, movers: list[Machine]) -> None:
    runners = [each for each in movers if each.side in racers(state.sides) or is_holding_out(state, each)]
    zones = {zone for machine in runners if (zone := destination(state, machine))}
    drivers = dict.fromkeys(
        each for machine in movers for each in _drivers(state, machine, state.riders(machine))
    )
    # Helms change hands, a runner's most often, and boarders can overload it.
    for machine in (*runners, *movers) if zones else ():
        for load in (machine, replace(machine, overloaded=True)):
            for driver in _drivers(state, load, state.creatures.values()):
                if (len(drivers) + 1) * len(zones) * driver.ground.spots <= FORESIGHT:
                    drivers[driver] = None
    # Each process takes what no other has, before it waits for any. The fastest rig's line takes longest.
    rigs = sorted((each for each in drivers if not each.steers_freely), key=lambda each: -each.top_speed)
    for driver, zone in product(rigs, zones):
        contribute(driver.ground, solve, driver, zone)
    for driver in rigs:
        contribute(driver.ground, approach.straight_runs, driver.ground, driver.graph)
    for driver in drivers:
        approach.warm(driver)
        for zone in zones:
            solved(driver, zone)


def _work_out_odds(state: State, movers: list[Machine]) -> None:
    rules = shared_by_identity(state.rules)
    bodies = {profile_of(state, unit) for unit, _ in state.blockers()}
    for rammer in {profile_of(state, machine) for machine in movers}:
        for body in bodies:
            rams(rammer, body, rules)
    profiles = {unit.name: profile_of(state, unit) for unit in state.units}
    for creature in state.creatures.values():
        ground_of(state, creature)
        for unit in state.units:
            if are_enemies(creature, unit):
                blows(profiles[creature.name], profiles[unit.name], rules, False)


def _drivers(state: State, machine: Machine, crew: Iterable[Creature]) -> list[Driver]:
    return [driver_of(state, machine, each) for each in crew if each.hp and each.can_drive(machine)]
