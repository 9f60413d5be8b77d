"""Choosing what to attack, and with what."""

from collections.abc import Iterator
from functools import lru_cache
from operator import itemgetter

from game.bot.crew.blasts import best_blast
from game.bot.decision import Decision, Proposal, plan_for
from game.bot.situation import Situation
from game.bot.worth.prices import Price, loss
from game.bot.worth.profiles import Blow, Profile, Rules, blows, profile_of, seated
from game.rules import referee
from game.rules.combat.attacks import AttackPlan
from game.rules.combat.stations import FirePlan, is_armed, ready_weapon
from game.rules.commands import Attack, Dodge, Fire, Load
from game.rules.powers.vocabulary import When
from game.rules.refusal import Refusal
from game.rules.resolution import Plan
from game.rules.rolls.odds import chance
from game.rules.space.grid import SQUARE_FEET, Box
from game.rules.turns.multiattack import is_prepaid
from game.rules.units.crew import hatch_check, is_full, is_shut_out
from game.rules.units.designs import CLINGING, PASSENGER
from game.rules.units.stat_block import Weapon
from game.rules.units.unit import Machine, Unit
from game.words.text import percent

_WITH_AN_ALLY = When.OPENING, When.ALLY_NEAR
_percent = lru_cache(maxsize=512)(percent)

Prospect = tuple[float, Blow, Unit]
"""A blow's worth in the open, which cover can only lessen; the blow; and its target."""


def best_attack(seen: Situation) -> Proposal | None:
    """The best use of a weapon now, the station's or the creature's own."""
    state, actor, turn = seen.state, seen.actor, seen.state.turn
    if not (seen.has_action or turn.attacks_left):
        return None
    gun = ready_gun(seen)
    best = _best_shot(seen, gun is not None and not gun.area)
    if gun and gun.area:
        blast = best_blast(seen, gun)
        if blast and gun.overheats and _should_cool(seen, blast):
            return best or Proposal(0.1, Decision(Dodge(), f"Lets the {gun.name} cool"))
        if blast and (best is None or blast.worth > best.worth):
            return blast
    elif gun is None and seen.ride and seen.has_action:
        station = seen.ride.design.station(actor.place)
        weapon = station.weapon if station else None
        if weapon and weapon.needs_loading and seen.foes and not referee.refusal(state, Load()):
            # Loading is half the work of the next shot, wherever the enemy is by then.
            worth = _loaded_worth(seen) / 2 + 0.5
            if best is None or worth > best.worth:
                return Proposal(worth, Decision(Load(), f"Loads the {weapon.name}"))
    return best


def ready_gun(seen: Situation) -> Weapon | None:
    """The station's weapon, if it can be fired now."""
    station = seen.ride.design.station(seen.actor.place) if seen.ride else None
    if station is None or station.weapon is None:
        return None
    try:
        return ready_weapon(seen.state, seen.actor)[1]
    except Refusal:
        return None


def prospects(
    seen: Situation, profile: Profile, box: Box, aboard: str | None, slack: int = 0
) -> Iterator[Prospect]:
    """Every harmful blow in range of a place, or within `slack` feet of being so."""
    farthest_of_all = profile.longest + slack
    for target, feet in seen.targets if box == seen.box else seen.targets_from(box):
        if feet > farthest_of_all or target.name == aboard:
            continue
        together = aboard is not None and target.aboard == aboard
        for nearest, farthest, worth, blow in priced_blows(seen, profile, target, together):
            if nearest <= feet <= farthest + slack:
                yield worth, blow, target


def priced_blows(
    seen: Situation, attacker: Profile, target: Unit, together: bool
) -> list[tuple[int, int, float, Blow]]:
    """Each harmful blow, after its band of range and its worth."""
    mark, forces, hp = profile_of(seen.state, target), seen.forces, target.hp + target.temp_hp
    return _priced(attacker, mark, forces.rules, together, hp, forces.prices[target.name])


@lru_cache(maxsize=1 << 12)
def _priced(
    attacker: Profile, target: Profile, rules: Rules, together: bool, hp: int, price: Price
) -> list[tuple[int, int, float, Blow]]:
    return [
        (blow.nearest, blow.farthest, worth, blow)
        for blow in blows(attacker, target, rules, together)
        if (blow.stake.hurt or blow.stake.afflictions)
        and (worth := blow.times * loss(blow.stake, hp, price)) > 0
    ]


def promise(
    seen: Situation, profile: Profile, machine: Machine, place: str, only_aboard: bool = False
) -> float:
    """About what the best attack would be worth from a place aboard, or only the best on a fellow rider."""
    armed = is_armed(machine, place)
    ranked = sorted(prospects(seen, profile, machine.box, machine.name), key=itemgetter(0), reverse=True)
    for worth, blow, target in ranked:
        if only_aboard and seen.state.body(target) is not machine:
            continue
        if (armed or not blow.mounted) and seen.chart_to(target).sees(machine.box, seen.state.box(target)):
            return worth
    return 0.0


def promise_aboard(seen: Situation, machine: Machine) -> float:
    """`promise` against a machine's riders for one who boards it, and may have a hatch to force first."""
    actor = seen.actor
    inside = promise(seen, seated(actor, machine, PASSENGER), machine, PASSENGER, only_aboard=True)
    if not is_shut_out(machine, seen.crews[machine.name], actor):
        return inside
    outside = promise(seen, seated(actor, machine, CLINGING), machine, CLINGING, only_aboard=True)
    if is_full(machine, seen.state.riders(machine)):
        return outside
    return max(outside, inside * chance(hatch_check(machine, actor)))


def _best_shot(seen: Situation, armed: bool) -> Proposal | None:
    """Best first, asking the core about cover only until nothing left could do better."""
    state, actor = seen.state, seen.actor
    ranked = list(prospects(seen, profile_of(state, actor), seen.box, actor.aboard))
    if actor.stats.multiattack and state.turn.attacks_left:
        ranked = [
            (worth / blow.times, blow, target)
            for worth, blow, target in ranked
            if not blow.mounted and is_prepaid(state, actor, blow.weapon.name)
        ]
    if actor.influences or actor.concentration:
        ranked = [_with_extras(seen, *each) for each in ranked]
    ranked.sort(key=itemgetter(0), reverse=True)
    best: tuple[float, float, Blow, Unit, Plan | None] | None = None
    hidden: set[str] = set()
    for worth, blow, target in ranked:
        if best and worth <= best[0]:
            break
        if blow.mounted and not armed:
            continue
        hit, plan = blow.hit, None
        # Hand to hand on open ground, only the game master can have changed the odds.
        hand_to_hand = blow.farthest == SQUARE_FEET and blow.weapon.reach >= SQUARE_FEET
        if actor.favours or not (seen.chart.is_open and hand_to_hand):
            body = state.body(target).name
            plan = None if body in hidden else plan_for(state, _command(blow, target))
            if not isinstance(plan, AttackPlan | FirePlan):
                hidden.add(body)
                continue
            hit = chance(plan.shot.check)
        if best is None or worth * hit / blow.hit > best[0]:
            best = worth * hit / blow.hit, hit, blow, target, plan
    if best is None:
        return None
    worth, hit, blow, target, plan = best
    reason = f"{_why(seen, blow, target)}: {_percent(hit)} to hit"
    return Proposal(worth, Decision(_command(blow, target), reason, plan))


def _with_extras(seen: Situation, worth: float, blow: Blow, target: Unit) -> Prospect:
    """Damage that waits for a mark or for an ally nearby is not to be seen on a bare board."""
    state, actor = seen.state, seen.actor
    is_marked = any(each.effect.marks and each.source == actor.name for each in target.effects)
    is_flanked = any(each.extra_when in _WITH_AN_ALLY for each in actor.influences) and any(
        each.side == actor.side and each is not actor and state.box(each).steps_to(state.box(target)) <= 1
        for each in state.creatures.values()
    )
    plan = plan_for(state, _command(blow, target)) if is_marked or is_flanked else None
    if not (isinstance(plan, AttackPlan | FirePlan) and plan.shot.extras):
        return worth, blow, target
    more = plan.shot.damage.mean / chance(plan.shot.check) * blow.hit
    return worth * more / (blow.stake.damage or more or 1), blow, target


def _command(blow: Blow, target: Unit) -> Attack | Fire:
    return Fire(target.name) if blow.mounted else Attack(target.name, blow.weapon.name)


def _why(seen: Situation, blow: Blow, target: Unit) -> str:
    if target.hp and blow.stake.hurt and blow.stake.damage >= blow.stake.hurt * target.hp:
        return f"Tries to finish {target.name}"
    if isinstance(target, Machine):
        return f"Aims at {target.name}'s hull"
    if target.is_at_helm:
        return f"Aims at {target.name}, who has {target.aboard}'s helm"
    return (
        f"Picks off {target.name}"
        if target.aboard and target.aboard != seen.actor.aboard
        else f"Attacks {target.name}"
    )


def _loaded_worth(seen: Situation) -> float:
    reach = prospects(seen, profile_of(seen.state, seen.actor), seen.box, seen.actor.aboard, slack=300)
    return sum(sorted(worth for worth, blow, _ in reach if blow.mounted)[-3:])


def _should_cool(seen: Situation, blast: Proposal) -> bool:
    """A rest pays in the long run, but not in the last round or with a kill in sight."""
    state = seen.state
    assert seen.ride
    if seen.ride.station_state(seen.actor.place).streak < seen.temper.burst:
        return False
    ends = [rounds for rounds in (state.round_limit, *(side.goal.survive for side in state.sides)) if rounds]
    at_stake = sum(seen.price(foe).whole for foe in seen.foes)
    return state.round < min(ends, default=state.round + 1) and blast.worth < at_stake / 2
