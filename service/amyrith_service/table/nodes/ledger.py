"""What each player has used of a table within the last day. It is read from the log, so all nodes agree."""

from collections import defaultdict

from msgspec import Struct

from ... import limits
from ...rules.state import Key
from ..history import in_turns, read_event
from ..record import NULL, Record
from .follower import Follower

HOUR_SECONDS = 60 * 60


class Use(Struct):
    events: int = 0
    log_bytes: int = 0
    # By how much their events have grown the state.
    state_bytes: int = 0


class Ledger:
    """Only a crowded table asks it, so ordinary play never reads the log for it."""

    def __init__(self, table: Follower) -> None:
        self._table = table
        self._start_afresh()

    def _start_afresh(self) -> None:
        self._epoch, self._counted = self._table.engine.head.epoch, 0
        self._by_hour: defaultdict[int, defaultdict[str, Use]] = defaultdict(lambda: defaultdict(Use))
        # The entities that players' commands have made and that are still there.
        self._makers: dict[Key, str] = {}

    async def use_of(self, player: str, now: int) -> Use:
        await self._read(now)
        uses = [players[player] for players in self._by_hour.values() if player in players]
        return Use(
            sum(use.events for use in uses), sum(use.log_bytes for use in uses), sum(use.state_bytes for use in uses)
        )

    async def made_by(self, player: str, kind: str, now: int) -> int:
        """How many entities of that kind, such as open prompts, came from the player's commands."""
        await self._read(now)
        return sum(maker == player and key[0] == kind for key, maker in self._makers.items())

    async def _read(self, now: int) -> None:
        table, since = self._table, now - limits.DAY_SECONDS
        if table.engine.head.epoch != self._epoch:
            self._start_afresh()
        self._counted = self._counted or await self._last_before(since)
        while self._counted < table.engine.head.seq:
            tail = await table.store.tail(table.id, self._counted)
            if not (tail and tail.records):
                break
            sizes = map(len, tail.records)
            async for record in in_turns(tail.records):
                self._count(record, next(sizes))
        for hour in [hour for hour in self._by_hour if (hour + 1) * HOUR_SECONDS <= since]:
            del self._by_hour[hour]

    async def _last_before(self, moment: int) -> int:
        """The seq of the last event before that time, by bisection."""
        table = self._table
        low, high = table.trimmed, table.engine.head.seq
        while low < high:
            middle = (low + high + 1) // 2
            record = await read_event(table.store, table.id, middle)
            low, high = (low, middle - 1) if record and record.at >= moment else (middle, high)
        return low

    def _count(self, record: Record, size: int) -> None:
        self._counted, growth = record.seq, 0
        for change in record.changes:
            if change.differences is not None:
                growth += sum(len(each.new) - len(each.old) for each in change.differences)
                continue
            growth += len(change.after) - len(change.before)
            if change.after == NULL:
                self._makers.pop((change.kind, change.id), None)
            elif change.before == NULL and record.actor is not None:
                self._makers[change.kind, change.id] = record.actor
        if record.actor is not None:
            use = self._by_hour[record.at // HOUR_SECONDS][record.actor]
            use.events += 1
            use.log_bytes += size
            use.state_bytes += growth
