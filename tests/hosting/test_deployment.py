"""The parts of docker-compose.yml as plain processes, with the files' own settings. No image is built."""

import json
import os
import re
import socket
import ssl
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import aiohttp
import pytest
import yaml

from tests.hosting.command_line import amyrith
from tests.hosting.redis_groups import ask, wait_for
from tests.support.party import PARTY
from tests.support.processes import Process, RedisServer, Service, free_port, program

ROOT = Path(__file__).parents[2]
COMPOSE = yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]
DOCKERFILE = (ROOT / "Dockerfile").read_text().replace("\\\n", "")


class ComposeRedis(RedisServer):
    def start(self):
        name, *arguments = COMPOSE["redis"]["command"]
        return self.spawn([program(name), *arguments, "--port", str(self.port), "--bind", "127.0.0.1"])


class Caddy(Process):
    """The real Caddyfile, behind global options that keep it on loopback with a certificate of its own making."""

    def start(self):
        options = ["admin off", "local_certs", "skip_install_trust", "auto_https disable_redirects"]
        options += ["default_bind 127.0.0.1", f"http_port {free_port()}", "servers {", "protocols h1 h2", "}"]
        lines = ["{", *options, "}", f"import {ROOT / 'deploy' / 'Caddyfile'}", ""]
        (self.folder / "Caddyfile").write_text("\n".join(lines))
        self.authority = self.folder / "caddy/pki/authorities/local/root.crt"
        env = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(self.folder)) | self.variables
        return self.spawn([program("caddy"), "run", "--config", "Caddyfile"], env)

    def is_ready(self):
        try:
            with socket.create_connection(("127.0.0.1", self.port), 1) as plain:
                self.trust = ssl.create_default_context(cafile=self.authority)
                self.trust.wrap_socket(plain, server_hostname="localhost").close()
        except OSError:
            return False
        return True


def environment_of(name, **given):
    values = COMPOSE[name]["environment"].items()
    return {key: re.sub(r"\$\{(\w+)[^}]*\}", lambda found: given.get(found[1], ""), value) for key, value in values}


@pytest.fixture(scope="module")
def stack(tmp_path_factory):
    folder = tmp_path_factory.mktemp("stack")
    redis, caddy, service = ComposeRedis(folder / "redis"), Caddy(folder / "caddy"), Service(folder, rate_limit=None)
    domain = f"localhost:{caddy.port}"
    service.env |= environment_of("service", AMYRITH_DOMAIN=domain) | {"AMYRITH_REDIS_URL": redis.url}
    caddy.variables = environment_of("caddy", AMYRITH_DOMAIN=domain) | {"AMYRITH_UPSTREAM": f"127.0.0.1:{service.port}"}
    with redis, service, caddy:
        yield SimpleNamespace(redis=redis, service=service, caddy=caddy, url=f"https://{domain}")


@pytest.fixture
async def web(stack):
    async with aiohttp.ClientSession(stack.url, connector=aiohttp.TCPConnector(ssl=stack.caddy.trust)) as session:
        yield session


async def test_invited_gm_plays_over_wss(stack, web):
    assert json.loads((await amyrith("tables", "list", "--json", on=stack.service)).stdout) == {"tables": []}
    invitation = json.loads((await amyrith("tables", "invite", "--json", on=stack.service)).stdout)["invitation"]
    made = await web.post("/api/tables", json={"name": "Runde"}, headers={"Authorization": f"Bearer {invitation}"})
    key = (await made.json())["key"]
    async with web.ws_connect("/ws") as gm:
        await gm.send_json({"type": "hello", "protocol": 1, "key": key})
        await gm.send_json({"type": "command", "id": "c", "name": "character.put", "args": PARTY[0]})
        assert [(await gm.receive_json())["seq"] for _ in range(2)] == [0, 1]
    manifest = await (await web.get("/foundry/module.json")).json()
    assert manifest["download"] == f"{stack.url}/foundry/module.zip"

    checked = await amyrith("doctor", stack.url, AMYRITH_KEY=key, SSL_CERT_FILE=str(stack.caddy.authority))
    assert (checked.exit_code, checked.stdout.count("ok  ")) == (0, 7), checked.stdout
    assert "not trusted" in (await amyrith("doctor", stack.url)).stdout
    assert "Write https://" in (await amyrith("doctor", stack.url.replace("https", "http"))).stdout


async def test_guesser_cannot_hide_behind_a_forwarded_address(stack, web):
    answers = []
    for number in range(25):
        claim = {"X-Forwarded-For": f"192.0.2.{number}"}
        answers.append((await web.post("/api/pair", json={"code": "wrong"}, headers=claim)).status)
    assert 429 in answers


def test_redis_keeps_everything_and_the_log_is_json_without_warnings(stack):
    assert ask(stack.redis, "CONFIG", "GET", "appendfsync") == ["appendfsync", "always"]
    entries = [json.loads(line) for line in stack.service.output.splitlines()]
    assert entries[0]["message"] == "Started"
    assert {entry["level"] for entry in entries} == {"info"}


def test_health_check_of_the_image_follows_the_store(stack):
    _, *arguments = json.loads(re.search(r"^HEALTHCHECK .* CMD (.*)$", DOCKERFILE, re.MULTILINE)[1])

    def check():
        env = os.environ | {"AMYRITH_PORT": str(stack.service.port)}
        return subprocess.run([sys.executable, *arguments], env=env, capture_output=True).returncode

    assert check() == 0
    stack.redis.kill()
    assert check() == 1
    stack.redis.start()
    wait_for(stack.service.is_ready)


def test_image_is_not_root_and_gets_every_file_that_it_copies():
    assert re.findall(r"^USER (\d+)", DOCKERFILE, re.MULTILINE) == ["10001"]
    copied = {name for line in re.findall(r"^COPY ([^-].*) \S+$", DOCKERFILE, re.MULTILINE) for name in line.split()}
    assert copied == set(re.findall(r"^!(.*)$", (ROOT / ".dockerignore").read_text(), re.MULTILINE))
    assert all((ROOT / name).exists() for name in copied)


def test_only_caddy_is_open_to_the_world_and_it_finds_the_service():
    assert [name for name, part in COMPOSE.items() if "ports" in part] == ["caddy"]
    assert "redis:/data" in COMPOSE["redis"]["volumes"]
    adapt = [program("caddy"), "adapt", "--config", ROOT / "deploy" / "Caddyfile"]
    config = subprocess.run(adapt, env={"AMYRITH_DOMAIN": "dice.example.org"}, capture_output=True, text=True).stdout
    port = re.search(r"EXPOSE (\d+)", DOCKERFILE)[1]
    assert f'"dial":"service:{port}"' in config
