"""Our service under load: real keys, a writer that holds the lease and confirms, and a fight that never ends."""

import itertools
import json
import os
import re
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager

import msgspec

from tests.support.processes import RedisServer, Service

from .load import SEATS, Table, saturate, wait_until_seated
from .sockets import BenchError, Link

EVENT = re.compile(rb'"type":"event","seq":(\d+)')
PLAYERS = ("anna", "ben", "cleo", "dirk")
HIDDEN = 9
SHEET = {
    "level": 3,
    "attributes": {"aus": 3, "gew": 5, "koer": 3, "fin": 2, "int": 2, "wah": 3, "cha": 2, "bil": 2},
    "skills": {"Athletik": 2, "Schwerter": 3, "Wurfwaffen": 1, "Schleichen": 2, "Belastbarkeit": 1},
    "armor": [{"name": "Kettenhemd", "kind": "worn", "physical": 3, "thermal": 1, "class": "medium", "encumbrance": 1}],
    "weapons": [{"name": "Langschwert", "skill": "Schwerter", "damage": "Kör+2"}],
}
CHECKS = ("Gewandtheit(Athletik-1)", "Gew(Schleichen)", "Gewandtheit(Wurfwaffen+2)")


def character_id(number):
    """As long as an actor's in Foundry."""
    return f"Actor.{number:016d}"


def owner_of(number):
    """The seat that plays a character: the players have one each, and the GM has the rest."""
    return number + 1 if number < len(PLAYERS) else 0


def introductions(characters):
    for number in range(characters):
        owners = PLAYERS[number : number + 1]
        who = {"id": character_id(number), "name": f"Figur {number}", "owners": owners, "hidden": number == HIDDEN}
        yield 0, "character.put", who | SHEET


def hit(number, **more):
    return owner_of(number), "damage", {"target": character_id(number), "amount": 7, **more}


def healing(number):
    return owner_of(number), "heal", {"target": character_id(number), "amount": 8}


def fight():
    """Rounds of five checks, two hits (one bleeds), the round's end and two healings, which undo the harm."""
    combat = {"combat": "Combat.0000000000000001", "characters": [character_id(number) for number in range(10)]}
    yield 0, "combat.round", combat | {"round": 1}
    checks = (
        (owner_of(number % 10), "check", {"character": character_id(number % 10), "check": CHECKS[number % 3]})
        for number in itertools.count()
    )
    for round in itertools.count(1):
        bleeding, bruised = round % 10, (round + 3) % 10
        end = 0, "combat.round", combat | {"round": round + 1, "from": round}
        for other in (hit(bleeding, effects={"bleeding": 2}), hit(bruised), end, healing(bleeding), healing(bruised)):
            yield next(checks)
            yield other


class Event(msgspec.Struct):
    name: str
    cards: list[msgspec.Raw]
    characters: dict[str, msgspec.Raw]
    transient: bool = False


read_event = msgspec.json.Decoder(Event).decode


def did_its_work(event):
    """A check shows its dice on a card; all else has a card and changes a character."""
    if event.transient or not event.cards:
        return False
    return b'"faces":[' in bytes(event.cards[0]) if event.name == "check" else bool(event.characters)


class Seat(Link):
    """Fails the run on an error, a gap, or an event out of order."""

    def __init__(self, table, key, *, is_gm=False, writer=False):
        self.table, self.is_gm, self.writer = table, is_gm, writer
        self.hello = {"type": "hello", "protocol": 1, "key": key, "writer": writer}
        self.seq = self.epoch = None
        self.on_welcome = None

    def join(self, network):
        return self.connect(network, self.table.keys.service.port, "/ws")

    def opened(self):
        resume = {} if self.seq is None else {"since": self.seq, "epoch": self.epoch}
        if seen := self.table.ids.get(self.seq):
            resume["seen"] = {"seq": self.seq, "id": seen}
        self.send(json.dumps(self.hello | resume).encode())

    def received(self, payload):
        if not (numbered := EVENT.search(payload)):
            self._control(json.loads(payload))
            return
        table = self.table
        seq = int(numbered[1])
        if self.writer:
            # The most that the module sends: it confirms several events at once only when it has fallen behind.
            self.send(b'{"type":"ack","seq":%d}' % seq)
            if seq <= self.seq and b'"transient"' not in payload:
                return
        if seq != self.seq + 1:
            raise BenchError(f"event {seq} followed {self.seq}: {payload[:300]!r}")
        self.seq = seq
        table.tally["bytes out"] += len(payload)
        if self.is_gm:
            event = read_event(payload)
            table.tally[event.name if did_its_work(event) else "idle"] += 1
        if seq == table.seq:
            table.arrived()

    def _control(self, frame):
        if frame["type"] == "welcome" and not frame["gap"]:
            self.epoch = frame["epoch"]
            self.seq = frame["seq"] if self.seq is None else self.seq
            self.seated = not self.writer
            if self.on_welcome:
                self.on_welcome()
        elif frame["type"] == "lease":
            self.seated = frame["held"]
        else:
            raise BenchError(f"the service answered {str(frame)[:300]}")


class OurTable(Table):
    def __init__(self, service, tally, script):
        super().__init__()
        self.keys, self.tally, self.script = service.create_table(), tally, script
        self.seq, self.ids = 0, {}
        self.seats = [Seat(self, self.keys.key, is_gm=True, writer=True)]
        self.seats += [Seat(self, self.keys.player_key(user)) for user in PLAYERS]

    def send_command(self):
        sender, name, args = next(self.script)
        self.seq += 1
        id = self.ids[self.seq] = os.urandom(8).hex()
        self.ids.pop(self.seq - 10, None)
        frame = msgspec.json.encode({"type": "command", "id": id, "name": name, "args": args})
        self.tally["commands"] += 1
        self.tally["bytes in"] += len(frame)
        self.seats[sender if sender < len(self.seats) else 0].send(frame)


class Ours:
    """`store` is "redis" (append-only file, fsync every second) or "sqlite". `python` may have another release."""

    def __init__(self, store, *redis_options, python=sys.executable, **settings):
        self.store, self.redis_options, self.python = store, redis_options, python
        # Limits high enough never to refuse, but their sums are done.
        self.settings = {"rate_limit": 100_000, "table_quota_mb": 10_000} | settings
        self.tally = Counter()

    @contextmanager
    def running(self, folder):
        with ExitStack() as stack:
            self.redis = None
            if self.store == "redis":
                self.redis = stack.enter_context(RedisServer(folder, "--appendfsync", "everysec", *self.redis_options))
            self.service = Service(folder, self.redis and self.redis.url, **self.settings)
            self.service.command = (self.python, *Service.command[1:])
            stack.enter_context(self.service)
            pids = {"server": self.service.process.pid}
            yield pids | ({"redis": self.redis.process.pid} if self.redis else {})
            if "Traceback" in self.service.output:
                raise BenchError(self.service.output)

    def seat(self, network, count, characters=10):
        """Tables with their characters, and nothing more in their scripts."""
        with ThreadPoolExecutor(4) as pool:
            made = [pool.submit(OurTable, self.service, self.tally, introductions(characters)) for _ in range(count)]
            while not made[-1].done():
                network.pump(0.01)
            tables = [table.result() for table in made]
        for start in range(0, count, 200):
            batch = tables[start : start + 200]
            for seat in (seat for table in batch for seat in table.seats):
                seat.join(network)
            wait_until_seated(network, batch)
            saturate(network, batch, each=characters)
        return tables

    def open_tables(self, network, count):
        tables = self.seat(network, count)
        for table in tables:
            table.script = fight()
        # Out of step with each other, so that any moment has the whole mix.
        for offset in range(10):
            if tables[offset::10]:
                saturate(network, tables[offset::10], each=1 + offset)
        self.tally.clear()
        return tables

    def check(self):
        tally = self.tally
        worked = sum(tally[name] for name in ("check", "damage", "heal", "combat.round"))
        if worked != tally["commands"]:
            raise BenchError(f"not every command did its work: {dict(tally)}")

    @property
    def frame_sizes(self):
        """The mean bytes of a command and of an event."""
        commands = self.tally["commands"]
        return self.tally["bytes in"] // commands, self.tally["bytes out"] // (commands * SEATS)
