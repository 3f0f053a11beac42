"""Which rows of a grid are its header, and which category it lists."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise, zip_longest
from pathlib import PurePath
from typing import Annotated

from pydantic import Field

from ..rules import Args
from . import cells
from .columns import NAME, Layout
from .formats.rows import MOST_COLUMNS, MOST_ROWS, Grid, Row, Split
from .meanings import LONGEST_HEADER, meaning_of, path_of

ROWS_SEARCHED = 30
LONGEST_UNIT = 4
LEFT_OUT = ""
_NUMBER = re.compile(r"[+-]?[0-9][0-9.,]*")


class Correction(Args):
    """What the GM says about one table.

    `columns` count from 0, and are a field's path, `notes`, or "" to leave out. `header` is the header's row, or 0 if
    there is none. `rows` says whether a row is an entry.
    """

    category: str | None = None
    columns: Annotated[dict[int, str], Field(max_length=MOST_COLUMNS)] = {}
    header: Annotated[int, Field(ge=0)] | None = None
    rows: Annotated[dict[int, bool], Field(max_length=MOST_ROWS)] = {}


@dataclass(frozen=True)
class Heading:
    """The header has no row, one or two. `layout` is None if no category fits better than all others."""

    split: Split
    rows: Sequence[Row]
    headers: Sequence[str]
    layout: Layout | None

    @property
    def number(self) -> int | None:
        return self.rows[0].number if self.rows else None

    def paths(self) -> set[str]:
        return {path for header in self.headers if self.layout and (path := path_of(self.layout, header))}


def heading_of(grid: Grid, layouts: Sequence[Layout], header: int | None = None) -> Heading:
    """With several layouts, one counts only if it has its column of names. `header` is a `Correction`'s."""
    lines = [(split, [(row, _texts(row)) for row in split.rows[:ROWS_SEARCHED]]) for split in grid.splits]
    fits = []
    for layout in layouts:
        candidates = (each for split, rows in lines for each in _candidates(split, rows, layout))
        scored = ((_fit(each, layout, grid.title), each) for each in candidates if header in (None, each.number))
        if best := max((pair for pair in scored if pair[0][1]), key=lambda pair: pair[0], default=None):
            fits.append(best)
    fits.sort(key=lambda pair: pair[0][:4], reverse=True)
    only = layouts[0] if len(layouts) == 1 else None
    if not fits or not (fits[0][0][0] or fits[0][0][1] > 1):
        return _by_shape(grid, only, header)
    score, heading = fits[0]
    is_clear = only or (score[0] and (len(fits) == 1 or score[:4] != fits[1][0][:4]))
    return heading if is_clear else replace(heading, layout=None)


def _texts(row: Row) -> list[str]:
    return [cells.line(cells.cleaned(cell[: LONGEST_HEADER + 1])) for cell in row.cells]


def _candidates(split: Split, rows: list[tuple[Row, list[str]]], layout: Layout) -> Iterator[Heading]:
    for row, texts in rows:
        yield Heading(split, [row], texts, layout)
    for (upper, above), (lower, below) in pairwise(rows):
        # In Markdown, the table's rule lies between them.
        if lower.number <= upper.number + 2 and _is_one_header(above, below, layout):
            both = Heading(split, [upper, lower], list(_joined(above, below, layout)), layout)
            is_spanned = any(text and text == other for text, other in zip(above, below, strict=False))
            if is_spanned or not both.paths() <= Heading(split, [lower], below, layout).paths():
                yield both


def _is_one_header(above: list[str], below: list[str], layout: Layout) -> bool:
    """The names' column is headed across both rows, or in only one, so the lower row is no entry."""
    pairs = list(zip_longest(above, below, fillvalue=""))
    is_title = len({*above} - {""}) < 2 and any(upper and path_of(layout, lower) == NAME for upper, lower in pairs)
    if is_title or above == below or not any(below) or any(map(_NUMBER.fullmatch, below)):
        return False
    # One text alone below a header is a subheading, unless it is a unit or the like.
    if len(alone := [pair for pair in pairs if pair[1] not in ("", pair[0])]) == 1:
        upper, lower = alone[0]
        if len(lower) > LONGEST_UNIT and not lower.startswith("(") and not meaning_of(layout, f"{upper} {lower}"):
            return False
    return any({path_of(layout, text) for text in pair if text} == {NAME} for pair in pairs)


def _joined(above: list[str], below: list[str], layout: Layout) -> Iterator[str]:
    """`Schutz` above `P` is `Schutz (P)`. A text file has a merged header only in the first of its columns."""
    group = ""
    for upper, lower in zip_longest(above, below, fillvalue=""):
        group = upper or group
        both = f"{group} ({lower.strip('()[]')})"
        meaning = meaning_of(layout, both)
        if not lower or lower == upper:
            yield upper
        elif meaning and not meaning.unclear and meaning.column.path != NAME:
            yield both
        else:
            yield lower if not upper or meaning_of(layout, lower) else both


def _fit(heading: Heading, layout: Layout, title: str) -> tuple[int, int, bool, int, int]:
    known = heading.paths()
    needed = {column.path for column in layout.columns.values() if column.required}
    named = NAME in known and (len(known) > 1 or not _is_title(heading))
    is_titled = named and cells.key(PurePath(title).stem) in map(cells.key, layout.titles)
    return named + is_titled, len(known), needed <= known, len(needed), len(heading.rows)


def _is_title(heading: Heading) -> bool:
    """A title such as "Waffen" is a header of names too, but no row of headers."""
    return len({*heading.headers} - {""}) == 1 and any(_filled(row) > 1 for row in heading.split.rows[:5])


def _filled(row: Row) -> int:
    return len({*row.cells} - {""})


def _by_shape(grid: Grid, layout: Layout | None, header: int | None) -> Heading:
    """Where the words do not tell, a header is a first wide row without numbers, if later rows have some."""
    split = max(grid.splits, key=lambda split: sum(_filled(row) > 1 for row in split.rows[:ROWS_SEARCHED]))
    rows = split.rows[:ROWS_SEARCHED]
    if header is None and (first := next((row for row in rows if _filled(row) > 1), None)):
        texts = _texts(first)
        has_numbers = any(_NUMBER.fullmatch(cell) for row in rows for cell in row.cells)
        names_field = layout and any(meaning_of(layout, text) for text in texts)
        header = first.number if (has_numbers or names_field) and not any(map(_NUMBER.fullmatch, texts)) else 0
    for row in rows:
        if row.number == header:
            return Heading(split, [row], _texts(row), layout)
    return Heading(split, [], [""] * max((len(row.cells) for row in split.rows), default=0), layout)


def letter(index: int) -> str:
    """As a spreadsheet calls the column."""
    return ("" if index < 26 else letter(index // 26 - 1)) + chr(ord("A") + index % 26)
