"""The rows of a table as a person reads them: which are entries, and what a ditto mark stands for."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from . import cells
from .columns import EXACT, NAME, NOTES, Layout
from .formats.rows import Row
from .meanings import LONGEST_HEADER, path_of

CONTINUED = " …"
"""Ends the header of a column that holds the rest of cells which are too long for Excel."""
_TOTAL = re.compile(
    r"(?:(?:gesamt|zwischen|end)?summe(?: .+)?|(?:ins)?gesamt(?:gewicht|preis|wert)?|(?:grand |sub)?total|sum|σ|∑"
    r"|durchschnitt|mittelwert|average)[.:]?"
)
# As people set a line off without formatting: `Werkzeug:`, `== Werkzeug ==`, `¹ selten`, `Stand: Mai`.
_SET_OFF = re.compile(
    rf".*:|([-–—=*_~]).*\1|(?:#+ |\*|[0-9]\)|{cells.FOOTNOTE}).+|(?:stand|quelle|hinweis|legende|source|note):.*",
    re.IGNORECASE | re.DOTALL,
)


@dataclass
class Line:
    """`aside` says why it is no entry, as a message under `sheet.aside`."""

    row: Row
    texts: list[str]
    aside: str | None = None


class Body:
    """`fields` has a path for each column that is read."""

    def __init__(self, layout: Layout, headers: Sequence[str], fields: Mapping[int, str]) -> None:
        self._layout, self._headers, self._fields = layout, headers, fields
        self._name_at = next((at for at, path in fields.items() if path == NAME), None)
        self._values = [at for at, path in fields.items() if path not in (NAME, NOTES)]
        self._continued = [at for at, header in enumerate(headers) if at and header.endswith(CONTINUED)]

    def lines(self, rows: Sequence[Row], header_rows: Sequence[Row], said: Mapping[int, bool]) -> list[Line]:
        """All rows that say anything, but the header's. `said` is which are entries, by the GM's word."""
        lines = [self.line(row) for row in rows if row not in header_rows]
        lines = [line for line in lines if any(line.texts) or line.row.beyond]
        start = header_rows[0].number if header_rows else 0
        repeated = [[cells.key(text[:LONGEST_HEADER]) for text in self.line(row).texts] for row in header_rows]
        full = [line for line in lines if line.row.number > start and not _is_alone(line.row)]
        is_bold_rare = not all(line.row.bold for line in full or lines if line.row.number > start)
        above: list[str] = []
        for line in lines:
            if line.row.number < start:
                line.aside = "above"
            elif any(_is_same(line.texts, header) for header in repeated):
                line.aside = "header"
            else:
                line.aside = self.aside(line, is_bold=line.row.bold and is_bold_rare, has_values=bool(full))
            if line.row.number in said:
                line.aside = None if said[line.row.number] else "left_out"
            if line.aside in (None, "struck", "left_out"):
                for at, (text, upper) in enumerate(zip(line.texts, above, strict=False)):
                    line.texts[at] = upper if cells.is_ditto(text) else text
                above = line.texts
        return lines

    def line(self, row: Row) -> Line:
        texts = [cells.cleaned(cell) for cell in row.cells] + [""] * (len(self._headers) - len(row.cells))
        for at in reversed(self._continued):
            if texts[at].startswith("…") and texts[at - 1].endswith("…"):
                texts[at - 1], texts[at] = texts[at - 1][:-1] + texts[at][1:], ""
        return Line(row, texts)

    def aside(self, line: Line, *, is_bold: bool = False, has_values: bool = True) -> str | None:
        """`has_values`: other rows of the table have more than a name."""
        name = "" if self._name_at is None else line.texts[self._name_at]
        first, *rest = [text for text in line.texts if text] or [""]
        if name.startswith(EXACT) or line.row.beyond:
            return None
        if cells.is_struck(name):
            return "struck"
        adds_up = len(self._headers) > 1 and all(re.match(r"\W*\d", text) for text in rest)
        if adds_up and _TOTAL.fullmatch((name or first).lower()):
            return "total"
        if self._fields and not name and not any(line.texts[at] for at in self._values):
            return "remark"
        if _is_alone(line.row) and self._is_heading(line, first, name, is_bold, has_values):
            return "heading"
        return None

    def _is_heading(self, line: Line, text: str, name: str, is_bold: bool, has_values: bool) -> bool:
        """For a row with a single text."""
        if len(self._headers) == 1:
            return is_bold or text.endswith(":")
        if line.row.merged or is_bold or _SET_OFF.fullmatch(text) or line.texts.count(text) > 2:
            return True
        if not name:
            return bool(self._fields) and not re.search(r"\d", text)
        names_category = cells.key(name.split()[-1]) == cells.key(self._layout.label)
        return has_values and (names_category or (self._layout.needs_values and bool(self._values)))


def starts_table(line: Line, layouts: Iterable[Layout]) -> bool:
    """Most of its cells are headers of one category, with that of its names."""
    texts = [text for text in line.texts if text]
    if len(texts) < 2 or max(map(len, texts)) > LONGEST_HEADER or re.search(rf"\d|{EXACT}", "".join(texts)):
        return False
    found = ({path_of(layout, text) for text in texts} - {None} for layout in layouts)
    return any(NAME in paths and 2 * len(paths) > len(texts) for paths in found)


def _is_alone(row: Row) -> bool:
    """One text, in one cell or across several. A dash counts, since only an entry's row is filled in."""
    texts = [cell.strip() for at, cell in enumerate(row.cells) if cell.strip() and at not in row.merged]
    return len(texts) == 1 or (len(texts) == len(row.cells) > 2 and len(set(texts)) == 1)


def _is_same(texts: Sequence[str], keys: Sequence[str]) -> bool:
    return all(cells.key(text[:LONGEST_HEADER]) == key for text, key in zip(texts, keys, strict=False))
