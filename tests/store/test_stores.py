"""One suite for both stores."""

import asyncio
import random
import secrets
import signal
import sqlite3
import time
from contextlib import closing

import pytest
from msgspec.structs import replace

from amyrith_service.store import (
    FORMAT,
    MOVED,
    OVER_QUOTA,
    STORED,
    Commit,
    FolderInUse,
    Head,
    LogEntry,
    StoredTable,
    StoreError,
)
from amyrith_service.store.opening import SQLITE_FILE, open_store
from amyrith_service.store.sqlite_file import MIGRATIONS
from tests.hosting.redis_groups import ask
from tests.support.processes import RedisServer

START = Head("epoch", 0, "0")


@pytest.fixture(params=["sqlite", "redis"])
async def store(request, tmp_path):
    url = request.getfixturevalue("redis_server").url + "/1" if request.param == "redis" else None
    store = await open_store(url, tmp_path)
    yield store
    await store.close()


@pytest.fixture
async def table(store):
    id = secrets.token_hex(6)
    assert await store.create(id, StoredTable(FORMAT, "rules", START, {"a:ä": b"1", "b:": b"2"}), {"k": b"key"})
    return id


def commit(table, seq, id=None, writes=()):
    after = Head("epoch", seq - 1, str(seq - 1))
    return Commit(table, after, str(seq), id or f"id{seq}", f"record {seq}".encode(), writes)


async def fill(store, table, count):
    assert [await store.commit(commit(table, seq)) for seq in range(1, count + 1)] == [STORED] * count


async def test_commit_stores_items_record_id_and_head_together(store, table):
    assert await store.commit(commit(table, 1, writes=[("a:ä", b"3"), ("b:", None), ("c:x", b"4")])) == STORED
    assert await store.load(table) == StoredTable(FORMAT, "rules", Head("epoch", 1, "1"), {"a:ä": b"3", "c:x": b"4"})
    tail = await store.tail(table, 0, "id1")
    assert (tail.records, tail.found) == ([b"record 1"], 1)


@pytest.mark.parametrize("after", [START, Head("other", 1, "1"), Head("epoch", 1, "other"), Head("epoch", 2, "2")])
async def test_commit_on_another_head_changes_nothing(store, table, after):
    await fill(store, table, 1)
    before = await store.load(table)
    assert await store.commit(Commit(table, after, "t", "new", b"record", [("a:ä", b"9")])) == MOVED
    assert await store.load(table) == before
    assert (await store.tail(table, 0, "new")).found is None


async def test_commit_of_a_known_id_names_its_event(store, table):
    await fill(store, table, 3)
    assert await store.commit(commit(table, 4, id="id2")) == 2
    assert (await store.load(table)).head.seq == 3


async def test_one_of_many_simultaneous_commits_wins(store, table):
    results = await asyncio.gather(*(store.commit(commit(table, 1, id=f"rival{n}")) for n in range(300)))
    assert (results.count(STORED), results.count(MOVED)) == (1, 299)


async def test_tail_pages_and_trim_forgets_records_and_ids(store, table):
    await fill(store, table, 5)
    assert (await store.tail(table, 1, limit=2)).records == [b"record 2", b"record 3"]
    assert (await store.tail(table, 0, limit=0)).records == []
    await store.trim(table, 3, ["id1", "id2", "id3"])
    tail = await store.tail(table, 0, "id3")
    assert (tail.records, tail.found) == ([b"record 4", b"record 5"], None)
    assert (await store.load(table)).trimmed == 3


async def test_create_keeps_an_existing_table_and_takes_a_log(store, table):
    moved = StoredTable(FORMAT, "other", Head("e", 450, "t"), {"x:": b"1"}, trimmed=10, ack=440)
    assert not await store.create(table, moved, {})
    assert (await store.load(table)).ruleset == "rules"
    other = secrets.token_hex(6)
    assert await store.create(other, moved, {}, [LogEntry(seq, f"id{seq}", b"%d" % seq) for seq in range(11, 451)])
    assert await store.load(other) == moved
    tail = await store.tail(other, 448, "id11")
    assert (tail.records, tail.found) == ([b"449", b"450"], 11)


async def test_deleted_table_is_gone_with_its_keys_and_tickets(store, table):
    await fill(store, table, 2)
    await store.put_ticket(f"of {table}", b"x", 60, table)
    assert table in await store.tables()
    assert await store.delete(table)
    assert table not in await store.tables()
    assert await store.load(table) is await store.tail(table, 0) is await store.take_ticket(f"of {table}") is None
    assert await store.beat(table, wants_lease=True, ack=None) is None
    assert await store.keys(table) == {}
    assert await store.commit(commit(table, 3)) == MOVED
    assert not await store.change_keys(table, {"k": b"key"})
    assert not await store.delete(table)


@pytest.mark.parametrize("store", ["sqlite"], indirect=True)
async def test_no_text_of_a_deleted_table_stays_in_a_well_used_file(store, tmp_path):
    rng, tables = random.Random(1), [f"table-{number:02}" for number in range(60)]
    keys = [f"character:{letter}" for letter in "fcaebd"]

    def sheet(table):
        return f"Secret of {table}".encode().ljust(rng.randrange(50, 900))

    for table in tables:
        await store.create(table, StoredTable(FORMAT, "rules", START, {key: sheet(table) for key in keys}), {})
    # Sheets that grow and shrink make SQLite move rows between its pages.
    for seq in range(1, 30):
        await asyncio.gather(*(store.commit(commit(t, seq, writes=[(rng.choice(keys), sheet(t))])) for t in tables))
    kept = await store.load(tables[-1])
    for table in tables[:40]:
        await store.delete(table)
        stored = b"".join(path.read_bytes() for path in tmp_path.glob(f"{SQLITE_FILE}*"))
        assert (stored.count(table.encode()), tables[-1].encode() in stored) == (0, True)
    after = await store.load(tables[-1])
    assert (after, list(after.items)) == (kept, keys)


async def test_keys_change_whole_or_not_at_all(store, table):
    version = (await store.beat(table, wants_lease=False, ack=None)).keys_version
    assert not await store.change_keys(table, {"new": b"n"}, ["missing"])
    assert await store.keys(table) == {"k": b"key"}
    assert await store.change_keys(table, {"new": b"n"}, ["k"])
    assert await store.keys(table) == {"new": b"n"}
    assert (await store.beat(table, wants_lease=False, ack=None)).keys_version == version + 1


async def test_confirmation_starts_with_the_first_lease_and_only_rises(store, table):
    await fill(store, table, 2)
    assert (await store.beat(table, wants_lease=False, ack=None)).ack is None
    first = await store.beat(table, wants_lease=True, ack=None)
    assert (first.holds_lease, first.ack) == (True, 2)
    await store.commit(commit(table, 3))
    assert [(await store.beat(table, wants_lease=True, ack=ack)).ack for ack in (None, 1, 99)] == [2, 2, 3]


async def test_epoch_is_renewed_once(store, table):
    await store.renew_epoch(table, "epoch", "second")
    await store.renew_epoch(table, "epoch", "third")
    assert (await store.load(table)).head == Head("second", 0, "0")


async def test_ticket_is_taken_once_and_expires(store, table):
    await store.put_ticket(f"once {table}", b"x", 60)
    await store.put_ticket(f"brief {table}", b"x", 1)
    taken = await asyncio.gather(*(store.take_ticket(f"once {table}") for _ in range(5)))
    assert (taken.count(b"x"), taken.count(None)) == (1, 4)
    await asyncio.sleep(1.2)
    assert await store.take_ticket(f"brief {table}") is None


async def test_open_tickets_of_a_table_are_listed(store, table):
    for name, owner in (("open", table), ("taken", table), ("nobody's", "")):
        await store.put_ticket(f"{name} {table}", b"x", 60, owner)
    await store.take_ticket(f"taken {table}")
    assert await store.tickets(table) == {f"open {table}": b"x"}


async def test_sqlite_refuses_a_file_of_a_newer_version(tmp_path):
    db = sqlite3.connect(tmp_path / SQLITE_FILE)
    db.execute(f"PRAGMA user_version = {len(MIGRATIONS) + 1}")
    db.close()
    with pytest.raises(StoreError, match="newer version"):
        await open_store(None, tmp_path)


async def test_size_follows_items_and_log(store, table):
    async def sizes():
        records = (await store.tail(table, 0)).records
        return (await store.usage(table)).size, sum(map(len, [*(await store.load(table)).items.values(), *records]))

    assert await sizes() == (2, 2)
    await store.commit(commit(table, 1, writes=[("a:ä", b"longer"), ("b:", None), ("c:", b"new"), ("d:", None)]))
    await store.commit(commit(table, 2, writes=[("a:ä", b"s")]))
    assert await sizes() == (20, 20)
    await store.trim(table, 1, ["id1"])
    assert await sizes() == (12, 12)


async def test_commit_over_the_quota_changes_nothing_but_a_retry_is_still_known(store, table):
    assert await store.commit(replace(commit(table, 1), quota=10)) == STORED
    assert await store.commit(replace(commit(table, 2), quota=17)) == OVER_QUOTA
    assert await store.commit(replace(commit(table, 2, id="id1"), quota=17)) == 1
    assert (await store.usage(table)).seq == 1


async def test_usage_has_one_item_and_the_last_connection(store, table):
    usage = await store.usage(table, "a:ä")
    assert (usage.ruleset, usage.used, usage.item) == ("rules", None, b"1")
    await store.beat(table, wants_lease=False, ack=None)
    assert abs((await store.usage(table)).used - time.time()) < 30
    assert await store.usage("nowhere") is None


async def test_newest_reads_backwards_until_its_room_is_used(store, table):
    await fill(store, table, 30)
    assert await store.newest(table, 4, limit=2) == [b"record 4", b"record 3"]
    assert await store.newest(table, 99, room=10) == [b"record 30", b"record 29"]
    assert len(await store.newest(table, 25)) == 25
    assert await store.newest(table, 0) == []


async def test_commit_stamps_an_older_table_with_todays_format(store):
    id = secrets.token_hex(6)
    await store.create(id, StoredTable(FORMAT - 1, "rules", START, {}), {})
    await fill(store, id, 1)
    assert (await store.load(id)).format == FORMAT


async def test_one_service_at_a_time_has_a_folder_and_commands_still_get_in(tmp_path):
    first = await open_store(None, tmp_path, serving=True)
    with pytest.raises(FolderInUse):
        await open_store(None, tmp_path, serving=True)
    await (await open_store(None, tmp_path)).close()
    await first.close()
    await (await open_store(None, tmp_path, serving=True)).close()


async def test_redis_logs_in_to_the_urls_database_and_an_overdue_answer_is_not_taken_for_the_next(tmp_path):
    with RedisServer(tmp_path, "--requirepass", "secret") as server:
        store = await open_store(f"redis://:secret@127.0.0.1:{server.port}/3", tmp_path)
        long = bytes(range(256)) * 10_000
        await store.create("t", StoredTable(FORMAT, "rules", START, {"a:": long}), {"k": b"key"})
        assert "db3:" in ask(server, "INFO", "keyspace", password="secret")
        ask(server, "SCRIPT", "FLUSH", password="secret")
        assert (await store.load("t")).items == {"a:": long}
        server.process.send_signal(signal.SIGSTOP)
        with pytest.raises(StoreError, match="Timeout"):
            await store.load("t")
        server.process.send_signal(signal.SIGCONT)
        assert await store.keys("t") == {"k": b"key"}
        server.kill()
        with pytest.raises(StoreError):
            await store.keys("t")
        await store.close()


async def test_sqlite_makes_and_deletes_a_large_table_in_pieces_that_nobody_sees(tmp_path):
    store = await open_store(None, tmp_path)
    large = StoredTable(FORMAT, "rules", START, {f"a:{number}": bytes(100_000) for number in range(40)})

    def rows():
        with closing(sqlite3.connect(store.path)) as db:
            return db.execute("SELECT count(*) FROM items").fetchone()[0]

    async def halfway(work):
        task = asyncio.create_task(work)
        while not 0 < rows() < 40:
            assert not task.done()
            await store.tables()
        assert await asyncio.gather(store.tables(), store.load("t"), store.usage("t")) == [[], None, None]
        return task

    assert await (await halfway(store.create("t", large, {"k": b"key"})))
    assert (await store.load("t"), await store.keys("t")) == (large, {"k": b"key"})
    assert await (await halfway(store.delete("t")))
    assert rows() == 0

    (await halfway(store.create("t", large, {}))).cancel()
    assert await store.create("t", large, {})
    assert await store.load("t") == large
    (await halfway(store.delete("t"))).cancel()
    await store.erase_partial()
    assert rows() == 0
    await store.close()
