"""What the service asks of a store."""

from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Iterator, Mapping, Sequence
from itertools import accumulate, groupby
from typing import Literal

from msgspec import Struct

FORMAT = 3
"""The version of a table's items, keys and log. Each commit stamps it on the table, so older services keep off."""

BEAT_SECONDS = 2
LEASE_SECONDS = 6
PAGE = 200
PAGE_BYTES = 1024 * 1024
# Every table waits for each operation, so a large table is written and erased in pieces of this size.
PIECE_BYTES = 512 * 1024
MOST_TICKETS = 500
# A store that has failed counts as well again once it takes a write of this size; a tiny one may still find a gap.
PROBE_BYTES = 64 * 1024

STORED = 0
MOVED = -1
OVER_QUOTA = -2

Cause = Literal[
    "unreachable", "read_only", "disk_full", "memory_full", "damaged", "emptied", "backup_failed", "store_lost"
]


class StoreError(Exception):
    """The store cannot be reached or refuses to work. Whether a write took effect is unknown."""

    def __init__(self, message: str, cause: Cause = "unreachable") -> None:
        super().__init__(message)
        self.cause = cause


class FolderInUse(StoreError):
    """Another service is running on this data folder."""


class Head(Struct, frozen=True, gc=False):
    """Where a table's history stands. `tip` is the newest event's random mark."""

    epoch: str
    seq: int
    tip: str


class StoredTable(Struct, frozen=True):
    format: int
    ruleset: str
    head: Head
    items: dict[str, bytes]
    # The log holds the events after this one.
    trimmed: int = 0
    # The last event that a writer confirmed; None before the first writer.
    ack: int | None = None


class Usage(Struct, frozen=True):
    """What a table takes up: the bytes of its items and its log, and the Unix time of its last connection."""

    ruleset: str
    seq: int
    size: int
    # None if nobody has joined since the store began to note it.
    used: int | None
    # The one item that was asked for.
    item: bytes | None


class LogEntry(Struct, frozen=True):
    seq: int
    id: str
    record: bytes


def size_of(stored: StoredTable, log: Sequence[LogEntry]) -> int:
    return sum(map(len, stored.items.values())) + sum(len(entry.record) for entry in log)


def pieces_of(items: Mapping[str, bytes]) -> Iterator[list[tuple[str, bytes]]]:
    ends = accumulate(map(len, items.values()))
    return (list(piece) for _, piece in groupby(items.items(), lambda _: next(ends) // PIECE_BYTES))


class Commit(Struct, frozen=True, gc=False):
    """The event that follows `after`, and the items that it writes (None: deletes)."""

    table: str
    after: Head
    tip: str
    id: str
    record: bytes
    writes: Sequence[tuple[str, bytes | None]]
    # The bytes that the table may take up with this record; 0 is no limit.
    quota: int = 0


class Tail(Struct, frozen=True):
    """The head, a page of records, and the seq of the command id that was asked for, all from one instant."""

    head: Head
    records: list[bytes]
    found: int | None


class Heartbeat(Struct, frozen=True):
    head: Head
    keys_version: int
    holds_lease: bool
    ack: int | None


class Store(ABC):
    """Every method is atomic, is durable when it returns, and may raise `StoreError`. None means: no such table."""

    on_nudge: Callable[[str, bool], None] | None = None
    """`(table, deep)`: another node has committed to a table that this one watches, or (deep) changed more."""

    on_trouble: Callable[[StoreError], None] | None = None
    """Hears of every failure, and of losses that fail no call."""

    def report(self, error: StoreError) -> StoreError:
        if self.on_trouble:
            self.on_trouble(error)
        return error

    @abstractmethod
    async def close(self) -> None: ...

    @abstractmethod
    async def check(self) -> None:
        """Raise unless all of the store takes writes. It is cheap enough to ask every few seconds."""

    async def warnings(self) -> list[str]:
        """Settings under which data can be lost."""
        return []

    @abstractmethod
    async def tables(self) -> list[str]: ...

    @abstractmethod
    async def create(
        self,
        table: str,
        stored: StoredTable,
        keys: Mapping[str, bytes],
        log: Sequence[LogEntry] = (),
        *,
        replace: bool = False,
    ) -> bool:
        """False if the table exists, unless it is to be replaced. Nobody can open it before it is whole.

        A table that is replaced keeps the keys that it has, and `keys` is ignored.
        """

    async def last_keys(self, table: str) -> dict[str, bytes] | None:
        """The keys that a table had when it was deleted or lost, if the store still knows them."""
        return None

    @abstractmethod
    async def delete(self, table: str) -> bool: ...

    @abstractmethod
    async def load(self, table: str) -> StoredTable | None: ...

    @abstractmethod
    async def usage(self, table: str, item: str = "") -> Usage | None: ...

    @abstractmethod
    def commit(self, commit: Commit) -> Awaitable[int]:
        """`STORED`, or why not: the seq of the event that has this id, `MOVED` from `after`, or `OVER_QUOTA`."""

    @abstractmethod
    async def tail(self, table: str, after: int, id: str = "", limit: int = PAGE) -> Tail | None:
        """Up to `limit` records, from the first one kept after `after`; fewer once they pass `PAGE_BYTES`."""

    @abstractmethod
    async def newest(self, table: str, upto: int, limit: int = PAGE, room: int = PAGE_BYTES) -> list[bytes]:
        """Up to `limit` records, from `upto` backwards; fewer once they pass `room` bytes."""

    async def exists(self, table: str) -> bool:
        return await self.tail(table, 0, limit=0) is not None

    @abstractmethod
    async def renew_epoch(self, table: str, old: str, new: str) -> None:
        """Unless another node has done it: declare history lost, and forget confirmations beyond the head."""

    @abstractmethod
    async def trim(self, table: str, upto: int, ids: Sequence[str]) -> None:
        """Forget the events up to `upto`, whose command ids these are."""

    @abstractmethod
    async def beat(
        self, table: str, *, wants_lease: bool, ack: int | None, first: int | None = None
    ) -> Heartbeat | None:
        """Watch the table for a while; take, keep or give up its lease for this node; raise the confirmed seq.

        A table's first lease confirms the events up to `first`, or else all that came before it.
        """

    @abstractmethod
    async def keys(self, table: str) -> dict[str, bytes]: ...

    @abstractmethod
    async def change_keys(self, table: str, add: Mapping[str, bytes], remove: Sequence[str] = ()) -> bool:
        """False, and no change, if the table or a key to remove is not there."""

    @abstractmethod
    async def put_ticket(self, name: str, value: bytes, seconds: int, table: str = "") -> bool:
        """Keep something that can be taken once, until it expires or its table is deleted.

        False if the table has `MOST_TICKETS`; a store may count taken ones until they would have expired.
        """

    @abstractmethod
    async def tickets(self, table: str) -> dict[str, bytes]:
        """The table's tickets that can still be taken, by name."""

    @abstractmethod
    async def take_ticket(self, name: str) -> bytes | None: ...
