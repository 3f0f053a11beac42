"""One field's value from a cell's text, and back."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from typing import Any

from ..cards import Words
from ..rules import Refusal
from ..rules.library import Json
from ..shelves import Copies, Notation, Span, Written
from . import cells, lists

Cell = str | int | float
Values = dict[str, Any]
"""An entry's values, by dotted path."""
Lookup = Callable[[str, str], Json]
"""`(category, name)`: a copy of that entry for a sheet, or a refusal."""

# For a list whose field sets no limit.
MOST_LISTED = 300
_NAME = re.compile(r"(?!(?:siehe|wie|vgl\.|see|as) ).*?[^\W\d_]", re.IGNORECASE)


@dataclass(frozen=True)
class Member:
    """A field of the form, with all that people may call it. The first name is in the table's language."""

    path: str
    shape: Json
    names: Sequence[str]
    choices: Mapping[str, Any] = field(default_factory=dict)
    members: Sequence["Member"] = ()

    def leaves(self) -> Iterator["Member"]:
        for member in self.members:
            yield from member.leaves() if member.members else [member]

    @cached_property
    def words(self) -> frozenset[str]:
        """Those of its names and choices. They include its unit, as in "Dauer in Runden"."""
        return frozenset(word for name in (*self.names, *self.choices) for word in cells.words_of(name))


def read(member: Member, notation: Notation | None, text: str, lookup: Lookup) -> Values:
    path, shape = member.path, member.shape
    if isinstance(notation, Written):
        return {} if shape["type"] == "list" and cells.key(text) in cells.NONE else notation.read(text)
    if isinstance(notation, Span):
        amount = cells.seconds(text) / notation.seconds
        return {path: int(amount) if amount.is_integer() else amount}
    if _says_none(member, text):
        return {}
    if isinstance(notation, Copies):
        return {path: _copies(shape, notation, text, lookup)}
    return {path: _read(member, shape, text)}


def write(member: Member, notation: Notation | None, value: Any, words: Words) -> Cell:
    if isinstance(notation, Written) and notation.write:
        return notation.write(value, words)
    if isinstance(notation, Span):
        return f"{value:.15g} {notation.unit}".replace(".", words("chances.point"))
    if isinstance(notation, Copies):
        pairs = value.items() if isinstance(value, dict) else ((each["name"], each.get("count", 1)) for each in value)
        return ", ".join(name + (f" × {count}" if count > 1 else "") for name, count in pairs)
    return _write(member.shape, value, words)


def distinct(pairs: Iterable[tuple[str, int]], text: str) -> Values:
    pairs = list(pairs)
    if len(dict(pairs)) < len(pairs):
        raise Refusal("invalid", "sheet.repeats", text=text)
    return dict(pairs)


def _says_none(member: Member, text: str) -> bool:
    may_say_so = member.path != "name" and member.shape["type"] in ("text", "choice", "list", "map")
    return may_say_so and cells.key(text) in cells.NONE and cells.key(text) not in member.choices


def _copies(shape: Json, notation: Copies, text: str, lookup: Lookup) -> Any:
    def find(name: str) -> Json:
        try:
            return lookup(notation.category, name)
        except Refusal:
            found = lists.counted(name) if notation.counted else None
            if found is None:
                raise
            return lookup(notation.category, found[0]) | {"count": found[1]}

    most = shape.get("max", MOST_LISTED)
    copies = list(islice(lists.known(text, find), most + 1))
    if len(copies) > most:
        raise Refusal("invalid", "too_many", max_length=most)
    return distinct(((each["name"], each.get("count", 1)) for each in copies), text) if "key" in shape else copies


def _name(text: str) -> str:
    """Of a skill, an item or the like. Unlike `ja`, `20` or `siehe Beil`, it could be found later."""
    if cells.key(text) in cells.YES or lists.counted(text) or not _NAME.match(text):
        raise Refusal("invalid", "sheet.not_name", text=text)
    return cells.line(text)


def _kind(shape: Json) -> str:
    """A choice that only offers suggestions is a text."""
    is_open = shape["type"] == "choice" and (shape.get("free") or "choices" not in shape)
    return "text" if is_open else str(shape["type"])


def _read(member: Member, shape: Json, text: str) -> Any:
    match _kind(shape):
        case "text" if shape.get("numeric") and text.isdecimal():
            return cells.number(text, whole=True)
        case "text":
            return cells.line(text) if member.path == "name" else _name(text)
        case "notes":
            return text
        case "number":
            return cells.number(cells.without_unit(text, member.words), whole=not shape.get("fractions"))
        case "boolean":
            return cells.boolean(text)
        case "choice":
            return cells.one_of(text, member.choices, [choice["label"] for choice in shape["choices"]])
        case "list" if _kind(shape["item"]) in ("text", "choice"):
            parts = lists.names(text) if _kind(shape["item"]) == "text" else lists.choices(text)
            return [_read(member, shape["item"], part) for part in parts]
        case "map" if shape["item"]["type"] == "number":
            return distinct(lists.counts(text), text)
    raise Refusal("invalid", "sheet.form_only")


def _write(shape: Json, value: Any, words: Words) -> Cell:
    if isinstance(value, bool):
        return words("sheet.yes" if value else "sheet.no")
    if isinstance(value, list):
        return ", ".join(str(_write(shape.get("item", {}), each, words)) for each in value)
    if isinstance(value, dict):
        return ", ".join(f"{name} {count}" for name, count in value.items())
    chosen = (choice_text(choice) for choice in shape.get("choices", ()) if choice["value"] == value)
    cell: Cell = next(chosen, value)
    return cell


def choice_text(choice: Json) -> str:
    """Without commas, at which Excel splits the choices of a drop-down."""
    return str(choice["label"]).replace(",", "")
