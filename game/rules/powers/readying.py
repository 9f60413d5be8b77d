"""Ready, and whatever else goes off in somebody else's turn."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from typing import NamedTuple

from game.rules import commands
from game.rules.combat.attacks import is_a_target, plan_attack, weapons_named
from game.rules.combat.stations import BlastPlan, Post, plan_fire, plan_fire_at, post, ready_weapon
from game.rules.driving.helm import Use
from game.rules.events import (
    Drove,
    Hurt,
    Placed,
    ReadiedChanged,
    Seated,
    Sprang,
    StationChanged,
    Walked,
    with_unit_at,
)
from game.rules.powers.aftermath import see_to_aftermath
from game.rules.powers.aiming import is_touched, middle_of
from game.rules.powers.effects import concentrate
from game.rules.powers.reactions import react
from game.rules.powers.using import PowerPlan, aimed, pay_for, usable
from game.rules.powers.vocabulary import Means, Power, Provocation, ReactionCall, Readied, Timing
from game.rules.refusal import Reason, Refusal
from game.rules.resolution import ActionPlan, Readiable, Resolution
from game.rules.road.knowledge import known_to
from game.rules.space.grid import Box, Square, footprint
from game.rules.state import State, Turn
from game.rules.turns.economy import require_action
from game.rules.units.unit import Creature, Unit
from game.rules.values import frozen, replace

_STEPS = Drove, Walked, Placed, Seated


@frozen
class ReadyPlan(ActionPlan):
    creature: Creature
    readied: Readied
    gun: Post | None = None
    power: Power | None = None

    def resolve(self, play: Resolution) -> None:
        name = self.creature.name
        if self.gun:
            self.gun.use(play, Use.READY, is_readied=True)
        else:
            play.spend_action(Use.READY)
        if self.power:
            pay_for(play, self.creature, self.power, self.readied.level)
        if self.power and self.power.is_a_spell:
            concentrate(play, name, self.power)
        play.emit(ReadiedChanged(name, self.readied))


def plan_ready(state: State, actor: Creature, command: commands.Ready) -> ReadyPlan:
    """A spell's slot is spent now, and holding it takes concentration."""
    readied, target = command.readied, state.unit(command.readied.target)
    require_action(state)
    if target.name in (actor.name, actor.aboard):
        raise Refusal(Reason.NOT_A_TARGET, target=target.name, own=True)
    if readied.means is Means.POWER:
        power, level = usable(state, actor, readied.name or "", readied.level)
        if not is_readiable(power):
            raise Refusal(Reason.NOT_READIABLE)
        if not (power.area or is_touched(power, target)):
            raise Refusal(Reason.UNAFFECTED, power=power.name, target=target.name)
        return ReadyPlan(actor, replace(readied, level=level), power=power)
    if readied.means is Means.FIRE:
        gun, weapon = ready_weapon(state, actor)
    else:
        gun, weapon = None, weapons_named(actor, readied.name)[0]
    if not is_a_target(target, weapon):
        raise Refusal(Reason.NOT_A_TARGET, target=target.name, own=False)
    return ReadyPlan(actor, readied, gun)


def is_readiable(power: Power) -> bool:
    return power.cost is Timing.ACTION and not power.teleport and bool(power.range or power.area)


def readied_plan(state: State, holder: Creature) -> Readiable | None:
    """What a creature has readied, if it would go off as things stand."""
    readied = holder.readied
    target = readied and state.find(readied.target)
    if not (readied and target and holder.can_react and _is_in_range(state, holder, {})):
        return None
    # It is checked as if in the holder's own turn, with the action and the station still to use.
    own = known_to(state, (holder.side,)).copy()
    if state.actor and not own.actor:
        return None  # A step that it does not know of sets nothing off.
    own.turn = Turn(holder.name, extras_dealt=state.turn.extras_dealt)
    with suppress(Refusal):
        if readied.means is Means.ATTACK:
            return plan_attack(own, holder, commands.Attack(target.name, readied.name))
        if readied.means is Means.FIRE:
            return _station_plan(own, holder, target)
        if power := holder.stats.power(readied.name or ""):
            plan = aimed(own, holder, power, readied.level, commands.UsePower(power.id, (target.name,)))
            return plan if any(unit.name == target.name for unit, _ in plan.reached) else None
    return None


def _station_plan(state: State, holder: Creature, target: Unit) -> Readiable | None:
    gun = post(state, holder)
    unused = replace(gun.now, used_round=0, used_by=None)
    StationChanged(gun.machine.name, gun.station.id, unused).apply(state)
    if not (gun.station.weapon and gun.station.weapon.area):
        return plan_fire(state, holder, commands.Fire(target.name))
    plan = plan_fire_at(state, holder, commands.FireAt(middle_of(state.box(target))))
    return (
        plan if isinstance(plan, BlastPlan) and any(save.by == target.name for save in plan.saves) else None
    )


class Spring(NamedTuple):
    """A readied move, at the step that sets it off."""

    step: int
    holder: Creature
    plan: Readiable
    state: State


def springs(state: State, mover: str, path: Iterable[Square]) -> Iterator[Spring]:
    """All that a machine or a walker would set off along a path, in order, if nothing stopped it."""
    holders = [each.name for each in state.creatures.values() if each.readied]
    for step, at in enumerate(path):
        if not holders:
            return
        moved = {mover: footprint(at, state.unit(mover).size)}
        near = [name for name in holders if _is_in_range(state, state.creatures[name], moved)]
        there = with_unit_at(state, mover, at) if near else state
        for name in near:
            if plan := readied_plan(there, there.creatures[name]):
                holders.remove(name)
                yield Spring(step, there.creatures[name], plan, there)


def _is_in_range(state: State, holder: Creature, moved: Mapping[str, Box]) -> bool:
    """Whether its target is within the feet that it named, if any that have `moved` had those footprints."""
    readied = holder.readied
    target = readied and state.find(readied.target)
    if not (readied and target):
        return False
    here, there = (moved.get(state.body(each).name) or state.box(each) for each in (holder, target))
    return state.feet(here, there) <= readied.feet


def first_spring(play: Resolution, mover: str, path: Iterable[Square]) -> int | None:
    """The number of the first step at which something readied goes off."""
    return next((each.step for each in springs(play.state, mover, path)), None) if play.reactor else None


def spring(play: Resolution) -> None:
    """Set off all that is due, in the order of initiative."""
    state = play.state
    for name in [name for name in state.order if state.creatures[name].readied]:
        holder = state.creatures[name]
        if holder.readied and (plan := readied_plan(state, holder)):
            target = state.unit(holder.readied.target)
            play.emit(Sprang(name, target.name, state.distance(holder, target)))
            plan.go_off(play)
            see_to_aftermath(play)


def answer_the_move(play: Resolution) -> None:
    """Once it is over: what waited for its last step, and any answer to its damage."""
    state = play.state
    holders = [each for each in state.creatures.values() if each.readied or each.stats.reactions]
    if not (holders and play.reactor):
        return
    if any(isinstance(event, _STEPS) for event in play.events):
        spring(play)
    wounds = {
        (each.unit, each.by): each.taken for each in play.events if isinstance(each, Hurt) and each.taken
    }
    for (name, by), damage in wounds.items():
        if name in state.creatures and by in state.creatures and by != name:
            _retaliate(play, state.creatures[name], state.creatures[by], damage)


def _retaliate(play: Resolution, creature: Creature, other: Creature, damage: int) -> None:
    def plan(power: Power, level: int | None) -> PowerPlan | None:
        targets = (other.name,) if power.range else ()
        with suppress(Refusal):
            return aimed(play.state, creature, power, level, commands.UsePower(power.id, targets))
        return None

    call = ReactionCall(creature.name, Provocation.IS_HURT, other.name, (), amount=damage)
    reaction = react(play, call, lambda power: bool(plan(power, power.level)))
    if reaction and (answer := plan(*reaction)):
        answer.go_off(play)
