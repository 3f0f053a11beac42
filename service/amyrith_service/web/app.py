"""Putting the routes together, and running them."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, nullcontext

from aiohttp import web

from .. import limits
from ..settings import ServiceSettings
from ..store import Store
from ..store.sqlite import SqliteStore
from ..store.upkeep import Upkeep
from ..store.watch import Watch
from ..table.nodes.hub import Hub
from . import api, backups, copies, downloads, files, health, host, library, metrics, sharing
from .network import LISTENER, Listener
from .node import NODE, Node
from .requests import add_common_headers, refusals
from .socket import serve_socket

SHUTDOWN_SECONDS = 3


def make_app(settings: ServiceSettings, store: Store, admin_key: str) -> web.Application:
    """Shutting it down drains it."""
    app = web.Application(middlewares=[refusals, files.remove_service_workers], client_max_size=limits.FRAME_BYTES)
    app[NODE] = Node(settings, Hub(store, settings.rate_limit, settings.table_quota_mb << 20), Watch(store), admin_key)
    if isinstance(store, SqliteStore):
        app[backups.UPKEEP] = Upkeep(store, app[NODE].watch, lambda: not app[NODE].hub.tables)
    app[LISTENER] = Listener(settings)
    app[library.TURN] = asyncio.Lock()
    app.on_response_prepare.append(add_common_headers)
    app.on_shutdown.append(lambda app: app[NODE].hub.drain())
    app.cleanup_ctx.append(_looking_after_the_store)
    app.router.add_get("/ws", serve_socket)
    for part in (health, api, backups, copies, downloads, library, metrics, host, sharing, files):
        app.add_routes(part.routes)
    return app


async def _looking_after_the_store(app: web.Application) -> AsyncIterator[None]:
    upkeep = app.get(backups.UPKEEP)
    async with upkeep.running() if upkeep else nullcontext():
        watching = asyncio.create_task(app[NODE].watch.keep())
        yield
        watching.cancel()


@asynccontextmanager
async def serving(
    settings: ServiceSettings, store: Store, admin_key: str, stop: Callable[[], None] | None = None
) -> AsyncIterator[int]:
    """Listen, and yield the port. Leaving drains. With `stop`, the host's console may call it."""
    app = make_app(settings, store, admin_key)
    if stop:
        app[host.QUIT] = stop
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=SHUTDOWN_SECONDS)
    await runner.setup()
    try:
        await app[LISTENER].start(runner)
        yield app[LISTENER].port
    finally:
        # While the port is still open, so that `/healthz` tells a load balancer.
        await app[NODE].hub.drain()
        await runner.cleanup()
