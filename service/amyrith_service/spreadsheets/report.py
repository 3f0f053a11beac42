"""What an import answers: each table as it was understood, the problems, and what was passed over."""

from dataclasses import dataclass, field

from msgspec import Struct

from ..cards import Words
from ..rules import Refusal

MOST_PROBLEMS = 100
ROWS_SHOWN = 50
LONGEST_QUOTED = 80
LONGEST_SHOWN = 500


class Message(Struct):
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
    """What was understood in each column, or the text as it stands if the row has a problem or was passed over."""

    row: int
    cells: list[str]
    state: str


class Table(Struct):
    """One grid as it was understood. Without a `category` it is passed over."""

    title: str
    category: str | None = None
    header: int | None = None
    columns: list[ShownColumn] = []
    # What a column can be assigned to: labels by path.
    fields: dict[str, str] = {}
    rows: list[ShownRow] = []
    count: int = 0


@dataclass
class Report:
    """A problem stops the import, and a remark does not. `ignored` are the headers that were not understood."""

    words: Words
    tables: list[Table] = field(default_factory=list)
    problems: list[Message] = field(default_factory=list)
    remarks: list[Message] = field(default_factory=list)
    ignored: list[str] = field(default_factory=list)

    def refuse(
        self, refusal: Refusal, table: int | None = None, row: int | None = None, column: str | None = None
    ) -> None:
        if len(self.problems) < MOST_PROBLEMS:
            self.problems.append(self._message(f"error.{refusal.reason}", refusal.values, table, row, column))

    def remark(
        self, key: str, text: str, table: int | None = None, row: int | None = None, column: str | None = None
    ) -> None:
        self.remarks.append(self._message(f"sheet.{key}", {"text": text}, table, row, column))

    def note(self, refusal: Refusal, table: int, row: int, column: str) -> None:
        """A cell that goes into the notes, and why."""
        reason = self.words(f"error.{refusal.reason}", **_quoted(refusal.values))
        self.remarks.append(self._message("sheet.noted", {"reason": reason}, table, row, column))

    def _message(
        self, key: str, values: dict[str, object], table: int | None, row: int | None, column: str | None
    ) -> Message:
        text = self.words(key, **_quoted(values))
        place = [self.words("sheet.row", row=row)] if row else []
        place += [self.words("sheet.column", column=column)] if column else []
        return Message(table, row, column, f"{', '.join(place)}: {text}" if place else text)


def clipped(text: str, most: int = LONGEST_SHOWN) -> str:
    return text if len(text) <= most else f"{text[:most]}…"


def _quoted(values: dict[str, object]) -> dict[str, object]:
    return values | {name: clipped(str(values[name]), LONGEST_QUOTED) for name in values.keys() & {"text", "name"}}
