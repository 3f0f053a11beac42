"""The bare connection that carries the batches."""

import asyncio

import pytest
from redis.asyncio import ConnectionPool
from redis.exceptions import NoScriptError

from amyrith_service.store.redis_pipe import Pipe
from tests.support.processes import RedisServer


@pytest.fixture
async def pipe(tmp_path):
    with RedisServer(tmp_path, "--requirepass", "secret") as server:
        pool = ConnectionPool.from_url(f"redis://:secret@127.0.0.1:{server.port}/3", protocol=2)
        pipe = await Pipe.open(pool, timeout=2)
        pipe.server = server
        yield pipe
        await pipe.close()


async def test_pipe_is_logged_in_to_the_urls_database_and_reads_long_answers(pipe):
    assert b" db=3 " in await pipe.call("CLIENT", "INFO")
    long = bytes(range(256)) * 10_000
    assert await pipe.call("ECHO", long) == long


async def test_refusal_fails_one_call_alone(pipe):
    with pytest.raises(NoScriptError):
        await pipe.call("EVALSHA", "0" * 40, 0)
    assert await pipe.call("ECHO", "next") == b"next"


async def test_answer_that_is_overdue_closes_the_pipe(pipe):
    await pipe.call("PING")
    await asyncio.sleep(0.2)
    with pytest.raises(TimeoutError):
        await pipe.call("BLPOP", "nothing", 0)
    assert not pipe.is_open


async def test_lost_server_fails_the_call_under_way(pipe):
    waiting = pipe.call("BLPOP", "nothing", 0)
    pipe.server.kill()
    with pytest.raises(ConnectionError):
        await waiting
    assert not pipe.is_open
