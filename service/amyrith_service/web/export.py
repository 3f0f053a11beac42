"""`GET /api/tables/{table}/export`."""

import asyncio

from aiohttp import web

from ..rules import Refusal
from ..store import StoreError
from ..table.transfer.exporting import export_table
from .node import NODE
from .requests import one_download, require_seat

STALL_SECONDS = 60

routes = web.RouteTableDef()


@routes.get("/api/tables/{table}/export", allow_head=False)
async def export(request: web.Request) -> web.StreamResponse:
    table = (await require_seat(request)).table
    with one_download(request, table):
        pieces = export_table(request.app[NODE].hub.store, table)
        piece = await anext(pieces)
        headers = {"Cache-Control": "no-store", "Content-Disposition": f'attachment; filename="{table}.json"'}
        response = web.StreamResponse(headers=headers | {"Content-Type": "application/json"})
        try:
            await response.prepare(request)
            while piece:
                async with asyncio.timeout(STALL_SECONDS):
                    await response.write(piece)
                piece = await anext(pieces, b"")
        except (Refusal, StoreError, TimeoutError, ConnectionError):
            # The status has gone out, so only a broken connection can say that the file is not whole.
            if request.transport:
                request.transport.abort()
        return response
