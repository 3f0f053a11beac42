"""Many small requests, one round trip."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import Any, Generic, TypeVar

Request = TypeVar("Request")

LARGEST_BATCH = 256


class Batcher(Generic[Request]):
    """Whatever arrives while one batch is under way makes up the next, so nothing ever waits for a timer.

    `flush` answers a batch in order; an exception in the place of an answer fails that request alone.
    """

    def __init__(self, flush: Callable[[list[Request]], Awaitable[Sequence[Any]]]) -> None:
        self._flush = flush
        self._loop = asyncio.get_running_loop()
        self._requests: list[Request] = []
        self._futures: list[asyncio.Future[Any]] = []
        self._worker: asyncio.Task[None] | None = None

    def submit(self, request: Request) -> asyncio.Future[Any]:
        future = self._loop.create_future()
        self._requests.append(request)
        self._futures.append(future)
        if self._worker is None:
            self._worker = self._loop.create_task(self._work())
        return future

    async def finish(self) -> None:
        if self._worker is not None:
            await self._worker

    async def _work(self) -> None:
        try:
            while self._requests:
                requests, futures = self._requests[:LARGEST_BATCH], self._futures[:LARGEST_BATCH]
                del self._requests[:LARGEST_BATCH], self._futures[:LARGEST_BATCH]
                try:
                    answers = await self._flush(requests)
                except Exception as error:
                    # Those who queued behind a store that hangs should not wait through its timeout in turn.
                    futures += self._futures
                    self._requests, self._futures = [], []
                    answers = [error] * len(futures)
                for future, answer in zip(futures, answers, strict=True):
                    if future.done():
                        continue
                    if isinstance(answer, Exception):
                        future.set_exception(answer)
                    else:
                        future.set_result(answer)
        finally:
            self._worker = None
