"""A table's bytes are bounded: old events go first, and what cannot go stops that table alone."""

import json
import random
import time

import pytest
from msgspec.structs import replace

from amyrith_service import limits
from amyrith_service.store import LogEntry
from amyrith_service.table.history import read_log
from amyrith_service.table.record import encode
from tests.hosting.command_line import amyrith
from tests.support.party import CHECK
from tests.support.wire import Wire

QUOTA = 2**20
CHANCE = random.Random(1)


@pytest.fixture(params=["sqlite", "redis"])
async def app(request, start_app):
    return await start_app(request.param, table_quota_mb=1)


def bulky(id):
    """About 60 KB, which hardly compress."""
    return {"id": id, "name": "Wälzer", "skills": {CHANCE.randbytes(97).hex(): 1 for _ in range(300)}}


async def until_refused(wire, command, **more):
    for _ in range(2000):
        if (answer := await wire.ask(*command(), **more))["type"] == "error":
            return answer
    raise AssertionError("no command was refused")


async def test_full_table_is_refused_until_its_events_are_a_day_old(app, table, gm, monkeypatch):
    first = await gm.do("check", CHECK, id="first")
    refusal = await until_refused(gm, lambda: ("character.put", bulky("big")))
    assert (refusal["code"], "1 MB" in refusal["message"]) == ("limit", True)
    assert 0.7 * QUOTA < (await app.store.usage(table.id)).size <= 0.8 * QUOTA
    assert await gm.do("check", CHECK, id="first") == first
    async with Wire(app, (await app.create_table()).key) as neighbour:
        await neighbour.do("character.put", bulky("big"))

    clock = time.time
    monkeypatch.setattr(time, "time", lambda: clock() + limits.DAY_SECONDS + 1)
    events = [await gm.do("character.put", bulky("big")) for _ in range(3)]
    assert (await app.store.usage(table.id)).size <= QUOTA
    assert 5 < (await app.store.load(table.id)).trimmed < events[0]["seq"] - 3
    await gm.do("undo", {"seq": events[-1]["seq"]})
    async with Wire(app, table.key, since=4) as late:
        assert late.welcome["gap"]

    await gm.do("check", CHECK)
    await gm.do("dice.reveal")
    for route in ("/dice", "/export"):
        verified = await amyrith("verify", "-", input=json.dumps((await table.api("GET", route))[1]))
        assert (verified.exit_code, "quota has taken" in verified.stdout) == (0, True), verified.stdout


async def test_large_sheet_is_stored_compressed_and_loads_whole(app, table, gm):
    sheet = {"id": "big", "name": "Wälzer", "skills": {f"{'Sehr lange ' * 10}{number}": 1 for number in range(300)}}
    await gm.do("character.put", sheet)
    assert len((await app.store.load(table.id)).items["character:big"]) < 5000
    export = (await table.api("GET", "/export"))[1]
    assert export["items"]["character:big"]["sheet"]["skills"] == sheet["skills"]


async def test_players_leave_the_last_tenth_to_the_gm_who_can_always_remove(app, table, gm, monkeypatch):
    monkeypatch.setattr(limits, "ONE_PLAYERS_PART", 1)
    await until_refused(gm, lambda: ("character.put", bulky("big")))
    assert (await until_refused(gm, lambda: ("check", CHECK), as_="anna"))["code"] == "limit"
    await gm.do("check", CHECK)
    app.hub.tables[table.id].replica.room.quota = 1000
    assert (await gm.ask("check", CHECK))["code"] == "limit"
    await gm.do("character.remove", {"id": "big"})


async def test_imports_count_and_leave_room_to_play(app, table, gm):
    statuses = []
    for _ in range(4):
        rows = "".join(f"Ding {CHANCE.random()};{CHANCE.randbytes(2000).hex()}\n" for _ in range(50))
        statuses.append((await table.api("POST", "/library/item", f"Gegenstand;Notizen\n{rows}".encode()))[0])
    assert statuses == [200, 200, 413, 413]
    assert (await app.store.usage(table.id)).size <= 0.8 * QUOTA
    await gm.do("check", CHECK)
    await gm.do("check", CHECK, as_="anna")


async def test_one_player_cannot_use_up_the_log_of_the_others_even_on_a_fresh_node(app, table, gm):
    await gm.do("character.put", {"id": "bens", "name": "Bens", "owners": ["ben"]})

    def scribble():
        return "character.edit", {"id": CHECK["character"], "patch": {"notes": CHANCE.randbytes(2000).hex()}}

    assert (await until_refused(gm, scribble, as_="anna"))["reason"] == "own_part_used"
    assert (await app.store.usage(table.id)).size <= QUOTA / 2
    await gm.do("character.put", bulky("big"))
    await gm.do("check", {"character": "bens", "check": "Gew()"}, as_="ben")
    del app.hub.tables[table.id]
    async with Wire(app, await table.player_key("anna")) as anna:
        assert (await anna.ask(*scribble()))["reason"] == "own_part_used"


async def test_log_of_an_earlier_release_does_not_count_and_loses_nothing(app, table, gm):
    replica = app.hub.tables[table.id].replica
    replica.room.quota = 0
    for _ in range(20):
        await gm.do("character.put", bulky("big"))
    stored, long_ago = await app.store.load(table.id), int(time.time()) - 2 * limits.DAY_SECONDS
    old = [replace(each, format=1, at=long_ago) async for each in read_log(app.store, table.id, 0, stored.head.seq)]
    log = [LogEntry(record.seq, record.id, encode(record)) for record in old]
    await app.store.create(table.id, stored, {}, log, replace=True)
    del app.hub.tables[table.id]
    before = (await app.store.usage(table.id)).size
    assert before > 2 * QUOTA

    async with Wire(app, table.key) as gm:
        await gm.do("check", CHECK, as_="anna")
        assert (await until_refused(gm, lambda: ("character.put", bulky("big"))))["reason"] == "over_quota"
        await gm.do("check", CHECK)
    assert 0.6 * QUOTA < (await app.store.usage(table.id)).size - before < QUOTA
    assert (await app.store.load(table.id)).trimmed == 0


async def test_copy_is_stored_compressed_and_shares_its_originals_time(app, table, gm):
    await gm.do("character.put", bulky("big"))
    copy = (await table.api("POST", "/copies", {"name": "Kopie"}))[1]["table"]
    items = [(await app.store.load(id)).items["character:big"] for id in (table.id, copy)]
    assert items[0] == items[1]
    assert (await app.hub.open(copy)).replica.share is app.hub.tables[table.id].replica.share
