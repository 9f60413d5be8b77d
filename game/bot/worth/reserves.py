"""What it costs, in points, to spend a slot or a use."""

from game.bot.worth.effects import HORIZON
from game.rules.powers.vocabulary import Power
from game.rules.state import State

USE = 3.0
"""One of a power's uses, or its charge."""


def is_limited(power: Power) -> bool:
    return bool(power.takes_a_slot or power.uses or power.recharge)


def slot_price(level: int) -> float:
    """It grows faster than a spell's damage does, so that high slots wait for a good target."""
    return float(1.5 * level**1.5)


def reserve_price(state: State, power: Power, level: int | None) -> float:
    """Nothing is saved for after the round limit."""
    if not is_limited(power):
        return 0.0
    price = slot_price(level or 0) if power.takes_a_slot else USE
    rounds_left = HORIZON if state.round_limit is None else state.round_limit - state.round
    return price * min(1, max(0.1, rounds_left / HORIZON))
