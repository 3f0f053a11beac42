"""What only the GM may know, and the one walk that leaves it out.

A value is marked once: a struct or a JSON object whose `secret` is true. So is a struct that cannot do without such a
value, and a link to a secret entry of the library. Whatever carries the value needs no rule of its own.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from operator import is_
from typing import Any, NamedTuple, TypeVar

from msgspec import Struct, json
from msgspec.structs import astuple, fields, replace

from .ids import row_id
from .schema import Schema

T = TypeVar("T")


class Link(NamedTuple):
    """A JSON field that names an entry of the library. Its siblings in `details` would betray it, and go too."""

    is_secret: Callable[[str], bool]
    details: Sequence[str] = ()


Links = Mapping[str, Link]
"""By field."""

GONE: Any = object()
"""What `Secrets.cut` makes of a value that is secret as a whole."""

SCALARS = frozenset((str, int, float, bool, type(None)))
_MARK = b'"secret":true'


def is_marked(value: Any) -> bool:
    return (value.get("secret") if type(value) is dict else getattr(value, "secret", False)) is True


def holds_mark(encoded: bytes) -> bool:
    """Far quicker than the walk, for what is encoded anyway."""
    return _MARK in encoded


def marked_in(value: Any) -> Iterator[Any]:
    if is_marked(value):
        yield value
    elif isinstance(value, Struct | tuple):
        for part in astuple(value) if isinstance(value, Struct) else value:
            yield from marked_in(part)


class Secrets:
    """Tells a table's secrets from the rest. Without `links` it goes by the marks alone."""

    def __init__(self, links: Links | None = None, marked: Callable[[Any], bool] = is_marked) -> None:
        self.links = links or {}
        self._marked = marked

    def may_be_in(self, encoded: bytes) -> bool:
        return holds_mark(encoded) or any(b'"%b":"' % field.encode() in encoded for field in self.links)

    def without(self, value: T) -> T:
        """For a value that is no secret itself. If it holds none either, it is the same object."""
        cut: T = self.cut(value)
        return cut

    def cut(self, value: Any) -> Any:
        """What is left of a struct or of JSON. A part that held only secrets goes too, as it would betray them."""
        if type(value) in SCALARS:
            return value
        if self._marked(value):
            return GONE
        if isinstance(value, Struct):
            return self._cut_struct(value)
        if isinstance(value, dict):
            parts = {key: self._cut_member(key, part) for key, part in value.items()}
            if all(map(is_, parts.values(), value.values())):
                return value
            details = [name for key, link in self.links.items() if parts.get(key) is GONE for name in link.details]
            return {key: part for key, part in parts.items() if part is not GONE and key not in details}
        if isinstance(value, (tuple, list)):
            rows = [self.cut_element(row) for row in value]
            is_same = all(map(is_, rows, value))
            return value if is_same else type(value)([row for row in rows if row is not GONE])
        return value

    def cut_element(self, element: Any) -> Any:
        """One of a list or a dict."""
        return self.cut(element)

    def _cut_member(self, key: Any, part: Any) -> Any:
        if type(part) is str:
            return GONE if key in self.links and self.links[key].is_secret(part) else part
        cut = self.cut_element(part)
        return GONE if cut is not part and not cut else cut

    def _cut_struct(self, value: Struct) -> Any:
        changed = {}
        for name, part in zip(value.__struct_fields__, astuple(value), strict=True):
            if type(part) not in SCALARS and (cut := self.cut(part)) is not part:
                if cut is GONE and name in _required(type(value)):
                    return GONE
                changed[name] = None if cut is GONE or (isinstance(cut, Schema) and json.encode(cut) == b"{}") else cut
        return replace(value, **changed) if changed else value

    def kept(self, stored: Any, edited: Any) -> Any:
        """JSON that takes the place of `stored`, and keeps the secrets that its author could not see.

        Each stays with its row, by the row's id. One that `edited` has itself, by its name, is replaced.
        """
        known = self.cut(stored)
        if known is stored:
            return edited
        if known is GONE:
            return edited or stored
        if (edited or None) == (known or None):
            return stored
        if isinstance(stored, dict):
            edited = edited or {}
            holders = [key for key, part in stored.items() if known.get(key) is not part]
            parts = {key: self._kept_member(stored[key], edited.get(key)) for key in holders}
            return edited | {key: part for key, part in parts.items() if part}
        olds = {row_id(row): row for row in stored if not is_marked(row)}
        rows = [row if is_marked(row) else self.kept(olds.get(row_id(row)), row) for row in edited or ()]
        replaced = {row_id(row) for row in rows if is_marked(row)}
        return [*rows, *(row for row in stored if is_marked(row) and row_id(row) not in replaced)]

    def _kept_member(self, stored: Any, edited: Any) -> Any:
        return edited or stored if type(stored) in SCALARS else self.kept(stored, edited)


MARKED = Secrets()


@cache
def _required(kind: type[Struct]) -> frozenset[str]:
    return frozenset(field.name for field in fields(kind) if field.required)
