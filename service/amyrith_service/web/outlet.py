"""Writing to a WebSocket without waiting for it, and noticing when its other end has gone."""

import asyncio
import struct
from contextlib import suppress

from aiohttp import WSMessage, WSMsgType, web

from .. import limits

CLOSE_SECONDS = 2
REPLAY_BUFFER_BYTES = 256 * 1024
FRAMES_A_TURN = 16

_TEXT, _PING, _PONG = 0x81, 0x89, 0x8A
_short_header = struct.Struct("!BB").pack
_header = struct.Struct("!BBH").pack
_long_header = struct.Struct("!BBQ").pack


class Outbox:
    """What a node writes in one turn of its loop goes out together, at the start of the next.

    Taking turns between rules and system calls would have each drive the other out of the processor's caches.
    """

    def __init__(self) -> None:
        self._waiting: list[tuple[SocketOutlet, bytes]] = []

    def add(self, outlet: "SocketOutlet", data: bytes) -> None:
        if not self._waiting:
            asyncio.get_running_loop().call_soon(self.flush)
        self._waiting.append((outlet, data))

    def flush(self) -> None:
        waiting, self._waiting = self._waiting, []
        for outlet, data in waiting:
            outlet.transmit(data)


class SocketOutlet:
    """Frames go straight to the transport: aiohttp's own send is a coroutine that waits for a slow reader.

    That is sound because compression is off, so an unmasked frame depends on nothing before it.
    The pings are ours too: aiohttp's reset a timer for every frame, and all fall due on the whole second.
    """

    __slots__ = ("_largest", "_outbox", "_read", "_silence", "_socket", "_timer", "_transport", "closing")

    def __init__(self, socket: web.WebSocketResponse, transport: asyncio.Transport, outbox: Outbox) -> None:
        self._outbox = outbox
        self._socket = socket
        self._transport = transport
        self.closing: asyncio.Task[None] | None = None
        # How often the timer has found nothing new; None while nobody is reading, and a pong would go unseen.
        self._silence: int | None = None
        self._read = self._largest = 0
        self._watch(limits.PING_SECONDS / 2)

    async def receive(self) -> WSMessage:
        while True:
            self._read += 1
            if not self._read % FRAMES_A_TURN:
                # Reading a frame that has arrived never waits, and neither does refusing it or answering a ping.
                await asyncio.sleep(0)
            self._silence = 0
            message = await self._socket.receive()
            self._silence = None
            if message.type is WSMsgType.PING:
                self.write(message.data, _PONG)
            elif message.type is not WSMsgType.PONG:
                return message

    def _watch(self, interval: float) -> None:
        self._timer = asyncio.get_running_loop().call_later(interval, self._watch, interval)
        if self._transport.is_closing():
            self._timer.cancel()
        elif self._silence is not None:
            self._silence += 1
            if self._silence == 2:
                self.write(b"", _PING)
            elif self._silence > 2:
                self._transport.abort()

    def write(self, frame: bytes, opcode: int = _TEXT) -> None:
        if self.closing:
            return
        size = len(frame)
        if size < 126:
            self._outbox.add(self, _short_header(opcode, size) + frame)
        elif size < 65536:
            self._outbox.add(self, _header(opcode, 126, size) + frame)
        else:
            # A snapshot may be larger than the limit, and its reader would never get past it.
            self._largest = max(self._largest, size)
            self._outbox.add(self, _long_header(opcode, 127, size) + frame)

    def transmit(self, data: bytes) -> None:
        transport = self._transport
        if transport.is_closing() or self._socket.closed:
            return
        if transport.get_write_buffer_size() > limits.UNREAD_BYTES + self._largest:
            # A close frame would only queue behind all that is unread.
            transport.abort()
        else:
            transport.write(data)

    async def flushed(self) -> None:
        self._outbox.flush()
        while not self._transport.is_closing() and self._transport.get_write_buffer_size() > REPLAY_BUFFER_BYTES:
            await asyncio.sleep(0.02)
        if self._transport.is_closing():
            raise ConnectionResetError

    def close(self, code: int, reason: str) -> None:
        if self.closing is None:
            self.closing = asyncio.create_task(self._close(code, reason))

    async def _close(self, code: int, reason: str) -> None:
        self._outbox.flush()
        with suppress(TimeoutError, ConnectionError):
            async with asyncio.timeout(CLOSE_SECONDS):
                await self._socket.close(code=code, message=reason.encode())

    async def finish(self) -> None:
        """Let go of the connection, even if its reader will never take what is left."""
        self._timer.cancel()
        if self.closing is not None:
            await self.closing
        if self._transport.get_write_buffer_size():
            self._transport.abort()
