"""From grids to entries of the library, or to the problems that the GM has to mend first."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from msgspec import Struct
from pydantic import ValidationError

from ..cards import Words
from ..rules import Refusal
from ..rules.library import Entry, Json, entry_id
from ..rules.names import plain
from ..rules.validation import refusal_of
from . import cells
from .columns import Layout, copier
from .grids import MOST_ROWS, Grid, Row
from .headers import LEFT_OUT, NOTES, Correction, Heading, heading_of, letter
from .paths import with_value

MOST_PROBLEMS = 100
ROWS_SHOWN = 50
_TOTALS = ("summe", "gesamt", "total", "sum")
_DECIMAL = re.compile(r"-?[0-9]+[.,][0-9]{1,2}")


class Problem(Struct):
    """`table` counts in `tables`. `column` is a header, or a letter where there is none."""

    table: int | None
    row: int | None
    column: str | None
    message: str


class ShownColumn(Struct):
    """`field` is None for one that was not understood."""

    index: int
    header: str
    field: str | None


class ShownRow(Struct):
    """What was understood in each column, or the text as it stands if the row has a problem."""

    row: int
    cells: list[str]
    state: str


class Table(Struct):
    """One grid as it was understood. Without a `category` it is passed over."""

    title: str
    category: str | None = None
    columns: list[ShownColumn] = []
    # What a column can be assigned to: labels by path.
    fields: dict[str, str] = {}
    rows: list[ShownRow] = []
    count: int = 0


@dataclass
class Import:
    """One reading of some grids against the `library` as it stands. It stores nothing."""

    layouts: Mapping[str, Layout]
    library: dict[str, Entry]
    words: Words
    tables: list[Table] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    ignored: list[str] = field(default_factory=list)
    entries: list[Entry] = field(default_factory=list)
    added: list[Entry] = field(default_factory=list)
    changed: list[Entry] = field(default_factory=list)
    _rows_by_id: dict[str, int] = field(default_factory=dict)

    def read(self, grids: Sequence[Grid], category: str | None, corrections: Mapping[int, Correction]) -> None:
        """With `category`, only the tables that list it are read."""
        grids = [grid for grid in grids if any(split.rows or split.broken for split in grid.splits)]
        headings = self._headings(grids, category, corrections)
        self.tables = [Table(grid.title) for grid in grids]
        # In the ruleset's order, so that a creature finds the weapons of the same upload.
        for layout in self.layouts.values():
            for index, heading in enumerate(headings):
                if heading and heading.layout is layout:
                    _Reader(self, index, heading, layout, corrections.get(index, Correction())).read()
        if not any(table.category for table in self.tables):
            self.refuse(Refusal("invalid", "sheet.no_category") if any(headings) else Refusal("invalid", "sheet.empty"))
        if len(self.entries) > MOST_ROWS:
            raise Refusal("limit", "sheet.too_many_rows", most=MOST_ROWS)

    def _headings(
        self, grids: Sequence[Grid], category: str | None, corrections: Mapping[int, Correction]
    ) -> list[Heading | None]:
        headings = [heading_of(grid, list(self.layouts.values())) for grid in grids]
        wanted = {index: each.category for index, each in corrections.items() if each.category is not None}
        if category is not None:
            ours = [index for index, each in enumerate(headings) if each and each.layout is self.layouts[category]]
            wanted = {index: category if index in (ours or [0]) else LEFT_OUT for index in range(len(grids))}
        for index, grid in enumerate(grids):
            if index in wanted:
                layout = self.layouts.get(wanted[index])
                headings[index] = heading_of(grid, [layout]) if layout else None
        return headings

    def refuse(
        self, refusal: Refusal, table: int | None = None, row: int | None = None, column: str | None = None
    ) -> None:
        if len(self.problems) < MOST_PROBLEMS:
            cause = self.words(f"error.{refusal.reason}", **refusal.values)
            place = [self.words("sheet.row", row=row)] if row else []
            place += [self.words("sheet.column", column=column)] if column else []
            self.problems.append(Problem(table, row, column, f"{', '.join(place)}: {cause}" if place else cause))

    def take(self, entry: Entry, row: int) -> str:
        if entry.id in self._rows_by_id:
            raise Refusal("invalid", "sheet.name_twice", field="name", name=entry.name, row=self._rows_by_id[entry.id])
        self._rows_by_id[entry.id] = row
        known = self.library.get(entry.id)
        self.library[entry.id] = entry
        self.entries.append(entry)
        if entry == known:
            return "same"
        (self.changed if known else self.added).append(entry)
        return "changed" if known else "added"


class _Reader:
    """Reads one table. A column that the file lacks leaves that value of a known entry as it is."""

    def __init__(self, whole: Import, index: int, heading: Heading, layout: Layout, correction: Correction) -> None:
        self._whole, self._index, self._heading, self._layout = whole, index, heading, layout
        self._lookup = copier(whole.layouts, whole.library)
        self._rows = [Row(row.number, [cells.cleaned(cell) for cell in row.cells]) for row in heading.rows()]
        headers, fields = heading.headers(), heading.fields(correction.columns)
        filled = {at for row in self._rows for at, text in enumerate(row.cells) if text}
        self._width = len(headers)
        self._columns = [
            ShownColumn(at, header or letter(at), fields[at])
            for at, header in enumerate(headers)
            if header or at in filled
        ]
        self._read = [column for column in self._columns if column.field not in (None, LEFT_OUT, NOTES)]
        # By header, so that the order of the columns makes no difference.
        self._noted = sorted(
            (column for column in self._columns if column.field in (None, NOTES)),
            key=lambda column: (not self._is_notes(column), cells.key(column.header)),
        )

    def read(self) -> None:
        whole, heading = self._whole, self._heading
        table = whole.tables[self._index]
        table.category, table.columns = self._layout.category.id, self._columns
        table.fields = {path: column.label for path, column in self._layout.columns.items()}
        whole.ignored += [column.header for column in self._columns if column.field is None]
        is_readable = self._check_header()
        headers = [cells.key(header) for header in heading.headers()]
        for row in self._rows:
            texts = row.cells + [""] * (self._width - len(row.cells))
            is_header = cells.key(texts[0]) == headers[0] and [cells.key(text) for text in texts] == headers
            if self._is_aside(texts) or is_header or (row is self._rows[-1] and self._is_total(texts)):
                continue
            state = self._read_row(row.number, texts) if is_readable else "problem"
            table.count += 1
            if len(table.rows) < ROWS_SHOWN:
                table.rows.append(ShownRow(row.number, [texts[column.index] for column in self._columns], state))
        if heading.split.broken:
            self._refuse(Refusal("invalid", "sheet.broken_quotes"), heading.split.broken)

    def _check_header(self) -> bool:
        row, seen, is_fine = self._heading.row.number, dict[str | None, str](), True
        for column in self._read:
            if column.field in seen:
                self._refuse(Refusal("invalid", "sheet.column_twice", other=seen[column.field]), row, column.header)
                is_fine = False
            seen[column.field] = column.header
        if "name" not in seen:
            self._refuse(Refusal("invalid", "sheet.no_column", label=self._layout.columns["name"].label), row)
        return is_fine and "name" in seen

    def _is_aside(self, texts: list[str]) -> bool:
        """Empty, a remark in the margin, or a subheading that spans the table."""
        spans = len(texts) > 2 and len(set(texts)) == 1
        return spans or not any([texts[column.index] for column in self._read] or texts)

    def _is_total(self, texts: list[str]) -> bool:
        return cells.key(next(filter(None, texts))) in _TOTALS

    def _is_notes(self, column: ShownColumn) -> bool:
        known = self._layout.column_for(column.header)
        return known is not None and known.path == NOTES

    def _read_row(self, row: int, texts: list[str]) -> str:
        """On success, `texts` become what was understood."""
        if any(texts[self._width :]):
            at = next(at for at, text in enumerate(texts) if text and at >= self._width)
            self._refuse(Refusal("invalid", "sheet.beyond_header", text=texts[at]), row, letter(at))
            return "problem"
        values = self._values(row, texts)
        if values is None:
            return "problem"
        data = self._merged(values)
        category = self._layout.category
        try:
            try:
                entry = category.stored(category.normalised(data))
            except ValidationError as error:
                raise refusal_of(error, data) from None
            state = self._whole.take(entry, row)
        except Refusal as refusal:
            self._blame(refusal, row)
            return "problem"
        if len(self._whole.tables[self._index].rows) < ROWS_SHOWN:
            for shown in self._read:
                texts[shown.index] = self._layout.columns[shown.field or ""].shown(entry.data, texts[shown.index])
        return state

    def _values(self, row: int, texts: list[str]) -> Json | None:
        values: Json = {}
        is_fine = True
        for shown in (*self._read, *filter(self._is_notes, self._noted)):
            if text := texts[shown.index]:
                try:
                    read = self._layout.columns[shown.field or NOTES].read(text, shown.header, self._lookup)
                    if any(values.get(path, value) != value for path, value in read.items() if path != NOTES):
                        raise Refusal("invalid", "sheet.contradicts", text=text)
                    values |= read
                except Refusal as refusal:
                    self._refuse(refusal, row, shown.header)
                    is_fine = False
        own = [column for column in self._noted if self._is_notes(column) and texts[column.index]]
        notes = [values[NOTES]] if len(own) == 1 else []
        rest = [column for column in self._noted if texts[column.index] and [column] != own]
        if rest:
            values[NOTES] = "\n".join([*map(str, notes), *(self._note(column, texts[column.index]) for column in rest)])
        return values if is_fine else None

    def _note(self, column: ShownColumn, text: str) -> str:
        header = column.header
        if header.isupper() or header.islower():
            header = header.upper() if len(header) < 4 else header.capitalize()
        if _DECIMAL.fullmatch(plain(text)):
            text = re.sub("[.,]", self._whole.words("chances.point"), plain(text))
        return f"{header}: {text}" if self._heading.row.cells[column.index].strip() else text

    def _merged(self, values: Json) -> Json:
        layout = self._layout
        known = self._whole.library.get(entry_id(layout.category.id, str(values.get("name", ""))))
        data = known.data if known else {}
        if known:
            for shown in (*self._read, *self._noted[:1]):
                column = layout.columns[shown.field or NOTES]
                for path in (*column.paths, *column.resets):
                    data = with_value(data, path, None)
        for path, value in values.items():
            data = with_value(data, path, value)
        return {**layout.defaults, **data}

    def _blame(self, refusal: Refusal, row: int) -> None:
        path = refusal.field or ""
        column = self._layout.column_at(path)
        header = next((shown.header for shown in self._read if column and shown.field == column.path), None)
        if column and header is None and refusal.reason == "missing":
            missing = Refusal("invalid", "sheet.no_column", label=column.label)
            if not any(column.label in problem.message for problem in self._whole.problems):
                self._refuse(missing, self._heading.row.number)
        else:
            self._refuse(refusal, row, header or (column.label if column else None))

    def _refuse(self, refusal: Refusal, row: int, column: str | None = None) -> None:
        self._whole.refuse(refusal, self._index, row, column)
