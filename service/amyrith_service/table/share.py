"""A table's share of the node: a third of its time, used in pieces that keep no other table waiting."""

import asyncio
import sys
import types
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine, Generator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from time import perf_counter, thread_time
from typing import Any, TypeVar

from .. import limits
from ..rules import Refusal
from .lockstep import SHORT_SECONDS, Lockstep, Stages, finish

T = TypeVar("T")

HEAVY_FOR_SECONDS = 10 * 60
# The cost of passing work to a thread and back, which no table's clock sees.
HANDOVER_SECONDS = 100e-6
# About what a small HTTP request costs, with its write to the store.
REQUEST_SECONDS = 0.002
# A share uses one thread at a time. With enough threads, short work never queues behind other tables' long work.
THREADS = 16
# The event loop releases the GIL at each system call, and by default would get it back only after 5 ms.
_workers = ThreadPoolExecutor(THREADS, "heavy", sys.setswitchinterval, (0.0005,))


class _LoopTime:
    """The event loop's CPU time as of a moment ago. It tells long work from work that other programs delayed."""

    stale_at = used = 0.0


class Share:
    def __init__(self, lockstep: Lockstep | None = None) -> None:
        self._lockstep = lockstep or Lockstep()
        self.unbilled = 0.0
        """CPU time not yet billed. Add to it the cost of work that the event loop does later, such as sending."""
        self.sizes: dict[str, Callable[[], int]] = {}
        """For each table in memory that uses this share: the bytes of its state."""
        self.loading = asyncio.Lock()
        self._resting_until = 0.0
        self._heavy_until: dict[str, float] = {}
        self._queue = asyncio.Lock()
        self._thread = asyncio.Lock()
        self._store = asyncio.Lock()

    def charge(self, seconds: float) -> None:
        earliest = perf_counter() - seconds - limits.BURST_WORK_SECONDS / limits.NODE_SHARE
        self._resting_until = max(self._resting_until, earliest) + seconds / limits.NODE_SHARE

    async def run(self, work: Callable[..., Coroutine[Any, Any, T]], /, *args: Any) -> T:
        """Bill the coroutine's CPU time, and pause it at each `await` while the table is over its share.

        Wrap only a task's outermost coroutine, or its time is billed twice.
        """
        return await self._drive(work(*args))

    @types.coroutine
    def _drive(self, work: Coroutine[Any, Any, T]) -> Generator[Any, None, T]:
        waiting: Any = work
        while True:
            interruption = None
            try:
                if waiting is not work:
                    yield waiting
                if self._resting_until > perf_counter():
                    yield from self._rest().__await__()
            except BaseException as error:
                interruption = error
            if (started := perf_counter()) > _LoopTime.stale_at:
                _LoopTime.stale_at, _LoopTime.used = started + 2 * SHORT_SECONDS, thread_time()
            try:
                waiting = work.throw(interruption) if interruption else work.send(None)
            except StopIteration as done:
                result: T = done.value
                return result
            finally:
                took = perf_counter() - started
                self.unbilled += took if took < SHORT_SECONDS else min(took, thread_time() - _LoopTime.used)
                if self.unbilled >= SHORT_SECONDS:
                    self.charge(self.unbilled)
                    self.unbilled = 0.0

    async def _rest(self) -> None:
        # One task sleeps and the others queue, or each of a table's sockets would wake only to sleep again.
        async with self._queue:
            while (rest := self._resting_until - perf_counter()) > 0:
                await asyncio.sleep(max(rest, 0.001))

    async def admit_request(self) -> None:
        """Bill a flat sum for an HTTP request, and wait until the table is within its share."""
        self.charge(REQUEST_SECONDS)
        await self._rest()

    @asynccontextmanager
    async def using_store(self) -> AsyncIterator[None]:
        """For bulk work of the store. Other tables wait for it as for the CPU, so its whole duration is billed."""
        async with self._store:
            await self._rest()
            started = perf_counter()
            try:
                yield
            finally:
                self.charge(perf_counter() - started)

    def check_memory(self, table: str, size: int) -> None:
        """Refuse if one table cannot have so much state beside the others of this share."""
        if size > limits.SMALL_TABLE_BYTES:
            others = sum(size_of() for id, size_of in self.sizes.items() if id != table)
            if size + others > limits.FAMILY_BYTES:
                raise Refusal("limit", "copies_too_large", most=limits.FAMILY_BYTES >> 20)

    def is_heavy(self, kind: str) -> bool:
        return kind in self._heavy_until and perf_counter() < self._heavy_until[kind]

    def expect_heavy(self, kind: str) -> None:
        self._heavy_until[kind] = perf_counter() + HEAVY_FOR_SECONDS

    async def compute(self, kind: str, work: Callable[..., T], /, *args: Any) -> T:
        """Call a function that cannot pause. Once a kind of work has been slow at this table, it runs in a thread."""
        if self._heavy_until and self.is_heavy(kind):
            async with self._thread:
                loop = asyncio.get_running_loop()
                return await loop.run_in_executor(_workers, self._in_thread, loop, kind, work, *args)
        started = perf_counter()
        try:
            return work(*args)
        finally:
            most = limits.HEAVY_SECONDS
            if perf_counter() - started > most and thread_time() - _LoopTime.used > most:
                self.expect_heavy(kind)

    def compute_stages(self, kind: str, stages: Stages[T]) -> Awaitable[T]:
        """Like `compute`. On the event loop, it runs together with other tables' work."""
        if self._heavy_until and self.is_heavy(kind):
            return self.compute(kind, finish, stages)
        return self._lockstep.submit(kind, stages, self._bill)

    def _bill(self, kind: str, seconds: float) -> None:
        self.unbilled += seconds
        if seconds > SHORT_SECONDS:
            # Now, so that the table rests before its next step.
            self.charge(self.unbilled)
            self.unbilled = 0.0
            if seconds > limits.HEAVY_SECONDS:
                self.expect_heavy(kind)

    def _in_thread(self, loop: asyncio.AbstractEventLoop, kind: str, work: Callable[..., T], /, *args: Any) -> T:
        started = thread_time()
        try:
            return work(*args)
        finally:
            took = thread_time() - started
            loop.call_soon_threadsafe(self.charge, took + HANDOVER_SECONDS)
            if took > limits.HEAVY_SECONDS:
                self.expect_heavy(kind)
