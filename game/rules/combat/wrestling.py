"""Shove, Grapple, escaping from a hold, and Help."""

from game.rules import commands
from game.rules.combat.damage import fall_stake
from game.rules.combat.hits import can_be_hurt
from game.rules.driving.helm import Use
from game.rules.events import Rule
from game.rules.powers.effects import give, lapse_on
from game.rules.powers.payloads import Delivery, can_afflict, is_loose
from game.rules.powers.vocabulary import ActiveEffect, Effect, Lapse, Modifier, Payload, When
from game.rules.refusal import Reason, Refusal
from game.rules.resolution import ActionPlan, Cost, Plan, Resolution
from game.rules.rolls.checks import Check, skill_check
from game.rules.rolls.dice import Edge, Roll
from game.rules.rolls.odds import Odds, Stake, chance, contest_chance
from game.rules.space.grid import SQUARE_FEET
from game.rules.state import State
from game.rules.turns.economy import require_action, require_at_hand
from game.rules.turns.multiattack import attack_cost, require_attack, spend_attack
from game.rules.units.stats import Condition, Skill
from game.rules.units.unit import Creature
from game.rules.values import frozen, replace

HELP_FEET = 30

GRAPPLE = Effect("grapple", "Grapple", frozenset([Condition.GRAPPLED]), holds=True)


def _escape_check(creature: Creature, dc: int | None, rule: Rule) -> Check:
    skill = max((Skill.ATHLETICS, Skill.ACROBATICS), key=creature.stats.skill_bonus)
    return skill_check(creature, skill, dc, rule)


@frozen
class WrestlePlan(Plan):
    """It takes the place of one attack."""

    creature: Creature
    target: Creature
    rule: Rule
    payload: Payload
    contest: tuple[Check, Check] | None
    """None against one who cannot resist."""

    def cost(self, state: State) -> Cost:
        return attack_cost(state, self.creature, "")

    def resolve(self, play: Resolution) -> None:
        spend_attack(play, self.creature, "")
        lapse_on(play, self.creature.name, Lapse.ATTACKS)
        if self.contest is None or play.wins(*self.contest):
            Delivery(self.payload, self.rule, self.creature.name).afflict(play, self.target.name)

    def odds(self, state: State) -> Odds:
        wins, ride = contest_chance(*self.contest) if self.contest else 1.0, state.ride(self.target)
        risked = (
            fall_stake(state.rules, self.target, ride.pace, wins)
            if ride and self.payload.push
            else Stake(self.target.name)
        )
        stakes = (replace(risked, afflictions=((self.payload, wins),)),)
        return Odds(self.contest or (), wins if self.contest else None, stakes=stakes)


def _plan(state: State, actor: Creature, target: Creature, rule: Rule, payload: Payload) -> WrestlePlan:
    require_attack(state, actor, "")
    if not can_be_hurt(target):
        raise Refusal(Reason.NOT_A_TARGET, target=target.name, own=False)
    require_at_hand(state, actor, target)
    if target.size > actor.size + 1:
        raise Refusal(Reason.TOO_BIG_TO_WRESTLE, target=target.name, creature=actor.name)
    if not can_afflict(target, payload):
        condition = Condition.PRONE if payload.prone else Condition.GRAPPLED
        raise Refusal(Reason.IMMUNE, target=target.name, condition=condition)
    contest = skill_check(actor, Skill.ATHLETICS, None, rule), _escape_check(target, None, rule)
    return WrestlePlan(actor, target, rule, payload, None if target.is_incapacitated else contest)


def plan_shove(state: State, actor: Creature, command: commands.Shove) -> WrestlePlan:
    """One who cannot be shifted is knocked prone instead."""
    target = state.creature(command.target)
    floors = command.prone or not is_loose(state, target)
    return _plan(
        state, actor, target, Rule.SHOVE, Payload(prone=True) if floors else Payload(push=SQUARE_FEET)
    )


def plan_grapple(state: State, actor: Creature, command: commands.Grapple) -> WrestlePlan:
    return _plan(state, actor, state.creature(command.target), Rule.GRAPPLE, Payload(effect=GRAPPLE))


@frozen
class EscapePlan(ActionPlan):
    creature: Creature
    hold: ActiveEffect
    check: Check
    against: Check | None

    def resolve(self, play: Resolution) -> None:
        play.spend_action(Use.ESCAPE)
        if play.wins(self.check, self.against) if self.against else play.passes(self.check):
            play.end_effect(self.creature.name, self.hold, Lapse.ESCAPED)

    def odds(self, state: State) -> Odds:
        if self.against:
            return Odds((self.check, self.against), contest_chance(self.check, self.against))
        return Odds((self.check,), chance(self.check))


def plan_escape(state: State, actor: Creature, command: commands.Escape) -> EscapePlan:
    hold = next((each for each in actor.effects if each.effect.escape_dc or each.effect.holds), None)
    if hold is None:
        raise Refusal(Reason.NOT_HELD, creature=actor.name)
    require_action(state)
    dc = hold.effect.escape_dc or None
    against = None if dc else skill_check(state.unit(hold.source or ""), Skill.ATHLETICS, None, Rule.ESCAPE)
    return EscapePlan(actor, hold, _escape_check(actor, dc, Rule.ESCAPE), against)


@frozen
class HelpPlan(ActionPlan):
    helper: Creature
    target: Creature
    helps_steer: bool

    def resolve(self, play: Resolution) -> None:
        play.spend_action(Use.HELP)
        modifiers = (
            Modifier(frozenset([Roll.ATTACK]), edge=Edge.ADVANTAGE),
            Modifier(
                frozenset([Roll.CHECK]),
                when=None if self.helps_steer else When.NOT_STEERING,
                edge=Edge.ADVANTAGE,
            ),
        )
        effect = Effect("help", "Help", modifiers=modifiers, rounds=1, ends_on=frozenset([Lapse.USED]))
        give(play, self.target.name, ActiveEffect(effect, self.helper.name))


def plan_help(state: State, actor: Creature, command: commands.Help) -> HelpPlan:
    """Only a fellow rider who can drive is any help with a control check."""
    target, ride = state.creature(command.target), state.ride(actor)
    require_action(state)
    if target.is_down:
        raise Refusal(Reason.NOT_A_TARGET, target=target.name, own=False)
    if (feet := state.distance(actor, target)) > HELP_FEET:
        raise Refusal(
            Reason.OUT_OF_RANGE, target=target.name, feet=feet, weapon="Help action", range=HELP_FEET
        )
    require_at_hand(state, actor, target, HELP_FEET)
    return HelpPlan(actor, target, ride is not None and target.aboard == ride.name and actor.can_drive(ride))
