"""A service that is killed has lost nothing."""

import pytest

from tests.support.party import SCRATCH, SURE, seat_party
from tests.support.processes import Service
from tests.support.wire import Wire


@pytest.mark.parametrize("store", ["sqlite", "redis"])
async def test_everything_survives_kill_9(tmp_path, redis_server, store):
    with Service(tmp_path, redis_server.url if store == "redis" else None) as service:
        table = service.create_table()
        async with Wire(service, table.key) as gm:
            await seat_party(gm)
            await gm.do("combat.round", {"combat": "c", "round": 3, "characters": ["ikit"]})
            hit = await gm.do("damage", SCRATCH | {"effects": {"bleeding": 2}})
            attack = {"attacker": "troll", "target": "talula", "weapon": "Schwert"} | SURE
            first = await gm.do("attack", attack, id="attack")
            before = await gm.do("state", id="state")
            service.kill()
        service.start()
        async with Wire(service, table.key, since=5, epoch=gm.welcome["epoch"]) as back:
            assert [await back.receive(), await back.receive()] == [hit, first]
            assert await back.do("state", id="state") == before
            assert await back.do("attack", attack, id="attack") == first
            await back.do("defend", {"pending": first["result"]["pending"], "defense": "none"})
            await back.do("undo", {"seq": hit["seq"]})
