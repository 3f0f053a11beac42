"""Running several tables' commands together, one stage at a time.

A command runs through more code than a processor's caches hold. When like commands take each stage in a row, all but
the first find that stage's code in the caches.
"""

import asyncio
from collections.abc import Callable, Generator
from operator import attrgetter
from time import perf_counter, thread_time
from typing import Any, TypeVar

from msgspec import Struct

T = TypeVar("T")

Stages = Generator[None, None, T]
"""Work without I/O, which yields between its stages."""

# Shorter work is timed by the wall clock, because reading CPU time is a system call.
SHORT_SECONDS = 0.002
# Of the event loop, for which a command may wait for others.
MOST_TURNS = 4


class _Run(Struct):
    kind: str
    stages: Stages[Any]
    future: asyncio.Future[Any]
    bill: Callable[[str, float], None]
    seconds: float = 0


class Lockstep:
    """A lone command runs at once. Several wait for more, for as long as each turn of the event loop brings some."""

    def __init__(self) -> None:
        self._waiting: list[_Run] = []

    def submit(self, kind: str, stages: Stages[T], bill: Callable[[str, float], None]) -> asyncio.Future[T]:
        """`bill` gets the kind of work and its CPU time."""
        loop = asyncio.get_running_loop()
        if not self._waiting:
            loop.call_soon(self._gather, 1, MOST_TURNS)
        future: asyncio.Future[T] = loop.create_future()
        self._waiting.append(_Run(kind, stages, future, bill))
        return future

    def _gather(self, seen: int, turns: int) -> None:
        if turns and len(self._waiting) > seen:
            asyncio.get_running_loop().call_soon(self._gather, len(self._waiting), turns - 1)
        else:
            self._run_all()

    def _run_all(self) -> None:
        runs = sorted([run for run in self._waiting if not run.future.cancelled()], key=attrgetter("kind"))
        self._waiting, going = [], runs
        while going:
            going = _advance(going)
        for run in runs:
            run.bill(run.kind, run.seconds)
            # An error's traceback leads back to `runs`, and only the collector could free that cycle.
            del run.future


def _advance(runs: list[_Run]) -> list[_Run]:
    """Run one stage of each. Returns those that have more."""
    going, used, started = [], thread_time(), perf_counter()
    for run in runs:
        try:
            next(run.stages)
            going.append(run)
        except StopIteration as done:
            run.future.set_result(done.value)
        except Exception as error:
            run.future.set_exception(error)
        took = (now := perf_counter()) - started
        run.seconds += took if took < SHORT_SECONDS else min(took, thread_time() - used)
        started = now
    return going


def finish(stages: Stages[T]) -> T:
    """Run all stages at once."""
    try:
        while True:
            next(stages)
    except StopIteration as done:
        result: T = done.value
        return result
