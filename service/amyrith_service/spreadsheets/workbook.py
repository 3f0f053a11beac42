"""The library as a workbook that imports again unchanged: a sheet for each category."""

import io
from collections.abc import Mapping, Sequence
from typing import Any

from xlsxwriter import Workbook

from ..rules.library import Entry
from .body import CONTINUED, Body, starts_table
from .columns import NAME, NOTES, Column, Layout, copier
from .formats.rows import MOST_ROWS, Row
from .paths import values_at
from .values import Cell, Lookup

# Excel takes 32,767 letters.
LONGEST_CELL = 32_000
LONGEST_TITLE = 31


def workbook_of(layouts: Mapping[str, Layout], library: Mapping[str, Entry]) -> bytes:
    file = io.BytesIO()
    with Workbook(file, {"in_memory": True}) as book:
        # Cells of text stay text when they are edited, too: Excel makes no formula or date of them.
        formats = {"head": book.add_format({"bold": True, "bottom": 1}), "text": book.add_format({"num_format": "@"})}
        lookup = copier(layouts, library)
        for id, layout in layouts.items():
            rows = _rows(
                layouts, layout, [entry for _, entry in sorted(library.items()) if entry.category == id], lookup
            )
            sheet, at = book.add_worksheet(layout.label[:LONGEST_TITLE]), 0
            sheet.freeze_panes(1, 1)
            for index, column in enumerate(layout.columns.values()):
                at += _fill(sheet, formats, at, column, [row[index] for row in rows])
    return file.getvalue()


def _rows(layouts: Mapping[str, Layout], layout: Layout, entries: Sequence[Entry], lookup: Lookup) -> list[list[Cell]]:
    columns = list(layout.columns.values())
    body = Body(layout, [column.label for column in columns], dict(enumerate(layout.columns)))
    rows = []
    for entry in entries:
        row = [column.write(own, lookup) if (own := values_at(entry.data, column.paths)) else "" for column in columns]
        line = body.line(Row(0, [str(cell) for cell in row]))
        # It would be taken for a total, a subheading or a header.
        if body.aside(line) or starts_table(line, layouts.values()):
            row[0] = columns[0].write_exact({NAME: entry.name})
        rows.append(row)
    return rows


def _fill(sheet: Any, formats: Mapping[str, Any], at: int, column: Column, cells: Sequence[Cell]) -> int:
    """Returns how many of the sheet's columns it took."""
    width = 1
    for row, cell in enumerate(cells, 1):
        if not isinstance(cell, str):
            sheet.write_number(row, at, cell)
        elif cell:
            pieces = _pieces(cell)
            width = max(width, len(pieces))
            for offset, piece in enumerate(pieces):
                sheet.write_string(row, at + offset, piece, formats["text"])
    for offset in range(width):
        sheet.write_string(0, at + offset, column.label + (CONTINUED if offset else ""), formats["head"])
    sheet.set_column(at, at + width - 1, max(len(column.label) + 2, 24 if column.path in (NAME, NOTES) else 10))
    if column.choices:
        sheet.data_validation(1, at, MOST_ROWS, at, {"validate": "list", "source": column.choices})
    return width


def _pieces(text: str) -> list[str]:
    """An ellipsis on both sides of each cut keeps the spaces there."""
    starts = range(0, len(text), LONGEST_CELL)
    return ["…" * (at > 0) + text[at : at + LONGEST_CELL] + "…" * (at < starts[-1]) for at in starts]
