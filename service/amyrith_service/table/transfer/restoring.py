"""Putting tables back as a backup holds them. A service may be running meanwhile."""

import asyncio
import shutil
from contextlib import AsyncExitStack, suppress
from pathlib import Path

import msgspec
from msgspec.structs import replace

from ...proof.seeds import Seeds
from ...rules import Refusal
from ...store import LogEntry, Store, StoreError
from ...store.backups import Backup, back_up_through, items_in, list_backups, require_sound, scratch_folder
from ...store.sqlite import SqliteStore
from ..access.keys import present_keys
from ..access.tables import SETTINGS_KEY, load_table, name_in, new_epoch
from ..record import decode_record, encode
from ..state import SEEDS_KEY


def find_backup(file: Path, name: str | None) -> Backup:
    """Without a name, the newest that no restore has made."""
    for backup in list_backups(file):
        if backup.name == name or (name is None and backup.kind != "before-restore"):
            return backup
    raise Refusal("not_found", "no_backup", name=name)


def tables_in(backup: Backup) -> dict[str, str]:
    """Names by id."""
    return {table: name_in(settings) for table, settings in items_in(backup, SETTINGS_KEY).items()}


def listed(backup: Backup) -> dict[str, object]:
    """What a list of backups shows. One that cannot be read holds no table."""
    tables = []
    with suppress(StoreError):
        tables = [{"table": table, "name": name} for table, name in tables_in(backup).items()]
    return {"name": backup.name, "kind": backup.kind, "made": backup.made, "bytes": backup.size, "tables": tables}


def refusal_of(error: StoreError, reason: str) -> Refusal:
    """The likeliest cause gets plain words; any other is quoted."""
    return Refusal("unavailable", "no_room_for_backup" if error.cause == "disk_full" else reason, why=str(error))


async def restore(store: SqliteStore, backup: Backup, table: str | None = None) -> dict[str, str]:
    """One of the backup's tables, or all; others stay as they are. What is replaced is backed up first."""
    try:
        async with AsyncExitStack() as stack:
            scratch = await asyncio.to_thread(stack.enter_context, scratch_folder(store.path))
            await asyncio.to_thread(require_sound, backup.path)
            tables = {id: name for id, name in tables_in(backup).items() if table in (None, id)}
            if not tables:
                raise Refusal("not_found", "not_in_backup", field="table")
            # A copy, because opening may migrate it, and the next step may thin it out.
            copy = Path(await asyncio.to_thread(shutil.copy, backup.path, scratch))
            if tables.keys() & await store.tables():
                await asyncio.to_thread(back_up_through, scratch, store.path, "before-restore")
            source = await SqliteStore.open(copy)
            stack.push_async_callback(source.close)
            for id in tables:
                await _copy_table(source, store, id)
    except StoreError as error:
        raise refusal_of(error, "restore_failed") from None
    return tables


async def _copy_table(source: Store, target: Store, table: str) -> None:
    stored = await load_table(source, table)
    log: list[LogEntry] = []
    while (tail := await source.tail(table, log[-1].seq if log else 0)) and tail.records:
        for data in tail.records:
            record = decode_record(data)
            log.append(LogEntry(record.seq, record.id, data))
    # The players may have seen these seeds since. As old ones, they are revealed before anything is rolled.
    seeds = replace(msgspec.json.decode(stored.items[SEEDS_KEY], type=Seeds), made=0)
    stored = replace(
        stored, head=replace(stored.head, epoch=new_epoch()), items=stored.items | {SEEDS_KEY: encode(seeds)}
    )
    keys = await present_keys(target, table, await source.keys(table))
    await target.create(table, stored, keys, log, replace=True)
