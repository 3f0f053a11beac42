"""Going back through the log to where a retraction must start."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from msgspec import json

from amyrith_protocol.frames import MarkState

from ... import limits
from ...proof.log import AddedThrow
from ...proof.seeds import Seeds
from ...rules import Refusal
from ..past import Past
from ..record import AS_SENT, RETRACTED, Record, Version

STRUCK: tuple[MarkState, ...] = ("retracted", "undone", "dropped")


class Stretch:
    """What must be known of the events from `seq` on before they are followed. `read` leaves `past` before them.

    It starts earlier if a retraction in it reached further back, since that one's event is part of the history.
    """

    asked: Record
    subject: Record
    """The event that is to count differently: the one asked for, or the one that it retracted."""

    def __init__(self, past: Past, seq: int) -> None:
        self.newest = past.seq
        self.marks: dict[int, MarkState | None] = {}
        self.added: defaultdict[int, list[AddedThrow]] = defaultdict(list)
        self.undos: set[int] = set()
        """Retractions by another name than `retract`."""
        self._past, self._seq, self._subject = past, seq, seq
        # These three run from the newest event to the oldest.
        self._versions: list[tuple[int, int, Version]] = []
        self._seeds: list[tuple[int, Seeds]] = [(past.seq + 1, past.state.seeds)]
        self._answers: list[tuple[int, str, dict[str, Any]]] = []

    async def read(self) -> "Stretch":
        past, start = self._past, self._seq
        if start > self.newest:
            raise Refusal("not_found", "no_event", field="seq")
        while past.seq >= start:
            reached = past.seq
            if self.newest - start < limits.EVENTS_KEPT:
                async for record in past.back_to(start - 1):
                    self._note(record)
                    start = min(start, record.retraction.event if record.retraction else start)
            if past.seq == reached:
                raise Refusal("limit", "retract.too_far", field="seq")
        return self

    def _note(self, record: Record) -> None:
        if record.seq == self._seq:
            self.asked = record
        if record.seq == self._subject:
            self.subject, self._subject = record, record.retraction.event if record.retraction else record.seq
        if retraction := record.retraction:
            self._versions.append((record.seq, retraction.event, retraction.after))
            self.marks = {mark.seq: mark.state for mark in retraction.marks} | self.marks
            for throw in reversed(retraction.added):
                self.added[throw.event].insert(0, throw)
            if record.name != "retract":
                self.undos.add(record.seq)
        elif record.revealed:
            self._seeds.append((record.seq, record.revealed))
        elif b'"pending"' in bytes(record.args):
            # A prompt's id starts with the number of the event that opened it.
            opened_by = str(json.decode(record.args).get("pending")).partition("-")[0]
            self._answers.append((record.seq, opened_by, hit_in(record)))

    def versions(self) -> dict[int, tuple[Version, int]]:
        versions: dict[int, tuple[Version, int]] = {}
        subjects: dict[int, int] = {}
        for seq, event, version in reversed(self._versions):
            if event in subjects:
                # Format 2 retracted an undo like any event, which made the undone one count again.
                event, version = subjects[event], AS_SENT if version.retracted else RETRACTED
            subjects[seq], versions[event] = event, (version, seq)
        return versions

    def seeds_of(self, seq: int) -> Seeds:
        return next(seeds for upto, seeds in reversed(self._seeds) if seq < upto)

    def thread(self) -> Iterator[tuple[int, dict[str, Any]]]:
        """The subject and the events that answered its prompts, each with `hit_in` it."""
        seqs = {str(self.subject.seq)}
        yield self.subject.seq, hit_in(self.subject)
        for seq, opened_by, hit in reversed(self._answers):
            if opened_by in seqs:
                seqs.add(str(seq))
                yield seq, hit


def hit_in(record: Record) -> dict[str, Any]:
    """The `amount` that the event's hit dealt and the `defense` against it, if it had them."""
    result, found = json.decode(record.variants[0].result), {}
    for hit in (result, *result.get("targets", ())):
        if isinstance(hit, dict) and isinstance(damage := hit.get("damage"), dict) and "amount" in damage:
            found["amount"] = damage["amount"]
    if kind := result.get("defense_kind"):
        found["defense"] = {"kind": kind} if result.get("defense") else "none"
    return found


async def ending_of(past: Past, combat: str, number: int) -> tuple[int, Version]:
    """The event that ended that round, and how it must count for the combat to stand in that round again."""
    marks: dict[int, MarkState | None] = {}
    async for record in past.newest_first(max(past.seq - limits.EVENTS_KEPT, 0), past.seq):
        if record.retraction:
            marks = {mark.seq: mark.state for mark in record.retraction.marks} | marks
        elif record.name.startswith("combat.") and marks.get(record.seq) not in STRUCK:
            result = json.decode(record.variants[0].result)
            if result.get("combat") == combat and number in result.get("ended", ()):
                return record.seq, RETRACTED if number == min(result["ended"]) else Version(round=number)
    raise Refusal("limit", "retract.too_far")
