"""A table's entities in memory, and their stored form."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

import msgspec
from msgspec import NODEFAULT, Raw, Struct, defstruct, field
from msgspec.structs import FieldInfo, fields, replace

from ..cards import Words
from ..proof.seeds import Seeds
from ..rules import Character, Entity, Options, Play
from ..rules.clocks import Combat, WorldTime
from ..rules.differences import Difference, applied, differences
from ..rules.library import Entry
from ..rules.state import Edit, Settings, State, key_of
from ..ruleset import Ruleset
from .old_formats import upgraded_items
from .record import NULL, Change, encode

SEEDS_KEY = "seeds"
# Looking for the differences in anything smaller takes time, and saves hardly any room.
WHOLE_BELOW = 400


def item_key(kind: str, id: str) -> str:
    return f"{kind}:{id}"


def change_of(edit: Edit, stored: bytes | None) -> Change:
    """`stored` is the entity afterwards."""
    before, after = edit
    is_small = len(stored or b"") < WHOLE_BELOW and not isinstance(before, Character)
    if before is None or after is None or before.lasting or is_small:
        return Change(*key_of(edit), Raw(before.stored()) if before else NULL, Raw(stored) if stored else NULL)
    return Change(before.kind, before.id, differences=differences_of(before, after, WHOLE_BELOW))


def differences_of(before: Entity, after: Entity, whole_below: int = 0) -> tuple[Difference, ...]:
    # A sheet is most of a character, and most events leave it alone.
    if (sheet := getattr(before, "sheet", None)) is not None and sheet is getattr(after, "sheet", None):
        before, after = replace(before, sheet=None), replace(after, sheet=None)
    return differences(encode(before), encode(after), whole_below)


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
        return before, _changed(before, change.differences)


def _changed(entity: Entity, changes: Sequence[Difference]) -> Entity:
    """Only the fields that change are decoded, so a hit costs the same on any sheet."""
    touched = {each.path[0] for each in changes}
    names = [name for name in entity.__struct_fields__ if name in touched]
    before = msgspec.json.decode(encode({name: getattr(entity, name) for name in names}))
    after = msgspec.json.decode(encode(applied(before, changes)), type=_partial(type(entity)))
    return replace(entity, **{name: getattr(after, name) for name in names})


@cache
def _partial(kind: type[Entity]) -> type[Struct]:
    """That kind with every field optional."""

    def default(each: FieldInfo) -> Any:
        if each.default_factory is not NODEFAULT:
            return field(default_factory=each.default_factory)
        return None if each.required else each.default

    return defstruct(kind.__name__, [(each.name, each.type, default(each)) for each in fields(kind)])


TablePlay = Play[Character, Options]


def table_of(play: TablePlay) -> TableState:
    """For the commands that every table has. They ask it for the ruleset and its words."""
    assert isinstance(play.state, TableState)
    return play.state
