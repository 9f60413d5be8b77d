"""Using a power: what it costs, what it does, and the odds of that."""

from math import prod

from game.rules import commands
from game.rules.combat import dying
from game.rules.combat.attacks import aim
from game.rules.combat.healing import heal
from game.rules.combat.shots import Shot
from game.rules.driving.helm import Resource, Use
from game.rules.events import Blasted, EffectEnded, Foiled, Placed, PowerUsed, Rule, TempHitPointsChanged
from game.rules.house_rules import HouseRules
from game.rules.powers.aiming import arrival, in_area, named_targets, template_for
from game.rules.powers.effects import concentrate, give, lapse_on, lift_condition
from game.rules.powers.payloads import Delivery, roll_harm, save_against, stake_of_hits, with_afflictions
from game.rules.powers.reactions import react
from game.rules.powers.reserves import expend, require_reserves
from game.rules.powers.strength import amount_of, payload_of, weapon_of
from game.rules.powers.vocabulary import (
    ActiveEffect,
    Effect,
    Lapse,
    Patch,
    Power,
    Provocation,
    ReactionCall,
    Timing,
    When,
)
from game.rules.refusal import Reason, Refusal
from game.rules.resolution import FREE, Cost, Readiable, Resolution, action_cost
from game.rules.road import hazards
from game.rules.rolls.checks import Check, boosts_of, modified
from game.rules.rolls.dice import Dice, Roll
from game.rules.rolls.odds import NO_MISHAP, Odds, Spread, Stake, chance
from game.rules.space.cover import covering
from game.rules.space.grid import SQUARE_FEET, Square, boxes_of
from game.rules.space.templates import Template
from game.rules.state import State
from game.rules.turns.economy import (
    require_action,
    require_bonus_action,
    require_capacity,
    spend_bonus_action,
    take_grant,
)
from game.rules.turns.multiattack import attack_cost, is_in_multiattack, require_attack, spend_attack
from game.rules.units import crew
from game.rules.units.stats import Condition, Cover
from game.rules.units.unit import Creature, Machine, Unit, are_enemies
from game.rules.values import frozen, replace

COUNTER_DC = 10
"""With the spell's level, what a check must meet to counter or dispel it from a lower slot."""


@frozen
class PowerPlan(Readiable):
    user: Creature
    power: Power
    level: int | None
    reached: tuple[tuple[Unit, Check | None], ...] = ()
    """Each with its save. One that takes two darts is there twice."""
    shots: tuple[Shot, ...] = ()
    template: Template | None = None
    squares: tuple[Square, ...] = ()
    arrival: Square | Machine | None = None

    @property
    def delivery(self) -> Delivery:
        user, power = self.user, self.power
        payload = payload_of(user.stats, power, self.level)
        reach = max(SQUARE_FEET, power.range)
        return Delivery(
            payload, Rule.POWER, user.name, power.name, self.level, power.concentration, reach=reach
        )

    def amount(self, dice: Dice) -> Dice:
        return amount_of(self.user.stats, self.power, self.level, dice)

    def cost(self, state: State) -> Cost:
        if self.power.cost is Timing.ACTION:
            is_listed = is_in_multiattack(self.user.stats, self.power.name)
            return attack_cost(state, self.user, self.power.name) if is_listed else action_cost(state)
        return Cost((Resource.BONUS,)) if self.power.cost is Timing.BONUS else FREE

    @property
    def patch(self) -> Patch | None:
        """The hazard that it leaves."""
        power, user = self.power, self.user
        if not (power.hazard and self.squares):
            return None
        hazard = hazards.with_dc(power.hazard, user.stats.casting_dc)
        return Patch(0, hazard, boxes_of(self.squares), False, user.name, self.level, power.concentration)

    def resolve(self, play: Resolution) -> None:
        user, power = self.user, self.power
        use = Use.SPELL if power.is_a_spell else Use.POWER
        if power.cost is Timing.BONUS:
            spend_bonus_action(play, use)
        elif is_in_multiattack(user.stats, power.name):
            spend_attack(play, user, power.name)
        elif power.cost is Timing.ACTION:
            play.spend_action(use)
        pay_for(play, user, power, self.level)
        self.go_off(play)

    def go_off(self, play: Resolution) -> None:
        name, power = self.user.name, self.power
        targets = () if self.template else tuple(unit.name for unit, _ in self.reached)
        kind = next((each.type for each in power.payload.damage), None)
        play.emit(PowerUsed(name, power.name, self.level, targets, kind, power.helps))
        if power.concentration:
            concentrate(play, name, power)
        if self.level is not None and _is_countered(play, self.user, power, self.level):
            return
        if power.is_a_spell and not self.shots:
            lapse_on(play, name, Lapse.ATTACKS)
        if self.template:
            play.emit(Blasted(name, power.name, self.template.corner, self.squares))
        for shot in self.shots:
            shot.resolve(play)
        if not self.shots:
            self._deliver(play)
        self._mend(play)
        self._teleport(play)
        if patch := self.patch:
            hazards.lay(play, patch)
        if power.grants:
            take_grant(play, name, power.grants[0])
        leaves_nothing = not (power.payload.effect or power.hazard)
        if power.concentration and leaves_nothing and play.state.creatures[name].concentration:
            mark = Effect(power.id, power.name)
            give(play, name, ActiveEffect(mark, name, self.level, needs_concentration=True))

    def _deliver(self, play: Resolution) -> None:
        delivery, harm = self.delivery, None
        for unit, save in self.reached:
            if harm is None or self.power.repeats:
                harm = roll_harm(play, delivery.payload.damage, Rule.POWER, self.user.name)
            delivery.land(play, unit.name, harm, save)

    def _mend(self, play: Resolution) -> None:
        power, user, names = self.power, self.user.name, [unit.name for unit, _ in self.reached]
        if power.heal and names:
            amount = play.roll(Roll.HEAL, Rule.POWER, user, self.amount(power.heal))
            for name in names:
                heal(play, name, amount)
        if power.temp_hp and names:
            amount = play.roll(Roll.HEAL, Rule.POWER, user, self.amount(power.temp_hp))
            for name in names:
                if name in play.state.creatures and amount > play.state.creatures[name].temp_hp:
                    play.emit(TempHitPointsChanged(name, amount))
        for name in names:
            if power.stabilises and name in play.state.creatures:
                dying.stabilise(play, name)
            if curable := power.cures & play.state.unit(name).conditions:
                lift_condition(play, name, min(curable))
            if power.dispels:
                for active in play.state.unit(name).effects:
                    if active.level is not None and _overcomes(play, user, power, self.level, active.level):
                        play.end_effect(name, active, Lapse.LIFTED)

    def _teleport(self, play: Resolution) -> None:
        if isinstance(self.arrival, Machine):
            riders = play.state.riders(self.arrival)
            crew.sit(play, self.user, self.arrival, *crew.boarding_place(self.arrival, riders, self.user))
        elif self.arrival:
            play.emit(Placed(self.user.name, self.arrival, Rule.TELEPORT))

    def odds(self, state: State) -> Odds:
        units = {unit.name: (unit, save) for unit, save in self.reached}
        stakes = (
            tuple(self._stake(state.rules, unit, save) for unit, save in units.values())
            if self.power.is_played
            else ()
        )
        own = (each.mishaps for each in stakes if each.unit == self.user.aboard)
        checks = tuple(dict.fromkeys(shot.check for shot in self.shots))
        return Odds(checks, chance(checks[0]) if len(checks) == 1 else None, next(own, NO_MISHAP), stakes)

    def _stake(self, rules: HouseRules, unit: Unit, save: Check | None) -> Stake:
        delivery, count = self.delivery, sum(each.name == unit.name for each, _ in self.reached)
        if shots := [shot for shot in self.shots if shot.target.name == unit.name]:
            risked = stake_of_hits(
                rules, unit, [shot.damage for shot in shots], tuple(d for shot in shots for d in shot.dice)
            )
            spared = [
                prod(1 - shot.afflictions[n][1] for shot in shots) for n in range(len(shots[0].afflictions))
            ]
            return with_afflictions(
                risked, unit, zip(shots[0].weapon.on_hit, (1 - each for each in spared), strict=True)
            )
        risked = delivery.stake(rules, unit, save)
        if count > 1:
            darts = stake_of_hits(rules, unit, [delivery.damage(unit, save)] * count, risked.dice * count)
            risked = replace(darts, save=save, afflictions=risked.afflictions)
        if self.power.heal:
            lacks = unit.max_hp - unit.hp
            healed = Spread.of(self.amount(self.power.heal)).map(lambda amounts: amounts.clip(0, lacks))
            risked = replace(risked, healed=healed.mean)
        return risked


def pay_for(play: Resolution, user: Creature, power: Power, level: int | None) -> None:
    """All but the action, in the user's own turn."""
    expend(play, user.name, power, level)
    if power.level is not None:
        play.note(spells=(*play.state.turn.spells, (power.cost, power.level)))


def _is_countered(play: Resolution, user: Creature, power: Power, level: int) -> bool:
    state = play.state
    for foe in [
        each for each in state.creatures.values() if each.stats.reactions and are_enemies(each, user)
    ]:

        def reaches(counter: Power, foe: Creature = foe) -> bool:
            is_seen = not (
                state.is_blind(foe) or state.is_hidden(user) or Condition.INVISIBLE in user.conditions
            )
            is_near = counter.counters and state.distance(foe, user) <= counter.range
            return is_seen and is_near and covering(state, foe, user).cover is not Cover.TOTAL

        call = ReactionCall(foe.name, Provocation.SPELL, user.name, (), power.name, amount=level)
        if (reaction := react(play, call, reaches)) and _overcomes(play, foe.name, *reaction, level):
            play.emit(Foiled(foe.name, power.name))
            return True
    return False


def _overcomes(play: Resolution, name: str, power: Power, level: int | None, against: int) -> bool:
    """Whether a power that counters or dispels gets the better of a spell."""
    if (level or 0) >= against:
        return True
    creature = play.state.creatures[name]
    check = Check(Roll.CHECK, Rule.POWER, name, creature.stats.casting_modifier, COUNTER_DC + against)
    boosts = boosts_of(creature, Roll.CHECK, None, (When.NOT_STEERING,))
    return play.passes(modified(creature, check, False, False, boosts), power.name)


def usable(state: State, actor: Creature, id: str, level: int | None = None) -> tuple[Power, int | None]:
    """A power that the acting creature can pay for now, and its level. Raises `Refusal` for any other."""
    power = actor.stats.power(id)
    if power is None:
        raise Refusal(Reason.NO_SUCH_POWER, creature=actor.name, power=id)
    if power.on or power.cost is Timing.ALWAYS:
        raise Refusal(Reason.NOT_CHOSEN, power=power.name, how=power.on)
    level = require_reserves(actor, power, level)
    if power.cost is Timing.BONUS:
        require_bonus_action(state)
    elif is_in_multiattack(actor.stats, power.name):
        require_attack(state, actor, power.name)
    elif power.cost is Timing.ACTION:
        require_action(state)
    else:
        require_capacity(state)
    if power.level is not None and state.turn.spells:
        spells = [*state.turn.spells, (power.cost, power.level)]
        more_than_cantrips = [each for each in spells if each != (Timing.ACTION, 0)]
        if len(more_than_cantrips) > 1 and any(cost is Timing.BONUS for cost, _ in spells):
            raise Refusal(Reason.SPELL_ALREADY_CAST)
    return power, level


def plan_use(state: State, actor: Creature, command: commands.UsePower) -> PowerPlan:
    return aimed(state, actor, *usable(state, actor, command.power, command.level), command)


def aimed(
    state: State, user: Creature, power: Power, level: int | None, command: commands.UsePower
) -> PowerPlan:
    """Whatever it costs, and whoever's turn it is."""
    if power.teleport:
        return PowerPlan(user, power, level, arrival=arrival(state, user, power, command))
    template, squares = None, list[Square]()
    if power.area:
        template = template_for(state, user, power, command)
        squares, reached = in_area(state, user, power, template)
        if power.hazard:
            hazards.require_room(state, boxes_of(squares))
            reached = reached if power.payload.damage or power.payload.afflicts else []
    else:
        reached = named_targets(state, user, power, command.targets, level)
    if power.attack:
        shots = _shots(state, user, power, level, [unit for unit, _ in reached])
        return PowerPlan(user, power, level, tuple((unit, None) for unit, _ in reached), shots)
    payload = payload_of(user.stats, power, level)
    saves = tuple((unit, save_against(unit, payload, Rule.POWER, cover, level)) for unit, cover in reached)
    return PowerPlan(user, power, level, saves, (), template, tuple(squares))


def _shots(
    state: State, user: Creature, power: Power, level: int | None, targets: list[Unit]
) -> tuple[Shot, ...]:
    """What serves for one attack serves only the first."""
    weapon, shots, state = weapon_of(user.stats, power, level), [], state.copy()
    for target in targets:
        shot = aim(state, state.creatures[user.name], state.unit(target.name), weapon)
        shots.append(replace(shot, level=level, needs_concentration=power.concentration))
        for name, lapse in (
            (user.name, Lapse.USED),
            (user.name, Lapse.ATTACKS),
            (target.name, Lapse.ATTACKED),
        ):
            for active in state.unit(name).effects:
                if lapse in active.effect.ends_on:
                    EffectEnded(name, active, lapse, active.imposed).apply(state)
    return tuple(shots)
