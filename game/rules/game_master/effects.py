"""The game master's word on effects, temporary hit points and rests."""

from game.rules import commands
from game.rules.combat.healing import set_hit_points
from game.rules.events import TempHitPointsChanged
from game.rules.powers.effects import end_where, give, takes_hold
from game.rules.powers.reserves import rested
from game.rules.powers.vocabulary import ActiveEffect, Effect, Lapse, Modifier, Rest
from game.rules.refusal import Reason, Refusal
from game.rules.resolution import Resolution, RulingPlan, stating
from game.rules.state import State
from game.rules.values import replace

SHORT_REST_ROUNDS = 600


def plan_temp(state: State, command: commands.GmTemp) -> RulingPlan:
    return stating(TempHitPointsChanged(state.creature(command.creature).name, command.temp_hp))


def effect_of(command: commands.GmEffect) -> Effect:
    effect = command.effect
    modifiers = (
        Modifier(frozenset([each.roll]), edge=each.edge, bonus=each.bonus) for each in command.favours
    )
    return replace(
        effect,
        rounds=command.rounds or effect.rounds,
        ac=effect.ac + command.ac,
        modifiers=(*effect.modifiers, *modifiers),
        holds=False,
        save_ends=False,
    )


def plan_effect(state: State, command: commands.GmEffect) -> RulingPlan:
    unit, effect = state.unit(command.target), effect_of(command)
    if not takes_hold(unit, effect):
        raise Refusal(Reason.UNAFFECTED, power=effect.name, target=unit.name)
    return RulingPlan(lambda play: give(play, unit.name, ActiveEffect(effect)))


def plan_end_effect(state: State, command: commands.GmEndEffect) -> RulingPlan:
    unit = state.unit(command.target)
    if not any(each.effect.id == command.effect for each in unit.effects):
        raise Refusal(Reason.NO_SUCH_EFFECT, target=unit.name, effect=command.effect)
    return RulingPlan(
        lambda play: end_where(play, unit.name, Lapse.LIFTED, lambda each: each.effect.id == command.effect)
    )


def plan_rest(state: State, command: commands.GmRest) -> RulingPlan:
    """Hit dice are left to the table. A long rest heals whoever has a hit point."""
    creatures = [state.creature(command.creature)] if command.creature else list(state.creatures.values())
    is_long = command.rest is Rest.LONG

    def runs_out(active: ActiveEffect) -> bool:
        return active.last_round is not None and (
            is_long or active.last_round - state.round <= SHORT_REST_ROUNDS
        )

    def effect(play: Resolution) -> None:
        for creature in creatures:
            if creature.slots_spent or creature.uses_spent:
                play.emit(rested(creature, command.rest))
            end_where(play, creature.name, Lapse.TIME, runs_out)
            if is_long and creature.temp_hp:
                play.emit(TempHitPointsChanged(creature.name, 0))
            if is_long and 0 < creature.hp < creature.max_hp:
                set_hit_points(play, creature.name, creature.max_hp)

    return RulingPlan(effect)
