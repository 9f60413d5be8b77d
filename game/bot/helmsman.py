"""At the helm: every line is scored at once, and the best one's first move is made."""

from typing import NamedTuple

import numpy as np

from game.bot.aims import Aim, Race, aim_for
from game.bot.contact import Contacts, contacts, ram_danger
from game.bot.crossfire import crossfire
from game.bot.decision import Decision
from game.bot.driver import KINDS, Driver, driver_of
from game.bot.fan import Fan
from game.bot.ground import Floats
from game.bot.racing_line import open_fan
from game.bot.worth import Situation
from game.rules.commands import Command, Drive, Ram, Segment
from game.rules.course import Course
from game.rules.grid import Box
from game.rules.helm import TurnKind
from game.rules.refusal import Refusal
from game.rules.state import Halt
from game.rules.units import Machine
from game.words.text import percent

PATIENCE = 12
"""Rounds over which danger comes to count for less, so that two wary sides still meet."""


class Run(NamedTuple):
    """The first move of the best line, and how that line ends."""

    decision: Decision
    end: Box
    keeps_action: bool
    rams: bool


def best_run(seen: Situation, machine: Machine) -> Run | None:
    """None if the machine cannot move, or is best left where it is."""
    state = seen.state
    if (
        machine.is_inert
        or state.turn.machine != machine.name
        or state.turn.halt not in (None, Halt.COLLISION)
    ):
        return None
    driver = driver_of(state, machine, seen.actor)
    if not _has_moves(seen, machine, driver):
        return None
    try:
        course = Course(state, seen.actor)
    except Refusal:
        return None
    aim = aim_for(seen, machine, driver)
    if aim is None:
        return None
    lines = open_fan(state, machine, driver)
    met = contacts(seen, machine, lines)
    closed = met.closed
    if (course.fuel_after(driver.top_speed) or 0) < 0:
        closed = closed | np.array([(course.fuel_after(feet) or 0) < 0 for feet in lines.feet.tolist()])
    best, dodging = _best(seen, machine, aim, lines, met._replace(closed=closed))
    if not best and met.meets is not None and not state.turn.travelled and not state.turn.halt:
        # Standing still for want of room: try again, planning round whatever is near.
        aim = aim_for(seen, machine, driver, hemmed_in=True) or aim
        best, dodging = _best(seen, machine, aim, lines, met._replace(closed=closed))
    commands = lines.commands(best, met.meets)
    if not commands:
        return None
    rams = any(isinstance(command, Ram) for command in commands)
    purpose = _ram_purpose(seen, lines, met, best) if rams else None
    purpose = purpose or ("to keep out of harm's way" if dodging else aim.purpose(lines, best))
    span = lines.ground.span
    end = Box(*lines.ground.square(int(lines.spot[best])), span, span)
    reason = f"{_deed(driver, lines, best, commands)} {purpose}"
    return Run(Decision(commands[0], reason), end, bool(lines.keeps_action[best]), rams)


def _has_moves(seen: Situation, machine: Machine, driver: Driver) -> bool:
    turn = seen.state.turn
    stage = driver.stages.at(turn.spent, turn.odd_diagonal, machine.facing.is_diagonal)
    if driver.steers_freely:
        return driver.stages.at(turn.spent, turn.odd_diagonal, False).steps > 0
    return bool(stage.steps or stage.bends)


def _best(seen: Situation, machine: Machine, aim: Aim, lines: Fan, met: Contacts) -> tuple[int, bool]:
    """The best line, and whether it is a worse way to the aim that is taken for safety."""
    driver, temper = aim.driver, seen.temper
    points = aim.points(lines)
    racing = isinstance(aim, Race) and seen.goal(machine.side).reach is not None
    if not aim.prices_mishaps:
        points = points - _mishap_costs(seen, machine, driver).take(lines.kind) - 0.02 * lines.fuss
    elif driver.steers_freely:
        points = points - 0.02 * lines.fuss
    danger: Floats | None = None
    if seen.foes:
        danger = ram_danger(seen, machine, lines)
        if fire := crossfire(seen, machine, lines):
            points = points + fire[0]
            danger = fire[1] if danger is None else danger + fire[1]
    if danger is not None:
        danger = danger * (temper.danger * max(0.0, 1 - (seen.state.round / PATIENCE) ** 2))
        if racing and isinstance(aim, Race):
            # Touching the zone ends the game, whatever was about to happen.
            home = aim.race.feet.take(lines.spot) == 0
            danger = np.where(home, -seen.price(machine).whole * (lines.kind <= 1), danger)
        points = points - danger
    if met.gain is not None and met.rest is not None:
        drives_on = driver.odds[0] + driver.odds[1]
        points = (
            points.take(met.rest)
            + met.gain * drives_on.take(lines.kind)
            - 0.01 * (met.rest != np.arange(len(points)))
        )
    points[met.closed] = -np.inf
    best = int(points.argmax())
    if danger is None:
        return best, False
    boldest = int((points + danger).argmax())
    return best, bool(danger[boldest] > danger[best] + 10 and danger[best] >= 0)


def _mishap_costs(seen: Situation, machine: Machine, driver: Driver) -> Floats:
    """By kind of turn."""
    price = seen.price(machine)
    costs = np.array([0, price.stalled, 1.5 * price.stalled, price.floored + 0.2 * price.whole], np.float32)
    by_kind: Floats = seen.temper.mishaps * costs @ driver.odds
    return by_kind


def _deed(driver: Driver, lines: Fan, line: int, commands: tuple[Command, ...]) -> str:
    kind = KINDS[lines.kind[line]]
    if kind is None:
        return "Drives straight on"
    if kind is TurnKind.FREE:
        return "Steers"
    turn = {TurnKind.CAREFUL: "careful turn", TurnKind.FAST: "Fast turn", TurnKind.DRIFT: "Drift turn"}[kind]
    if isinstance(commands[0], Drive | Ram):
        return f"Runs up to a {turn}"
    if isinstance(commands[0], Segment):
        return f"Opens the throttle for a {turn}"
    risk = 1 - driver.risks[lines.kind[line]][0]
    return f"Takes a {turn}" + (f", at {percent(risk)} risk," if risk > 1e-9 else "")


def _ram_purpose(seen: Situation, lines: Fan, met: Contacts, line: int) -> str | None:
    assert met.meets is not None
    steps = [*range(1, int(lines.fork[line]) + 1), *range(int(lines.stem[line]) + 1, line + 1)]
    span = lines.ground.span
    boxes = [
        Box(*lines.ground.square(int(lines.spot[step])), span, span) for step in steps if met.meets[step]
    ]
    hit = [
        unit for unit, box in seen.state.blockers() if unit is not seen.ride and any(map(box.overlaps, boxes))
    ]
    target = max(hit, key=lambda unit: (seen.is_hostile(unit), seen.price(unit).whole))
    if not seen.is_hostile(target) or target.name in seen.state.turn.rammed:
        return f"to force a way past {target.name}"
    return f"to ram {target.name}" if seen.ride and seen.ride.is_rig else f"to run down {target.name}"
