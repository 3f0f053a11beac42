"""A category's columns, derived from the fields of its form in every language."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import Any, get_args

import msgspec

from amyrith_protocol import Language

from ..cards import Words
from ..catalog.labels import Labels
from ..catalog.library import entry_fields
from ..interface import Form
from ..rules import Refusal
from ..rules.library import Bestiary, Category, Entry, Json, entry_id
from ..ruleset import Ruleset
from ..shelves import Counts, Notation, Shelf, Span, Written
from . import cells, lists, values
from .paths import values_at
from .values import Cell, Lookup, Member, Values
from .words import words_for

NAME = "name"
NOTES = "notes"
LONGEST_TEXT = 20_000
EXACT = "json:"
"""Starts a cell that holds a value which no plainer text would give back."""


@dataclass(frozen=True)
class Column:
    """It holds the values at `paths`."""

    member: Member
    notation: Notation | None
    label: str
    names: Sequence[str]
    paths: Sequence[str]
    read_text: Callable[[str, Lookup], Values]
    write_values: Callable[[Values], Cell]
    required: bool = False

    @property
    def path(self) -> str:
        return self.member.path

    @property
    def choices(self) -> list[str]:
        return [values.choice_text(choice) for choice in self.member.shape.get("choices", ())]

    @property
    def resets(self) -> Sequence[str]:
        """The values that an import replaces if its file has this column."""
        return (*self.paths, *(self.notation.resets if isinstance(self.notation, Written) else ()))

    def read(self, text: str, lookup: Lookup) -> Values:
        if text.startswith(EXACT):
            return self._read_exact(text.removeprefix(EXACT))
        if len(text) > LONGEST_TEXT:
            raise Refusal("invalid", "text_too_long", max_length=LONGEST_TEXT)
        if cells.is_ditto(text):
            raise Refusal("invalid", "sheet.ditto", text=text)
        if self.path != NOTES:
            cells.require_unmarked(text, is_name=self.path == NAME)
        return self.read_text(text, lookup)

    def _read_exact(self, text: str) -> Values:
        try:
            value = msgspec.json.decode(text)
        except (msgspec.DecodeError, RecursionError):
            raise Refusal("invalid", "sheet.not_exact") from None
        if list(self.paths) == [self.path]:
            return {self.path: value}
        if not isinstance(value, dict) or not value.keys() <= set(self.paths):
            raise Refusal("invalid", "sheet.not_exact")
        return value

    def with_unit(self, text: str, unit: str) -> str | None:
        """The text followed by a header's unit, such as `Tage` or `thermal`, if this column can read that."""
        if not (unit and isinstance(self.notation, Span | Written)):
            return None
        try:
            self.read(f"{text} {unit}", lambda category, name: {})
        except Refusal:
            return None
        return f"{text} {unit}"

    def shown(self, data: Json, typed: str) -> str:
        """What was understood, for a preview. A value at its default is not stored, and stays as `typed`."""
        own = values_at(data, self.paths)
        is_partial = isinstance(self.notation, Written) and not self.notation.write
        return str(self.write_values(own)) if own and not (is_partial or typed.startswith(EXACT)) else typed

    def write(self, own: Values, lookup: Lookup) -> Cell:
        """Plain text if that reads back as the same values."""
        try:
            cell = self.write_values(own)
            text = cells.cleaned(f"{cell:.15g}" if isinstance(cell, float) else str(cell))
            if text and self.read(text, lookup) == own:
                return cell
        except Refusal:
            pass
        return self.write_exact(own)

    def write_exact(self, own: Values) -> str:
        exact = msgspec.json.encode(own[self.path] if list(self.paths) == [self.path] else own).decode()
        # What `cleaned` would change is written as an escape.
        return EXACT + re.sub(r"[^ -~À-ÿ]", _escaped, exact)


def _escaped(found: re.Match[str]) -> str:
    return "".join(f"\\u{unit}" for unit in found[0].encode("utf-16-be").hex(" ", 2).split())


@dataclass(frozen=True, eq=False)
class Layout:
    """A category as a table. If it `needs_values`, a name alone makes no entry of it."""

    category: Category[Any]
    label: str
    titles: Sequence[str]
    columns: Mapping[str, Column]
    headers: Mapping[str, Column]
    defaults: Mapping[str, Any]
    needs_values: bool

    @cached_property
    def value_words(self) -> set[str]:
        """The names and choices of the columns that hold values."""
        members = (column.member for column in self.columns.values() if column.path not in (NAME, NOTES))
        return {cells.key(name) for member in members for name in (*member.names, *member.choices)}

    def column_at(self, path: str) -> Column | None:
        """The one that holds the value at this path, or a part of it."""
        path += "."
        return next(
            (column for column in self.columns.values() if any(path.startswith(f"{own}.") for own in column.paths)),
            None,
        )


def copier(layouts: Mapping[str, Layout], library: Mapping[str, Entry]) -> Lookup:
    @cache
    def copy(id: str) -> Json:
        return layouts[library[id].category].category.copy_of(library[id].data)

    def lookup(category: str, name: str) -> Json:
        for id in (entry_id(category, name), entry_id(category, name.rstrip("."))):
            if id in library:
                return copy(id)
        raise Refusal("invalid", "sheet.not_in_library", name=name, category=layouts[category].label)

    return lookup


@cache
def layouts(ruleset: Ruleset, language: str) -> dict[str, Layout]:
    languages = [language, *(other for other in get_args(Language) if other != language)]
    labels = [Labels(ruleset, each) for each in languages]
    return {
        category.id: _layout(category, ruleset.shelves.get(category.id, Shelf()), labels, words_for(ruleset, language))
        for category in ruleset.library
    }


def _layout(category: Category[Any], shelf: Shelf, labels: list[Labels], words: Words) -> Layout:
    scope = f"library.{category.id}"
    forms = [entry_fields(category, Form(), {}, each) for each in labels]
    titles = [each.exact(kind, category.id) for kind in ("categories", "category") for each in labels]
    members = _members(forms, "", scope, labels)
    found = list(_columns(members, shelf, words, required=True))
    uses = Counter(column.label for column, _ in found)
    columns = {}
    for column, parent in sorted(found, key=lambda pair: pair[0].path != NAME):
        label = f"{parent}: {column.label}" if parent and uses[column.label] > 1 else column.label
        names = [*column.names, *(f"{parent}: {name}" for name in column.names if parent)]
        required = column.required and column.path not in shelf.defaults
        columns[column.path] = replace(column, label=label, names=names, required=required)
    headers: dict[str, Column] = {}
    claims = [(name, column) for column in columns.values() for name in (column.label, column.path)]
    claims += [(name, column) for column in sorted(columns.values(), key=_depth) for name in column.names]
    for name, column in (*claims, *((title, columns[NAME]) for title in titles)):
        headers.setdefault(cells.key(name), column)
    needs_values = isinstance(category, Bestiary) or any(each.required and each.path != NAME for each, _ in found)
    return Layout(category, titles[0], [*titles, category.id], columns, headers, shelf.defaults, needs_values)


def _depth(column: Column) -> int:
    return column.path.count(".")


def _members(forms: list[list[Json]], prefix: str, scope: str, labels: list[Labels]) -> list[Member]:
    members = []
    for shapes in zip(*forms, strict=True):
        if shapes[0].get("hidden"):
            continue
        path = prefix + shapes[0]["name"]
        names = [name for shape in shapes for name in (shape["label"], shape["label"].partition(" (")[0])]
        names += [shapes[0]["name"], *_spellings(labels, f"{scope}.{path}")]
        choices = {}
        for choice in (choice for shape in shapes for choice in shape.get("item", shape).get("choices", ())):
            value = choice["value"]
            spelt = (choice["label"], values.choice_text(choice), str(value))
            for name in (*spelt, *_spellings(labels, f"{scope}.{path}.{value}")):
                choices[cells.key(name)] = value
        nested = shapes[0]["type"] == "object" and _members([s["fields"] for s in shapes], f"{path}.", scope, labels)
        members.append(Member(path, shapes[0], names, choices, nested or ()))
    return members


def _spellings(labels: list[Labels], path: str) -> list[str]:
    return [name for each in labels for name in lists.parts(each.optional("spellings", path) or "")]


def _columns(
    members: Sequence[Member], shelf: Shelf, words: Words, *, required: bool, parent: str = ""
) -> Iterator[tuple[Column, str]]:
    """Each with the label of the object that it is part of."""
    for member in members:
        notation = shelf.notations.get(member.path)
        needed = required and member.shape.get("required", False)
        if not member.members:
            yield _value_column(member, notation, words, needed), parent
            continue
        rest = member.members
        if isinstance(notation, Counts):
            yield _counts_column(member), parent
            rest = [other for other in rest if not other.members and other.shape["type"] != "number"]
        yield from _columns(rest, shelf, words, required=needed, parent=member.names[0])


def _counts_column(whole: Member) -> Column:
    """`Blutend 2, Verkrüppelt Kör 1`: the numbers of an object and of the objects in it."""
    spelt: dict[str, list[str]] = {}
    for member in whole.members:
        for leaf in member.leaves() if member.members else [member]:
            if leaf.shape["type"] == "number":
                heads = member.names if member.members else [""]
                spelt[leaf.path] = [f"{head} {name}".strip() for head in heads for name in leaf.names]
    paths = {cells.key(name): path for path, names in spelt.items() for name in names}
    offered = [names[0] for names in spelt.values()]

    def read(text: str, lookup: Lookup) -> Values:
        counts = () if cells.key(text) in cells.NONE else lists.counts(text)
        return values.distinct(((cells.one_of(name, paths, offered), count) for name, count in counts), text)

    def write(own: Values) -> Cell:
        return ", ".join(f"{spelt[path][0]} {count}" for path, count in own.items())

    return Column(whole, Counts(), whole.names[0], whole.names, list(spelt), read, write)


def _value_column(member: Member, notation: Notation | None, words: Words, required: bool) -> Column:
    def read(text: str, lookup: Lookup) -> Values:
        return values.read(member, notation, text, lookup)

    def write(own: Values) -> Cell:
        return values.write(member, notation, own[member.path], words)

    return Column(member, notation, member.names[0], member.names, [member.path], read, write, required)
