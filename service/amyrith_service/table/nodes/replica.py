"""A command's path on a node, from the request to its answer."""

import time
from collections.abc import Awaitable
from contextlib import suppress
from functools import partial

from ... import limits
from ...rules import Refusal
from ...rules.play import NotBrief
from ...store import STORED, Commit, Store, StoredTable, StoreError
from ..commands.engine import Deferred, Draft
from ..commands.request import Request, own_request
from ..history import read_event
from ..share import Share
from ..views.errors import error_frame
from .connection import Connection
from .follower import Follower
from .housekeeping import Housekeeping
from .jobs import Jobs
from .pace import Pace
from .room import Room

PRUNE_SECONDS = 60


class Replica(Follower):
    """A copy of a table that also runs commands. Only `lock`'s holder may call the coroutines."""

    def __init__(
        self, id: str, store: Store, stored: StoredTable, share: Share | None = None, rate: int = 0, quota: int = 0
    ) -> None:
        super().__init__(id, store, stored, share or Share())
        self.jobs = Jobs(self.share)
        self.pace = Pace(rate)
        self.housekeeping = Housekeeping(self, PRUNE_SECONDS)
        self.room = Room(self, self.housekeeping, quota)

    def execute(self, request: Request, sender: Connection | None, *, limited: bool = True) -> Awaitable[None]:
        """Answer the sender with an event, or raise. Only the service's own small events may be not `limited`."""
        now = int(time.time())
        # No coroutine of its own: every level costs each command again at each of its waits.
        run = self._reveal_and_run if self.housekeeping.seeds_are_due(now) else self._run
        return run(request, sender, now, limited=limited)

    async def _reveal_and_run(self, request: Request, sender: Connection | None, now: int, *, limited: bool) -> None:
        await self.keep_house(now)
        await self._run(request, sender, now, limited=limited)

    async def keep_house(self, now: int) -> None:
        if reveal := await self.housekeeping.due_reveal(now):
            await self._run(reveal, None, now)
        await self.housekeeping.prune(now)

    async def _run(self, request: Request, sender: Connection | None, now: int, *, limited: bool = False) -> None:
        name, share = request.command.name, self.share
        is_large = len(request.args_json) > limits.HEAVY_BYTES or self.engine.size > limits.HEAVY_TABLE_BYTES
        if is_large and name in self.engine.commands:
            share.expect_heavy(name)
        while True:
            engine, head = self.engine, self.engine.head
            try:
                # Check the sender's rights and the arguments, run the rules, and word the result for each audience.
                stages = engine.run(request, now, brief=not share.is_heavy(name))
                outcome = await share.compute_stages(name, stages)
                if isinstance(outcome, Deferred):
                    outcome = await engine.run_deferred(request, outcome, self.past, partial(share.compute, name), now)
                # Commit, and only then tell every connection its part.
                if isinstance(outcome, Draft) and await self._commit(outcome, now, limited=limited) == STORED:
                    await self.announce(outcome, sender)
                    if outcome.next_command:
                        await self._follow_up(own_request(f"{outcome.record.tip}:then", *outcome.next_command), now)
                    return
            except NotBrief:
                # The rules are pure, so they can start again in a thread.
                share.expect_heavy(name)
                continue
            except Refusal:
                if await self._answer_retry(request, sender):
                    return
                if self.engine.head == head:
                    raise
                continue
            # Nothing was stored. Before any other answer: is this a retry, and was our copy current?
            if await self._answer_retry(request, sender):
                return
            if self.engine.head != head or isinstance(outcome, Draft):
                continue
            if sender is not None and isinstance(outcome, bytes):
                sender.send(outcome)
            elif sender is not None and not isinstance(outcome, bytes):
                self.jobs.start(outcome, sender, partial(error_frame, words=engine.state.words, id=request.command.id))
            return

    def _commit(self, draft: Draft, now: int, *, limited: bool) -> Awaitable[int]:
        record = draft.record
        commit = Commit(self.id, self.engine.head, record.tip, record.id, draft.packed_record, draft.packed_writes)
        return self.room.commit(draft, commit, now) if limited else self.store.commit(commit)

    async def _follow_up(self, request: Request, now: int) -> None:
        # The sender has its answer, and must not get a second one.
        with suppress(Refusal, StoreError):
            await self._run(request, None, now)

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
            sender.send(await self.share.compute("past", partial(frames.frame, sender.reader, answer=True)))
        return True
