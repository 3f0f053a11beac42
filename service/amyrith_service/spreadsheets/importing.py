"""From grids to entries of the library, or to the problems that the GM has to mend first."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from pydantic import ValidationError

from .. import limits
from ..rules import Refusal
from ..rules.library import Entry, Json, entry_id
from ..rules.sheets import identified
from ..rules.validation import refusal_of
from .columns import NAME, NOTES, Layout
from .formats.rows import MOST_ROWS, SPARE_ROWS, Grid
from .headers import LEFT_OUT, Correction, Heading, heading_of
from .paths import with_value
from .reading import Draft, Reader
from .report import ROWS_SHOWN, Report, ShownRow, Table, clipped


@dataclass
class Import:
    """One reading of some grids against the `library` as it stands. It stores nothing."""

    layouts: Mapping[str, Layout]
    library: dict[str, Entry]
    report: Report
    entries: list[Entry] = field(default_factory=list)
    added: list[Entry] = field(default_factory=list)
    changed: list[Entry] = field(default_factory=list)
    _rows_by_id: dict[str, int] = field(default_factory=dict)
    _size: int = 0

    def read(self, grids: Sequence[Grid], category: str | None, corrections: Mapping[int, Correction]) -> None:
        """With `category`, only the tables that list it are read."""
        report = self.report
        for grid in grids:
            if grid.hidden:
                report.remark("hidden_table", grid.title)
        grids = [grid for grid in grids if any(split.rows or split.broken for split in grid.splits)]
        said = [corrections.get(index, Correction()) for index in range(len(grids))]
        headings = self._headings(grids, category, said)
        if sum(len(heading.split.rows) for heading in headings if heading) > MOST_ROWS + SPARE_ROWS:
            raise Refusal("limit", "sheet.too_many_rows", most=MOST_ROWS)
        report.tables = [Table(grid.title) for grid in grids]
        # In the ruleset's order, so that a creature finds the weapons of the same upload.
        for layout in self.layouts.values():
            for index, heading in enumerate(headings):
                if heading and heading.layout is layout:
                    self._read_table(Reader(report, index, heading, layout, said[index]))
        for index, table in enumerate(report.tables):
            if not table.category:
                report.remark("skipped_table", table.title or str(index + 1), index)
        if not any(table.category for table in report.tables):
            report.refuse(Refusal("invalid", "sheet.no_category" if grids else "sheet.empty"))
        if len(self.entries) > MOST_ROWS:
            raise Refusal("limit", "sheet.too_many_rows", most=MOST_ROWS)

    def _headings(self, grids: Sequence[Grid], category: str | None, said: list[Correction]) -> list[Heading | None]:
        layouts = list(self.layouts.values())
        found = [heading_of(grid, layouts, each.header) for grid, each in zip(grids, said, strict=True)]
        wanted = {index: each.category for index, each in enumerate(said) if each.category is not None}
        if category is not None:
            ours = [index for index, each in enumerate(found) if each.layout is self.layouts[category]]
            wanted = {index: category if index in (ours or [0]) else LEFT_OUT for index in range(len(grids))}
        headings: list[Heading | None] = [*found]
        for index, id in wanted.items():
            layout = self.layouts.get(id)
            headings[index] = heading_of(grids[index], [layout], said[index].header) if layout else None
        return headings

    def _read_table(self, reader: Reader) -> None:
        """All rows are measured before any is built: a name in a cell can stand for a copy of many kilobytes."""
        drafts = []
        for draft in reader.drafts(self.layouts, self.library):
            drafts.append(draft)
            self._size += draft.size
            if self._size > limits.TABLE_BYTES:
                raise Refusal("limit", "sheet.too_much", most=limits.TABLE_BYTES >> 20)
        table = reader.table
        table.count = len(drafts)
        for draft in drafts:
            entry, state = None, "skipped" if draft.line.aside else "problem"
            if draft.values is not None:
                try:
                    entry = self._entry(reader, draft, draft.values)
                    state = self._take(entry, draft.line.row.number)
                except Refusal as refusal:
                    reader.blame(refusal, draft.line.row.number)
            # A row that was passed over can be taken in, wherever it stands.
            if len(table.rows) < (2 * ROWS_SHOWN if draft.line.aside else ROWS_SHOWN):
                shown = reader.shown(draft.line, entry.data if entry else None)
                table.rows.append(ShownRow(draft.line.row.number, [clipped(text) for text in shown], state))

    def _entry(self, reader: Reader, draft: Draft, values: Json) -> Entry:
        """Of a known entry, only the values change that the file has columns for."""
        layout = reader.layout
        known = self.library.get(entry_id(layout.category.id, str(values.get(NAME, ""))))
        data = known.data if known else {}
        for path in reader.replaced if known else ():
            data = with_value(data, path, None)
        for path, value in values.items():
            data = with_value(data, path, value)
        data = {**layout.defaults, **with_value(data, NOTES, reader.notes(draft, data.get(NOTES, "")) or None)}
        try:
            return layout.category.stored(layout.category.normalised(data))
        except ValidationError as error:
            raise refusal_of(error, data) from None

    def _take(self, entry: Entry, row: int) -> str:
        if entry.id in self._rows_by_id:
            raise Refusal("invalid", "sheet.name_twice", field=NAME, name=entry.name, row=self._rows_by_id[entry.id])
        self._rows_by_id[entry.id] = row
        known = self.library.get(entry.id)
        self.library[entry.id] = entry
        self.entries.append(entry)
        # Storing it would give its rows the ids that they have now.
        if known and identified(entry.data, known.data, 0) == known.data:
            return "same"
        (self.changed if known else self.added).append(entry)
        return "changed" if known else "added"
