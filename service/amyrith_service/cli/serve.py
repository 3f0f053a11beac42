"""`amyrith serve` and `amyrith demo`."""

import logging
import tempfile
from pathlib import Path
from typing import Annotated

import typer

from amyrith_protocol.client import Client
from amyrith_protocol.frames import VERSION
from amyrith_protocol.http import NewTable

from .. import catalog, rulesets
from ..store import Store
from ..store.backups import backup_of_lost_store
from ..store.sqlite import SqliteStore
from ..table.access.keys import revoke_key
from ..table.access.tables import create_table, list_tables
from ..table.access.tickets import make_code
from .common import DataDir, RedisUrl, date_of, read_settings, run, say, user_language, words
from .launch import Browser, open_in_browser
from .pairing import print_code
from .running import Port, run_service

log = logging.getLogger(__name__)

Host = Annotated[
    str | None, typer.Option(help="Address to listen on; 0.0.0.0 for other computers.", show_default="127.0.0.1")
]


def serve(
    host: Host = None,
    port: Port = None,
    redis_url: RedisUrl = None,
    data_dir: DataDir = None,
    rate_limit: Annotated[
        int | None, typer.Option(help="Commands a second per table; 0 is no limit.", show_default="100")
    ] = None,
    public_url: Annotated[
        str | None, typer.Option(help="This service's address behind a proxy.", metavar="URL")
    ] = None,
) -> None:
    """Start the service. Each option is also a variable, such as AMYRITH_REDIS_URL."""
    settings = read_settings(
        host=host, port=port, redis_url=redis_url, data_dir=data_dir, rate_limit=rate_limit, public_url=public_url
    )

    async def greet(store: Store, url: str) -> None:
        if settings.log_format == "json":
            log.info("Started", extra={"version": VERSION, "url": url, "store": type(store).__name__})
        else:
            say("cli.running", url=settings.public_url.rstrip("/") if settings.public_url else url)
        if lost := isinstance(store, SqliteStore) and backup_of_lost_store(store.path):
            if settings.log_format == "text":
                say("cli.store_lost", made=date_of(lost.made), name=lost.name)
        elif settings.first_table:
            await _offer_first_table(store)
        if settings.admin_key is None and settings.log_format == "json":
            log.info("The admin key is in a file", extra={"path": settings.admin_key_file})
        elif settings.admin_key is None:
            say("cli.admin_key", path=settings.admin_key_file)
        if settings.log_format == "text" and not settings.redis_url:
            say("cli.as_host")

    run(run_service(settings, greet))


async def _offer_first_table(store: Store) -> None:
    if not await store.tables():
        await create_table(store, NewTable(name="Amyrith"), with_key=False)
    tables = await store.tables()
    if len(tables) == 1 and not await store.keys(tables[0]):
        await print_code(store, tables[0], (await list_tables(store))[0].name)
    else:
        say("cli.more_codes")


def demo(
    host: Host = None,
    port: Annotated[int, typer.Option(help="Port to listen on; 0 takes a free one.")] = 0,
    ruleset: Annotated[str, typer.Option(help="The ruleset to show.")] = NewTable.model_fields["ruleset"].default,
    browser: Browser = True,
) -> None:
    """Open the console on an example fight. Nothing is kept."""

    async def greet(store: Store, url: str) -> None:
        language = user_language()
        table, key = await create_table(
            store, NewTable(name=words()("cli.demo_name"), ruleset=ruleset, language=language)
        )
        async with Client(url, key) as client:
            for name, args in catalog.example_commands(rulesets.load(ruleset), language):
                await client.command(name, args)
        await revoke_key(store, table, next(iter(await store.keys(table))))
        link = f"{url}/#code={(await make_code(store, table))[0]}"
        say("cli.demo", link=link)
        if browser:
            await open_in_browser(link)

    with tempfile.TemporaryDirectory() as folder:
        settings = read_settings(host=host, port=port, data_dir=Path(folder), rate_limit=0)
        run(run_service(settings.model_copy(update={"redis_url": None}), greet))
