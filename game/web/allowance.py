"""A limit on how often something may be done."""

from time import monotonic


class Allowance:
    """It holds up to `burst`, and fills at `rate` a second."""

    def __init__(self, rate: float, burst: float) -> None:
        self._rate, self._burst = rate, burst
        self._left, self._counted = burst, monotonic()

    def spend(self, cost: float = 1) -> bool:
        """Says whether there was enough."""
        now = monotonic()
        self._left, self._counted = min(self._burst, self._left + (now - self._counted) * self._rate), now
        if self._left < cost:
            return False
        self._left -= cost
        return True
