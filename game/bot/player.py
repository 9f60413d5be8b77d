"""The computer player's two entry points."""

from game.bot import approach
from game.bot.aboard import decide_aboard
from game.bot.decision import Decision
from game.bot.driver import driver_of
from game.bot.forecast import destination
from game.bot.ground import ground_of
from game.bot.on_foot import decide_on_foot
from game.bot.profiles import blows, profile_of, rams
from game.bot.racing_line import racing_line
from game.bot.situation import Situation
from game.bot.style import TEMPERS, Style
from game.rules.commands import End
from game.rules.designs import Kind
from game.rules.state import State
from game.rules.units import are_enemies


def decide(state: State, style: Style = Style.BALANCED) -> Decision:
    """The next single move for whoever acts, in a game that is not over.

    It depends on the state and the style alone. The rules allow it, and a run of them ends the turn.
    """
    actor = state.actor
    if actor is None or actor.is_helpless:
        return Decision(End(), "Cannot act")
    seen = Situation(state, actor, TEMPERS[style])
    return decide_aboard(seen, seen.ride) if seen.ride else decide_on_foot(seen)


def prepare(state: State) -> None:
    """Solve and cache the racing lines and odds that this game will want, so that no decision has to."""
    movers = [machine for machine in state.machines.values() if machine.design.kind is not Kind.SIEGE_WEAPON]
    zones = {
        zone
        for machine in movers
        if (side := state.side(machine.side))
        and (side.goal.reach or side.goal.lead is not None or (side.goal.survive and not side.goal.disable))
        and (zone := destination(state, machine))
    }
    for machine in movers:
        for rider in state.riders(machine):
            if rider.hp and rider.can_drive(machine):
                approach.warm(driver_of(state, machine, rider))
                for zone in zones:
                    racing_line(state, machine, zone, rider)
    bodies = {profile_of(state, unit) for unit, _ in state.blockers()}
    for rammer in {profile_of(state, machine) for machine in movers}:
        for body in bodies:
            rams(rammer, body, state.rules)
    profiles = {unit.name: profile_of(state, unit) for unit in state.units}
    for creature in state.creatures.values():
        ground_of(state, creature)
        for unit in state.units:
            if are_enemies(creature, unit):
                blows(profiles[creature.name], profiles[unit.name], state.rules.machines_are_objects, False)
