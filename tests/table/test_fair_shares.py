"""No legal request lets one table take a node's time or memory from the others."""

import asyncio

import pytest

from amyrith_protocol.http import NewTable
from amyrith_service import catalog, limits
from amyrith_service.rules import Refusal, play
from amyrith_service.store.interface import MOST_TICKETS, PAGE_BYTES
from amyrith_service.table.access.tables import create_table
from amyrith_service.table.access.tickets import make_code
from amyrith_service.table.views import variants
from tests.support.local import LocalTable, Refused
from tests.support.party import CHECK, PARTY, local_party, seat_party
from tests.support.wire import Wire, raw_frame

# About 60 KB.
BULKY = {"name": "Wälzer", "skills": {f"{number:03}".ljust(195, "x"): 1 for number in range(300)}}


async def test_flood_of_bad_frames_is_read_in_turns(node):
    _, key = await create_table(node.store, NewTable(name="Other"))
    async with Wire(node, node.key) as flood, Wire(node, key) as other:
        flood.socket.transport.write(raw_frame(0) * 5000)
        await other.send(0)
        await other.receive()
        assert node.hub.outcomes["invalid"] < 1000


def test_work_of_one_command_is_bounded(monkeypatch):
    monkeypatch.setattr(play, "MOST_STEPS", 500)
    table = local_party()
    table.do("combat.round", combat="c", round=1, characters=[])
    table.do("status.set", character="troll", status="shocked", value=1000)
    with pytest.raises(Refused, match=r"limit.*500"):
        table.do("combat.round", combat="c", round=1000, characters=["troll"])


def test_description_is_built_once_for_a_language(monkeypatch):
    first = LocalTable().do("describe")["result"]
    monkeypatch.delattr(catalog, "describe")
    assert LocalTable().do("describe")["result"] == first


async def test_players_cannot_use_up_the_days_last_events(node, monkeypatch):
    monkeypatch.setattr(limits, "EVENTS_A_DAY", 10)
    async with Wire(node, node.key) as gm:
        await seat_party(gm)
        assert [(await gm.ask("check", CHECK, as_="anna")).get("code") for _ in range(6)] == [None] * 5 + ["limit"]
        await gm.do("check", CHECK)


async def test_table_gets_a_bounded_number_of_codes(node):
    await asyncio.gather(*(make_code(node.store, node.table) for _ in range(MOST_TICKETS)))
    with pytest.raises(Refusal, match="too_many_codes"):
        await make_code(node.store, node.table)


def test_owners_who_see_alike_cost_one_telling_and_the_rest_is_bounded(monkeypatch):
    monkeypatch.setattr(variants, "MOST_STEPS", 500)
    table = LocalTable()
    ids = [str(number) for number in range(30)]
    for id in ids:
        table.do("character.put", id=id, name=id, hidden=True, owners=[f"{id}.{user}" for user in range(100)])
    assert len(table.do("initiative", characters=ids[:10])["cards"]) == 11
    with pytest.raises(Refused, match=r"limit.*500"):
        table.do("initiative", characters=ids)


def test_table_has_a_size_and_removing_makes_room(monkeypatch):
    monkeypatch.setattr(limits, "TABLE_BYTES", 2**20)
    table = LocalTable()
    for number in range(17):
        table.do("character.put", BULKY, id=str(number))
    with pytest.raises(Refused, match=r"limit.*1 MB"):
        table.do("character.put", BULKY, id="more")
    table.do("character.remove", id="0")
    table.do("character.put", BULKY, id="more")


async def test_large_events_are_read_in_bounded_pieces(node):
    async with Wire(node, node.key) as gm:
        await seat_party(gm)
        for number in range(40):
            last = await gm.do("character.put", BULKY | {"id": "big", "name": str(number)})
        assert sum(map(len, (await node.store.tail(node.table, 0)).records)) < 3 * PAGE_BYTES
        seqs = [event["seq"] for event in (await gm.do("log"))["result"]["events"]]
        assert 30 < len(seqs) < 36
        assert seqs == list(range(seqs[0], last["seq"] + 1))
        assert (await gm.ask("undo", {"seq": 5}))["code"] == "conflict"
        assert (await gm.do("undo", {"seq": 2}))["characters"] == {PARTY[1]["id"]: None}
    async with Wire(node, node.key, since=0) as back:
        assert [(await back.receive())["seq"] for _ in range(45)] == list(range(1, 46))


async def test_snapshot_beyond_the_unread_limit_still_arrives(node, monkeypatch):
    async with Wire(node, node.key) as gm:
        await seat_party(gm)
        for number in range(130):
            await gm.do("character.put", BULKY | {"id": str(number)})
        monkeypatch.setattr(limits, "UNREAD_BYTES", 100_000)
        async with Wire(node) as slow:
            slow.socket.transport.pause_reading()
            await slow.send({"type": "hello", "protocol": 1, "key": node.key})
            while len(node.hub.tables[node.table].replica.connections) < 2:
                await asyncio.sleep(0.01)
            event = await gm.do("check", CHECK)
            slow.socket.transport.resume_reading()
            assert len((await slow.receive())["characters"]) == 134
            assert await slow.receive() == event
