"""Queries that take long, such as a forecast. They run beside the table's commands, in the time that those leave."""

import asyncio
import logging
from collections.abc import Callable
from time import perf_counter

from ...rules import Refusal
from ..commands.engine import Job
from ..share import Share
from .connection import Connection

log = logging.getLogger(__name__)

MOST_JOBS = 4
SLICE_SECONDS = 0.003
# Less than a table's share of the node, so that its commands never wait for what its jobs have used.
JOBS_SHARE = 0.3


class Jobs:
    """One table's. They take turns, a slice at a time, and each ends when its connection does."""

    def __init__(self, share: Share) -> None:
        self._share = share
        self._turn = asyncio.Lock()
        self._running: set[asyncio.Task[None]] = set()

    def start(self, job: Job, sender: Connection, refusal_frame: Callable[[Refusal], bytes]) -> None:
        if len(self._running) >= MOST_JOBS:
            raise Refusal("rate_limited", "too_many_jobs", most=MOST_JOBS)
        task = asyncio.create_task(self._share.run(self._work_off, job, sender, refusal_frame))
        self._running.add(task)
        task.add_done_callback(self._running.discard)

    async def _work_off(self, job: Job, sender: Connection, refusal_frame: Callable[[Refusal], bytes]) -> None:
        try:
            while not sender.closed:
                async with self._turn:
                    started = perf_counter()
                    if frame := await self._share.compute("job", _slice, job):
                        return sender.send(frame)
                    await asyncio.sleep((perf_counter() - started) * (1 / JOBS_SHARE - 1))
        except Refusal as refusal:
            sender.send(refusal_frame(refusal))
        except Exception:
            log.exception("A long query failed")
            sender.send(refusal_frame(Refusal("invalid", "internal")))


def _slice(job: Job) -> bytes | None:
    """The answer, once there is one."""
    until = perf_counter() + SLICE_SECONDS
    try:
        while perf_counter() < until:
            next(job)
    except StopIteration as done:
        frame: bytes = done.value
        return frame
    return None
