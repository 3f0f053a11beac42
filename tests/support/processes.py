"""Real Redis servers and real service processes on loopback."""

import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import time
import urllib.error
import urllib.request
from contextlib import suppress
from pathlib import Path

import psutil

ADMIN_KEY = "admin-key-of-the-tests"
START_SECONDS = 60
_direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
_given_out = set()


def free_port():
    """Below the range from which the system numbers outgoing connections, so that it is still free after a restart."""
    # Parallel workers share the range out, so that none takes the port of a server that another has just killed.
    workers = int(os.environ.get("PYTEST_XDIST_WORKER_COUNT", "1"))
    worker = int(os.environ.get("PYTEST_XDIST_WORKER", "gw0").removeprefix("gw")) % workers
    while True:
        port = secrets.choice(range(10_000 + worker, 22_000, workers))
        with socket.socket() as probe:
            try:
                probe.bind(("127.0.0.1", port))
            except OSError:
                continue
        if port not in _given_out:
            _given_out.add(port)
            return port


def program(name):
    path = shutil.which(name)
    assert path, f"{name} is not on PATH; `python scripts/test.py` installs it"
    return path


class Process:
    """A server that can be killed and started again on the same port and data."""

    def __init__(self, folder):
        self.folder = Path(folder)
        self.folder.mkdir(parents=True, exist_ok=True)
        self.port = free_port()
        self.process = None

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        if self.process and self.process.poll() is None:
            # Redis rewrites its log in a child, which would go on writing into a folder that is being removed.
            with suppress(psutil.NoSuchProcess):
                server = psutil.Process(self.process.pid)
                server.suspend()
                for child in server.children():
                    child.kill()
        self.kill()

    @property
    def output(self):
        return (self.folder / f"{self.port}.log").read_text("utf-8")

    def spawn(self, command, env=None):
        with (self.folder / f"{self.port}.log").open("a") as log:
            self.process = subprocess.Popen(command, stdout=log, stderr=log, cwd=self.folder, env=env)
        deadline = time.monotonic() + START_SECONDS
        while not self.is_ready():
            if self.process.poll() is not None or time.monotonic() > deadline:
                self.kill()
                raise AssertionError(f"{command[0]} did not start:\n{self.output}")
            time.sleep(0.03)
        return self

    def kill(self):
        """kill -9"""
        if self.process:
            self.process.kill()
            self.process.wait()

    def terminate(self):
        self.process.terminate()
        return self.process.wait(30)


class RedisServer(Process):
    def __init__(self, folder, *options):
        super().__init__(folder)
        self.options = options
        self.url = f"redis://127.0.0.1:{self.port}"

    def start(self):
        basics = ["--port", str(self.port), "--bind", "127.0.0.1", "--save", "", "--appendonly", "yes"]
        return self.spawn([program("redis-server"), *basics, *self.options])

    def is_ready(self):
        try:
            with socket.create_connection(("127.0.0.1", self.port), 1) as connection:
                connection.sendall(b"PING\r\n")
                return connection.recv(64).startswith((b"+PONG", b"-NOAUTH"))
        except OSError:
            return False


class Service(Process):
    """`amyrith serve`, on SQLite in `folder` or on Redis. Keywords become AMYRITH_ variables."""

    command = (sys.executable, "-m", "amyrith_service")

    def __init__(self, folder, redis_url=None, **settings):
        super().__init__(folder)
        self.url = f"http://127.0.0.1:{self.port}"
        self.socket_url = f"ws://127.0.0.1:{self.port}/ws"
        defaults = {"admin_key": ADMIN_KEY, "rate_limit": 0, "data_dir": self.folder / "data", "redis_url": redis_url}
        self.env = {name: value for name, value in os.environ.items() if not name.startswith("AMYRITH_")}
        self.env |= {"LC_ALL": "C.UTF-8"}
        self.env |= {f"AMYRITH_{name.upper()}": str(v) for name, v in (defaults | settings).items() if v is not None}

    def start(self):
        return self.spawn([*self.command, "serve", "--port", str(self.port)], self.env)

    def is_ready(self):
        try:
            return self.http("GET", "/healthz")[0] == 200
        except OSError:
            return False

    def cli(self, *args):
        """Run another `amyrith` command on the same store."""
        return subprocess.run(
            [*self.command, *map(str, args)], env=self.env, capture_output=True, text=True, timeout=120
        )

    def http(self, method, path, body=None, key=None, headers=None):
        """The status, and the body as JSON where it is JSON."""
        data = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
        headers = (headers or {}) | ({"Authorization": f"Bearer {key}"} if key else {})
        try:
            response = _direct.open(urllib.request.Request(self.url + path, data, headers, method=method), timeout=30)
        except urllib.error.HTTPError as error:
            response = error
        with response:
            content = response.read()
            return response.status, json.loads(content) if "json" in response.headers.get_content_type() else content

    def create_table(self, **body):
        status, made = self.http("POST", "/api/tables", {"name": "Test", **body}, ADMIN_KEY)
        assert status == 201, made
        return TableKeys(self, made["table"], made["key"])


class FixedDiceService(Service):
    """For tests in a browser: it rolls the same in every run."""

    # Without `-P`, the files beside the script would hide modules of the same name.
    command = (sys.executable, "-P", str(Path(__file__).with_name("fixed_dice.py")))


class TableKeys:
    def __init__(self, service, id, key):
        self.service, self.id, self.key = service, id, key

    def api(self, method, path="", body=None, key=None):
        return self.service.http(method, f"/api/tables/{self.id}{path}", body, key or self.key)

    def player_key(self, user):
        return self.api("POST", "/keys", {"role": "player", "user": user})[1]["key"]

    def code(self, **body):
        """A pairing code; the GM's unless `role` and `user` say otherwise."""
        return self.api("POST", "/codes", body)[1]["code"]
