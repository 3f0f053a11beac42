"""`amyrith open`: who becomes the host, and what the host's routes do."""

import http.server
import json
import os
import subprocess
import sys
import threading

import ifaddr
import pytest

from amyrith_service.store.opening import open_store
from amyrith_service.table.access.tickets import make_sign_in
from amyrith_service.web.network import lan_addresses
from tests.executable.launched import Launched
from tests.support.party import seat_party
from tests.support.processes import ADMIN_KEY, Service
from tests.support.wire import Wire

OPEN = (sys.executable, "-m", "amyrith_service", "open")
HOST_ROUTES = [("GET", ""), ("POST", "/network"), ("POST", "/quit"), ("POST", "/import")]


def test_only_the_link_makes_a_host_once_and_until_the_service_ends(tmp_path):
    with Launched(tmp_path, *OPEN) as service:
        host = service.sign_in()
        assert service.http("GET", "/api/tables", key=host)[1] == {"tables": []}
        gm = service.http("POST", "/api/tables", {"name": "A"}, host)[1]["key"]
        for method, path in HOST_ROUTES:
            assert [service.http(method, f"/api/host{path}", key=key)[0] for key in (None, gm)] == [401, 403]
        assert service.http("POST", "/api/host/sign-in", {"secret": service.secrets[0]})[0] == 401
        assert service.sign_in(service.opened_links(1)[0].removeprefix(f"{service.url}/#host=")) == host
        assert host not in service.output

        assert service.cli().returncode == 0
        assert service.sign_in(service.opened_links(2)[1].partition("=")[2]) == host
        service.kill()
        service.start()
        assert service.http("GET", "/api/host", key=host)[0] == 401


async def test_the_link_in_the_list_of_processes_works_for_no_other_account(sqlite_service):
    store = await open_store(None, sqlite_service.folder / "data")
    secrets = [await make_sign_in(store, os.getuid() + other) for other in (0, 1)]
    await store.close()
    ours, theirs = (sqlite_service.http("POST", "/api/host/sign-in", {"secret": secret}) for secret in secrets)
    assert (ours[0], theirs[0], theirs[1]["reason"]) == (201, 401, "other_account")


def test_another_program_on_the_port_is_sent_nothing(tmp_path):
    heard = []

    class Squatter(http.server.BaseHTTPRequestHandler):
        def handle(self):
            heard.append(self.client_address)

    with Launched(tmp_path, *OPEN) as service:
        service.opened_links(1)
        service.kill()
        service.opened.write_text("")
        with http.server.HTTPServer(("127.0.0.1", service.port), Squatter) as server:
            threading.Thread(target=server.serve_forever).start()
            done = service.cli()
            server.shutdown()
    assert (done.returncode, heard, service.opened.read_text()) == (1, [], "")
    assert "already in use" in done.stderr


def test_a_damaged_file_is_replaced_by_its_backup_after_a_yes(tmp_path):
    with Launched(tmp_path, *OPEN) as service:
        service.http("POST", "/api/tables", {"name": "Freitag"}, service.sign_in())
        assert service.terminate() == 0
        service.command = OPEN[:-1]
        assert service.cli("backups", "make").returncode == 0
        (service.data / "amyrith.sqlite3").write_bytes(b"\xff" * 8192)
        declined = subprocess.run(OPEN, env=service.env, input="no\n", capture_output=True, text=True, timeout=120)
        assert (declined.returncode, "Freitag" in declined.stdout) == (1, True)
        service.command = ("sh", "-c", 'exec "$@" <<EOF\nyes\nEOF', "sh", *OPEN)
        service.start()
        assert service.http("GET", "/api/tables", key=service.sign_in())[1]["tables"][0]["name"] == "Freitag"


def test_a_hosts_service_is_neither_switched_nor_ended_from_a_browser(tmp_path):
    with Service(tmp_path, public_url="https://wuerfel.example/") as service:
        assert service.http("POST", "/api/host/network", {"open": True}, ADMIN_KEY)[0] == 409
        assert service.http("POST", "/api/host/quit", key=ADMIN_KEY)[0] == 409
        assert service.create_table().api("GET", "/addresses")[1] == {"urls": ["https://wuerfel.example"]}


async def test_an_export_is_imported_with_its_keys_and_replaces_only_when_asked(service):
    table = service.create_table(name="Größe")
    async with Wire(service, table.key) as gm:
        await seat_party(gm)
        cursed = {"name": "Ring", "use": {"effects": {"custom": [{"name": "Fluch", "secret": True}]}}}
        await gm.do("library.put", {"category": "item", "entries": [cursed]})
        await gm.do("stash.add", {"category": "item", "name": "Ring", "money": 7})
        await gm.do("shop.set", {"open": False})
        # Larger than other routes' bodies may be, and as Notepad saves it.
        export = json.dumps(table.api("GET", "/export")[1], indent=200).encode("utf-16")
        assert len(export) > 300_000
        await gm.do("character.remove", {"id": "troll"})

        def upload(content, query=""):
            return service.http("POST", f"/api/host/import{query}", content, ADMIN_KEY)

        assert upload(export)[1]["reason"] == "table_exists"
        assert upload(export[:1000], "?replace")[1]["reason"] == "file_cut_off"
        status, imported = upload(export, "?replace")
        assert (status, imported["name"], await gm.closed()) == (201, "Größe", 4409)
    async with Wire(service, table.key) as gm:
        assert "troll" in gm.welcome["characters"]
        stash = (await gm.do("stash"))["result"]
        assert (stash["money"], stash["things"][0]["curses"]) == (7, ["Fluch"])
        assert (await gm.do("shop"))["result"]["open"] is False


@pytest.mark.parametrize("order", [1, -1])
def test_the_home_networks_address_comes_first(order):
    found = {
        "lo": "127.0.0.1",
        "VirtualBox Host-Only Ethernet Adapter": "192.168.56.1",
        "Bluetooth Device": "169.254.3.4",
        "eth1": "10.0.0.7",
        "Intel(R) Wi-Fi 6": "192.168.178.20",
    }
    adapters = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in found.items()]
    assert lan_addresses(adapters[::order]) == ["192.168.178.20", "10.0.0.7", "192.168.56.1"]
