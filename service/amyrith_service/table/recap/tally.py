"""Adding up an evening's events, newest first, as far as one reader may know them."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import Any

from ...rules import Character, Entity
from ...rules.clocks import Combat, WorldTime
from ...rules.secrets import GONE, MARKED
from ..record import Reader, Record
from ..state import TableState

Holder = tuple[str, str]
"""An entity's kind and id."""
Sums = Counter[tuple[Holder, str]]

TIME = ((WorldTime.kind, ""), "seconds")
_STATUS = "status:"


@dataclass
class Fought:
    rounds: int = 0
    fighters: dict[str, None] = field(default_factory=dict)


class Tally:
    """A retraction's changes count with the event that it took back, so the two cancel in that event's evening."""

    def __init__(self, state: TableState, reader: Reader) -> None:
        self._ruleset, self._reader = state.ruleset, reader
        self._rules = rules = state.ruleset.recap
        self._kinds = {Character.kind, Combat.kind, WorldTime.kind, *rules.shared}
        defeats = [status.id for status in state.ruleset.interface.statuses if status.defeated]
        self._falls = [*rules.falls, *defeats]
        # Everyone as they are now, or as they were when they were removed.
        self.cast: dict[str, Character] = dict(state.characters)
        self.sums: Sums = Counter()
        # What the table was told of those whose sheets the reader cannot see.
        self.announced: Sums = Counter()
        self.names: dict[str, str] = {}
        self.fights: list[Fought] = []
        self._running: dict[str, Fought] = {}
        self._marks: dict[int, str | None] = {}
        self._retracted: defaultdict[int, Sums] = defaultdict(Counter)
        # The statuses of a fall that each character gained, lost, and had when the evening began.
        self._gained: defaultdict[str, set[str]] = defaultdict(set)
        self._lost: defaultdict[str, set[str]] = defaultdict(set)
        self._at_first: dict[str, set[str]] = {}

    def knows_sheet(self, character: Character) -> bool:
        return self._reader.role == "gm" or self._reader.user in character.owners

    def sees(self, character: Character) -> bool:
        return not character.hidden or self.knows_sheet(character)

    def name(self, character: Character) -> str:
        return character.name if self.knows_sheet(character) else character.alias or character.name

    def take(self, record: Record, before: TableState, *, counts: bool) -> None:
        """`counts` is False for the events of later evenings, which matter only if they take something back."""
        retraction = record.retraction
        for marked in retraction.marks if retraction else ():
            self._marks.setdefault(marked.seq, marked.state)
        if not (counts or retraction):
            return
        mark = self._marks.get(record.seq)
        is_as_told = not retraction and mark is None
        stands = not retraction and mark in (None, "revised")
        sums: Sums = Counter()
        sets_clock = record.name == "time.set" and before.get((WorldTime.kind, "")) is None
        for old, new in before.edits_of(tuple(change for change in record.changes if change.kind in self._kinds)):
            if isinstance(old, Character):
                self.cast.setdefault(old.id, old)
            if isinstance(old or new, Combat):
                if stands and isinstance(new, Combat):
                    self._fought(old, new, before)
            # Coming and going is no gain or loss. It counts only to cancel what a retraction has taken with it.
            elif (old and new) or not (stands and isinstance(old or new, Character)):
                sums.update(self._difference(old, new, holdings=not (stands and record.name in self._rules.uncounted)))
                if counts and isinstance(old, Character) and isinstance(new, Character):
                    self._fell(old, new, is_as_told=is_as_told)
        if retraction:
            self._retracted[retraction.event].update(sums)
            return
        # The first report of a clock says what time it is, not how much has passed.
        if not sets_clock:
            self.sums.update(sums)
            self.sums.update(self._retracted.pop(record.seq, None))
        if stands and record.name in self._rules.announced and record.variant_for(self._reader):
            cast = before.characters
            self.announced.update(
                {key: n for key, n in sums.items() if key[0][1] in cast and self.sees(cast[key[0][1]])}
            )

    def fallen(self) -> dict[str, str]:
        """Each one's worst status. Events that would now end otherwise are no evidence, but the net change is."""
        worst = {}
        for id, at_first in self._at_first.items():
            net = {status for status in self._falls if self.sums[(Character.kind, id), _STATUS + status] > 0}
            if had := self._gained[id] | (self._lost[id] - at_first) | net:
                worst[id] = max(had, key=self._falls.index)
        return worst

    def holdings(self, holder: Holder, sums: Sums) -> dict[str, int]:
        return {key: n for (who, key), n in sums.items() if who == holder and n and not key.startswith(_STATUS)}

    def _down(self, character: Character) -> set[str]:
        return {*self._falls}.intersection(self._ruleset.view(character)["statuses"])

    def _fell(self, old: Character, new: Character, *, is_as_told: bool) -> None:
        if not self.sees(new):
            return
        was, now = self._down(old), self._down(new)
        self._at_first[old.id] = was
        if is_as_told:
            self._gained[old.id] |= now - was
            self._lost[old.id] |= was - now

    def _difference(self, old: Entity | None, new: Entity | None, *, holdings: bool) -> Sums:
        sums: Sums = Counter()
        for entity, sign in ((new, 1), (old, -1)):
            if entity is not None:
                for key, amount in self._amounts(entity, holdings=holdings):
                    sums[(entity.kind, entity.id), key] += sign * amount
        return Counter({key: amount for key, amount in sums.items() if amount})

    def _amounts(self, entity: Any, *, holdings: bool) -> list[tuple[str, int]]:
        if isinstance(entity, WorldTime):
            return [(TIME[1], entity.seconds)]
        is_character = isinstance(entity, Character)
        amounts = [(_STATUS + status, 1) for status in self._down(entity)] if is_character else []
        for key, amount, thing in self._rules.holdings(entity) if holdings else ():
            if thing is None or MARKED.cut(thing) is not GONE:
                amounts.append((key, amount))
                if thing is not None:
                    self.names.setdefault(key, thing.name)
        return amounts

    def _fought(self, old: Entity | None, new: Combat, state: TableState) -> None:
        if new.id not in self._running:
            self._running[new.id] = Fought()
            self.fights.insert(0, self._running[new.id])
        fight = self._running[new.id]
        fight.rounds = max(fight.rounds, new.round - new.first + 1)
        present = (state.characters.get(id) for id in new.characters)
        for character in filter(None, present):
            self.cast.setdefault(character.id, character)
            if self.sees(character):
                fight.fighters[character.id] = None
        # An earlier fight may have had the same id.
        if not isinstance(old, Combat) or old.ended is not None:
            del self._running[new.id]
