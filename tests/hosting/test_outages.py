"""Redis and nodes go away, and come back."""

import asyncio
import shutil
import signal

import pytest

from tests.hosting.play import party_table, rolling, two_nodes
from tests.hosting.redis_groups import ask, until
from tests.support.party import CHECK, SCRATCH
from tests.support.processes import ADMIN_KEY, RedisServer, Service
from tests.support.wire import Wire


@pytest.fixture(scope="module")
def redis(tmp_path_factory):
    with RedisServer(tmp_path_factory.mktemp("redis"), "--appendfsync", "always") as server:
        yield server


@pytest.fixture(scope="module")
def nodes(tmp_path_factory, redis):
    with two_nodes(tmp_path_factory.mktemp("nodes"), redis.url) as nodes:
        yield nodes


@pytest.fixture
async def table(nodes):
    await until(lambda: all(node.is_ready() for node in nodes))
    return await party_table(nodes[0])


async def in_the_end(wire, *command, **more):
    async with asyncio.timeout(60):
        while (answer := await wire.ask(*command, **more)).get("code") == "unavailable":
            await asyncio.sleep(0.1)
    return answer


OUTAGES = {
    "killed": (RedisServer.kill, RedisServer.start),
    "frozen": (lambda r: r.process.send_signal(signal.SIGSTOP), lambda r: r.process.send_signal(signal.SIGCONT)),
    "full": (lambda r: ask(r, "CONFIG", "SET", "maxmemory", 1), lambda r: ask(r, "CONFIG", "SET", "maxmemory", 0)),
}


@pytest.mark.parametrize("outage", OUTAGES)
async def test_without_redis_commands_are_unavailable_and_then_count_once(redis, nodes, table, outage):
    node, (begin, end) = nodes[0], OUTAGES[outage]
    async with Wire(node, table.key) as gm, Wire(nodes[1], table.key) as other:
        begin(redis)
        try:
            answer, health, metrics = await asyncio.gather(
                gm.ask("damage", SCRATCH, id="hit"),
                asyncio.to_thread(node.http, "GET", "/healthz"),
                asyncio.to_thread(node.http, "GET", "/metrics", key=ADMIN_KEY),
            )
        finally:
            end(redis)
        assert answer["code"] == "unavailable"
        assert (health[0], health[1]["status"]) == (503, "store_unavailable")
        assert b"amyrith_store_up 0" in metrics[1]
        event = await in_the_end(gm, "damage", SCRATCH, id="hit")
        assert (event["seq"], event["characters"]["ikit"]["tp"]["value"]) == (5, 13)
        assert await other.next(seq=5) == event
        assert (await gm.do("state"))["seq"] == 5
    await until(node.is_ready)


async def test_first_request_after_a_restart_of_redis_is_served(redis, nodes, table):
    redis.kill()
    redis.start()
    assert [nodes[0].http("GET", "/healthz")[0], table.api("POST", "/codes")[0]] == [200, 201]


async def test_store_that_fell_behind_gives_a_new_epoch_and_a_gap(redis, nodes, table, tmp_path):
    shutil.copytree(redis.folder / "appendonlydir", tmp_path / "backup")
    async with Wire(nodes[0], table.key) as gm, Wire(nodes[1], table.key) as other:
        epoch = gm.welcome["epoch"]
        await gm.do("damage", SCRATCH, id="lost")
        await other.next(seq=5)
        redis.kill()
        shutil.rmtree(redis.folder / "appendonlydir")
        shutil.copytree(tmp_path / "backup", redis.folder / "appendonlydir")
        redis.start()
        assert (await gm.closed(), await other.closed()) == (4409, 4409)
    async with Wire(nodes[1], table.key) as gm:
        await gm.do("check", CHECK)
    for node in nodes:
        async with Wire(node, table.key, since=5, epoch=epoch) as back:
            assert back.welcome["gap"]
            assert back.welcome["epoch"] != epoch
            assert (back.welcome["seq"], back.welcome["characters"]["ikit"]["tp"]["value"]) == (5, 14)


async def test_missed_publish_is_repaired_from_the_log(redis, nodes, table):
    ask(redis, "ACL", "SETUSER", "default", "-subscribe")
    ask(redis, "CLIENT", "KILL", "TYPE", "pubsub")
    try:
        async with Wire(nodes[0], table.key) as gm, Wire(nodes[1], table.key) as other:
            events = [await gm.do("check", CHECK) for _ in range(3)]
            assert [await other.receive() for _ in events] == events
            assert ask(redis, "PUBSUB", "CHANNELS") == []
    finally:
        ask(redis, "ACL", "SETUSER", "default", "+subscribe")
    await until(lambda: len(ask(redis, "PUBSUB", "CHANNELS")) == 2)


async def test_sigterm_answers_what_it_stored_and_hands_the_lease_back(redis, nodes, table, tmp_path):
    with Service(tmp_path, redis.url) as leaving:
        async with Wire(leaving, table.key, writer=True) as writer, rolling(table, [leaving.url, nodes[1].url]):
            await writer.next(held=True)
            await asyncio.to_thread(leaving.terminate)
            assert (leaving.process.returncode, await writer.closed()) == (0, 1001)
            assert not ask(redis, "HEXISTS", f"amyrith:{{{table.id}}}:state", "lease")
    assert "Traceback" not in leaving.output


async def test_sigterm_leaves_no_stored_command_unanswered(redis, table, tmp_path):
    with Service(tmp_path, redis.url) as leaving:
        async with Wire(leaving, table.key) as gm:
            for number in range(500):
                await gm.send({"type": "command", "id": f"c{number}", "name": "check", "args": CHECK})
            gm.passed.append(await gm.receive())
            assert await asyncio.gather(gm.closed(), asyncio.to_thread(leaving.terminate)) == [1001, 0]
    assert [event["seq"] for event in gm.passed] == list(range(5, table.api("GET", "/dice")[1]["last"] + 1))


async def test_lease_passes_on_when_its_node_is_killed(redis, nodes, table, tmp_path):
    with Service(tmp_path, redis.url) as doomed:
        async with Wire(doomed, table.key, writer=True) as first:
            await first.next(held=True)
            async with Wire(nodes[1], table.key, writer=True) as second:
                assert not (await second.receive())["held"]
                events = [await first.do("check", CHECK) for _ in range(2)]
                await first.send({"type": "ack", "seq": 5})
                await until(lambda: ask(redis, "HGET", f"amyrith:{{{table.id}}}:state", "ack") == "5")
                doomed.kill()
                assert (await second.next(held=True))["after"] == 5
                assert await second.receive() == events[1]
