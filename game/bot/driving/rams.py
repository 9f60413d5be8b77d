"""Rams and slams: what each line would run into, and where the enemy could run into us."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.bot.caches import FIELDS
from game.bot.situation import Situation
from game.bot.tables.candidates import Candidates, forbidden, fresh_candidates
from game.bot.tables.driver import KINDS, Driver, driver_of
from game.bot.tables.ground import Flags, Floats, Indices, slices
from game.bot.tables.risks import mishaps_of
from game.bot.tables.sight import widened
from game.bot.worth.prices import Price, loss
from game.bot.worth.profiles import Profile, Rules, most_run_ups, profile_of, rams
from game.rules.driving.course import Meeting, meeting, spared
from game.rules.driving.helm import TurnKind
from game.rules.house_rules import HouseRules
from game.rules.powers.vocabulary import Patch
from game.rules.space.grid import SQUARE_FEET, Facing
from game.rules.units.unit import Creature, Machine, Unit

SCRUPLE = 150
"""Points against driving into a friend or a bystander, whatever harm it does."""

_FAST = KINDS.index(TurnKind.FAST)
_CHECKED = np.array([kind in (TurnKind.FAST, TurnKind.DRIFT) for kind in KINDS])


class Contacts(NamedTuple):
    """For each candidate line, with the other units on the map."""

    closed: Flags
    """The rules do not allow it."""
    meets: Flags | None = None
    """Its last step meets something."""
    gain: Floats | None = None
    """The points for all that it rams."""
    collides: Indices | None = None
    """The numbers of those that end in a collision."""


class _Losses(NamedTuple):
    """Points by each run-up travelled before a ram."""

    dealt: Floats
    suffered: Floats
    tempting: Floats
    """The most that an enemy could hope for, with that much room."""


def contacts(seen: Situation, machine: Machine, lines: Candidates) -> Contacts:
    """What the acting helmsman's lines would run into, and what that is worth."""
    state, turn = seen.state, seen.state.turn
    barred = forbidden(state, machine, lines)
    if turn.halt:
        return Contacts(barred)
    bounds = lines.bounds
    met = [
        (unit, on)
        for unit, box in seen.obstacles
        if box.overlaps(bounds) and np.count_nonzero(on := lines.overlaps(box))
    ]
    if not met:
        return Contacts(lines.along(barred) > 0 if state.tethers else barred)

    travelled = turn.travelled + lines.feet
    meets, collides = np.zeros(len(barred), bool), np.zeros(len(barred), bool)
    gains = np.zeros(len(barred), np.float32)
    for unit, on in met:
        steps = (on & lines.steps).nonzero()[0]
        meets[steps] = True
        outcome = meeting(machine, unit)
        if outcome is Meeting.COLLISION:
            collides[steps] = True
        elif outcome is Meeting.BARRED:
            barred[steps] = True
        if unit.name not in spared(state, machine):
            first = steps[~on.take(steps - 1)]
            gains[first] += ram_gains(seen, machine, unit).take(
                _count_run_ups(state.rules, travelled.take(first))
            )
    if turn.travelled < state.rules.ram_feet_per_die:
        barred |= collides & (travelled < state.rules.ram_feet_per_die)
    # A collision ends its line, so it is the one obstacle that a line may have.
    closed = lines.along(barred | collides) > (collides & ~barred)
    return Contacts(closed, meets, lines.along(gains), collides.nonzero()[0])


def _count_run_ups(rules: HouseRules, feet: Indices) -> Indices:
    return np.minimum(feet // rules.ram_feet_per_die, most_run_ups(rules))


def ram_gains(seen: Situation, machine: Machine, target: Unit) -> Floats:
    """What ramming a unit is worth to us, by each run-up travelled."""
    dealt, suffered, _ = _losses(seen, machine, target)
    harm = seen.temper.harm
    if seen.is_hostile(target):
        return seen.temper.weights.ramming * dealt - harm * suffered
    alive = isinstance(target, Creature) or bool(seen.crews[target.name])
    return (dealt + suffered + np.float32(SCRUPLE if alive else 0)) * np.float32(-harm)


def ram_danger(seen: Situation, machine: Machine, lines: Candidates) -> Floats | None:
    """For each line, the most that an enemy could gain by ramming us where it ends."""
    state, danger = seen.state, None
    for enemy in state.machines.values():
        helmsman = None if enemy is machine or enemy.is_inert else seen.helmsman(enemy)
        if helmsman is None or not seen.is_hostile(helmsman) or not helmsman.can_drive(enemy):
            continue
        if state.loses_helm_turn(enemy) or meeting(enemy, machine) is Meeting.BARRED:
            continue
        if lines.bounds.steps_to(enemy.box) * SQUARE_FEET > enemy.design.speed * (3 if enemy.is_rig else 1):
            continue
        worst = _losses(seen, enemy, machine).tempting
        if not worst[-1]:
            continue
        # One that has sat still for rounds is either no threat, or will not be drawn out by waiting.
        if (still := state.round - enemy.moved_round - 2) > 0:
            worst = worst * 0.5**still
        if enemy.is_rig:
            driver = driver_of(state, enemy, helmsman)
            spot, patches = driver.ground.spot(enemy.at), state.board.patches
            run_ups = _run_ups(driver, spot, enemy.facing, lines.ground.span, patches, seen.forces.rules)
            harm = worst.take(run_ups.take(lines.spot, axis=1))
            threat = np.maximum(harm[0], (1 - sum(driver.risks[_FAST][2:])) * harm[1])
        else:
            threat = worst[0] * (lines.gaps(enemy.box) * SQUARE_FEET <= enemy.design.speed)
        danger = threat if danger is None else danger + threat
    return danger


def _losses(seen: Situation, rammer: Machine, target: Unit) -> _Losses:
    state, rules, prices = seen.state, seen.forces.rules, seen.forces.prices
    profiles = profile_of(state, rammer), profile_of(state, target)
    return _priced(*profiles, rules, rammer.hp, prices[rammer.name], target.hp, prices[target.name])


@lru_cache(maxsize=1 << 11)
def _priced(
    rammer: Profile, target: Profile, rules: Rules, own_hp: int, own: Price, hp: int, price: Price
) -> _Losses:
    stakes = rams(rammer, target, rules)
    dealt = np.array([loss(stake, hp, price) for stake, _ in stakes], np.float32)
    suffered = np.array([loss(stake, own_hp, own) for _, stake in stakes], np.float32)
    # The longest run is not always the best, and the enemy may not mind its own paint.
    return _Losses(dealt, suffered, np.maximum.accumulate(np.maximum(dealt - 0.6 * suffered, 0)))


@FIELDS.keeps
def _run_ups(
    driver: Driver, spot: int, facing: Facing, span: int, patches: tuple[Patch, ...], rules: Rules
) -> NDArray[np.uint8]:
    """By a footprint's spot, a rig's longest run-up at it: without a check, and with one."""
    ground, lines = driver.ground, fresh_candidates(driver, spot, facing, patches)
    dice = np.zeros(2 * ground.spots, np.uint8)
    run_ups = _count_run_ups(rules.value, lines.feet).astype(np.uint8) * lines.steps
    is_checked = mishaps_of(lines, driver)[0] < 1 if lines.slips else _CHECKED.take(lines.kind)
    np.maximum.at(dice, lines.spot + ground.spots * is_checked, run_ups)
    near = dice.reshape(2, ground.height, ground.width)[:, *slices(lines.bounds.approaches(span))]
    near[:] = widened(near, ground.span - 1, span - 1)
    return dice.reshape(2, -1)
