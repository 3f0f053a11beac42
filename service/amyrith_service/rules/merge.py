"""A three-way merge of JSON values: the change from `base` to `changed`, applied to `current`."""

from collections import Counter
from collections.abc import Collection, Hashable
from typing import Any

from .ids import row_id

Path = tuple[str, ...]
"""A list's row stands in it by its name."""

COUNTED = ("count", "money", "xp")
"""A change to these numbers means "so many more", so two changes add up."""

_ABSENT: Any = object()


def merge(
    base: Any, changed: Any, current: Any, counted: Collection[str] = COUNTED, *, changed_wins: bool = True
) -> tuple[Any, list[Path]]:
    """The merged value, and where both sides changed the same thing. There `changed` wins, by default.

    Objects merge by key, lists of rows by id, and lists of texts as sets. A counted number stops at 0, which is a clash
    too. A row whose `count` reaches 0 is gone. The arguments are not changed, and may share parts with the result.
    """
    merger = _Merger(counted, changed_wins)
    return merger.value(base, changed, current, ()), merger.clashes


class _Merger:
    def __init__(self, counted: Collection[str], changed_wins: bool) -> None:
        self.changed_wins = changed_wins
        self.counted = counted
        self.clashes: list[Path] = []

    def value(self, base: Any, changed: Any, current: Any, path: Path) -> Any:
        if changed == base:
            return current
        if current == base:
            return changed
        sides = (base, changed, current)
        present = [side for side in sides if side is not _ABSENT]
        if path and path[-1] in self.counted and all(type(side) is int for side in present):
            was, mine, theirs = (0 if side is _ABSENT else side for side in sides)
            if theirs + mine - was >= 0:
                return theirs + mine - was
            self.clashes.append(path)
            return 0 if self.changed_wins else current
        if isinstance(changed, dict) and isinstance(current, dict):
            return self._object(base if isinstance(base, dict) else {}, changed, current, path)
        # Stored values leave out an empty list or map.
        if all(map(_is_map_of_objects, present)):
            was, mine, theirs = ({} if side is _ABSENT else side for side in sides)
            return self._object(was, mine, theirs, path) or _ABSENT
        if all(map(_has_rows, present)):
            return self._list(_by_id(base), _by_id(changed), _by_id(current), path)
        if changed != current:
            self.clashes.append(path)
        return changed if self.changed_wins else current

    def _object(self, base: Any, changed: Any, current: Any, path: Path) -> dict[str, Any]:
        merged = {
            key: self.value(base.get(key, _ABSENT), changed.get(key, _ABSENT), current.get(key, _ABSENT), (*path, key))
            for key in _order(base, changed, current)
        }
        return {key: value for key, value in merged.items() if value is not _ABSENT}

    def _list(self, base: Any, changed: Any, current: Any, path: Path) -> list[Any]:
        rows = (
            self._row(base.get(key, _ABSENT), changed.get(key, _ABSENT), current.get(key, _ABSENT), path)
            for key in _order(base, changed, current)
        )
        return [row for row in rows if row is not _ABSENT]

    def _row(self, base: Any, changed: Any, current: Any, path: Path) -> Any:
        if changed is _ABSENT and current is _ABSENT:
            return _ABSENT
        sides = (base, changed, current)
        named = current if changed is _ABSENT else changed
        path = (*path, named if isinstance(named, str) else named.get("name") or named["id"])
        is_pile = "count" in self.counted and all(
            side is _ABSENT or (isinstance(side, dict) and "count" in side) for side in sides
        )
        if not is_pile or base in (changed, current):
            return self.value(base, changed, current, path)
        if changed is _ABSENT or current is _ABSENT:
            # Whoever removed the pile took as many as they saw.
            row = named | {"count": named["count"] - base["count"]}
        else:
            row = self.value(base, changed, current, path)
        return row if row["count"] > 0 else _ABSENT


def _is_map_of_objects(value: Any) -> bool:
    return isinstance(value, dict) and all(isinstance(member, dict) for member in value.values())


def _has_rows(value: Any) -> bool:
    return isinstance(value, list | tuple) and all(
        isinstance(row, str) or (isinstance(row, dict) and isinstance(row.get("id") or row.get("name"), str))
        for row in value
    )


def _by_id(rows: Any) -> dict[tuple[str, int], Any]:
    """Rows that share an id are told apart by their order."""
    seen: Counter[str] = Counter()
    found = {}
    for row in () if rows is _ABSENT else rows:
        id = row if isinstance(row, str) else row_id(row)
        found[id, seen[id]] = row
        seen[id] += 1
    return found


def _order(base: Collection[Hashable], changed: Collection[Any], current: Collection[Any]) -> list[Any]:
    """The keys of both sides, in the order of the side that moved some. Each other key stays before its successor."""
    moved = [key for key in changed if key in base] != [key for key in base if key in changed]
    leading, other = (changed, current) if moved else (current, changed)
    before: dict[Any, list[Any]] = {}
    waiting: list[Any] = []
    for key in other:
        if key in leading:
            before[key], waiting = waiting, []
        else:
            waiting.append(key)
    return [each for key in leading for each in (*before.get(key, ()), key)] + waiting
