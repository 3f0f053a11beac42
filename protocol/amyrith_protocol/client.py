"""An async client that reconnects, resumes and retries, so that each command takes effect once."""

import asyncio
import random
import uuid
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import suppress
from typing import Any, Self

from pydantic import TypeAdapter
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, InvalidHandshake

from .frames import PROTOCOL, Command, Error, Event, Hello, Seen, ServerFrame, View, Visibility, Welcome

__all__ = ["Client", "Refused"]

_FRAMES: TypeAdapter[ServerFrame] = TypeAdapter(ServerFrame)
_PASSING = ("unavailable", "rate_limited")
_KEY_REFUSED = 4401
_LARGEST_FRAME = 256 * 1024
_LONGEST_PAUSE_SECONDS = 5


class Refused(Exception):
    """The service said no, and nothing changed."""

    def __init__(self, error: Error) -> None:
        super().__init__(f"{error.code}: {error.message}")
        self.error = error
        self.code = error.code


class Client:
    """One connection to a table; use it with `async with`.

    `url` is the service's address or its socket's. Given several, the client tries them in turn.
    """

    def __init__(self, url: str | Sequence[str], key: str) -> None:
        self._urls = [_socket_url(one) for one in ([url] if isinstance(url, str) else url)]
        self._key = key
        self.characters: dict[str, View] = {}
        """Every view as of `seq`."""
        self.seq = 0
        self.gaps = 0
        """How often events were missed for good, so that the client had to start afresh."""
        self._welcome: Welcome | None = None
        self._heard: int | None = None
        self._seen: Seen | None = None
        self._socket: ClientConnection | None = None
        self._turn = asyncio.Lock()
        self._asked: tuple[str, str, asyncio.Future[Event | Error]] | None = None
        self._listeners: list[asyncio.Queue[Event | None]] = []
        self._keeper: asyncio.Task[None] | None = None

    @property
    def welcome(self) -> Welcome:
        if self._welcome is None:
            raise RuntimeError("The client is not connected yet; use `async with`.")
        return self._welcome

    async def __aenter__(self) -> Self:
        """Raises `Refused` or `OSError` if the first connection fails. Later ones are tried without end."""
        self._keeper = asyncio.create_task(self._keep_connected(await self._connect()))
        return self

    async def __aexit__(self, *_: object) -> None:
        if self._keeper:
            self._keeper.cancel()
            await asyncio.gather(self._keeper, return_exceptions=True)
        if self._socket:
            await self._socket.close()

    async def command(
        self,
        name: str,
        args: Mapping[str, Any] | None = None,
        *,
        id: str | None = None,
        as_user: str | None = None,
        dice: Sequence[int] | None = None,
        visibility: Visibility = "public",
    ) -> Event:
        """Wait for the command's event, through any outage; bound the wait with `asyncio.timeout`."""
        id = id or uuid.uuid4().hex
        fields = {"id": id, "name": name, "args": dict(args or {}), "as": as_user, "visibility": visibility}
        command = Command.model_validate(fields | {"dice": None if dice is None else list(dice)})
        text = command.model_dump_json(by_alias=True, exclude={name for name, value in command if value is None})
        if len(text.encode()) > _LARGEST_FRAME:
            raise Refused(Error(id=id, code="limit", message=f"A command may have at most {_LARGEST_FRAME} bytes."))
        # One at a time, so that a retry cannot be overtaken by a later command.
        async with self._turn:
            attempt = 0
            while isinstance(answer := await self._ask(id, text), Error):
                if answer.code not in _PASSING:
                    raise Refused(answer)
                await _pause(attempt := attempt + 1)
            return answer

    def events(self) -> AsyncIterator[Event]:
        """Every logged event from now on, once and in order, until the client closes."""
        queue: asyncio.Queue[Event | None] = asyncio.Queue()
        self._listeners.append(queue)

        async def read() -> AsyncIterator[Event]:
            try:
                while event := await queue.get():
                    yield event
                self._require_open()
            except ConnectionAbortedError:
                return
            finally:
                self._listeners.remove(queue)

        return read()

    def _require_open(self) -> asyncio.Task[None]:
        if self._keeper is None or self._keeper.cancelled():
            raise ConnectionAbortedError("The client is closed.")
        if self._keeper.done():
            self._keeper.result()
        return self._keeper

    async def _ask(self, id: str, text: str) -> Event | Error:
        keeper = self._require_open()
        answer: asyncio.Future[Event | Error] = asyncio.get_running_loop().create_future()
        self._asked = (id, text, answer)
        try:
            if self._socket:
                with suppress(ConnectionClosed):
                    await self._socket.send(text)
            waits: list[asyncio.Future[Any]] = [answer, keeper]
            await asyncio.wait(waits, return_when=asyncio.FIRST_COMPLETED)
            if not answer.done():
                self._require_open()
            return answer.result()
        finally:
            self._asked = None

    async def _connect(self) -> ClientConnection:
        url = self._urls[0]
        self._urls.append(self._urls.pop(0))
        epoch = self._welcome.epoch if self._welcome else None
        hello = Hello(protocol=PROTOCOL, key=self._key, since=self._heard, epoch=epoch, seen=self._seen)
        socket = await connect(url, max_size=None, compression=None)
        try:
            await socket.send(hello.model_dump_json(exclude_none=True))
            frame = _FRAMES.validate_json(await socket.recv())
            if not isinstance(frame, Welcome):
                raise Refused(Error.model_validate(frame.model_dump()))
        except BaseException:
            await socket.close()
            raise
        self._welcome, self.seq, self.characters = frame, frame.seq, dict(frame.characters)
        if self._heard is None or frame.gap:
            self._heard, self._seen = frame.seq, None
            self.gaps += frame.gap
        return socket

    async def _keep_connected(self, socket: ClientConnection) -> None:
        try:
            while True:
                await self._read(socket)
                socket = await self._reconnect()
        finally:
            for queue in self._listeners:
                queue.put_nowait(None)

    async def _reconnect(self) -> ClientConnection:
        attempt = 0
        while True:
            await _pause(attempt := attempt + 1)
            try:
                return await self._connect()
            except Refused as refused:
                if refused.code not in (*_PASSING, "limit"):
                    raise
            except (OSError, ConnectionClosed, InvalidHandshake):
                pass

    async def _read(self, socket: ClientConnection) -> None:
        self._socket = socket
        with suppress(ConnectionClosed):
            if self._asked and not self._asked[2].done():
                await socket.send(self._asked[1])
            async for text in socket:
                frame = _FRAMES.validate_json(text)
                if isinstance(frame, Event) and not frame.transient:
                    self._take(frame)
                asked = self._asked
                if asked and isinstance(frame, Event | Error) and frame.id == asked[0] and not asked[2].done():
                    asked[2].set_result(frame)
        self._socket = None
        if socket.close_code == _KEY_REFUSED:
            raise Refused(Error(code="unauthorized", message=socket.close_reason or "The key was refused."))

    def _take(self, event: Event) -> None:
        if self._heard is not None and event.seq <= self._heard:
            return
        self._heard = event.seq
        if event.id is not None:
            self._seen = Seen(seq=event.seq, id=event.id)
        if event.seq > self.seq:
            self.seq = event.seq
            for id, view in event.characters.items():
                if view is None:
                    self.characters.pop(id, None)
                else:
                    self.characters[id] = view
        for queue in self._listeners:
            queue.put_nowait(event)


def _socket_url(url: str) -> str:
    url = url.rstrip("/").removesuffix("/ws") + "/ws"
    return "ws" + url.removeprefix("http") if url.startswith("http") else url


async def _pause(attempt: int) -> None:
    # Jitter keeps a crowd from coming back all at once.
    await asyncio.sleep(random.uniform(0.5, 1) * min(_LONGEST_PAUSE_SECONDS, 0.05 * 2 ** min(attempt, 10)))
