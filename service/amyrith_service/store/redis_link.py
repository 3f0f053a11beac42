"""Reaching Redis: a single server, a Cluster, or the master that Sentinels name."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any
from urllib.parse import unquote, urlsplit

from redis.asyncio import BlockingConnectionPool, Redis
from redis.asyncio.cluster import RedisCluster
from redis.asyncio.retry import Retry
from redis.asyncio.sentinel import Sentinel
from redis.backoff import NoBackoff
from redis.exceptions import RedisClusterException, RedisError

TIMEOUT_SECONDS = 3
FAILURES = (RedisError, RedisClusterException, OSError, TimeoutError)


@dataclass(frozen=True)
class Link:
    client: Any
    is_cluster: bool
    listener: Callable[[], Redis]
    """A new client for subscribing."""
    close: Callable[[], Awaitable[None]]


def _options() -> dict[str, Any]:
    # Nothing is sent twice behind the service's back: a failure is reported, and the client retries with its id.
    return {
        "socket_timeout": TIMEOUT_SECONDS,
        "socket_connect_timeout": TIMEOUT_SECONDS,
        "retry": Retry(NoBackoff(), 0),
        "protocol": 2,
    }


def public_url(url: str) -> str:
    """The URL without its password, for messages."""
    scheme, _, rest = url.partition("://")
    return f"{scheme}://{rest.rpartition('@')[2].partition('?')[0]}" if rest else "that URL"


async def connect(url: str) -> Link:
    """`redis://`, `rediss://` or `unix://` (a Cluster is recognised), or `redis+sentinel://host:port,…/name[/db]`."""
    if url.startswith(("redis+sentinel://", "rediss+sentinel://")):
        return await _sentinel(url)
    pool: Any = BlockingConnectionPool.from_url(url, max_connections=16, timeout=TIMEOUT_SECONDS, **_options())
    single = Redis.from_pool(pool)
    try:
        clustered = (await single.info("cluster")).get("cluster_enabled")
    except BaseException:
        await single.aclose()
        raise
    if not clustered:
        return Link(single, False, lambda: Redis.from_url(url, **_options()), single.aclose)
    await single.aclose()
    return await _cluster(url)


async def _cluster(url: str) -> Link:
    options = _options() | {"retry": Retry(NoBackoff(), 1), "require_full_coverage": False}
    cluster = RedisCluster.from_url(url, **options)
    await cluster.initialize()

    def listener() -> Redis:
        # A Cluster passes every message to every node.
        node, parts = cluster.get_random_node(), urlsplit(url)
        login = parts.netloc.rpartition("@")[0]
        address = f"{login}@{node.host}:{node.port}" if login else f"{node.host}:{node.port}"
        client: Redis = Redis.from_url(parts._replace(netloc=address).geturl(), **_options())
        return client

    return Link(cluster, True, listener, cluster.aclose)


async def _sentinel(url: str) -> Link:
    scheme, _, rest = url.partition("://")
    login, _, rest = rest.rpartition("@")
    hosts, _, path = rest.partition("/")
    name, _, db = path.partition("/")
    if not name:
        raise ValueError("a Sentinel URL ends with the master's name")
    addresses = [urlsplit(f"//{host}") for host in hosts.split(",")]
    user, _, password = login.partition(":")
    shared: dict[str, Any] = _options() | {"ssl": scheme.startswith("rediss")}
    shared |= {"username": unquote(user) or None, "password": unquote(password) or None}
    sentinel: Any = Sentinel(
        [(address.hostname or "", address.port or 26379) for address in addresses],
        sentinel_kwargs=shared,
        db=int(db or 0),
        **shared,
    )
    master = sentinel.master_for(name)

    async def close() -> None:
        for client in (master, *sentinel.sentinels):
            await client.aclose()

    try:
        await master.ping()
    except BaseException:
        await close()
        raise
    return Link(master, False, lambda: sentinel.master_for(name), close)
