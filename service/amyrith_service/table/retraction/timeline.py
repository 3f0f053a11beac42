"""The table's history as it is when some events count differently."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import Struct, json

from ... import limits
from ...proof.log import AddedThrow
from ...rules import Character, Entity, Refusal, Result
from ...rules.merge import merge
from ...rules.play import table_too_large
from ...rules.state import Edit, Key, Settings, key_of
from ...rules.step import Outcome
from ..changes import differences_of
from ..old_formats import upgraded_result
from ..record import AS_SENT, Version, encode
from ..state import TableState
from .logged import Logged

MOST_RUNS = 5000

Versions = Mapping[int, tuple[Version, int]]
"""By event: how it counts, and the retraction that said so."""


class Effect(Struct, frozen=True):
    """What one event does on one timeline."""

    edits: Mapping[Key, Edit] = {}
    # If it ran again; and whether its result is now another.
    outcome: Outcome | None = None
    revised: bool = False
    # Why it is dropped.
    refusal: Refusal | None = None
    # It had to run again, but today's rules no longer give what it stored.
    other_rules: bool = False
    added: Sequence[AddedThrow] = ()


class Timeline:
    """It follows the log event by event, and knows in which entities it differs from the logged table."""

    def __init__(self, state: TableState, versions: Versions) -> None:
        self.state = state.fork()
        self.versions = versions
        # With each entity's bytes, since this timeline holds a copy of its own.
        self._differing: dict[Key, int] = {}
        self._own_bytes = 0
        self._runs = 0

    def version_of(self, seq: int) -> Version:
        return self.versions[seq][0] if seq in self.versions else AS_SENT

    def follow(self, event: Logged) -> Effect:
        record, version = event.record, self.version_of(event.record.seq)
        lasting = {key: edit for key, edit in event.edits.items() if self.state.kinds[key[0]].lasting}
        if record.retraction or version.retracted:
            # A retraction has no effect of its own here: it is in `versions`, and counts from its event on.
            effect = Effect()
        elif version == AS_SENT and not self._reads_a_difference(event):
            effect = Effect({key: edit for key, edit in event.edits.items() if key not in lasting})
        else:
            effect = self._run_again(event, version)
        self.state.apply([*effect.edits.values(), *lasting.values()])
        for key in {*effect.edits, *event.edits}:
            self._own_bytes -= self._differing.pop(key, 0)
            if (entity := self.state.get(key)) != event.after(key):
                self._differing[key] = size = len(entity.stored()) if entity else 0
                self._own_bytes += size
        if self._own_bytes > 2 * limits.TABLE_BYTES:
            raise table_too_large()
        return effect

    def _reads_a_difference(self, event: Logged) -> bool:
        if event.record.revealed or not self._differing:
            return False
        if event.record.reads is None:
            return True
        reads = {*event.record.reads, *event.edits, (Settings.kind, "")}
        return any(key in reads or (key[0], None) in reads for key in self._differing)

    def _run_again(self, event: Logged, version: Version) -> Effect:
        """Today's rules run on the logged table and on this one. Where the two agree, what was stored stands."""
        self._runs += 1
        if self._runs > MOST_RUNS:
            raise Refusal("limit", "retract.too_far", field="seq")
        then, (now, added) = event.unchanged, event.run(self.state, version)
        if isinstance(then, Refusal):
            is_alike = isinstance(now, Refusal) and now.reason == then.reason and version == AS_SENT
            edits, other_rules = self._edits(event, {}, {})
            return Effect(edits, other_rules=other_rules or not is_alike)
        if isinstance(now, Refusal):
            return Effect(refusal=now, other_rules=not _gives_stored(event, then))
        edits, other_rules = self._edits(event, _by_key(then), _by_key(now))
        revised = encode(now.result) != encode(then.result)
        other_rules |= revised and not _says_stored(event, then.result)
        return Effect(edits, now, revised, other_rules=other_rules, added=added)

    def _edits(self, event: Logged, then: Mapping[Key, Edit], now: Mapping[Key, Edit]) -> tuple[dict[Key, Edit], bool]:
        edits, other_rules = {}, False
        for key in dict.fromkeys((*now, *then, *event.edits)):
            # Today's rules may keep track of more than those that stored the event. That is not added afterwards.
            is_new = key in then and key not in event.edits and not _is_character(key)
            if is_new or self.state.kinds[key[0]].lasting:
                continue
            logged, before, stored = event.before.get(key), self.state.get(key), event.after(key)
            old, new = then.get(key, (logged, logged)), now.get(key, (before, before))
            after = new[1]
            if stored == old[1]:
                pass
            elif after == old[1]:
                after = stored
            elif same_change(old, new):
                after, clashed = rebased((logged, stored), before)
                other_rules |= clashed
            else:
                other_rules |= _is_character(key)
            if after != before:
                edits[key] = before, after
        return edits, other_rules


def same_change(one: Edit, other: Edit) -> bool:
    """Whether both end alike, or change the same values in the same way."""
    return one[1] == other[1] or _changes(one) == _changes(other)


def rebased(edit: Edit, onto: Entity | None) -> tuple[Entity | None, bool]:
    """That entity with the edit's changes, and whether it is a character in which the same values have changed."""
    before, after = edit
    if before == after:
        return onto, False
    if onto in (before, after):
        return after, False
    if before and after and onto:
        merged, clashes = merge(*(json.decode(encode(each)) for each in (before, after, onto)))
        if not clashes:
            return json.decode(encode(merged), type=type(onto)), False
    return after, _is_character(key_of(edit))


def _changes(edit: Edit) -> object:
    before, after = edit
    if before is None or after is None:
        return [] if before is after else [after]
    return [(each.path, each.old, each.new) for each in differences_of(before, after)]


def _by_key(outcome: Outcome) -> dict[Key, Edit]:
    return {key_of(edit): edit for edit in outcome.edits}


def _gives_stored(event: Logged, then: Outcome) -> bool:
    """Characters and the result are what people saw. How the rules keep their books may change between releases."""
    today = _by_key(then)
    is_same = all(event.edits.get(key) == today.get(key) for key in {*event.edits, *today} if _is_character(key))
    return is_same and _says_stored(event, then.result)


def _is_character(key: Key) -> bool:
    return key[0] == Character.kind


def _says_stored(event: Logged, result: Result) -> bool:
    return _agree(upgraded_result(event.record), json.decode(encode(result)))


def _agree(then: Any, now: Any) -> bool:
    """A field that only one release has is no disagreement."""
    if isinstance(then, dict) and isinstance(now, dict):
        return all(_agree(then[name], now[name]) for name in then.keys() & now.keys())
    if isinstance(then, list) and isinstance(now, list):
        return len(then) == len(now) and all(map(_agree, then, now))
    return bool(then == now)
