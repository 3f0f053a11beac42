"""Reading a table's log."""

import asyncio
import time
from collections.abc import AsyncIterator

from .. import limits
from ..store import Store
from ..store.interface import PAGE
from .old_formats import upgraded_record
from .record import Record, decode_record

TURN_SECONDS = 0.002


async def in_turns(page: list[bytes]) -> AsyncIterator[Record]:
    """Other tables get the loop in between, however long the reader takes over each record."""
    since = time.monotonic()
    for data in page:
        if time.monotonic() - since > TURN_SECONDS:
            await asyncio.sleep(0)
            since = time.monotonic()
        yield upgraded_record(decode_record(data))


async def read_log(store: Store, table: str, after: int, upto: int) -> AsyncIterator[Record]:
    """The kept events with a seq above `after`, up to `upto`."""
    while after < upto:
        tail = await store.tail(table, after, limit=min(PAGE, upto - after))
        if tail is None or not tail.records:
            return
        async for record in in_turns(tail.records):
            if record.seq > upto:
                return
            after = record.seq
            yield record


async def read_backwards(store: Store, table: str, after: int, upto: int) -> AsyncIterator[Record]:
    """The same events, the newest first."""
    while after < upto:
        page = await store.newest(table, upto, min(PAGE, upto - after))
        if not page:
            return
        async for record in in_turns(page):
            upto = record.seq - 1
            yield record


async def read_event(store: Store, table: str, seq: int) -> Record | None:
    return await anext(read_log(store, table, seq - 1, seq), None)


def is_shortened(trimmed: int, newest: int) -> bool:
    """Whether a log lacks events that only the quota can have taken."""
    return trimmed > 0 and newest - trimmed < limits.EVENTS_KEPT
