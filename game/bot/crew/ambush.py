"""Ready: holding a shot for an enemy that will pass nearer than it now is."""

from collections.abc import Iterator
from typing import NamedTuple

from game.bot.crew.gunnery import priced_blows, ready_gun
from game.bot.decision import Decision, Proposal, plan_for
from game.bot.driving.forecast import Forecast, forecast
from game.bot.situation import Situation
from game.bot.worth.goals import BLIND_SORTIE, SORTIE, is_holding_out, sortie_feet
from game.bot.worth.prices import loss
from game.bot.worth.profiles import casts
from game.bot.worth.reserves import is_limited
from game.rules.commands import Ready
from game.rules.options import is_harmful
from game.rules.powers.readying import is_readiable
from game.rules.powers.vocabulary import Means, Readied
from game.rules.space.grid import SQUARE_FEET, Box
from game.rules.units.unit import Machine, Unit

ON_ITS_LINE, ON_THE_HUNT, ROUND_A_CORNER = 0.8, 0.5, 0.1
"""The chance that it comes as near as expected, by a runner's line, or by chasing in sight or out of it."""

SORTIES_END = 30
"""The feet from its target at which a vehicle that darts in turns back."""

ALONGSIDE = 15
"""The feet to which a chasing machine is expected to close."""

SIGHT_LINES = 3

CLEAR_OF_A_BLAST = 60
"""In feet."""


class _HeldShot(NamedTuple):
    nearest: int
    """The feet from which it is worth so much, as far as those that it is readied for."""
    worth: float
    readied: Readied


def best_ready(seen: Situation, to_beat: float) -> Proposal | None:
    """None unless it promises clearly more than so many points."""
    state, actor = seen.state, seen.actor
    if not (seen.has_action and state.machines and actor.can_react) or actor.readied:
        return None
    # It takes the action from a Dodge, and the reaction from anything else.
    floor = to_beat + (1.5 if actor.stats.reactions else 0.5)
    options = [each for body, box in seen.enemies for each in _options(seen, body, box, floor)]
    for worth, readied in sorted(options, key=lambda each: -each[0]):
        if worth <= floor:
            break
        if plan := plan_for(state, Ready(readied)):
            reason = f"Waits for {readied.target} to come within {readied.feet} ft"
            return Proposal(worth, Decision(Ready(readied), reason, plan))
    return None


def _options(seen: Situation, body: Unit, box: Box, floor: float) -> Iterator[tuple[float, Readied]]:
    """The shots to hold for a unit or its riders. Where it will pass is worked out only if any could do."""
    can_dart = seen.ride and sortie_feet(seen.state, seen.ride)
    most = max(seen.temper.weights.readying * ON_ITS_LINE, SORTIE if can_dart else 0)
    shots = [
        shot
        for target in (body, *seen.crews.get(body.name, ()))
        if target.name in seen.hostile
        for shot in _held_shots(seen, target)
        if most * shot.worth > floor
    ]
    for feet, share in (*_passes(seen, body, box), *_sorties(seen, body, box)) if shots else ():
        for nearest, worth, readied in shots:
            if nearest <= feet <= readied.feet:
                yield share * worth, readied


def _passes(seen: Situation, body: Unit, box: Box) -> Iterator[tuple[int, float]]:
    """How near an enemy may come before the actor's next turn, with what a shot then counts for."""
    state, ours, theirs = seen.state, _run(seen, seen.ride), _run(seen, body)
    readying = seen.temper.weights.readying
    pairs = [(seen.box, each) for each in (*theirs.path, theirs.stops[0])] if theirs else []
    pairs += [(each, box) for each in (*ours.path, ours.stops[0])] if ours else []
    for here, there in sorted(pairs, key=lambda pair: pair[0].steps_to(pair[1]))[:SIGHT_LINES]:
        if seen.chart_to(body).sees(here, there):
            yield state.feet(here, there), readying * ON_ITS_LINE
            break
    if closing := _closing(seen, seen.ride) + _closing(seen, body):
        here, there = ours.stops[0] if ours else seen.box, theirs.stops[0] if theirs else box
        feet = max(SQUARE_FEET if body.is_aloft else ALONGSIDE, state.feet(here, there) - closing)
        yield feet, readying * (ON_THE_HUNT if seen.chart_to(body).sees(here, there) else ROUND_A_CORNER)


def _sorties(seen: Situation, body: Unit, box: Box) -> Iterator[tuple[int, float]]:
    """How near the actor's own driver would take it for a held shot, with what that counts for."""
    state, ride = seen.state, seen.ride
    driver = ride and seen.helmsman(ride)
    if not (ride and driver and driver is not seen.actor and seen.is_friendly(driver)):
        return
    feet, darts = state.feet(seen.box, box), sortie_feet(state, ride)
    if not (darts and ride.can_steer and seen.is_mobile(ride)) or state.loses_helm_turn(ride):
        return
    if not seen.chart_to(body).sees(seen.box, box):
        yield max(SORTIES_END, feet - darts), BLIND_SORTIE
    elif feet > SORTIES_END:
        yield max(SORTIES_END, feet - darts), SORTIE
    elif (gun := ready_gun(seen)) and feet <= gun.awkward_within:
        # It is too near for the gun, and a step back sets the shot off.
        yield feet + SQUARE_FEET, SORTIE


def _run(seen: Situation, body: Unit | None) -> Forecast | None:
    return (
        forecast(seen, body) if isinstance(body, Machine) and not seen.state.loses_helm_turn(body) else None
    )


def _closing(seen: Situation, body: Unit | None) -> int:
    """The feet that it can be expected to come at its enemy in a round."""
    if body is None or is_holding_out(seen.state, body):
        return 0
    if not isinstance(body, Machine):
        return body.speed if body.is_aloft else 0
    is_coming = seen.is_mobile(body) and not (seen.state.loses_helm_turn(body) or seen.is_racing(body.side))
    is_parked = body.moved_round < seen.state.round - 2
    return body.design.speed * (2 if body.is_rig else 1) if is_coming and not is_parked else 0


def _held_shots(seen: Situation, target: Unit) -> Iterator[_HeldShot]:
    """One shot each. No slot is staked on it."""
    actor, user, name = seen.actor, seen.profile(seen.actor), target.name
    for nearest, farthest, worth, blow in priced_blows(seen, user, target, False):
        if blow.weapon.area:
            if blow.mounted and ready_gun(seen) and _stands_apart(seen, target):
                # A held blast falls on its target's middle, which must be in range.
                within = farthest - SQUARE_FEET * (target.size.span // 2)
                yield _HeldShot(
                    nearest, worth + _on_its_crew(seen, target), Readied(within, name, Means.FIRE)
                )
        elif not blow.mounted:
            yield _HeldShot(
                nearest, worth / blow.times, Readied(farthest, name, Means.ATTACK, blow.weapon.name)
            )
        elif ready_gun(seen):
            yield _HeldShot(nearest, worth, Readied(farthest, name, Means.FIRE))
    for power in actor.stats.actions:
        if power.area or is_limited(power) or not (is_harmful(power) and is_readiable(power)):
            continue
        if power.is_a_spell and actor.concentration:
            continue
        for blow in casts(user, seen.profile(target), power, power.level, seen.forces.rules, False):
            worth = blow.times * loss(blow.stake, target.hp, seen.price(target))
            yield _HeldShot(blow.nearest, worth, Readied(blow.farthest, name, Means.POWER, power.id))


def _stands_apart(seen: Situation, target: Unit) -> bool:
    """Whether it is on the ground, with no friend so near that a held blast might catch them too."""
    state = seen.state
    friends = (each for each in state.creatures.values() if seen.is_friendly(each))
    return not target.aboard and all(state.distance(each, target) > CLEAR_OF_A_BLAST for each in friends)


def _on_its_crew(seen: Situation, target: Unit) -> float:
    user = seen.profile(seen.actor)
    return sum(
        max((worth for *_, worth, blow in priced_blows(seen, user, rider, False) if blow.mounted), default=0)
        for rider in seen.crews.get(target.name, ())
    )
