"""Two nodes on a real Redis Cluster."""

import asyncio

import pytest

from amyrith_service.store.redis import RedisStore
from tests.hosting.play import party_table, rolling, two_nodes
from tests.hosting.redis_groups import Cluster, ask, started, until
from tests.support.party import CHECK
from tests.support.processes import ADMIN_KEY, free_port
from tests.support.wire import Wire


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with started(Cluster, tmp_path_factory.mktemp("cluster")) as cluster:
        yield cluster


@pytest.fixture(scope="module")
def nodes(tmp_path_factory, cluster):
    with two_nodes(tmp_path_factory.mktemp("nodes"), cluster.url) as nodes:
        yield nodes


async def table_on(cluster, node, master):
    while cluster.master_of(table := await party_table(node)) is not master:
        pass
    return table


async def test_every_shard_serves_both_nodes_even_after_it_forgot_the_script(cluster, nodes):
    for master in cluster.masters:
        table = await table_on(cluster, nodes[0], master)
        async with rolling(table, *(node.url for node in nodes)):
            ask(master, "SCRIPT", "FLUSH")
        assert table.id in str(nodes[1].http("GET", "/api/tables", key=ADMIN_KEY)[1])
    assert "WARNING" not in nodes[0].output


async def test_nodes_hear_of_each_other_through_the_cluster(cluster, nodes):
    table = await party_table(nodes[0])
    paired = nodes[1].http("POST", "/api/pair", {"code": table.code()})[1]
    async with Wire(nodes[0], table.key) as here, Wire(nodes[1], paired["key"]) as there:
        await until(lambda: sum(len(ask(server, "PUBSUB", "CHANNELS", "amyrith:*")) for server in cluster.servers) == 2)
        assert await here.do("check", CHECK) == await there.next(seq=5)
        table.code()
        table.api("DELETE")
        assert await there.closed() == 4401
    assert not any(ask(master, "KEYS", f"*{table.id}*") + ask(master, "KEYS", "*ticket*") for master in cluster.masters)


async def test_one_shard_takes_hundreds_of_tables_at_once_and_a_dead_first_address_is_skipped(cluster):
    store = await RedisStore.open(f"redis://127.0.0.1:{free_port()},127.0.0.1:{cluster.masters[1].port}")
    try:
        assert await asyncio.gather(*(store.load(f"{number:012x}") for number in range(600))) == [None] * 600
    finally:
        await store.close()


async def test_table_is_exported_and_replaced_on_a_cluster(nodes, tmp_path):
    table = await party_table(nodes[0])
    assert nodes[0].cli("export", table.id, "-o", tmp_path / "t.json").returncode == 0
    done = nodes[0].cli("import", tmp_path / "t.json", "--replace")
    assert (done.returncode, done.stderr) == (0, "")
    async with Wire(nodes[1], table.key) as gm:
        assert (await gm.do("check", CHECK))["seq"] == 6


async def test_table_plays_on_while_its_slot_moves(cluster, nodes):
    source, target = cluster.masters[1:]
    table = await table_on(cluster, nodes[0], source)
    async with rolling(table, *(node.url for node in nodes)):
        await asyncio.to_thread(cluster.move_slot, cluster.slot_of(table), source, target)
    assert cluster.master_of(table) is target


async def test_health_covers_every_shard(cluster, nodes):
    for master in cluster.masters:
        await until(nodes[0].is_ready)
        ask(master, "CONFIG", "SET", "maxmemory", 1)
        try:
            await until(lambda: nodes[0].http("GET", "/healthz")[1].get("trouble") == ["memory_full"])
        finally:
            ask(master, "CONFIG", "SET", "maxmemory", 0)


async def test_replica_takes_over_from_the_master_that_the_url_names(cluster, nodes):
    master = cluster.masters[0]
    table = await table_on(cluster, nodes[0], master)
    async with Wire(nodes[0], table.key) as here, Wire(nodes[1], table.key) as there:
        first = await here.do("check", CHECK, id="before")
        await until(lambda: ask(cluster.replica, "KEYS", f"*{table.id}*") and _offsets_agree(master, cluster.replica))
        master.kill()
        assert (await there.ask("check", CHECK, id="during"))["code"] == "unavailable"
        async with asyncio.timeout(60):
            for wire in (there, here):
                while (answer := await wire.ask("check", CHECK, id="during"))["type"] == "error":
                    await asyncio.sleep(0.2)
                assert answer["seq"] == 6
        assert await there.do("check", CHECK, id="before") == first
    async with rolling(table, *(node.url for node in nodes)):
        await until(lambda: all(node.is_ready() for node in nodes))


def _offsets_agree(master, replica):
    written = ask(master, "ROLE")[1]
    return ask(replica, "ROLE")[4] >= written
