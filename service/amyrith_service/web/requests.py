"""What every HTTP route needs: who is asking, the body, and refusals as answers."""

import hmac
from typing import TypeVar

from aiohttp import web
from aiohttp.typedefs import Handler
from pydantic import BaseModel

from .. import limits
from ..rules import Refusal
from ..store import StoreError
from ..table.access.keys import TABLE_ID, Identity, check_key
from ..table.record import GM, encode
from ..table.views.errors import error_frame
from .node import HOST_KEY_PREFIX, NODE, words_of
from .reading import as_model, read_object

Model = TypeVar("Model", bound=BaseModel)

STATUS = {
    "invalid": 400,
    "unauthorized": 401,
    "forbidden": 403,
    "not_found": 404,
    "conflict": 409,
    "id_reused": 409,
    "limit": 413,
    "rate_limited": 429,
    "unavailable": 503,
}
# Foundry pages of any origin pair from the browser. No route reads a cookie, so an origin grants nothing.
_PREFLIGHT = {
    "Access-Control-Allow-Methods": "GET, POST, DELETE",
    "Access-Control-Allow-Headers": "Authorization, Content-Type",
    "Access-Control-Allow-Private-Network": "true",
    "Access-Control-Max-Age": "3600",
}


def answer(data: object, status: int = 200) -> web.Response:
    return web.Response(
        body=encode(data), status=status, content_type="application/json", headers={"Cache-Control": "no-store"}
    )


@web.middleware
async def refusals(request: web.Request, handler: Handler) -> web.StreamResponse:
    if request.method == "OPTIONS":
        return web.Response(status=204, headers=_PREFLIGHT)
    try:
        return await handler(request)
    except StoreError:
        refusal = Refusal("unavailable", "unavailable")
    except (web.RequestPayloadError, ConnectionResetError):
        # The second is a sender who left in the middle of it, which is no bug to log.
        refusal = Refusal("invalid", "broken_body")
    except Refusal as raised:
        refusal = raised
    body = error_frame(refusal, words_of(request))
    response = web.Response(body=body, status=STATUS[refusal.code], content_type="application/json")
    if request.content.exception():
        # aiohttp drops a connection whose body it could not read, so the client must not use it again.
        response.force_close()
    return response


async def add_common_headers(request: web.Request, response: web.StreamResponse) -> None:
    response.headers["Access-Control-Allow-Origin"] = "*"
    response.headers["X-Content-Type-Options"] = "nosniff"


async def body_of(request: web.Request, model: type[Model]) -> Model:
    try:
        body = await request.read()
    except web.HTTPRequestEntityTooLarge:
        raise Refusal("limit", "too_large_body", most=limits.FRAME_BYTES) from None
    try:
        text = body.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise Refusal("invalid", "not_json", why="UTF-8") from None
    return as_model(model, read_object(text or "{}"))


def bearer_of(request: web.Request) -> str:
    scheme, _, key = request.headers.get("Authorization", "").partition(" ")
    return key.strip() if scheme.lower() == "bearer" else ""


def is_admin(request: web.Request) -> bool:
    node, given = request.app[NODE], bearer_of(request).encode(errors="replace")
    return any(hmac.compare_digest(given, key.encode()) for key in (node.admin_key, node.host_key))


async def _holder(request: web.Request) -> Identity | None:
    """None for the admin."""
    node = request.app[NODE]
    async with node.key_guesses.attempt(node.address_of(request), lock_out=False):
        if is_admin(request):
            return None
        if bearer_of(request).startswith(HOST_KEY_PREFIX):
            raise Refusal("unauthorized", "host_signed_out")
        return await check_key(node.hub.store, bearer_of(request))


async def require_admin(request: web.Request) -> None:
    try:
        holder = await _holder(request)
    except Refusal as refusal:
        # A table's key is cured by pairing again, which would not help here.
        raise Refusal("unauthorized", "bad_admin_key") if refusal.reason == "bad_key" else refusal from None
    if holder is not None:
        raise Refusal("forbidden", "needs_admin")


async def require_seat(request: web.Request, *, gm: bool = True) -> Identity:
    """The caller's rights at the table in the path. The request counts against that table's share."""
    hub, table = request.app[NODE].hub, request.match_info["table"]
    holder = await _holder(request)
    if holder is None:
        if not TABLE_ID.fullmatch(table) or not await hub.store.exists(table):
            raise Refusal("not_found", "no_table")
    elif holder.table != table or (gm and holder.reader.role != "gm"):
        raise Refusal("forbidden", "needs_gm")
    await hub.share_of(table).admit_request()
    return holder or Identity(table, "", GM)
