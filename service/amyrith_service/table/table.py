"""A table in memory with its connections: joining, commands, and the heartbeat that repairs what was missed."""

import asyncio
import logging
import time
from collections import Counter
from collections.abc import AsyncIterator

from amyrith_protocol.frames import Hello

from .. import limits, rulesets
from ..rules import Refusal
from ..store import LEASE_SECONDS, Store, StoredTable, StoreError
from .errors import error_frame
from .history import read_event, read_log
from .incoming import Command
from .lease import Lease
from .order import order_of
from .record import encode
from .replica import Replica
from .seat import KEY_REFUSED, Seat

log = logging.getLogger(__name__)


class Table:
    def __init__(self, id: str, store: Store, stored: StoredTable, rate_limit: int, outcomes: Counter[str]) -> None:
        self.replica = Replica(id, store, stored)
        self.used = self._spent = time.monotonic()
        self._store = store
        self._outcomes = outcomes
        self._rate = rate_limit
        self._allowance = float(rate_limit * limits.BURST_SECONDS)
        self._lease = Lease(self._events_after)
        self._epoch = stored.head.epoch
        self._keys_version: int | None = None
        self._beating = asyncio.Lock()

    async def join(self, seat: Seat, hello: Hello) -> None:
        replica = self.replica
        async with replica.lock:
            most = limits.CONNECTIONS if seat.reader.role == "gm" else limits.PLAYER_CONNECTIONS
            if len(replica.seats) >= most:
                raise Refusal("limit", "too_many_connections", most=most)
            await replica.catch_up()
            gap = hello.since is not None and not await self._can_resume(hello, hello.since)
            game = replica.game
            welcome = {
                "type": "welcome",
                "table": replica.id,
                "ruleset": rulesets.name_of(game.state.ruleset),
                "role": seat.reader.role,
                "user": seat.reader.user,
                "epoch": game.head.epoch,
                "seq": game.head.seq,
                "gap": gap,
                "commands": list(game.commands),
            }
            seat.send(encode(welcome | game.views.snapshot(seat.reader)))
            if hello.since is not None and not gap and hello.since < game.head.seq:
                seat.replay(self._events_after(seat, hello.since))
            seat.joined = game.head.seq
            replica.seats.append(seat)
            # The key may have been revoked since it was checked.
            self._keys_version = None

    async def _can_resume(self, hello: Hello, since: int) -> bool:
        replica = self.replica
        head = replica.game.head
        if hello.epoch not in (None, head.epoch) or not head.seq - limits.EVENTS_KEPT <= since <= head.seq:
            return False
        if since < replica.trimmed:
            return False
        if hello.seen is None or hello.seen.seq <= max(replica.trimmed, head.seq - limits.EVENTS_KEPT):
            return True
        seen = await read_event(self._store, replica.id, hello.seen.seq)
        return seen is not None and seen.id == hello.seen.id

    def _events_after(self, seat: Seat, after: int) -> AsyncIterator[bytes]:
        """Up to the head as it is now: later events reach the seat as they happen."""
        game = self.replica.game
        records = read_log(self._store, self.replica.id, after, game.head.seq)
        return (game.recall(record).frame(seat.reader) async for record in records)

    def leave(self, seat: Seat) -> None:
        seat.stop()
        self.used = time.monotonic()
        self._lease.leave(seat)
        if seat in self.replica.seats:
            self.replica.seats.remove(seat)

    def acknowledge(self, seat: Seat, seq: int) -> None:
        self._lease.confirm(seat, min(seq, self.replica.game.head.seq))

    async def submit(self, seat: Seat, command: Command) -> None:
        """Run a command and answer it, whatever happens."""
        replica = self.replica
        try:
            try:
                if self._rate:
                    self._spend(by_player=seat.reader.role != "gm" or command.as_ is not None)
                order = order_of(command, seat.reader)
                async with replica.lock:
                    if seat.closed:
                        return
                    await replica.execute(order, seat)
                self._outcomes["ok"] += 1
            except Refusal as refusal:
                self.refuse(seat, refusal, command.id)
            except StoreError:
                self.refuse(seat, Refusal("unavailable", "unavailable"), command.id)
        except Exception:
            log.exception("A command failed", extra={"table": replica.id, "command": command.name})
            self._outcomes["fault"] += 1
            # Not `unavailable`: the outcome is known, and sending it again would fail again.
            seat.send(error_frame(Refusal("invalid", "internal"), replica.game.state.words, command.id))

    def refuse(self, seat: Seat, refusal: Refusal, id: str | None) -> None:
        seat.send(error_frame(refusal, self.replica.game.state.words, id))
        self._outcomes[refusal.code] += 1

    def _spend(self, *, by_player: bool) -> None:
        now = time.monotonic()
        self._allowance = min(self._rate * limits.BURST_SECONDS, self._allowance + (now - self._spent) * self._rate)
        self._spent = now
        # At least one command's worth, or players would take each as it comes.
        reserve = max(1, self._rate * limits.BURST_SECONDS * (1 - limits.PLAYERS_SHARE)) if by_player else 0
        if self._allowance < 1 + reserve:
            raise Refusal("rate_limited", "rate_limited", most=self._rate)
        self._allowance -= 1

    async def follow(self) -> None:
        async with self.replica.lock:
            await self.replica.catch_up()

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
        before = replica.game.head
        if before.epoch != self._epoch:
            self._epoch, lease.ack = before.epoch, None
        first = next((seat.joined for seat in self._writers()), None)
        pulse = await self._store.beat(replica.id, wants_lease=first is not None, ack=lease.ack, first=first)
        head = replica.game.head
        overtaken = pulse and head != before and pulse.head.epoch == head.epoch and pulse.head.seq <= head.seq
        if pulse is None or not (pulse.head == head or overtaken):
            await self.follow()
        if pulse is None:
            return
        if pulse.keys_version != self._keys_version:
            await self._drop_revoked(pulse.keys_version)
        lease.renewed = started
        lease.settle(self._writers(), ours=pulse.holds_lease, ack=pulse.ack)
        if replica.house_needs_keeping(int(time.time())):
            async with replica.lock:
                await replica.keep_house(int(time.time()))

    def _writers(self) -> list[Seat]:
        return [seat for seat in self.replica.seats if seat.writer and not seat.closed]

    async def _drop_revoked(self, version: int) -> None:
        seats = list(self.replica.seats)
        keys = await self._store.keys(self.replica.id) if seats else {}
        for seat in seats:
            if seat.key_id not in keys:
                seat.close(KEY_REFUSED, "the key was revoked")
        if seats == self.replica.seats:
            self._keys_version = version
