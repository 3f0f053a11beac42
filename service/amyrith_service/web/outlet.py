"""Writing to a WebSocket without waiting for its reader."""

import asyncio
import socket as sockets
import sys
import time
from collections.abc import Hashable
from contextlib import suppress

from aiohttp import WSMessage, WSMsgType, web

from .. import limits
from ..table.share import Share
from .unsent import Unsent

CLOSE_SECONDS = 2
REPLAY_BUFFER_BYTES = 256 * 1024
SYSTEM_BUFFER_BYTES = 128 * 1024
SMALL_FRAME_BYTES = 4096
FRAMES_A_TURN = 16
# About what sending costs. The loop makes the system calls later, where no table's clock runs.
FRAME_SECONDS, BYTE_SECONDS = 15e-6, 0.5e-9


class Outbox:
    """One task sends all that a node wrote in one turn of its loop, which spares each socket a task of its own."""

    def __init__(self) -> None:
        self.unsent = Unsent()
        self._waiting: list[tuple[SocketOutlet, bytes, WSMsgType]] = []
        self._sender: asyncio.Task[None] | None = None

    def add(self, outlet: "SocketOutlet", frame: bytes, kind: WSMsgType) -> None:
        if not self._waiting:
            self._sender = asyncio.create_task(self.flush())
        self._waiting.append((outlet, frame, kind))

    async def flush(self) -> None:
        waiting, self._waiting = self._waiting, []
        for outlet, frame, kind in waiting:
            await outlet.transmit(frame, kind)


def make_socket() -> web.WebSocketResponse:
    return web.WebSocketResponse(
        # Compression would triple the cost of a command and the memory of a socket, for frames of about 1 KB.
        compress=False,
        # Sending never waits; the limits on unread bytes deal with a slow reader.
        writer_limit=sys.maxsize,
        heartbeat=limits.PING_SECONDS,
        # Pongs have to count against those limits too.
        autoping=False,
        max_msg_size=limits.FRAME_BYTES + 1,
        timeout=CLOSE_SECONDS,
    )


class SocketOutlet:
    __slots__ = ("_held", "_largest", "_outbox", "_read", "_socket", "_transport", "closing", "is_gm", "share")

    def __init__(self, socket: web.WebSocketResponse, transport: asyncio.Transport, outbox: Outbox) -> None:
        self._outbox = outbox
        self._socket = socket
        self._transport = transport
        self._read = self._largest = self._held = 0
        self.closing: asyncio.Task[None] | None = None
        self.share: Share | None = None
        self.is_gm = False
        # Or the system would hold megabytes more for each reader who has stopped. Windows has no such option.
        with suppress(AttributeError, OSError):
            raw = transport.get_extra_info("socket")
            raw.setsockopt(sockets.IPPROTO_TCP, sockets.TCP_NOTSENT_LOWAT, SYSTEM_BUFFER_BYTES)

    @property
    def table(self) -> Hashable:
        return self.share

    def admit(self, share: Share, *, is_gm: bool) -> None:
        """From now on, what is sent counts for a table."""
        self._outbox.unsent.forget(self)
        self.share, self.is_gm = share, is_gm

    async def receive(self) -> WSMessage:
        while True:
            self._read += 1
            if not self._read % FRAMES_A_TURN:
                # Reading a frame that has arrived never waits, and neither does refusing it or answering a ping.
                await asyncio.sleep(0)
            message = await self._socket.receive()
            if message.type is WSMsgType.PING:
                self.write(message.data, WSMsgType.PONG)
            elif message.type is not WSMsgType.PONG:
                return message

    def write(self, frame: bytes, kind: WSMsgType = WSMsgType.TEXT) -> None:
        if not self.closing:
            self._outbox.add(self, frame, kind)
            if self.share:
                self.share.unbilled += FRAME_SECONDS + BYTE_SECONDS * len(frame)

    async def transmit(self, frame: bytes, kind: WSMsgType) -> None:
        unread, large = self._transport.get_write_buffer_size(), len(frame) > SMALL_FRAME_BYTES
        if large:
            # A snapshot may be larger than the limit, and its reader would never get past it.
            self._largest = max(self._largest, len(frame))
        if unread > limits.UNREAD_BYTES + self._largest:
            self.cut()
            return
        try:
            await self._socket.send_frame(frame, kind)
        except ConnectionError:
            # It has closed since the frame was written.
            return
        if unread or large:
            self._outbox.unsent.note(self)

    def hold(self, size: int) -> None:
        self._held = size
        self._outbox.unsent.note(self)

    def unsent(self) -> int:
        return self._transport.get_write_buffer_size() + self._held

    def cut(self) -> None:
        """A close frame would only queue behind all that is unread."""
        self._held = 0
        self._transport.abort()

    async def flushed(self) -> None:
        await self._outbox.flush()
        least, since = sys.maxsize, time.monotonic()
        while not self._transport.is_closing():
            unread = self._transport.get_write_buffer_size()
            if unread <= REPLAY_BUFFER_BYTES:
                return
            if unread < least:
                least, since = unread, time.monotonic()
            elif time.monotonic() - since > limits.STALL_SECONDS:
                self.cut()
            await asyncio.sleep(0.02)
        raise ConnectionResetError

    def close(self, code: int, reason: str) -> None:
        if self.closing is None:
            self.closing = asyncio.create_task(self._close(code, reason))

    async def _close(self, code: int, reason: str) -> None:
        await self._outbox.flush()
        with suppress(TimeoutError, ConnectionError):
            async with asyncio.timeout(CLOSE_SECONDS):
                await self._socket.close(code=code, message=reason.encode())

    async def finish(self) -> None:
        """Let go of the connection, even if its reader will never take what is left."""
        if self.closing is not None:
            await self.closing
        if self._transport.get_write_buffer_size():
            self.cut()
        self._outbox.unsent.forget(self)
