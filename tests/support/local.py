"""A table without store or sockets, for testing rules: the real pipeline, run in step."""

import json
import uuid
from collections.abc import Generator
from contextlib import suppress

from amyrith_service import rulesets
from amyrith_service.proof.seeds import Seeds
from amyrith_service.rules import Refusal
from amyrith_service.rules.state import Settings
from amyrith_service.store import Head
from amyrith_service.table.commands.engine import Deferred, Engine
from amyrith_service.table.commands.request import own_request, request_of
from amyrith_service.table.old_formats import upgraded_record
from amyrith_service.table.past import Past, at_once
from amyrith_service.table.record import GM, Reader, decode_record, encode, pack
from amyrith_service.table.state import SEEDS_KEY, first_items
from amyrith_service.web.reading import read_frame


class Refused(Exception):
    def __init__(self, refusal, message):
        super().__init__(f"{refusal.code}: {message}")
        self.code, self.reason, self.field, self.retry = refusal.code, refusal.reason, refusal.field, refusal.retry
        self.message = message


def finish(coroutine):
    """Run one that never really waits, inside an event loop or not."""
    try:
        while True:
            coroutine.send(None)
    except StopIteration as done:
        return done.value


class LocalTable:
    """`do` returns the event as the GM reads it, and raises `Refused`. The dice follow from `seed` and the commands."""

    def __init__(self, ruleset="amyrith", language="de", options=None, seed="seed"):
        self.ruleset = rulesets.load(ruleset)
        self.stored = first_items(Settings(name="Test", language=language, options=options or {}), 0)
        self.stored[SEEDS_KEY] = encode(Seeds(0, 0, f"open {seed}", f"secret {seed}"))
        self.engine = Engine(self.ruleset, Head("epoch", 0, ""), self.stored)
        self.log = []
        self.follows_up = True

    def do(self, command, /, args=None, *, dice=None, user=None, visibility="public", reader=GM, **more):
        """Arguments come as a dict, as keywords, or both; `user` acts as that player, `reader` holds the key."""
        frame = {"id": str(uuid.UUID(int=len(self.log))), "name": command, "args": {**(args or {}), **more}}
        frame |= {"dice": dice, "as": user, "visibility": visibility}
        try:
            return self._run(request_of(read_frame(json.dumps({"type": "command", **frame})), reader))
        except Refusal as refusal:
            raise Refused(refusal, self.engine.state.words.refusal(refusal)) from None

    def _run(self, request):
        outcome = finish(self.engine.run(request, 0))
        if isinstance(outcome, Deferred):
            outcome = finish(self.engine.run_deferred(request, outcome, self._past, at_once, 0))
        if isinstance(outcome, Generator):
            outcome = finish(outcome)
        if isinstance(outcome, bytes):
            return json.loads(outcome)
        self.log.append(decode_record(pack(outcome.record)))
        self.stored = {key: data for key, data in (self.stored | dict(outcome.writes)).items() if data}
        self._frames = self.engine.accept(outcome)
        event = json.loads(self._frames.frame(request.reader, answer=True))
        if outcome.next_command and self.follows_up:
            with suppress(Refusal):
                self._run(own_request(f"{outcome.record.tip}:then", *outcome.next_command))
        return event

    def _past(self):
        async def newest_first(after, upto):
            for record in reversed(self.log[after:upto]):
                yield upgraded_record(record)

        return Past(self.engine.state, self.engine.head, newest_first)

    def seen_by(self, user, seq=None):
        """An event (the newest by default) as that player's connection gets it."""
        frames = self._frames
        if seq is not None:
            past = self._past()
            finish(past.rewind(seq - 1))
            frames = past.step_forward(upgraded_record(self.log[seq - 1]))
        return json.loads(frames.frame(Reader("player", user)))

    def snapshot(self, user=None):
        """`characters`, `clocks`, `prompts`, `items` and `settings`, for the GM or a player."""
        return json.loads(encode(self.engine.views.snapshot(Reader("player", user) if user else GM)))

    def view(self, id, user=None):
        return self.snapshot(user)["characters"].get(id)

    @property
    def items(self):
        """The state in memory, by kind and id."""
        return {kind: dict(items) for kind, items in self.engine.state.items.items()}

    def reloaded_items(self):
        """The same, as it loads back from its stored form."""
        return Engine(self.ruleset, self.engine.head, self.stored).state.items
