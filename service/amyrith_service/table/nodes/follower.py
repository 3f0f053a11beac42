"""This node's copy of a table, kept in step with the store's log."""

import asyncio
import logging
from functools import partial

import msgspec

from ... import limits, rulesets
from ...proof.seeds import Seeds
from ...rules import Refusal
from ...store import Store, StoredTable
from ..access.tables import load_table, new_epoch
from ..commands.engine import Draft, Engine
from ..commands.request import Request
from ..history import in_turns, read_backwards
from ..past import Past
from ..record import decode_record
from ..share import Share
from ..state import SEEDS_KEY
from .connection import KEY_REFUSED, START_AFRESH, Connection

log = logging.getLogger(__name__)


class Follower:
    """Only `lock`'s holder may call the coroutines. The copy is a cache: the store's head decides every commit."""

    def __init__(self, id: str, store: Store, stored: StoredTable, share: Share) -> None:
        self.id = id
        self.store = store
        self.lock = asyncio.Lock()
        self.share = share
        self.connections: list[Connection] = []
        self.exposed: Seeds | None = None
        """Seeds whose reveal the store has lost. The players have seen them, so they must roll nothing more."""
        self._adopt(stored)

    def _adopt(self, stored: StoredTable) -> None:
        self.engine = Engine(rulesets.load(stored.ruleset), stored.head, stored.items)
        self.trimmed = stored.trimmed

    def past(self) -> Past:
        read = partial(read_backwards, self.store, self.id)
        return Past(self.engine.state, self.engine.head, read, partial(self.share.compute, "past"))

    async def announce(self, draft: Draft, sender: Connection | None) -> None:
        kind = f"announce {draft.record.name}"
        if draft.written > limits.HEAVY_BYTES or len(self.connections) > limits.HEAVY_CONNECTIONS:
            self.share.expect_heavy(kind)
        try:
            if self.share.is_heavy(kind):
                await self._announce_in_steps(kind, draft, sender)
            else:
                await self.share.compute(kind, self._announce_at_once, draft, sender)
        except Exception:
            # The event is stored, so this is no failed command. Whoever reconnects gets a copy from the store.
            log.exception("An event could not be announced", extra={"table": self.id})
            self.engine.head = msgspec.structs.replace(self.engine.head, epoch="")
            self.close_connections(START_AFRESH, "reconnect")

    def _announce_at_once(self, draft: Draft, sender: Connection | None) -> None:
        frames = self.engine.accept(draft)
        for connection in self.connections:
            connection.send(frames.frame(connection.reader, answer=connection is sender))

    async def _announce_in_steps(self, kind: str, draft: Draft, sender: Connection | None) -> None:
        frames = await self.share.compute(kind, self.engine.accept, draft)
        waiting = self.connections[::-1]

        def some_frames() -> list[tuple[Connection, bytes]]:
            """Only so many that the bounds on unsent bytes can act before the next are made."""
            made, room = [], limits.UNREAD_BYTES
            while waiting and room > 0:
                connection = waiting.pop()
                made.append((connection, frame := frames.frame(connection.reader, answer=connection is sender)))
                room -= len(frame)
            return made

        while waiting:
            for connection, frame in await self.share.compute(kind, some_frames):
                connection.send(frame)

    async def catch_up(self, request: Request | None = None, sender: Connection | None = None) -> int | None:
        """Announce what is in the log and not yet here. Returns the seq of the request's id, if it has one."""
        while True:
            head = self.engine.head
            tail = await self.store.tail(self.id, head.seq, request.command.id if request else "")
            if tail is None:
                self.close_connections(KEY_REFUSED, "the table is gone")
                raise Refusal("unauthorized", "bad_key")
            if tail.head == head:
                return tail.found
            first = decode_record(tail.records[0]) if tail.records else None
            follows = first is not None and first.seq == head.seq + 1
            if tail.head.epoch != head.epoch or not (first and follows) or first.previous != head.tip:
                await self._start_afresh(lost=tail.head.epoch == head.epoch and (follows or first is None))
                if request is not None:
                    raise Refusal("unavailable", "unavailable")
                continue
            async for record in in_turns(tail.records):
                seeds = await self._stored_seeds() if record.revealed else None
                draft = await self.share.compute(record.name, self.engine.draft_of, record, seeds)
                await self.announce(draft, sender if request and record.digest == request.digest else None)
            if self.engine.head == tail.head:
                return tail.found

    async def _stored_seeds(self) -> Seeds:
        # Unrevealed seeds are never in the log.
        return msgspec.json.decode((await load_table(self.store, self.id)).items[SEEDS_KEY], type=Seeds)

    async def _start_afresh(self, *, lost: bool) -> None:
        if lost:
            log.error(
                "The store has lost events that were announced", extra={"table": self.id, "seq": self.engine.head.seq}
            )
            await self.store.renew_epoch(self.id, self.engine.head.epoch, new_epoch())
        seeds = self.engine.state.seeds
        self._adopt(await load_table(self.store, self.id))
        if self.engine.state.seeds != seeds and self.engine.state.seeds.after < seeds.after:
            self.exposed = self.engine.state.seeds
        self.close_connections(START_AFRESH, "start afresh")

    def close_connections(self, code: int, reason: str) -> None:
        for connection in self.connections:
            connection.close(code, reason)
