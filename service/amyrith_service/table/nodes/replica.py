"""A command's path on a node, from the request to its answer."""

import asyncio
import time
from contextlib import suppress
from functools import partial

from ... import limits
from ...rules import Refusal
from ...store import OVER_QUOTA, STORED, Commit, Store, StoredTable, StoreError
from ..commands.engine import Draft, Writes
from ..commands.request import Request, authorise, own_request
from ..history import read_event
from ..record import pack, pack_item
from .connection import Connection
from .follower import Follower
from .housekeeping import Housekeeping
from .pace import Pace

PRUNE_SECONDS = 60

# A busy node then takes all tables' commands through one stage after the other, which suits the processor's caches.
_in_step_with_others = partial(asyncio.sleep, 0)


class Replica(Follower):
    """A copy of a table that also runs commands. Only `lock`'s holder may call the coroutines."""

    def __init__(self, id: str, store: Store, stored: StoredTable, rate_limit: int = 0, quota: int = 0) -> None:
        super().__init__(id, store, stored)
        self.quota = quota
        self.pace = Pace(rate_limit)
        self.housekeeping = Housekeeping(self, PRUNE_SECONDS)

    async def execute(self, request: Request, sender: Connection | None) -> None:
        """Answer the sender with an event, or raise."""
        now = int(time.time())
        if self.housekeeping.seeds_are_due(now):
            await self.keep_house(now)
        await self._run(request, sender, now)

    async def keep_house(self, now: int) -> None:
        if reveal := await self.housekeeping.due_reveal(now):
            await self._run(reveal, None, now)
        await self.housekeeping.prune(now)

    async def _run(self, request: Request, sender: Connection | None, now: int) -> None:
        name = request.command.name
        is_large = len(request.args_json) > limits.HEAVY_BYTES or self.engine.size > limits.HEAVY_TABLE_BYTES
        if is_large and name in self.engine.commands:
            self.share.expect_heavy(name)
        while True:
            engine, head = self.engine, self.engine.head
            outcome: Draft | bytes | Refusal
            try:
                # 1. Check the sender's rights and the arguments.
                spec, args = await self.share.step(name, authorise, request, engine.commands, engine.state)
                # 2. Run the rules, and 3. word the result for each audience.
                await _in_step_with_others()
                outcome = await engine.run(request, spec, args, self.past, partial(self.share.step, name), now)
                # 4. Commit, and only then 5. tell every connection its part.
                if isinstance(outcome, Draft) and await self._commit(outcome, now, limited=sender is not None):
                    await self.announce(outcome, sender)
                    return await self._follow_up(outcome, now)
            except Refusal as refusal:
                outcome = refusal
            # Nothing was stored. Before any other answer: is this a retry, and was our copy current?
            if await self._answer_retry(request, sender):
                return None
            if self.engine.head != head or isinstance(outcome, Draft):
                continue
            if isinstance(outcome, Refusal):
                raise outcome
            if sender is not None:
                sender.send(outcome)
            return None

    async def _commit(self, draft: Draft, now: int, *, limited: bool) -> bool:
        record, head = draft.record, self.engine.head
        part = 1 if record.actor is None else limits.PLAYERS_SHARE
        if limited and head.seq - self.trimmed >= limits.EVENTS_A_DAY * part:
            raise Refusal("limit", "too_many_events", most=int(limits.EVENTS_A_DAY * part))
        # Removing is the one way out for a table whose items alone are too large.
        removes = record.actor is None and draft.writes and all(data is None for _, data in draft.writes)
        quota = int(self.quota * part) if limited and not removes else 0
        await _in_step_with_others()
        commit = Commit(
            self.id, head, record.tip, record.id, *await self.share.step(record.name, _packed, draft), quota
        )
        while (answer := await self.store.commit(commit)) == OVER_QUOTA:
            if not await self.housekeeping.make_room(now, quota):
                raise Refusal("limit", "over_quota", most=self.quota >> 20)
        return answer == STORED

    async def _follow_up(self, draft: Draft, now: int) -> None:
        if draft.next_command:
            # The sender has its answer, and must not get a second one.
            with suppress(Refusal, StoreError):
                await self._run(own_request(f"{draft.record.tip}:then", *draft.next_command), None, now)

    async def _answer_retry(self, request: Request, sender: Connection | None) -> bool:
        known = self.engine.head.seq
        found = await self.catch_up(request, sender)
        if found is None:
            return False
        record = await read_event(self.store, self.id, found)
        if record is None or record.digest != request.digest:
            raise Refusal("id_reused", "id_reused", field="id")
        if sender is not None and found <= known:
            frames = await anext(self.past().recall(found - 1, found), None)
            if frames is None:
                raise Refusal("unavailable", "unavailable")
            sender.send(await self.share.step("past", partial(frames.frame, sender.reader, answer=True)))
        return True


def _packed(draft: Draft) -> tuple[bytes, Writes]:
    return pack(draft.record), [(key, data and pack_item(data)) for key, data in draft.writes]
