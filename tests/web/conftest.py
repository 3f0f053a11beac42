import pytest

from tests.support.party import seat_party
from tests.support.processes import Service
from tests.support.wire import Wire


@pytest.fixture
async def table(service):
    """A table with the party, at event 4."""
    table = service.create_table()
    async with Wire(service, table.key) as gm:
        await seat_party(gm)
    return table


@pytest.fixture
async def gm(service, table):
    async with Wire(service, table.key) as gm:
        yield gm


@pytest.fixture(scope="session")
def second_node(tmp_path_factory, redis_server):
    with Service(tmp_path_factory.mktemp("second"), redis_server.url) as node:
        yield node
    assert "Traceback" not in node.output, node.output
