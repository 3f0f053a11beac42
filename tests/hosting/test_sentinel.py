"""Two nodes on a master that real Sentinels watch."""

import asyncio

import pytest

from amyrith_protocol.client import Client
from amyrith_service.store import StoreError
from amyrith_service.store.redis import RedisStore
from tests.hosting.play import party_table, rolling, two_nodes
from tests.hosting.redis_groups import PASSWORD, Sentinels, SentinelServer, ask, started, until
from tests.support.party import CHECK
from tests.support.processes import RedisServer, free_port
from tests.support.wire import Wire


@pytest.fixture
def group(tmp_path):
    with started(Sentinels, tmp_path) as group:
        yield group


@pytest.fixture
def nodes(tmp_path, group):
    with two_nodes(tmp_path, group.url) as nodes:
        yield nodes
    assert PASSWORD not in nodes[0].output


def replica_has(group, table, events):
    return ask(group.replica, "XLEN", f"amyrith:{{{table.id}}}:log", password=PASSWORD) == events


async def test_play_goes_on_when_the_master_and_a_sentinel_are_killed(group, nodes):
    table = await party_table(nodes[0])
    async with Client(nodes[0].url, table.key) as here, Client(nodes[1].url, table.key) as there:
        before = await here.command("check", CHECK, id="before")
        await until(lambda: replica_has(group, table, 5))
        group.master.kill()
        group.sentinels[0].kill()
        async with asyncio.timeout(90):
            answers = await asyncio.gather(*(client.command("check", CHECK, id="during") for client in (here, there)))
        assert [answer.seq for answer in answers] == [6, 6]
        assert await there.command("check", CHECK, id="before") == before
        assert (here.gaps, there.gaps) == (0, 0)
    async with rolling(table, *(node.url for node in nodes)):
        await until(lambda: all(node.is_ready() for node in nodes))
    await until(lambda: len(ask(group.replica, "PUBSUB", "CHANNELS", "amyrith:*", password=PASSWORD)) == 2)


async def test_nodes_leave_a_master_that_was_replaced_while_it_still_runs(group, nodes):
    table = await party_table(nodes[0])
    async with Wire(nodes[0], table.key) as here, Wire(nodes[1], table.key) as there:
        await until(lambda: replica_has(group, table, 4))
        await until(lambda: ask(group.sentinels[0], "SENTINEL", "FAILOVER", "tables"))
        await until(lambda: all(_names(sentinel) == group.replica.port for sentinel in group.sentinels))
        # The old master takes writes for some seconds yet, and all of those would be lost.
        await until(lambda: all("new master" in node.output for node in nodes))
        for wire in (here, there):
            while (await wire.ask("check", CHECK, id=f"after-{wire.url}"))["type"] == "error":
                await asyncio.sleep(0.1)
        assert replica_has(group, table, 6)


def _names(sentinel):
    return int(ask(sentinel, "SENTINEL", "GET-MASTER-ADDR-BY-NAME", "tables")[1])


async def test_sentinels_may_have_a_password_of_their_own(tmp_path):
    with RedisServer(tmp_path) as master:
        settings = (f"sentinel monitor tables 127.0.0.1 {master.port} 1", "requirepass w@tch")
        with SentinelServer(tmp_path, *settings) as sentinel:
            url = f"redis+sentinel://127.0.0.1:{sentinel.port}/tables"
            with pytest.raises(StoreError, match=r"\(no Sentinel names a .*; check sentinel_password\)$"):
                await RedisStore.open(url)
            store = await RedisStore.open(f"{url}?sentinel_password=w%40tch")
            assert await store.tables() == []
            await store.close()


@pytest.mark.parametrize("password", ["geheim/geheim", "geheim?geheim", "geheim#geheim", "geheim@geheim"])
@pytest.mark.parametrize("scheme", ["redis", "redis+sentinel"])
async def test_password_that_breaks_the_url_is_not_quoted(scheme, password):
    with pytest.raises(StoreError) as raised:
        await RedisStore.open(f"{scheme}://:{password}@127.0.0.1:{free_port()}/0")
    assert "geheim" not in str(raised.value)
