"""One table's cells as values. What is unclear goes into the report, by its row and column."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

import msgspec

from ..rules import Refusal
from ..rules.library import Entry, Json
from ..shelves import OrNoted
from . import cells
from .body import CONTINUED, Body, Line, starts_table
from .columns import NAME, NOTES, Column, Layout, copier
from .formats.rows import MOST_COLUMNS
from .headers import LEFT_OUT, Correction, Heading, letter
from .meanings import meaning_of, path_of, unit_of
from .notes import with_lines
from .report import Report, ShownColumn
from .values import Lookup, Values


@dataclass
class Draft:
    """A row before it is an entry. `values` is None if it has a problem or is no entry. `size` is in bytes."""

    line: Line
    values: Values | None = None
    # The headers and cells that go into the notes.
    noted: list[tuple[str, str]] = field(default_factory=list)
    size: int = 0


class Reader:
    def __init__(self, report: Report, index: int, heading: Heading, layout: Layout, correction: Correction) -> None:
        self.layout, self.table = layout, report.tables[index]
        self._report, self._index, self._heading = report, index, heading
        self._is_readable, self._said = True, correction.rows
        fields = self._fields(correction)
        self._read = {at: layout.columns[path] for at, path in enumerate(fields) if path and self._is_read(at, path)}
        body = Body(layout, heading.headers, {at: column.path for at, column in self._read.items()})
        self._lines = body.lines(heading.split.rows, heading.rows, correction.rows)
        self._units = {at: unit_of(column, heading.headers[at]) for at, column in self._read.items()}
        columns = [ShownColumn(at, self._header(at), path) for at, path in enumerate(fields) if self._is_in_use(at)]
        self._read = {column.index: self._read[column.index] for column in columns if column.index in self._read}
        # By header, so that the order of the columns makes no difference.
        noted = [column.index for column in columns if column.field != LEFT_OUT and column.index not in self._read]
        self._noted = sorted(noted, key=lambda at: cells.key(heading.headers[at]))
        self.replaced = [path for column in self._read.values() for path in column.resets]
        self.table.category, self.table.header, self.table.columns = layout.category.id, heading.number, columns
        self.table.fields = {path: column.label for path, column in layout.columns.items()}
        report.ignored += [column.header for column in columns if column.field is None]
        self._check_header()

    def _fields(self, correction: Correction) -> list[str | None]:
        """For each column a path, `LEFT_OUT`, or None if it is not understood."""
        chosen = {at: path for at, path in correction.columns.items() if path in (LEFT_OUT, *self.layout.columns)}
        fields: list[str | None] = []
        for at, header in enumerate(self._heading.headers):
            meaning = None if at in chosen else meaning_of(self.layout, header)
            if meaning is None or meaning.column.path in set(chosen.values()) - {NOTES}:
                fields.append(chosen.get(at))
                continue
            fields.append(None if meaning.unclear else meaning.column.path)
            if meaning.unclear and not isinstance(meaning.column.notation, OrNoted):
                self._refuse_header(Refusal("invalid", "sheet.unclear_header", text=meaning.unclear), header)
        return fields

    def _is_read(self, at: int, path: str) -> bool:
        """The notes are read from the one column that is named so. Others that go there keep their header."""
        if path != NOTES:
            return True
        named = [index for index, each in enumerate(self._heading.headers) if path_of(self.layout, each) == NOTES]
        return named[:1] == [at]

    def _is_in_use(self, at: int) -> bool:
        """A column without a header of its own counts only if an entry has a text of its own there."""
        header, rows = self._heading.headers[at], self._heading.rows
        if header and not header.endswith(CONTINUED) and not all(at in row.merged for row in rows):
            return True
        return any(line.texts[at] and at not in line.row.merged for line in self._lines if not line.aside)

    def _header(self, at: int) -> str:
        return self._heading.headers[at] or letter(at)

    def _check_header(self) -> None:
        seen: dict[str, str] = {}
        for at, column in self._read.items():
            if column.path in seen:
                self._refuse_header(Refusal("invalid", "sheet.column_twice", other=seen[column.path]), self._header(at))
            seen[column.path] = self._header(at)
        if NAME not in seen and self._is_readable:
            self._refuse_header(Refusal("invalid", "sheet.no_column", label=self.layout.columns[NAME].label))
        for row in self._heading.rows:
            if row.beyond:
                self._refuse_header(Refusal("invalid", "sheet.far_right", most=MOST_COLUMNS), letter(row.beyond))
        # A header's second row, or one that names no field, might have been an entry.
        for row in self._heading.rows[1 if self._heading.paths() else 0 :]:
            self._report.remark("taken_as_header", _quoted(row.cells), self._index, row.number)

    def drafts(self, layouts: Mapping[str, Layout], library: Mapping[str, Entry]) -> Iterator[Draft]:
        lookup = copier(layouts, library)
        for line in self._lines:
            if line.aside:
                self._report.remark(f"aside.{line.aside}", _quoted(line.texts), self._index, line.row.number)
            elif starts_table(line, layouts.values()) and line.row.number not in self._said:
                self._refuse(Refusal("invalid", "sheet.second_table"), line.row.number)
                self._is_readable = False
            yield Draft(line) if line.aside or not self._is_readable else self._draft(line, lookup)
        if self._heading.split.broken:
            self._refuse(Refusal("invalid", "sheet.broken_quotes"), self._heading.split.broken)

    def _draft(self, line: Line, lookup: Lookup) -> Draft:
        draft = Draft(line, noted=[(self._heading.headers[at], line.texts[at]) for at in self._noted])
        if self._fits_header(line):
            draft.values = {}
            outcomes = [self._read_cell(draft, draft.values, at, column, lookup) for at, column in self._read.items()]
            draft.size = len(msgspec.json.encode(draft.values)) + sum(len(text) for _, text in draft.noted)
            if not all(outcomes):
                draft.values, draft.size = None, max(draft.size, sum(map(len, line.texts)))
        return draft

    def _fits_header(self, line: Line) -> bool:
        row, width = line.row, len(self._heading.headers)
        extra = next((at for at in range(width, len(line.texts)) if line.texts[at]), None)
        if row.beyond:
            self._refuse(Refusal("invalid", "sheet.far_right", most=MOST_COLUMNS), row.number, letter(row.beyond))
        elif extra is not None:
            self._refuse(Refusal("invalid", "sheet.beyond_header", text=line.texts[extra]), row.number, letter(extra))
        else:
            return True
        return False

    def _read_cell(self, draft: Draft, values: Values, at: int, column: Column, lookup: Lookup) -> bool:
        """Whether it could be read into `values`."""
        text, row, unread = draft.line.texts[at], draft.line.row.number, ""
        try:
            if text:
                text = draft.line.texts[at] = column.with_unit(text, self._units[at]) or text
                read = column.read(text, lookup)
                if any(values.get(path, value) != value for path, value in read.items()):
                    raise Refusal("invalid", "sheet.contradicts", text=text)
                values |= read
        except Refusal as refusal:
            if not isinstance(column.notation, OrNoted):
                self._refuse(refusal, row, self._header(at))
                return False
            unread = text
            self._report.note(refusal, self._index, row, self._header(at))
        if isinstance(column.notation, OrNoted):
            draft.noted.append((self._heading.headers[at] or column.label, unread))
        return True

    def notes(self, draft: Draft, notes: object) -> object:
        """`notes` are the row's if the file has a column for them, and else the known entry's."""
        if not isinstance(notes, str):
            return notes
        return with_lines(notes, draft.noted, self._report.words("chances.point"), replacing=NOTES not in self.replaced)

    def shown(self, line: Line, data: Json | None) -> Iterator[str]:
        """What was understood in each column, if the row gave an entry's `data`."""
        for at in (column.index for column in self.table.columns):
            is_read = data and at in self._read and self._read[at].path != NOTES
            yield self._read[at].shown(data or {}, line.texts[at]) if is_read else line.texts[at]

    def blame(self, refusal: Refusal, row: int) -> None:
        """For a refusal of the whole entry, which names a field."""
        column = self.layout.column_at(refusal.field or "")
        header = next((self._header(at) for at, each in self._read.items() if each is column), None)
        if column and header is None and refusal.reason == "missing":
            problems = (problem for problem in self._report.problems if problem.table == self._index)
            if not any(column.label in problem.message for problem in problems):
                self._refuse(Refusal("invalid", "sheet.no_column", label=column.label), self._heading.number)
        else:
            self._refuse(refusal, row, header or (column.label if column else None))

    def _refuse_header(self, refusal: Refusal, column: str | None = None) -> None:
        self._is_readable = False
        self._refuse(refusal, self._heading.number, column)

    def _refuse(self, refusal: Refusal, row: int | None, column: str | None = None) -> None:
        self._report.refuse(refusal, self._index, row, column)


def _quoted(texts: list[str]) -> str:
    return " · ".join(dict.fromkeys(cells.line(text[:200]) for text in texts if text))
