"""The tables that this node has in memory."""

import asyncio
import logging
import time
from collections import Counter, deque
from contextlib import suppress
from weakref import WeakValueDictionary

from ... import limits
from ...rules import Refusal
from ...store import BEAT_SECONDS, Store, StoreError
from ..access.tables import family_of, load_table
from ..lockstep import Lockstep
from ..share import Share
from .connection import GOING_AWAY, KEY_REFUSED
from .replica import Replica
from .table import Table

log = logging.getLogger(__name__)

# Heartbeats go out in slices, so that thousands of them never stand in a command's way at once.
BEAT_SLICES = 20
RECENT_SHARES = 1000


class Hub:
    def __init__(self, store: Store, rate_limit: int, quota: int) -> None:
        self.store = store
        self.tables: dict[str, Table] = {}
        self.outcomes: Counter[str] = Counter()
        """Answers to commands: `ok`, `fault`, or an error code."""
        self.draining = False
        self._rate_and_quota = rate_limit, quota
        self._loading: dict[str, asyncio.Task[Table]] = {}
        self._lockstep = Lockstep()
        self._shares: WeakValueDictionary[str, Share] = WeakValueDictionary()
        # Keeps the shares of tables that are used over HTTP alone, and so are not in memory.
        self._recent: deque[Share] = deque(maxlen=RECENT_SHARES)
        self._due: dict[str, bool] = {}
        self._tending: dict[str, asyncio.Task[None]] = {}
        store.on_nudge = self.nudge
        self._heart = asyncio.create_task(self._keep_beating())

    def share_of(self, id: str) -> Share:
        """A table and its copies have one share, or a GM could multiply theirs by copying."""
        if (share := self._shares.get(family_of(id))) is None:
            share = self._shares[family_of(id)] = Share(self._lockstep)
            self._recent.append(share)
        return share

    async def open(self, id: str) -> Table:
        table = self.tables.get(id)
        if table is None:
            if id not in self._loading:
                self._loading[id] = asyncio.create_task(self.share_of(id).run(self._load, id))
            table = await asyncio.shield(self._loading[id])
        table.used = time.monotonic()
        return table

    async def _load(self, id: str) -> Table:
        share = self.share_of(id)
        try:
            async with share.loading:
                stored = await load_table(self.store, id)
                size = sum(map(len, stored.items.values()))
                if size > limits.HEAVY_BYTES:
                    share.expect_heavy("load")
                    share.expect_heavy("welcome")
                share.check_memory(id, size)
                replica = await share.compute("load", Replica, id, self.store, stored, share, *self._rate_and_quota)
                share.sizes[id] = lambda: replica.engine.size
                table = self.tables[id] = Table(replica, self.outcomes)
                return table
        finally:
            del self._loading[id]

    def _unload(self, id: str) -> Table | None:
        self.share_of(id).sizes.pop(id, None)
        return self.tables.pop(id, None)

    def nudge(self, id: str, deep: bool = True) -> None:
        """Have a table look at the store soon. Nudges that pile up are one."""
        if id in self.tables:
            self._due[id] = deep or self._due.get(id, False)
            if id not in self._tending:
                self._tending[id] = asyncio.create_task(self._tend(id))

    async def refresh(self, id: str) -> None:
        """Act on a change of keys, or a deletion, before it is confirmed to whoever made it."""
        if table := self.tables.get(id):
            with suppress(StoreError, Refusal):
                await table.beat()

    async def delete(self, id: str) -> None:
        async with self.share_of(id).using_store():
            await self.store.delete(id)
        await self.refresh(id)
        if gone := self._unload(id):
            gone.replica.close_connections(KEY_REFUSED, "the table is gone")

    async def _tend(self, id: str) -> None:
        try:
            while id in self._due and (table := self.tables.get(id)):
                await (table.beat() if self._due.pop(id) else table.follow())
        except StoreError:
            # The store's watch has logged it, and the next heartbeat tries again.
            pass
        except Refusal:
            # The table is gone, or is no longer one that this version can read.
            if gone := self._unload(id):
                gone.replica.close_connections(GOING_AWAY, "reconnect")
        except Exception:
            log.exception("A table could not follow the store", extra={"table": id})
        finally:
            del self._tending[id]
            self._due.pop(id, None)

    async def _keep_beating(self) -> None:
        while True:
            ids = list(self.tables)
            for start in range(BEAT_SLICES):
                await asyncio.sleep(BEAT_SECONDS / BEAT_SLICES)
                for id in ids[start::BEAT_SLICES]:
                    self._beat_or_evict(id)

    def _beat_or_evict(self, id: str) -> None:
        table = self.tables.get(id)
        if table is None:
            return
        if table.replica.connections:
            self.nudge(id)
        elif time.monotonic() - table.used > limits.IDLE_TABLE_SECONDS and not table.replica.lock.locked():
            self._unload(id)

    async def drain(self) -> None:
        """Let the commands under way finish, send everyone elsewhere, and hand the leases back."""
        self.draining = True
        self._heart.cancel()

        async def vacate(table: Table) -> None:
            async with table.replica.lock:
                table.replica.close_connections(GOING_AWAY, "shutting down")
            await table.beat()

        await asyncio.gather(*map(vacate, list(self.tables.values())), *self._tending.values(), return_exceptions=True)
        self.tables.clear()
