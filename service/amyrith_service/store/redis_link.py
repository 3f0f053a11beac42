"""Reaching Redis: a single server, a Cluster, or the master that Sentinels name."""

import asyncio
import random
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any
from urllib.parse import parse_qsl, unquote, urlsplit

from redis.asyncio import BlockingConnectionPool, Redis
from redis.asyncio.cluster import RedisCluster
from redis.asyncio.retry import Retry
from redis.asyncio.sentinel import MasterNotFoundError, Sentinel
from redis.backoff import NoBackoff
from redis.exceptions import RedisClusterException, RedisError

from .batch import LARGEST_BATCH

TIMEOUT_SECONDS = 3
SENTINEL_SECONDS = 0.5
FAILURES = (RedisError, RedisClusterException, OSError, TimeoutError)


@dataclass(frozen=True)
class Link:
    client: Any
    is_cluster: bool
    listener: Callable[[], Redis]
    """A new client for subscribing."""
    close: Callable[[], Awaitable[None]]
    new_masters: Callable[[], AsyncIterator[None]] | None = None
    """Yields whenever the Sentinels name another master."""


def _options() -> dict[str, Any]:
    # Nothing is sent twice behind the service's back: a failure is reported, and the client retries with its id.
    return {
        "socket_timeout": TIMEOUT_SECONDS,
        "socket_connect_timeout": TIMEOUT_SECONDS,
        "retry": Retry(NoBackoff(), 0),
        "protocol": 2,
    }


def public_url(url: str) -> str:
    """The URL without its passwords, for messages."""
    scheme, _, rest = url.partition("://")
    address, _, query = rest.partition("?")
    # With an @ after the ?, there is no telling which part is a password.
    return f"{scheme}://{address.rpartition('@')[2]}" if rest and "@" not in query else "that URL"


def _at(url: str, address: str) -> str:
    """The same login and options for another server."""
    parts = urlsplit(url)
    login, at, _ = parts.netloc.rpartition("@")
    return parts._replace(netloc=login + at + address).geturl()


def _addresses(url: str) -> list[str]:
    return urlsplit(url).netloc.rpartition("@")[2].split(",")


async def connect(url: str) -> Link:
    """`redis://`, `rediss://` or `unix://` (a Cluster is recognised), or `redis+sentinel://host:port,…/name[/db]`."""
    try:
        ports = [urlsplit(f"//{address}").port for address in _addresses(url)]
    except ValueError:
        # The library's message would quote what it took for a port, which is often half a password.
        raise ValueError("the URL is malformed; write / ? # @ in a password as %2F %3F %23 %40") from None
    if url.startswith(("redis+sentinel://", "rediss+sentinel://")):
        return await _sentinel(url)
    if len(ports) > 1:
        *others, last = (_at(url, address) for address in _addresses(url))
        for other in others:
            with suppress(*FAILURES):
                return await _cluster(other)
        return await _cluster(last)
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
    # Each table of a batch takes a connection, and a shard's pool refuses rather than waits.
    options = _options() | {"retry": Retry(NoBackoff(), 1), "max_connections": 4 * LARGEST_BATCH}
    cluster = RedisCluster.from_url(url, require_full_coverage=False, **options)
    try:
        await cluster.initialize()
    except BaseException:
        await cluster.aclose()
        raise

    def listener() -> Redis:
        # A Cluster passes every message to every node.
        known = [f"[{n.host}]:{n.port}" if ":" in n.host else f"{n.host}:{n.port}" for n in cluster.get_nodes()]
        client: Redis = Redis.from_url(_at(url, random.choice(known)) if known else url, **_options())
        return client

    return Link(cluster, True, listener, cluster.aclose)


class _Sentinels(Sentinel):
    async def discover_master(self, service_name: str) -> Any:
        try:
            return await super().discover_master(service_name)
        except MasterNotFoundError as error:
            # The library's message lists every connection's settings.
            why = "; check sentinel_password" if "Authentication" in str(error) else ""
            raise MasterNotFoundError(f"no Sentinel names a working master {service_name!r}{why}") from None


async def _sentinel(url: str) -> Link:
    parts = urlsplit(url)
    name, _, db = parts.path.lstrip("/").partition("/")
    query = dict(parse_qsl(parts.query))
    login = {field: query.pop(f"sentinel_{field}", None) for field in ("username", "password")}
    if not name or query.keys() - {"ssl_ca_certs"}:
        raise ValueError("a Sentinel URL ends with the master's name, and takes sentinel_password or ssl_ca_certs")
    shared: dict[str, Any] = _options() | ({"ssl": True, **query} if parts.scheme.startswith("rediss") else {})
    addresses = [urlsplit(f"//{address}") for address in _addresses(url)]
    sentinel: Any = _Sentinels(
        [(address.hostname or "", address.port or 26379) for address in addresses],
        # Short, so that a silent Sentinel leaves time to ask the next.
        sentinel_kwargs=shared | login | {"socket_timeout": 1, "socket_connect_timeout": 1},
        db=int(db or 0),
        username=unquote(parts.username or "") or None,
        password=unquote(parts.password or "") or None,
        **shared,
    )
    master = sentinel.master_for(name)

    async def close() -> None:
        for client in (master, *sentinel.sentinels):
            await client.aclose()

    async def new_masters(current: object) -> AsyncIterator[None]:
        while True:
            await asyncio.sleep(SENTINEL_SECONDS)
            with suppress(*FAILURES):
                before, current = current, await sentinel.discover_master(name)
                if current != before:
                    yield

    try:
        first = await sentinel.discover_master(name)
        await master.ping()
    except BaseException:
        await close()
        raise
    return Link(master, False, lambda: sentinel.master_for(name), close, lambda: new_masters(first))
