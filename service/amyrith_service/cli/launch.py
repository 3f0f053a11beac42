"""`amyrith open`, which is also what a double click on the executable runs."""

import asyncio
import os
import sys
import threading
import time
import webbrowser
from contextlib import suppress
from typing import Annotated

import typer

from ..settings import ServiceSettings
from ..store import FolderInUse, Store
from ..store.backups import list_backups
from ..store.opening import SQLITE_FILE, claim_folder
from ..table.access.tickets import SIGN_IN_SECONDS, make_sign_in
from .backups import is_damaged, restore_one
from .common import DataDir, fail, on_store, read_settings, refusals, run, say
from .running import Port, noted_url, run_service

STARTING_SECONDS = 60
_LIBRARIES = "LD_LIBRARY_PATH"

Browser = Annotated[bool, typer.Option(help="Open the console in the browser.")]


def open_console(port: Port = None, data_dir: DataDir = None, browser: Browser = True) -> None:
    """Open the console as the host, and start the service unless it is running."""
    settings = read_settings(port=port, data_dir=data_dir)

    async def sign_in(store: Store, url: str) -> None:
        link = f"{url}/#host={await make_sign_in(store)}"
        say("cli.sign_in", link=link, minutes=SIGN_IN_SECONDS // 60)
        if browser and sys.platform == "linux":
            # Every account can read a browser's arguments in the list of processes, so this link works for ours alone.
            link = f"{url}/#host={await make_sign_in(store, os.getuid())}"
        if browser:
            await open_in_browser(link)

    async def greet(store: Store, url: str) -> None:
        say("cli.launched")
        await sign_in(store, url)

    if url := _running_url(settings):
        say("cli.running_already")
        on_store(None, settings.data_dir, lambda store: sign_in(store, url))
    else:
        _offer_backup(settings)
        run(run_service(settings, greet, can_quit=True))


def _offer_backup(settings: ServiceSettings) -> None:
    """A damaged file can only be replaced while no service runs, and whoever double-clicks types no commands."""
    file = settings.data_dir / SQLITE_FILE
    # After a no, the tables that the damage has spared can still be played.
    with suppress(typer.Exit), refusals():
        if not settings.redis_url and list_backups(file) and is_damaged(file):
            say("cli.offer_backup")
            restore_one(data_dir=settings.data_dir)


def _running_url(settings: ServiceSettings) -> str | None:
    """The folder's lock tells whether our service runs. Whatever merely answers on its port is never sent a secret."""
    if settings.redis_url:
        return None
    deadline = time.monotonic() + STARTING_SECONDS
    while True:
        with refusals():
            try:
                claim_folder(settings.data_dir).release()
            except FolderInUse:
                if url := noted_url(settings):
                    return url
            else:
                return None
        if time.monotonic() > deadline:
            fail("cli.folder_in_use", path=settings.data_dir)
        time.sleep(0.2)


async def open_in_browser(link: str) -> None:
    # Some browsers are waited for until they close, which must not keep this program from ending.
    opener = threading.Thread(target=webbrowser.open, args=[link], daemon=True)
    # On Linux the executable points this at the libraries that it brings, on which a browser would not start.
    bundled = os.environ.get(_LIBRARIES) if getattr(sys, "frozen", False) else None
    if bundled:
        os.environ[_LIBRARIES] = os.environ.get(f"{_LIBRARIES}_ORIG", "")
    opener.start()
    await asyncio.to_thread(opener.join, 3)
    if bundled:
        os.environ[_LIBRARIES] = bundled
