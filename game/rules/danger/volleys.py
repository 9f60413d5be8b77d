"""All that one action of an enemy's could land on one target."""

from collections.abc import Sequence
from functools import lru_cache, reduce

from game.rules.combat.attacks import AttackPlan
from game.rules.combat.shots import Shot
from game.rules.combat.stations import FirePlan
from game.rules.powers.using import PowerPlan
from game.rules.rolls.odds import Spread, chance
from game.rules.state import State
from game.rules.turns.multiattack import attacks_bought
from game.rules.values import replace

Own = AttackPlan | PowerPlan


def whole_action(state: State, target: str, first: Own, plans: Sequence[Own]) -> list[Own]:
    """With the worst of the other plans that can follow it."""
    actor = state.actor
    assert actor is not None
    if not actor.stats.multiattack:
        return [first] * (attacks_bought(actor) if isinstance(first, AttackPlan) else 1)
    means = {_name(each): _total(_parts(target, [each])).mean for each in plans}
    by_name = {_name(each): each for each in plans}

    def filled(choices: Sequence[Sequence[str]]) -> list[str]:
        open_to_it = ([name for name in choice if name in means] for choice in choices)
        return [max(names, key=means.__getitem__) for names in open_to_it if names]

    rests = (
        filled(routine[:place] + routine[place + 1 :])
        for routine in actor.stats.multiattack
        for place, choice in enumerate(routine)
        if _name(first) in choice
    )
    worst = max(rests, key=lambda names: sum(means[name] for name in names), default=[])
    return [first, *(by_name[name] for name in worst)]


def volley(state: State, target: str, plans: Sequence[Own | FirePlan]) -> tuple[float, float, float]:
    """The chance that the first lands, and the chance to down and the mean damage of them all."""
    first, unit = plans[0], state.unit(target)
    if not isinstance(first, PowerPlan):
        lands = chance(first.shot.check)
        if first.shot.weapon.tethers:
            return lands, 0, 0
    elif first.shots:
        lands = chance(first.shots[0].check)
    else:
        save = next(save for each, save in first.reached if each.name == target)
        stake = first.delivery.stake(state.rules, unit, save)
        lands = max([stake.hurt, *(share for _, share in stake.afflictions)])
    total = _total(_parts(target, plans))
    return lands, total.at_least(unit.hp + unit.temp_hp) if unit.hp else 0, total.mean


def _name(plan: Own) -> str:
    return plan.power.name if isinstance(plan, PowerPlan) else plan.shot.weapon.name


def _parts(target: str, plans: Sequence[Own | FirePlan]) -> list[Shot | Spread]:
    """Each attack roll, and the damage of each dart or save."""
    parts: list[Shot | Spread] = []
    for plan in plans:
        if not isinstance(plan, PowerPlan):
            parts.append(plan.shot)
        elif plan.shots:
            parts += plan.shots
        else:
            parts += (plan.delivery.damage(unit, save) for unit, save in plan.reached if unit.name == target)
    return parts


def _total(parts: Sequence[Shot | Spread]) -> Spread:
    """Damage that comes once a turn comes with the first hit."""
    for number, shot in enumerate(parts):
        if isinstance(shot, Shot) and any(each.once_a_turn for each in shot.extras):
            rest, misses = [*parts[:number], *parts[number + 1 :]], 1 - chance(shot.check)
            if not rest:
                break
            spent = _total([_without_once(each) for each in rest])
            # After a miss the others still have it, so that share of the sum is swapped for theirs.
            return Spread.either([(1, shot.damage + spent), (-misses, spent), (misses, _total(rest))])
    return reduce(Spread.__add__, (_damage(each) if isinstance(each, Shot) else each for each in parts))


@lru_cache(maxsize=16)
def _damage(shot: Shot) -> Spread:
    """Each mix of a Multiattack asks again."""
    return shot.damage


def _without_once(part: Shot | Spread) -> Shot | Spread:
    if isinstance(part, Spread):
        return part
    return replace(part, extras=tuple(each for each in part.extras if not each.once_a_turn))
