"""Export, import and deletion."""

import asyncio
import json
import re
from pathlib import Path

import pytest

from amyrith_service.rules import Refusal
from amyrith_service.store.opening import open_store
from amyrith_service.table.transfer.exporting import export_table
from tests.hosting.command_line import amyrith
from tests.hosting.play import party_table, rolling
from tests.hosting.redis_groups import ask
from tests.promises.recordings import RULESETS
from tests.support.party import CHECK, SCRATCH
from tests.support.wire import Wire

SAVED = Path(__file__).parent / "exports"
STATE = ("seq", "characters", "prompts", "items", "clocks", "settings")


@pytest.fixture
def elsewhere(service, redis_service, sqlite_service):
    return sqlite_service if service is redis_service else redis_service


@pytest.fixture
async def store(service):
    store = await open_store(service.env.get("AMYRITH_REDIS_URL"), service.folder / "data")
    yield store
    await store.close()


async def test_table_moves_whole_to_the_other_kind_of_store(service, elsewhere, evening, tmp_path):
    file = tmp_path / "table.json"
    assert (await amyrith("export", evening.id, "-o", file, "--no-reveal", on=service)).exit_code == 0
    assert evening.id in (await amyrith("import", file, on=elsewhere)).stdout
    for key in (evening.anna, evening.key):
        async with Wire(service, key) as old, Wire(elsewhere, key) as new:
            assert [new.welcome[part] for part in STATE] == [old.welcome[part] for part in STATE]
            assert (await new.do("log"))["result"] == (await old.do("log"))["result"]
    async with Wire(elsewhere, evening.key, writer=True, since=10, epoch=old.welcome["epoch"]) as gm:
        assert gm.welcome["gap"]
        assert gm.welcome["commitment"]["open"] != evening.commitment["open"]
        assert (await gm.next(held=True))["after"] == 6
        assert await gm.do("check", CHECK, id="first-roll") == evening.first_roll
        assert (await gm.do("undo", {"seq": 8}))["characters"]["ikit"]["tp"]["value"] == 14
        (prompt,) = gm.welcome["prompts"]
        assert (await gm.do("defend", {"pending": prompt, "defense": "none"}))["seq"] == 12


async def test_export_holds_no_key_and_no_seed_until_the_evening_is_closed(service, evening, store):
    seeds = json.loads((await store.load(evening.id)).items["seeds"])
    before = (await amyrith("export", evening.id, "-o", "-", "--no-reveal", on=service)).stdout
    assert not any(secret in before for secret in (seeds["open"], seeds["secret"], evening.key[-48:]))
    async with Wire(service, evening.key) as gm:
        after = (await amyrith("export", evening.id, "-o", "-", "--reveal", on=service)).stdout
        assert (await gm.next(seq=11))["result"]["seed"] == seeds["open"]
    assert seeds["open"] in after
    fresh = json.loads((await store.load(evening.id)).items["seeds"])
    assert not any(fresh[name] in after for name in ("open", "secret"))


async def test_route_is_the_gms_and_its_file_imports(service, elsewhere, evening):
    assert evening.api("GET", "/export", key=evening.anna)[0] == 403
    assert evening.api("GET", "/export", key=service.create_table().key)[0] == 403
    status, export = evening.api("GET", "/export")
    assert (status, export["seq"]) == (200, 11)
    assert (await amyrith("import", "-", input=json.dumps(export), on=elsewhere)).exit_code == 0


async def test_export_is_one_instant_of_a_table_in_play(service, elsewhere, store):
    table = await party_table(service)
    async with Wire(service, table.key) as gm:
        for _ in range(250):
            await gm.do("check", CHECK)
        pieces = []
        async for piece in export_table(store, table.id):
            pieces.append(piece)
            await gm.do("damage", SCRATCH)
    assert len(pieces) > 3
    assert (await amyrith("import", "-", input=b"".join(pieces), on=elsewhere)).exit_code == 0
    async with Wire(elsewhere, table.key) as gm:
        assert (gm.welcome["seq"], gm.welcome["characters"]["ikit"]["tp"]["value"]) == (254, 14)
    async with rolling(table, service.url):
        export = (await asyncio.to_thread(table.api, "GET", "/export?reveal=false"))[1]
    assert (await amyrith("import", "-", "--replace", input=json.dumps(export), on=elsewhere)).exit_code == 0


async def test_pruned_table_moves_but_pruning_during_the_export_stops_it(service, elsewhere, evening, store):
    pieces = export_table(store, evening.id)
    await anext(pieces)
    await store.trim(evening.id, 3, [])
    with pytest.raises(Refusal, match="export_overtaken"):
        await anext(pieces)
    export = evening.api("GET", "/export?reveal=false")[1]
    assert (export["after"], len(export["log"])) == (3, 7)
    assert (await amyrith("import", "-", input=json.dumps(export), on=elsewhere)).exit_code == 0
    async with Wire(elsewhere, evening.key) as gm:
        assert (await gm.do("check", CHECK))["seq"] == 11


async def test_existing_table_is_kept_unless_replaced(service, evening):
    file = json.dumps(evening.api("GET", "/export?reveal=false")[1])
    async with Wire(service, evening.key) as gm:
        await gm.do("damage", SCRATCH, id="later")
        refused = await amyrith("import", "-", input=file, on=service)
        assert (refused.exit_code, "--replace" in refused.stderr) == (1, True)
        assert (await amyrith("import", "-", "--replace", input=file[:-900], on=service)).exit_code == 1
        assert (await gm.do("state"))["seq"] == 11
        assert (await amyrith("import", "-", "--replace", input=file, on=service)).exit_code == 0
        assert await gm.closed() == 4409
    async with Wire(service, evening.key) as gm:
        assert gm.welcome["characters"]["ikit"]["tp"]["value"] == 13
        assert (await gm.do("check", CHECK, id="later"))["seq"] == 11


async def test_replacing_a_table_keeps_its_present_keys(service, evening):
    file = json.dumps(evening.api("GET", "/export")[1])
    evening.api("DELETE", f"/keys/{evening.anna.split('_')[2]}")
    ben = evening.player_key("ben")
    assert (await amyrith("import", "-", "--replace", input=file, on=service)).exit_code == 0
    assert [evening.api("GET", "/dice", key=key)[0] for key in (evening.key, ben, evening.anna)] == [200, 200, 401]


@pytest.mark.parametrize("how", ["command", "route"])
async def test_an_exports_rolls_can_be_checked_and_a_second_export_adds_no_event(service, evening, how):
    for _ in range(2):
        if how == "route":
            file = json.dumps(evening.api("GET", "/export")[1])
        else:
            file = (await amyrith("export", evening.id, "-o", "-", on=service)).stdout
        checked = await amyrith("verify", "-", "--hash", evening.commitment["open"], input=file)
        assert (checked.exit_code, json.loads(file)["seq"]) == (0, 11)


async def test_export_that_cannot_be_written_says_so(sqlite_service, tmp_path):
    table = sqlite_service.create_table()
    for path in (tmp_path, tmp_path / "missing" / "table.json"):
        done = await amyrith("export", table.id, "-o", path, on=sqlite_service)
        assert (done.exit_code, "--output" in done.stderr) == (1, True)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("how", ["command", "route"])
async def test_deleted_table_leaves_no_trace(service, redis_server, how):
    table = await party_table(service, name=(name := f"Vergissmeinnicht-{how}"))
    table.code()

    def traces():
        if "AMYRITH_REDIS_URL" not in service.env:
            stored = b"".join(path.read_bytes() for path in (service.folder / "data").glob("*.*")).decode("latin-1")
        else:
            reads = {"hash": ["HGETALL"], "set": ["SMEMBERS"], "string": ["GET"], "stream": ["XRANGE", "-", "+"]}
            kinds = {key: ask(redis_server, "TYPE", key) for key in ask(redis_server, "KEYS", "*")}
            found = [(key, reads[kind]) for key, kind in kinds.items() if kind != "none"]
            stored = str([(key, ask(redis_server, read, key, *rest)) for key, (read, *rest) in found])
        return set(re.findall(f"{table.id}|{name}", stored))

    async with Wire(service, table.key, writer=True) as gm:
        await gm.next(held=True)
        assert traces() == {table.id, name}
        if how == "route":
            table.api("DELETE")
        else:
            await amyrith("tables", "delete", table.id, "--yes", on=service)
        assert await gm.closed() == 4401
    assert traces() == set()


@pytest.mark.parametrize("ruleset", RULESETS)
async def test_export_of_format_1_still_imports_and_plays(service, ruleset):
    """These files stand for what users have saved. Never write them again; a new format adds new ones."""
    file = SAVED / f"{ruleset}.1.json"
    saved = json.loads(file.read_text())
    assert (await amyrith("verify", file)).exit_code == 0
    assert (await amyrith("import", "-", on=service, input=json.dumps(saved | {"checksum": None}))).stderr == ""
    assert (await amyrith("import", file, "--replace", on=service)).stderr == ""
    paired = await amyrith("pair", saved["table"], on=service)
    key = service.http("POST", "/api/pair", {"code": re.search(r"\b\w{4}-\w{4}\b", paired.stdout)[0]})[1]["key"]
    roll = next(event for event in saved["log"] if event["name"] == "check")
    async with Wire(service, key) as gm:
        names = {item["id"]: item["name"] for key, item in saved["items"].items() if key.startswith("character:")}
        assert {id: view["name"] for id, view in gm.welcome["characters"].items()} == names
        assert len((await gm.do("log", {"limit": 200}))["result"]["events"]) == saved["seq"]
        assert (await gm.do("check", roll["args"], id=roll["id"]))["result"] == roll["tellings"][0]["result"]
        assert (await gm.do("check", roll["args"]))["seq"] == saved["seq"] + 1
        assert (await gm.do("undo", {"seq": saved["seq"]}))["characters"]
