"""A table of its own for a Foundry world that was copied."""

import logging
import time

from aiohttp import web
from msgspec import json
from msgspec.structs import replace

from amyrith_protocol.http import NewCopy

from ..proof.seeds import Seeds
from ..rules import Refusal
from ..rules.state import Settings
from ..store import FORMAT, Head, Store, StoredTable
from ..table.access.keys import make_key
from ..table.access.tables import SETTINGS_KEY, family_of, load_packed, new_epoch
from ..table.packing import unpack
from ..table.record import encode
from ..table.state import SEEDS_KEY
from .node import NODE
from .requests import answer, body_of, require_seat

log = logging.getLogger(__name__)
routes = web.RouteTableDef()

# Of the ids in a table's family. They bound how many copies one GM's key can make.
LAST_DIGITS = "0123456789abcdef"


async def copy_table(store: Store, original: str, wanted: NewCopy) -> tuple[str, str]:
    """The new table's id and its GM's key. It has the original's state, with its own seeds and no log."""
    stored = await load_packed(store, original)
    settings = replace(json.decode(unpack(stored.items[SETTINGS_KEY]), type=Settings), name=wanted.name)
    # Event numbers go on, for the state holds some.
    seq = stored.head.seq
    items = {**stored.items, SETTINGS_KEY: encode(settings), SEEDS_KEY: encode(Seeds.fresh(seq, int(time.time())))}
    copy = StoredTable(FORMAT, stored.ruleset, Head(new_epoch(), seq, "0"), items, seq)
    for table in (family_of(original) + digit for digit in LAST_DIGITS):
        key, key_id, record = make_key(table, "gm", None, wanted.label)
        if await store.create(table, copy, {key_id: record}):
            return table, key
    raise Refusal("limit", "too_many_copies", most=len(LAST_DIGITS) - 1)


@routes.post("/api/tables/{table}/copies")
async def make_copy(request: web.Request) -> web.Response:
    original = (await require_seat(request)).table
    hub, wanted = request.app[NODE].hub, await body_of(request, NewCopy)
    async with hub.share_of(original).using_store():
        table, key = await copy_table(hub.store, original, wanted)
    log.info("Table copied", extra={"table": table, "original": original})
    return answer({"table": table, "key": key}, 201)
