"""`amyrith doctor`: walk the way that a browser takes to the service, and stop where it ends."""

import asyncio
import getpass
import ipaddress
import os
import socket
import ssl
from contextlib import suppress
from typing import Annotated, Any

import aiohttp
import msgspec
import typer
from yarl import URL

from amyrith_protocol import PROTOCOL

from .common import run, say

KEY_VARIABLE = "AMYRITH_KEY"
WAIT_SECONDS = 8
_PASTED_ENDINGS = ("/ws", "/healthz", "/foundry/module.json", "/foundry/system.json")
# OpenSSL's numbers for why it does not trust a certificate.
_CERTIFICATE_FAULTS = {9: "certificate_dates", 10: "certificate_dates", 62: "certificate_name", 64: "certificate_name"}
_STORE_CAUSES = ("read_only", "disk_full", "memory_full", "damaged", "emptied", "backup_failed", "store_lost")


class Ailment(Exception):
    """Worded by `doctor.cause.<name>` and `doctor.cure.<name>`."""

    def __init__(self, name: str, /, **values: object) -> None:
        super().__init__(name)
        self.name = name
        self.values = values

    def report(self, level: str = "problem") -> None:
        say(f"doctor.{level}")
        say(f"doctor.cause.{self.name}", **self.values)
        say(f"doctor.cure.{self.name}", **self.values)


def doctor(
    url: Annotated[str, typer.Argument(help="The service's address, as it is entered in Foundry.")],
    game: Annotated[str | None, typer.Option(help="The address of the Foundry game.", metavar="URL")] = None,
    ask_key: Annotated[
        bool, typer.Option("--ask-key", help=f"Ask for a key and try it. {KEY_VARIABLE} does the same.")
    ] = False,
) -> None:
    """Find out why a service cannot be reached."""
    key = getpass.getpass("Key: ") if ask_key else os.environ.get(KEY_VARIABLE)
    healthy = run(_examine(url, game, key))
    say("doctor.healthy" if healthy else "doctor.unhealthy")
    raise typer.Exit(0 if healthy else 1)


async def _examine(typed: str, game: str | None, key: str | None) -> bool:
    try:
        url = read_address(typed)
        check_mixed_content(url, read_address(game) if game else None)
        trust = ssl.create_default_context()
        await _check_port(url, trust)
        timeout, connector = aiohttp.ClientTimeout(WAIT_SECONDS), aiohttp.TCPConnector(ssl=trust)
        async with aiohttp.ClientSession(timeout=timeout, connector=connector) as session:
            losses = await _check_health(session, url)
            for loss in losses:
                loss.report()
            healthy = not losses
            # Neither depends on the other, so a host learns of both at once.
            for check in (_check_manifests(session, url), _check_socket(session, url, key)):
                try:
                    await check
                except Ailment as ailment:
                    ailment.report()
                    healthy = False
            return healthy
    except Ailment as ailment:
        ailment.report()
        return False


def read_address(typed: str) -> URL:
    """With `http` or `https`, and without what was pasted along."""
    typed = typed.strip()
    with suppress(ValueError):
        url = URL(typed if "://" in typed else f"//{typed}")
        guess = "http" if url.explicit_port not in (None, 443) or _is_loopback(url) else "https"
        scheme = {"": guess, "ws": "http", "wss": "https"}.get(url.scheme, url.scheme)
        path = url.path.rstrip("/")
        path = next((path.removesuffix(ending) for ending in _PASTED_ENDINGS if path.endswith(ending)), path)
        if url.host and " " not in url.host and scheme in ("http", "https"):
            return URL.build(scheme=scheme, host=url.host, port=url.explicit_port, path=path)
    raise Ailment("address")


def _is_loopback(url: URL) -> bool:
    with suppress(ValueError):
        return ipaddress.ip_address(url.host or "").is_loopback
    return f".{url.host}".endswith(".localhost")


def check_mixed_content(url: URL, game: URL | None) -> None:
    if url.scheme == "http" and not _is_loopback(url):
        if game is None:
            Ailment("mixed_content").report("note")
        elif game.scheme == "https":
            raise Ailment("mixed_content")


async def _check_port(url: URL, trust: ssl.SSLContext) -> None:
    host, port = url.raw_host or "", url.port
    try:
        found = await asyncio.wait_for(asyncio.to_thread(socket.getaddrinfo, host, port), WAIT_SECONDS)
    except (OSError, UnicodeError):
        raise Ailment("name", host=host) from None
    say("doctor.ok.name", host=host, addresses=", ".join(sorted({str(entry[4][0]) for entry in found})))
    try:
        _, writer = await asyncio.wait_for(asyncio.open_connection(host, port), WAIT_SECONDS)
    except OSError as error:
        # A name with several addresses fails with one plain OSError for all of them.
        refused = isinstance(error, ConnectionRefusedError) or error.errno is None
        raise Ailment(
            "port_closed" if refused and type(error) is not TimeoutError else "port_silent", port=port
        ) from None
    say("doctor.ok.port", port=port)
    try:
        if url.scheme == "https":
            await asyncio.wait_for(writer.start_tls(trust, server_hostname=host), WAIT_SECONDS)
            say("doctor.ok.tls")
    except ssl.SSLCertVerificationError as error:
        fault = _CERTIFICATE_FAULTS.get(error.verify_code, "certificate_issuer")
        raise Ailment(fault, host=host, why=error.verify_message) from None
    except OSError as error:
        raise Ailment("no_certificate" if "ALERT" in str(error) else "no_tls", host=host, port=port) from None
    finally:
        writer.close()


async def _get(session: aiohttp.ClientSession, url: URL) -> tuple[aiohttp.ClientResponse, bytes]:
    try:
        async with session.get(url, allow_redirects=False) as response:
            return response, await response.read()
    except (aiohttp.ClientError, TimeoutError):
        raise Ailment("no_http", url=url) from None


def _object_in(text: bytes | str) -> dict[str, Any]:
    with suppress(msgspec.DecodeError, UnicodeError):
        return msgspec.json.decode(text, type=dict[str, Any])
    return {}


async def _check_health(session: aiohttp.ClientSession, url: URL) -> list[Ailment]:
    """Returns what is wrong with a store that works all the same."""
    response, body = await _get(session, url / "healthz")
    health, status = _object_in(body), response.status
    if "protocol" not in health:
        if 300 <= status < 400:
            raise Ailment("redirect", target=response.headers.get("Location", "").removesuffix("/healthz"))
        if status == 400 and url.scheme == "http" and b"https" in body.lower():
            raise Ailment("wants_tls")
        by_status = {401: "login", 403: "login", 502: "no_upstream", 503: "no_upstream", 504: "no_upstream"}
        raise Ailment(by_status.get(status, "other_program"), status=status)
    trouble = [Ailment(cause if cause in _STORE_CAUSES else "store") for cause in health.get("trouble", ())]
    if status != 200:
        raise Ailment("draining") if health.get("status") == "draining" else [*trouble, Ailment("store")][0]
    if health["protocol"] != PROTOCOL:
        raise Ailment("protocol", theirs=health["protocol"], ours=PROTOCOL)
    if response.headers.getall("Access-Control-Allow-Origin", []) != ["*"]:
        raise Ailment("cors")
    if not trouble:
        say("doctor.ok.health", version=health.get("version"))
    return trouble


async def _check_manifests(session: aiohttp.ClientSession, url: URL) -> None:
    for kind in ("module", "system"):
        manifest, expected = url / f"foundry/{kind}.json", url / f"foundry/{kind}.zip"
        download = _object_in((await _get(session, manifest))[1]).get("download")
        if not isinstance(download, str):
            raise Ailment("download", url=manifest)
        if download not in (str(expected), expected.human_repr()):
            raise Ailment("public_url", download=download, url=url)
        if not (await _get(session, expected))[1].startswith(b"PK"):
            raise Ailment("download", url=expected)
    say("doctor.ok.manifests")


async def _check_socket(session: aiohttp.ClientSession, url: URL, key: str | None) -> None:
    # Without a key, a hello that names no protocol of ours draws an answer and counts as no guess.
    hello = {"type": "hello", "protocol": PROTOCOL, "key": key} if key else {"type": "hello", "protocol": 0}
    try:
        async with asyncio.timeout(WAIT_SECONDS), session.ws_connect(url / "ws", max_msg_size=0) as connection:
            await connection.send_json(hello)
            message = await connection.receive()
    except aiohttp.WSServerHandshakeError as error:
        raise Ailment("upgrade", status=error.status) from None
    except (aiohttp.ClientError, TimeoutError):
        raise Ailment("socket_silent") from None
    frame = _object_in(message.data) if message.type is aiohttp.WSMsgType.TEXT else {}
    if frame.get("type") not in ("welcome", "error"):
        raise Ailment("socket_silent")
    say("doctor.ok.socket")
    if frame["type"] == "welcome":
        say("doctor.ok.key", name=frame.get("settings", {}).get("name"), role=frame.get("role"))
    elif key:
        raise Ailment("key" if frame.get("code") == "unauthorized" else "hello", why=frame.get("message"))
