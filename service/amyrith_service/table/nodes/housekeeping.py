"""What falls due at a table as time passes: revealing its seeds, and pruning its log."""

import math

from ... import limits
from ...proof.seeds import seed_hash
from ...store import FORMAT
from ..commands.request import Request, own_request
from ..history import in_turns
from .follower import Follower


class Housekeeping:
    def __init__(self, table: Follower, prune_seconds: int) -> None:
        self._prune_seconds = prune_seconds
        self._table = table
        self._pruned = 0

    def is_due(self, now: int) -> bool:
        return self.seeds_are_due(now) or self._may_prune(now)

    def seeds_are_due(self, now: int) -> bool:
        """They are a day old, or no longer secret."""
        seeds = self._table.engine.state.seeds
        return now - seeds.made >= limits.DAY_SECONDS or seeds is self._table.exposed

    async def due_reveal(self, now: int) -> Request | None:
        if self.seeds_are_due(now):
            await self._table.catch_up()
        if not self.seeds_are_due(now):
            return None
        # Nodes that get here together agree on the id, so they reveal once; no player can guess it.
        id = "reveal-" + seed_hash("id " + self._table.engine.state.seeds.secret)[:32]
        return own_request(id, "dice.reveal", {"quiet": True})

    async def prune(self, now: int) -> None:
        table = self._table
        if self._may_prune(now):
            self._pruned = now
            await self.forget(now, upto=table.engine.head.seq - limits.EVENTS_KEPT)

    async def forget(self, now: int, upto: int, size: float = math.inf) -> bool:
        """Drop the oldest events, up to `upto` or to that many bytes of the quota. Returns whether any were freed.

        Those of the last day stay, because a retry needs their ids.
        """
        table, before = self._table, size
        while tail := await table.store.tail(table.id, table.trimmed):
            ids: list[str] = []
            async for record in in_turns(tail.records):
                # Another node may have pruned further than this one knew.
                last = record.seq - 1
                if size <= 0 or record.seq > upto or record.at > now - limits.DAY_SECONDS:
                    break
                size -= len(tail.records[len(ids)]) if record.format == FORMAT else 0
                ids.append(record.id)
                last = record.seq
            if ids:
                await table.store.trim(table.id, last, ids)
            if tail.records:
                table.trimmed = last
            if not ids or len(ids) < len(tail.records):
                break
        return size < before

    def _may_prune(self, now: int) -> bool:
        table = self._table
        return table.engine.head.seq - table.trimmed > limits.EVENTS_KEPT and now - self._pruned >= self._prune_seconds
