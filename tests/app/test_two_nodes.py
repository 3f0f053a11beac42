"""Two nodes on one Redis act as one service."""

import asyncio

import pytest

from tests.support.party import CHECK, SCRATCH
from tests.support.wire import Wire


@pytest.fixture
async def app(start_app):
    return await start_app("redis")


@pytest.fixture
async def second_node(start_app):
    return await start_app("redis")


async def test_both_nodes_write_one_table_and_agree_on_the_order(second_node, table, gm):
    async def play(wire):
        answers = [await wire.do("check", CHECK) for _ in range(100)]
        events = sorted(answers + wire.passed, key=lambda event: event["seq"])
        assert [event["seq"] for event in wire.passed] == sorted(event["seq"] for event in wire.passed)
        while len(events) < 200:
            events.append(await wire.receive())
        return events

    async with Wire(second_node, table.key) as other:
        here, there = await asyncio.gather(play(gm), play(other))
    assert here == there
    assert [event["seq"] for event in here] == list(range(5, 205))


async def test_one_id_sent_to_both_nodes_at_once_counts_once(second_node, table, gm):
    async with Wire(second_node, table.key) as other:
        for number in range(10):
            here, there = await asyncio.gather(*(wire.do("damage", SCRATCH, id=f"n{number}") for wire in (gm, other)))
            assert here == there
        assert (await other.do("state"))["characters"]["ikit"]["tp"]["value"] == 4


@pytest.mark.parametrize(
    ("command", "args"),
    [("damage", {"target": "new", "amount": 1}), ("damage", SCRATCH), ("state", {})],
    ids=["refusal", "commit", "query"],
)
async def test_node_never_answers_from_a_stale_copy(second_node, table, gm, command, args):
    async with Wire(second_node, table.key) as other:
        # It misses the other node's messages, and its own heartbeats.
        second_node.store.on_nudge = second_node.hub.nudge = lambda *_: None
        await other.do("state")
        await gm.do("character.put", {"id": "new", "name": "Neu"})
        hit = await gm.do("damage", SCRATCH)
        assert second_node.hub.tables[table.id].replica.engine.head.seq < hit["seq"]

        answer = await other.do(command, args)
        assert answer["seq"] == hit["seq"] + (command != "state")
        assert answer["characters"].items() <= (await gm.do("state"))["characters"].items()


async def test_lease_is_one_across_nodes_and_passes_on(app, second_node, table, gm):
    async with Wire(app, table.key, writer=True) as first:
        await first.next(held=True)
        async with Wire(second_node, table.key, writer=True) as second:
            assert not (await second.receive())["held"]
            events = [await gm.do("check", CHECK) for _ in range(2)]
            await first.send({"type": "ack", "seq": 5})
            await first.do("state")
            await first.socket.close()
            assert (await second.next(held=True))["after"] == 5
            assert await second.next(seq=6) == events[1]


async def test_revoking_and_deleting_close_sockets_on_the_other_node(second_node, table):
    _, made = await table.api("POST", "/keys", {"role": "player", "user": "anna"})
    async with Wire(second_node, made["key"]) as anna, Wire(second_node, table.key) as gm:
        await table.api("DELETE", f"/keys/{made['id']}")
        assert await anna.closed() == 4401
        await gm.do("check", CHECK)
        await table.api("DELETE")
        assert await gm.closed() == 4401


async def test_node_rolls_with_the_seeds_that_the_other_made(second_node, table, gm):
    async with Wire(second_node, table.key) as other:
        promised = (await gm.do("dice.reveal"))["commitment"]["open"]
        await other.do("check", CHECK)
        assert (await other.do("dice.reveal"))["result"]["hash"] == promised
