"""One move, chosen on sight: the computer as it plays when it does not search."""

from game.bot.crew.aboard import decide_aboard
from game.bot.crew.hiding import in_hiding
from game.bot.crew.on_foot import decide_on_foot
from game.bot.decision import CANNOT_ACT, Decision
from game.bot.situation import Situation
from game.bot.style import Temper
from game.rules.road.knowledge import known_to_actor
from game.rules.state import State


def judge(state: State, temper: Temper) -> Decision:
    """It depends on the temper, and on what the acting creature knows of the state."""
    state = known_to_actor(state)
    actor = state.actor
    if actor is None or actor.is_incapacitated:
        return CANNOT_ACT
    seen = Situation(state, actor, temper)
    decision = decide_aboard(seen, seen.ride) if seen.ride else decide_on_foot(seen)
    return in_hiding(seen, decision) if state.is_hidden(actor) else decision
