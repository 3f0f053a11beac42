"""The rows that every format is read into.

Formatting that changes what a cell says becomes part of its text: `4²` stays raised, and `4̶` struck out.
"""

from collections.abc import Iterable
from typing import NamedTuple

from msgspec import Struct

MOST_ROWS = 5000
# Titles and headers, which are no entries.
SPARE_ROWS = 200
MOST_COLUMNS = 200
STROKE = "\u0336"
_SHIFTED = {1: str.maketrans("0123456789+-()", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾"), -1: str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")}


class Unreadable(Exception):
    """The arguments are a message under `error.sheet`, and the limit if one was passed."""


class Row(Struct, array_like=True):
    """`number` is the one that a spreadsheet shows. A merged cell's text stands in every cell that it covers."""

    number: int
    cells: list[str]
    # The columns that are merged with the one to their left.
    merged: list[int] = []
    # Its first text is set off, as a heading is.
    bold: bool = False
    # A filled column past `MOST_COLUMNS`.
    beyond: int | None = None


class Split(Struct):
    """The rows that are not empty. `broken` is a row that could not be split, and ends them."""

    rows: list[Row]
    broken: int | None = None


class Grid(Struct):
    """A sheet or a table. A text has one split for each separator, and its headers tell which was meant."""

    title: str
    splits: list[Split]
    hidden: bool = False


class Look(NamedTuple):
    """`shift` is 1 for raised text, and -1 for lowered."""

    bold: bool = False
    struck: bool = False
    shift: int = 0

    def drawn(self, text: str) -> str:
        if self.shift and text.strip():
            shifted = text.translate(_SHIFTED[self.shift])
            text = shifted if shifted != text else f"^{text}"
        return "".join(char if char.isspace() else char + STROKE for char in text) if self.struck else text


class Box(NamedTuple):
    """A cell with the area that it covers. Rows count from 1, and columns from 0."""

    row: int
    column: int
    text: str
    bold: bool = False
    height: int = 1
    width: int = 1


def spread(boxes: Iterable[Box], *, padded: bool = False) -> Split:
    """With `padded`, all rows are equally wide, as in a workbook."""
    boxes = list(boxes)
    filled = [box for box in boxes if box.text]
    lengths = {box.row: box.column + box.width for box in boxes}
    end = max((box.row for box in filled), default=0) + 1
    width = max((box.column for box in filled if box.column < MOST_COLUMNS), default=0) + 1
    covered: dict[int, dict[int, Box]] = {}
    for box in filled:
        columns = range(box.column, min(box.column + box.width, width)) or [box.column]
        for number in range(box.row, min(box.row + box.height, end)):
            covered.setdefault(number, {}).update(dict.fromkeys(columns, box))
            if len(covered) > MOST_ROWS + SPARE_ROWS:
                raise Unreadable("too_many_rows", MOST_ROWS)
    return Split([_row(at, covered[at], width if padded else lengths.get(at, 0), width) for at in sorted(covered)])


def _row(number: int, boxes: dict[int, Box], length: int, width: int) -> Row:
    cells = [boxes[at].text if at in boxes else "" for at in range(min(max(length, max(boxes) + 1), width))]
    merged = [at for at, box in boxes.items() if box.column < at]
    return Row(number, cells, merged, boxes[min(boxes)].bold, min((at for at in boxes if at >= width), default=None))


def number_text(value: float, unit: str = "") -> str:
    """`unit` is what the cell's number format shows after it."""
    text = f"{value * 100 if unit == '%' else value:.15g}"
    # A workbook's 1.125 is no text in which the point might group thousands.
    text += "0" if len(text.partition(".")[2]) == 3 else ""
    return f"{text} {unit}".strip()
