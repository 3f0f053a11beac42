"""One connection to a table, and what is still to be sent to it."""

import asyncio
import logging
from collections import deque
from collections.abc import AsyncGenerator
from contextlib import aclosing
from typing import Protocol

from ... import limits
from ...store import StoreError
from ..access.keys import Identity
from ..share import Share

log = logging.getLogger(__name__)

GOING_AWAY = 1001
TRY_AGAIN = 1013
KEY_REFUSED = 4401
TOO_SLOW = 4408
START_AFRESH = 4409

Frames = AsyncGenerator[bytes, None]


class Outlet(Protocol):
    """A socket. Writing never waits, so that no reader can hold up a table."""

    def write(self, frame: bytes) -> None: ...

    def hold(self, size: int) -> None:
        """So many bytes wait here to be written."""

    async def flushed(self) -> None: ...

    def close(self, code: int, reason: str) -> None: ...


class Connection:
    __slots__ = (
        "_backlog",
        "_pump",
        "_share",
        "_waiting",
        "closed",
        "joined",
        "key_id",
        "outlet",
        "reader",
        "turn",
        "writer",
    )

    def __init__(self, outlet: Outlet, admitted: Identity, share: Share, *, writer: bool) -> None:
        self._share = share
        self.outlet = outlet
        self.key_id = admitted.key_id
        self.reader = admitted.reader
        self.writer = writer and admitted.reader.role == "gm"
        self.closed = False
        self.joined = 0
        """The seq of its welcome."""
        self.turn: asyncio.Lock | None = None
        """Shared by one player's connections, so that many sockets get only one place in the table's queue."""
        # Only while old events are being sent; new frames then queue behind them.
        self._backlog: deque[bytes | Frames] | None = None
        self._waiting = 0
        self._pump: asyncio.Task[None] | None = None

    def send(self, frame: bytes) -> None:
        if self._backlog is None:
            self.outlet.write(frame)
        elif self._waiting > limits.UNREAD_BYTES:
            self.close(TOO_SLOW, "too slow")
        else:
            self._backlog.append(frame)
            self._waiting += len(frame)
            self.outlet.hold(self._waiting)

    def replay(self, frames: Frames) -> None:
        """Send a long run of frames at the reader's pace."""
        if self._backlog is None:
            self._backlog = deque()
            self._pump = asyncio.create_task(self._share.run(self._work_off, self._backlog))
        self._backlog.append(frames)

    def close(self, code: int, reason: str) -> None:
        self.stop()
        self.outlet.close(code, reason)

    def stop(self) -> None:
        self.closed = True
        if self._pump is not None:
            self._pump.cancel()

    async def _work_off(self, backlog: deque[bytes | Frames]) -> None:
        try:
            while backlog:
                next_up = backlog.popleft()
                if isinstance(next_up, bytes):
                    self._waiting -= len(next_up)
                    self.outlet.hold(self._waiting)
                    self.outlet.write(next_up)
                    continue
                async with aclosing(next_up):
                    async for frame in next_up:
                        self.outlet.write(frame)
                        await self.outlet.flushed()
        except Exception as error:
            # Going on would leave a hole; the client resumes instead.
            if not isinstance(error, StoreError | ConnectionError):
                log.exception("A replay failed")
            self.close(TRY_AGAIN, "resume again")
        else:
            self._backlog = self._pump = None
