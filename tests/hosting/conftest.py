import pytest

from tests.hosting.play import party_table
from tests.support.party import CHECK, SCRATCH
from tests.support.wire import Wire


@pytest.fixture
async def evening(service):
    """A table at event 10: open, blind and entered rolls, a wound, an open prompt, and a writer who confirmed 6."""
    table = await party_table(service, name="Größe & Weh „€“")
    table.anna = table.player_key("anna")
    async with Wire(service, table.key, writer=True) as gm:
        await gm.next(held=True)
        table.commitment = gm.welcome["commitment"]
        table.first_roll = await gm.do("check", CHECK, id="first-roll")
        await gm.do("check", CHECK, visibility="blind")
        await gm.send({"type": "ack", "seq": 6})
        await gm.do("check", CHECK, dice=[1, 2, 3, 4])
        await gm.do("damage", SCRATCH)
        await gm.do("check", CHECK, as_="anna")
        await gm.do("attack", {"attacker": "troll", "target": "ikit", "weapon": "Schwert"}, dice=[12, 1, 1, 1])
    # The next writer's lease shows that the confirmation has reached the store.
    async with Wire(service, table.key, writer=True) as gm:
        await gm.next(held=True)
    return table
