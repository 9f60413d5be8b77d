"""Dash, Disengage and Dodge."""

from game.rules import commands
from game.rules.driving.helm import Resource, Use
from game.rules.events import Acted
from game.rules.powers.vocabulary import (
    Grant,
    Power,
    Timing,
)
from game.rules.resolution import Cost, Plan, Resolution, action_cost
from game.rules.state import State
from game.rules.turns.economy import (
    require_action,
    require_bonus_action,
    spend_bonus_action,
    take_grant,
)
from game.rules.units.unit import Creature
from game.rules.values import frozen


@frozen
class BasicActionPlan(Plan):
    creature: Creature
    use: Use
    is_quick: bool
    """A power lets the bonus action pay."""

    def cost(self, state: State) -> Cost:
        return Cost((Resource.BONUS,)) if self.is_quick else action_cost(state)

    def resolve(self, play: Resolution) -> None:
        is_the_action = not (self.is_quick or play.state.turn.spare_actions)
        if self.is_quick:
            spend_bonus_action(play, self.use)
        else:
            play.spend_action(self.use)
        play.emit(Acted(self.creature.name, self.use))
        # What the turn's own action was spent on already tells of a Dash or a Disengage.
        if self.use is Use.DODGE or not is_the_action:
            take_grant(play, self.creature.name, Grant(self.use))


_BASIC_ACTIONS = {commands.Dash: Use.DASH, commands.Disengage: Use.DISENGAGE, commands.Dodge: Use.DODGE}


def plan_action(
    state: State, actor: Creature, command: commands.Dash | commands.Disengage | commands.Dodge
) -> BasicActionPlan:
    use = _BASIC_ACTIONS[type(command)]
    is_quick = state.turn.spent.bonus is None and any(
        grants_basic_actions(power) and Grant(use) in power.grants for power in actor.stats.actions
    )
    if is_quick:
        require_bonus_action(state)
    else:
        require_action(state)
    return BasicActionPlan(actor, use, is_quick)


def grants_basic_actions(power: Power) -> bool:
    """Whether all that it does is to let the bonus action pay for some basic actions, as often as wanted."""
    is_at_will = not (power.uses or power.recharge or power.is_a_spell)
    return power.cost is Timing.BONUS and bool(power.grants) and is_at_will
