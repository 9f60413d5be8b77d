"""Choosing a line: ground gained, rams, risk and crossfire, scored for every line at once."""

from typing import NamedTuple

import numpy as np

from game.bot.caches import CANDIDATES, by_count
from game.bot.driving.aims import TO_THE_FINISH, Aim, Pursuit, Race, aim_for
from game.bot.driving.crossfire import crossfire
from game.bot.driving.leads import for_the_lead
from game.bot.driving.rams import Contacts, contacts, ram_danger
from game.bot.driving.sorties import for_held_shots
from game.bot.situation import Situation
from game.bot.tables.candidates import Candidates, open_candidates
from game.bot.tables.driver import KINDS, acting_driver
from game.bot.tables.ground import Floats
from game.bot.tables.risks import malfunctions_of, mishaps_of
from game.bot.worth.prices import DECISIVE, Price, malfunction_price
from game.rules.commands import Command, Ram
from game.rules.driving.course import spared
from game.rules.driving.helm import TurnKind
from game.rules.space.grid import FACINGS, Box, Facing
from game.rules.units.unit import Machine

ALARM = 25
"""Points of danger avoided that make safety the reason for a line."""

_WHIMS = (np.sin(np.arange(251) ** 2 * 12.9898) * 43758.5453 % 1).astype(np.float32)
"""Numbers from 0 to 1, in no order."""

WORTH_MOVING = 0.3
"""Points that a vehicle's leg must gain."""


class ChosenLine(NamedTuple):
    """The line that was chosen, and how it ends."""

    commands: tuple[Command, ...]
    run_up: int
    """Feet before the turn, or with no turn all of them."""
    turn: TurnKind | None
    risk: float
    end: Box
    facing: Facing
    keeps_action: bool
    rams: bool
    purpose: str


def choose_line(seen: Situation, machine: Machine) -> ChosenLine | None:
    """The best way to drive from this instant. None if the machine cannot, or is best left where it is."""
    state, turn = seen.state, seen.state.turn
    if not seen.can_drive():
        return None
    driver = acting_driver(state, machine)
    lines = open_candidates(state, machine, driver)
    met = contacts(seen, machine, lines)
    is_stuck = np.count_nonzero(met.closed[1:]) == len(lines.spot) - 1
    if is_stuck or (aim := aim_for(seen, machine, driver)) is None:
        return None
    line, dodges = _best(seen, machine, aim, lines, met)
    if not line and met.meets is not None and not turn.travelled and not turn.halt:
        # It may be standing still only for want of room.
        other = aim_for(seen, machine, driver, hemmed_in=True)
        if other and other != aim:
            aim, (line, dodges) = other, _best(seen, machine, other, lines, met)
    commands = lines.commands(line, met.meets)
    if not commands:
        return None
    rams, kind = any(isinstance(command, Ram) for command in commands), lines.kind.item(line)
    safety = "to keep out of harm's way"
    return ChosenLine(
        commands,
        lines.feet.item(lines.fork.item(line) if kind else line),
        KINDS[kind],
        1 - mishaps_of(lines, driver).item(0, line) if lines.slips else 1 - driver.risks[kind][0],
        lines.box(line),
        FACINGS[lines.facing[line]],
        bool(lines.keeps_action[line]),
        rams,
        _ram_purpose(seen, lines, met, line) if rams else safety if dodges else aim.purpose(lines, line),
    )


def _best(seen: Situation, machine: Machine, aim: Aim, lines: Candidates, met: Contacts) -> tuple[int, bool]:
    """The best line, and whether it is a worse way to the aim that is taken for safety."""
    driver = aim.driver
    points = progress(lines, aim, seen.price(machine), seen.fears.mishaps)
    if seen.temper.whim:
        points = points + seen.temper.whim * _whims(lines, seen.temper.fancy, machine.is_rig)
    if (stale := seen.state.round - seen.patience) > 0 and isinstance(aim, Pursuit):
        restless = min(ALARM, seen.temper.weights.restless * (5 + stale))
        points = points + restless * _whims(lines, seen.state.round // 2, machine.is_rig)
    if (decisive := for_the_lead(seen, lines)) is not None:
        points = points + decisive
    if (held := for_held_shots(seen, machine, lines, met.closed)) is not None:
        points = points + held
    danger = ram_danger(seen, machine, lines) if seen.fears.rams else None
    if danger is not None:
        danger = danger * seen.fears.rams
    if fire := crossfire(seen, machine, lines):
        points = points + fire[0]
        danger = fire[1] if danger is None else danger + fire[1]
    if danger is not None:
        points = points - danger
        if isinstance(aim, Race) and aim.why == TO_THE_FINISH:
            # Touching the zone ends the game, whatever was about to happen.
            home = aim.race.feet.take(lines.spot) == 0
            if np.count_nonzero(home):
                points = points + home * (danger + DECISIVE * (mishaps_of(lines, driver)[0] == 1))
    if met.gain is not None and met.collides is not None:
        # A collision leaves the rig where the line before it ends.
        points = points.copy()
        points[met.collides] = points[met.collides - 1] - 0.01
        points += met.gain * mishaps_of(lines, driver)[:2].sum(axis=0)
    points = np.where(met.closed, -np.inf, points)
    best = int(points.argmax())
    return best, danger is not None and bool(danger[(points + danger).argmax()] > danger[best] + ALARM)


def _whims(lines: Candidates, fancy: int, minds_facing: bool) -> Floats:
    """The same for neighbouring squares, and for each move of a turn."""
    x, y = lines.xy
    place = x.astype(np.intp) // 4 * 17 + y // 4 * 59 + 101 * fancy
    whims: Floats = _WHIMS.take(place + 31 * lines.facing if minds_facing else place, mode="wrap")
    return whims


def progress(lines: Candidates, aim: Aim, price: Price, wariness: float = 1.0) -> Floats:
    """Each line's points with nobody in the way."""
    is_priced = not lines.slips if aim.driver.steers_freely else aim.prices_mishaps
    return _progress(lines, aim, None if is_priced else price, wariness)


@CANDIDATES.keeps
def _progress(lines: Candidates, aim: Aim, price: Price | None, wariness: float) -> Floats:
    """Games repeat themselves, so these are often asked again."""
    points = aim.points(lines)
    if aim.driver.steers_freely:
        if price:
            # It has no slow way over a hazard, so no risk may keep it from the only road.
            risk = wariness * malfunction_price(price) * malfunctions_of(lines, aim.driver)
            points = points - np.minimum(risk, np.maximum(points - points[0], 0) / 2 + WORTH_MOVING)
        points = points - WORTH_MOVING * (lines.kind + lines.feet > 0) - 0.01 * (lines.facing & 1)
    elif price:
        points = points - _mishap_costs(price, wariness) @ mishaps_of(lines, aim.driver) - 0.02 * lines.fuss
    return points


@by_count(256)
def _mishap_costs(price: Price, wariness: float) -> Floats:
    costs = [0, price.wobbled, price.wobbled + price.stalled / 2, price.floored + 0.2 * price.whole]
    return np.array(costs, np.float32) * np.float32(wariness)


def _ram_purpose(seen: Situation, lines: Candidates, met: Contacts, line: int) -> str:
    assert met.meets is not None and seen.ride
    boxes = [lines.box(step) for step in lines.steps_of(line) if met.meets[step]]
    hit = [unit for unit, box in seen.obstacles if any(map(box.overlaps, boxes))]
    target = max(hit, key=lambda unit: (seen.is_hostile(unit), seen.price(unit).whole))
    if not seen.is_hostile(target) or target.name in spared(seen.state, seen.ride):
        return f"to force a way past {target.name}"
    return f"to ram {target.name}" if seen.ride.is_rig else f"to run down {target.name}"
