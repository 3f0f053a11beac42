"""Going back through a table's log. It stores differences, so an old state is today's with the later ones undone."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from itertools import pairwise
from typing import Any, Protocol, TypeVar

import msgspec
from msgspec import Raw

from .. import limits
from ..rules import Refusal
from ..rules.differences import reverted
from ..store import Head
from ..store.interface import PAGE, PAGE_BYTES
from .record import Record, encode
from .state import TableState
from .views.event import EventFrames
from .views.snapshot import Views

T = TypeVar("T")

EVENTS_A_TURN = 20

NewestFirst = Callable[[int, int], AsyncIterator[Record]]
"""`(after, upto)`: the kept events with a seq above `after`, from `upto` backwards."""


class Work(Protocol):
    """Does work that cannot pause and may be long, within the table's share of the node."""

    def __call__(self, work: Callable[..., T], /, *args: Any) -> Awaitable[T]: ...


async def at_once(work: Callable[..., T], /, *args: Any) -> T:
    return work(*args)


class Past:
    """A copy of the table that stands after the event `seq`. The table itself may move on meanwhile."""

    def __init__(self, state: TableState, head: Head, read: NewestFirst, work: Work = at_once) -> None:
        self.work = work
        self.seq = head.seq
        self._tip = head.tip
        self.newest_first = read
        self._state = state.fork()
        self._views = Views(self._state)
        # Entities on their way back stay plain JSON values until someone asks for the state.
        self._moved: dict[tuple[str, str], Any] = {}
        # The seqs, newest first, that cut the events stepped over into pages small enough to hold unpacked.
        self._page_ends = [head.seq]
        self._page_bytes = 0

    @property
    def state(self) -> TableState:
        state = self._state
        for (kind, id), value in self._moved.items():
            if any(edit := (state.get((kind, id)), state.decode(kind, Raw(encode(value))))):
                state.apply([edit])
        self._moved.clear()
        return state

    async def back_to(self, seq: int) -> AsyncIterator[Record]:
        """Step back over each event after `seq`, and yield it. It stops early where the kept log does."""
        async for record in self.newest_first(seq, self.seq):
            if record.tip != self._tip:
                return
            await self.work(self.step_back, record)
            self._page_bytes += record.size()
            if self._page_bytes > PAGE_BYTES or self._page_ends[-1] - self.seq >= PAGE:
                self._page_ends.append(self.seq)
                self._page_bytes = 0
            yield record

    async def rewind(self, seq: int) -> None:
        async for _ in self.back_to(seq):
            pass

    def step_back(self, record: Record) -> None:
        for change in record.changes:
            key = change.kind, change.id
            if change.differences is None:
                self._moved[key] = msgspec.json.decode(change.before)
                continue
            if key not in self._moved:
                self._moved[key] = msgspec.json.decode(encode(self._state.items[change.kind][change.id]))
            self._moved[key] = reverted(self._moved[key], change.differences)
        self.seq, self._tip = record.seq - 1, record.previous

    async def oldest_first(self) -> AsyncIterator[Record]:
        """The events that `back_to` has stepped over. The state stays where it is."""
        tip = self._tip
        for after, upto in pairwise([self.seq, *reversed(self._page_ends)]):
            for record in reversed([each async for each in self.newest_first(after, upto)]):
                if record.previous != tip:
                    raise Refusal("unavailable", "unavailable")
                if record.seq % EVENTS_A_TURN == 0:
                    await asyncio.sleep(0)
                tip = record.tip
                yield record

    def step_forward(self, record: Record) -> EventFrames:
        """The event as it was told. Read its frames before the next step."""
        if record.seq != self.seq + 1:
            # Too old to go back to. Clients take no state from old events anyway.
            return EventFrames(record, [], self.state, self._views)
        self.seq, self._tip = record.seq, record.tip
        return EventFrames(record, self.state.edits_of(record.changes), self.state, self._views)

    async def recall(self, after: int, upto: int) -> AsyncIterator[EventFrames]:
        """Those events as they were told, the newest first."""
        if upto <= self.seq - limits.EVENTS_KEPT:
            async for record in self.newest_first(after, upto):
                yield self.step_forward(record)
            return
        async for record in self.back_to(after):
            if record.seq <= upto:
                yield await self.work(self.step_forward, record)
                await self.work(self.step_back, record)

    async def retell(self, after: int, records: AsyncIterator[Record]) -> AsyncIterator[EventFrames]:
        """`records` are events that follow `after`, oldest first."""
        await self.rewind(max(after, self.seq - limits.EVENTS_KEPT))
        async for record in records:
            yield await self.work(self.step_forward, record)
