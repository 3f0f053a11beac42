"""What one header says: the column that it names, and what it adds to that, as in `Dauer (Tage)`."""

import re
from functools import lru_cache
from typing import NamedTuple

from . import cells
from .columns import NAME, NOTES, Column, Layout

LONGEST_HEADER = 100
_ADDITION = re.compile(r"[(\[/,]|\s(?![\s(\[])")
_FOOTNOTE = re.compile(rf"{cells.FOOTNOTE}+$")
# They add nothing to any column's name.
_EMPTY_WORDS = {"in", "wert", "value", "punkte", "points", "zahl", "optional", "ja", "nein", "yes", "no", "x"}


class Meaning(NamedTuple):
    """`unclear` is a bracket that was not understood, and may change what the cells mean."""

    column: Column
    unclear: str = ""


@lru_cache(maxsize=4096)
def _meaning(layout: Layout, header: str) -> Meaning | None:
    if column := layout.headers.get(cells.key(header)):
        return Meaning(column)
    for found in reversed(list(_ADDITION.finditer(header))):
        if column := layout.headers.get(cells.key(header[: found.start()])):
            addition = header[found.start() :].strip()
            words = [word for word in cells.words_of(addition) if word not in _EMPTY_WORDS]
            if all(word in column.member.words or column.with_unit("1", word) for word in words):
                return Meaning(column)
            if addition.startswith(("(", "[")):
                is_remark = column.path in (NAME, NOTES) and layout.value_words.isdisjoint(words)
                return Meaning(column, "" if is_remark else addition)
    return None


def meaning_of(layout: Layout, header: str) -> Meaning | None:
    return _meaning(layout, _FOOTNOTE.sub("", header)) if 0 < len(header) <= LONGEST_HEADER else None


def path_of(layout: Layout, header: str) -> str | None:
    meaning = meaning_of(layout, header)
    return meaning.column.path if meaning else None


def unit_of(column: Column, header: str) -> str:
    """For the cells that name none. `Schaden (P/T)` leaves it to each cell."""
    units = [word for word in cells.words_of(header[:LONGEST_HEADER]) if column.with_unit("1", word)]
    if len(units) != 1:
        return ""
    return next((word for word in re.findall(r"\w+", header) if cells.words_of(word) == units), units[0])
