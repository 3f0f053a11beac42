"""Working out what a retraction would do: the log is followed twice, without it and with it."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from ...proof.log import AddedThrow
from ...rules import Commands, Refusal
from ...rules.clocks import Combat
from ...rules.rounds import ROUNDS_KEPT, EndedRound, round_id
from ...rules.state import Edit, Key
from ...rules.step import Outcome
from ..past import Past
from ..record import Mark, Record, Retraction, Version
from ..state import TableState
from .logged import Logged
from .marks import changed_mark, mark_of
from .stretch import Stretch
from .timeline import Effect, Timeline, rebased, same_change
from .titles import title_of, verdict_of


class Affected(Struct, frozen=True):
    """An event whose mark changes. `verdict` is how it comes out now, and `secret` if that is for the GM alone."""

    before: Mark | None
    after: Mark
    title: str
    verdict: str = ""
    secret: bool = False


class Plan:
    """`table` is the table as it is, and `version` how the stretch's subject is to count."""

    def __init__(
        self, table: TableState, commands: Commands, stretch: Stretch, version: Version, *, undo: bool
    ) -> None:
        self.table, self.stretch, self.version = table, stretch, version
        self.thread = [seq for seq, _ in stretch.thread()]
        self.affected: list[Affected] = []
        self.dependent = ""
        """The title of the last event that depends on the subject."""
        self.depends_besides_rounds = False
        """Whether any does that is not just a later report of the round."""
        self.refusal: Refusal | None = None
        """Why the subject cannot count as it is to."""
        self.hit: Outcome | None = None
        """The outcome with which the subject's thread now ends."""
        self.edits: list[Edit] = []
        self._commands = commands
        self._undos = stretch.undos | ({stretch.newest + 1} if undo else set())
        self._marks: list[Mark] = []
        self._added: list[AddedThrow] = []
        # By combat and round: who had something to tick at the place where that round no longer ends.
        self._reopened: dict[tuple[str, int], set[str]] = {}

    async def work_out(self, past: Past) -> "Plan":
        """`past` stands before the stretch."""
        versions, subject = self.stretch.versions(), self.stretch.subject.seq
        logged = await past.work(lambda: past.state)
        self._old = Timeline(logged, versions)
        self._new = Timeline(logged, versions | {subject: (self.version, self.stretch.newest + 1)})
        async for record in past.oldest_first():
            await past.work(self._follow, record, logged)
        self.edits = await past.work(lambda: [*self._differences(), *self._spared()])
        return self

    @property
    def retraction(self) -> Retraction:
        seq = self.stretch.subject.seq
        return Retraction(seq, self._old.version_of(seq), self.version, tuple(self._marks), tuple(self._added))

    def _follow(self, record: Record, logged: TableState) -> None:
        seq, is_subject = record.seq, record.seq == self.stretch.subject.seq
        event = Logged(record, logged, self._commands, self.stretch.seeds_of(seq), self.stretch.added.get(seq, ()))
        old, new = self._old.follow(event), self._new.follow(event)
        if is_subject or not self._is_same(old, new):
            if old.other_rules or new.other_rules or (is_subject and old.refusal and not self._was_struck(seq)):
                raise self._other_rules(record)
            self.dependent = "" if is_subject else title_of(record, self.table)
            self.depends_besides_rounds |= not is_subject and record.name != "combat.round"
            self._added += new.added
            self._note_reopened(old)
        if is_subject:
            self.refusal = new.refusal
        if seq in self.thread and new.outcome:
            self.hit = new.outcome
        before = mark_of(event, self._old, old, self._undos)
        if mark := changed_mark(seq, before, mark_of(event, self._new, new, self._undos)):
            self._marks.append(mark)
            if not (is_subject or record.retraction):
                self.affected.append(self._affected(event, before, mark, new))
        logged.apply(event.edits.values())

    def _was_struck(self, seq: int) -> bool:
        return self.stretch.marks.get(seq) is not None

    def _affected(self, event: Logged, before: Mark | None, after: Mark, effect: Effect) -> Affected:
        title = title_of(event.record, self.table)
        now = None if effect.refusal else effect.outcome or event.unchanged
        if not isinstance(now, Outcome):
            return Affected(before, after, title)
        return Affected(before, after, title, verdict_of(now.result, self.table), now.concealed)

    def _is_same(self, old: Effect, new: Effect) -> bool:
        if (old.refusal is None, old.revised) != (new.refusal is None, new.revised):
            return False
        if old.revised and old.outcome and new.outcome and old.outcome.result != new.outcome.result:
            return False
        keys = {*old.edits, *new.edits}
        return all(same_change(_edit(old, self._old, key), _edit(new, self._new, key)) for key in keys)

    def _differences(self) -> Iterator[Edit]:
        """What differs between the two timelines, carried over to the table. Nothing else of it changes."""
        old, new = self._old.state, self._new.state
        for kind, items in new.items.items():
            for id in {} if items is old.items[kind] else old.items[kind] | items:
                before = self.table.get((kind, id))
                after, clashed = rebased((old.get((kind, id)), items.get(id)), before)
                if clashed:
                    raise self._other_rules(self.stretch.subject)
                if after != before:
                    yield before, after

    def _note_reopened(self, old: Effect) -> None:
        for before, after in old.edits.values():
            if isinstance(before, Combat) and isinstance(after, Combat) and after.settled > before.settled:
                counts = self.table.ruleset.counts_rounds
                ticking = {id for id, character in self._new.state.characters.items() if counts(character)}
                for number in range(before.settled, after.settled):
                    self._reopened.setdefault((after.id, number), ticking)

    def _spared(self) -> Iterator[Edit]:
        """A wound from after a round's end must not tick when that round ends again."""
        now, counts = self._new.state, self.table.ruleset.counts_rounds
        for (id, number), then in self._reopened.items():
            combat = now.of_kind(Combat).get(id)
            if combat is None or not combat.settled <= number < combat.settled + ROUNDS_KEPT:
                continue
            ticking = [each for each in combat.characters if each in now.characters and counts(now.characters[each])]
            if late := [each for each in ticking if each not in then]:
                before = self.table.of_kind(EndedRound).get(round_id(id, number))
                ended = before or EndedRound(id=round_id(id, number))
                if (after := replace(ended, spared=tuple(dict.fromkeys((*ended.spared, *late))))) != before:
                    yield before, after

    def _other_rules(self, record: Record) -> Refusal:
        return Refusal("conflict", "retract.other_rules", field="seq", event=title_of(record, self.table))


def _edit(effect: Effect, timeline: Timeline, key: Key) -> Edit:
    return effect.edits.get(key) or (timeline.state.get(key), timeline.state.get(key))
