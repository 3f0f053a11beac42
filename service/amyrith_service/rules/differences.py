"""The difference between two JSON values, small and reversible. It is part of the log's stored format."""

from collections.abc import Sequence
from itertools import compress
from operator import ne
from typing import Any

import msgspec
from msgspec import Raw, Struct

Path = tuple[str | int, ...]

_members = msgspec.json.Decoder(dict[str, Raw]).decode
_elements = msgspec.json.Decoder(list[Raw]).decode
_decode = msgspec.json.decode


class Difference(Struct, frozen=True, omit_defaults=True, gc=False):
    """At `path`, `old` became `new`. Without `old` it was inserted, and without `new` removed."""

    path: Path
    old: Raw = Raw()
    new: Raw = Raw()
    # Where among an object's keys it came or went. Rules may go by that order, so it must come back too.
    at: int = 0


class _Found(Struct, gc=False):
    whole_below: int
    differences: list[Difference] = []


def differences(before: bytes, after: bytes, whole_below: int = 0) -> tuple[Difference, ...]:
    """Of two encoded objects. What is the same in both is compared as bytes, and never decoded.

    A part of fewer than `whole_below` bytes is not looked into, which is quicker and takes hardly more room.
    """
    found = _Found(whole_below)
    if before != after:
        _between(Raw(before), Raw(after), (), found)
    return tuple(found.differences)


def applied(value: Any, changes: Sequence[Difference]) -> Any:
    """The decoded `before` as `after`. The value is changed in place."""
    for change in changes:
        value = _set(value, change, change.old, change.new)
    return value


def reverted(value: Any, changes: Sequence[Difference]) -> Any:
    """The decoded `after` as `before`. The value is changed in place."""
    for change in reversed(changes):
        value = _set(value, change, change.new, change.old)
    return value


def _between(old: Raw, new: Raw, path: Path, found: _Found) -> None:
    """Of two values that differ."""
    small = path and len(old) < found.whole_below and len(new) < found.whole_below
    if not small and (bracket := memoryview(old)[0]) in b"[{" and bracket == memoryview(new)[0]:
        if bracket in b"[":
            return _between_lists(_elements(old), _elements(new), path, found)
        before, after = _members(old), _members(new)
        if list(before) == list(after):
            for key in compress(before, map(ne, before.values(), after.values())):
                _between(before[key], after[key], (*path, key), found)
            return None
        if _in_same_order(before, after):
            return _between_objects(before, after, path, found)
    return found.differences.append(Difference(path, old.copy(), new.copy()))


def _in_same_order(before: dict[str, Raw], after: dict[str, Raw]) -> bool:
    return [key for key in before if key in after] == [key for key in after if key in before]


def _between_objects(before: dict[str, Raw], after: dict[str, Raw], path: Path, found: _Found) -> None:
    if not before.keys() <= after.keys():
        for at, key in reversed(list(enumerate(before))):
            if key not in after:
                found.differences.append(Difference((*path, key), old=before[key].copy(), at=at))
    for at, (key, value) in enumerate(after.items()):
        if key not in before:
            found.differences.append(Difference((*path, key), new=value.copy(), at=at))
        elif before[key] != value:
            _between(before[key], value, (*path, key), found)


def _between_lists(before: list[Raw], after: list[Raw], path: Path, found: _Found) -> None:
    # Without the common end, one element that comes or goes is one difference.
    while before and after and before[-1] == after[-1]:
        del before[-1], after[-1]
    for index, (old, new) in enumerate(zip(before, after, strict=False)):
        if old != new:
            _between(old, new, (*path, index), found)
    for index in reversed(range(len(after), len(before))):
        found.differences.append(Difference((*path, index), old=before[index].copy()))
    for index in range(len(before), len(after)):
        found.differences.append(Difference((*path, index), new=after[index].copy()))


def _set(root: Any, change: Difference, old: Raw, new: Raw) -> Any:
    if not change.path:
        return _decode(new)
    parent, last = root, change.path[-1]
    for step in change.path[:-1]:
        parent = parent[step]
    if not new:
        del parent[last]
    elif old:
        parent[last] = _decode(new)
    elif isinstance(parent, list):
        parent.insert(int(last), _decode(new))
    else:
        parent[last] = _decode(new)
        for key in list(parent)[change.at : -1]:
            parent[key] = parent.pop(key)
    return root
