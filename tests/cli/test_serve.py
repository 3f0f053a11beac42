"""The first start, and starts that go wrong."""

import re
import stat
import time

import pytest

from tests.support.processes import RedisServer, Service, free_port
from tests.support.wire import Wire

CODE = r"\b[2-9A-Z]{4}-[2-9A-Z]{4}\b"


def printed(service, pattern):
    deadline = time.monotonic() + 30
    while not (found := re.findall(pattern, service.output)):
        assert time.monotonic() < deadline, service.output
        time.sleep(0.05)
    return found[-1]


async def test_first_start_needs_no_configuration(tmp_path):
    service = Service(tmp_path, admin_key=None, data_dir=None)
    service.env |= {"HOME": str(tmp_path), "XDG_DATA_HOME": str(tmp_path / "share"), "AMYRITH_STARTED_AS": "start"}
    with service:
        key_file = tmp_path / printed(service, r"admin key is in (.*)")
        assert tmp_path in key_file.parents
        assert stat.S_IMODE(key_file.stat().st_mode) == 0o600
        assert all(f"{service.url}/foundry/{kind}.json" in service.output for kind in ("module", "system"))
        admin_key = key_file.read_text().strip()
        assert admin_key not in service.output
        codes = [printed(service, CODE), re.search(CODE, service.cli("pair").stdout)[0]]
        keys = [service.http("POST", "/api/pair", {"code": code})[1]["key"] for code in codes]
        assert service.terminate() == 0
        service.start()
        printed(service, 'Paired browsers.*"start pair"')
        assert len(service.http("GET", "/api/tables", key=admin_key)[1]["tables"]) == 1
        for key in keys:
            async with Wire(service, key) as gm:
                assert gm.welcome["role"] == "gm"


@pytest.mark.parametrize(("locale", "advice"), [("C.UTF-8", "already in use"), ("de_DE.UTF-8", "schon belegt")])
def test_taken_port_gives_one_line(tmp_path, sqlite_service, locale, advice):
    second = Service(tmp_path)
    second.env["LC_ALL"] = locale
    done = second.cli("serve", "--port", sqlite_service.port)
    (line,) = (done.stdout + done.stderr).splitlines()
    assert done.returncode == 1
    assert advice in line
    assert "--port" in line


@pytest.mark.parametrize("url", ["redis://:geheim@127.0.0.1:{port}", "geheim@127.0.0.1:{port}"])
def test_unreachable_redis_gives_one_line_without_the_password(tmp_path, url):
    done = Service(tmp_path, url.format(port=free_port())).cli("serve", "--port", free_port())
    (line,) = (done.stdout + done.stderr).splitlines()
    assert done.returncode == 1
    assert "--redis-url" in line
    assert "geheim" not in line


def test_bad_variable_gives_one_line(tmp_path):
    (line,) = Service(tmp_path, rate_limit="fast").cli("serve").stderr.splitlines()
    assert "AMYRITH_RATE_LIMIT" in line


def test_service_warns_of_a_redis_that_can_lose_data(tmp_path, redis_service):
    risky = RedisServer(tmp_path, "--appendonly", "no", "--maxmemory-policy", "allkeys-lru")
    with risky, Service(tmp_path, risky.url) as service:
        assert "appendonly no" in service.output
        assert "allkeys-lru" in service.output
    assert "WARNING" not in redis_service.output


async def test_demo_links_to_a_table_with_a_fight(tmp_path):
    demo = Service(tmp_path)
    try:
        demo.spawn([*demo.command, "demo", "--no-browser", "--port", str(demo.port)], demo.env)
        code = printed(demo, rf"{demo.url}/#code=({CODE})")
        async with Wire(demo, demo.http("POST", "/api/pair", {"code": code})[1]["key"]) as gm:
            assert len(gm.welcome["characters"]) > 1
            assert gm.welcome["clocks"]["combats"]
    finally:
        demo.terminate()
