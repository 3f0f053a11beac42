"""A table in memory with its connections: joining, commands, and the heartbeat that repairs what was missed."""

import asyncio
import logging
import time
from collections import Counter
from contextlib import nullcontext

from amyrith_protocol.frames import VERSION, Command, Hello, Welcome

from ... import limits, rulesets
from ...rules import Refusal
from ...store import LEASE_SECONDS, StoreError
from ..commands.request import request_of
from ..history import read_event, read_log
from ..past import Past
from ..record import Reader, encode
from ..views.errors import error_frame
from .connection import KEY_REFUSED, Connection, Frames
from .lease import Lease
from .replica import Replica

log = logging.getLogger(__name__)

_NO_QUEUE = nullcontext()


class Table:
    def __init__(self, replica: Replica, outcomes: Counter[str]) -> None:
        self.replica = replica
        self.used = time.monotonic()
        self._store = replica.store
        self._outcomes = outcomes
        self._lease = Lease(self._events_after)
        self._epoch = replica.engine.head.epoch
        self._keys_version: int | None = None
        self._beating = asyncio.Lock()
        # Each replay holds a copy of the table. The GM's never waits for a player's.
        self._replaying = {"gm": asyncio.Lock(), "player": asyncio.Lock()}

    async def join(self, connection: Connection, hello: Hello) -> None:
        replica = self.replica
        async with replica.lock:
            most = limits.CONNECTIONS if connection.reader.role == "gm" else limits.PLAYER_CONNECTIONS
            if len(replica.connections) >= most:
                raise Refusal("limit", "too_many_connections", most=most)
            if len(replica.connections) >= most * limits.CROWDED and connection.reader.role != "gm":
                own = sum(other.reader == connection.reader for other in replica.connections)
                if own >= most * limits.ONE_PLAYERS_PART:
                    raise Refusal("limit", "too_many_own_connections", n=own)
            await replica.catch_up()
            gap = hello.since is not None and not await self._can_resume(hello, hello.since)
            engine = replica.engine
            connection.send(await replica.share.compute("welcome", self._welcome, connection.reader, gap))
            if hello.since is not None and not gap and hello.since < engine.head.seq:
                connection.replay(self._events_after(connection, hello.since))
            connection.joined = engine.head.seq
            if connection.reader.role != "gm":
                same = (other.turn for other in replica.connections if other.reader == connection.reader)
                connection.turn = next(same, None) or asyncio.Lock()
            replica.connections.append(connection)
            # The key may have been revoked since it was checked.
            self._keys_version = None

    def _welcome(self, reader: Reader, gap: bool) -> bytes:
        engine = self.replica.engine
        snapshot = engine.views.snapshot(reader)
        welcome = Welcome.model_construct(
            **{name: getattr(snapshot, name) for name in snapshot.model_fields_set - {"seq"}},
            version=VERSION,
            table=self.replica.id,
            ruleset=rulesets.name_of(engine.state.ruleset),
            role=reader.role,
            user=reader.user,
            epoch=engine.head.epoch,
            seq=engine.head.seq,
            gap=gap,
            commands=list(engine.commands),
        )
        return encode(welcome)

    async def _can_resume(self, hello: Hello, since: int) -> bool:
        replica = self.replica
        head = replica.engine.head
        if hello.epoch not in (None, head.epoch) or not head.seq - limits.EVENTS_KEPT <= since <= head.seq:
            return False
        if since < replica.trimmed:
            return False
        if hello.seen is None or hello.seen.seq <= max(replica.trimmed, head.seq - limits.EVENTS_KEPT):
            return True
        seen = await read_event(self._store, replica.id, hello.seen.seq)
        return seen is not None and seen.id == hello.seen.id

    def _events_after(self, connection: Connection, after: int) -> Frames:
        """Up to the head as it is now: later events reach the connection as they happen."""
        return self._retell(self.replica.past(), connection.reader, after)

    async def _retell(self, past: Past, reader: Reader, after: int) -> Frames:
        async with self._replaying[reader.role]:
            async for frames in past.retell(after, read_log(self._store, self.replica.id, after, past.seq)):
                yield await past.work(frames.frame, reader)

    def leave(self, connection: Connection) -> None:
        connection.stop()
        self.used = time.monotonic()
        self._lease.leave(connection)
        if connection in self.replica.connections:
            self.replica.connections.remove(connection)

    def acknowledge(self, connection: Connection, seq: int) -> None:
        self._lease.confirm(connection, min(seq, self.replica.engine.head.seq))

    async def submit(self, connection: Connection, command: Command) -> None:
        """Run a command and answer it, whatever happens."""
        replica = self.replica
        try:
            try:
                replica.pace.spend(command.as_ if connection.reader.role == "gm" else connection.reader.user or "")
                request = request_of(command, connection.reader)
                async with connection.turn or _NO_QUEUE, replica.lock:
                    if connection.closed:
                        return
                    await replica.execute(request, connection)
                self._outcomes["ok"] += 1
            except Refusal as refusal:
                self.refuse(connection, refusal, command.id)
            except StoreError:
                self.refuse(connection, Refusal("unavailable", "unavailable"), command.id)
        except Exception:
            log.exception("A command failed", extra={"table": replica.id, "command": command.name})
            self._outcomes["fault"] += 1
            # Not `unavailable`: the outcome is known, and sending it again would fail again.
            connection.send(error_frame(Refusal("invalid", "internal"), replica.engine.state.words, command.id))

    def refuse(self, connection: Connection, refusal: Refusal, id: str | None) -> None:
        connection.send(error_frame(refusal, self.replica.engine.state.words, id))
        self._outcomes[refusal.code] += 1
        # Whoever raised it may still hold it, and that cycle would keep their copies of the table in memory.
        refusal.__traceback__ = None

    async def follow(self) -> None:
        async with self.replica.lock:
            await self.replica.share.run(self.replica.catch_up)

    async def beat(self) -> None:
        """Stay known to the store, and act on what has changed there: events, keys, the lease."""
        async with self._beating:
            started = time.monotonic()
            try:
                await self._beat(started)
            except StoreError:
                if time.monotonic() - self._lease.renewed > LEASE_SECONDS:
                    self._lease.withdraw()
                raise

    async def _beat(self, started: float) -> None:
        replica, lease = self.replica, self._lease
        before = replica.engine.head
        if before.epoch != self._epoch:
            self._epoch, lease.ack = before.epoch, None
        first = next((connection.joined for connection in self._writers()), None)
        heartbeat = await self._store.beat(replica.id, wants_lease=first is not None, ack=lease.ack, first=first)
        head = replica.engine.head
        overtaken = (
            heartbeat and head != before and heartbeat.head.epoch == head.epoch and heartbeat.head.seq <= head.seq
        )
        if heartbeat is None or not (heartbeat.head == head or overtaken):
            await self.follow()
        if heartbeat is None:
            return
        if heartbeat.keys_version != self._keys_version:
            await self._drop_revoked(heartbeat.keys_version)
        lease.renewed = started
        # A new holder's replay starts from the table as it is, and so not in the middle of an event.
        async with replica.lock if heartbeat.holds_lease and lease.holder is None else nullcontext():
            lease.settle(self._writers(), ours=heartbeat.holds_lease, ack=heartbeat.ack)
        if replica.housekeeping.is_due(int(time.time())):
            async with replica.lock:
                await replica.share.run(replica.keep_house, int(time.time()))

    def _writers(self) -> list[Connection]:
        return [connection for connection in self.replica.connections if connection.writer and not connection.closed]

    async def _drop_revoked(self, version: int) -> None:
        connections = list(self.replica.connections)
        keys = await self._store.keys(self.replica.id) if connections else {}
        for connection in connections:
            if connection.key_id not in keys:
                connection.close(KEY_REFUSED, "the key was revoked")
        if connections == self.replica.connections:
            self._keys_version = version
