"""`/api/host`: what the console's pages for the host need. These routes are no part of the protocol."""

import asyncio
import logging
from collections.abc import Callable

from aiohttp import web

from amyrith_protocol.frames import VERSION, Label, Request

from ..rules import Refusal
from ..table.access.tickets import take_sign_in
from ..table.transfer.files import read_document, read_export
from ..table.transfer.importing import import_table
from .accounts import comes_from
from .network import LISTENER
from .node import NODE
from .requests import answer, body_of, require_admin

log = logging.getLogger(__name__)
routes = web.RouteTableDef()

# Only a service that was started for the console has it.
QUIT: web.AppKey[Callable[[], None]] = web.AppKey("quit")
IMPORT_BYTES = 512 * 1024 * 1024


class SignIn(Request):
    secret: Label


class Switch(Request):
    open: bool


@routes.post("/api/host/sign-in")
async def sign_in(request: web.Request) -> web.Response:
    node, secret = request.app[NODE], (await body_of(request, SignIn)).secret
    async with node.key_guesses.attempt(node.address_of(request), lock_out=False):
        ticket = await take_sign_in(node.hub.store, secret)
        if ticket is None:
            raise Refusal("unauthorized", "bad_sign_in")
        if ticket.account is not None and not comes_from(request, ticket.account):
            raise Refusal("unauthorized", "other_account")
    return answer({"key": node.host_key}, 201)


@routes.get("/api/host")
async def describe(request: web.Request) -> web.Response:
    await require_admin(request)
    settings, listener = request.app[NODE].settings, request.app[LISTENER]
    return answer(
        {
            "version": VERSION,
            "folder": None if settings.redis_url else str(settings.data_dir.resolve()),
            "public_url": settings.public_url,
            "network": {"open": listener.is_open, "switchable": listener.switchable, "urls": listener.lan_urls()},
            "can_quit": QUIT in request.app,
        }
    )


@routes.post("/api/host/network")
async def switch_network(request: web.Request) -> web.StreamResponse:
    await require_admin(request)
    await request.app[LISTENER].switch(open=(await body_of(request, Switch)).open)
    return await describe(request)


@routes.post("/api/host/quit")
async def quit_service(request: web.Request) -> web.Response:
    await require_admin(request)
    if QUIT not in request.app:
        raise Refusal("conflict", "cannot_quit")
    request.app[QUIT]()
    return web.Response(status=204)


@routes.post("/api/host/import")
async def import_file(request: web.Request) -> web.Response:
    """The body is an export. `?replace` overwrites its table if that is here already."""
    await require_admin(request)
    hub = request.app[NODE].hub
    try:
        content = await request.clone(client_max_size=IMPORT_BYTES).read()
    except web.HTTPRequestEntityTooLarge:
        raise Refusal("limit", "too_large_body", most=IMPORT_BYTES) from None
    export = await asyncio.to_thread(lambda: read_export(read_document(content)))
    table = await import_table(hub.store, export, replace="replace" in request.query)
    log.info("Table imported", extra={"table": table.table})
    await hub.refresh(table.table)
    return answer(table, 201)
