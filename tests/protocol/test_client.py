"""The Python client, against a real service."""

import asyncio

import pytest

from amyrith_protocol.client import Client, Refused
from tests.support.party import CHECK, PARTY, SCRATCH
from tests.support.processes import Service


async def test_client_mirrors_the_table_and_raises_refusals(service):
    table = service.create_table()
    async with Client(service.url, table.key) as gm, Client(service.socket_url, table.player_key("ben")) as ben:
        events = ben.events()
        await gm.command("character.put", PARTY[0])
        event = await gm.command("check", CHECK, as_user="anna", visibility="gm")
        assert (event.seq, event.cards[0].audience.players) == (2, ["anna"])
        with pytest.raises(Refused, match="amount") as refused:
            await gm.command("damage", SCRATCH | {"amount": None})
        assert refused.value.code == "invalid"
        assert [(await anext(events)).seq for _ in range(2)] == [1, 2]
        assert ben.characters == {"ikit": {"name": "Ikit", "statuses": {}, "party": True}}
        await gm.command("character.remove", {"id": "ikit"})
        assert gm.characters == {}
    assert [event.seq async for event in events] in ([], [3])


async def test_client_gives_up_on_a_refused_key_and_an_oversized_command(service):
    table = service.create_table()
    async with Client(service.url, table.key) as gm:
        with pytest.raises(Refused, match="limit"):
            await gm.command("check", {"check": "x" * 300_000})
        table.api("DELETE")
        with pytest.raises(Refused, match="unauthorized"):
            await gm.command("state")


async def test_command_outlives_a_restart_and_the_rate_limit(tmp_path):
    with Service(tmp_path, rate_limit=3) as service:
        async with Client(service.url, service.create_table().key) as gm:
            await gm.command("character.put", PARTY[0])
            service.kill()
            hits = asyncio.gather(*(gm.command("damage", SCRATCH) for _ in range(9)))
            await asyncio.to_thread(service.start)
            assert [event.seq for event in await hits] == list(range(2, 11))
            assert (gm.characters["ikit"]["tp"]["value"], gm.gaps) == (5, 0)
