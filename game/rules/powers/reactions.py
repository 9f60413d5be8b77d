"""Offering a creature the powers that answer what has just happened, and paying for the one that it takes."""

from collections.abc import Callable

from game.rules.events import Reacted
from game.rules.powers.reserves import expend, levels_to_offer
from game.rules.powers.vocabulary import Power, ReactionCall, Timing
from game.rules.resolution import Resolution
from game.rules.rolls.dice import Reaction
from game.rules.values import replace


def react(
    play: Resolution, call: ReactionCall, suits: Callable[[Power], bool]
) -> tuple[Power, int | None] | None:
    """The power that is taken, and its level. The call's options are filled in here."""
    creature = play.state.creatures[call.creature]
    powers = [
        power
        for power in creature.stats.reactions
        if power.on is call.provocation
        and (creature.can_react if power.cost is Timing.REACTION else not creature.is_incapacitated)
        and suits(power)
    ]
    options = tuple(
        Reaction(power.id, level) for power in powers for level in levels_to_offer(creature, power)
    )
    taken = play.ask(replace(call, options=options)) if options else None
    if taken is None:
        return None
    power = next(each for each in powers if each.id == taken.power)
    play.emit(Reacted(creature.name, call.provocation, taken, power.cost is not Timing.REACTION))
    expend(play, creature.name, power, taken.level)
    return power, taken.level
