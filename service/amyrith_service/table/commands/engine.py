"""The part of a table that needs no I/O: from a checked command to an event that is ready to commit."""

import random
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

from msgspec import Raw, Struct

from amyrith_protocol import Event

from ... import limits
from ...cards import Deck
from ...cards.html import render
from ...proof.seeds import Seeds, faces, throwaway_faces
from ...rules import Args, Commands, CommandSpec, Refusal, Result
from ...rules.dice import Dice
from ...ruleset import Ruleset
from ...store import FORMAT, Head
from ..record import Record, encode, target_in, verbatim
from ..state import SEEDS_KEY, Edit, TableState, change_of, item_key, key_of
from ..views.event import EventFrames
from ..views.redaction import Redactor
from ..views.snapshot import Views
from ..views.variants import Narrator
from . import builtin
from .declaring import TablePlay
from .request import Request

Writes = Sequence[tuple[str, bytes | None]]


class Draft(Struct, frozen=True):
    """An event that has not been committed. Nobody may hear of it yet."""

    record: Record
    edits: list[Edit]
    writes: Writes
    seeds: Seeds | None = None
    next_command: tuple[str, dict[str, Any]] | None = None


@cache
def commands_of(ruleset: Ruleset) -> dict[str, CommandSpec]:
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

    def run(self, request: Request, spec: CommandSpec, args: Args, history: Any, now: int) -> Draft | bytes:
        """A draft, or the frame of a transient answer. The engine itself stays as it is."""
        state, command = self.state, request.command
        play = TablePlay(state, self._dice(request, spec), self.head.seq + 1, request.actor, command.visibility)
        play.views, play.reader, play.history, play.now = self.views, request.reader, history, now
        play.tip = f"{random.getrandbits(64):016x}"
        result = play.perform(spec, args)
        if play.dice.left_over:
            raise Refusal("invalid", "left_over_dice", field="dice", left=play.dice.left_over)
        if spec.query:
            return self._transient(request, play, result, preview=True)

        edits = play.edits()
        writes = _writes_of(edits, play.seeds)
        growth = sum([len(data or b"") - self._sizes.get(key, 0) for key, data in writes])
        if growth > 0 and self.size + growth > limits.TABLE_BYTES:
            raise Refusal("limit", "table_too_large", most=limits.TABLE_BYTES >> 20)
        variants = play.variants or Narrator(play, state, self._deck, play.tip).tell(result)
        if not (writes or play.dice.throws or variants[0].cards or play.retraction):
            return self._transient(request, play, result, preview=False)
        record = Record(
            format=FORMAT,
            seq=play.seq,
            id=command.id,
            at=now,
            tip=play.tip,
            previous=self.head.tip,
            name=command.name,
            args=Raw(request.args_json),
            digest=request.digest,
            variants=variants,
            changes=tuple([change_of(edit, data) for edit, (_, data) in zip(edits, writes, strict=False)]),
            throws=tuple(play.dice.throws),
            actor=request.actor,
            author=command.author or request.actor or request.reader.user,
            visibility=play.visibility,
            asked_visibility=None if command.visibility == play.visibility else command.visibility,
            undoes=play.undoes,
            retraction=play.retraction,
            correctable=target_in(command.args) is not None,
            revealed=state.seeds if play.seeds else None,
            commitment=play.seeds.commitment() if play.seeds else None,
        )
        return Draft(record, edits, writes, play.seeds, play.next_command)

    def draft_of(self, record: Record, seeds: Seeds | None) -> Draft:
        """The next event, which another node has committed."""
        edits = self.state.edits_of(record.changes)
        return Draft(record, edits, _writes_of(edits, seeds), seeds)

    def accept(self, draft: Draft) -> EventFrames:
        """Move on to an event that is in the store."""
        record = draft.record
        frames = EventFrames(record, draft.edits, self.state, self.views)
        self.head = Head(self.head.epoch, record.seq, record.tip)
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
        seeds, seq, digest = self.state.seeds, self.head.seq + 1, request.digest
        return Dice(faces(seeds.open, seq, digest, sides), faces(seeds.secret, seq, digest, sides), entered)

    def _transient(self, request: Request, play: TablePlay, result: Result, *, preview: bool) -> bytes:
        event = play.reply or self._reply(request, play, result, preview=preview)
        event.seq, event.id, event.name, event.transient = self.head.seq, request.command.id, request.command.name, True
        event.result, event.cards, event.characters = event.result or {}, [], event.characters
        return encode(event)

    def _reply(self, request: Request, play: TablePlay, result: Result, *, preview: bool) -> Event:
        event = Event(seq=0)
        told: Result | None = result
        if request.actor is not None:
            told = None if play.concealed else Redactor(request.actor, play.named.get).tell(result)
        if told is not None:
            event.result = verbatim(encode(told))
            if preview and (card := self._deck.draw(told, self.state.words)):
                event.preview = render(card, self.state.words)
        return event


def _writes_of(edits: Sequence[Edit], seeds: Seeds | None) -> Writes:
    """One for each edit, in their order, and then the seeds."""
    writes = [(item_key(*key_of(edit)), None if edit[1] is None else encode(edit[1])) for edit in edits]
    return [*writes, (SEEDS_KEY, encode(seeds))] if seeds else writes
