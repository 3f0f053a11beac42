"""The HTTP API: tables, keys and codes."""

import logging

from aiohttp import web

from amyrith_protocol.frames import Label, Request
from amyrith_protocol.http import NewCode, NewInvitation, NewKey, NewTable, Pairing

from .. import rulesets
from ..rules import Refusal
from ..table.access import keys as key_store
from ..table.access import tables as table_store
from ..table.access import tickets
from .node import NODE
from .requests import answer, bearer_of, body_of, is_admin, require_admin, require_seat

log = logging.getLogger(__name__)
routes = web.RouteTableDef()


class NewLabel(Request):
    label: Label


@routes.get("/api/rulesets")
async def list_rulesets(request: web.Request) -> web.Response:
    return answer({"rulesets": rulesets.names()})


@routes.post("/api/pair")
async def pair(request: web.Request) -> web.Response:
    node = request.app[NODE]
    pairing = await body_of(request, Pairing)
    async with node.code_guesses.attempt(node.address_of(request), lock_out=True):
        key, code = await key_store.redeem_code(node.hub.store, pairing.code, pairing.label)
    return answer({"table": code.table, "key": key, "role": code.role, "user": code.user}, 201)


@routes.post("/api/invitations")
async def invite(request: web.Request) -> web.Response:
    await require_admin(request)
    wanted = await body_of(request, NewInvitation)
    invitation, expires = await tickets.make_invitation(request.app[NODE].hub.store, wanted.days)
    return answer({"invitation": invitation, "expires": expires}, 201)


@routes.post("/api/tables")
async def create_table(request: web.Request) -> web.Response:
    node = request.app[NODE]
    invited = bearer_of(request).startswith("inv_") and not is_admin(request)
    if not invited:
        await require_admin(request)
    wanted = await body_of(request, NewTable)
    if invited:
        # A mistake in the form must not use the invitation up.
        table_store.check_new_table(wanted)
        async with node.key_guesses.attempt(node.address_of(request), lock_out=False):
            if not await tickets.take_invitation(node.hub.store, bearer_of(request)):
                raise Refusal("unauthorized", "bad_invitation")
    table, key = await table_store.create_table(node.hub.store, wanted)
    log.info("Table created", extra={"table": table, "ruleset": wanted.ruleset, "invited": invited})
    return answer({"table": table, "key": key}, 201)


@routes.get("/api/tables")
async def list_tables(request: web.Request) -> web.Response:
    await require_admin(request)
    return answer({"tables": await table_store.list_tables(request.app[NODE].hub.store)})


@routes.delete("/api/tables/{table}")
async def delete_table(request: web.Request) -> web.Response:
    hub, table = request.app[NODE].hub, (await require_seat(request)).table
    await hub.delete(table)
    log.info("Table deleted", extra={"table": table})
    return web.Response(status=204)


@routes.get("/api/tables/{table}/keys")
async def list_keys(request: web.Request) -> web.Response:
    store, caller = request.app[NODE].hub.store, await require_seat(request)
    keys = [
        key.listed(id) | {"current": id == caller.key_id}
        for id, key in (await key_store.list_keys(store, caller.table)).items()
    ]
    barred = [
        key.listed(id) | {"revoked": key.revoked}
        for id, key in (await key_store.list_keys(store, caller.table, revoked=True)).items()
    ]
    return answer({"keys": keys, "barred": barred})


@routes.delete("/api/tables/{table}/barred/{id}")
async def lift_bar(request: web.Request) -> web.Response:
    table = (await require_seat(request)).table
    await key_store.lift_bar(request.app[NODE].hub.store, table, request.match_info["id"])
    return web.Response(status=204)


@routes.post("/api/tables/{table}/keys")
async def add_key(request: web.Request) -> web.Response:
    table = (await require_seat(request)).table
    wanted = await body_of(request, NewKey)
    key, id = await key_store.add_key(request.app[NODE].hub.store, table, wanted.role, wanted.user, wanted.label)
    return answer({"key": key, "id": id}, 201)


@routes.post("/api/tables/{table}/keys/{id}/label")
async def label_key(request: web.Request) -> web.Response:
    table, label = (await require_seat(request)).table, (await body_of(request, NewLabel)).label
    await key_store.label_key(request.app[NODE].hub.store, table, request.match_info["id"], label)
    return web.Response(status=204)


@routes.post("/api/tables/{table}/keys/{id}/rotate")
async def rotate_key(request: web.Request) -> web.Response:
    hub, table = request.app[NODE].hub, (await require_seat(request)).table
    key, id = await key_store.rotate_key(hub.store, table, request.match_info["id"])
    log.info("Key rotated", extra={"table": table, "key_id": request.match_info["id"], "new_key_id": id})
    await hub.refresh(table)
    return answer({"key": key, "id": id}, 201)


@routes.delete("/api/tables/{table}/keys/{id}")
async def revoke_key(request: web.Request) -> web.Response:
    hub, table = request.app[NODE].hub, (await require_seat(request)).table
    await key_store.revoke_key(hub.store, table, request.match_info["id"])
    log.info("Key revoked", extra={"table": table, "key_id": request.match_info["id"]})
    await hub.refresh(table)
    return web.Response(status=204)


@routes.post("/api/tables/{table}/codes")
async def make_code(request: web.Request) -> web.Response:
    store, caller = request.app[NODE].hub.store, await require_seat(request)
    wanted = await body_of(request, NewCode)
    text, code = await key_store.invite(
        store, caller.table, wanted.role, wanted.user, caller.key_id, automatic=wanted.automatic
    )
    return answer({"code": text, "id": code.id, "expires": code.expires}, 201)


@routes.get("/api/tables/{table}/codes")
async def list_codes(request: web.Request) -> web.Response:
    codes = await tickets.open_codes(request.app[NODE].hub.store, (await require_seat(request)).table)
    listed = [{"id": code.id, "role": code.role, "user": code.user, "expires": code.expires} for code in codes.values()]
    return answer({"codes": listed})


@routes.delete("/api/tables/{table}/codes/{id}")
async def cancel_code(request: web.Request) -> web.Response:
    table = (await require_seat(request)).table
    await tickets.cancel_code(request.app[NODE].hub.store, table, request.match_info["id"])
    return web.Response(status=204)
