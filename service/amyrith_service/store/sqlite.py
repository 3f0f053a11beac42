"""The store of a single service: one SQLite file, written by one thread, with one fsync for each batch."""

import asyncio
import math
import secrets
import shutil
import sqlite3
import time
from bisect import bisect
from collections.abc import Awaitable, Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from functools import partial
from itertools import accumulate
from pathlib import Path
from typing import Any, TypeVar

from .batch import Batcher
from .interface import (
    FORMAT,
    LEASE_SECONDS,
    MOST_TICKETS,
    MOVED,
    OVER_QUOTA,
    PAGE,
    PAGE_BYTES,
    PIECE_BYTES,
    PROBE_BYTES,
    STORED,
    Commit,
    Head,
    Heartbeat,
    LogEntry,
    Store,
    StoredTable,
    StoreError,
    Tail,
    Usage,
    pieces_of,
    size_of,
)
from .key_notes import KeyNotes
from .sqlite_file import (
    QUICK_REBUILD_BYTES,
    REBUILD_BYTES,
    WHOLE,
    cause_of,
    checkpoint,
    connect,
    erase_remains,
    folder_of,
    note_remains,
)

T = TypeVar("T")
Db = sqlite3.Connection
Job = Callable[[Db], Any]

# A table's last use is noted to within this time, which spares most heartbeats a write.
USED_SECONDS = 60


class SqliteStore(Store):
    """Other processes (the command line) may open the file too, but only one serves it: it holds every lease."""

    def __init__(self, path: Path, db: Db, thread: ThreadPoolExecutor, on_close: Callable[[], None] | None) -> None:
        self.path = path
        self._db = db
        self._notes = KeyNotes(folder_of(path))
        self._thread = thread
        self._on_close = on_close
        self._batcher = Batcher(self._flush)
        self._has_failed = False
        # When each table last had a connection.
        self._beats: dict[str, float] = {}

    @classmethod
    async def open(cls, path: Path, on_close: Callable[[], None] | None = None) -> "SqliteStore":
        thread = ThreadPoolExecutor(1, "sqlite")
        return cls(path, await asyncio.get_running_loop().run_in_executor(thread, connect, path), thread, on_close)

    async def close(self) -> None:
        await self._batcher.finish()
        await asyncio.get_running_loop().run_in_executor(self._thread, self._db.close)
        self._thread.shutdown()
        if self._on_close:
            self._on_close()

    def _run(self, job: Callable[[Db], T]) -> Awaitable[T]:
        return self._batcher.submit(job)

    async def _run_piece(self, job: Callable[[Db], T]) -> T:
        """Of a large job. Checkpoints in between keep the write-ahead log from growing into one long wait."""
        answer = await self._run(job)
        await asyncio.get_running_loop().run_in_executor(self._thread, checkpoint, self._db)
        return answer

    async def _flush(self, jobs: list[Job]) -> list[Any]:
        answers = await asyncio.get_running_loop().run_in_executor(self._thread, self._transact, jobs)
        for answer in answers:
            if type(answer) is StoreError:
                self._has_failed = True
                self.report(answer)
        return answers

    def _transact(self, jobs: list[Job]) -> list[Any]:
        try:
            with self._db as db:
                db.execute("BEGIN IMMEDIATE")
                return [job(db) for job in jobs]
        except sqlite3.Error as error:
            failure = StoreError(f"SQLite: {error}", cause_of(error))
        if len(jobs) == 1 or failure.cause == "unreachable":
            return [failure] * len(jobs)
        # One table's damaged page must not fail the others, nor a full disk those who only read.
        return [self._transact([job])[0] for job in jobs]

    async def check(self) -> None:
        """Writes only after a failure, so that an idle laptop's disk can sleep."""
        with suppress(OSError):
            if shutil.disk_usage(self.path.parent).free < PROBE_BYTES:
                raise self.report(StoreError(f"SQLite: no room is left for {self.path}", "disk_full"))
        if self._has_failed:
            probe = "REPLACE INTO probe (rowid, padding) VALUES (1, randomblob(?))"
            await self._run(lambda db: db.execute(probe, (PROBE_BYTES,)).rowcount)
            self._has_failed = False
        await self._run(_expire_tickets)

    async def tables(self) -> list[str]:
        query = f"SELECT id FROM tables WHERE {WHOLE} ORDER BY id"
        return await self._run(lambda db: [id for (id,) in db.execute(query)])

    async def create(
        self,
        table: str,
        stored: StoredTable,
        keys: Mapping[str, bytes],
        log: Sequence[LogEntry] = (),
        *,
        replace: bool = False,
    ) -> bool:
        attempt, admitted = secrets.token_hex(8), dict(keys)

        def begin(db: Db) -> bool:
            nonlocal admitted
            if _head(db, table):
                if not replace:
                    return False
                admitted = _keys(db, table)
            db.execute("DELETE FROM tables WHERE id = ?", (table,))
            row = (table, stored.format, stored.ruleset, stored.head.seq, attempt, stored.trimmed, stored.ack)
            db.execute("INSERT INTO tables VALUES (?, ?, ?, '', ?, ?, ?, ?, 0, ?, NULL)", (*row, size_of(stored, log)))
            return True

        def add(items: list[tuple[str, bytes]], db: Db) -> bool:
            if is_ours := _is_partial(db, table, attempt):
                db.executemany("INSERT INTO items VALUES (?, ?, ?)", [(table, *item) for item in items])
            return is_ours

        def finish(db: Db) -> bool:
            if not _is_partial(db, table, attempt):
                return False
            db.execute("UPDATE tables SET epoch = ?, tip = ? WHERE id = ?", (stored.head.epoch, stored.head.tip, table))
            db.executemany("INSERT INTO keys VALUES (?, ?, ?)", [(table, *key) for key in admitted.items()])
            db.executemany("INSERT INTO log VALUES (?, ?, ?, ?)", [(table, e.seq, e.id, e.record) for e in log])
            if self._notes.read(table):
                self._notes.write(table, admitted)
            return True

        additions = [partial(add, piece) for piece in pieces_of(stored.items)]
        jobs: list[Callable[[Db], bool]] = [begin, *additions, finish]
        if replace or len(additions) <= 1:
            return await self._run(lambda db: all(job(db) for job in jobs))
        for job in jobs:
            if not await self._run_piece(job):
                return False
        return True

    async def last_keys(self, table: str) -> dict[str, bytes] | None:
        note = await asyncio.to_thread(self._notes.read, table)
        return note.keys if note else None

    async def delete(self, table: str) -> bool:
        attempt = secrets.token_hex(8)

        def hide(db: Db) -> bool:
            db.execute("DELETE FROM tickets WHERE tbl = ?", (table,))
            if not _head(db, table):
                return False
            self._notes.write(table, _keys(db, table), deleted=True)
            note_remains(db)
            db.execute("DELETE FROM keys WHERE tbl = ?", (table,))
            db.execute("UPDATE tables SET epoch = '', tip = ? WHERE id = ?", (attempt, table))
            return True

        deleted = await self._run(hide)
        while deleted and await self._run_piece(lambda db: _erase_piece(db, table, attempt)):
            pass
        self._beats.pop(table, None)
        others_play = time.monotonic() - max(self._beats.values(), default=-math.inf) < LEASE_SECONDS
        await self.erase_remains(QUICK_REBUILD_BYTES if others_play else REBUILD_BYTES)
        return deleted

    async def erase_partial(self) -> None:
        """What a killed process has left of a table that it was making or deleting."""
        await self._run(lambda db: db.execute(f"DELETE FROM tables WHERE NOT {WHOLE}").rowcount)

    async def erase_remains(self, most_bytes: float = math.inf) -> None:
        """Rebuild the file if a table was deleted, unless it is larger than that. All tables wait meanwhile."""
        await asyncio.get_running_loop().run_in_executor(self._thread, erase_remains, self._db, most_bytes)

    async def load(self, table: str) -> StoredTable | None:
        def load(db: Db) -> StoredTable | None:
            head = _head(db, table)
            if head is None:
                return None
            query = "SELECT format, ruleset, trimmed, ack FROM tables WHERE id = ?"
            format, ruleset, trimmed, ack = db.execute(query, (table,)).fetchone()
            # Sorted here, because SQLite's sorter would copy all the data.
            rows = sorted(db.execute("SELECT rowid, key, data FROM items WHERE tbl = ?", (table,)))
            items = {key: data for _, key, data in rows}
            return StoredTable(format, ruleset, head, items, trimmed, ack)

        return await self._run(load)

    async def usage(self, table: str, item: str = "") -> Usage | None:
        data = "SELECT data FROM items WHERE tbl = tables.id AND key = ?"
        query = f"SELECT ruleset, seq, size, used, ({data}) FROM tables WHERE id = ? AND {WHOLE}"
        row = await self._run(lambda db: db.execute(query, (item, table)).fetchone())
        return Usage(*row) if row else None

    def commit(self, commit: Commit) -> Awaitable[int]:
        return self._run(lambda db: _commit(db, commit))

    async def tail(self, table: str, after: int, id: str = "", limit: int = PAGE) -> Tail | None:
        def tail(db: Db) -> Tail | None:
            head = _head(db, table)
            query = "SELECT record FROM log WHERE tbl = ? AND seq > ? ORDER BY seq LIMIT ?"
            records = _records(db.execute(query, (table, after, limit)), PAGE_BYTES)
            return Tail(head, records, _seq_of(db, table, id)) if head else None

        return await self._run(tail)

    async def newest(self, table: str, upto: int, limit: int = PAGE, room: int = PAGE_BYTES) -> list[bytes]:
        query = "SELECT record FROM log WHERE tbl = ? AND seq <= ? ORDER BY seq DESC LIMIT ?"
        return await self._run(lambda db: _records(db.execute(query, (table, upto, limit)), room))

    async def renew_epoch(self, table: str, old: str, new: str) -> None:
        query = "UPDATE tables SET epoch = ?, ack = min(ack, seq) WHERE id = ? AND epoch = ?"
        await self._run(lambda db: db.execute(query, (new, table, old)).rowcount)

    async def trim(self, table: str, upto: int, ids: Sequence[str]) -> None:
        def trim(db: Db) -> None:
            values = {"table": table, "upto": upto}
            old = "FROM log WHERE tbl = :table AND seq <= :upto"
            size = f"size - (SELECT coalesce(sum(length(record)), 0) {old})"
            db.execute(f"UPDATE tables SET trimmed = max(trimmed, :upto), size = {size} WHERE id = :table", values)
            db.execute(f"DELETE {old}", values)

        await self._run(trim)

    async def beat(
        self, table: str, *, wants_lease: bool, ack: int | None, first: int | None = None
    ) -> Heartbeat | None:
        def beat(db: Db) -> Heartbeat | None:
            query = f"SELECT epoch, seq, tip, keys_version, ack, used FROM tables WHERE id = ? AND {WHOLE}"
            row = db.execute(query, (table,)).fetchone()
            if row is None:
                return None
            head, keys_version, confirmed = Head(*row[:3]), row[3], row[4]
            if confirmed is None and wants_lease:
                confirmed = head.seq if first is None else min(first, head.seq)
            if confirmed is not None and ack is not None:
                confirmed = max(confirmed, min(ack, head.seq))
            if confirmed != row[4]:
                db.execute("UPDATE tables SET ack = ? WHERE id = ?", (confirmed, table))
            if abs((now := int(time.time())) - (row[5] or 0)) >= USED_SECONDS:
                db.execute("UPDATE tables SET used = ? WHERE id = ?", (now, table))
            return Heartbeat(head, keys_version, wants_lease, confirmed)

        self._beats[table] = time.monotonic()
        return await self._run(beat)

    async def keys(self, table: str) -> dict[str, bytes]:
        return await self._run(lambda db: _keys(db, table))

    async def change_keys(self, table: str, add: Mapping[str, bytes], remove: Sequence[str] = ()) -> bool:
        def change(db: Db) -> bool:
            present = {id for (id,) in db.execute("SELECT id FROM keys WHERE tbl = ?", (table,))}
            if _head(db, table) is None or not present.issuperset(remove):
                return False
            db.executemany("DELETE FROM keys WHERE tbl = ? AND id = ?", [(table, id) for id in remove])
            db.executemany("INSERT OR REPLACE INTO keys VALUES (?, ?, ?)", [(table, *key) for key in add.items()])
            db.execute("UPDATE tables SET keys_version = keys_version + 1 WHERE id = ?", (table,))
            # Not for a new label or time of use, which every first connection of an evening writes.
            if add.keys() != set(remove):
                self._notes.write(table, _keys(db, table))
            return True

        return await self._run(change)

    async def put_ticket(self, name: str, value: bytes, seconds: int, table: str = "") -> bool:
        def put(db: Db) -> bool:
            _expire_tickets(db)
            (count,) = db.execute("SELECT count(*) FROM tickets WHERE tbl = ?", (table,)).fetchone()
            if table and count >= MOST_TICKETS:
                return False
            db.execute(
                "INSERT OR REPLACE INTO tickets VALUES (?, ?, ?, ?)", (name, table, value, time.time() + seconds)
            )
            return True

        return await self._run(put)

    async def tickets(self, table: str) -> dict[str, bytes]:
        query = "SELECT name, data FROM tickets WHERE tbl = ? AND expires > ?"
        return await self._run(lambda db: dict(db.execute(query, (table, time.time()))))

    async def take_ticket(self, name: str) -> bytes | None:
        def take(db: Db) -> bytes | None:
            row = db.execute("SELECT data FROM tickets WHERE name = ? AND expires > ?", (name, time.time())).fetchone()
            db.execute("DELETE FROM tickets WHERE name = ?", (name,))
            return row[0] if row else None

        return await self._run(take)


def _expire_tickets(db: Db) -> None:
    db.execute("DELETE FROM tickets WHERE expires < ?", (time.time(),))


def _records(rows: sqlite3.Cursor, room: int) -> list[bytes]:
    records = []
    with closing(rows):
        while room > 0 and (row := rows.fetchone()):
            records.append(row[0])
            room -= len(row[0])
    return records


def _head(db: Db, table: str) -> Head | None:
    row = db.execute(f"SELECT epoch, seq, tip FROM tables WHERE id = ? AND {WHOLE}", (table,)).fetchone()
    return Head(*row) if row else None


def _is_partial(db: Db, table: str, attempt: str) -> bool:
    """Whether that attempt to make or delete the table is still the newest."""
    return bool(
        db.execute(f"SELECT 1 FROM tables WHERE id = ? AND tip = ? AND NOT {WHOLE}", (table, attempt)).fetchall()
    )


def _erase_piece(db: Db, table: str, attempt: str) -> bool:
    """Of a table that is being deleted. Returns whether more is left."""
    if not _is_partial(db, table, attempt):
        return False
    for name, column in (("log", "record"), ("items", "data")):
        if rows := db.execute(
            f"SELECT rowid, length({column}) FROM {name} WHERE tbl = ? LIMIT 1000", (table,)
        ).fetchall():
            count = 1 + bisect(list(accumulate(size for _, size in rows)), PIECE_BYTES)
            db.executemany(f"DELETE FROM {name} WHERE rowid = ?", [row[:1] for row in rows[:count]])
            return True
    db.execute("DELETE FROM tables WHERE id = ?", (table,))
    return False


def _keys(db: Db, table: str) -> dict[str, bytes]:
    return dict(db.execute("SELECT id, data FROM keys WHERE tbl = ?", (table,)))


def _seq_of(db: Db, table: str, id: str) -> int | None:
    row = db.execute("SELECT seq FROM log WHERE tbl = ? AND id = ?", (table, id)).fetchone()
    return row[0] if row else None


def _commit(db: Db, commit: Commit) -> int:
    table, head = commit.table, commit.after
    if seq := _seq_of(db, table, commit.id):
        return seq
    query = "SELECT size FROM tables WHERE id = ? AND epoch = ? AND seq = ? AND tip = ?"
    row = db.execute(query, (table, head.epoch, head.seq, head.tip)).fetchone()
    if row is None:
        return MOVED
    size = row[0] + len(commit.record)
    if 0 < commit.quota < size:
        return OVER_QUOTA
    db.execute("INSERT INTO log VALUES (?, ?, ?, ?)", (table, head.seq + 1, commit.id, commit.record))
    for key, data in commit.writes:
        size += _write_item(db, table, key, data)
    advance = "UPDATE tables SET seq = seq + 1, tip = ?, size = ?, format = max(format, ?) WHERE id = ?"
    db.execute(advance, (commit.tip, size, FORMAT, table))
    return STORED


def _write_item(db: Db, table: str, key: str, data: bytes | None) -> int:
    """Returns by how many bytes the table has grown."""
    old = db.execute("SELECT rowid, length(data) FROM items WHERE tbl = ? AND key = ?", (table, key)).fetchone()
    if data is None:
        db.execute("DELETE FROM items WHERE tbl = ? AND key = ?", (table, key))
    elif old:
        db.execute("UPDATE items SET data = ? WHERE rowid = ?", (data, old[0]))
    else:
        db.execute("INSERT INTO items VALUES (?, ?, ?)", (table, key, data))
    return len(data or b"") - int(old[1] if old else 0)
