"""Choosing a power, its slot and its targets."""

from collections import defaultdict
from collections.abc import Container, Iterator, Sequence
from itertools import combinations
from operator import attrgetter
from typing import NamedTuple

from game.bot.crew.blasts import best_corner, caught_words
from game.bot.crew.marks import Mark, marks
from game.bot.crew.snares import best_snare
from game.bot.decision import Decision, Proposal, plan_for
from game.bot.situation import Situation
from game.bot.worth.prices import boon
from game.bot.worth.profiles import Profile
from game.bot.worth.reserves import is_limited, reserve_price
from game.rules.commands import UsePower
from game.rules.options import is_harmful
from game.rules.powers.aiming import middle_of
from game.rules.powers.reserves import open_levels
from game.rules.powers.strength import most_targets
from game.rules.powers.using import PowerPlan, usable
from game.rules.powers.vocabulary import Power, Timing
from game.rules.refusal import Refusal
from game.rules.rolls.odds import chance
from game.rules.space.grid import SQUARE_FEET, Square
from game.rules.units.unit import Creature, Unit
from game.words.text import listed

AIMS = 4
"""At how many bodies a cone or a line is tried. It is also tried between each two of them."""

WORTH_LAYING = 1.0
"""The fewest points for which a hazard is left, even if it costs nothing."""


class _Option(NamedTuple):
    """A power at one level of slot, before walls are looked at."""

    most: float
    """What it could gain at best, after its `price`."""
    price: float
    power: Power
    level: int | None
    marks: list[Mark]
    """The best first."""


def best_power(
    seen: Situation, costs: Container[Timing], to_beat: float = 0.0, cantrips_only: bool = False
) -> Proposal | None:
    """The best use now of a power with one of those costs, if it is worth more than so many points."""
    powers = [
        power
        for power in seen.actor.stats.actions
        if power.cost in costs and not (cantrips_only and power.level)
    ]
    best = None
    user = seen.profile(seen.actor)
    options = [option for power in powers if not power.hazard for option in _options(seen, user, power)]
    for option in sorted(options, key=attrgetter("most"), reverse=True):
        if option.most <= to_beat:
            break
        found = _laid(seen, option, to_beat) if option.power.area else _named(seen, option)
        if found and found.worth - option.price > to_beat:
            to_beat = found.worth - option.price
            best = Proposal(to_beat, found.decision)
    for power in powers:
        if power.hazard and seen.foes and (levels := _levels(seen, power)):
            price = _upkeep(seen, power) + reserve_price(seen.state, power, levels[0])
            slot = None if levels[0] == power.level else levels[0]
            if found := best_snare(seen, power, slot, to_beat + max(price, WORTH_LAYING)):
                to_beat = found.worth - price
                best = Proposal(to_beat, found.decision)
    return best


def power_prospects(seen: Situation, user: Profile, slack: int = 0) -> Iterator[tuple[float, int, Unit]]:
    """About what an action's powers would be worth after a walk of `slack` feet: how near, and to whom."""
    for power in seen.actor.stats.actions:
        for option in _options(seen, user, power, slack) if power.cost is Timing.ACTION else ():
            first, area = option.marks[0], power.area
            box, spread = seen.state.box(first.unit), area.feet // 2 if area else 0
            near = [
                each
                for each in option.marks
                if box.steps_to(seen.state.box(each.unit)) * SQUARE_FEET <= spread
            ]
            worth = sum(each.gain for each in near[: None if area else _places(option)])
            # A diagonal counts for less on the grid than it does in an area.
            slant = area.feet // 2 // SQUARE_FEET * SQUARE_FEET if area else 0
            yield worth - option.price, max(SQUARE_FEET, first.feet - slant), first.unit


def is_ever_chosen(power: Power) -> bool:
    """One that costs nothing at all could be used for ever, unless all that it gives is the user's effect."""
    if power.cost is not Timing.FREE or power.on or is_limited(power):
        return power.is_played
    results = (
        power.heal or power.temp_hp or power.dispels or power.cures or power.stabilises or power.teleport
    )
    is_tested = power.payload.save or power.attack
    return power.helps and bool(power.payload.effect) and not (results or is_tested or power.grants)


def _options(seen: Situation, user: Profile, power: Power, slack: int = 0) -> Iterator[_Option]:
    """At the lowest slot that is open, and at the highest if that does more."""
    if not (levels := _levels(seen, power)):
        return
    state, upkeep = seen.state, _upkeep(seen, power)
    for level in dict.fromkeys((levels[0], levels[-1] if power.grows else levels[0])):
        found = sorted(marks(seen, user, power, level, slack), key=attrgetter("gain"), reverse=True)
        gains = [each.gain for each in found if each.gain > 0]
        if not gains:
            return
        price = upkeep + reserve_price(state, power, level)
        most = sum(gains[: None if power.area else most_targets(power, level)]) - price
        if most > 0:
            yield _Option(most, price, power, level, found)


def _levels(seen: Situation, power: Power) -> Sequence[int | None]:
    """The slots that it could be used with now, the lowest first."""
    if power.teleport or power.grants or not is_ever_chosen(power):
        return ()
    if levels := open_levels(seen.actor, power):
        try:
            usable(seen.state, seen.actor, power.id)
        except Refusal:
            return ()
    return levels


def _upkeep(seen: Situation, power: Power) -> float:
    return _held_worth(seen) if power.concentration and seen.actor.concentration else 0.0


def _held_worth(seen: Situation) -> float:
    """What would be lost with the actor's concentration. It errs high, so that nothing is swapped lightly."""
    held = [
        each.bounds
        for each in seen.state.board.patches
        if each.needs_concentration and each.source == seen.actor.name
    ]
    beside = sum(any(box.steps_to(each) <= 2 for each in held) for _, box in seen.enemies) if held else 0
    return (
        3
        + 6 * beside
        + 1.5
        * sum(
            abs(boon(active.effect, seen.price(unit)))
            for unit in seen.state.units
            for active in unit.effects
            if active.needs_concentration and active.source == seen.actor.name and unit.hp
        )
    )


def _places(option: _Option) -> int:
    return most_targets(option.power, option.level)


def _named(seen: Situation, option: _Option) -> Proposal | None:
    power, chosen = option.power, list[Mark]()
    for mark in option.marks:
        if mark.gain <= 0 or len(chosen) == _places(option):
            break
        if seen.can_get_at(mark.unit):
            chosen.append(mark)
    if not chosen:
        return None
    command = UsePower(power.id, tuple(each.unit.name for each in chosen), level=_slot(option))
    plan = plan_for(seen.state, command)
    if not isinstance(plan, PowerPlan):
        return None
    worth = sum(each.gain for each in chosen)
    if plan.shots:
        pairs = zip(chosen, plan.shots, strict=False)
        worth = sum(mark.gain * chance(shot.check) / mark.hit for mark, shot in pairs)
    return Proposal(worth, Decision(command, _why(seen, power, [each.unit for each in chosen]), plan))


def _laid(seen: Situation, option: _Option, to_beat: float) -> Proposal | None:
    """An area, where it gains the most."""
    state, power = seen.state, option.power
    assert power.area
    gains = {each.unit.name: each.gain for each in option.marks}
    bodies: dict[str, float] = defaultdict(float)
    for mark in option.marks:
        bodies[state.body(mark.unit).name] += mark.gain

    def aimed_at(corner: Square) -> Proposal | None:
        command = UsePower(power.id, corner=corner, level=_slot(option))
        plan = plan_for(state, command)
        if not isinstance(plan, PowerPlan):
            return None
        caught = [unit for unit, _ in plan.reached if unit.name in gains]
        reason = (
            f"Catches {caught_words(seen, caught, f'with {power.name}')}"
            if is_harmful(power)
            else _why(seen, power, caught)
        )
        return Proposal(sum(gains[each.name] for each in caught), Decision(command, reason, plan))

    if power.range and not power.area.shape.is_aimed:
        boxes = [(state.unit(name).box, gain) for name, gain in bodies.items()]
        return best_corner(seen, power.area, power.range, boxes, aimed_at, to_beat + option.price)
    richest = sorted(bodies, key=bodies.__getitem__, reverse=True)[:AIMS]
    middles = [middle_of(state.unit(name).box) for name in richest if bodies[name] > 0]
    between = [((a[0] + b[0]) // 2, (a[1] + b[1]) // 2) for a, b in combinations(middles, 2)]
    best = None
    for found in filter(None, map(aimed_at, dict.fromkeys((*middles, *between)))):
        if best is None or found.worth > best.worth:
            best = found
        if best.worth >= option.most + option.price - 1e-6:
            break
    return best


def _slot(option: _Option) -> int | None:
    """As a move names it."""
    return None if option.level == option.power.level else option.level


def _why(seen: Situation, power: Power, targets: list[Unit]) -> str:
    names = list(dict.fromkeys(each.name for each in targets))
    if names == [seen.actor.name] or not names:
        return f"Uses {power.name}"
    who, first = listed(names) if len(names) < 3 else f"{len(names)} targets", targets[0]
    if power.heal:
        return f"Brings {who} round with {power.name}" if not first.hp else f"Heals {who} with {power.name}"
    if not is_harmful(power):
        return f"Uses {power.name} on {who}"
    has_a_helm = len(names) == 1 and isinstance(first, Creature) and first.is_at_helm
    return f"Turns {power.name} on {who}" + (f", who has {first.aboard}'s helm" if has_a_helm else "")
