"""Cutting a result down to what one reader may see."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import astuple, replace

from ...rules import Character, Note, Who
from ...rules.secrets import GONE, MARKED, SCALARS, Links, Secrets

UNSEEN = Who(None, None)
T = TypeVar("T")


def ids_in(value: Any) -> Iterator[str]:
    """Of the characters that it names."""
    if isinstance(value, Who):
        yield value.id or ""
    elif isinstance(value, (Struct, dict, tuple, list)):
        for part in (
            astuple(value) if isinstance(value, Struct) else value.values() if isinstance(value, dict) else value
        ):
            if type(part) not in SCALARS:
                yield from ids_in(part)


class Redactor(Secrets):
    """The walk for one player, which also leaves out the characters that are hidden from them, or gone.

    `user` None is a player who owns nothing.
    """

    def __init__(self, user: str | None, find: Callable[[str], Character | None], links: Links | None = None) -> None:
        super().__init__(links)
        self._user = user
        self._find = find
        self._seen = self._unseen = False

    @classmethod
    def shared_by(cls, users: Sequence[str], find: Callable[[str], Character | None]) -> "Redactor":
        """For one text that several players read: it says only what they all may know."""

        def as_all_know(id: str) -> Character | None:
            character = find(id)
            return character if character is None or {*users} <= {*character.owners} else replace(character, owners=())

        return cls(users[0], as_all_know)

    def tell(self, subject: T) -> T | None:
        """The subject as this reader gets it; None if it is secret, or all the characters in it are hidden."""
        self._seen = self._unseen = False
        cut: T = self.cut(subject)
        is_unseen = self._unseen and not (self._seen or getattr(subject, "stands_alone", False))
        return None if cut is GONE or is_unseen else cut

    def cut(self, value: Any) -> Any:
        if type(value) is Who:
            if self._sees(value):
                self._seen = True
                return self._named(value)
            self._unseen = True
            return UNSEEN
        # A struct that says `vanishes` is nothing but news of its `who`.
        if getattr(value, "vanishes", False) and not self._sees(value.who):
            return None
        return super().cut(value)

    def cut_element(self, element: Any) -> Any:
        return self.cut(element) if self._keeps(element) else GONE

    def _owns(self, who: Who) -> bool:
        character = self._find(who.id) if who.id else None
        return character is not None and self._user in character.owners

    def _sees(self, who: Who) -> bool:
        character = self._find(who.id) if who.id else None
        return character is not None and (not character.hidden or self._user in character.owners)

    def _named(self, who: Who) -> Who:
        character = self._find(who.id or "")
        return Who(who.id, character.alias) if character and character.alias and not self._owns(who) else who

    def _keeps(self, element: object) -> bool:
        who = element if isinstance(element, Who) else getattr(element, "who", None)
        if not isinstance(who, Who):
            return True
        if isinstance(element, Note):
            # A secret note must not count as having named its character.
            is_for_reader = self._sees(who) if element.audience == "all" else self._owns(who)
            return is_for_reader and MARKED.cut(element) is not GONE
        self._unseen |= not self._sees(who)
        return self._sees(who)
