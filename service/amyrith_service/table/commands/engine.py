"""The part of a table that needs no I/O: from a checked command to an event that is ready to commit."""

import random
from collections.abc import Callable, Generator, Mapping, Sequence
from functools import cache
from operator import itemgetter
from typing import Any

from msgspec import Raw, Struct
from msgspec.structs import astuple, replace

from amyrith_protocol import Event

from ... import limits
from ...cards import Deck
from ...cards.html import render
from ...proof.seeds import Seeds, throwaway_faces
from ...rules import Command, Commands, CommandSpec, Refusal, Result
from ...rules.dice import Dice
from ...rules.model import Later
from ...rules.play import Read, table_too_large
from ...rules.rounds import StepBack
from ...rules.state import Edit, key_of
from ...rules.step import Outcome, step
from ...ruleset import Ruleset
from ...store import FORMAT, Head
from ..changes import change_of
from ..lockstep import Stages, finish
from ..old_formats import is_retired
from ..packing import pack_item
from ..past import Past, Work
from ..record import Record, encode, pack, target_in, verbatim
from ..retraction.commands import step_back
from ..state import SEEDS_KEY, TableState, item_key
from ..views.event import EventFrames
from ..views.redaction import Redactor
from ..views.snapshot import Views
from ..views.variants import Narrator, visibility_of
from . import builtin
from .declaring import Call, Happening, TableSpec
from .request import Request, authorise

Job = Generator[None, None, bytes]
"""A long query, which returns its answer's frame."""
Writes = Sequence[tuple[str, bytes | None]]


class Draft(Struct, frozen=True):
    """An event that has not been committed. Nobody may hear of it yet."""

    record: Record
    edits: Sequence[Edit]
    writes: Writes
    seeds: Seeds | None = None
    next_command: tuple[str, dict[str, Any]] | None = None
    # Of the state, in bytes.
    growth: int = 0
    # The record and the writes as the store gets them.
    packed_record: bytes = b""
    packed_writes: Writes = ()

    @property
    def written(self) -> int:
        return sum([len(data) for _, data in self.writes if data])


Answer = Draft | Job | bytes
"""Bytes are the frame of an answer that makes no event."""


class Deferred(Struct, frozen=True):
    """A checked command that needs the store's log, and so `Engine.run_deferred`."""

    command: Command
    back: StepBack | None = None


@cache
def commands_of(ruleset: Ruleset) -> Commands:
    return Commands(ruleset.commands, builtin.commands)


@cache
def _deck_of(ruleset: Ruleset) -> Deck:
    return Deck(ruleset.deck, builtin.deck)


class Engine:
    def __init__(self, ruleset: Ruleset, head: Head, stored: Mapping[str, bytes]) -> None:
        self.head = head
        self.state = TableState(ruleset, stored)
        self.views = Views(self.state)
        self.commands = commands_of(ruleset)
        self._deck = _deck_of(ruleset)
        self._sizes = {key: len(data) for key, data in stored.items()}
        self.size = sum(self._sizes.values())
        # What an earlier format stored and this one does not goes with the next commit.
        self._retired: Writes = [(key, None) for key in stored if is_retired(key)]

    def run(self, request: Request, now: int, *, brief: bool = False) -> Stages[Answer | Deferred]:
        """Check the command, run its rules, and draft its event. The engine itself stays as it is."""
        spec, args = authorise(request, self.commands, self.state)
        command = Command(spec, args, self.head.seq + 1, request.actor, request.command.visibility, brief=brief)
        if isinstance(spec, TableSpec):
            return Deferred(command)
        try:
            return (yield from self._play(request, command, now))
        except StepBack as wanted:
            return Deferred(command, wanted)

    async def run_deferred(
        self, request: Request, deferred: Deferred, past: Callable[[], Past], work: Work, now: int
    ) -> Answer:
        (command, back), tip = astuple(deferred), _new_tip()
        if entered := request.command.dice:
            raise Refusal("invalid", "left_over_dice", field="dice", left=len(entered))
        readers = request.reader, request.cut_for
        call = Call(self.state, self.views, self.commands, past, work, *readers, command.seq, now, tip)
        answer = await (step_back(call, command, back) if back else command.spec.handler(call, command.args))
        if answer is None:
            return await work(finish, self._play(request, replace(command, may_step_back=False), now))
        if isinstance(answer, Happening):
            return await work(finish, self._draft(request, answer, now, tip))
        return await work(self._transient, request, answer)

    def _play(self, request: Request, command: Command, now: int) -> Stages[Answer]:
        dice = self._dice(request, command.spec)
        outcome = step(self.state, command, dice)
        if dice.left_over:
            raise Refusal("invalid", "left_over_dice", field="dice", left=dice.left_over)
        if isinstance(outcome.result, Later):
            return self._job(request, outcome, outcome.result)
        if command.spec.query:
            return self._transient(request, self._reply(request, outcome, preview=True))
        return (yield from self._draft(request, Happening(outcome), now, _new_tip()))

    def _job(self, request: Request, outcome: Outcome, later: Later) -> Job:
        outcome.result = yield from later.work
        return self._transient(request, self._reply(request, outcome, preview=True))

    def _draft(self, request: Request, happening: Happening, now: int, tip: str) -> Stages[Draft | bytes]:
        state, command, outcome, seeds = self.state, request.command, happening.outcome, happening.seeds
        edits, visibility = outcome.edits, visibility_of(outcome)
        writes, growth = _writes_of(edits, seeds), 0
        for key, data in writes:
            growth += len(data or b"") - self._sizes.get(key, 0)
        if growth > 0 and self.size + growth > _most_bytes(growth, by_gm=request.actor is None):
            raise table_too_large()
        changes = tuple(map(change_of, edits, map(itemgetter(1), writes)))
        yield
        variants = happening.variants or Narrator(outcome, state, self._deck, tip).tell()
        if not (writes or outcome.throws or variants[0].cards or happening.retraction):
            return self._transient(request, self._reply(request, outcome, preview=False))
        record = Record(
            format=FORMAT,
            seq=self.head.seq + 1,
            id=command.id,
            at=now,
            tip=tip,
            previous=self.head.tip,
            name=command.name,
            args=Raw(request.args_json),
            digest=request.digest,
            dice_digest=state.seeds.salted(request.digest) if outcome.throws else None,
            variants=variants,
            changes=changes,
            throws=tuple(outcome.throws),
            actor=request.actor,
            author=command.author or request.actor or request.reader.user,
            visibility=visibility,
            asked_visibility=None if command.visibility == visibility else command.visibility,
            reads=_reads_besides(outcome.reads, edits),
            intention=outcome.intention,
            retraction=happening.retraction,
            correctable=target_in(command.args) is not None,
            revealed=state.seeds if seeds else None,
            commitment=seeds.commitment() if seeds else None,
        )
        writes = [*writes, *self._retired] if self._retired else writes
        yield
        items = [(key, data and pack_item(data)) for key, data in writes]
        return Draft(record, edits, writes, seeds, outcome.next_command, growth, pack(record), items)

    def draft_of(self, record: Record, seeds: Seeds | None) -> Draft:
        """The next event, which another node has committed."""
        edits = self.state.edits_of(record.changes)
        return Draft(record, edits, _writes_of(edits, seeds), seeds)

    def accept(self, draft: Draft) -> EventFrames:
        """Move on to an event that is in the store."""
        record = draft.record
        frames = EventFrames(record, draft.edits, self.state, self.views)
        self.head, self._retired = Head(self.head.epoch, record.seq, record.tip), ()
        for key, data in draft.writes:
            self.size -= self._sizes.pop(key, 0)
            if data is not None:
                self.size += len(data)
                self._sizes[key] = len(data)
        if draft.seeds:
            self.state.seeds = draft.seeds
        return frames

    def _dice(self, request: Request, spec: CommandSpec) -> Dice:
        sides, entered = self.state.ruleset.sides, request.command.dice or ()
        if spec.query:
            return Dice(throwaway_faces(sides), throwaway_faces(sides), entered)
        faces, seq, digest = self.state.seeds.faces, self.head.seq + 1, request.digest
        return Dice(faces(seq, digest, sides, secret=False), faces(seq, digest, sides, secret=True), entered)

    def _transient(self, request: Request, event: Event) -> bytes:
        event.seq, event.id, event.name, event.transient = self.head.seq, request.command.id, request.command.name, True
        event.result, event.cards, event.characters = event.result or {}, [], event.characters
        return encode(event)

    def _reply(self, request: Request, outcome: Outcome, *, preview: bool) -> Event:
        event = Event(seq=0)
        told: Result | None = outcome.result
        if request.actor is not None:
            redactor = Redactor(request.actor, outcome.named.get, self.views.secrets.links)
            told = None if outcome.concealed else redactor.tell(outcome.result)
        if told is not None:
            event.result = verbatim(encode(told))
            if preview and (card := self._deck.draw(told, self.state.words)):
                event.preview = render(card, self.state.words)
        return event


def _new_tip() -> str:
    return f"{random.getrandbits(64):016x}"


def _most_bytes(growth: int, *, by_gm: bool) -> float:
    """How large the state may get by an event that adds so much."""
    if growth > limits.LARGE_EVENT_BYTES:
        return limits.TABLE_BYTES * (1 if by_gm else limits.PLAYERS_PART)
    return limits.TABLE_BYTES + limits.TABLE_RESERVE_BYTES * (2 if by_gm else 1)


def _reads_besides(reads: set[Read], edits: Sequence[Edit]) -> tuple[Read, ...]:
    unchanged = reads.difference(map(key_of, edits))
    return tuple([read for read in unchanged if read[1] is None or (read[0], None) not in reads])


def _writes_of(edits: Sequence[Edit], seeds: Seeds | None) -> Writes:
    """One for each edit, in their order, and then the seeds."""
    writes = [(item_key(*key_of(edit)), edit[1].stored() if edit[1] else None) for edit in edits]
    return [*writes, (SEEDS_KEY, encode(seeds))] if seeds else writes
