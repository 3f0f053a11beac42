"""`amyrith pair`."""

from typing import Annotated

import typer

from .. import limits
from ..store import Store
from ..table.access.keys import known_spelling
from ..table.access.tickets import make_code
from .common import DataDir, RedisUrl, TableChoice, choose_table, on_store, require_text, say


async def print_code(store: Store, table: str, name: str, player: str | None = None) -> None:
    code, _ = await make_code(store, table, "player" if player else "gm", player)
    say("cli.code", name=name, code=code, minutes=limits.CODE_SECONDS // 60)


def pair(
    table: TableChoice = None,
    player: Annotated[str | None, typer.Option(help="Make it a code for this player.", metavar="USER")] = None,
    redis_url: RedisUrl = None,
    data_dir: DataDir = None,
) -> None:
    """Make a new pairing code."""
    require_text(player)

    async def work(store: Store) -> None:
        chosen = await choose_table(store, table)
        await print_code(store, chosen.table, chosen.name, player and await known_spelling(store, chosen.table, player))

    on_store(redis_url, data_dir, work)
