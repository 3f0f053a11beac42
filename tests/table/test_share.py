"""A table's share of the node's time and of its memory for unsent frames."""

import asyncio
import gc
import threading
import time
from contextlib import AsyncExitStack

import pytest

from amyrith_service import limits
from amyrith_service.table.commands.engine import Engine
from amyrith_service.table.share import Share
from amyrith_service.web.unsent import Unsent
from tests.support.party import CHECK, seat_party
from tests.support.wire import Wire


def spin(seconds):
    end = time.thread_time() + seconds
    while time.thread_time() < end:
        pass
    return threading.current_thread()


async def test_all_of_a_tables_tasks_together_get_a_third(monkeypatch):
    monkeypatch.setattr(limits, "BURST_WORK_SECONDS", 0)
    share, started = Share(), time.monotonic()

    async def work():
        for _ in range(10):
            spin(0.002)
            await asyncio.sleep(0)

    await asyncio.gather(*(share.run(work) for _ in range(5)))
    assert time.monotonic() - started > 2.8 * 0.1


async def test_slow_command_makes_its_table_wait(node, monkeypatch):
    run, starts = Engine.run, []

    def slow(*args, **more):
        starts.append(time.monotonic())
        spin(3 * limits.BURST_WORK_SECONDS)
        return (yield from run(*args, **more))

    monkeypatch.setattr(Engine, "run", slow)
    async with Wire(node, node.key) as gm:
        await gm.do("state")
        await gm.do("state")
    assert starts[1] - starts[0] > 5 * limits.BURST_WORK_SECONDS


async def test_metered_work_gives_its_result_its_error_and_its_cancellation():
    share, cleaned = Share(), []

    async def work(outcome):
        try:
            return await outcome
        finally:
            cleaned.append(True)

    assert await share.run(work, asyncio.sleep(0, "done")) == "done"
    with pytest.raises(TimeoutError):
        await share.run(work, asyncio.wait_for(asyncio.Event().wait(), 0.01))
    resting = asyncio.create_task(share.run(work, future := asyncio.Future()))
    await asyncio.sleep(0)
    share.charge(100)
    future.set_result(None)
    await asyncio.sleep(0.01)
    resting.cancel()
    with pytest.raises(asyncio.CancelledError):
        await resting
    assert len(cleaned) == 3


async def test_work_of_a_kind_that_took_long_leaves_the_loop():
    share, here = Share(), threading.current_thread()
    assert await share.compute("slow", spin, 2 * limits.HEAVY_SECONDS) is here
    assert await share.compute("slow", spin, 0) is not here
    assert await share.compute("quick", spin, 0) is here


async def test_long_work_of_other_tables_leaves_a_thread_free():
    shares, release = [Share() for _ in range(5)], threading.Event()
    for share in shares:
        share.expect_heavy("work")
    busy = [asyncio.create_task(share.compute("work", release.wait, 20)) for share in shares[1:]]
    await asyncio.sleep(0)
    await shares[0].compute("work", release.set)
    assert all(await asyncio.gather(*busy))


async def test_copying_deleting_and_small_requests_are_charged(node, monkeypatch):
    charged = []
    monkeypatch.setattr(Share, "charge", lambda _, seconds: charged.append(seconds))

    def slowly(work):
        async def waiting(*args):
            await asyncio.sleep(0.05)
            return await work(*args)

        return waiting

    for name in ("create", "delete"):
        monkeypatch.setattr(node.store, name, slowly(getattr(node.store, name)))
    for method, route, least in (("GET", "/keys", 0.001), ("POST", "/copies", 0.04), ("DELETE", "", 0.04)):
        charged.clear()
        body = {"name": "Kopie"} if method == "POST" else None
        assert (await node.http(method, f"/api/tables/{node.table}{route}", body, node.key))[0] < 300
        assert sum(charged) >= least


async def test_heavy_table_answers_as_a_light_one_does(node, monkeypatch):
    monkeypatch.setattr(Share, "is_heavy", lambda *_: True)
    async with Wire(node, node.key) as gm, Wire(node, node.key) as other:
        await seat_party(gm)
        roll = await gm.do("check", CHECK, id="roll")
        assert await other.next(seq=5) == roll == await gm.do("check", CHECK, id="roll")
        assert (await gm.ask("check", {}))["code"] == "invalid"
    async with Wire(node, node.key, since=4) as back:
        assert await back.receive() == roll


async def test_resuming_refused_undos_log_and_downloads_are_charged(node, monkeypatch):
    async with Wire(node, node.key) as gm:
        await seat_party(gm)
        await gm.do("damage", {"target": "ikit", "amount": 1})
        charged, charge = [], Share.charge
        monkeypatch.setattr(Share, "charge", lambda share, seconds: (charged.append(seconds), charge(share, seconds)))

        def slowly(read):
            async def reading(*args, **more):
                page = await read(*args, **more)
                if getattr(page, "records", page):
                    spin(0.02)
                return page

            return reading

        for name in ("tail", "newest"):
            monkeypatch.setattr(node.store, name, slowly(getattr(node.store, name)))

        async def resume():
            async with Wire(node, node.key, since=4) as back:
                await back.receive()

        for work in (
            resume,
            lambda: gm.ask("undo", {"seq": 1}),
            lambda: gm.do("log"),
            lambda: node.http("GET", f"/api/tables/{node.table}/export", key=node.key),
            lambda: node.http("GET", f"/api/tables/{node.table}/dice", key=node.key),
        ):
            charged.clear()
            await work()
            assert sum(charged) >= 0.02


class Reader:
    def __init__(self, table, size, is_gm=False):
        self.table, self.size, self.is_gm, self.was_cut = table, size, is_gm, False

    def unsent(self):
        return self.size

    def cut(self):
        self.size, self.was_cut = 0, True


def test_whoever_has_lagged_longest_at_the_fullest_table_is_cut_and_its_gm_last(monkeypatch):
    monkeypatch.setattr(limits, "TABLE_UNSENT_BYTES", 30)
    monkeypatch.setattr(limits, "NODE_UNSENT_BYTES", 50)
    unsent = Unsent()
    readers = [Reader("a", 10, is_gm=True), Reader("a", 10), Reader("a", 10), Reader("a", 10), Reader("a", 10)]
    for reader in readers[:3]:
        unsent.note(reader)
    readers[1].size = 0
    for reader in readers[3:]:
        unsent.note(reader)
    assert [reader.was_cut for reader in readers] == [False, False, True, False, False]
    for reader in (neighbours := [Reader("b", 15), Reader("c", 15)]):
        unsent.note(reader)
    assert [reader.was_cut for reader in readers + neighbours] == [False, False, True, True, False, False, False]


async def test_sockets_that_do_not_read_hold_a_bounded_sum(node, monkeypatch):
    monkeypatch.setattr(limits, "TABLE_UNSENT_BYTES", 4 * 2**20)
    skills = {f"{number:03}".ljust(195, "x"): 1 for number in range(300)}
    key = (await node.http("POST", f"/api/tables/{node.table}/keys", {"role": "player", "user": "anna"}, node.key))[1]
    async with Wire(node, node.key) as gm, AsyncExitStack() as stack:
        for number in range(30):
            await gm.do("character.put", {"id": str(number), "name": "Wälzer", "skills": skills, "owners": ["anna"]})
        connections, greeted = node.hub.tables[node.table].replica.connections, []
        for _ in range(8):
            deaf = await stack.enter_async_context(Wire(node))
            stack.callback(deaf.socket.transport.abort)
            deaf.socket.transport.pause_reading()
            await deaf.send({"type": "hello", "protocol": 1, "key": key["key"]})
            while connections[-1].reader.role == "gm" or connections[-1] in greeted:
                await asyncio.sleep(0.01)
            greeted.append(connections[-1])
        await gm.do("table.configure", {"name": "Weiter"})
        assert 2**20 < sum(connection.outlet.unsent() for connection in greeted) <= 4 * 2**20
        assert (greeted[0].closed, greeted[-1].closed) == (True, False)


ROUND = {"combat": "c", "characters": ["ikit"]}
COMMANDS = {
    "done": ("check", CHECK),
    "bad arguments": ("check", {}),
    "refused": ("check", CHECK | {"character": "nobody"}),
    "unknown": ("nonsense", {}),
    "bad frame": ("check", "no object"),
    "in a thread": ("rest", {"characters": ["ikit"], "hours": 1}),
    "step back": ("combat.round", ROUND | {"round": 1}),
    "retraction": ("retract", {"seq": 1}),
    "preview": ("retract.preview", {"seq": 1}),
    "refused undo": ("undo", {"seq": 1}),
    "refused correction": ("retract", {"seq": 5, "instead": {"target": "nobody"}}),
    "log": ("log", {}),
    "forecast": ("forecast.window", {"foes": ["troll"]}),
}


@pytest.mark.parametrize("name", COMMANDS)
async def test_command_is_freed_without_the_collector(node, name, monkeypatch):
    """The service collects seldom, so a cycle would keep many large commands, or copies of a table, in memory."""
    monkeypatch.setattr(limits, "HEAVY_STEPS", 0)
    async with Wire(node, node.key) as gm:
        await seat_party(gm)
        assert (await gm.do("damage", {"target": "ikit", "amount": 1}))["seq"] == 5
        for number in (1, 2):
            await gm.do("combat.round", ROUND | {"round": number})
        gc.collect()
        gc.set_debug(gc.DEBUG_SAVEALL)
        try:
            await gm.ask(*COMMANDS[name])
            await gm.do("state")
            gc.collect()
            kept = {type(each) for each in gc.garbage}
        finally:
            gc.set_debug(0)
            gc.garbage.clear()
    assert [kind.__name__ for kind in kept if str(kind.__module__).startswith("amyrith_")] == []
