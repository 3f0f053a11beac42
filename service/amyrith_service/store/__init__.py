"""Where tables are kept: one interface, on Redis or SQLite. A store handles bytes and knows no rule."""

from .interface import (
    BEAT_SECONDS,
    FORMAT,
    LEASE_SECONDS,
    MOVED,
    OVER_QUOTA,
    STORED,
    Cause,
    Commit,
    FolderInUse,
    Head,
    Heartbeat,
    LogEntry,
    Store,
    StoredTable,
    StoreError,
    Tail,
    Usage,
)
