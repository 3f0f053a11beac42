"""A table's entities in memory, and their stored form."""

from collections.abc import Mapping

import msgspec
from msgspec import Raw

from ..cards import Words
from ..proof.seeds import Seeds
from ..rules import Character, Entity, Options, Play
from ..rules.clocks import Combat, WorldTime
from ..rules.library import Entry
from ..rules.state import Edit, Settings, State
from ..ruleset import Ruleset
from .changes import changed
from .old_formats import upgraded_items
from .record import NULL, Change, encode

SEEDS_KEY = "seeds"


def item_key(kind: str, id: str) -> str:
    return f"{kind}:{id}"


def first_items(settings: Settings, now: int) -> dict[str, bytes]:
    return {item_key(settings.kind, ""): encode(settings), SEEDS_KEY: encode(Seeds.fresh(0, now))}


class TableState(State):
    def __init__(self, ruleset: Ruleset, stored: Mapping[str, bytes]) -> None:
        super().__init__((Settings, WorldTime, Combat, Entry, ruleset.character, *ruleset.items), ruleset.options)
        self.ruleset = ruleset
        items = upgraded_items(stored)
        self.seeds = msgspec.json.decode(items.pop(SEEDS_KEY), type=Seeds)
        self.apply((None, self.decode(key.partition(":")[0], Raw(data))) for key, data in items.items())

    @property
    def words(self) -> Words:
        return self.ruleset.words(self.settings.language)

    def ruleset_items(self) -> list[Entity]:
        return [item for kind in self.ruleset.items for item in self.items[kind.kind].values()]

    def decode(self, kind: str, data: Raw) -> Entity | None:
        return None if data == NULL else msgspec.json.decode(data, type=self.kinds[kind])

    def edits_of(self, changes: tuple[Change, ...]) -> list[Edit]:
        """Of the event that follows this state."""
        return [self._edit_of(change) for change in changes]

    def _edit_of(self, change: Change) -> Edit:
        if change.differences is None:
            return self.decode(change.kind, change.before), self.decode(change.kind, change.after)
        before = self.items[change.kind][change.id]
        return before, changed(before, change.differences)


TablePlay = Play[Character, Options]


def table_of(play: TablePlay) -> TableState:
    """For the commands that every table has. They ask it for the ruleset and its words."""
    assert isinstance(play.state, TableState)
    return play.state
