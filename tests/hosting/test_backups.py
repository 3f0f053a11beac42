"""Copies of the SQLite file: when they are made, which are kept, and going back to one."""

import json
import shutil
import signal
import sqlite3
from contextlib import closing
from datetime import datetime, timedelta
from itertools import pairwise

import pytest

from amyrith_protocol.http import NewTable
from amyrith_service.store import FORMAT, Head, StoredTable, StoreError, backups, sqlite
from amyrith_service.store.opening import SQLITE_FILE, open_store
from amyrith_service.store.upkeep import Upkeep
from amyrith_service.store.watch import Watch
from amyrith_service.table.access.tables import create_table
from amyrith_service.table.transfer.restoring import restore
from tests.hosting.command_line import amyrith
from tests.hosting.play import party_table
from tests.hosting.redis_groups import until
from tests.support.party import CHECK, SCRATCH
from tests.support.processes import ADMIN_KEY, Service
from tests.support.wire import Wire


def damage(file, table="log"):
    """Overwrite the first page of one of the file's tables."""
    with closing(sqlite3.connect(file)) as db:
        db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        (page,) = db.execute("SELECT rootpage FROM sqlite_master WHERE name = ?", (table,)).fetchone()
    with file.open("r+b") as raw:
        raw.seek((page - 1) * 4096)
        raw.write(b"\xff" * 4096)


class Clock(datetime):
    time = None

    @classmethod
    def now(cls):
        return cls.time


@pytest.fixture
async def store(tmp_path, monkeypatch):
    """An empty store, on a Friday at six in the evening."""
    monkeypatch.setattr(backups, "datetime", Clock)
    monkeypatch.setattr(Clock, "time", datetime(2026, 3, 6, 18))
    store = await open_store(None, tmp_path)
    yield store
    await store.close()


def due_after(store, **time):
    Clock.time += timedelta(**time)
    return backups.back_up_if_due(store.path)


async def change(store):
    return (await create_table(store, NewTable(name="One more")))[0]


async def test_recent_evenings_are_kept_whole_and_idle_or_damaged_days_push_none_out(store):
    assert due_after(store, hours=7) is None
    for _ in range(12):
        # The last one is after midnight.
        for hours, kind in ((17, "daily"), (1, "hourly"), (6, "hourly")):
            await change(store)
            assert due_after(store, hours=hours).kind == kind
    assert [due_after(store, days=days) for days in (0, 1, 30)] == [None] * 3
    kept = backups.list_backups(store.path)
    assert [backup.kind for backup in kept] == ["hourly", "hourly", "daily"] * 3 + ["hourly"] * 7
    assert {backup.path.stat().st_mode & 0o077 for backup in kept} == {0}
    await change(store)
    damage(store.path)
    with pytest.raises(StoreError) as raised:
        due_after(store, days=1)
    assert (raised.value.cause, backups.list_backups(store.path)) == ("damaged", kept)


async def test_no_number_of_restarts_or_restores_in_one_second_pushes_a_state_of_the_evening_out(store):
    table = await change(store)
    first = due_after(store, hours=0)
    made = {first.name}
    for _ in range(10):
        await change(store)
        made.add(backups.back_up_if_due(store.path, "quit").name)
        await restore(store, first, table)
    kept = backups.list_backups(store.path)
    assert (len(made), len(kept), made <= {backup.name for backup in kept}) == (11, 21, True)


async def test_a_large_store_keeps_backups_from_all_over_the_day_and_what_the_first_restore_replaced(
    store, monkeypatch
):
    monkeypatch.setattr(backups, "ROOM_BYTES", 0)
    table = await change(store)
    first = due_after(store, hours=0)
    for _ in range(20):
        Clock.time += timedelta(minutes=30)
        await restore(store, first, table)
    minutes = [(backup.made - first.made) // 60 for backup in backups.list_backups(store.path)]
    assert (len(minutes) <= backups.ROOM_COPIES + 1, {0, 30, 600} <= set(minutes)) == (True, True)
    assert max(later - earlier for later, earlier in pairwise(minutes)) <= 180


async def test_the_last_backup_of_a_lost_store_stays_until_its_tables_are_back(store, tmp_path):
    table = await change(store)
    due_after(store, hours=0)
    shutil.copytree(tmp_path / "backups", tmp_path / "new" / "backups")
    empty = await open_store(None, tmp_path / "new")
    lost = backups.backup_of_lost_store(empty.path)
    for _ in range(backups.DAYS_KEPT + 1):
        await change(empty)
        due_after(empty, days=1)
    assert list(await restore(empty, lost)) == [table]
    due_after(empty, days=1)
    await empty.close()
    assert not lost.path.exists()

    await store.delete(table)
    assert backups.backup_of_lost_store(store.path) is None


async def test_what_a_killed_backup_and_a_deleted_table_left_is_cleared(store, tmp_path):
    await change(store)
    due_after(store, hours=0)
    await store.delete(await change(store))
    (left := tmp_path / "backups" / "tmpk1ll3d").mkdir()
    (left / "draft").write_text("half a copy")
    assert due_after(store, hours=1) is None
    files = {path.name for path in (tmp_path / "backups").rglob("*") if path.is_file()}
    assert files - {"lock"} == {"2026-03-06-180000-daily.sqlite3"}


async def test_a_large_file_is_rebuilt_without_a_deleted_table_when_nobody_plays(store, monkeypatch):
    def free_pages():
        with closing(sqlite3.connect(store.path)) as db:
            return db.execute("PRAGMA freelist_count").fetchone()[0]

    monkeypatch.setattr(sqlite, "REBUILD_BYTES", 0)
    await store.create("gone", StoredTable(FORMAT, "rules", Head("e", 0, "0"), {"a:": bytes(100_000)}), {})
    await store.delete("gone")
    async with Upkeep(store, Watch(store), is_idle=lambda: False).running():
        await store.tables()
    assert free_pages() > 0
    async with Upkeep(store, Watch(store), is_idle=lambda: True).running():
        await until(lambda: free_pages() == 0)


@pytest.mark.parametrize("fate", ["played on", "deleted", "lost"])
async def test_quitting_makes_a_backup_whose_restoring_admits_those_who_were_admitted_last(tmp_path, fate):
    file = tmp_path / "data" / SQLITE_FILE
    with Service(tmp_path, first_table=fate == "lost") as service:
        table = await party_table(service)
        revoked = table.player_key("ben")
        # As when its window is closed.
        service.process.send_signal(signal.SIGHUP)
        assert service.process.wait(30) == 0
        assert [backup.kind for backup in backups.list_backups(file)] == ["quit"]
        service.start()
        assert table.api("DELETE", f"/keys/{revoked.split('_')[2]}")[0] == 204
        invited = table.player_key("anna")
        if fate == "deleted":
            table.api("DELETE")
            assert service.http("GET", "/api/backups", key=ADMIN_KEY)[1]["lost"] is None
        for _ in range(2 * (fate == "lost")):
            service.terminate()
            file.write_bytes(b"")
            service.start()
            await until(lambda: "backups restore 2" in service.output)
            assert service.http("GET", "/healthz")[1]["trouble"] == ["store_lost"]
            assert "backups restore" in (await amyrith("doctor", service.url)).stdout
            assert service.http("GET", "/api/tables", key=ADMIN_KEY)[1]["tables"] == []
        assert (await amyrith("backups", "restore", "--yes", on=service)).exit_code == 0
        assert [table.api("GET", "/dice", key=key)[0] for key in (table.key, invited, revoked)] == [200, 200, 401]
        assert table.api("POST", "/codes", {"role": "player", "user": "ben", "automatic": True})[0] == 403
        assert "trouble" not in service.http("GET", "/healthz")[1]


async def test_a_failing_backup_shows_until_one_succeeds(tmp_path):
    with Service(tmp_path) as service:
        service.terminate()
        shutil.rmtree(folder := tmp_path / "data" / "backups", ignore_errors=True)
        folder.write_text("in the way")
        service.start()
        await until(lambda: service.http("GET", "/healthz")[1].get("trouble") == ["backup_failed"])
        assert "backups make" in (await amyrith("doctor", service.url)).stdout
        assert service.http("POST", "/api/backups", key=ADMIN_KEY)[1]["reason"] == "backup_failed"
        folder.unlink()
        assert service.http("POST", "/api/backups", key=ADMIN_KEY)[0] == 201
        assert "trouble" not in service.http("GET", "/healthz")[1]


async def test_one_table_goes_back_while_the_service_runs_and_that_can_be_taken_back(sqlite_service):
    service = sqlite_service
    table, other = await party_table(service, name="Freitag"), await party_table(service)
    assert service.http("POST", "/api/backups", key=table.key)[0] == 403
    status, backup = service.http("POST", "/api/backups", key=ADMIN_KEY)
    assert (status, {"table": table.id, "name": "Freitag"} in backup["tables"]) == (201, True)
    async with Wire(service, table.key) as gm, Wire(service, other.key) as neighbour:
        for wire in (gm, neighbour):
            await wire.do("damage", SCRATCH)
        exposed = (await gm.do("dice.reveal"))["result"]["seed"]
        route = f"/api/backups/{backup['name']}/restore"
        assert service.http("POST", route, {"table": "0" * 12}, ADMIN_KEY)[0] == 404
        assert service.http("POST", "/api/backups/..%2Famyrith/restore", {}, ADMIN_KEY)[0] == 404
        assert service.http("POST", route, {"table": table.id}, ADMIN_KEY)[0] == 200
        assert await gm.closed() == 4409
        assert (await neighbour.do("state"))["characters"]["ikit"]["tp"]["value"] == 13
    async with Wire(service, table.key, since=4, epoch=gm.welcome["epoch"]) as back:
        assert (back.welcome["gap"], back.welcome["characters"]["ikit"]["tp"]["value"]) == (True, 14)
        # The seed that the players have seen is revealed again before it rolls anything.
        assert (await back.do("check", CHECK))["seq"] == 6
    assert table.api("GET", "/dice")[1]["periods"][0]["open_seed"] == exposed

    listed = json.loads((await amyrith("backups", "list", "--json", on=service)).stdout)["backups"]
    assert listed == service.http("GET", "/api/backups", key=ADMIN_KEY)[1]["backups"]
    before = next(backup["name"] for backup in listed if backup["kind"] == "before-restore")
    command = ("backups", "restore", before, "--table", "freitag")
    assert "Nothing was restored" in (await amyrith(*command, on=service, input="no\n")).stderr
    assert "Freitag" in (await amyrith(*command, "--yes", on=service)).stdout
    async with Wire(service, table.key) as gm:
        assert (await gm.do("state"))["characters"]["ikit"]["tp"]["value"] == 13


async def test_damaged_file_shows_and_one_command_brings_back_what_the_service_saved_by_itself(tmp_path):
    file = tmp_path / "data" / SQLITE_FILE
    with Service(tmp_path) as service:
        table = await party_table(service)
        second = service.cli("serve", "--port", 0)
        assert (second.returncode, "Another Amyrith Bridge is running" in second.stderr) == (1, True)
        service.kill()
        service.start()
        await until(lambda: backups.list_backups(file))
        service.terminate()
        damage(file)
        service.start()
        for _ in range(3):
            async with Wire(service, table.key, since=0) as gm:
                assert await gm.closed() == 1013
        assert service.http("GET", "/healthz")[1]["trouble"] == ["damaged"]
        assert service.output.count("The store is damaged") == 1
        examined = await amyrith("doctor", service.url)
        assert (examined.exit_code, "backups restore" in examined.stdout) == (1, True)
        assert "stop the service" in (await amyrith("backups", "restore", "--yes", on=service)).stderr
        service.terminate()
        assert (await amyrith("backups", "restore", "--yes", on=service)).exit_code == 0
        assert len(list(file.parent.glob("damaged-*.sqlite3"))) == 1
        service.start()
        async with Wire(service, table.key) as gm:
            assert (await gm.do("undo", {"seq": 4}))["characters"]
        assert "trouble" not in service.http("GET", "/healthz")[1]


async def test_on_redis_there_are_none(redis_service):
    status, refusal = redis_service.http("GET", "/api/backups", key=ADMIN_KEY)
    assert (status, "Redis" in refusal["message"]) == (404, True)
