"""A limit on how often, or for how long, something may be done."""

from time import monotonic


class Allowance:
    """It holds up to `burst`, and fills at `rate` a second."""

    def __init__(self, rate: float, burst: float) -> None:
        self._rate, self._burst = rate, burst
        self._left, self._counted = burst, monotonic()

    @property
    def is_overdrawn(self) -> bool:
        return self._refilled() < 0

    def spend(self, cost: float = 1) -> bool:
        """Says whether there was enough."""
        if self._refilled() < cost:
            return False
        self._left -= cost
        return True

    def borrow(self, cost: float) -> None:
        """For a cost that is known only afterwards."""
        self._left = self._refilled() - cost

    def _refilled(self) -> float:
        now = monotonic()
        self._left, self._counted = min(self._burst, self._left + (now - self._counted) * self._rate), now
        return self._left
