"""What stopping somewhere does for our guns and for the enemy's, given who acts before whom."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from game.bot.caches import CANDIDATES, by_identity
from game.bot.driving.forecast import forecast
from game.bot.situation import Situation
from game.bot.tables.candidates import RANGES, Candidates
from game.bot.tables.ground import Flags, Floats, Indices
from game.bot.tables.sight import RADIUS, view
from game.bot.worth.goals import BLIND_SORTIE, SORTIE, is_holding_out, sortie_feet
from game.bot.worth.prices import Forces, Price, loss
from game.bot.worth.profiles import Blow, Profile, Rules, blows, casts, profile_of, seated
from game.bot.worth.reserves import is_limited
from game.rules.combat.stations import is_armed
from game.rules.options import is_harmful
from game.rules.powers.vocabulary import Patch, Power
from game.rules.space.grid import SQUARE_FEET, Box
from game.rules.units.designs import PASSENGER
from game.rules.units.stats import Condition
from game.rules.units.unit import Creature, Machine, Unit, are_enemies
from game.rules.values import replace

FARTHEST = RANGES - 1
"""In squares. No shot from beyond this is planned for."""

NEAREST_ENEMIES = 4

HIDDEN = FARTHEST + 1

_UNSURE = np.repeat(np.array([0.7, 0.55], np.float32), HIDDEN)
"""How much a shot counts when the enemy will have moved first, from in sight and from out of it."""

_SORTIES = np.repeat(np.array([SORTIE, BLIND_SORTIE], np.float32), HIDDEN)

ENGAGED = 8
"""Squares to which a fighting enemy is expected to close."""

LONE_DODGE = 0.3

_OURS, _THEIRS = slice(0, 4, 2), slice(1, 4, 2)
"""The rows of an `_Exchange`."""

Marks = tuple[tuple[Profile, Price], ...]
"""What there is to shoot at in one place: a hull and its riders, or a creature."""


class _Exchange(NamedTuple):
    """Points by [our crew's or the enemy's or the helmsman's own or what its Dodge saves, squares apart].

    Out of sight is `HIDDEN` squares more.
    """

    early: Floats
    """Shots taken before the enemy moves."""
    late: Floats
    """Shots taken after it, by the range from where it stops."""
    closing: Floats
    """All the shots, if it comes at us."""


def crossfire(seen: Situation, machine: Machine, lines: Candidates) -> tuple[Floats, Floats] | None:
    """For each line, the points that our crew's next shots would gain, and that the enemy's would cost."""
    bounds, total = lines.bounds, None
    for body, box in _near(seen, bounds):
        exchange = _exchange(seen, body)
        veils = [each for each in seen.state.board.veils if each.touches(bounds.joined(box))]
        ahead = forecast(seen, body) if isinstance(body, Machine) else None
        if ahead:
            shots = _at(lines, box, exchange.early, veils) + _at(lines, ahead.stops[0], exchange.late, veils)
        else:
            still = seen.state.loses_helm_turn(body)
            fire = exchange.early + exchange.late if still else exchange.closing
            is_overhead = body.is_aloft and not seen.state.board.roofed
            shots = fire.take(lines.ranges(box), axis=1) if is_overhead else _at(lines, box, fire, veils)
        shots[_OURS] *= seen.temper.weights.shots * seen.frailty(body)
        if total is None:
            total = shots
        else:
            # A gun has one target, but every enemy can shoot at us.
            np.maximum(total[_OURS], shots[_OURS], out=total[_OURS])
            total[_THEIRS] += shots[_THEIRS]
    if total is None:
        return None
    action = np.maximum(total[2], total[3] * _dodging(seen))
    return total[0] + action * lines.keeps_action, total[1] * (
        seen.fears.fire * _share(seen) * seen.frailty(machine)
    )


def dodge_worth(seen: Situation, at: Box) -> float:
    """What a helmsman who stops there gains by a Dodge, in the points of a shot."""
    saved = 0.0
    for body, box in _near(seen, at):
        apart = min(FARTHEST, seen.state.feet(at, box) // SQUARE_FEET)
        savings = _exchange(seen, body).closing[3]
        if savings[apart]:
            saved += savings.item(apart if seen.chart_to(body).sees(at, box) else apart + HIDDEN)
    return saved and saved * _dodging(seen)


def _dodging(seen: Situation) -> float:
    """To last longer is no use unless its machine is getting somewhere meanwhile, or others are fighting."""
    crew = seen.crews[seen.actor.aboard or ""]
    is_alone = len(crew) == 1 and not (seen.is_racing(seen.side) or is_holding_out(seen.state, seen.actor))
    weight = (
        seen.temper.weights.dodging * _share(seen) * min(1.0, seen.temper.danger) * seen.frailty(seen.actor)
    )
    return weight * LONE_DODGE if is_alone else weight


def _share(seen: Situation) -> float:
    """Whatever does not shoot at this machine will shoot at another of ours."""
    ours = sum(seen.state.machines[name].side == seen.side for name in seen.forces.mobile)
    return float(max(1, ours) ** -seen.temper.weights.sharing)


def _near(seen: Situation, bounds: Box) -> list[tuple[Unit, Box]]:
    near = [(body, box) for body, box in seen.enemies if bounds.steps_to(box) < RADIUS]
    if len(near) > NEAREST_ENEMIES:
        return sorted(near, key=lambda enemy: seen.box.steps_to(enemy[1]))[:NEAREST_ENEMIES]
    return near


def _at(lines: Candidates, box: Box, fire: Floats, veils: list[Patch]) -> Floats:
    apart = squares_apart(lines, box)
    for veil in veils:
        apart = np.where(_is_behind(lines, box, veil.bounds), apart % HIDDEN + HIDDEN, apart)
    return fire.take(apart, axis=1)


def _is_behind(lines: Candidates, eye: Box, screen: Box) -> Flags:
    """Which lines end where the straight way from a unit passes through a box."""
    enters, leaves = np.zeros(len(lines.spot)), np.ones(len(lines.spot))
    for ends, start, near, breadth in zip(lines.xy, eye.centre, screen[:2], screen[2:], strict=True):
        # A hair's breadth keeps it from dividing by 0.
        run = ends + (lines.ground.span / 2 - start + 1e-6)
        first, second = (near - start) / run, (near + breadth - start) / run
        enters, leaves = (
            np.maximum(enters, np.minimum(first, second)),
            np.minimum(leaves, np.maximum(first, second)),
        )
    behind: Flags = (enters < leaves) & (lines.gaps(eye) > 1)
    return behind


@CANDIDATES.keeps
def squares_apart(lines: Candidates, box: Box) -> Indices:
    """For each line, its range from a box as an `_Exchange` counts it."""
    gaps, chart = lines.ranges(box), lines.ground.chart
    if not chart.is_open:
        gaps += ~view(chart, box, lines.ground.span).take(lines.spot) * np.int16(HIDDEN)
    return gaps.astype(np.intp)


def _exchange(seen: Situation, enemy: Unit) -> _Exchange:
    forces, order, helmsman = seen.forces, seen.state.order, seen.actor.name
    mover = seen.helmsman(enemy) if isinstance(enemy, Machine) and seen.is_mobile(enemy) else None
    if mover is None:
        return _exchanged(forces, helmsman, enemy.name, None, ())
    now, moves = order.index(helmsman), order.index(mover.name)
    after = order[moves:now] if moves < now else order[moves:] + order[:now]
    # Games differ in their order far more often than in who of these two crews is late.
    riders = (*seen.crews[seen.actor.aboard or ""], *seen.crews[enemy.name])
    slow = tuple([rider.name for rider in riders if rider.name in after])
    return _exchanged(forces, helmsman, enemy.name, mover.name, slow)


@lru_cache(maxsize=1 << 10)
def _exchanged(
    forces: Forces, helmsman: str, enemy: str, mover: str | None, slow: tuple[str, ...]
) -> _Exchange:
    """`mover` drives the enemy, and the `slow` shoot only once it has."""
    state = forces.state
    actor, body = state.creatures[helmsman], state.unit(enemy)
    machine = state.body(actor)
    foes = forces.crews[enemy] if isinstance(body, Machine) else [body]

    early, late = np.zeros((2, 4, 2 * HIDDEN), np.float32)
    for rider in forces.crews[machine.name]:
        if rider.side == actor.side:
            fire = late if rider.name in slow else early
            fire[2 if rider is actor else 0, :HIDDEN] += volley(forces, rider.name, enemy)
    for foe in foes:
        if foe.name != mover and are_enemies(foe, actor):
            fire = late if foe.name in slow else early
            shot = volley(forces, foe.name, machine.name)
            fire[1, :HIDDEN] += shot
            fire[3, :HIDDEN] += shot - volley(forces, foe.name, machine.name, dodger=helmsman)
    speed = body.design.speed * (2 if body.is_rig else 1) if isinstance(body, Machine) else 0
    closed = _after_closing(speed)
    closing = early + late.take(closed, axis=1) * _UNSURE
    if speed:
        # A gunner with nothing in sight holds its shot for the enemy's coming.
        closing[0, HIDDEN:] += (early[0].take(closed) * _UNSURE)[HIDDEN:]
    if isinstance(machine, Machine) and (feet := sortie_feet(state, machine)):
        held = early[0] + late[0]
        darting_in, stepping_back = held.take(_after_closing(feet)) * _SORTIES, SORTIE * np.roll(held, -1)
        closing[0] = np.max([closing[0], darting_in, stepping_back], axis=0)
    return _Exchange(early, late, closing)


def _after_closing(speed: int) -> Indices:
    """For each range in an `_Exchange`, the range in sight once the enemy has closed by so many feet."""
    apart = np.arange(HIDDEN)
    after = np.maximum(apart - speed // SQUARE_FEET, np.minimum(apart, ENGAGED))
    after[FARTHEST] = FARTHEST
    return np.tile(after, 2)


def volley(forces: Forces, shooter: str, target: str, dodger: str | None = None) -> Floats:
    """By squares apart, the points for a creature's best attack on a unit or its riders."""
    state = forces.state
    profile, machine = as_a_shooter(forces, shooter), state.ride(state.creatures[shooter])
    assert isinstance(profile.unit, Creature)
    armed = machine is not None and is_armed(machine, profile.unit.place)
    units = [state.unit(target), *forces.crews.get(target, ())]
    units = [_ducked(unit) if unit.name == dodger else unit for unit in units]
    marks = tuple((profile_of(state, unit), forces.prices[unit.name]) for unit in units)
    return _by_range(profile, armed, marks, forces.rules)


def as_a_shooter(forces: Forces, name: str) -> Profile:
    """A creature, at the place from which it will next shoot."""
    state, creature = forces.state, forces.state.creatures[name]
    if machine := state.ride(creature):
        return seated(creature, machine, _place_to_shoot_from(forces, machine, creature))
    return profile_of(state, creature)


def _place_to_shoot_from(forces: Forces, machine: Machine, rider: Creature) -> str:
    """A vehicle's first passenger will take a gun that is free."""
    crew = forces.crews[machine.name]
    inside = (each for each in crew if each.place == PASSENGER)
    if machine.is_rig or next(inside, None) is not rider:
        return rider.place
    held = {each.place for each in crew}
    free = (each.id for each in machine.design.stations if each.id not in held)
    return next((place for place in free if is_armed(machine, place)), rider.place)


@by_identity(256)
def _ducked(unit: Unit) -> Unit:
    return replace(unit, conditions=unit.conditions | {Condition.DODGING})


@lru_cache(maxsize=1 << 11)
def _by_range(shooter: Profile, armed: bool, marks: Marks, rules: Rules) -> Floats:
    """By squares apart, the worth of a creature's best attack. One on foot walks closer first."""
    assert isinstance(shooter.unit, Creature)
    walk = 0 if shooter.ride else shooter.unit.speed
    single, area = np.zeros((2, FARTHEST + 1), np.float32)
    for target, price in marks:
        for blow in blows(shooter, target, rules):
            if blow.mounted and not armed:
                continue
            worth = (
                blow.times * loss(blow.stake, target.unit.hp, price) / (2 if blow.weapon.needs_loading else 1)
            )
            band = _band(blow, walk)
            if blow.weapon.area:
                area[band] += worth
            else:
                single[band] = np.maximum(single[band], worth)
    best = np.maximum(single, area)
    for power in filter(is_harmful, shooter.unit.stats.actions):
        best = np.maximum(best, _power_by_range(shooter, power, marks, rules, walk))
    best[0] = best[1]
    return best


def _power_by_range(user: Profile, power: Power, marks: Marks, rules: Rules, walk: int) -> Floats:
    """One that runs out may have, so it counts for half."""
    worths = np.zeros((len(marks), FARTHEST + 1), np.float32)
    for row, (target, price) in zip(worths, marks, strict=True):
        for blow in casts(user, target, power, power.level, rules, False):
            band = _band(blow, walk)
            row[band] = np.maximum(row[band], blow.times * loss(blow.stake, target.unit.hp, price))
    whole: Floats = worths.sum(axis=0) if power.area else worths.max(axis=0)
    return whole * np.float32(0.5 if is_limited(power) else 1)


def _band(blow: Blow, walk: int) -> slice:
    return slice(blow.nearest // SQUARE_FEET, min(FARTHEST, (blow.farthest + walk) // SQUARE_FEET + 1))
