"""The routes that read a table's whole log: its export and its dice log."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable, Coroutine
from typing import Any

from aiohttp import web
from msgspec.structs import replace

from .. import limits
from ..rules import Refusal
from ..store import StoreError
from ..table.access.keys import Identity
from ..table.access.tables import family_of
from ..table.history import is_shortened, read_log
from ..table.nodes.replica import Replica
from ..table.record import encode
from ..table.transfer.exporting import close_evening, export_table
from ..table.views.dice_log import dice_log, essentials
from .node import NODE
from .requests import require_seat

STALL_SECONDS = 60

Download = Callable[[web.Request, Replica, Identity], Coroutine[Any, Any, web.StreamResponse]]

routes = web.RouteTableDef()


@routes.get("/api/tables/{table}/export", allow_head=False)
async def get_export(request: web.Request) -> web.StreamResponse:
    return await _download(request, await require_seat(request), _send_export)


@routes.get("/api/tables/{table}/dice")
async def get_dice_log(request: web.Request) -> web.StreamResponse:
    return await _download(request, await require_seat(request, gm=False), _send_dice_log)


async def _download(request: web.Request, caller: Identity, send: Download) -> web.StreamResponse:
    """Within the table's share, and one at a time for its GMs and for its players. It lasts until all is read."""
    node, busy = request.app[NODE], f"{family_of(caller.table)}/{caller.reader.role}"
    if busy in node.downloading:
        raise Refusal("rate_limited", "downloading")
    node.downloading.add(busy)
    try:
        replica = (await node.hub.open(caller.table)).replica
        return await replica.share.run(send, request, replica, caller)
    finally:
        node.downloading.discard(busy)


async def _send_export(request: web.Request, replica: Replica, _: Identity) -> web.StreamResponse:
    if request.query.get("reveal") != "false":
        await close_evening(replica)
    pieces = export_table(replica.store, replica.id, replica.share)
    first = await anext(pieces)
    return await _stream(request, first, pieces, {"Content-Disposition": f'attachment; filename="{replica.id}.json"'})


async def _send_dice_log(request: web.Request, replica: Replica, caller: Identity) -> web.StreamResponse:
    async with replica.lock:
        await replica.catch_up()
        await replica.keep_house(int(time.time()))
        state, newest = replica.engine.state, replica.engine.head.seq
        commitment = state.seeds.commitment()
    kept = read_log(replica.store, replica.id, max(0, newest - limits.EVENTS_KEPT), newest)
    records = [essentials(record, caller.reader) async for record in kept]

    def encoded() -> bytes:
        log = dice_log(replica.id, state.ruleset.sides, records, commitment, caller.reader)
        return encode(replace(log, shortened=is_shortened(log.first - 1, log.last)))

    replica.share.expect_heavy("dice log")
    return await _stream(request, await replica.share.compute("dice log", encoded), None, {})


async def _stream(
    request: web.Request, piece: bytes, more: AsyncIterator[bytes] | None, headers: dict[str, str]
) -> web.StreamResponse:
    response = web.StreamResponse(headers=headers | {"Cache-Control": "no-store", "Content-Type": "application/json"})
    try:
        await response.prepare(request)
        while piece:
            async with asyncio.timeout(STALL_SECONDS):
                await response.write(piece)
            piece = await anext(more, b"") if more else b""
    except (Refusal, StoreError, TimeoutError, ConnectionError):
        # The status has gone out, so only a broken connection can say that the file is not whole.
        if request.transport:
            request.transport.abort()
    return response
