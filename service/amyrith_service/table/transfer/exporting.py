"""Writing a table out while it is in play."""

import json
import time
import uuid
from collections.abc import AsyncIterator
from contextlib import suppress

import msgspec

from ...proof.seeds import Seeds
from ...rules import Refusal
from ...store import Store, StoredTable, StoreError
from ...store.interface import PAGE, PAGE_BYTES
from ..access.tables import load_table
from ..commands.request import own_request
from ..history import is_shortened
from ..nodes.replica import Replica
from ..packing import unpack
from ..record import decode_record
from ..share import Share
from ..state import SEEDS_KEY
from .format import VERSION, Checksum, Header, read_float

_decode = msgspec.json.Decoder(float_hook=read_float).decode


async def close_evening(replica: Replica, *, quiet: bool = True) -> None:
    """Reveal the seeds, so that the rolls up to now can still be checked once the table has moved.

    A store that takes no writes must not prevent the export, which is most needed then.
    """
    async with replica.lock:
        with suppress(StoreError):
            await replica.catch_up()
            if not quiet or replica.engine.head.seq > replica.engine.state.seeds.after:
                reveal = own_request(uuid.uuid4().hex, "dice.reveal", {"quiet": quiet})
                await replica.execute(reveal, None, limited=False)


async def export_table(store: Store, table: str, share: Share | None = None) -> AsyncIterator[bytes]:
    """The file, piece by piece: the state of one instant, and the log up to that instant.

    It is pure ASCII, which no editor's choice of code page can harm.
    """
    share, checksum = share or Share(), Checksum()
    stored = await load_table(store, table)
    share.expect_heavy("export")
    yield await share.compute("export", _opening, table, stored, await store.keys(table), checksum)

    head, seq = stored.head, stored.trimmed
    while seq < head.seq:
        tail = await store.tail(table, seq, limit=min(PAGE, head.seq - seq))
        records = tail.records if tail and tail.head.epoch == head.epoch else []
        # Pruned, replaced or deleted under our hands.
        if not records or decode_record(records[0]).seq != seq + 1:
            raise Refusal("conflict", "export_overtaken")
        if seq + len(records) == head.seq and decode_record(records[-1]).tip != head.tip:
            raise Refusal("conflict", "export_overtaken")
        while records:
            lines = await share.compute("export", _lines, records, checksum)
            yield (("\n" if seq == stored.trimmed else ",\n") + ",\n".join(lines)).encode()
            seq, records = seq + len(lines), records[len(lines) :]
    yield f'\n],\n"checksum": "{checksum.text()}"\n}}\n'.encode()


def _opening(table: str, stored: StoredTable, keys: dict[str, bytes], checksum: Checksum) -> bytes:
    header = Header(
        version=VERSION,
        table=table,
        ruleset=stored.ruleset,
        exported=int(time.time()),
        after=stored.trimmed,
        seq=stored.head.seq,
        confirmed=stored.ack,
        commitment=msgspec.json.decode(stored.items[SEEDS_KEY], type=Seeds).commitment(),
        keys={id: _decode(data) for id, data in keys.items()},
        items={},
        shortened=is_shortened(stored.trimmed, stored.head.seq),
    )
    items = {key: _decode(data) for key, data in stored.items.items() if key != SEEDS_KEY}
    fields = msgspec.to_builtins(header) | {"items": items}
    checksum.add(fields)
    # Item by item, because one call for all of them would not let the other threads run.
    listed = "{" + ",".join(f"\n{_line(key)}: {_line(item)}" for key, item in items.items()) + "\n}"
    texts = {name: listed if name == "items" else _line(value) for name, value in fields.items()}
    return ("{\n" + "".join(f'"{name}": {text},\n' for name, text in texts.items()) + '"log": [').encode()


def _lines(records: list[bytes], checksum: Checksum) -> list[str]:
    """Of the first records, until they pass a page's bytes: unpacked, they may be far larger."""
    lines, room = [], PAGE_BYTES
    for data in records:
        event = _decode(unpack(data))
        checksum.add(event)
        lines.append(_line(event))
        if (room := room - len(lines[-1])) <= 0:
            break
    return lines


def _line(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))
