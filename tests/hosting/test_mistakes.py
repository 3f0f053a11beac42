"""A host's slips get one clear line, and lose nothing."""

import gzip
import socket

import pytest

from amyrith_service.settings import ServiceSettings
from amyrith_service.store.opening import SQLITE_FILE
from tests.hosting.command_line import amyrith
from tests.support.processes import ADMIN_KEY


def one_line(done, cause):
    return (done.exit_code, done.stderr.count("\n"), cause in done.stderr) == (1, 1, True)


async def test_export_overwrites_none_of_the_services_files(tmp_path):
    await amyrith("tables", "create", "Runde", "--data-dir", tmp_path)
    (tmp_path / "link.json").symlink_to(tmp_path / SQLITE_FILE)
    for name in (SQLITE_FILE, f"{SQLITE_FILE}-wal", "admin.key", "link.json"):
        assert one_line(await amyrith("export", "-o", tmp_path / name, "--data-dir", tmp_path), "would destroy"), name
    assert "Runde" in (await amyrith("tables", "list", "--data-dir", tmp_path)).stdout


async def test_mistyped_data_folder_is_not_made_unless_a_table_is_to_go_there(tmp_path):
    folder = tmp_path / "dtaa"
    for command in ("tables list", "tables invite", "tables keys", "export", "pair", "backups make", "backups restore"):
        assert one_line(await amyrith(*command.split(), "--data-dir", folder), "check --data-dir"), command
    assert not folder.exists()
    done = await amyrith("tables", "create", "Runde", "--data-dir", folder)
    assert (done.exit_code, "Starting a new store" in done.stderr) == (0, True)


async def test_argument_that_is_not_utf_8(tmp_path):
    latin = "Größe".encode("cp1252").decode(errors="surrogateescape")
    await amyrith("tables", "create", "Runde", "--data-dir", tmp_path)
    for command in (["tables", "create"], ["export"], ["pair", "--player"]):
        assert one_line(await amyrith(*command, latin, "--data-dir", tmp_path), "not UTF-8"), command


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("key", ["adm_0f3c9a7be1d24568a9c07f3e5b1d2c4a6e8f0a1b3c5d7e9f", "geheim-1"])
def test_admin_key_is_read_however_an_editor_saved_it(tmp_path, encoding, key):
    (tmp_path / "admin.key").write_text(f"{key}\r\n", encoding)
    assert ServiceSettings(data_dir=tmp_path, admin_key=None).read_or_make_admin_key() == key


def test_admin_key_that_is_no_text_is_refused_and_kept(tmp_path):
    (tmp_path / "admin.key").write_bytes(b"\x81\x00\x01")
    with pytest.raises(OSError, match=r"admin\.key is not one line of text"):
        ServiceSettings(data_dir=tmp_path, admin_key=None).read_or_make_admin_key()
    assert (tmp_path / "admin.key").read_bytes() == b"\x81\x00\x01"


def test_broken_gzip_body(sqlite_service):
    packed = gzip.compress(b'{"name": "Runde"}')
    for body, status in [(b"no gzip at all", 400), (packed[:12] + bytes(30), 400), (packed[:-12], 400), (packed, 201)]:
        answer = sqlite_service.http("POST", "/api/tables", body, ADMIN_KEY, {"Content-Encoding": "gzip"})
        assert (answer[0], answer[1].get("code")) == (status, "invalid" if status == 400 else None)
    assert "Traceback" not in sqlite_service.output


def test_sender_who_leaves_during_an_upload_is_no_fault(sqlite_service):
    head = f"POST /api/tables HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {ADMIN_KEY}\r\n"
    with socket.create_connection(("127.0.0.1", sqlite_service.port)) as sender:
        sender.sendall(f"{head}Content-Length: 100\r\nExpect: 100-continue\r\n\r\n".encode())
        assert b"100 Continue" in sender.recv(100)
        sender.sendall(b"{")
    for _ in range(3):
        sqlite_service.create_table()
    assert "Traceback" not in sqlite_service.output
