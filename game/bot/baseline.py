"""A simple opponent to measure against: charge the nearest enemy, and shoot it.

It finds its way round walls, rams whenever it can do more damage than it takes, keeps its helm and
guns manned, and picks the shot with the most expected damage. It does not look ahead.
"""

import numpy as np

from game.bot.crew.walking import is_within, walk_towards
from game.bot.decision import CANNOT_ACT, DONE, Decision, get_up, if_allowed
from game.bot.driving.aims import CLOSING, Pursuit, Race
from game.bot.driving.rams import Contacts, contacts
from game.bot.racing_line import racing_line
from game.bot.situation import Situation
from game.bot.style import TEMPERS, Style
from game.bot.tables.candidates import Candidates, open_candidates
from game.bot.tables.driver import acting_driver
from game.bot.worth.profiles import profile_of, rams
from game.rules import referee
from game.rules.combat.stations import is_armed
from game.rules.commands import Command, Dash, Leave, Load, Take, UsePower
from game.rules.options import moves_against
from game.rules.powers.vocabulary import Timing
from game.rules.refusal import Refusal
from game.rules.space.grid import SQUARE_FEET
from game.rules.state import State
from game.rules.units.designs import HELM, PASSENGER
from game.rules.units.unit import Machine, Unit

GUN_RANGE = 60
"""Feet from its target at which an armed vehicle stops charging."""


def decide(state: State) -> Decision:
    """The next single move for whoever acts, with the same guarantees as the computer player's."""
    actor = state.actor
    if actor is None or actor.is_incapacitated:
        return CANNOT_ACT
    seen = Situation(state, actor, TEMPERS[Style.BALANCED])
    bodies = sorted((state.body(foe) for foe in seen.foes), key=lambda body: state.distance(actor, body))
    ride, nearest = seen.ride, next((body for body in bodies if body is not seen.ride), None)
    return (
        (ride and (_take_a_post(seen, ride) or (actor.is_at_helm and _drive(seen, ride, nearest))))
        or get_up(state, actor)
        or if_allowed(state, Load(), "Loads")
        or _shoot(seen, bodies)
        or (nearest and _charge_on_foot(seen, nearest))
        or DONE
    )


def _take_a_post(seen: Situation, machine: Machine) -> Decision | None:
    actor = seen.actor
    if not machine.is_inert and seen.helmsman(machine) is None and actor.can_drive(machine):
        return if_allowed(seen.state, Take(HELM), "Takes the helm")
    for station in machine.design.stations if actor.place == PASSENGER else ():
        if is_armed(machine, station.id) and (
            taking := if_allowed(seen.state, Take(station.id), "Takes a gun")
        ):
            return taking
    return None


def _drive(seen: Situation, machine: Machine, nearest: Unit | None) -> Decision | None:
    state = seen.state
    if not seen.can_drive():
        return None
    driver = acting_driver(state, machine)
    lines = open_candidates(state, machine, driver)
    met = contacts(seen, machine, lines)
    points = -0.02 * lines.fuss
    if state.zone_of(machine):
        points += Race(driver, racing_line(state, machine)).points(lines)
    elif nearest is None:
        return None
    elif ram := _ram(seen, machine, lines, met):
        return ram
    else:
        box = state.box(nearest)
        armed = not machine.is_rig and any(is_armed(machine, each.id) for each in machine.design.stations)
        if armed and is_within(seen, seen.box, box, GUN_RANGE):
            return None
        points += Pursuit(
            driver, seen.box, nearest.name, box, run_up=2 * state.rules.ram_feet_per_die
        ).points(lines)
        points -= CLOSING * 2 * (1 - driver.odds[0].take(lines.kind))
        if armed and state.feet(seen.box, box) > GUN_RANGE:
            points -= CLOSING * (lines.gaps(box) * SQUARE_FEET < GUN_RANGE / 2)
    points[met.closed if met.meets is None else met.closed | (lines.along(met.meets) > 0)] = -np.inf
    commands = lines.commands(int(points.argmax()))
    return if_allowed(state, commands[0], "Charges") if commands else None


def _ram(seen: Situation, machine: Machine, lines: Candidates, met: Contacts) -> Decision | None:
    """The ram that does the most damage beyond what it takes, allowing for the check on the way."""
    state, best, most = seen.state, 0, 0.0
    passes = acting_driver(state, machine).odds[0]
    for unit, box in state.blockers():
        manned = unit.hp and seen.crews.get(unit.name, True)
        if (
            unit is machine
            or unit.is_aloft
            or not (manned and seen.is_hostile(unit))
            or unit.name in state.turn.rammed
        ):
            continue
        stakes = rams(profile_of(state, machine), profile_of(state, unit), seen.forces.rules)
        for line in np.flatnonzero(lines.overlaps(box) & ~met.closed).tolist():
            run_ups = (state.turn.travelled + lines.feet[line]) // state.rules.ram_feet_per_die
            dealt, own = stakes[min(run_ups, len(stakes) - 1)]
            net = (dealt.damage - own.damage) * passes[lines.kind[line]]
            if net > most and own.damage < machine.hp:
                best, most = line, net
    return if_allowed(state, lines.commands(best, met.meets)[0], "Rams") if best else None


def _shoot(seen: Situation, bodies: list[Unit]) -> Decision | None:
    """At the nearest enemy that can be hurt, hull or rider, whichever takes more damage."""
    state = seen.state
    if not (seen.has_action or state.turn.attacks_left):
        return None
    free = {power.id for power in seen.actor.stats.actions if power.cost is Timing.FREE}
    for body in {body.name: body for body in bodies}.values():
        best: tuple[float, Command | None] = 0.0, None
        targets = [
            unit for unit in (body, *seen.crews.get(body.name, ())) if unit.hp and seen.is_hostile(unit)
        ]
        for command in dict.fromkeys(
            move for unit in targets for move in moves_against(state, seen.actor, unit)
        ):
            # A power that costs nothing could be used for ever.
            if isinstance(command, UsePower) and command.power in free:
                continue
            try:
                stakes = referee.odds(state, command).stakes
            except Refusal:
                continue
            damage = sum(
                each.damage * (1 if seen.is_hostile(state.unit(each.unit)) else -1) for each in stakes
            )
            if damage > best[0]:
                best = damage, command
        if best[1]:
            return Decision(best[1], f"Shoots at {body.name}")
    return None


def _charge_on_foot(seen: Situation, nearest: Unit) -> Decision | None:
    state, ride = seen.state, seen.ride
    if not seen.actor.stats.attacks:
        return None
    if ride:
        stranded = not seen.is_mobile(ride) and not is_armed(ride, seen.actor.place)
        return (
            if_allowed(state, Leave(), "Goes on foot") if stranded and not state.turn.spent.action else None
        )
    if state.turn.spent.action and seen.actor.stats.shoots and not state.turn.walked:
        return None
    walking = walk_towards(seen, state.box(nearest), SQUARE_FEET, "Charges")
    return walking or (if_allowed(state, Dash(), "Dashes") if state.turn.walked else None)
