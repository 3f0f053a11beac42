"""One connection for the batches. A call through redis-py's client costs more CPU than a whole command's rules."""

import asyncio
from typing import Any

import hiredis
from redis.exceptions import NoScriptError, ResponseError


def _refusal(message: str) -> ResponseError:
    return NoScriptError(message) if message.startswith("NOSCRIPT") else ResponseError(message)


class Pipe(asyncio.Protocol):
    """One call at a time. redis-py finds the server and logs in; from then on hiredis alone packs and parses."""

    def __init__(self, connection: Any, timeout: float) -> None:
        self.is_open = True
        self._loop = asyncio.get_running_loop()
        self._connection = connection
        self._reader = hiredis.Reader(replyError=_refusal)
        self._answer: asyncio.Future[Any] | None = None
        self._timeout = timeout
        self._deadline = 0.0
        self._timer: asyncio.TimerHandle | None = None
        self._transport: asyncio.Transport = connection._writer.transport
        self._transport.set_protocol(self)

    @classmethod
    async def open(cls, pool: Any, timeout: float) -> "Pipe":
        connection = pool.make_connection()
        try:
            await connection.connect()
            return cls(connection, timeout)
        except BaseException:
            await connection.disconnect(nowait=True)
            raise

    async def close(self) -> None:
        self._fail(ConnectionError("the connection is closed"))
        await self._connection.disconnect(nowait=True)

    def call(self, *command: str | bytes | int) -> asyncio.Future[Any]:
        self._transport.write(hiredis.pack_command(command))  # type: ignore[arg-type]
        self._answer = self._loop.create_future()
        self._deadline = self._loop.time() + self._timeout
        # One timer serves many calls.
        if self._timer is None:
            self._timer = self._loop.call_at(self._deadline, self._check_deadline)
        return self._answer

    def data_received(self, data: bytes) -> None:
        self._reader.feed(data)
        reply = self._reader.gets()
        if reply is not False:
            self._settle(reply)

    def connection_lost(self, exc: Exception | None) -> None:
        self._fail(ConnectionError(f"the connection was lost ({exc or 'closed by the server'})"))

    def _check_deadline(self) -> None:
        self._timer = None
        if self._answer is None:
            return
        if self._loop.time() < self._deadline:
            self._timer = self._loop.call_at(self._deadline, self._check_deadline)
        else:
            self._fail(TimeoutError(f"no answer in {self._timeout} s"))

    def _fail(self, error: Exception) -> None:
        # A late answer must never be taken for the next call's.
        self.is_open = False
        self._transport.abort()
        self._settle(error)

    def _settle(self, reply: object) -> None:
        answer, self._answer = self._answer, None
        if answer is None or answer.done():
            return
        if isinstance(reply, Exception):
            answer.set_exception(reply)
        else:
            answer.set_result(reply)
