"""Changes to a sheet as JSON, or to a library entry: giving its rows ids, merging, and saying what was changed."""

from collections.abc import Collection, Iterator
from typing import Any, Literal

from .commands import Args
from .ids import id_for, row_id, unused, with_id
from .merge import COUNTED, Path, merge
from .names import fold, numbered, unnumbered

Json = dict[str, Any]
Keep = Literal["mine", "theirs"]
"""Whose value stands where two people have changed the same one."""


class Change(Args):
    """An intention: the fields that were changed, and of their rows those that were. Skills are rows here."""

    before: Json
    after: Json


def identified(sheet: Json, known: Json, seq: int) -> Json:
    """With an id of its own for each row. One that comes without has that of the `known` row of its name."""
    return _from_rows(_identified(_as_rows(sheet), _as_rows(known), seq))


def merged(
    seen: Json, changed: Json, current: Json, seq: int, *, keep: Keep | None, counted: Collection[str] = COUNTED
) -> tuple[Json, list[Path]]:
    """What an author has made of the sheet that they saw, applied to the current one. With its clashes."""
    seen, current = _as_rows(seen), _as_rows(current)
    changed = _identified(_as_rows(changed), seen, seq)
    return _merged(seen, changed, current, seq, keep == "theirs", counted)


def change_between(before: Json, after: Json) -> Json:
    """A `Change`, as JSON."""
    before, after = _as_rows(before), _as_rows(after)
    change: Json = {"before": {}, "after": {}}
    for field in before | after:
        old, new = before.get(field), after.get(field)
        if old != new:
            for side, value in zip(change, _changed_rows(old, new), strict=True):
                if field in (before if side == "before" else after):
                    change[side][field] = value
    return change


def applied(change: Change, current: Json, seq: int, counted: Collection[str] = COUNTED) -> Json:
    """The change wins every clash, but does not bring back a thing that is gone."""
    after, _ = without_gone(change.before, change.after, current)
    return _merged(change.before, after, _as_rows(current), seq, False, counted)[0]


def without_gone(seen: Json, changed: Json, current: Json) -> tuple[Json, list[str]]:
    """`changed` without the things that have left the sheet, since someone else may hold them now. Piles go by count.

    With the names of those among them that the author had changed.
    """
    kept, lost = dict(changed), []
    for field, rows in _lists(seen):
        if field != "skills":
            there, mine = set(map(row_id, current.get(field, ()))), changed.get(field, ())
            gone = {row_id(row): row for row in rows if "count" not in row and row_id(row) not in there}
            kept[field] = [row for row in mine if row_id(row) not in gone]
            lost += [gone[row_id(row)]["name"] for row in mine if gone.get(row_id(row), row) != row]
    return kept, lost


def _merged(
    seen: Json, changed: Json, current: Json, seq: int, keep_theirs: bool, counted: Collection[str]
) -> tuple[Json, list[Path]]:
    apart = {field: _apart(rows, seen.get(field, []), current.get(field, []), seq) for field, rows in _lists(changed)}
    value, clashes = merge(seen, changed | apart, current, counted, changed_wins=not keep_theirs)
    clashes = [path[:2] if path[0] == "skills" else path for path in clashes]
    return _from_rows(value | {field: _distinct(rows, apart.get(field, [])) for field, rows in _lists(value)}), clashes


def _apart(rows: list[Json], seen: list[Json], current: list[Json], seq: int) -> list[Json]:
    """A new row gets another id if its own belongs to a row of another name, or to an unlike pile."""
    known, others = set(map(row_id, seen)), {row_id(row): row for row in current}
    taken = {*others, *map(row_id, rows)}
    result = []
    for row in rows:
        other = None if row_id(row) in known else others.get(row_id(row))
        if other and (
            fold(other["name"]) != fold(row["name"]) or ("count" in row and other | {"count": row["count"]} != row)
        ):
            row = with_id(row, unused(row_id(row), taken, seq))
            taken.add(row_id(row))
        result.append(row)
    return result


def _distinct(rows: list[Json], authors: list[Json]) -> list[Json]:
    """Where each side has given a name to another row, the author's gets a number."""
    own = {row_id(row): row["name"] for row in authors}
    theirs = {fold(row["name"]) for row in rows if own.get(row_id(row)) != row["name"]}
    result = list(rows)
    for index, row in enumerate(rows):
        if own.get(row_id(row)) == row["name"] and fold(row["name"]) in theirs:
            [name] = numbered(unnumbered(row["name"]), 1, [other["name"] for other in result])
            result[index] = with_id(row | {"name": name}, row_id(row))
    return result


def _changed_rows(old: Any, new: Any) -> tuple[Any, Any]:
    """Only the rows that differ, if that says it all: it does not if one has moved, or come in between."""
    if not (_is_rows(old) and _is_rows(new)):
        return old, new
    was, now = ({row_id(row): row for row in rows} for rows in (old, new))
    in_order = [*(id for id in was if id in now), *(id for id in now if id not in was)]
    if [*now] != in_order or (len(was), len(now)) != (len(old), len(new)):
        return old, new
    return [was[id] for id in was if was[id] != now.get(id)], [now[id] for id in now if now[id] != was.get(id)]


def _identified(sheet: Json, known: Json, seq: int) -> Json:
    return sheet | {field: _with_ids(rows, known.get(field, []), seq) for field, rows in _lists(sheet)}


def _with_ids(rows: list[Json], known: list[Json], seq: int) -> list[Json]:
    if not any("id" in row for row in (*rows, *known)):
        return rows
    known_ids = {fold(row["name"]): row_id(row) for row in known}
    result = list(rows)
    names_by_id: dict[str, str] = {}
    # Of two that want one id, it goes to the row that names it, and else to the one that had it.
    for index, row in sorted(enumerate(rows), key=lambda at: ("id" not in at[1], fold(at[1]["name"]) not in known_ids)):
        name = fold(row["name"])
        id = row_id(row) if "id" in row else known_ids.get(name, id_for(row["name"]))
        if names_by_id.get(id, name) != name:
            id = unused(id, names_by_id, seq)
        names_by_id[id] = name
        result[index] = with_id(row, id)
    return result


def _lists(sheet: Json) -> Iterator[tuple[str, list[Json]]]:
    return ((field, value) for field, value in sheet.items() if value and _is_rows(value))


def _is_rows(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(row, dict) and "name" in row for row in value)


def _as_rows(sheet: Json) -> Json:
    """Skills are stored as ranks by name, with their ids beside them."""
    if not isinstance(sheet.get("skills"), dict):
        return sheet
    ids = sheet.get("skill_ids", {})
    rows = [
        {"name": name, "rank": rank} | ({"id": ids[name]} if name in ids else {})
        for name, rank in sheet["skills"].items()
    ]
    return {field: value for field, value in sheet.items() if field != "skill_ids"} | {"skills": rows}


def _from_rows(sheet: Json) -> Json:
    if not _is_rows(rows := sheet.get("skills", {})):
        return sheet
    ids = {row["name"]: row["id"] for row in rows if "id" in row}
    return sheet | {"skills": {row["name"]: row["rank"] for row in rows}} | ({"skill_ids": ids} if ids else {})
