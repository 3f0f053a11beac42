"""How many commands one table, and each of its players, may send a second."""

import time
from collections import Counter

from ... import limits
from ...rules import Refusal


class Pace:
    def __init__(self, rate: int) -> None:
        self._rate = rate
        self._burst = rate * limits.BURST_SECONDS
        self._allowance = float(self._burst)
        self._spent = self._counted_since = time.monotonic()
        # By player: this second's commands, counted only while the table is crowded.
        self._counted: Counter[str] = Counter()

    def spend(self, player: str | None) -> None:
        """None is the GM."""
        if not self._rate:
            return
        now = time.monotonic()
        self._allowance = min(self._burst, self._allowance + (now - self._spent) * self._rate)
        self._spent = now
        if self._allowance < 1 or (player is not None and not self._admits(player, now)):
            raise Refusal("rate_limited", "rate_limited", most=self._rate)
        self._allowance -= 1

    def _admits(self, player: str, now: float) -> bool:
        # The GM keeps at least one command's worth, or players would take each as it comes.
        if self._allowance < 1 + max(1, self._burst * (1 - limits.PLAYERS_PART)):
            return False
        if self._allowance > self._burst * limits.CROWDED:
            return True
        if now - self._counted_since > 1:
            self._counted, self._counted_since = Counter(), now
        self._counted[player] += 1
        return self._counted[player] <= max(1, self._burst * limits.ONE_PLAYERS_PART)
