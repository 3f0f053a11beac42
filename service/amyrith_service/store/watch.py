"""Knowing what is wrong with the store, and saying so in the log once."""

import asyncio
import logging
import time

from .interface import BEAT_SECONDS, Cause, Store, StoreError

log = logging.getLogger(__name__)

# These fail no probe, and no later success makes them good.
LOSSES: tuple[Cause, ...] = ("damaged", "emptied")
LOSS_SECONDS = 24 * 60 * 60
_HEADLINES: dict[Cause, str] = {
    "unreachable": "The store is away",
    "read_only": "The store takes no writes",
    "disk_full": "The store's disk is full",
    "memory_full": "The store's memory is full",
    "damaged": "The store is damaged; `amyrith backups restore` brings back a backup",
    "emptied": "The store came back empty",
    "backup_failed": "No backup was made",
    "store_lost": "The store is empty, though its backups hold tables",
}


class Watch:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._seen: dict[Cause, float] = {}
        self._lasting: set[Cause] = set()
        self._probe: asyncio.Task[Cause | None] | None = None
        store.on_trouble = self._note

    def causes(self, outage: Cause | None) -> list[Cause]:
        """All that is wrong: the outage first, if there is one, then the last day's losses and what lasts."""
        losses = [cause for cause in LOSSES if cause in self._seen and cause != outage]
        return [*filter(None, [outage]), *losses, *sorted(self._lasting)]

    def begin(self, error: StoreError) -> None:
        """Trouble that no probe shows. It lasts until `end`."""
        if error.cause not in self._lasting:
            log.error("%s: %s", _HEADLINES[error.cause], error, extra={"cause": error.cause})
        self._lasting.add(error.cause)

    def end(self, cause: Cause) -> None:
        self._lasting.discard(cause)

    async def outage(self) -> Cause | None:
        """Why the store takes no writes just now. Those who ask together share one probe."""
        if self._probe is None or self._probe.done():
            self._probe = asyncio.create_task(self._check())
        return await asyncio.shield(self._probe)

    async def keep(self) -> None:
        while True:
            await self.outage()
            await asyncio.sleep(BEAT_SECONDS)

    def _note(self, error: StoreError) -> None:
        if error.cause not in self._seen:
            log.error("%s: %s", _HEADLINES[error.cause], error, extra={"cause": error.cause})
        self._seen[error.cause] = time.monotonic()

    async def _check(self) -> Cause | None:
        try:
            await self._store.check()
            if "store_lost" in self._lasting and await self._store.tables():
                self.end("store_lost")
        except StoreError as error:
            return error.cause
        # Only after a quiet while, or a store at the brink would fill the log with its ups and downs.
        for cause, seen in list(self._seen.items()):
            if time.monotonic() - seen > (LOSS_SECONDS if cause in LOSSES else 1.5 * BEAT_SECONDS):
                del self._seen[cause]
                if cause not in LOSSES:
                    log.info("The store is back", extra={"cause": cause})
        return None
