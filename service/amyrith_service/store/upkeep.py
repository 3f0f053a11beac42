"""What a running service does for its SQLite file: backups, and erasing what deleted tables have left."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from typing import TypeVar

from .backups import Backup, back_up_if_due, backup_of_lost_store, make_backup
from .interface import StoreError
from .sqlite import SqliteStore
from .watch import Watch

T = TypeVar("T")

CHECK_SECONDS = 60 * 60
RETRY_SECONDS = 5 * 60


class Upkeep:
    def __init__(self, store: SqliteStore, watch: Watch, is_idle: Callable[[], bool]) -> None:
        self.store = store
        self._watch = watch
        self._is_idle = is_idle

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """A backup at the start, every hour and at the end, if a table has changed."""
        with suppress(StoreError):
            await self.store.erase_partial()
        with suppress(StoreError):
            if lost := await asyncio.to_thread(backup_of_lost_store, self.store.path):
                self._watch.begin(StoreError(f"its last backup is {lost.name}", "store_lost"))
        task = asyncio.create_task(self._keep_checking())
        yield
        task.cancel()
        with suppress(StoreError):
            await self._watched(lambda: back_up_if_due(self.store.path, "quit"))

    async def back_up_now(self) -> Backup:
        return await self._watched(lambda: make_backup(self.store.path, "manual"))

    async def _keep_checking(self) -> None:
        while True:
            if self._is_idle():
                await self.store.erase_remains()
            try:
                await self._watched(lambda: back_up_if_due(self.store.path))
            except StoreError:
                await asyncio.sleep(RETRY_SECONDS)
            else:
                await asyncio.sleep(CHECK_SECONDS)

    async def _watched(self, back_up: Callable[[], T]) -> T:
        try:
            made = await asyncio.to_thread(back_up)
        except StoreError as error:
            if error.cause == "damaged":
                self.store.report(error)
            else:
                self._watch.begin(StoreError(str(error), "backup_failed"))
            raise
        self._watch.end("backup_failed")
        return made
