"""Slowing down whoever guesses keys or codes."""

import asyncio
import ipaddress
import logging
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from .. import limits
from ..rules import Refusal

log = logging.getLogger(__name__)

MOST_ADDRESSES = 100_000
DELAY_SECONDS = 1


class Throttle:
    def __init__(self) -> None:
        self._wrong: dict[str, int] = {}
        self._since = time.monotonic()

    @asynccontextmanager
    async def attempt(self, address: str, *, lock_out: bool) -> AsyncIterator[None]:
        """Count the block's `unauthorized` refusals, and resist an address that has had too many.

        A short code needs `lock_out`: no attempt is even looked at. A key is too long to guess, and a neighbour's
        typos must not shut a table out, so there every answer is delayed and the right key still gets in.
        """
        if time.monotonic() - self._since > limits.GUESS_WINDOW_SECONDS or len(self._wrong) > MOST_ADDRESSES:
            self._wrong, self._since = {}, time.monotonic()
        wrong, source = self._wrong, _source(address)
        suspect = wrong.get(source, 0) >= limits.WRONG_GUESSES
        if suspect and lock_out:
            raise Refusal("rate_limited", "guessing")
        if suspect:
            await asyncio.sleep(DELAY_SECONDS)
        # Counted in advance, or a burst of guesses would all be under way before the first had failed.
        advance = int(lock_out)
        if advance:
            wrong[source] = wrong.get(source, 0) + 1
        try:
            yield
        except Refusal as refusal:
            if refusal.code != "unauthorized":
                raise
            wrong[source] = wrong.get(source, 0) + 1
            if wrong[source] - advance == limits.WRONG_GUESSES:
                log.info("Throttling an address", extra={"address": source, "reason": refusal.reason})
            raise Refusal("rate_limited", "guessing") if suspect else refusal from None
        finally:
            if advance:
                wrong[source] -= 1


def _source(address: str) -> str:
    # One IPv6 customer has a whole /64 to guess from.
    if ":" in address:
        with suppress(ValueError):
            parsed = ipaddress.IPv6Address(address)
            return str(parsed.ipv4_mapped or ipaddress.IPv6Network((int(parsed), 64), strict=False))
    return address
