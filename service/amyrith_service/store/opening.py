"""Choosing the store."""

from pathlib import Path

from .interface import Store
from .redis import RedisStore
from .sqlite import SqliteStore

SQLITE_FILE = "amyrith.sqlite3"


async def open_store(redis_url: str | None, data_dir: Path) -> Store:
    return await RedisStore.open(redis_url) if redis_url else await SqliteStore.open(data_dir / SQLITE_FILE)
