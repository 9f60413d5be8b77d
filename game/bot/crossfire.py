"""What stopping somewhere does for our guns and for the enemy's, given who acts before whom."""

from functools import lru_cache

import numpy as np

from game.bot.fan import Fan
from game.bot.forecast import forecast
from game.bot.ground import Floats
from game.bot.profiles import Profile, blows, profile_of
from game.bot.sight import RADIUS, view
from game.bot.worth import Price, Situation, is_working, loss
from game.rules.grid import SQUARE_FEET, Box
from game.rules.units import Creature, Machine, Unit

FARTHEST = 80
"""In squares. No shot from beyond this is planned for."""

NEAREST_ENEMIES = 4

UNSURE = 0.3
"""How much a shot counts when the enemy will have moved first, nobody knows where."""

Marks = tuple[tuple[Profile, Price], ...]
"""What there is to shoot at in one place: a hull and its riders, or a creature."""


def crossfire(seen: Situation, machine: Machine, lines: Fan) -> tuple[Floats, Floats] | None:
    """For each line, the points that our crew's next shots would gain, and that the enemy's would cost."""
    state, actor = seen.state, seen.actor
    bodies = {body.name: body for body in map(state.body, seen.foes) if body is not machine}
    gaps = {name: max(lines.bounds.gap(state.box(body))) for name, body in bodies.items()}
    near = sorted((name for name in gaps if gaps[name] < RADIUS), key=gaps.__getitem__)[:NEAREST_ENEMIES]
    if not near:
        return None
    start = state.order.index(actor.name)
    wait = {name: (place - start) % len(state.order) for place, name in enumerate(state.order)}
    crew = [rider for rider in seen.crews[machine.name] if rider.side == actor.side and rider is not actor]
    ours = _marks(seen, machine)
    gain, cost = np.zeros((2, len(lines.spot)), np.float32)
    for body in map(bodies.__getitem__, near):
        theirs, box = _marks(seen, body), state.box(body)
        mover = seen.helmsman(body) if isinstance(body, Machine) and not body.is_inert else None
        moves = wait[mover.name] if mover else len(wait)
        # By [before or after it moves, ours or theirs or the helmsman's own, squares apart].
        fire = np.zeros((2, 3, FARTHEST + 1), np.float32)
        for rider in crew:
            fire[int(wait[rider.name] > moves), 0] += _volley(seen, rider, theirs)
        for foe in seen.crews[body.name] if isinstance(body, Machine) else [body]:
            if foe is not mover and seen.is_hostile(foe):
                fire[int(wait[foe.name] > moves), 1] += _volley(seen, foe, ours)
        if lines.keeps_action[0]:
            fire[0, 2] = _volley(seen, actor, theirs)
        ahead = forecast(seen, body) if mover and isinstance(body, Machine) else None
        if ahead:
            shots = _at(seen, lines, box, fire[0]) + _at(seen, lines, ahead.stops[0], fire[1])
        else:
            shots = _at(seen, lines, box, fire[0] + UNSURE * fire[1])
        np.maximum(gain, shots[0] + shots[2] * lines.keeps_action, out=gain)
        cost += shots[1]
    return gain, cost


def _at(seen: Situation, lines: Fan, box: Box, fire: Floats) -> Floats:
    if not fire.any():
        return np.zeros((len(fire), 1), np.float32)
    gaps = np.minimum(lines.ranges(box), FARTHEST)
    if not seen.chart.is_open:
        gaps = np.where(view(seen.chart, box, lines.ground.span).take(lines.spot), gaps, FARTHEST)
    return fire.take(gaps, axis=1)


def _marks(seen: Situation, body: Unit) -> Marks:
    units: list[Unit] = [body, *seen.crews.get(body.name, ())]
    return tuple((profile_of(seen.state, unit), seen.price(unit)) for unit in units)


def _volley(seen: Situation, shooter: Creature, marks: Marks) -> Floats:
    state, armed = seen.state, False
    if shooter.aboard:
        machine = state.machines[shooter.aboard]
        station = machine.design.station(shooter.place)
        armed = station is not None and is_working(machine, station)
    return _by_range(profile_of(state, shooter), armed, marks, state.rules.machines_are_objects)


@lru_cache(maxsize=1 << 12)
def _by_range(shooter: Profile, armed: bool, marks: Marks, objects: bool) -> Floats:
    """By squares apart, the worth of a creature's best attack. One on foot walks closer first."""
    assert isinstance(shooter.unit, Creature)
    walk = 0 if shooter.ride else shooter.unit.stats.speed
    single, area = np.zeros((2, FARTHEST + 1), np.float32)
    for target, price in marks:
        for blow in blows(shooter, target, objects):
            if blow.mounted and not armed:
                continue
            worth = blow.times * loss(blow.stake, target.unit.hp, price) / (1 + blow.weapon.needs_loading)
            band = np.s_[
                blow.nearest // SQUARE_FEET : min(FARTHEST, (blow.farthest + walk) // SQUARE_FEET + 1)
            ]
            if blow.weapon.area:
                area[band] += worth
            else:
                single[band] = np.maximum(single[band], worth)
    best = np.maximum(single, area)
    best[0] = best[1]
    return best
