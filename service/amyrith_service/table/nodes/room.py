"""Committing an event only if the table has room for it, and its sender has not used up their part."""

from collections.abc import Awaitable

from msgspec.structs import replace

from ... import limits
from ...rules import Refusal
from ...store import FORMAT, OVER_QUOTA, Commit
from ..commands.engine import Draft
from ..history import in_turns, read_event, read_log
from .follower import Follower
from .housekeeping import Housekeeping
from .ledger import Ledger


class Room:
    """Each limit is divided alike. Anyone may use it until it is `CROWDED`; then a player keeps to their own part."""

    def __init__(self, table: Follower, housekeeping: Housekeeping, quota: int) -> None:
        self.quota = quota
        self._table = table
        self._housekeeping = housekeeping
        self._ledger = Ledger(table)
        # The bytes of events from earlier releases, which the quota does not count; and the log's start at that time.
        self._inherited = 0
        self._inherited_at: tuple[str, int] | None = None
        self._first_counted = 0

    async def commit(self, draft: Draft, commit: Commit, now: int) -> int:
        """The store's answer, or a `limit` refusal."""
        table, player = self._table, draft.record.actor
        if (events := table.engine.head.seq - table.trimmed) >= limits.EVENTS_A_DAY * limits.CROWDED:
            await self._check_events(events, player, now)
        if draft.growth > 0:
            table.share.check_memory(table.id, table.engine.size + draft.growth)
            if player is not None:
                await self._check_state(player, draft, now)
        # Removing is the one way out for a table whose items alone are too large.
        if not self.quota or (player is None and draft.writes and all(data is None for _, data in draft.writes)):
            return await table.store.commit(commit)

        # The store counts only the record against the quota. Items are stored plain, or else smaller.
        growth = min(draft.growth, sum([len(data or b"") for _, data in commit.writes])) if draft.growth > 0 else 0
        is_large = len(commit.record) + growth > limits.LARGE_EVENT_BYTES
        part = limits.LARGE_EVENTS_PART if is_large else 1 if player is None else limits.PLAYERS_PART
        if player is not None:
            if (answer := await self._within(commit, self.quota * limits.CROWDED - growth)) != OVER_QUOTA:
                return answer
            if (await self._ledger.use_of(player, now)).log_bytes >= self.quota * limits.ONE_PLAYERS_PART:
                part = limits.CROWDED
        room = self.quota * part - growth
        while (answer := await self._within(commit, room)) == OVER_QUOTA:
            if room < len(commit.record) or not await self._make_room(room, now):
                reason = "own_part_used" if part == limits.CROWDED else "over_quota"
                raise Refusal("limit", reason, most=self.quota >> 20)
        return answer

    async def _check_events(self, events: int, player: str | None, now: int) -> None:
        most = int(limits.EVENTS_A_DAY * (1 if player is None else limits.PLAYERS_PART))
        if events >= most:
            raise Refusal("limit", "too_many_events", most=most)
        if player and (await self._ledger.use_of(player, now)).events >= limits.EVENTS_A_DAY * limits.ONE_PLAYERS_PART:
            raise Refusal("limit", "own_part_used")

    async def _check_state(self, player: str, draft: Draft, now: int) -> None:
        engine = self._table.engine
        if engine.size + draft.growth > limits.TABLE_BYTES * limits.CROWDED:
            grown = (await self._ledger.use_of(player, now)).state_bytes
            if grown >= limits.TABLE_BYTES * limits.ONE_PLAYERS_PART:
                raise Refusal("limit", "own_part_used")
        for kind in {type(after) for before, after in draft.edits if before is None and after}:
            if len(engine.state.items[kind.kind]) >= kind.most * limits.CROWDED:
                made = await self._ledger.made_by(player, kind.kind, now)
                if made >= kind.most * limits.ONE_PLAYERS_PART:
                    raise Refusal("limit", "too_many_open", n=made)

    def _within(self, commit: Commit, room: float) -> Awaitable[int]:
        inherited = self._inherited if self._inherited and self._inherited_at == self._start() else 0
        return self._table.store.commit(replace(commit, quota=max(1, int(room) + inherited)))

    def _start(self) -> tuple[str, int]:
        return self._table.engine.head.epoch, self._table.trimmed

    async def _make_room(self, room: float, now: int) -> bool:
        """Whether it is worth trying again. Enough old events go that the next many commands fit."""
        table = self._table
        if self._inherited_at != self._start():
            await self._measure_inherited()
            if self._inherited:
                return True
        if self._inherited:
            # They stand before all others in the log, so they go only when that lets others go.
            first = await read_event(table.store, table.id, self._first_counted)
            if first is None or first.at > now - limits.DAY_SECONDS:
                return False
        usage = await table.store.usage(table.id)
        surplus = usage.size - self._inherited - room * limits.QUOTA_AFTER_PRUNING if usage else 0
        return await self._housekeeping.forget(now, upto=table.engine.head.seq - 1, size=max(surplus, 1))

    async def _measure_inherited(self) -> None:
        """All that the store counts, less the items and this release's events."""
        table, inherited = self._table, 0
        oldest = await anext(read_log(table.store, table.id, table.trimmed, table.engine.head.seq), None)
        if oldest and oldest.format < FORMAT:
            stored, usage = await table.store.load(table.id), await table.store.usage(table.id)
            if stored and usage:
                self._first_counted, counted = await self._own_events(usage.seq)
                inherited = max(0, usage.size - counted - sum(map(len, stored.items.values())))
        self._inherited, self._inherited_at = inherited, self._start()

    async def _own_events(self, newest: int) -> tuple[int, int]:
        """The seq of this release's first event, and the bytes from there on."""
        table, first, size = self._table, newest + 1, 0
        while page := await table.store.newest(table.id, first - 1):
            sizes = map(len, page)
            async for record in in_turns(page):
                if record.format < FORMAT:
                    return first, size
                first, size = record.seq, size + next(sizes)
        return first, size
