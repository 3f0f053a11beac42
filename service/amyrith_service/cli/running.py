"""The life of a service process, from opening the store to draining."""

import asyncio
import errno
import gc
import json
import logging
import signal
import sys
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack, suppress
from typing import Annotated

import typer

from .. import rulesets
from ..settings import ServiceSettings
from ..store import Store
from ..web.app import serving
from ..web.network import url_of
from .common import fail, opened_store
from .logs import set_up_logging
from .windows import on_window_closing

log = logging.getLogger(__name__)

Port = Annotated[int | None, typer.Option(help="Port to listen on.", show_default="8612")]
Greeting = Callable[[Store, str], Awaitable[None]]

# Tells a second start where the holder of the folder's lock listens.
ADDRESS_FILE = "address.json"


async def run_service(settings: ServiceSettings, greet: Greeting, *, can_quit: bool = False) -> None:
    set_up_logging(settings.log_format)
    _allow_many_sockets()
    stop = _stop_signal()
    try:
        admin_key = settings.read_or_make_admin_key()
    except OSError as error:
        fail("cli.no_data_dir", why=error)
    async with AsyncExitStack() as stack:
        store = await stack.enter_async_context(opened_store(settings, serving=True))
        _note_url(settings, None)
        stack.callback(_note_url, settings, None)
        for warning in await store.warnings():
            log.warning(warning)
        for name in rulesets.names():
            rulesets.load(name)
        # What is loaded by now lives for ever; the collector need not walk it again and again.
        gc.freeze()
        # Commands leave no cycles behind, so at the default of 700 it would only walk those that are under way.
        gc.set_threshold(20_000, 2, 2)
        try:
            port = await stack.enter_async_context(serving(settings, store, admin_key, stop.set if can_quit else None))
        except OSError as error:
            taken = error.errno in (errno.EADDRINUSE, getattr(errno, "WSAEADDRINUSE", None))
            fail("cli.port_taken" if taken else "cli.cannot_listen", host=settings.host, port=settings.port, why=error)
        url = url_of(settings.host, port)
        _note_url(settings, url)
        await greet(store, url)
        await stop.wait()
        log.info("Draining")


def _stop_signal() -> asyncio.Event:
    """Closing the window is a way to quit too, and must leave a backup like the others."""
    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    if sys.platform == "win32":
        # There Ctrl+C cancels the running task, which drains as well.
        on_window_closing(lambda: loop.call_soon_threadsafe(stop.set))
    else:
        loop.add_signal_handler(signal.SIGINT, stop.set)
        loop.add_signal_handler(signal.SIGTERM, stop.set)
        # `nohup` asks us to outlive the window.
        if signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
            loop.add_signal_handler(signal.SIGHUP, stop.set)
    return stop


def _allow_many_sockets() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, 1 << 20)), hard))


def _note_url(settings: ServiceSettings, url: str | None) -> None:
    # On a full disk the service still runs, and can be opened by hand.
    with suppress(OSError):
        if not settings.redis_url:
            (settings.data_dir / ADDRESS_FILE).write_text(json.dumps({"version": 1, "url": url}))


def noted_url(settings: ServiceSettings) -> str | None:
    try:
        url: str | None = json.loads((settings.data_dir / ADDRESS_FILE).read_bytes())["url"]
    except (OSError, ValueError):
        return None
    return url
