"""Which reaction the computer takes."""

from collections.abc import Sequence

from game.rules.events import Event
from game.rules.powers.vocabulary import Power, Provocation, ReactionCall
from game.rules.rolls.dice import Reaction
from game.rules.state import State


def react(state: State, call: ReactionCall, so_far: Sequence[Event] = ()) -> Reaction | None:
    """The first that is of any use, at its lowest level."""
    stats = state.creatures[call.creature].stats
    return next((each for each in call.options if _is_of_use(stats.power(each.power), call)), None)


def _is_of_use(power: Power | None, call: ReactionCall) -> bool:
    if power is None or call.provocation is not Provocation.IS_HIT or power.softens:
        return True
    effect = power.payload.effect
    return effect is not None and call.margin is not None and call.margin < effect.ac
