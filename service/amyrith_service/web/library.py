"""The library as spreadsheets: `POST` imports them, and `GET` gives a workbook."""

import asyncio
import uuid
from collections.abc import Callable, Coroutine, Mapping
from typing import Any

from aiohttp import web

from ..cards import Words
from ..rules import Args, Refusal
from ..rules.library import Entry
from ..rules.validation import validate
from ..spreadsheets.columns import layouts
from ..spreadsheets.grids import Upload
from ..spreadsheets.headers import Correction
from ..spreadsheets.importing import Import
from ..spreadsheets.report import Message, Report
from ..spreadsheets.sandbox import read_grids
from ..spreadsheets.words import words_for
from ..spreadsheets.workbook import workbook_of
from ..table.access.tables import family_of
from ..table.commands.request import own_request
from ..table.nodes.replica import Replica
from .node import NODE
from .reading import read_object
from .requests import STATUS, answer, require_seat

MOST_MIB = 5
# What a multipart body holds besides its files.
ENVELOPE_BYTES = 64 * 1024
XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
HEAVY = "library.import"

Work = Callable[[web.Request, Replica, Words], Coroutine[Any, Any, web.Response]]

TURN = web.AppKey("spreadsheets", asyncio.Lock)
"""A node runs one reading process at a time, which bounds the memory and the CPU that they take from play."""

routes = web.RouteTableDef()


class Corrections(Args):
    tables: dict[int, Correction] = {}


@routes.post("/api/tables/{table}/library")
@routes.post("/api/tables/{table}/library/{category}")
async def import_library(request: web.Request) -> web.Response:
    return await _handle(request, _import)


@routes.get("/api/tables/{table}/library", allow_head=False)
async def export_library(request: web.Request) -> web.Response:
    return await _handle(request, _export)


async def _handle(request: web.Request, work: Work) -> web.Response:
    """One at a time for a table and its copies, within their share. A refusal is a problem of the whole file."""
    node, table = request.app[NODE], (await require_seat(request)).table
    replica = (await node.hub.open(table)).replica
    state = replica.engine.state
    words = words_for(state.ruleset, state.settings.language)
    busy = f"{family_of(table)}/library"
    try:
        if busy in node.downloading:
            raise Refusal("rate_limited", "library.busy")
        node.downloading.add(busy)
        try:
            replica.share.expect_heavy(HEAVY)
            return await replica.share.run(work, request, replica, words)
        finally:
            node.downloading.discard(busy)
    except Refusal as refusal:
        return _refused(refusal.code, [Message(None, None, None, words.refusal(refusal))])


async def _import(request: web.Request, replica: Replica, words: Words) -> web.Response:
    ruleset, compute = replica.engine.state.ruleset, replica.share.compute
    category, known = request.match_info.get("category"), [each.id for each in ruleset.library]
    if category not in (None, *known):
        raise Refusal("not_found", "not_choice", field="category", expected=", ".join(known))
    corrections = validate(Corrections, read_object(request.query.get("corrections", "{}"))).tables
    uploads = await _uploads(request)
    async with request.app[TURN]:
        grids = await asyncio.to_thread(read_grids, uploads)
    report = Report(words)
    reading = Import(await compute(HEAVY, layouts, ruleset, words.language), await _entries(replica), report)
    await compute(HEAVY, reading.read, grids, category, corrections)
    remarks = {"remarks": report.remarks} if report.remarks else {}
    if report.problems:
        return _refused("invalid", report.problems, tables=report.tables, **remarks)
    outcome = {"added": len(reading.added), "changed": len(reading.changed), "ignored": report.ignored} | remarks
    if request.query.get("preview", "0") not in ("0", "false"):
        return answer(outcome | {"entries": [entry.data for entry in reading.entries], "tables": report.tables})
    await _store(replica, [*reading.added, *reading.changed])
    return answer(outcome)


async def _export(request: web.Request, replica: Replica, words: Words) -> web.Response:
    columns = await replica.share.compute(HEAVY, layouts, replica.engine.state.ruleset, words.language)
    body = await replica.share.compute(HEAVY, workbook_of, columns, await _entries(replica))
    headers = {"Cache-Control": "no-store", "Content-Disposition": f'attachment; filename="{words("sheet.file")}.xlsx"'}
    return web.Response(body=body, content_type=XLSX, headers=headers)


async def _entries(replica: Replica) -> dict[str, Entry]:
    """A copy, which a thread may read while the table plays on."""
    async with replica.lock:
        await replica.catch_up()
        return dict(replica.engine.state.of_kind(Entry))


async def _uploads(request: web.Request) -> list[Upload]:
    """The body is one file; or, as a form, several."""
    is_form = request.content_type == "multipart/form-data"
    most = (MOST_MIB << 20) + (ENVELOPE_BYTES if is_form else 0)
    too_large = Refusal("limit", "library.too_large", most=MOST_MIB)
    if (request.content_length or 0) > most:
        raise too_large
    roomy = request.clone(client_max_size=most + 1)
    try:
        if not is_form:
            return [Upload("", await roomy.read())]
        files = [field for field in (await roomy.post()).values() if isinstance(field, web.FileField)]
        return [Upload(field.filename, field.file.read()) for field in files]
    except web.HTTPRequestEntityTooLarge:
        raise too_large from None
    except ValueError:
        raise Refusal("invalid", "broken_body") from None


async def _store(replica: Replica, entries: list[Entry]) -> None:
    by_category: dict[str, list[Mapping[str, Any]]] = {}
    for entry in entries:
        by_category.setdefault(entry.category, []).append(entry.data)
    command = await replica.share.compute(HEAVY, own_request, uuid.uuid4().hex, "library.import", by_category)
    async with replica.lock:
        await replica.execute(command, None)


def _refused(code: str, problems: list[Message], **more: object) -> web.Response:
    body = {"type": "error", "code": code, "message": problems[0].message, "problems": problems}
    return answer(body | more, STATUS[code])
