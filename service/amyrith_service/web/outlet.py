"""Writing to a WebSocket without waiting for it."""

import asyncio
import struct
from contextlib import suppress

from aiohttp import web

from .. import limits

CLOSE_SECONDS = 2
REPLAY_BUFFER_BYTES = 256 * 1024

_TEXT = 0x81
_short_header = struct.Struct("!BB").pack
_header = struct.Struct("!BBH").pack
_long_header = struct.Struct("!BBQ").pack


class SocketOutlet:
    """Frames go straight to the transport: aiohttp's own send is a coroutine that waits for a slow reader.

    That is sound because compression is off, so an unmasked frame depends on nothing before it.
    """

    __slots__ = ("_socket", "_transport", "closing")

    def __init__(self, socket: web.WebSocketResponse, transport: asyncio.Transport) -> None:
        self._socket = socket
        self._transport = transport
        self.closing: asyncio.Task[None] | None = None

    def write(self, frame: bytes) -> None:
        transport = self._transport
        if self.closing or transport.is_closing() or self._socket.closed:
            return
        if transport.get_write_buffer_size() > limits.UNREAD_BYTES:
            # A close frame would only queue behind all that is unread.
            transport.abort()
            return
        size = len(frame)
        if size < 126:
            transport.write(_short_header(_TEXT, size) + frame)
        elif size < 65536:
            transport.write(_header(_TEXT, 126, size) + frame)
        else:
            transport.write(_long_header(_TEXT, 127, size) + frame)

    async def flushed(self) -> None:
        while not self._transport.is_closing() and self._transport.get_write_buffer_size() > REPLAY_BUFFER_BYTES:
            await asyncio.sleep(0.02)
        if self._transport.is_closing():
            raise ConnectionResetError

    def close(self, code: int, reason: str) -> None:
        if self.closing is None:
            self.closing = asyncio.create_task(self._close(code, reason))

    async def _close(self, code: int, reason: str) -> None:
        with suppress(TimeoutError, ConnectionError):
            async with asyncio.timeout(CLOSE_SECONDS):
                await self._socket.close(code=code, message=reason.encode())

    async def finish(self) -> None:
        """Let go of the connection, even if its reader will never take what is left."""
        if self.closing is not None:
            await self.closing
        if self._transport.get_write_buffer_size():
            self._transport.abort()
