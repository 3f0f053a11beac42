"""Making a table, and finding the ones that there are."""

import asyncio
import secrets
import time

import msgspec
from msgspec import Struct, field
from msgspec.structs import replace

from amyrith_protocol.http import NewTable

from ... import rulesets
from ...rules import Refusal
from ...rules.state import Settings
from ...rules.validation import validate
from ...store import FORMAT, Head, Store, StoredTable
from ...store.interface import PAGE
from ..packing import unpack
from ..record import decode_record
from ..state import first_items, item_key
from .keys import make_key

SETTINGS_KEY = item_key(Settings.kind, "")


class Summary(Struct, frozen=True):
    table: str
    name: str
    ruleset: str
    seq: int
    size: int = field(default=0, name="bytes")
    used: int | None = None


def new_epoch() -> str:
    return secrets.token_hex(8)


def family_of(table: str) -> str:
    """A table and all its copies differ only in their id's last digit."""
    return table[:-1]


def check_new_table(wanted: NewTable) -> None:
    validate(rulesets.load(wanted.ruleset).options, wanted.options, within="options")


async def create_table(store: Store, wanted: NewTable, *, with_key: bool = True) -> tuple[str, str]:
    """The table's id and its GM's key. Without a key, the only way in is a pairing code."""
    check_new_table(wanted)
    settings = Settings(name=wanted.name, language=wanted.language, options=wanted.options)
    stored = StoredTable(FORMAT, wanted.ruleset, Head(new_epoch(), 0, "0"), first_items(settings, int(time.time())))
    while True:
        table = secrets.token_hex(6)
        key, key_id, record = make_key(table, "gm", None, None)
        if await store.create(table, stored, {key_id: record} if with_key else {}):
            return table, key if with_key else ""


async def load_table(store: Store, table: str) -> StoredTable:
    stored = await load_packed(store, table)
    return replace(stored, items={key: unpack(data) for key, data in stored.items.items()})


async def load_packed(store: Store, table: str) -> StoredTable:
    """Large items are still compressed."""
    stored = await store.load(table)
    if stored is None:
        raise Refusal("not_found", "no_table")
    if stored.format > FORMAT:
        raise Refusal("unavailable", "newer_format", found=stored.format, known=FORMAT)
    return stored


def name_in(settings: bytes | None) -> str:
    return str(msgspec.json.decode(settings or b"{}").get("name", ""))


async def summary_of(store: Store, table: str) -> Summary | None:
    usage = await store.usage(table, SETTINGS_KEY)
    if usage is None:
        return None
    used = usage.used
    if used is None and (newest := await store.newest(table, usage.seq, 1)):
        used = decode_record(newest[0]).at
    return Summary(table, name_in(usage.item), usage.ruleset, usage.seq, usage.size, used)


async def list_tables(store: Store) -> list[Summary]:
    tables = await store.tables()
    summaries: list[Summary] = []
    for start in range(0, len(tables), PAGE):
        found = await asyncio.gather(*(summary_of(store, table) for table in tables[start : start + PAGE]))
        summaries += filter(None, found)
    return summaries
