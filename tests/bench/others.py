"""The relay, boardgame.io and Colyseus, each spoken to in its own wire protocol by the same generator."""

import http.client
import itertools
import json
import os
import shutil
import socket
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from tests.support.processes import Process, program

from .load import SEATS, Table, wait_until_seated
from .sockets import BINARY, BenchError, Link

HERE = Path(__file__).parent


def install_peers():
    stamp, lock = HERE / "node_modules" / ".installed", (HERE / "package-lock.json").read_bytes()
    if not (stamp.exists() and stamp.read_bytes() == lock):
        npm = shutil.which("npm") or sys.exit("boardgame.io and Colyseus need Node.js 20 or newer, with npm.")
        subprocess.run([npm, "ci", "--ignore-scripts", "--no-audit", "--no-fund"], cwd=HERE, check=True)
        stamp.write_bytes(lock)


class Server(Process):
    def __init__(self, folder, runtime, script, *args):
        super().__init__(folder)
        self.command = [runtime, str(HERE / "peers" / script), str(self.port), *map(str, args)]

    def start(self):
        return self.spawn(self.command, os.environ | {"NODE_ENV": "production"})

    def is_ready(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

    def post(self, path, body):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=30)
        try:
            connection.request("POST", path, json.dumps(body).encode(), {"Content-Type": "application/json"})
            return json.load(connection.getresponse())
        finally:
            connection.close()


class PeerTable(Table):
    """The seats take turns, and so do the ten characters."""

    def __init__(self):
        super().__init__()
        self._numbers = itertools.count()

    def send_command(self):
        number = next(self._numbers)
        self.seats[number % SEATS].hit(f"c{number % 10}", number)


class Peer:
    @contextmanager
    def running(self, folder):
        with self.make_server(folder) as self.server:
            yield {"server": self.server.process.pid}

    def open_tables(self, network, count):
        tables = [PeerTable() for _ in range(count)]
        for number, table in enumerate(tables):
            table.seats = self.make_seats(network, table, number)
            wait_until_seated(network, [table])
        return tables

    def check(self):
        """A peer's seats count only the frames that carry a change, so an idle command stalls the run."""


class RelaySeat(Link):
    def __init__(self, table, command):
        self.table, self.command = table, command

    def opened(self):
        self.seated = True

    def hit(self, character, number):
        self.send(self.command)

    def received(self, payload):
        self.table.arrived()


class Relay(Peer):
    def __init__(self, command_bytes, event_bytes):
        self.command, self.event_bytes = b"x" * command_bytes, event_bytes

    def make_server(self, folder):
        return Server(folder, sys.executable, "relay.py", self.event_bytes)

    def make_seats(self, network, table, number):
        return [RelaySeat(table, self.command).connect(network, self.server.port, f"/{number}") for _ in range(SEATS)]


class BoardgameSeat(Link):
    """Socket.IO over a WebSocket from the start."""

    def __init__(self, table, match, player, credentials):
        self.table, self.match, self.player, self.credentials = table, match, player, credentials

    def emit(self, *event):
        self.send(b"42/bench," + json.dumps(event).encode())

    def hit(self, character, number):
        move = {"type": "hit", "args": [character], "playerID": self.player, "credentials": self.credentials}
        self.emit("update", {"type": "MAKE_MOVE", "payload": move}, number, self.match, self.player)

    def received(self, payload):
        if payload.startswith(b'42/bench,["patch"'):
            if b"/G/characters/" not in payload:
                raise BenchError(f"a move changed no character: {payload[:300]!r}")
            self.table.arrived()
        elif payload == b"2":
            self.send(b"3")
        elif payload.startswith(b"0"):
            self.send(b"40/bench,")
        elif payload.startswith(b"40/bench,"):
            self.emit("sync", self.match, self.player, self.credentials, SEATS)
        elif payload.startswith(b'42/bench,["sync"'):
            self.seated = True


class Boardgame(Peer):
    def make_server(self, folder):
        return Server(folder, program("node"), "boardgame.js")

    def make_seats(self, network, table, number):
        server, seats = self.server, []
        match = server.post("/games/bench/create", {"numPlayers": SEATS})["matchID"]
        for player in map(str, range(SEATS)):
            joined = server.post(f"/games/bench/{match}/join", {"playerID": player, "playerName": player})
            seat = BoardgameSeat(table, match, player, joined["playerCredentials"])
            seats.append(seat.connect(network, server.port, "/socket.io/?EIO=4&transport=websocket"))
        return seats


class ColyseusSeat(Link):
    JOIN, DATA, STATE, PATCH = 10, 13, 14, 15

    def __init__(self, table):
        self.table = table

    def hit(self, character, number):
        # Two MessagePack strings: the message's type and its content.
        self.send(b"%c\xa3hit%c%s" % (self.DATA, 0xA0 + len(character), character.encode()), BINARY)

    def received(self, payload):
        if payload[0] == self.PATCH:
            self.table.arrived()
        elif payload[0] == self.JOIN:
            self.send(bytes([self.JOIN]), BINARY)
        elif payload[0] == self.STATE:
            self.seated = True
        else:
            raise BenchError(f"Colyseus answered {payload[:300]!r}")


class Colyseus(Peer):
    def make_server(self, folder):
        return Server(folder, program("node"), "colyseus.js")

    def make_seats(self, network, table, number):
        server = self.server
        places = [server.post("/matchmake/create/bench", {})]
        room = places[0]["room"]
        places += [server.post(f"/matchmake/joinById/{room['roomId']}", {}) for _ in range(SEATS - 1)]
        path = f"/{room['processId']}/{room['roomId']}?sessionId="
        return [ColyseusSeat(table).connect(network, server.port, path + place["sessionId"]) for place in places]
