"""Services that the whole run shares; each test makes its own table. A test that kills one starts its own."""

import pytest

from tests.support.processes import FixedDiceService, RedisServer, Service


@pytest.fixture(scope="session")
def redis_server(tmp_path_factory):
    with RedisServer(tmp_path_factory.mktemp("redis")) as server:
        yield server


def _shared(service):
    with service:
        yield service
    assert "Traceback" not in service.output, service.output


@pytest.fixture(scope="session")
def redis_service(tmp_path_factory, redis_server):
    yield from _shared(Service(tmp_path_factory.mktemp("service"), redis_server.url))


@pytest.fixture(scope="session")
def sqlite_service(tmp_path_factory):
    yield from _shared(Service(tmp_path_factory.mktemp("service")))


@pytest.fixture(scope="session")
def fixed_dice_on_redis(tmp_path_factory, redis_server):
    yield from _shared(FixedDiceService(tmp_path_factory.mktemp("service"), redis_server.url))


@pytest.fixture(scope="session")
def fixed_dice_on_sqlite(tmp_path_factory):
    yield from _shared(FixedDiceService(tmp_path_factory.mktemp("service")))


@pytest.fixture(params=["sqlite", "redis"])
def service(request):
    return request.getfixturevalue(f"{request.param}_service")
