"""CSV, and cells that were copied from a spreadsheet."""

import csv
import re

from .rows import MOST_COLUMNS, MOST_ROWS, SPARE_ROWS, Grid, Row, Split

# If several fit alike, the first counts: it splits no text by accident.
SEPARATORS = "\t;,|"
DITTO = "〃"


def grid(text: str, name: str) -> Grid:
    csv.field_size_limit(max(len(text), csv.field_size_limit()))
    return Grid(name, [_split(text, separator) for separator in SEPARATORS])


def _split(text: str, separator: str) -> Split:
    """It stops just past the most rows, since only the separator that was meant can have too many."""
    lines = [f"{line}\n" for line in _with_dittos(text, separator).split("\n")]
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    rows: list[Row] = []
    number = start = 0
    try:
        for number, cells in enumerate(reader, 1):
            if _swallows_rows(lines[start : reader.line_num], separator, len(cells)):
                return Split(rows, broken=number)
            start = reader.line_num
            if any(cells):
                beyond = next((at for at in range(MOST_COLUMNS, len(cells)) if cells[at].strip()), None)
                rows.append(Row(number, cells[:MOST_COLUMNS], beyond=beyond))
            if len(rows) > MOST_ROWS + SPARE_ROWS:
                break
    except csv.Error:
        return Split(rows, broken=number + 1)
    return Split(rows)


def _with_dittos(text: str, separator: str) -> str:
    """A quotation mark alone in its cell is a ditto mark, unless the next one plainly closes a quoted text."""
    edge = re.escape(separator) + r"\n"
    quoted = rf'"(?:(?! *[{edge}])(?:[^"]|"")*+"|(?:[^"]|"")*+(?<![{edge} ])"(?![^{edge}]))'
    cell = re.compile(rf'(?<![^{edge}]) *+(?:{quoted}|(") *(?![^{edge}]))')
    return cell.sub(lambda found: DITTO if found[1] else found[0], text)


def _swallows_rows(lines: list[str], separator: str, width: int) -> bool:
    """Whether each line of one record is a whole row by itself. Commas tell nothing, as any text has them."""
    is_telling = len(lines) > 1 and width > 2 and separator != ","
    return is_telling and all(line.count(separator) == width - 1 for line in lines)
