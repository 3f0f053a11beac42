"""`amyrith doctor` against the real service, and against proxies that are set up wrongly."""

import socket
import ssl
from contextlib import asynccontextmanager
from datetime import datetime

import aiohttp
import pytest
import trustme
from aiohttp import web

from amyrith_service.cli import doctor
from tests.hosting.command_line import amyrith
from tests.support.processes import free_port


@asynccontextmanager
async def server(handler, tls=None):
    app, port = web.Application(), free_port()
    app.router.add_get("/{path:.*}", handler)
    runner = web.AppRunner(app, access_log=None)
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", port, ssl_context=tls).start()
    try:
        yield f"{'https' if tls else 'http'}://127.0.0.1:{port}"
    finally:
        await runner.cleanup()


async def diagnosis(*arguments, **variables):
    done = await amyrith("doctor", *arguments, **variables)
    assert done.exit_code == 1, done.stdout
    return done.stdout.partition("PROBLEM")[2]


async def test_sound_service_passes_however_its_address_is_written(sqlite_service):
    url = sqlite_service.url
    for typed in (url + "/", sqlite_service.socket_url, url.removeprefix("http://"), f"{url}/foundry/module.json"):
        done = await amyrith("doctor", typed, "--game", "https://game.example.org")
        assert (done.exit_code, done.stdout.count("ok  ")) == (0, 5), done.stdout


async def test_key_is_tried_and_never_shown(sqlite_service, monkeypatch):
    key = sqlite_service.create_table(name="Probe").key
    monkeypatch.setattr(doctor.getpass, "getpass", lambda prompt: key)
    done = await amyrith("doctor", sqlite_service.url, "--ask-key")
    assert 'opens the table "Probe" as gm' in done.stdout
    wrong = await diagnosis(sqlite_service.url, AMYRITH_KEY=key[:-1] + "x")
    assert "Pair again" in wrong
    assert key[-48:-1] not in done.stdout + wrong


async def test_faults_before_http(sqlite_service, monkeypatch):
    assert "not a web address" in await diagnosis("ftp://127.0.0.1")
    assert "not a web address" in await diagnosis("127.0.0.1:port")
    assert "--host 0.0.0.0" in await diagnosis(f"127.0.0.1:{free_port()}")
    assert "läuft nichts" in await diagnosis(f"localhost:{free_port()}", LC_ALL="de_DE")
    assert "does not speak TLS" in await diagnosis(f"wss://127.0.0.1:{sqlite_service.port}")

    def unknown(*_):
        raise socket.gaierror

    monkeypatch.setattr(socket, "getaddrinfo", unknown)
    assert "DNS entry" in await diagnosis("dice.invalid")
    assert "browsers forbid" in await diagnosis("ws://dice.invalid:8612", "--game", "https://game.invalid")


@pytest.mark.parametrize(
    ("name", "until", "cause"), [("other.invalid", None, "not for 127.0.0.1"), ("127.0.0.1", 2020, "has expired")]
)
async def test_bad_certificate(tmp_path, name, until, cause):
    authority, tls = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert(name, not_after=until and datetime(until, 1, 1)).configure_cert(tls)
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")

    async def never_reached(request):
        return web.Response()

    async with server(never_reached, tls) as url:
        assert cause in await diagnosis(url, SSL_CERT_FILE=str(tmp_path / "ca.pem"))


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        ({"text": "Foundry"}, "not Amyrith Bridge"),
        ({"status": 502}, "cannot reach the service behind it"),
        ({"status": 401}, "wants a login"),
        ({"status": 308, "headers": {"Location": "https://dice.invalid/healthz"}}, "to https://dice.invalid,"),
        ({"status": 503, "text": '{"status": "store_unavailable", "protocol": 1}'}, "cannot reach its store"),
        ({"text": '{"status": "ok", "protocol": 2}'}, "speaks protocol 2"),
        ({"text": '{"status": "ok", "protocol": 1}'}, "CORS"),
    ],
)
async def test_wrong_answer_to_the_health_check(answer, cause):
    async def handler(request):
        return web.Response(**answer)

    async with server(handler) as url:
        assert cause in await diagnosis(url)


async def test_proxy_that_drops_the_host_and_the_upgrade_gets_both_cures(sqlite_service):
    async def forward(request):
        async with aiohttp.request("GET", sqlite_service.url + request.path) as answer:
            headers = {"Access-Control-Allow-Origin": "*"}
            return web.Response(status=answer.status, body=await answer.read(), headers=headers)

    async with server(forward) as url:
        text = await diagnosis(url)
    assert f"--public-url {url} " in text
    assert "proxy_set_header Upgrade" in text
