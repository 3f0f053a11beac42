"""Several tables' work, run together one stage at a time."""

import asyncio
import time

import pytest

from amyrith_service import limits
from amyrith_service.table.lockstep import MOST_TURNS, Lockstep
from amyrith_service.table.share import Share


def stages(name, trace, count=2, seconds=0):
    for number in range(count):
        trace.append(f"{name}{number}")
        end = time.thread_time() + seconds
        while time.thread_time() < end:
            pass
        yield
    return name


def unbilled(kind, seconds):
    pass


async def test_like_work_takes_each_stage_in_a_row_and_keeps_its_order():
    lockstep, trace = Lockstep(), []
    work = (("hit", "a", 2), ("check", "b", 1), ("hit", "c", 3))
    futures = [lockstep.submit(kind, stages(name, trace, count), unbilled) for kind, name, count in work]
    assert await asyncio.gather(*futures) == ["a", "b", "c"]
    assert trace == ["b0", "a0", "c0", "a1", "c1", "c2"]


async def test_failed_and_cancelled_work_spares_the_rest():
    lockstep, trace = Lockstep(), []

    def failing():
        yield
        raise KeyError("mine")

    works = (failing(), stages("a", trace), stages("b", trace))
    failed, cancelled, other = (lockstep.submit("hit", work, unbilled) for work in works)
    cancelled.cancel()
    assert await other == "b"
    assert trace == ["b0", "b1"]
    with pytest.raises(KeyError, match="mine"):
        await failed


@pytest.mark.parametrize(("at_first", "each_turn", "turns"), [(1, 0, 1), (2, 0, 2), (2, 1, MOST_TURNS + 1)])
async def test_work_waits_only_while_more_keeps_coming_and_not_for_ever(at_first, each_turn, turns):
    lockstep, waited = Lockstep(), 0
    futures = [lockstep.submit("hit", stages("a", []), unbilled) for _ in range(at_first)]
    while not futures[0].done():
        await asyncio.sleep(0)
        waited += 1
        futures += [lockstep.submit("hit", stages("b", []), unbilled) for _ in range(each_turn)]
    assert waited == turns
    await asyncio.gather(*futures)


async def test_each_table_pays_for_its_own_stages(monkeypatch):
    lockstep, charged = Lockstep(), {}
    monkeypatch.setattr(Share, "charge", lambda share, seconds: charged.update({share: seconds}))
    slow, quick = Share(lockstep), Share(lockstep)
    await asyncio.gather(
        slow.compute_stages("hit", stages("a", [], 3, limits.HEAVY_SECONDS / 2)),
        quick.compute_stages("hit", stages("b", [], 3)),
    )
    assert charged[slow] > limits.HEAVY_SECONDS
    assert (slow.is_heavy("hit"), quick.is_heavy("hit")) == (True, False)
