"""The SQLite file: its schema, opening and cleaning it, and what its errors mean."""

import errno
import sqlite3
from contextlib import suppress
from pathlib import Path

from .interface import Cause, StoreError

# Every table waits while the file is rebuilt, so a larger one is rebuilt when nobody plays.
REBUILD_BYTES = 32 * 1024 * 1024
# The same bound while another table is being played.
QUICK_REBUILD_BYTES = 1024 * 1024

# A table has no epoch while it is being made or deleted, and `tip` then names the attempt. Nobody may see it.
WHOLE = "epoch != ''"
# A row without padding says that a rebuild is due.
_REMAINS = "FROM probe WHERE padding IS NULL"
_OF_TABLE = "tbl TEXT NOT NULL REFERENCES tables ON DELETE CASCADE"
_BYTES = "SELECT coalesce(sum(length({})), 0) FROM {} WHERE tbl = tables.id"

MIGRATIONS = (
    (
        """CREATE TABLE IF NOT EXISTS tables (
            id TEXT PRIMARY KEY, format INTEGER NOT NULL, ruleset TEXT NOT NULL, epoch TEXT NOT NULL,
            seq INTEGER NOT NULL, tip TEXT NOT NULL, trimmed INTEGER NOT NULL, ack INTEGER,
            keys_version INTEGER NOT NULL DEFAULT 0)""",
        f"CREATE TABLE IF NOT EXISTS items ({_OF_TABLE}, key TEXT, data BLOB NOT NULL, PRIMARY KEY (tbl, key))",
        f"CREATE TABLE IF NOT EXISTS keys ({_OF_TABLE}, id TEXT, data BLOB NOT NULL, PRIMARY KEY (tbl, id))",
        f"""CREATE TABLE IF NOT EXISTS log (
            {_OF_TABLE}, seq INTEGER, id TEXT NOT NULL, record BLOB NOT NULL,
            PRIMARY KEY (tbl, seq), UNIQUE (tbl, id))""",
        """CREATE TABLE IF NOT EXISTS tickets (
            name TEXT PRIMARY KEY, tbl TEXT NOT NULL, data BLOB NOT NULL, expires REAL NOT NULL)""",
    ),
    (
        "ALTER TABLE tables ADD COLUMN size INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE tables ADD COLUMN used INTEGER",
        f"UPDATE tables SET size = ({_BYTES.format('data', 'items')}) + ({_BYTES.format('record', 'log')})",
        "CREATE TABLE probe (padding BLOB)",
    ),
)
"""The statements that lead from each version of the file to the next. `user_version` counts those that have run."""

_PRAGMAS = (
    "journal_mode = WAL",
    "synchronous = FULL",
    # On macOS a plain fsync leaves the data in the drive's cache.
    "fullfsync = ON",
    "foreign_keys = ON",
    "secure_delete = ON",
)
_CAUSES: dict[int, Cause] = {
    sqlite3.SQLITE_FULL: "disk_full",
    # A quota or a limit on the file's size, and no room for the journal's index.
    sqlite3.SQLITE_IOERR_WRITE: "disk_full",
    sqlite3.SQLITE_IOERR_SHMSIZE: "disk_full",
    sqlite3.SQLITE_CORRUPT: "damaged",
    sqlite3.SQLITE_NOTADB: "damaged",
    sqlite3.SQLITE_READONLY: "read_only",
}


def folder_of(file: Path) -> Path:
    """Of its backups."""
    return file.parent / "backups"


def cause_of(error: sqlite3.Error | OSError) -> Cause:
    if isinstance(error, OSError):
        return "disk_full" if error.errno in (errno.ENOSPC, errno.EFBIG) else "unreachable"
    code = getattr(error, "sqlite_errorcode", 0)
    # The low byte of an extended code is its family.
    return _CAUSES.get(code) or _CAUSES.get(code & 0xFF, "unreachable")


def connect(path: Path) -> sqlite3.Connection:
    """Make the file, or bring it to this version's schema."""
    db = None
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        # The file holds the unrevealed seeds. SQLite gives its journal the same mode.
        if not path.exists():
            path.touch(mode=0o600)
        db = sqlite3.connect(path, isolation_level=None, timeout=3)
        version = _version(db)
        if version > len(MIGRATIONS):
            raise sqlite3.DatabaseError(f"a newer version wrote it (format {version}); update the service")
        for pragma in _PRAGMAS:
            db.execute(f"PRAGMA {pragma}")
        if version < len(MIGRATIONS):
            _migrate(db)
    except (sqlite3.Error, OSError) as error:
        if db:
            db.close()
        raise StoreError(f"{path} cannot be opened: {error}", cause_of(error)) from error
    return db


def checkpoint(db: sqlite3.Connection) -> None:
    """It waits for no reader. If it fails, a later one does its work."""
    with suppress(sqlite3.Error):
        db.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()


def note_remains(db: sqlite3.Connection) -> None:
    """That rows were deleted since the file was last rebuilt."""
    db.execute("REPLACE INTO probe (rowid, padding) VALUES (2, NULL)")


def erase_remains(db: sqlite3.Connection, most_bytes: float) -> None:
    """Of deleted rows. `secure_delete` misses the write-ahead log, and the copies left where a row was moved from."""
    in_use = "SELECT (page_count - freelist_count) * page_size"
    # The rows are gone either way, and a full disk is a reason to delete them.
    with suppress(sqlite3.Error):
        (size,) = db.execute(f"{in_use} FROM pragma_page_count, pragma_freelist_count, pragma_page_size").fetchone()
        if size <= most_bytes and db.execute(f"SELECT 1 {_REMAINS}").fetchall():
            db.execute("VACUUM")
            db.execute(f"DELETE {_REMAINS}")
    with suppress(sqlite3.Error):
        db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()


def _version(db: sqlite3.Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def _migrate(db: sqlite3.Connection) -> None:
    with db:
        db.execute("BEGIN IMMEDIATE")
        # Read again, because another process may have been quicker.
        for statements in MIGRATIONS[_version(db) :]:
            for statement in statements:
                db.execute(statement)
        db.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")
