"""Spreadsheets over HTTP: the real reading process, one event, and refusals that store nothing."""

import io
import zipfile

import pytest
from aiohttp import FormData
from xlsxwriter import Workbook

from tests.spreadsheets.samples import FILES, WEAPONS
from tests.support.wire import Wire


async def names(gm, category):
    return [entry["name"] for entry in (await gm.do("library.list", {"category": category}))["result"]["entries"]]


async def test_files_are_previewed_imported_as_one_event_undone_and_moved(app, table, gm):
    status, preview = await table.api("POST", "/library/weapon?preview=1", WEAPONS)
    assert (status, preview["added"], preview["ignored"], len(preview["entries"])) == (200, 3, [], 3)
    assert await names(gm, "weapon") == []

    form = FormData()
    for name, data in FILES.items():
        form.add_field("file", data, filename=name)
    before = (await gm.do("state"))["seq"]
    response = await app.client.post(
        f"/api/tables/{table.id}/library", data=form, headers={"Authorization": f"Bearer {table.key}"}
    )
    stored = await response.json()
    assert [(remark["table"], remark["row"]) for remark in stored.pop("remarks")] == [(0, 1), (0, 4), (1, 3)]
    assert stored == {"added": 8, "changed": 0, "ignored": []}
    assert (await table.api("POST", "/library/weapon", WEAPONS))[1]["added"] == 0
    assert (await gm.do("state"))["seq"] == before + 1

    status, workbook = await table.api("GET", "/library")
    other = await app.create_table(language="en")
    assert await other.api("POST", "/library", workbook) == (200, {"added": 8, "changed": 0, "ignored": []})
    async with Wire(app, other.key) as there:
        assert (await there.do("library.search"))["result"] == (await gm.do("library.search"))["result"]

    undone = await gm.do("undo", {"seq": before + 1})
    assert undone["library"] == ["armor", "creature", "poison", "weapon"]
    assert await names(gm, "creature") == []


async def test_a_problem_stores_nothing_and_only_the_gm_imports(table, gm):
    status, answer = await table.api("POST", "/library/weapon", WEAPONS + b"Pike;Speere;viel")
    assert (status, [(each["row"], each["column"]) for each in answer["problems"]]) == (400, [(8, "Schaden")])
    assert await names(gm, "weapon") == []
    key = await table.player_key("anna")
    assert (await table.api("POST", "/library/weapon", WEAPONS, key))[0] == 403
    assert (await table.api("GET", "/library", key=key))[0] == 403
    assert (await table.api("POST", "/library/ship", WEAPONS))[0] == 404


def swollen(claims=None):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", b" " * (51 << 20))
        if claims:
            archive.infolist()[0].file_size = claims
    return file.getvalue()


def far_flung():
    file = io.BytesIO()
    with Workbook(file) as book:
        sheet = book.add_worksheet()
        sheet.write(0, 0, "Name")
        sheet.write(600_000, 150, "x")
    return file.getvalue()


@pytest.mark.parametrize(
    ("make", "status", "says"),
    [
        (lambda: b"x" * ((5 << 20) + 1), 413, "mehr als 5 MB"),
        (lambda: "\n".join(["Name", *(f"Ding {n}" for n in range(5300))]).encode(), 413, "mehr als 5000 Zeilen"),
        (swollen, 413, "entpackt"),
        (lambda: swollen(claims=1000), 400, "lässt sich nicht lesen"),
        (far_flung, 413, "zu viel Zeit oder Speicher"),
        (lambda: b"PK\x03\x04 cut off", 400, "lässt sich nicht lesen"),
        (lambda: b"\xd0\xcf\x11\xe0 Excel 97", 400, "als .xlsx oder .ods speichern"),
        (lambda: b"{|\n! Name\n|-\n| colspan=199 | " + b"x" * 100_000 + b" || y\n|}", 413, "größer als 8 MB"),
        (lambda: b"{|\n! Name\n|-\n| Seil\n|}\n{|\n! Name\n|-\n| Fackel", 400, "einschließlich „|}“"),
    ],
    ids=["bytes", "rows", "unpacked", "lying", "far-flung", "damaged", "xls", "spanned", "unclosed"],
)
async def test_what_is_too_large_or_damaged_is_refused_with_its_cause(start_app, make, status, says):
    table = await (await start_app()).create_table()
    found, answer = await table.api("POST", "/library/item", make())
    assert (found, says in answer["problems"][0]["message"]) == (status, True)
