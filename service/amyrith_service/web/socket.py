"""`GET /ws`: a hello, then commands in the order sent."""

import asyncio
from time import perf_counter

from aiohttp import WSCloseCode, WSMsgType, web

from amyrith_protocol import PROTOCOL
from amyrith_protocol.frames import Ack, Hello

from .. import limits
from ..rules import Refusal
from ..store import StoreError
from ..table.access.keys import check_key
from ..table.nodes.connection import KEY_REFUSED, TRY_AGAIN, Connection
from ..table.nodes.table import Table
from ..table.views.errors import error_frame
from .node import NODE, Node, words_of
from .outlet import SocketOutlet, make_socket
from .reading import as_model, id_in, read_frame, read_object

_CLOSE_CODES = {"unauthorized": KEY_REFUSED, "invalid": WSCloseCode.POLICY_VIOLATION}


async def serve_socket(request: web.Request) -> web.StreamResponse:
    socket, transport = make_socket(), request.transport
    try:
        await socket.prepare(request)
    except ConnectionError:
        # The client left during the handshake, which is no bug to log.
        return web.Response()
    if transport is not None:
        # A task of its own, or every frame would wake each of aiohttp's handlers and middlewares on the way here.
        await asyncio.shield(_converse(request, SocketOutlet(socket, transport, request.app[NODE].outbox)))
    return socket


async def _converse(request: web.Request, outlet: SocketOutlet) -> None:
    node = request.app[NODE]
    try:
        if joined := await _greet(node, request, outlet):
            await joined[0].replica.share.run(_listen, node, outlet, *joined)
    except Refusal as refusal:
        outlet.write(error_frame(refusal, words_of(request)))
        outlet.close(_CLOSE_CODES.get(refusal.code, TRY_AGAIN), refusal.code)
    finally:
        await outlet.finish()


async def _greet(node: Node, request: web.Request, outlet: SocketOutlet) -> tuple[Table, Connection] | None:
    try:
        async with asyncio.timeout(limits.HELLO_SECONDS):
            message = await outlet.receive()
    except TimeoutError:
        raise Refusal("limit", "no_hello", seconds=limits.HELLO_SECONDS) from None
    if message.type is WSMsgType.BINARY:
        raise Refusal("invalid", "binary_frame")
    if message.type is not WSMsgType.TEXT:
        return None
    hello = _read_hello(message.data)
    try:
        async with node.key_guesses.attempt(node.address_of(request), lock_out=False):
            admitted = await check_key(node.hub.store, hello.key)
        table = await node.hub.open(admitted.table)
        if node.hub.draining:
            raise Refusal("unavailable", "shutting_down")
        share = table.replica.share
        outlet.admit(share, is_gm=admitted.reader.role == "gm")
        connection = Connection(outlet, admitted, share, writer=hello.writer)
        await share.run(table.join, connection, hello)
    except StoreError:
        raise Refusal("unavailable", "unavailable") from None
    return table, connection


def _read_hello(text: str) -> Hello:
    data = read_object(text)
    if data.get("type") != "hello":
        raise Refusal(
            "unauthorized" if data.get("type") == "command" else "invalid", "frame_type", field="type", expected="hello"
        )
    # Before the other fields, which another version may spell differently.
    if data.get("protocol", PROTOCOL) != PROTOCOL:
        raise Refusal("invalid", "protocol", field="protocol", ours=PROTOCOL, theirs=str(data["protocol"])[:20])
    return as_model(Hello, data)


async def _listen(node: Node, outlet: SocketOutlet, table: Table, connection: Connection) -> None:
    try:
        node.hub.nudge(table.replica.id)
        while not connection.closed:
            message = await outlet.receive()
            if message.type is WSMsgType.TEXT:
                try:
                    frame = read_frame(message.data)
                    if isinstance(frame, Ack):
                        table.acknowledge(connection, frame.seq)
                    else:
                        started = perf_counter()
                        await table.submit(connection, frame)
                        node.timings.observe(perf_counter() - started)
                except Refusal as refusal:
                    table.refuse(connection, refusal, id_in(message.data))
            elif message.type is WSMsgType.BINARY:
                table.refuse(connection, Refusal("invalid", "binary_frame"), None)
            else:
                break
    finally:
        table.leave(connection)
        if connection.writer:
            node.hub.nudge(table.replica.id)
