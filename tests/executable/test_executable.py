"""The built executable. `scripts/build.py --check` and `scripts/wine.py` run this file on theirs."""

import io
import zipfile

import pytest

from amyrith_protocol.frames import VERSION
from amyrith_service import rulesets
from amyrith_service.web import packages
from amyrith_service.web.files import CONSOLE
from tests.conformance import test_cases as conformance
from tests.executable.launched import Launched
from tests.support.party import SCRATCH, seat_party
from tests.support.processes import ADMIN_KEY
from tests.support.wire import Wire

pytestmark = [pytest.mark.slow, pytest.mark.timeout(900)]


def launch(folder, executable):
    service = Launched(folder, executable)
    service.env["AMYRITH_ADMIN_KEY"] = ADMIN_KEY
    return service


@pytest.fixture(scope="module")
def running(tmp_path_factory, executable):
    with launch(tmp_path_factory.mktemp("executable"), executable) as service:
        yield service
    assert "Traceback" not in service.output, service.output


async def test_it_gives_the_known_answers(running):
    for case in conformance.CASES:
        await conformance.test_service_gives_the_known_answers(running, *case.values)


async def test_it_draws_a_forecast(running):
    async with Wire(running, running.create_table().key) as gm:
        await seat_party(gm)
        answer = await gm.do("forecast.window", {"foes": ["troll"]})
    assert answer["result"]["figures"]["fights"] > 0
    assert "Die Gruppe" in answer["preview"]


async def test_it_holds_every_ruleset_the_console_and_both_packages(running):
    assert running.http("GET", "/api/rulesets")[1]["rulesets"] == list(rulesets.names())
    for ruleset in rulesets.names():
        async with Wire(running, running.create_table(ruleset=ruleset).key) as gm:
            assert (await gm.do("describe"))["result"]["commands"]
    for path in [*CONSOLE.glob("*.js"), CONSOLE / "node_modules/@noble/hashes/sha2.js"]:
        assert running.http("GET", f"/console/{path.relative_to(CONSOLE).as_posix()}") == (200, path.read_bytes())
    for kind in packages.PACKAGES:
        download = running.http("GET", f"/foundry/{kind}.json")[1]["download"].removeprefix(running.url)
        served, ours = (
            zipfile.ZipFile(io.BytesIO(one)) for one in (running.http("GET", download)[1], packages.archive(kind, b""))
        )
        assert (served.testzip(), sorted(served.namelist())) == (None, sorted(ours.namelist()))


@pytest.mark.parametrize("text", ["Name\nLederrüstung", "{|\n! Name\n|-\n| [[Lederrüstung]]\n|}"], ids=["csv", "wiki"])
def test_it_reads_a_spreadsheet(running, text):
    table = running.create_table()
    assert table.api("POST", "/library/item", text.encode("cp1252"))[0] == 200
    status, workbook = table.api("GET", "/library")
    assert (status, table.api("POST", "/library", workbook)[0]) == (200, 200)
    assert "Lederrüstung" in str(table.api("GET", "/export")[1]["items"])


async def test_it_backs_up_restores_and_imports(running):
    table = running.create_table()
    async with Wire(running, table.key) as gm:
        await seat_party(gm)
        export, (_, backup) = table.api("GET", "/export")[1], running.http("POST", "/api/backups", key=ADMIN_KEY)
    for path, body in (f"backups/{backup['name']}/restore", {"table": table.id}), ("host/import?replace", export):
        async with Wire(running, table.key) as gm:
            await gm.do("character.remove", {"id": "troll"})
        assert running.http("POST", f"/api/{path}", body, ADMIN_KEY)[0] in (200, 201)
        async with Wire(running, table.key) as gm:
            assert "troll" in gm.welcome["characters"]


def test_with_arguments_it_is_the_command(running):
    running.create_table(name="Sechs Zwerge")
    assert running.cli("--version").stdout.strip() == f"amyrith {VERSION}"
    assert "Sechs Zwerge" in running.cli("tables", "list").stdout


def test_started_twice_it_opens_the_running_one(running):
    second = running.cli()
    assert second.returncode == 0, second.stdout + second.stderr
    address, _, secret = running.opened_links(2)[1].partition("/#host=")
    assert address == running.url
    host = running.http("GET", "/api/host", key=running.sign_in(secret))[1]
    assert host["folder"].endswith(running.data.name)
    assert (running.data / "amyrith.sqlite3").exists()


async def test_a_kill_loses_nothing_and_the_console_can_end_it(tmp_path, executable):
    with launch(tmp_path, executable) as service:
        table = service.create_table(name="Größe")
        async with Wire(service, table.key) as gm:
            await seat_party(gm)
            hits = [await gm.do("damage", SCRATCH, id=f"hit-{number}") for number in range(10)]
            service.kill()
        service.start()
        async with Wire(service, table.key) as gm:
            assert (gm.welcome["seq"], gm.welcome["characters"]["ikit"]["tp"]["value"]) == (hits[-1]["seq"], 4)
            assert (await gm.do("damage", SCRATCH, id="hit-9"))["seq"] == hits[-1]["seq"]
        assert service.http("POST", "/api/host/quit", key=service.sign_in())[0] == 204
        assert service.process.wait(60) == 0
    assert "Traceback" not in service.output, service.output
