"""An edit of one entity as the log stores it, and the entity that a stored change leads to."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from msgspec import NODEFAULT, Raw, Struct, defstruct, field, json
from msgspec.structs import FieldInfo, fields, replace

from ..rules import Character, Entity
from ..rules.differences import Difference, applied, differences
from ..rules.state import Edit, key_of
from .record import NULL, Change, encode

# Looking for the differences in anything smaller takes time, and saves hardly any room.
WHOLE_BELOW = 400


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


def changed(entity: Entity, changes: Sequence[Difference]) -> Entity:
    """Only the fields that change are decoded, so a hit costs the same on any sheet."""
    touched = {each.path[0] for each in changes}
    names = [name for name in entity.__struct_fields__ if name in touched]
    before = json.decode(encode({name: getattr(entity, name) for name in names}))
    after = json.decode(encode(applied(before, changes)), type=_partial(type(entity)))
    return replace(entity, **{name: getattr(after, name) for name in names})


@cache
def _partial(kind: type[Entity]) -> type[Struct]:
    """That kind with every field optional."""

    def default(each: FieldInfo) -> Any:
        if each.default_factory is not NODEFAULT:
            return field(default_factory=each.default_factory)
        return None if each.required else each.default

    return defstruct(kind.__name__, [(each.name, each.type, default(each)) for each in fields(kind)])
