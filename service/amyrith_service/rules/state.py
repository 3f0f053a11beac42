"""A table's entities, as the rules see them."""

import copy
from collections.abc import Iterable, Mapping
from typing import Any, Self, TypeVar, cast

from msgspec import json

from amyrith_protocol import Language

from .commands import Options
from .model import Character, Entity

AnyEntity = TypeVar("AnyEntity", bound=Entity)

Key = tuple[str, str]
"""An entity's kind and id."""
Edit = tuple[Entity | None, Entity | None]
"""An entity before and after an event."""


class Settings(Entity, frozen=True, kw_only=True):
    kind = "settings"

    name: str
    language: Language
    options: dict[str, Any]


def key_of(edit: Edit) -> Key:
    entity = edit[1] or edit[0]
    assert entity is not None
    return entity.kind, entity.id


class State:
    """Entities are immutable, so a fork shares them. It shares each kind's dict too, until one side changes it."""

    settings: Settings

    def __init__(self, kinds: Iterable[type[Entity]], options: type[Options]) -> None:
        self.kinds = {kind.kind: kind for kind in kinds}
        self.items: dict[str, dict[str, Entity]] = {kind: {} for kind in self.kinds}
        self.options = options()
        self._shared: set[str] = set()

    @property
    def characters(self) -> Mapping[str, Character]:
        return self.items[Character.kind]  # type: ignore[return-value]

    def of_kind(self, kind: type[AnyEntity]) -> Mapping[str, AnyEntity]:
        return cast("Mapping[str, AnyEntity]", self.items[kind.kind])

    def get(self, key: Key) -> Entity | None:
        return self.items[key[0]].get(key[1])

    def fork(self) -> Self:
        other = copy.copy(self)
        other.items = dict(self.items)
        self._shared, other._shared = set(self.items), set(self.items)
        return other

    def only(self, *kinds: type[Entity]) -> Self:
        """A fork without the entities of any other kind."""
        other, kept = self.fork(), {kind.kind for kind in kinds}
        other.items = {kind: items if kind in kept else {} for kind, items in other.items.items()}
        return other

    def apply(self, edits: Iterable[Edit]) -> None:
        for edit in edits:
            (kind, id), after = key_of(edit), edit[1]
            if kind in self._shared:
                self._shared.remove(kind)
                self.items[kind] = dict(self.items[kind])
            if after is None:
                self.items[kind].pop(id, None)
            else:
                self.items[kind][id] = after
            if type(after) is Settings:
                self.settings = after
                self.options = type(self.options).model_validate_json(json.encode(after.options))
