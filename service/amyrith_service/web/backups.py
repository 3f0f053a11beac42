"""`/api/backups`: the host lists, makes and restores copies of the SQLite file."""

import asyncio
import logging
from contextlib import suppress

from aiohttp import web
from pydantic import BaseModel, ConfigDict

from ..rules import Refusal
from ..store import StoreError
from ..store.backups import backup_of_lost_store, list_backups
from ..store.sqlite_file import folder_of
from ..store.upkeep import Upkeep
from ..table.transfer.restoring import find_backup, listed, refusal_of, restore
from .node import NODE
from .requests import answer, body_of, require_admin

log = logging.getLogger(__name__)
routes = web.RouteTableDef()

# Only a service on SQLite has it.
UPKEEP = web.AppKey("upkeep", Upkeep)


class Restore(BaseModel):
    model_config = ConfigDict(extra="forbid")

    table: str | None = None


async def _upkeep_of(request: web.Request) -> Upkeep:
    await require_admin(request)
    if UPKEEP not in request.app:
        raise Refusal("not_found", "no_backups")
    return request.app[UPKEEP]


@routes.get("/api/backups")
async def list_all(request: web.Request) -> web.Response:
    file = (await _upkeep_of(request)).store.path

    def describe() -> dict[str, object]:
        lost = None
        # The list matters most when the store's own file cannot be read.
        with suppress(StoreError):
            lost = backup_of_lost_store(file)
        backups = [listed(backup) for backup in list_backups(file)]
        return {"backups": backups, "folder": str(folder_of(file).resolve()), "lost": lost and lost.name}

    return answer(await asyncio.to_thread(describe))


@routes.post("/api/backups")
async def make_one(request: web.Request) -> web.Response:
    upkeep = await _upkeep_of(request)
    try:
        return answer(listed(await upkeep.back_up_now()), 201)
    except StoreError as error:
        raise refusal_of(error, "backup_failed") from None


@routes.post("/api/backups/{name}/restore")
async def restore_one(request: web.Request) -> web.Response:
    store = (await _upkeep_of(request)).store
    backup = find_backup(store.path, request.match_info["name"])
    tables = await restore(store, backup, (await body_of(request, Restore)).table)
    for table in tables:
        log.info("Table restored", extra={"table": table, "backup": backup.name})
        await request.app[NODE].hub.refresh(table)
    return answer({"tables": [{"table": table, "name": name} for table, name in tables.items()]})
